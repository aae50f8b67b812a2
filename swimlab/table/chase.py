"""One swimmer after another, on one line. The 2015 rule has no chases, so the method is ours."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import pairwise

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, Figure, axis
from swimlab.answers.party import ONLY_TREADING, Cast, some_of
from swimlab.answers.party_plots import everyone_in, points, short
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import NO_ROLLS, exactly, needed, one_roll, round_of, wait_rolls
from swimlab.answers.sentences import own_notes, why_sinks, why_stops
from swimlab.core.odds import TOLERANCE, Course, Stage, exceeds
from swimlab.core.playing import all_of, runs_before
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import in_wind
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.text import capital, counted
from swimlab.words.units import Units

MOST_WEIGHED = 2000  # checks, in working out who goes under first
CHASE_NOTE = (
    "The 2015 rule has no chases. We start both swimmers fresh and at full speed, on one line. "
    "In a party, each member is matched against the foe alone."
)


class Ending(Enum):
    """How a chase ends, or probably ends, with its headline."""

    AT_ONCE = "With no head start, {pursuer} catches {quarry} at once."
    PURSUER_SINKS = "{Pursuer} sinks at once."
    QUARRY_SINKS = "{Quarry} sinks at once."
    NEITHER_MOVES = "Neither {pursuer} nor {quarry} can make any headway."
    NEVER_CAUGHT = "{Pursuer} never catches {quarry}."
    CAUGHT = "{Pursuer} catches {quarry} in about {time}, after swimming {distance}."
    PROBABLY_CAUGHT = "{Pursuer} will probably catch {quarry}."
    PURSUER_FAILS = "{Pursuer} will probably sink first, and never catch {quarry}."
    QUARRY_FAILS = "{Quarry} will probably sink first, before {pursuer} can catch up."
    EITHER_FAILS = "One of the two will probably sink before {pursuer} can catch up."


@dataclass(frozen=True, repr=False)
class Chase:
    """What `chase` gives. `distance` is from the pursuer's start, and `closest` is the least lead.

    If they never draw level, `distance` and `rounds` are infinity, and the chances are None.
    """

    pursuer: Swim
    quarry: Swim
    head_start: float
    distance: float
    rounds: float
    pursuer_chance: float | None
    quarry_chance: float | None
    closest: float

    @property
    def caught(self) -> bool:
        return math.isfinite(self.rounds)

    @property
    def both_last(self) -> float:
        """The chance that the two draw level, with neither gone under."""
        return all_of([self.pursuer_chance or 0, self.quarry_chance or 0])

    @cached_property
    def ending(self) -> Ending:
        """An ending whose chance is at least a half."""
        behind, ahead = self.pursuer, self.quarry
        if not self.head_start:
            return Ending.AT_ONCE
        if behind.sinks or ahead.sinks:
            return Ending.PURSUER_SINKS if behind.sinks else Ending.QUARRY_SINKS
        if not self.caught:
            return Ending.NEVER_CAUGHT if behind.stages or ahead.stages else Ending.NEITHER_MOVES
        if self.both_last >= 0.5:
            return Ending.CAUGHT if self.both_last == 1 else Ending.PROBABLY_CAUGHT
        if _fails_first(behind, ahead, self.rounds) >= 0.5:
            return Ending.PURSUER_FAILS
        if _fails_first(ahead, behind, self.rounds) >= 0.5:
            return Ending.QUARRY_FAILS
        return Ending.EITHER_FAILS

    def __repr__(self) -> str:
        names = self.pursuer.swimmer.name or "the pursuer", self.quarry.swimmer.name or "the quarry"
        return chase_report(self, units_of(self.pursuer.rules, "hexes"), *names).in_brief()


def chase(
    pursuer: Swimmer,
    quarry: Swimmer,
    *,
    head_start: float | str,
    wind: int | str = 0,
    rules: Rules | None = None,
) -> Chase:
    """Find where the pursuer first draws level. Both set off together, fresh and at full speed.

    The quarry's `head_start` is in hexes, or is text such as "30 m". Someone whose swim has ended
    stays where they are.

    >>> sl.chase(sl.Swimmer(16, 17), sl.Swimmer(10, 10), head_start=12)
    The pursuer catches the quarry in about 4 rounds, after swimming 38 hexes.
    Neither risks going under before the catch.
    """
    behind, ahead = (swim(who, wind=wind, rules=rules) for who in (pursuer, quarry))
    lead = read_length(head_start, "Head start", units_of(behind.rules, "hexes"))
    return chase_of(behind, ahead, lead)


def chase_of(behind: Swim, ahead: Swim, lead: float) -> Chase:
    """Do as `chase` does, with swims that are already worked out."""
    rounds, closest = _level(behind, ahead, lead)
    if math.isinf(rounds):
        return Chase(behind, ahead, lead, math.inf, math.inf, None, None, closest)
    chased, fled = (float(each.course.distance_after(rounds)) for each in (behind, ahead))
    return Chase(
        behind, ahead, lead, chased, rounds, behind.chance_at(chased), ahead.chance_at(fled), 0.0
    )


def _fails_first(one: Swim, other: Swim, rounds: float) -> float:
    """Give the chance, or a little less, that one fails a check while the other still swims."""
    course = one.course
    checks = min(course.checks_before(course.distance_after(rounds)), MOST_WEIGHED)
    numbers = np.arange(1, checks + 1)
    fails_there = course.pass_chance ** (numbers - 1) * (1 - course.pass_chance)
    # A check that both fail at the same moment isn't failed first.
    just_after = course.rounds(course.check_at(numbers)) * (1 + 10 * TOLERANCE)
    return float(fails_there @ other.course.chance(other.course.distance_after(just_after)))


def _changes_of_pace(*swims: Swim) -> list[float]:
    """Give time 0, and each time at which someone's stage ends."""
    ends = (np.cumsum([s.length / s.speed for s in each.stages]).tolist() for each in swims)
    return sorted({0.0, *(time for times in ends for time in times if math.isfinite(time))})


