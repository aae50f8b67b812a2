"""Crossing moving water. The 2015 rule asks for currents to count, and the method is ours."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from swimlab.answers import sentences as say
from swimlab.answers.report import Report, claim, sentences
from swimlab.answers.rolling import one_roll, swim_rolls
from swimlab.core.odds import TOLERANCE, Array, Fate, exceeds
from swimlab.core.playing import runs_before
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimming import Swim, tread
from swimlab.words.measures import read_length, read_speed
from swimlab.words.numbers import rounded
from swimlab.words.text import instance, measured
from swimlab.words.units import Units

RIVER_NOTE = (
    "The 2015 rule says that currents count, but not how, so the method is ours. Only the distance "
    "swum tires a swimmer: the drift moves where they land, and calls for no extra checks."
)
NOT_DRIFT = "Count only the distance that they swim, not the drift."
WHEN = {"sprint": "even sprinting", "sustained": "after the sprint", "exhausted": "once exhausted"}


class River(NamedTuple):
    """In hexes, and hexes a round. The landing and the hazard are measured downstream."""

    width: float
    current: float
    landing: float | None = None
    hazard: float | None = None

    @property
    def is_no_swim(self) -> bool:
        return not self.width and not self.landing


@dataclass(frozen=True, repr=False)
class Crossing:
    """What `cross` gives. `fate` is what happens if no check is failed.

    With no path to the landing, `rounds` is infinity. Someone who is swept away has a chance of
    0, and keeps the `rounds`, `swum` and `drift` that they would have had with no hazard.
    `rounds_to_hazard` is when the current takes them to it, and infinity if it never does.
    """

    swim: Swim
    width: float
    current: float
    landing: float | None
    chance: float
    rounds: float
    swum: float
    drift: float
    hazard: float | None = None
    fate: Fate = Fate.ARRIVES
    rounds_to_hazard: float = math.inf

    @property
    def possible(self) -> bool:
        """Whether there is a path to the landing, leaving checks and the hazard aside."""
        return math.isfinite(self.rounds)

    def position(self, swum: ArrayLike) -> tuple[Array, Array]:
        """Give hexes downstream and hexes across, after swimming so far through the water."""
        hexes = np.asarray(swum, dtype=float)
        share = hexes / (self.swum or 1)
        along = self.drift - self.current * self.rounds
        return share * along + self.current * self.swim.course.rounds(hexes), share * self.width

    def corners(self) -> list[tuple[float, float, float]]:
        """Give rounds, hexes downstream and hexes across: at the start, and after each stage."""
        along, clock, corners = self.drift - self.current * self.rounds, 0.0, [(0.0, 0.0, 0.0)]
        for stage in self.swim.stages if self.possible else []:
            start = float(stage.start)
            if start < self.swum:
                stop = min(start + float(stage.length), self.swum)
                clock += (stop - start) / float(stage.speed)
                share = stop / self.swum
                corners.append((clock, share * along + self.current * clock, share * self.width))
        return corners

    @property
    def river(self) -> River:
        return River(self.width, self.current, self.landing, self.hazard)

    def passes(self, hazard: float | str) -> bool:
        """Say whether the path ever goes beyond a line so far downstream."""
        if hazard == math.inf:
            return False
        line = read_length(hazard, "Hazard", units_of(self.swim.rules, "hexes"), signed=True)
        return self.possible and math.isfinite(_rounds_to_line(self, line))

    def __repr__(self) -> str:
        return crossing_report(self, units_of(self.swim.rules, "hexes")).in_brief()


def cross(
    swim: Swim,
    *,
    width: float | str,
    current: float | str,
    landing: float | str | None = None,
    hazard: float | str | None = None,
) -> Crossing:
    """Cross a river: straight over and drifting, or to a `landing` so far downstream.

    A `hazard`, such as a waterfall, is a line so far downstream. Numbers are in hexes and hexes a
    round, and text may be in any unit, such as "250 m" or "2 knots". The method is ours.

    >>> swim = sl.swim(sl.Swimmer(10, 10))
    >>> sl.cross(swim, width="130 ft", current=4)
    Certain to get across, landing 16 hexes downstream after about 4 rounds.
    >>> lost = sl.cross(swim, width=26, current=4, hazard=12)
    >>> lost.fate.value, lost.chance, lost.rounds_to_hazard
    ('swept away', 0.0, 3.0)
    """
    instance(swim, Swim, "What crosses", "sl.swim(swimmer)")
    return crossing_of(swim, read_river(width, current, landing, hazard, swim.rules))


def read_river(
    width: object, current: object, landing: object, hazard: object, rules: Rules
) -> River:
    hexes = units_of(rules, "hexes")
    return River(
        read_length(width, "Width", hexes),
        read_speed(current, "Current", hexes),
        None if landing is None else read_length(landing, "Landing", hexes, signed=True),
        None if hazard is None else read_length(hazard, "Hazard", hexes),
    )


def crossing_of(swim: Swim, river: River) -> Crossing:
    """Do as `cross` does, with numbers that are already checked."""
    width, current, landing, hazard = river
    if landing is None:
        rounds, swum = float(swim.course.rounds(width)), width
        drift = current * rounds if current else 0.0
    else:
        rounds, swum = _soonest(swim, width, current, landing)
        drift = landing
    path = Crossing(swim, width, current, landing, 0.0, rounds, swum, drift, hazard)
    if not path.possible:
        if swim.stages and swim.arrives(width):
            return replace(path, fate=Fate.OUT_OF_REACH)
        # Someone afloat who can't get over goes with the current.
        adrift = hazard / current if hazard is not None and current and not swim.sinks else math.inf
        return replace(path, fate=swim.fate(), rounds_to_hazard=adrift)
    if hazard is not None and math.isfinite(swept := _rounds_to_line(path, hazard)):
        return replace(path, fate=Fate.SWEPT_AWAY, rounds_to_hazard=swept)
    return replace(path, chance=float(swim.course.chance(swum)))


def _rounds_to_line(path: Crossing, line: float) -> float:
    """Give the time at which a path first goes beyond a line, or infinity."""
    if line < 0:
        return 0.0
    for (then, before, _), (now, after, _) in pairwise(path.corners()):
        # Adding the same to both sides gives the tolerance a scale, where the line is at 0.
        if exceeds(after + path.swum, line + path.swum):
            return then + (now - then) * max(line - before, 0) / (after - before)
    return math.inf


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


def flow_words(hexes_a_round: float, units: Units) -> str:
    return measured(rounded(hexes_a_round * units.per_speed), units.speed_name)


def bank_words(drift: float, units: Units, *, above_hazard: bool = False) -> str:
    """Name a place on the bank. Above a hazard it is rounded upstream, and so stays above it."""
    if not drift:
        return "straight opposite"
    if drift < 0:
        return f"{units.distance(-drift)} upstream"
    return f"{units.distance(drift, at_most=above_hazard)} downstream"


def crossing_report(crossing: Crossing, units: Units, doubt: str = "") -> Report:
    """`doubt` says how the lost speed table could move the answer."""
    attempt = crossing.swim
    who, rules = attempt.swimmer, attempt.rules
    if crossing.river.is_no_swim:
        return say.nothing_to_swim(who, rules, would_sink=attempt.sinks)
    if attempt.sinks:
        return say.sinks_at_once(who, rules)
    workings = (RIVER_NOTE,) if crossing.current else ()
    if crossing.fate is not Fate.ARRIVES:
        return Report(*_why_lost(crossing, units), chance_range=doubt, workings=workings)
    runs, detail = runs_before(attempt.course, crossing.swum), ""
    if crossing.landing is not None and crossing.current:
        words = "They have to swim {distance}, since they are fighting the current."
        if exceeds(math.hypot(crossing.width, crossing.landing), crossing.swum):
            words = "The current helps them along, so only {distance} counts towards exhaustion."
        detail = claim("swum", words, distance=units.distance(crossing.swum))
    drifts = crossing.current and crossing.chance < 1
    return Report(
        _arrival(crossing, units, doubt),
        detail,
        chance_range=doubt,
        rolls=sentences(swim_rolls(runs, units, crossing.swum), NOT_DRIFT if drifts else ""),
        one_roll=one_roll(runs, units),
        workings=workings,
    )


def _arrival(crossing: Crossing, units: Units, doubt: str) -> str:
    if not crossing.chance:
        return claim("no roll passes", "Goes under on the way, since no roll can pass a check.")
    words = "{odds} to get across, landing {place} after about {time}."
    if not crossing.width:
        words = "{odds} to get {place}, in about {time}."
    place = bank_words(crossing.drift, units, above_hazard=crossing.hazard is not None)
    time = units.time(crossing.rounds)
    lands = claim(
        "lands", words, odds=say.odds(crossing.chance, is_sure=not doubt), place=place, time=time
    )
    if crossing.drift == crossing.hazard:
        return sentences(lands, claim("close", "That is just short of the hazard."))
    return lands


def _why_lost(crossing: Crossing, units: Units) -> tuple[str, str]:
    """Give the headline and the detail for someone afloat who doesn't arrive."""
    attempt = crossing.swim
    if crossing.fate is Fate.SWEPT_AWAY:
        how = "Heading straight over" if crossing.landing is None else "On this heading"
        return _swept(crossing, units, how), ""
    if math.isfinite(attempt.course.end):
        return say.why_stops(attempt, units), _adrift(crossing, units)
    slower = next(s for s in attempt.stages if not exceeds(s.speed, crossing.current))
    detail = claim(
        "outrun",
        f"The current runs at {{current}}, and {WHEN[slower.pace]} they swim at only {{speed}}.",
        current=flow_words(crossing.current, units),
        speed=flow_words(float(slower.speed), units),
    )
    return "The current is too strong for them to get there.", detail


def _swept(crossing: Crossing, units: Units, how: str) -> str:
    rounds = crossing.rounds_to_hazard
    when = f"in {units.time(rounds, at_most=True)}" if rounds else "at once"
    return claim("swept", "{how}, they are swept into the hazard {when}.", how=how, when=when)


def _adrift(crossing: Crossing, units: Units) -> str:
    attempt, rounds = crossing.swim, crossing.rounds_to_hazard
    afloat = tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules)
    if math.isinf(rounds):
        return say.time_afloat(afloat, units)
    swept = _swept(crossing, units, "Drifting with the current")
    if afloat.chance_after(rounds) == 1:
        return swept
    return sentences(swept, "They may go under before then.", say.time_afloat(afloat, units))
