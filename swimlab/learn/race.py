"""A race: swimmers side by side, played a step at a time, and how they stand in words."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from swimlab.answers.report import Report, sentences
from swimlab.answers.rolling import check_words, round_of
from swimlab.answers.sentences import treading_instead, why_sinks, why_stops
from swimlab.core.odds import TOLERANCE, exceeds
from swimlab.core.playing import (
    Play,
    Rolling,
    played,
    read_roll,
    roll_through,
    runs_to_play,
    seeded_rolls,
)
from swimlab.core.swimming import Swim
from swimlab.learn.examples import how_far, how_long
from swimlab.words.text import listed
from swimlab.words.units import Units

DOING = {"sprint": "Sprinting", "sustained": "At the sustained pace", "exhausted": "Exhausted"}
MISFIT = "The rolls so far don't fit this swim. Press “Start again”."


@dataclass(frozen=True)
class Lane:
    swim: Swim
    distance: float
    rolls: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if len(self.rolling.log) != len(self.rolls):
            raise ValueError(MISFIT)

    @cached_property
    def rolling(self) -> Rolling:
        """A check that can't be failed isn't worth stopping the table for."""
        runs = runs_to_play(self.swim.course, self.distance)
        try:
            return roll_through([run for run in runs if run.pass_chance < 1], self.rolls)
        except ValueError:
            raise ValueError(MISFIT) from None

    @cached_property
    def play(self) -> Play:
        """How far the dice rolled so far let this swimmer go, and how long that takes."""
        return played(self.swim.course, self.distance, self.rolling)

    @property
    def rolled_at(self) -> float:
        """When the last of its rolls was made."""
        return float(self.swim.course.rounds(self.rolling.log[-1].check.place))

    def has_stopped(self, clock: float) -> bool:
        return not exceeds(self.play.rounds, clock)

    def must_roll(self, clock: float) -> bool:
        return self.rolling.due is not None and self.has_stopped(clock)

    def position(self, clock: float) -> float:
        return min(float(self.swim.course.distance_after(clock)), self.play.distance)


@dataclass(frozen=True)
class Race:
    lanes: tuple[Lane, ...]
    clock: float = 0.0

    @property
    def due(self) -> int | None:
        """The lane that must roll before anyone swims on."""
        return next((at for at, lane in enumerate(self.lanes) if lane.must_roll(self.clock)), None)

    @property
    def over(self) -> bool:
        return self.due is None and all(lane.has_stopped(self.clock) for lane in self.lanes)

    def rolled(self, place: int, roll: object) -> "Race":
        lane = self.lanes[place]
        total = read_roll(roll, lane.swim.course.dice, "The roll")
        return self._with_rolls(place, (*lane.rolls, total))

    def unrolled(self) -> "Race":
        """Take back the latest roll, and go back to when it was due."""
        clock, last = max(
            (lane.rolled_at, place) for place, lane in enumerate(self.lanes) if lane.rolls
        )
        return replace(self._with_rolls(last, self.lanes[last].rolls[:-1]), clock=clock)

    def to_next_check(self, seed: int | None) -> "Race":
        """Swim on to a check, or to the end. With a seed, roll it too."""
        return self._advanced(math.inf)._auto_rolled(seed)

    def a_round_on(self, seed: int | None) -> "Race":
        """Finish the round. Without a seed, stop at the first check within it."""
        until, race = math.floor(self.clock * (1 + TOLERANCE)) + 1, self
        while True:
            race = race._advanced(until)._auto_rolled(seed)
            if race.clock >= until or race.over or race.due is not None:
                return race

    def _with_rolls(self, place: int, rolls: tuple[int, ...]) -> "Race":
        lanes = list(self.lanes)
        lanes[place] = replace(lanes[place], rolls=rolls)
        return replace(self, lanes=tuple(lanes))

    def _advanced(self, until: float) -> "Race":
        end = max(lane.play.rounds for lane in self.lanes)
        checks = [lane.play.rounds for lane in self.lanes if lane.rolling.due]
        return replace(self, clock=max(self.clock, min(until, end, *checks)))

    def _auto_rolled(self, seed: int | None) -> "Race":
        race = self
        while seed is not None and (due := race.due) is not None:
            lane = race.lanes[due]
            # The first lane's dice are those of Swim.play with the same seed.
            own_dice = seeded_rolls(lane.swim.course.dice, f"{seed} lane {due}" if due else seed)
            race = race.rolled(due, next(itertools.islice(own_dice, len(lane.rolls), None)))
        return race


def race_report(race: Race, names: Sequence[str], warnings: Sequence[str]) -> Report:
    when = f"Round {round_of(race.clock)}"
    if race.due is not None:
        headline = f"{when}: {names[race.due]} must roll."
        detail = _to_roll(race.lanes[race.due])
    elif race.over:
        home = sum(lane.play.arrived for lane in race.lanes)
        headline = f"The swim is over: {home} of {len(names)} arrived."
        detail = "Start again with new dice, or send a crowd of swimmers to see the odds."
    else:
        afloat = sum(not lane.has_stopped(race.clock) for lane in race.lanes)
        headline = f"{when}: {afloat} still swimming." if race.clock else "Ready to swim."
        detail = "Each small mark along a lane is a check."
    return Report(headline, detail, tuple(warnings))


def lane_status(lane: Lane, clock: float, units: Units) -> str:
    swim, place = lane.swim, lane.position(clock)
    left = f"{how_far(lane.distance - place, units, to_go=True)} to go"
    if lane.must_roll(clock):
        return f"Must roll, with {left}."
    if not lane.has_stopped(clock):
        return sentences(f"{DOING[swim.course.pace_at(place)]}, with {left}.", _rolled(lane))
    if lane.play.arrived:
        return f"Arrives after {how_long(lane.play.rounds, units)}."
    if lane.rolling.failed:
        breathes = any(swim.rules.modifier(name).breathes for name in swim.swimmer.has)
        sinks = "Sinks but still breathes" if breathes else "Sinks"
        return f"{sinks}, with {left}. {_rolled(lane)}"
    if swim.sinks:
        return f"Sinks. {why_sinks(swim.swimmer, swim.rules)}"
    return sentences(why_stops(swim, units), treading_instead(swim, units))


def _last_totals(lane: Lane) -> list[int]:
    """Give every try at the latest check."""
    log = lane.rolling.log
    return [roll.total for roll in log if roll.check.number == log[-1].check.number]


def _rolled(lane: Lane) -> str:
    if not lane.rolls:
        return ""
    outcome = "failed" if lane.rolling.failed else "passed"
    return f"Rolled {listed(_last_totals(lane), 'and then')}, and {outcome}."


def _to_roll(lane: Lane) -> str:
    dice, log = lane.swim.course.dice, lane.rolling.log
    if not log or log[-1].event != "tries again":
        return check_words(dice)
    left = dice.tries - len(_last_totals(lane))
    tries = "one try is" if left == 1 else f"{left} tries are"
    return f"The {log[-1].total} fails, but {tries} left. {check_words(dice._replace(tries=1))}"
