"""Branch and bound over the values of a few dials, for the draft that best meets some goals.

A box is split only while it could hold a better draft, or a set of goals not yet seen to hold
together.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from swimlab.core.rules import Rules
from swimlab.tune.bounds import Boxes, Gauge, Whole, halved, one_by_one, unordered
from swimlab.tune.goals import Goal
from swimlab.tune.ranges import Floats, SearchRange

WORK_A_STEP = 250_000  # work is counted in boxes times swimmers
WORK_FOR_A_PROOF = 1_000_000
WORK_A_BOX = 20  # what a box costs to keep, whoever swims in it

# A score packs three things, so that the lowest is the best: goals missed, by how much, and change.
_CHANGE = 10**9  # so that changes which differ only by rounding error are equal
_POINT = 2**47
_GOAL = 2**11 * _POINT


class Search:
    """`best` is the best draft so far, as a position on each dial. `explore` improves it."""

    def __init__(self, goals: Sequence[Goal], dials: Sequence[SearchRange], rules: Rules) -> None:
        self._dials = dials
        self._gauges = [Gauge(goal, dials, rules) for goal in goals]
        self._home = np.array([each.home for each in dials])
        self._unordered = unordered(dials, rules)
        self._together = {0}  # the largest sets of goals that some draft is known to meet
        self.best, self.score = self._home, np.iinfo(np.int64).max
        self._open = self._judged(self._home[None], self._home[None], np.zeros(1, dtype=np.int64))

    @property
    def met(self) -> bool:
        return self.score < _GOAL

    @property
    def complete(self) -> bool:
        """Whether the last exploration ruled out all that it didn't try."""
        return not len(self._open)

    def explore(
        self, moving: Sequence[int], tops: Sequence[int], work: float, *, all_or_nothing: bool
    ) -> Iterator[float]:
        """Search the dials at these places, up to `tops`. Each short step yields the share done.

        With `all_or_nothing` it looks only for drafts that meet every goal, which is far quicker.
        """
        low, high = _whole_range(self._home, moving, tops, self._unordered)
        total = _drafts_in(low, high)
        self._open = Boxes.unjudged(low, high)
        work_a_box = WORK_A_BOX + sum(gauge.swimmers for gauge in self._gauges)
        at_once, spent = max(WORK_A_STEP // work_a_box // 4, 1), 0
        while len(self._open) and spent < work:
            order = np.argpartition(self._open.score, min(at_once, len(self._open) - 1))
            chosen, waiting = self._open[order[:at_once]], self._open[order[at_once:]]
            parts = halved(halved(chosen))
            boxes = waiting + self._judged(parts.low, parts.high, parts.held)
            if all_or_nothing:
                self._open = boxes[boxes.score < min(self.score, _GOAL)]
            else:
                self._open = boxes[(boxes.score < self.score) | self._may_be_new(boxes.possible)]
            spent += max(len(parts) * work_a_box, WORK_A_STEP // 4)
            left = _drafts_in(self._open.low, self._open.high)
            yield max(1 - math.log1p(left) / math.log1p(total), min(spent / work, 1))

    def clash(self) -> tuple[int, ...]:
        """Give the places of a smallest set of goals that is proved unable to hold together."""
        count = len(self._gauges)
        may_hold = np.zeros(2**count, dtype=bool)
        may_hold[[*self._together]] = may_hold[self._open.possible] = True
        sizes = np.zeros(2**count, dtype=np.int8)
        for bit in range(count):
            without, with_it = may_hold.reshape(-1, 2, 2**bit).swapaxes(0, 1)
            without |= with_it
            sizes.reshape(-1, 2, 2**bit)[:, 1] += 1
        if may_hold.all():
            return ()
        smallest = int(np.where(may_hold, count + 1, sizes).argmin())
        return tuple(bit for bit in range(count) if smallest >> bit & 1)

    def stages(self) -> list[tuple[int, ...]]:
        """Every pair of dials comes before the whole, so more dials never give a worse draft."""
        every = tuple(range(len(self._dials)))
        return [*combinations(every, 2), every] if len(every) > 2 else [every]

    def _judged(self, low: Whole, high: Whole, held: Whole) -> Boxes:
        """Bound each box, learn from its draft that is nearest today's, and keep those in doubt."""
        nearest = np.clip(self._home, low, high)
        change = sum(each.costs[at] for each, at in zip(self._dials, nearest.T, strict=True))
        at_best = np.minimum(np.rint(change * _CHANGE), _POINT - 1).astype(np.int64)
        at_worst, held, possible = at_best.copy(), held.copy(), held.copy()
        in_question = np.zeros(low.shape, dtype=bool)  # the dials that still make a difference
        for bit, gauge in enumerate(self._gauges):
            rows = np.flatnonzero(held >> bit & 1 == 0)
            smallest, largest = gauge.misses(low[rows], high[rows])
            possible[rows] |= (smallest == 0).astype(np.int64) << bit
            held[rows] |= (largest == 0).astype(np.int64) << bit
            at_best[rows] += _penalty(smallest)
            at_worst[rows] += _penalty(largest)
            in_question[rows[_penalty(smallest) != _penalty(largest)]] |= gauge.heeds
        if at_worst.min() < self.score:
            self.best, self.score = nearest[at_worst.argmin()], int(at_worst.min())
        for goals in set(held[self._may_be_new(held)].tolist()):
            self._together = {old for old in self._together if old & ~goals} | {goals}
        is_split = ((low != high) & in_question).any(axis=1)
        low, high = np.where(in_question, low, nearest), np.where(in_question, high, nearest)
        return Boxes(low, high, held, possible, at_best)[is_split]

    def _may_be_new(self, sets: Whole) -> NDArray[np.bool_]:
        new = np.ones(len(sets), dtype=bool)
        for known in self._together:
            new &= sets & ~known != 0
        return new


def never_hold_together(goals: Sequence[Goal], dials: Sequence[SearchRange], rules: Rules) -> bool:
    """Try to prove that no allowed values of these dials meet all these goals.

    That takes in the values between the steps, and beyond them. False means only “not proved”.
    """
    gauges = [Gauge(goal, dials, rules, every_value=True) for goal in goals]
    heeded = np.flatnonzero(np.any([gauge.heeds for gauge in gauges], axis=0)).tolist()
    cells, is_unordered = [each.cells() for each in dials], unordered(dials, rules)
    if any(is_unordered[place] and np.any(np.subtract(*cells[place])) for place in heeded):
        return False  # the ends of a cell don't bound what is within it
    tops = [len(starts) - 1 for starts, _ in cells]
    first = np.zeros(len(dials), dtype=np.int64)
    boxes, spent = Boxes.unjudged(*_whole_range(first, heeded, tops, is_unordered)), 0
    while spent < WORK_FOR_A_PROOF:
        for gauge in gauges:
            spent += len(boxes) * (gauge.swimmers + WORK_A_BOX)
            smallest, _ = gauge.misses(boxes.low, boxes.high)
            boxes = boxes[smallest == 0]
        if not len(boxes):
            return True
        if (boxes.low == boxes.high).all(axis=1).any():
            break  # they may all hold within one cell
        boxes = halved(boxes)
    return False


def _whole_range(
    home: Whole, moving: Sequence[int], tops: Sequence[int], is_unordered: Sequence[bool]
) -> tuple[Whole, Whole]:
    low, high = home[None].copy(), home[None].copy()
    for place in moving:
        if is_unordered[place]:
            low, high = one_by_one(low, high, place, np.arange(tops[place] + 1))
        else:
            low[:, place], high[:, place] = 0, tops[place]
    return low, high


def _penalty(miss: Floats) -> Whole:
    """Score a goal that is missed, by whole percentage points."""
    points = np.floor(miss * 100 + 1e-6).astype(np.int64)
    return np.where(miss > 0, _GOAL + points * _POINT, 0)


def _drafts_in(low: Whole, high: Whole) -> float:
    return float((high - low + 1.0).prod(axis=1).sum())
