"""One character's swim, and their time treading water."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from swimlab.core.inputs import chances, lengths, plain, read_speed_limit, times, whole_counts
from swimlab.core.odds import Array, Course, Fate, Stage, exceeds
from swimlab.core.rules import Numbers, Rules, or_default, speed_bounds, units_of
from swimlab.core.stages import swim_course, tread_course
from swimlab.core.swimmer import Swimmer, traits
from swimlab.core.wind import beaufort, in_wind
from swimlab.words.measures import read_length
from swimlab.words.numbers import rounded, table_number
from swimlab.words.table import DataFrame, Table
from swimlab.words.text import counted, yes_or_no

if TYPE_CHECKING:  # playing and explaining are loaded when used, so that a swim starts quickly
    from swimlab.core.playing import Play


@dataclass(frozen=True, repr=False)
class Swim:
    """What `swim` gives. Distances are in hexes and times in rounds, or are text with a unit.

    >>> sl.swim(sl.Swimmer(18, 10))
    Strength 18, Constitution 10, in a calm
    stage      hexes a round  hexes   checks
    sprint     10½            30      none
    sustained  5¼             200     none
    exhausted  1⅔             no end  every 10 hexes
    """

    swimmer: Swimmer
    wind: int
    rules: Rules
    sprint: bool
    speed_limit: float | None
    course: Course = field(compare=False)

    def chance_at(self, distance: ArrayLike, *, already: ArrayLike = 0) -> Array:
        """Give the chance of getting this far, for someone afloat who is `already` so far out.

        Both distances count from the start. A check that falls just at `already` is still to come.

        >>> swim = sl.swim(sl.Swimmer(18, 10))  # checks at 240, 250, 260, ...
        >>> swim.chance_at(265), swim.chance_at(265, already=255)
        (0.125, 0.5)
        """
        so_far = lengths(already, "The distance already swum", self.rules)
        return plain(self.course.chance(lengths(distance, "Distance", self.rules), so_far))

    def chance_range(self, distance: ArrayLike) -> tuple[Array, Array]:
        """Give the lowest and highest that the chance can be, whatever the lost speed table said.

        The two are equal where our estimate of the table can't matter.

        >>> [round(bound, 3) for bound in sl.swim(sl.Swimmer(16, 17)).chance_range("700 m")]
        [0.063, 0.377]
        """
        hexes = lengths(distance, "Distance", self.rules)
        worst, best = self.bounds
        return plain(worst.chance(hexes)), plain(best.chance(hexes))

    @cached_property
    def bounds(self) -> tuple[Course, Course]:
        """The odds with each guessed speed at its slowest, and at its fastest. Not for times."""
        worst, best = (
            swim_course(numbers, wind=self.wind, sprint=self.sprint, **traits(self.swimmer))
            for numbers in speed_bounds(self.rules, [self.swimmer.strength])
        )
        return worst, best

    def rounds_to(self, distance: ArrayLike) -> Array:
        """Give the time to get this far, or infinity if the swim ends sooner.

        >>> sl.swim(sl.Swimmer(18, 10)).rounds_to(21)
        2.0
        """
        return plain(self.course.rounds(lengths(distance, "Distance", self.rules)))

    def reach(self, chance: ArrayLike, *, units: str = "hexes") -> Array:
        """Give the farthest distance that is reached with at least this chance.

        `units` may be "metres" or "feet".

        >>> sl.swim(sl.Swimmer(18, 10)).reach([1, 0.5]).tolist()
        [240.0, 250.0]
        """
        return plain(self.course.reach(chances(chance)) * units_of(self.rules, units).per_hex)

    def distance_after(self, time: ArrayLike, *, units: str = "hexes") -> Array:
        """Give how far the swimmer has got by this time, if every check is passed.

        >>> swim = sl.swim(sl.Swimmer(18, 10))
        >>> swim.distance_after(2), swim.distance_after("24 seconds", units="feet")
        (21.0, 105.0)
        """
        hexes = self.course.distance_after(times(time, "Time", self.rules))
        return plain(hexes * units_of(self.rules, units).per_hex)

    def checks_before(self, distance: ArrayLike) -> Array:
        """Count the checks on the way to this distance, or to the swim's end if that is sooner.

        >>> sl.swim(sl.Swimmer(18, 10)).checks_before("1,325 ft")  # at 240, 250 and 260 hexes
        3
        """
        counts = self.course.checks_on_the_way(lengths(distance, "Distance", self.rules))
        return int(counts) if np.ndim(counts) == 0 else whole_counts(counts)

    def play(
        self, distance: float | str, *, rolls: Iterable[int] | None = None, seed: int | None = None
    ) -> "Play":
        """Swim the distance once, with the dice given or with dice rolled from a seed.

        >>> sl.swim(sl.Swimmer(18, 10)).play(265, rolls=[4, 17])
        Sinks at 250 hexes, after 52.95 rounds and 2 checks
        """
        from swimlab.core.playing import play

        return play(self.course, self._length(distance), rolls, seed)

    def explain(self) -> Table:
        """Show the arithmetic step by step, with where each number came from.

        >>> sl.swim(sl.Swimmer(18, 10)).explain().rows[2]
        ('Staying afloat', 'load limit', '5%', 'stated')
        """
        from swimlab.core.explanation import explain

        return explain(self.swimmer, self.wind, self.rules, self.course)

    def to_frame(self) -> DataFrame:
        """Give a row for each stage. `check_gap` is NaN where no checks fall."""
        rows = []
        for stage in self.stages:
            gap = stage.gap if stage.has_checks else math.nan
            numbers = stage.start, stage.length, stage.speed, stage.length / stage.speed, gap
            rows.append((stage.pace, *map(float, numbers)))
        return Table(("stage", "start", "length", "speed", "rounds", "check_gap"), rows).to_frame()

    @property
    def stages(self) -> list[Stage]:
        """The stages that are really swum."""
        return self.course.stages_swum

    @property
    def sinks(self) -> bool:
        """Whether they sink at once, for their load or because they can't swim."""
        return bool(self.course.sinks)

    @property
    def helpless(self) -> bool:
        """Whether they float, but the wind allows no travel."""
        return bool(self.course.helpless)

    def fate(self, distance: float | str | None = None) -> Fate:
        """Say how a swim this far turns out if every check is passed, or else an endless one.

        >>> sl.swim(sl.Swimmer(18, 10), wind="gale").fate(20)
        <Fate.HELPLESS: 'helpless'>
        """
        return self.course.fate(math.inf if distance is None else self._length(distance))

    def arrives(self, distance: float) -> bool:
        """Say whether the swim goes this far, if every check is passed."""
        return not exceeds(distance, self.course.end)

    def _length(self, distance: object) -> float:
        return read_length(distance, "Distance", units_of(self.rules, "hexes"))

    def __repr__(self) -> str:
        heading = f"{self.swimmer.describe(self.rules)}, {in_wind(self.wind)}"
        if not self.stages:
            return f"{heading}: {'sinks at once' if self.sinks else 'gets nowhere'}"
        rows = [
            (
                stage.pace,
                table_number(stage.speed),
                rounded(stage.length) if math.isfinite(stage.length) else "no end",
                f"every {counted(table_number(stage.gap), 'hex')}" if stage.has_checks else "none",
            )
            for stage in self.stages
        ]
        return f"{heading}\n{Table(('stage', 'hexes a round', 'hexes', 'checks'), rows)}"


