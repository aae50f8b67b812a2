import inspect
import itertools

import pytest
from pytest import approx

import swimlab as sl
from swimlab.core.parameters import QUANTITIES
from swimlab.tune.sweep import INPUTS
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
    assert list(frame.columns) == [
        *inputs,
        "checks",
        "chance",
        "rounds",
        "safe_distance",
        "median_distance",
    ]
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
        last = min(row.distance, walk.end)
        assert row.checks == len(list(itertools.takewhile(lambda at: at < last, walk.checks())))  # noqa: B023


def test_names_and_no_limit_are_values_too():
    frame = sl.sweep(distance=391, strength=16, constitution=17, wind="calm", speed_limit=[None, 1])
    assert list(frame.rounds) == approx([51 / 9.5 + 340 / 4.75, 51 / 9.5 + 340])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"distance": range(10**30)}, "at most 2,000,000 rows"),
        ({"distance": range(100_000), "strength": range(1, 26)}, "at most 2,000,000 rows"),
        ({"strength": [3, 26]}, "not 26"),
        ({"speed_limit": [None, 1, 0.5]}, "at least the minimum speed, 2/3 hexes a round, not 0.5"),
        ({"speed_limit": [1, "fast"]}, "Speed limit must be a"),
        ({"pounds": 1, "encumbrance_percent": 1}, "in one way"),
        ({"body_weight": [0]}, "Body weight must be above 0"),
        ({"wind": []}, "wind needs at least one value"),
        ({"numbers": {"checks.die": [0]}}, "not 0"),
        ({"numbers": {"checks.dye": 6}}, "checks.die"),
        ({"numbers": {"readings.stacking": "add"}}, "isn't a number"),
        ({"numbers": ["checks.die"]}, "must be a mapping"),
        ({"numbers": {"limits.minimum_speed": [1, 3]}, "speed_limit": 2}, "minimum speed"),
        ({"units": "yards"}, "yards"),
        ({"distance": [1, -1]}, "Distance"),
        ({"carrying": "sheild"}, "shield"),
        ({"finns": True}, "Did you mean “fins”"),
    ],
)
def test_bad_sweeps_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        sl.sweep(**{"distance": 1, "strength": 10, "constitution": 10} | change)


def test_an_own_modifier_has_a_keyword_and_a_column():
    rules = sl.Rules().with_modifier("cold", endurance_percent=-50, check_bonus=-5)
    frame = sl.sweep(distance=245, strength=18, constitution=10, rules=rules, cold=[False, True])
    assert (list(frame.cold), list(frame.chance)) == ([False, True], approx([0.5, 0.25**12]))


def test_a_load_in_pounds_follows_strength():
    frame = sl.sweep(distance=1, strength=[12, 13], constitution=10, pounds=8)
    assert list(frame.chance) == [0, 1]


def test_a_population_has_an_own_modifier():
    rules = sl.Rules().with_modifier("lungs", endurance_percent=100)
    share = sl.population_chance(distance=460, rules=rules, modifiers=["lungs"])
    assert share == sl.population_chance(distance=460, gills=True) > 0.5
    with pytest.raises(ValueError, match="Unknown modifier “lungs”"):
        sl.population_chance(distance=460, modifiers=["lungs"])


def test_several_rule_sets_are_named_and_each_measures_text_by_its_own_hex():
    wide = sl.Rules().changed({"units.hex_feet": 10})
    rule_sets = [sl.Rules(), wide, wide.changed({}, name="standard")]
    frame = sl.sweep(distance=["2,650 ft", 5], strength=18, constitution=10, rules=rule_sets)
    assert frame[["rules", "distance", "checks"]].to_numpy().tolist() == [
        ["standard", 530, 29],  # a check at 240, 250, ...
        ["standard", 5, 0],
        ["draft", 265, 3],
        ["draft", 5, 0],
        ["standard (3)", 265, 3],
        ["standard (3)", 5, 0],
    ]


