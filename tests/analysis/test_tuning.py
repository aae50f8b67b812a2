import itertools
from collections import Counter
from fractions import Fraction

import pytest
from pytest import approx

import swimlab as sl
from tests import by_hand

RULES = sl.Rules()


@pytest.mark.parametrize(("dice", "count"), [("3d6", 3), ("4d6 drop lowest", 4)])
def test_the_population_is_every_roll_of_the_dice(dice, count):
    rolls = Counter(
        sum(r) - min(r) * (count - 3) for r in itertools.product(range(1, 7), repeat=count)
    )
    expected = sum(
        rolls[s] * rolls[c] * by_hand.Walk(RULES, sl.Swimmer(s, c, fins=True), 3).chance(260)
        for s, c in itertools.product(rolls, rolls)
    ) / Fraction(6 ** (2 * count))
    shares = sl.population_chance(distance=[0, 260], dice=dice, wind=3, fins=True)
    assert shares[0] == 1
    assert shares[1] == approx(float(expected), rel=1e-12)


def test_the_bosporus_needs_39_hexes_a_point():
    assert sl.population_chance(distance=460) < 0.01
    solution = sl.solve("endurance.sustained", target=0.5, distance=460)
    assert (solution.value, solution.met, solution.rules["endurance.sustained"]) == (39, True, 39)


@pytest.mark.parametrize(
    ("key", "values", "target"),
    [
        ("checks.die", range(2, 101), 0.2),  # falls as the number rises
        ("checks.bonus", range(-20, 21), 1),  # many equals
        ("checks.weak_strength", range(26), 0.001),
        ("speeds.10.exhausted", [Fraction(n, 12) for n in range(1, 361)], 0.01),
        ("modifiers.gills_percent", range(90, 110), 0.001),  # no effect: it stays
        ("readings.top_roll", ["ordinary", "always_fails"], 0.001),
    ],
)
def test_solve_agrees_with_trying_every_value(key, values, target):
    tried = {v: sl.population_chance(distance=460, rules=RULES.changed({key: v})) for v in values}
    lowest = min(chance for chance in tried.values() if chance >= target)
    equals = [value for value, chance in tried.items() if chance == approx(lowest, rel=1e-9)]
    expected = (
        RULES[key] if RULES[key] in equals else min(equals, key=lambda v: abs(v - RULES[key]))
    )
    solution = sl.solve(key, target=target, distance=460)
    assert (solution.value, solution.chance) == (expected, approx(lowest))


def test_a_target_out_of_reach_gives_the_best():
    solution = sl.solve("endurance.sprint", target=0.99, distance=1500)
    assert (solution.met, solution.value) == (False, 100)
    assert "No value from 1 to 100" in repr(solution)


def test_what_matters_ranks_and_sets_the_idle_apart():
    found = {influence.key: influence for influence in sl.what_matters(distance=460)}
    swings = [influence.swing for influence in found.values()]
    assert swings == sorted(swings, reverse=True)
    quarter_up = RULES.changed({"endurance.sustained": 25})
    assert found["endurance.sustained"].highest == approx(
        sl.population_chance(distance=460, rules=quarter_up)
    )
    assert found["speeds.exhausted"].label == "assumed" and found["speeds.exhausted"].swing
    assert found["speeds.sprint"].swing == found["modifiers.fins_percent"].swing == 0
    assert {i.key: i.swing for i in sl.what_matters(distance=460, answer="time")}["speeds.sprint"]


def kinds(changes):
    return {finding.kind for finding in sl.audit(RULES.changed(changes))}


@pytest.mark.parametrize(
    ("kind", "with_it", "without_it"),
    [
        ("cliff", {}, {"checks.weak_strength": 0, "checks.die": 100}),
        ("never_fails", {}, {"readings.top_roll": "always_fails"}),
        ("under_minimum", {}, {"limits.minimum_speed": "1/6"}),
        ("dice_seldom_matter", {}, {"checks.rounds": 200}),
        ("stronger_worse", {"speeds.12.exhausted": 1}, {}),
        ("paces_out_of_order", {"speeds.25.exhausted": 8}, {}),
        # A longer sustained stage holds more of a weak swimmer's checks than exhaustion would.
        (
            "hardier_worse",
            {"speeds.3.sustained": "1/4", "checks.bonus": 10, "readings.top_roll": "always_fails"},
            {},
        ),
    ],
)
def test_a_finding_comes_and_goes_with_the_draft(kind, with_it, without_it):
    assert kind in kinds(with_it)
    assert kind not in kinds(without_it)


def test_byron_finishes_1_time_in_850():
    assert sl.realism().rows[1][1:3] == ("strength 18, constitution 18", "1 in 850")


def test_a_trial_in_which_nobody_arrives_is_not_a_time_of_0():
    assert min(i.lowest for i in sl.what_matters(distance=460, answer="time", wind=5)) > 460 / 10.5
