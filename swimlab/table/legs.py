"""The legs of a swim, and fatigue carried from each to the next. The method is assumed."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, fields, replace
from itertools import islice
from typing import NamedTuple, NotRequired, TypedDict

from swimlab.core.inputs import read_speed_limit
from swimlab.core.modifiers import check_groups, read_names
from swimlab.core.odds import TOLERANCE, Dice, exceeds
from swimlab.core.parameters import PACES
from swimlab.core.playing import Run
from swimlab.core.rules import Rules, units_of
from swimlab.core.wind import beaufort
from swimlab.ui.shared_fields import SUGGESTED
from swimlab.words.measures import length_and_system
from swimlab.words.numbers import amount
from swimlab.words.text import one_of, quoted
from swimlab.words.units import SYSTEMS, spelled_out

MAX_LEGS = 20
TOWING = "towing"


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


class LegData(TypedDict):
    distance: float
    wind: int
    modifiers: list[str]
    speed_limit: float | None
    rest: float
    units: NotRequired[str]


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
    _check_count(route)
    for number, leg in enumerate(route, start=1):
        with naming_leg(number):
            check_leg(leg, rules)
    return tuple(in_hexes(leg, rules) for leg in route)


def check_leg(leg: Leg, rules: Rules) -> None:
    if not isinstance(leg, Leg):
        raise ValueError(f"{quoted(leg)} isn't a Leg, such as sl.Leg(120).")
    read_speed_limit(leg.speed_limit, rules)
    check_groups((rules.modifier(name), True) for name in leg.modifiers)


def _check_count(legs: Sequence[object]) -> None:
    if not 1 <= len(legs) <= MAX_LEGS:
        raise ValueError(f"A journey has from 1 to {MAX_LEGS} legs.")


def legs_to_data(legs: Iterable[Leg]) -> list[LegData]:
    return [_leg_data(leg) for leg in legs]


def _leg_data(leg: Leg) -> LegData:
    data = LegData(
        distance=leg.distance,
        wind=leg.wind,
        modifiers=list(leg.modifiers),
        speed_limit=leg.speed_limit,
        rest=leg.rest,
    )
    if leg.units != "hexes":
        data["units"] = leg.units
    return data


def legs_from_data(data: object) -> tuple[Leg, ...]:
    """Read what `legs_to_data` gave. All but a leg's distance may be left out.

    A `Leg` among them is taken as it is.
    """
    if not isinstance(data, list | tuple):
        raise ValueError(f"The legs must be a list, not {quoted(data)}.")
    _check_count(data)
    legs, known = [], [field.name for field in fields(Leg)]
    for number, entry in enumerate(data, start=1):
        if isinstance(entry, Leg):
            legs.append(entry)
            continue
        with naming_leg(number):
            if not isinstance(entry, Mapping) or "distance" not in entry:
                raise ValueError("It has no distance.")
            legs.append(Leg(**{one_of(key, known, "setting"): entry[key] for key in entry}))
    return tuple(legs)


@dataclass(frozen=True)
class Scene:
    """Legs to start from."""

    title: str
    legs: tuple[Leg, ...]


SCENES = {
    "wind": Scene("The wind rises", (Leg(120), Leg(120, wind=4))),
    "rock": Scene("A rock halfway", (Leg(160, rest=0.5), Leg(160))),
    "return": Scene("There and back", (Leg(150), Leg(150))),
    "tow": Scene("Tow a friend home", (Leg(100), Leg(100, modifiers=[TOWING]))),
}


def with_towing(rules: Rules, legs: Iterable[Leg]) -> Rules:
    """Lend our suggestion for towing to rules that have none, if a leg needs it."""
    if TOWING in rules.modifiers or not any(TOWING in leg.modifiers for leg in legs):
        return rules
    return rules.with_modifier(TOWING, **SUGGESTED[TOWING])


SUSTAINED = PACES.index("sustained")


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
