"""The speed and endurance curves, and the timeline, of one swim or several."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.core.inputs import read_speed_limit
from swimlab.core.odds import Array, Course, Fate, Stage
from swimlab.core.parameters import ALL_SCORES
from swimlab.core.rules import Numbers, has_assumed_speeds, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import traits
from swimlab.core.swimming import Swim
from swimlab.core.wind import DISTINCT_WINDS, STRONGEST_SWIMMABLE, WINDS, in_wind, wind_band
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.numbers import amount, rounded
from swimlab.words.text import capital, instance
from swimlab.words.units import Units

_GOES_NOWHERE = {
    Fate.SINKS_AT_ONCE: "the swimmer sinks",
    Fate.HELPLESS: "the swimmer makes no headway",
    Fate.NO_HEADWAY: "the swimmer makes no headway",
}


def checked(swim: Swim, compare: Swim | None = None) -> list[Swim]:
    """Refuse anything but swims, and list those that are given."""
    example = "sl.swim(sl.Swimmer(16, 17))"
    swims = [instance(swim, Swim, "What is plotted", example)]
    return swims if compare is None else [*swims, instance(compare, Swim, "compare", example)]


def varied(
    swim: Swim, *, strength: Array = None, constitution: Array = None, wind: Array = None
) -> Course:
    """Give the course of the same swim with other scores, or in another wind."""
    return swim_course(
        Numbers(swim.rules),
        wind=swim.wind if wind is None else wind,
        sprint=swim.sprint,
        speed_limit=read_speed_limit(swim.speed_limit, swim.rules),
        **traits(swim.swimmer, strength=strength, constitution=constitution),
    )


def in_hexes(distance: float | str, swim: Swim) -> float:
    return read_length(distance, "Distance", units_of(swim.rules, "hexes"))


def chance_shown(course: Course, hexes: float) -> Array:
    """Someone who sinks at once isn't shown as making it, even over no distance."""
    return np.where(course.sinks, 0.0, course.chance(hexes))


def headway(course: Course, stage: Stage) -> Array:
    """Give a stage's speed, or 0 where the swim has ended before it."""
    return np.where(stage.start < course.end, stage.speed, 0)


def horizon(course: Course, goal: float | None) -> float:
    """Choose how far to plot: past the goal, and past the point where nearly all have failed."""
    tail = float(course.reach(0.02))
    if math.isinf(tail) or tail == 0:
        tail = 1.5 * float(course.exhausted.start)
    return 1.06 * max(tail, 0 if goal is None else amount(goal, "Distance"))


def _speed_of_one(swim: Swim, *, units: str = "hexes", compare: Swim | None = None) -> Figure:
    """Plot the three paces against strength, with this swimmer marked."""
    everyone = checked(swim, compare)
    scale = units_of(swim.rules, units)
    traces = [] if swim.sinks else speed_curves(swim, scale)
    if compare is not None:
        traces.append(speed_marks("Pinned", compare, scale, OTHER, "diamond"))
    traces.append(speed_marks("This swimmer", swim, scale, MAIN, "circle"))
    title = "Speed at each strength"
    if not swim.stages:
        title = f"No speed: {_GOES_NOWHERE[swim.fate()]}"
    elif has_assumed_speeds(swim.rules):
        title += " (reconstructed table)"
    return draw.figure(title, traces, *speed_axes(everyone, units))


def speed_axes(everyone: Iterable[Swim], units: str) -> tuple[draw.Settings, draw.Settings]:
    """Leave room for the fastest in still water, so that the wind doesn't move the scale."""
    top = 0.0
    for each in everyone:
        scale, calm = units_of(each.rules, units), varied(each, strength=ALL_SCORES, wind=0)
        top = max(top, *(stage.speed.max() * scale.per_speed for stage in calm.stages))
    return (
        axis("Strength", range=[0.5, 25.5], tickvals=[1, 5, 10, 15, 20, 25]),
        draw.from_zero(f"Speed ({scale.speed_name})", top),
    )


