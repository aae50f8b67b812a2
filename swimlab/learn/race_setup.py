"""The swim that is played: its fields, and how it comes to have dice to roll."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from swimlab.core.playing import MAX_ROUNDS
from swimlab.core.rules import units_of
from swimlab.core.swimmer import MAX_MEMBERS
from swimlab.core.swimming import Swim, swim
from swimlab.learn import chapter
from swimlab.learn.chapter import AFRESH, MAX_NUMBER
from swimlab.learn.chapters.checks import sailor
from swimlab.learn.crowd import MAX_CROWD
from swimlab.learn.progress import CHAPTER, PLAY, WholeBox
from swimlab.ui.fields import (
    AnyField,
    Changes,
    Data,
    Fields,
    NumberBox,
    Slider,
    State,
    Tabs,
    each_of,
)
from swimlab.ui.party_editor import WHO, WHO_SWIMS, members
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, WIND
from swimlab.words.measures import read_length
from swimlab.words.numbers import amount, whole

MAX_LANES = 24  # a larger party swims in heats
FEW_CHECKS = 3
OPENING = {STRENGTH: chapter.STRENGTH.default, CONSTITUTION: chapter.CONSTITUTION.default}


def _read_rolls(given: object) -> tuple[tuple[int, ...], ...]:
    def read_lane(own: object) -> tuple[int, ...]:
        return each_of(own, lambda roll: whole(roll, "A roll", 1, MAX_NUMBER), MAX_ROUNDS, "rolls")

    return each_of(given, read_lane, MAX_LANES, "lanes' rolls")


@dataclass(frozen=True, eq=False, kw_only=True)
class HexesBox(NumberBox):
    """A length that is kept in hexes, whatever the reader's units. Any may be typed."""

    def entered(self, given: object, state: State) -> Changes:
        return {self: read_length(given, self.label, units_of(state[RULES], "hexes"))}


DISTANCE = HexesBox("distance", "Distance", 380, unit="hexes")
DICE = Tabs("dice", "Dice", "seeded", {"seeded": "Roll for me", "typed": "I roll real dice"})
SEED = WholeBox("seed", "Dice set no.", 1)
HEAT = Slider("heat", "Heat", 0, 0, MAX_MEMBERS // MAX_LANES, follows=WHO_SWIMS)
PLOTTED = Slider("plotted", "Whose curve", 0, 0, MAX_MEMBERS, follows=WHO_SWIMS)
_SWIM: Fields = (RULES, *WHO_SWIMS, WIND, DISTANCE, SEED)
CLOCK = Data[float](
    "clock",
    "Round",
    0,
    reader=lambda given: amount(given, "The round"),
    packer=float,
    follows=(*_SWIM, HEAT),
)
ROLLS = Data[tuple[tuple[int, ...], ...]](
    "rolls",
    "Rolls",
    (),
    reader=_read_rolls,
    packer=lambda rolls: list(map(list, rolls)),
    follows=(*_SWIM, HEAT),
)
CROWD = Data(
    "crowd",
    "Crowd",
    0,
    reader=lambda given: whole(given, "The crowd", 0, MAX_CROWD),
    follows=_SWIM,
)
PLAY_FIELDS: Fields = (*WHO_SWIMS, WIND, DISTANCE, DICE, SEED, HEAT, PLOTTED, CLOCK, ROLLS, CROWD)


def has_begun(state: State) -> bool:
    return bool(state[CLOCK] or state[ROLLS] or state[CROWD])


def going_to(state: State, chapter: int) -> Changes:
    """The lesson's swim opens with dice to roll, unless it was chosen."""
    changes: dict[AnyField, object] = {CHAPTER: chapter, **AFRESH}
    if chapter == PLAY and DISTANCE not in state.values and not has_begun(state):
        with suppress(ValueError):  # the page will say what is wrong
            if all(state[key] == score for key, score in OPENING.items()):
                changes[CONSTITUTION] = sailor(state[RULES]).constitution
            if farther := distance_with_dice(swims_of(state | changes), state[DISTANCE]):
                changes[DISTANCE] = farther
    return changes


def swims_of(state: State) -> list[Swim]:
    return [swim(member, wind=state[WIND], rules=state[RULES]) for member in members(state)]


def distance_with_dice(swims: Sequence[Swim], distance: float) -> int | None:
    """Give a distance with a few rolls, if nobody rolls in this one and anybody ever would."""
    courses = [each.course for each in swims if each.course.pass_chance < 1]
    rolling = [course for course in courses if course.check_at(1) < course.end]
    if any(course.checks_before(distance) for course in rolling):
        return None
    return min((math.ceil(course.check_at(FEW_CHECKS)) + 1 for course in rolling), default=None)


def constitution_with_dice(state: State) -> int | None:
    """Give a score that can fail a check, for a lone swimmer whose own score can't."""
    if state[WHO] != "one" or swims_of(state)[0].course.pass_chance < 1:
        return None
    score = sailor(state[RULES]).constitution
    return score if swims_of(state | {CONSTITUTION: score})[0].course.pass_chance < 1 else None
