"""HTML in which every plain string stays text."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from swimlab.wording.table import Table

_VOID = ("input", "br", "img")


class Html(str):
    """Markup that is ready to show. Any other string is escaped on its way in."""

    __slots__ = ()


# None and False show nothing, so that `condition and part` reads well.
Content: TypeAlias = str | bool | Iterable["Content"] | None
Attribute = str | float | bool | None


def joined(*parts: Content) -> Html:
    return Html("".join(map(_markup, parts)))


def _markup(part: Content) -> str:
    if isinstance(part, str):
        return part if isinstance(part, Html) else escape(part)
    return "" if part is None or isinstance(part, bool) else joined(*part)


def tag(kind: str, /, *content: Content, **attributes: Attribute) -> Html:
    """Make an element. "p.note" is a paragraph of the class sl-note.

    >>> print(tag("p.note", "<Orla>", aria_label="Who"))
    <p class='sl-note' aria-label='Who'>&lt;Orla&gt;</p>
    """
    name, *classes = kind.split(".")
    named = {"class": " ".join(f"sl-{each}" for each in classes if each) or None} | attributes
    opening = name + "".join(
        f" {key.replace('_', '-')}{'' if value is True else _quoted(value)}"
        for key, value in named.items()
        if value is not None and value is not False
    )
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{joined(*content)}</{name}>")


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
    """Say where a number came from: stated, inferred, assumed or yours."""
    return tag(f"span.label.{label}", label) if label else Html()


def table(data: Table) -> Html:
    return tag("div.table", Html(data.to_html()), tabindex=0)
