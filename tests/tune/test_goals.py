import itertools
import json
import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.tune.goals import STARTER_GOALS, Goal, shown_chance
from swimlab.tune.goals_file import goals_from_data, goals_to_data
from swimlab.tune.scorecard import check
from tests import by_hand

RULES = sl.Rules()
RIVER, HERO, CHANNEL = STARTER_GOALS
COLD = sl.Rules().with_modifier("cold", title="Cold water", endurance_percent=-50, check_bonus=-2)
ANN = sl.Swimmer(16, 16, name="Ann", encumbrance_percent=6, modifiers=["cold"])


def test_a_check_gives_each_chance_in_order():
    # The hero is spent at 368 of 528 hexes, and rolls every 9. In the cold that is 184.
    chilly = replace(HERO, modifiers=["cold"])
    checks = check([HERO, chilly, replace(HERO, swimmer=ANN), RIVER], rules=COLD)
    chances = [0.8**17, 0.7**38, 0, sl.population_chance(distance=20)]
    assert [one.chance for one in checks] == approx(chances, rel=1e-9, abs=0)
    assert [one.verdict for one in checks] == ["too low"] * 3 + ["met"]
    assert not checks.met and list(checks.to_frame().met) == [False] * 3 + [True]
    assert check([replace(HERO, distance=0)])[0].verdict == "too high"


def test_a_check_gives_the_rolls_and_time_of_the_median_member():
    # At 10 and 10: 30 hexes at 6 1/2, 200 at 3 1/4, and then 230 at 7/6 with a check every 7.
    ordinary, heroes = (Goal(distance=460, dice=dice) for dice in ("3d6", "4d6"))
    first, second, hero, sunk = check(
        [ordinary, heroes, HERO, replace(HERO, swimmer=ANN)], rules=COLD
    )
    assert (first.checks, first.rounds) == (32, approx(30 / 6.5 + 200 / 3.25 + 230 * 6 / 7))
    assert second.checks == 22  # at 12 and 12 the last 184 hexes have a check every 8
    assert (hero.checks, sunk.checks, sunk.rounds) == (17, 0, math.inf)


@pytest.mark.parametrize(("most", "verdict"), [(17, "met"), (16, "too many rolls")])
def test_a_goal_may_limit_the_rolls(most, verdict):
    assert check([replace(HERO, at_least=0.02, most_rolls=most)])[0].verdict == verdict


def test_distances_and_chances_may_be_text():
    typed = Goal(distance="two miles", at_least="1 in 2,000", at_most="0.2%")
    assert typed == Goal(distance=10560, units="feet", at_least=0.0005, at_most=0.002)
    assert repr(typed).startswith("Between 1 in 2,000 and 1 in 500 ordinary swimmers")
    shares = sl.population_chance(distance=["2,300 ft", 460])
    assert shares[0] == shares[1] == sl.population_chance(distance=460)
    assert sl.what_matters(distance="2300 feet")[0].today == shares[0]


def test_a_modifier_named_twice_counts_once():
    once = replace(HERO, swimmer=sl.Swimmer(16, 16, fins=True))
    assert check([replace(once, modifiers=["fins"])])[0].chance == approx(0.8**5)


def test_a_baseline_can_be_scored_without_the_drafts_modifier():
    chilly = [replace(HERO, modifiers=["cold"])]
    with pytest.raises(ValueError, match="cold"):
        check(chilly)
    assert check([chilly[0].known_to(sl.Rules())])[0].chance == approx(0.8**17)

    assert replace(HERO, swimmer=ANN).known_to(sl.Rules()).all_modifiers == ()


