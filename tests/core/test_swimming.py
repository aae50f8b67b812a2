import functools
import itertools
import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import swimlab as sl
from swimlab.core.odds import Fate
from swimlab.core.parameters import PACES, READINGS, SCORES, TUNABLES
from swimlab.core.rules import Numbers
from swimlab.core.stages import swim_course
from tests import by_hand

ANN = sl.Swimmer(16, 17)


def stage_table(wind=0, **gear):
    return sl.swim(sl.Swimmer(18, 10, **gear), wind=wind).to_frame().set_index("stage")


def test_the_posts_own_numbers():
    stages = stage_table()
    assert list(stages.length) == [30, 200, math.inf]
    assert stages.check_gap["exhausted"] == approx(10)
    assert sl.swim(sl.Swimmer(18, 10)).chance_at([240, 240.01, 250, 251]) == approx(
        [1, 0.5, 0.5, 0.25]
    )


@pytest.mark.parametrize(
    ("change", "speeds", "lengths"),
    [
        ({"greased": True}, [1.1, 1, 1], 1.1),
        ({"fins": True}, [1.3] * 3, 1.3),
        ({"gills": True}, [1] * 3, 2),
        ({"wind": 2}, [1] * 3, 1),
        ({"wind": "gentle breeze"}, [0.67] * 3, 0.67),
        ({"wind": "Moderate Breeze"}, [0.5] * 3, 0.5),
        ({"wind": 5}, [0.25] * 3, 0.25),
    ],
)
def test_the_posts_modifiers(change, speeds, lengths):
    plain, changed = stage_table(), stage_table(**change)
    assert list(changed.speed / plain.speed) == approx(speeds)
    assert list(changed.length[:2] / plain.length[:2]) == approx([lengths] * 2)


def test_the_default_table_follows_its_documented_formulas():
    for strength in range(1, 26):
        s = max(strength, 3)
        row = [sl.Rules()[f"speeds.{strength}.{p}"] for p in ("sprint", "sustained", "exhausted")]
        assert row == [
            Fraction(s + 3, 2),
            Fraction(s + 3, 4),
            Fraction(round(4 + 0.4 * (s - 3)), 6),
        ]


@settings(max_examples=200)
@given(
    by_hand.rule_sets_with_own(),
    by_hand.swimmers_with_own,
    by_hand.winds,
    st.booleans(),
    st.none() | by_hand.sixths(0, 18),
    st.integers(0, 70),
)
def test_the_closed_form_agrees_with_a_walk(rules, who, wind, sprint, above_minimum, nth):
    limit = None if above_minimum is None else rules["limits.minimum_speed"] + above_minimum
    walk = by_hand.Walk(rules, who, wind, sprint=sprint, speed_limit=limit)
    swim = sl.swim(who, wind=wind, rules=rules, sprint=sprint, speed_limit=limit)
    check = next(itertools.islice(walk.checks(), nth, None))
    first, second = (stage[0] for stage in walk.stages[:2])
    edges = [edge for edge in (check, first, first + second) if edge < math.inf]
    for distance in [0, check / 3, *edges, *(edge + Fraction(1, 1000) for edge in edges)]:
        assert swim.chance_at(float(distance)) == approx(
            float(walk.chance(distance)), rel=1e-11, abs=1e-300
        )
        assert swim.rounds_to(float(distance)) == approx(float(walk.rounds(distance)))
    later = list(itertools.islice(walk.checks(), nth + 3))[-1]
    if later <= walk.end:
        assert swim.chance_at(float(later), already=float(check)) == approx(float(walk.p**2))
    for wanted in (1, Fraction(1, 2), Fraction(1, 50), walk.p**3 or 1):
        assert swim.reach(float(wanted)) == approx(float(walk.reach(wanted)))


