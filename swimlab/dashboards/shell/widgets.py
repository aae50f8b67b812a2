"""Small building blocks. Whatever a view sets has a `value`."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as w

from swimlab.documents.answers import Answer
from swimlab.wording.table import Table


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(f"sl-{name}")
    return widget


def set_class(widget: Any, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(f"sl-{name}")


def _dom(classes: str) -> list[str]:
    return [f"sl-{name}" for name in classes.split()]


def column(*children: Any, classes: str = "") -> Any:
    return w.VBox(children, _dom_classes=_dom(classes))


def row(*children: Any) -> Any:
    return w.HBox(children, _dom_classes=["sl-row"])


def measure(box: Any, unit: Any) -> Any:
    return w.HBox([box, unit], _dom_classes=["sl-measure"])


def html(content: str = "", classes: str = "") -> Any:
    return w.HTML(content, _dom_classes=_dom(classes))


def note(text: str) -> Any:
    return html(escape(text), "note")


def button(label: str, action: Callable[[], object], *, primary: bool = False) -> Any:
    made = w.Button(description=label, button_style="primary" if primary else "")
    made.on_click(lambda _: action())
    return made


def paragraphs(texts: Iterable[str], classes: str = "") -> str:
    return "".join(f'<p class="{" ".join(_dom(classes))}">{escape(t)}</p>' for t in texts if t)


def answer_html(answer: Answer) -> str:
    return f"<h2>{escape(answer.headline)}</h2>{paragraphs([answer.detail])}"


def table_html(table: Table) -> str:
    return f'<div class="sl-table" tabindex="0">{table.to_html()}</div>'


def badge(label: str) -> str:
    return f'<span class="sl-label sl-{label}">{label}</span>' if label else ""


class Switch(w.VBox):
    """Shows the part that `value` names, or none. A part is built when it is first needed."""

    def __init__(self, parts: Mapping[Any, Callable[[], Any]]) -> None:
        super().__init__(_dom_classes=["sl-hidden"])
        self._makers, self._value = parts, None
        self._built: dict[Any, Any] = {}

    def part(self, name: Any) -> Any:
        if name not in self._built:
            self._built[name] = self._makers[name]()
        return self._built[name]

    @property
    def value(self) -> Any:
        return self._value

    @value.setter
    def value(self, name: Any) -> None:
        self._value = name
        self.children = [self.part(name)] if name in self._makers else []
        set_class(self, "hidden", not self.children)


def shown_if(*children: Any) -> Switch:
    """Give a box whose value is True to show these, and False to hide them."""
    return Switch({True: lambda: column(*children)})


def fold(label: str, build: Callable[[], Any]) -> Any:
    """Give a part that opens on demand. Accordion can't be worked by keyboard."""
    content = Switch({True: build})

    def toggle() -> None:
        content.value = not content.value
        handle.description = f"{'▾' if content.value else '▸'} {label}"

    handle = styled(button(f"▸ {label}", toggle), "fold")
    return column(handle, content)
