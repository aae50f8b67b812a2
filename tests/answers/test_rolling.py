"""Someone who plays from the words as they are shown gets our odds."""

import math
import re
from fractions import Fraction
from itertools import accumulate, takewhile
from operator import mul

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swimlab as sl
from swimlab.answers.rolling import needed, one_roll, swim_rolls, wait_rolls
from swimlab.answers.sentences import swim_answer
from swimlab.core.odds import Dice
from swimlab.core.playing import Run, runs_before
from swimlab.core.rules import units_of
from swimlab.words.numbers import exact
from swimlab.words.units import SYSTEMS
from tests import by_hand
from tests.table.reader import rounds_named

HEXES = units_of(sl.Rules(), "hexes")
SIZES = {"hex": 1, "ft": Fraction(1, 5), "m": Fraction(1000, 1524), "round": 1, "minute": 5}


def readings(figure):
    """Read “13.7 m (9 hexes)” in each of its units, as hexes or rounds."""
    found = re.findall(r"([^()]+?) (hex|ft|m\b|round|minute)\w*", figure)
    return [exact(number.replace(",", ""), "A figure") * SIZES[unit] for number, unit in found]


def assert_plays_to(words, ends, checks):
    """Count off the checks as a player would, once in each unit that is shown."""
    runs = [figures for kind, figures in getattr(words, "claims", ()) if kind == "run"]
    assert sum(int(run["count"].replace(",", "")) for run in runs) == checks
    if not runs or runs[-1]["count"] == "1" or "until" in words:
        return
    last = runs[-1]
    for first, gap in zip(readings(last["first"]), readings(last["gap"]), strict=True):
        for end in ends:
            counted_off = math.ceil((end * (1 - Fraction(1, 10**9)) - first) / gap)
            assert counted_off == int(last["count"].replace(",", "")), words


@settings(max_examples=300)
@given(
    st.one_of(st.just(sl.Rules()), by_hand.rule_sets),
    by_hand.swimmers,
    st.sampled_from([0, 3, 4, 5]),
    st.sampled_from(SYSTEMS),
    st.integers(0, 40),
    st.sampled_from([0, 0, Fraction(1, 100), Fraction(-1, 100), Fraction(1, 2), Fraction(7, 9)]),
)
def test_a_swim_played_from_its_words_has_the_checks_that_they_state(
    rules, who, wind, system, nth, beyond
):
    walk = by_hand.Walk(rules, who, wind)
    distance = next(at for number, at in enumerate(walk.checks()) if number == nth) + beyond
    if distance > walk.end or walk.p == 1:
        return
    report = swim_answer(
        sl.swim(who, wind=wind, rules=rules), float(distance), units_of(rules, system)
    )
    (shown,) = readings(dict(report.claims)["chance"]["distance"])
    checks = len(list(takewhile(lambda at: at < distance, walk.checks())))
    is_cut = re.search(r"\.\d{6}", report.headline)  # six decimals may fall either side of a check
    assert_plays_to(report.rolls, [distance] if is_cut else [distance, shown], checks)


@given(by_hand.swimmers, by_hand.winds, st.sampled_from(SYSTEMS), st.integers(1, 1500))
def test_a_wait_played_from_its_words_has_the_checks_that_they_state(who, wind, system, rounds):
    afloat, rules = sl.tread(who, wind=wind), sl.Rules()
    if who.constitution < 20 and not by_hand.sinks(rules, who):
        words = wait_rolls(runs_before(afloat.course, rounds), units_of(rules, system), rounds)
        due = list(takewhile(lambda at: at < rounds, by_hand.tread_checks(rules, who, wind)))
        said = dict(getattr(words, "claims", ()))
        if shown := said.get("rounds") or said.get("every so often"):
            assert rounds_named(shown) == list(map(math.ceil, due))
        else:
            assert_plays_to(words, [rounds], len(due))


@pytest.mark.parametrize(("count", "kind"), [(8, "rounds"), (9, "run")])
def test_a_short_wait_names_the_round_of_each_check(count, kind):
    words = wait_rolls([Run(115.875, 3.375, count, Dice(1, 20, 9))], HEXES, 113 + 3.375 * count)
    assert words.claims[1].kind == kind
    assert ("116, 120, 123, 126, 130" in words) == (kind == "rounds")


def test_a_long_wait_is_told_in_whole_rounds_if_its_checks_are_whole_rounds_apart():
    words = wait_rolls([Run(60.31, 6, 9, Dice(1, 20, 9))], HEXES, 110)
    assert dict(words.claims)["every so often"] == {"first": "61", "gap": "6 rounds", "last": "109"}


