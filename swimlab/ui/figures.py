"""A figure as markup: a caption, and an element that browser/plot.js draws in."""

import json
import math
from html import unescape

from swimlab.answers.drawing import GLYPHS, Figure, Trace
from swimlab.ui.markup import Html, tag


def figure_json(figure: Figure) -> str:
    return json.dumps(figure, allow_nan=False, separators=(",", ":"), default=lambda x: x.tolist())


def title_of(figure: Figure) -> str:
    return unescape(figure["layout"].get("title", {}).get("text", "").replace("<br>", " "))


def figure_html(figure: Figure, *, name: str | None = None) -> Html:
    """The title and the legend are HTML, which wraps on a phone where plotly's would clip.

    A layout with a `showlegend` of its own leaves the legend to plotly.
    """
    keys = [
        tag("span", _swatch(trace), unescape(trace["name"]), data_group=trace.get("legendgroup"))
        for trace in figure["data"]
        if trace.get("showlegend") and "showlegend" not in figure["layout"]
    ]
    height = figure["layout"].get("height")
    has_caption = "title" in figure["layout"] or bool(keys)
    return tag(
        "figure.plot",
        has_caption and tag("figcaption.caption", tag("b", title_of(figure)), tag("small", keys)),
        tag(
            "swim-plot",
            role="group",
            aria_label=title_of(figure) or "A plot",
            style=height and f"height:{height}px",
            data_name=name,
            data_figure=figure_json(figure),
        ),
    )


def has_swatch(trace: Trace) -> bool:
    """Say whether a trace states all that its entry in the caption's legend needs."""
    if "line" in trace and "fillcolor" not in trace:
        return {"dash", "width", "color"} <= trace["line"].keys()
    return "fillcolor" in trace or isinstance(trace.get("marker", {}).get("color"), str)


def _swatch(trace: Trace) -> Html:
    if "fillcolor" in trace:
        return tag("i.patch", style=f"background:{trace['fillcolor']}")
    if "line" in trace:
        line = trace["line"]
        style = {"solid": "solid", "dot": "dotted"}.get(line["dash"], "dashed")
        stroke = f"{min(math.ceil(line['width']), 8)}px {style} {line['color']}"
        return tag("i.stroke", style=f"border-top:{stroke}")
    marker = trace["marker"]
    return tag("i", GLYPHS.get(marker.get("symbol", ""), "■"), style=f"color:{marker['color']}")
