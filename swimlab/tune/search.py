"""Branch and bound, for the draft that best meets some goals.

The chance isn't monotonic in the numbers, so nothing can be bisected. Instead a box of drafts is
bounded as a whole, and is cut up only while it could hold a better draft than the best so far.

A rank's numbers touch only that rank's goals. So the boxes are of the shared numbers, and within
each box every rank gets a small search of its own. The work then adds up, and doesn't multiply.
"""

import math
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from swimlab.core.modifiers import OWN_PARTS, own_key
from swimlab.core.odds import Array
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Rules
from swimlab.tune.bounds import Bounds, Flags, Whole
from swimlab.tune.goals import Goal, ranks_of
from swimlab.tune.ranges import Floats, SearchRange

# Work is counted in swims worked out, so that a search ends alike on any machine.
WORK_A_BOX = 10  # to keep it, whoever swims in it
WORK_A_CALL = 8_000  # to bound a goal at all, however few the boxes
WORK_A_STEP = 80_000
BOXES_FOR_RANKS = 8  # searched side by side
CUTS_FOR_A_RANK = 4  # in each of those, at each step

# A score packs three things, so that the lowest is the best: goals missed, by how much, and change.
_CHANGE = 10**7  # so that changes which differ only by rounding error are equal
_POINT = 2**47
ONE_MISSED = 2**11 * _POINT
ANY_SCORE = 2**63 - 1


