"""A swim in legs: its odds, words and plot. The 2015 rule has no legs, so the method is ours."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from swimlab.answers import drawing as draw
from swimlab.answers import party_plots
from swimlab.answers import sentences as say
from swimlab.answers.drawing import ALERT, MAIN, OTHER, Figure, Trace, axis
from swimlab.answers.party import Cast
from swimlab.answers.party_plots import MAX_DRAWN, Label, Point, paths, points, short
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import exactly, one_roll, swim_rolls
from swimlab.answers.rule_words import speed_words
from swimlab.core.odds import Fate
from swimlab.core.parameters import PACES
from swimlab.core.playing import Play, Run, all_of, joined, roll_to_the_end
from swimlab.core.rules import Rules, or_default, units_of
from swimlab.core.swimmer import Swimmer, dressed, names_of
from swimlab.core.swimming import Swim
from swimlab.core.wind import WINDS, in_wind
from swimlab.table.legs import Leg, Stretch, checked_legs, swim_in, travel
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, table_number, whole
from swimlab.words.table import DataFrame, Table
from swimlab.words.text import instance, yes_or_no
from swimlab.words.units import Units

LANE_PIXELS, FRAME_PIXELS = 42, 100
LETTERS_ACROSS = 42  # as many as fit across a plot on a phone
HOVER = ": %{x:,.4~r}<extra></extra>"
TICK = 0.2  # half a check's height, in lanes
LEGS_NOTE = (
    "The 2015 rule doesn't cover journeys or rests, so the method is ours. Tiredness carries over "
    "from each leg to the next."
)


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
        return joined(_runs(self.stretches))

    def swim_of(self, leg: int) -> Swim:
        """Give a fresh swim in one leg's conditions. The first leg is 1."""
        this = self.legs[whole(leg, "The leg", 1, len(self.legs)) - 1]
        return swim_in(this, self.swimmer, self.rules, self.sprint)

    def by_leg(self) -> list[LegResult]:
        start, so_far, results = 0.0, 1.0, []
        for number, leg in enumerate(self.legs, start=1):
            own = [stretch for stretch in self.stretches if stretch.leg == number]
            is_finished = self.stopped_in is None or number < self.stopped_in
            chance = _chance(own) if is_finished else 0.0
            so_far = all_of([so_far, chance])
            stage = own[-1].pace if own else ""
            rounds = sum((s.rounds for s in own), 0.0) if is_finished else math.inf
            checks = sum(run.count for run in _runs(own) if run.pass_chance < 1)
            given = number, start, leg.distance, leg.wind, leg.rest
            results.append(LegResult(*given, stage, rounds, checks, chance, so_far))
            start += leg.distance
        return results

    def to_frame(self) -> DataFrame:
        """Give a row for each leg."""
        return Table(LegResult._fields, self.by_leg()).to_frame()

    def explain(self) -> Table:
        """Show how fatigue carries over. `swim_of(leg).explain()` shows a leg's own numbers."""
        rows = [(f"Leg {leg.leg}", *step) for leg in self.by_leg() for step in _steps(self, leg)]
        rows.append(("Journey", "result", chance_text(self.chance), ""))
        return Table(("part", "step", "value", "label"), rows)

    def play(self, *, rolls: Iterable[int] | None = None, seed: int | None = None) -> Play:
        """Swim it once, with the dice given or with dice rolled from a seed."""
        stretches = {stretch.checks: stretch for stretch in self.stretches if stretch.checks}
        rolling = roll_to_the_end(list(stretches), self.swim_of(1).course.dice, rolls, seed)
        rows = []
        for (_, place, run), total, event in rolling.log:
            stretch = stretches[run]
            time = stretch.clock + (place - stretch.start) / stretch.speed
            rows.append((time, place, stretch.leg, stretch.pace, event, total))
        log = Table(("round", "distance", "leg", "stage", "event", "roll"), rows)
        if rolling.failed:
            return Play(Fate.FAILS_A_CHECK, place, time, rolling.log, lambda: log)
        rounds = sum((stretch.rounds for stretch in self.stretches), 0.0)
        return Play(self.fate, self.reached, rounds, rolling.log, lambda: log)

    def __repr__(self) -> str:
        hexes = units_of(self.rules, "hexes")
        return replace(journey_report(self, hexes), rows=_leg_rows(self, hexes)).in_brief()


