"""Checks on the numbers and arrays that a swim is asked about."""

import math
from typing import Any

import numpy as np

from swimlab.core.course import exceeds
from swimlab.core.rules import Rules
from swimlab.wording.numbers import MAX_CHARACTERS, amount, fraction_text
from swimlab.wording.text import quoted


def amounts(values: Any, field: str) -> Any:
    """Read a number or an array of them, each finite and 0 or more."""
    array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        return np.reshape([amount(value, field) for value in array.ravel().tolist()], array.shape)
    if (bad := ~((array >= 0) & (array.astype(float) < 10.0**MAX_CHARACTERS))).any():
        amount(array[bad].flat[0].item(), field)
    return array.astype(float)


def chances(values: Any, field: str = "The chance") -> Any:
    array = amounts(values, field)
    if (bad := (array <= 0) | (array > 1)).any():
        given = quoted(float(array[bad].flat[0]))
        raise ValueError(f"{field} must be above 0 and at most 1 (0.5 is half), not {given}.")
    return array


def plain(result: Any) -> Any:
    """Give a float for a number, and an array for an array."""
    return float(result) if np.ndim(result) == 0 else result


def read_speed_limit(limit: object, rules: Rules) -> float:
    if limit is None:
        return math.inf
    speed, minimum = amount(limit, "Speed limit"), rules["limits.minimum_speed"]
    if exceeds(float(minimum), speed):
        raise ValueError(
            f"Speed limit must be at least the minimum speed, {fraction_text(minimum)} hexes "
            f"a round, not {quoted(limit)}."
        )
    return speed
