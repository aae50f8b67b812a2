"""The speed and endurance curves of one swim or several, and the other plots of a swim."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.core.inputs import read_speed_limit
from swimlab.core.odds import Array, Course
from swimlab.core.parameters import ALL_SCORES, PACES, speed_key
from swimlab.core.rules import Numbers, Rules, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import traits
from swimlab.core.swimming import Swim
from swimlab.core.wind import DISTINCT_WINDS, STRONGEST_SWIMMABLE, WINDS, in_wind, wind_band
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.numbers import amount, rounded, table_number
from swimlab.words.text import capital, instance, one_of
from swimlab.words.units import Units

Swims: TypeAlias = Swim | Sequence[Swim] | Mapping[str, Swim]

_COLOURS = (*draw.SERIES[:5], "#0072B2", "#B5A800", "#9467BD")  # grey is kept for `compare`
_SYMBOLS = ("circle", "diamond", "star", "x")
BEST_ROLLED = 18  # the axes leave room for any score that 3d6 can give


class _Series(NamedTuple):
    """A swim on a plot. Each is measured by its own rules' hex and round."""

    label: str
    swim: Swim
    scale: Units
    goal: float | None  # in hexes
    colour: str
    dash: str
    symbol: str

    def steps(self, x: Array, y: Array, *, legend: bool) -> Trace:
        x = np.round(x, 6)  # 623.316 is shorter to send than 623.3159999999999
        return draw.line(self.label, x, y, self.colour, self.dash, steps=True, legend=legend)


def speed(
    swim: Swims,
    *,
    by: str = "strength",
    distance: float | str | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
    compare_name: str = "Pinned",
) -> Figure:
    """Plot the three speeds at each Strength, or with `by="distance"` along the swim.

    `swim` is one swim, a list of up to eight, or a dict from a label to a swim. `compare` adds
    another in grey. Along the swim, `distance` is marked, on the same axis as in `endurance`.

    >>> orla = sl.swim(sl.Swimmer(18, 10))
    >>> [trace.name for trace in sl.plots.speed(orla, by="distance").data]
    ['Sprint: 10½', 'Sustained: 5¼', 'Exhausted: 1⅔', 'This swimmer']
    """
    everyone = _series(swim, distance, units, compare, compare_name)
    if one_of(by, ("strength", "distance"), "by") == "strength":
        return _speed_by_strength(everyone, everyone[:-1] if compare else everyone)
    return _speed_by_distance(everyone, *_axis_ends(everyone), isinstance(swim, Swim))


def endurance(
    swim: Swims,
    *,
    distance: float | str | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
    compare_name: str = "Pinned",
) -> Figure:
    """Plot the chance of getting each distance, from 0 to 100, with `distance` marked.

    `swim` is one swim, a list of up to eight, or a dict from a label to a swim. `compare` adds
    another in grey.

    >>> orla, benno = sl.swim(sl.Swimmer(18, 10)), sl.swim(sl.Swimmer(9, 12))
    >>> figure = sl.plots.endurance({"Orla": orla, "Benno": benno}, distance="375 m")
    >>> [trace.name for trace in figure.data if trace.showlegend]
    ['Orla: 50%', 'Benno: 100%', 'Chance at 246.06 hexes']
    """
    everyone = _series(swim, distance, units, compare, compare_name)
    return _endurance(everyone, _axis_ends(everyone)[0], isinstance(swim, Swim))


def both_curves(
    swim: Swim,
    *,
    distance: float | str | None,
    units: str,
    name: str = "This swimmer",
    compare: Swim | None = None,
    compare_name: str = "Pinned",
    has_range: bool = True,
) -> tuple[Figure, Figure]:
    """Give speed and endurance along one axis. A page shows them in a `div.curves`."""
    first, *others = _series(swim, distance, units, compare, compare_name)
    everyone = [first._replace(label=name), *others]
    far, top = _axis_ends(everyone)
    speeds = _speed_by_distance(everyone, far, top, is_alone=True)
    return speeds, _endurance(everyone, far, is_alone=True, has_range=has_range)


