"""What can be tuned, as declared in defaults.toml."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import files

import numpy as np

from swimlab.wording.numbers import MAX_CHARACTERS, exact, fraction_text
from swimlab.wording.text import one_of, quoted

PACES = ("sprint", "sustained", "exhausted")
SCORES = range(1, 26)
ALL_SCORES = np.array(SCORES)
Value = Fraction | str

# Beyond these, floating point could no longer keep the rule's promise of 1e-9.
LARGEST = 1_000_000
SMALLEST = Fraction(1, LARGEST)

ALLOWED: dict[str, tuple[str, Callable[[Fraction], bool]]] = {
    "positive": ("above 0", lambda x: x >= SMALLEST),
    "percent": ("0 or more", lambda x: x >= 0),
    "loss": ("0 or more, and under 100", lambda x: 0 <= x <= 100 - SMALLEST),
    "whole": ("a whole number", lambda x: x.denominator == 1),
    "count": ("a whole number above 0", lambda x: x.denominator == 1 and x > 0),
    "score": ("a whole number from 0 to 25", lambda x: x.denominator == 1 and 0 <= x <= 25),
}


@dataclass(frozen=True)
class Number:
    key: str
    title: str
    default: Fraction
    label: str
    unit: str
    allowed: str
    search: tuple[Fraction, ...]
    meaning: str

    def read(self, given: object) -> Fraction:
        field = f"{self.title} ({self.key})"
        typed = given.rstrip("% ") if isinstance(given, str) and self.unit == "%" else given
        value = exact(typed, field)
        words, is_allowed = ALLOWED[self.allowed]
        if not is_allowed(value):
            raise ValueError(f"{field} must be {words}, not {quoted(given)}.")
        if abs(value) > LARGEST or len(fraction_text(value)) > MAX_CHARACTERS:
            raise ValueError(
                f"{field} must be within {LARGEST:,} and fit in {MAX_CHARACTERS} characters, "
                f"not {quoted(given)}."
            )
        return value

    def describe(self, value: Value) -> str:
        text = value_text(value)
        if self.unit == "strength":
            return f"strength {text}"
        return text + ("%" if self.unit == "%" else f" {self.unit}")


@dataclass(frozen=True)
class Reading:
    key: str
    title: str
    options: Mapping[str, str]
    label = "assumed"

    @property
    def default(self) -> str:
        return next(iter(self.options))

    def read(self, given: object) -> str:
        return one_of(str(given).strip().replace(" ", "_"), self.options, self.key)

    def describe(self, value: Value) -> str:
        return f"“{str(value).replace('_', ' ')}”"


def value_text(value: Value) -> str:
    return value if isinstance(value, str) else fraction_text(value)


def speed_key(strength: int, pace: str) -> str:
    return f"speeds.{strength}.{pace}"


def _declared() -> Iterator[Number | Reading]:
    data = tomllib.loads(files("swimlab.core").joinpath("defaults.toml").read_text("utf-8"))

    def number(key: str, default: object, search: list[object], **words: str) -> Number:
        limits = tuple(exact(limit, key) for limit in search)
        return Number(key=key, default=exact(default, key), search=limits, **words)

    yield from (number(key, **entry) for key, entry in data["numbers"].items())
    yield from (Reading(key, **entry) for key, entry in data["readings"].items())
    table = data["speeds"]
    for strength, row in table["rows"].items():
        for pace, speed in zip(PACES, row, strict=True):
            key = speed_key(strength, pace)
            yield number(
                key,
                speed,
                table["search"],
                title=f"{pace.capitalize()} speed at strength {strength}",
                label="stated" if key in table["stated"] else "assumed",
                unit=table["unit"],
                allowed=table["allowed"],
                meaning="A cell of the speed table.",
            )


TUNABLES = {tunable.key: tunable for tunable in _declared()}
SPEED_KEYS = tuple(key for key in TUNABLES if key.startswith("speeds."))
READINGS = {key: t for key, t in TUNABLES.items() if isinstance(t, Reading)}
NUMBERS = {key: t for key, t in TUNABLES.items() if isinstance(t, Number) and key not in SPEED_KEYS}


def tunable(key: object) -> Number | Reading:
    return TUNABLES[one_of(key, TUNABLES, "key")]
