"""What to roll for a swim: each check, or one percentile roll for them all."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from swimlab.answers.report import Report, claim, sentences
from swimlab.core.odds import Course, Dice, Stage, exceeds
from swimlab.core.playing import Run
from swimlab.words.table import Table
from swimlab.words.text import counted
from swimlab.words.units import Units

FEW_CHECKS = 3  # so many are quicker to roll than to look up
MOST_SINKINGS = 5
LEAST_FACES = 2  # with fewer for arriving or for sinking, rounding would change the odds too much


class Sinking(NamedTuple):
    """The rolls that sink a swimmer, at a check that falls from `first` to `last`."""

    lowest: int
    highest: int
    first: float
    last: float


@dataclass(frozen=True)
class PercentileRoll:
    """A roll from 1 to `sides`. One of `arrives` or less gets there."""

    sides: int
    arrives: int
    sinkings: tuple[Sinking, ...]  # from the lowest rolls up, which is from the farthest back


def percentile_roll(runs: Sequence[Run]) -> PercentileRoll | None:
    """Give one roll that stands for all these checks, unless they are few or the odds extreme."""
    risky = [run for run in runs if run.pass_chance < 1]
    checks = sum(run.count for run in risky)
    chance = _chance_to_pass(risky, checks)
    enough = (n for n in (100, 1000) if not exceeds(LEAST_FACES, n * min(chance, 1 - chance)))
    sides = next(enough, None)
    if checks <= FEW_CHECKS or sides is None:
        return None

    def bound(check: int) -> int:
        """Give the highest roll that passes this check, and all before it."""
        return math.floor(sides * _chance_to_pass(risky, check) + 0.5)

    def sinks_at(roll: int) -> int:
        return bisect_left(range(checks + 1), True, key=lambda check: roll > bound(check))

    arrives, highest, sinkings = bound(checks), sides, list[Sinking]()
    while highest > arrives:
        first = last = sinks_at(highest)
        rows_left = MOST_SINKINGS - len(sinkings)
        if checks - first >= rows_left:
            # Checks must share rows, and each row gets about as many of the rolls.
            last = sinks_at(highest + 1 - math.ceil((highest - arrives) / rows_left))
        sinkings.append(
            Sinking(bound(last) + 1, highest, _place(risky, first), _place(risky, last))
        )
        highest = bound(last)
    return PercentileRoll(sides, arrives, tuple(reversed(sinkings)))


def _chance_to_pass(runs: Sequence[Run], checks: int) -> float:
    chance = 1.0
    for run in runs:
        chance *= run.pass_chance ** min(run.count, checks)
        checks = max(checks - run.count, 0)
    return chance


def _place(runs: Sequence[Run], check: int) -> float:
    for run in runs:
        if check <= run.count:
            break
        check -= run.count
    return run.first + (check - 1) * run.gap


NO_ROLLS = "No rolls are needed."
ONE_ROLL_NOTE = "Rolling once for all the checks is our addition. The odds are the same."
Measure = Callable[[float], str]


def needed(dice: Dice) -> str:
    """Say what passes a check.

    >>> needed(Dice(number=3, sides=6, highest_pass=12, tries=2))
    '12 or less passes, with 2 tries at each check'
    """
    if dice.pass_chance >= 1:
        return "no roll can fail"
    if not dice.pass_chance:
        return "no roll can pass"
    tries = f", with {dice.tries} tries at each check" if dice.tries > 1 else ""
    return f"{dice.highest_pass} or less passes{tries}"


def check_words(dice: Dice) -> str:
    """Say how one check is rolled.

    >>> check_words(Dice(number=1, sides=20, highest_pass=12))
    'Roll a d20: 12 or less passes.'
    """
    return claim("check", "Roll {dice}: {needed}.", dice=dice.name, needed=needed(dice))


def place(hexes: float, units: Units) -> str:
    """Give a distance in the reader's units, and in whole hexes for the game master.

    >>> place(237.5, Units("metres", 5, 12)), place(237.5, Units("hexes", 5, 12))
    ('361 m (237 hexes)', '237 hexes')
    """
    whole = promised_distance(hexes, replace(units, system="hexes"))
    return whole if units.system == "hexes" else f"{promised_distance(hexes, units)} ({whole})"


def moment(rounds: float, units: Units) -> str:
    """Give a time in the reader's units, and in whole rounds for the game master."""
    whole = promised_time(rounds, replace(units, system="hexes"))
    return whole if units.system == "hexes" else f"{promised_time(rounds, units)} ({whole})"


def promised_distance(hexes: float, units: Units) -> str:
    return units.distance(hexes, at_most=True, whole=units.system == "hexes" and hexes >= 1)


def promised_time(rounds: float, units: Units) -> str:
    return units.time(rounds, at_most=True, whole=units.system == "hexes" and rounds >= 1)


def how_often(stage: Stage, units: Units) -> str:
    """Give the gap between a swim's checks, for someone who will count it off over and over.

    A wind leaves an awkward number of hexes but a whole number of rounds, so those are given.
    """
    gap, rounds = float(stage.gap), float(stage.gap / stage.speed)
    if _is_whole(rounds) and not _is_whole(gap):
        whole = counted(round(rounds), "round")
        return whole if units.system == "hexes" else f"{promised_distance(gap, units)} ({whole})"
    return place(gap, units)


