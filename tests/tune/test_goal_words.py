"""What is said of a goal, held against the rule worked by hand."""

import math
import re
from dataclasses import replace
from itertools import takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.tune import goals, scorecard
from swimlab.tune.goals import in_brief, short_name, shown_chance, told_apart
from swimlab.tune.ranges import search_range
from swimlab.tune.what_matters import influences
from tests import by_hand

RULES = (
    sl.Rules()
    .with_modifier("sage", title="Sage", group="Rank")
    .with_modifier("icy", title="Icy", group="water")
)
KNOWN, METRES = RULES.modifiers, units_of(RULES, "metres")
ONE = sl.Goal(distance=100, swimmer=sl.Swimmer(9, 8), at_least=0.5)
CROWD = sl.Goal(distance="700 m", dice="4d6", at_most=0.11)
SOMEONE = "with Strength 9 and Constitution 8"


@pytest.mark.parametrize(
    ("goal", "name", "brief", "sentence"),
    [
        (
            replace(ONE, modifiers=["sage", "icy", "fins"], wind=3, most_rolls=2),
            "Sage, 100 hexes",
            "Str 9, Con 8 of Sage rank: 100 hexes (152 m) in a gentle breeze (water: Icy, "
            "with fins). Wanted: at least 50%, at most 2 rolls.",
            f"Someone of Sage rank {SOMEONE} has at least a 50% chance to swim 100 hexes (152 m) "
            "in a gentle breeze (water: Icy, with fins), with at most 2 rolls",
        ),
        (
            replace(ONE, at_least=None, most_rolls=0, distance="1 1/2 miles"),
            "One swimmer, 1½ miles",
            "Str 9, Con 8: 1½ miles (2,414 m) in a calm. Wanted: no rolls.",
            f"Someone {SOMEONE} needs no rolls to swim 1½ miles (2,414 m) in a calm",
        ),
        (
            replace(ONE, swimmer=sl.Swimmer(9, 8, name="Kit", pounds=4), at_least=0.11, distance=0),
            "Kit, 0 hexes",
            "Str 9, Con 8, carrying 4 lb: 0 hexes in a calm. Wanted: at least 11%.",
            "Kit, with Strength 9 and Constitution 8, carrying 4 lb, has at least an 11% chance "
            "to swim 0 hexes in a calm",
        ),
        (
            replace(CROWD, name="Strait", modifiers=["sage"], at_least=0.11),
            "Strait",
            "Player characters of Sage rank: 700 m in a calm. Wanted: exactly 11%.",
            "Exactly 11% of player characters of Sage rank can swim 700 m in a calm",
        ),
        (
            replace(CROWD, at_most=None, modifiers=["lost"]),
            "Player characters, 700 m",
            "Player characters: 700 m in a calm (with lost).",
            "How many player characters can swim 700 m in a calm (with lost)?",
        ),
    ],
)
def test_a_goal_is_told_in_full_and_in_brief(goal, name, brief, sentence):
    assert short_name(goal, KNOWN) == name
    assert in_brief(goal, KNOWN, METRES) == brief
    assert goals.sentence(goal, KNOWN, METRES) == sentence


@pytest.mark.parametrize(
    ("bounds", "chance", "text"),
    [
        ({"at_least": 0.5}, 0.004, "0.4%"),
        ({"at_most": 1 / 500}, 0.004, "1 in 250"),
        ({"at_most": 1 / 500}, 1 / 499, "1 in 499"),
        ({"at_most": 1 / 500}, 0.04, "4%"),
        ({"at_least": 0.5}, 0.123, "12%"),
        ({"at_least": 0.5}, 0.094, "9.4%"),
        ({"at_least": 0.5}, 0.096, "10%"),
        ({"at_least": 0.5}, 0.001, "0.1%"),
        ({"at_least": 0.5}, 0.0009, "1 in 1,100"),
        ({"at_least": 0.5}, 2e-9, "1 in 500,000,000"),
        ({"at_least": 0.5}, 9e-10, "almost 0%"),
        ({"at_least": 0.5}, 0.999, "99.9%"),
        ({"at_least": 0.5}, 0.9996, "over 99.9%"),
        ({"at_least": 1}, 0.9996, "99.96%"),
    ],
)
def test_a_chance_is_written_as_its_goal_is(bounds, chance, text):
    assert shown_chance(sl.Goal(distance=1, **bounds), chance) == text


