"""Whether a draft meets each goal, and what the swim costs at the table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.tune.goals import MANY_ROLLS, Goal, Known, as_goals, modifier_title, shown_chance
from swimlab.words.table import DataFrame, Table
from swimlab.words.text import counted, listed
from swimlab.words.units import Units


@dataclass(frozen=True, repr=False)
class Check:
    """One goal under one rule set.

    `checks` and `rounds` are the rolls and the time that it takes to get there, for a population
    its median member's. `rounds` is infinity if the swim ends too soon.
    """

    goal: Goal
    chance: float
    checks: int
    rounds: float
    rules: Rules
    obstacle: str = ""  # why there are no figures, if there are none

    @property
    def is_judged(self) -> bool:
        return not self.obstacle

    @property
    def met(self) -> bool:
        return self.verdict == "met"

    @cached_property
    def verdict(self) -> str:
        """One of "met", "too low", "too high", "too many rolls" and "not judged"."""
        if not self.is_judged:
            return "not judged"
        if self.goal.miss(self.chance):
            return "too low" if self.chance < (self.goal.at_least or 0) else "too high"
        return "too many rolls" if self.goal.excess(self.checks) else "met"

    @cached_property
    def text(self) -> str:
        """The chance in words."""
        return "no answer" if self.obstacle else shown_chance(self.goal, self.chance)

    def __bool__(self) -> bool:
        return self.met

    def __repr__(self) -> str:
        return f"{self.goal.title(self.rules)}: {self.text}, {self.verdict}"


class Checks(tuple[Check, ...]):
    """What `check` gives: a `Check` for each goal, in order. It is true only if all are `met`."""

    @property
    def met(self) -> bool:
        return all(self)

    def to_frame(self) -> DataFrame:
        """Give a row for each goal."""
        headings = "name", "goal", "chance", "met", "checks", "rounds"
        rows = [
            (c.goal.name, c.goal.sentence(c.rules), c.chance, c.met, c.checks, c.rounds)
            for c in self
        ]
        return Table(headings, rows).to_frame()

    def __bool__(self) -> bool:
        return self.met

    def __repr__(self) -> str:
        rows = [(c.verdict, c.text, f"{c.checks:,}", c.goal.title(c.rules)) for c in self]
        return repr(Table(("result", "chance", "rolls", "goal"), rows))


def check(goals: Iterable[Goal], *, rules: Rules | None = None) -> Checks:
    """Give each goal's exact chance under the rules, whether it is met, and what it costs.

    >>> check([Goal(name="The Bosporus", distance=460, at_least=0.5)])
    result   chance  rolls  goal
    too low  0.8%    32     The Bosporus
    """
    return Checks(_check_one(goal, or_default(rules)) for goal in as_goals(goals))


def _check_one(goal: Goal, rules: Rules) -> Check:
    numbers = Numbers(rules)
    course, hexes = goal.typical.course(numbers), goal.hexes(numbers)
    chance = goal.chance(numbers) if goal.dice else course.chance(hexes)
    rolls, rounds = int(course.rolls(hexes)), float(course.rounds(hexes))
    return Check(goal, float(chance), rolls, rounds, rules)


_remembered = lru_cache(maxsize=512)(_check_one)  # an edit leaves all drafts but one as they were


def score(goal: Goal, rules: Rules, known: Known) -> Check:
    """Check a goal that may have been written for another draft, whose modifiers are `known`."""
    try:
        if names := [name for name in goal.all_modifiers if name not in rules.modifiers]:
            titles = (modifier_title(known[name]) if name in known else name for name in names)
            raise ValueError(f"This rule has no {listed(titles, 'or')}.")
        figures = _remembered(goal, rules)
    except ValueError as error:  # or else it has two modifiers of one group
        return Check(goal, math.nan, 0, math.inf, rules, obstacle=str(error))
    # Equal rules may differ in their names and titles, so these take the remembered ones' place.
    return figures if figures.rules is rules else replace(figures, rules=rules)


def tally(checks: Iterable[Check]) -> tuple[int, int]:
    """Count the goals that are met, and all the goals. A plain question is no goal."""
    wishes = [each.met for each in checks if not each.goal.is_question]
    return sum(wishes), len(wishes)


def is_a_chore(result: Check) -> bool:
    """Say whether a swim that is meant to be made takes many rolls, with no limit set on them."""
    goal = result.goal
    return result.checks > MANY_ROLLS and goal.most_rolls is None and not goal.is_meant_to_fail


def rolls_text(result: Check) -> str:
    return counted(result.checks, "roll") if result.checks else "no rolls"


def cost(result: Check, units: Units) -> list[str]:
    """Say what the swim takes, unless it is meant to fail and nobody will roll it to its end."""
    if math.isinf(result.rounds):
        return ["never arrives"]
    if result.checks > MANY_ROLLS and result.goal.is_meant_to_fail and result.met:
        return []
    remark = " (a lot)" if is_a_chore(result) else ""
    return [f"{rolls_text(result)}{remark},", units.time(result.rounds)]
