"""A swim in legs. The post is silent; the method is assumed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from swimlab.answers.party import (
    NOTHING_TO_SWIM,
    Cast,
    by_danger,
    for_everyone,
    in_danger,
    nothing_to_swim,
    safe_until,
    sinks_at_once,
    speed_words,
)
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import one_roll, swim_rolls
from swimlab.answers.sentences import breathing_note, odds, own_notes, treading_instead
from swimlab.core.odds import Array, Course, Dice, Fate, Stage, exceeds
from swimlab.core.playing import (
    MAX_ROUNDS,
    Roll,
    Run,
    all_of,
    joined,
    play_summary,
    roll_to_the_end,
)
from swimlab.core.rules import Numbers, Rules, or_default, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer, dressed
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import in_wind
from swimlab.table.legs import TOWING, Conditions, Leg, Pace, Stretch, checked_legs, travel
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, table_number, whole
from swimlab.words.table import Table
from swimlab.words.text import instance, yes_or_no
from swimlab.words.units import Units

if TYPE_CHECKING:
    import pandas as pd


class LegResult(NamedTuple):
    """One leg. `chance` is for someone who starts it, and `chance_so_far` from the very start."""

    leg: int
    start: float
    distance: float
    wind: int
    rest: float
    stage: str  # the last that is swum in it
    rounds: float
    checks: int
    chance: float
    chance_so_far: float


@dataclass(frozen=True, repr=False)
class Journey:
    """What `journey` gives. `fate` is what happens if no check is failed.

    `stopped_in` is the number of the leg that can't be finished, if there is one.
    """

    swimmer: Swimmer
    legs: tuple[Leg, ...]
    rules: Rules
    sprint: bool
    stretches: tuple[Stretch, ...]
    fate: Fate
    stopped_in: int | None

    @property
    def distance(self) -> float:
        return sum(leg.distance for leg in self.legs)

    @property
    def reached(self) -> float:
        """How far the journey goes if no check is failed."""
        return self.stretches[-1].end if self.stretches else 0.0

    @property
    def chance(self) -> float:
        return 0.0 if self.stopped_in else _chance(self.stretches)

    @property
    def rounds(self) -> float:
        """The time in the water, or infinity if the journey can't be finished."""
        return math.inf if self.stopped_in else sum((s.rounds for s in self.stretches), 0.0)

    @property
    def runs(self) -> tuple[Run, ...]:
        """The checks, as evenly spaced runs."""
        return joined(stretch.checks for stretch in self.stretches if stretch.checks)

    @property
    def checks(self) -> tuple[float, ...]:
        """The place of every check, in hexes from the start."""
        return tuple(place for _, run in self._few_runs() for place in run.places())

    def swim_of(self, leg: int) -> Swim:
        """Give a fresh swim in one leg's conditions. The first leg is 1."""
        this = self.legs[whole(leg, "The leg", 1, len(self.legs)) - 1]
        who, limit = dressed(self.swimmer, this.modifiers, self.rules), this.speed_limit
        return swim(who, wind=this.wind, rules=self.rules, sprint=self.sprint, speed_limit=limit)

    def by_leg(self) -> list[LegResult]:
        starts, results = accumulate((leg.distance for leg in self.legs), initial=0.0), []
        so_far = 1.0
        for number, (leg, start) in enumerate(zip(self.legs, starts, strict=False), start=1):
            own = [stretch for stretch in self.stretches if stretch.leg == number]
            is_finished = self.stopped_in is None or number < self.stopped_in
            chance = _chance(own) if is_finished else 0.0
            so_far = all_of([so_far, chance])
            results.append(
                LegResult(
                    leg=number,
                    start=start,
                    distance=leg.distance,
                    wind=leg.wind,
                    rest=leg.rest,
                    stage=own[-1].pace if own else "",
                    rounds=sum((s.rounds for s in own), 0.0) if is_finished else math.inf,
                    checks=sum(s.checks.count for s in own if s.checks),
                    chance=chance,
                    chance_so_far=so_far,
                )
            )
        return results

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each leg."""
        return Table(LegResult._fields, self.by_leg()).to_frame()

    def explain(self) -> Table:
        """Show how fatigue carries over. `swim_of(leg).explain()` shows a leg's own numbers."""
        return arithmetic(self)

    def play(self, *, rolls: Iterable[int] | None = None, seed: int | None = None) -> "JourneyPlay":
        """Swim it once, with the dice given or with dice rolled from a seed."""
        stretches = {run: stretch for stretch, run in self._few_runs()}
        rolling = roll_to_the_end(list(stretches), self.swim_of(1).course.dice, rolls, seed)
        log = []
        for (_, place, run), total, event in rolling.log:
            stretch = stretches[run]
            time = stretch.clock + (place - stretch.start) / stretch.speed
            log.append(Rolled(time, place, stretch.leg, stretch.pace, event, total))
        if rolling.failed:
            ending = Fate.FAILS_A_CHECK, log[-1].distance, log[-1].round
        else:
            ending = self.fate, self.reached, sum((s.rounds for s in self.stretches), 0.0)
        return JourneyPlay(*ending, tuple(log), rolling.log)

    def _few_runs(self) -> list[tuple[Stretch, Run]]:
        runs = [(stretch, stretch.checks) for stretch in self.stretches if stretch.checks]
        if sum(run.count for _, run in runs) > MAX_ROUNDS:
            raise ValueError(
                f"At most {MAX_ROUNDS:,} checks can be listed or played. Choose shorter legs."
            )
        return runs

    def __repr__(self) -> str:
        return journey_report(self, units_of(self.rules, "hexes")).in_brief()


