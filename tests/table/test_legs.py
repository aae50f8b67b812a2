import json
import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.answers.sentences import range_words
from swimlab.core.odds import Fate
from swimlab.core.playing import runs_before
from swimlab.table.legs import Leg
from swimlab.table.legs_journey import journey, legs_report, route
from swimlab.table.legs_page import EXAMPLES, legs_from_data, legs_to_data, with_towing
from swimlab.words.chances import chance_text
from tests import by_hand
from tests.table.by_hand_legs import Trek
from tests.table.reader import (
    KIT,
    KNOWN,
    STALLS,
    Reader,
    cast_of,
    casts,
    chance_to_pass,
    in_any_order,
    kinds,
    said,
    traces,
)

COLD = sl.Rules().with_modifier("cold", endurance_percent=-50, check_bonus=-2)
# The standard numbers are round, so checks often fall just where a leg or a stage ends.
PLAIN = st.tuples(st.just(sl.Rules()), by_hand.swimmers)
HOUSE = st.tuples(in_any_order(by_hand.rule_sets_with_own()), by_hand.swimmers_with_own)


def checks_of(trip):
    return [at for run in trip.runs for at in run.places()]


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
    assert checks_of(trip) == approx([float(place) for place, _ in trek.checks])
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
    assert checks_of(trip) == approx([at for run in runs for at in run.places()])
    ours, theirs = trip.play(seed=3), swim.play(whole, seed=3)
    assert (ours.arrived, ours.rolls) == (theirs.arrived, theirs.rolls)
    assert (ours.distance, ours.rounds) == approx((theirs.distance, theirs.rounds))


def test_the_wind_rises():
    trip = journey(KIT, EXAMPLES["The wind rises"])
    assert trip.chance == approx(0.6**10)
    assert checks_of(trip) == approx(range(202, 240, 4))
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
    assert checks_of(journey(weak, legs)) == approx(range(36, 208, 9))
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway", "limits.minimum_speed": 1})
    assert checks_of(journey(weak, legs, rules=stalls)) == approx(range(36, 207, 9))


@pytest.mark.parametrize(
    ("first", "rest", "safe"),
    [(20, 0.5, 256), (156, 0.5, 180), (280, 0.25, 60), (280, 1, 276)],
)
def test_a_rest_gives_back_its_share(first, rest, safe):
    assert checks_of(journey(KIT, [Leg(first, rest=rest), Leg(400)]))[0] == approx(first + safe + 8)


def test_a_long_journey_is_counted_and_not_walked():
    trip = journey(KIT, [Leg(4e8), Leg(4e8)])
    assert sum(run.count for run in trip.runs) == (8e8 - 276) // 8
    assert 0 < trip.chance < 1e-300
    with pytest.raises(ValueError, match="100,000"):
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
    assert played.distance == 300 and played.to_frame().leg.tolist() == [1, 2, 2, 3]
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
    for bad, words in (([1], "292"), ([21], "Roll 1"), (4, "a list")):
        with pytest.raises(ValueError, match=words):
            trip.play(rolls=bad)


