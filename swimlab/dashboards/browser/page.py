"""The dashboard's line to the page around it: styles, the address, and the browser's memory."""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget

from swimlab.dashboards.browser import asset

Stored = Mapping[str, str]


class Page(anywidget.AnyWidget):
    _esm = asset("page.js")
    _css = asset("controls.css") + asset("layout.css")

    def __init__(self, on_first_visit: Callable[[Stored], object]) -> None:
        super().__init__()
        self._waiting = [on_first_visit]
        self.on_msg(self._received)

    def recall(self, then: Callable[[Stored], object]) -> None:
        """Ask what the browser remembers now: another tab may have changed it."""
        self._waiting.append(then)
        self.send({"recall": True})

    def store(self, slot: str, text: str) -> None:
        self.send({"slot": slot, "text": text})

    def follow(self, state: str) -> None:
        """Put the state in the address, or take it out if it is empty."""
        self.send({"state": state})

    def _received(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if "stored" not in message:
            self.send({"alive": True})
            return
        while self._waiting:
            self._waiting.pop(0)(message["stored"])
