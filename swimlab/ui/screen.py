"""One drawing of a page: its markup, and what each of its controls would do.

Drawing changes nothing, and nor does a handler: it gives an outcome, for the app to take up.
A control is found by name in the newest drawing, so a click never acts on an older state.
"""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias

from swimlab.answers.drawing import Figure
from swimlab.answers.report import Report
from swimlab.ui.controls import control_html
from swimlab.ui.fields import (
    AnyField,
    Changes,
    Data,
    Field,
    LengthBox,
    NumberBox,
    State,
    T,
    TextBox,
    is_typed,
)
from swimlab.ui.figures import figure_html
from swimlab.ui.markup import Content, Html, joined, tag
from swimlab.ui.store import Box, Refusal, Store
from swimlab.words.files import MAX_BYTES
from swimlab.words.table import Table

OPEN_FOLDS = Data[tuple[str, ...]](
    "folds", "", (), reader=lambda given: tuple(given) if isinstance(given, list | tuple) else ()
)


@dataclass(frozen=True)
class File:
    """Text that leaves the page. A `picture` is drawn by the browser, for src="picture.png"."""

    text: str
    name: str = ""
    picture: Figure | None = None
    is_backup: bool = False  # of the drafts, which are otherwise only in the browser


@dataclass(frozen=True)
class View:
    """A page's results. The answer and the figure are also its `repr` and its blog snippet."""

    answer: Report
    body: Content = None
    figure: Figure | None = None
    subject: str = ""  # who the answer is about, for a reader who can't see the controls
    result: Callable[[], object] = lambda: None  # gives the library's own object, when asked


@dataclass(frozen=True)
class Elsewhere:
    """Another page, with some values by the names of its controls."""

    page: str
    values: Mapping[str, object]


class HasStore(Protocol):
    """A whole visit. The frame's buttons give one, to take the place of the one that was drawn."""

    @property
    def store(self) -> Store: ...


Export = Literal["download", "copy", "copy_html", "print"]
Outcome: TypeAlias = Changes | File | Elsewhere | Store | HasStore | None
Action: TypeAlias = Changes | Callable[[], Outcome]
Handler: TypeAlias = Callable[[object], Outcome]


@dataclass(frozen=True, eq=False)
class Watched(State):
    """A state that notes which fields are read. A link holds those, and no others."""

    used: set[AnyField] = field(default_factory=set)

    def __getitem__(self, key: Field[T]) -> T:
        self.used.add(key)
        return State.__getitem__(self, key)

    def __or__(self, changes: Changes) -> "Watched":
        return Watched({**self.values, **changes}, self.used)


