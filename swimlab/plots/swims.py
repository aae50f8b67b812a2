"""Plots of one swim."""

import math

import numpy as np

from swimlab.core.course import Array, Course, Stage
from swimlab.core.inputs import read_speed_limit
from swimlab.core.rules import Numbers, has_assumed_speeds, units_of
from swimlab.core.stages import swim_course
from swimlab.core.swimmer import traits
from swimlab.core.swimming import Swim
from swimlab.core.tunables import ALL_SCORES, PACES
from swimlab.core.wind import DISTINCT_WINDS, STRONGEST_SWIMMABLE, WINDS, wind_band
from swimlab.plots import drawing as draw
from swimlab.plots.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import amount
from swimlab.wording.text import capital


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


def headway(course: Course, stage: Stage) -> Array:
    """Give a stage's speed, or 0 where the swim has ended before it."""
    return np.where(stage.start < course.end, stage.speed, 0)


def horizon(course: Course, goal: float | None) -> float:
    """Choose how far to plot: past the goal, and past the point where nearly all have failed."""
    tail = float(course.reach(0.02))
    if math.isinf(tail) or tail == 0:
        tail = 1.5 * float(course.exhausted.start)
    return 1.06 * max(tail, 0 if goal is None else amount(goal, "Distance"))


def _round_up(length: float) -> float:
    """Give a round end to an axis, so that a slider moves the curve and seldom the scale."""
    power = 10.0 ** math.floor(math.log10(length))
    return power * next(step for step in (1.2, 1.6, 2, 3, 4, 6, 8, 12) if step * power >= length)


def speed(swim: Swim, *, units: str = "hexes", compare: Swim | None = None) -> Figure:
    """Plot the three paces against strength, with this swimmer marked."""
    scale = units_of(swim.rules, units)
    here, still = varied(swim, strength=ALL_SCORES), varied(swim, strength=ALL_SCORES, wind=0)
    traces = []
    if swim.wind >= 3:
        x = [*ALL_SCORES, None] * len(PACES)
        y = [v for stage in still.stages for v in (*(stage.speed * scale.per_speed), None)]
        traces.append(draw.line("Still water", x, y, OTHER, width=1))
    for stage in here.stages:
        speeds = headway(here, stage) * scale.per_speed
        traces.append(draw.line(capital(stage.pace), ALL_SCORES, speeds, *STAGE_STYLES[stage.pace]))
    for name, who, colour, symbol in (
        ("Pinned", compare, OTHER, "diamond"),
        ("This swimmer", swim, MAIN, "circle"),
    ):
        if who is not None:
            own = [float(stage.speed) * scale.per_speed for stage in who.stages] or [0]
            traces.append(draw.marks(name, [who.swimmer.strength] * len(own), own, colour, symbol))
    title = "Speed at each strength"
    if not swim.stages:
        title = "No speed: the swimmer " + ("sinks" if swim.sinks else "makes no headway")
    elif has_assumed_speeds(swim.rules):
        title += " (reconstructed table)"
    top = max(stage.speed.max() for stage in still.stages) * scale.per_speed
    return draw.figure(
        title,
        traces,
        axis("Strength", range=[0.5, 25.5], tickvals=[1, 5, 10, 15, 20, 25]),
        axis(f"Speed ({scale.speed_name})", range=[-0.03 * top, 1.05 * top]),
    )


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


def endurance(
    swim: Swim,
    *,
    distance: float | None = None,
    units: str = "hexes",
    compare: Swim | None = None,
    compare_name: str = "Pinned",
) -> Figure:
    """Plot the chance of still swimming against distance, with the goal marked."""
    scale = units_of(swim.rules, units)
    far = max(horizon(each.course, distance) for each in (swim, compare or swim))
    far = _round_up(far * scale.per_hex) / scale.per_hex
    traces = stage_bands(swim, far, scale.per_hex)
    if compare is not None:
        x, y = draw.survival(compare.course, far)
        traces.append(draw.line(compare_name, x * scale.per_hex, y, OTHER, "dash", steps=True))
    x, y = draw.survival(swim.course, far)
    legend = compare is not None
    traces.append(draw.line("This swimmer", x * scale.per_hex, y, MAIN, steps=True, legend=legend))
    if distance is not None:
        chance = swim.chance_at(distance)
        goal = [float(distance) * scale.per_hex], [100 * chance]
        traces.append(draw.marks(f"Goal: {chance_text(chance)}", *goal, ALERT, "star", size=14))
    median = swim.reach(0.5)
    if math.isinf(median) or not median:
        outcome = "never fails" if median else "gets nowhere"
    elif median == swim.reach(1e-300):
        outcome = f"gets no farther than {scale.distance(median, at_most=True)}"
    else:
        outcome = f"even odds at {scale.distance(median)}"
    return draw.figure(
        f"Endurance: {outcome}" + draw.cut_note(swim.course, far),
        traces,
        axis(f"Distance ({scale.system})", range=[0, far * scale.per_hex]),
        axis("Still swimming", **PERCENT),
    )