class Rolled(NamedTuple):
    round: float
    distance: float
    leg: int
    stage: str
    event: str
    roll: int


@dataclass(frozen=True, repr=False)
class JourneyPlay:
    """What `Journey.play` gives: how far the swimmer got, when, and with which rolls."""

    fate: Fate
    distance: float
    rounds: float
    log: tuple[Rolled, ...]
    _rolled: Sequence[Roll] = field(compare=False)

    @property
    def arrived(self) -> bool:
        return self.fate is Fate.ARRIVES

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(check.roll for check in self.log)

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each roll."""
        return Table(Rolled._fields, self.log).to_frame()

    def __repr__(self) -> str:
        return play_summary(self.fate, self.distance, self.rounds, self._rolled)


def journey(
    swimmer: Swimmer, legs: Iterable[Leg], *, rules: Rules | None = None, sprint: bool = True
) -> Journey:
    """Work out a swim in legs, with fatigue carried from each to the next. The method is assumed.

    >>> sl.journey(sl.Swimmer(12, 12), [sl.Leg(120), sl.Leg(120, wind=4)])
    1 in 170 chance to swim 240 hexes, in about 131.8 rounds.
    They are exhausted in leg 2, after 198 hexes.
    Leg  Swim                            Time          Checks  Chance so far
    1    120 hexes in a calm             27.2 rounds   0       100%
    2    120 hexes in a moderate breeze  104.6 rounds  10      1 in 170
    """
    return journeys([swimmer], legs, rules=rules, sprint=sprint)[0]


def journeys(
    party: Sequence[Swimmer],
    legs: Iterable[Leg],
    *,
    rules: Rules | None = None,
    sprint: bool = True,
) -> list[Journey]:
    """Give `journey` for each member of a party, for little more than the cost of one."""
    rules, sprint = or_default(rules), yes_or_no(sprint, "sprint")
    route, trips = checked_legs(legs, rules), []
    course = _grid(party, route, rules, sprint)
    for place, conditions in enumerate(_conditions(course, rules)):
        member, fate = party[place], Fate.ARRIVES
        stretches, stopped_in = travel(route, conditions)
        if course.sinks[place, 0] and stopped_in:
            fate = Fate.SINKS_AT_ONCE
        elif stopped_in:
            fate = Fate.HELPLESS if course.helpless[place, stopped_in - 1] else Fate.NO_HEADWAY
        trips.append(Journey(member, route, rules, sprint, stretches, fate, stopped_in))
    return trips


def _grid(party: Sequence[Swimmer], legs: Sequence[Leg], rules: Rules, sprint: bool) -> Course:
    """Work out every member's own swim in every leg at once, with a row for each member."""

    def column(values: Iterable[float], kind: type = int) -> Array:
        return np.array(list(values), dtype=kind).reshape(-1, 1)

    worn = [instance(each, Swimmer, "The swimmer", "sl.Swimmer(16, 17)").has for each in party]
    names = {name for some in (*worn, *(leg.modifiers for leg in legs)) for name in some}
    groups = [{rules.modifier(name).group for name in leg.modifiers} - {""} for leg in legs]

    def who_has(name: str) -> Array:
        own = column((name in has for has in worn), bool)
        is_kept = [rules.modifier(name).group not in replaced for replaced in groups]
        return (own & is_kept) | [name in leg.modifiers for leg in legs]

    return swim_course(
        Numbers(rules),
        strength=column(member.strength for member in party),
        constitution=column(member.constitution for member in party),
        encumbrance_percent=column((member.encumbrance_percent for member in party), float),
        can_swim=column((member.can_swim for member in party), bool),
        modifiers={name: who_has(name) for name in sorted(names)},
        wind=np.array([leg.wind for leg in legs]),
        speed_limit=np.array([leg.speed_limit or math.inf for leg in legs]),
        sprint=sprint,
    )