def _speed_by_distance(everyone: list[_Series], far: float, top: float, is_alone: bool) -> Figure:
    first = everyone[0]
    traces = _stage_bands(first, far, top) if is_alone else []
    for band, stage in zip(traces, first.swim.stages, strict=False):  # some may be off the plot
        band["name"] += f": {speed_text(float(stage.speed), first.scale)}"
    if traces:  # or the first number is taken for a distance
        traces[0]["name"] += {"metres": " m/min", "feet": " ft/round"}.get(first.scale.system, "")
    for each in everyone[::-1] if is_alone else everyone:  # one swim lies over the one compared
        stages, scale = each.swim.stages, each.scale
        x = [float(stage.start) * scale.per_hex for stage in stages]
        y = [float(stage.speed) * scale.per_speed for stage in stages]
        if (end := float(each.swim.course.end) * scale.per_hex) < far:
            x, y = [*x, end], [*y, 0]
        traces.append(each.steps([*x, far], [*y, y[-1]], legend=len(everyone) > 1))
    if first.goal:
        shore = [first.goal * first.scale.per_hex] * 2
        name = first.scale.distance(first.goal)
        traces.append(draw.line(name, shore, [0, top], ALERT, "dot", width=1.5))
    return draw.figure(
        _speed_title([first] if is_alone else everyone, f", in {first.scale.speed_name}"),
        traces,
        axis(f"Distance ({first.scale.system})", range=[0, far]),
        axis(capital(first.scale.speed_name), range=[-0.03 * top, top]),
    )


def _speed_title(everyone: list[_Series], rest: str) -> str:
    """Say “estimated” wherever a swimmer's speeds are our guess at the lost table."""
    swims = [each.swim for each in everyone if each.swim.stages]
    if not swims:
        return f"Speed: {_why_stuck(everyone[0].swim)}"
    keys = ((s.rules, speed_key(s.swimmer.strength, pace)) for s in swims for pace in PACES)
    is_guess = any(rules.is_guess(key) for rules, key in keys)
    return ("Estimated speed" if is_guess else "Speed") + rest


def speed_text(hexes_a_round: float, scale: Units) -> str:
    """Give a speed's number: as the rule's table has it, or rounded in metres or feet."""
    if scale.system == "hexes":
        return table_number(hexes_a_round)
    value = hexes_a_round * scale.per_speed
    return rounded(value, 0 if value >= 10 else 1)


def _why_stuck(swim: Swim) -> str:
    return "sinks at once" if swim.sinks else "can't move forward"


def _speed_by_strength(everyone: list[_Series], own: list[_Series]) -> Figure:
    """Mark everyone, on the lines of the `own` swims: all but the one that is compared."""
    traces, top = list(_speed_lines(own)), 0.0
    for each in everyone:
        speeds = [float(stage.speed) * each.scale.per_speed for stage in each.swim.stages] or [0]
        strength = [each.swim.swimmer.strength] * len(speeds)
        names = [f"{each.label}, {stage.pace}" for stage in each.swim.stages]
        marks = draw.marks(each.label, strength, speeds, each.colour, each.symbol)
        traces.append(marks | Trace(meta=names))
        calm = varied(each.swim, strength=ALL_SCORES, wind=0)  # so the wind leaves the axis still
        top = max(top, _fastest(calm) * each.scale.per_speed)
    return draw.figure(
        _speed_title(own, " at each Strength"),
        traces,
        axis("Strength", range=[0.5, 25.5], tickvals=[1, 5, 10, 15, 20, 25]),
        draw.from_zero(capital(own[0].scale.speed_name), top),
    )


def _speed_lines(everyone: list[_Series]) -> Iterator[Trace]:
    """Draw the three lines once if all share them, and otherwise in each swimmer's colour."""
    afloat = [each for each in everyone if not each.swim.sinks]
    tables = [_speeds_by_pace(each) for each in afloat]
    if any(table != tables[0] for table in tables):
        for pace, (_, dash) in STAGE_STYLES.items():
            yield draw.line(capital(pace), [None], [None], OTHER, dash, width=1.5)  # for the legend
            for each, table in zip(afloat, tables, strict=True):
                name, y = f"{each.label}, {pace}", table[pace]
                yield draw.line(name, ALL_SCORES, y, each.colour, dash, width=1.5, legend=False)
    elif afloat:
        for pace, y in tables[0].items():
            yield draw.line(capital(pace), ALL_SCORES, y, *STAGE_STYLES[pace])


def _speeds_by_pace(one: _Series) -> dict[str, list[float]]:
    course, per_speed = varied(one.swim, strength=ALL_SCORES), one.scale.per_speed
    return {s.pace: (s.speed * per_speed * (s.start < course.end)).tolist() for s in course.stages}


