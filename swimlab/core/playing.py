"""What to roll, and a swim played with dice over the same checks that the odds count."""

import itertools
import math
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from swimlab.core.odds import TOLERANCE, Course, Dice, Fate, exceeds
from swimlab.words.numbers import rounded, whole
from swimlab.words.table import DataFrame, Table
from swimlab.words.text import capital, counted

MAX_ROUNDS = 100_000
_TOO_LONG = f"Choose a shorter distance: we play at most {MAX_ROUNDS:,} rounds or checks."


@dataclass(frozen=True)
class Run:
    """`count` checks, a `gap` apart. Places are in hexes swum, or in rounds for a wait."""

    first: float
    gap: float
    count: int
    dice: Dice
    leg: int = 1

    @property
    def last(self) -> float:
        return self.first + (self.count - 1) * self.gap

    @property
    def pass_chance(self) -> float:
        return self.dice.pass_chance

    def places(self) -> Iterator[float]:
        return (self.first + number * self.gap for number in range(self.count))


def runs_before(course: Course, distance: float) -> tuple[Run, ...]:
    """Give the checks that are rolled on the way to a distance, or to the swim's end."""
    last = min(distance, float(course.end))
    runs = (
        Run(float(stage.start + stage.gap), float(stage.gap), count, course.dice)
        for stage in course.stages
        if stage.has_checks and stage.start < last and (count := int(stage.checks_before(last)))
    )
    return joined(runs)


def joined(runs: Iterable[Run]) -> tuple[Run, ...]:
    """Make one run of neighbours that a player couldn't tell apart."""
    found: list[Run] = []
    for run in runs:
        if found and _carries_on(found[-1], run):
            old = found.pop()
            run = replace(old, count=old.count + run.count)
        found.append(run)
    return tuple(found)


def _carries_on(run: Run, following: Run) -> bool:
    return (
        run.dice == following.dice
        and math.isclose(run.gap, following.gap)
        and math.isclose(run.last + run.gap, following.first)
    )


def all_of(chances: Iterable[float], counts: Iterable[int] | None = None) -> float:
    """Multiply chances, each so many times. A long shot never underflows to the impossible 0."""
    each = list(chances)
    product = math.prod(each if counts is None else map(pow, each, counts))
    return float(max(product, sys.float_info.min if all(each) else 0))


class Check(NamedTuple):
    """One check of a swim. The first has the `number` 1."""

    number: int
    place: float
    run: Run


class Roll(NamedTuple):
    check: Check
    total: int
    event: str  # "passes", "tries again" or "fails"


class Rolling(NamedTuple):
    """The rolls made so far, and the check that is waiting for one, if any is."""

    log: tuple[Roll, ...]
    due: Check | None

    @property
    def failed(self) -> bool:
        return bool(self.log) and self.log[-1].event == "fails"


def roll_through(runs: Sequence[Run], totals: Iterable[object]) -> Rolling:
    """Roll each check in turn, until one is failed or the totals run out. All play comes here.

    >>> run = Run(first=10, gap=5, count=3, dice=Dice(1, 20, highest_pass=12, tries=2))
    >>> rolling = roll_through([run], [17, 4, 20])
    >>> [roll.event for roll in rolling.log], rolling.due.place
    (['tries again', 'passes', 'tries again'], 15)
    """
    log: list[Roll] = []
    supply = iter(totals)
    places = ((place, run) for run in runs for place in run.places())
    for number, (place, run) in enumerate(places, start=1):
        check, dice = Check(number, place, run), run.dice
        for tries_left in reversed(range(dice.tries)):
            try:
                total = read_roll(next(supply), dice, f"Roll {len(log) + 1}")
            except StopIteration:
                return Rolling(tuple(log), check)
            if total <= dice.highest_pass:
                log.append(Roll(check, total, "passes"))
                break
            if not tries_left:
                return Rolling((*log, Roll(check, total, "fails")), None)
            log.append(Roll(check, total, "tries again"))
    return Rolling(tuple(log), None)


def read_roll(given: object, dice: Dice, field: str) -> int:
    return whole(given, field, dice.number, dice.highest_roll)


def seeded_rolls(dice: Dice, seed: int | str | None) -> Iterator[int]:
    """Give endless totals of these dice."""
    # random() is the one method whose sequence Python promises to keep for a seed.
    draw = random.Random(seed).random
    while True:
        yield sum(1 + int(draw() * dice.sides) for _ in range(dice.number))


