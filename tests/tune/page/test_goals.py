from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.tune.goals import STARTER_GOALS
from swimlab.tune.page.drafts import GOALS
from tests.tune.page import HERO, RIVER, scores, tune


def test_an_open_goal_is_answered_and_need_not_wish_for_anything():
    tab = tune("goals").click("Add a goal").set("Distance", "700 m").set("I want", "Only to see")
    assert tab.headline.startswith("0.8% ") and "700 m" in tab.headline
    assert tab.click("Done").headline == "Your rule (Draft 1) meets 2 of 3 goals."
    assert scores(tab, 3) == ["0.8%"] * 2
    assert (
        tab.click("Edit goal 4")
        .click("Undo")
        .click("Undo")
        .click("Undo")
        .headline.startswith("Your rule")
    )


def test_a_goal_is_written_in_the_authors_own_terms():
    tab = (
        tune("goals", goals=[]).click("Add a goal").set("Name", "<i>Feat").set("Who", "One swimmer")
    )
    tab.set("Strength", 16).set("Constitution", 16).set("Distance", "Half a mile")
    tab.set("I want", "Between").set("To", "11 in 20").set("From", "45")
    assert tab[GOALS] == (replace(HERO, name="<i>Feat"),) and "<i>Feat" in tab.text
    tab.set("Fins", True).set("Wind", "Gentle").click("Done")
    assert (tab[GOALS][0].wind, tab[GOALS][0].all_modifiers) == (3, ("fins",))
    assert tab.click("Goal 1").click("Remove this goal").headline == "There are no goals yet."
    assert len(tab.click("Undo")[GOALS]) == 1


@pytest.mark.parametrize(
    ("box", "typed", "meant"),
    [
        ("Distance", "250", {"distance": 250}),
        ("Distance", "50 yards", {"distance": 150}),
        ("Distance", "2 1/2 miles", {"distance": 13200}),
        ("Distance", "a quarter of a mile", {"distance": 1320}),
        ("Distance", "1,5km", {"distance": 1500, "units": "metres"}),
        ("Distance", "1234.5678 m", {"distance": 1234.5678, "units": "metres"}),
        ("Distance", "22,440 hexes", {"distance": 22440, "units": "hexes"}),
        ("Limit on rolls", "30", {"most_rolls": 30}),
        ("Distance", "1 hex", {"distance": 1, "units": "hexes"}),
        ("Chance", "9 times in 10", {"at_least": 0.9}),
        ("Chance", "1 in 1,000", {"at_least": 0.001}),
        ("Chance", "Even odds", {"at_least": 0.5}),
        ("Chance", "0.95%", {"at_least": 0.0095}),
        ("Chance", "2/3", {"at_least": 2 / 3}),
        ("Chance", "12,5 percent", {"at_least": 0.125}),
    ],
)
def test_what_is_typed_is_understood_and_reads_back(box, typed, meant):
    tab = tune("goals").click("Edit goal 1").set(box, typed)
    assert tab[GOALS][0] == replace(RIVER, **meant)
    assert tab.set(box, tab.shown(box))[GOALS][0] == replace(RIVER, **meant) and not tab.error


@pytest.mark.parametrize(
    ("box", "typed"),
    [("Distance", "3 leagues"), ("Distance", "-5"), ("Chance", "150"), ("Chance", "1 in 0")],
)
def test_a_bad_entry_stays_in_its_box_and_locks_nothing(box, typed):
    tab = tune("goals").click("Edit goal 1").set(box, typed)
    assert typed in tab.error and tab.shown(box) == typed and tab[GOALS] == STARTER_GOALS
    assert not tab.click("Numbers").error


def test_a_bare_fraction_of_one_is_not_guessed_at():
    assert "Type 95% or 0.95%" in tune("goals").click("Edit goal 1").set("Chance", "0.95").error


def test_a_range_opens_round_its_chance_and_may_be_typed_in_either_order():
    tab = tune("goals", goals=[]).click("Add a goal").set("I want", "Between")
    assert tab[GOALS][0].bounds == [0.45, 0.55]
    assert tab.set("From", 70).set("To", 80)[GOALS][0].bounds == [0.7, 0.8]
    assert tab.set("To", 30).set("From", 20)[GOALS][0].bounds == [0.2, 0.3]


def test_a_goals_swimmer_can_carry_things():
    tab = tune("goals").click("Edit goal 2").set("Carrying", "chain mail, shield")
    assert tab[GOALS][1].swimmer.pounds == 35 and scores(tab) == ["▼ 0%"] * 2
    assert tab.set("Strength", 18).reload()[GOALS][1].swimmer.pounds == 35
    assert "chian mail" in tab.set("Carrying", "chian mail").error
    assert tab.set("Carrying", "").set("Strength", 16)[GOALS][1] == HERO


def test_armour_cancels_a_goals_grease():
    tab = tune("goals").click("Edit goal 2").set(sl.Rules().modifiers["greased"].title, True)
    assert scores(tab) == ["▼ 5.5%"] * 2  # 10% more endurance leaves 13 checks
    assert scores(tab.set("Carrying", "clothes")) == ["▼ 2.3%"] * 2


def test_a_goal_too_many_is_refused():
    tab = tune("goals", goals=[RIVER] * 20).click("Add a goal")
    assert "20" in tab.error and len(tab[GOALS]) == 20