def _level(behind: Swim, ahead: Swim, lead: float) -> tuple[float, float]:
    """Give the first time that the lead is gone, and its least. It is linear between changes."""
    if not lead:
        return 0.0, 0.0
    times = _changes_of_pace(behind, ahead)
    chased = behind.course.distance_after(np.array(times))
    fled = lead + ahead.course.distance_after(np.array(times))
    leads = np.where(exceeds(fled, chased), fled - chased, np.minimum(fled - chased, 0)).tolist()
    for (then, before), (now, after) in pairwise(zip(times, leads, strict=True)):
        if after <= 0:
            return then + (now - then) * before / (before - after), 0.0
    gaining, fleeing = (
        float(each.stages[-1].speed) if math.isinf(each.course.end) else 0.0
        for each in (behind, ahead)
    )
    if exceeds(gaining, fleeing):
        return times[-1] + leads[-1] / (gaining - fleeing), 0.0
    return math.inf, min(leads)


def chase_report(chase: Chase, units: Units, pursuer: str, quarry: str) -> Report:
    """The two names are as in the middle of a sentence."""
    ending, both = chase.ending, ((pursuer, chase.pursuer), (quarry, chase.quarry))
    figures = {"pursuer": pursuer, "quarry": quarry, "both": chance_text(chase.both_last)}
    figures |= {"distance": units.distance(chase.distance), "time": units.time(chase.rounds)}
    capitals = {"Pursuer": capital(pursuer), "Quarry": capital(quarry)}
    headline = claim(ending.name, ending.value, **figures, **capitals)
    if ending is Ending.AT_ONCE:
        return Report(headline)
    if sunk := next((each for _, each in both if each.sinks), None):
        return Report(headline, why_sinks(sunk.swimmer, sunk.rules))
    if ending is Ending.NEITHER_MOVES:
        return Report(headline, sentences(why_stops(chase.quarry, units), ONLY_TREADING))
    if ending is Ending.NEVER_CAUGHT:
        lead = units.distance(chase.closest, at_most=True)
        detail = claim("lead", "While both swim, they stay at least {lead} apart.", lead=lead)
    elif ending is Ending.CAUGHT:
        detail = claim("no risk", "Neither risks going under before the catch.")
    else:
        words = "To catch up, {pursuer} must swim {distance}, which takes about {time}. "
        words += "The chance that both are still afloat by then is {both}."
        detail = claim("draws level", words, **figures)
    notes = [note for _, each in both for note in own_notes(each.swimmer, each.rules)]
    report = Report(headline, detail, workings=(*notes, CHASE_NOTE))
    return _with_rolls(report, both, chase.rounds, units)


