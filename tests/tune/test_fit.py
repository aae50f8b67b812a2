import itertools
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import swimlab as sl
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Numbers
from swimlab.tune.bounds import Gauge
from swimlab.tune.fit import fit, fit_in_slices
from swimlab.tune.goals import STARTER_GOALS, STARTER_KEYS, Goal
from swimlab.tune.ranges import search_range, tunable_keys, turned
from swimlab.tune.scorecard import check
from swimlab.tune.search import never_hold_together

RULES = sl.Rules()
RIVER, HERO, CHANNEL = STARTER_GOALS
COLD = RULES.with_modifier("cold", speed_percent=-10, endurance_percent=-50, check_bonus=-2)
FOUR = [*STARTER_KEYS, "checks.bonus", "speeds.exhausted"]


def house_rules(dice):
    changes = {key: dice.choice(list(reading.options)) for key, reading in READINGS.items()}
    changes |= {
        "endurance.sustained": dice.choice([20, 7.5, 33]),
        "checks.rounds": dice.choice([6, 2.5, 20]),
        "checks.weak_strength": dice.choice([0, 3, 11, 25]),
        **dice.choice([{}, {"checks.die": 12}, {"checks.dice": 3, "checks.die": 6}]),
        "checks.tries": dice.choice([1, 1, 2]),
        "limits.minimum_speed": dice.choice(["2/3", "1/4"]),
        f"speeds.{dice.randint(3, 12)}.sustained": dice.choice(["1/3", 6]),
    }
    return COLD.changed(changes)


def any_goal(dice):
    who = sl.Swimmer(
        dice.randint(1, 18), dice.randint(8, 19), encumbrance_percent=dice.choice([0] * 7 + [7])
    )
    low = dice.uniform(0.02, 0.9)
    bounds = [{"at_least": low}, {"at_most": low}, {"at_least": low, "at_most": low + 0.08}]
    return Goal(
        distance=dice.uniform(30, 500),
        units=dice.choice(["hexes", "metres"]),
        wind=dice.choice([0, 0, 3, 4, 5]),
        modifiers=dice.sample(["cold", "fins", "greased", "gills"], dice.randint(0, 3)),
        **dice.choice([{"swimmer": who}, {"dice": "3d6"}, {"dice": "4d6"}]),
        **dice.choice(bounds),
    )


def every_chance(goal, dials, rules):
    """Try every draft on every swimmer, with no bounds and no merging of swimmers."""
    *others, last = dials
    rows = []
    for indices in itertools.product(*(range(len(each.positions)) for each in others)):
        draft = turned(rules, others, indices)
        if last.key in READINGS:
            row = [goal.chance(Numbers(draft, {last.key: o})) for o in last.declared.options]
        else:
            row = goal.chance(Numbers(draft, {last.key: last.positions[:, None, None]}))
        rows.append(np.broadcast_to(row, last.positions.shape))
    return np.concatenate(rows)


