"""One table, written as HTML, Markdown, plain text or CSV. Its cells always stay text."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

DataFrame: TypeAlias = "pd.DataFrame"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, repr=False)
class Table:
    """Headings and rows, such as `Swim.explain` gives.

    >>> print(Table(["Name"], [["*Orla*"]]).to_html())
    <table><thead><tr><th>Name</th></tr></thead><tbody>
    <tr><td>*Orla*</td></tr>
    </tbody></table>
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]

    def to_frame(self, *, index: str | None = None) -> DataFrame:
        """With an `index`, each cell keeps its own type, since a column may mix several."""
        import pandas as pd  # slow to load, and no dashboard needs it

        frame = pd.DataFrame(self.rows, columns=[*self.headings], dtype=object if index else None)
        return frame.set_index(index) if index else frame

    def to_html(self) -> str:
        def line(cells: Sequence[object], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(str(c))}</{tag}>" for c in cells) + "</tr>"

        body = "\n".join(line(row, "td") for row in self.rows)
        return f"<table><thead>{line(self.headings, 'th')}</thead><tbody>\n{body}\n</tbody></table>"

    def to_markdown(self) -> str:
        lines = [[markdown_text(str(c)) for c in row] for row in (self.headings, *self.rows)]
        lines.insert(1, ["---"] * len(self.headings))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def to_csv(self) -> str:
        # Without the byte-order mark, Excel garbles every letter outside ASCII.
        text = io.StringIO()
        text.write("\ufeff")
        csv.writer(text).writerows(map(_sheet_cell, row) for row in (self.headings, *self.rows))
        return text.getvalue()

    def __repr__(self) -> str:
        lines = [[str(cell) for cell in row] for row in (self.headings, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{self.to_html()}</div>'


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", escape(text, quote=False))


def toml_text(values: Mapping[str, Any], comments: Mapping[str, str]) -> str:
    """Write a line for each dotted key, under its table's heading and with its comment."""
    import tomlkit  # only saving needs it

    document: dict[str, Any] = {}
    for key, value in values.items():
        *headings, leaf = key.split(".")
        table = document
        for heading in headings:
            table = table.setdefault(heading, {})
        table[leaf] = value
        if isinstance(value, dict):
            table[leaf] = tomlkit.inline_table()
            table[leaf].update(value)
        if key in comments:
            table[leaf].comment(comments[key])
    return tomlkit.dumps(document)


def _sheet_cell(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.12g}" if math.isfinite(cell) else ""
    if isinstance(cell, str) and cell.startswith(FORMULA_STARTS):
        return "'" + cell
    return cell