class Screen:
    def __init__(self, store: Store, units: str, sharing: Callable[["Screen"], Html]) -> None:
        self.used: set[AnyField] = set()  # the fields that this drawing has read so far
        self.state: State = Watched(store.state.values, self.used)
        self.view = View(Report(""))
        self.handlers: dict[str, Handler] = {}
        self.boxes: dict[str, AnyField] = {}  # the controls in sight
        self.errors: list[str] = []
        self.figures: list[Figure] = []
        self.outdated: list[Box] = []  # bad entries that lie over a value which has since changed
        self._store, self._units, self._sharing = store, units, sharing

    def control(self, key: AnyField, *, after: Content = None, bare: bool = False) -> Html:
        """Show a field of the state."""
        return self.entry(key, None, after=after, bare=bare)

    def controls(self, *keys: AnyField) -> Html:
        return joined(map(self.control, keys))

    def entry(
        self,
        key: Field[T],
        then: Callable[[T], Outcome] | None,
        *,
        after: Content = None,
        bare: bool = False,
    ) -> Html:
        """Show part of a larger value, such as one leg's distance, as a field made on the spot.

        Its default is what it shows. `then` turns a new value into changes, or refuses it.
        """
        box, value = (key.name, key.default) if then else (key, self.state[key])
        good, problem = key.text(value), self.state.problem(key)

        def edit(given: object) -> Outcome:
            try:
                outcome: Outcome = {key: given}
                if then:
                    outcome = then(State(key.entered(given, self.state))[key])
                if outcome is None or isinstance(outcome, Mapping):
                    return self._store.updated(outcome or {}).forgetting([box])
                return outcome
            except ValueError as error:
                if not is_typed(key):
                    raise
                return self._store.refusing(box, Refusal(str(given)[:MAX_BYTES], str(error), good))

        self.handlers[key.name], self.boxes[key.name] = edit, key
        typed, meanwhile, way_out = good, "", None
        if refusal := self._refusal(box, good):
            typed, problem = refusal.typed, refusal.message
            meanwhile = f"Still using {good}." if 0 < len(good) < 20 else "Nothing has changed."
            if isinstance(key, TextBox) and key.lines > 1:  # too much to retype from memory
                way_out = self.button("Discard this text", lambda: edit(good))
        if after is None and isinstance(key, NumberBox):
            after = self._units if isinstance(key, LengthBox) else key.unit
        shown = control_html(key, value, typed=typed, is_bad=bool(problem), after=after, bare=bare)
        error = problem and self.error(problem, meanwhile)
        return tag("div.field", shown, error, way_out, data_key=key.name)

    def is_wrong(self, key: AnyField) -> bool:
        """Say whether a field's box has a bad entry, or one that no longer suits the others."""
        return bool(self.refusal(key) or self.state.problem(key))

    def refusal(self, key: AnyField) -> Refusal | None:
        if key not in self._store.refusals:
            return None
        return self._refusal(key, key.text(self.state[key]))

    def _refusal(self, box: Box, good: str) -> Refusal | None:
        refusal = self._store.refusals.get(box)
        if refusal and refusal.over != good:
            self.outdated.append(box)
            return None
        return refusal

    def error(self, message: str, remark: str = "") -> Html:
        self.errors.append(message)
        return tag("p.error", message, remark and tag("small", remark), role="alert")

    def button(
        self,
        label: Content,
        action: Action | None,
        *,
        name: str = "",
        look: str = "",
        once: bool = False,
    ) -> Html:
        """With no action it is disabled. `once` ignores the second half of a double click.

        `name` is for screen readers, where the label alone isn't enough. `look` is "primary",
        "quiet" or a class of the page's own.
        """
        act = self._register(name or str(label), lambda _: action() if callable(action) else action)
        return tag(
            f"button.{look}",
            label,
            data_act=act,
            data_once=once,
            aria_label=name or None,
            disabled=action is None,
        )

    def lead_to(
        self, label: Content, page: str, values: Mapping[str, object], *, look: str = ""
    ) -> Html:
        """Give a button that opens another page, with values by the names of its controls."""
        return self.button(label, lambda: Elsewhere(page, values), look=look)

    def undo(self, *keys: AnyField) -> Html:
        action = (lambda: self._store.undone(keys)) if self._store.can_undo(keys) else None
        return self.button("Undo", action)

    def export(
        self, how: Export, label: str, make: Callable[[], File] | None, *, look: str = ""
    ) -> Html:
        """The file is made at the click, from the state as it then is. None disables the button."""
        if make is None:
            return self.button(label, None, look=look)
        act = self._register(label, lambda _: make())
        return tag(f"button.{look}", label, data_act=act, data_how=how)

    def download_table(self, what: str, make: Callable[[], Table]) -> Html:
        """The file also says who swam, which the page says elsewhere."""

        def file() -> File:
            table, who = make(), self.view.subject
            if who:
                rows = [(*row, "" if n else who) for n, row in enumerate(table.rows)]
                table = Table((*table.headings, "Who swam"), rows)
            return File(table.to_csv(), f"{what.replace(' ', '-')}.csv")

        return self.export("download", f"Download {what} (CSV)", file)

    def upload(self, label: str, receive: Callable[[bytes], Outcome]) -> Html:
        act = self._register(label, lambda data: receive(base64.b64decode(str(data))))
        return tag("button", label, data_act=act, data_how="upload", data_most=MAX_BYTES)

    def meanwhile(self, name: str, action: Callable[[], Changes]) -> Html:
        """Act again and again for as long as this is shown, letting the user's own acts in between.

        This is how long work runs in slices, with no threads.
        """
        return tag("span", data_soon=self._register(name, lambda _: action()))

    def plot(
        self, figure: Figure, *, clicked: Callable[[float, float], Changes] | None = None
    ) -> Html:
        def click(point: object) -> Changes | None:
            match point:
                case [int(x) | float(x), int(y) | float(y)] if clicked:
                    return clicked(x, y)
            return None

        self.figures.append(figure)
        name = self._register("plot", click) if clicked else None
        return figure_html(figure, name=name)

    def _register(self, name: str, handler: Handler) -> str:
        while name in self.handlers:
            name += "'"
        self.handlers[name] = handler
        return name

    def handle(self, label: str, toggle: Changes, *, is_open: bool) -> Html:
        act = self._register(label, lambda _: toggle)
        return tag("button.fold", label, data_act=act, aria_expanded=str(is_open).lower())

    def fold(
        self, label: str, build: Callable[[], Content], *, holds: Sequence[AnyField] = ()
    ) -> Html:
        """Give a part that opens on demand. It can't hide an error in a field that it `holds`,
        and while shut it lists those that aren't at their defaults."""
        others = tuple(each for each in self.state[OPEN_FOLDS] if each != label)
        is_open = label in self.state[OPEN_FOLDS] or any(map(self.is_wrong, holds))
        toggle = {OPEN_FOLDS: others if is_open else (*others, label)}
        handle = self.handle(label, toggle, is_open=is_open)
        settings = [
            f"{key.label}: {key.text(self.state[key])}"
            for key in holds
            if self.state[key] != key.default and not (isinstance(key, TextBox) and key.lines > 1)
        ]
        inside = tag("div.column", build()) if is_open else tag("p.settings", " · ".join(settings))
        return tag("div.folder", handle, inside, data_key=label)

    def attempt(self, view: Callable[["Screen"], View]) -> View:
        """Work out the page's results, which may fail. The controls show either way."""
        try:
            self.view = view(self)
        except ValueError as error:
            self.errors.append(str(error))
            self.view = View(Report("No answer yet.", str(error)))
        return self.view

    def section(self, build: Callable[["Screen"], Content]) -> Html:
        """Give some lesser results, or the reason that there are none."""
        try:
            return joined(build(self))
        except ValueError as error:
            return self.error(str(error))

    def sharing(self) -> Html:
        """Give the link and the blog snippet, for a page that has its own place for them."""
        return self._sharing(self)
