"""The least change to a few numbers that meets every goal."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from swimlab.core.odds import exceeds
from swimlab.core.parameters import READINGS, SPEED_KEYS, Value
from swimlab.core.rules import DEFAULT_RULES, Numbers, Rules, or_default
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE
from swimlab.tune.goals import Goal, as_goals, told_apart
from swimlab.tune.ranges import COLUMNS, SearchRange, search_range, turned
from swimlab.tune.scorecard import Checks, check
from swimlab.tune.search import Search, never_hold_together
from swimlab.words.text import listed

MAX_KEYS = 4
SLICE_SECONDS = 0.035  # the step that passes this is finished, so a slice is a little longer
WORK_FOR_MANY = 60_000_000  # for three or four numbers at once, after every pair of them

Ranges = Mapping[str, Sequence[object]]


@dataclass(frozen=True, repr=False)
class Change:
    """One number that a fit moves. For a column of speeds, the values are scales."""

    key: str
    before: Value
    after: Value
    words: str

    def __repr__(self) -> str:
        return self.words


@dataclass(frozen=True, repr=False)
class Fit:
    """What `fit` gives. If no draft found meets every goal, `rules` is the nearest.

    `dials` hold the values that were searched, and `complete` says that none of them is better.
    `clash` is a set of goals that none of them meets together, and a smallest one if the search is
    complete. It `is_proved` if no other allowed values of these keys would meet them either.
    """

    rules: Rules
    ranges: tuple[SearchRange, ...]
    changes: tuple[Change, ...]
    checks: Checks
    clash: tuple[Goal, ...]
    is_proved: bool
    complete: bool
    progress: float

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(each.key for each in self.ranges)

    @property
    def met(self) -> bool:
        return self.checks.met

    @property
    def verdict(self) -> str:
        """Say how the search came out, in a sentence or two."""
        return verdict(self)

    def __bool__(self) -> bool:
        return self.met

    def __repr__(self) -> str:
        return fit_summary(self)


def goes_nowhere(goal: Goal) -> bool:
    """Say whether a goal wants headway from someone who makes none under any numbers."""
    sinks = goal.swimmer is not None and not goal.swimmer.can_swim
    return bool(goal.distance and goal.at_least and (sinks or goal.wind > STRONGEST_SWIMMABLE))


def rules_out(far: Goal, near: Goal) -> bool:
    """Say whether one goal wants a better chance than another allows, for a swim no shorter."""

    def swim(goal: Goal) -> object:
        who = goal.swimmer and replace(goal.swimmer, name="")
        wind = goal.wind if goal.wind >= min(LOSS_KEYS) else 0
        # The size of a hex may move, so hexes can't be set against feet.
        return who, goal.dice, wind, set(goal.all_modifiers), goal.units == "hexes"

    numbers = Numbers(DEFAULT_RULES)
    is_likelier = near.at_most is not None and exceeds(far.at_least or 0, near.at_most)
    return bool(
        is_likelier and swim(far) == swim(near) and far.hexes(numbers) >= near.hexes(numbers)
    )


def fit(
    goals: Iterable[Goal],
    *,
    keys: Iterable[str],
    rules: Rules | None = None,
    ranges: Ranges | None = None,
) -> Fit:
    """Find the least change to one to four `keys` that meets every goal.

    Each move counts as a share of the number's value today, and the shares are added. A key may
    be a reading, or a column of speeds such as "speeds.exhausted", which is scaled as one.

    If the usual ranges hold no answer, they are widened, on round numbers, to 100 times their top.
    `ranges` gives a key one of your own instead: (lowest, highest), or (lowest, highest, step).
    With one or two keys the search is always complete.

    >>> hero = Goal(distance=528, swimmer=sl.Swimmer(16, 16), at_least=0.45, at_most=0.55)
    >>> found = fit([hero], keys=["endurance.sustained", "checks.rounds"])
    >>> found.met, found.changes
    (True, (Sustained endurance: from 20 hexes a point to 28 hexes a point,))
    """
    return deque(fit_in_slices(goals, keys=keys, rules=rules, ranges=ranges), maxlen=1)[0]


def fit_in_slices(
    goals: Iterable[Goal],
    *,
    keys: Iterable[str],
    rules: Rules | None = None,
    ranges: Ranges | None = None,
) -> Iterator[Fit]:
    """Run `fit` about 50 ms at a time. Each slice gives the best so far, with its `progress`.

    The last, and only the last, has progress 1. To stop, ask for no more. Bad input is refused
    at the call, before any slice.

    >>> *_, last = fit_in_slices([Goal(distance=460, at_least=0.5)], keys=["endurance.sustained"])
    >>> last.progress, int(last.rules["endurance.sustained"])
    (1.0, 39)
    """
    rules, goals = or_default(rules), as_goals(goals)
    if not goals:
        raise ValueError("There is nothing to fit yet: add a goal.")
    usual = read_dials(keys, rules, ranges)
    wide = tuple(each.widened() for each in usual)
    return _slices(Search(goals, wide, rules), goals, tuple(usual), wide, rules)


def read_dials(
    keys: Iterable[str], rules: Rules, ranges: Ranges | None = None
) -> list[SearchRange]:
    if not isinstance(keys, Iterable):
        raise ValueError('keys must be a list, such as ["endurance.sustained", "checks.rounds"].')
    dials: dict[str, SearchRange] = {}
    for count, key in enumerate([keys] if isinstance(keys, str) else keys, start=1):
        if count > MAX_KEYS:
            raise ValueError(f"A fit can move at most {MAX_KEYS} numbers.")
        found = search_range(rules, key)
        dials[found.key] = found
    if not dials:
        raise ValueError("Choose at least one number that may move.")
    for cell in dials.keys() & SPEED_KEYS:
        if (column := "speeds." + cell.rpartition(".")[2]) in dials:
            raise ValueError(f"{cell} is part of {column}. Choose the cell or its column.")
    if not isinstance(ranges, Mapping | None):
        raise ValueError('ranges must be a mapping, such as {"checks.rounds": (6, 60)}.')
    for key, given in (ranges or {}).items():
        if (key := search_range(rules, key).key) not in dials:
            raise ValueError(f"{key} has a range, but isn't among the keys that may move.")
        dials[key] = dials[key].within(given)
    # A number that is past its usual range already has outgrown it.
    return [each.widened() if each.is_past_usual else each for each in dials.values()]


def _slices(
    search: Search,
    goals: Sequence[Goal],
    usual: tuple[SearchRange, ...],
    wide: tuple[SearchRange, ...],
    rules: Rules,
) -> Iterator[Fit]:
    """A wide dial starts with the positions of the usual one, so one search serves both."""

    def so_far(dials: tuple[SearchRange, ...], progress: float) -> Fit:
        best = search.best.tolist()
        draft = turned(rules, dials, best)
        moved = [(each, each.value(at)) for each, at in zip(dials, best, strict=True)]
        is_over = progress == 1
        clash = tuple(goals[place] for place in search.clash()) if is_over else ()
        return Fit(
            rules=draft,
            ranges=dials,
            changes=tuple(_change(each, value) for each, value in moved if value != each.today),
            checks=check(goals, rules=draft),
            clash=clash,
            is_proved=bool(clash) and never_hold_together(clash, dials, rules),
            complete=is_over and search.complete,
            progress=progress,
        )

    # First for a draft that meets every goal, and only then for the nearest.
    rounds = [(usual, True), (wide, True), (wide, False)]
    stages, began = search.stages(), time.monotonic()
    weights = [1 if len(moving) <= 2 else 20 for moving in stages]
    for number, (dials, all_or_nothing) in enumerate(rounds):
        tops = [len(each.positions) - 1 for each in dials]
        for place, moving in enumerate(stages):
            work = math.inf if len(moving) <= 2 else WORK_FOR_MANY
            for share in search.explore(moving, tops, work, all_or_nothing=all_or_nothing):
                if time.monotonic() - began >= SLICE_SECONDS:
                    done = (sum(weights[:place]) + share * weights[place]) / sum(weights)
                    yield so_far(dials, min((number + done) / len(rounds), 0.99))
                    began = time.monotonic()
        if search.met:
            break
    yield so_far(dials, 1.0)


def _change(moved: SearchRange, value: Value) -> Change:
    before = "" if moved.key in COLUMNS else f"from {moved.describe(moved.today)} to "
    return Change(moved.key, moved.today, value, f"{moved.title}: {before}{moved.describe(value)}")


NEAREST = (
    "The nearest draft meets the most goals, then misses the rest by the fewest "
    "percentage points, then changes least."
)


def verdict(found: Fit) -> str:
    if found.met and not found.changes:
        return "Every goal is met already."
    if found.met and found.complete:
        return "Of all the values tried, this is the least change that meets every goal."
    if found.met:
        return "This meets every goal. The search wasn't complete, so a smaller change may too."
    if reason := contradiction([each.goal for each in found.checks], found.rules):
        return reason
    if not found.clash:
        return (
            "The search wasn't complete, and it found no draft that meets every goal. "
            + searched(found.ranges)
        )
    sentences = [_clash(found)]
    if not found.complete:
        sentences.append("The search wasn't complete, so a nearer draft may exist.")
    return " ".join(sentences)


def _clash(found: Fit) -> str:
    titles = _titles([each.goal for each in found.checks], found.rules)
    names = listed(titles[goal] for goal in found.clash)
    are_several = len(found.clash) > 1
    if found.is_proved:
        fault = "can't hold together" if are_several else "can't be met"
        return f"{names} {fault} by moving only what was chosen, however far it moves."
    met = f"{names} together" if are_several else names
    return f"None of the values tried meets {met}, though others may. {searched(found.ranges)}"


def searched(dials: Sequence[SearchRange]) -> str:
    spans = listed(f"“{each.title}” ({each.span})" for each in dials)
    return f"The search tried round values of {spans}."


def fit_summary(found: Fit) -> str:
    lines = [verdict(found)]
    if not found.met:
        lines.append("The nearest draft:" if found.changes else "No draft found comes nearer.")
    lines += [f"  {change}" for change in found.changes]
    return "\n".join([*lines, repr(found.checks)])


def knife_edge(goals: Sequence[Goal], rules: Rules) -> str:
    """Name those of a fit's goals that hold only for very nearly their own distance."""
    numbers, close = Numbers(rules), []
    for goal, title in _titles(goals, rules).items():
        course, hexes = goal.course(numbers), goal.hexes(numbers)
        if any(goal.miss(goal.mean(course.chance(hexes * scale))) for scale in (0.99, 1.01)):
            close.append(title)
    if not close:
        return ""
    return (
        "A least change leaves little to spare: a swim just 1% longer or shorter would miss "
        f"{listed(close)}."
    )


def least_note(dials: Sequence[SearchRange]) -> str:
    """Say how a change to these is measured."""
    words = "“Least” adds up the moves as percentages, so 20 to 25 counts as 25%."
    if any(each.today == 0 for each in dials):
        words += " A number at 0 is measured against the top of its usual range."
    if any(each.key in READINGS for each in dials):
        words += " Taking an unclear passage of the post another way counts as 100%."
    return words


def contradiction(goals: Sequence[Goal], rules: Rules) -> str:
    """Name goals that no numbers at all could meet, and say why. It may not find every such set."""
    titles = _titles(goals, rules)
    for goal in filter(goes_nowhere, goals):
        return f"{titles[goal]} can't be met by any numbers: such a swim goes nowhere."
    for first, second in combinations(goals, 2):
        if rules_out(first, second) or rules_out(second, first):
            return (
                f"{titles[first]} and {titles[second]} can't hold together under any numbers: one "
                "wants a better chance than the other allows, on a swim that is at least as long."
            )
    return ""


def _titles(goals: Sequence[Goal], rules: Rules) -> dict[Goal, str]:
    names = told_apart(goals, rules.modifiers)
    return {goal: f"“{name}”" for goal, name in zip(goals, names, strict=True)}
