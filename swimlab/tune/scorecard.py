"""Whether a draft meets each goal, and what the swim costs at the table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.tune.goal_words import Known, distance_text, share_of, shown_chance, who_and_what
from swimlab.tune.goals import MANY_ROLLS, Goal, as_goals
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
    lacking: tuple[str, ...] = ()  # the titles of modifiers that these figures had to do without
    refusal: str = ""  # why there are no figures at all

    @property
    def is_judged(self) -> bool:
        """Whether the figures are for the goal as it is written."""
        return not self.lacking and not self.refusal

    @property
    def obstacle(self) -> str:
        """Say why the goal isn't judged, if it isn't."""
        if self.lacking:
            return f"It needs {listed(self.lacking)}, which this version of the rule doesn't have."
        return self.refusal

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
        return "no answer" if self.refusal else shown_chance(self.goal, self.chance)

    @cached_property
    def likely_last_roll(self) -> int | None:
        """For a long swim that is meant to fail, an early roll by which most tries have sunk."""
        if self.checks <= MANY_ROLLS or not self.goal.is_meant_to_fail:
            return None
        typical = self.goal.known_to(self.rules).typical
        passes = float(typical.course(Numbers(self.rules)).pass_chance)
        return next((roll for roll in range(1, MANY_ROLLS + 1) if passes**roll < 0.5), None)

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
    numbers = Numbers(or_default(rules))
    return Checks(_check_one(goal, numbers) for goal in as_goals(goals))


def _check_one(goal: Goal, numbers: Numbers) -> Check:
    course, hexes = goal.typical.course(numbers), goal.hexes(numbers)
    chance = goal.chance(numbers) if goal.dice else course.chance(hexes)
    rolls, rounds = int(course.rolls(hexes)), float(course.rounds(hexes))
    return Check(goal, float(chance), rolls, rounds, numbers.rules)


def score(goal: Goal, rules: Rules, known: Known) -> Check:
    """Check a goal that may have been written for another draft, whose modifiers are `known`."""
    names = [name for name in goal.all_modifiers if name not in rules.modifiers]
    lacking = tuple(known[name].title if name in known else name for name in names)
    try:
        figures = _remembered(goal, rules)
    except ValueError as error:  # it has two modifiers of one group
        return Check(goal, 0, 0, math.inf, rules, lacking, refusal=str(error))
    # Equal rules may differ in their names and titles, so these take the remembered ones' place.
    return replace(figures, goal=goal, rules=rules, lacking=lacking)


@lru_cache(maxsize=512)  # an edit leaves all drafts but one as they were
def _remembered(goal: Goal, rules: Rules) -> Check:
    return _check_one(goal.known_to(rules), Numbers(rules))


def tally(checks: Iterable[Check]) -> tuple[int, int]:
    """Count the goals that are met, and all the goals. A plain question is no goal."""
    wishes = [each.met for each in checks if not each.goal.is_question]
    return sum(wishes), len(wishes)


def is_a_chore(result: Check) -> bool:
    """Say whether a swim that is meant to be made takes many rolls, with no limit set on them."""
    goal = result.goal
    return result.checks > MANY_ROLLS and goal.most_rolls is None and not goal.is_meant_to_fail


def answer(result: Check, known: Known) -> str:
    """Say how the goal's swimmers fare, whatever was wished for."""
    goal = result.goal
    if goal.swimmer:
        return f"This swimmer's chance to swim {distance_text(goal)} is {result.text}."
    who, swim = who_and_what(goal, known, None)
    return f"{share_of(result.text, who)} can swim {swim}."


def rolls_text(result: Check) -> str:
    return counted(result.checks, "roll") if result.checks else "no rolls"


def cost(result: Check, units: Units) -> list[str]:
    """Say what the swim takes, such as “17 rolls” and “27 minutes”."""
    if math.isinf(result.rounds):
        return ["never arrives"]
    if result.likely_last_roll:
        return ["usually sinks", f"by roll {result.likely_last_roll}"]
    return [rolls_text(result), units.time(result.rounds)]


def cost_sentence(result: Check, units: Units) -> str:
    who = "They" if result.goal.swimmer else "An average swimmer"
    if math.isinf(result.rounds):
        return f"{who} would never arrive."
    if last := result.likely_last_roll:
        return f"{who} would face {rolls_text(result)}, but would most likely sink by roll {last}."
    return f"{who} would need {units.time(result.rounds)} and {rolls_text(result)}."