def _conditions(grid: Course, rules: Rules) -> list[list[Conditions]]:
    """Turn the grid into plain numbers: for each member, the conditions of each leg."""

    def cells(values: Array) -> list[float]:
        return list(np.broadcast_to(values, grid.end.shape).ravel().tolist())

    def stalls(stage: Stage) -> Array:
        # The grid's own end won't do: it may be that of a stage which is already behind them.
        is_stuck = grid.sinks | grid.helpless
        if rules["readings.too_slow"] == "keeps_moving":
            return is_stuck
        is_too_slow = exceeds(float(rules["limits.minimum_speed"]), stage.full_speed)
        return is_stuck | (is_too_slow & (stage.length > 0))

    stages = [
        map(Pace, *map(cells, (s.length, s.speed, s.gap, s.has_checks, stalls(s))))
        for s in grid.stages
    ]
    parts = grid.dice_rolled, grid.sides, grid.highest_pass, grid.tries
    dice = [Dice(*map(int, each)) for each in zip(*map(cells, parts), strict=True)]
    found = [Conditions(paces, each) for each, *paces in zip(dice, *stages, strict=True)]
    legs = grid.end.shape[1]
    return [found[start : start + legs] for start in range(0, len(found), legs)]


def _chance(stretches: Iterable[Stretch]) -> float:
    runs = [stretch.checks for stretch in stretches if stretch.checks]
    return all_of([run.pass_chance for run in runs], [run.count for run in runs])


LEGS_NOTE = (
    "The original rule has no legs. How fatigue carries over, and what a rest gives back, follow a "
    "method that we have assumed."
)


def legs_report(cast: Cast, trips: Sequence[Journey]) -> Report:
    units, first, chances = cast.units, trips[0], [trip.chance for trip in trips]

    def member(place: int, name: str) -> Member:
        trip = trips[place]
        report = _without_legs(trip, units) if cast.is_party else journey_report(trip, units)
        return in_danger(name, trip.chance, trip.rounds, report, units)

    def together() -> Report:
        if not first.distance:
            return Report(NOTHING_TO_SWIM)
        sinks = [trip.fate is Fate.SINKS_AT_ONCE for trip in trips]
        goal = f"swims {units.distance(first.distance)}"
        whole = for_everyone(cast, chances, sinks, goal)
        if any(TOWING in leg.modifiers for leg in first.legs):
            return replace(
                whole, headline=sentences(whole.headline, "That is if each one tows someone.")
            )
        return whole

    order = by_danger(cast, chances, lambda place: _margin(trips[place]))
    return cast.report(cast.members(order, member), together, _setting(first, units))


def _margin(trip: Journey) -> float:
    """Give how much longer the last leg could be, with no check."""
    if not trip.stretches:
        return 0
    last = trip.stretches[-1]
    course = trip.swim_of(last.leg).course
    stage = next(each for each in course.stages if each.pace == last.pace)
    spent = last.used * last.stage_length if last.used else 0
    return safe_until(course) - (float(stage.start) + spent + last.end - last.start)


def _setting(trip: Journey, units: Units) -> str:
    legs = []
    for number, leg in enumerate(trip.legs, start=1):
        legs.append(_leg_words(leg, trip.rules, units))
        if leg.rest and number < len(trip.legs):
            legs.append(f"a rest that gives back {rounded(100 * leg.rest)}% of what is spent")
    swimming = "swimming" if trip.sprint else "with no sprint, swimming"
    return f"{swimming} {'; then '.join(legs)}"


def _leg_words(leg: Leg, rules: Rules, units: Units) -> str:
    parts = [f"{units.distance(leg.distance)} {in_wind(leg.wind)}"]
    parts += [rules.modifier(name).noun for name in leg.modifiers]
    if leg.speed_limit is not None:
        parts.append(f"at no more than {speed_words(leg.speed_limit)}")
    return ", ".join(parts)


def journey_report(trip: Journey, units: Units) -> Report:
    """Report on one swimmer, with a row for each leg."""
    report = _without_legs(trip, units)
    if not trip.distance or trip.fate is Fate.SINKS_AT_ONCE:
        return report
    rows = [
        (
            result.leg,
            _leg_words(leg, trip.rules, units),
            units.time(result.rounds) if math.isfinite(result.rounds) else "",
            f"{result.checks:,}",
            chance_text(result.chance_so_far),
        )
        for leg, result in zip(trip.legs, trip.by_leg(), strict=True)
    ]
    return replace(report, rows=Table(("Leg", "Swim", "Time", "Checks", "Chance so far"), rows))