def speed_curves(swim: Swim, scale: Units) -> list[Trace]:
    traces = []
    if swim.wind >= 3:
        still = varied(swim, strength=ALL_SCORES, wind=0)
        x = [*ALL_SCORES.tolist(), None] * len(still.stages)
        y = [v for s in still.stages for v in (*headway(still, s) * scale.per_speed, None)]
        names = [f"Still water, {s.pace}" for s in still.stages for _ in (*ALL_SCORES, None)]
        traces.append(draw.line("Still water", x, y, OTHER, width=1) | Trace(meta=[*names]))
    here = varied(swim, strength=ALL_SCORES)
    for stage in here.stages:
        speeds = headway(here, stage) * scale.per_speed
        traces.append(draw.line(capital(stage.pace), ALL_SCORES, speeds, *STAGE_STYLES[stage.pace]))
    return traces


def speed_marks(name: str, swim: Swim, scale: Units, colour: str, symbol: str) -> Trace:
    speeds = [float(stage.speed) * scale.per_speed for stage in swim.stages] or [0]
    marks = draw.marks(name, [swim.swimmer.strength] * len(speeds), speeds, colour, symbol)
    return marks | Trace(meta=[f"{name}, {stage.pace}" for stage in swim.stages])


def stage_bands(swim: Swim, far: float, per_hex: float) -> list[Trace]:
    return [
        draw.band(
            capital(stage.pace),
            (float(stage.start) * per_hex, min(float(stage.start + stage.length), far) * per_hex),
            (0, 100),
            STAGE_STYLES[stage.pace][0],
        )
        for stage in swim.stages
        if stage.start < far
    ]


def _endurance_of_one(
    swim: Swim,
    *,
    distance: float | str | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
    compare_name: str = "Pinned",
) -> Figure:
    """Plot the chance of still swimming against distance, with the goal marked."""
    everyone = checked(swim, compare)
    goal = None if distance is None else in_hexes(distance, swim)
    far = max(horizon(each.course, goal) for each in everyone)
    scale = units_of(swim.rules, units)
    far = draw.round_up(far * scale.per_hex) / scale.per_hex
    traces = stage_bands(swim, far, scale.per_hex)
    if compare is not None:
        x, y = draw.survival(compare.course, far)
        traces.append(draw.line(compare_name, x * scale.per_hex, y, OTHER, "dash", steps=True))
    x, y = draw.survival(swim.course, far)
    legend = compare is not None
    traces.append(draw.line("This swimmer", x * scale.per_hex, y, MAIN, steps=True, legend=legend))
    if goal is not None:
        chance = float(chance_shown(swim.course, goal))
        place = [goal * scale.per_hex], [100 * chance]
        traces.append(draw.marks(f"Goal: {chance_text(chance)}", *place, ALERT, "star", size=14))
    median = swim.reach(0.5)
    if math.isinf(median) or not median:
        outcome = "never fails" if median else "gets nowhere"
    elif median == swim.reach(1e-300):
        outcome = f"gets no farther than {scale.distance(median, at_most=True)}"
    elif swim.course.pass_chance < 0.5:  # no distance has odds near even
        outcome = f"likely to sink at {scale.distance(median, at_most=True)}"
    else:
        outcome = f"even odds at {scale.distance(median, at_most=True)}"
    return draw.figure(
        f"Endurance: {outcome}" + draw.cut_note(swim.course, far),
        traces,
        axis(f"Distance ({scale.system})", range=[0, far * scale.per_hex]),
        axis("Still swimming", **PERCENT),
    )


def progress(course: Course, hexes: Array, scale: Units) -> tuple[Array, Array]:
    """Give the times and the distances of some places along a swim."""
    return course.rounds(np.array(hexes)) * scale.per_round, np.array(hexes) * scale.per_hex


def bends(swim: Swim, goal: float) -> list[float]:
    """Give where each stage begins on the way to a goal, and where the swim stops."""
    stop = min(goal, float(swim.course.end))
    return [*(float(stage.start) for stage in swim.stages if stage.start < stop), stop]


