import math
from fractions import Fraction
from itertools import accumulate
from operator import mul

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swimlab.answers.rolling import percentile_roll
from swimlab.core.odds import Dice
from swimlab.core.playing import Run


def checks(count, passes, first=100):
    return Run(first, 5, count, Dice(1, 20, passes))


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(9, 19)), min_size=1, max_size=3))
def test_every_roll_does_what_the_checks_would(parts):
    runs = [checks(count, passes, 1000 * n) for n, (count, passes) in enumerate(parts)]
    each = [(at, Fraction(run.dice.highest_pass, 20)) for run in runs for at in run.places()]
    lasting = list(accumulate((chance for _, chance in each), mul))
    roll = percentile_roll(runs)
    if len(each) <= 3 or lasting[-1] < Fraction(2, 1000):
        assert roll is None
        return
    assert roll.sides == (100 if lasting[-1] >= Fraction(2, 100) else 1000)
    bounds = [math.floor(roll.sides * chance + Fraction(1, 2)) for chance in lasting]
    assert roll.arrives == bounds[-1] and 1 <= len(roll.sinkings) <= 5
    rolls = [(n, row) for row in roll.sinkings for n in range(row.lowest, row.highest + 1)]
    assert [n for n, _ in rolls] == list(range(roll.arrives + 1, roll.sides + 1))
    for row in roll.sinkings:
        places = [
            next(at for (at, _), bound in zip(each, bounds, strict=True) if n > bound)
            for n in (row.highest, row.lowest)
        ]
        assert places == [row.first, row.last]


def test_up_to_five_checks_have_a_row_each():
    # 0.9 to the powers 1 to 5 is 90, 81, 72.9, 65.6 and 59 in a hundred.
    roll = percentile_roll([checks(5, 18)])
    assert roll.arrives == 59
    assert [(row.lowest, row.first, row.last) for row in roll.sinkings] == [
        (60, 120, 120),
        (67, 115, 115),
        (74, 110, 110),
        (82, 105, 105),
        (91, 100, 100),
    ]


def test_many_checks_share_the_rows_about_evenly():
    sizes = [row.highest + 1 - row.lowest for row in percentile_roll([checks(40, 19)]).sinkings]
    assert len(sizes) == 5 and max(sizes) < 2 * min(sizes)


@pytest.mark.parametrize(("count", "sides"), [(4, None), (200, 1000), (10_000, 100)])
def test_a_nearly_certain_swim_takes_three_digits_or_is_not_offered(count, sides):
    roll = percentile_roll([Run(1, 1, count, Dice(3, 6, 17, tries=2))])  # 1 in 46,656 fails
    assert (roll and roll.sides) == sides


def test_checks_that_cannot_fail_are_not_counted():
    assert percentile_roll([checks(3, 15), checks(50, 20, 200)]) is None
    assert percentile_roll([checks(50, 20), checks(4, 15, 900)]).sinkings[-1].first == 900
