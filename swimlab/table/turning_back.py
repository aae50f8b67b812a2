"""Someone who is already part of the way: go on, or turn back?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers import sentences as say
from swimlab.answers.drawing import ALERT, MAIN, OTHER, PERCENT, Figure, axis
from swimlab.answers.party import ONLY_TREADING, Cast, pace_words
from swimlab.answers.party_plots import short
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import one_roll, swim_rolls
from swimlab.core.playing import Run, all_of, runs_before
from swimlab.core.rules import units_of
from swimlab.core.swimming import Swim
from swimlab.core.wind import in_wind
from swimlab.table.scene import Scene, Worked, pace_fold
from swimlab.ui import shared_fields
from swimlab.ui.fields import LengthBox
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import PACE, WIND
from swimlab.words.chances import chance_text
from swimlab.words.text import counted
from swimlab.words.units import Units

AT_THE_SHORE = claim("at the shore", "There is no choice to make, since they are at the shore.")
TURNING_NOTE = (
    "We treat turning back as the same swim, carried on for as far again. If the wind has changed "
    "on the way, use the scene “A journey”."
)
ALREADY = LengthBox("already", "Already swum", 185, units=shared_fields.units)
TO_GO = LengthBox("to_go", "Still to go", 215, units=shared_fields.units)


@dataclass(frozen=True)
class Way:
    """One of the two ways. All is counted from where the swimmer is now."""

    distance: float
    rounds: float
    chance: float
    runs: tuple[Run, ...]

    @property
    def rolls(self) -> int:
        return sum(run.count for run in self.runs if run.pass_chance < 1)


@dataclass(frozen=True, repr=False)
class Turning:
    """Both ways, for someone afloat who is `already` so many hexes out."""

    swim: Swim
    already: float
    on: Way
    back: Way

    @property
    def taken(self) -> Way:
        """The shorter way, which is never the riskier."""
        return self.back if self.back.distance < self.on.distance else self.on

    def __repr__(self) -> str:
        return turning_report(self, units_of(self.swim.rules, "hexes")).in_brief()


def turn_back(swim: Swim, *, already: float, to_go: float) -> Turning:
    """Weigh going on against swimming back, which is the same swim carried on for as far again."""
    course = swim.course

    def way(distance: float) -> Way:
        total = already + distance
        chance = swim.chance_at(total, already=already)
        if not swim.arrives(total):
            return Way(distance, math.inf, chance, ())
        runs, rolled = [], int(course.checks_before(already))
        for run in runs_before(course, total):
            if rolled < run.count:
                first = max(run.first + rolled * run.gap - already, 0)
                runs.append(replace(run, first=first, count=run.count - rolled))
            rolled = max(rolled - run.count, 0)
        return Way(distance, float(course.rounds(total) - course.rounds(already)), chance, (*runs,))

    return Turning(swim, already, way(to_go), way(already))


def turnings_report(cast: Cast, turnings: Sequence[Turning]) -> Report:
    units, first = cast.units, turnings[0]
    chances = [turning.taken.chance for turning in turnings]

    def member(place: int) -> Member:
        turning = turnings[place]
        report = replace(turning_report(turning, units), chance_range=_doubt(cast, turning))
        return cast.member(place, chances[place], turning.taken.rounds, report)

    def together() -> Report:
        if not first.taken.distance:
            return Report(AT_THE_SHORE)
        sinks = [turning.swim.sinks for turning in turnings]
        if not any(chances):
            return cast.together(chances, sinks, "reach land")
        hopeful = [turning for turning in turnings if turning.taken.chance]
        return Report(
            _choice(hopeful, f"{cast.everyone_with(chances)} makes"), cast.who_sinks(sinks)
        )

    where = f"{units.distance(first.already)} out with {units.distance(first.on.distance)} to go"
    setting = ", ".join([where, in_wind(first.swim.wind), *pace_words(first.swim)])
    return cast.report(cast.by_danger(chances), member, together, setting)


def _doubt(cast: Cast, turning: Turning) -> str:
    """Closer checks may still put fewer in the stretch that is left, so there is no range."""
    if not turning.taken.distance:
        return ""
    farthest = turning.already + max(turning.on.distance, turning.back.distance)
    low, high = turning.swim.chance_range(farthest)
    return cast.speed_warning(turning.swim.swimmer) if low < high else ""


def turning_report(turning: Turning, units: Units) -> Report:
    attempt, way = turning.swim, turning.taken
    who, rules = attempt.swimmer, attempt.rules
    if not way.distance:
        return replace(
            say.nothing_to_swim(who, rules, would_sink=attempt.sinks), headline=AT_THE_SHORE
        )
    if attempt.sinks:
        return say.sinks_at_once(who, rules)
    if math.isinf(way.rounds):
        why = sentences(say.why_stops(attempt, units), ONLY_TREADING)
        return Report(claim("stranded", "They can't reach either shore."), why)
    on, back = (_way_words(each, units) for each in (turning.on, turning.back))
    rolls = swim_rolls(way.runs, units, way.distance)
    if way.rolls:
        which = "go on" if way is turning.on else "turn back"
        lead = claim(
            "rolls for",
            "Suppose that they {way}. Distances are from where they are now.",
            way=which,
        )
        rolls = sentences(lead, rolls)
    return Report(
        _choice([turning], "they make"),
        f"Going on means {on}. Turning back means {back}.",
        rolls=rolls,
        one_roll=one_roll(way.runs, units, success="Reaches land"),
        workings=(TURNING_NOTE,),
    )


def _choice(turnings: Sequence[Turning], who: str) -> str:
    """Advise those who all go the same way. `who` has its verb, as in "they make"."""
    on = chance_text(all_of(each.on.chance for each in turnings))
    back = chance_text(all_of(each.back.chance for each in turnings))
    if on == back:
        words = "The chance that {who} it is {on}, whether they go on or turn back."
    elif turnings[0].taken is turnings[0].on:
        words = "Going on is safer: the chance that {who} it is {on}. Turning back gives {back}."
    else:
        words = "Turning back is safer: the chance that {who} it is {back}. Going on gives {on}."
    return claim("turning", words, who=who, on=on, back=back)


def _way_words(way: Way, units: Units) -> str:
    if math.isinf(way.rounds):
        return f"{units.distance(way.distance)}, which is farther than they can swim"
    checks = counted(way.rolls, "check") if way.rolls else "no checks"
    return f"{units.distance(way.distance)} and {checks}, in about {units.time(way.rounds)}"


def either_way(turning: Turning, units: Units) -> Figure:
    """Plot the chance of going on, and of turning back, from each place along the swim."""
    attempt, whole = turning.swim, turning.already + turning.on.distance
    out = np.union1d(np.linspace(0, whole, 200), [turning.already])
    percent = 0 if attempt.sinks else 100  # or they would be shown as safe at either shore
    here, name = turning.already * units.per_hex, attempt.swimmer.name
    whose = f"{short(name, 20)}'s chance" if name else "The chance"
    traces = [
        draw.line(way, out * units.per_hex, percent * attempt.chance_at(total, already=out), *style)
        for way, total, style in (
            ("Going on", whole, (MAIN, "solid")),
            ("Turning back", 2 * out, (ALERT, "dash")),
        )
    ]
    traces.append(draw.line("Where they are now", [here, here], [0, 100], OTHER, width=1))
    far = draw.round_up_a_little(whole * units.per_hex or 1)
    return draw.figure(
        f"Go on or turn back? {whose} of reaching land from each point",
        traces if whole else [],
        axis(f"Already swum ({units.system})", range=[0, far]),
        axis("Chance", **PERCENT),
    )


def _work(ui: Screen, cast: Cast) -> Worked:
    already, to_go = (shared_fields.hexes(ui.state, key) for key in (ALREADY, TO_GO))
    swims = [shared_fields.swim_of(ui.state, member) for member in cast.swimmers]
    turnings = [turn_back(each, already=already, to_go=to_go) for each in swims]
    # Someone who can't be out there at all has nothing to plot.
    hopeful = [each for each in turnings if each.taken.chance]
    plotted = min(hopeful, key=lambda each: each.on.chance + each.back.chance, default=turnings[0])
    return Worked(
        cast,
        turnings,
        lambda cast: turnings_report(cast, turnings),
        either_way(plotted, cast.units),
        sprint=swims[0].sprint,
        speed_limit=swims[0].speed_limit,
    )


TURNING_BACK = Scene(
    "Turn back?",
    (ALREADY, TO_GO, WIND, *PACE),
    lambda ui: (ui.controls(ALREADY, TO_GO, WIND), pace_fold(ui)),
    _work,
)