def _is_whole(number: float) -> bool:
    return math.isclose(number, round(number))


def swim_rolls(runs: Sequence[Run], units: Units) -> str:
    """Word the checks on the way to a goal. Places are distances swum.

    >>> from swimlab.core.playing import runs_before
    >>> runs = runs_before(sl.swim(sl.Swimmer(18, 10)).course, 265)
    >>> print(swim_rolls(runs, Units("hexes", 5, 12)))  # doctest: +NORMALIZE_WHITESPACE
    3 checks on a d20: 10 or less passes.
    The first comes after 240 hexes, then one every 10 hexes.
    """
    return _rolls(runs, partial(place, units=units))


def wait_rolls(runs: Sequence[Run], units: Units) -> str:
    """Word the checks of someone who treads water."""
    return _rolls(runs, partial(moment, units=units))


def endless_rolls(course: Course, units: Units) -> str:
    """Word the checks of a swim with no goal."""
    stages = [stage for stage in course.stages_swum if stage.check_count > 0]
    if not stages or course.pass_chance >= 1:
        return NO_ROLLS
    when = claim(
        "endless checks",
        "The first check comes after {first}, then one every {gaps}, for as long as they swim.",
        first=place(float(stages[0].start + stages[0].gap), units),
        gaps=", and once they are exhausted every ".join(how_often(s, units) for s in stages),
    )
    return sentences(check_words(course.dice), when)


def _rolls(runs: Sequence[Run], measure: Measure) -> str:
    risky = [run for run in runs if run.pass_chance < 1]
    if not risky:
        return f"No rolls are needed: they can't fail on {runs[0].dice.name}." if runs else NO_ROLLS
    dice, checks = risky[0].dice, counted(sum(run.count for run in risky), "check")
    if all(run.dice == dice for run in risky):
        how = "{checks} on {dice}: {needed}."
        said = [claim("checks", how, checks=checks, dice=dice.name, needed=needed(dice))]
    else:
        said = [claim("checks", "{checks} on {dice}.", checks=checks, dice=dice.name)]

    for run in risky:
        if len(risky) == 1:
            when = "The first comes" if run.count > 1 else "It comes"
        else:
            when = "The first" if run is risky[0] else "The next"
            when += " {count} start" if run.count > 1 else " comes"
        when += " after {first}" if run.first else " at once"
        if run.count > 1:
            # The count is what matters, so a gap that is rounded doesn't change the odds.
            when += ", then one every {gap}" if _is_whole(run.gap) else ", then about every {gap}"
        if any(other.dice != dice for other in risky):
            when += ": {needed}"
        figures = {"first": measure(run.first), "gap": measure(run.gap), "count": f"{run.count:,}"}
        said.append(claim("run", when + ".", needed=needed(run.dice), **figures))
    return sentences(*said)


def one_roll(
    runs: Sequence[Run], units: Units, *, success: str = "Gets there", waiting: bool = False
) -> Report | None:
    """Offer one percentile roll in place of more than a few checks, if the odds allow it.

    >>> from swimlab.core.playing import runs_before
    >>> runs = runs_before(sl.swim(sl.Swimmer(18, 10)).course, 275)
    >>> one_roll(runs, Units("hexes", 5, 12)).rows
    Roll    What happens
    01–06   Gets there
    07–13   Sinks after 270 hexes
    14–25   Sinks after 260 hexes
    26–50   Sinks after 250 hexes
    51–100  Sinks after 240 hexes
    """
    if (roll := percentile_roll(runs)) is None:
        return None
    measure = partial(promised_time if waiting else promised_distance, units=units)
    digits = 2 if roll.sides == 100 else 3

    def row(kind: str, lowest: int, highest: int, what: str, **places: str) -> tuple[str, str]:
        rolls = "{lowest}–{highest}" if lowest < highest else "{lowest}"
        bounds = {"lowest": f"{lowest:0{digits}}", "highest": f"{highest:0{digits}}"}
        return claim(kind, rolls, **bounds, **places), what.format_map(places)

    rows = [row("roll succeeds", 1, roll.arrives, "{success}", success=success)]
    for lowest, highest, start, end in roll.sinkings:
        first, last = measure(start), measure(end)
        what = "Sinks after {first}" if first == last else "Sinks after {first} to {last}"
        rows.append(row("roll sinks", lowest, highest, what, first=first, last=last))
    die = "a d100" if roll.sides == 100 else "a d1000 (three d10s, where 000 is 1000)"
    return Report(
        f"Or roll {die} once, in place of all the checks.",
        caveats=(ONE_ROLL_NOTE,),
        rows=Table(("Roll", "What happens"), rows),
    )


def bands(roll: Report) -> list[tuple[str, str]]:
    """Give the rows of a report from `one_roll`: some rolls, and what they mean."""
    return [(str(rolls), str(what)) for rolls, what in roll.rows.rows] if roll.rows else []
