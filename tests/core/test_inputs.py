"""The library takes the text that the pages take. At 18 and 10, checks fall at 240, 250, ..."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from tests import by_hand

HERO = sl.Swimmer(18, 10)
SWIM = sl.swim(HERO)


def test_text_is_measured_by_the_rules_own_hex_and_round():
    rules = sl.Rules().changed({"units.hex_feet": 10, "units.round_seconds": 6})
    swim = sl.swim(HERO, rules=rules)
    assert swim.chance_at("half a mile") == 0.5**3  # 264 hexes
    assert swim.chance_at(["2,450 ft", 245, "245"], already="731.6 m").tolist() == [1, 1, 1]
    assert (swim.rounds_to("210 ft"), swim.distance_after("12 s", units="feet")) == (2, 210)
    assert swim.reach([1, 0.5], units="metres") == approx([731.52, 762])
    assert swim.play("half a mile", rolls=[1, 20]).distance == 250
    assert sl.tread(HERO, rules=rules).chance_after("48 min") == 0.5  # the first is at 472.5 rounds
    assert sl.swim(HERO, rules=rules, speed_limit="100 ft a minute").speed_limit == approx(1)


@given(by_hand.rule_sets, by_hand.swimmers, by_hand.winds, st.integers(0, 900))
def test_the_distance_after_a_time_is_the_inverse_of_the_time_to_it(rules, who, wind, distance):
    swim, walk = sl.swim(who, wind=wind, rules=rules), by_hand.Walk(rules, who, wind)
    last = min(distance, walk.end)
    assert swim.distance_after(float(walk.rounds(last))) == approx(float(last))
    assert swim.distance_after(10**9) <= walk.end * (1 + 1e-9)
    assert walk.p ** swim.checks_before(distance) == walk.chance(last)


def test_checks_are_counted_in_whole_numbers():
    assert SWIM.checks_before([0, 240, 241, 265]).tolist() == [0, 0, 1, 3]
    assert repr(sl.swim(HERO, wind="gale").checks_before(900)) == "0"


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: SWIM.chance_at("10 min"), "Distance"),
        (lambda: SWIM.distance_after("-1 min"), "Time must be 0 or more"),
        (lambda: SWIM.reach(1, units="miles"), "Unknown units"),
        (lambda: sl.swim(HERO, wind="gentel breeze"), "Did you mean “gentle breeze”"),
        (
            lambda: sl.swim(HERO, wind="Rough water"),
            "“Rough water”. From mildest",
        ),
    ],
)
def test_what_cant_be_read_is_refused_by_name(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()
