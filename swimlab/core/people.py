"""Everyone whose scores are rolled on dice, and how common each pair of scores is."""

import itertools
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from swimlab.core.inputs import lengths, plain
from swimlab.core.odds import Array
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import Swimmer, traits
from swimlab.core.wind import beaufort
from swimlab.words.text import one_of

DICE = {"3d6": 3, "4d6 drop lowest": 4}
PEOPLE = {"3d6": "ordinary swimmers", "4d6 drop lowest": "player characters"}
ROLLED = np.arange(3, 19)


def read_dice(dice: str) -> str:
    return "4d6 drop lowest" if dice == "4d6" else one_of(dice, DICE, "dice")


@cache
def ways(dice: str) -> Array:
    """Count the rolls that give each pair of strength and constitution."""
    rolls = itertools.product(range(1, 7), repeat=DICE[dice])
    counts = np.bincount([sum(sorted(roll)[-3:]) for roll in rolls])[ROLLED]
    return np.outer(counts, counts)


def average(grid: Array, dice: str) -> Array:
    """Average over the last two axes. Whole weights keep a certainty at exactly 1."""
    return (grid * ways(dice)).sum(axis=(-2, -1)) / ways(dice).sum()


def median_score(dice: str) -> int:
    """Give the lowest score that half of all rolls are at or under.

    >>> median_score("3d6"), median_score("4d6 drop lowest")
    (10, 12)
    """
    at_or_under = ways(dice).sum(axis=0).cumsum()
    return int(ROLLED[np.argmax(2 * at_or_under >= at_or_under[-1])])


def population_chance(
    *,
    distance: ArrayLike,
    dice: str = "3d6",
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
) -> Array:
    """Give the chance that someone gets this far, if their scores are rolled on these `dice`.

    >>> round(sl.population_chance(distance=460), 4)
    0.0079
    >>> trained = sl.Rules().with_modifier("trained", endurance_percent=100)
    >>> round(sl.population_chance(distance="700 m", rules=trained, modifiers=["trained"]), 1)
    0.6
    """
    rules = or_default(rules)
    hexes = np.asarray(lengths(distance, "Distance", rules))
    anyone = Swimmer(10, 10, greased=greased, fins=fins, gills=gills).with_modifiers(modifiers)
    everyone = traits(anyone, strength=ROLLED[:, None], constitution=ROLLED)
    course = swim_course(Numbers(rules), wind=beaufort(wind), **everyone)
    return plain(average(course.chance(hexes[..., None, None]), read_dice(dice)))
