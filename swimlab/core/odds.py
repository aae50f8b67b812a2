"""The dice, and the odds along a swim. Every field is a number or an array that broadcasts."""

import math
import sys
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

# One number, or a numpy array of them that broadcasts. numpy's own types can't follow arithmetic
# that mixes the two, so the name is for readers, and the type checker lets it through.
Array: TypeAlias = Any

TOLERANCE = 1e-9
MAX_CHECKS_SHOWN = 2000
_TINY = sys.float_info.min


def exceeds(value: Array, line: Array) -> Array:
    """Compare amounts of 0 or more, so that rounding error never moves one across a line."""
    return value * (1 - TOLERANCE) > line


class Dice(NamedTuple):
    """One swimmer's check: add up `number` dice, and pass on `highest_pass` or less.

    One pass in so many `tries` is enough.

    >>> dice = Dice(number=3, sides=6, highest_pass=10, tries=2)
    >>> dice.name, dice.pass_chance
    ('3d6', 0.75)
    """

    number: int
    sides: int
    highest_pass: int  # 0 if no roll passes
    tries: int = 1

    @property
    def name(self) -> str:
        return dice_name(self.number, self.sides)

    @property
    def highest_roll(self) -> int:
        return self.number * self.sides

    @property
    def pass_chance(self) -> float:
        return _pass_chance(*self)


def dice_name(number: int, sides: int) -> str:
    """Name the dice as they follow the word “roll”: a d20, or 3d6."""
    return f"a d{sides}" if number == 1 else f"{number}d{sides}"


def pass_chances(number: Array, sides: Array, highest_pass: Array, tries: Array) -> Array:
    """Give `Dice.pass_chance` for arrays."""
    if isinstance(number + tries, float) and number == tries == 1:  # the usual case, and quick
        return highest_pass / sides
    return _each_pass_chance(number, sides, highest_pass, tries)


