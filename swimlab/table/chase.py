"""One swimmer after another, on one line. The post is silent; the method is assumed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby, pairwise

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, Figure, axis
from swimlab.answers.party import Cast, some_of, swimmer_notes
from swimlab.answers.party_plots import everyone_in, points, short
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import endless_rolls, one_roll, swim_rolls
from swimlab.answers.sentences import why_sinks, why_stops
from swimlab.core.odds import TOLERANCE, exceeds
from swimlab.core.playing import all_of, runs_before
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import in_wind
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.text import capital
from swimlab.words.units import Units

MOST_WEIGHED = 2000  # checks, in working out who sinks first


class Ending(Enum):
    """How a chase ends."""

    NEVER_LEVEL = "never level"
    LEVEL = "level"
    PURSUER_SINKS_FIRST = "pursuer sinks first"
    QUARRY_SINKS_FIRST = "quarry sinks first"
    EITHER_SINKS = "either sinks"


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

    def __repr__(self) -> str:
        return chase_report(self, units_of(self.pursuer.rules, "hexes")).in_brief()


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
    stays where they are. The method is assumed.

    >>> sl.chase(sl.Swimmer(16, 17), sl.Swimmer(10, 10), head_start=12)
    The pursuer catches the quarry in about 4 rounds, when the pursuer has swum 38 hexes.
    Neither runs any risk on the way.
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


def both_last(chase: Chase) -> float:
    """Give the chance that the two draw level, with neither sunk."""
    return all_of([chase.pursuer_chance or 0, chase.quarry_chance or 0])


def likely_ending(chase: Chase) -> Ending:
    """Give an ending whose chance is at least a half, for two who don't sink at once."""
    if not chase.caught:
        return Ending.NEVER_LEVEL
    if both_last(chase) >= 0.5:
        return Ending.LEVEL
    if _sinks_first(chase.pursuer, chase.quarry, chase.rounds) >= 0.5:
        return Ending.PURSUER_SINKS_FIRST
    if _sinks_first(chase.quarry, chase.pursuer, chase.rounds) >= 0.5:
        return Ending.QUARRY_SINKS_FIRST
    return Ending.EITHER_SINKS


def _sinks_first(one: Swim, other: Swim, rounds: float) -> float:
    """Give the chance, or a little less, that one fails a check while the other still swims."""
    course = one.course
    checks = min(course.checks_before(course.distance_after(rounds)), MOST_WEIGHED)
    numbers = np.arange(1, checks + 1)
    fails_there = course.pass_chance ** (numbers - 1) * (1 - course.pass_chance)
    # A check that both fail at the same moment isn't failed first.
    just_after = course.rounds(course.check_at(numbers)) * (1 + 10 * TOLERANCE)
    return float(fails_there @ other.course.chance(other.course.distance_after(just_after)))


def changes_of_pace(*swims: Swim) -> list[float]:
    """Give time 0, and each time at which someone's stage ends."""
    ends = (np.cumsum([s.length / s.speed for s in each.stages]).tolist() for each in swims)
    return sorted({0.0, *(time for times in ends for time in times if math.isfinite(time))})


def _level(behind: Swim, ahead: Swim, lead: float) -> tuple[float, float]:
    """Give the first time that the lead is gone, and its least. It is linear between changes."""
    if not lead:
        return 0.0, 0.0
    times = changes_of_pace(behind, ahead)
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


CHASE_NOTE = "The original rule has no chases. We assume that both set off fresh, at full speed."
ONLY_TREADING = "They can only tread water: “Overboard” gives the odds of that."
SINKS, STUCK = "Sinks", "No headway"
_HEADLINES = {
    Ending.PURSUER_SINKS_FIRST: "{Pursuer} will probably sink before catching {quarry}.",
    Ending.QUARRY_SINKS_FIRST: "{Quarry} will probably sink before {pursuer} catches up.",
    Ending.EITHER_SINKS: "One of the two will probably sink before {pursuer} catches {quarry}.",
}


