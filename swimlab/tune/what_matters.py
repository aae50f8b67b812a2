"""What matters: how far each number and reading moves an answer, and which way."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape

import numpy as np

from swimlab.core.odds import exceeds
from swimlab.core.parameters import ALLOWED, Reading, Value
from swimlab.core.rules import Numbers, Rules, or_default, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.tune.bounds import heeds
from swimlab.tune.goals import Goal, question, shown_chance
from swimlab.tune.ranges import REAL_DICE, SearchRange, search_range, tunable_keys
from swimlab.words.numbers import rounded
from swimlab.words.table import DataFrame, Table
from swimlab.words.text import capital, counted, listed, one_of
from swimlab.words.units import Units

NUDGE = Fraction(1, 4)
MOVES_ADVISED = 3
ANSWERS = {
    "chance": "the chance",
    "first check": "the distance to the first check",
    "time": "the time",
    "rolls": "the number of rolls",
}


def _measured(answer: str, goal: Goal, numbers: Numbers, system: str) -> float | None:
    if answer == "chance":
        return float(goal.chance(numbers))
    if answer == "rolls":
        return float(goal.rolls(numbers))
    units = Units(system, numbers["units.hex_feet"], numbers["units.round_seconds"])
    course = goal.course(numbers)
    if answer == "first check":
        return float(goal.mean(np.minimum(course.check_at(1), course.end)) * units.per_hex)
    rounds = course.rounds(goal.hexes(numbers))
    arrives = np.isfinite(rounds)
    if not arrives.any():
        return None
    return float(goal.mean(np.where(arrives, rounds, 0)) / goal.mean(arrives) * units.per_round)


@dataclass(frozen=True)
class Move:
    """One trial. `way` is "lower", "raise" or, for a reading, "switch"."""

    way: str
    value: Value
    value_text: str
    answer: float

    @property
    def target(self) -> str:
        return f"“{self.value_text}”" if self.way == "switch" else self.value_text


@dataclass(frozen=True)
class Influence:
    """The answer `today`, and the `lowest` and `highest` that this key's `moves` gave.

    `value_text` is the key's own value today. `advice` is the move that brings a missed goal
    nearest, if any does. It may be a shorter move, if a long one would overshoot.
    """

    key: str
    title: str
    label: str
    today: float
    lowest: float
    highest: float
    value_text: str = ""
    moves: tuple[Move, ...] = ()
    advice: Move | None = None

    @property
    def swing(self) -> float:
        return 0.0 if _same(self.lowest, self.highest) else self.highest - self.lowest


class Influences(list[Influence]):
    """What `what_matters` gives: a list from the most to the least, which shows as a table."""

    def __init__(self, found: Iterable[Influence], goal: Goal, answer: str, units: Units) -> None:
        super().__init__(sorted(found, key=lambda each: -each.swing))
        self._goal, self._answer, self._units = goal, answer, units

    @property
    def headline(self) -> str:
        """Say which number matters most."""
        if not self:
            return "Nobody gets there, so there is no time to compare."
        top, what = self[0], ANSWERS[self._answer]
        if not top.swing:
            return f"No small change to one number makes a difference to {what}."
        first, *equals = (f"“{each.title}”" for each in self if _same(each.swing, top.swing))
        words = f"The setting that matters most is {first}."
        words += f" {capital(what)} is now {self._shown(top.today)}."
        for move in top.moves:
            if top.key != "checks.die" or move.value in REAL_DICE:
                words += f" With {move.target} it would be {self._shown(move.answer)}."
        return f"{words} The effect of {listed(equals)} is just as big." if equals else words

    @property
    def advice(self) -> list[str]:
        """Word the few moves that bring a missed goal nearest."""
        miss = self._goal.excess if self._answer == "rolls" else self._goal.miss
        advised = [(each.title, each.advice) for each in self if each.advice]
        advised.sort(key=lambda pair: float(miss(pair[1].answer)))
        return [
            f"{capital(move.way)} “{title}” to {move.target}. "
            f"{capital(ANSWERS[self._answer])} is then {self._shown(move.answer)}."
            for title, move in advised[:MOVES_ADVISED]
        ]

    def to_frame(self) -> DataFrame:
        """Give a row for each key."""
        headings = "key", "title", "label", "today", "lowest", "highest", "swing"
        rows = [[getattr(each, name) for name in headings] for each in self]
        return Table(headings, rows).to_frame().set_index("key")

    def _shown(self, answer: float) -> str:
        if self._answer == "chance":
            return shown_chance(self._goal, answer)
        if self._answer == "first check":
            return self._units.distance(answer / self._units.per_hex)
        if self._answer == "time":
            return self._units.time(answer / self._units.per_round)
        return counted(rounded(answer), "roll")

    def _table(self) -> Table:
        rows = [
            (each.title, each.value_text, self._shown(each.lowest), self._shown(each.highest))
            for each in self
            if each.swing
        ]
        return Table(("number", "its value now", "lowest result", "highest result"), rows)

    def __repr__(self) -> str:
        return f"{self.headline}\n{self._table()!r}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.headline)}</p>{self._table()._repr_html_()}"


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9)


def what_matters(
    *,
    distance: float | str,
    answer: str = "chance",
    dice: str = "3d6",
    swimmer: Swimmer | None = None,
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
) -> Influences:
    """Rank the numbers and readings by their effect on "chance", "first check", "time" or "rolls".

    It is for one `swimmer`, or for all whose scores are rolled on `dice`. Each number goes a
    quarter down and a quarter up, at least one step. A column of the speed table is scaled as one,
    and a reading tries each of its meanings. If nobody arrives, the list for "time" is empty.

    >>> [each.key for each in what_matters(distance=460, swimmer=sl.Swimmer(16, 17))[:2]]
    ['endurance.sustained', 'checks.die']
    """
    asked = question(
        distance=distance,
        dice=dice,
        swimmer=swimmer,
        wind=wind,
        modifiers=modifiers,
        greased=greased,
        fins=fins,
        gills=gills,
    )
    return influences(asked, answer, rules)


def influences(
    goal: Goal, answer: str = "chance", rules: Rules | None = None, units: str = "hexes"
) -> Influences:
    """Do as `what_matters` does, for a goal."""
    rules, answer = or_default(rules), one_of(answer, ANSWERS, "answer")
    today = _measured(answer, goal, Numbers(rules), units)
    if today is None:
        return Influences([], goal, answer, units_of(rules, units))
    miss = {"chance": goal.miss, "rolls": goal.excess}.get(answer)

    def influence_of(tried: SearchRange) -> Influence:
        def trying(nudges: Iterable[tuple[str, Value]]) -> Iterator[Move]:
            for way, value in nudges:
                trial, counts = Numbers(rules, {tried.key: value}), heeds(goal, tried.key, rules)
                result = _measured(answer, goal, trial, units) if counts else today
                if result is not None:
                    yield Move(way, value, tried.describe(value), result)

        moves, advice = list(trying(_nudges(tried, NUDGE))), None
        if miss and miss(today):
            helpful = [m for m in trying(_advisable(tried)) if exceeds(miss(today), miss(m.answer))]
            advice = min(helpful, key=lambda move: float(miss(move.answer)), default=None)
        answers = [today, *(move.answer for move in moves)]
        return Influence(
            key=tried.key,
            title=tried.title,
            label=tried.label,
            today=today,
            lowest=min(answers),
            highest=max(answers),
            value_text=tried.describe(tried.today),
            moves=tuple(moves),
            advice=advice,
        )

    found = [influence_of(search_range(rules, key)) for key in tunable_keys(rules)]
    return Influences(found, goal, answer, units_of(rules, units))


def _nudges(tried: SearchRange, share: Fraction) -> list[tuple[str, Value]]:
    if isinstance(tried.declared, Reading):
        return [("switch", option) for option in tried.declared.options if option != tried.today]
    today, step = Fraction(tried.today), tried.declared.search[2]
    move = step * max(1, round(abs(today) * share / step))
    is_allowed = ALLOWED[tried.declared.allowed][1]
    trials = ("lower", today - move), ("raise", today + move)
    return [(way, value) for way, value in trials if is_allowed(value)]


def _advisable(tried: SearchRange) -> Iterable[tuple[str, Value]]:
    """List the moves to advise from, with the shortest first."""
    if tried.key == "checks.die":  # nobody owns a die with 17 sides
        now = Fraction(tried.today)
        sides = sorted(map(Fraction, REAL_DICE), key=lambda each: abs(each - now))
        return [("lower" if each < now else "raise", each) for each in sides]
    shares = NUDGE / 4, NUDGE / 2, NUDGE
    return dict.fromkeys(nudge for share in shares for nudge in _nudges(tried, share))
