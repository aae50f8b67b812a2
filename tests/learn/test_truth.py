"""Under any house rule, each chapter shows what it is about, and says only what is so."""

import re
from fractions import Fraction

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.tab import Tab

odd_rules = given(by_hand.rule_sets_with_own())
quickly = settings(max_examples=15, phases=[Phase.generate])


class Shown:
    """A chapter, once the guess is made."""

    def __init__(self, rules, chapter, **controls):
        self.tab = Tab("lesson", rules=rules, chapter=chapter, guess=0, units="hexes", **controls)
        assert not self.tab.error
        self.rules, self.result = rules, self.tab.app.screen.view.result()
        self.moral = self.tab.soup.select_one(".sl-moral").text
        self.words = self.tab.soup.figcaption.p.text

    def figure(self, pattern):
        found = re.search(pattern.replace("#", r"([\d,.]*\d)"), self.words)
        assert found, self.words
        return Fraction(found[1].replace(",", ""))


def walk(rules, who):
    return by_hand.Walk(rules, who, 0)


def endurance(rules, who):
    return sum(length for length, *_ in walk(rules, who).stages[:2])


def can_go_either_way(rules):
    return any(0 < by_hand.pass_chance(rules, sl.Swimmer(9, score)) < 1 for score in range(1, 26))


def anyone_moves(rules):
    return any(walk(rules, sl.Swimmer(score, 9)).end > 10**9 for score in range(1, 26))


@quickly
@odd_rules
def test_load_opens_afloat_and_a_pound_over_the_limit_sinks(rules):
    shown = Shown(rules, 0)
    most = shown.figure("up to # lb")
    assert shown.words.startswith("She swims")
    assert most <= rules["limits.encumbrance_percent"] * 160 / 100 < most + Fraction(1, 10)
    assert "She swims" in shown.tab.set("Carrying (lb)", int(most)).soup.figcaption.text
    assert "She sinks" in shown.tab.set("Carrying (lb)", int(most) + 1).soup.figcaption.text


@quickly
@odd_rules
def test_stages_gives_whole_hexes_and_rounds_on_the_safe_side(rules):
    shown = Shown(rules, 1)
    if anyone_moves(rules):
        who = shown.result.swimmer
        tired = endurance(rules, who)
        assert 0 <= tired - shown.figure("after # hex") < 1
        assert 0 <= shown.figure("takes # round") - walk(rules, who).rounds(tired) < 1


@quickly
@odd_rules
def test_checks_opens_on_checks_that_can_be_passed_and_failed(rules):
    shown = Shown(rules, 2)
    who = shown.result.swimmer
    passes = by_hand.pass_chance(rules, who)
    assert (0 < passes < 1) == can_go_either_way(rules) == ("one more chance" in shown.moral)
    assert (passes == 1) == ("can't fail" in shown.moral)
    assert f"each check is {chance_text(float(passes))}." in shown.tab.text
    if anyone_moves(rules):
        distance = endurance(rules, who) + int(shown.tab.shown("Hexes left to swim when exhausted"))
        checks = shown.figure("# Constitution checks")
        assert checks >= 3 and walk(rules, who).chance(distance) == passes**checks
        assert f"beach is {chance_text(shown.result.chance_at(float(distance)))}," in shown.words


@quickly
@odd_rules
def test_slowing_takes_longer_at_the_same_odds_whenever_the_moral_says_so(rules):
    hasty, slow = (Shown(rules, 3, effort=effort) for effort in ("Full speed", "Slowest allowed"))
    can_slow = rules["speeds.25.exhausted"] > rules["limits.minimum_speed"]
    assert ("takes longer" in slow.moral) == can_slow
    if can_slow:
        assert slow.result.stages[-1].speed < hasty.result.stages[-1].speed
        lanes = slow.tab.soup.select(".sl-swimlane > p")
        found = [re.search(r"takes ([\d,]+) round.*arriving is (.*)", each.text) for each in lanes]
        slow_rounds, hasty_rounds = (int(each[1].replace(",", "")) for each in found)
        (chance,) = {each[2] for each in found}
        assert slow_rounds >= hasty_rounds
        assert (chance not in ("0%", "100%")) == can_go_either_way(rules)


@quickly
@given(by_hand.rule_sets_with_own(), st.sets(st.sampled_from(by_hand.OWN)), st.booleans())
def test_the_distance_with_bonuses_follows_what_is_ticked(rules, own, fins):
    shown = Shown(rules, 4, lesson_modifiers=sorted(own), lesson_fins=fins)
    who = shown.result.swimmer
    if who.has and walk(rules, who).end > 10**9:
        assert 0 <= endurance(rules, who) - shown.figure("they are exhausted after # hex") < 1


@quickly
@odd_rules
def test_the_current_moves_the_landing_and_leaves_the_odds(rules):
    slow, fast = (Shown(rules, 5, current=current) for current in (1, 4))
    if anyone_moves(rules):
        assert slow.figure("lands # hex") < fast.figure("lands # hex")
        assert slow.words.partition("She lands")[0] == fast.words.partition("She lands")[0]
        assert (not re.search("is (10)?0%", slow.words)) == can_go_either_way(rules)


def test_a_rank_is_one_choice_and_its_effect_on_checks_is_told():
    rules = sl.Rules().with_modifier("amateur", endurance_percent=100, group="rank")
    rules = rules.with_modifier("sage", gap_percent=400, extra_tries=1, group="rank")
    tab = Shown(rules, 4).tab.set("Rank", "amateur").set("Rank", "sage")
    assert "With sage, they are exhausted after 276 hexes" in tab.text
    assert "from 8 hexes to 40 hexes" in tab.text and "from 60% to 84%" in tab.text


@pytest.mark.parametrize("score", [15, 20])
def test_a_learner_may_leave_the_example_and_the_next_visit_starts_from_it_again(score):
    tab = Shown(sl.Rules().changed({"checks.die": 12}), 2).tab
    assert tab.shown("Constitution") == "9"
    assert "can fail" in tab.set("Constitution", score).reload().text
    tab.click("2 Stages").click("3 Checks").click("Under a third")
    assert "9 or less on a d12" in tab.text