def timeline(swim: Swim, *, distance: float | None = None, units: str = "hexes") -> Figure:
    """Plot the swim over time, with its checks."""
    scale, course = units_of(swim.rules, units), swim.course
    far = min(amount(distance or horizon(course, None), "Distance"), float(course.end))

    def points(hexes: Array) -> tuple[Array, Array]:
        return course.rounds(hexes) * scale.per_round, hexes * scale.per_hex

    traces = [
        draw.line(
            capital(stage.pace),
            *points(np.array([stage.start, min(stage.start + stage.length, far)])),
            *STAGE_STYLES[stage.pace],
        )
        for stage in swim.stages
        if stage.start < far
    ]
    if len(checks := draw.shown_checks(course, far)):
        traces.append(draw.marks("Check", *points(checks), ALERT, "x", size=7))
    traces.append(draw.marks("End", *points(np.array([far])), MAIN, "star", size=14))
    title = f"{scale.distance(far)} in {scale.time(swim.rounds_to(far))}" if far else "Gets nowhere"
    if len(checks) < course.checks_before(far):
        title += f" (the first {len(checks):,} checks are shown)"
    return draw.figure(
        title,
        traces,
        axis(f"Time ({scale.time_name})", rangemode="tozero"),
        axis(f"Distance ({scale.system})", rangemode="tozero"),
    )


def reach(swim: Swim, *, units: str = "hexes") -> Figure:
    """Plot the distance with even odds against constitution, for each wind."""
    scale = units_of(swim.rules, units)
    traces = []
    for place, wind in enumerate((*DISTINCT_WINDS, STRONGEST_SWIMMABLE + 1)):
        medians = varied(swim, constitution=ALL_SCORES, wind=wind).reach(0.5)
        ends = np.isfinite(medians)
        name = capital(wind_band(wind) if wind in DISTINCT_WINDS else f"{WINDS[wind]} or worse")
        style = draw.SERIES[place], draw.DASHES[place % 4]
        traces.append(draw.line(name, ALL_SCORES[ends], medians[ends] * scale.per_hex, *style))
    if math.isfinite(own := swim.reach(0.5)):
        point = [swim.swimmer.constitution], [own * scale.per_hex]
        traces.append(draw.marks("This swimmer", *point, MAIN))
    endless = ALL_SCORES[np.isinf(varied(swim, constitution=ALL_SCORES, wind=0).reach(0.5))]
    note = f" (constitution {endless[0]} or more never fails)" if len(endless) else ""
    return draw.figure(
        f"How far with even odds, in each wind{note}",
        traces,
        axis("Constitution", range=[0.5, 25.5]),
        axis(f"Distance ({scale.system})", rangemode="tozero"),
    )


def chance_map(swim: Swim, *, distance: float, units: str = "hexes") -> Figure:
    """Map the chance at a distance, for every strength and constitution."""
    hexes = amount(distance, "Distance")
    chances = varied(swim, strength=ALL_SCORES[:, None], constitution=ALL_SCORES).chance(hexes)
    own = [swim.swimmer.strength], [swim.swimmer.constitution]
    return draw.figure(
        f"Who can swim {units_of(swim.rules, units).distance(hexes)}",
        [
            draw.heatmap(
                "Chance (%)", ALL_SCORES, 100 * chances, colorscale="Cividis", zmin=0, zmax=100
            ),
            draw.marks("This swimmer", *own, ALERT),
        ],
        axis("Strength", range=[0.5, 25.5]),
        axis("Constitution", range=[0.5, 25.5]),
    )