def _with_rolls(
    report: Report, both: Sequence[tuple[str, Swim]], rounds: float, units: Units
) -> Report:
    """Give both sides' checks by the clock, so that a game master can roll them in order."""
    timed = [(name, _in_rounds(each.course)) for name, each in both]
    rolling = [course for _, course in timed if course.rolls(rounds)]
    if not rolling:
        return replace(report, rolls=NO_ROLLS)
    said, once = ["Stop rolling as soon as one of them fails." if rolling[1:] else ""], None
    for name, course in timed:
        said.append(claim("rolls for", "\n{Name}:", Name=capital(name)))
        if not course.rolls(rounds):
            said.append(NO_ROLLS)
        elif math.isinf(rounds):
            said += _endless_rolls(course)
        else:
            runs = runs_before(course, rounds)
            said.append(wait_rolls(runs, units, rounds))
            if len(rolling) == 1:
                once = one_roll(runs, units, success="Lasts until the catch", waiting=True)
    return replace(report, rolls=sentences(*said), one_roll=once)


def _in_rounds(course: Course) -> Course:
    """Give the same swim, measured in rounds instead of hexes."""

    def timed(stage: Stage) -> Stage:
        length, gap = stage.length / stage.speed, stage.gap / stage.speed
        return replace(stage, start=course.rounds(stage.start), length=length, gap=gap, speed=1.0)

    sprint, sustained, exhausted = map(timed, course.stages)
    end = course.rounds(course.end)
    return replace(course, sprint=sprint, sustained=sustained, exhausted=exhausted, end=end)


def _endless_rolls(course: Course) -> Iterator[str]:
    dice, which = course.dice, "The first"
    words = "They must pass Constitution checks for as long as the chase goes on: {needed}."
    yield claim("check", words, dice=dice.name, needed=needed(dice))
    for stage in (stage for stage in course.stages_swum if stage.check_count > 0):
        first, gap = round_of(stage.start + stage.gap), exactly(float(stage.gap))
        words = which + " comes in round {first}, then one every {gap}."
        yield claim("endless", words, first=first, gap=counted(gap, "round"))
        which = "Once they are exhausted the count starts again: the next"


def chases_report(cast: Cast, chases: Sequence[Chase], *, flees: bool) -> Report:
    """Report on each member's chase, in which they pursue one foe, or else each `flees` from it."""
    units, first, order = cast.units, chases[0], in_order(chases, flees=flees)
    verdicts = [_verdict(chase, flees) for chase in chases]

    def member(place: int) -> Member:
        name, chase = cast.names[place], chases[place]
        called = name if cast.is_party or cast.swimmers[place].name else "your swimmer"
        roles = ("the foe", called) if flees else (called, "the foe")
        report = chase_report(chase, units, *roles)
        if report.rolls:  # or else nobody's speed comes into it
            doubt = cast.speed_warning(chase.pursuer.swimmer, chase.quarry.swimmer)
            report = replace(report, chance_range=doubt)
        time = units.time(chase.rounds) if chase.caught and report.rolls else ""
        return Member(name, *verdicts[place], time, report)

    def together() -> Report:
        groups: dict[str, list[str]] = {}
        for place in order:
            groups.setdefault(verdicts[place][0], []).append(cast.names[place])
        detail = sentences(*(f"{verdict}: {some_of(who)}." for verdict, who in groups.items()))
        if chases[order[0]].ending is Ending.NEVER_CAUGHT:
            headline = "The foe catches nobody." if flees else "Nobody catches the foe."
            return Report(claim("nobody caught", headline), detail)
        return Report(member(order[0]).report.headline, detail)

    foe = replace((first.pursuer if flees else first.quarry).swimmer, name="").describe(cast.rules)
    lead = units.distance(first.head_start)
    if flees:
        setting = f"with a head start of {lead} on a foe ({foe})"
    else:
        setting = f"chasing a foe ({foe}) who has a head start of {lead}"
    return cast.report(order, member, together, f"{setting}, {in_wind(first.pursuer.wind)}")


