"""A plot for a notebook, or for a dashboard of one's own."""

import json
from html import unescape
from itertools import cycle
from typing import TYPE_CHECKING, TypeAlias, cast

from swimlab.answers.drawing import SERIES, Figure, Settings, Trace, text
from swimlab.app.widgets.canvas import Canvas
from swimlab.app.widgets.controls import Live, Refused, announce
from swimlab.app.widgets.saved_copy import summary
from swimlab.ui.figures import figure_html, has_swatch

if TYPE_CHECKING:
    import plotly.graph_objects as go


Json: TypeAlias = "dict[str, Json] | list[Json] | str | float | None"

# Where plotly would read words as markup.
_WORDS = {"name", "text", "hovertext", "x", "y", "labels", "parents", "categoryarray", "ticktext"}
_AXIS = {"automargin": True, "tickangle": "auto"}  # a reader's labels may be of any length
_MARGIN = {"l": 58, "r": 18, "b": 42}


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
        super().__init__("plot", "", lambda: ("", [self._drawn] if self._drawn else []))
        self.figure = figure

    def _show(self, figure: "go.Figure | None") -> None:
        drawn = None if figure is None else _drawable(figure)
        self.html = figure_html(drawn) if drawn else ""
        old, self._figure, self._drawn = self._figure, figure, drawn
        if old is not None or figure is not None:
            announce(self, "figure", old, figure)

    figure = Live(
        lambda self: self._figure,
        _show,
        help="What is shown, if anything. After changing a figure, set it again to see the change.",
    )

    def __repr__(self) -> str:
        return summary(self._drawn) if self._drawn else "An empty plot"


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
    _style_added_lines(drawn["data"])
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


def _style_added_lines(traces: list[Trace]) -> None:
    """Give a plain line that was added to one of our figures a steady colour, and its legend."""
    if not any("showlegend" in trace for trace in traces):
        return
    added = [t for t in traces if t["type"] == "scatter" and "showlegend" not in t]
    for trace, colour in zip(added, cycle(SERIES[2:]), strict=False):
        if not trace.keys() & {"marker", "fill"}:
            trace["line"] = {"color": colour, "dash": "solid", "width": 2, **trace.get("line", {})}
            trace["showlegend"] = "name" in trace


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
