import itertools

import pytest
from pytest import approx

import swimlab as sl
from tests import by_hand


def test_a_sweep_has_a_right_row_for_each_combination():
    inputs = {
        "distance": [0, 240],
        "strength": [3, 18],
        "constitution": range(10, 21, 10),
        "wind": [0, 4, 8],
        "fins": [False, True],
        "can_swim": [True, False],
        "sprint": [True, False],
    }
    frame = sl.sweep(**inputs)
    assert list(frame.columns) == [*inputs, "chance", "rounds", "safe_distance", "median_distance"]
    assert [row[:7] for row in frame.itertuples(index=False)] == list(
        itertools.product(*inputs.values())
    )
    for row in frame.itertuples():
        who = sl.Swimmer(row.strength, row.constitution, fins=row.fins, can_swim=row.can_swim)
        walk = by_hand.Walk(sl.Rules(), who, row.wind, sprint=row.sprint)
        expected = (
            walk.chance(row.distance),
            walk.rounds(row.distance),
            walk.reach(1),
            walk.reach(0.5),
        )
        assert row[-4:] == approx([float(value) for value in expected])


def test_names_and_no_limit_are_values_too():
    frame = sl.sweep(distance=391, strength=16, constitution=17, wind="calm", speed_limit=[None, 1])
    assert list(frame.rounds) == approx([51 / 9.5 + 340 / 4.75, 51 / 9.5 + 340])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"distance": range(10**30)}, "at most 2,000,000 rows"),
        ({"distance": range(100_000), "strength": range(1, 26)}, "at most 2,000,000 rows"),
        ({"strength": [3, 26]}, "not 26"),
        ({"wind": []}, "wind needs at least one value"),
        ({"finns": True}, "Did you mean “fins”"),
    ],
)
def test_bad_sweeps_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        sl.sweep(**{"distance": 1, "strength": 10, "constitution": 10} | change)
