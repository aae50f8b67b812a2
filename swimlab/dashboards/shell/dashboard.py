"""What makes a dashboard run: one state, one redraw after each change, and errors on the page."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from html import escape, unescape
from typing import Any, ClassVar, TypeVar

import ipywidgets as w

from swimlab.core.rule_file import RULES_VARIABLE
from swimlab.core.rules import Rules, or_default, units_of
from swimlab.dashboards.browser.page import Page
from swimlab.dashboards.shell import frame, links
from swimlab.dashboards.shell.controls import HeldRules, rules_from, rules_state
from swimlab.dashboards.shell.links import State
from swimlab.dashboards.shell.memory import Memory
from swimlab.dashboards.shell.widgets import column, html
from swimlab.documents.answers import Answer
from swimlab.plots.drawing import Figure

T = TypeVar("T")


@dataclass(frozen=True)
class View:
    """All that a state looks like. Nothing is shown until the whole of it has been computed."""

    answer: Answer
    figure: Figure | None
    shows: dict[Any, Any] = field(default_factory=dict)  # each widget's new value
    subject: str = ""  # who the answer is about, for a reader who can't see the controls


class Dashboard(w.VBox):
    page: ClassVar[str]
    remembers: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # what it is called: which controls
    private: ClassVar[tuple[str, ...]] = ()  # controls that links leave out
    lengths: ClassVar[tuple[str, ...]] = ()  # controls that are in the chosen units

    def make_controls(self) -> dict[str, Any]:
        raise NotImplementedError

    def make_body(self) -> Any:
        raise NotImplementedError

    def make_view(self, values: State) -> View:
        raise NotImplementedError

    def implied_by(self, names: Iterable[str]) -> State:
        """Give the other controls that go back to their start when these change."""
        return {}

    def follow_up(self, name: str, old: Any) -> None:
        """Set other controls after the user has changed this one."""
        for other, value in self.implied_by([name]).items():
            self.controls[other].value = value
        if name == "units":
            for box in self.pick(*self.lengths):
                box.value = self.in_chosen_units(box.value, old)

    def in_chosen_units(self, length: float, system: str) -> float:
        chosen, given = (units_of(self.rules, s) for s in (self.controls["units"].value, system))
        return float(round(length * chosen.per_hex / given.per_hex, 4))

    def recalled(self, slot: str) -> None:
        """Act on something that the browser has remembered."""

    def __init__(self, link: str | None, **rule_sets: Rules | None) -> None:
        super().__init__(_dom_classes=["swimlab"])
        self.controls: dict[str, Any] = {"rules": HeldRules()} | self.make_controls()
        self.error = ""
        self._busy = False
        self._header, self._error_line = html(), html(classes="error")
        self.memory = Memory(self)
        self.browser = Page(self.guarded(self.memory.first_visit))
        alerts = column(self.browser, self._error_line, classes="alerts")
        self.children = [
            self._header,
            self.memory.question,
            self.make_body(),
            frame.footer(self),
            alerts,
        ]

        self.defaults = self.state()
        if rule_sets["rules"] is None and RULES_VARIABLE in os.environ:
            rule_sets["rules"] = Rules.load(os.environ[RULES_VARIABLE].encode())
        given = {k: rules_state(or_default(v)) for k, v in rule_sets.items() if v is not None}
        self.start = self.defaults | given
        self.last_good: State = self.start
        for name, control in self.controls.items():
            trait = "_pair" if isinstance(control, HeldRules) else "value"
            control.observe(partial(self._changed, name), trait)
        with self.memory.protected(given):
            self._set(self.start)
        link = link or links.requested()
        self.opened_by_link = bool(link and self.guarded(self.open_link)(link))
        if not self.opened_by_link:
            complaint = self.error
            self._show()
            self.complain(complaint)

    @property
    def rules(self) -> Rules:
        rules: Rules = self.controls["rules"].value
        return rules

    def state(self) -> State:
        return {
            name: control.state if isinstance(control, HeldRules) else control.value
            for name, control in self.controls.items()
        }

    def link_code(self) -> str:
        shared = {k: v for k, v in self.last_good.items() if k not in self.private}
        return links.encode(self.page, shared)

    def open_link(self, link: str) -> bool:
        try:
            state = links.decode(self.page, link)
            state = {name: value for name, value in state.items() if name not in self.private}
            with self.memory.protected(state):
                self.restore(state)
        except ValueError as error:
            raise ValueError(
                f"That link can't be opened: {error}. The page is unchanged."
            ) from None
        return True

    def restore(self, state: State) -> None:
        """Take on a state from outside, whole or not at all."""
        before = self.state()
        try:
            self._set(state)
            self._show()
        except Exception as error:
            self._set(before)
            reason = str(error).rstrip(".") if isinstance(error, ValueError) else "it is damaged"
            raise ValueError(reason) from error

    def update(self, **values: Any) -> None:
        """Set several controls, and redraw once."""

        def change() -> None:
            self._set(values)
            self._show()

        self.guarded(change)()

    def guarded(self, action: Callable[..., T]) -> Callable[..., T | None]:
        """Put an action's errors on the page. ipywidgets would swallow them."""

        def run(*args: Any, **options: Any) -> T | None:
            try:
                return action(*args, **options)
            except ValueError as error:
                self.complain(str(error))
            except Exception as error:
                self.log.exception("swimlab failed")
                self.complain(f"That went wrong inside swimlab ({error!r}). Please report it.")
            return None

        return run

    def on_edit(self, widget: Any, action: Callable[[Any], object]) -> None:
        """Act when the user, and not a redraw, changes a widget that isn't one of `controls`."""
        widget.observe(lambda change: self._busy or self.guarded(action)(change.new), "value")

    def complain(self, message: str) -> None:
        self.error = message
        self._error_line.value = message and f'<div role="alert">{escape(message)}</div>'

    def pick(self, *names: str) -> list[Any]:
        return [self.controls[name] for name in names]

    def _changed(self, name: str, change: Any) -> None:
        def react() -> None:
            with self._quietly():
                self.follow_up(name, change.old)
            self._show()

        if not self._busy:
            self.guarded(react)()

    def _set(self, state: State) -> None:
        with self._quietly():
            for name, value in (self.implied_by(state) | state).items():
                control = self.controls[name]
                if value is None and self.defaults[name] is not None:
                    raise ValueError(f"{name} is missing")
                is_packed = isinstance(control, HeldRules) and not isinstance(value, Rules)
                control.value = rules_from(value) if is_packed else value
                # A slider would quietly pull a wild value into its range.
                if isinstance(control, w.IntSlider | w.FloatSlider) and control.value != value:
                    raise ValueError(f"{name} is out of range")

    def _show(self) -> None:
        view = self.make_view({name: control.value for name, control in self.controls.items()})
        with self._quietly():
            for widget, value in view.shows.items():
                widget.value = value
        self.view, self.last_good = view, self.state()
        self._header.value = frame.header(self)
        self.complain("")
        self.memory.save()
        if links.in_voila():
            self.browser.follow(self.link_code())

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        was_busy, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = was_busy

    def __repr__(self) -> str:
        """Sum up the page in text, which is all of it that nbval can see."""
        figure = self.view.figure
        title = figure and unescape(figure["layout"]["title"]["text"])
        return "\n".join(filter(None, (self.error, str(self.view.answer), title or "")))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return dict(super()._repr_mimebundle_(**options), **{"text/plain": repr(self)})