def _endurance(
    everyone: list[_Series], far: float, is_alone: bool, has_range: bool = True
) -> Figure:
    first = everyone[0]
    traces = _stage_bands(first, far, 100) if is_alone else []
    if is_alone and has_range:
        traces += _range_band(first, far)
    goal_x, goal_y, note = [], [], ""
    for each in everyone[::-1] if is_alone else everyone:
        course, per_hex = each.swim.course, each.scale.per_hex
        if each.goal:
            chance = float(course.chance(each.goal))
            each = each._replace(label=f"{each.label}: {chance_text(chance)}")
            goal_x.append(each.goal * per_hex)
            goal_y.append(100 * chance)
        x, y, cut = _chances(course, far / per_hex)
        traces.append(each.steps(x * per_hex, y, legend=len(everyone) > 1 or not is_alone))
        note = note or cut
    if first.goal:
        name = f"Chance at {first.scale.distance(first.goal)}"
        if len(everyone) == 1:
            name += f": {chance_text(chance)}"
        traces.append(draw.marks(name, goal_x, goal_y, ALERT, "star", size=13))
    return draw.figure(
        (_endurance_title(first) if is_alone else "Endurance: who is still swimming") + note,
        traces,
        axis(f"Distance ({first.scale.system})", range=[0, far]),
        axis("Still swimming", **PERCENT),
    )


def _chances(course: Course, far: float, least: float = 1e-4) -> tuple[Array, Array, str]:
    """Give the staircase's corners, without the many steps that are below the `least` chance."""
    last_step = float(course.reach(least))
    seen = far if last_step == course.end else min(far, 1.000001 * last_step)
    x, y = draw.survival(course, seen)
    if x[-1] < seen:  # there are too many checks to draw
        return x, y, draw.cut_note(course, seen)
    return np.append(x[:-1], far), np.append(y[:-1], 100 * course.chance(far)), ""


def _range_band(one: _Series, far: float) -> list[Trace]:
    """Shade what the lost speed table might have made of the chance, to the nearest pixel."""
    per_hex = one.scale.per_hex
    worst, best = (_chances(course, far / per_hex, 0.002)[:2] for course in one.swim.bounds)
    if all(map(np.array_equal, worst, best)):
        return []
    end = min(worst[0][-1], best[0][-1])  # short of `far` if there are too many checks to draw
    (low_x, low_y), (high_x, high_y) = (
        (np.minimum(np.repeat(x, 2)[1:], end), np.repeat(y, 2)[:-1]) for x, y in (worst, best)
    )
    x, y = np.append(high_x, low_x[::-1]) * per_hex, np.append(high_y, low_y[::-1])
    return [draw.area("Range of our estimate", x.round(2), y.round(1), draw.tint(MAIN, 0.3))]


def _endurance_title(one: _Series) -> str:
    course = one.swim.course
    median = float(course.reach(0.5))
    if not median:
        return f"Endurance: {_why_stuck(one.swim)}"
    if math.isinf(median):
        return "Endurance: can't fail a check"
    far = one.scale.distance(median, at_most=True)
    if median == course.end:
        return f"Endurance: can't move past {far}"
    if course.pass_chance < 0.5:  # so no distance has odds near even
        return (
            f"Endurance: safe to {far}, then {'likely to sink' if course.pass_chance else 'sinks'}"
        )
    return f"Endurance and odds: 50% or better up to {far}"


def _stage_bands(one: _Series, far: float, top: float) -> list[Trace]:
    bands = []
    for stage in one.swim.stages:
        start = float(stage.start) * one.scale.per_hex
        end = min(start + float(stage.length) * one.scale.per_hex, far)
        if start < far:
            colour = STAGE_STYLES[stage.pace][0]
            band = draw.band(capital(stage.pace), (start, end), (0, top), colour)
            bands.append(band | Trace(legendgroup="stages"))
    return bands


def _axis_ends(everyone: list[_Series]) -> tuple[float, float]:
    """Give the farthest distance and the highest speed to show.

    A change is seen only while the axes hold still, so they don't follow the scores or the wind
    unless they must. The last swim's rules (on Tune, the unedited ones) leave room to spare.
    """
    rules = everyone[-1].swim.rules
    far, top = _room_to_spare(rules, everyone[-1].scale)
    for each in everyone:
        who, median = each.swim.swimmer, float(each.swim.course.reach(0.5))
        hexes = max(each.goal or 0, median if math.isfinite(median) else 0)
        if who.has or who.constitution > BEST_ROLLED or each.swim.rules != rules:
            strengths = ALL_SCORES[: max(who.strength, BEST_ROLLED)]
            constitution = max(who.constitution, BEST_ROLLED)
            best = varied(each.swim, strength=strengths, constitution=constitution, wind=0)
            hexes = max(hexes, best.exhausted.start)
            top = max(top, _fastest(best) * each.scale.per_speed)
        far = max(far, 1.1 * hexes * each.scale.per_hex)
    return draw.round_up(far), draw.round_up(1.03 * top)