@dataclass(frozen=True)
class Boxes:
    """A row for each box."""

    low: Whole
    high: Whole
    problem: Whole  # which of the searches that run side by side it is part of
    held: Whole  # a bit for each goal that holds throughout
    floor: Whole  # no draft within scores lower
    ranks_floor: Whole  # the ranks' share of that
    sure: Whole  # its draft that is nearest today's scores no higher, the ranks apart
    doubt: Floats  # for each range, how much cutting across it is worth: 0 if nothing

    @staticmethod
    def unjudged(low: Whole, high: Whole, problem: Whole | int = 0) -> "Boxes":
        zeros = np.zeros(len(low), dtype=np.int64)
        return Boxes(low, high, zeros + problem, zeros, zeros, zeros, zeros, np.ones(low.shape))

    def __len__(self) -> int:
        return len(self.low)

    def __getitem__(self, rows: Array) -> "Boxes":
        return Boxes(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: "Boxes") -> "Boxes":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Boxes(*map(np.concatenate, pairs))

    def halved(self, ranges: Sequence[SearchRange]) -> "Boxes":
        """Cut each box across the range that makes the most difference in it."""
        ends = zip(ranges, self.low.T, self.high.T, strict=True)
        widths = np.array([each.effects[high] - each.effects[low] for each, low, high in ends]).T
        widths *= self.doubt
        across, can_cut = widths.argmax(axis=1), widths.any(axis=1)
        first_high, second_low = self.high.copy(), self.low.copy()
        for place in set(across[can_cut].tolist()):
            rows, effects = can_cut & (across == place), ranges[place].effects
            low, high = self.low[rows, place], self.high[rows, place]
            middle = np.searchsorted(effects, (effects[low] + effects[high]) / 2)
            second_low[rows, place] = middle.clip(low + 1, high)
            first_high[rows, place] = second_low[rows, place] - 1
        return replace(self, high=first_high) + replace(self, low=second_low)[can_cut]

    def likeliest(self, count: int) -> tuple["Boxes", "Boxes"]:
        """Part the boxes to cut next from the rest.

        Those with the lowest floors finish a search soonest. Those that are sure of the most
        give a good draft early, in case it is cut short.
        """
        if len(self) <= count:
            return self, self[:0]
        lowest = np.full(self.problem.max() + 1, ANY_SCORE)
        np.minimum.at(lowest, self.problem, self.floor)
        is_chosen = np.zeros(len(self), dtype=bool)
        for scores, share in (self.floor, count), (self.sure, count // 2):
            is_chosen[np.argpartition(scores - lowest[self.problem], share)[:share]] = True
        return self[is_chosen], self[~is_chosen]


@dataclass(frozen=True)
class Part:
    """Some goals, and the ranges that are searched for their sake."""

    goals: Sequence[Bounds]
    moving: Flags


class Best:
    """For each problem, the score to beat and the draft that has it."""

    def __init__(self, score: Whole, draft: Whole) -> None:
        self.score, self.draft = score, draft
        self._ties: dict[tuple[int, int], set[tuple[int, ...]]] = defaultdict(set)

    def offer(self, problems: Whole, scores: Whole, drafts: Whole) -> None:
        """A rank's numbers often trade evenly. Of equals, the middle one leaves room both ways."""
        for row in np.flatnonzero(scores <= self.score[problems]).tolist():
            problem, score = problems[row], scores[row]
            if score <= self.score[problem]:
                ties = self._ties[problem, score]
                ties.add(tuple(drafts[row]))
                self.score[problem], self.draft[problem] = score, sorted(ties)[len(ties) // 2]


class Search:
    """`draft` is the best so far, as a position in each range. `run` improves it."""

    def __init__(
        self, goals: Sequence[Goal], ranges: Sequence[SearchRange], rules: Rules, *, in_order: bool
    ) -> None:
        self._ranges, self._rules = ranges, rules
        self._home = np.array([each.home for each in ranges])
        self._shared, self._ranks = _parts(goals, ranges, rules)
        self._order = RankOrder(ranges, rules, is_kept=in_order)
        self._best = Best(np.array([ANY_SCORE]), self._home[None].copy())
        self._under = ANY_SCORE
        self._work_for_a_rank = math.inf
        self.work = 0
        self.complete = False  # whether the last run ruled out all that it didn't try

    @property
    def draft(self) -> list[int]:
        return list(map(int, self._best.draft[0]))

    @property
    def met(self) -> bool:
        return bool(self._best.score[0] < ONE_MISSED)

    @property
    def _ceiling(self) -> int:
        return min(int(self._best.score[0]), self._under)

    def run(
        self, ranges: Sequence[SearchRange], work: float, *, all_or_nothing: bool
    ) -> Iterator[None]:
        """Search these ranges, which its own begin with, in short steps for as long as you ask.

        With `all_or_nothing` it looks only for drafts that meet every goal, which is far quicker.
        `work` is about how much it will be given, so that no one rank uses it all.
        """
        self._under, self.complete = ONE_MISSED if all_or_nothing else ANY_SCORE, False
        self._work_for_a_rank = work / 20
        swimmers = sum(WORK_A_BOX + goal.swimmers for goal in self._shared.goals)
        count = WORK_A_STEP // 6 // max(swimmers, 100)
        fresh = _everything(ranges, self._rules)
        boxes = fresh[:0]
        while len(fresh) or len(boxes):
            low, high = self._order.tightened(fresh.low, fresh.high)
            fresh = replace(fresh, low=low, high=high)[(low <= high).all(axis=1)]
            fresh = self._judged(self._shared, fresh, np.array([self._ceiling]))
            if not self._ranks:
                self._best.offer(fresh.problem, fresh.sure, self._nearest(fresh))
            boxes += fresh
            chosen, boxes = boxes[boxes.floor < self._ceiling].likeliest(count)
            # A rank is costly to search, so that waits until the other goals leave no doubt.
            is_due = ~chosen.doubt.any(axis=1)
            due, chosen = chosen[is_due], chosen[~is_due]
            if len(due):
                due, later = due.likeliest(BOXES_FOR_RANKS)
                boxes += later
                chosen += yield from self._with_ranks(due)
            fresh = chosen.halved(self._ranges).halved(self._ranges)
            if len(chosen):
                yield
        self.complete = True

    def _with_ranks(self, boxes: Boxes) -> Generator[None, None, Boxes]:
        """Search each rank by itself in each box. Give the boxes that this doesn't settle."""
        ceiling, own = self._ceiling, boxes.floor - boxes.ranks_floor
        floor, apart = own.copy(), self._nearest(boxes)
        doubt = np.zeros(apart.shape, dtype=bool)
        for rank in self._ranks:
            best, floors = yield from self._least(rank, boxes.low, boxes.high, ceiling - floor)
            floor += floors
            apart[:, rank.moving] = best.draft[:, rank.moving]
            doubt |= self._shared.moving & np.any([goal.heeds for goal in rank.goals], axis=0)
            doubt[floors < best.score] |= rank.moving  # its search was cut short
        doubt = (doubt | self._order.broken(apart)) & (boxes.low != boxes.high)
        is_open, is_settled = floor < ceiling, ~doubt.any(axis=1)
        found = is_open & is_settled
        self._best.offer(boxes.problem[found], floor[found], apart[found])
        boxes = replace(boxes, floor=floor, ranks_floor=floor - own, doubt=1.0 * doubt)
        boxes = boxes[is_open & ~is_settled]
        yield from self._rank_by_rank(boxes)
        return boxes

    def _rank_by_rank(self, boxes: Boxes) -> Iterator[None]:
        """Find a good draft in each box: fix the shared numbers, and then each rank in turn."""
        ceiling, score = self._ceiling, boxes.floor - boxes.ranks_floor
        nearest = self._nearest(boxes)
        low, high = (np.where(self._shared.moving, nearest, end) for end in (boxes.low, boxes.high))
        for rank in self._ranks:
            best, _ = yield from self._least(rank, low, high, ceiling - score)
            score = score + best.score
            low[:, rank.moving] = high[:, rank.moving] = best.draft[:, rank.moving]
            low, high = self._order.tightened(low, high)
            is_open = (score < ceiling) & (low <= high).all(axis=1)
            low, high, score = low[is_open], high[is_open], score[is_open]
        self._best.offer(np.zeros_like(score), score, low)

    def _least(
        self, rank: Part, low: Whole, high: Whole, ceilings: Whole
    ) -> Generator[None, None, tuple[Best, Whole]]:
        """Search one rank in each of these boxes, side by side. Give the best, and the floors."""
        fresh = Boxes.unjudged(low, high, np.arange(len(low)))
        best, limit = Best(ceilings.copy(), self._nearest(fresh)), self.work + self._work_for_a_rank
        boxes = fresh[:0]
        while len(fresh):
            fresh = self._judged(rank, fresh, np.minimum(best.score, ceilings - 1) + 1)
            best.offer(fresh.problem, fresh.sure, self._nearest(fresh))
            boxes += fresh
            boxes = boxes[(boxes.floor <= best.score[boxes.problem]) & boxes.doubt.any(axis=1)]
            if self.work >= limit:
                break
            chosen, boxes = boxes.likeliest(CUTS_FOR_A_RANK * len(set(boxes.problem.tolist())))
            fresh = chosen.halved(self._ranges).halved(self._ranges)
            yield
        floors = best.score.copy()
        np.minimum.at(floors, boxes.problem, boxes.floor)
        return best, floors

    def _judged(self, part: Part, boxes: Boxes, ceilings: Whole) -> Boxes:
        """Bound each box by these goals, and keep those that may score under their ceiling."""
        nearest, change = self._nearest(boxes), np.zeros(len(boxes))
        for place in np.flatnonzero(part.moving).tolist():
            change += self._ranges[place].costs[nearest[:, place]]
        sure = np.minimum(np.rint(change * _CHANGE), _POINT // 32).astype(np.int64)
        floor, held, ceiling = sure + boxes.ranks_floor, boxes.held.copy(), ceilings[boxes.problem]
        doubt = np.zeros(boxes.low.shape)
        self.work += WORK_A_CALL
        for bit, goal in enumerate(part.goals):
            rows = np.flatnonzero((held >> bit & 1 == 0) & (floor < ceiling))
            if len(rows):
                misses = goal.misses(boxes.low[rows], boxes.high[rows])
                least, most = _penalty(misses.least), _penalty(misses.most)
                held[rows[most == 0]] |= 1 << bit
                floor[rows] += least
                sure[rows] += most
                doubt[rows] = np.maximum(doubt[rows], misses.blame * (least != most)[:, None])
                self.work += WORK_A_CALL + len(rows) * (WORK_A_BOX + goal.swimmers)
        doubt *= part.moving & (boxes.low != boxes.high)
        # What can't be cut further counts at its best, which keeps a floor or a proof sound.
        sure = np.where(doubt.any(axis=1), sure, floor - boxes.ranks_floor)
        return replace(boxes, held=held, floor=floor, sure=sure, doubt=doubt)[floor < ceiling]

    def _nearest(self, boxes: Boxes) -> Array:
        return np.clip(self._home, boxes.low, boxes.high)


def region(goal: Goal, ranges: Sequence[SearchRange], rules: Rules, window: Boxes) -> Flags:
    """Say where a goal holds, at every position in one box of two ranges. Rows go up the second."""
    (left, bottom), (right, top) = window.low[0], window.high[0]
    holds = np.zeros((top + 1, right + 1), dtype=bool)
    bounds, boxes = Bounds(goal, ranges, rules), _one_by_one(window, ranges, rules)
    while len(boxes):
        boxes = boxes.halved(ranges).halved(ranges)
        misses = bounds.misses(boxes.low, boxes.high)
        inside = boxes[misses.most == 0]
        for (x, y), (last_x, last_y) in zip(inside.low, inside.high, strict=True):
            holds[y : last_y + 1, x : last_x + 1] = True
        boxes = boxes[(misses.least == 0) & (misses.most > 0)]
    return holds[bottom:, left:]


def _penalty(miss: Floats) -> Whole:
    """Score a goal that is missed, by whole percentage points."""
    points = np.floor(miss * 100 + 1e-6).astype(np.int64)
    return np.where(miss > 0, ONE_MISSED + points * _POINT, 0)


def _parts(
    goals: Sequence[Goal], ranges: Sequence[SearchRange], rules: Rules
) -> tuple[Part, list[Part]]:
    """Give the shared part, and that of each rank with a number that moves, from the lowest up."""
    # The quickest goals come first, as they may rule a box out.
    left = sorted((Bounds(goal, ranges, rules) for goal in goals), key=lambda each: each.swimmers)
    shared, ranks = np.ones(len(ranges), dtype=bool), []
    for rank in ranks_of(rules):
        moving = np.array([each.key in rank.keys for each in ranges])
        if moving.any():
            own = [each for each in left if rank.name in each.goal.all_modifiers]
            ranks.append(Part(own, moving))
            left, shared = [each for each in left if each not in own], shared & ~moving
    return Part(left, shared), ranks


def _everything(ranges: Sequence[SearchRange], rules: Rules) -> Boxes:
    high = np.array([[len(each.positions) - 1 for each in ranges]])
    return _one_by_one(Boxes.unjudged(0 * high, high), ranges, rules)


def _one_by_one(box: Boxes, ranges: Sequence[SearchRange], rules: Rules) -> Boxes:
    """Where a range's ends don't bound what lies between, give each position a box of its own."""
    low, high = box.low, box.high
    for place, each in enumerate(ranges):
        if is_unordered(each.key, ranges, rules):
            positions = np.arange(box.low[0, place], box.high[0, place] + 1)
            low, high = (np.repeat(end, len(positions), axis=0) for end in (low, high))
            low[:, place] = high[:, place] = np.resize(positions, len(low))
    return Boxes.unjudged(low, high)


def is_unordered(key: str, ranges: Sequence[SearchRange], rules: Rules) -> bool:
    # With a top face that always fails, bigger or more dice first help and then harm.
    top_may_move = any(each.key == "readings.top_roll" for each in ranges)
    top_fails = top_may_move or rules["readings.top_roll"] == "always_fails"
    return key in READINGS or (key in ("checks.die", "checks.dice") and top_fails)


class RankOrder:
    """Keeps each number of a rank between those of the ranks below and above it."""

    def __init__(self, ranges: Sequence[SearchRange], rules: Rules, *, is_kept: bool) -> None:
        self._ranges = ranges
        self._pairs: list[tuple[int, int]] = []  # the places of a number, and of the next rank's
        self._first = np.zeros(len(ranges), dtype=np.int64)
        self._last = np.array([len(each.positions) - 1 for each in ranges])
        if not is_kept:
            return
        places = {each.key: place for place, each in enumerate(ranges)}
        for part in OWN_PARTS:
            keys = [own_key(rank.name, part) for rank in ranks_of(rules)]
            self._pairs += pairwise(places[key] for key in keys if key in places)
            for key in places.keys() & keys:
                below, above = keys[: keys.index(key)], keys[keys.index(key) :]
                # No rank does worse than the untrained, unless the author has made it so.
                least = max([min(rules[key], 0), *(rules[k] for k in below if k not in places)])
                limits = [rules[k] for k in above if k not in places and rules[k] >= least]
                most, positions = min(limits, default=math.inf), ranges[places[key]].positions
                self._first[places[key]] = np.searchsorted(positions, float(least))
                self._last[places[key]] = np.searchsorted(positions, float(most), "right") - 1
        low, high = self.tightened(self._first[None], self._last[None])
        for place in np.flatnonzero(low > high).tolist():
            raise ValueError(
                f"No value in the range of “{ranges[place].title}” keeps the ranks in order. "
                "Widen that range, or let the ranks next to it change too."
            )

    def tightened(self, low: Whole, high: Whole) -> tuple[Whole, Whole]:
        """Cut off what can't be in order. A box with nothing left has a low above its high."""
        low, high = np.maximum(low, self._first), np.minimum(high, self._last)
        for lower, upper in self._pairs:
            values = self._ranges[lower].positions.take(low[:, lower], mode="clip")
            least = np.searchsorted(self._ranges[upper].positions, values)
            low[:, upper] = np.maximum(low[:, upper], least)
        for lower, upper in self._pairs[::-1]:
            values = self._ranges[upper].positions.take(high[:, upper], mode="clip")
            most = np.searchsorted(self._ranges[lower].positions, values, "right") - 1
            high[:, lower] = np.minimum(high[:, lower], most)
        return low, high

    def broken(self, drafts: Whole) -> Flags:
        """Mark each draft's numbers that are out of order."""
        found = np.zeros(drafts.shape, dtype=bool)
        for pair in self._pairs:
            lower, upper = (self._ranges[place].positions[drafts[:, place]] for place in pair)
            found[:, pair] |= (lower > upper)[:, None]
        return found
