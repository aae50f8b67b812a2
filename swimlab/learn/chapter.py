"""What a chapter is made of: a guess, a picture with its controls, and an exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from swimlab.core.rules import Rules, units_of
from swimlab.ui import shared_fields
from swimlab.ui.fields import Data, Fields, Slider, State, each_of
from swimlab.ui.markup import Content, Html
from swimlab.ui.screen import Screen
from swimlab.words import measures
from swimlab.words.numbers import rounded, whole
from swimlab.words.text import measured
from swimlab.words.units import Units

T = TypeVar("T")
MOST_ROUNDING = 0.1  # of the answer
MOST_SLIDERS = 20
FIELD = "Your answer"
KINDS: dict[str, measures.Kind[Any]] = {
    "hexes": measures.LENGTHS,
    "rounds": measures.TIMES,
    "lb": measures.WEIGHTS,
    "checks": measures.Kind("a number of checks, such as 4", {"checks?|rolls?": 1}),
}


class Dealer(Random):
    """Deals an exercise's numbers. Set 0 must never change: old links hold answers to it."""

    def __init__(self, seed: str, set_number: int) -> None:
        super().__init__(f"{seed} {set_number}" if set_number else seed)
        self.is_varied = bool(set_number)

    def varied(self, *options: T) -> T:
        """Choose among options of which set 0 has only the first."""
        return self.choice(options) if self.is_varied else options[0]

    def suited(self, dealt: T, suitable: Sequence[T]) -> T:
        """Deal again if a house rule leaves nothing to learn from what was dealt."""
        return self.choice(suitable) if suitable and dealt not in suitable else dealt


class Bar(NamedTuple):
    """An amount to draw, and how to say it."""

    label: str
    amount: float
    text: str


@dataclass(frozen=True)
class Choice:
    """It either names an `amount`, or `picks` the bars of the truth that it expects to win."""

    words: str
    amount: float | None = None
    picks: tuple[int, ...] = ()


@dataclass(frozen=True)
class Guess:
    question: str
    choices: tuple[Choice, ...]
    right: int
    truth: tuple[Bar, ...]


class Fact(NamedTuple):
    lead: str
    text: str
    modifier: str = ""  # the author's own that it is about


@dataclass(frozen=True)
class Exercise:
    question: str
    answer: float
    unit: str
    worked: str
    method: str  # the hint for a wrong answer that is no known mistake
    mistakes: Mapping[str, float]  # a hint, and the wrong answer that earns it
    if_rounded_up: str = ""  # a hint, where the answer is a limit
    modifiers: Sequence[str] = ()  # that the question names

    @property
    def solution(self) -> str:
        return measured(rounded(self.answer), self.unit)

    def mark(self, typed: str, rules: Rules) -> tuple[bool, str]:
        """An answer may be rounded either way, at as many decimals as it was typed with."""
        try:
            given, last_digit = _read(typed, self.unit, units_of(rules, "hexes"))
        except ValueError as error:
            return False, str(error)
        # The nearest wins, so that a known mistake is never passed as a rounded right answer.
        hint, value = min(
            {"": self.answer, **self.mistakes}.items(),
            key=lambda pair: round(abs(pair[1] - given), 6),
        )
        miss = round(abs(float(value) - given), 6)
        if miss >= last_digit or miss > MOST_ROUNDING * value:
            hint = f"That is too {'high' if given > self.answer else 'low'}. {self.method}"
        elif not hint and given > self.answer + 0.005:
            hint = self.if_rounded_up
        return (False, f"Not quite. {hint}") if hint else (True, "Right!")


def _read(typed: str, unit: str, units: Units) -> tuple[float, float]:
    """Give an answer in the exercise's unit, and how much its last digit is worth there."""
    number, _ = KINDS[unit].parts(typed, FIELD, unit)[0]
    readers: dict[str, Callable[[str, str], float]] = {
        "hexes": partial(measures.read_length, units=units),
        "rounds": partial(measures.read_time, units=units),
        "lb": measures.read_weight,
    }
    given = readers[unit](typed, FIELD) if unit in readers else float(number)
    digit = next((10**-places for places in (0, 1) if number * 10**places % 1 == 0), 0.01)
    return given, round(digit * given / number, 9) if number else digit


class Scene(NamedTuple):
    """A chapter's picture, the same thing in words, and the controls that move both."""

    moral: str  # true of what the picture now shows
    picture: Content
    words: str
    controls: Content
    unseen: str = ""  # what else the picture shows, for someone who can't see it
    result: object = None  # the library's own object
    workings: tuple[str, ...] = ()  # as a `Report` has them


@dataclass(frozen=True)
class Chapter:
    """Its parts are in the order that a learner meets them."""

    tab: str
    title: str
    guess: Callable[[Rules, Units], Guess]
    scene: Callable[[Screen], Scene]
    facts: Callable[[Rules], Sequence[Fact]]
    exercise: Callable[[Rules, Dealer], Exercise]
    fields: Fields  # of its scene


# Copies of the shared fields, so that a chapter changes nothing on another page.
STRENGTH = replace(shared_fields.STRENGTH, name="lesson_strength", default=13)
CONSTITUTION = replace(shared_fields.CONSTITUTION, name="lesson_constitution", default=15)
MOVED = Data[tuple[str, ...]](
    "moved",
    "The sliders that were moved",
    (),
    reader=lambda given: each_of(given, str, MOST_SLIDERS, "sliders"),
    packer=list,
)
# What one chapter leaves in these would spoil the next one's example.
EXAMPLE_FIELDS: Fields = (STRENGTH, CONSTITUTION, MOVED)


def lever(ui: Screen, key: Slider, example: int, highest: int = 0) -> tuple[int, Html]:
    """Give a slider that starts at an example which suits the rules in use, and its value."""
    value, moved = ui.state[key], ui.state[MOVED]
    if value == key.default and key.name not in moved:
        value = min(example, key.highest)
    shown = replace(
        key, default=value, highest=min(max(highest or key.highest, value), key.highest)
    )
    changed = {MOVED: sorted({*moved, key.name})}
    return value, ui.entry(shown, lambda given: {key: given, **changed})


MAX_NUMBER = 10**9


def counter(name: str, label: str, *, slot: str = "") -> Data[int]:
    def read(given: object) -> int:
        return whole(given, label, 0, MAX_NUMBER)

    return Data(name, label, 0, reader=read, slot=slot, linked=not slot)


OWN_SET = counter("own_set", "The browser's set", slot="progress")  # 0 where there is no browser
CLASS_SET = Data[int | None](
    "class_set",
    "The class's set",
    None,
    reader=lambda given: None if given is None else whole(given, "The set", 0, MAX_NUMBER),
)


def set_in_use(state: State) -> int:
    fixed = state[CLASS_SET]
    return state[OWN_SET] if fixed is None else fixed
