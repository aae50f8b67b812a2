"""HTML in which every plain string stays text."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import TypeAlias

from swimlab.core.parameters import LABELS
from swimlab.words.table import Table

_VOID = ("input", "br", "img")


class Html(str):
    """Markup that is ready to show. Any other string is escaped on its way in."""

    __slots__ = ()


# None and False show nothing, so that `condition and part` reads well.
Content: TypeAlias = str | bool | Iterable["Content"] | None
Attribute = str | float | bool | None


def joined(*parts: Content) -> Html:
    return Html(_markup(parts))


def _markup(parts: Iterable[Content]) -> str:
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part if isinstance(part, Html) else escape(part)
        elif part and part is not True:
            text += _markup(part)
    return text


def tag(kind: str, /, *content: Content, **attributes: Attribute) -> Html:
    """Make an element. "p.note" is a paragraph of the class sl-note.

    >>> print(tag("p.note", "<Orla>", aria_label="Who"))
    <p class='sl-note' aria-label='Who'>&lt;Orla&gt;</p>
    """
    if "data_figure" in attributes:  # too big to keep, and seldom the same twice
        opening, closing = _ends(kind, **attributes)
    else:
        opening, closing = _remembered_ends(kind, **attributes)
    return Html(f"{opening}{_markup(content)}{closing}")


def _ends(kind: str, /, **attributes: Attribute) -> tuple[str, str]:
    name, *classes = kind.split(".")
    names = " ".join(f"sl-{each}" for each in classes if each)
    opening = f"<{name} class{_quoted(names)}" if names else f"<{name}"
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += f" {key.replace('_', '-')}{'' if value is True else _quoted(value)}"
    return f"{opening}>", "" if name in _VOID else f"</{name}>"


# A page is hundreds of tags, and an edit changes few of them.
_remembered_ends = lru_cache(maxsize=2048, typed=True)(_ends)


def _quoted(value: Attribute) -> str:
    # Single quotes leave a figure's JSON at its own size.
    return "='" + escape(str(value), quote=False).replace("'", "&#39;") + "'"


def row(*content: Content) -> Html:
    return tag("div.row", *content)


def column(*content: Content) -> Html:
    return tag("div.column", *content)


def card(*content: Content) -> Html:
    return tag("div.card.column", *content)


def note(*content: Content) -> Html:
    return tag("p.note", *content)


def paragraphs(texts: Iterable[str]) -> Html:
    return joined(tag("p", text) for text in texts if text)


def badge(label: str) -> Html:
    """Say where a number came from, given its label as `Rules` stores it."""
    return tag(f"span.label.{label}", LABELS[label]) if label else Html()


def table(data: Table) -> Html:
    return tag("div.table", Html(data.to_html()), tabindex=0)
