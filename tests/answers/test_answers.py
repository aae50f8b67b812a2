"""Each kind of claim about one swim, held against the library on its figures as they are shown."""

import itertools
import math
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swimlab as sl
from swimlab.answers import sentences
from swimlab.answers.rule_words import rule_in_brief
from swimlab.answers.sentences import (
    described,
    effects,
    short_table_note,
    swim_answer,
    table_note,
    treading_note,
)
from swimlab.core.rules import Imported, units_of
from swimlab.explore.picture import sketch
from swimlab.words.measures import read_length, read_time
from swimlab.words.units import SYSTEMS
from tests import by_hand

HEXES = units_of(sl.Rules(), "hexes")
A_HAIR = 1e-6


@st.composite
def questions(draw):
    """A swim, a distance near to where it gets risky or far from there, and some units."""
    rules, who = draw(by_hand.rule_sets_with_own()), draw(by_hand.swimmers_with_own)
    swim = sl.swim(who, wind=draw(by_hand.winds), rules=rules, sprint=draw(st.booleans()))
    near = min(swim.reach(1), 2000) + draw(st.integers(0, 40))
    distance = draw(st.sampled_from([0, near, near, near, draw(st.integers(1, 900))]))
    return swim, distance, units_of(rules, draw(st.sampled_from(SYSTEMS)))


def number(text):
    return float(re.search(r"[\d,.]*\d", text)[0].replace(",", ""))


def last_place(text):
    """Give the size of the last digit of a figure, as a share of the figure."""
    digits = re.search(r"[\d,.]*\d", text)[0]
    return 10 ** -len(digits.partition(".")[2]) / max(number(text), A_HAIR)


def is_the_chance(text, chance):
    text = text.lower()
    if text in ("certain", "100%", "no chance", "0%"):
        return chance == (text in ("certain", "100%"))
    if text.startswith("over"):
        return 0.99 < chance < 1
    if text.startswith("less"):
        return 0 < chance < 1e-9
    if text.startswith("1 in"):
        return number(text[4:]) * chance == pytest.approx(1, rel=0.05)
    return 0 < chance < 1 and abs(number(text) - 100 * chance) <= 0.5 + A_HAIR


