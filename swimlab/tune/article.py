"""An article's parts, written out as Markdown and as HTML. Its words always stay text."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from swimlab.answers.drawing import Figure
from swimlab.answers.report import POST
from swimlab.answers.still_picture import WIDTH, still_picture
from swimlab.words.table import Table, markdown_text

TABLE_TAG = '<table border="1" cellpadding="4" cellspacing="0">'  # blogs strip style sheets


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


@dataclass(frozen=True)
class Items:
    texts: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Picture:
    """Only the HTML has it, since Markdown can't carry an image of its own."""

    caption: str
    figure: Figure


Block = Heading | Items | Picture | Table | str


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_markdown, blocks))) + "\n"


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_html, blocks)) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {markdown_text(block.text)}"
        case Items():
            return "\n".join(
                f"{f'{number}.' if block.numbered else '-'} {markdown_text(text)}"
                for number, text in enumerate(block.texts, start=1)
            )
        case Picture():
            return ""
        case Table():
            return block.to_markdown()
    return markdown_text(block)


def _html(block: Block) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
        case Items():
            kind = "ol" if block.numbered else "ul"
            items = "".join(f"<li>{escape(text)}</li>" for text in block.texts)
            return f"<{kind}>{items}</{kind}>"
        case Picture():
            svg = still_picture(block.figure) or ""
            source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
            return (
                f'<p><img src="{source}" alt="{escape(block.caption)}" width="{WIDTH}" '
                f'style="max-width:100%;height:auto"><br><em>{escape(block.caption)}</em></p>'
            )
        case Table():
            return TABLE_TAG + block.to_html().removeprefix("<table>")
    return f"<p>{escape(block)}</p>".replace(POST, f'<a href="{POST}">{POST}</a>')
