"""Find the value that gives a wanted chance, by trying every one: the chance isn't monotonic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from swimlab.analysis.population import Question
from swimlab.core.course import exceeds
from swimlab.core.inputs import chances
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.tunables import TUNABLES, Quantity, Reading, Value, tunable, value_text
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import amount, rounded


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` gives. If the target is out of reach, `met` is False and this is the best."""

    key: str
    value: Value
    chance: float
    rules: Rules
    met: bool

    def __repr__(self) -> str:
        declared = TUNABLES[self.key]
        found = f"{declared.title} at {declared.describe(self.value)}"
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
    distance: float,
    dice: str = "3d6",
    wind: int | str = 0,
    rules: Rules | None = None,
    greased: bool = False,
    fins: bool = False,
    gills: bool = False,
) -> Solution:
    """Give the value of `key` whose share of swimmers is the lowest that still meets `target`."""
    hexes = amount(distance, "Distance")
    question = Question(
        distance=hexes, dice=dice, wind=wind, greased=greased, fins=fins, gills=gills
    )
    return solve_question(key, target, question, or_default(rules))


def solve_question(key: str, target: float, question: Question, rules: Rules) -> Solution:
    declared = tunable(key)
    key, target = declared.key, float(chances(amount(target, "The target"), "The target"))
    options: Sequence[Value]
    if isinstance(declared, Reading):
        options = list(declared.options)
        shares = np.array([question.share(Numbers(rules, {key: option})) for option in options])
        moves = np.array([option != rules[key] for option in options], dtype=float)
    else:
        low, high, step = declared.search
        trials = float(low) + float(step) * np.arange(int((high - low) / step) + 1)
        found = question.share(Numbers(rules, {key: trials[:, None, None]}))
        shares = np.broadcast_to(found, trials.shape)
        moves = np.abs(trials - float(rules[key]))

    meets = ~exceeds(target, shares)
    wanted = shares[meets].min() if meets.any() else shares.max()
    equals = ~exceeds(shares, wanted) & ~exceeds(wanted, shares)
    best = int(np.argmin(np.where(equals, moves, np.inf)))
    value = options[best] if isinstance(declared, Reading) else low + step * best
    return Solution(key, value, float(shares[best]), rules.changed({key: value}), bool(meets.any()))
