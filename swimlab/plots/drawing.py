"""The shared look, and the few kinds of trace. A figure here is plotly's JSON as a plain dict.

Dicts cost nothing to build, where plotly's objects take longer than the browser does to draw.
Bands and marks are traces, because shapes and annotations are slow to redraw.
"""

from collections.abc import Iterable
from html import escape, unescape
from typing import Any

import numpy as np

from swimlab.core.course import MAX_CHECKS_SHOWN, Course
from swimlab.wording.table import Table

Figure = dict[str, Any]
Trace = dict[str, Any]

# From the Okabe-Ito palette, which holds up in colour blindness, on light and on dark.
STAGE_STYLES = {
    "sprint": ("#E69F00", "dot"),
    "sustained": ("#3D9BDB", "dash"),
    "exhausted": ("#CC79A7", "solid"),
}
MAIN, OTHER, ALERT = "#009E73", "#8A8F98", "#D55E00"
SERIES = (MAIN, ALERT, "#3D9BDB", "#E69F00", "#CC79A7", OTHER)
DASHES = ("solid", "dash", "dot", "dashdot")
PERCENT = {"range": [-3, 104], "ticksuffix": "%", "dtick": 25}


def text(words: str) -> str:
    """Keep words from being read as plotly's markup, as a hover template, or as TeX."""
    return escape(words, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def tint(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), opacity)


def figure(
    title: str, traces: Iterable[Trace], x: dict[str, Any], y: dict[str, Any], **layout: Any
) -> Figure:
    return {
        "data": list(traces),
        "layout": {"title": {"text": text(title)}, "xaxis": x, "yaxis": y, "dragmode": False}
        | layout,
    }


def axis(title: str, **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "fixedrange": True, "zeroline": False} | settings


def _trace(name: str, x: Any, y: Any, legend: bool, **style: Any) -> Trace:
    return {
        "type": "scatter",
        "name": text(name),
        "x": np.asarray(x).tolist(),
        "y": np.asarray(y).tolist(),
        "showlegend": legend,
        "hovertemplate": f"{text(name)}<br>%{{x:,.4~r}}, %{{y:,.3~r}}<extra></extra>",
    } | style


def line(
    name: str,
    x: Any,
    y: Any,
    colour: str,
    dash: str = "solid",
    *,
    width: float = 2.5,
    steps: bool = False,
    legend: bool = True,
) -> Trace:
    style = {"color": colour, "dash": dash, "width": width, "shape": "hv" if steps else "linear"}
    return _trace(name, x, y, legend, mode="lines", line=style)


def marks(
    name: str, x: Any, y: Any, colour: Any, symbol: str = "circle", *, size: int = 11
) -> Trace:
    style = {"color": colour, "symbol": symbol, "size": size}
    return _trace(name, x, y, legend=True, mode="markers", marker=style, cliponaxis=False)


def band(
    name: str, x: tuple[float, float], y: tuple[float, float], colour: str, legend: bool = True
) -> Trace:
    corners = [x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]]
    style = {"fill": "toself", "fillcolor": tint(colour, 0.2), "hoverinfo": "skip"}
    return _trace(name, *corners, legend, mode="none", **style) | {"hovertemplate": None}


def heatmap(name: str, scores: Any, percent: Any, **scale: Any) -> Trace:
    """Draw a grid that has strength down its rows, with strength along the x axis."""
    return {
        "type": "heatmap",
        "name": name,
        "x": scores.tolist(),
        "y": scores.tolist(),
        "z": np.asarray(percent).T.tolist(),
        "colorbar": {"thickness": 10, "ticksuffix": "%", "outlinewidth": 0},
        "hovertemplate": "Strength %{x}, constitution %{y}: %{z:.3~r}%<extra></extra>",
    } | scale


def shown_checks(course: Course, far: float) -> Any:
    """Give where checks fall before `far`, up to the most that a plot shows."""
    count = min(course.checks_before(min(far, course.end)), MAX_CHECKS_SHOWN)
    return course.check_at(np.arange(1, count + 1))


def cut_note(course: Course, far: float) -> str:
    is_cut = (
        course.pass_chance < 1 and course.checks_before(min(far, course.end)) > MAX_CHECKS_SHOWN
    )
    return f" (the first {MAX_CHECKS_SHOWN:,} checks are shown)" if is_cut else ""


def survival(course: Course, far: float) -> tuple[Any, Any]:
    """Give the corners of the chance's staircase, in percent."""
    checks = shown_checks(course, far) if course.pass_chance < 1 else np.empty(0)
    x = np.append(0, checks)
    y = 100 * course.pass_chance ** np.arange(len(x))
    if cut_note(course, far):
        return x, y
    if course.end < far:
        return np.append(x, [course.end, far]), np.append(y, [0, 0])
    return np.append(x, far), np.append(y, y[-1])


def numbers_of(drawn: Figure) -> Table:
    """List a figure's numbers, for download."""
    x, y = (drawn["layout"][name]["title"]["text"] for name in ("xaxis", "yaxis"))
    rows: list[tuple[object, ...]] = []
    for trace in drawn["data"]:
        name = unescape(trace["name"])
        if trace["type"] == "heatmap":
            cells = [
                (across, up, value)
                for up, values in zip(trace["y"], trace["z"], strict=True)
                for across, value in zip(trace["x"], values, strict=True)
            ]
            return Table((x, y, name), cells)
        if "fill" not in trace:
            rows += [(name, *point) for point in zip(trace["x"], trace["y"], strict=True)]
    return Table(("Series", x or "x", y or "What"), rows)
