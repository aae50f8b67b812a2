"""Bounds on a goal's chance and rolls, over whole boxes of drafts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from swimlab.core.odds import Array, Course
from swimlab.core.parameters import SPEED_KEYS, Reading
from swimlab.core.people import ROLLED, ways
from swimlab.core.rules import Numbers, Rules
from swimlab.core.wind import LOSS_KEYS
from swimlab.tune.goals import Goal
from swimlab.tune.ranges import Floats, SearchRange

Whole = NDArray[np.int64]


@dataclass(frozen=True)
class Boxes:
    """A row for each box. A set of goals is a whole number, with a bit for each."""

    low: Whole
    high: Whole
    held: Whole  # the goals that hold throughout
    possible: Whole  # the goals that may hold somewhere
    score: Whole  # no draft within scores lower

    @staticmethod
    def unjudged(low: Whole, high: Whole) -> "Boxes":
        """Give boxes in which no goal is known to hold, and any may."""
        nothing = np.zeros(len(low), dtype=np.int64)
        return Boxes(low, high, held=nothing, possible=~nothing, score=nothing)

    def __len__(self) -> int:
        return len(self.low)

    def __getitem__(self, rows: NDArray[np.bool_ | np.int64]) -> "Boxes":
        return Boxes(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: "Boxes") -> "Boxes":
        return Boxes(
            *map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True))
        )


def one_by_one(low: Whole, high: Whole, place: int, values: Whole) -> tuple[Whole, Whole]:
    low, high = np.repeat(low, len(values), axis=0), np.repeat(high, len(values), axis=0)
    low[:, place] = high[:, place] = np.resize(values, len(low))
    return low, high


def halved(boxes: Boxes) -> Boxes:
    """Cut each box across the dial that is widest for its size: 5 to 10 beats 500 to 600."""
    widths = (boxes.high - boxes.low) / (boxes.high + 10)
    rows, across = np.arange(len(boxes)), widths.argmax(axis=1)
    middle = (boxes.low[rows, across] + boxes.high[rows, across]) // 2
    first_ends, second_starts = boxes.high.copy(), boxes.low.copy()
    first_ends[rows, across], second_starts[rows, across] = middle, middle + 1
    second = replace(boxes, low=second_starts)[widths.max(axis=1) > 0]
    return replace(boxes, high=first_ends) + second


# Raising any other number can only lengthen a stage or a gap, or help a check.
HARDER_WHEN_RAISED = {
    "checks.die",
    "checks.dice",
    "checks.weak_strength",
    "limits.minimum_speed",
    *LOSS_KEYS.values(),
}


class Gauge:
    """Bounds one goal over boxes. For a box of one draft, both bounds are its chance.

    With `every_value`, a box is of the dials' cells, and holds all the values in between too.
    """

    def __init__(
        self, goal: Goal, dials: Sequence[SearchRange], rules: Rules, *, every_value: bool = False
    ) -> None:
        self.goal, self._dials, self._rules = goal, dials, rules
        self._strengths, self._weights = _distinct_strengths(goal, dials, rules)
        self._ends = [d.cells() if every_value else (d.positions, d.positions) for d in dials]
        self.swimmers = self._weights.size
        self.heeds = np.array([_heeds(goal, each.key, rules) for each in dials])

    def bounds(self, low: Whole, high: Whole) -> tuple[Floats, Floats]:
        """Give the lowest and highest chance. A box holds one meaning of each reading."""
        least, most = np.empty(len(low)), np.empty(len(low))
        for rows in self._by_reading(low):
            hardest, easiest = self._corners(low[rows], high[rows])
            hard, easy = (
                self.goal.course(n, strengths=self._strengths) for n in (hardest, easiest)
            )
            far, near = self.goal.hexes(hardest), self.goal.hexes(easiest)
            least[rows] = self._mean(_with_sustained_length(hard, easy).chance(far))
            most[rows] = self._mean(_with_sustained_length(easy, hard).chance(near))
        return least, most

    def rolls(self, low: Whole, high: Whole) -> tuple[Floats, Floats]:
        """Give the fewest and the most checks that the goal's typical swimmer can have."""
        fewest, most = np.empty(len(low)), np.empty(len(low))
        for rows in self._by_reading(low):
            hardest, easiest = self._corners(low[rows], high[rows])
            hard, easy = (self.goal.typical.course(n) for n in (hardest, easiest))
            # A swim that ends sooner is the harder one, but has fewer checks.
            far = np.minimum(self.goal.hexes(hardest), easy.end)
            near = np.minimum(self.goal.hexes(easiest), hard.end)
            fewest[rows] = np.ravel(
                _with_sustained_length(easy, hard).checks_before(near) * (easy.pass_chance < 1)
            )
            most[rows] = np.ravel(
                _with_sustained_length(hard, easy).checks_before(far) * (hard.pass_chance < 1)
            )
        return fewest, most

    def chances(self, points: Whole) -> Floats:
        found = np.empty(len(points))
        for rows in self._by_reading(points):
            numbers, _ = self._corners(points[rows], points[rows])
            course = self.goal.course(numbers, strengths=self._strengths)
            found[rows] = self._mean(course.chance(self.goal.hexes(numbers)))
        return found

    def region(self, across: Whole, up: Whole) -> NDArray[np.bool_]:
        """Say where the goal holds, at every step in a range of two dials. Rows go `up`."""
        holds = np.zeros((len(up), len(across)), dtype=bool)
        corner = np.array([across[0], up[0]])
        low, high = corner[None], np.array([[across[-1], up[-1]]])
        for place in np.flatnonzero(unordered(self._dials, self._rules)).tolist():
            low, high = one_by_one(low, high, place, (across, up)[place])
        boxes = Boxes.unjudged(low, high)
        while len(boxes):
            boxes = halved(halved(boxes))
            smallest, largest = self.misses(boxes.low, boxes.high)
            inside = boxes[largest == 0]
            for (x, y), (right, top) in zip(inside.low - corner, inside.high - corner, strict=True):
                holds[y : top + 1, x : right + 1] = True
            boxes = boxes[(smallest == 0) & (largest > 0) & (boxes.low != boxes.high).any(axis=1)]
        return holds

    def misses(self, low: Whole, high: Whole) -> tuple[Floats, Floats]:
        """Give the least and the most by which a draft in each box can miss the goal."""
        if self.heeds.all():
            return self._misses(low, high)
        # Boxes that differ only in what this goal doesn't heed are all one to it.
        ends = np.hstack([low * self.heeds, high * self.heeds])
        distinct, places = np.unique(ends, axis=0, return_inverse=True)
        smallest, largest = self._misses(*np.hsplit(distinct, 2))
        return smallest[places.ravel()], largest[places.ravel()]

    def _misses(self, low: Whole, high: Whole) -> tuple[Floats, Floats]:
        goal = self.goal
        least, most = self.bounds(low, high)
        smallest = goal.miss(np.clip(goal.at_least or 0, least, most))
        largest = np.maximum(goal.miss(least), goal.miss(most))
        if goal.most_rolls is None:
            return smallest, largest
        fewest_rolls, most_rolls = self.rolls(low, high)
        return (
            np.maximum(smallest, goal.excess(fewest_rolls)),
            np.maximum(largest, goal.excess(most_rolls)),
        )

    def _by_reading(self, points: Whole) -> Iterator[NDArray[np.bool_]]:
        meanings = np.zeros(len(points), dtype=np.int64)
        for each, indices in zip(self._dials, points.T, strict=True):
            if isinstance(each.declared, Reading):
                meanings = meanings * len(each.positions) + indices
        return (meanings == meaning for meaning in set(meanings.tolist()))

    def _corners(self, low: Whole, high: Whole) -> tuple[Numbers, Numbers]:
        """Give the numbers at each box's hardest corner, and at its easiest."""
        hardest: dict[str, Array] = {}
        easiest: dict[str, Array] = {}
        for place, (each, (starts, ends)) in enumerate(zip(self._dials, self._ends, strict=True)):
            if isinstance(each.declared, Reading):
                hardest[each.key] = easiest[each.key] = each.value(low[0, place])
                continue
            lowest, highest = starts[low[:, place], None, None], ends[high[:, place], None, None]
            if each.key in HARDER_WHEN_RAISED:
                hardest[each.key], easiest[each.key] = highest, lowest
            else:
                hardest[each.key], easiest[each.key] = lowest, highest
        return Numbers(self._rules, hardest), Numbers(self._rules, easiest)

    def _mean(self, chances: Floats) -> Floats:
        mean: Floats = (chances * self._weights).sum(axis=(-2, -1)) / self._weights.sum()
        return mean


