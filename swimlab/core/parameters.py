"""The numbers and readings of the rule, as defaults.toml declares them."""

import pkgutil
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np

from swimlab.words.numbers import MAX_CHARACTERS, exact, fraction_text, number_text
from swimlab.words.text import measured, one_of, quoted

PACES = ("sprint", "sustained", "exhausted")
SCORES = range(1, 26)
ALL_SCORES = np.array(SCORES)
Value = Fraction | str
LABELS = {  # where a value came from, as it is stored and as users see it
    "stated": "2015 rule",
    "inferred": "Smolensk's other rules",
    "assumed": "our estimate",
    "yours": "you set this",
}

# Beyond these, floating point could no longer keep the rule's promise of 1e-9.
LARGEST = 1_000_000
SMALLEST = Fraction(1, LARGEST)


def _whole_from(lowest: int, highest: int) -> tuple[str, Callable[[Fraction], bool]]:
    words = f"a whole number from {lowest} to {highest}"
    return words, lambda x: x.denominator == 1 and lowest <= x <= highest


ALLOWED: dict[str, tuple[str, Callable[[Fraction], bool]]] = {
    "positive": ("above 0", lambda x: x >= SMALLEST),
    "percent": ("0 or more", lambda x: x >= 0),
    "loss": ("0 or more, and under 100", lambda x: 0 <= x <= 100 - SMALLEST),
    "change": ("above -100", lambda x: x >= SMALLEST - 100),
    "whole": ("a whole number", lambda x: x.denominator == 1),
    "count": ("a whole number above 0", lambda x: x.denominator == 1 and x > 0),
    "score": _whole_from(0, 25),
    "dice": _whole_from(1, 10),
    "tries": _whole_from(1, 5),
    "extra_tries": _whole_from(0, 4),
}


@dataclass(frozen=True)
class Quantity:
    """The declaration of a number. `search` is the lowest, highest and step that are tried."""

    key: str
    title: str
    group: str
    default: Fraction
    label: str
    unit: str
    allowed: str
    search: tuple[Fraction, ...]
    meaning: str
    optional: bool = False

    def read(self, given: object, field: str = "") -> Fraction:
        """`field` is what a refusal calls this number, in place of its title and key."""
        field = field or f"{self.title} ({self.key})"
        typed = given.rstrip("% ") if isinstance(given, str) and self.unit == "%" else given
        value = exact(typed, field)
        words, is_allowed = ALLOWED[self.allowed]
        if not is_allowed(value):
            raise ValueError(f"{field} must be {words}, not {quoted(given)}.")
        if abs(value) > LARGEST or len(fraction_text(value)) > MAX_CHARACTERS:
            raise ValueError(
                f"{field} can be at most {LARGEST:,}, in at most {MAX_CHARACTERS} characters, "
                f"not {quoted(given)}."
            )
        return value

    def describe(self, value: Value) -> str:
        text = shown_text(Fraction(value))
        if self.unit == "Strength":
            return f"Strength {text}"
        if self.unit == "dice" and value == 1:
            return "1 die"
        return text + "%" if self.unit == "%" else measured(text, self.unit)


@dataclass(frozen=True)
class Reading:
    """The declaration of a choice between meanings of the 2015 rule."""

    key: str
    title: str
    group: str
    options: Mapping[str, str]  # each value, and what it means
    short: Mapping[str, str]
    label = "assumed"
    optional = False

    @property
    def default(self) -> str:
        return next(iter(self.options))

    def read(self, given: object) -> str:
        return one_of(str(given).strip().replace(" ", "_"), self.options, self.key)

    def describe(self, value: Value) -> str:
        return self.short[str(value)]


Tunable = Quantity | Reading
Origin = Literal["filled", "scaled"]  # a speed that we interpolated, or a multiple of one of ours


class Entry(NamedTuple):
    """One value as it is saved."""

    value: Any  # not yet checked, when it comes from a file
    label: str
    origin: Origin | None = None


class Saved(NamedTuple):
    """A rule set as a file or a link holds it."""

    name: str
    modifiers: Mapping[str, Mapping[str, Any]]  # the title, group and in_sprint of each own one
    entries: Mapping[str, Entry]


def value_text(value: Value) -> str:
    """Write a value for people to read and edit."""
    return value if isinstance(value, str) else number_text(value)


def shown_text(value: Fraction) -> str:
    """Write a number for a sentence, where thousands have their commas."""
    return f"{int(value):,}" if value.denominator == 1 else number_text(value)


def stored_text(value: Value) -> str:
    """Write a value as files and links hold it."""
    return value if isinstance(value, str) else fraction_text(value)


def speed_key(strength: int, pace: str) -> str:
    return f"speeds.{strength}.{pace}"


def quantity(key: str, default: object, search: list[object], **rest: Any) -> Quantity:
    """Make a declaration from its table in defaults.toml."""
    return Quantity(key, default=_number(default), search=tuple(map(_number, search)), **rest)


@cache  # the speed table says the same few many times
def _number(written: object) -> Fraction:
    return exact(written, "A default")


def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data(__name__, name) or b"").decode())


DECLARED = data_file("defaults.toml")


def _declared() -> Iterator[Tunable]:
    yield from (quantity(key, **entry) for key, entry in DECLARED["numbers"].items())
    yield from (Reading(key, **entry) for key, entry in DECLARED["readings"].items())
    table = DECLARED["speeds"]
    for strength, row in table["rows"].items():
        for pace, speed in zip(PACES, row, strict=True):
            key = speed_key(strength, pace)
            yield quantity(
                key,
                speed,
                table["search"],
                title=f"{pace.capitalize()} speed at Strength {strength}",
                group=table["group"],
                label="stated" if key in table["stated"] else "assumed",
                unit=table["unit"],
                allowed=table["allowed"],
                meaning="Hexes swum in one round.",
            )


TUNABLES = {parameter.key: parameter for parameter in _declared()}
SPEED_KEYS = tuple(speed_key(strength, pace) for strength in SCORES for pace in PACES)
SPEED_CELLS = {pace: tuple(speed_key(strength, pace) for strength in SCORES) for pace in PACES}
COLUMN_KEYS = {pace: f"speeds.{pace}" for pace in PACES}  # in a trial, a factor on the column
READINGS = {key: t for key, t in TUNABLES.items() if isinstance(t, Reading)}
QUANTITIES = {
    key: t for key, t in TUNABLES.items() if isinstance(t, Quantity) and key not in SPEED_KEYS
}
