"""A figure drawn as SVG, with no browser: for the published post, and for a saved notebook."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape, unescape
from itertools import cycle
from textwrap import wrap
from typing import Any

import numpy as np

from swimlab.answers.drawing import GLYPHS, SERIES, Figure, Settings

WIDTH, PLOT_HEIGHT = 640, 240
_LETTER = 6.6  # about how wide one is
_DASHES = {"dot": "3 3", "dash": "9 6", "dashdot": "9 3 3 3"}


@dataclass(frozen=True)
class _Axis:
    settings: Settings
    names: list[str]  # if it is an axis of categories
    low: float
    high: float
    start: float  # in pixels
    end: float

    def __call__(self, value: float | str) -> float:
        number = self.names.index(value) if isinstance(value, str) else value
        share = (number - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        if False in (self.settings.get("visible"), self.settings.get("showticklabels")):
            return []
        if self.names:
            return [(self(name), name) for name in self.names]
        low, high = sorted((self.low, self.high))
        power = 10.0 ** math.floor(math.log10((high - low) / 7))
        step = next(n * power for n in (1, 2, 5, 10) if n * power >= (high - low) / 7)
        round_values = np.arange(math.ceil(low / step) * step, high + step / 1000, step)
        values = self.settings.get("tickvals") or round_values
        suffix = self.settings.get("ticksuffix", "")
        words = self.settings.get("ticktext") or [f"{round(v, 9) + 0:,g}{suffix}" for v in values]
        return [(self(value), str(each)) for value, each in zip(values, words, strict=False)]


def still_picture(figure: Figure) -> str | None:
    """Give nothing for a kind of figure that this can't draw."""
    figure = json.loads(json.dumps(figure, default=lambda array: array.tolist()))
    traces: list[Any] = [{"x": list(range(len(t.get("y", ())))), **t} for t in figure["data"]]
    if not traces or not all(map(_is_plain, traces)):
        return None
    layout = figure["layout"]
    if any(layout.get(f"{side}axis", {}).get("type") in ("log", "date") for side in "xy"):
        return None
    # Unless they say where they start, bars that share a place are stacked or set side by side.
    bars = [trace for trace in traces if trace["type"] == "bar" and "base" not in trace]
    places = [str(at) for bar in bars for at in bar.get("y" if _along(bar) == "x" else "x", ())]
    if len(set(places)) < len(places):
        return None
    try:
        return _svg(layout.get("title", {}).get("text", ""), traces, layout)
    except (ValueError, TypeError, KeyError, IndexError, ArithmeticError):
        return None  # plotly takes far more forms of data than these


def _is_plain(trace: Settings) -> bool:
    is_on_first_axes = trace.get("xaxis", "x") + trace.get("yaxis", "y") == "xy"
    return trace["type"] in _SHAPES and is_on_first_axes and "stackgroup" not in trace


def _svg(title: str, traces: list[Settings], layout: Settings) -> str:
    lines = wrap(title, 80)
    colours = [_colour(each, spare) for each, spare in zip(traces, cycle(SERIES), strict=False)]
    legend, top = _legend(traces, colours, 20 * len(lines) + 20)
    bottom = top + max(PLOT_HEIGHT, layout.get("height", 0) - 60)
    y = _axis("y", traces, layout, bottom, top)
    left = 36 + _LETTER * max((len(unescape(words)) for _, words in y.ticks()), default=0)
    x = _axis("x", traces, layout, min(left, WIDTH / 2), WIDTH - 24)
    shapes = [
        shape
        for trace, colour in zip(traces, colours, strict=True)
        for shape in _SHAPES[trace["type"]](trace, colour, x, y)
    ]
    frame = {"x": x.start - 8, "y": top - 8, "width": x.end - x.start + 16}
    return _element(
        "svg",
        _element("rect", width="100%", height="100%", fill="#fff"),
        *(_words(12, 22 + 20 * n, line, "start", font_size=15) for n, line in enumerate(lines)),
        *legend,
        *_grid(x, y),
        _element("clipPath", _element("rect", **frame, height=bottom - top + 16), id="frame"),
        _element("g", *shapes, clip_path="url(#frame)"),
        xmlns="http://www.w3.org/2000/svg",
        width=WIDTH,
        height=bottom + 48,
        viewBox=f"0 0 {WIDTH} {bottom + 48}",
        font_family="sans-serif",
        font_size=12,
    )


