"""What to roll for a swim: each check, or one percentile roll for them all."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from swimlab.answers.report import Report, claim, sentences
from swimlab.core.odds import TOLERANCE, Dice
from swimlab.core.playing import Run, all_of
from swimlab.words.numbers import places_shown, rounded, typeset
from swimlab.words.table import Table
from swimlab.words.text import counted, listed, measured
from swimlab.words.units import Units

NO_ROLLS = "No rolls are needed."
FAILING = "One failed check sinks them."
MOST_DECIMALS = 9
MOST_ROUNDS_LISTED = 8


def promised_distance(hexes: float, units: Units) -> str:
    return units.distance(hexes, at_most=True, whole=units.system == "hexes" and hexes >= 1)


def promised_time(rounds: float, units: Units) -> str:
    return units.time(rounds, at_most=True, whole=units.system == "hexes" and rounds >= 1)


def place(hexes: float, units: Units) -> str:
    """Give a distance in the reader's units, and in whole hexes for the game master.

    >>> place(237.5, Units("metres", 5, 12)), place(237.5, Units("hexes", 5, 12))
    ('361 m (237 hexes)', '237 hexes')
    """
    whole = promised_distance(hexes, replace(units, system="hexes"))
    return whole if units.system == "hexes" else f"{promised_distance(hexes, units)} ({whole})"


@lru_cache  # fractions are slow, and a redraw repeats most of its numbers
def exactly(amount: float) -> str:
    """Write a number that will be counted off over and over, so that no error builds up.

    >>> exactly(1.75), exactly(13.94), exactly(20 / 3)
    ('1¾', '13.94', '6⅔')
    """
    simple = Fraction(amount).limit_denominator(12)
    if amount < 1000 and math.isclose(simple, amount):
        return typeset(simple)
    return rounded(amount, 6)


class Ruler(NamedTuple):
    """A unit in which checks are counted off. `size` is so many of them to a hex or a round."""

    name: str
    size: float = 1

    def cut(self, amount: float, decimals: int, side: Callable[[float], int] = math.floor) -> float:
        """Round an amount to so many decimals of this unit. Hexes keep a fraction such as ⅓."""
        value = amount * self.size
        if self.size == 1 and math.isclose(value * 24, round(value * 24)):
            return value
        steps: int = 10 ** places_shown(value, decimals)
        return side(round(value * steps, 5)) / steps / self.size

    def words(self, amount: float) -> str:
        number = exactly(amount) if self.size == 1 else rounded(amount * self.size, MOST_DECIMALS)
        return measured(number, self.name)

    def usual_decimals(self, amount: float) -> int:
        if self.size == 1:
            return 2
        return 0 if amount * self.size >= 100 else 1


def _rulers(units: Units, waiting: bool) -> list[Ruler]:
    """Give the reader's unit, and after it the game master's if that is another."""
    on_the_map = Ruler("rounds" if waiting else "hexes")
    if units.system == "hexes":
        return [on_the_map]
    if waiting:
        return [Ruler("minutes", units.per_round), on_the_map]
    return [Ruler("m" if units.system == "metres" else "ft", units.per_hex), on_the_map]


def _count(first: float, gap: float, end: float) -> int:
    return math.ceil((end * (1 - TOLERANCE) - first) / gap)


def _playable(run: Run, end: float, ruler: Ruler) -> tuple[str, str]:
    """Give the first check and the gap, with enough decimals to count off all the checks and
    no more. That must hold for the end as it is, and as it is shown."""
    ends = (end, ruler.cut(end, ruler.usual_decimals(end), round), run.last + run.gap / 2)
    true_ends = [each for each in ends if _count(run.first, run.gap, each) == run.count]
    for decimals in range(ruler.usual_decimals(run.first), MOST_DECIMALS):
        first = ruler.cut(run.first, decimals)
        nearest = ruler.cut(run.gap, max(decimals, 1), round)
        # The first check is rounded down, and a slightly longer gap may make up for that.
        for gap in (nearest, nearest + 10 ** -max(decimals, 2) / ruler.size):
            if all(_count(first, gap, each) == run.count for each in true_ends):
                return ruler.words(first), ruler.words(gap)
    return ruler.words(run.first), ruler.words(run.gap)


def needed(dice: Dice) -> str:
    """Say what passes a check.

    >>> needed(Dice(number=3, sides=6, highest_pass=12, tries=2))
    'roll 12 or less on 3d6, with 2 tries at each check'
    """
    if dice.pass_chance in (0, 1):
        return f"no roll on {dice.name} can {'fail' if dice.pass_chance else 'pass'}"
    tries = f", with {dice.tries} tries at each check" if dice.tries > 1 else ""
    return f"roll {dice.highest_pass} or less on {dice.name}{tries}"


def check_words(dice: Dice) -> str:
    return claim("check", "Constitution check: {needed}.", dice=dice.name, needed=needed(dice))


def swim_rolls(runs: Sequence[Run], units: Units, distance: float) -> str:
    """Word the checks on the way to a distance.

    >>> runs = [Run(first=240, gap=1.75, count=3, dice=Dice(1, 20, highest_pass=9))]
    >>> print(swim_rolls(runs, Units("hexes", 5, 12), 245))  # doctest: +NORMALIZE_WHITESPACE
    They must pass 3 Constitution checks: roll 9 or less on a d20. The first check comes after
    they swim 240 hexes, then one every 1¾ hexes. One failed check sinks them.
    """
    return _rolls(runs, distance, units, waiting=False)


def wait_rolls(runs: Sequence[Run], units: Units, rounds: float) -> str:
    """Word the checks of someone who treads water for so many rounds."""
    return _rolls(runs, rounds, units, waiting=True)


def _rolls(runs: Sequence[Run], end: float, units: Units, *, waiting: bool) -> str:
    risky = [run for run in runs if run.pass_chance < 1]
    if not risky:
        return f"No rolls are needed: they can't fail on {runs[0].dice.name}." if runs else NO_ROLLS
    dice, count = risky[0].dice, sum(run.count for run in risky)
    dice_differ = any(run.dice != dice for run in risky)
    how = "They must pass {checks}." if dice_differ else "They must pass {checks}: {needed}."
    checks = counted(count, "Constitution check")
    what = claim("checks", how, checks=checks, dice=dice.name, needed=needed(dice))
    if waiting and (by_round := _by_round(risky, count)):
        return sentences(what, by_round, FAILING)
    said, rulers = [what], [Ruler("rounds")] if waiting else _rulers(units, waiting)
    after = "after {first}" if waiting else "after they swim {first}"
    for run in risky:
        which = "The first" if run is risky[0] else "The next"
        start = after if run.first else "at once"
        if run.count == 1:
            when = f"{which if risky[1:] else 'The check'} comes {start}"
        elif risky[1:]:
            when = f"{which} {{count}} start {start}, and come every {{gap}}"
        else:
            when = f"The first check comes {start}, then one every {{gap}}"
            if _count(run.first, run.gap, end) != run.count:
                when += " until all {count} are rolled"
        when += ": {needed}." if dice_differ else "."
        firsts, gaps = zip(*(_playable(run, end, ruler) for ruler in rulers), strict=True)
        figures = {"first": _in_both(*firsts), "gap": _in_both(*gaps), "count": f"{run.count:,}"}
        said.append(claim("run", when, needed=needed(run.dice), **figures))
    return sentences(*said, FAILING)


def round_of(time: float) -> str:
    return f"{math.ceil(time * (1 - TOLERANCE)):,}"


def _by_round(runs: Sequence[Run], count: int) -> str:
    """Name the rounds in which a wait's checks fall, if they are few or whole rounds apart."""
    if count <= MOST_ROUNDS_LISTED:
        words = "Roll in rounds {rounds}." if count > 1 else "Roll in round {rounds}."
        rounds = listed(round_of(at) for run in runs for at in run.places())
        return claim("rounds", words, rounds=rounds)
    run, *others = runs
    if others or not math.isclose(run.gap, round(run.gap), rel_tol=1e-12):
        return ""
    words = "Roll in round {first}, and then every {gap} up to and including round {last}."
    gap = counted(round(run.gap), "round")
    return claim(
        "every so often", words, first=round_of(run.first), gap=gap, last=round_of(run.last)
    )


