"""The search and its bounds, held against trying every draft."""

import itertools
import random
from collections import deque
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import swimlab as sl
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Numbers
from swimlab.tune.bounds import Bounds
from swimlab.tune.fit import fit, fit_in_slices
from swimlab.tune.ranges import search_range, tunable_keys
from swimlab.tune.search import Boxes, region
from tests.tune.drafts import COLD, KEY_SETS, any_goal, every_figure, every_miss, house_rules


def assert_is_the_best(found, rules, misses, costs):
    """`misses` has a row for each goal, and a column for each draft that is allowed."""
    points = np.floor(100 * misses + 1e-6).sum(axis=0)
    best = min(zip((misses > 0).sum(axis=0), points, costs, strict=True))
    missed = np.array([max(c.goal.miss(c.chance), c.goal.excess(c.checks)) for c in found.checks])
    cost = 0
    for each in found.ranges:
        if each.key in READINGS:
            cost += found.rules[each.key] != rules[each.key]
        elif each.key == "speeds.exhausted":
            cost += abs(found.rules["speeds.9.exhausted"] / rules["speeds.9.exhausted"] - 1)
        else:
            move = found.rules[each.key] - rules[each.key]
            cost += abs(move / (rules[each.key] or each.declared.search[1]))
    assert found.complete and found.met == (best[0] == 0)
    score = (missed > 0).sum(), np.floor(100 * missed + 1e-6).sum(), float(cost)
    assert score == approx(best, abs=1e-5)

    goals = [each.goal for each in found.checks]
    clashes = [
        [goals[place] for place in some]
        for size in (1, 2, len(goals))
        for some in itertools.combinations(range(len(goals)), size)
        if misses[list(some)].any(axis=0).all()
    ]
    assert list(found.clash) in ([c for c in clashes if len(c) == len(clashes[0])] or [[]])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("keys", KEY_SETS, ids="+".join)
def test_fit_agrees_with_trying_every_draft(keys, seed, monkeypatch):
    monkeypatch.setattr("swimlab.tune.ranges.WIDENING", 1.5)  # or there are too many to try
    dice = random.Random(f"{keys}{seed}")
    rules, goals = house_rules(dice), [any_goal(dice) for _ in range(1 + seed)]
    found = fit(goals, keys=keys, rules=rules)
    misses = np.array([every_miss(goal, found.ranges, rules) for goal in goals])
    costs = [sum(c) for c in itertools.product(*(each.costs for each in found.ranges))]
    assert_is_the_best(found, rules, misses, costs)


RANK_RANGES = {
    "endurance.sustained": (12, 36, 4),
    "checks.bonus": (-1, 2),
    "modifiers.low.endurance_percent": (0, 500, 100),
    "modifiers.low.gap_percent": (0, 600, 150),
    "modifiers.mid.endurance_percent": (0, 600, 75),
    "modifiers.top.endurance_percent": (0, 700, 100),
    "modifiers.top.gap_percent": (0, 600, 100),
}
ENDURANCES = [key for key in RANK_RANGES if key.endswith("endurance_percent")]


@pytest.mark.parametrize("playable", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_fit_of_ranks_agrees_with_trying_every_draft(seed, playable):
    dice, rules = random.Random(seed), sl.Rules()
    for name, percent in {"low": 100, "mid": 300, "top": 400}.items():
        rules = rules.with_modifier(
            name, group="rank", endurance_percent=percent, gap_percent=percent
        )
    goals = [
        replace(any_goal(dice), modifiers=has, distance=dice.uniform(150, 1500 if has else 300))
        for has in dice.sample(
            [[], ["low"], ["low"], ["mid"], ["top"], ["top"]], dice.randint(2, 4)
        )
    ]
    own = dict(dice.sample(list(RANK_RANGES.items()), dice.randint(3, 6)))
    if seed % 2:  # the lowest rank is asked for more than the others have
        goals[0] = sl.Goal(distance=dice.uniform(1100, 1600), modifiers=["low"], at_least=0.5)
        own = dict(list(own.items())[:3]) | {key: RANK_RANGES[key] for key in ENDURANCES}
    slices = fit_in_slices(goals, keys=own, rules=rules, ranges=own, playable=playable)
    found = deque(slices, maxlen=1)[0]

    drafts = np.array(list(itertools.product(*(each.positions for each in found.ranges))))
    costs = np.array([sum(c) for c in itertools.product(*(each.costs for each in found.ranges))])
    is_allowed = np.ones(len(drafts), dtype=bool)
    numbers = Numbers(rules, dict(zip(own, drafts.T, strict=True)))
    for part in ("endurance", "gap") if playable else ():
        low, mid, top = (
            numbers[f"modifiers.{name}.{part}_percent"] for name in ("low", "mid", "top")
        )
        is_allowed &= (low <= mid) & (mid <= top)
    misses = np.array([every_rank_miss(goal, rules, list(own), drafts) for goal in goals])
    assert_is_the_best(found, rules, misses[:, is_allowed], costs[is_allowed])


def every_rank_miss(goal, rules, keys, drafts):
    """Drafts that differ only in other ranks' numbers are worked out once, to be quick."""
    heeded = [key.split(".")[1] in goal.modifiers or "modifiers" not in key for key in keys]
    distinct, places = np.unique(drafts * heeded, axis=0, return_inverse=True)
    numbers = Numbers(rules, dict(zip(keys, distinct.T[..., None, None], strict=True)))
    misses = np.maximum(goal.miss(goal.chance(numbers)), goal.excess(goal.rolls(numbers)))
    return np.broadcast_to(misses, len(distinct))[places.ravel()]


@pytest.mark.parametrize(
    "key", [k for k in tunable_keys(COLD) if k not in READINGS] + ["speeds.9.exhausted"]
)
def test_the_bounds_of_a_box_hold_every_draft_in_it(key):
    dice = random.Random(key)
    for _ in range(12):
        rules, goal = house_rules(dice), replace(any_goal(dice), most_rolls=5)
        if key in ("checks.die", "checks.dice"):  # otherwise its boxes hold one die each
            rules = rules.changed({"readings.top_roll": "ordinary"})
        moved = search_range(rules, key)
        moved.__dict__["positions"] = moved.positions[:150]
        low = np.arange(len(moved.positions) - 3)[:, None]
        chances, rolls, _ = Bounds(goal, [moved], rules).figures(low, low + 3)
        for figure, (least, most) in (goal.chance, chances), (goal.rolls, rolls[::-1]):
            within = np.lib.stride_tricks.sliding_window_view(
                every_figure(figure, [moved], rules), 4
            )
            assert (least <= within.min(axis=1) + 1e-12).all()
            assert (most >= within.max(axis=1) - 1e-12).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("keys", [KEY_SETS[at] for at in (3, 4, 7, 8, 10)], ids="+".join)
def test_a_region_agrees_with_trying_every_draft(keys, seed):
    dice = random.Random(f"{keys}{seed}")
    rules, goal = house_rules(dice), any_goal(dice)
    ranges = [search_range(rules, key) for key in keys]
    sizes = np.array([len(each.positions) for each in ranges])
    holds = every_miss(goal, ranges, rules).reshape(sizes).T == 0
    window = Boxes.unjudged(np.array([[2, 1]]), sizes[None] - 1)
    assert (region(goal, ranges, rules, window) == holds[1:, 2:]).all()
