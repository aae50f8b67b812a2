"""Find a table's rows in CSV, tab-separated or Markdown text, as people really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from swimlab.wording.files import Source, read_text
from swimlab.wording.text import listed, quoted

SEPARATORS = ("|", "\t", ";", ",")
_CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # as around a table copied from a forum
_OTHER_UNIT = re.compile(
    r"\b(ft|feet|k?m|met(re|er)s|yards|mph|knots|min(ute)?s?|sec(ond)?s?|\w+ rounds"
    r"|lbs?|pounds|kg|stone|coins)\b"
)


class Row(NamedTuple):
    number: int
    cells: list[str]
    heads_a_table: bool = False
    has_open_quote: bool = False


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, dict[str, str]]]  # the line number, and the cells by column
    notes: list[str]


def read_sheet(
    source: Source, columns: Mapping[str, Collection[str]], required: Collection[str]
) -> Sheet:
    """Read the rows under the first line that names the required columns, by any of their names."""
    text = _CODE_FENCE.sub("", read_text(source))
    known = {name: column for column, names in columns.items() for name in names}
    closest: set[str | None] = set()
    for separator in SEPARATORS:
        rows = _rows(text, separator)
        for number, headings, *_ in rows:
            names = [known.get(_plain(heading)) for heading in headings]
            if set(required) <= set(names):
                with naming_row(number):
                    notes = _heading_notes(headings, names)
                return Sheet(list(_body(_own(rows, headings, notes), headings, names)), notes)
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
    lines = io.StringIO(text, newline=None).readlines()
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, start = read(lines), 0
    try:
        for cells in reader:
            own_lines, is_open = lines[start : reader.line_num], False
            # A cell may span lines, but so would a stray quote, swallowing the rows below it.
            if own_lines[1:]:
                try:
                    list(read(own_lines, strict=True))
                except csv.Error:
                    is_open = True
            yield Row(start + 1, [cell.strip() for cell in cells], has_open_quote=is_open)
            start = reader.line_num
    except csv.Error as error:
        raise ValueError(f"Row {start + 1} can't be read: {error}.") from None


def _markdown_rows(text: str) -> Iterator[Row]:
    lines = [line.strip() for line in text.splitlines()]
    rules = [{"|", "-"} <= set(line) <= set("|:- \t") for line in lines]
    is_markdown = any(rules)  # and so lines with no bar are prose around the table
    for number, (line, is_rule, is_heading) in enumerate(zip_longest(lines, rules, rules[1:]), 1):
        if not is_rule and ("|" in line or not is_markdown):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            cells = [cell.strip().strip('*`"').replace("\\|", "|") for cell in cells]
            yield Row(number, cells, heads_a_table=bool(is_heading))


def _own(rows: Iterator[Row], headings: list[str], notes: list[str]) -> Iterator[Row]:
    """Leave out repeats of the headings, and other tables on the same page."""
    is_ours = True
    for row in rows:
        if row.cells == headings:
            is_ours = True
        elif row.heads_a_table and is_ours:
            is_ours = False
            notes.append(f"Another table, from row {row.number}, is left out.")
        elif is_ours:
            yield row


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
    for number, cells, _, has_open_quote in rows:
        if has_open_quote:
            raise ValueError(f'Row {number} opens a quotation mark (") and never closes it.')
        if any(cells[width:]):
            raise ValueError(
                f"Row {number} has more cells than there are headings. If a cell holds a comma, "
                'as 4,5 does, put it in quotes: "4,5".'
            )
        if any(cells):
            found = dict.fromkeys(filter(None, names), "")
            found |= {name: cell for name, cell in zip(names, cells, strict=False) if name}
            yield number, found