def _timeline_of_one(
    swim: Swim,
    *,
    distance: float | str | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
) -> Figure:
    """Plot the swim over time, with its checks."""
    checked(swim, compare)
    scale, course = units_of(swim.rules, units), swim.course
    goal = horizon(course, None) if distance is None else in_hexes(distance, swim)
    far = min(goal, float(course.end))
    traces = []
    if compare is not None and goal:
        theirs = progress(compare.course, bends(compare, goal), scale)
        traces.append(draw.line("Pinned", *theirs, OTHER, "dash"))
    for stage in swim.stages:
        if stage.start < far:
            ends = progress(course, [stage.start, min(stage.start + stage.length, far)], scale)
            traces.append(draw.line(capital(stage.pace), *ends, *STAGE_STYLES[stage.pace]))
    if len(checks := draw.shown_checks(course, far)):
        traces.append(draw.marks("Check", *progress(course, checks, scale), ALERT, "x", size=7))
    if goal:
        traces.append(draw.marks("End", *progress(course, [far], scale), MAIN, "star", size=14))
    if far:
        title = (
            f"{scale.distance(far, at_most=far < goal)} in {scale.time(float(course.rounds(far)))}"
        )
    else:
        title = "Gets nowhere" if goal else "No distance to swim"
    if len(checks) < course.checks_before(far):
        title += f" (the first {len(checks):,} checks are shown)"
    return draw.figure(
        title,
        traces,
        draw.from_zero(f"Time ({scale.time_name})", highest(trace["x"] for trace in traces)),
        draw.from_zero(f"Distance ({scale.system})", goal * scale.per_hex),
    )


def highest(lines: Iterable[list[float]]) -> float:
    return max((max(values, default=0) for values in lines), default=0)


def reach(swim: Swim, *, units: str = "hexes", compare: Swim | None = None) -> Figure:
    """Plot the distance with even odds against constitution, for each wind.

    >>> sl.plots.reach(sl.swim(sl.Swimmer(18, 10))).layout.title.text
    'How far with even odds, in each wind (constitution 20 or more never fails)'
    """
    checked(swim, compare)
    scale = units_of(swim.rules, units)

    def curve(of: Swim, wind: int) -> tuple[Array, Array]:
        medians = varied(of, constitution=ALL_SCORES, wind=wind).reach(0.5)
        ends = np.isfinite(medians)
        return ALL_SCORES[ends], medians[ends] * scale.per_hex

    traces = []
    for place, wind in enumerate((*DISTINCT_WINDS, STRONGEST_SWIMMABLE + 1)):
        name = capital(wind_band(wind) if wind in DISTINCT_WINDS else f"{WINDS[wind]} or worse")
        style = draw.SERIES[place], draw.DASHES[place % 4]
        traces.append(draw.line(name, *curve(swim, wind), *style))
    if compare is not None:
        name = f"Pinned, {in_wind(compare.wind)}"
        traces.append(draw.line(name, *curve(compare, compare.wind), OTHER, width=1))
    for name, who, colour, symbol in (
        ("Pinned", compare, OTHER, "diamond"),
        ("This swimmer", swim, MAIN, "circle"),
    ):
        if who is not None and math.isfinite(median := who.reach(0.5)):
            point = [who.swimmer.constitution], [median * scale.per_hex]
            traces.append(draw.marks(name, *point, colour, symbol))
    endless = ALL_SCORES[np.isinf(varied(swim, constitution=ALL_SCORES, wind=0).reach(0.5))]
    title = "How far with even odds, in each wind"
    if swim.sinks:
        title = "Sinks at once, in any wind"
    elif len(endless):
        title += f" (constitution {endless[0]} or more never fails)"
    return draw.figure(
        title,
        traces,
        axis("Constitution", range=[0.5, 25.5]),
        draw.from_zero(f"Distance ({scale.system})", highest(trace["y"] for trace in traces)),
    )


def chance_map(
    swim: Swim, *, distance: float | str, units: str = "hexes", compare: Swim | None = None
) -> Figure:
    """Map the chance at a distance, for every strength and constitution, equipped as this swimmer.

    >>> sl.plots.chance_map(sl.swim(sl.Swimmer(18, 10)), distance=245).layout.title.text
    'Who can swim 245 hexes'
    """
    checked(swim, compare)
    hexes = in_hexes(distance, swim)
    everyone = varied(swim, strength=ALL_SCORES[:, None], constitution=ALL_SCORES)
    chances = chance_shown(everyone, hexes)
    traces = [
        draw.heatmap(
            "Chance (%)", ALL_SCORES, 100 * chances, colorscale="Cividis", zmin=0, zmax=100
        )
    ]
    if compare is not None:
        # Their wind and gear may differ from the map's, so the colour under them may not be theirs.
        chance = float(chance_shown(compare.course, hexes))
        mark = _on_the_map(f"Pinned: {chance_text(chance)}", compare, OTHER, "diamond", 16)
        traces.append(mark | Trace(customdata=[100 * chance], meta=["Pinned"]))
    return draw.figure(
        f"Who can swim {units_of(swim.rules, units).distance(hexes)}",
        [*traces, _on_the_map("This swimmer", swim, MAIN, "circle", 12)],
        axis("Strength", range=[0.5, 25.5]),
        axis("Constitution", range=[0.5, 25.5]),
    )


