import json
import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.core.odds import Fate
from swimlab.core.playing import runs_before
from swimlab.table.legs import SCENES, Leg, legs_from_data, legs_to_data, with_towing
from swimlab.table.legs_journey import journey, journeys
from tests import by_hand
from tests.table.by_hand_legs import Trek
from tests.table.test_river_plan import in_any_order

KIT = sl.Swimmer(12, 12)  # 36 hexes at 7.5, 240 at 3.75, then a check every 8
COLD = sl.Rules().with_modifier("cold", endurance_percent=-50, check_bonus=-2)
# The standard numbers are round, so checks often fall just where a leg or a stage ends.
PLAIN = st.tuples(st.just(sl.Rules()), by_hand.swimmers)
HOUSE = st.tuples(in_any_order(by_hand.rule_sets_with_own()), by_hand.swimmers_with_own)


def exact_legs(modifiers):
    leg = {
        "distance": st.integers(0, 60).map(lambda n: Fraction(4 * n)) | by_hand.sixths(0, 900),
        "wind": st.sampled_from([0, 0, 3, 4, 5] * 6 + [7]),
        "modifiers": st.lists(st.sampled_from(modifiers), max_size=2),
        "speed_limit": st.sampled_from([None, Fraction(2), Fraction(7, 2)]),
        "rest": st.sampled_from([0, 0, 0, Fraction(1, 4), Fraction(1, 2), 1]),
    }
    return st.lists(st.fixed_dictionaries(leg), min_size=1, max_size=5)


@settings(max_examples=200)
@given(PLAIN | HOUSE, st.booleans(), st.data())
def test_a_journey_agrees_with_one_taken_step_by_step(case, sprint, data):
    rules, who = case
    legs = data.draw(exact_legs(list(rules.modifiers)))
    trip = journey(who, [Leg(**leg) for leg in legs], rules=rules, sprint=sprint)
    trek = Trek(rules, who, legs, sprint)
    assert trip.stopped_in == trek.stopped_in
    assert trip.checks == approx([float(place) for place, _ in trek.checks])
    assert [at for run in trip.runs for at in run.places()] == approx(trip.checks)
    assert trip.chance == approx(float(trek.chance), rel=1e-9, abs=1e-300)
    assert (trip.rounds, trip.reached) == approx((float(trek.rounds), float(trek.at)))
    assert trip.by_leg()[-1].chance_so_far == approx(trip.chance, rel=1e-9, abs=1e-300)


@given(
    by_hand.rule_sets,
    by_hand.swimmers,
    by_hand.winds,
    st.booleans(),
    st.lists(st.integers(0, 200), min_size=1, max_size=6),
)
def test_legs_all_alike_are_one_swim(rules, who, wind, sprint, lengths):
    trip = journey(who, [Leg(d, wind=wind) for d in lengths], rules=rules, sprint=sprint)
    swim, whole = sl.swim(who, wind=wind, rules=rules, sprint=sprint), sum(lengths)
    assert trip.chance == approx(swim.chance_at(whole), rel=1e-9, abs=0)
    assert (trip.rounds, trip.fate) == (approx(swim.rounds_to(whole)), swim.fate(whole))
    runs = runs_before(swim.course, whole)
    assert trip.checks == approx([at for run in runs for at in run.places()])
    ours, theirs = trip.play(seed=3), swim.play(whole, seed=3)
    assert (ours.arrived, ours.rolls) == (theirs.arrived, theirs.rolls)
    assert (ours.distance, ours.rounds) == approx((theirs.distance, theirs.rounds))


@given(
    st.lists(by_hand.swimmers_with_own, min_size=2, max_size=4),
    by_hand.rule_sets_with_own(),
    st.data(),
)
@settings(max_examples=30)
def test_a_party_fares_as_its_members_do(party, rules, data):
    legs = [Leg(**leg) for leg in data.draw(exact_legs(list(rules.modifiers)))]
    assert journeys(party, legs, rules=rules) == [journey(m, legs, rules=rules) for m in party]


