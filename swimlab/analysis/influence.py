"""What matters: how far each number and reading moves an answer."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from swimlab.analysis.population import Question, average
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.tunables import ALLOWED, PACES, QUANTITIES, READINGS, SCORES, Quantity, speed_key
from swimlab.wording.numbers import amount
from swimlab.wording.text import one_of

NUDGE = Fraction(1, 4)


def _safe_distance(question: Question, numbers: Numbers) -> float:
    course = question.course(numbers)
    hexes = average(np.minimum(course.check_at(1), course.end), question.dice)
    return float(hexes * question.units_under(numbers).per_hex)


def _time(question: Question, numbers: Numbers) -> float:
    rounds = question.course(numbers).rounds(question.hexes(numbers))
    arrives = np.isfinite(rounds)
    if not arrives.any():
        return math.nan
    mean = average(np.where(arrives, rounds, 0), question.dice) / average(arrives, question.dice)
    return float(mean * question.units_under(numbers).per_round)


ANSWERS: dict[str, Callable[[Question, Numbers], float]] = {
    "chance": Question.share,
    "first check": _safe_distance,
    "time": _time,
}


@dataclass(frozen=True)
class Influence:
    """The answer `today`, and the `lowest` and `highest` that this key's trials gave."""

    key: str
    title: str
    label: str
    today: float
    lowest: float
    highest: float

    @property
    def swing(self) -> float:
        same = math.isclose(self.lowest, self.highest, rel_tol=1e-9)
        return 0.0 if same else self.highest - self.lowest


def what_matters(
    *,
    distance: float,
    answer: str = "chance",
    dice: str = "3d6",
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
) -> list[Influence]:
    """Rank the numbers and readings by how far they move "chance", "first check" or "time".

    Each number goes a quarter down and a quarter up, at least one step. A column of the speed
    table moves as one, and a reading tries each of its meanings.
    """
    hexes = amount(distance, "Distance")
    question = Question(
        distance=hexes, dice=dice, wind=wind, greased=greased, fins=fins, gills=gills
    )
    return influences(question, answer, or_default(rules))


def influences(question: Question, answer: str, rules: Rules) -> list[Influence]:
    measure = ANSWERS[one_of(answer, ANSWERS, "answer")]
    today = measure(question, Numbers(rules))
    found = []
    for key, title, label, trials in _trials(rules):
        answers = [today, *(measure(question, Numbers(rules, trial)) for trial in trials)]
        answers = [each for each in answers if not math.isnan(each)] or [0.0]  # nobody arrived
        found.append(Influence(key, title, label, today, min(answers), max(answers)))
    return sorted(found, key=lambda influence: -influence.swing)


def _trials(rules: Rules) -> Iterator[tuple[str, str, str, Sequence[Mapping[str, object]]]]:
    for key, number in QUANTITIES.items():
        yield key, number.title, rules.label(key), [{key: v} for v in _nudged(number, rules[key])]
    for key, reading in READINGS.items():
        yield key, reading.title, rules.label(key), [{key: option} for option in reading.options]
    for pace in PACES:
        cells = [speed_key(strength, pace) for strength in SCORES]
        label = "assumed" if "assumed" in map(rules.label, cells) else "yours"
        scaled = [{c: float(rules[c] * (1 + move)) for c in cells} for move in (-NUDGE, NUDGE)]
        yield f"speeds.{pace}", f"{pace.capitalize()} speeds", label, scaled


def _nudged(number: Quantity, value: Fraction) -> list[Fraction]:
    step = number.search[2]
    move = step * max(1, round(abs(value) * NUDGE / step))
    is_allowed = ALLOWED[number.allowed][1]
    return [trial for trial in (value - move, value + move) if is_allowed(trial)]