class Judge:
    """A method for each kind of claim. It reads the figures back as a box would."""

    def __init__(self, swim, distance, units):
        self.swim, self.distance, self.units = swim, distance, units
        self.afloat = sl.tread(swim.swimmer, wind=swim.wind, rules=swim.rules)

    def judge(self, claims):
        for kind, figures in claims:
            if kind not in ("checks", "run", "roll succeeds", "roll sinks"):  # test_rolling.py's
                getattr(self, kind.replace(" ", "_"))(**figures)

    def promised(self, text, truth, read=read_length):
        """A promise is never more than the truth, and is short of it only by its rounding."""
        shown = read(text, "The figure", self.units)
        assert shown * (1 - 1e-9) <= truth <= shown * (1 + last_place(text)) + A_HAIR
        return shown

    def about(self, text, truth, read=read_length):
        shown = read(text, "The figure", self.units)
        assert abs(shown - truth) <= shown * last_place(text) / 2 + A_HAIR

    def with_load(self, **load):
        return sl.swim(replace(self.swim.swimmer, can_swim=True, **load), rules=self.swim.rules)

    def chance(self, odds, distance, time):
        assert is_the_chance(odds, self.swim.chance_at(self.distance))
        self.about(distance, self.distance)
        self.about(time, self.swim.rounds_to(self.distance), read_time)

    def safe_distance(self, distance):
        assert self.swim.chance_at(self.promised(distance, self.swim.reach(1))) == 1

    def first_roll(self, distance):
        self.safe_distance(distance)
        assert self.swim.chance_at(self.distance) < 1

    def even_odds(self, distance):
        assert self.swim.chance_at(self.promised(distance, self.swim.reach(0.5))) >= 0.5 - A_HAIR
        assert self.swim.chance_at(self.distance) < 0.5

    def likely_end(self, distance):
        self.safe_distance(distance)
        assert self.swim.chance_at(self.swim.reach(1) + 1e-4) < 0.5

    def end(self, distance):
        assert self.swim.arrives(self.promised(distance, float(self.swim.course.end)))
        assert math.isinf(self.swim.rounds_to(self.distance))

    def check(self, dice, needed):
        assert self.swim.arrives(further := self.swim.reach(1) + 1e-4)
        count, sides = (int(part or 1) for part in dice.removeprefix("a ").split("d"))
        highest, tries = (
            [*map(int, re.findall(r"\d+", needed)), 1][:2] if "or" in needed else (0, 1)
        )
        totals = [sum(roll) for roll in itertools.product(range(1, sides + 1), repeat=count)]
        fails = sum(total > highest for total in totals) / len(totals)
        assert self.swim.chance_at(further) == pytest.approx(1 - fails**tries)

    def sinks(self):
        assert self.swim.sinks

    def stuck(self, wind=None):
        assert not self.swim.sinks and not self.swim.arrives(A_HAIR)
        assert (wind is not None) == (self.swim.wind >= 6)

    def drop(self, load, limit, drop, pounds, weight, most):
        who = self.swim.swimmer
        assert number(load) - number(drop) == pytest.approx(number(limit))
        shown, most = most, sl.maximum_load(strength=who.strength, body_weight=number(weight))
        assert abs(number(shown) - most) <= 0.5
        for percent in (number(drop), 100 * number(pounds) / most):
            left = max(who.encumbrance_percent - percent, 0)
            assert not self.with_load(encumbrance_percent=left).sinks
            assert self.with_load(encumbrance_percent=left + 0.1).sinks

    def load_limit(self, pounds, weight):
        assert not self.with_load(pounds=number(pounds), body_weight=number(weight)).sinks
        assert self.with_load(pounds=number(pounds) + 0.01, body_weight=number(weight)).sinks

    def never_fails(self, score=None, dice=None):
        assert self.afloat.chance_after(1e7) == 1
        if score:
            total = sum(map(int, score.replace("plus ", "").replace("minus ", "-").split()))
            assert total >= math.prod(int(n or 1) for n in dice.removeprefix("a ").split("d"))

    def time_afloat(self, safe, median):
        assert self.afloat.chance_after(self.promised(safe, self.afloat.lasts(1), read_time)) == 1
        even = self.promised(median, self.afloat.lasts(0.5), read_time)
        assert self.afloat.chance_after(even) >= 0.5 - A_HAIR

    def short_time_afloat(self, safe):
        assert self.afloat.chance_after(self.promised(safe, self.afloat.lasts(1), read_time)) == 1
        assert self.afloat.chance_after(self.afloat.lasts(1) + 1e-3) < 0.5


@given(questions())
def test_every_claim_of_an_answer_holds(question):
    report = swim_answer(*question)
    assert report.headline.claims and not re.search(r"\b(inf|nan|None)\b", str(report))
    limit = sentences.load_limit(question[0])
    Judge(*question).judge([*report.claims, *getattr(limit, "claims", ())])
    can_swim = question[0].swimmer.can_swim
    assert limit.startswith("Up to") == can_swim == ("Can't swim" not in report.detail)


@given(questions())
def test_the_picture_shows_what_the_answer_says(question):
    swim, distance, _ = question
    drawn, judge, chance = sketch(*question), Judge(*question), swim.chance_at(distance)
    judge.judge(
        claim for words in (drawn.rolls, drawn.cry) for claim in getattr(words, "claims", ())
    )
    assert (drawn.mood == "sunk") == swim.sinks
    assert (drawn.mood == "ashore") == (chance == 1 and bool(swim.stages))
    if not swim.stages or not distance:
        return
    swum = min(distance, swim.course.end)
    assert drawn.place == pytest.approx(min(swim.reach(0.5) / distance, 1))
    assert (drawn.first_roll is None) == (swim.chance_at(swum) == 1)
    assert drawn.first_roll is None or drawn.first_roll == pytest.approx(swim.reach(1) / distance)
    assert sum(part.end - part.start for part in drawn.stretches) == pytest.approx(swum / distance)
    for part in (part for part in drawn.stretches if part.end):
        start, end = part.start * distance, part.end * distance
        judge.about(part.length, end - start)
        judge.about(
            part.time.removeprefix(" in "), swim.rounds_to(end) - swim.rounds_to(start), read_time
        )