def test_the_wind_rises():
    trip = journey(KIT, SCENES["wind"].legs)
    assert trip.chance == approx(0.6**10)
    assert trip.checks == approx(range(202, 240, 4))
    frame = trip.to_frame()
    assert frame.checks.tolist() == [0, 10] and frame.stage.tolist() == ["sustained", "exhausted"]
    assert frame.rounds.tolist() == approx([36 / 7.5 + 84 / 3.75, 78 / 1.875 + 42 * 1.5])
    carried = "35% of the sustained stage is used, so 78 of 120 hexes are left"
    assert ("Leg 2", "carried over", carried, "assumed") in trip.explain().rows
    assert ("Leg 2", "conditions", "120 hexes in a moderate breeze", "yours") in trip.explain().rows
    assert ("Leg 2", "exhausted", "42 hexes at ⅔ a round", "") in trip.explain().rows


def test_a_check_at_the_end_of_a_leg_belongs_to_the_next_unless_a_rest_forgives_it():
    assert journey(KIT, [Leg(284), Leg(0)]).chance == 1
    assert journey(KIT, [Leg(284), Leg(1, modifiers=["cold"])], rules=COLD).chance == 0.5
    assert journey(KIT, [Leg(284, rest=0.01), Leg(1)]).chance == 1


def test_a_check_at_the_very_end_of_a_stage_counts_unless_the_swim_ends_there():
    weak, legs = sl.Swimmer(3, 9), [Leg(100), Leg(108)]  # 27 hexes, then 20 gaps of 9
    assert journey(weak, legs).checks == approx(range(36, 208, 9))
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway", "limits.minimum_speed": 1})
    assert journey(weak, legs, rules=stalls).checks == approx(range(36, 207, 9))


@pytest.mark.parametrize(
    ("first", "rest", "safe"),
    [(20, 0.5, 256), (156, 0.5, 180), (280, 0.25, 60), (280, 1, 276)],
)
def test_a_rest_gives_back_its_share(first, rest, safe):
    assert journey(KIT, [Leg(first, rest=rest), Leg(400)]).checks[0] == approx(first + safe + 8)


def test_a_long_journey_is_counted_and_not_walked():
    trip = journey(KIT, [Leg(4e8), Leg(4e8)])
    assert sum(run.count for run in trip.runs) == (8e8 - 276) // 8
    assert 0 < trip.chance < 1e-300
    with pytest.raises(ValueError, match="At most 100,000 checks"):
        trip.play(seed=1)


def test_a_journey_ends_where_a_leg_would():
    trip = journey(KIT, [Leg(50), Leg(10, wind="gale"), Leg(5)])
    assert (trip.fate, trip.stopped_in, trip.reached) == (Fate.HELPLESS, 2, 50)
    assert (trip.chance, trip.rounds) == (0, math.inf)


@pytest.mark.parametrize(("first", "chance"), [(60, 1), (30, 1), (29, 0)])
def test_a_sprint_that_is_over_does_not_stop_a_journey(first, chance):
    rules = sl.Rules().changed({"readings.too_slow": "no_headway", "speeds.10.sprint": 1})
    assert journey(sl.Swimmer(10, 10), [Leg(first), Leg(10, wind=4)], rules=rules).chance == chance


RANKS = (
    sl.Rules()
    .with_modifier("amateur", check_bonus=2, group="rank")
    .with_modifier("sage", extra_tries=1, group="rank")
)


