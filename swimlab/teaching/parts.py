"""What a chapter is made of."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.plots.drawing import Figure
from swimlab.wording.numbers import exact, typeset

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Guess:
    question: str
    choices: tuple[str, ...]
    right: int


@dataclass(frozen=True)
class Exercise:
    question: str
    answer: float
    worked: str
    mistakes: Mapping[str, float]  # a hint, and the wrong answer that earns it
    slack: float = 0.99  # a length may be rounded either way
    if_rounded_up: str = ""  # a hint, where the answer is a limit

    def mark(self, typed: str) -> tuple[bool, str]:
        number = typed.lower().rstrip("abcdefghijklmnopqrstuvwxyz. ") or typed
        number = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", number)  # as the lesson writes thousands
        given = float(exact(number, "Your answer"))
        # The nearest wins, so that a known mistake is never passed as a rounded right answer.
        hint, value = min(
            {"": self.answer, **self.mistakes}.items(),
            key=lambda pair: round(abs(pair[1] - given), 6),
        )
        if abs(value - given) > self.slack:
            return False, "Not quite."
        if not hint and given > self.answer + 0.01:
            hint = self.if_rounded_up
        return (False, f"Not quite. {hint}") if hint else (True, "Right!")


@dataclass(frozen=True)
class Chapter:
    tab: str
    title: str
    guess: Callable[[Rules], Guess]
    idea: Callable[[Rules], str]
    controls: tuple[str, ...]
    scene: Callable[[Rules, Values], tuple[str, Figure]]
    exercise: Callable[[Rules, Random], Exercise]


def number(rules: Rules, key: str) -> str:
    return typeset(rules[key])


def nearest_guess(question: str, truth: float, choices: Mapping[str, float]) -> Guess:
    right = min(choices, key=lambda choice: abs(choices[choice] - truth))
    return Guess(question, tuple(choices), list(choices).index(right))


def example(rules: Rules, dice: Random, wind: int = 0, **gear: Any) -> tuple[Swim, str]:
    """Give a swim for an exercise, and a caveat if these rules would stall it."""
    swimmer = Swimmer(dice.randint(9, 18), dice.randint(8, 17), **gear)
    attempt = swim(swimmer, wind=wind, rules=rules)
    if math.isinf(attempt.course.end):
        return attempt, ""
    moving = rules.changed({"readings.too_slow": "keeps_moving"})
    return swim(swimmer, wind=wind, rules=moving), " Leave the minimum speed aside."
