"""Finding values: the least change that meets every goal, or one number for one target."""

import math
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from swimlab.core.inputs import chances
from swimlab.core.modifiers import MAX_MODIFIERS, OWN_PARTS
from swimlab.core.odds import exceeds
from swimlab.core.parameters import SPEED_KEYS, Value
from swimlab.core.rules import Rules, or_default
from swimlab.tune.bounds import Bounds
from swimlab.tune.changes import Change, changes
from swimlab.tune.goals import (
    FINEST_BOUND,
    Goal,
    as_goals,
    question,
    ranks_of,
    shown_chance,
    told_apart,
)
from swimlab.tune.ranges import EveryValue, SearchRange, search_range, turned
from swimlab.tune.scorecard import Checks, check
from swimlab.tune.search import Search, is_unordered
from swimlab.words.numbers import amount
from swimlab.words.text import listed

MAX_SHARED = 4  # numbers in one fit that aren't a rank's
MAX_KEYS = MAX_SHARED + MAX_MODIFIERS * len(OWN_PARTS)
SLICE_SECONDS = 0.035  # the step that passes this is finished, so a slice is a little longer
WORK = 12_000_000  # for three numbers or more, and up to six goals
PATIENCE = 3  # times that, while no draft has met every goal

Ranges = Mapping[str, Sequence[object]]


@dataclass(frozen=True, repr=False)
class Fit:
    """What `fit` gives. It is true only if `met`. If not, `rules` is the nearest draft found.

    `ranges` hold the values that were searched, and `complete` says that none of them is better.
    `clash` is a set of goals that none of them meets together. It `is_proved` if no other allowed
    values of these keys would meet them either.
    """

    rules: Rules
    ranges: tuple[SearchRange, ...]
    changes: tuple[Change, ...]
    checks: Checks
    playable: bool = False
    clash: tuple[Goal, ...] = ()
    is_proved: bool = False
    complete: bool = False
    progress: float = 0

    @property
    def met(self) -> bool:
        return self.checks.met

    @property
    def verdict(self) -> str:
        """Say how the search came out."""
        if not self.met:
            return _failure(self)
        if not self.changes:
            return "Every goal is met already."
        if self.complete:
            return "This suggestion meets every goal. We found no smaller change that does."
        return "This suggestion meets every goal. A smaller change might do so too."

    def __bool__(self) -> bool:
        return self.met

    def __repr__(self) -> str:
        lines = [self.verdict]
        if not self.met:
            lines.append("This comes closest:" if self.changes else "No change came any closer.")
        return "\n".join([*lines, *(f"  {change}" for change in self.changes), repr(self.checks)])


def fit(
    goals: Iterable[Goal],
    *,
    keys: Iterable[str],
    rules: Rules | None = None,
    ranges: Ranges | None = None,
) -> Fit:
    """Find the least change to the `keys` that meets every goal.

    The keys may be any numbers of ranks, and up to four others. One may be a reading, or a column
    of speeds such as "speeds.exhausted", which is scaled as one. Each move counts as a share of
    the number's value today, and the shares are added.

    If the usual ranges hold no answer, they are widened, on round numbers, to 100 times their top.
    `ranges` gives a key one of your own instead: (lowest, highest), or (lowest, highest, step).
    With one or two keys the search is always complete.

    >>> hero = Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.45, at_most=0.55)
    >>> found = fit([hero], keys=["endurance.sustained", "checks.rounds"])
    >>> found.met, found.changes
    (True, (The sustained pace lasts 28 hexes per point of Constitution (it was 20).,))
    """
    return deque(fit_in_slices(goals, keys=keys, rules=rules, ranges=ranges), maxlen=1)[0]


def fit_in_slices(
    goals: Iterable[Goal],
    *,
    keys: Iterable[str],
    rules: Rules | None = None,
    ranges: Ranges | None = None,
    playable: bool = False,
) -> Iterator[Fit]:
    """Run `fit` about 50 ms at a time. Each slice gives the best so far, with its `progress`.

    The last, and only the last, has progress 1. To stop, ask for no more. Bad input is refused
    at the call, before any slice. A `playable` fit keeps the ranks in order, and to real dice.

    >>> *_, last = fit_in_slices([Goal(distance=460, at_least=0.5)], keys=["endurance.sustained"])
    >>> last.progress, int(last.rules["endurance.sustained"])
    (1.0, 39)
    """
    rules, goals = or_default(rules), as_goals(goals)
    if not goals:
        raise ValueError("There is nothing to fit yet: add a goal.")
    check(goals, rules=rules)  # which refuses a modifier that the rules lack
    usual = read_ranges(keys, rules, ranges)
    if playable or len(usual) > MAX_SHARED:
        # Or the shared numbers would be bent far out of shape to keep a rank under +300%.
        usual = [each.widened() if _is_a_ranks(each.key, rules) else each for each in usual]
    usual = [replace(each, only_real_dice=playable) for each in usual]
    return _Fitting(goals, tuple(usual), rules, playable).slices()


