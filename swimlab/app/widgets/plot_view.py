"""A plot for a notebook, or for a dashboard of one's own."""

import json
import zlib
from collections.abc import Iterator
from html import unescape
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from swimlab.answers.drawing import Figure, Settings, Trace, text
from swimlab.app.widgets.canvas import Canvas
from swimlab.app.widgets.controls import Live, Refused, announce
from swimlab.app.widgets.saved_copy import as_typed, picture
from swimlab.ui.figures import figure_html, has_swatch, title_of
from swimlab.ui.markup import Content

if TYPE_CHECKING:
    import plotly.graph_objects as go


Json: TypeAlias = "dict[str, Json] | list[Json] | str | float | None"

# Where plotly would read words as markup.
_WORDS = {"name", "text", "hovertext", "x", "y", "labels", "parents", "categoryarray", "ticktext"}
_AXIS = {"automargin": True, "tickangle": "auto"}  # a reader's labels may be of any length
_MARGIN = {"l": 58, "r": 18, "b": 42}
_MOST_LISTED = 12


class PlotView(Canvas):
    """A widget that shows a plotly figure, and redraws in place when `figure` is set.

    The figure may be from `sl.plots` or your own. It is drawn in the page's light or dark theme,
    not in its template, and its words are shown as typed: the only markup is <br>. The view's
    `repr` sums up the figure, with a checksum of all its points.

    >>> view = sl.PlotView(sl.plots.endurance(sl.swim(sl.Swimmer(18, 10))))
    >>> import plotly.express as px
    >>> view.figure = px.line(x=[0, 1, 2], y=[1, 0.5, 0.25], title="Tossing a coin")
    >>> print(*repr(view).splitlines()[:2], sep="\\n")
    Tossing a coin
      scatter: x 0 to 2, y 0.25 to 1
    """

    def __init__(self, figure: "go.Figure | None" = None) -> None:
        self._figure: go.Figure | None = None
        super().__init__("plot", "", self._still)
        self.figure = figure

    def _show(self, figure: "go.Figure | None") -> None:
        drawn = None if figure is None else _drawable(figure)
        self.html = figure_html(drawn) if drawn else ""
        old, self._figure, self._drawn = self._figure, figure, drawn
        self._stand_in.outdate()
        if old is not None or figure is not None:
            announce(self, "figure", old, figure)

    figure = Live(
        lambda self: self._figure,
        _show,
        help="What is shown, if anything. After changing a figure, set it again to see the change.",
    )

    def _still(self) -> Content:
        return (self._drawn and picture(self._drawn)) or as_typed(repr(self))

    def _ipython_display_(self) -> None:
        self._stand_in.display_after(self)

    def __repr__(self) -> str:
        return _summary(self._drawn) if self._drawn else "An empty plot"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, object], dict[str, object]]:
        # The base class would cut the text short.
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": repr(self)}, metadata


def _drawable(figure: object) -> Figure:
    from plotly.basedatatypes import BaseFigure
    from plotly.io.json import to_json_plotly

    if not isinstance(figure, BaseFigure):
        raise Refused(
            "PlotView shows a plotly figure, such as sl.plots.endurance(swim) gives, "
            f"and this is of type {type(figure).__name__}."
        )
    # Part by part, since the whole figure's JSON would pack its arrays as base64.
    layout = figure.layout.to_plotly_json()
    layout.pop("template", None)
    parts = {"data": [trace.to_plotly_json() for trace in figure.data], "layout": layout}
    drawn = cast(Figure, _as_typed(json.loads(to_json_plotly(parts))))
    if "legend" in layout or "showlegend" in layout or not _fits_the_caption(drawn["data"]):
        drawn["layout"] = _laid_out_by_plotly(drawn["layout"])
    return drawn


def _as_typed(value: Json, key: str = "") -> Json:
    if isinstance(value, dict):
        return {name: _as_typed(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_as_typed(each, key) for each in value]
    if isinstance(value, str) and key in _WORDS:
        # swimlab's own figures come escaped already.
        return "<br>".join(text(unescape(line)) for line in value.split("<br>"))
    return value


def _fits_the_caption(traces: list[Trace]) -> bool:
    """Say whether the legend is spelt out, as in swimlab's figures, with nothing left to plotly."""
    listed = [trace for trace in traces if trace.get("showlegend", trace["type"] != "heatmap")]
    return any("showlegend" in trace for trace in traces) and all(
        {"showlegend", "name"} <= trace.keys() and has_swatch(trace) for trace in listed
    )


def _laid_out_by_plotly(layout: Settings) -> Settings:
    axes = {"xaxis", "yaxis", *(name for name in layout if name.startswith(("xaxis", "yaxis")))}
    return {
        "showlegend": None,  # plotly decides
        **layout,
        **{name: _AXIS | layout.get(name, {}) for name in sorted(axes)},
        "margin": _MARGIN | layout.get("margin", {}) | {"t": 24},  # the title is in the caption
    }


def _summary(figure: Figure) -> str:
    series = list(dict.fromkeys(map(_series, figure["data"])))
    if (more := len(series) - _MOST_LISTED) > 1:
        series[-more:] = [f"and {more} more"]
    arrays = [
        [_rounded(point) for point in _points(values)]
        for trace in figure["data"]
        for _, values in sorted(trace.items())
        if isinstance(values, list)
    ]
    checksum = f"checksum {zlib.crc32(json.dumps(arrays).encode()):08x}"
    return "\n  ".join([title_of(figure) or "A plot", *series, checksum])


def _series(trace: Trace) -> str:
    spans = []
    for axis in ("x", "y", "z", "values"):
        if numbers := [n for n in _points(trace.get(axis)) if isinstance(n, int | float)]:
            spans.append(f"{axis} {_span(numbers, are_bars=trace['type'] == 'bar')}")
    name = unescape(trace.get("name") or trace["type"])
    return f"{name}: {', '.join(spans)}" if spans else name


def _span(numbers: list[float], *, are_bars: bool) -> str:
    if are_bars and len(numbers) <= _MOST_LISTED:
        return " ".join(map(_rounded, numbers))
    return " to ".join(dict.fromkeys(map(_rounded, (min(numbers), max(numbers)))))


def _points(values: object) -> Iterator[object]:
    if isinstance(values, list):
        for value in values:
            yield from _points(value)
    else:
        yield values


def _rounded(point: object) -> str:
    # Twice, so that a float's last digit, which varies between machines, can't tip a half over.
    return f"{round(point, 8) + 0.0:.5g}" if isinstance(point, int | float) else str(point)