@lru_cache(maxsize=1)  # no slider of a swimmer's changes it
def _room_to_spare(rules: Rules, scale: Units) -> tuple[float, float]:
    unaided = swim_course(Numbers(rules), strength=ALL_SCORES, constitution=BEST_ROLLED)
    return 1.5 * unaided.exhausted.start * scale.per_hex, _fastest(unaided) * scale.per_speed


def _fastest(course: Course) -> float:
    return max(float(stage.speed.max()) for stage in course.stages)


def horizon(course: Course, goal: float | None) -> float:
    """Choose how far to plot: past the goal, and past the point where nearly all have failed."""
    tail = float(course.reach(0.02))
    if math.isinf(tail) or tail == 0:
        tail = 1.5 * float(course.exhausted.start)
    return 1.06 * max(tail, 0 if goal is None else amount(goal, "Distance"))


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
    everyone, is_alone = _series(swim, distance, units, compare), isinstance(swim, Swim)
    traces, check_x, check_y = [], [], []
    title, note = "How far each has swum, over time", ""
    for each in everyone:
        course, scale = each.swim.course, each.scale
        goal = horizon(course, None) if each.goal is None else each.goal
        stop = min(goal, float(course.end))
        stages = [stage for stage in each.swim.stages if stage.start < stop]
        times, places = _progress(each, [*(stage.start for stage in stages), stop])
        if is_alone and each is everyone[0]:
            for n, stage in enumerate(stages):
                ends = times[n : n + 2], places[n : n + 2]
                traces.append(draw.line(capital(stage.pace), *ends, *STAGE_STYLES[stage.pace]))
            title = capital(_why_stuck(each.swim)) if goal else "Nothing to swim"
            if stop:
                time = scale.time(float(course.rounds(stop)))
                title = f"{scale.distance(stop, at_most=stop < goal)} in {time}"
        elif goal:
            traces.append(draw.line(each.label, times, places, each.colour, each.dash))
        rolled = draw.shown_checks(course, stop) if course.rolls(stop) else []
        times, places = _progress(each, rolled)
        check_x += times
        check_y += places
        note = note or draw.cut_note(course, stop)
    if check_x:
        traces.append(draw.marks("Constitution check", check_x, check_y, ALERT, "x", size=6))
    return draw.figure(
        title + note,
        traces,
        _axis_to_fit(f"Time ({scale.time_name})", (trace["x"] for trace in traces)),
        _axis_to_fit(f"Distance ({scale.system})", (trace["y"] for trace in traces)),
    )


def _progress(one: _Series, places: Array) -> tuple[list[float], list[float]]:
    """Give the times and the distances of some places along a swim."""
    hexes = np.array(places, dtype=float)
    times = one.swim.course.rounds(hexes) * one.scale.per_round
    return times.tolist(), (hexes * one.scale.per_hex).tolist()


def _axis_to_fit(title: str, lines: Iterable[list[float]]) -> draw.Settings:
    return draw.from_zero(title, max(chain([0], *lines)))


