"""What a saved or exported notebook shows in a widget's place.

A widget is nothing without its kernel, and JupyterLab won't fall back on another form of the same
output. So a second output holds pictures and words, and is hidden while the widget lives. It is
never updated: nbval sees no updates, so it would find that the saved notebook differs.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from swimlab.answers.drawing import Figure, Trace
from swimlab.answers.still_picture import still_picture
from swimlab.app.widgets.canvas import Canvas, Shown
from swimlab.ui.figures import title_of
from swimlab.ui.markup import Html, tag

# The output before the copy is the widget, or else its text, or "model not found".
_STYLE = Html("""
.jp-OutputArea-child:has(.sl-live) + .jp-OutputArea-child:has(.sl-saved-copy),
.jp-OutputArea-child:has(+ * .sl-saved-copy):not(:has(.sl-live, .icon-error, img)),
.jp-OutputArea-child:has(~ * .sl-saved-copy):has(> .jupyter-widgets):not(:has(> * > *)) {
  display: none !important
}
.sl-saved-copy img { max-width: 100% }
.jp-LabShell .sl-saved-copy { animation: sl-wait 1s step-end }
@keyframes sl-wait { from { visibility: hidden } }
""")
_MOST_LISTED = 12


def _canvases(widget: w.Widget) -> Iterator[Canvas]:
    if isinstance(widget, Canvas):
        yield widget
    elif isinstance(widget, w.Box):
        for child in widget.children:
            yield from _canvases(child)


def _display_with_a_copy(widget: w.Widget) -> None:
    """Show a plot, a dashboard, or any box that has some inside."""
    # Voilà's own page is never saved.
    shown = [each.shown() for each in _canvases(widget) if each.kind != "app"]
    if not shown:
        raise NotImplementedError  # which tells IPython to show the widget as usual
    bundle = widget._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    # nbval compares this text first, so a failure says in words which curve has changed.
    lines = [line for words, figures in shown for line in (words, *map(summary, figures)) if line]
    display(data | {"text/plain": "\n".join(lines)}, raw=True)
    display({"text/html": str(saved_copy(shown))}, raw=True)


def saved_copy(shown: Iterable[Shown]) -> Html:
    parts = [(words and _as_typed(words), map(_picture, figures)) for words, figures in shown]
    return tag(
        "div.saved-copy",
        tag("div", parts, **{"class": "tex2jax_ignore mathjax_ignore"}),
        tag("p", tag("small", "This is a still picture. Run the notebook to use it.")),
        tag("style", _STYLE),
    )


def _picture(figure: Figure) -> Html:
    svg = still_picture(figure)
    if svg is None:
        return _as_typed(summary(figure))
    address = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return tag("img", src=address, alt=title_of(figure) or "A plot")


def _as_typed(text: str) -> Html:
    return tag("pre", text, style="white-space: pre-wrap; word-break: normal")


def summary(figure: Figure) -> str:
    """Sum up each series, and end in a checksum of all the points."""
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


def copy_when_displayed() -> None:
    """Have a kernel add the copy. A terminal has no widgets, and needs none."""
    shell: Any = get_ipython()
    if hasattr(shell, "kernel"):
        for kind in (Canvas, w.Box):
            shell.display_formatter.ipython_display_formatter.for_type(kind, _display_with_a_copy)