def _without_legs(trip: Journey, units: Units) -> Report:
    who, rules, runs, chance = trip.swimmer, trip.rules, trip.runs, trip.chance
    if not trip.distance:
        return nothing_to_swim(who, rules, would_sink=trip.swim_of(1).sinks)
    if trip.fate is Fate.SINKS_AT_ONCE:
        return sinks_at_once(who, rules, LEGS_NOTE)
    if extras := {name for leg in trip.legs for name in leg.modifiers}:
        own = own_notes(who.with_modifiers(extras), rules)
    else:
        own = own_notes(who, rules)
    caveats = *own, *breathing_note(who, chance), LEGS_NOTE
    if trip.stopped_in:
        rolls = swim_rolls(runs, units) if runs else ""
        return Report(*_why_stopped(trip, trip.stopped_in, units), caveats, rolls=rolls)
    headline = claim(
        "journey",
        "{odds} to swim {distance}, in about {time}." if chance else "{odds} to swim {distance}.",
        odds=odds(chance),
        distance=units.distance(trip.distance),
        time=units.time(trip.rounds),
    )
    rolls, once = swim_rolls(runs, units), one_roll(runs, units)
    return Report(headline, _how_tired(trip, units), caveats, rolls=rolls, one_roll=once)


def _why_stopped(trip: Journey, leg: int, units: Units) -> tuple[str, str]:
    headline = claim(
        "stopped",
        "Makes no headway in leg {leg}, "
        + ("{distance} out." if trip.reached else "at the start."),
        leg=str(leg),
        distance=units.distance(trip.reached, at_most=True),
    )
    if trip.fate is Fate.HELPLESS:
        cause = f"They are helpless {in_wind(trip.legs[leg - 1].wind)}."
    else:
        cause = "They are too slow to go on."
    treading = treading_instead(trip.swim_of(leg), units)
    fresh = "Those times are for a fresh swimmer." if trip.reached else ""
    return headline, sentences(cause, treading, fresh)


def _how_tired(trip: Journey, units: Units) -> str:
    spent = next((stretch for stretch in trip.stretches if stretch.pace == "exhausted"), None)
    if spent is None:
        return claim("never exhausted", "They are never exhausted.")
    distance = units.distance(spent.start, at_most=True)
    template = "They are exhausted in leg {leg}, after {distance}."
    return claim("exhausted", template, leg=str(spent.leg), distance=distance)


def arithmetic(trip: Journey) -> Table:
    """Show how fatigue carries over, in hexes and rounds as the rule has it."""
    rows = [(f"Leg {r.leg}", *step) for r in trip.by_leg() for step in _steps(trip, r)]
    rows.append(("Journey", "result", chance_text(trip.chance), ""))
    return Table(("part", "step", "value", "label"), rows)


def _steps(trip: Journey, result: LegResult) -> Iterator[tuple[str, str, str]]:
    """Give one leg's explanation: what, its value and its label."""
    leg = trip.legs[result.leg - 1]
    if trip.stopped_in and result.leg > trip.stopped_in:
        yield "result", "not reached", ""
        return
    yield "conditions", _leg_words(leg, trip.rules, units_of(trip.rules, "hexes")), "yours"
    for stretch in (each for each in trip.stretches if each.leg == result.leg):
        if stretch.used:
            left = (1 - stretch.used) * stretch.stage_length
            yield (
                "carried over",
                f"{rounded(100 * stretch.used)}% of the {stretch.pace} stage is used, so "
                f"{rounded(left)} of {rounded(stretch.stage_length)} hexes are left",
                "assumed",
            )
        hexes, speed = rounded(stretch.end - stretch.start), table_number(stretch.speed)
        yield stretch.pace, f"{hexes} hexes at {speed} a round", ""
        if run := stretch.checks:
            yield (
                "checks",
                f"{run.count:,} from {rounded(run.first)} hexes, every {rounded(run.gap)}, "
                f"each {chance_text(run.pass_chance)}",
                "",
            )
    if result.leg == trip.stopped_in:
        yield "result", f"{trip.fate.value}, {rounded(trip.reached)} hexes out", ""
        return
    yield "result", chance_text(result.chance), ""
    if leg.rest and result.leg < len(trip.legs):
        yield "rest", f"gives back {rounded(100 * leg.rest)}% of what is spent", "assumed"