def test_a_chance_on_the_line_meets_it():
    assert check([replace(HERO, distance=396, units="hexes", at_least=0.512, at_most=0.512)]).met


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (CHANNEL, "At most 1% of ordinary swimmers can swim 21 miles in a calm"),
        (HERO, "has between a 45% and a 55% chance to swim half a mile in a calm"),
        (
            replace(HERO, at_least=0.8, at_most=None, distance=5280),
            "at least an 80% chance to swim 1 mile",
        ),
        (replace(RIVER, at_least=2 / 3, dice="4d6"), "At least 2 in 3 player characters"),
        (
            replace(HERO, swimmer=ANN),
            "Constitution 16, carrying 6% of their maximum load, has",
        ),
        (replace(RIVER, modifiers=["sage"]), "95% of ordinary swimmers of Sage rank can"),
        (replace(HERO, modifiers=["sage"], most_rolls=1), "in a calm, with at most 1 roll"),
        (replace(HERO, at_least=None, at_most=None), "Can someone with Strength 16 and"),
        (replace(RIVER, modifiers=["cold"], wind=8), "100 ft in a gale (with Cold water)"),
    ],
)
def test_a_goal_reads_as_a_sentence(goal, words):
    assert words in goal.sentence(COLD.with_modifier("sage", title="Sage", group="Rank"))


@given(
    st.sampled_from([0, 1e-6, 0.0005, 0.001, 0.002, 0.01, 1 / 3, 0.5, 0.95, 0.999, 0.9995, 1]),
    st.sampled_from(["at_least", "at_most"]),
    st.floats(-1, 1),
    st.integers(1, 12),
)
def test_a_shown_chance_is_on_the_right_side_of_its_goal(bound, side, offset, places):
    goal = Goal(distance=1, **{side: bound})
    chance = min(max(bound + offset / 10**places, 0), 1)
    text = shown_chance(goal, chance)
    in_words = {"over 99.9%": 0.99901, "almost 0%": 9e-10, "almost 100%": 1}
    if odds := re.fullmatch(r"1 in ([\d,]+)", text):
        shown = 1 / int(odds[1].replace(",", ""))
    else:
        shown = in_words.get(text) or float(text.rstrip("%")) / 100
    assert bool(goal.miss(shown)) == bool(goal.miss(chance))
    assert (text in ("0%", "100%")) == (chance in (0, 1))


def test_goals_come_back_whole_from_json():
    goals = (
        *STARTER_GOALS,
        Goal(distance=0, swimmer=ANN, wind="gale", modifiers=["fins"], at_most=0),
    )
    back = goals_from_data(json.loads(json.dumps(goals_to_data(goals))))
    assert back == goals and hash(back) == hash(goals)


junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@given(st.sampled_from([*Goal.__dataclass_fields__, "other"]), junk)
def test_damaged_data_is_a_value_error_or_a_working_goal(field, value):
    try:
        goals = goals_from_data([goals_to_data([HERO])[0] | {field: value}])
    except ValueError as error:
        assert "Goal 1 can't be read" in str(error)
    else:
        assert goals_from_data(goals_to_data(goals)) == goals and goals[0].sentence()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"most_rolls": -1}, "most rolls"),
        ({"at_least": 95}, "from 0 to 1"),
        ({"at_most": 1e-7}, "1 in a million"),
        ({"at_least": 0.6, "at_most": 0.5}, "at least 60% and also at most 50%"),
        ({"at_least": 1, "swimmer": ANN, "dice": "3d6"}, "not both"),
        ({"at_least": 1, "swimmer": (9, 9)}, "must be a Swimmer"),
        ({"at_least": 1, "units": "yards"}, "yards"),
    ],
)
def test_a_bad_goal_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Goal(distance=20, **options)


@pytest.mark.parametrize(("distance", "is_met"), [(10, True), (10**8, False)])
def test_a_scorecard_a_fit_and_a_solution_are_true_only_when_met(distance, is_met):
    goals = [Goal(distance=1, at_least=0.5), Goal(distance=distance, at_least=0.5)]
    key = "endurance.sustained"
    assert bool(sl.check(goals)) is bool(sl.check(goals)[1]) is is_met
    assert bool(sl.fit(goals, keys=[key])) is is_met
    assert bool(sl.solve(key, target=0.5, distance=distance)) is is_met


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
