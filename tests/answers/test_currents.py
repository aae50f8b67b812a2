import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.core.odds import Fate
from tests import by_hand

SWIM = sl.swim(sl.Swimmer(16, 17))  # 51 hexes at 9.5, 340 at 4.75, then 1.5
STALLS = sl.Rules().changed({"readings.too_slow": "no_headway"})


def search(walk, width, current, landing):
    """Step through time until the landing is within the distance swum, then bisect."""
    hexes = np.cumsum([0] + [float(min(length, 1e9)) for length, *_ in walk.stages])
    times = np.cumsum([0, *(np.diff(hexes) / [float(stage[1]) for stage in walk.stages])])

    def is_there(t):
        swum = np.interp(t, times, hexes)
        return (np.hypot(width, landing - current * t) <= swum) & (swum <= walk.end)

    grid = np.union1d(np.geomspace(1e-4, 1e7, 5_000), [0, *times[:-1]])
    if not (hits := np.flatnonzero(is_there(grid))).size:
        return math.inf
    low, high = grid[hits[0] - 1], grid[hits[0]]
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (low, middle) if is_there(middle) else (middle, high)
    return high


@settings(max_examples=100)
@given(
    by_hand.rule_sets,
    by_hand.swimmers,
    by_hand.winds,
    st.integers(0, 400),
    st.integers(0, 90),
    st.integers(-300, 1500),
)
def test_crossings_agree_with_a_numerical_search(rules, who, wind, width, tenths, landing):
    # The odd offsets keep the search off tangents, which a grid would step over.
    current, landing = tenths / 10 + 0.0137, landing + 0.317
    swim = sl.swim(who, wind=wind, rules=rules)
    crossing = sl.cross(swim, width=width, current=current, landing=landing)
    assert crossing.rounds == approx(
        search(by_hand.Walk(rules, who, wind), width, current, landing), rel=1e-7
    )
    if crossing.possible:
        assert crossing.position(crossing.swum) == approx((landing, width), abs=1e-6)
        assert crossing.chance == swim.chance_at(crossing.swum)
    else:
        assert crossing.chance == 0


def test_a_straight_crossing_only_drifts():
    crossing = sl.cross(SWIM, width=409, current=20)
    assert (crossing.chance, crossing.swum) == (0.85, 409)
    assert crossing.drift == approx(20 * (51 / 9.5 + 340 / 4.75 + 18 / 1.5))
    assert crossing.passes(crossing.drift - 1) and not crossing.passes(crossing.drift)


def test_a_fast_current_allows_only_points_well_downstream():
    assert sl.cross(SWIM, width=100, current=12, landing=0).rounds == math.inf
    assert sl.cross(SWIM, width=100, current=12, landing=400).chance == 1


def test_a_hazard_level_with_the_landing_is_not_passed():
    assert not any(
        sl.cross(SWIM, width=w, current=0.8, landing=0).passes(0) for w in range(1, 400, 7)
    )


def test_ties_are_exact():
    assert sl.cross(SWIM, width=30, current=9.5, landing=0).rounds == math.inf
    assert sl.cross(SWIM, width=0, current=9.5, landing=-1).rounds == math.inf
    # With speed 9.5 against 9.5 / 0.6, the farthest upstream one can land is 4/3 of the width down.
    assert sl.cross(SWIM, width=12, current=9.5 / 0.6, landing=16).swum == approx(15)


def test_slowing_down_lets_the_river_do_the_work():
    slow = sl.swim(sl.Swimmer(16, 17), speed_limit="2/3")
    hasty, patient = (sl.cross(s, width=0, current=2, landing=900).chance for s in (SWIM, slow))
    assert hasty < patient == 1


def test_nobody_drifts_home_after_their_swim_has_ended():
    helpless = sl.swim(sl.Swimmer(16, 17), wind="gale")
    assert sl.cross(helpless, width=0, current=2, landing=10).chance == 0
    assert sl.cross(helpless, width=0, current=2, landing=0).chance == 1


@pytest.mark.parametrize("bad", [{"width": -1}, {"current": math.nan}, {"landing": math.inf}])
def test_bad_rivers_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad)).capitalize()):
        sl.cross(SWIM, **{"width": 1, "current": 1} | bad)


@pytest.mark.parametrize(
    ("swim", "river", "fate", "rounds_to_hazard"),
    [
        (SWIM, {"hazard": 8}, Fate.ARRIVES, math.inf),
        (SWIM, {"hazard": 7}, Fate.SWEPT_AWAY, 1.75),
        (SWIM, {"hazard": 0}, Fate.SWEPT_AWAY, 0),
        (SWIM, {"hazard": 7, "landing": 7}, Fate.ARRIVES, math.inf),
        (SWIM, {"hazard": 7, "landing": -900}, Fate.OUT_OF_REACH, math.inf),
        (sl.swim(SWIM.swimmer, wind=6), {"hazard": 10}, Fate.HELPLESS, 2.5),
        (sl.swim(SWIM.swimmer, wind=6), {"hazard": 10, "current": 0}, Fate.HELPLESS, math.inf),
        (sl.swim(sl.Swimmer(3, 3), wind=5, rules=STALLS), {"hazard": 40}, Fate.NO_HEADWAY, 10),
        (sl.swim(sl.Swimmer(9, 9, can_swim=False)), {"hazard": 1}, Fate.SINKS_AT_ONCE, math.inf),
    ],
)
def test_each_fate_is_a_value(swim, river, fate, rounds_to_hazard):
    crossing = sl.cross(swim, **{"width": 19, "current": 4} | river)
    assert (crossing.fate, crossing.rounds_to_hazard) == (fate, approx(rounds_to_hazard))
    assert crossing.chance == (fate is Fate.ARRIVES)


def test_a_path_that_bends_past_the_hazard_is_lost_though_it_lands_above_it():
    slow_start = sl.swim(sl.Swimmer(16, 17), rules=sl.Rules().scaled("sprint", 0.1))
    crossing = sl.cross(slow_start, width=100, current=2, landing=0, hazard=10)
    assert crossing.possible and crossing.fate is Fate.SWEPT_AWAY


@pytest.mark.parametrize("hazard", [math.nan, None, "far"])
def test_a_hazard_must_be_a_number(hazard):
    with pytest.raises(ValueError, match="Hazard"):
        sl.cross(SWIM, width=1, current=1).passes(hazard)
