from fractions import Fraction

import pytest
from pytest import approx

import swimlab as sl

RULES = sl.Rules()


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
    assert "No value tried (1 to 100)" in repr(solution)