def test_a_legs_modifier_replaces_the_swimmers_own_of_its_group():
    legs = [Leg(290), Leg(5, modifiers=["sage"]), Leg(10)]
    trip = journey(sl.Swimmer(12, 12, modifiers=["amateur"]), legs, rules=RANKS)
    assert trip.chance == approx(0.7 * (1 - 0.4**2) * 0.7)
    assert trip.swim_of(2).swimmer.has == ("sage",)
    played = trip.play(rolls=[14, 13, 12, 15])
    assert played.to_frame().event.tolist() == ["passes", "tries again", "passes", "fails"]
    assert repr(played).startswith("Sinks at 300 hexes") and repr(played).endswith("3 checks")
    with pytest.raises(ValueError, match=r"Leg 1: .*both in the group"):
        journey(KIT, [Leg(5, modifiers=["amateur", "sage"])], rules=RANKS)


def test_a_leg_in_feet_is_measured_by_the_hex_of_the_rules_that_it_is_swum_under():
    legs = [Leg("600 ft"), Leg(20), Leg(30.48, units="metres")]
    wide = sl.Rules().changed({"units.hex_feet": 10})
    assert [leg.distance for leg in journey(KIT, legs).legs] == approx([120, 20, 20])
    assert [leg.distance for leg in journey(KIT, legs, rules=wide).legs] == approx([60, 20, 10])
    assert legs_from_data(json.loads(json.dumps(legs_to_data(legs)))) == tuple(legs)


def test_each_roll_is_judged_by_its_own_leg():
    trip = journey(KIT, [Leg(290), Leg(10, modifiers=["cold"])], rules=COLD)
    assert trip.play(rolls=[12, 10]).arrived
    played = trip.play(rolls=[12, 11])
    assert (played.fate, played.distance) == (Fate.FAILS_A_CHECK, 292)
    assert played.to_frame().event.tolist() == ["passes", "fails"]
    for bad, words in (([1], "check 2 of 2 falls at 292"), ([21], "Roll 1"), (4, "a list")):
        with pytest.raises(ValueError, match=words):
            trip.play(rolls=bad)


@pytest.mark.parametrize(
    ("legs", "words"),
    [
        ([Leg(1), 5], "Leg 2: 5 isn't a Leg"),
        ([Leg(1), Leg(1), Leg(1, speed_limit=0.5)], "Leg 3: Speed limit"),
        ([Leg(1, modifiers=["cold"])], "Leg 1: Unknown modifier “cold”"),
        ([Leg(1)] * 21, "1 to 20 legs"),
        ([], "1 to 20 legs"),
        (Leg(1), "must be a list"),
    ],
)
def test_a_bad_leg_is_refused_by_its_number(legs, words):
    with pytest.raises(ValueError, match=words):
        journey(KIT, legs)


def test_legs_go_to_json_and_back():
    legs = (Leg(1 / 3, wind=4, modifiers=["cold"], speed_limit="2/3", rest=0.5), *[Leg(9)] * 19)
    assert legs_from_data(json.loads(json.dumps(legs_to_data(legs)))) == legs


@pytest.mark.parametrize("junk", [None, "x", -1, math.nan, True, [[]], {"a": 1}])
@pytest.mark.parametrize("key", ["distance", "wind", "modifiers", "speed_limit", "rest", "self"])
def test_damaged_legs_are_refused_by_number(key, junk):
    if (key, junk) in (("speed_limit", None), ("modifiers", "x")):
        junk = [1]
    with pytest.raises(ValueError, match="Leg 2: "):
        legs_from_data([{"distance": 1}, {"distance": 1, key: junk}])


@pytest.mark.parametrize("data", [None, "legs", [], [3], [{}], [{"distance": 1, "rest": 1.5}]])
def test_data_that_is_not_legs_is_refused(data):
    with pytest.raises(ValueError, match=r"[Ll]eg"):
        legs_from_data(data)


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_each_scene_is_a_risk_for_an_ordinary_swimmer(scene):
    rules = with_towing(sl.Rules(), scene.legs)
    assert 0 < journey(sl.Swimmer(10, 10), scene.legs, rules=rules).chance < 1
    assert with_towing(rules, scene.legs) is rules
