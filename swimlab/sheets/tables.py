"""Find the tables that have the headings we need, among the text that people keep with them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from swimlab.sheets.headings import Heading, Vocabulary, chosen, words_of
from swimlab.sheets.splitting import SEPARATORS, SPACES, Row, check_size, is_rule, lines_of, split
from swimlab.words.text import listed, quoted

T = TypeVar("T")
R = TypeVar("R", bound="Record")
MAX_FAULTS = 5
MAX_NAMED = 20
UNHEADED = "unheaded"  # the key of a first column that has no heading
_FIGURE = re.compile(r"(?i)(up to)?\W*+\d")
_TOO_WIDE = 'has more cells than headings. If a cell holds a comma, put it in quotes: "4,5".'
_UNEVEN = "doesn't have one value under each heading. Put commas between the cells of each row."


@dataclass
class Record:
    place: str  # “Row 2”, or “Column 2” where the headings run down the side
    cells: dict[str, str]  # by column; a row that stops early lacks the last
    headings: dict[str, Heading] = field(default_factory=dict)
    others: dict[str, str] = field(default_factory=dict)  # unread columns' cells, by heading
    fault: str = ""


class Line(NamedTuple):
    """A line that is in none of our tables."""

    number: int
    text: str
    cells: tuple[tuple[str, str], ...] = ()  # if it is a row of another table, with its headings

    @property
    def place(self) -> str:
        return f"Line {self.number}"


class Fault(ValueError):
    """A refusal that starts with its row or line."""


@contextmanager
def about(place: str) -> Iterator[None]:
    """Put this place before a refusal, unless it has a nearer one."""
    try:
        yield
    except ValueError as error:
        raise Fault(error if isinstance(error, Fault) else f"{place}: {error}") from None


class _Layout(NamedTuple):
    headings: dict[int, Heading]  # by position, as are the next two
    keys: dict[int, str]
    left_out: dict[int, str]
    width: int
    records: list[Record]


class Sheet:
    """A text as its `parts`: lines, and the records of each table with the `required` columns."""

    def __init__(self, text: str, vocabulary: Vocabulary, required: Collection[str]) -> None:
        self.parts: list[Line | list[Record]] = []
        self.left_out: dict[str, None] = {}  # the headings of unread columns, in order
        self.notes: list[str] = []
        self.missing = list(required)  # from the row that came closest to having them all
        self.vocabulary, self._required, self._lines = vocabulary, required, lines_of(text)
        self._at = self._extra_lines = 0
        self._tried: dict[str, int] = {}  # by separator, how far no headings run down the side
        self._read()

    def _read(self) -> None:
        layout, separator, other_headings, is_apart = None, "|", [""], False
        while self._at < len(self._lines):
            line, row = self._lines[self._at], split(self._lines, self._at, separator)
            if is_rule(line):
                self._at += 1
            elif layout and self._is_record(row, layout, separator, is_apart=is_apart):
                if separator in SPACES and len(row.cells) != layout.width:
                    row = row._replace(fault=_UNEVEN)  # since an empty cell leaves no trace
                layout.records.append(_record(row, self._pass(row), layout))
                is_apart = False
            elif found := self._across():
                (layout, separator), is_apart = found, False
            elif self._down():
                layout = None
            elif self._heads_another_table(is_apart and layout is not None, separator):
                separator = "|" if "|" in line else separator
                layout, other_headings = None, self._row(self._at, separator).cells
                self._at += 1
            else:
                text, is_apart = line.strip(" \t,;|"), True
                other_headings = other_headings if text else [""]
                is_row = len(row.cells) == len(other_headings) > 1
                cells = tuple(zip(other_headings, row.cells, strict=True)) if is_row else ()
                self._at += 1
                self.parts.append(Line(self._at, text, cells))

    def _row(self, at: int, separator: str) -> Row:
        """Give the first row from this line on, passing over lines that are only drawn."""
        while at < len(self._lines) and is_rule(self._lines[at]):
            at += 1
        return split(self._lines, at, separator) if at < len(self._lines) else Row([])

    def _pass(self, row: Row) -> str:
        """Move on past a row, and give its place as a spreadsheet would number it."""
        place = f"Row {self._at + 1 - self._extra_lines}"
        self._at += row.lines
        self._extra_lines += row.lines - 1
        return place

    def _is_record(self, row: Row, layout: _Layout, separator: str, *, is_apart: bool) -> bool:
        """A row has its numbers, or else it is unfinished and comes straight after another."""
        cells = _record(row, "", layout).cells
        figures = [bool(_FIGURE.match(cells.get(key, ""))) for key in self._required]
        if separator in SPACES and not (all(figures) and len(row.cells) == layout.width):
            return 2 * sum(bool(_FIGURE.match(cell)) for cell in row.cells) > len(row.cells) > 1
        if all(figures) or row.fault:
            return True
        if is_apart and not (any(figures) and len(row.cells) >= layout.width):
            return False
        if not any(row.cells) or ": " in row.cells[0] or self._headings(row.cells):
            return False
        is_a_title = not any(figures) and self._headings(self._row(self._at + 1, separator).cells)
        is_listed = any(figures) or "name" in cells or len(layout.records) > 1
        return len(row.cells) > 1 and is_listed and not is_a_title

    def _heads_another_table(self, follows_a_gap: bool, separator: str) -> bool:
        """Only Markdown marks its headings, so elsewhere they are told by their shape."""
        line, below, *_ = *self._lines[self._at : self._at + 2], ""
        if "|" in line and "|" in below and is_rule(below):
            return not any(map(str.isdigit, line))
        if not follows_a_gap or separator in SPACES or re.search(r"[\d:]", line):
            return False
        cells, under = (self._row(self._at + step, separator).cells for step in (0, 1))
        return len(list(filter(None, cells))) >= len(list(filter(None, under))) > 1

    def _headings(self, cells: list[str]) -> dict[int, Heading]:
        """Give the headings among the cells, if all the required ones are there."""
        places = self.vocabulary.places(cells)
        keys = {heading.column.key for heading in places.values()}
        missing = [key for key in self._required if key not in keys]
        self.missing = min(self.missing, missing or self.missing, key=len)
        return {} if missing else places

    def _across(self) -> tuple[_Layout, str] | None:
        """Start a table, if this line has its headings. They tell which separator is meant."""
        for separator in (each for each in SEPARATORS + SPACES if each in self._lines[self._at]):
            row = self._row(self._at, separator)
            if not (headings := self._headings(row.cells)):
                continue
            below = self._row(self._at + row.lines, separator)
            has_figures = [any(map(_FIGURE.match, each.cells)) for each in (row, below)]
            if separator in SPACES and has_figures != [False, True]:
                continue
            place = self._pass(row)
            if units := _units_under(headings, below.cells):
                for at, unit in units.items():
                    text = f"{headings[at].text} ({unit.strip('()[]')})"
                    headings[at] = self.vocabulary.read(text) or headings[at]
                while is_rule(self._lines[self._at]):
                    self._at += 1
                self._pass(below)
            return self._start(row, place, headings), separator
        return None

    def _down(self) -> bool:
        """Read a whole table, if one starts here with its headings down the side."""
        for separator in SEPARATORS:
            end = self._at
            if end < self._tried.get(separator, 0):
                continue
            while end < len(self._lines) and separator in self._lines[end].strip(" ,;\t"):
                end += 1
            self._tried[separator] = end
            places = (at for at in range(self._at, end) if not is_rule(self._lines[at]))
            grid = [split([self._lines[at]], 0, separator).cells for at in places]
            for side in range(3):
                if self._headings([cell for cells in grid for cell in cells[side : side + 1]]):
                    self._turn([cells[side:] or [""] for cells in grid], side)
                    self._at = end
                    return True
        return False

    def _turn(self, grid: list[list[str]], margin: int) -> None:
        check_size(len(grid) * max(map(len, grid)))
        corner, *top = grid[0]
        # A corner such as “Ability” or “Orla” doesn't head the words beside it.
        is_marked = len(top) > 1 or is_rule(self._lines[self._at + 1])
        if is_marked and not self.vocabulary.read(corner) and not any(map(_FIGURE.match, top)):
            self.parts.append(Line(self._at + 1, corner))
            grid[0][0] = ""
        labels, *columns = map(list, zip_longest(*grid, fillvalue=""))
        layout = self._start(Row(labels), f"Column {margin + 1}", self._headings(labels))
        for number, cells in enumerate(columns, start=margin + 2):
            if any(cells):
                layout.records.append(_record(Row(cells), f"Column {number}", layout))

    def _start(self, row: Row, place: str, headings: dict[int, Heading]) -> _Layout:
        if row.fault:
            raise ValueError(f"{place} {row.fault}")
        filled = [at for at, cell in enumerate(row.cells) if cell]
        headings = {a: h for a, h in headings.items() if h.column.key != UNHEADED or a == filled[0]}
        with about(place):
            kept = chosen(headings)
        keys = {at: heading.column.key for at, heading in kept.items()}
        if filled[0]:
            keys[filled[0] - 1] = UNHEADED
        left_out = {at: row.cells[at] for at in filled if at not in keys}
        layout = _Layout(kept, keys, left_out, filled[-1] + 1, [])
        self.parts.append(layout.records)
        self.left_out |= dict.fromkeys(left_out.values())
        self.notes += [h.note for h in kept.values() if h.note and h.note not in self.notes]
        return layout

    def note(self, what: str, places: Iterable[str]) -> None:
        """Say what was passed over, if anything was."""
        if named := list(dict.fromkeys(places)):
            more = [f"{len(named) - MAX_NAMED:,} more"] if named[MAX_NAMED:] else []
            self.notes.append(f"{what}: {listed(named[:MAX_NAMED] + more)}.")

    def note_unread(self, columns: Iterable[str], lines: Iterable[Line]) -> None:
        self.note("Columns left out", map(quoted, columns))
        texts = (line for line in lines if line.text and not line.text.startswith("#"))
        self.note("Text left out", (line.place for line in texts))


def read_each(records: Iterable[R], read: Callable[[R], T]) -> list[T]:
    """Read every record, or refuse the first several bad ones together."""
    results, faults = [], []
    for record in records:
        try:
            with about(record.place):
                if record.fault:
                    raise Fault(f"{record.place} {record.fault}")
                results.append(read(record))
        except Fault as fault:
            faults.append(str(fault))
        if len(faults) > MAX_FAULTS:
            faults[-1] = "There are more like these."
            break
    if faults:
        raise ValueError("\n".join(faults))
    return results


def _record(row: Row, place: str, layout: _Layout) -> Record:
    size = len(row.cells)
    return Record(
        place,
        {key: row.cells[at] for at, key in layout.keys.items() if at < size},
        {heading.column.key: heading for heading in layout.headings.values()},
        {h: row.cells[at] for at, h in layout.left_out.items() if at < size and row.cells[at]},
        fault=row.fault or (_TOO_WIDE if any(row.cells[layout.width :]) else ""),
    )


def _units_under(headings: dict[int, Heading], below: list[str]) -> dict[int, str]:
    """Read a second row of headings, such as “, hexes/round, hexes/round, hexes/round”."""
    cells = {at: below[at] for at in headings if at < len(below)}
    if any(re.search(r"\d", cell) for cell in cells.values()):
        return {}
    measures = (at for at in cells if headings[at].column.unit)
    return {at: cells[at] for at in measures if words_of(cells[at]) not in ("", "none")}