@pytest.mark.parametrize(
    ("gap", "shown"), [(1.75, "1¾ hexes"), (13.94, "13.94 hexes"), (1, "1 hex")]
)
def test_a_gap_keeps_its_fraction(gap, shown):
    words = swim_rolls([Run(100, gap, 9, Dice(1, 20, 9))], HEXES, 100 + 8.5 * gap)
    assert dict(words.claims)["run"]["gap"] == shown


def test_checks_that_stop_short_of_the_shore_are_said_to():
    # At Strength 3 they fall every 9 hexes up to 228, and next at 234.
    runs = runs_before(sl.swim(sl.Swimmer(3, 10)).course, 230)
    assert "until all 22" in swim_rolls(runs, HEXES, 237.1)
    assert "until" not in swim_rolls(runs, HEXES, 237)


@pytest.mark.parametrize(
    ("highest", "words"),
    [
        (0, "no roll on a d20 can pass"),
        (1, "roll 1 or less on a d20"),
        (19, "roll 19 or less on a d20"),
        (20, "no roll on a d20 can fail"),
    ],
)
def test_what_passes_a_check(highest, words):
    assert needed(Dice(1, 20, highest)) == words


def checks(count, passes, first=100):
    return Run(first, 5, count, Dice(1, 20, passes))


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(9, 19)), min_size=1, max_size=3))
def test_every_percentile_roll_does_what_the_checks_would(parts):
    runs = [checks(count, passes, 1000 * n) for n, (count, passes) in enumerate(parts, start=1)]
    each = [(at, Fraction(run.dice.highest_pass, 20)) for run in runs for at in run.places()]
    lasting = list(accumulate((chance for _, chance in each), mul))
    roll = one_roll(runs, HEXES)
    if len(each) <= 3 or lasting[-1] < Fraction(2, 1000):
        assert roll is None
        return
    sides = 100 if lasting[-1] >= Fraction(2, 100) else 1000
    bounds = [math.floor(sides * chance + Fraction(1, 2)) for chance in lasting]
    (_, success), *rows = roll.claims
    assert int(success["highest"]) == bounds[-1] and len(rows) < 7 + len(runs)
    rolls = [
        (n, row) for _, row in rows for n in range(int(row["lowest"]), int(row["highest"]) + 1)
    ]
    assert [n for n, _ in rolls] == list(range(bounds[-1] + 1, sides + 1))
    for n, row in rolls:
        place = next(at for (at, _), bound in zip(each, bounds, strict=True) if n > bound)
        assert abs(readings(row["place"])[0] - place) <= 5 * (math.ceil(len(each) / 7) - 1)


@pytest.mark.parametrize(("count", "vague_rows"), [(7, 0), (8, 1)])
def test_a_place_is_exact_until_checks_share_a_row(count, vague_rows):
    rows = one_roll([checks(count, 18)], HEXES).rows.rows
    assert len(rows) == 8 and sum("about" in what for _, what in rows) == vague_rows


def test_a_shared_row_names_the_check_that_its_middle_roll_fails():
    # Of 21 checks at 19 in 20, the first three are passed on 95, 90 and 86.
    assert one_roll([checks(21, 19)], HEXES).rows.rows[-1] == (
        "87–100",
        "Sinks after about 105 hexes",
    )


def test_the_places_of_a_wait_are_in_one_unit_and_can_be_told_apart():
    roll = one_roll(
        [Run(595, 2.25, 7, Dice(1, 20, 18))], units_of(sl.Rules(), "feet"), waiting=True
    )
    places = [figures["place"] for kind, figures in roll.claims if kind == "roll sinks"]
    assert len(set(places)) == 7 and all(place.endswith("minutes") for place in places)


@pytest.mark.parametrize(("count", "die"), [(93, None), (94, "1000"), (942, "1000"), (943, "100")])
def test_a_nearly_certain_swim_takes_three_digits_or_is_not_offered(count, die):
    roll = one_roll([Run(1, 1, count, Dice(3, 6, 17, tries=2))], HEXES)  # 1 in 46,656 fails
    assert (roll and re.search(r"d(\d+)", roll.headline)[1]) == die


def test_checks_that_cannot_fail_are_not_counted():
    assert one_roll([checks(3, 15), checks(50, 20, 200)], HEXES) is None
    assert "900 hexes" in one_roll([checks(50, 20), checks(4, 15, 900)], HEXES).rows.rows[-1][1]
