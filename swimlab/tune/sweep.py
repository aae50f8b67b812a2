"""Every combination of some inputs, as one tidy table."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from swimlab.core.inputs import amounts, lengths, read_speed_limit, whole_counts
from swimlab.core.odds import Array
from swimlab.core.parameters import DECLARED
from swimlab.core.rules import DEFAULT_RULES, Numbers, Rules, or_default, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import FIELD_READERS, REFERENCE_WEIGHT, load_percent, read_load_percent
from swimlab.core.wind import beaufort
from swimlab.words.measures import read_speed, read_weight
from swimlab.words.text import one_of, quoted, yes_or_no

if TYPE_CHECKING:
    import pandas as pd


MAX_ROWS = 2_000_000


def sweep(
    *,
    distance: object,
    strength: object,
    constitution: object,
    rules: Rules | Iterable[Rules] | None = None,
    **others: object,
) -> "pd.DataFrame":
    """Give a row for each combination: the inputs, then checks, chance, rounds and two distances.

    Each input takes one value or several. The others are wind, sprint, speed_limit, can_swim,
    encumbrance_percent (or pounds and body_weight), and each modifier of the rules by its name.
    A group of modifiers takes its members' names, or None. With a list of rule sets, the first
    column gives their names.

    >>> cold = sl.Rules().with_modifier("cold", endurance_percent=-50)
    >>> frame = sl.sweep(distance=200, strength=18, constitution=10, rules=cold, cold=[False, True])
    >>> frame[["cold", "safe_distance"]]
        cold  safe_distance
    0  False          240.0
    1   True          125.0
    """
    import pandas as pd  # slow to load, and no dashboard needs it

    inputs = {"distance": distance, "strength": strength, "constitution": constitution, **others}
    given = {name: _values(value) for name, value in inputs.items()}
    is_one = isinstance(rules, Mapping | str) or not isinstance(rules, Iterable)
    rule_sets = [or_default(each) for each in _values([rules] if is_one else rules)]
    if not rule_sets:
        raise ValueError("rules needs at least one rule set.")
    if len(rule_sets) * math.prod(map(len, given.values())) > MAX_ROWS:
        raise ValueError(f"A sweep has at most {MAX_ROWS:,} rows, and this one has more.")
    if is_one:
        return pd.DataFrame(_columns(given, rule_sets[0]), copy=False)
    frames = []
    for name, each in zip(_names(rule_sets), rule_sets, strict=True):
        try:
            frames.append(pd.DataFrame({"rules": name, **_columns(given, each)}))
        except ValueError as error:
            raise ValueError(f"Under the rules {quoted(name)}: {error}") from None
    return pd.concat(frames, ignore_index=True)


def _names(rule_sets: Sequence[Rules]) -> list[str]:
    """Name each rule set, no two alike."""
    names: dict[str, None] = {}
    for place, rules in enumerate(rule_sets, start=1):
        name = rules.name or ("standard" if rules == DEFAULT_RULES else "draft")
        while name in names:
            name = f"{name} ({place})"
        names[name] = None
    return list(names)


def _columns(inputs: Mapping[str, Array], rules: Rules) -> dict[str, Array]:
    readers = _readers(rules)
    given = {one_of(name, readers, "sweep input"): values for name, values in inputs.items()}
    shape = tuple(map(len, given.values()))
    if 0 in shape:
        raise ValueError(f"{list(given)[shape.index(0)]} needs at least one value.")

    if {"pounds", "encumbrance_percent"} <= given.keys():
        raise ValueError("Give the load as pounds or as encumbrance_percent, not both.")

    lines = [readers[name](values) for name, values in given.items()]
    axes = dict(zip(given, np.meshgrid(*lines, indexing="ij", sparse=True), strict=True))
    asked = {name: axis for name, axis in axes.items() if name != "distance"}
    modifiers = {name: asked.pop(name) for name in rules.modifiers if name in asked}
    for group, members in _groups(rules).items():
        if group in asked:
            chosen = asked.pop(group)
            modifiers |= {name: modifiers.get(name, False) | (chosen == name) for name in members}
    weight = asked.pop("body_weight", REFERENCE_WEIGHT)
    if "pounds" in asked:
        asked["encumbrance_percent"] = load_percent(asked.pop("pounds"), axes["strength"], weight)
    course = swim_course(Numbers(rules), modifiers=modifiers, **asked)
    columns = dict(axes)
    # A modifier may have been saved under this name, and its column then stays.
    columns.setdefault("checks", whole_counts(course.checks_on_the_way(axes["distance"])))
    columns |= {
        "chance": course.chance(axes["distance"]),
        "rounds": course.rounds(axes["distance"]),
        "safe_distance": course.reach(1),
        "median_distance": course.reach(0.5),
    }
    if "speed_limit" in axes:
        limits = axes["speed_limit"]
        columns["speed_limit"] = np.where(np.isinf(limits), np.nan, limits)
    return {name: np.broadcast_to(column, shape).flatten() for name, column in columns.items()}


def _groups(rules: Rules) -> dict[str, list[str]]:
    """Give each group's members, under the keyword for it. A taken keyword keeps its meaning."""
    groups: dict[str, list[str]] = {}
    for modifier in rules.modifiers.values():
        keyword = modifier.group.lower().replace(" ", "_")
        if keyword and keyword not in (
            *rules.modifiers,
            *DECLARED["reserved"]["columns"],
            *FIELD_READERS,
        ):
            groups.setdefault(keyword, []).append(modifier.name)
    return groups


def _readers(rules: Rules) -> dict[str, Callable[[Array], Array]]:
    """Give what checks each input's values. Those with many to choose from go all at once."""
    switches = {name: partial(yes_or_no, field=name) for name in ("sprint", *rules.modifiers)}
    one_by_one: dict[str, Callable[[object], object]] = {
        **FIELD_READERS,
        **switches,
        "wind": beaufort,
    }
    for group, members in _groups(rules).items():
        one_by_one[group] = partial(_member, group, members)
    return {name: partial(_each, read) for name, read in one_by_one.items()} | {
        "distance": partial(lengths, field="Distance", rules=rules),
        "encumbrance_percent": partial(
            amounts, field="Load (encumbrance_percent)", read=read_load_percent
        ),
        "pounds": partial(amounts, field="Load in pounds", read=read_weight),
        "body_weight": _body_weights,
        "speed_limit": partial(_speed_limits, rules=rules),
    }


def _member(group: str, members: Sequence[str], given: object) -> str:
    return one_of(given, members, group) if given else ""


def _body_weights(values: Array) -> Array:
    weights = amounts(values, "Body weight", read_weight)
    FIELD_READERS["body_weight"](weights.min().item())
    return weights


def _speed_limits(limits: Array, rules: Rules) -> Array:
    """None is no limit."""
    given = np.array(limits, dtype=object)
    is_set = np.not_equal(given, np.array(None))
    speeds = np.full(given.shape, math.inf)
    read = partial(read_speed, units=units_of(rules, "hexes"))
    speeds[is_set] = amounts(given[is_set].tolist(), "Speed limit", read)
    if is_set.any():
        read_speed_limit(given.flat[speeds.argmin()], rules)
    return speeds


def _each(read: Callable[[object], object], values: Iterable[object]) -> list[object]:
    return list(map(read, values))


def _values(given: object) -> Array:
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
