import itertools

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.table.river_plan import safest_plan
from tests import by_hand
from tests.table.reader import in_any_order

PAT = sl.Swimmer(10, 10)  # 30 hexes at 6.5, 200 at 3.25, then a check every 7
FALL = {"width": 30 / 1.524, "current": 2 * 1852 / 300 / 1.524, "hazard": 30 / 1.524}


def orders(crossing):
    swim = crossing.swim
    return (crossing.landing is not None) + (swim.speed_limit is not None) + (not swim.sprint)


def check_against_search(rules, who, wind, river, landings, limits):
    plan = safest_plan(who, wind=wind, rules=rules, **river)

    def tried(sprint, limit, landing):
        swim = sl.swim(who, wind=wind, rules=rules, sprint=sprint, speed_limit=limit)
        return sl.cross(swim, **river | {"landing": landing})

    assert tried(plan.sprint, plan.speed_limit, plan.landing) == plan.crossing
    speeds = [None, *np.geomspace(float(rules["limits.minimum_speed"]), 9, limits)]
    for other in itertools.starmap(tried, itertools.product([True, False], speeds, landings)):
        assert other.chance <= plan.chance
        if other.chance == plan.chance > 1e-300:
            assert orders(plan.crossing) <= orders(other)
            # A limit that is rounded down to a hundredth may cost a little time.
            slack = 1 + (0.01 / plan.speed_limit if plan.speed_limit else 1e-9)
            assert orders(plan.crossing) < orders(other) or plan.rounds <= other.rounds * slack


RULES = in_any_order(by_hand.rule_sets | st.just(sl.Rules()))
CURRENTS = st.integers(0, 60).map(lambda tenths: tenths / 10 + 0.0137)


@settings(max_examples=60)
@given(RULES, by_hand.swimmers, by_hand.winds, st.integers(1, 400), CURRENTS, st.integers(0, 300))
@example(sl.Rules(), PAT, 0, 225, 2, 90)
@example(sl.Rules().scaled("sprint", 0.1), PAT, 0, 20, 2, 5)
def test_no_way_over_beats_the_plan(rules, who, wind, width, current, hazard):
    river = {"width": width, "current": current, "hazard": hazard}
    check_against_search(rules, who, wind, river, [None, *np.linspace(-50, hazard, 10)], limits=3)


@settings(max_examples=100)
@given(
    RULES,
    by_hand.swimmers,
    by_hand.winds,
    st.sampled_from([0, 20, 150, 300]),
    CURRENTS,
    st.integers(-2, 30).map(lambda n: 70 * n + 0.317),
)
def test_no_way_to_a_landing_beats_the_plan(rules, who, wind, width, current, landing):
    river = {"width": width, "current": current, "landing": landing}
    check_against_search(rules, who, wind, river, [landing], limits=20)


def with_speeds(*speeds):
    paces = ("sprint", "sustained", "exhausted")
    return sl.Rules().changed({f"speeds.10.{p}": s for p, s in zip(paces, speeds, strict=True)})


@pytest.mark.parametrize("speeds", list(itertools.permutations([1.5, 3, 5])))
@pytest.mark.parametrize("width", [40, 215, 260])
def test_no_landing_or_pace_beats_the_plan_on_a_table_in_any_order(speeds, width):
    for current, hazard in ((2, 10), (2.5, 30), (1.7, 120)):
        river = {"width": width, "current": current, "hazard": hazard}
        landings = [None, *np.linspace(-150, hazard, 25)]
        check_against_search(with_speeds(*speeds), PAT, 0, river, landings, limits=1)
        check_against_search(with_speeds(*speeds), PAT, 0, river | {"landing": 5}, [5], limits=12)


def test_someone_who_is_slow_at_first_aims_upstream_of_the_hazard():
    rules, river = with_speeds(3, 4, 5), {"width": 220, "current": 2, "hazard": 10}
    assert sl.cross(sl.swim(PAT, rules=rules), **river, landing=10).chance == 0
    plan = safest_plan(PAT, rules=rules, **river)
    assert plan.chance == 1 and 5 <= plan.landing < 10


def test_a_river_is_read_in_any_units_by_the_rules_own_hex_and_round():
    typed = {"width": "30 m", "current": "2 knots", "hazard": "30 m"}
    assert safest_plan(PAT, **typed).rounds == approx(safest_plan(PAT, **FALL).rounds)
    swim = sl.swim(PAT, rules=sl.Rules().changed({"units.hex_feet": 10, "units.round_seconds": 6}))
    crossing = sl.cross(swim, width="130 ft", current="100 ft a minute", landing="-20 ft")
    assert (crossing.width, crossing.current, crossing.landing) == approx((13, 1, -2))
    assert crossing.passes("-10 ft") and not crossing.passes("10 ft")
    assert sl.chase(PAT, PAT, head_start="30 ft", rules=swim.rules).head_start == 3


