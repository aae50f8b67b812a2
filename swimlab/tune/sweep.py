"""Every combination of some inputs, as one tidy table."""

import inspect
import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from swimlab.core.inputs import amounts, read_speed_limit, whole_counts
from swimlab.core.load import read_load
from swimlab.core.odds import Array
from swimlab.core.parameters import DECLARED, Quantity
from swimlab.core.rules import DEFAULT_RULES, Numbers, Rules, or_default, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import FIELD_READERS, REFERENCE_WEIGHT, Swimmer
from swimlab.core.wind import beaufort
from swimlab.tune.ranges import search_range
from swimlab.words.measures import length_and_system, read_weight
from swimlab.words.table import DataFrame
from swimlab.words.text import led_by, one_of, quoted, yes_or_no
from swimlab.words.units import SYSTEMS, Units

MAX_ROWS = 2_000_000
LOADS = ("carrying", "pounds", "encumbrance_percent")
# The inputs that `**others` takes under any rules, with the type of one value and its default.
INPUTS: dict[str, tuple[str, object]] = {
    "wind": ("int | str", 0),
    "greased": ("bool", False),
    "fins": ("bool", False),
    "gills": ("bool", False),
    "carrying": ("str", ""),
    "pounds": ("float", 0),
    "encumbrance_percent": ("float", 0),
    "body_weight": ("float", REFERENCE_WEIGHT),
    "can_swim": ("bool", True),
    "sprint": ("bool", True),
    "speed_limit": ("float | str | None", None),
}


def sweep(
    *,
    distance: float | str | Iterable[float | str],
    strength: int | str | Iterable[int | str],
    constitution: int | Iterable[int],
    rules: Rules | Iterable[Rules] | None = None,
    units: str | None = None,
    numbers: Mapping[str, float | str | Iterable[float | str]] | None = None,
    **others: object,
) -> DataFrame:
    """Give a row for each combination: the inputs, then checks, chance, rounds and two distances.

    Each input takes one value or several, and the first that you give varies slowest. Each
    modifier of your own is an input by its name, and a group of them takes its members' names, or
    None. `numbers` gives values to any of the rule's numbers, by key. With a list of rule sets,
    the first column gives their names.

    Distances are in `units`: "hexes" (the default), "feet" or "metres". If you give `units`, or a
    distance with a unit of its own, a column says which it is.

    >>> tried = {"endurance.sustained": [20, 30]}
    >>> frame = sl.sweep(distance="400 m", strength=18, constitution=10, units="m", numbers=tried)
    >>> frame[["distance", "endurance.sustained", "units", "chance"]]
       distance  endurance.sustained   units  chance
    0     400.0                 20.0  metres   0.125
    1     400.0                 30.0  metres   1.000
    """
    import pandas as pd  # slow to load, and no dashboard needs it

    if not isinstance(numbers, Mapping | None):
        raise ValueError('numbers must be a mapping, such as {"checks.rounds": [6, 9]}.')
    inputs = {"distance": distance, "strength": strength, "constitution": constitution, **others}
    given = {name: _values(value) for name, value in inputs.items()}
    tried = {key: _values(value) for key, value in (numbers or {}).items()}
    is_one = isinstance(rules, Mapping | str) or not isinstance(rules, Iterable)
    rule_sets = [or_default(each) for each in _values([rules] if is_one else rules)]
    for name, values in {**given, **tried, "rules": rule_sets}.items():
        if not len(values):
            raise ValueError(f"{name} needs at least one value.")
    if math.prod(map(len, [rule_sets, *given.values(), *tried.values()])) > MAX_ROWS:
        raise ValueError(f"A sweep has at most {MAX_ROWS:,} rows, and this one has more.")
    if is_one:
        return pd.DataFrame(_columns(given, tried, rule_sets[0], units), copy=False)
    frames = []
    for name, each in zip(_names(rule_sets), rule_sets, strict=True):
        with led_by(f"Under the rules {quoted(name)}:"):
            frames.append(pd.DataFrame({"rules": name, **_columns(given, tried, each, units)}))
    return pd.concat(frames, ignore_index=True)


def _with_inputs(signature: inspect.Signature) -> inspect.Signature:
    """Show the inputs in `help()`. As real parameters they would lose the order they came in."""
    *named, others = signature.parameters.values()
    for name, (kind, default) in INPUTS.items():
        shown = f"{kind} | list"
        named.append(named[0].replace(name=name, default=default, annotation=shown))
    return signature.replace(parameters=[*named, others])


vars(sweep)["__signature__"] = _with_inputs(inspect.signature(sweep))


def _names(rule_sets: Sequence[Rules]) -> list[str]:
    """Name each rule set, no two alike."""
    names: dict[str, None] = {}
    for place, rules in enumerate(rule_sets, start=1):
        name = rules.name or ("standard" if rules == DEFAULT_RULES else "draft")
        while name in names:
            name = f"{name} ({place})"
        names[name] = None
    return list(names)


