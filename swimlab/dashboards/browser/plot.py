"""A plotly view that ships plotly.js once a page, and redraws in place.

plotly's own FigureWidget sends 5 MB a figure, can freeze in Voilà, and ignores the theme.
"""

import gzip
import json
import math
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from swimlab.dashboards.browser import asset
from swimlab.plots.drawing import Figure, Trace


@cache
def _plotly_js() -> bytes:
    return gzip.compress(files("plotly").joinpath("package_data/plotly.min.js").read_bytes(), 1)


class Plot(anywidget.AnyWidget):
    _esm = asset("plot.js")
    spec = traitlets.Unicode("null").tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._figure: Figure | None = None
        self._on_picture: Callable[[str], object] = lambda picture: None
        self.on_msg(self._received)

    @property
    def value(self) -> Figure | None:
        return self._figure

    @value.setter
    def value(self, figure: Figure | None) -> None:
        self.spec = _json(figure and figure | {"caption": _caption(figure)})
        self._figure = figure

    def photograph(self, figure: Figure, then: Callable[[str], object]) -> None:
        """Have the browser draw any figure as a PNG, and pass on its data URL."""
        self._on_picture = then
        self.send({"photograph": _json(figure)})

    def _received(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if "picture" in message:
            self._on_picture(message["picture"])
        else:
            self.send({"plotly": True}, [_plotly_js()])


def _json(figure: Figure | None) -> str:
    return json.dumps(figure, allow_nan=False, separators=(",", ":"), default=lambda x: x.tolist())


def _caption(figure: Figure) -> str:
    """Write the title and the legend as HTML, which wraps on a phone where plotly's would clip.

    Both were escaped when the figure was built.
    """
    keys = [
        f"<span>{_swatch(trace)}{trace['name']}</span>"
        for trace in figure["data"]
        if trace.get("showlegend")
    ]
    return f"<b>{figure['layout']['title']['text']}</b><small>{' '.join(keys)}</small>"


def _swatch(trace: Trace) -> str:
    if "line" in trace:
        style = {"solid": "solid", "dot": "dotted"}.get(trace["line"]["dash"], "dashed")
        stroke = f"{math.ceil(trace['line']['width'])}px {style} {trace['line']['color']}"
        return f'<i class="sl-stroke" style="border-top:{stroke}"></i>'
    marker = trace.get("marker", {})
    glyphs = {"circle": "●", "diamond": "◆", "star": "★", "x": "✖", "x-open": "✕"}
    colour = marker.get("color") or trace["fillcolor"].replace(",0.2)", ",0.6)")
    return f'<i style="color:{colour}">{glyphs.get(marker.get("symbol"), "■")}</i>'
