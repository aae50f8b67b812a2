"""An author's wishes for the rule: who should swim how far, and how often."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swimlab.core.modifiers import BUILT_IN, read_names
from swimlab.core.odds import Course, exceeds
from swimlab.core.people import ROLLED, average, median_score, read_dice
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer, traits
from swimlab.core.wind import beaufort
from swimlab.tune.goal_words import sentence
from swimlab.tune.ranges import Floats
from swimlab.words.chances import read_chance
from swimlab.words.measures import FEET_A_MILE, length_and_system
from swimlab.words.numbers import whole
from swimlab.words.text import one_line, one_of, quoted, yes_or_no
from swimlab.words.units import SYSTEMS, Units, spelled_out

MAX_GOALS = 20
FINEST_BOUND = 1e-6
MANY_ROLLS = 30  # more than this is a chore at the table
MAX_ROLLS = 1_000_000


@dataclass(frozen=True, repr=False, init=False)
class Goal:
    """A wish: that the chance of swimming a distance is `at_least` or `at_most` so much, or both.

    It is about one `swimmer`, or about all whose scores are rolled on `dice` (3d6 if neither is
    given). Its `modifiers` add to the swimmer's own. A distance that names no unit is in `units`:
    "hexes", "feet" or "metres". `most_rolls` limits the checks that the swim may take. A goal that
    wishes for nothing is a plain question, and any answer meets it.

    >>> Goal(distance="100 ft", dice="3d6", at_least=0.95)
    At least 95% of ordinary swimmers can swim 100 ft in a calm
    >>> Goal(distance=60, swimmer=sl.Swimmer(9, 9), wind=5, at_most="1 in 10")
    Someone with Strength 9 and Constitution 9 has at most a 10% chance to swim 60 hexes in a
    fresh breeze
    """

    distance: float
    units: str = "hexes"
    wind: int = 0
    modifiers: tuple[str, ...] = ()
    swimmer: Swimmer | None = None
    dice: str | None = None
    at_least: float | None = None
    at_most: float | None = None
    most_rolls: int | None = None
    name: str = ""

    def __init__(
        self,
        *,
        distance: float | str,
        units: str = "hexes",
        wind: int | str = 0,
        modifiers: Sequence[str] = (),
        swimmer: Swimmer | None = None,
        dice: str | None = None,
        at_least: float | str | None = None,
        at_most: float | str | None = None,
        most_rolls: int | None = None,
        name: str = "",
    ) -> None:
        system = one_of(spelled_out(units), SYSTEMS, "units")
        length = length_and_system(distance, "Distance", system)
        least, most = read_bound(at_least, "at_least"), read_bound(at_most, "at_most")
        if least is not None and most is not None and least > most:
            raise ValueError(
                f"A chance can't be at least {100 * least:g}% and also at most {100 * most:g}%. "
                "Put the lower number first."
            )
        if most_rolls is not None:
            most_rolls = whole(most_rolls, "The most rolls", 0, MAX_ROLLS)
        read = {
            "distance": length.amount,
            "units": length.system,
            "wind": beaufort(wind),
            "modifiers": read_names(modifiers),
            "swimmer": swimmer,
            "dice": _read_dice(dice, swimmer),
            "at_least": least,
            "at_most": most,
            "most_rolls": most_rolls,
            "name": one_line(name, "A goal's name"),
        }
        for field, value in read.items():
            object.__setattr__(self, field, value)

    @property
    def bounds(self) -> list[float]:
        return [bound for bound in (self.at_least, self.at_most) if bound is not None]

    @property
    def is_question(self) -> bool:
        return not self.bounds and self.most_rolls is None

    @property
    def is_meant_to_fail(self) -> bool:
        return not self.at_least and self.at_most is not None and self.at_most <= 0.5

    @cached_property
    def all_modifiers(self) -> tuple[str, ...]:
        """The goal's modifiers and its swimmer's."""
        own = self.swimmer.has if self.swimmer else ()
        return tuple(dict.fromkeys([*own, *self.modifiers]))

    @cached_property
    def typical(self) -> "Goal":
        """The same goal for one swimmer: its own, or its population's median member."""
        if self.dice is None:
            return self
        score = median_score(self.dice)
        return replace(self, swimmer=Swimmer(score, score), dice=None)

    def known_to(self, rules: Rules) -> "Goal":
        """Drop the modifiers that these rules lack, so that a baseline can be scored too."""
        known = tuple(name for name in self.all_modifiers if name in rules.modifiers)
        return self if known == self.all_modifiers else self.with_only(known)

    def with_only(self, modifiers: Iterable[str]) -> "Goal":
        """Put these modifiers in place of the goal's and its swimmer's."""
        bare: dict[str, Any] = {"modifiers": (), **dict.fromkeys(BUILT_IN, False)}
        who = self.swimmer and replace(self.swimmer, **bare)
        return replace(self, modifiers=tuple(modifiers), swimmer=who)

    def hexes(self, numbers: Numbers) -> Floats | float:
        units = Units(self.units, numbers["units.hex_feet"], numbers["units.round_seconds"])
        per_hex: Floats | float = units.per_hex
        return self.distance / per_hex

    def course(
        self,
        numbers: Numbers,
        *,
        strengths: NDArray[np.int64] | None = None,
        constitutions: NDArray[np.int64] | None = None,
    ) -> Course:
        """Give each swimmer's course: strength down the rows, constitution across."""
        if self.dice:
            strengths = ROLLED if strengths is None else strengths
            constitutions = ROLLED if constitutions is None else constitutions
        rows = None if strengths is None else strengths[:, None]
        who = traits(self._equipped, strength=rows, constitution=constitutions)
        return swim_course(numbers, wind=self.wind, **who)

    @cached_property
    def _equipped(self) -> Swimmer:
        return (self.swimmer or Swimmer(10, 10)).with_modifiers(self.modifiers)

    def mean(self, grid: Floats | NDArray[np.bool_]) -> Floats:
        """Average over the goal's swimmers. A population is the last two axes."""
        found: Floats = average(grid, self.dice) if self.dice else np.squeeze(grid)
        return found

    def chance(self, numbers: Numbers) -> Floats:
        return self.mean(self.course(numbers).chance(self.hexes(numbers)))

    def rolls(self, numbers: Numbers) -> Floats:
        """Count the checks that the typical swimmer rolls."""
        return self.typical.mean(self.typical.course(numbers).rolls(self.hexes(numbers)))

    def miss(self, chance: Floats | float) -> Floats:
        """Give how far a chance is outside the goal: 0 if it meets it."""
        least, most = self.at_least or 0.0, 1.0 if self.at_most is None else self.at_most
        outside = exceeds(least, chance) | exceeds(chance, most)
        return np.where(outside, np.maximum(least - chance, chance - most), 0.0)

    def excess(self, rolls: Floats | float) -> Floats:
        """Give the share of these rolls that is over the goal's limit: 0 if they are within it."""
        limit = np.inf if self.most_rolls is None else self.most_rolls
        over: Floats = np.maximum(rolls - limit, 0) / np.maximum(rolls, 1)
        return over

    def sentence(self, rules: Rules | None = None) -> str:
        """Word the goal, with its modifiers by the titles that these rules give them."""
        return sentence(self, or_default(rules).modifiers)

    def title(self, rules: Rules | None = None) -> str:
        """Give the goal's name, or else its sentence."""
        return self.name or self.sentence(rules)

    def __repr__(self) -> str:
        return f"{self.name}: {self.sentence()}" if self.name else self.sentence()


