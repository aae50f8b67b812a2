import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.table.chase import chase
from swimlab.table.turning_back import turn_back
from tests import by_hand


def swum(walk, times):
    hexes = np.cumsum([0] + [float(min(length, 1e12)) for length, *_ in walk.stages])
    clock = np.cumsum([0, *(np.diff(hexes) / [float(stage[1]) for stage in walk.stages])])
    return np.minimum(np.interp(times, clock, hexes), float(walk.end))


@given(by_hand.rule_sets, by_hand.swimmers, by_hand.swimmers, by_hand.winds, st.integers(0, 150))
def test_a_chase_ends_at_the_first_moment_that_they_are_level(rules, one, other, wind, lead):
    lead += 0.317
    result = chase(one, other, head_start=lead, wind=wind, rules=rules)
    behind, ahead = (by_hand.Walk(rules, who, wind) for who in (one, other))
    times = np.geomspace(1e-6, 1, 3000) * (result.rounds * (1 - 1e-6) if result.caught else 1e6)
    leads = lead + swum(ahead, times) - swum(behind, times)
    assert leads.min() > max(result.closest - 1e-6, 0)
    if result.caught:
        chased, fled = swum(behind, result.rounds), swum(ahead, result.rounds)
        assert result.distance == approx(chased) == lead + fled
        assert result.pursuer_chance == approx(float(behind.chance(chased - 1e-7)), abs=1e-12)
        assert result.quarry_chance == approx(float(ahead.chance(fled - 1e-7)), abs=1e-12)


def test_equals_never_meet_unless_they_start_level():
    twin = sl.Swimmer(10, 10)
    apart = chase(twin, twin, head_start=1)
    assert (apart.caught, apart.closest, apart.pursuer_chance) == (False, approx(1), None)
    assert chase(twin, twin, head_start=0).rounds == 0


def test_touching_for_a_moment_is_catching():
    # The pursuer sprints 9 hexes in one round, and is never the faster again.
    fast, steady = sl.Swimmer(15, 3), sl.Swimmer(7, 25)
    assert chase(fast, steady, head_start=4).rounds == approx(1)
    assert chase(fast, steady, head_start=4.01).rounds > 100


def test_going_on_is_weighed_against_turning_back():
    swim = sl.swim(sl.Swimmer(12, 12))  # checks at 284, 292, 300, ...
    choice = turn_back(swim, already=150, distance=310)
    assert (choice.on.rolls, choice.back.rolls, choice.safer) == (4, 2, "back")
    assert (choice.on.chance, choice.back.chance) == approx((0.6**4, 0.6**2))
    assert choice.back.rounds == approx(126 / 3.75 + 24 * 0.75)
    late = turn_back(swim, already=292, distance=301)
    assert (late.on.chance, late.safer) == (approx(0.6**2), "on")
    assert turn_back(swim, already=10, distance=100).safer == "neither"
    assert turn_back(swim, already=10**5, distance=10**6).safer == "back"


@pytest.mark.parametrize("already", [-1, math.nan, 101])
def test_a_place_that_is_not_on_the_way_is_refused(already):
    with pytest.raises(ValueError, match="already swum"):
        turn_back(sl.swim(sl.Swimmer(12, 12)), already=already, distance=100)
