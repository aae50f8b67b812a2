"""The shared look, and the few kinds of trace. A figure here is plotly's JSON as a plain dict.

Dicts cost nothing to build, where plotly's objects take longer than the browser does to draw.
Bands and marks are traces, because shapes and annotations are slow to redraw.
"""

import math
from collections.abc import Iterable, Iterator
from html import escape, unescape
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from swimlab.core.odds import MAX_CHECKS_SHOWN, Array, Course
from swimlab.words.table import Table

if TYPE_CHECKING:
    import plotly.graph_objects as go


Settings = dict[str, Any]  # plotly's own options, of which there are hundreds


class Trace(TypedDict, total=False):
    """One line, set of marks, band, grid or set of bars, by plotly's names."""

    type: str
    name: str
    x: list[Array]
    y: list[Array]
    z: list[list[float]]
    base: list[float]
    meta: list[str]  # each point's series, where one trace holds several
    text: Array
    customdata: Array
    mode: str
    orientation: str
    line: Settings
    marker: Settings
    fill: str
    fillcolor: str
    colorscale: Array
    colorbar: Settings
    zmin: float
    zmax: float
    cliponaxis: bool
    showlegend: bool
    legendgroup: str
    hoverinfo: str
    hovertemplate: str | None


class Figure(TypedDict):
    """What every plot gives a page, and what `plotly.graph_objects.Figure` takes."""

    data: list[Trace]
    layout: Settings


# From the Okabe-Ito palette, which holds up in colour blindness, on light and on dark.
STAGE_STYLES = {
    "sprint": ("#E69F00", "dot"),
    "sustained": ("#3D9BDB", "dash"),
    "exhausted": ("#CC79A7", "solid"),
}
MAIN, OTHER, ALERT = "#009E73", "#8A8F98", "#D55E00"
SERIES = (MAIN, ALERT, "#3D9BDB", "#E69F00", "#CC79A7", OTHER)
DASHES = ("solid", "dash", "dot", "dashdot")
GLYPHS = {"circle": "●", "diamond": "◆", "star": "★", "x": "✖", "x-open": "✕"}
PERCENT: Settings = {"range": [-3, 104], "ticksuffix": "%", "dtick": 25}


def text(words: str) -> str:
    """Keep words from being read as plotly's markup, as a hover template, or as TeX."""
    return escape(words, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def tint(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), opacity)


def figure(
    title: str, traces: Iterable[Trace], x: Settings, y: Settings, **layout: object
) -> Figure:
    return {
        "data": list(traces),
        "layout": {"title": {"text": text(title)}, "xaxis": x, "yaxis": y, **layout},
    }


def plotly_figure(drawn: Figure) -> "go.Figure":
    import plotly.graph_objects as go  # pages draw the dicts, and never load this

    return go.Figure(drawn).update_layout(template="plotly_white")


def axis(title: str, **settings: object) -> Settings:
    return {"title": {"text": title}, "zeroline": False} | settings


def round_up(length: float) -> float:
    """Give a round end to an axis, so that a slider moves the curve and seldom the scale.

    >>> round_up(437), round_up(0)
    (600.0, 1.0)
    """
    if length <= 0:
        return 1.0
    power = 10.0 ** math.floor(math.log10(length))
    return power * next(step for step in (1.2, 1.6, 2, 3, 4, 6, 8, 12) if step * power >= length)


def round_up_a_little(length: float) -> float:
    """The same, for a picture that should nearly fill its frame.

    >>> round_up_a_little(437), round_up_a_little(240)
    (450.0, 250.0)
    """
    step = round_up(length) / 12
    return math.ceil(length / step) * step


def from_zero(title: str, highest: float) -> Settings:
    """Give a fixed axis with a round end, and room for a mark at 0."""
    top = round_up(1.03 * highest)
    return axis(title, range=[-0.03 * top, top])


def _trace(name: str, x: Array, y: Array, legend: bool, style: Trace) -> Trace:
    return {
        "type": "scatter",
        "name": text(name),
        "x": np.asarray(x).tolist(),
        "y": np.asarray(y).tolist(),
        "showlegend": legend,
        "hovertemplate": f"{text(name)}<br>%{{x:,.4~r}}, %{{y:,.3~r}}<extra></extra>",
        **style,
    }


