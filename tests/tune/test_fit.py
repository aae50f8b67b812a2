import itertools
import random
from collections import deque
from dataclasses import replace
from fractions import Fraction

import pytest
from pytest import approx

import swimlab as sl
from swimlab.core.parameters import READINGS
from swimlab.tune.fit import fit, fit_in_slices, never_hold
from swimlab.tune.goals import STARTER_GOALS, STARTER_KEYS, Goal
from swimlab.tune.ranges import search_range, tunable_keys
from swimlab.tune.scorecard import check
from tests import by_hand
from tests.tune.drafts import COLD, any_goal, house_rules

RULES = sl.Rules()
RIVER, HERO, CHANNEL = STARTER_GOALS
FOUR = [*STARTER_KEYS, "checks.bonus", "speeds.exhausted"]


def ranks(count):
    """As the page adds them: each step up doubles the endurance and the gap."""
    rules = RULES
    for step, name in enumerate(["amateur", "authority", "master", "expert", "sage"][:count]):
        percent = 100 * (2 ** (step + 1) - 1)
        numbers = {"endurance_percent": percent, "gap_percent": percent}
        rules = rules.with_modifier(name, group="rank", in_sprint=False, **numbers)
    return rules


def keys_of(rules, parts=("endurance", "gap")):
    return [key for key in rules if key.endswith(tuple(f".{part}_percent" for part in parts))]


def playable(goals, keys, rules=RULES, **options):
    return deque(fit_in_slices(goals, keys=keys, rules=rules, playable=True, **options))[-1]


def outcome(steps):
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


THREE = ranks(3)
WITH_RANKS = [
    *STARTER_GOALS,
    Goal(distance="1 mile", modifiers=["amateur"], at_least=0.6, most_rolls=30),
    Goal(distance="3 miles", modifiers=["authority"], wind=3, at_least=0.5, most_rolls=30),
    Goal(
        distance="21 miles",
        modifiers=["master"],
        dice="4d6",
        at_least="1 in 5",
        at_most="1 in 3",
        most_rolls=30,
    ),
]


def test_three_ranks_get_a_goal_each():
    goals = [replace(goal, most_rolls=None) for goal in WITH_RANKS]
    keys = ["endurance.sustained", *keys_of(THREE, ["endurance"])]
    found = playable(goals, keys, THREE)
    assert found.met and found.complete
    assert [found.rules[key] for key in keys] == [28, 263, 1550, 5150]


def test_three_ranks_get_their_goals_within_30_rolls():
    keys = ["endurance.sustained", *keys_of(THREE)]
    by_trial = THREE.changed(dict(zip(keys, (28, 263, 100, 1550, 300, 5150, 1800), strict=True)))
    assert check(WITH_RANKS, rules=by_trial)
    for found in playable(WITH_RANKS, keys, THREE), fit(WITH_RANKS, keys=keys, rules=THREE):
        assert found.met and found.complete
        change = [
            sum(abs(rules[k] / THREE[k] - 1) for k in keys) for rules in (found.rules, by_trial)
        ]
        assert change[0] <= change[1]
        master = by_hand.Walk(found.rules, sl.Swimmer(12, 12, modifiers=["master"]), 0)
        assert next(itertools.islice(master.checks(), 30, None)) >= 21 * 1056


def test_the_shared_numbers_and_two_for_each_of_five_ranks_fit_in_one_go(monkeypatch):
    monkeypatch.setattr("swimlab.tune.fit.WORK", 4_000_000)  # the rest only trims the change
    five = ranks(5)
    names = [name for name, each in five.modifiers.items() if each.own]
    goals = [
        Goal(distance=f"{miles} miles", modifiers=[name], at_least=0.4, at_most=0.6, most_rolls=30)
        for name, miles in zip(names, (1, 3, 6, 12, 40), strict=True)
    ]
    goals, keys = [*STARTER_GOALS, *goals], [*FOUR, *keys_of(five)]
    assert fit(goals, keys=keys, rules=five)
    found = playable(goals, keys, five)
    assert found.met and len(found.ranges) == 14
    assert "ranks_out_of_order" not in {each.kind for each in sl.audit(found.rules)}


def test_a_playable_fit_never_lets_a_lower_rank_pass_a_higher():
    far, keys = (
        [Goal(distance="5 miles", modifiers=["amateur"], at_least=0.6)],
        keys_of(THREE, ["endurance"]),
    )
    free = fit(far, keys=keys, rules=THREE).rules
    assert free[keys[0]] > free[keys[2]] == 700
    assert [playable(far, keys, THREE).rules[key] for key in keys] == [free[keys[0]]] * 3

    held_back = playable(far, keys[:1], THREE)
    assert not held_back.met and held_back.rules[keys[0]] <= 300 and not held_back.is_proved
    assert "never lets a lower rank pass" in held_back.verdict
    with pytest.raises(ValueError, match="keeps the ranks in order"):
        playable(far, keys[:1], THREE, ranges={keys[0]: (400, 900)})


