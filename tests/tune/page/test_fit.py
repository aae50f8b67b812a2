from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.tune.goals import STARTER_GOALS
from swimlab.tune.page.drafts import GOALS
from swimlab.tune.page.fit import PROPOSAL
from swimlab.ui.shared_fields import RULES
from tests import by_hand
from tests.tab import Tab
from tests.tune.page import (
    BONUS,
    COLD,
    HERO,
    RIVER,
    columns,
    costs,
    scores,
    title,
    tune,
)


def test_a_fit_is_previewed_before_it_changes_anything():
    tab = tune("goals").click("Fit").wait()
    assert tab[PROPOSAL].met
    assert (columns(tab)[-1], scores(tab)) == ("Suggested", ["▼ 2.3%", "▼ 2.3%", "✓ 51%"])
    assert costs(tab)[-1].startswith("3 rolls") and not tab.figures()
    assert tab.click("Apply it")[RULES].yours == {"endurance.sustained": 28}
    tab.click("Undo").click("Fit").wait().click("Keep it as a new draft")
    assert (columns(tab)[-1], scores(tab)) == ("Fit 1", ["▼ 2.3%", "▼ 2.3%", "✓ 51%"])


def test_an_old_fit_cannot_wipe_a_later_edit():
    tab = tune("goals").click("Fit").wait()
    old_button = tab.button("Apply it")
    tab.click("Numbers").set(BONUS, 1).click("Goals").press(old_button)
    assert tab[RULES].yours == {"checks.bonus": 1} and "Apply it" not in tab.text


def test_a_clash_names_its_goals_and_offers_the_nearest_draft():
    feeble = replace(HERO, name="Feeble", at_least=None, at_most=0.01)
    tab = tune("goals", goals=[RIVER, HERO, feeble]).click("Fit").wait()
    assert "“A hero's feat” and “Feeble”" in tab.soup.select_one(".sl-card [role=status]").text
    assert tab.click("Apply it").headline == "Your rule (Draft 1) meets 2 of 3 goals."


def test_goals_that_would_go_by_the_same_name_are_numbered():
    twins = [sl.Goal(distance=300, at_least=0.9), sl.Goal(distance=300, at_most=0.1)]
    names = [f"“Ordinary swimmers, 300 hexes (goal {number})”" for number in (1, 2)]
    assert " and ".join(names) in tune("goals", goals=twins).click("Fit").wait().text


def test_a_draft_that_only_trades_one_goal_for_another_is_not_urged():
    mile = replace(HERO, name="Mile", distance=5280, at_least=0.9, at_most=None)
    tab = tune("goals", goals=[HERO, mile], rules=sl.Rules().changed({"endurance.sustained": 28}))
    assert "Loosen a goal" in tab.click("Fit").wait().text
    assert "no more goals than your draft. It would miss “A hero's feat”." in tab.text
    assert not tab.button("Apply it").get("class")
    assert tune("goals").click("Fit").wait().button("Apply it")["class"] == ["sl-primary"]


def test_the_map_can_show_one_goal_alone():
    figure = tune("goals").click("Chart which").set("Show", "A hero's feat").figures()[0]
    assert [t["name"] for t in figure["data"] if t["showlegend"]] == ["A hero's feat", "This draft"]


def test_a_long_fit_shows_progress_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr("swimlab.tune.fit.SLICE_SECONDS", 0)
    tab = tune("goals").click("Fit")
    assert float(tab.soup.progress["value"]) < 1
    assert not tab.click("Stop").soup.progress and "You stopped" in tab.text
    assert tab.click("Fit").reload().wait()[PROPOSAL].met and "You stopped" not in tab.text


def test_a_click_on_the_map_tries_that_point():
    tab = tune("goals").click("Chart which")
    tab.send("act", name=tab.soup.find("swim-plot")["data-name"], value=[28.3, 6.8])
    assert tab[RULES].yours == {"endurance.sustained": 28, "checks.rounds": 7}
    assert tab.click("Undo")[RULES] == sl.Rules()


def test_the_map_reaches_a_fit_that_is_past_the_usual_range():
    far = replace(HERO, distance=50_000, units="hexes", at_most=None, at_least=1)
    figure = tune("goals", goals=[far]).click("Fit").wait().click("Chart which").figures()[0]
    (fitted,) = next(trace["x"] for trace in figure["data"] if trace["name"] == "Suggested numbers")
    assert 3100 < fitted < figure["layout"]["xaxis"]["range"][1]


@pytest.mark.parametrize("typed", ["29 to 40", "29-40", "29 – 40"])
def test_a_fit_keeps_to_the_authors_own_range(typed):
    tab = tune("goals", goals=[replace(HERO, at_most=None)], movable=["endurance.sustained"])
    tab.click("Set how far").set("Range of Sustained endurance", typed)
    assert tab.reload().shown("Range of Sustained endurance") == "29 to 40"
    there = Tab(link=tab.reload().frame["address"]).click("Fit").wait()
    assert there.click("Apply it")[RULES].yours == {"endurance.sustained": 29}


