"""The one widget with a script of its own. It shows markup, and ships plotly.js once a page."""

import gzip
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files

import anywidget
import traitlets

from swimlab.answers.drawing import Figure

Shown = tuple[str, Sequence[Figure]]  # the words and the plots, for a saved notebook

_SCRIPTS = ("morph", "plot", "memory", "address", "files", "line", "app", "widget")
_BROWSER = files("swimlab.ui") / "browser"


def _script() -> str:
    # anywidget takes a single module, so the files are joined, without their imports of each other.
    text = "\n".join((_BROWSER / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return re.sub(r"^import .*\n", "", text, flags=re.MULTILINE)


def _styles() -> str:
    sheets = sorted((each for each in _BROWSER.iterdir() if each.name.endswith(".css")), key=str)
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


@cache
def _plotly_js() -> bytes:
    return gzip.compress((files("plotly") / "package_data/plotly.min.js").read_bytes(), 1)


class Canvas(anywidget.AnyWidget):
    _esm = _script()
    _css = _styles()
    kind = traitlets.Unicode().tag(sync=True)  # "app", "page" or "plot"
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, kind: str, html: str, shown: Callable[[], Shown]) -> None:
        super().__init__(kind=kind, html=html)
        self.shown = shown
        self.on_msg(self._asked)

    def _asked(self, _: object, message: Mapping[str, object], buffers: object) -> None:
        if "plotly" in message:
            self.send({"plotly": True}, [_plotly_js()])