@settings(max_examples=80)
@given(by_hand.rule_sets_with_own(), by_hand.swimmers_with_own, by_hand.winds, st.integers(0, 40))
def test_treading_agrees_with_a_walk(rules, who, wind, nth):
    afloat, p = sl.tread(who, wind=wind, rules=rules), by_hand.pass_chance(rules, who)
    times = list(itertools.islice(by_hand.tread_checks(rules, who, wind), nth + 1))
    if by_hand.sinks(rules, who):
        assert (afloat.chance_after(0), afloat.chance_after(0.1), afloat.lasts(0.5)) == (1, 0, 0)
        return
    assert afloat.chance_after(float(times[nth])) == approx(float(p**nth), rel=1e-11, abs=0)
    assert afloat.chance_after(float(times[nth]) + 1e-3) == approx(
        float(p ** (nth + 1)), rel=1e-11, abs=0
    )
    assert afloat.lasts(1) == approx(float(times[0]) if p < 1 else math.inf)


@functools.cache
def results(rules, strength):
    found = []
    for wind, gear in itertools.product((0, 3, 4, 5), (False, True)):
        who = sl.Swimmer(
            strength,
            20 if gear else 12,
            greased=gear,
            fins=gear,
            gills=gear,
            encumbrance_percent=5 * gear,
        )
        swim, afloat = sl.swim(who, wind=wind, rules=rules), sl.tread(who, wind=wind, rules=rules)
        found += [swim.reach(0.5), swim.rounds_to(2000), afloat.lasts(0.5)]
    found.append(sl.swim(sl.Swimmer(strength, 12, fins=True), rules=rules).reach(0.5))
    return found, repr(sl.realism(rules))


def other_values():
    for key, declared in TUNABLES.items():
        others = list(declared.options)[1:] if key in READINGS else [abs(declared.default - 1) or 2]
        yield from ((key, value) for value in others)


@pytest.mark.parametrize(("key", "value"), list(other_values()), ids=str)
def test_every_parameter_changes_some_result(key, value):
    strength = int(key.split(".")[1]) if key.startswith("speeds.") else 3
    assert results(sl.Rules().changed({key: value}), strength) != results(sl.Rules(), strength)


def test_numbers_give_floats_and_arrays_give_arrays():
    swim = sl.swim(ANN)
    assert type(swim.chance_at(460)) is type(swim.rounds_to(460)) is type(swim.reach(1)) is float
    assert swim.chance_at(np.array([[400], [401]])).tolist() == [[1], [0.85]]


def test_a_vast_distance_is_no_harder_and_not_impossible():
    assert sl.swim(sl.Swimmer(10, 20)).chance_at(1e15) == 1
    assert 0 < sl.swim(ANN).chance_at(1e15) < 1e-300