def line(
    name: str,
    x: Array,
    y: Array,
    colour: str,
    dash: str = "solid",
    *,
    width: float = 2.5,
    steps: bool = False,
    legend: bool = True,
) -> Trace:
    style = {"color": colour, "dash": dash, "width": width, "shape": "hv" if steps else "linear"}
    return _trace(name, x, y, legend, Trace(mode="lines", line=style))


def marks(
    name: str, x: Array, y: Array, colour: Array, symbol: str = "circle", *, size: int = 11
) -> Trace:
    style = {"color": colour, "symbol": symbol, "size": size}
    return _trace(name, x, y, True, Trace(mode="markers", marker=style, cliponaxis=False))


def band(
    name: str, x: tuple[float, float], y: tuple[float, float], colour: str, legend: bool = True
) -> Trace:
    corners = [x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]]
    return area(name, *corners, tint(colour, 0.2), legend)


def area(name: str, x: Array, y: Array, fill: str, legend: bool = True) -> Trace:
    style = Trace(mode="none", fill="toself", fillcolor=fill, hoverinfo="skip", hovertemplate=None)
    return _trace(name, x, y, legend, style)


def heatmap(
    name: str, scores: Array, percent: Array, *, colorscale: Array, zmin: float, zmax: float
) -> Trace:
    """Draw a grid that has strength down its rows, with strength along the x axis."""
    return {
        "type": "heatmap",
        "name": name,
        "x": scores.tolist(),
        "y": scores.tolist(),
        "z": np.asarray(percent).T.tolist(),
        "colorbar": {"thickness": 10, "ticksuffix": "%", "outlinewidth": 0},
        "hovertemplate": "Strength %{x}, Constitution %{y}: %{z:.3~r}%<extra></extra>",
        "colorscale": colorscale,
        "zmin": zmin,
        "zmax": zmax,
    }


def shown_checks(course: Course, far: float) -> Array:
    """Give where checks fall before `far`, up to the most that a plot shows."""
    count = min(course.checks_on_the_way(far), MAX_CHECKS_SHOWN)
    return course.check_at(np.arange(1, count + 1))


def cut_note(course: Course, far: float) -> str:
    is_cut = course.pass_chance < 1 and course.checks_on_the_way(far) > MAX_CHECKS_SHOWN
    return f" (the first {MAX_CHECKS_SHOWN:,} checks are shown)" if is_cut else ""


def survival(course: Course, far: float) -> tuple[Array, Array]:
    """Give the corners of the chance's staircase, in percent."""
    if course.sinks:
        return np.array([0.0, far]), np.zeros(2)
    checks = shown_checks(course, far) if course.pass_chance < 1 else np.empty(0)
    x = np.append(0, checks)
    y = 100 * course.pass_chance ** np.arange(len(x))
    if len(checks) == MAX_CHECKS_SHOWN and cut_note(course, far):
        return x, y
    if course.end < far:
        return np.append(x, [course.end, far]), np.append(y, [0, 0])
    return np.append(x, far), np.append(y, y[-1])


def numbers_of(drawn: Figure) -> Table:
    """List the numbers of a swim's plot, for download.

    >>> from swimlab.answers.curves import endurance
    >>> numbers_of(endurance(sl.swim(sl.Swimmer(18, 10)))).headings
    ('Series', 'Distance (hexes)', 'Still swimming (%)')
    """
    x, y = (_heading(drawn["layout"][name]) for name in ("xaxis", "yaxis"))
    first = drawn["data"][0] if drawn["data"] else Trace()
    if "z" in first:
        cells = [
            (across, up, value)
            for up, values in zip(first["y"], first["z"], strict=True)
            for across, value in zip(first["x"], values, strict=True)
        ]
        return Table((x, y, first["name"]), cells)
    points = [row for trace in drawn["data"] if "fill" not in trace for row in _points(trace)]
    return Table(("Series", x, y), points)


def _heading(of_axis: Settings) -> str:
    unit = of_axis.get("ticksuffix")
    return unescape(str(of_axis["title"]["text"])) + (f" ({unit})" if unit else "")


def _points(trace: Trace) -> Iterator[tuple[str, float, float]]:
    names = trace.get("meta") or [trace["name"]] * len(trace["x"])
    for name, x, y in zip(names, trace["x"], trace["y"], strict=True):
        yield unescape(name), x, y
