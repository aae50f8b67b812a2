"""The least and the most that a goal's chance and rolls can be, over whole boxes of drafts.

A box has a lowest and a highest position in each search range. Arrays have a row for each box.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swimlab.core.odds import Array, Course
from swimlab.core.parameters import READINGS, SPEED_KEYS
from swimlab.core.people import ROLLED, ways
from swimlab.core.rules import Numbers, Rules
from swimlab.core.wind import LOSS_KEYS
from swimlab.tune.goals import Goal
from swimlab.tune.ranges import Floats, SearchRange

Whole = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Raising any other number can only lengthen a stage or a gap, or help a check.
HARDER_WHEN_RAISED = {
    "checks.die",
    "checks.dice",
    "checks.weak_strength",
    "limits.minimum_speed",
    *LOSS_KEYS.values(),
}


class Misses(NamedTuple):
    least: Floats  # that any draft in the box misses the goal by
    most: Floats
    blame: Floats  # from 0 to 1 for each range: how far it is the cause of the difference


class Bounds:
    """Bounds one goal. For a box of one draft, both bounds are that draft's own figure.

    Inside, the axes are the two corners, strength, constitution and the boxes.
    """

    def __init__(self, goal: Goal, ranges: Sequence[SearchRange], rules: Rules) -> None:
        self.goal, self._ranges, self._rules = goal, ranges, rules
        self._strengths, self._weights = _distinct_strengths(goal, ranges, rules)
        self.swimmers = self._weights.size
        self.heeds = np.array([heeds(goal, each.key, rules) for each in ranges])
        self._is_endurance = np.array(["endurance" in each.key for each in ranges])

    def misses(self, low: Whole, high: Whole) -> Misses:
        goal = self.goal
        chances, rolls, fresh = self.figures(low, high)
        least = goal.miss(np.clip(goal.at_least or 0, *chances))
        most = goal.miss(chances).max(axis=0)
        most_over, least_over = goal.excess(rolls)
        # Endurance counts for as much of the swim as comes before exhaustion, and the rest after.
        shortest, longest = fresh.clip(0.02, 0.95)[..., None]
        blame = self.heeds * np.where(self._is_endurance, longest, 1 - shortest)
        return Misses(np.maximum(least, least_over), np.maximum(most, most_over), blame)

    def figures(self, low: Whole, high: Whole) -> tuple[Floats, Floats, Floats]:
        """Give the chance, the rolls (if they are limited) and the share swum before exhaustion.

        Each has a row for the worst that it can be, and one for the best.
        """
        goal = self.goal
        chances, rolls, fresh = np.zeros((3, 2, 1, 1, len(low)))
        for rows, corners in self._corners(low, high):
            hexes = goal.hexes(corners)
            if self._strengths is None:
                course = _crossed(goal.course(corners))
                chances[..., rows] = course.chance(hexes)
            else:
                scores = {"strengths": self._strengths[:, None], "constitutions": ROLLED[:, None]}
                course = _crossed(goal.course(corners, **scores))
                chances[..., rows] = self._mean_chance(course, hexes)
            tired = np.atleast_2d(course.exhausted.start).mean(axis=-2, keepdims=True)
            fresh[..., rows] = tired / (hexes + 1)
            if goal.most_rolls is not None:
                course = _crossed(goal.typical.course(corners)) if goal.dice else course
                # A swim that ends sooner is the harder one, but has fewer checks.
                rolls[..., rows] = replace(course, end=_swapped(course.end)).rolls(hexes)
        return chances[:, 0, 0], rolls[:, 0, 0], fresh[:, 0, 0]

    def _mean_chance(self, course: Course, hexes: Array) -> Array:
        """Most of a search's time goes here, so only the weak have their early checks counted."""
        early, weights = course.sustained, self._weights[..., None]
        if np.ndim(early.has_checks) == 4:  # who is weak differs from box to box
            return _total(course.chance(hexes) * weights) / weights.sum()
        none = replace(early, start=0.0, length=0.0, gap=1.0, has_checks=False)
        weighed = replace(course, sustained=none).chance(hexes) * weights
        count = early.has_checks.sum()
        weak, strong = np.s_[..., :count, :, :], np.s_[..., count:, :, :]
        checks = replace(early, gap=early.gap[weak], has_checks=True).checks_before(hexes)
        total = _total(weighed[weak] * course.pass_chance**checks) + _total(weighed[strong])
        return total / weights.sum()

    def _corners(self, low: Whole, high: Whole) -> Iterator[tuple[Flags, Numbers]]:
        """Give the numbers at each box's hardest corner and its easiest, along a first axis.

        A reading can't be an array, so the boxes that agree on the readings go together.
        """
        meanings = np.zeros(len(low), dtype=np.int64)
        for each, positions in zip(self._ranges, low.T, strict=True):
            if each.key in READINGS:
                meanings = meanings * len(each.positions) + positions
        for meaning in set(meanings.tolist()):
            rows = meanings == meaning
            trials: dict[str, Array] = {}
            for place in np.flatnonzero(self.heeds).tolist():
                each, first, last = self._ranges[place], low[rows, place], high[rows, place]
                if each.key in READINGS:
                    trials[each.key] = each.value(first[0])
                else:
                    ends = np.array([each.positions[first], each.ends[last]])[:, None, None]
                    trials[each.key] = ends[::-1] if each.key in HARDER_WHEN_RAISED else ends
            yield rows, Numbers(self._rules, trials)


def _total(over_swimmers: Array) -> Array:
    return over_swimmers.sum(axis=(-3, -2), keepdims=True)


def _crossed(course: Course) -> Course:
    # A longer sustained stage puts off exhaustion, but holds more of a weak swimmer's checks.
    stage = replace(course.sustained, length=_swapped(course.sustained.length))
    return replace(course, sustained=stage)


def _swapped(values: Array) -> Array:
    """Give each corner the other's values, if they differ."""
    return values[::-1] if np.ndim(values) == 4 else values


def heeds(goal: Goal, key: str, rules: Rules) -> bool:
    """Say whether a key may count for a goal. That of another modifier or wind doesn't."""
    if key.startswith("modifiers."):
        return any(key in rules.modifier(name).keys for name in goal.all_modifiers)
    if key in LOSS_KEYS.values():
        return key == LOSS_KEYS.get(goal.wind)
    return True


def _distinct_strengths(
    goal: Goal, ranges: Sequence[SearchRange], rules: Rules
) -> tuple[Whole | None, Whole]:
    """Merge the strengths whose odds are alike in every draft, and weigh each case."""
    if goal.dice is None:
        return None, np.ones((1, 1), dtype=np.int64)
    may_stall = rules["readings.too_slow"] == "no_headway"
    parting = {"readings.too_slow", "checks.weak_strength", *SPEED_KEYS}
    if may_stall or any(each.key in parting for each in ranges):
        return ROLLED, ways(goal.dice)
    numbers, weak = Numbers(rules), int(rules["checks.weak_strength"]) >= ROLLED
    sustained = np.where(weak, numbers.speed("sustained", ROLLED), 0)
    checked_speeds = numbers.speed("exhausted", ROLLED), sustained
    alike: dict[tuple[float, float], list[int]] = {}
    for row, speeds in enumerate(zip(*checked_speeds, strict=True)):
        alike.setdefault(speeds, []).append(row)
    weights = np.array([ways(goal.dice)[rows].sum(axis=0) for rows in alike.values()])
    return ROLLED[[rows[0] for rows in alike.values()]], weights
