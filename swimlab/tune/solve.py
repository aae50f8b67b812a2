"""Find the value that gives a wanted chance, by trying every one: the chance isn't monotonic."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from swimlab.core.inputs import chances
from swimlab.core.odds import exceeds
from swimlab.core.parameters import Quantity, Value, value_text
from swimlab.core.rules import Rules, or_default
from swimlab.tune.bounds import Gauge
from swimlab.tune.goals import Goal, question
from swimlab.tune.ranges import search_range
from swimlab.words.chances import chance_text
from swimlab.words.numbers import amount, rounded


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` gives. If the target is out of reach, `met` is False and this is the best."""

    key: str
    value: Value
    chance: float
    rules: Rules
    met: bool

    def __bool__(self) -> bool:
        return self.met

    def __repr__(self) -> str:
        tried = search_range(self.rules, self.key)
        declared, found = tried.declared, f"{tried.title} at {tried.describe(self.value)}"
        if self.met:
            return f"{found} gives {chance_text(self.chance)}."
        searched = "meaning"
        if isinstance(declared, Quantity):
            searched = "value from {} to {}".format(*map(value_text, declared.search))
        best = rounded(math.floor(self.chance * 1000) / 10)  # down, or a miss could read as a hit
        shown = f"{best}%" if self.chance >= 0.001 else chance_text(self.chance)
        return f"No {searched} gets there. The best: {found} gives {shown}."


def solve(
    key: str,
    *,
    target: float,
    distance: float | str,
    dice: str = "3d6",
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
    modifiers: Iterable[str] = (),
) -> Solution:
    """Give the value of `key` whose share of swimmers is the lowest that still meets `target`.

    This answers one wish with one number. For several at once, see `fit`.

    >>> solve("endurance.sustained", target=0.5, distance=460)
    Sustained endurance at 39 hexes a point gives 50%.
    """
    asked = question(
        distance=distance,
        dice=dice,
        wind=wind,
        modifiers=modifiers,
        greased=greased,
        fins=fins,
        gills=gills,
    )
    return solve_question(key, target, asked, or_default(rules))


def solve_question(key: str, target: float, asked: Goal, rules: Rules) -> Solution:
    tried = search_range(rules, key)
    target = float(chances(amount(target, "The target"), "The target"))
    every_position = np.arange(len(tried.positions))[:, None]
    shares = Gauge(asked, [tried], rules).chances(every_position)
    meets = ~exceeds(target, shares)
    wanted = shares[meets].min() if meets.any() else shares.max()
    equals = ~exceeds(shares, wanted) & ~exceeds(wanted, shares)
    best = int(np.argmin(np.where(equals, tried.costs, np.inf)))
    value = tried.value(best)
    return Solution(
        tried.key, value, float(shares[best]), tried.turned(rules, value), bool(meets.any())
    )