def pursuit_report(cast: Cast, chases: Sequence[Chase], *, flees: bool) -> Report:
    """Report on each member's chase, in which they pursue one foe, or else each `flees` from it."""
    units, first = cast.units, chases[0]
    verdicts = [_verdict(chase, flees) for chase in chases]
    order = in_order(chases, flees=flees)

    def member(place: int, name: str) -> Member:
        chase, (verdict, hope) = chases[place], verdicts[place]
        own = chase.quarry if flees else chase.pursuer
        called = name if cast.is_party or own.swimmer.name else "the swimmer"
        names = ("the foe", called) if flees else (called, "the foe")
        report = _with_rolls(chase_report(chase, units, names), chase, own, units)
        return Member(name, verdict, hope, units.time(chase.rounds) if chase.caught else "", report)

    members = cast.members(order, member)

    def together() -> Report:
        names, groups = cast.names, []
        by_verdict = sorted(order, key=lambda place: verdicts[place][0])
        for verdict, places in groupby(by_verdict, key=lambda place: verdicts[place][0]):
            groups.append(f"{verdict}: {some_of([names[place] for place in places])}.")
        words = {verdict for verdict, _ in verdicts}
        if words <= {SINKS, STUCK} and STUCK in words:
            return Report("Nobody in the party makes headway.", sentences(*groups, ONLY_TREADING))
        if chases[order[0]].caught or words == {SINKS}:
            return Report(members[0].report.headline, sentences(*groups))
        headline = "The foe catches nobody." if flees else "Nobody catches the foe."
        return Report(headline, sentences(*groups))

    foe = replace((first.pursuer if flees else first.quarry).swimmer, name="").describe(cast.rules)
    lead = units.distance(first.head_start)
    if flees:
        setting = f"with a head start of {lead} on a foe ({foe})"
    else:
        setting = f"chasing a foe ({foe}) who has a head start of {lead}"
    return cast.report(members, together, f"{setting}, {in_wind(first.pursuer.wind)}")


def in_order(chases: Sequence[Chase], *, flees: bool) -> list[int]:
    """Give the members' places in the party: likely catches first, and the soonest of those."""

    def rank(place: int) -> tuple[bool, bool, float, float]:
        chase = chases[place]
        own = chase.quarry if flees else chase.pursuer
        return own.sinks, both_last(chase) < 0.5, chase.rounds, chase.closest

    return sorted(range(len(chases)), key=rank)


def _verdict(chase: Chase, flees: bool) -> tuple[str, float]:
    """Sum up a chase for the one who flees or pursues, with how well that is for them."""
    own = chase.quarry if flees else chase.pursuer
    if own.sinks:
        return SINKS, 0
    ending = likely_ending(chase)
    if ending is Ending.NEVER_LEVEL:
        if not own.stages:
            return STUCK, 0
        return ("Keeps ahead", 1) if flees else ("Never catches up", 0)
    if ending is Ending.LEVEL:
        if both_last(chase) == 1:
            return ("Caught", 0) if flees else ("Catches up", 1)
        return "Probably caught" if flees else "Probably catches up", 0.5
    if ending is Ending.EITHER_SINKS:
        return "Either may sink", 0.5
    is_own = flees == (ending is Ending.QUARRY_SINKS_FIRST)
    return "Probably sinks" if is_own else "Foe probably sinks", 0.5


def _with_rolls(report: Report, chase: Chase, own: Swim, units: Units) -> Report:
    if not own.stages:
        return report
    swum = float(own.course.distance_after(chase.rounds)) if chase.caught else math.inf
    notes = swimmer_notes(own.swimmer, own.rules, float(own.course.chance(swum)))
    report = replace(report, caveats=(*notes, *report.caveats))
    if not chase.caught:
        return replace(report, rolls=endless_rolls(own.course, units))
    runs = runs_before(own.course, swum)
    once = one_roll(runs, units, success="Swims on to the end of the chase")
    return replace(report, rolls=swim_rolls(runs, units), one_roll=once)


def chase_report(chase: Chase, units: Units, names: tuple[str, str] | None = None) -> Report:
    """`names` are the pursuer's and the quarry's, as in the middle of a sentence."""
    behind, ahead = chase.pursuer, chase.quarry
    if names is None:
        names = behind.swimmer.name or "the pursuer", ahead.swimmer.name or "the quarry"
    pursuer, quarry = names
    both = (pursuer, behind), (quarry, ahead)
    for name, each in both:
        if each.sinks:
            why = why_sinks(each.swimmer, each.rules)
            return Report(f"{capital(name)} sinks at once.", why, (CHASE_NOTE,))
    called = {"pursuer": pursuer, "quarry": quarry}
    called |= {"Pursuer": capital(pursuer), "Quarry": capital(quarry)}
    if not chase.head_start:
        return Report("With no head start, the two are level at once.", "", (CHASE_NOTE,))
    if not behind.stages and not ahead.stages:
        why = sentences(why_stops(ahead, units), ONLY_TREADING)
        return Report("Neither makes headway.", why, (CHASE_NOTE,))
    if chase.caught:
        headline, detail = _drawing_level(chase, units, called)
    else:
        headline, detail = _never_level(chase, units, called)
    stuck = (_stuck(name, each, chase, units) for name, each in both)
    return Report(headline, sentences(detail, *stuck), (CHASE_NOTE,))


