"""The legs of a swim, and fatigue carried from each to the next. The method is ours."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from itertools import islice
from typing import NamedTuple

from swimlab.answers.party import swim_with
from swimlab.core.inputs import read_speed_limit
from swimlab.core.modifiers import check_groups, read_names
from swimlab.core.odds import TOLERANCE, Course, Stage, exceeds
from swimlab.core.parameters import PACES
from swimlab.core.playing import Run
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim
from swimlab.core.wind import beaufort
from swimlab.words.measures import length_and_system
from swimlab.words.numbers import amount
from swimlab.words.text import instance, led_by, one_of, quoted
from swimlab.words.units import SYSTEMS, spelled_out

MAX_LEGS = 20
SUSTAINED = PACES.index("sustained")


@dataclass(frozen=True, init=False)
class Leg:
    """A distance in one set of conditions.

    `modifiers` add to the swimmer's own, and replace their own of the same group. `rest` is the
    share of spent endurance that a rest on dry land gives back after the leg. A distance such as
    "250 m" stays in its `units` until the leg is swum, since the rules say how long a hex is.

    >>> sl.Leg("250 m", wind="moderate breeze", rest="1/2")
    Leg(distance=250.0, wind=4, modifiers=(), speed_limit=None, rest=0.5, units='metres')
    """

    distance: float
    _: KW_ONLY
    wind: int = 0
    modifiers: tuple[str, ...] = ()
    speed_limit: float | None = None
    rest: float = 0
    units: str = "hexes"

    def __init__(
        self,
        distance: float | str,
        *,
        wind: int | str = 0,
        modifiers: Iterable[str] = (),
        speed_limit: float | str | None = None,
        rest: float | str = 0,
        units: str = "hexes",
    ) -> None:
        if (share := amount(rest, "Rest")) > 1:
            raise ValueError(f"Rest must be from 0 to 1 (0.5 gives half back), not {quoted(rest)}.")
        limit = None if speed_limit is None else amount(speed_limit, "Speed limit", positive=True)
        length = length_and_system(
            distance, "Distance", one_of(spelled_out(units), SYSTEMS, "units")
        )
        read = length.amount, beaufort(wind), read_names(modifiers), limit, share, length.system
        for field, value in zip(fields(self), read, strict=True):
            object.__setattr__(self, field.name, value)


def in_hexes(leg: Leg, rules: Rules) -> Leg:
    if leg.units == "hexes":
        return leg
    return replace(leg, distance=leg.distance / units_of(rules, leg.units).per_hex, units="hexes")


def checked_legs(legs: Iterable[Leg], rules: Rules) -> tuple[Leg, ...]:
    """Give the legs in hexes. Refuse, by its number, one that can't be swum under these rules."""
    if isinstance(legs, str) or not isinstance(legs, Iterable):
        raise ValueError("legs must be a list, such as [sl.Leg(120), sl.Leg(120, wind=4)].")
    route = tuple(islice(legs, MAX_LEGS + 1))
    check_count(route)
    for number, leg in enumerate(route, start=1):
        with led_by(f"Leg {number}:"):
            instance(leg, Leg, "It", "sl.Leg(120)")
            read_speed_limit(leg.speed_limit, rules)
            check_groups((rules.modifier(name), True) for name in leg.modifiers)
    return tuple(in_hexes(leg, rules) for leg in route)


def check_count(legs: Sequence[object]) -> None:
    if not 1 <= len(legs) <= MAX_LEGS:
        raise ValueError(f"A swim can have from 1 to {MAX_LEGS} legs.")


def swim_in(leg: Leg, who: Swimmer, rules: Rules, sprint: bool) -> Swim:
    """Give a fresh swim in a leg's conditions."""
    how = {"wind": leg.wind, "sprint": sprint, "speed_limit": leg.speed_limit}
    return swim_with(who, leg.modifiers, rules, id(rules), **how)


def _stalls(stage: Stage, course: Course, rules: Rules) -> bool:
    """The course's own end won't do: it may be that of a stage which is already behind them."""
    if course.sinks or course.helpless:
        return True
    if rules["readings.too_slow"] == "keeps_moving" or not stage.length:
        return False
    return bool(exceeds(float(rules["limits.minimum_speed"]), stage.full_speed))


class Fatigue(NamedTuple):
    """The stage reached, the share of its length used, and the share of the present gap covered."""

    stage: int = 0
    used: float = 0.0
    covered: float = 0.0

    def rested(self, share: float) -> "Fatigue":
        if share == 1:
            return Fatigue()
        if not share or self.stage < SUSTAINED:
            return self
        return Fatigue(SUSTAINED, (1 - share) * (self.used if self.stage == SUSTAINED else 1))


@dataclass(frozen=True)
class Stretch:
    """The part of one leg that is swum in one stage. Places count from the journey's start."""

    leg: int
    pace: str
    start: float
    end: float
    clock: float  # rounds at its start
    speed: float
    stage_length: float  # the whole stage's, in this leg's conditions
    used: float  # the share of the stage that was gone at its start
    checks: Run | None

    @property
    def rounds(self) -> float:
        return (self.end - self.start) / self.speed


def travel(
    legs: Sequence[Leg], courses: Sequence[Course], rules: Rules
) -> tuple[tuple[Stretch, ...], int | None]:
    """Give the stretches swum, and the number of the leg that can't be finished, if any."""
    stretches: list[Stretch] = []
    fatigue, at, clock = Fatigue(), 0.0, 0.0
    for number, (leg, course) in enumerate(zip(legs, courses, strict=True), start=1):
        shore = at + leg.distance
        while exceeds(shore, at):
            reached, used, covered = fatigue
            stage = course.stages[reached]
            if _stalls(stage, course, rules) and exceeds(1, used):  # or it is just behind them
                return tuple(stretches), number
            length, speed, gap = float(stage.length), float(stage.speed), float(stage.gap)
            stage_end = at + (1 - used) * length
            goes_on = exceeds(shore, stage_end)
            end = stage_end if goes_on else shore
            origin, count = at - covered * gap, 0
            if stage.has_checks:
                stops = not goes_on or _stalls(course.stages[reached + 1], course, rules)
                count = _count(origin, gap, stage_end, end if stops else shore)
                covered = (end - origin) / gap - count
            if end > at or count:
                run = Run(origin + gap, gap, count, course.dice, number) if count else None
                shape = at, end, clock, speed, length, used
                stretches.append(Stretch(number, PACES[reached], *shape, run))
            if goes_on:
                fatigue = Fatigue(reached + 1)
            else:
                fatigue = Fatigue(reached, min(used + (end - at) / length, 1), covered)
            at, clock = end, clock + (end - at) / speed
        fatigue, at = fatigue.rested(leg.rest), shore
    return tuple(stretches), None


def _count(origin: float, gap: float, stage_end: float, shore: float) -> int:
    """Count checks strictly before the shore. One at the very end of the stage counts."""
    count = math.ceil((shore * (1 - TOLERANCE) - origin) / gap) - 1
    if math.isfinite(stage_end):
        count = min(count, math.floor((stage_end * (1 + TOLERANCE) - origin) / gap))
    return max(count, 0)