def test_a_playable_fit_keeps_a_rank_above_the_untrained():
    weak, key = (
        [Goal(distance=150, modifiers=["amateur"], at_most=0.5)],
        "modifiers.amateur.endurance_percent",
    )
    assert (
        fit(weak, keys=[key], rules=THREE).rules[key] < 0 <= playable(weak, [key], THREE).rules[key]
    )


def test_a_playable_fit_uses_dice_that_exist():
    # One check at Constitution 16: a d17 passes 94% of the time, and a d12 always does.
    goals = [Goal(distance=380, swimmer=sl.Swimmer(16, 16), at_least=0.9)]
    assert fit(goals, keys=["checks.die"]).rules["checks.die"] == 17
    assert playable(goals, ["checks.die"]).rules["checks.die"] == 12


def test_checks_that_cant_fail_meet_a_limit_on_rolls():
    goal = replace(HERO, at_least=None, at_most=None, most_rolls=0)
    assert fit([goal], keys=["checks.bonus"]).rules["checks.bonus"] == 4  # 16 + 4 is the top face


def test_the_three_wishes_need_28_hexes_a_point():
    # The hero is spent after 16 x (3 + 28) = 496 hexes, and rolls at 505, 514 and 523.
    assert [one.met for one in check(STARTER_GOALS)] == [True, False, True]
    found = fit(STARTER_GOALS, keys=STARTER_KEYS)
    assert found.rules == RULES.changed({"endurance.sustained": 28})
    assert found.checks[1].chance == approx(0.8**3)
    assert found.complete and "no smaller" in found.verdict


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
    assert [(each.key, each.after) for each in found.changes] == [
        ("speeds.exhausted", Fraction(89, 20))
    ]


def test_a_clash_names_only_the_goals_in_it():
    opposite = replace(HERO, name="Too far", distance=2000, at_least=None, at_most=0.2)
    found = fit([RIVER, HERO, CHANNEL, opposite], keys=STARTER_KEYS)
    assert (found.met, found.complete, found.clash) == (False, True, (HERO, opposite))
    assert "both “A hero's feat” and “Too far”." in repr(found)
    assert sum(one.met for one in found.checks) == 3


def test_a_fit_goes_on_past_its_usual_work_until_it_meets_every_goal():
    goals = [
        Goal(distance=607, wind=4, dice="4d6", at_least=0.75, at_most=0.81),
        Goal(distance=1112, at_least=0.69, at_most=0.75),
        Goal(distance=1357, dice="4d6", at_least=0.45, at_most=0.51),
    ]
    found = fit(goals, keys=FOUR)
    assert found.met and found.complete


def test_nothing_mends_a_gale():
    found = fit([replace(RIVER, wind=8)], keys=FOUR)
    assert (found.rules, found.complete) == (RULES, True)
    assert "can meet “A river”" in repr(found)


def test_slices_rise_to_the_same_answer(monkeypatch):
    whole = fit(STARTER_GOALS, keys=FOUR[:3])
    monkeypatch.setattr("swimlab.tune.fit.SLICE_SECONDS", 0)
    *early, last = fit_in_slices(STARTER_GOALS, keys=FOUR[:3])
    progress = [each.progress for each in early]
    assert len(early) > 3 and progress == sorted(progress) and 0 <= progress[0] < progress[-1] < 1
    assert not any(each.complete or each.clash for each in early)
    assert last == whole and last.progress == 1


def test_a_search_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("swimlab.tune.fit.WORK", 2_000_000)
    found = playable(WITH_RANKS, [*FOUR, *keys_of(THREE)], THREE)
    assert found.met and not found.complete and "smaller change might" in found.verdict
    monkeypatch.setattr("swimlab.tune.fit.WORK", 1)
    found = fit([HERO], keys=FOUR)
    assert (found.met, found.complete, found.clash) == (False, False, ())
    assert "didn't try them all" in found.verdict


@pytest.mark.parametrize(
    ("goals", "keys", "cause"),
    [
        ([], STARTER_KEYS, "add a goal"),
        ([HERO], [], "at least one"),
        ([HERO], 3, "must be a list"),
        ([HERO], [*FOUR, "checks.die"], "at most 4"),
        ([HERO], ["checks.round"], "checks.rounds"),
        ([HERO], ["speeds.sprint", "speeds.9.sprint"], "only one of the two"),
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
    assert "can meet" not in verdict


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
    assert ("can meet" in found.verdict) == found.is_proved == (between_or_beyond == "none")
    if between_or_beyond != "none":
        assert not found.met and "None of the values tried" in found.verdict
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
            assert not outcome(never_hold([goal], [search_range(rules, key)], rules))