KEY_SETS = [
    ["endurance.sustained"],
    ["checks.bonus", "checks.rounds"],
    ["readings.too_slow", "endurance.sustained"],
    ["checks.weak_strength", "endurance.sprint"],
    ["checks.bonus", "checks.die"],
    ["readings.top_roll", "checks.die"],
    ["checks.dice", "modifiers.cold.gap_percent"],
    ["units.hex_feet", "speeds.exhausted"],
    ["modifiers.cold.check_bonus", "modifiers.cold.endurance_percent"],
    ["readings.stacking", "modifiers.cold.speed_percent"],
    ["limits.minimum_speed", "wind.gentle_percent"],
    ["readings.check_distance", "readings.grease"],
    ["readings.check_distance", "checks.weak_strength", "checks.bonus"],
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("keys", KEY_SETS, ids="+".join)
def test_fit_agrees_with_trying_every_draft(keys, seed, monkeypatch):
    monkeypatch.setattr("swimlab.tune.ranges.WIDENING", 1.5)  # or there are too many to try
    dice = random.Random(f"{keys}{seed}")
    rules, goals = house_rules(dice), [any_goal(dice) for _ in range(1 + seed)]
    found = fit(goals, keys=keys, rules=rules)
    dials = found.ranges
    misses = np.array([goal.miss(every_chance(goal, dials, rules)) for goal in goals])
    costs = np.array([sum(c) for c in itertools.product(*(each.costs for each in dials))])
    points = np.floor(100 * misses + 1e-6).sum(axis=0)
    best = min(zip((misses > 0).sum(axis=0), points, costs, strict=True))

    missed = np.array([one.goal.miss(one.chance) for one in found.checks])
    values = {change.key: change.after for change in found.changes}
    cost = sum(
        1
        if d.key in READINGS
        else abs(values[d.key] - d.today) / abs(d.today or d.declared.search[1])
        for d in dials
        if d.key in values
    )
    assert found.complete and found.met == (best[0] == 0)
    assert ((missed > 0).sum(), np.floor(100 * missed + 1e-6).sum(), float(cost)) == approx(best)
    clashes = [
        [goals[i] for i in some]
        for size in range(1, len(goals) + 1)
        for some in itertools.combinations(range(len(goals)), size)
        if misses[list(some)].any(axis=0).all()
    ]
    assert list(found.clash) in ([c for c in clashes if len(c) == len(clashes[0])] or [[]])


@pytest.mark.parametrize(
    "key", [k for k in tunable_keys(COLD) if k not in READINGS] + ["speeds.9.exhausted"]
)
def test_the_bounds_of_a_box_hold_every_draft_in_it(key):
    dice = random.Random(key)
    for _ in range(12):
        rules, goal = house_rules(dice), any_goal(dice)
        if key in ("checks.die", "checks.dice"):  # otherwise its boxes hold one die each
            rules = rules.changed({"readings.top_roll": "ordinary"})
        moved = search_range(rules, key)
        moved.__dict__["positions"] = moved.positions[:150]
        chances = every_chance(goal, [moved], rules)
        low = np.arange(len(chances) - 3)[:, None]
        least, most = Gauge(goal, [moved], rules).bounds(low, low + 3)
        within = np.lib.stride_tricks.sliding_window_view(chances, 4)
        assert (least <= within.min(axis=1) + 1e-12).all()
        assert (most >= within.max(axis=1) - 1e-12).all()


def test_the_three_wishes_need_28_hexes_a_point():
    # The hero is spent after 16 x (3 + 28) = 496 hexes, and rolls at 505, 514 and 523.
    assert [one.met for one in check(STARTER_GOALS)] == [True, False, True]
    found = fit(STARTER_GOALS, keys=STARTER_KEYS)
    assert found.rules == RULES.changed({"endurance.sustained": 28})
    assert found.checks[1].chance == approx(0.8**3)
    assert repr(found).startswith("Of all the values tried, this is the least change")


def test_today_counts_even_off_the_steps_and_out_of_range():
    for value in (28.25, 3000):
        rules = RULES.changed({"endurance.sustained": value})
        found = fit([replace(HERO, at_most=None)], keys=STARTER_KEYS, rules=rules)
        assert (found.rules, found.changes) == (rules, ())
        assert found.verdict == "Every goal is met already."


def test_a_column_is_one_scale():
    # 160 exhausted hexes may hold three checks, so the gap must grow from 9 to 40: 4.45 times.
    found = fit([HERO], keys=["speeds.exhausted"])
    assert found.rules == RULES.scaled("exhausted", Fraction(89, 20))
    assert repr(found.changes[0]) == "Exhausted speeds: × 4.45"


def test_a_clash_names_only_the_goals_in_it():
    opposite = replace(HERO, name="Too far", distance=2000, at_least=None, at_most=0.2)
    found = fit([RIVER, HERO, CHANNEL, opposite], keys=STARTER_KEYS)
    assert (found.met, found.complete, found.clash) == (False, True, (HERO, opposite))
    assert "“A hero's feat” and “Too far” can't hold together" in repr(found)
    assert sum(one.met for one in found.checks) == 3


@pytest.mark.parametrize(
    ("changes", "is_hopeless"),
    [
        ({}, True),
        ({"wind": 2}, True),  # a light breeze costs nothing
        ({"distance": 805, "units": "metres"}, True),  # just over half a mile
        ({"distance": 804, "units": "metres"}, False),
        ({"distance": 1056, "units": "hexes"}, False),  # a hex could be smaller
        ({"at_least": 0.55}, False),
        ({"modifiers": ["fins"]}, False),
        ({"swimmer": sl.Swimmer(16, 17)}, False),
        ({"swimmer": sl.Swimmer(16, 17, can_swim=False)}, True),
        ({"wind": 6}, True),
    ],
)
def test_only_a_sure_contradiction_is_called_one(changes, is_hopeless):
    mile = replace(HERO, distance=5280, at_least=0.9, at_most=None)
    found = fit([HERO, replace(mile, **changes)], keys=["checks.bonus"])
    assert not found.met and ("any numbers" in found.verdict) == is_hopeless


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("keys", [KEY_SETS[at] for at in (3, 4, 7, 8, 10)], ids="+".join)
def test_a_region_agrees_with_trying_every_draft(keys, seed):
    dice = random.Random(f"{keys}{seed}")
    rules, goal = house_rules(dice), any_goal(dice)
    dials = [search_range(rules, key) for key in keys]
    across, up = (np.arange(len(each.positions)) for each in dials)
    holds = goal.miss(every_chance(goal, dials, rules)).reshape(len(across), -1).T == 0
    assert (Gauge(goal, dials, rules).region(across[2:], up[1:]) == holds[1:, 2:]).all()


def test_nothing_mends_a_gale():
    found = fit([replace(RIVER, wind=8)], keys=FOUR)
    assert (found.rules, found.complete) == (RULES, True)
    assert "“A river” can't be met" in repr(found)


def test_slices_rise_to_the_same_answer(monkeypatch):
    whole = fit(STARTER_GOALS, keys=FOUR[:3])
    monkeypatch.setattr("swimlab.tune.fit.SLICE_SECONDS", 0)
    *early, last = fit_in_slices(STARTER_GOALS, keys=FOUR[:3])
    progress = [each.progress for each in early]
    assert len(early) > 3 and progress == sorted(progress) and 0 <= progress[0] < progress[-1] < 1
    assert not any(each.complete or each.clash for each in early)
    assert last == whole and last.progress == 1


def test_a_search_cut_short_says_so_and_is_no_worse_than_a_pair(monkeypatch):
    monkeypatch.setattr("swimlab.tune.fit.WORK_FOR_MANY", 1)
    found = fit([HERO], keys=FOUR)
    assert found.met and not found.complete and "wasn't complete" in found.verdict
    unproved = fit([replace(HERO, at_least=0.5001, at_most=0.5001)], keys=FOUR)
    assert (unproved.met, unproved.complete, unproved.clash) == (False, False, ())


@pytest.mark.parametrize(
    ("goals", "keys", "cause"),
    [
        ([], STARTER_KEYS, "add a goal"),
        ([HERO], [], "at least one"),
        ([HERO], 3, "must be a list"),
        ([HERO], [*FOUR, "checks.die"], "at most 4"),
        ([HERO], ["checks.round"], "checks.rounds"),
        ([HERO], ["speeds.sprint", "speeds.9.sprint"], "cell or its column"),
        ([replace(HERO, modifiers=["cold"])], STARTER_KEYS, "cold"),
        (itertools.repeat(HERO), STARTER_KEYS, "at most 20"),
    ],
)
def test_bad_input_is_refused_before_any_slice(goals, keys, cause):
    with pytest.raises(ValueError, match=cause):
        fit_in_slices(goals, keys=keys)


def test_a_top_face_that_fails_makes_a_middling_die_the_best():
    # One check, at constitution 16: a d17 passes 16 in 17, a d16 15 in 16, and a d18 16 in 18.
    rules = RULES.changed({"readings.top_roll": "always_fails"})
    goal = Goal(distance=380, swimmer=sl.Swimmer(16, 16), at_least=0.94)
    assert fit([goal], keys=["checks.die"], rules=rules).rules["checks.die"] == 17


def test_a_goal_that_holds_only_far_from_the_nearest_draft_is_not_called_impossible():
    # Only 557 hexes a point leaves the hero three checks in the last 32 of 8,992 hexes.
    narrow = replace(HERO, distance=8992, units="hexes")
    short = [replace(narrow, distance=d, at_least=None, at_most=0.01) for d in (2000, 2100)]
    found = fit([narrow, *short], keys=["endurance.sustained"])
    assert (found.changes, found.clash) == ((), (narrow, short[0]))
    assert fit([narrow], keys=["endurance.sustained"]).rules["endurance.sustained"] == 557


def test_stalling_parts_strengths_that_share_an_exhausted_speed():
    # Only strength 11 stalls, of the two that are alike once exhausted. It is 27 rolls in 216.
    rules = RULES.changed({"speeds.11.sustained": "1/2"})
    goal = Goal(distance=60, at_least=0.85, at_most=0.88)
    found = fit([goal], keys=["readings.too_slow"], rules=rules)
    assert found.met and found.rules["readings.too_slow"] == "no_headway"


RANKS = RULES.with_modifier("authority", group="rank").with_modifier("sage", group="rank")
AUTHORITY = Goal(
    distance="two miles",
    swimmer=sl.Swimmer(14, 15, modifiers=["authority"]),
    wind="gentle breeze",
    at_least=0.6,
    at_most=0.9,
)
SAGES = Goal(distance=22440, modifiers=["sage"], at_least="1 in 2,000", at_most="1 in 500")
SAGE_KEYS = ["modifiers.authority.endurance_percent", "modifiers.sage.endurance_percent"]


def test_ranks_are_fitted_far_past_the_usual_range():
    goals = [RIVER, HERO, AUTHORITY, SAGES]
    known = RANKS.changed(
        dict(zip(["endurance.sustained", *SAGE_KEYS], (28, 575, 3900), strict=True))
    )
    assert check(goals, rules=known).met
    found = fit(goals, keys=["endurance.sustained", *SAGE_KEYS], rules=RANKS)
    assert found.met and found.complete and found.rules["endurance.sustained"] == 28
    assert all(
        300 < found.rules[key] <= known[key] and found.rules[key] % 5 == 0 for key in SAGE_KEYS
    )
    assert [each.span for each in found.ranges] == ["1 to 250,000", *["-99% to 30,000%"] * 2]


def test_a_limit_on_rolls_is_fitted_too():
    # Constitution 10 is spent after 230 hexes. The other 700 hold 10 checks if the gap is 63 7/11.
    goal = Goal(distance=930, modifiers=["sage"], most_rolls=10)
    found = fit([goal], keys=["modifiers.sage.gap_percent"], rules=RANKS)
    assert found.rules["modifiers.sage.gap_percent"] == 810  # 7 hexes × 9.1


def test_a_range_of_ones_own_is_kept_to():
    def sustained(*own):
        found = fit([HERO], keys=["endurance.sustained"], ranges={"Endurance.sustained": own})
        return found.met, found.rules["endurance.sustained"], found.verdict

    assert sustained(25, 40)[:2] == (True, 28)
    assert sustained(27, 29, "1/8")[:2] == (True, Fraction(111, 4))  # spent at 492 of 528 hexes
    met, nearest, verdict = sustained(22, 26.5)
    assert (met, nearest) == (False, 26.5) and "(22 to 26 1/2)" in verdict
    assert "can't" not in verdict


@pytest.mark.parametrize(
    ("ranges", "cause"),
    [
        ([1, 2], "must be a mapping"),
        ({"checks.rounds": (1, 2)}, "isn't among the keys"),
        ({"checks.die": 5}, "lowest and highest"),
        ({"checks.die": (0, 5)}, "above 0"),
        ({"checks.die": (9, 5)}, "start with its lowest"),
        ({"checks.die": (5, 9, 0.5)}, "whole number"),
        ({"checks.die": (1, 10**6, 1)}, "at most 10,000"),
        ({"readings.grease": (0, 1)}, "has no range"),
    ],
)
def test_a_bad_range_is_refused(ranges, cause):
    with pytest.raises(ValueError, match=cause):
        fit_in_slices([HERO], keys=["checks.die", "readings.grease"], ranges=ranges)


@pytest.mark.parametrize(
    ("goal", "key", "between_or_beyond"),
    [
        (Goal(distance=10**7, swimmer=HERO.swimmer, at_least=0.5), "endurance.sustained", 10**6),
        (replace(HERO, at_least=0.4, at_most=0.41), "endurance.sustained", 27.5),
        (Goal(distance=330, swimmer=HERO.swimmer, at_most=0.9), "endurance.sprint", 0.01),
        (Goal(distance=300, swimmer=HERO.swimmer, at_most=0.9), "checks.bonus", "none"),
        (Goal(distance=300, swimmer=HERO.swimmer, at_most=0.9), "endurance.sprint", "none"),
    ],
)
def test_cant_is_said_only_when_no_allowed_value_would_do(goal, key, between_or_beyond):
    found = fit([goal], keys=[key])
    assert ("can't" in found.verdict) == (between_or_beyond == "none")
    if between_or_beyond != "none":
        assert not found.met and "The search tried" in found.verdict
        assert check([goal], rules=RULES.changed({key: between_or_beyond})).met


@pytest.mark.parametrize("key", [k for k in tunable_keys(COLD) if k not in READINGS])
def test_a_goal_that_some_odd_value_meets_is_never_proved_impossible(key):
    dice = random.Random(key)
    for value in ("0.013", "4", "41.7", "-99.5", "99.9", "777777", "-31"):
        rules, goal = house_rules(dice), any_goal(dice)
        try:
            odd = search_range(rules, key).turned(rules, Fraction(value))
        except ValueError:
            continue
        (met,) = check([goal], rules=odd)
        if met.chance > 1e-6:
            goal = replace(goal, at_least=met.chance, at_most=met.chance, most_rolls=met.checks)
            assert not never_hold_together([goal], [search_range(rules, key)], rules)