def _on_the_map(name: str, swim: Swim, colour: str, symbol: str, size: int) -> Trace:
    who = swim.swimmer
    mark = draw.marks(name, [who.strength], [who.constitution], colour, symbol, size=size)
    mark["marker"]["line"] = {"color": "#FFFFFF", "width": 2}  # the map has greys of its own
    return mark


Swims: TypeAlias = Swim | Sequence[Swim] | Mapping[str, Swim]

# Grey is kept for `compare`.
_COLOURS = (*draw.SERIES[:5], "#0072B2", "#B5A800", "#9467BD")
_SYMBOLS = ("circle", "diamond", "star", "x")
MOST_SWIMS = len(_COLOURS)


class _Series(NamedTuple):
    label: str
    swim: Swim
    scale: Units
    colour: str
    dash: str
    symbol: str


def speed(swim: Swims, *, units: str = "hexes", compare: Swim | None = None) -> Figure:
    """Plot the three paces against strength, with each swimmer marked.

    `swim` is one swim, a list of up to eight, or a dict from a label to a swim.

    >>> sl.plots.speed(sl.swim(sl.Swimmer(18, 10))).layout.title.text
    'Speed at each strength (reconstructed table)'
    """
    if isinstance(swim, Swim):
        return _speed_of_one(swim, units=units, compare=compare)
    everyone = _series(swim, units, compare)
    marks = [
        speed_marks(each.label, each.swim, each.scale, each.colour, each.symbol)
        for each in everyone
    ]
    title = "Speed at each strength"
    if any(has_assumed_speeds(each.swim.rules) for each in everyone):
        title += " (reconstructed table)"
    axes = speed_axes([each.swim for each in everyone], units)
    return draw.figure(title, [*_paces(everyone), *marks], *axes)


def _paces(everyone: list[_Series]) -> Iterator[Trace]:
    """Draw the curves once if all share them, and otherwise in each swimmer's colour."""
    afloat = [each for each in everyone if not each.swim.sinks]
    curves = [speed_curves(each.swim, each.scale) for each in afloat]
    if all(theirs == curves[0] for theirs in curves):
        yield from curves[0] if curves else ()
        return
    for pace, (_, dash) in STAGE_STYLES.items():  # the legend's key to the dashes
        yield draw.line(capital(pace), [None], [None], OTHER, dash, width=1.5)
    for each in afloat:
        course = varied(each.swim, strength=ALL_SCORES)
        for stage in course.stages:
            speeds = headway(course, stage) * each.scale.per_speed
            name, style = f"{each.label}, {stage.pace}", (each.colour, STAGE_STYLES[stage.pace][1])
            yield draw.line(name, ALL_SCORES, speeds, *style, width=1.5, legend=False)


def endurance(
    swim: Swims,
    *,
    distance: float | str | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
    compare_name: str = "Pinned",
) -> Figure:
    """Plot the chance of still swimming against distance, with the goal marked.

    `swim` is one swim, a list of up to eight, or a dict from a label to a swim.

    >>> orla, benno = sl.swim(sl.Swimmer(18, 10)), sl.swim(sl.Swimmer(9, 12))
    >>> figure = sl.plots.endurance({"Orla": orla, "Benno": benno}, distance="375 m")
    >>> [trace.name for trace in figure.data if trace.showlegend]
    ['Orla: 50%', 'Benno: 100%', 'Goal']
    """
    if isinstance(swim, Swim):
        return _endurance_of_one(
            swim, distance=distance, units=units, compare=compare, compare_name=compare_name
        )
    everyone = _series(swim, units, compare, compare_name)
    goals = [None if distance is None else in_hexes(distance, each.swim) for each in everyone]
    far = draw.round_up(
        max(
            horizon(each.swim.course, goal) * each.scale.per_hex
            for each, goal in zip(everyone, goals, strict=True)
        )
    )
    traces, goal_x, goal_y, note = [], [], [], ""
    for each, goal in zip(everyone, goals, strict=True):
        course, per_hex, label = each.swim.course, each.scale.per_hex, each.label
        if goal is not None:
            chance = float(chance_shown(course, goal))
            label = f"{label}: {chance_text(chance)}"
            goal_x.append(goal * per_hex)
            goal_y.append(100 * chance)
        x, y = draw.survival(course, far / per_hex)
        traces.append(draw.line(label, x * per_hex, y, each.colour, each.dash, steps=True))
        note = note or draw.cut_note(course, far / per_hex)
    if goal_x:
        traces.append(draw.marks("Goal", goal_x, goal_y, OTHER, "star", size=12))
    return draw.figure(
        f"Endurance: who is still swimming{note}",
        traces,
        axis(f"Distance ({everyone[0].scale.system})", range=[0, far]),
        axis("Still swimming", **PERCENT),
    )


