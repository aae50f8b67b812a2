"""The legs of a swim, and fatigue carried from each to the next. The method is ours."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, fields, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from swimlab.core.inputs import read_speed_limit
from swimlab.core.modifiers import check_groups, read_names
from swimlab.core.odds import TOLERANCE, Array, Course, Dice, Fate, Stage, exceeds
from swimlab.core.parameters import PACES
from swimlab.core.playing import Run
from swimlab.core.rules import Numbers, Rules, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer
from swimlab.core.wind import beaufort
from swimlab.words.measures import length_and_system
from swimlab.words.numbers import amount
from swimlab.words.text import instance, one_of, quoted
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


@contextmanager
def naming_leg(number: int) -> Iterator[None]:
    """Put a leg's number before any complaint about it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Leg {number}: {error}") from error


def checked_legs(legs: Iterable[Leg], rules: Rules) -> tuple[Leg, ...]:
    """Give the legs in hexes. Refuse, by its number, one that can't be swum under these rules."""
    if isinstance(legs, str) or not isinstance(legs, Iterable):
        raise ValueError("legs must be a list, such as [sl.Leg(120), sl.Leg(120, wind=4)].")
    route = tuple(islice(legs, MAX_LEGS + 1))
    check_count(route)
    for number, leg in enumerate(route, start=1):
        with naming_leg(number):
            check_leg(leg, rules)
    return tuple(in_hexes(leg, rules) for leg in route)


def check_leg(leg: Leg, rules: Rules) -> None:
    if not isinstance(leg, Leg):
        raise ValueError(f"{quoted(leg)} isn't a Leg, such as sl.Leg(120).")
    read_speed_limit(leg.speed_limit, rules)
    check_groups((rules.modifier(name), True) for name in leg.modifiers)


def check_count(legs: Sequence[object]) -> None:
    if not 1 <= len(legs) <= MAX_LEGS:
        raise ValueError(f"A swim can have from 1 to {MAX_LEGS} legs.")


class Pace(NamedTuple):
    """A stage of one leg's own swim, in plain floats, which are much quicker one at a time."""

    length: float
    speed: float
    gap: float
    has_checks: bool
    stalls: bool  # nobody gets anywhere in this stage, in this leg


class Conditions(NamedTuple):
    """All that one leg asks of one swimmer."""

    paces: Sequence[Pace]
    dice: Dice
    if_stopped: Fate


def conditions_of(
    party: Sequence[Swimmer], legs: Sequence[Leg], numbers: Numbers, sprint: bool
) -> list[list[Conditions]]:
    """Give, for each member, the conditions of each leg."""
    grid = _grid(party, legs, numbers, sprint)

    def cells(values: Array) -> list[Array]:
        return list(np.broadcast_to(values, grid.end.shape).ravel().tolist())

    def stalls(stage: Stage) -> Array:
        # The grid's own end won't do: it may be that of a stage which is already behind them.
        is_stuck = grid.sinks | grid.helpless
        if numbers["readings.too_slow"] == "keeps_moving":
            return is_stuck
        is_too_slow = exceeds(numbers["limits.minimum_speed"], stage.full_speed)
        return is_stuck | (is_too_slow & (stage.length > 0))

    stages = (
        map(Pace, *map(cells, (s.length, s.speed, s.gap, s.has_checks, stalls(s))))
        for s in grid.stages
    )
    parts = grid.dice_rolled, grid.sides, grid.highest_pass, grid.tries
    dice = (Dice(*map(int, each)) for each in zip(*map(cells, parts), strict=True))
    afloat = np.where(grid.helpless, np.array(Fate.HELPLESS), np.array(Fate.NO_HEADWAY))
    fates = cells(np.where(grid.sinks, np.array(Fate.SINKS_AT_ONCE), afloat))
    found = list(map(Conditions, zip(*stages, strict=True), dice, fates))
    return [found[start : start + len(legs)] for start in range(0, len(found), len(legs))]


def _grid(party: Sequence[Swimmer], legs: Sequence[Leg], numbers: Numbers, sprint: bool) -> Course:
    """Work out every member's own swim in every leg at once, with a row for each member."""
    rules = numbers.rules

    def column(values: Iterable[float], kind: type = int) -> Array:
        return np.array(list(values), dtype=kind).reshape(-1, 1)

    worn = [instance(each, Swimmer, "The swimmer", "sl.Swimmer(16, 17)").has for each in party]
    names = {name for some in (*worn, *(leg.modifiers for leg in legs)) for name in some}
    groups = [{rules.modifier(name).group for name in leg.modifiers} - {""} for leg in legs]

    def who_has(name: str) -> Array:
        own = column((name in has for has in worn), bool)
        is_kept = [rules.modifier(name).group not in replaced for replaced in groups]
        return (own & is_kept) | [name in leg.modifiers for leg in legs]

    return swim_course(
        numbers,
        strength=column(member.strength for member in party),
        constitution=column(member.constitution for member in party),
        encumbrance_percent=column((member.encumbrance_percent for member in party), float),
        can_swim=column((member.can_swim for member in party), bool),
        modifiers={name: who_has(name) for name in sorted(names)},
        wind=np.array([leg.wind for leg in legs]),
        speed_limit=np.array([leg.speed_limit or math.inf for leg in legs]),
        sprint=sprint,
    )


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
    legs: Sequence[Leg], conditions: Sequence[Conditions]
) -> tuple[tuple[Stretch, ...], int | None]:
    """Give the stretches swum, and the number of the leg that can't be finished, if any."""
    stretches: list[Stretch] = []
    fatigue, at, clock = Fatigue(), 0.0, 0.0
    for number, (leg, here) in enumerate(zip(legs, conditions, strict=True), start=1):
        shore = at + leg.distance
        while exceeds(shore, at):
            stage, used, covered = fatigue
            pace = here.paces[stage]
            if pace.stalls and exceeds(1, used):  # a stage that is just finished is behind them
                return tuple(stretches), number
            stage_end = at + (1 - used) * pace.length
            goes_on = exceeds(shore, stage_end)
            end = stage_end if goes_on else shore
            origin, count = at - covered * pace.gap, 0
            if pace.has_checks:
                stops = not goes_on or here.paces[stage + 1].stalls
                count = _count(origin, pace.gap, stage_end, end if stops else shore)
                covered = (end - origin) / pace.gap - count
            if end > at or count:
                run = Run(origin + pace.gap, pace.gap, count, here.dice, number)
                shape = at, end, clock, pace.speed, pace.length, used
                stretches.append(Stretch(number, PACES[stage], *shape, run if count else None))
            if goes_on:
                fatigue = Fatigue(stage + 1)
            else:
                fatigue = Fatigue(stage, min(used + (end - at) / pace.length, 1), covered)
            at, clock = end, clock + (end - at) / pace.speed
        fatigue, at = fatigue.rested(leg.rest), shore
    return tuple(stretches), None


def _count(origin: float, gap: float, stage_end: float, shore: float) -> int:
    """Count checks strictly before the shore. One at the very end of the stage counts."""
    count = math.ceil((shore * (1 - TOLERANCE) - origin) / gap) - 1
    if math.isfinite(stage_end):
        count = min(count, math.floor((stage_end * (1 + TOLERANCE) - origin) / gap))
    return max(count, 0)
