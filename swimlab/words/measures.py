"""Lengths, times, speeds, weights and loads as people type them: “a mile and a half”, “8 lb”."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from swimlab.words.numbers import amount, exact
from swimlab.words.text import quoted
from swimlab.words.units import Units

T = TypeVar("T")
LONGEST = 100
COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_WORDS = {word: Fraction(count) for count, word in enumerate(COUNTS)} | {
    "a": Fraction(1),
    "an": Fraction(1),
    "a hundred": Fraction(100),
    "a thousand": Fraction(1000),
    "a million": Fraction(10**6),
    "a billion": Fraction(10**9),
    "half": Fraction(1, 2),
    "a half": Fraction(1, 2),
    "a third": Fraction(1, 3),
    "quarter": Fraction(1, 4),
    "a quarter": Fraction(1, 4),
    "three quarters": Fraction(3, 4),
}
_IN_THOUSANDS = r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?"
_AND_A_PART = r"(.+?) and (a half|a quarter|three quarters)"


def plain(text: str) -> str:
    """Take away differences of letter case and spacing."""
    return " ".join(text.lower().replace("’", "'").replace("′", "'").split())


def spoken(text: str, field: str, *, has_thousands: bool = True) -> Fraction:
    """Read a number in figures or in words. 2,640 is taken for thousands if it `has_thousands`."""
    text = re.sub(r" (of )?an?$", "", text)  # a quarter of a mile
    if parts := re.fullmatch(_AND_A_PART, text):
        return spoken(parts[1], field) + _WORDS[parts[2]]
    if (word := text.replace("-", " ")) in _WORDS and not text.startswith("-"):
        return _WORDS[word]
    if re.fullmatch(_IN_THOUSANDS, text) and (has_thousands or "," not in text):
        text = text.replace(",", "").replace(" ", "")
    return exact(text, field)


class Kind(Generic[T]):
    """A kind of quantity. `units` gives each unit's spellings as a pattern, with its meaning.

    In a `large` unit, 1,250 may well be one and a quarter, so it is refused as unclear.
    """

    def __init__(self, examples: str, units: Mapping[str, T], large: str = "") -> None:
        self._examples, self._units, self._large = examples, units, large
        self.spellings = "|".join(units)

    @cached_property
    def _any_unit(self) -> re.Pattern[str]:  # slow to compile, and most swims are given numbers
        return re.compile(rf"(?<![a-z])({self.spellings})(?![a-z])\.?")

    def unit(self, spelling: str) -> T | None:
        for pattern, meaning in self._units.items():
            if re.fullmatch(pattern, spelling):
                return meaning
        return None

    def named_in(self, text: str) -> str:
        """Give the first unit in some plain text, as it is spelled there."""
        found = self._any_unit.search(text)
        return found[1] if found else ""

    def parts(self, given: str, field: str, bare: str) -> list[tuple[Fraction, T]]:
        """Give each number with its unit. A number alone is in the unit `bare`."""
        if len(given) > LONGEST:
            raise self.refusal(given, field)
        text = plain(given)
        sign = -1 if text.startswith(("-", "−")) else 1
        pairs = self._pairs(text[1:] if sign < 0 else text, bare)
        parts = []
        for number, spelling in pairs:
            unit = self.unit(spelling)
            if unit is None or number.startswith(("-", "−")):
                raise self.refusal(given, field)
            is_large = bool(re.fullmatch(self._large, spelling))
            try:
                parts.append((sign * spoken(number, field, has_thousands=not is_large), unit))
            except ValueError:
                if re.fullmatch(_IN_THOUSANDS, number):
                    raise  # it says how to type each of the two meanings
                raise self.refusal(given, field) from None
        return parts

    def refusal(self, given: object, field: str) -> ValueError:
        return ValueError(f"{field} must be a number, or {self._examples}, not {quoted(given)}.")

    def _pairs(self, text: str, bare: str) -> list[tuple[str, str]]:
        pairs: list[tuple[str, str]] = []
        start = 0
        for unit in self._any_unit.finditer(text):
            number = text[start : unit.start()]
            if pairs:  # 1 hour, and 30 min
                number = re.sub(r"^,? *(and )?", "", number)
            pairs.append((number.rstrip("- ").strip(), unit[1]))
            start = unit.end()
        rest = text[start:].strip(" :")
        if not pairs:
            return [(rest, bare)]
        if not rest:
            return pairs
        if len(pairs) == 1 and not pairs[0][0]:  # feet: 100
            return [(rest, pairs[0][1])]
        if part := re.fullmatch(_AND_A_PART, f"it {rest}"):  # a mile and a half
            return [*pairs, (part[2], pairs[-1][1])]
        return [*pairs, (rest, "")]


FEET_A_MILE = 5280
POUNDS_A_KILO = 1 / Fraction("0.45359237")


class Length(NamedTuple):
    amount: float
    system: str  # metres, feet or hexes


_KILOMETRES, _MILES = r"kms?|kilomet(?:re|er)s?", r"mi|miles?"
_LENGTH_UNITS = {
    r"ft|feet|foot|'": Length(1, "feet"),
    r"yds?|yards?": Length(3, "feet"),
    _MILES: Length(FEET_A_MILE, "feet"),
    r"m|met(?:re|er)s?": Length(1, "metres"),
    _KILOMETRES: Length(1000, "metres"),
    r"hex(?:es)?": Length(1, "hexes"),
}
_ROUND = 0  # in place of its seconds, which are for the rules to say
_SECONDS = {
    r"s|secs?|seconds?": 1,
    r"m|mins?|minutes?": 60,
    r"h|hrs?|hours?": 3600,
    r"days?": 86400,
    r"r|rds?|rnds?|rounds?": _ROUND,
}
_SPEED_UNITS = {
    r"kn|kts?|knots?": (Length(1852, "metres"), 3600),
    r"kph|kmh|kmph": (Length(1000, "metres"), 3600),
    r"mph": (Length(FEET_A_MILE, "feet"), 3600),
    r"fps": (Length(1, "feet"), 1),
    **{
        rf"(?:{spellings})\.?(?: ?/ ?| (?:an?|per|each) )(?:{period})": (length, seconds)
        for spellings, length in _LENGTH_UNITS.items()
        for period, seconds in _SECONDS.items()
    },
}
_KILOS, _STONE = r"kgs?|kilos?|kilogram(?:me)?s?", r"st|stones?"
_POUNDS = {r"lbs?|pounds?|#": Fraction(1), _KILOS: POUNDS_A_KILO, _STONE: Fraction(14)}
_PERCENT = r"(?:%|percent|per cent|pct)(?: (?:of )?(?:max|maximum|capacity)(?: load)?)?"

LENGTHS = Kind("a length such as 700 m or half a mile", _LENGTH_UNITS, f"{_KILOMETRES}|{_MILES}")
TIMES = Kind("a time such as 10 min or 5 rounds", _SECONDS)
SPEEDS = Kind("a speed such as 2 knots or 4 km/h", _SPEED_UNITS, ".*")
WEIGHTS = Kind("a weight such as 150 lb or 70 kg", _POUNDS, ".*")
_LOADS = Kind("a load such as 30%, 8 lb or 45/150", _POUNDS)
_OF_MAXIMUM = r"([\d.,]+ ?[^\d/%]*?) ?(?:/|out of|of) ?([\d.,]+[^\d%]*)"
_PART_OF_A_POUND = r"[1-7] ?/ ?[2-8]\b\D*"
_DOTTED_THOUSANDS = r"[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])"
_AS_PYTHON_WRITES = r"[0-9]{1,20}(\.[0-9]{1,40})?([eE](-[0-9]{1,3}|\+?[0-9]{1,2}))?"


def length_and_system(given: object, field: str, bare: str, *, signed: bool = False) -> Length:
    """Read a length where there are no rules to say how long a hex is.

    >>> length_and_system("half a mile", "Distance", "metres")
    Length(amount=2640.0, system='feet')
    """
    if not isinstance(given, str):
        return Length(amount(given, field, signed=signed), bare)
    parts = LENGTHS.parts(given, field, bare)
    system, *others = {unit.system for _, unit in parts}
    if others:
        raise LENGTHS.refusal(given, field)
    total = sum(number * int(unit.amount) for number, unit in parts)
    return Length(_checked(total, given, field, signed), system)


def read_length(given: object, field: str, units: Units, *, signed: bool = False) -> float:
    """Give a length in hexes. A number alone is in `units.system`.

    >>> read_length("2,640 feet", "Distance", Units("hexes", hex_feet=5, round_seconds=12))
    528.0
    """
    return _in_hexes(length_and_system(given, field, units.system, signed=signed), units)


def read_time(given: object, field: str, units: Units, *, bare: str = "rounds") -> float:
    """Give a time in rounds.

    >>> read_time("1 hour 30 min", "Time", Units("hexes", hex_feet=5, round_seconds=12))
    450.0
    """
    if not isinstance(given, str):
        return amount(given, field) * read_time("1", field, units, bare=bare)
    parts = TIMES.parts(given, field, bare)
    return _checked(sum(_in_rounds(float(n), seconds, units) for n, seconds in parts), given, field)


def read_speed(
    given: object, field: str, units: Units, *, bare: str = "hexes a round", signed: bool = False
) -> float:
    """Give a speed in hexes a round.

    >>> read_speed("50 ft a minute", "Current", Units("hexes", hex_feet=5, round_seconds=12))
    2.0
    """
    if not isinstance(given, str):
        speed = amount(given, field, signed=signed)
        return speed if bare == "hexes a round" else speed * read_speed("1", "", units, bare=bare)
    (number, (length, seconds)), *others = SPEEDS.parts(given, field, bare)
    if others:
        raise SPEEDS.refusal(given, field)
    one = _in_hexes(length, units) / _in_rounds(1, seconds, units)
    return _checked(number, given, field, signed) * one


def read_weight(given: object, field: str, *, bare: str = "lb", positive: bool = False) -> float:
    """Give a weight in pounds.

    >>> read_weight("12 st 7 lb", "Body weight"), round(read_weight("70 kg", "Body weight"))
    (175.0, 154)
    """
    if not isinstance(given, str):
        pounds = 1 if bare == "lb" else WEIGHTS.parts("1", field, bare)[0][1]
        return amount(given, field, positive=positive) * pounds
    text = given.strip()
    is_in_pounds = WEIGHTS.unit(WEIGHTS.named_in(plain(text[:LONGEST])) or bare) == 1
    if is_in_pounds and (dotted := re.match(_DOTTED_THOUSANDS, text)):
        raise ValueError(
            f"{field}: {quoted(dotted[0])} can be read two ways. "
            f"Type {dotted[0].replace('.', '')} or {in_full(float(dotted[0]))}."
        )
    if re.search(r"\d ?/ ?([2-9]\d|\d{3})", text[:LONGEST]):  # no fraction of a pound is so fine
        raise ValueError(f"{field}: {quoted(text)} isn't one weight. Give a load like that alone.")
    # Every digit counts, so that what was saved comes back.
    if saved := re.fullmatch(rf"({_AS_PYTHON_WRITES})(?: (?P<unit>lb|kg))?", text):
        return read_weight(float(saved[1]), field, bare=saved["unit"] or bare, positive=positive)
    total = sum(number * pounds for number, pounds in WEIGHTS.parts(given, field, bare))
    if positive and total <= 0:
        raise ValueError(f"{field} must be above 0, not {quoted(given)}.")
    return _checked(total, given, field)


def read_percent(given: object, field: str, *, bare: str = "percent") -> float | None:
    """Read a load such as 4% or 45/150, or give None for a weight. `bare` may be a unit of weight.

    >>> read_percent("45/150", "Load"), read_percent("8 lb", "Load")
    (30.0, None)
    """
    if not isinstance(given, str):
        return amount(given, field) if bare == "percent" else None
    if len(given) > LONGEST:
        raise _LOADS.refusal(given, field)
    text = plain(given)
    is_weight = bare != "percent" or bool(WEIGHTS.named_in(text))
    parts = re.fullmatch(_OF_MAXIMUM, text)
    if parts and not (is_weight and re.fullmatch(_PART_OF_A_POUND, text)):
        return _share_of_maximum(parts[1], parts[2], field)
    number = re.sub(rf"^% ?| ?{_PERCENT}$", "", text)
    if is_weight and number == text:
        return None
    if re.fullmatch(_AS_PYTHON_WRITES, number):
        return float(number)
    try:
        percent = exact(number, field, decimal_comma=True)
    except ValueError:
        raise _LOADS.refusal(given, field) from None
    return _checked(percent, given, field)


def in_full(weight: float) -> str:
    """Write a weight or a load so that it reads back to the last digit."""
    text = repr(abs(float(weight))).removesuffix(".0")
    return text + "0" if re.fullmatch(_DOTTED_THOUSANDS, text) else text


def _share_of_maximum(carried: str, most: str, field: str) -> float:
    """In 45/150 kg, and in 45 kg/150, the one unit serves for both."""
    bare = WEIGHTS.named_in(f"{carried} {most}") or "lb"
    maximum = read_weight(most, field, bare=bare)
    if not maximum:
        raise ValueError(f"{field}: the maximum in {quoted(f'{carried}/{most}')} must be above 0.")
    return 100 * read_weight(carried, field, bare=bare) / maximum


def _in_hexes(length: Length, units: Units) -> float:
    if length.system == "hexes":
        return length.amount
    return float(length.amount / Units(length.system, units.hex_feet, units.round_seconds).per_hex)


def _in_rounds(count: float, seconds: int, units: Units) -> float:
    return count if seconds == _ROUND else count * seconds / units.round_seconds


def _checked(total: Fraction | float, given: str, field: str, signed: bool = False) -> float:
    if total < 0 and not signed:
        raise ValueError(f"{field} must be 0 or more, not {quoted(given)}.")
    return float(total)