def test_the_explanation_shows_each_step_with_its_label():
    rules = sl.Rules().changed({"modifiers.fins_percent": 50})
    steps = sl.swim(sl.Swimmer(18, 10, fins=True), wind=4, rules=rules).explain().to_frame()
    assert steps[steps.part == "Exhausted speed"].iloc[:, 2:].to_numpy().tolist() == [
        ["1⅔ hexes a round", "stated"],
        ["+50%", "yours"],
        ["−50%", "stated"],
        ["1¼ hexes a round", ""],
    ]
    assert steps[steps.part == "Sprint speed"].label.iloc[0] == "assumed"
    assert steps[steps.step == "check die"].label.item() == "inferred"


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: sl.Swimmer(0, 10), "Strength must be a whole number from 1 to 25, not 0"),
        (lambda: sl.Swimmer(10, 26), "Constitution must be a whole number from 1 to 25, not 26"),
        (lambda: sl.Swimmer(10.5, 10), "not 10.5"),
        (lambda: sl.Swimmer(math.nan, 10), "not nan"),
        (lambda: sl.Swimmer(True, 10), "Strength"),
        (lambda: sl.Swimmer("16/2", 10), "Strength"),
        (lambda: sl.Swimmer(10, 10, fins="no"), "fins must be True or False"),
        (lambda: sl.Swimmer(10, 10, encumbrance_percent=-1), "0 or more"),
        (lambda: sl.Swimmer(10, 10, pounds=-1), "Load in pounds must be 0 or more"),
        (lambda: sl.Swimmer(10, 10, body_weight=0), "Body weight must be above 0"),
        (lambda: sl.Swimmer(10, 10, modifiers={"fins": False}), "list of names"),
        (lambda: sl.Swimmer(10, 10, modifiers=[3]), "list of names"),
        (lambda: sl.Swimmer(10, 10, modifiers=itertools.repeat("a")), "too many"),
        (lambda: sl.swim(ANN.with_modifiers(["cold"])), "Unknown modifier “cold”"),
        (lambda: sl.tread(ANN.with_modifiers(["cold"])), "Unknown modifier “cold”"),
        (lambda: sl.swim(ANN).chance_at(9, already=-1), "already swum must be 0 or more"),
        (lambda: sl.swim(ANN, wind=13), "from 0 to 12"),
        (lambda: sl.swim(ANN, wind="gail"), "Did you mean “gale”"),
        (lambda: sl.swim(ANN, speed_limit=0.66), "at least the minimum speed, 2/3"),
        (lambda: sl.swim(ANN, rules={}), "must be a Rules"),
        (lambda: sl.swim((16, 17)), "must be a Swimmer"),
        (lambda: sl.swim(ANN).chance_at(-1), "Distance must be 0 or more, not -1"),
        (lambda: sl.swim(ANN).chance_at([1, math.nan]), "Distance must be a finite number"),
        (lambda: sl.swim(ANN).rounds_to(None), "Distance must be a finite number"),
        (lambda: sl.swim(ANN).reach(0), "above 0 and at most 1"),
        (lambda: sl.tread(ANN).lasts(50), "above 0 and at most 1"),
    ],
)
def test_bad_input_is_named(action, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        action()


@given(by_hand.rule_sets, st.integers(1, 25), by_hand.winds)
def test_thirty_and_thirty_is_exactly_fins(rules, strength, wind):
    rules = rules.changed({"modifiers.fins_percent": 30})
    rules = rules.with_modifier("paddles", speed_percent=30, endurance_percent=30)
    fins, paddles = (
        sl.swim(sl.Swimmer(strength, 12, greased=True, modifiers=[name]), wind=wind, rules=rules)
        for name in ("fins", "paddles")
    )
    assert fins.to_frame().equals(paddles.to_frame())


def test_penalties_multiply_even_where_bonuses_add():
    rules = sl.Rules().changed({"readings.stacking": "add"})
    for name, share in {"a": -60, "b": -60, "c": 20}.items():
        rules = rules.with_modifier(name, endurance_percent=share)
    swim = sl.swim(sl.Swimmer(18, 10, modifiers=["a", "b", "c", "fins"]), rules=rules)
    assert swim.course.sustained.length == approx(200 * 1.5 * 0.4 * 0.4)


def test_someone_already_out_has_only_the_checks_ahead():
    swim = sl.swim(sl.Swimmer(18, 10))  # checks at 240, 250, ...
    assert swim.chance_at(260, already=[0, 240, 240.5, 260, 300]).tolist() == [
        0.25,
        0.25,
        0.5,
        1,
        1,
    ]


def test_each_fate_is_a_value():
    stalls = sl.Rules().changed({"readings.too_slow": "no_headway"})
    slow = sl.swim(sl.Swimmer(10, 10), wind=4, rules=stalls)  # exhausted at 115
    assert (slow.fate(115), slow.fate(116)) == (Fate.ARRIVES, Fate.NO_HEADWAY)
    assert sl.swim(ANN, wind=6).play(1).fate is Fate.HELPLESS
    assert sl.swim(sl.Swimmer(9, 9, pounds=50), wind=6).fate(1) is Fate.SINKS_AT_ONCE


def test_trials_reach_columns_and_own_modifiers():
    rules = sl.Rules().with_modifier("cold")
    trials = {
        "speeds.exhausted": np.array([[1], [3]]),
        "modifiers.cold.speed_percent": np.array([-50, 100]),
    }
    course = swim_course(
        Numbers(rules, trials), strength=9, constitution=9, modifiers={"cold": True}
    )
    assert course.exhausted.speed.tolist() == [[0.5, 2], [1.5, 6]]
    assert course.sprint.speed.tolist() == [3, 12]


def test_the_explanation_names_an_own_modifier():
    rules = sl.Rules().with_modifier(
        "cold", title="Cold Sea", endurance_percent=-50, check_bonus=-1
    )
    rows = sl.swim(sl.Swimmer(18, 10, modifiers=["cold"]), rules=rules).explain().rows
    assert [row for row in rows if "Cold" in row[1]] == [
        ("Sprint length", "Cold Sea: endurance", "−50%", "yours"),
        ("Sustained length", "Cold Sea: endurance", "−50%", "yours"),
        ("Each check", "Cold Sea: check bonus", "−1 point", "yours"),
    ]


def test_nobody_rolls_a_check_that_cant_fail():
    assert sl.swim(sl.Swimmer(18, 19)).course.rolls(500) == 6  # at 447, 457, ...
    assert sl.swim(sl.Swimmer(18, 20)).course.rolls(5000) == 0
    strict = sl.Rules().changed({"readings.top_roll": "always_fails"})
    assert sl.swim(sl.Swimmer(18, 20), rules=strict).course.rolls(500) == 3


def test_the_range_runs_from_the_minimum_speed_to_the_one_stated():
    assert sl.swim(ANN).chance_range("700 m") == approx((0.85**17, 0.85**6))
    assert sl.swim(ANN).chance_range(395) == (1, 1)  # the first check is at 395 or later
    assert sl.swim(sl.Swimmer(18, 17)).chance_range("700 m") == approx((0.85**6, 0.85**6))
    assert sl.swim(sl.Swimmer(19, 17)).chance_range("700 m") == approx((0.85**6, 1))


def test_a_typed_speed_narrows_the_range_and_a_scaled_guess_doesnt():
    typed = {"speeds.5.exhausted": 1, "speeds.12.exhausted": "4/3", "speeds.17.exhausted": 1.5}
    swim = sl.swim(ANN, rules=sl.Rules().changed(typed))
    assert swim.chance_range("700 m") == approx((0.85**8, 0.85**7))
    scaled = sl.Rules().scaled("exhausted", 2)
    assert sl.swim(ANN, rules=scaled).chance_range("700 m") == approx((0.85**17, 0.85**3))


def tables_that_fit(rules, strength, known, dice):
    """Give a swimmer's row in the slowest and fastest tables, and in some at random."""
    spans = {}
    for pace in PACES:
        speeds = {s: rules[f"speeds.{s}.{pace}"] for s in SCORES}
        sure = [s for s in SCORES if f"speeds.{s}.{pace}" in known]
        low = max((speeds[s] for s in sure if s <= strength), default=rules["limits.minimum_speed"])
        high = min((speeds[s] for s in sure if s >= strength), default=10**6)
        spans[f"speeds.{strength}.{pace}"] = sorted([low, speeds[strength], high])
    yield {key: span[0] for key, span in spans.items()}
    yield {key: span[-1] for key, span in spans.items()}
    for _ in range(6):
        yield {
            key: low + min(high - low, 4) * Fraction(dice.randint(0, 24), 24)
            for key, (low, _, high) in spans.items()
        }


@settings(max_examples=120)
@given(
    by_hand.rule_sets_with_own(),
    by_hand.swimmers_with_own,
    by_hand.winds,
    st.booleans(),
    st.integers(0, 10**6),
)
def test_every_table_that_fits_gives_a_chance_in_the_range(rules, who, wind, sprint, seed):
    dice = random.Random(seed)
    typed = {
        f"speeds.{s}.{pace}" for pace in PACES for s in dice.sample(SCORES, dice.randint(0, 3))
    }
    rules = rules.changed({key: rules[key] for key in typed})
    distances = [dice.randint(1, 120), dice.randint(120, 900)]
    low, high = sl.swim(who, wind=wind, rules=rules, sprint=sprint).chance_range(distances)
    rows = tables_that_fit(rules, who.strength, typed | {"speeds.18.exhausted"}, dice)
    walks = [by_hand.Walk(rules.changed(row), who, wind, sprint=sprint) for row in rows]
    chances = np.array([[float(walk.chance(each)) for each in distances] for walk in walks])
    assert chances.min(axis=0) == approx(low, rel=1e-9, abs=1e-300)
    assert chances.max(axis=0) == approx(high, rel=1e-9, abs=1e-300)


def test_the_explanation_says_that_our_weights_are_assumed():
    rows = sl.swim(sl.Swimmer(16, 14, carrying="shield, lute (2 lb)")).explain().rows
    assert [row[1:] for row in rows[1:3]] == [
        ("a shield", "5 lb", "assumed"),
        ("lute", "2 lb", "yours"),
    ]