def timeline(
    swim: Swims,
    *,
    distance: float | str | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
) -> Figure:
    """Plot distance against time, with the checks.

    `swim` is one swim, a list of up to eight, or a dict from a label to a swim.

    >>> sl.plots.timeline(sl.swim(sl.Swimmer(18, 10)), distance=21).layout.title.text
    '21 hexes in 2 rounds'
    """
    if isinstance(swim, Swim):
        return _timeline_of_one(swim, distance=distance, units=units, compare=compare)
    everyone = _series(swim, units, compare)
    traces, check_x, check_y, note = [], [], [], ""
    for each in everyone:
        course = each.swim.course
        goal = horizon(course, None) if distance is None else in_hexes(distance, each.swim)
        way = progress(course, bends(each.swim, goal), each.scale)
        traces.append(draw.line(each.label, *way, each.colour, each.dash))
        times, places = progress(course, draw.shown_checks(course, goal), each.scale)
        check_x += np.ravel(times).tolist()
        check_y += np.ravel(places).tolist()
        note = note or draw.cut_note(course, goal)
    if check_x:
        traces.append(draw.marks("Check", check_x, check_y, OTHER, "x", size=5))
    scale = everyone[0].scale
    return draw.figure(
        f"How far each has swum, over time{note}",
        traces,
        draw.from_zero(f"Time ({scale.time_name})", highest(t["x"] for t in traces)),
        draw.from_zero(f"Distance ({scale.system})", highest(t["y"] for t in traces)),
    )


def _series(
    given: Any, units: str, compare: Swim | None, compare_name: str = "Pinned"
) -> list[_Series]:
    if not isinstance(given, Mapping | list | tuple):
        given = [given]  # to be refused by its type
    if not 1 <= len(given) <= MOST_SWIMS:
        raise ValueError(f"A plot takes from 1 to {MOST_SWIMS} swims, not {len(given):,}.")
    everyone = list(given.values() if isinstance(given, Mapping) else given)
    for each in everyone:
        checked(each, compare)
    labels = [str(label) for label in given] if isinstance(given, Mapping) else _labels(everyone)
    series = [
        _Series(
            label, each, units_of(each.rules, units), colour, draw.DASHES[n % 4], _SYMBOLS[n % 4]
        )
        for n, (label, each, colour) in enumerate(zip(labels, everyone, _COLOURS, strict=False))
    ]
    if compare is not None:
        scale = units_of(compare.rules, units)
        series.append(_Series(compare_name, compare, scale, OTHER, "dash", "diamond"))
    return series


def _labels(everyone: list[Swim]) -> list[str]:
    """Call each by its swimmer, and by whatever else isn't the same for all."""
    aspects = [_aspects(each) for each in everyone]
    differs = [len(set(aspect)) > 1 for aspect in zip(*aspects, strict=True)]
    labels, seen = [], Counter[str]()
    for each, own in zip(everyone, aspects, strict=True):
        who = each.swimmer.name or capital(each.swimmer.describe(each.rules))
        telling = [words for words, tells in zip(own, differs, strict=True) if words and tells]
        label = ", ".join([who, *telling])
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return labels


def _aspects(swim: Swim) -> tuple[str, ...]:
    return (
        in_wind(swim.wind),
        swim.rules.name,
        "" if swim.sprint else "no sprint",
        f"at most {rounded(swim.speed_limit)} hexes a round" if swim.speed_limit else "",
        "sinks at once" if swim.sinks else "",
    )