def _axis(side: str, traces: list[Settings], layout: Settings, start: float, end: float) -> _Axis:
    settings = layout.get(f"{side}axis", {})
    values: list[Any] = []
    room = 0.0
    for trace in traces:
        if trace["type"] == "bar" and side == _along(trace):
            values += [edge for ends in _bar_ends(trace) for edge in ends]
        else:
            values += [value for value in trace[side] if value is not None]
            room = room or (0 if trace["type"] == "scatter" else 0.5)
    names = [value for value in values if isinstance(value, str)]
    names = list(dict.fromkeys([*settings.get("categoryarray", ()), *names]))
    if names:
        return _Axis(settings, names, -0.5, len(names) - 0.5, start, end)
    room = room or 0.05 * (max(values, default=1) - min(values, default=0)) or 1
    low, high = settings.get("range") or (min(values) - room, max(values) + room)
    return _Axis(settings, names, low, high, start, end)


def _grid(x: _Axis, y: _Axis) -> Iterator[str]:
    for place, words in x.ticks():
        yield _element("path", d=f"M{place} {y.start}V{y.end}", stroke="#e4e6e9")
        yield _words(place, y.start + 14, words)
    for place, words in y.ticks():
        yield _element("path", d=f"M{x.start} {place}H{x.end}", stroke="#e4e6e9")
        yield _words(x.start - 6, place, words, "end")
    across, up = (axis.settings.get("title", {}).get("text", "") for axis in (x, y))
    yield _words((x.start + x.end) / 2, y.start + 34, across)
    yield _words(-(y.start + y.end) / 2, 14, up, transform="rotate(-90)")


def _legend(traces: list[Settings], colours: list[str], top: float) -> tuple[list[str], float]:
    """Give its entries, and where the plot may start below them."""
    keys = []
    for trace, colour in zip(traces, colours, strict=True):
        if trace["type"] == "heatmap":
            ends = zip(_shades(trace, np.array([0.0, 1.0])), _depths(trace), strict=True)
            suffix = trace.get("colorbar", {}).get("ticksuffix", "")
            keys += [("■", shade, f"{value:.3g}{suffix}") for shade, value in ends]
        elif trace.get("name") and trace.get("showlegend", True):
            keys.append((_glyph(trace), colour, trace["name"]))
    entries, left = [], 12.0
    for glyph, colour, name in keys:
        width = 32 + _LETTER * len(unescape(name))
        if left + width > WIDTH:
            left, top = 12, top + 18
        entries += [
            _words(left + 8, top, glyph, fill=colour, font_size=20),
            _words(left + 20, top, name, "start"),
        ]
        left += width
    return entries, top + 22 if keys else top


def _glyph(trace: Settings) -> str:
    if "fill" in trace or trace["type"] == "bar":
        return "■"
    if "lines" in trace.get("mode", "lines"):
        return "╍" if trace.get("line", {}).get("dash") in _DASHES else "━"
    return GLYPHS.get(str(trace.get("marker", {}).get("symbol")), "●")


def _colour(trace: Settings, spare: str) -> str:
    given = (trace.get(part, {}).get("color") for part in ("line", "marker"))
    return next((each for each in (trace.get("fillcolor"), *given) if isinstance(each, str)), spare)


def _element(name: str, *content: str, **attributes: object) -> str:
    settings = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{settings}>{''.join(content)}</{name}>"


def _words(x: float, y: float, words: object, anchor: str = "middle", **look: Any) -> str:
    text = unescape(str(words).replace("<br>", " "))
    printable = "".join(filter(str.isprintable, text))  # one control character voids the image
    look = {"fill": "#222", "text_anchor": anchor, "dominant_baseline": "central"} | look
    return _element("text", escape(printable), x=round(x, 1), y=round(y, 1), **look)