def _in_both(own: str, on_the_map: str = "") -> str:
    return f"{own} ({on_the_map})" if on_the_map else own


FEW_CHECKS = 3  # so many are quicker to roll than to look up
SINKING_ROWS = 7
LEAST_FACES = 2  # with fewer for arriving or for sinking, rounding would change the odds too much
ONE_ROLL_NOTE = "Rolling once for all the checks is our addition. The odds are the same."


class Sinking(NamedTuple):
    """The rolls that sink a swimmer at one place, or else close to it."""

    lowest: int
    highest: int
    place: float
    is_exact: bool


def sinkings(runs: Sequence[Run], sides: int) -> list[Sinking]:
    """Share out the rolls that fail, from the lowest up, which is from the farthest check back.

    Neighbouring checks may share a row, and it names the one that its middle roll would fail.
    """
    checks, rows, so_far = sum(run.count for run in runs), [], 1.0
    for run in runs:

        def passes(count: int, run: Run = run, so_far: float = so_far) -> int:
            """Give the highest roll that passes so many of this run's checks."""
            return math.floor(sides * so_far * run.pass_chance**count + 0.5)

        parts = min(run.count, math.ceil(SINKING_ROWS * run.count / checks))
        for before, after in pairwise(run.count * part // parts for part in range(parts + 1)):
            lowest, highest = passes(after) + 1, passes(before)
            if lowest <= highest:
                middle = (lowest + highest + 1) // 2
                passed = bisect_left(range(1, after), True, key=lambda n: passes(n) < middle)
                at = run.first + passed * run.gap
                rows.append(Sinking(lowest, highest, at, after - before == 1))
        so_far *= run.pass_chance**run.count
    return rows[::-1]


def one_roll(
    runs: Sequence[Run], units: Units, *, success: str = "Gets there", waiting: bool = False
) -> Report | None:
    """Offer one percentile roll in place of more than a few checks, if the odds allow it.

    >>> one_roll([Run(240, 10, 4, Dice(1, 20, highest_pass=10))], Units("hexes", 5, 12)).rows
    Roll    What happens
    01–06   Gets there
    07–13   Sinks after 270 hexes
    14–25   Sinks after 260 hexes
    26–50   Sinks after 250 hexes
    51–100  Sinks after 240 hexes
    """
    risky = [run for run in runs if run.pass_chance < 1]
    counts = [run.count for run in risky]
    chance = all_of((run.pass_chance for run in risky), counts)
    rarer = min(chance, 1 - chance) * (1 + TOLERANCE)
    if sum(counts) <= FEW_CHECKS or 1000 * rarer < LEAST_FACES:
        return None
    sides, digits = (100, 2) if 100 * rarer >= LEAST_FACES else (1000, 3)

    def row(kind: str, lowest: int, highest: int, what: str, **figures: str) -> tuple[str, str]:
        rolls = "{lowest}–{highest}" if lowest < highest else "{lowest}"
        bounds = {"lowest": f"{lowest:0{digits}}", "highest": f"{highest:0{digits}}"}
        return claim(kind, rolls, **bounds, **figures), what.format_map(figures)

    failing, ruler = sinkings(risky, sides), _rulers(units, waiting)[0]
    decimals = max(-math.floor(math.log10(run.gap * ruler.size)) for run in risky)
    rows = [row("roll succeeds", 1, failing[0].lowest - 1, "{success}", success=success)]
    for lowest, highest, at, is_exact in failing:
        what = "Sinks after {place}" if is_exact else "Sinks after about {place}"
        where = ruler.words(ruler.cut(at, max(decimals, 0)))
        rows.append(row("roll sinks", lowest, highest, what, place=where))
    die = "a d100" if sides == 100 else "a d1000 (three d10s, where 000 is 1000)"
    return Report(
        f"One roll of {die} can replace all the checks.",
        rows=Table(("Roll", "What happens"), rows),
        workings=(ONE_ROLL_NOTE,),
    )