RANKS = (
    sl.Rules()
    .with_modifier("amateur", endurance_percent=100, group="Rank")
    .with_modifier("sage", endurance_percent=900, group="rank")
)


def test_a_group_is_swept_by_its_members_names():
    one = {"distance": 1, "strength": 18, "constitution": 10, "rules": RANKS}
    assert list(sl.sweep(**one, rank=[None, "Amateur", "sage"]).safe_distance) == [240, 470, 2310]
    with pytest.raises(ValueError, match="“amateur” and “sage” are both in the group “Rank”"):
        sl.sweep(**one, amateur=[False, True], sage=[False, True])
    with pytest.raises(ValueError, match="Under the rules “standard”: Unknown sweep input “sage”"):
        sl.sweep(**one | {"rules": [RANKS, sl.Rules()]}, sage=True)


def test_a_saved_modifier_called_checks_keeps_its_column():
    rules = sl.Rules().with_modifier("checks")
    frame = sl.sweep(distance=500, strength=9, constitution=9, rules=rules, checks=[False, True])
    assert list(frame.checks) == [False, True]


def test_distances_come_back_in_the_units_asked_for():
    # The first check falls at 240 hexes, and the second at 250.
    one = {"strength": 18, "constitution": 10}
    frame = sl.sweep(distance=["1,225 ft", 100, "50 hexes"], **one, units="metres")
    assert list(frame.distance) == approx([1225 * 0.3048, 100, 76.2]) and frame.distance[1] == 100
    assert (list(frame.chance), set(frame.units)) == ([0.5, 1, 1], {"metres"})
    assert (frame.safe_distance[0], frame.median_distance[0]) == approx((365.76, 381))
    assert list(sl.sweep(distance="100 m", **one).units) == ["hexes"]
    assert "units" not in sl.sweep(distance=100, **one)


@pytest.mark.parametrize("key", [*QUANTITIES, "speeds.3.sustained", "modifiers.sage.gap_percent"])
def test_any_number_can_be_swept(key):
    values = [RANKS[key] + 1, RANKS[key] + 3]
    who = sl.Swimmer(3, 12, fins=True, greased=True, modifiers=["sage"], encumbrance_percent=7)
    rules = RANKS.changed({"limits.encumbrance_percent": 7})
    inputs = {"fins": True, "greased": True, "sage": True, "encumbrance_percent": 7, "wind": 3}
    frame = sl.sweep(
        distance="2,000 ft",
        strength=3,
        constitution=12,
        rules=rules,
        numbers={key: values},
        **inputs,
    )
    assert list(frame[key]) == approx(values)
    for value, row in zip(values, frame.itertuples(), strict=True):
        draft = rules.changed({key: value})
        walk, hexes = by_hand.Walk(draft, who, 3), 2000 / draft["units.hex_feet"]
        assert (row.chance, row.rounds) == approx(
            (walk.chance(hexes), walk.rounds(hexes)), rel=1e-9, abs=0
        )


def test_things_carried_and_exceptional_strength_count():
    # Strength 18 swims with 9 1/2 lb, and 18/00 with 12. Clothes cancel the grease.
    loads = ["", "clothes", "10 lb", "6%"]
    frame = sl.sweep(
        distance=1, strength=[18, "18/00"], constitution=10, carrying=loads, greased=True
    )
    assert list(frame.safe_distance) == approx([263, 240, 0, 0, 263, 240, 263, 0])
    assert list(frame.exceptional) == [0] * 4 + [100] * 4
    assert list(
        sl.sweep(distance=1, strength=[18, "18/00"], constitution=10, pounds=10).chance
    ) == [0, 1]


def test_help_shows_the_inputs_and_each_ones_default():
    options = inspect.signature(sl.sweep).parameters
    one = {"distance": 300, "strength": 10, "constitution": 10}
    for name in INPUTS:
        assert sl.sweep(**one, **{name: options[name].default}).chance[0] == approx(0.5**9)