def read_ranges(
    keys: Iterable[str], rules: Rules, ranges: Ranges | None = None
) -> list[SearchRange]:
    if not isinstance(keys, Iterable):
        raise ValueError('keys must be a list, such as ["endurance.sustained", "checks.rounds"].')
    found: dict[str, SearchRange] = {}
    for count, key in enumerate([keys] if isinstance(keys, str) else keys, start=1):
        each = search_range(rules, key)
        found[each.key] = each
        if count > MAX_KEYS or sum(not _is_a_ranks(key, rules) for key in found) > MAX_SHARED:
            but_ranks = ", apart from those of ranks" if ranks_of(rules) else ""
            raise ValueError(f"A fit can change at most {MAX_SHARED} numbers{but_ranks}.")
    if not found:
        raise ValueError("Choose at least one number that the fit may change.")
    for cell in found.keys() & SPEED_KEYS:
        if (column := "speeds." + cell.rpartition(".")[2]) in found:
            raise ValueError(f"{cell} is part of {column}. Choose only one of the two.")
    if not isinstance(ranges, Mapping | None):
        raise ValueError('ranges must be a mapping, such as {"checks.rounds": (6, 60)}.')
    for key, given in (ranges or {}).items():
        if (key := search_range(rules, key).key) not in found:
            raise ValueError(f"{key} has a range, but isn't among the keys that may change.")
        found[key] = found[key].within(given)
    # A number that is past its usual range already has outgrown it.
    return [each.widened() if each.is_past_usual else each for each in found.values()]


def _is_a_ranks(key: str, rules: Rules) -> bool:
    return any(key in rank.keys for rank in ranks_of(rules))


class _Fitting:
    """One fit, from its first slice to its last."""

    def __init__(
        self, goals: Sequence[Goal], usual: tuple[SearchRange, ...], rules: Rules, playable: bool
    ) -> None:
        self._goals, self._usual, self._rules, self._playable = goals, usual, rules, playable
        self._wide = tuple(each.widened() for each in usual)
        self._search = Search(goals, self._wide, rules, in_order=playable)
        self._work = WORK * max(len(goals) / 6, 1)
        self._allowed = self._work if len(usual) > 2 else math.inf

    def slices(self) -> Iterator[Fit]:
        steps, shown, began = self._steps(), None, time.monotonic()
        while True:
            try:
                next(steps)
            except StopIteration as end:
                yield end.value
                return
            if time.monotonic() - began >= SLICE_SECONDS:
                if shown != self._search.draft:
                    shown, so_far = self._search.draft, self._so_far(self._wide)
                yield replace(so_far, progress=min(self._search.work / self._work / PATIENCE, 0.99))
                began = time.monotonic()

    def _steps(self) -> Generator[None, None, Fit]:
        """Look for a draft that meets every goal, then further afield, and then for the nearest."""
        search = self._search
        rounds = [
            (self._usual, True, PATIENCE - 1),
            (self._wide, True, PATIENCE),
            (self._wide, False, 0),
        ]
        none_meets_all = False
        for ranges, all_or_nothing, patience in rounds:
            enough = max(self._allowed, search.work + self._allowed / 4)
            for _ in search.run(ranges, self._allowed, all_or_nothing=all_or_nothing):
                yield
                if not search.met and search.work < patience * self._allowed:
                    enough = max(self._allowed, search.work + self._allowed / 4)  # to trim a find
                elif search.work >= enough:
                    break
            if search.met:
                return replace(self._so_far(ranges), complete=search.complete, progress=1.0)
            none_meets_all |= search.complete and ranges is self._wide
        found = replace(self._so_far(self._wide), complete=search.complete, progress=1.0)
        clash = yield from self._small_clash(found.checks)
        if not clash and none_meets_all:
            clash = tuple(goal for goal in self._goals if not goal.is_question)
        is_proved = bool(clash) and (yield from never_hold(clash, self._wide, self._rules))
        return replace(found, clash=clash, is_proved=is_proved)

    def _small_clash(self, nearest: Checks) -> Generator[None, None, tuple[Goal, ...]]:
        """Find one goal, or two, that no draft meets. The nearest draft must miss one of them."""
        missed = [each.goal for each in nearest if not each.met]
        suspects: list[tuple[Goal, ...]] = [(goal,) for goal in missed]
        for place, first in enumerate(self._goals):
            later = self._goals[place + 1 :]
            suspects += [(first, other) for other in later if first in missed or other in missed]
        left = max(self._allowed - self._search.work, 0) + self._allowed / 10
        for goals in suspects:
            search = Search(goals, self._wide, self._rules, in_order=self._playable)
            if (yield from _finds_none(search, self._wide, left)):
                return goals
            if (left := left - search.work) <= 0:
                break
        return ()

    def _so_far(self, ranges: tuple[SearchRange, ...]) -> Fit:
        draft = turned(self._rules, self._wide, self._search.draft)
        moved = tuple(changes(draft, self._rules))
        return Fit(draft, ranges, moved, check(self._goals, rules=draft), self._playable)