def _scatter(trace: Settings, colour: str, x: _Axis, y: _Axis) -> Iterator[str]:
    mode, line = trace.get("mode", "lines"), trace.get("line", {})
    pairs = zip(trace["x"], trace["y"], strict=False)
    points = [None if None in pair else (x(pair[0]), y(pair[1])) for pair in pairs]
    path = ""
    for before, point in zip([None, *points], points, strict=False):
        if point and point != before:
            step = "H{}V{}" if line.get("shape") == "hv" else "L{} {}"
            path += (step if before else "M{} {}").format(*point)
    if trace.get("fill") == "toself":
        yield _element("path", d=path, fill=colour)
    if "lines" in mode:
        style = {
            "stroke_width": line.get("width", 2),
            "stroke_dasharray": _DASHES.get(line.get("dash")),
        }
        yield _element("path", d=path, fill="none", stroke=line.get("color", colour), **style)
    if "markers" in mode and trace.get("marker", {}).get("opacity") != 0:
        marker = trace.get("marker", {})
        glyph, size = GLYPHS.get(str(marker.get("symbol")), "●"), marker.get("size", 8)
        look: Settings = {"fill": colour, "font_size": 1.6 * float(np.mean(size)), "stroke": "#fff"}
        for point in dict.fromkeys(filter(None, points)):
            yield _words(*point, glyph, paint_order="stroke", **look)
    if "text" in mode:
        places = np.broadcast_to(trace.get("textposition", ""), len(points))
        for point, words, place in zip(points, trace["text"], places, strict=False):
            anchor = "start" if "right" in place else "end" if "left" in place else "middle"
            lift = 10 if "top" in place else -10 if "bottom" in place else 0
            if point:
                yield _words(point[0], point[1] - lift, words, anchor)


def _along(bars: Settings) -> str:
    return "x" if bars.get("orientation") == "h" else "y"


def _bar_ends(bars: Settings) -> list[tuple[float, float]]:
    lengths = bars[_along(bars)]
    bases = np.broadcast_to(bars.get("base", 0), len(lengths)).tolist()
    return [(base, base + length) for base, length in zip(bases, lengths, strict=True)]


def _bars(trace: Settings, colour: str, x: _Axis, y: _Axis) -> Iterator[str]:
    is_flat = _along(trace) == "x"
    along, across, places = (x, y, trace["y"]) if is_flat else (y, x, trace["x"])
    half = 0.38 * abs(across(1) - across(0))
    for place, ends in zip(places, _bar_ends(trace), strict=True):
        length = along(ends[0]), along(ends[1])
        breadth = across(place) - half, across(place) + half
        yield _box(length, breadth, colour) if is_flat else _box(breadth, length, colour)


def _heatmap(trace: Settings, colour: str, x: _Axis, y: _Axis) -> Iterator[str]:
    low, high = _depths(trace)
    shades = iter(_shades(trace, (np.array(trace["z"], float).ravel() - low) / (high - low or 1)))
    for up in trace["y"]:
        for across in trace["x"]:
            yield _box((x(across - 0.5), x(across + 0.5)), (y(up - 0.5), y(up + 0.5)), next(shades))


def _depths(grid: Settings) -> tuple[float, float]:
    return grid.get("zmin", np.min(grid["z"])), grid.get("zmax", np.max(grid["z"]))


def _shades(grid: Settings, shares: Any) -> list[str]:
    from plotly.colors import convert_colors_to_same_type, get_colorscale

    scale = grid["colorscale"]
    stops, colours = zip(*(get_colorscale(scale) if isinstance(scale, str) else scale), strict=True)
    parts = np.array(convert_colors_to_same_type(list(colours), "tuple")[0]).T
    mixed = np.array([255 * np.interp(shares, stops, part) for part in parts[:3]], int).T
    return ["#{:02x}{:02x}{:02x}".format(*each) for each in mixed]


def _box(across: tuple[float, float], up: tuple[float, float], colour: str) -> str:
    path = "M{0:g} {2:g}H{1:g}V{3:g}H{0:g}".format(*across, *up)
    return _element("path", d=path, fill=colour, shape_rendering="crispEdges")


_SHAPES = {"scatter": _scatter, "scattergl": _scatter, "bar": _bars, "heatmap": _heatmap}
