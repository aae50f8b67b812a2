"""The pages as the browser meets them: a message comes in, and a whole frame goes back."""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, TypedDict

import numpy as np

from swimlab.app import returning
from swimlab.app.frame import LINE_TO_RUN, framed
from swimlab.app.links import Host
from swimlab.app.older import Values
from swimlab.app.sharing import sharing
from swimlab.app.visit import HAS_BACKUP, Visit
from swimlab.core.modifiers import check_groups
from swimlab.ui.fields import AnyField, Changes, Data
from swimlab.ui.figures import figure_json, title_of
from swimlab.ui.markup import Html
from swimlab.ui.page import Page
from swimlab.ui.screen import Elsewhere, File, Outcome, Screen
from swimlab.ui.shared_fields import RULES
from swimlab.ui.store import SAID, Store


class Message(TypedDict, total=False):
    """What browser/app.js sends."""

    id: str
    kind: Literal["hello", "act", "export", "go", "memory"]
    name: str  # of a control, a button or a page
    value: object
    drag: float  # the same for every move of a slider, from its press to its release
    stored: dict[str, str]  # the browser's memory
    changed: list[str]  # the slots that someone else has written
    clashes: list[str]  # and those of them that this tab has changed too
    snapshot: str
    is_reload: bool
    view: int  # that Back, Forward or a reload has come to


class Frame(TypedDict, total=False):
    id: str
    html: str
    remember: dict[str, str]
    file: dict[str, object]
    # Only for an app, which has the window to itself:
    page: str
    title: str
    address: str
    view: int
    snapshot: str


class App:
    """The one thing that changes: it holds the latest visit, and the drawing of it."""

    def __init__(
        self,
        page: str,
        host: Host,
        *,
        given: Mapping[str, object] = {},
        link: str | None = None,
        around: Callable[[Screen, Visit], Html] = framed,
        pages: Sequence[Page] | None = None,
    ) -> None:
        if pages is None:
            from swimlab.app.pages import PAGES

            pages = PAGES
        visit = Visit.start(pages, {each.name: each for each in pages}[page], host)
        self.visit = visit.offered(visit.named(given))
        self._around, self._has_met_browser = around, False
        self._last: Frame = {}
        self._unsent: dict[str, str] = {}  # for the browser to remember
        self.act(lambda: _linked_to(self.visit, link) if link else None)

    @property
    def error(self) -> str:
        return " ".join(dict.fromkeys(filter(None, [self.visit.complaint, *self.screen.errors])))

    def summary(self) -> str:
        """Sum up the page in text, which is all of it that nbval can see."""
        view = self.screen.view
        lines = self.error, str(view.answer), title_of(view.figure) if view.figure else ""
        return "\n".join(filter(None, lines))

    def update(self, values: Values) -> None:
        """Set controls for a program: all of them, or else raise a ValueError and set none."""
        visit, changes = replace(self.visit, complaint=""), self.visit.named(values)
        store = _checked(visit.store, changes)
        if self._has_met_browser:
            visit = visit.edited(store)
        else:  # neither the browser's memory nor a tab's last state may override these
            keys = (k for k in store.fields if k in changes or store.state.differs(visit.state, k))
            visit = visit.offered({key: store.state[key] for key in keys})
        self._show(visit, known_errors=self.screen.errors)

    def put(self, key: AnyField, value: object) -> None:
        """Set a control through its box if that is in sight, so that a bad value shows there."""
        if self.screen.boxes.get(key.name) is key:
            self.act(partial(self.screen.handlers[key.name], value))
        else:
            self.act(partial(_checked, self.visit.store, {key: value}))

    def act(self, action: Callable[[], Outcome], drag: float | None = None) -> File | None:
        """Do something and draw the page, or else keep the visit as it was, and say why."""
        before = self.visit
        try:
            outcome = action()
            visit = _after(before, outcome)
            if drag and visit.store.history != before.store.history:
                visit = visit.edited(visit.store.dragged(drag))
            self._show(replace(visit, complaint=""))
            return outcome if isinstance(outcome, File) else None
        except ValueError as error:
            complaint = str(error)
        except Exception as error:
            logging.getLogger("swimlab").exception("swimlab failed")
            complaint = f"Something went wrong inside swimlab ({error!r}). Please report it."
        self._show(replace(before, complaint=complaint))
        return None

    def receive(self, message: Message) -> Frame:
        # A message is sent again if its answer is slow, and must not be acted on twice.
        if message["id"] != self._last.get("id"):
            file = self._answer(message)
            self._last = self.frame() | {"id": message["id"]}
            if file:
                picture = file.picture and figure_json(file.picture)
                self._last["file"] = vars(file) | {"picture": picture}
        return self._last

    def frame(self) -> Frame:
        visit = self.visit
        frame = Frame(html=self.html)
        if self._has_met_browser:
            unsent, self._unsent = self._unsent, {}
            frame["remember"] = {slot: unsent[slot] for slot in unsent.keys() - visit.memory.held}
        if self._has_met_browser and visit.host.is_app:
            frame["page"], frame["title"] = visit.page.name, f"swimlab: {visit.page.title}"
            frame["address"] = visit.host.address(visit.page, visit.link_code(self.screen))
            frame["view"], frame["snapshot"] = visit.view, returning.snapshot(visit)
        return frame

    def _answer(self, message: Message) -> File | None:
        if message["kind"] == "hello":
            self._hello(message)
            return None
        if "stored" in message:
            # Another tab's work comes in first, so that this edit builds on it.
            news = {slot: message["stored"][slot] for slot in message["changed"]}
            self.act(lambda: _hearing(self.visit, news, message.get("clashes", ())))
        if message["kind"] == "go":
            return self.act(lambda: _gone(self.visit, message["name"], message.get("view")))
        if handler := self.screen.handlers.get(message.get("name", "")):
            return self.act(partial(handler, message.get("value")), message.get("drag"))
        return None

    def _hello(self, message: Message) -> None:
        visit, stored = self.visit, message["stored"]
        snapshot = message.get("snapshot")
        old_view = message.get("view", -1) if message.get("is_reload") else None
        if self._has_met_browser:  # the same cell, shown again
            self.act(lambda: _hearing(visit, stored, ()))
        else:
            self._has_met_browser = True
            changed = message["changed"]
            self.act(lambda: returning.arrived(visit, stored, changed, snapshot, old_view))
        # Why a link was refused is still news, unless the tab is back on what it had before.
        if visit.complaint and not (snapshot and old_view is not None):
            self._show(replace(self.visit, complaint=visit.complaint))

    def _show(self, visit: Visit, *, known_errors: Collection[str] | None = None) -> None:
        """Draw a visit, and make it the latest only if that works, with no error but those."""
        texts: dict[str, str] = {}
        if self._has_met_browser:
            memory, texts = visit.memory.written()
            visit = replace(visit, memory=memory)
        screen, html = self._drawn(visit)
        if screen.outdated:
            visit = visit.edited(visit.store.forgetting(screen.outdated))
            screen, html = self._drawn(visit)
        for error in screen.errors:
            if known_errors is not None and error not in known_errors:
                raise ValueError(error)
        self.visit, self.screen, self.html = visit, screen, html
        self._unsent |= texts

    def _drawn(self, visit: Visit) -> tuple[Screen, Html]:
        screen = visit.screen(partial(sharing, visit, partial(_pasted, visit)))
        return screen, self._around(screen, visit)