def reach(swim: Swim, *, units: str = "hexes", compare: Swim | None = None) -> Figure:
    """Plot the distance with even odds against Constitution, for each wind.

    >>> sl.plots.reach(sl.swim(sl.Swimmer(18, 10))).layout.title.text
    "How far they get with a 50% chance, in each wind (Constitution 20 or more can't fail)"
    """
    everyone = _series(checked(swim), None, units, compare)
    first = everyone[0]

    def curve(wind: int) -> tuple[Array, Array]:
        medians = varied(swim, constitution=ALL_SCORES, wind=wind).reach(0.5)
        ends = np.isfinite(medians)
        return ALL_SCORES[ends], medians[ends] * first.scale.per_hex

    traces = []
    for place, wind in enumerate((*DISTINCT_WINDS, STRONGEST_SWIMMABLE + 1)):
        name = capital(wind_band(wind) if wind in DISTINCT_WINDS else f"{WINDS[wind]} or worse")
        style = draw.SERIES[place], draw.DASHES[place % 4]
        traces.append(draw.line(name, *curve(wind), *style))
    for each in reversed(everyone):
        if math.isfinite(median := each.swim.reach(0.5)):
            point = [each.swim.swimmer.constitution], [median * each.scale.per_hex]
            traces.append(draw.marks(each.label, *point, each.colour, each.symbol))
    endless = np.setdiff1d(ALL_SCORES, curve(0)[0], assume_unique=True)
    title = "How far they get with a 50% chance, in each wind"
    if swim.sinks:
        title = "Sinks at once, in any wind"
    elif len(endless):
        title += f" (Constitution {endless[0]} or more can't fail)"
    return draw.figure(
        title,
        traces,
        axis("Constitution", range=[0.5, 25.5]),
        _axis_to_fit(f"Distance ({first.scale.system})", (t["y"] for t in traces)),
    )


def chance_map(
    swim: Swim, *, distance: float | str, units: str = "hexes", compare: Swim | None = None
) -> Figure:
    """Map the chance at a distance for every Strength and Constitution, equipped as this swimmer.

    >>> sl.plots.chance_map(sl.swim(sl.Swimmer(18, 10)), distance=245).layout.title.text
    'Who can swim 245 hexes'
    """
    everyone = _series(checked(swim), distance, units, compare)
    hexes = everyone[0].goal or 0
    grid = varied(swim, strength=ALL_SCORES[:, None], constitution=ALL_SCORES).chance(hexes)
    traces = [
        draw.heatmap("Chance (%)", ALL_SCORES, 100 * grid, colorscale="Cividis", zmin=0, zmax=100)
    ]
    for each in reversed(everyone):
        # The pinned swimmer's wind may not be the map's, so nor may the colour under them.
        who, chance = each.swim.swimmer, float(each.swim.course.chance(each.goal))
        name = f"{each.label}: {chance_text(chance)}" if hexes else each.label
        mark = draw.marks(name, [who.strength], [who.constitution], each.colour, each.symbol)
        mark["marker"]["line"] = {"color": "#FFFFFF", "width": 2}  # the map has greys of its own
        traces.append(mark)
    return draw.figure(
        f"Who can swim {everyone[0].scale.distance(hexes)}" if hexes else "Nothing to swim",
        traces,
        axis("Strength", range=[0.5, 25.5]),
        axis("Constitution", range=[0.5, 25.5]),
    )


def varied(
    swim: Swim, *, wind: Array = None, strength: Array = None, constitution: Array = None
) -> Course:
    """Give the course of the same swim with other scores, or in another wind."""
    return swim_course(
        Numbers(swim.rules),
        wind=swim.wind if wind is None else wind,
        sprint=swim.sprint,
        speed_limit=read_speed_limit(swim.speed_limit, swim.rules),
        **traits(swim.swimmer, strength=strength, constitution=constitution),
    )


def checked(swim: object, what: str = "What is plotted") -> Swim:
    return instance(swim, Swim, what, "sl.swim(sl.Swimmer(16, 17))")


def _series(
    given: Swims,
    distance: float | str | None,
    units: str,
    compare: Swim | None,
    compare_name: str = "Pinned",
) -> list[_Series]:
    if isinstance(given, Mapping):
        swims, labels = [checked(each) for each in given.values()], [str(key) for key in given]
    elif isinstance(given, list | tuple):
        swims = [checked(each) for each in given]
        labels = _labels(swims)
    else:
        swims, labels = [checked(given)], ["This swimmer"]
    if not 1 <= len(swims) <= len(_COLOURS):
        raise ValueError(f"A plot takes from 1 to {len(_COLOURS)} swims, not {len(swims):,}.")

    def series(label: str, swim: Swim, *look: str) -> _Series:
        hexes = units_of(swim.rules, "hexes")
        goal = None if distance is None else read_length(distance, "Distance", hexes)
        return _Series(label, swim, units_of(swim.rules, units), goal, *look)

    everyone = [
        series(label, swim, _COLOURS[n], draw.DASHES[n % 4], _SYMBOLS[n % 4])
        for n, (label, swim) in enumerate(zip(labels, swims, strict=True))
    ]
    if compare is not None:
        everyone.append(series(compare_name, checked(compare, "compare"), OTHER, "dash", "diamond"))
    return everyone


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