def _columns(
    inputs: Mapping[str, Array], numbers: Mapping[str, Array], rules: Rules, units: str | None
) -> dict[str, Array]:
    system, trials = units_of(rules, units or "hexes").system, _trials(numbers, rules)
    readers = _readers(rules, trials)
    known = ["distance", *readers]
    given = {one_of(name, known, "sweep input"): values for name, values in inputs.items()}
    if len(given.keys() & LOADS) > 1:
        raise ValueError("Give the load in one way: carrying, pounds or encumbrance_percent.")
    read = {name: list(map(readers[name], given[name])) for name in given if name != "distance"}
    lines: dict[str, Array] = {"distance": given["distance"], **read, **trials}
    shape = tuple(map(len, lines.values()))
    axes = dict(zip(lines, np.meshgrid(*lines.values(), indexing="ij", sparse=True), strict=True))

    tried = Numbers(rules, {key: axes[key] for key in trials})
    per_hex = {each: Units(each, tried["units.hex_feet"], 1).per_hex for each in SYSTEMS}
    lengths, systems = _distances(axes["distance"], system)
    own_per_hex = np.select([systems == each for each in per_hex], list(per_hex.values()))
    hexes = lengths / own_per_hex
    body = np.reshape([Swimmer(each, 10) for each in given["strength"]], axes["strength"].shape)
    course = swim_course(tried, **_swimmers({name: axes[name] for name in given}, body, rules))

    columns = axes | {"distance": lengths * (per_hex[system] / own_per_hex)}
    if (exceptional := _of_each(body, "exceptional", int)).any():
        columns["exceptional"] = exceptional
    if "speed_limit" in axes:
        columns["speed_limit"] = np.where(
            np.isinf(axes["speed_limit"]), np.nan, axes["speed_limit"]
        )
    # A modifier may have been saved under one of these names, and its column then stays.
    if units or (systems != system).any():
        columns.setdefault("units", system)
    columns.setdefault("checks", whole_counts(course.checks_on_the_way(hexes)))
    columns |= {
        "chance": course.chance(hexes),
        "rounds": course.rounds(hexes),
        "safe_distance": course.reach(1) * per_hex[system],
        "median_distance": course.reach(0.5) * per_hex[system],
    }
    return {name: np.broadcast_to(column, shape).flatten() for name, column in columns.items()}


def _trials(numbers: Mapping[str, Array], rules: Rules) -> dict[str, Array]:
    trials = {}
    for key, values in numbers.items():
        declared = search_range(rules, key).declared
        if not isinstance(declared, Quantity):
            raise ValueError(
                f"{declared.key} isn't a number. Give rules= a rule set for each option."
            )
        trials[declared.key] = np.array(list(map(declared.read, values)), dtype=float)
    return trials


def _distances(given: Array, system: str) -> tuple[Array, Array]:
    """Give each distance in its own unit, and that unit, since the size of a hex may vary."""
    if given.dtype.kind in "iuf":
        return amounts(given, "Distance"), np.array(system)
    read = [length_and_system(each, "Distance", system) for each in given.ravel().tolist()]
    lengths, systems = zip(*read, strict=True)
    return np.reshape(lengths, given.shape), np.reshape(systems, given.shape)


def _swimmers(axes: Mapping[str, Array], body: Array, rules: Rules) -> dict[str, Array]:
    """Turn the inputs into the options of `swim_course`. `body` has a swimmer for each strength."""
    asked = {name: axis for name, axis in axes.items() if name != "distance"}
    modifiers = {name: asked.pop(name) for name in rules.modifiers if name in asked}
    for group, members in _groups(rules).items():
        if group in asked:
            chosen = asked.pop(group)
            modifiers |= {name: modifiers.get(name, False) | (chosen == name) for name in members}
    percent, pounds = asked.pop("encumbrance_percent", 0), asked.pop("pounds", 0)
    if "carrying" in asked:
        loads = np.vectorize(read_load, otypes=[object])(asked.pop("carrying"))
        percent, pounds = _of_each(loads, "percent"), _of_each(loads, "pounds")
        modifiers["greased"] = modifiers.get("greased", False) & ~_of_each(loads, "worn", bool)
    weight = asked.pop("body_weight", REFERENCE_WEIGHT)
    most = _of_each(body, "maximum_load") * weight / REFERENCE_WEIGHT
    return asked | {"modifiers": modifiers, "encumbrance_percent": percent + 100 * pounds / most}


def _of_each(things: Array, name: str, kind: type = float) -> Array:
    return np.reshape([kind(getattr(each, name) or 0) for each in things.flat], things.shape)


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


def _readers(rules: Rules, trials: Mapping[str, Array]) -> dict[str, Callable[[object], object]]:
    """Give what checks one value of each input."""
    if "limits.minimum_speed" in trials:  # a speed limit must be allowed under each
        rules = rules.changed({"limits.minimum_speed": trials["limits.minimum_speed"].max()})
    readers: dict[str, Callable[[object], object]] = {
        **FIELD_READERS,
        **{name: partial(yes_or_no, field=name) for name in ("sprint", *rules.modifiers)},
        "wind": beaufort,
        "carrying": lambda given: str(read_load(given)),
        "pounds": partial(read_weight, field="Load in pounds"),
        "speed_limit": partial(read_speed_limit, rules=rules),
    }
    for group, members in _groups(rules).items():
        readers[group] = partial(_member, group, members)
    return readers


def _member(group: str, members: Sequence[str], given: object) -> str:
    return one_of(given, members, group) if given else ""


def _values(given: object) -> Array:
    """List an input's values, reading no further than it takes to see that there are too many."""
    if isinstance(given, np.ndarray):
        return given.ravel()
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    if isinstance(given, range):
        return given[: MAX_ROWS + 1]
    return list(itertools.islice(given, MAX_ROWS + 1))