@pytest.mark.parametrize(
    ("legs", "words"),
    [
        ([Leg(1), 5], "Leg 2: .* must be a Leg"),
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


@pytest.mark.parametrize("legs", EXAMPLES.values(), ids=EXAMPLES)
def test_each_example_is_a_risk_for_an_ordinary_swimmer(legs):
    rules = with_towing(sl.Rules(), legs)
    assert 0 < journey(sl.Swimmer(10, 10), legs, rules=rules).chance < 1
    assert with_towing(rules, legs) is rules


LEGS = st.builds(
    sl.Leg,
    st.sampled_from([0, 30, 60, 120, 150.5]),
    wind=st.sampled_from([0, 0, 0, 3, 3, 4, 8]),
    modifiers=st.sampled_from([(), (), ["fins"]]),
    rest=st.sampled_from([0, 0, 0.5]),
)


@given(casts(), st.lists(LEGS, min_size=1, max_size=4), st.booleans())
def test_what_is_said_of_a_swim_in_legs(cast, legs, sprint):
    trip = sl.journey(cast.swimmers[0], legs, rules=cast.rules, sprint=sprint)
    report = legs_report(cast, [trip])
    json.dumps(route(trip), allow_nan=False)
    reader = Reader(report, cast.units)
    assert ("no sprint" in report.subject) != sprint
    assert report.members[0].verdict == (chance_text(trip.chance) if trip.distance else "No swim")
    assert bool(reader.take("sinks")) == (trip.fate is Fate.SINKS_AT_ONCE)
    for shown in reader.take("journey"):
        assert shown["odds"] == reader.odds(trip.chance) and reader.is_about(
            shown["time"], trip.rounds
        )
        assert reader.is_near(shown["distance"], sum(leg.distance for leg in legs))
        assert report.rows.rows[-1][-1] == chance_text(trip.chance)
        reader.check_rolls(trip.chance, min(checks_of(trip), default=0))
    for shown in reader.take("stopped"):
        assert int(shown["leg"]) == trip.stopped_in
        assert reader.is_promise(shown["distance"], trip.reached)
        assert bool(reader.take("checks", "run")) == any(r.pass_chance < 1 for r in trip.runs)
    tired = [each for each in trip.stretches if each.pace == "exhausted"]
    assert bool(reader.take("never exhausted")) == bool(
        trip.stretches and not tired and not trip.stopped_in
    )
    for shown in reader.take("exhausted"):
        assert int(shown["leg"]) == tired[0].leg
        assert reader.is_promise(shown["distance"], tired[0].start)
    assert bool(reader.take("nothing to swim")) == (not trip.distance)
    reader.check_range(trip.chance)
    assert reader.is_done()


def report_on(who, legs, rules=None):
    return legs_report(cast_of(who, rules=rules), [journey(who, legs, rules=rules)])


def test_a_roll_that_changes_from_leg_to_leg_is_given_for_each():
    rules = sl.Rules().with_modifier("numb", check_bonus=-2, extra_tries=1)
    report = report_on(KIT, [Leg(290), Leg(5, modifiers=["numb"])], rules)
    runs = [claim.figures for claim in report.claims if claim.kind == "run"]
    assert [(run["first"], chance_to_pass(run["needed"])) for run in runs] == [
        ("284 hexes", 0.6),
        ("292 hexes", 0.75),
    ]
    assert any("numb" in remark for remark in report.workings)
    assert kinds(report.chance_range) == ["rests on speeds"]


def test_nobody_is_told_of_checks_that_cannot_fail():
    trip = journey(sl.Swimmer(12, 20), [Leg(900)])
    assert trip.to_frame().checks.tolist() == [0] and "run" not in kinds(
        report_on(trip.swimmer, trip.legs)
    )
    assert "checks" not in [step for _, step, *_ in trip.explain().rows]


def test_a_range_runs_from_the_slowest_table_to_the_fastest():
    # The breeze halves gaps of 4 to 10 hexes, and the last 42 hexes are exhausted.
    legs = EXAMPLES["The wind rises"]
    assert report_on(KIT, legs).chance_range == range_words(0.6**20, 0.6**8)
    assert said(report_on(KIT, [Leg(150), Leg(150)]), "range") == {"low": "7.8%", "high": "36%"}
    assert not report_on(KIT, legs, KNOWN).chance_range
    assert not report_on(KIT, [Leg(280)]).chance_range and report_on(KIT, [Leg(281)]).chance_range


def test_a_journey_that_stops_says_where_and_why():
    report = report_on(KIT, [Leg(50, rest=0.5), Leg(10, wind="gale")])
    assert said(report, "stopped") == {"leg": "2", "distance": "50 hexes"}
    assert "stuck" in kinds(report) and "start rested" in report.detail and "50%" in report.subject
    slow = report_on(KIT, [Leg(9, wind=5)], STALLS)
    assert slow.headline == "They can't start leg 1."


def test_a_route_has_a_lane_for_each_member_with_the_most_endangered_first():
    legs = [Leg(120), Leg(120, wind=4, rest=1), Leg(5)]
    trips = [journey(who, legs) for who in (sl.Swimmer(18, 18), sl.Swimmer(12, 12, name="<b>Kit"))]
    drawn = traces(route(trips, units="feet"))
    assert (drawn["Exhausted"]["x"], drawn["Exhausted"]["y"]) == (approx([990, 1200]), [0, 0])
    assert drawn["Constitution check"]["x"][::4] == approx(range(1010, 1200, 20))
    assert (drawn["Rest"]["x"], drawn["Rest"]["y"]) == ([1200, 1200], [0, 1])
    assert drawn["Labels"]["text"][0] == "&lt;b&gt;Kit: 1 in 170 chance"


def test_a_long_route_says_that_its_checks_are_cut():
    figure = route([journey(KIT, [Leg(1e9)])] * 8)
    assert "first 100 checks" in figure["layout"]["title"]["text"]
    assert len(traces(figure)["Constitution check"]["x"]) < 5 * 800


def test_a_journey_is_certain_only_whatever_the_lost_table_said():
    odds = [said(report_on(KIT, [Leg(hexes)]), "journey")["odds"] for hexes in (280, 281)]
    assert odds == ["Certain", "100% chance"]