def journey(
    swimmer: Swimmer, legs: Iterable[Leg], *, rules: Rules | None = None, sprint: bool = True
) -> Journey:
    """Work out a swim in legs, with fatigue carried from each to the next.

    >>> sl.journey(sl.Swimmer(12, 12), [sl.Leg(120), sl.Leg(120, wind=4)])
    1 in 170 chance to swim 240 hexes, in about 131.8 rounds.
    They become exhausted in leg 2, 198 hexes from the start.
    Leg  Swim                            Time so far   Checks  Chance to get this far
    1    120 hexes in a calm             27.2 rounds   0       100%
    2    120 hexes in a moderate breeze  131.8 rounds  10      1 in 170
    """
    instance(swimmer, Swimmer, "The swimmer", "sl.Swimmer(16, 17)")
    rules, sprint = or_default(rules), yes_or_no(sprint, "sprint")
    checked = checked_legs(legs, rules)
    swims = [swim_in(leg, swimmer, rules, sprint) for leg in checked]
    stretches, stopped_in = travel(checked, [each.course for each in swims], rules)
    fate = swims[stopped_in - 1].fate() if stopped_in else Fate.ARRIVES
    return Journey(swimmer, checked, rules, sprint, stretches, fate, stopped_in)


def _runs(stretches: Iterable[Stretch]) -> list[Run]:
    return [stretch.checks for stretch in stretches if stretch.checks]


def _chance(stretches: Iterable[Stretch]) -> float:
    runs = _runs(stretches)
    return all_of([run.pass_chance for run in runs], [run.count for run in runs])


def legs_report(cast: Cast, trips: Sequence[Journey]) -> Report:
    units, first, chances = cast.units, trips[0], [trip.chance for trip in trips]

    def member(place: int) -> Member:
        trip = trips[place]
        report = journey_report(trip, units, _doubt(cast, trip))
        if not cast.is_party:
            report = replace(report, rows=_leg_rows(trip, units))
        return cast.member(place, trip.chance, trip.rounds, report)

    def together() -> Report:
        if not first.distance:
            return Report(say.NOTHING_TO_SWIM)
        sinks = [trip.fate is Fate.SINKS_AT_ONCE for trip in trips]
        return cast.together(chances, sinks, f"swim the whole {units.distance(first.distance)}")

    return cast.report(cast.by_danger(chances), member, together, _setting(first, units))


def _doubt(cast: Cast, trip: Journey) -> str:
    """Swim the legs again with each guessed speed at its slowest, and at its fastest."""
    swims = [swim_in(leg, trip.swimmer, trip.rules, trip.sprint) for leg in trip.legs]
    extremes = zip(*(each.bounds for each in swims), strict=True)
    swum = (travel(trip.legs, courses, trip.rules) for courses in extremes)
    low, high = (0 if stopped_in else _chance(stretches) for stretches, stopped_in in swum)
    if low != high and len({each.course.dice for each in swims}) > 1:
        return cast.speed_warning(trip.swimmer)  # speed may move a check into a harder leg
    return say.range_words(low, high)


def _setting(trip: Journey, units: Units) -> str:
    legs = []
    for number, leg in enumerate(trip.legs, start=1):
        legs.append(_leg_words(leg, trip.rules, units))
        if leg.rest and number < len(trip.legs):
            legs.append(f"a rest on land, recovering {rounded(100 * leg.rest)}%")
    swimming = "swimming" if trip.sprint else "with no sprint, swimming"
    return f"{swimming} {'; then '.join(legs)}"


def _leg_words(leg: Leg, rules: Rules, units: Units) -> str:
    parts = [f"{units.distance(leg.distance)} {in_wind(leg.wind)}"]
    parts += [rules.modifier(name).noun for name in leg.modifiers]
    if leg.speed_limit is not None:
        parts.append(f"at no more than {speed_words(leg.speed_limit)}")
    return ", ".join(parts)