def _after(visit: Visit, outcome: Outcome) -> Visit:
    match outcome:
        case Visit():
            return outcome
        case Store():
            return visit.edited(outcome)
        case Mapping():
            return visit.edited(visit.store.updated(outcome))
        case Elsewhere(page, values):
            return _led_to(visit, page, values)
        case File(is_backup=True):
            return visit.edited(visit.store.updated({HAS_BACKUP: True}))
    return visit


def _checked(store: Store, changes: Changes) -> Store:
    """A link may name a modifier that the rules lack, which then waits. A program may not."""
    store = store.updated(changes)
    rules = store.state[RULES]
    for key in changes:
        if key.name.endswith("modifiers"):  # one swimmer's
            check_groups((rules.modifier(name), np.True_) for name in store.state[key])
        elif isinstance(key, Data):
            for name in key.modifiers_in(store.state[key]):
                rules.modifier(name)
    return store


def _hearing(visit: Visit, texts: Mapping[str, str], clashes: Iterable[str]) -> Visit:
    return replace(visit, memory=visit.memory.hearing(texts, clashes))


def _gone(visit: Visit, page: str, view: int | None) -> Visit:
    """Go to a page. Back and Forward also say which view they have come to."""
    if view is not None:
        visit = returning.turned_to(visit, view)
    return _after(visit.at(page), {SAID: ""})


def _led_to(visit: Visit, name: str, values: Values) -> Visit:
    if visit.host.is_app:
        there = visit.at(name)
        changes = there.named(values)
        after = _after(there, changes)
        if any(
            after.state.differs(there.state, key) for key in changes if key in there.state.values
        ):
            return returning.keeping_aside(there, after)
        return after
    page = visit.all_pages[name]
    shared = {key: visit.state[key] for key in page.fields if key in visit.page.fields}
    there = Visit.start([page], page, visit.host).offered(shared)
    line = there.page_call(_after(there, there.named(values)).link_code())
    advice = f"That is on the page “{page.title}”. To open that page, run this in a new cell:"
    return _after(visit, {SAID: advice, LINE_TO_RUN: (advice, line)})


def _linked_to(visit: Visit, link: str) -> Visit:
    try:
        return visit.linked_to(link)
    except ValueError as error:
        raise ValueError(f"That link can't be opened: {str(error).rstrip('.')}.") from None


def _pasted(visit: Visit, link: str) -> Visit:
    tidy = visit.edited(visit.store.forgetting(visit.store.refusals))
    return returning.keeping_aside(visit, _linked_to(tidy, link))
