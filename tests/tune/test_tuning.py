import itertools
from collections import Counter
from fractions import Fraction

import pytest
from pytest import approx

import swimlab as sl
from swimlab.tune.goals import Goal
from swimlab.tune.what_matters import influences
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


def matters(**question):
    return {influence.key: influence for influence in sl.what_matters(**question)}


def test_the_first_check_falls_one_gap_into_exhaustion():
    # Everyone is spent at 23 x 10.5 hexes on average, and rolls 6 hexes later at a speed of 1.
    level = RULES.changed(
        {"checks.weak_strength": 0, **{f"speeds.{s}.exhausted": 1 for s in range(1, 26)}}
    )
    rounds = matters(distance=1, answer="first check", rules=level)["checks.rounds"]
    assert (rounds.lowest, rounds.today, rounds.highest) == approx((245.5, 247.5, 249.5))
    assert matters(distance=1, answer="first check", wind=8)["checks.rounds"].today == 0


def test_with_nobody_arriving_there_is_no_time_to_move():
    assert sl.what_matters(distance=100, answer="time", wind=8) == []


def test_own_modifiers_are_ranked_and_solved():
    cold = RULES.with_modifier("cold", title="Cold water", endurance_percent=-50)
    key = "modifiers.cold.endurance_percent"
    found = matters(distance=200, rules=cold, modifiers=["cold"])[key]
    assert [(move.way, move.value) for move in found.moves] == [("lower", -62), ("raise", -38)]
    assert found.swing and not matters(distance=200, rules=cold)[key].swing
    # 39 hexes a point does it and 38 doesn't, so 23 must grow to more than 41 and at most 42.
    solution = sl.solve(key, target=0.5, distance=460, rules=cold, modifiers=["cold"])
    assert solution.met and 41 < 23 * (1 + solution.value / 100) <= 42
    assert repr(solution).startswith("Cold water: endurance at")


def test_advice_points_towards_a_missed_goal():
    def ways(**bounds):
        goal = Goal(distance=528, swimmer=sl.Swimmer(16, 16), **bounds)
        return {i.key: i.advice.way for i in influences(goal) if i.advice}

    assert ways(at_least=0.01) == {}
    up, down = ways(at_least=0.03), ways(at_most=0.01)
    assert (up["endurance.sustained"], up["checks.die"]) == ("raise", "lower")
    assert (down["endurance.sustained"], down["checks.die"]) == ("lower", "raise")
    assert "speeds.sprint" not in up


def test_advice_for_a_narrow_goal_stops_short_of_overshooting():
    # Each point of sustained endurance spares the hero 16 of the 160 hexes with a check every 9.
    goal = Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.04, at_most=0.05)
    advice = {each.key: each.advice for each in influences(goal) if each.advice}
    assert (advice["endurance.sustained"].value, advice["endurance.sustained"].answer) == (
        22,
        approx(0.8**14),
    )
    assert "checks.tries" not in advice  # 0.96 ** 17 is further off than today
    assert all(goal.miss(move.answer) < goal.miss(0.8**17) for move in advice.values())


def test_advice_on_rolls_lengthens_the_gap():
    goal = Goal(distance=528, swimmer=sl.Swimmer(16, 16), most_rolls=14)
    advice = {each.key: each.advice for each in influences(goal, "rolls") if each.advice}
    assert (advice["checks.rounds"].way, advice["checks.rounds"].answer) == ("raise", 13)
    assert "checks.die" not in advice


def examples(rules=RULES, **options):
    return {finding.kind: finding.example for finding in sl.audit(rules, **options)}


def test_the_audit_knows_the_dice():
    found = examples(RULES.changed({"checks.dice": 3, "checks.die": 6}))
    assert "Constitution 18 or more passes every check on 3d6" in found["never_fails"]
    assert "always_fails" not in found
    found = examples(RULES.changed({"checks.dice": 5, "checks.die": 6, "checks.tries": 5}))
    assert "Constitution 4 or less fails" in found["always_fails"] and "never_fails" not in found


@pytest.mark.parametrize(
    ("distance", "bound", "warns"),
    [(647, "at_least", False), (648, "at_least", True), (648, "at_most", False)],
)
def test_the_audit_warns_of_more_than_30_rolls(distance, bound, warns):
    # The hero's 31st check falls at 368 + 31 x 9 hexes.
    goal = Goal(distance=distance, swimmer=sl.Swimmer(16, 16), **{bound: 0.01})
    assert ("pass 31 checks" in examples(goals=[goal]).get("many_rolls", "")) == warns


@pytest.mark.parametrize(("percent", "warns"), [(99, True), (100, False)])
def test_the_audit_notices_a_rank_that_is_a_step_down(percent, warns):
    ranks = RULES.with_modifier("low", group="rank", endurance_percent=100)
    ranks = ranks.with_modifier("high", group="rank", endurance_percent=percent)
    assert ("ranks_out_of_order" in examples(ranks)) == warns


@pytest.mark.parametrize(("speed", "is_cliff"), [(27, True), (26.9, False)])
def test_a_cliff_is_a_doubling(speed, is_cliff):
    smooth = {"checks.weak_strength": 0, "checks.die": 100}  # strength 24 sprints at 13 1/2
    assert ("cliff" in kinds(smooth | {"speeds.25.sprint": speed})) == is_cliff


def test_doubt_runs_from_10_to_90_percent():
    course = [(s, c, sl.swim(sl.Swimmer(s, c))) for s in range(3, 19) for c in range(3, 19)]
    rolls = Counter(map(sum, itertools.product(range(1, 7), repeat=3)))
    spans = [(rolls[s] * rolls[c], *swim.reach([0.9, 0.1])) for s, c, swim in course]
    most = max(sum(n for n, low, high in spans if low < at <= high) for *_, at in spans) / 6**6
    example = {finding.kind: finding.example for finding in sl.audit()}["dice_seldom_matter"]
    assert f"no more than about {most:.0%} of" in example and "between 10% and 90%" in example


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ({}, {"modifier_idle": "is the same"}),
        ({"speed_percent": 5}, {}),
        ({"gap_percent": 5}, {}),
        ({"extra_tries": 4}, {}),
        ({"endurance_percent": -50, "check_bonus": -2}, {}),
        ({"check_bonus": 2}, {"modifier_never_fails": "constitution 18 or more"}),
        ({"check_bonus": -4}, {"modifier_always_fails": "constitution 4 or less"}),
        ({"speed_percent": -25}, {"modifier_under_minimum": "exhausted speed of strength 6"}),
    ],
)
def test_the_audit_looks_at_own_modifiers(numbers, expected):
    found = {
        f.kind: f.example for f in sl.audit(RULES.with_modifier("odd", **numbers)) if f.modifier
    }
    assert found.keys() == expected.keys()
    assert all(words in found[kind] for kind, words in expected.items())