def _leg_rows(trip: Journey, units: Units) -> Table | None:
    if not trip.distance or trip.fate is Fate.SINKS_AT_ONCE:
        return None
    results = trip.by_leg()
    clocks = accumulate(result.rounds for result in results)
    rows = [
        (
            result.leg,
            _leg_words(leg, trip.rules, units),
            units.time(clock) if math.isfinite(clock) else "",
            f"{result.checks:,}",
            chance_text(result.chance_so_far),
        )
        for leg, result, clock in zip(trip.legs, results, clocks, strict=True)
    ]
    return Table(("Leg", "Swim", "Time so far", "Checks", "Chance to get this far"), rows)


def journey_report(trip: Journey, units: Units, doubt: str = "") -> Report:
    who, rules, runs, chance = trip.swimmer, trip.rules, trip.runs, trip.chance
    if not trip.distance:
        return say.nothing_to_swim(who, rules, would_sink=trip.swim_of(1).sinks)
    if trip.fate is Fate.SINKS_AT_ONCE:
        return say.sinks_at_once(who, rules)
    dressings = (dressed(who, leg.modifiers, rules) for leg in trip.legs if leg.modifiers)
    workings = *(note for each in dressings for note in say.own_notes(each, rules)), LEGS_NOTE
    if trip.stopped_in:
        rolls = swim_rolls(runs, units, trip.reached) if runs else ""
        why = _why_stopped(trip, trip.stopped_in, units)
        return Report(*why, chance_range=doubt, rolls=rolls, workings=workings)
    words = "{odds} to swim {distance}" + (", in about {time}." if chance else ".")
    figures = {"distance": units.distance(trip.distance), "time": units.time(trip.rounds)}
    return Report(
        claim("journey", words, odds=say.odds(chance, is_sure=not doubt), **figures),
        _how_tired(trip, units),
        chance_range=doubt,
        rolls=swim_rolls(runs, units, trip.distance),
        one_roll=one_roll(runs, units),
        workings=workings,
    )


def _why_stopped(trip: Journey, leg: int, units: Units) -> tuple[str, str]:
    words = "They can't finish leg {leg}, and get no farther than {distance}."
    if not trip.reached:
        words = "They can't start leg {leg}."
    distance, attempt = units.distance(trip.reached, at_most=True), trip.swim_of(leg)
    cause = say.why_stops(attempt, units) if attempt.helpless else "They are too slow to go on."
    detail = sentences(cause, say.treading_instead(attempt, units))
    return claim("stopped", words, leg=str(leg), distance=distance), detail


def _how_tired(trip: Journey, units: Units) -> str:
    spent = next((stretch for stretch in trip.stretches if stretch.pace == "exhausted"), None)
    if spent is None:
        return claim("never exhausted", "They finish before they become exhausted.")
    distance = units.distance(spent.start, at_most=True)
    words = "They become exhausted in leg {leg}, {distance} from the start."
    return claim("exhausted", words, leg=str(spent.leg), distance=distance)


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
            used = f"{rounded(100 * stretch.used)}% of the {stretch.pace} stage is used"
            hexes = f"{rounded(left)} of {rounded(stretch.stage_length)} hexes"
            yield "carried over", f"{used}, so {hexes} are left", "assumed"
        hexes, speed = rounded(stretch.end - stretch.start), table_number(stretch.speed)
        yield stretch.pace, f"{hexes} hexes at {speed} a round", ""
        if (run := stretch.checks) and run.pass_chance < 1:
            where = f"the first after {rounded(run.first)} hexes, then every {exactly(run.gap)}"
            passing = f"{chance_text(run.pass_chance)} to pass each"
            yield "checks", f"{run.count:,} in all: {where}, with {passing}", ""
    if result.leg == trip.stopped_in:
        yield "result", f"{trip.fate.value}, {rounded(trip.reached)} hexes out", ""
        return
    yield "result", chance_text(result.chance), ""
    if leg.rest and result.leg < len(trip.legs):
        yield "rest", f"gives back {rounded(100 * leg.rest)}% of the endurance used", "assumed"