@pytest.mark.parametrize("system", ["metres", "hexes"])
def test_times_afloat_hold_when_typed_back_for_all_256_pairs_of_scores(system):
    units = units_of(sl.Rules(), system)
    for scores in itertools.product(range(3, 19), repeat=2):
        judge = Judge(sl.swim(sl.Swimmer(*scores)), 0, units)
        (said,) = sentences.time_afloat(judge.afloat, units).claims
        assert ("median" in said.figures) == (scores[1] >= 10)
        judge.judge([said])


TRAINED = sl.Rules().with_modifier("fit", title="Trained", speed_percent=-10, check_bonus=3)
STOPS = sl.Rules().changed({"readings.too_slow": "no_headway"})


def swim_of(strength=16, constitution=17, *, wind=0, rules=None, **traits):
    return sl.swim(sl.Swimmer(strength, constitution, **traits), wind=wind, rules=rules)


@pytest.mark.parametrize(
    ("swim", "words"),
    [
        (swim_of(), "no risk up to 400 hexes. After that, one failed check sinks them.\n7 checks"),
        (swim_of(fins=True), "No rolls are needed. On a longer swim they would roll a d20: 17 or"),
        (swim_of(can_swim=False, gills=True), "Can't swim. With gills, they still breathe"),
        (swim_of(16, 9, gills=True), "With gills, a swimmer who fails a check sinks but still"),
        (swim_of(encumbrance_percent=7), "(about 3.5 lb, if their maximum is 175 lb)"),
        (swim_of(13, pounds=4.2, body_weight=70), "about 1 lb, for a body weight of 70"),
        (swim_of(wind=8), "Helpless in a gale: the waves allow no headway.\nThat means not arr"),
        (swim_of(wind=8), "Treading water is safe for 196 rounds"),  # (85 + 2¼) ÷ ⅔ × 1½ = 196
        (swim_of(16, 20), "With constitution 20, they never fail a check"),
        (swim_of(3), "That cliff is in the original"),
        (swim_of(wind=5), "exhausted pace is under the minimum of ⅔ hexes a round. The swimmer ke"),
        (swim_of(wind=5, rules=STOPS), "Makes no headway past 97 hexes."),  # 23 × 17 / 4
        (swim_of(rules=TRAINED, modifiers=["fit"]), "With constitution 17 plus 3, they never"),
        (swim_of(rules=TRAINED, modifiers=["fit"]), "“Trained” is a house rule: −10% speed and +3"),
    ],
)
def test_each_case_has_its_own_words(swim, words):
    assert words in str(swim_answer(swim, 460, HEXES))


def test_only_the_reading_that_stretches_the_gap_is_blamed_for_it():
    def is_blamed(**swim):
        return "original forbids" in str(swim_answer(swim_of(**swim), 460, HEXES))

    stretchy = sl.Rules().changed({"readings.check_distance": "modified"})
    assert is_blamed(rules=stretchy, fins=True)
    assert not is_blamed(rules=stretchy, greased=True) and not is_blamed(fins=True)
    assert not is_blamed(rules=stretchy.with_modifier("sage", gap_percent=400), modifiers=["sage"])


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ({}, "no effect"),
        ({"extra_tries": 1, "gap_percent": 1}, "+1% distance between checks and +1 try at each"),
        ({"extra_tries": 2}, "+2 tries at each check"),
        ({"endurance_percent": 50, "in_sprint": False}, "+50% endurance after the sprint"),
    ],
)
def test_a_house_modifier_is_told_by_what_it_does(numbers, words):
    rules = sl.Rules().with_modifier("sage", **numbers)
    assert effects(rules.modifier("sage"), rules).startswith(words)


