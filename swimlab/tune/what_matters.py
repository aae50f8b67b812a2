"""What matters: how far each number and reading moves an answer, and which way."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from swimlab.core.odds import exceeds
from swimlab.core.parameters import ALLOWED, Reading, Value
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.tune.goals import Goal, question
from swimlab.tune.ranges import Floats, SearchRange, search_range, tunable_keys
from swimlab.words.text import one_of
from swimlab.words.units import Units

NUDGE = Fraction(1, 4)


def _chance(goal: Goal, numbers: Numbers, _: Units) -> float:
    return float(goal.chance(numbers))


def _safe_distance(goal: Goal, numbers: Numbers, units: Units) -> float:
    course = goal.course(numbers)
    hexes = goal.mean(np.minimum(course.check_at(1), course.end))
    return float(hexes * units.per_hex)


def _time(goal: Goal, numbers: Numbers, units: Units) -> float | None:
    rounds = goal.course(numbers).rounds(goal.hexes(numbers))
    arrives = np.isfinite(rounds)
    if not arrives.any():
        return None
    mean = goal.mean(np.where(arrives, rounds, 0)) / goal.mean(arrives)
    return float(mean * units.per_round)


def _rolls(goal: Goal, numbers: Numbers, _: Units) -> float:
    return float(goal.rolls(numbers))


ANSWERS: dict[str, Callable[[Goal, Numbers, Units], float | None]] = {
    "chance": _chance,
    "first check": _safe_distance,
    "time": _time,
    "rolls": _rolls,
}


@dataclass(frozen=True)
class Move:
    """One trial. `way` is "lower", "raise" or, for a reading, "switch"."""

    way: str
    value: Value
    value_text: str
    answer: float

    def __str__(self) -> str:
        return f"{self.way} to {self.value_text}"


@dataclass(frozen=True)
class Influence:
    """The answer `today`, and the `lowest` and `highest` that this key's `moves` gave.

    `value_text` is the key's own value today. `advice` is the move that brings a missed goal
    nearest, if any does. It stops short of a move that would overshoot.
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


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9)


def what_matters(
    *,
    distance: float | str,
    answer: str = "chance",
    dice: str = "3d6",
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
) -> list[Influence]:
    """Rank the numbers and readings by their effect on "chance", "first check", "time" or "rolls".

    Each number goes a quarter down and a quarter up, at least one step. A column of the speed
    table moves as one, and a reading tries each of its meanings. If nobody arrives there is no
    time to move, and the list is empty.

    >>> first = what_matters(distance=460)[0]
    >>> first.title, [str(move) for move in first.moves]
    ('Check die', ['lower to 15 sides', 'raise to 25 sides'])
    """
    asked = question(
        distance=distance,
        dice=dice,
        wind=wind,
        modifiers=modifiers,
        greased=greased,
        fins=fins,
        gills=gills,
    )
    return influences(asked, answer, rules)


def influences(
    goal: Goal, answer: str = "chance", rules: Rules | None = None, units: str = "hexes"
) -> list[Influence]:
    """Do as `what_matters` does, for a goal.

    >>> hero = Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.45)
    >>> {i.key: str(i.advice) for i in influences(hero)}["checks.die"]
    'lower to 15 sides'
    """
    rules, answer = or_default(rules), one_of(answer, ANSWERS, "answer")

    def measure(trial: dict[str, Value]) -> float | None:
        numbers = Numbers(rules, trial)
        told_in = Units(units, numbers["units.hex_feet"], numbers["units.round_seconds"])
        return ANSWERS[answer](goal, numbers, told_in)

    today = measure({})
    if today is None:
        return []
    unworn = [each for each in rules.modifiers.values() if each.name not in goal.all_modifiers]
    idle = {key for modifier in unworn for key in modifier.keys}
    miss = {"chance": goal.miss, "rolls": goal.excess}.get(answer)

    def influence_of(tried: SearchRange) -> Influence:
        def trying(way: str, value: Value) -> Move | None:
            result = today if tried.key in idle else measure({tried.key: value})
            return None if result is None else Move(way, value, tried.describe(value), result)

        moves = [move for nudge in _nudges(tried) if (move := trying(*nudge))]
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
            advice=_advice(tried, today, moves, trying, miss) if miss else None,
        )

    found = [influence_of(search_range(rules, key)) for key in tunable_keys(rules)]
    return sorted(found, key=lambda influence: -influence.swing)


def _nudges(tried: SearchRange) -> list[tuple[str, Value]]:
    if isinstance(tried.declared, Reading):
        return [("switch", option) for option in tried.declared.options if option != tried.today]
    today, step = Fraction(tried.today), tried.declared.search[2]
    move = step * max(1, round(abs(today) * NUDGE / step))
    is_allowed = ALLOWED[tried.declared.allowed][1]
    trials = ("lower", today - move), ("raise", today + move)
    return [(way, value) for way, value in trials if is_allowed(value)]


def _advice(
    tried: SearchRange,
    today: float,
    moves: list[Move],
    trying: Callable[[str, Value], Move | None],
    miss: Callable[[float], Floats],
) -> Move | None:
    if not miss(today):
        return None

    def overshoots(move: Move) -> bool:
        """An answer a little nearer today's would miss by less."""
        return bool(miss(move.answer - 1e-6 * (move.answer - today)) < miss(move.answer))

    trials = list(moves)
    for far in filter(overshoots, moves):
        if isinstance(tried.declared, Reading):
            continue
        # Close in on the goal from both sides, by whole steps.
        step, short, over = tried.declared.search[2], Fraction(tried.today), Fraction(far.value)
        while abs(over - short) > step:
            middle = short + step * int((over - short) / step / 2)
            trial = trying(far.way, middle)
            if trial is None:
                break
            trials.append(trial)
            short, over = (short, middle) if overshoots(trial) else (middle, over)
    helpful = [move for move in trials if exceeds(miss(today), miss(move.answer))]
    return min(helpful, key=lambda move: float(miss(move.answer)), default=None)
