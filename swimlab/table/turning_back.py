"""Someone who is already part of the way: go on, or turn back?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, PERCENT, Figure, axis
from swimlab.answers.party import (
    NO_SWIM,
    Cast,
    by_danger,
    for_everyone,
    in_danger,
    pace_words,
    safe_until,
    sinks_at_once,
    some_of,
    swimmer_notes,
    who_sinks,
)
from swimlab.answers.party_plots import short
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import one_roll, swim_rolls
from swimlab.answers.sentences import odds, why_stops
from swimlab.core.odds import exceeds
from swimlab.core.playing import Run, all_of, runs_before
from swimlab.core.rules import units_of
from swimlab.core.swimming import Swim
from swimlab.core.wind import in_wind
from swimlab.table.scene import Situation, Worked, pace_fold
from swimlab.ui import shared_fields
from swimlab.ui.fields import LengthBox
from swimlab.ui.markup import Content
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import PACE, WIND
from swimlab.words.chances import chance_text
from swimlab.words.numbers import amount
from swimlab.words.text import counted
from swimlab.words.units import Units


@dataclass(frozen=True)
class Way:
    """One of the two ways. All is counted from where the swimmer is now."""

    distance: float
    rounds: float
    chance: float
    runs: tuple[Run, ...]

    @property
    def rolls(self) -> int:
        return sum(run.count for run in self.runs)


@dataclass(frozen=True, repr=False)
class Turning:
    """What `turn_back` gives."""

    swim: Swim
    already: float
    on: Way
    back: Way

    @property
    def safer(self) -> Literal["on", "back", "neither"]:
        on, back = _safety(self.on), _safety(self.back)
        if on == back:
            return "neither"
        return "on" if on > back else "back"

    def __repr__(self) -> str:
        return turning_report(self, units_of(self.swim.rules, "hexes")).in_brief()


def _safety(way: Way) -> tuple[float, int]:
    """Long shots can both round to the least chance there is, and then the rolls decide."""
    return way.chance, -way.rolls if 0 < way.chance < 1 else 0


def turn_back(swim: Swim, *, already: float, distance: float) -> Turning:
    """Weigh going on to `distance` against swimming back, for someone afloat `already` hexes out.

    Turning back is taken to be the same swim, carried on for as far again.

    >>> turn_back(sl.swim(sl.Swimmer(12, 12)), already=140, distance=300).safer
    'back'
    """
    if not isinstance(swim, Swim):
        raise ValueError("turn_back needs a swim, such as sl.swim(swimmer).")
    out, goal = amount(already, "The distance already swum"), amount(distance, "Distance")
    if exceeds(out, goal):
        raise ValueError("The distance already swum can't be more than the whole distance.")

    def way(total: float) -> Way:
        course, chance = swim.course, swim.chance_at(total, already=out)
        if not swim.arrives(total):
            return Way(total - out, math.inf, chance, ())
        runs = runs_before(course, total)
        runs = _runs_after(runs, int(course.checks_before(out)), out)
        return Way(total - out, float(course.rounds(total) - course.rounds(out)), chance, runs)

    return Turning(swim, out, way(max(goal, out)), way(2 * out))


def _runs_after(runs: Iterable[Run], rolled: int, place: float) -> tuple[Run, ...]:
    """Leave out so many checks that are rolled already, and measure the rest from a place."""
    left = []
    for run in runs:
        if rolled < run.count:
            first = max(run.first + rolled * run.gap - place, 0)
            left.append(replace(run, first=first, count=run.count - rolled))
        rolled = max(rolled - run.count, 0)
    return tuple(left)


TURNING_NOTE = (
    "We assume that turning back is the same swim, carried on for as far again. If the wind has "
    "changed on the way, use “In legs”."
)
ARRIVED = "There is nothing left to swim."
ON_THE_SHORE = "Still on the shore, so there is nothing to turn back from."


def halfway_report(cast: Cast, turnings: Sequence[Turning]) -> Report:
    units, first = cast.units, turnings[0]
    chances = [chance_taken(turning) for turning in turnings]

    def member(place: int, name: str) -> Member:
        turning, report = turnings[place], turning_report(turnings[place], units)
        if not turning.on.distance:
            return Member(name, NO_SWIM, 1, "", report)
        return in_danger(name, chances[place], _way_taken(turning).rounds, report, units)

    def together() -> Report:
        if not first.on.distance:
            return Report(ARRIVED)
        sinks = [turning.swim.sinks for turning in turnings]
        if not first.already:
            setting_out = for_everyone(cast, chances, sinks, "gets across")
            headline = sentences("Nobody has left the shore yet.", setting_out.headline)
            return Report(headline, setting_out.detail)
        if not any(chances):
            return for_everyone(cast, chances, sinks, "reaches either shore")
        # The shorter way is never the riskier, so nobody gains by leaving the others.
        return Report(_all_one_way(cast, turnings, chances), who_sinks(cast, sinks))

    where = f"{units.distance(first.already)} out with {units.distance(first.on.distance)} to go"
    setting = ", ".join([where, in_wind(first.swim.wind), *pace_words(first.swim)])
    order = by_danger(cast, chances, lambda at: safe_until(turnings[at].swim.course))
    return cast.report(cast.members(order, member), together, setting)


def _all_one_way(cast: Cast, turnings: Sequence[Turning], chances: Sequence[float]) -> str:
    hopeful = [turning for turning, chance in zip(turnings, chances, strict=True) if chance]
    lost = [name for name, chance in zip(cast.names, chances, strict=True) if not chance]
    return claim(
        "all one way",
        "The chance that {who} lands is {on} if they all go on, and {back} if they all turn back.",
        who=f"everyone but {some_of(lost)}" if lost else "everyone",
        on=chance_text(all_of(each.on.chance for each in hopeful)),
        back=chance_text(all_of(each.back.chance for each in hopeful)),
    )


def _way_taken(turning: Turning) -> Way:
    """Give the safer way, or else the shorter. From the shore, the only swim is onwards."""
    on, back = turning.on, turning.back
    if not turning.already or turning.safer == "on":
        return on
    return on if turning.safer == "neither" and on.distance <= back.distance else back


def chance_taken(turning: Turning) -> float:
    """Give the chance of the way that a report advises."""
    return _way_taken(turning).chance


def turning_report(turning: Turning, units: Units) -> Report:
    attempt, way = turning.swim, _way_taken(turning)
    who, rules = attempt.swimmer, attempt.rules
    if not turning.on.distance:
        return Report(ARRIVED)
    if attempt.sinks:
        return sinks_at_once(who, rules)
    caveats = *swimmer_notes(who, rules, way.chance), TURNING_NOTE
    if math.isinf(way.rounds) or not attempt.arrives(turning.already):
        return Report(_no_way(turning), _why_no_way(turning, units), caveats)
    detail = f"Going on is {_way_words(turning.on, units)}."
    if turning.already:
        detail += f" Turning back is {_way_words(turning.back, units)}."
    rolls = swim_rolls(way.runs, units)
    if way.chance < 1 and turning.already:
        direction = "going on" if way is turning.on else "turning back"
        rolls = sentences(rolls, f"That is for {direction}, counted from where they are now.")
    return Report(
        _verdict(turning), detail, caveats, rolls=rolls, one_roll=one_roll(way.runs, units)
    )


def _no_way(turning: Turning) -> str:
    if not turning.already:
        return sentences(ON_THE_SHORE, "They can't get across.")
    if turning.swim.stages and not turning.swim.arrives(turning.already):
        return "Can't have swum that far."
    return "Can't reach either shore."


def _why_no_way(turning: Turning, units: Units) -> str:
    why = why_stops(turning.swim, units)
    if not turning.already:
        return why
    return sentences(why, "They can only tread water: “Overboard” gives the odds of that.")


def _verdict(turning: Turning) -> str:
    on, back = chance_text(turning.on.chance), chance_text(turning.back.chance)
    if not turning.already:
        setting_out = claim("sets out", "{odds} to get across.", odds=odds(turning.on.chance))
        return sentences(ON_THE_SHORE, setting_out)
    if turning.safer == "neither":
        template = "{odds} either way."
    elif on == back:
        template = "{safer} is a little safer, but the chance is {on} either way."
    elif turning.safer == "on":
        template = "{safer} is safer: {on}, against {back} for turning back."
    else:
        template = "{safer} is safer: {back}, against {on} for going on."
    safer = {"on": "Going on", "back": "Turning back", "neither": ""}[turning.safer]
    return claim("turning", template, safer=safer, on=on, back=back, odds=odds(turning.on.chance))


def _way_words(way: Way, units: Units) -> str:
    if math.isinf(way.rounds):
        return f"{units.distance(way.distance)}, and they make no headway that far"
    checks = counted(way.rolls, "check") if way.chance < 1 else "no risk"
    return f"{units.distance(way.distance)}, with {checks}, in about {units.time(way.rounds)}"


ALREADY = LengthBox("already", "Already out", 185, units=shared_fields.units)
TO_GO = LengthBox("to_go", "Still to go", 215, units=shared_fields.units)


def _controls(ui: Screen) -> Content:
    return ui.controls(ALREADY, TO_GO, WIND), pace_fold(ui)


def _work(ui: Screen, cast: Cast) -> Worked:
    out = shared_fields.hexes(ui.state, ALREADY)
    whole = out + shared_fields.hexes(ui.state, TO_GO)
    swims = [shared_fields.swim_of(ui.state, member) for member in cast.swimmers]
    turnings = [turn_back(each, already=out, distance=whole) for each in swims]
    # Someone who can't be out there at all has nothing to plot.
    hopeful = [each for each in turnings if chance_taken(each)]
    plotted = min(hopeful, key=lambda each: each.on.chance + each.back.chance, default=turnings[0])
    return Worked(
        cast,
        turnings,
        lambda cast: halfway_report(cast, turnings),
        either_way(plotted, units=cast.units.system),
        sprint=swims[0].sprint,
        speed_limit=swims[0].speed_limit,
    )


HALFWAY = Situation("Turn back?", (ALREADY, TO_GO, WIND, *PACE), _controls, _work)


def either_way(turning: Turning, *, units: str = "hexes") -> Figure:
    """Plot the chance of going on, and of turning back, from each place along the swim."""
    attempt, whole = turning.swim, turning.already + turning.on.distance
    scale = units_of(attempt.rules, units)
    out = np.union1d(np.linspace(0, whole, 200), [turning.already])
    percent = 0 if attempt.sinks else 100  # or they would be shown as safe at either shore
    here, name = turning.already * scale.per_hex, attempt.swimmer.name
    traces = [
        draw.line(way, out * scale.per_hex, percent * attempt.chance_at(total, already=out), *style)
        for way, total, style in (
            ("Going on", whole, (MAIN, "solid")),
            ("Turning back", 2 * out, (ALERT, "dash")),
        )
    ]
    return draw.figure(
        f"The odds either way, from each place{f': {short(name, 20)}' if name else ''}",
        [*traces, draw.line("Now", [here, here], [0, 100], OTHER, "dot")],
        axis(
            f"Already out ({scale.system})",
            range=[0, draw.round_up_a_little(whole * scale.per_hex or 1)],
        ),
        axis("Reaches land", **PERCENT),
    )
