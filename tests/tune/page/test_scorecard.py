from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.tune.page.drafts import TABS
from tests.tune.page import COLD, HERO, RIVER, SUSTAINED, columns, costs, scores, tune


def test_a_newcomer_has_three_goals_of_which_two_are_met():
    tab = tune()
    assert tab.headline == "Your rule (Draft 1) meets 2 of 3 example goals."
    assert (columns(tab), scores(tab)) == (["2015 rule", "Draft 1"], ["▼ 2.3%"] * 2)  # 17 checks
    assert scores(tab, 2) == ["✓ almost 0%"] * 2 and "a lot to roll" not in tab.text
    assert [each.met for each in tab.app.screen.view.result()] == [True, False, True]


def test_the_scorecard_gives_the_rolls_and_the_time_in_the_readers_units():
    # 48 hexes at 9 1/2, 320 at 4 3/4 and 160 at 1 1/2 take 179.1 rounds.
    assert costs(tune()) == ["17 rolls, 36 minutes"] * 2
    tab = tune(units="hexes")
    assert costs(tab) == ["17 rolls, 179.1 rounds"] * 2 and "half a mile (528 hexes)" in tab.text
    assert tab.figures()[1]["layout"]["xaxis"]["title"]["text"].endswith("(hexes)")


@pytest.mark.parametrize(("endurance", "cell"), [(27, "▼ 33%"), (28, "✓ 51%"), (29, "▲ 80%")])
def test_the_scorecard_follows_an_edit(endurance, cell):
    assert scores(tune().set(SUSTAINED, endurance)) == ["▼ 2.3%", cell]


def test_a_small_screen_keeps_the_count_and_the_goal_worth_watching_in_sight():
    def glance(tab):
        return " ".join(tab.soup.select_one(".sl-watch .sl-chips").stripped_strings)

    tab = tune(goals=[RIVER] * 7 + [HERO])
    assert glance(tab) == "Goals met: 7 of 8 A hero's feat ▼ 2.3%"
    assert glance(tab.set(SUSTAINED, 28)) == "Goals met: 8 of 8 A hero's feat ✓ 51%"


def test_rolls_stand_out_when_over_their_limit_and_are_left_out_when_nobody_makes_them():
    goal = sl.Goal(distance=300, at_least=0.9)  # nine checks for an average swimmer
    for limit, warned in (8, True), (9, False):
        tab = tune(goals=[replace(goal, most_rolls=limit)])
        assert bool(tab.soup.select(".sl-chore")) == warned
    assert costs(tune(), 2) == [""] * 2


def test_each_row_says_who_swims_and_the_key_says_whose_rolls_are_counted():
    tab = tune(goals=[HERO, replace(RIVER, dice="4d6")])
    hero, river = (each.text for each in tab.soup.select(".sl-goal-name small"))
    assert hero.startswith("Str 16, Con 16:") and river.startswith("Player characters:")
    assert "scores of 12" in tab.text and "scores of 10" not in tab.text


def test_the_line_under_the_headline_tells_of_the_latest_change():
    tab = tune().set(SUSTAINED, 28).set("Fresh breeze loss", 70)
    assert "70%" in tab.soup.select_one(".sl-detail").text


def test_an_open_goal_is_answered_and_judged():
    tab = tune("goals").click("Edit goal 2")
    assert tab.headline.endswith(" is 2.3%.") and "“A hero's feat” is not met (too low)" in tab.text
    assert "“A hero's feat” is met" in tab.set("From", "2% or more").text
    assert "(too many rolls)" in tab.set("Limit on rolls", "16 rolls").text


@pytest.mark.parametrize(
    "goal",
    [
        replace(HERO, swimmer=sl.Swimmer(9, 9, can_swim=False)),
        replace(HERO, swimmer=sl.Swimmer(3, 25), distance=1e20),
        replace(RIVER, wind=9, modifiers=["lost"]),
        replace(RIVER, distance=0),
        replace(RIVER, modifiers=["low", "high"]),
        replace(HERO, at_least=None, at_most=None, most_rolls=0),
        None,
    ],
)
def test_every_section_shows_for_odd_goals(goal):
    rules = COLD.with_modifier("low", group="rank").with_modifier("high", group="rank")
    for section in TABS:
        tab = tune(rules=rules, goals=[goal] if goal else [], section=section)
        assert not tab.error and not {"nan", "inf"} & set(tab.text.split())