def test_only_goals_of_one_name_are_numbered():
    named = [replace(ONE, name=name) for name in ("Moat", "Lake", "Moat")]
    assert told_apart(named, KNOWN) == ["Moat (goal 1)", "Lake", "Moat (goal 3)"]


@settings(max_examples=40)
@given(by_hand.rule_sets_with_own(), by_hand.swimmers_with_own, by_hand.winds, st.integers(0, 900))
def test_the_cost_is_the_rolls_and_the_time_of_the_swim(rules, who, wind, distance):
    result = sl.check([sl.Goal(distance=distance, swimmer=who, wind=wind)], rules=rules)[0]
    walk, hexes = by_hand.Walk(rules, who, wind), units_of(rules, "hexes")
    words = " ".join(scorecard.cost(result, hexes))
    if math.isinf(walk.rounds(distance)):
        assert words == "never arrives"
        return
    parts = words.replace("no", "0").split(", ")
    rolls, rounds = (float(part.split()[0].replace(",", "")) for part in parts)
    checks = len(list(takewhile(lambda at: at < distance, walk.checks())))
    assert rolls == (checks if by_hand.pass_chance(rules, who) < 1 else 0)
    assert rounds == approx(float(walk.rounds(distance)), abs=0.051)


@settings(max_examples=15)
@given(by_hand.rule_sets_with_own(), st.sampled_from([0.05, 0.3, 0.8]), st.integers(1, 12))
def test_advice_is_true_and_comes_nearer(rules, least, checks):
    who = sl.Swimmer(12, 11, modifiers=by_hand.OWN[:1])
    distance = min(float(sl.swim(who, rules=rules).course.check_at(checks)), 5000) + 0.123
    goal = sl.Goal(distance=distance, swimmer=who, at_least=least, at_most=least + 0.05)
    for number in influences(goal, rules=rules):
        if move := number.advice:
            draft = search_range(rules, number.key).turned(rules, move.value)
            chance = float(by_hand.Walk(draft, who, 0).chance(distance))
            assert move.answer == approx(chance) and goal.miss(chance) < goal.miss(number.today)


@settings(max_examples=10)
@given(by_hand.rule_sets)
def test_the_audit_is_right_about_who_never_fails_and_who_never_passes(rules):
    passes = {score: by_hand.pass_chance(rules, sl.Swimmer(9, score)) for score in range(1, 26)}
    said = {
        each.kind: int(re.search(r"Constitution (\d+)", each.example)[1])
        for each in sl.audit(rules)
        if each.kind.endswith("_fails")
    }
    assert said.get("never_fails") == min((s for s in passes if passes[s] == 1), default=None)
    assert said.get("always_fails") == max((s for s in range(3, 26) if not passes[s]), default=None)


@pytest.mark.parametrize(
    ("least", "most", "words"),
    [
        (0.2, 1 / 3, "between 1 in 5 and 1 in 3"),
        (0.2, 0.25, "between 20% and 25%"),
        (0, 1 / 3, "between 0% and 1 in 3"),
        (0.01, None, "at least 1%"),
        (1 / 101, None, "at least 1 in 101"),
        (None, 0.003, "at most 0.3%"),
    ],
)
def test_both_bounds_are_written_alike(least, most, words):
    assert goals.wanted(sl.Goal(distance=1, at_least=least, at_most=most)) == words


def test_a_goal_says_what_is_carried_and_leaves_out_grease_that_clothes_cancel():
    def said(carrying):
        who = sl.Swimmer("18/76", 9, carrying=carrying, greased=True)
        return replace(ONE, swimmer=who).sentence()

    assert "Strength 18/76 and Constitution 9, carrying a dagger and 2 lb," in said("dagger, 2 lb")
    assert "grease" in said("dagger") and "grease" not in said("clothes")
