"""A tab with no browser: it speaks to the app as browser/app.js does, and reads its HTML."""

import base64
import itertools
import json
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup

from swimlab.app.app import App
from swimlab.app.links import Host

LOCAL = Host("local", "http://127.0.0.1:8866/")
_IDS = itertools.count()


class Tab:
    """Tabs that are given the same `storage` are in the same browser."""

    def __init__(self, page="explorer", *, storage=None, link=None, host=LOCAL, **given):
        self.storage = {} if storage is None else storage
        self.host, self.given, self.known, self.frame = host, given, {}, {}
        self.open(page, link)

    def open(self, page, link=None, *, is_reload=False, view=0):
        """Go to an address in this tab, which starts a new kernel."""
        self.app = App(page, self.host, given=self.given, link=link)
        snapshot = self.frame.get("snapshot")
        return self.send("hello", snapshot=snapshot, is_reload=is_reload, view=view)

    def reload(self, frame=None):
        """Load this tab's address again, or go Back to that of an earlier frame."""
        frame = frame or self.frame
        link = parse_qs(urlsplit(frame["address"]).query).get("state", [None])[0]
        return self.open(frame["page"], link, is_reload=True, view=frame.get("view", 0))

    def send(self, kind, **message):
        changed = [slot for slot, text in self.storage.items() if text != self.known.get(slot)]
        if changed or kind == "hello":
            message |= {"stored": dict(self.storage), "changed": changed}
        message |= {"kind": kind, "id": str(next(_IDS))}
        self.frame = json.loads(json.dumps(self.app.receive(json.loads(json.dumps(message)))))
        self.storage.update(self.frame["remember"])
        self.known, self._soup = dict(self.storage), None
        assert "went wrong inside" not in self.error, self.error
        return self

    def do(self, outcome):
        """Act as a button with this outcome would."""
        self.send("memory").app.act(lambda: outcome)
        return self.send("memory")

    @property
    def soup(self):
        self._soup = self._soup or BeautifulSoup(self.frame["html"], "html.parser")
        return self._soup

    @property
    def text(self):
        return " ".join(self.soup.get_text(" ").split())

    @property
    def headline(self):
        return self.app.screen.view.answer.headline

    @property
    def error(self):
        return self.app.error

    def __getitem__(self, field):
        return self.app.visit.state[field]

    def figures(self):
        return [json.loads(plot["data-figure"]) for plot in self.soup("swim-plot")]

    def box(self, label):
        found = self.soup.find(["input", "select", "textarea"], attrs={"aria-label": label})
        assert found, f"no box {label!r} in: {self.text}"
        return found

    def shown(self, label):
        box = self.box(label)
        if box.name == "select":
            return box.find(selected=True).text
        if box.name == "textarea":
            return box.text.removeprefix("\n")
        return box.has_attr("checked") if box["type"] == "checkbox" else box["value"]

    def set(self, label, value):
        """Type, slide or tick. A menu takes the words of an option."""
        box = self.box(label)
        if box.name == "select":
            value = json.loads(next(o for o in box("option") if o.text.startswith(value))["value"])
        elif box.get("type") in ("text", None):
            value = str(value)
        return self.send("act", name=box["data-name"], value=value)

    def drag(self, label, *values):
        """Press a slider, move it through some values, and let go."""
        name, press = self.box(label)["data-name"], next(_IDS) + 1
        for value in values:
            self.send("act", name=name, value=value, drag=press)
        return self

    def button(self, words):
        """Find a button by its name, or else by how that begins."""
        named = [(each.get("aria-label") or each.text, each) for each in self.soup("button")]
        found = [b for n, b in named if n == words] or [b for n, b in named if n.startswith(words)]
        assert found, f"no button {words!r} in: {[name for name, _ in named]}"
        return found[0]

    def click(self, words):
        button = self.button(words)
        assert not button.has_attr("disabled"), f"{words!r} is disabled"
        return self.press(button)

    def press(self, button):
        if button.has_attr("data-name"):
            return self.send(
                "act", name=button["data-name"], value=json.loads(button["data-value"])
            )
        return self.send("act", name=button["data-act"])

    def share(self):
        """Open whichever fold holds the link."""
        for fold in ("Share this view", "More ways"):
            if fold in self.text and "Open a link" not in self.text:
                self.click(fold)
        return self

    def go(self, title):
        return self.send("go", name=self.soup.find("a", string=title)["data-page"])

    def download(self, words):
        """Give the text of whatever a button downloads, copies or prints."""
        return self.click(words).frame["file"]["text"]

    def upload(self, words, content):
        data = base64.b64encode(content).decode()
        return self.send("act", name=self.button(words)["data-act"], value=data)

    def wait(self):
        """Let any work in slices run to its end."""
        while soon := self.soup.find(attrs={"data-soon": True}):
            self.send("act", name=soon["data-soon"])
        return self