def _read_dice(dice: str | None, swimmer: Swimmer | None) -> str | None:
    if swimmer is not None:
        if dice is not None:
            raise ValueError("Give a goal either swimmer= (one swimmer) or dice= (many), not both.")
        traits(swimmer)  # which refuses anything but a Swimmer
        return None
    return read_dice("3d6" if dice is None else dice)


def read_bound(given: object, field: str, *, bare: str = "share") -> float | None:
    if given is None:
        return None
    bound = read_chance(given, field, bare=bare)
    if 0 < bound < FINEST_BOUND:
        raise ValueError(f"{field} must be 0 or at least 1 in a million, not {quoted(given)}.")
    return bound


def as_goals(goals: Iterable[Goal] | Goal) -> tuple[Goal, ...]:
    given = goals if isinstance(goals, Iterable) else [goals]
    found = tuple(itertools.islice(given, MAX_GOALS + 1))
    if not all(isinstance(goal, Goal) for goal in found):
        raise ValueError("Each goal must be a Goal, such as sl.Goal(distance=20, at_least=0.95).")
    if len(found) > MAX_GOALS:
        raise ValueError(f"There can be at most {MAX_GOALS} goals.")
    return found


STARTER_GOALS = (
    Goal(name="A river", distance=100, units="feet", at_least=0.95),
    Goal(
        name="A hero's feat",
        distance=FEET_A_MILE / 2,
        units="feet",
        swimmer=Swimmer(16, 16),
        at_least=0.45,
        at_most=0.55,
    ),
    Goal(name="The Channel", distance=21 * FEET_A_MILE, units="feet", at_most=0.01),
)
STARTER_KEYS = ("endurance.sustained", "checks.rounds")


def question(
    *,
    distance: float | str,
    units: str = "hexes",
    dice: str = "3d6",
    wind: int | str = 0,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
    swimmer: Swimmer | None = None,
) -> Goal:
    """Give the goal, with no chance to aim for, that `population_chance`'s options describe."""
    gear = {"greased": greased, "fins": fins, "gills": gills}
    worn = [name for name, is_on in gear.items() if yes_or_no(is_on, name)]
    names = [*worn, *read_names(modifiers)]
    rolled = None if swimmer is not None and dice == "3d6" else dice
    return Goal(
        distance=distance, units=units, dice=rolled, swimmer=swimmer, wind=wind, modifiers=names
    )
