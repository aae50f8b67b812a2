import json
from dataclasses import replace

import plotly.graph_objects as go
import pytest
from pytest import approx

import swimlab as sl
from swimlab.analysis.fitting import fit
from swimlab.analysis.goals import STARTER_GOALS, STARTER_KEYS
from swimlab.analysis.influence import influences
from swimlab.analysis.scoring import check
from swimlab.plots import tuning
from swimlab.plots.regions import draft_at, goal_regions

RULES = sl.Rules()
RIVER, HERO, CHANNEL = STARTER_GOALS
COLD = RULES.with_modifier("cold", title="<b>Cold", endurance_percent=-50)


def trace(figure, name):
    return next(each for each in figure["data"] if each["name"].startswith(name))


@pytest.mark.parametrize("keys", [STARTER_KEYS, ("checks.bonus", "speeds.exhausted")])
def test_a_cell_of_the_map_is_the_draft_that_a_click_gives(keys):
    found = fit(STARTER_GOALS, keys=keys)
    figure = goal_regions(STARTER_GOALS, keys=keys, found=found)
    cells, star = trace(figure, "Goals met"), trace(figure, "The fit")
    assert draft_at(*star["x"], *star["y"], keys=keys) == found.rules
    assert cells["z"][cells["y"].index(approx(*star["y"]))][cells["x"].index(*star["x"])] == 3
    for y, row in list(zip(cells["y"], cells["z"], strict=True))[::4]:
        for x, count in list(zip(cells["x"], row, strict=True))[::3]:
            draft = draft_at(x, y, keys=keys)
            assert sum(one.met for one in check(STARTER_GOALS, rules=draft)) == count


def test_a_border_lies_between_cells_with_hatching_on_the_side_that_holds():
    # With no sprint to speak of, a constitution of 10 needs 25 a point to go 250 hexes unchecked.
    rules = RULES.changed({"endurance.sprint": 0.001, "checks.rounds": 0.01})
    safe = replace(HERO, distance=250, units="hexes", swimmer=sl.Swimmer(9, 10), at_most=None)
    keys = ["endurance.sustained", "units.round_seconds"]
    figure = goal_regions([safe, CHANNEL], keys=keys, rules=rules)
    assert set(trace(figure, "A hero's feat")["x"]) == {24.5, None}
    assert min(x for x in trace(figure, "A hero's feat, inside")["x"] if x) == 24.5
    assert trace(figure, "The Channel")["name"].endswith("(holds all over this map)")


def test_the_map_needs_two_numbers():
    for keys in (["checks.die"], ["checks.die", "readings.top_roll"]):
        with pytest.raises(ValueError, match="two numbers"):
            goal_regions([HERO], keys=keys)


def test_one_swimmers_curve_steps_down_just_after_a_check():
    curve = trace(tuning.population(RULES, RULES, HERO), "Draft")
    chances = dict(zip(curve["x"], curve["y"], strict=True))
    assert (chances[377 * 5], chances[386 * 5], curve["line"]["shape"]) == (100, 80, "vh")


def test_what_matters_marks_today_and_both_ways():
    figure = tuning.influence(influences(HERO), scale=100)
    assert trace(figure, "Today")["x"][0] == approx(100 * 0.8**17)
    for name, checks in (("If raised", 8), ("If lowered", 26)):
        bars = trace(figure, name)
        row = bars["y"].index("Sustained endurance<br>20 hexes a point, stated")
        assert bars["base"][row] == approx(100 * 0.8**17)
        assert bars["base"][row] + bars["x"][row] == approx(100 * 0.8**checks)


@pytest.mark.parametrize(
    "goal",
    [
        replace(RIVER, modifiers=["cold"], distance=1000, name="<b>"),
        replace(HERO, modifiers=["cold"], wind=8),
        replace(HERO, swimmer=sl.Swimmer(3, 20), distance=0),
        replace(HERO, swimmer=sl.Swimmer(9, 9, can_swim=False)),
        replace(CHANNEL, at_most=0),
    ],
)
def test_any_goal_can_be_drawn(goal):
    keys = ["modifiers.cold.endurance_percent", "checks.die"]
    for figure in (
        tuning.population(COLD, RULES, goal),
        tuning.gains(COLD, RULES, goal),
        tuning.influence(influences(goal, "time", COLD)),
        tuning.speed_preview(COLD, RULES, given=[]),
        goal_regions([goal], keys=keys, rules=COLD, found=fit([goal], keys=keys, rules=COLD)),
    ):
        assert "<b>" not in json.dumps(figure, allow_nan=False)
        assert {each.type for each in go.Figure(figure).data} <= {"scatter", "heatmap", "bar"}


def test_gains_weigh_a_load_in_pounds_at_each_strength():
    # 8 lb is 5% of strength 13's maximum, and more of any weaker swimmer's.
    laden = replace(HERO, distance=5, swimmer=sl.Swimmer(16, 16, pounds=8))
    figure = tuning.gains(RULES.changed({"limits.encumbrance_percent": 10}), RULES, laden)
    assert trace(figure, "Change")["z"][0] == [100] * 12 + [0] * 13