@lru_cache(maxsize=2**16)
def _pass_chance(number: float, sides: float, highest_pass: float, tries: float) -> float:
    number, sides, highest_pass = int(number), int(sides), int(highest_pass)
    # Count the totals as if a die had no top, and then correct for k dice being over it.
    passing = sum(
        (-1) ** k * math.comb(number, k) * math.comb(highest_pass - k * sides, number)
        for k in range(min(number, highest_pass // sides) + 1)
    )
    all_fail = (1 - Fraction(passing, sides**number)) ** int(tries)
    if not all_fail:
        return 1.0
    return min(float(1 - all_fail), math.nextafter(1, 0))  # only 1 means “never fails”


_each_pass_chance = np.vectorize(_pass_chance, otypes=[float])


class Fate(Enum):
    """How a swim turns out. Only one that is played with dice can fail a check."""

    ARRIVES = "arrives"
    SINKS_AT_ONCE = "sinks at once"
    HELPLESS = "helpless"
    NO_HEADWAY = "no headway"
    FAILS_A_CHECK = "fails a check"
    OUT_OF_REACH = "out of reach"  # the current is too strong for that landing
    SWEPT_AWAY = "swept away"  # past a hazard


class Factor(NamedTuple):
    """What one key of the rules adds: a signed percentage, or points or tries on a check."""

    key: str
    amount: Array  # 0 for those in an array to whom it doesn't apply


@dataclass(frozen=True)
class Stage:
    """One pace of a swim, with the modifiers and wind that made its speed, length and gap."""

    pace: str
    start: Array
    length: Array
    table_speed: Array
    full_speed: Array
    speed: Array
    gap: Array
    has_checks: Array
    speed_factors: tuple[Factor, ...] = ()
    length_factors: tuple[Factor, ...] = ()
    gap_factors: tuple[Factor, ...] = ()

    @property
    def check_count(self) -> Array:
        """A check at the stage's very end counts, and what is left over isn't carried on."""
        return np.where(self.has_checks, np.floor(self.length / self.gap * (1 + TOLERANCE)), 0)

    def checks_before(self, distance: Array) -> Array:
        gaps = (distance * (1 - TOLERANCE) - self.start) / self.gap
        return np.clip(np.ceil(gaps) - 1, 0, self.check_count)


@dataclass(frozen=True)
class Course:
    """The three stages of a swim, where it ends, and the roll that passes a check."""

    sprint: Stage
    sustained: Stage
    exhausted: Stage
    end: Array  # infinity, unless the swimmer sinks, is helpless or makes no headway
    sinks: Array
    highest_pass: Array
    pass_chance: Array
    helpless: Array
    dice_rolled: Array
    sides: Array
    tries: Array
    check_factors: tuple[Factor, ...] = ()
    tries_factors: tuple[Factor, ...] = ()

    @property
    def dice(self) -> Dice:
        """What one swimmer rolls."""
        return Dice(*map(int, (self.dice_rolled, self.sides, self.highest_pass, self.tries)))

    @property
    def stages(self) -> tuple[Stage, Stage, Stage]:
        return self.sprint, self.sustained, self.exhausted

    @property
    def stages_swum(self) -> list[Stage]:
        """The stages that one swimmer really swims."""
        return [stage for stage in self.stages if stage.length > 0 and stage.start < self.end]

    def fate(self, distance: float) -> Fate:
        """Say how one swimmer's swim this far turns out, if every check is passed."""
        if not exceeds(distance, self.end):
            return Fate.ARRIVES
        if self.sinks:
            return Fate.SINKS_AT_ONCE
        return Fate.HELPLESS if self.helpless else Fate.NO_HEADWAY

    def pace_at(self, distance: float) -> str:
        """Name the stage that one swimmer was in on reaching this distance."""
        stages = (stage for stage in self.stages if stage.length > 0)
        return next(s.pace for s in stages if not exceeds(distance, s.start + s.length))

    def checks_before(self, distance: Array) -> Array:
        return self.sustained.checks_before(distance) + self.exhausted.checks_before(distance)

    def checks_on_the_way(self, distance: Array) -> Array:
        """Count the checks that fall before the distance, or the swim's end if that is sooner."""
        return self.checks_before(np.minimum(distance, self.end))

    def rolls(self, distance: Array) -> Array:
        """Count the checks that a player rolls on the way. Nobody rolls one that can't fail."""
        return np.where(self.pass_chance < 1, self.checks_on_the_way(distance), 0)

    def check_at(self, number: Array) -> Array:
        """Give where the first, second, ... check falls, whether or not the swim gets there."""
        early = self.sustained.check_count
        return np.where(
            number <= early,
            self.sustained.start + number * self.sustained.gap,
            self.exhausted.start + (number - early) * self.exhausted.gap,
        )

    def chance(self, distance: Array, already: Array = None) -> Array:
        checks, end = self.checks_before(distance), self.end
        if already is not None:
            checks = np.maximum(checks - self.checks_before(already), 0)
            end = np.maximum(end, already)
        chance = self.pass_chance**checks
        # A long shot must not underflow to 0, which means impossible.
        chance = np.maximum(chance, np.where(self.pass_chance > 0, _TINY, 0))
        return np.where(exceeds(distance, end), 0.0, chance)

    def rounds(self, distance: Array) -> Array:
        rounds = sum(np.clip(distance - s.start, 0, s.length) / s.speed for s in self.stages)
        return np.where(exceeds(distance, self.end), np.inf, rounds)

    def distance_after(self, rounds: Array) -> Array:
        distance = 0.0
        for stage in self.stages:
            distance = distance + np.clip(rounds * stage.speed, 0, stage.length)
            rounds = np.maximum(rounds - stage.length / stage.speed, 0)
        return np.minimum(distance, self.end)

    def reach(self, chance: Array) -> Array:
        with np.errstate(divide="ignore"):
            affordable = np.log(chance * (1 - TOLERANCE)) / np.log(self.pass_chance)
        checks = np.where(self.pass_chance < 1, np.floor(affordable), np.inf)
        return np.minimum(self.check_at(checks + 1), self.end)
