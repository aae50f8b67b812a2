"""The lesson's swimmers, chosen from the rules in use, and their figures in words."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from swimlab.answers.rolling import exactly
from swimlab.core.odds import exceeds
from swimlab.core.rules import Numbers, Rules
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn.chapter import Bar, Dealer
from swimlab.words.chances import chance_text
from swimlab.words.numbers import typeset
from swimlab.words.text import counted
from swimlab.words.units import Units

SCORES = np.arange(1, 26)
USUAL_DIE = 20


@lru_cache(maxsize=8)
def risky_constitutions(rules: Rules) -> dict[int, float]:
    """Give the scores that can both pass and fail a check, each with its chance of passing."""
    chances = swim_course(Numbers(rules), strength=10, constitution=SCORES).pass_chance
    return {int(c): float(p) for c, p in zip(SCORES, chances, strict=True) if 0 < p < 1}


@lru_cache(maxsize=8)
def able_strengths(rules: Rules) -> list[int]:
    """Give the scores that never stall and are able to slow down, or else those that don't stall.

    Those who roll before they are exhausted are left out, if that leaves anyone.
    """
    course = swim_course(Numbers(rules), strength=SCORES, constitution=10)
    moves = np.broadcast_to(np.isinf(course.end), SCORES.shape)
    slows = moves & exceeds(course.exhausted.speed, float(rules["limits.minimum_speed"]))
    for suits in (slows & ~course.sustained.has_checks, slows, moves):
        if suits.any():
            return [int(score) for score in SCORES[suits]]
    return []


def sailor_like(strength: int, constitution: int, rules: Rules) -> Swimmer:
    """Give the swimmer who fares under these rules most as these scores do on a d20."""
    chances, usual = risky_constitutions(rules), constitution / USUAL_DIE
    return Swimmer(
        min(able_strengths(rules), key=lambda score: abs(score - strength), default=strength),
        min(chances, key=lambda score: abs(chances[score] - usual), default=constitution),
    )


def shore(attempt: Swim) -> float:
    """Give a distance with four checks in the exhausted stage."""
    return float(attempt.course.exhausted.start + 5 * attempt.course.exhausted.gap)


def dealt_swimmer(dice: Dealer, modifiers: Sequence[str] = ()) -> Swimmer:
    return Swimmer(dice.randint(9, 18), dice.randint(8, 17), modifiers=modifiers)


def kept_moving(who: Swimmer, rules: Rules, wind: int = 0) -> tuple[Swim, str]:
    """Give a swim for a question, and words to add to it if these rules would stall the swim."""
    attempt = swim(who, wind=wind, rules=rules)
    if math.isinf(attempt.course.end):
        return attempt, ""
    moving = rules.changed({"readings.too_slow": "keeps_moving"})
    return swim(who, wind=wind, rules=moving), " Ignore the minimum speed."


def number(rules: Rules, key: str) -> str:
    return typeset(rules[key])


def hexes(length: float) -> str:
    """Word a length for a sum, where a part of a hex matters."""
    return counted(exactly(float(length)), "hex")


def how_far(length: float, units: Units, *, to_go: bool = False) -> str:
    """What a swimmer can do is rounded down to whole hexes, and what they have `to_go`, up.

    >>> how_far(358.8, Units("metres", 5, 12)), how_far(6.2, Units("hexes", 5, 12), to_go=True)
    ('358 hexes (546 m)', '7 hexes')
    """
    length = round(float(length), 9)
    if length >= 1:
        length = math.ceil(length) if to_go else math.floor(length)
    words = hexes(round(length, 2))
    return words if units.system == "hexes" else f"{words} ({units.distance(length)})"


def how_long(rounds: float, units: Units) -> str:
    """Give the time that something takes, rounded up to whole rounds.

    >>> how_long(67.5, Units("feet", 5, 12))
    '68 rounds (14 minutes)'
    """
    rounds = math.ceil(round(float(rounds), 9))
    words = counted(rounds, "round")
    return words if units.system == "hexes" else f"{words} ({units.time(rounds)})"


def chance_bar(label: str, chance: float) -> Bar:
    return Bar(label, chance, chance_text(chance))


def endurance_bar(label: str, attempt: Swim, units: Units) -> Bar:
    length = float(attempt.course.exhausted.start)
    return Bar(label, length, how_far(length, units))
