"""What a chapter is made of: a guess, a picture with its controls, and an exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, TypeVar

from swimlab.core.rules import Rules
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
SPELLINGS = {
    "hexes": "hex|hexes",
    "rounds": "rounds?",
    "lb": "lbs?|pounds?",
    "checks": "checks?|rolls?",
}


class Dealer(Random):
    """Deals an exercise's numbers. Old links hold answers to those of set 0."""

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


class Guess(NamedTuple):
    question: str
    choices: tuple[str, ...]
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

    def mark(self, typed: str) -> tuple[bool, str]:
        """An answer may be rounded either way, at as many decimals as it was typed with."""
        kind = measures.Kind(f"a number of {self.unit}", {SPELLINGS[self.unit]: 1})
        try:
            given = sum(number for number, _ in kind.parts(typed, "Your answer", self.unit))
        except ValueError as error:
            return False, str(error)
        last_digit = next((10**-places for places in (0, 1) if given * 10**places % 1 == 0), 0.01)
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
