"""Overboard: treading water until help comes."""

import math
from collections.abc import Sequence
from dataclasses import replace

from swimlab.answers import sentences as say
from swimlab.answers.party import Cast
from swimlab.answers.party_plots import afloat
from swimlab.answers.report import Member, Report, claim
from swimlab.answers.rolling import one_roll, wait_rolls
from swimlab.core.playing import runs_before
from swimlab.core.rules import speed_bounds
from swimlab.core.stages import tread_course
from swimlab.core.swimmer import traits
from swimlab.core.swimming import Tread, tread
from swimlab.core.wind import in_wind
from swimlab.table.scene import Scene, Worked
from swimlab.ui import shared_fields
from swimlab.ui.fields import MeasureBox
from swimlab.ui.screen import Screen
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_time
from swimlab.words.numbers import rounded
from swimlab.words.text import measured
from swimlab.words.units import Units

NO_WAIT = claim("no wait", "There is no wait: help is already there.")
GOAL = "stay afloat until the rescue"
MINUTES = MeasureBox(
    "minutes", "Rescue in", 25, reader=read_time, unit="minutes", units=shared_fields.units
)
WIND = replace(shared_fields.WIND, name="overboard_wind", default=8)


def overboard_report(cast: Cast, waits: Sequence[Tread], rounds: float) -> Report:
    units, chances = cast.units, [float(wait.course.chance(rounds)) for wait in waits]
    time, wind = _wait_words(rounds, units), in_wind(waits[0].wind)

    def member(place: int) -> Member:
        name, wait, chance = cast.names[place], waits[place], chances[place]
        who, rules, sinks = wait.swimmer, wait.rules, bool(wait.course.sinks)
        if not rounds:
            report = replace(say.nothing_to_swim(who, rules, would_sink=sinks), headline=NO_WAIT)
            return Member(name, "No wait", 1, "", report)
        if sinks:
            return Member(name, chance_text(0), 0, "", say.sinks_at_once(who, rules))
        runs, doubt = runs_before(wait.course, rounds), _doubt(cast, wait, rounds)
        likely = say.odds(chance, is_sure=not doubt)
        report = Report(
            claim("afloat", "{odds} to {goal}, in {time}.", odds=likely, goal=GOAL, time=time),
            say.time_afloat(wait, units),
            chance_range=doubt,
            rolls=wait_rolls(runs, units, rounds),
            one_roll=one_roll(runs, units, success="Stays afloat", waiting=True),
            workings=(say.treading_note(wait),),
        )
        return Member(name, chance_text(chance), chance, "", report)

    def together() -> Report:
        if not rounds:
            return Report(NO_WAIT)
        return cast.together(chances, [bool(wait.course.sinks) for wait in waits], GOAL)

    setting = f"treading water {wind} until help comes in {time}"
    if units.system != "hexes":
        setting += f" ({measured(rounded(rounds, 4), 'rounds')})"
    return cast.report(cast.by_danger(chances), member, together, setting)


def _doubt(cast: Cast, wait: Tread, rounds: float) -> str:
    if wait.rules["readings.treading"] == "own_speed" and wait.course.pass_chance < 1:
        return cast.speed_warning(wait.swimmer)  # the faster tire sooner, and nothing bounds that
    low, high = (
        float(tread_course(numbers, wind=wait.wind, **traits(wait.swimmer)).chance(rounds))
        for numbers in speed_bounds(wait.rules, [wait.swimmer.strength])
    )
    return say.range_words(low, high)


def _wait_words(rounds: float, units: Units) -> str:
    """The odds may halve in half a minute, so the wait is given as it was asked about."""
    neat = units.time(rounds)
    if math.isclose(read_time(neat, "Time", units), rounds):
        return neat
    return measured(rounded(rounds * units.per_round, 4), units.time_name)


def _work(ui: Screen, cast: Cast) -> Worked:
    rounds = ui.state[MINUTES] * 60 / cast.units.round_seconds
    waits = [tread(member, wind=ui.state[WIND], rules=cast.rules) for member in cast.swimmers]
    figure = afloat(waits, rounds=rounds, units=cast.units.system)
    return Worked(cast, waits, lambda cast: overboard_report(cast, waits, rounds), figure)


OVERBOARD = Scene("Overboard", (MINUTES, WIND), lambda ui: ui.controls(MINUTES, WIND), _work)
