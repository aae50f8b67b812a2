"""Use every page on the pruned bundle, so that a build which lacks something fails."""

import base64
import json
import re
from html import unescape
from itertools import count

from entry import Site

from swimlab.pages.app import PAGES

DEPTH = 3  # presses from a page's opening view
BUTTON = re.compile(r"<button ([^>]*)>")
ATTRIBUTE = re.compile(r"data-(\w+)='([^']*)'")
UPLOAD = base64.b64encode("Name,Str,Con\nZoë,9,9".encode("utf-16")).decode()
_ids = count()


def rehearse() -> None:
    for page in PAGES:
        Site("", "./", page.name, "", is_embedded=True)
        site = Site("", "./", page.name, "", is_embedded=False)
        _press_all(site, set(), DEPTH)


def _press_all(site: Site, pressed: set[tuple[str, str]], depth: int) -> None:
    store, buttons = site.app.visit.store, _buttons(site.app.html)
    start = store.state
    new = [button for button in buttons if button not in pressed]
    pressed.update(new)
    for name, value in new:
        store.state = start
        site.app.act(lambda: None)
        message = {"id": str(next(_ids)), "kind": "act", "name": name, "value": json.loads(value)}
        site.receive(json.dumps(message))
        if "inside swimlab" in site.app.error:
            raise RuntimeError(f"{name}: {site.app.error} See UNUSED in web/python/packing.py.")
        if depth > 1:
            _press_all(site, pressed, depth - 1)


def _buttons(html: str) -> list[tuple[str, str]]:
    found = [{k: unescape(v) for k, v in ATTRIBUTE.findall(b)} for b in BUTTON.findall(html)]
    return [
        (data.get("name") or data["act"], data.get("value", json.dumps(UPLOAD)))
        for data in found
        if data.keys() & {"name", "act"}
    ]