def in_order(chases: Sequence[Chase], *, flees: bool) -> list[int]:
    """Give the members' places in the party: likely catches first, and the soonest of those."""

    def rank(place: int) -> tuple[bool, bool, float, float]:
        chase = chases[place]
        own = chase.quarry if flees else chase.pursuer
        return own.sinks, chase.both_last < 0.5, chase.rounds, chase.closest

    return sorted(range(len(chases)), key=rank)


def _verdict(chase: Chase, flees: bool) -> tuple[str, float]:
    """Sum up a chase for the one who flees or pursues, with how well that goes for them."""
    own, ending = chase.quarry if flees else chase.pursuer, chase.ending
    if ending in (Ending.AT_ONCE, Ending.CAUGHT):
        return ("Caught", 0) if flees else ("Catches up", 1)
    if own.sinks:
        return "Sinks", 0
    if ending in (Ending.PURSUER_SINKS, Ending.QUARRY_SINKS):
        return "Foe sinks", 1
    if not chase.caught and not own.stages:
        return "Makes no headway", 0
    if not chase.caught:
        return ("Keeps ahead", 1) if flees else ("Never catches up", 0)
    if ending is Ending.PROBABLY_CAUGHT:
        return "Probably caught" if flees else "Probably catches up", 0.5
    if ending is Ending.EITHER_FAILS:
        return "Either may sink", 0.5
    is_own = flees == (ending is Ending.QUARRY_FAILS)
    return "Probably sinks" if is_own else "Foe probably sinks", 0.5


def pursuit(chase: Chase, *, units: str = "hexes") -> Figure:
    """Plot both swimmers' places against time, with where the pursuer draws level.

    >>> caught = sl.chase(sl.Swimmer(16, 17), sl.Swimmer(10, 10), head_start=12)
    >>> [trace.name for trace in sl.plots.pursuit(caught).data]
    ['The one fleeing', 'The one chasing', 'The catch']
    """
    everyone_in([chase], Chase, "sl.chase(pursuer, quarry, head_start=20)")
    scale = units_of(chase.pursuer.rules, units)
    changes = _changes_of_pace(chase.pursuer, chase.quarry)
    last = (chase.rounds if chase.caught else 1.5 * changes[-1]) or 1
    times = np.array([time for time in changes if time < last] + [last])
    traces, top = [], 1.0
    for role, each, start, style in (
        ("fleeing", chase.quarry, chase.head_start, (MAIN, "solid")),
        ("chasing", chase.pursuer, 0, (ALERT, "dash")),
    ):
        places = (start + each.course.distance_after(times)) * scale.per_hex
        name = (
            f"{short(each.swimmer.name, 20)} ({role})" if each.swimmer.name else f"The one {role}"
        )
        traces.append(draw.line(name, times * scale.per_round, places, *style))
        top = max(top, float(places[-1]))
    if chase.caught and chase.rounds and not chase.quarry.sinks:
        level = chase.rounds * scale.per_round, chase.distance * scale.per_hex
        name = "The catch" if chase.both_last == 1 else "The catch, if neither goes under"
        traces += points(name, [level], OTHER, "star", size=15)
    return draw.figure(
        "Where each of the two is, as the chase goes on",
        traces if chase.head_start else [],
        axis(f"Time ({scale.time_name})", range=[0, draw.round_up(1.03 * last * scale.per_round)]),
        draw.from_zero(f"Distance ({scale.system})", top),
    )