def roll_to_the_end(
    runs: Sequence[Run], dice: Dice, rolls: Iterable[int] | None, seed: int | None
) -> Rolling:
    """Play out a swim, with the rolls that a user gave, or else with these dice from a seed."""
    checks = sum(run.count for run in runs)
    if checks > MAX_ROUNDS:
        raise ValueError(_TOO_LONG)
    if rolls is None:
        seed = None if seed is None else whole(seed, "The seed", 0, 2**64)
        return roll_through(runs, seeded_rolls(dice, seed))
    if seed is not None:
        raise ValueError("Give either rolls or a seed, not both.")
    if isinstance(rolls, str) or not isinstance(rolls, Iterable):
        raise ValueError("rolls must be a list of numbers, such as [4, 17].")
    given = enumerate(itertools.islice(rolls, MAX_ROUNDS), start=1)
    rolling = roll_through(runs, [read_roll(roll, dice, f"Roll {at}") for at, roll in given])
    if due := rolling.due:
        raise ValueError(
            f"Too few rolls: {len(rolling.log)} given, and check {due.number} of {checks} falls "
            f"at {rounded(due.place)} hexes."
        )
    return rolling


def runs_to_play(course: Course, distance: float) -> tuple[Run, ...]:
    """Give the checks on the way, refusing a swim that is too long to play."""
    last = min(distance, float(course.end))
    if exceeds(course.rounds(last), MAX_ROUNDS) or course.checks_before(last) > MAX_ROUNDS:
        raise ValueError(_TOO_LONG)
    return runs_before(course, distance)


@dataclass(frozen=True, repr=False)
class Play:
    """What `Swim.play` gives: how far the swimmer got, when, and with which rolls.

    >>> played = sl.swim(sl.Swimmer(18, 10)).play(265, rolls=[4, 17])
    >>> played.distance, played.fate
    (250.0, <Fate.FAILS_A_CHECK: 'fails a check'>)
    """

    fate: Fate
    distance: float
    rounds: float
    log: tuple[Roll, ...]
    table: Callable[[], Table] = field(compare=False)
    course: Course | None = field(default=None, compare=False)  # a journey has several

    @property
    def arrived(self) -> bool:
        return self.fate is Fate.ARRIVES

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(roll.total for roll in self.log)

    def to_frame(self) -> DataFrame:
        """Give the log: a row for the end of each round, for each roll, and for the outcome."""
        return self.table().to_frame().astype({"roll": "Int64"})

    def __repr__(self) -> str:
        checks = self.log[-1].check.number if self.log else 0
        return (
            f"{capital(_ENDINGS[self.fate])} at {counted(rounded(self.distance), 'hex')}, "
            f"after {counted(rounded(self.rounds), 'round')} and {counted(checks, 'check')}"
        )


def play(course: Course, distance: float, rolls: Iterable[int] | None, seed: int | None) -> Play:
    rolling = roll_to_the_end(runs_to_play(course, distance), course.dice, rolls, seed)
    return played(course, distance, rolling)


def played(course: Course, distance: float, rolling: Rolling) -> Play:
    """Say where these rolls leave a swimmer. One whose check is still due waits at it."""
    fate, stop = course.fate(distance), distance
    if rolling.failed:
        fate, stop = Fate.FAILS_A_CHECK, rolling.log[-1].check.place
    elif rolling.due:
        stop = rolling.due.place
    elif fate is not Fate.ARRIVES:
        stop = float(course.end)
    table = partial(_log, course, rolling.log, fate, stop)
    return Play(fate, stop, float(course.rounds(stop)), rolling.log, table, course)


_ENDINGS = {
    Fate.ARRIVES: "arrives",
    Fate.SINKS_AT_ONCE: "sinks",
    Fate.FAILS_A_CHECK: "sinks",
    Fate.HELPLESS: "makes no headway",
    Fate.NO_HEADWAY: "makes no headway",
}


def _log(course: Course, log: Sequence[Roll], fate: Fate, stop: float) -> Table:
    rounds = float(course.rounds(stop))
    ends = np.arange(1.0, math.ceil(rounds * (1 - TOLERANCE)))
    events: list[tuple[float, float, str, int | None]] = [
        (time, hexes, "swims", None)
        for time, hexes in zip(ends, course.distance_after(ends), strict=True)
    ]
    places = np.array([roll.check.place for roll in log])
    for time, roll in zip(course.rounds(places), log, strict=True):
        events.append((time, roll.check.place, roll.event, roll.total))
    events.sort(key=lambda event: event[0])
    events.append((rounds, stop, _ENDINGS[fate], None))
    rows = [(time, hexes, course.pace_at(hexes), *rest) for time, hexes, *rest in events]
    return Table(("round", "distance", "stage", "event", "roll"), rows)
