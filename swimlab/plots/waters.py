"""Plots for the table: a river from above, time afloat, and loads."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from swimlab.core.currents import Crossing
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import maximum_load
from swimlab.core.treading import Tread
from swimlab.core.tunables import SCORES
from swimlab.documents.party import names_of
from swimlab.plots import drawing as draw
from swimlab.plots.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.plots.swims import horizon
from swimlab.wording.numbers import amount
from swimlab.wording.text import capital

MAX_DRAWN = 12


def _everyone(given: Any) -> list[Any]:
    everyone = list(given) if isinstance(given, Sequence) else [given]
    if not everyone:
        raise ValueError("There is nobody to plot.")
    return everyone


def _cut(members: Sequence[object]) -> str:
    return f" (the first {MAX_DRAWN} are shown)" if len(members) > MAX_DRAWN else ""


def afloat(
    treading: Tread | Sequence[Tread], *, rounds: float | None = None, units: str = "hexes"
) -> Figure:
    """Plot the chance of being afloat against time, for one character or several."""
    everyone = _everyone(treading)
    shown, scale = everyone[:MAX_DRAWN], units_of(everyone[0].rules, units)
    far = max(horizon(each.course, rounds) for each in shown)
    names, traces = names_of(tuple(each.swimmer for each in shown)), []
    for place, (name, each) in enumerate(zip(names, shown, strict=True)):
        x, y = draw.survival(each.course, far)
        style = draw.SERIES[place % 6], draw.DASHES[place % 4]
        traces.append(draw.line(name, x * scale.per_round, y, *style, steps=True))
    if rounds is not None:
        help_comes = [amount(rounds, "Time") * scale.per_round] * 2
        traces.append(draw.line("Help comes", help_comes, [0, 100], OTHER, "dot"))
    note = max(draw.cut_note(each.course, far) for each in shown)
    return draw.figure(
        f"Time afloat, treading water{_cut(everyone)}{note}",
        traces,
        axis(f"Time ({scale.time_name})", range=[0, far * scale.per_round]),
        axis("Still afloat", **PERCENT),
    )


def river(
    crossing: Crossing | Sequence[Crossing], *, hazard: float | None = None, units: str = "hexes"
) -> Figure:
    """Map a river from above, with each path, its stages, its checks and its landing place."""
    everyone = _everyone(crossing)
    first, shown = everyone[0], everyone[:MAX_DRAWN]
    scale = units_of(first.swim.rules, units)
    k, width = scale.per_hex, first.width * scale.per_hex
    traces = [draw.marks("Start", [0], [0], OTHER)]
    names = names_of(tuple(each.swim.swimmer for each in shown))
    for place, (name, each) in enumerate(zip(names, shown, strict=True)):
        if each.possible:
            traces += _path(each, k)
            label, colour = (name, draw.SERIES[place % 6]) if shown[1:] else ("Landing", MAIN)
            traces.append(draw.marks(label, [each.drift * k], [width], colour, "star", size=15))
    if first.landing is not None and not all(each.possible for each in shown):
        traces.append(draw.marks("Out of reach", [first.landing * k], [width], ALERT, "x-open"))
    downstream = [x for trace in traces for x in trace["x"]]
    if hazard is not None:
        downstream.append(amount(hazard, "Hazard") * k)
    pad = 0.08 * max(max(downstream) - min(downstream), width, k)
    banks = (0, width) if width else (-pad, pad)
    if hazard is not None:
        traces.append(draw.line("Hazard", [downstream[-1]] * 2, banks, ALERT, width=5))
    span = min(downstream) - pad, max(downstream) + pad
    seen = set()
    for trace in traces:
        trace["showlegend"] = trace["name"] not in seen
        seen.add(trace["name"])
    note = max(
        draw.cut_note(each.swim.course, each.swum) if each.possible else "" for each in shown
    )
    flow = "flowing left to right" if first.current else "with no current"
    return draw.figure(
        f"The water from above, {flow}{_cut(everyone)}{note}",
        [draw.band("Water", span, banks, STAGE_STYLES["sustained"][0], legend=False), *traces],
        axis(f"Downstream ({scale.system})", range=span),
        axis(f"Across ({scale.system})"),
    )


def _path(crossing: Crossing, per_hex: float) -> list[Trace]:
    traces = []
    for stage in crossing.swim.stages:
        if stage.start < crossing.swum:
            ends = np.array([stage.start, min(stage.start + stage.length, crossing.swum)])
            x, y = np.multiply(crossing.position(ends), per_hex)
            traces.append(draw.line(capital(stage.pace), x, y, *STAGE_STYLES[stage.pace], width=3))
    if len(checks := draw.shown_checks(crossing.swim.course, crossing.swum)):
        x, y = np.multiply(crossing.position(checks), per_hex)
        traces.append(draw.marks("Check", x, y, ALERT, "x", size=7))
    return traces


def load_limit(rules: Rules, strength: int, body_weight: float, pounds: float) -> Figure:
    share = float(rules["limits.encumbrance_percent"]) / 100
    limits = [share * maximum_load(strength=s, body_weight=body_weight) for s in SCORES]
    return draw.figure(
        "Above the line, the character sinks",
        [
            draw.line("Most that can be carried", SCORES, limits, MAIN),
            draw.marks("This character", [strength], [pounds], ALERT),
        ],
        axis("Strength"),
        axis("Load (pounds)", rangemode="tozero"),
    )