def route(journey: Journey | Sequence[Journey], *, units: str = "hexes") -> Figure:
    """Draw a lane for each member, the most endangered on top, with stages, checks and rests.

    >>> trip = sl.journey(sl.Swimmer(12, 12), [sl.Leg(120), sl.Leg(120, wind=4)])
    >>> [trace.name for trace in sl.plots.route(trip).data]
    ['Legs', 'Constitution check', 'Sprint', 'Sustained pace', 'Exhausted', 'Labels']
    """
    everyone = party_plots.everyone_in(journey, Journey, "sl.journey(swimmer, legs)")
    legs = everyone[0].legs
    if any(trip.legs != legs for trip in everyone):
        raise ValueError("Journeys that are drawn together must have the same legs.")
    named = zip(names_of(tuple(trip.swimmer for trip in everyone)), everyone, strict=True)
    names, trips = zip(*sorted(named, key=lambda each: each[1].chance)[:MAX_DRAWN], strict=True)
    scale = units_of(everyone[0].rules, units)
    k, lanes = scale.per_hex, list(enumerate(trips))
    edges = list(accumulate((leg.distance * k for leg in legs), initial=0.0))
    far, top, bottom = draw.round_up_a_little(edges[-1] or 1), -1.35, len(trips) - 0.55

    checks, note = party_plots.shown_checks([trip.runs for trip in trips])
    ticks = [comb for lane, trip in lanes for comb in _combs(trip, checks[lane], lane, k)]
    rests = [
        (edges[number], lane)
        for lane, trip in lanes
        for number in range(1, trip.stopped_in or len(legs))
        if legs[number - 1].rest
    ]
    stops = [(trip.reached * k, lane) for lane, trip in lanes if trip.stopped_in]
    words: list[Label] = [
        ((0, lane - 0.08), [f"{short(name, 20)}: {chance_text(trip.chance)} chance"], "top right")
        for name, (lane, trip) in zip(names, lanes, strict=True)
        if trip.distance
    ]
    for number, (leg, start) in enumerate(zip(legs, edges, strict=False), start=1):
        room = LETTERS_ACROSS * leg.distance * k / far
        titles = f"{number}: {WINDS[leg.wind]}", str(number), ""
        title = next(title for title in titles if len(title) <= room)
        words.append(((start + leg.distance * k / 2, top + 0.25), [title], "middle center"))
    borders = [[(edge, top), (edge, bottom)] for edge in edges]
    traces = [
        *paths("Legs", borders, draw.tint(OTHER, 0.6), width=1, legend=False),
        *paths("Constitution check", ticks, ALERT, width=1.5),
        *_stages(trips, k),
        *points("Rest", rests, MAIN, "diamond", size=13),
        *points("Gets no farther", stops, ALERT, "x"),
    ]
    traces = [trace | {"hovertemplate": trace["name"] + HOVER} for trace in traces]
    return draw.figure(
        f"The route, leg by leg{party_plots.cut_note(everyone)}{note}",
        [*traces, party_plots.labels(words)],
        axis(f"Distance ({scale.system})", range=[-0.02 * far, 1.02 * far], showgrid=False),
        axis("", range=[bottom, top], visible=False, fixedrange=True),
        height=FRAME_PIXELS + LANE_PIXELS * max(len(trips), 2),
        margin={"l": 12, "r": 12, "t": 8, "b": 42},  # there is no y axis to make room for
    )


def _combs(trip: Journey, checks: list[float], lane: int, per_hex: float) -> Iterator[list[Point]]:
    """Draw each run of checks in one stroke, since the browser pays for each lift of the pen."""
    places = iter(checks)
    for run in (run for run in trip.runs if run.pass_chance < 1):
        teeth = list(islice(places, min(run.count, len(checks))))
        if teeth:
            yield [(at * per_hex, lane + up) for at in teeth for up in (0, -TICK, TICK, 0)]


def _stages(trips: Sequence[Journey], per_hex: float) -> list[Trace]:
    parts: dict[str, list[Sequence[Point]]] = {pace: [] for pace in PACES}
    for lane, trip in enumerate(trips):
        for pace, same in groupby(trip.stretches, lambda stretch: stretch.pace):
            swum = list(same)
            parts[pace].append([(swum[0].start * per_hex, lane), (swum[-1].end * per_hex, lane)])
    return party_plots.stage_paths(parts, width=4)