def swim(
    swimmer: Swimmer,
    *,
    wind: int | str = 0,
    rules: Rules | None = None,
    sprint: bool = True,
    speed_limit: float | str | None = None,
) -> Swim:
    """Work out a swim. `wind` is a Beaufort number or name; `speed_limit` is in hexes a round.

    >>> round(sl.swim(sl.Swimmer(16, 17), wind="calm").chance_at(460), 2)
    0.32
    """
    rules, force, sprint = or_default(rules), beaufort(wind), yes_or_no(sprint, "sprint")
    limit = read_speed_limit(speed_limit, rules)
    course = swim_course(
        Numbers(rules), wind=force, sprint=sprint, speed_limit=limit, **traits(swimmer)
    )
    return Swim(swimmer, force, rules, sprint, None if speed_limit is None else limit, course)


@dataclass(frozen=True, repr=False)
class Tread:
    """What `tread` gives. Times are in rounds, or are text such as "10 min"."""

    swimmer: Swimmer
    wind: int
    rules: Rules
    course: Course = field(compare=False)

    def chance_after(self, rounds: ArrayLike) -> Array:
        """Give the chance of still being afloat.

        >>> sl.tread(sl.Swimmer(18, 10)).chance_after(480)
        0.5
        """
        return plain(self.course.chance(times(rounds, "Time in rounds", self.rules)))

    def lasts(self, chance: ArrayLike) -> Array:
        """Give the longest time that is lasted with at least this chance.

        >>> sl.tread(sl.Swimmer(18, 10)).lasts(1)
        472.5
        """
        return plain(self.course.reach(chances(chance)))

    def __repr__(self) -> str:
        heading = f"{self.swimmer.describe(self.rules)}, treading water {in_wind(self.wind)}"
        if self.course.sinks:
            return f"{heading}: sinks at once"
        if self.course.pass_chance == 1:
            return f"{heading}: can't fail a check"
        time = units_of(self.rules, "hexes").time
        safe, even = (time(rounds, at_most=True) for rounds in self.lasts([1, 0.5]))
        return f"{heading}: safe for {safe}, even odds at {even}"


def tread(swimmer: Swimmer, *, wind: int | str = 0, rules: Rules | None = None) -> Tread:
    """Work out how long a character stays afloat.

    >>> sl.tread(sl.Swimmer(18, 10))
    Strength 18, Constitution 10, treading water in a calm: safe for 472.5 rounds, even odds at
    495 rounds
    """
    rules, force = or_default(rules), beaufort(wind)
    return Tread(swimmer, force, rules, tread_course(Numbers(rules), wind=force, **traits(swimmer)))