@pytest.mark.parametrize(
    ("swim", "distance", "mood", "ending"),
    [
        (swim_of(), 400, "ashore", "No rolls needed. Safely across."),
        (swim_of(), 20, "ashore", "Sustained: not reached. Exhausted: not reached. No rolls"),
        (swim_of(), 410, "exhausted", "Rolls begin at 400 hexes. Likely to get across."),
        (swim_of(18, 10), 245, "exhausted", "Even odds of getting across."),
        (swim_of(18, 10), 255, "exhausted", "Even odds of reaching 250 hexes."),
        (swim_of(3, 9), 99, "sustained", "Likely to sink at 36 hexes."),  # 27, and a gap of 9
        (swim_of(wind=5, rules=STOPS), 460, "treading", "No headway past 97 hexes."),
        (swim_of(wind=6), 460, "treading", "shore to shore. Helpless in these waves."),
        (swim_of(pounds=40), 460, "sunk", "shore to shore. Too heavy to swim."),
    ],
)
def test_each_ending_has_its_own_picture(swim, distance, mood, ending):
    drawn = sketch(swim, distance, HEXES)
    assert drawn.mood == mood and ending in drawn.in_words
    assert (drawn.place == 0) == (not swim.stages)


def test_a_swim_is_described_by_all_that_was_chosen():
    who = sl.Swimmer(9, 8, fins=True, pounds=6, can_swim=False)
    assert described(sl.swim(who, wind=8, sprint=False, speed_limit=1)) == (
        "strength 9, constitution 8, fins, a load of 6 lb, can't swim, no sprint, "
        "at most 1 hex a round, in a gale"
    )


def test_an_ordinary_swim_has_no_caveats():
    assert swim_answer(swim_of(), 460, HEXES).caveats == ()


def test_someone_who_cannot_set_out_is_told_so_even_at_a_distance_of_0():
    assert swim_answer(swim_of(can_swim=False), 0, HEXES).headline == "Sinks at once."
    assert sketch(swim_of(can_swim=False), 0, HEXES).cry == "Can't swim"


@pytest.mark.parametrize(
    ("who", "wind", "claimed"),
    [
        (sl.Swimmer(12, 12), 0, True),
        (sl.Swimmer(3, 17), 0, False),
        (sl.Swimmer(12, 12), 5, False),
        (sl.Swimmer(12, 12), 8, False),
        (sl.Swimmer(12, 20), 0, False),
        (sl.Swimmer(12, 12, can_swim=False), 0, False),
    ],
)
def test_treading_is_said_to_outlast_swimming_only_where_it_does(who, wind, claimed):
    note = treading_note(sl.tread(who, wind=wind))
    assert "our addition" in note and ("generous" in note) == (wind > 5)
    assert ("far outlasts" in note) == claimed


def test_the_speed_table_is_never_passed_off_as_the_original():
    filled = sl.Rules().changed(Imported({"speeds.9.sprint": 7}, assumed=["speeds.9.sprint"]))
    assert "reconstruction, with cells filled in" in short_table_note(filled)
    assert "reconstruction, scaled here" in table_note(sl.Rules().scaled("sprint", 2))
    assert "scaled" not in table_note(sl.Rules().changed({"speeds.9.sprint": 7}))
    assert "reconstruction. Times" in table_note(sl.Rules())
    assert "who makes headway" in table_note(STOPS)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "more than 5% of their maximum load sinks at once, so armour"),
        ({"limits.encumbrance_percent": 40}, "more than 40% of their maximum load sinks at once. "),
        ({"endurance.sustained": 28}, "3 hexes of sprinting and then 28 hexes of sustained"),
        ({}, "rolls a d20 again and again, and must roll at or under their constitution. One fail"),
        ({"checks.bonus": 1}, "at or under their constitution plus 1."),
        ({"checks.bonus": -2}, "at or under their constitution minus 2."),
        ({"checks.dice": 3, "checks.die": 6, "readings.top_roll": "always_fails"}, "of 18 always"),
        ({"checks.tries": 2}, "2 tries at each check, and sink if they fail them all."),
    ],
)
def test_the_rule_in_brief_follows_a_house_rule(changes, words):
    assert words in " ".join(rule_in_brief(sl.Rules().changed(changes), HEXES).values())
