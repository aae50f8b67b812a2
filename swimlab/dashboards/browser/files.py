"""Buttons that download, copy and upload. FileLink fails in Voilà, and FileUpload has no limit."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from swimlab.dashboards.browser import asset
from swimlab.wording.files import MAX_BYTES


class _FileButton(anywidget.AnyWidget):
    _esm = asset("files.js")
    kind = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    max_bytes = traitlets.Int(MAX_BYTES).tag(sync=True)


class Export(_FileButton):
    """Downloads as `filename`, or copies if there is none. `make` gives None if it has failed."""

    def __init__(
        self, label: str, make: Callable[[], str | None], filename: str = "", *, rich: bool = False
    ) -> None:
        super().__init__(label=label, kind="download" if filename else "copy")
        self._make, self._details = make, {"filename": filename, "rich": rich}
        self.on_msg(self._clicked)

    def _clicked(self, _: object, message: dict[str, Any], buffers: object) -> None:
        text = self._make()
        self.send(message | self._details, [] if text is None else [text.encode()])


class Upload(_FileButton):
    def __init__(self, label: str, receive: Callable[[bytes], object]) -> None:
        super().__init__(label=label, kind="upload")
        self.on_msg(lambda _, message, buffers: receive(b"".join(buffers)))