@pytest.mark.parametrize(
    ("typed", "cause"), [("40", "such as 0 to"), ("9 to 1", "start with"), ("-5 to 9", "above 0")]
)
def test_a_bad_range_is_refused_in_plain_words(typed, cause):
    tab = tune("goals").click("Set how far").set("Range of Sustained endurance", typed)
    assert cause in tab.error and "endurance.sustained" not in tab.error


def test_a_draft_that_lacks_a_goals_modifier_does_not_meet_it():
    tab = tune(
        "goals", other_drafts=[COLD], goals=[replace(RIVER, at_least=0.5, modifiers=["cold"])]
    )
    assert tab.headline == "Your rule (Draft 1) meets 0 of 1 goal." and "has no Cold" in tab.text
    assert scores(tab, 0)[1].endswith("has no Cold.") and not tab.soup.select(".sl-ticks")
    assert not tab.app.screen.view.result()
    assert tab.click("Copy Cold into")[RULES] == COLD and tab.headline.endswith("every goal.")


def test_a_goal_with_two_of_a_group_is_refused_by_name_and_can_be_mended():
    both = replace(HERO, modifiers=["low", "high"])
    tab = tune("modifiers").set("Your own ranks", "Low and High")
    tab = tune("goals", rules=tab[RULES], goals=[both])
    assert "“Low” and “High” are both in the group “rank”" in tab.text
    assert tab.headline == "Your rule (Draft 1) meets 0 of 1 goal."
    assert tab.click("Edit that goal").set("Rank", "High")[GOALS][0].modifiers == ("high",)


def ticks(tab):
    return {box["data-name"] for box in tab.soup.select(".sl-ticks input[checked]")}


def test_a_fifth_shared_number_is_refused_and_nothing_is_unticked():
    tab = tune("goals").click("Other numbers")
    before = ticks(tab.set(BONUS, True).set(title("checks.tries"), True))
    assert tab.set(title("checks.die"), True).error and ticks(tab) == before and len(before) == 4
    assert tune("goals", movable=[]).click("Fit").error


def in_order(rules, part):
    numbers = [rules[f"modifiers.{name}.{part}"] for name, m in rules.modifiers.items() if m.own]
    return numbers == sorted(numbers)


def test_three_ranks_and_the_starter_goals_fit_with_at_most_30_rolls():
    tab = tune("goals").click("Add a goal").click("Add ranks, cold").click("Add Ranks")
    tab.set("Rank", "Amateur").set("Distance", "1 mile").set("Chance", "60%")
    tab.click("Add a goal").set("Rank", "Authority").set("Distance", "3 miles").set(
        "Wind", "Gentle"
    )
    tab.click("Add a goal").set("Rank", "Sage").set("Distance", "21 miles").set("Who", "Player")
    before = ticks(tab.set("I want", "Between").set("From", "1 in 5").set("To", "1 in 3"))
    assert tab.click("Fit").wait()[PROPOSAL].met
    rules = tab.click("Fit with at most 30 rolls").wait().click("Apply it")[RULES]
    assert tab.headline == "Your rule (Draft 1) meets every goal." and ticks(tab) > before
    assert in_order(rules, "endurance_percent") and in_order(rules, "gap_percent")
    assert by_hand.Walk(rules, sl.Swimmer(12, 12, modifiers=["sage"]), 0).chance(22_176) >= 0.6**30


def test_the_shared_numbers_and_two_for_each_of_five_ranks_fit_in_one_go():
    rules = tune("modifiers").set("Your own ranks", "R1, R2, R3, R4, R5")[RULES]
    goals = [
        sl.Goal(distance=f"{rank} miles", modifiers=[f"r{rank}"], at_least=0.5, most_rolls=30)
        for rank in range(1, 6)
    ]
    tab = tune("goals", rules=rules, goals=[*STARTER_GOALS, *goals])
    assert len(ticks(tab)) == 2 + 2 * 5
    assert (
        tab.click("Fit").wait().click("Apply it").headline
        == "Your rule (Draft 1) meets every goal."
    )


def test_a_fit_leaves_the_ranks_in_order():
    rules = tune("modifiers").click("Add Ranks")[RULES]
    far = sl.Goal(distance="5 miles", modifiers=["amateur"], at_least=0.5)
    tab = tune("goals", rules=rules, goals=[HERO, far]).click("Fit").wait().click("Apply it")
    assert tab.headline == "Your rule (Draft 1) meets every goal." and in_order(
        tab[RULES], "endurance_percent"
    )
