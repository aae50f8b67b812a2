"""Hexes and rounds, told in the units that a reader chose."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from swimlab.words.numbers import places_shown, rounded
from swimlab.words.text import counted, one_of

Feet: TypeAlias = Any  # a number, or an array while many sizes of hex are tried

SYSTEMS = ("metres", "feet", "hexes")
METRES_A_FOOT = 0.3048


def spelled_out(system: object) -> object:
    return {"m": "metres", "meters": "metres", "ft": "feet"}.get(str(system).lower(), system)


@dataclass(frozen=True)
class Units:
    """Words hexes and rounds as metres, feet or themselves.

    >>> metres = Units("metres", hex_feet=5, round_seconds=12)
    >>> metres.distance(400), metres.time(120)
    ('610 m', '24 minutes')
    """

    system: str
    hex_feet: Feet
    round_seconds: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "system", one_of(spelled_out(self.system), SYSTEMS, "units"))

    @property
    def per_hex(self) -> Feet:
        feet = self.hex_feet
        return {"metres": feet * METRES_A_FOOT, "feet": feet, "hexes": 1.0}[self.system]

    @property
    def per_round(self) -> float:
        return 1.0 if self.system == "hexes" else self.round_seconds / 60

    @property
    def time_name(self) -> str:
        return "rounds" if self.system == "hexes" else "minutes"

    @property
    def per_speed(self) -> float:
        return float(self.per_hex / (self.per_round if self.system == "metres" else 1))

    @property
    def speed_name(self) -> str:
        return f"{self.system} a {'minute' if self.system == 'metres' else 'round'}"

    def distance(
        self, hexes: float, *, at_most: bool = False, at_least: bool = False, whole: bool = False
    ) -> str:
        """A promise is rounded down with `at_most`, and a need is rounded up with `at_least`.

        >>> hexes = Units("hexes", 5, 12)
        >>> hexes.distance(7.666, at_most=True), hexes.distance(7.2, at_least=True, whole=True)
        ('7.66 hexes', '8 hexes')
        """
        length, rounding = hexes * self.per_hex, (at_most, at_least, whole)
        if self.system == "hexes":
            return counted(_number(length, 2, *rounding), "hex")
        number = _number(length, 0 if length >= 100 else 1, *rounding)
        return f"{number} {'m' if self.system == 'metres' else 'ft'}"

    def time(
        self, rounds: float, *, at_most: bool = False, at_least: bool = False, whole: bool = False
    ) -> str:
        """The options are those of `distance`."""
        seconds, rounding = rounds * self.round_seconds, (at_most, at_least, whole)
        if self.system == "hexes":
            return counted(_number(rounds, 1, *rounding), "round")
        if seconds < 90:
            return counted(_number(seconds, 0, *rounding), "second")
        if seconds < 7200:
            places = 1 if (at_most or at_least) and seconds < 600 else 0  # 119 s is not 1 minute
            return counted(_number(seconds / 60, places, *rounding), "minute")
        return counted(_number(seconds / 3600, 1, *rounding), "hour")


def _number(value: float, places: int, at_most: bool, at_least: bool, whole: bool) -> str:
    if not math.isfinite(value):
        return rounded(value)
    places = 0 if whole else places_shown(value, places)
    steps = value * 10**places
    # An error of arithmetic mustn't turn 60 into 59.
    if (at_most or at_least) and not math.isclose(steps, round(steps), rel_tol=1e-12):
        return rounded((math.floor(steps) if at_most else math.ceil(steps)) / 10**places, places)
    return rounded(round(value) if whole else value, places)
