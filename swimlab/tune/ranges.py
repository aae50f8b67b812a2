"""The values that a search tries, for a number, a reading or a column of speeds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from swimlab.core.parameters import (
    ALLOWED,
    COLUMN_KEYS,
    LARGEST,
    SMALLEST,
    SPEED_CELLS,
    SPEED_KEYS,
    TUNABLES,
    Quantity,
    Reading,
    Tunable,
    Value,
    shown_text,
)
from swimlab.core.rules import Rules
from swimlab.words.numbers import exact, rounded
from swimlab.words.text import one_of, quoted

Floats = NDArray[np.float64]
WIDENING = 100  # times the top of the usual range
MOST_STEPS = 10_000  # in a range that a user gives
REAL_DICE = (4, 6, 8, 10, 12, 20, 100)

COLUMNS = {
    key: Quantity(
        key=key,
        group=TUNABLES[SPEED_CELLS[pace][0]].group,
        title=f"{pace.capitalize()} speeds",
        default=Fraction(1),
        label="assumed",
        unit="times",
        allowed="positive",
        search=(Fraction(1, 10), Fraction(10), Fraction(1, 20)),
        meaning="Scales this speed for every Strength.",
    )
    for pace, key in COLUMN_KEYS.items()
}


@dataclass(frozen=True)
class SearchRange:
    """One key of a rule set. A column of speeds is a scale, which stands at 1 today."""

    declared: Tunable
    today: Value
    label: str
    is_wide: bool = False
    own_range: tuple[Fraction, Fraction, Fraction] | None = None  # lowest, highest and step
    only_real_dice: bool = False

    @property
    def key(self) -> str:
        return self.declared.key

    @property
    def title(self) -> str:
        return self.declared.title

    @cached_property
    def positions(self) -> Floats:
        """The values to try, in order, with today's if it is in range. A reading counts from 0."""
        if isinstance(self.declared, Reading):
            return np.arange(float(len(self.declared.options)))
        if self.only_real_dice and self.key == "checks.die" and not self.own_range:
            return np.union1d(REAL_DICE, [float(self.today)])
        low, high, step = self.own_range or self.declared.search
        steps = float(low) + float(step) * np.arange((high - low) // step + 1)
        if self.own_range:
            ends = [float(end) for end in (high, Fraction(self.today)) if low <= end <= high]
        else:
            ends = [float(self.today)]
            if self.is_wide:
                steps = np.append(steps, _round_numbers_above(self.declared))
        for end in ends:
            steps = np.append(steps[np.abs(steps - end) > 1e-12 * abs(end)], end)
        return np.sort(steps)

    @property
    def ends(self) -> Floats:
        """The highest value that each position stands for."""
        return self.positions

    @cached_property
    def effects(self) -> Floats:
        """Roughly how far apart the positions are in their effect: a doubling counts as 1."""
        values = self.positions
        if isinstance(self.declared, Reading):
            return values
        if self.declared.allowed == "loss":
            return -np.log2(100 - values)
        if self.declared.unit == "%":
            return np.log2(100 + values)
        if self.declared.allowed not in ("positive", "count"):
            return 5 * np.arcsinh(values / 16)  # these count in points, and each point tells
        if self.key.startswith("endurance."):
            return np.log2(values + 3)  # it is added to the other stage's
        return np.log2(values) * (3 if self.key == "checks.die" else 1)

    @cached_property
    def home(self) -> int:
        """Which of the positions is today's value, or else is nearest to it."""
        if isinstance(self.declared, Reading):
            return list(self.declared.options).index(str(self.today))
        return int(np.abs(self.positions - float(self.today)).argmin())

    @cached_property
    def costs(self) -> Floats:
        """How big a change each position is: a share of today's value, or 1 for another reading."""
        if isinstance(self.declared, Reading):
            return np.where(self.positions == self.home, 0.0, 1.0)
        moves: Floats = np.abs(self.positions - float(self.today))
        return moves / abs(float(self.today or self.declared.search[1]))

    def value(self, index: int) -> Value:
        if isinstance(self.declared, Reading):
            return list(self.declared.options)[index]
        position = float(self.positions[index])
        if position == float(self.today):
            return self.today
        return exact(float(f"{position:.14g}"), self.title)  # less the error of adding up steps

    @property
    def is_past_usual(self) -> bool:
        if isinstance(self.declared, Reading):
            return False
        return Fraction(self.today) > self.declared.search[1]

    def widened(self) -> "SearchRange":
        """Go on past the usual range, on round numbers. A user's own range stays as it is."""
        return self if self.own_range else replace(self, is_wide=True)

    def within(self, given: object, name: str = "") -> "SearchRange":
        """Keep to a user's range: the lowest and the highest value, and perhaps a step."""
        field = f"The range of {name or self.key}"
        if isinstance(self.declared, Reading):
            raise ValueError(f"{self.key} is a choice between options, so it has no range.")
        if not isinstance(given, list | tuple) or len(given) not in (2, 3):
            raise ValueError(
                f"{field} must be its lowest and highest value, such as (0, 9000), "
                f"not {quoted(given)}."
            )
        low, high = (self.declared.read(end, name) for end in given[:2])
        if low > high:
            raise ValueError(f"{field} must start with its lowest value.")
        step = exact(given[2], field) if given[2:] else self.declared.search[2]
        while not given[2:] and (high - low) / step > MOST_STEPS:
            step *= 10
        if step <= 0 or (high - low) / step > MOST_STEPS:
            raise ValueError(f"{field} needs a step above 0, and at most {MOST_STEPS:,} steps.")
        self.declared.read(min(low + step, high), name)  # a whole number can't go up by halves
        return replace(self, own_range=(low, high, step))

    def describe(self, value: Value) -> str:
        if self.key in COLUMNS:
            return "as in the table" if value == 1 else f"{rounded(float(value))} times as fast"
        return self.declared.describe(value)

    @property
    def span(self) -> str:
        """Say what a search tries, such as “1 to 100”."""
        if isinstance(self.declared, Reading):
            return "every option"
        ends = (Fraction(self.value(index)) for index in (0, -1))
        low, high = (shown_text(end) for end in ends)
        return f"{low}% to {high}%" if self.declared.unit == "%" else f"{low} to {high}"

    def turned(self, rules: Rules, value: Value) -> Rules:
        """Give the draft that has this value. Today's value changes nothing, not even a label."""
        if value == self.today:
            return rules
        if self.key in COLUMNS:
            return rules.scaled(self.key.removeprefix("speeds."), value)
        return rules.changed({self.key: value})


@dataclass(frozen=True)
class EveryValue(SearchRange):
    """All that a key is allowed to be, for a proof. A position stands for all up to the next."""

    @cached_property
    def positions(self) -> Floats:
        steps = SearchRange(self.declared, self.today, self.label, is_wide=True).positions
        if isinstance(self.declared, Reading):
            return steps
        is_allowed = ALLOWED[self.declared.allowed][1]
        limits = -LARGEST, SMALLEST - 100, 0, SMALLEST, 1, 100 - SMALLEST, LARGEST
        cuts = [float(limit) for limit in limits if is_allowed(Fraction(limit))]
        if self.key in COLUMNS:  # the limits are on the speeds, and not on their scale
            cuts += [float(SMALLEST / LARGEST), float(LARGEST / SMALLEST)]
        return np.union1d(steps, cuts)

    @cached_property
    def ends(self) -> Floats:
        if isinstance(self.declared, Reading):
            return self.positions
        is_whole = not ALLOWED[self.declared.allowed][1](Fraction(3, 2))
        nexts = self.positions[1:] - 1 if is_whole else self.positions[1:]
        return np.append(nexts, self.positions[-1])


def _round_numbers_above(declared: Quantity) -> list[float]:
    """Count on from the usual top: by 5 in the hundreds, by 50 in the thousands, and so on."""
    _, top, least_step = map(float, declared.search)
    allowed, found, value = ALLOWED[declared.allowed][1], [], top
    while value < min(WIDENING * top, LARGEST):
        step = max(5 * 10.0 ** (math.floor(math.log10(value)) - 2), least_step)
        value = round((round(value / step) + 1) * step, 10)
        if not allowed(Fraction(value)):
            break
        found.append(value)
    return found


def tunable_keys(rules: Rules) -> list[str]:
    """List the keys for a menu: the numbers and readings, and speeds by the column."""
    return [*(key for key in rules if key not in SPEED_KEYS), *COLUMNS]


def search_range(rules: Rules, key: object) -> SearchRange:
    known = str(key) if key in rules else one_of(key, [*COLUMNS, *rules], "key")
    if known not in COLUMNS:
        return SearchRange(rules.tunable(known), rules[known], rules.label(known))
    labels = set(map(rules.label, SPEED_CELLS[known.removeprefix("speeds.")]))
    return SearchRange(COLUMNS[known], Fraction(1), "assumed" if "assumed" in labels else "yours")


def turned(rules: Rules, ranges: Sequence[SearchRange], indices: Sequence[int]) -> Rules:
    for each, index in zip(ranges, indices, strict=True):
        rules = each.turned(rules, each.value(index))
    return rules
