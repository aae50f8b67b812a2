"""A dashboard's traits and `controls`: each field as an ipywidget, kept in step with the state."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import ipywidgets as w
import traitlets
from traitlets.utils.bunch import Bunch

from swimlab.app.app import App
from swimlab.core.packed_rules import pack_rules
from swimlab.core.rules import Rules
from swimlab.ui import fields
from swimlab.ui.fields import AnyField, State
from swimlab.ui.markup import tag
from swimlab.words.table import Table


class Refused(traitlets.TraitError, ValueError):
    """A value of the wrong kind. Users of ipywidgets catch the one, and of swimlab the other."""


class Live(traitlets.TraitType[Any, Any]):
    """Its owner must `announce` each change. With no `write`, it is read-only."""

    def __init__(
        self,
        read: Callable[[Any], object],
        write: Callable[[Any, Any], None] | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self._read, self._write = read, write

    def get(self, obj: traitlets.HasTraits, cls: type[Any] | None = None) -> Any:
        return self._read(obj)

    def set(self, obj: traitlets.HasTraits, value: Any) -> None:
        if self._write:
            self._write(obj, value)


def announce(owner: traitlets.HasTraits, name: str, old: object, new: object) -> None:
    owner.notify_change(Bunch(name=name, old=old, new=new, owner=owner, type="change"))


def is_same(old: object, new: object) -> bool:
    """Equal rule sets may still differ in name or labels, which their packed forms show."""
    if old is new:
        return True
    if isinstance(old, Rules) and isinstance(new, Rules):
        return old == new and pack_rules(old) == pack_rules(new)
    return old == new


class Held(w.Box, w.ValueWidget):
    """A value that no stock widget holds, such as the rules or a list of goals, shown as text."""

    value = Live(
        lambda self: self._get(), lambda self, value: self._put(value), help="What the page holds."
    )

    def __init__(
        self, description: str, get: Callable[[], object], put: Callable[[object], None]
    ) -> None:
        self.description, self._get, self._put = description, get, put
        self._announced, self._text = get(), w.HTML()
        super().__init__([self._text])
        self._show()

    def refresh(self) -> None:
        old, new = self._announced, self._get()
        if not is_same(old, new):
            self._announced = new
            self._show()
            announce(self, "value", old, self.value)

    def _show(self) -> None:
        words = tag("b", self.description), ": ", _in_brief(self._announced, 400)
        self._text.value = tag("span", words)

    def __repr__(self) -> str:
        return f"{self.description}: {_in_brief(self.value, 400)}"


class Controls(Mapping[str, w.ValueWidget]):
    """Each is made when it is first asked for, and can be shown, observed or linked."""

    def __init__(self, app: App, put: Callable[[AnyField, object], None]) -> None:
        self._app, self._put = app, put
        self._start = app.visit  # whose page stays the same, though an app may go to another
        self._widgets: dict[AnyField, w.ValueWidget] = {}

    def __getitem__(self, name: str) -> w.ValueWidget:
        try:
            key = self._start.control(name)
        except ValueError as error:
            raise KeyError(str(error)) from None
        if key not in self._widgets:
            self._widgets[key] = self._made(key)
        return self._widgets[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._start.controls)

    def __len__(self) -> int:
        return len(self._start.controls)

    def __repr__(self) -> str:
        return listing(self._start.page.fields, self._app.visit.state)

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)

    def refresh(self) -> None:
        for key, widget in list(self._widgets.items()):
            if isinstance(widget, Held):
                widget.refresh()
            elif not self._app.screen.refusal(key):
                widget.value = self._value(key)

    def _made(self, key: AnyField) -> w.ValueWidget:
        if isinstance(key, fields.Data):
            return Held(key.label or key.name, partial(self._value, key), partial(self._put, key))
        widget = _stock_widget(key, self._value(key))
        widget.observe(lambda change: self._changed(key, change.new), "value")
        return widget

    def _changed(self, key: AnyField, value: object) -> None:
        # A widget that has only caught up with the page has nothing to tell it.
        if value != self._value(key) or self._app.screen.refusal(key):
            self._put(key, value)

    def _value(self, key: AnyField) -> object:
        return value_of(key, self._app.visit.state)


def value_of(key: AnyField, state: State) -> object:
    return state[key] if isinstance(state[key], Rules) else key.pack(state[key])


def listing(keys: fields.Fields, state: State) -> str:
    rows = [(k.name, k.label, _in_brief(value_of(k, state), 24), _choices(k)) for k in keys]
    return str(Table(("name", "label", "value", "choices"), rows))


def _choices(key: AnyField) -> str:
    if isinstance(key, fields.Slider | fields.FineSlider):
        return f"{key.lowest:g} to {key.highest:g}"
    options = list(key.options) if isinstance(key, fields.Menu) else []
    if options[2:] and options == list(range(len(options))):
        return f"0 to {options[-1]}"
    return ", ".join(map(repr, options))


def _in_brief(value: object, most: int) -> str:
    text = repr(value)
    return text if len(text) <= most else text[: most - 1] + "…"


class _LoadText(w.Text):
    """A load is a number, or the names of some things."""

    value = traitlets.Union([traitlets.Float(), traitlets.Unicode()]).tag(sync=True)


def _stock_widget(key: AnyField, value: object) -> w.ValueWidget:
    own = {"value": value, "description": key.label, "style": {"description_width": "initial"}}
    if isinstance(key, fields.Slider | fields.FineSlider):
        kind = w.IntSlider if isinstance(key, fields.Slider) else w.FloatSlider
        return kind(min=key.lowest, max=key.highest, step=key.step, **own)
    if isinstance(key, fields.Menu):
        kind = w.ToggleButtons if isinstance(key, fields.Tabs) else w.Dropdown
        return kind(options=[(words or str(v), v) for v, words in key.options.items()], **own)
    if isinstance(key, fields.LoadBox):
        return _LoadText(continuous_update=False, **own)
    if isinstance(key, fields.TextBox):
        return (w.Textarea if key.lines > 1 else w.Text)(continuous_update=False, **own)
    return w.Checkbox(**own) if isinstance(key, fields.Tick) else w.FloatText(**own)
