"""Each choice of sentence about a goal's cost, from both sides."""

import subprocess
import sys
from dataclasses import replace

import pytest

import swimlab as sl
from swimlab.core.rules import units_of
from swimlab.tune.scorecard import cost, is_a_chore, score, tally

RULES = sl.Rules()
HEXES = units_of(RULES, "hexes")
# The hero's 31st check falls at 368 + 31 x 9 hexes.
LONG = sl.Goal(distance=648, swimmer=sl.Swimmer(16, 16))


@pytest.mark.parametrize(
    ("changes", "is_chore", "is_shown"),
    [
        ({}, True, True),
        ({"distance": 647}, False, True),
        ({"most_rolls": 31}, False, True),
        ({"at_most": 0.5}, False, False),
        ({"at_most": 0.5, "distance": 647}, False, True),
        ({"at_most": 0.51}, True, True),
        ({"at_most": 0.5, "at_least": 1e-6}, True, True),
    ],
)
def test_a_long_swim_is_a_chore_unless_it_is_meant_to_fail(changes, is_chore, is_shown):
    (result,) = sl.check([replace(LONG, **changes)])
    words = " ".join(cost(result, HEXES))
    assert (is_a_chore(result), "a lot" in words, bool(words)) == (is_chore, is_chore, is_shown)


@pytest.mark.parametrize(("constitution", "rolls"), [(19, 7), (20, 0)])
def test_a_check_that_cant_fail_costs_no_roll(constitution, rolls):
    # Constitution 19 is spent after 437 hexes, and rolls every 10.
    goal = sl.Goal(distance=510, swimmer=sl.Swimmer(18, constitution), most_rolls=0)
    (result,) = sl.check([goal])
    assert (result.checks, result.met) == (rolls, rolls == 0)


def test_a_goal_that_a_draft_cant_be_judged_by_is_missed():
    ranks = RULES.with_modifier("a", title="Amateur", group="rank").with_modifier("b", group="rank")
    easy = sl.Goal(distance=1, at_least=0.5)
    lacking = score(replace(easy, modifiers=["a"]), RULES, ranks.modifiers)
    refused = score(replace(easy, modifiers=["a", "b"]), ranks, ranks.modifiers)
    assert lacking.text == refused.text == "no answer"
    assert "Amateur" in lacking.obstacle and "rank" in refused.obstacle
    others = sl.check([easy, sl.Goal(distance=1)])
    assert tally([lacking, refused, *others]) == (1, 3)


def test_the_library_never_loads_the_pages_kit():
    names = "audit, check, fit, publish, read_goals, solve, sweep, what_matters"
    code = f"import sys; from swimlab import {names}; assert 'swimlab.ui' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