def _heeds(goal: Goal, key: str, rules: Rules) -> bool:
    """Say whether a key may count for a goal. That of another modifier or wind doesn't."""
    if key.startswith("modifiers."):
        return any(key in rules.modifier(name).keys for name in goal.all_modifiers)
    if key in LOSS_KEYS.values():
        return key == LOSS_KEYS.get(goal.wind)
    return True


def _with_sustained_length(course: Course, other: Course) -> Course:
    # A longer sustained stage puts off exhaustion, but holds more of a weak swimmer's checks.
    return replace(course, sustained=replace(course.sustained, length=other.sustained.length))


def _distinct_strengths(
    goal: Goal, dials: Sequence[SearchRange], rules: Rules
) -> tuple[Whole | None, Whole]:
    """Merge the strengths whose odds are alike wherever the dials stand, and weigh each case."""
    if goal.dice is None:
        return None, np.ones((1, 1), dtype=np.int64)
    may_stall = rules["readings.too_slow"] == "no_headway"
    parting = {"readings.too_slow", "checks.weak_strength", *SPEED_KEYS}
    if may_stall or any(each.key in parting for each in dials):
        return ROLLED, ways(goal.dice)
    numbers, weak = Numbers(rules), int(rules["checks.weak_strength"]) >= ROLLED
    sustained = np.where(weak, numbers.speed("sustained", ROLLED), 0)
    checked_speeds = numbers.speed("exhausted", ROLLED), sustained
    alike: dict[tuple[float, float], list[int]] = {}
    for row, speeds in enumerate(zip(*checked_speeds, strict=True)):
        alike.setdefault(speeds, []).append(row)
    weights = np.array([ways(goal.dice)[rows].sum(axis=0) for rows in alike.values()])
    return ROLLED[[rows[0] for rows in alike.values()]], weights


def unordered(dials: Sequence[SearchRange], rules: Rules) -> list[bool]:
    """Say of each dial whether its ends fail to bound it, so that a box holds only one value."""
    # With a top face that always fails, bigger or more dice first help and then harm.
    top_fails = rules["readings.top_roll"] == "always_fails" or any(
        each.key == "readings.top_roll" for each in dials
    )
    return [
        isinstance(each.declared, Reading)
        or (each.key in ("checks.die", "checks.dice") and top_fails)
        for each in dials
    ]
