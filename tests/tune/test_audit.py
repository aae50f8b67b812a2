import itertools
from collections import Counter

import pytest

import swimlab as sl
from swimlab.tune.goals import Goal

RULES = sl.Rules()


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


def examples(rules=RULES, **options):
    return {finding.kind: finding.example for finding in sl.audit(rules, **options)}


def test_the_audit_knows_the_dice():
    found = examples(RULES.changed({"checks.dice": 3, "checks.die": 6}))
    assert "18 or more, a swimmer passes every check on 3d6" in found["never_fails"]
    assert "always_fails" not in found
    found = examples(RULES.changed({"checks.dice": 5, "checks.die": 6, "checks.tries": 5}))
    assert "4 or less, a swimmer fails" in found["always_fails"] and "never_fails" not in found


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
    assert f"about {most:.0%} of" in example


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ({}, {"modifier_idle": "is the same"}),
        ({"speed_percent": 5}, {}),
        ({"gap_percent": 5}, {}),
        ({"extra_tries": 4}, {}),
        ({"endurance_percent": -50, "check_bonus": -2}, {}),
        ({"check_bonus": 2}, {"modifier_never_fails": "Constitution 18 or more"}),
        ({"check_bonus": -4}, {"modifier_always_fails": "Constitution 4 or less"}),
        ({"speed_percent": -25}, {"modifier_under_minimum": "exhausted speed for Strength 6"}),
    ],
)
def test_the_audit_looks_at_own_modifiers(numbers, expected):
    found = {
        f.kind: f.example for f in sl.audit(RULES.with_modifier("odd", **numbers)) if f.modifier
    }
    assert found.keys() == expected.keys()
    assert all(words in found[kind] for kind, words in expected.items())
