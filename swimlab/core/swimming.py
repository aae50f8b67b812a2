"""One character's swim."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from swimlab.core.course import Course, Stage, exceeds
from swimlab.core.dice import Play, play
from swimlab.core.explanation import explain
from swimlab.core.inputs import amounts, chances, plain, read_speed_limit
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer, traits
from swimlab.core.wind import STRONGEST_SWIMMABLE, beaufort, in_wind
from swimlab.wording.numbers import rounded, table_number
from swimlab.wording.table import Table
from swimlab.wording.text import capital, yes_or_no

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Swim:
    """What `swim` gives. Distances are in hexes and times in rounds."""

    swimmer: Swimmer
    wind: int
    rules: Rules
    sprint: bool
    speed_limit: float | None
    course: Course = field(compare=False)

    def chance_at(self, distance: ArrayLike) -> Any:
        """Give the chance of getting this far."""
        return plain(self.course.chance(amounts(distance, "Distance")))

    def rounds_to(self, distance: ArrayLike) -> Any:
        """Give the time to get this far, or infinity if the swim ends sooner."""
        return plain(self.course.rounds(amounts(distance, "Distance")))

    def reach(self, chance: ArrayLike) -> Any:
        """Give the farthest distance that is reached with at least this chance."""
        return plain(self.course.reach(chances(chance)))

    def play(
        self, distance: float, *, rolls: Iterable[int] | None = None, seed: int | None = None
    ) -> Play:
        """Swim the distance once, with the dice given or with dice rolled from a seed."""
        return play(self.course, distance, int(self.rules["checks.die"]), rolls, seed)

    def explain(self) -> Table:
        """Show the arithmetic step by step, with where each number came from."""
        return explain(self)

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each stage. `check_gap` is NaN where no checks fall."""
        rows = [
            (s.pace, *map(float, (s.start, s.length, s.speed, s.length / s.speed, gap)))
            for s in self.stages
            for gap in [s.gap if s.has_checks else math.nan]
        ]
        return Table(("stage", "start", "length", "speed", "rounds", "check_gap"), rows).to_frame()

    @property
    def stages(self) -> list[Stage]:
        """The stages that are really swum."""
        return [s for s in self.course.stages if s.length > 0 and s.start < self.course.end]

    @property
    def sinks(self) -> bool:
        return bool(self.course.sinks)

    @property
    def helpless(self) -> bool:
        return self.wind > STRONGEST_SWIMMABLE and not self.sinks

    def arrives(self, distance: float) -> bool:
        """Say whether the swim goes this far, if every check is passed."""
        return not exceeds(distance, self.course.end)

    def __repr__(self) -> str:
        heading = capital(f"{self.swimmer}, {in_wind(self.wind)}")
        if not self.stages:
            return f"{heading}: {'sinks at once' if self.sinks else 'makes no headway'}"
        rows = [
            (
                stage.pace,
                table_number(float(stage.speed)),
                rounded(stage.length) if math.isfinite(stage.length) else "no end",
                f"every {rounded(stage.gap)} hexes" if stage.has_checks else "none",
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
    """Work out a swim. `wind` is a Beaufort number or name; `speed_limit` is in hexes a round."""
    rules, force, sprint = or_default(rules), beaufort(wind), yes_or_no(sprint, "sprint")
    limit = read_speed_limit(speed_limit, rules)
    course = swim_course(
        Numbers(rules), wind=force, sprint=sprint, speed_limit=limit, **traits(swimmer)
    )
    return Swim(swimmer, force, rules, sprint, None if speed_limit is None else limit, course)