def _never_level(chase: Chase, units: Units, called: dict[str, str]) -> tuple[str, str]:
    headline = claim("never level", "{Pursuer} never catches {quarry}.", **called)
    lead = units.distance(chase.closest, at_most=True)
    detail = claim("lead", "While both swim, the lead is never less than {lead}.", lead=lead)
    if chase.quarry.stages and math.isfinite(safe := chase.quarry.reach(1)):
        distance = units.distance(safe, at_most=True)
        template = "{Quarry} runs no risk for {distance}."
        detail = sentences(detail, claim("quarry safe", template, distance=distance, **called))
    return headline, detail


def _drawing_level(chase: Chase, units: Units, called: dict[str, str]) -> tuple[str, str]:
    figures = called | {
        "distance": units.distance(chase.distance),
        "time": units.time(chase.rounds),
        "both": chance_text(both_last(chase)),
        "pursuer_chance": chance_text(chase.pursuer_chance or 0),
        "quarry_chance": chance_text(chase.quarry_chance or 0),
    }
    ending, when = likely_ending(chase), "in about {time}, when {pursuer} has swum {distance}."
    chances = (
        "The chance of swimming for that long is {pursuer_chance} for {pursuer}, and "
        "{quarry_chance} for {quarry}."
    )
    if ending is not Ending.LEVEL:
        headline, detail = _HEADLINES[ending], f"If both last, they draw level {when} {chances}"
    elif both_last(chase) < 1:
        headline, detail = "{Pursuer} probably ({both}) catches {quarry} " + when, chances
    else:
        headline, detail = "{Pursuer} catches {quarry} " + when, "Neither runs any risk on the way."
    return claim(ending.value, headline, **figures), claim("draws level", detail, **figures)


def _stuck(name: str, attempt: Swim, chase: Chase, units: Units) -> str:
    """Mention a swim that ends before the chase does."""
    end = float(attempt.course.end)
    if math.isinf(end) or attempt.rounds_to(end) >= chase.rounds:
        return ""
    if not end:
        return f"{capital(name)} makes no headway."
    return f"{capital(name)} makes no headway past {units.distance(end, at_most=True)}."


def pursuit(chase: Chase, *, units: str = "hexes") -> Figure:
    """Plot both swimmers' places against time, with where the pursuer draws level.

    >>> caught = sl.chase(sl.Swimmer(16, 17), sl.Swimmer(10, 10), head_start=12)
    >>> sl.plots.pursuit(caught).layout.title.text
    'The pursuer catches up after 38 hexes'
    """
    everyone_in([chase], Chase, "sl.chase(pursuer, quarry, head_start=20)")
    scale = units_of(chase.pursuer.rules, units)
    changes = changes_of_pace(chase.pursuer, chase.quarry)
    last = (chase.rounds if chase.caught else 1.5 * changes[-1]) or 1
    times = np.array([time for time in changes if time < last] + [last])
    traces, top = [], 1.0
    for role, each, start, style in (
        ("quarry", chase.quarry, chase.head_start, (MAIN, "solid")),
        ("pursuer", chase.pursuer, 0, (ALERT, "dash")),
    ):
        places = (start + each.course.distance_after(times)) * scale.per_hex
        name = f"{short(each.swimmer.name, 20)} ({role})" if each.swimmer.name else capital(role)
        traces.append(draw.line(name, times * scale.per_round, places, *style))
        top = max(top, float(places[-1]))
    title = "The pursuer never catches up"
    if chase.caught:
        where = f"after {scale.distance(chase.distance)}"
        title = f"The pursuer catches up {where}"
        if both_last(chase) < 1:
            title = f"If neither sinks, they draw level {where}"
        level = chase.rounds * scale.per_round, chase.distance * scale.per_hex
        traces += points("Level", [level], OTHER, "star", size=15)
    return draw.figure(
        title,
        traces,
        axis(f"Time ({scale.time_name})", range=[0, draw.round_up(1.03 * last * scale.per_round)]),
        draw.from_zero(f"Distance ({scale.system})", top),
    )
