"""Checks on the numbers and arrays that a swim is asked about."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from swimlab.core.odds import Array, exceeds
from swimlab.core.rules import Rules, units_of
from swimlab.words.measures import read_length, read_speed, read_time
from swimlab.words.numbers import MAX_CHARACTERS, amount, fraction_text
from swimlab.words.text import quoted


def amounts(values: Array, field: str, read: Callable[[object, str], float] = amount) -> Array:
    """Read a number or an array of them, each finite and 0 or more. Text goes to `read`."""
    array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        each = np.asarray(values, dtype=object).ravel().tolist()
        return np.reshape([read(value, field) for value in each], array.shape)
    if (bad := ~((array >= 0) & (array.astype(float) < 10.0**MAX_CHARACTERS))).any():
        read(array[bad].flat[0].item(), field)
    return array.astype(float)


def lengths(values: Array, field: str, rules: Rules) -> Array:
    """Read hexes, or text such as "700 m"."""
    return amounts(values, field, partial(read_length, units=units_of(rules, "hexes")))


def times(values: Array, field: str, rules: Rules) -> Array:
    """Read rounds, or text such as "10 min"."""
    return amounts(values, field, partial(read_time, units=units_of(rules, "hexes")))


def chances(values: Array, field: str = "The chance") -> Array:
    array = amounts(values, field)
    if (bad := (array <= 0) | (array > 1)).any():
        given = quoted(float(array[bad].flat[0]))
        raise ValueError(f"{field} must be above 0 and at most 1 (0.5 is half), not {given}.")
    return array


def plain(result: Array) -> Array:
    """Give a float for a number, and an array for an array."""
    return float(result) if np.ndim(result) == 0 else result


def whole_counts(counts: Array) -> Array:
    return np.minimum(counts, 2**62).astype(np.int64)  # an absurd count mustn't wrap round


def read_speed_limit(limit: object, rules: Rules) -> float:
    if limit is None:
        return math.inf
    speed = read_speed(limit, "Speed limit", units_of(rules, "hexes"))
    minimum = rules["limits.minimum_speed"]
    if exceeds(float(minimum), speed):
        raise ValueError(
            f"Speed limit must be at least the minimum speed, {fraction_text(minimum)} hexes "
            f"a round, not {quoted(limit)}."
        )
    return speed
