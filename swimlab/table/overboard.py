"""Overboard: treading water until help comes."""

import math
from collections.abc import Sequence
from dataclasses import replace

from swimlab.answers.party import (
    Cast,
    by_danger,
    for_everyone,
    safe_until,
    sinks_at_once,
    swimmer_notes,
)
from swimlab.answers.party_plots import afloat
from swimlab.answers.report import Member, Report, claim, sentences
from swimlab.answers.rolling import one_roll, wait_rolls
from swimlab.answers.sentences import odds, time_afloat, treading_note, why_sinks
from swimlab.core.playing import runs_before
from swimlab.core.swimming import Tread, tread
from swimlab.core.wind import in_wind
from swimlab.table.scene import Situation, Worked
from swimlab.ui import shared_fields
from swimlab.ui.fields import TimeBox
from swimlab.ui.screen import Screen
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_time
from swimlab.words.numbers import rounded
from swimlab.words.text import measured
from swimlab.words.units import Units

NO_WAIT = "There is no wait: help is already there."


def overboard_report(cast: Cast, waits: Sequence[Tread], rounds: float) -> Report:
    units, chances = cast.units, [float(wait.course.chance(rounds)) for wait in waits]
    order = by_danger(cast, chances, lambda place: safe_until(waits[place].course))
    time, wind = _wait_words(rounds, units), in_wind(waits[0].wind)
    # What is said of treading may not hold for every member, so say the least that is said.
    note = min((treading_note(waits[place]) for place in order[: cast.most_listed]), key=len)

    def member(place: int, name: str) -> Member:
        report = _one_wait(waits[place], rounds, units, note)
        if not rounds:
            return Member(name, "No wait", 1, "", report)
        return Member(name, chance_text(chances[place]), chances[place], "", report)

    def together() -> Report:
        if not rounds:
            return Report(NO_WAIT)
        sinks = [bool(wait.course.sinks) for wait in waits]
        goal, proviso = f"is afloat after {time} {wind}", f" if help comes in {time}"
        return for_everyone(cast, chances, sinks, goal, proviso)

    setting = f"treading water {wind} until help comes in {time}"
    if units.system != "hexes":
        setting += f" ({replace(units, system='hexes').time(rounds, at_least=True, whole=True)})"
    return cast.report(cast.members(order, member), together, setting)


def _one_wait(afloat: Tread, rounds: float, units: Units, note: str) -> Report:
    who, rules = afloat.swimmer, afloat.rules
    if afloat.course.sinks and rounds:
        return sinks_at_once(who, rules, note)
    if afloat.course.sinks:
        why = why_sinks(who, rules)
        return Report(NO_WAIT, sentences("With any wait, they would sink at once.", why), (note,))
    if not rounds:
        return Report(NO_WAIT, time_afloat(afloat, units), (note,))
    chance, runs = afloat.chance_after(rounds), runs_before(afloat.course, rounds)
    template = f"{{odds}} to be afloat after {{time}} {in_wind(afloat.wind)}."
    return Report(
        claim("afloat", template, odds=odds(chance), time=_wait_words(rounds, units)),
        time_afloat(afloat, units),
        (*swimmer_notes(who, rules, chance), note),
        rolls=wait_rolls(runs, units),
        one_roll=one_roll(runs, units, success="Stays afloat", waiting=True),
    )


def _wait_words(rounds: float, units: Units) -> str:
    """The odds may halve in half a minute, so the wait is given as it was asked about."""
    neat = units.time(rounds)
    if math.isclose(read_time(neat, "Time", units), rounds):
        return neat
    return measured(rounded(rounds * units.per_round, 4), units.time_name)


MINUTES = TimeBox("minutes", "Help comes in", 25, unit="minutes", units=shared_fields.units)
WIND = replace(shared_fields.WIND, name="overboard_wind", default=8)


def _work(ui: Screen, cast: Cast) -> Worked:
    rounds = ui.state[MINUTES] * 60 / cast.units.round_seconds
    waits = [tread(member, wind=ui.state[WIND], rules=cast.rules) for member in cast.swimmers]
    figure = afloat(waits, rounds=rounds, units=cast.units.system)
    return Worked(cast, waits, lambda cast: overboard_report(cast, waits, rounds), figure)


OVERBOARD = Situation("Overboard", (MINUTES, WIND), lambda ui: ui.controls(MINUTES, WIND), _work)