def test_aiming_just_above_the_fall_is_certain():
    assert sl.cross(sl.swim(PAT), **FALL).chance == 0
    plan = safest_plan(PAT, **FALL)
    assert (plan.landing, plan.speed_limit, plan.sprint) == (FALL["hazard"], None, True)
    assert (plan.chance, plan.remedies) == (1, ())


def test_a_speed_limit_is_the_highest_that_is_as_safe():
    # The first check is at 237, so the river must do 663 hexes: 221 rounds, less the sprint's.
    plan = safest_plan(PAT, width=0, current=3, landing=900)
    assert approx(0.9566, abs=1e-4) == 207 / (221 - 30 / 6.5)
    assert (plan.speed_limit, plan.chance) == (0.95, 1)


def test_a_stage_that_is_slower_than_the_limit_keeps_its_own_pace():
    # Of 106.5 rounds the sprint takes 4.62, and 7 exhausted hexes take 6: 200 ÷ 95.88 = 2.086.
    assert safest_plan(PAT, width=0, current=2, landing=450).speed_limit == 2.08


def test_a_limit_is_not_rounded_where_that_would_cost_a_check():
    # A check falls at just 200 hexes, so only a swim straight over escapes it.
    who = sl.Swimmer(5, 5)
    plan = safest_plan(who, width=200, current=8, landing=1277)
    assert plan.chance == sl.swim(who).chance_at(200)


def test_a_slow_sprint_is_skipped_for_safety_but_not_for_time():
    slow, slower = (sl.Rules().scaled("sprint", factor) for factor in (0.4, 0.1))
    river = {"width": 26, "current": 1, "hazard": 5}
    assert safest_plan(PAT, rules=slow, **river).sprint
    assert not safest_plan(PAT, rules=slower, **river).sprint


def test_a_sprint_that_makes_no_headway_is_skipped():
    rules = with_speeds(0.5, 3, 1).changed({"readings.too_slow": "no_headway"})
    plan = safest_plan(PAT, rules=rules, width=20, current=1)
    assert (plan.sprint, plan.chance) == (False, 1)


def changes(plan):
    return [(remedy.drops_load, remedy.modifiers, remedy.wind) for remedy in plan.remedies]


def test_where_nothing_saves_them_the_plan_says_what_would():
    assert changes(safest_plan(sl.Swimmer(10, 10, pounds=40), **FALL)) == [(True, (), None)]
    # Landing as far down as the river is wide takes a speed of 8.1 ÷ √2 = 5.73. Strength 7 has 5.
    assert changes(safest_plan(sl.Swimmer(7, 10), **FALL)) == [(False, ("fins",), None)]
    assert changes(safest_plan(PAT, wind=6, **FALL)) == [(False, (), 2)]
    assert changes(safest_plan(PAT, wind=6, width=9, current=0)) == [(False, (), 5)]
    assert changes(safest_plan(sl.Swimmer(18, 18, can_swim=False), **FALL)) == []
    assert changes(safest_plan(PAT, width=100, current=50, hazard=1)) == []


def test_a_remedy_of_several_things_has_nothing_to_spare():
    # This takes 8.8 ÷ √2 = 6.22. Strength 6 sprints at 5.85 with fins, and 6.44 with grease too.
    (remedy,) = safest_plan(sl.Swimmer(6, 10), **FALL | {"current": 8.8}).remedies
    assert set(remedy.modifiers) == {"greased", "fins"}


def test_an_authors_own_modifier_can_be_the_remedy():
    rules = sl.Rules().with_modifier("potion", speed_percent=300)
    assert changes(safest_plan(sl.Swimmer(3, 10), rules=rules, **FALL)) == [
        (False, ("potion",), None)
    ]


def test_a_remedy_never_has_two_of_a_group():
    # The fall takes a sprint of 5.73. Strength 3 has 3, which is 4.29 with grease and fins.
    rules = sl.Rules()
    for name, percent in (("amateur", 10), ("expert", 35), ("sage", 40)):
        rules = rules.with_modifier(name, speed_percent=percent, group="rank")
    for own in ([], ["amateur"]):
        (remedy,) = safest_plan(sl.Swimmer(3, 10, modifiers=own), rules=rules, **FALL).remedies
        assert remedy.modifiers == remedy.crossing.swim.swimmer.has == ("greased", "fins", "sage")
    # Only all three ranks together would do here.
    assert not safest_plan(sl.Swimmer(3, 10), rules=rules, **FALL | {"current": 11}).remedies


@pytest.mark.parametrize("bad", [{"width": -1}, {"hazard": -1}, {"current": "fast"}])
def test_bad_rivers_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad)).capitalize()):
        safest_plan(PAT, **FALL | bad)
