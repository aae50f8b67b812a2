"""Crossing moving water. The post asks for an adjustment; the method is our addition."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from swimlab.core.course import TOLERANCE, exceeds
from swimlab.core.swimming import Swim
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import amount, rounded


@dataclass(frozen=True, repr=False)
class Crossing:
    """What `cross` gives. If it can't be done, `chance` is 0 and `rounds` is infinity."""

    swim: Swim
    width: float
    current: float
    landing: float | None
    chance: float
    rounds: float
    swum: float
    drift: float

    @property
    def possible(self) -> bool:
        return math.isfinite(self.rounds)

    def position(self, swum: Any) -> tuple[Any, Any]:
        """Give hexes downstream and hexes across, after swimming so far through the water."""
        share = np.divide(swum, self.swum or 1)
        along = self.drift - self.current * self.rounds
        return share * along + self.current * self.swim.course.rounds(swum), share * self.width

    def passes(self, hazard: float) -> bool:
        """Say whether the path ever goes beyond a line so many hexes downstream."""
        if not self.possible:
            return False
        bends = np.minimum([s.start for s in self.swim.stages] + [self.swum], self.swum)
        # Adding the same to both sides gives the tolerance a scale, where the hazard is at 0.
        return bool(exceeds(self.position(bends)[0].max() + self.swum, hazard + self.swum))

    def __repr__(self) -> str:
        if not self.possible:
            return "This crossing can't be done."
        side = "downstream" if self.drift >= 0 else "upstream"
        return (
            f"Chance {chance_text(self.chance)}: {rounded(self.swum)} hexes swum in "
            f"{rounded(self.rounds)} rounds, landing {rounded(abs(self.drift))} hexes {side}"
        )


def cross(swim: Swim, *, width: float, current: float, landing: float | None = None) -> Crossing:
    """Cross a river: straight over and drifting, or to a `landing` so many hexes downstream."""
    if not isinstance(swim, Swim):
        raise ValueError("cross needs a swim, such as sl.swim(swimmer).")
    width, current = amount(width, "Width"), amount(current, "Current")
    if landing is None:
        rounds, swum = swim.rounds_to(width), width
        drift = current * rounds if current else 0.0
    else:
        drift = landing = amount(landing, "Landing", signed=True)
        rounds, swum = _soonest(swim, width, current, landing)
    chance = float(swim.course.chance(swum)) if math.isfinite(rounds) else 0.0
    return Crossing(swim, width, current, landing, chance, rounds, swum, drift)


def _soonest(swim: Swim, width: float, current: float, landing: float) -> tuple[float, float]:
    """Find the least t with hypot(width, landing - current t) <= the distance swum by t."""
    if width == landing == 0:
        return 0.0, 0.0
    clock = 0.0
    for stage in swim.stages:
        start, speed = float(stage.start), float(stage.speed)
        duration = float(stage.length) / speed
        time = _catch_up(start, speed, width, current, landing - current * clock)
        if math.isfinite(time) and not exceeds(clock + time, clock + duration):
            return clock + time, start + speed * time
        clock += duration
    return math.inf, math.inf


def _catch_up(swum: float, speed: float, width: float, current: float, ahead: float) -> float:
    """Solve (swum + speed t)² = width² + (ahead - current t)² for its first root."""
    shortfall = width**2 + ahead**2 - swum**2
    closing = _difference(swum * speed, -ahead * current)
    outrun = _difference(current**2, speed**2)
    discriminant = _difference((swum * current + ahead * speed) ** 2, outrun * width**2)
    if discriminant < 0:
        return math.inf
    # This form of the quadratic formula stays exact when speed and current are equal.
    rate = _difference(math.sqrt(discriminant), -closing)
    return shortfall / rate if rate > 0 else math.inf


def _difference(a: float, b: float) -> float:
    return 0.0 if math.isclose(a, b, rel_tol=TOLERANCE) else a - b