def never_hold(
    goals: Sequence[Goal], ranges: Sequence[SearchRange], rules: Rules
) -> Generator[None, None, bool]:
    """Try to prove that no allowed values of these keys meet all these goals.

    That takes in the values between the steps, and beyond them. False means only “not proved”.
    """
    every = [EveryValue(each.declared, each.today, each.label) for each in ranges]
    for each in every:
        if is_unordered(each.key, every, rules) and (each.positions != each.ends).any():
            return False  # a position's ends don't bound what it stands for
    return (yield from _finds_none(Search(goals, every, rules, in_order=False), every, WORK / 15))


def _finds_none(
    search: Search, ranges: Sequence[SearchRange], work: float
) -> Generator[None, None, bool]:
    for _ in search.run(ranges, work, all_or_nothing=True):
        yield
        if search.met or search.work >= work:
            break
    return search.complete and not search.met


def _failure(found: Fit) -> str:
    goals = [each.goal for each in found.checks]
    titles = dict(zip(goals, told_apart(goals, found.rules.modifiers), strict=True))
    names = listed(f"“{titles[goal]}”" for goal in found.clash) if found.clash else ""
    which = {1: names, 2: f"both {names}"}.get(len(found.clash), "every goal")
    if found.is_proved:
        return f"No values of the chosen numbers can meet {which}."
    if found.clash:
        said = [f"None of the values tried meets {which}."]
    else:
        said = ["The search found no values that meet every goal, but it didn't try them all."]
    if found.playable and any(_is_a_ranks(each.key, found.rules) for each in found.ranges):
        said.append("The fit never lets a lower rank pass a higher one.")
    if len(found.ranges) <= MAX_SHARED:
        spans = listed(f"“{each.title}” ({each.span})" for each in found.ranges)
        said.append(f"The search covered round values of {spans}.")
    return " ".join(said)


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` gives. It is true only if `met`. If not, this is the best that was found."""

    key: str
    value: Value
    chance: float
    rules: Rules
    met: bool
    words: str

    def __bool__(self) -> bool:
        return self.met

    def __repr__(self) -> str:
        return self.words


def solve(
    key: str,
    *,
    target: float,
    distance: float | str,
    dice: str = "3d6",
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
) -> Solution:
    """Give the value of `key` whose share of swimmers is the lowest that still meets `target`.

    This answers one wish with one number. For several at once, see `fit`.

    >>> solve("endurance.sustained", target=0.5, distance=460).value
    Fraction(39, 1)
    """
    rules = or_default(rules)
    asked = question(
        distance=distance,
        dice=dice,
        wind=wind,
        modifiers=modifiers,
        greased=greased,
        fins=fins,
        gills=gills,
    )
    target = float(chances(amount(target, "The target"), "The target"))
    tried = search_range(rules, key)
    every = np.arange(len(tried.positions))[:, None]
    shares = Bounds(asked, [tried], rules).figures(every, every)[0][0]
    meets = ~exceeds(target, shares)
    wanted = shares[meets].min() if meets.any() else shares.max()
    equals = ~exceeds(shares, wanted) & ~exceeds(wanted, shares)
    best = int(np.argmin(np.where(equals, tried.costs, np.inf)))
    value, share = tried.value(best), float(shares[best])
    shown = shown_chance(replace(asked, at_least=max(target, FINEST_BOUND)), share)
    words = f"With “{tried.title}” at {tried.describe(value)}, the chance is {shown}."
    if not meets.any():
        words = f"No value tried ({tried.span}) is enough. This is the best. {words}"
    return Solution(tried.key, value, share, tried.turned(rules, value), bool(meets.any()), words)
