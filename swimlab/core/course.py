"""The odds along a swim, in closed form. Every field is a number or an array that broadcasts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

TOLERANCE = 1e-9
MAX_CHECKS_SHOWN = 2000
_TINY = np.finfo(float).tiny


def exceeds(value: Any, line: Any) -> Any:
    """Compare amounts of 0 or more, so that rounding error never moves one across a line."""
    return value * (1 - TOLERANCE) > line


@dataclass(frozen=True)
class Stage:
    pace: str
    start: Any
    length: Any
    table_speed: Any
    full_speed: Any
    speed: Any
    gap: Any
    has_checks: Any

    @property
    def check_count(self) -> Any:
        """A check at the stage's very end counts, and what is left over isn't carried on."""
        return np.where(self.has_checks, np.floor(self.length / self.gap * (1 + TOLERANCE)), 0)

    def checks_before(self, distance: Any) -> Any:
        gaps = (distance * (1 - TOLERANCE) - self.start) / self.gap
        return np.clip(np.ceil(gaps) - 1, 0, self.check_count)


@dataclass(frozen=True)
class Course:
    sprint: Stage
    sustained: Stage
    exhausted: Stage
    end: Any  # infinity, unless the swimmer sinks, is helpless or makes no headway
    sinks: Any
    highest_pass: Any
    pass_chance: Any

    @property
    def stages(self) -> tuple[Stage, Stage, Stage]:
        return self.sprint, self.sustained, self.exhausted

    def checks_before(self, distance: Any) -> Any:
        return self.sustained.checks_before(distance) + self.exhausted.checks_before(distance)

    def check_at(self, number: Any) -> Any:
        """Give where the first, second, ... check falls, whether or not the swim gets there."""
        early = self.sustained.check_count
        return np.where(
            number <= early,
            self.sustained.start + number * self.sustained.gap,
            self.exhausted.start + (number - early) * self.exhausted.gap,
        )

    def chance(self, distance: Any) -> Any:
        chance = self.pass_chance ** self.checks_before(distance)
        # A long shot must not underflow to 0, which means impossible.
        chance = np.maximum(chance, np.where(self.pass_chance > 0, _TINY, 0))
        return np.where(exceeds(distance, self.end), 0.0, chance)

    def rounds(self, distance: Any) -> Any:
        rounds = sum(np.clip(distance - s.start, 0, s.length) / s.speed for s in self.stages)
        return np.where(exceeds(distance, self.end), np.inf, rounds)

    def distance_after(self, rounds: Any) -> Any:
        distance = 0.0
        for stage in self.stages:
            distance = distance + np.clip(rounds * stage.speed, 0, stage.length)
            rounds = np.maximum(rounds - stage.length / stage.speed, 0)
        return np.minimum(distance, self.end)

    def reach(self, chance: Any) -> Any:
        with np.errstate(divide="ignore"):
            affordable = np.log(chance * (1 - TOLERANCE)) / np.log(self.pass_chance)
        checks = np.where(self.pass_chance < 1, np.floor(affordable), np.inf)
        return np.minimum(self.check_at(checks + 1), self.end)
