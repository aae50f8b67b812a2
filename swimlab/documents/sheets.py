"""Find a table's rows in CSV, tab-separated or Markdown text, as people really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from swimlab.wording.files import Source, read_text
from swimlab.wording.text import listed, quoted

SEPARATORS = ("|", "\t", ";", ",")
_OTHER_UNIT = re.compile(r"\b(ft|feet|m|metres|meters|yards|lbs?|pounds|kg)\b")
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, dict[str, str]]]  # the line number, and the cells by column
    notes: list[str]


def read_sheet(
    source: Source, columns: Mapping[str, Collection[str]], required: Collection[str]
) -> Sheet:
    """Read the rows under the first line that names the required columns, by any of their names."""
    text = read_text(source)
    known = {name: column for column, names in columns.items() for name in names}
    closest: set[str | None] = set()
    for separator in SEPARATORS:
        rows = _rows(text, separator)
        for number, headings in rows:
            names = [known.get(_plain(heading)) for heading in headings]
            if set(required) <= set(names):
                with naming_row(number):
                    notes = _heading_notes(headings, names)
                return Sheet(list(_body(rows, headings, names)), notes)
            closest = max(closest, set(names) & set(required), key=len)
    missing = [column for column in required if column not in closest]
    raise ValueError(
        f"No column is headed {listed(missing, 'or')}. The table needs a row of headings with "
        f"{listed(required)}, separated by commas, semicolons, tabs or |."
    )


@contextmanager
def naming_row(number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Row {number}: {error}") from None


def _plain(heading: str) -> str:
    """Reduce “Sprint speed (hexes/round)” or “Swims?” to its words."""
    words = re.sub(r"[(\[].*", "", unicodedata.normalize("NFKC", heading[:100])).lower()
    return " ".join(re.findall(r"[^\W_]+", words))


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == "|":
        yield from _markdown_rows(text)
        return
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        yield from ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    except csv.Error as error:
        raise ValueError(f"Row {reader.line_num} can't be read: {error}.") from None


def _markdown_rows(text: str) -> Iterator[Row]:
    has_rule = False
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if line and "|" not in line and has_rule:
            yield number, ["|"]  # prose: the table above it has ended
            has_rule = False
        elif "|" in line and set(line) <= set("|:- \t") and "-" in line:
            has_rule = True
        elif line:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            cells = [cell.strip().strip('*`"').replace("\\|", "|") for cell in cells]
            yield number, cells


def _heading_notes(headings: list[str], names: list[str | None]) -> list[str]:
    for heading, name in zip(headings, names, strict=True):
        unit = _OTHER_UNIT.search(heading.lower())
        if name and unit:
            raise ValueError(
                f"{quoted(heading)} is in “{unit[0]}”. Give speeds in hexes a round, and loads "
                "as a percentage of the maximum."
            )
    for name in set(names) - {None}:
        if names.count(name) > 1:
            raise ValueError(f"two columns both give {name}. Remove one.")
    unknown = [quoted(h) for h, name in zip(headings, names, strict=True) if h and not name]
    return [f"Columns left out: {listed(unknown[:20])}."] if unknown else []


def _body(
    rows: Iterator[Row], headings: list[str], names: list[str | None]
) -> Iterator[tuple[int, dict[str, str]]]:
    width = max(place for place, heading in enumerate(headings, start=1) if heading)
    for number, cells in rows:
        if cells == ["|"]:
            return
        if any(cells[width:]):
            raise ValueError(
                f"Row {number} has more cells than there are headings. If a cell holds a comma, "
                'as 4,5 does, put it in quotes: "4,5".'
            )
        if any(cells) and cells != headings:
            found = dict.fromkeys(filter(None, names), "")
            found |= {name: cell for name, cell in zip(names, cells, strict=False) if name}
            yield number, found
