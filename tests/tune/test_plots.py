import itertools
import json
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

import swimlab as sl
from swimlab.tune.fit import fit
from swimlab.tune.goals import STARTER_GOALS, STARTER_KEYS
from swimlab.tune.plots import draft_at, gains, goal_regions, influence, population, speed_preview
from swimlab.tune.scorecard import check
from swimlab.tune.what_matters import influences

RULES = sl.Rules()
RIVER, HERO, CHANNEL = STARTER_GOALS
COLD = RULES.with_modifier("cold", title="<b>Cold", endurance_percent=-50)


def trace(figure, name):
    return next(each for each in figure["data"] if each["name"].startswith(name))


def covers(area, x, y):
    """An area is a run of rectangles, each of four corners and a gap."""
    sides = zip(area["x"][::5], area["x"][1::5], area["y"][::5], area["y"][2::5], strict=True)
    return any(left < x < right and low < y < high for left, right, low, high in sides)


@pytest.mark.parametrize("keys", [STARTER_KEYS, ("checks.bonus", "speeds.exhausted")])
def test_the_green_is_where_a_click_meets_every_goal(keys):
    found = fit(STARTER_GOALS, keys=keys)
    figure = goal_regions(STARTER_GOALS, keys=keys, found=found)
    green, star = trace(figure, "Every goal is met"), trace(figure, "Suggested numbers")
    assert draft_at(*star["x"], *star["y"], keys=keys) == found.rules
    assert covers(green, *star["x"], *star["y"])
    across, up = (np.linspace(*figure["layout"][a]["range"], 14) for a in ("xaxis", "yaxis"))
    for x, y in itertools.product(across[1:-1] + 1e-4, up[1:-1] + 1e-4):
        assert check(STARTER_GOALS, rules=draft_at(x, y, keys=keys)).met == covers(green, x, y)


def test_a_region_one_step_wide_shows_on_a_wide_map():
    # Only 557 hexes a point leaves the hero three checks in the last 32 of 8,992 hexes.
    narrow = [replace(HERO, distance=8992, units="hexes")]
    far = fit([replace(narrow[0], distance=30_000)], keys=["endurance.sustained"])
    green = trace(goal_regions(narrow, keys=STARTER_KEYS, found=far), "Every goal is met")
    assert [x for x in range(1, 2501) if covers(green, x, 6)] == [557]


def test_a_narrow_goal_keeps_every_setting_that_meets_it():
    rows = "Str,Sprint,Sustained,Exhausted\n3,2,1,1/2\n10,6,3,1\n18,12,6,2"
    rules = RULES.changed(sl.read_speeds(rows, fill="interpolate") | {"endurance.sustained": 28})
    mile = replace(HERO, distance=5280, at_least=0.9, at_most=None)
    found = fit([mile], keys=["endurance.sustained"], rules=rules)
    green = trace(
        goal_regions([HERO], keys=STARTER_KEYS, rules=rules, found=found), "Every goal is met"
    )
    # At 27 a point, 48 hexes are exhausted. A gap of 8 x 1 3/4 puts three checks in them.
    assert covers(green, 27, 8) and not covers(green, 26, 8)


def test_a_border_lies_between_cells_with_shade_on_the_side_that_misses():
    # With no sprint to speak of, a constitution of 10 needs 25 a point to go 250 hexes unchecked.
    rules = RULES.changed({"endurance.sprint": 0.001, "checks.rounds": 0.01})
    safe = replace(HERO, distance=250, units="hexes", swimmer=sl.Swimmer(9, 10), at_most=None)
    keys = ["endurance.sustained", "units.round_seconds"]
    figure = goal_regions([safe, CHANNEL], keys=keys, rules=rules)
    assert [set(t["x"]) for t in figure["data"] if t["name"] == safe.name] == [{24.5, None}]
    assert max(x for x in trace(figure, "A hero's feat, missed")["x"] if x) == 24.5
    assert trace(figure, "The Channel")["name"].endswith("(met all over this map)")


def test_the_map_needs_two_numbers():
    for keys in (["checks.die"], ["checks.die", "readings.top_roll"]):
        with pytest.raises(ValueError, match="two numbers"):
            goal_regions([HERO], keys=keys)


def test_one_swimmers_curve_steps_down_just_after_a_check():
    curve = trace(population(RULES, RULES, HERO), "Draft")
    chances = dict(zip(curve["x"], curve["y"], strict=True))
    assert (chances[377 * 5], chances[386 * 5], curve["line"]["shape"]) == (100, 80, "vh")


def test_what_matters_marks_today_and_both_ways():
    figure = influence(influences(HERO), scale=100)
    assert trace(figure, "Now")["x"][0] == approx(100 * 0.8**17)
    for name, checks in (("If raised", 8), ("If lowered", 26)):
        bars = trace(figure, name)
        row = [name.partition("<br>")[0] for name in bars["y"]].index("Sustained endurance")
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
        population(COLD, RULES, goal),
        gains(COLD, RULES, goal),
        influence(influences(goal, "time", COLD)),
        speed_preview(COLD, RULES, given=[]),
        goal_regions([goal], keys=keys, rules=COLD, found=fit([goal], keys=keys, rules=COLD)),
    ):
        assert "<b>" not in json.dumps(figure, allow_nan=False)
        assert {each.type for each in go.Figure(figure).data} <= {"scatter", "heatmap", "bar"}


def test_gains_weigh_a_load_in_pounds_at_each_strength():
    # 8 lb is 5% of strength 13's maximum, and more of any weaker swimmer's.
    laden = replace(HERO, distance=5, swimmer=sl.Swimmer(16, 16, pounds=8))
    figure = gains(RULES.changed({"limits.encumbrance_percent": 10}), RULES, laden)
    assert trace(figure, "Change")["z"][0] == [100] * 12 + [0] * 13


def test_a_preview_marks_the_rows_that_were_given():
    drawn = speed_preview(RULES.scaled("sprint", 2), RULES, given=[3, 10])
    assert trace(drawn, "Sprint, given")["y"] == [6, 13]
