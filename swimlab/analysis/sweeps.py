"""Every combination of some inputs, as one tidy table."""

import itertools
import math
from collections.abc import Callable, Iterable, Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from swimlab.core.inputs import amounts, read_speed_limit
from swimlab.core.rules import Numbers, Rules, or_default
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import FIELD_READERS
from swimlab.core.wind import beaufort
from swimlab.wording.text import one_of, yes_or_no

if TYPE_CHECKING:
    import pandas as pd

MAX_ROWS = 2_000_000


def sweep(
    *,
    distance: Any,
    strength: Any,
    constitution: Any,
    rules: Rules | None = None,
    **others: Any,
) -> "pd.DataFrame":
    """Give a row for each combination: the inputs, then chance, rounds and two distances.

    Each input takes one value or several. The others are wind, sprint, speed_limit, greased,
    fins, gills, encumbrance_percent and can_swim.
    """
    import pandas as pd  # slow to load, and no dashboard needs it

    readers: dict[str, Callable[[Any], Any]] = {
        **FIELD_READERS,
        "wind": beaufort,
        "sprint": lambda value: yes_or_no(value, "sprint"),
        "speed_limit": lambda value: read_speed_limit(value, or_default(rules)),
    }
    inputs = {"distance": distance, "strength": strength, "constitution": constitution}
    inputs |= {one_of(name, readers, "sweep input"): value for name, value in others.items()}
    given = {name: _values(value) for name, value in inputs.items()}
    shape = tuple(map(len, given.values()))
    if math.prod(shape) > MAX_ROWS:
        raise ValueError(f"A sweep has at most {MAX_ROWS:,} rows, and this one has more.")
    if 0 in shape:
        raise ValueError(f"{list(given)[shape.index(0)]} needs at least one value.")

    at_once = {"distance": "Distance", "encumbrance_percent": "Load (encumbrance_percent)"}
    lines = [
        amounts(values, at_once[name]) if name in at_once else list(map(readers[name], values))
        for name, values in given.items()
    ]
    axes = dict(zip(given, np.meshgrid(*lines, indexing="ij", sparse=True), strict=True))
    course = swim_course(
        Numbers(or_default(rules)), **{k: v for k, v in axes.items() if k != "distance"}
    )
    columns = axes | {
        "chance": course.chance(axes["distance"]),
        "rounds": course.rounds(axes["distance"]),
        "safe_distance": course.reach(1),
        "median_distance": course.reach(0.5),
    }
    if "speed_limit" in axes:
        limits = axes["speed_limit"]
        columns["speed_limit"] = np.where(np.isinf(limits), np.nan, limits)
    flat = {name: np.broadcast_to(column, shape).flatten() for name, column in columns.items()}
    return pd.DataFrame(flat, copy=False)


def _values(given: Any) -> Any:
    """List an input's values, reading no further than it takes to see that there are too many."""
    if isinstance(given, np.ndarray):
        return given.ravel()
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    if isinstance(given, range):
        return given[: MAX_ROWS + 1]
    if isinstance(given, Sized) and len(given) > MAX_ROWS:
        return given
    return list(itertools.islice(given, MAX_ROWS + 1))
