"""Find a table's records among the titles, notes and other tables that people keep with it."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple, TypeVar

from swimlab.sheets.headings import Heading, Vocabulary, chosen, words_of
from swimlab.sheets.splitting import Row, check_size, spaced_splittings, splittings
from swimlab.words.text import listed, quoted

T = TypeVar("T")
MAX_FAULTS = 5
MAX_NAMED = 20
UNHEADED = "unheaded"  # the key of a first column that has no heading
NOTES = "Notes"  # heads the rest of a stat line, once that is written as a table
_WORDS = re.compile(r"(?!up to)\W*+[^\W\d]", re.IGNORECASE)
_TOO_WIDE = (
    "has more cells than there are headings. If a cell holds a comma, as 4,5 does, "
    'put it in quotes: "4,5".'
)


class NoTableError(ValueError):
    """No row of the text has the headings that are needed."""


class Record(NamedTuple):
    place: str  # “Row 2”, or “Column B” where the headings run down the side
    cells: dict[str, str]  # by column; a row that stops early lacks the last
    headings: dict[str, Heading]
    others: dict[str, str]  # the cells of the columns that are left out, by heading
    table: int  # the same for all the records under one set of headings
    above: tuple[str, ...]  # the lines of text over those
    fault: str = ""


@dataclass
class Sheet:
    title: str = ""
    records: list[Record] = field(default_factory=list)
    left_out: dict[str, None] = field(default_factory=dict)  # unread columns' headings, in order
    notes: list[str] = field(default_factory=list)

    def read_each(self, read: Callable[[Record], T]) -> list[T]:
        """Read every record, or refuse the first several bad ones together."""
        results, faults = [], []
        for record in self.records:
            if record.fault:
                faults.append(f"{record.place} {record.fault}")
            else:
                try:
                    results.append(read(record))
                except ValueError as error:
                    faults.append(f"{record.place}: {error}")
            if len(faults) > MAX_FAULTS:
                faults[-1] = "There are more like these."
                break
        if faults:
            raise ValueError("\n".join(faults))
        return results

    def leave_out(self, records: list[Record], what: str) -> None:
        """Drop some records, and say so."""
        if places := dict.fromkeys(record.place for record in records):
            self.records = [record for record in self.records if record.place not in places]
            self.notes.append(f"{what} are left out: {several(list(places))}.")


def read_sheet(text: str, vocabulary: Vocabulary, required: Collection[str]) -> Sheet:
    """Read what lies under, or else beside, each set of headings that has the required columns."""
    finder = _Finder(vocabulary, required)
    ways = list(splittings(text))
    starts = [(start, rows) for rows in ways if (start := finder.first_headings(rows))]
    if starts:
        # A cell may itself hold what looks like headings, so the earliest are the true ones.
        start, rows = min(starts, key=lambda way: (not way[0].is_underlined, way[0].number))
        return finder.sheet(rows, start, "Row {}".format)
    for rows in ways:
        turned = finder.turned(rows)
        if first := finder.first_headings(turned):
            return finder.sheet(turned, first, _column_name)
    missing = [key for key in required if key not in finder.closest]
    for rows in spaced_splittings(text):
        # Spaces leave no trace of an empty cell, so each row must be as wide as the headings.
        if (first := finder.first_headings(rows)) and not _has_figures(first.cells):
            below = [row.cells for row in rows[rows.index(first) + 1 :] if _has_figures(row.cells)]
            if below and all(len(cells) == len(first.cells) for cells in below):
                return finder.sheet(rows, first, "Row {}".format)
    raise NoTableError(
        f"No column is headed {listed(missing, 'or')}. The table needs a row of headings with "
        f"{listed(required)}, separated by commas, semicolons, tabs or |."
    )


class _Layout(NamedTuple):
    number: int
    above: tuple[str, ...]
    headings: dict[int, Heading]  # by position, as are those left out
    left_out: dict[int, str]
    keys: dict[int, str]
    width: int


@dataclass
class _Finder:
    vocabulary: Vocabulary
    required: Collection[str]
    closest: set[str] = field(default_factory=set)

    def headings(self, cells: list[str]) -> dict[int, Heading]:
        """Give the headings among the cells, if all the required ones are there."""
        places = self.vocabulary.places(cells)
        found = {heading.column.key for heading in places.values()} & set(self.required)
        self.closest = max(self.closest, found, key=len)
        return places if len(found) == len(self.required) else {}

    def first_headings(self, rows: list[Row]) -> Row | None:
        return next((row for row in rows if self.headings(row.cells)), None)

    def turned(self, rows: list[Row]) -> list[Row]:
        """Turn the tables whose headings run down the side, so that their columns are rows."""
        turned: list[Row] = []
        for is_filled, run in groupby(rows, lambda row: any(row.cells)):
            block = list(run)
            if is_filled and (columns := self._turned_block(block, len(turned))):
                turned += columns
            else:
                turned += [Row(0, [], prose=_as_text(row)) for row in block if _is_a_line(row)]
        return turned

    def _turned_block(self, block: list[Row], columns_so_far: int) -> list[Row]:
        margin = min(_first_filled(row.cells) for row in block)
        grid = [row.cells[margin:] for row in block]
        headings = self.headings([cells[0] for cells in grid])
        if not headings or not any(cells[1:] for cells in grid):
            return []
        if faulty := next((row for row in block if row.fault), None):
            raise ValueError(f"Row {faulty.number} {faulty.fault}")
        check_size(len(grid) * (columns_so_far + max(map(len, grid))))
        titles, top = [], 0
        if not any(grid[0][1:]):
            titles.append(grid[0][0])
            top = 1
        # A corner such as “Ability” or “Orla” doesn't head the words beside it.
        if top not in headings and not any(cell[:1].isdigit() for cell in grid[top][1:]):
            titles.append(f"# {grid[top][0]}")
            grid[top][0] = ""
        columns = enumerate(zip_longest(*grid[top:], fillvalue=""), start=margin + 1)
        return [
            *(Row(0, [], prose=title) for title in titles),
            *(Row(number, list(cells)) for number, cells in columns),
        ]

    def sheet(self, rows: list[Row], start: Row, name: Callable[[int], str]) -> Sheet:
        """Read from `start` on. Headings may come again, in another order or spelling."""
        first = rows.index(start)
        lines = [text for row in rows[:first] if (text := _as_text(row))]  # since the last record
        sheet = Sheet(title=lines[-1] if lines else "")
        layout, follows_a_gap, units = None, False, None
        tables: list[str] = []
        asides: list[str] = []
        for row, below in pairwise([*rows[first:], Row(0, [])]):
            place = name(row.number)
            if row is units or _is_a_rule(row):
                continue
            if not any(row.cells) and not row.fault:
                follows_a_gap = True
            elif headings := self.headings(row.cells):
                if _gives_units(below, headings):
                    units, headings = below, self._with_units(headings, below)
                layout = _layout(row, place, headings, lines, number=len(sheet.records))
                sheet.left_out |= dict.fromkeys(layout.left_out.values())
                sheet.notes += [h.note for h in layout.headings.values() if h.note]
                follows_a_gap, lines = False, []
                continue
            elif layout:
                record = _record(row, place, layout)
                is_title = _is_a_line(row) and bool(self.headings(below.cells))
                is_apart = follows_a_gap or is_title
                is_text = is_apart and not row.fault and self._lacks_numbers(record)
                # Only Markdown marks its headings, so elsewhere they are told by their shape.
                is_unmarked = is_text and not start.is_underlined and _could_head(row, below)
                if row.is_underlined or is_unmarked:
                    tables.append(f"Another table, from {place.lower()}, is left out.")
                    layout = None
                elif not is_text:
                    sheet.records.append(record)
                    follows_a_gap, lines = False, []
                    continue
                elif not is_title:
                    asides.append(place)
            if _is_a_line(row):
                lines.append(_as_text(row))
        sheet.notes = list(dict.fromkeys(sheet.notes))[:MAX_NAMED]
        if unread := [quoted(heading) for heading in sheet.left_out if heading != NOTES]:
            sheet.notes.append(f"Columns left out: {several(unread)}.")
        if asides:
            sheet.notes.append(f"Lines of text are left out: {several(asides)}.")
        sheet.notes += tables[:MAX_NAMED]
        return sheet

    def _with_units(self, headings: dict[int, Heading], units: Row) -> dict[int, Heading]:
        joined = dict(headings)
        for at, unit in _under_measures(units, headings).items():
            text = f"{headings[at].text} ({unit.strip('()[]')})"
            joined[at] = self.vocabulary.read(text) or headings[at]
        return joined

    def _lacks_numbers(self, record: Record) -> bool:
        """Tell a title or a remark from a record that is merely unfinished."""
        cells = [record.cells.get(key, "") for key in self.required]
        if not any(cells):
            return not any(
                cell for key, cell in record.cells.items() if key not in (UNHEADED, "name")
            )
        return all(_WORDS.match(cell) for cell in cells if cell)


def _layout(
    row: Row, place: str, headings: dict[int, Heading], above: list[str], number: int
) -> _Layout:
    if row.fault:
        raise ValueError(f"{place} {row.fault}")
    first = _first_filled(row.cells)
    headings = {at: h for at, h in headings.items() if h.column.key != UNHEADED or at == first}
    try:
        kept = chosen(headings)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    keys = {at: heading.column.key for at, heading in kept.items()}
    if first:
        keys[first - 1] = UNHEADED
    filled = [at for at, cell in enumerate(row.cells) if cell]
    left_out = {at: row.cells[at] for at in filled if at not in keys}
    return _Layout(number, tuple(above[-MAX_NAMED:]), kept, left_out, keys, filled[-1] + 1)


def _record(row: Row, place: str, layout: _Layout) -> Record:
    fault = _TOO_WIDE if any(row.cells[layout.width :]) else ""
    return Record(
        place,
        cells={key: row.cells[at] for at, key in layout.keys.items() if at < len(row.cells)},
        headings={heading.column.key: heading for heading in layout.headings.values()},
        others={
            layout.left_out[at]: cell
            for at, cell in enumerate(row.cells)
            if cell and at in layout.left_out
        },
        table=layout.number,
        above=layout.above,
        fault=row.fault or fault,
    )


def _gives_units(row: Row, headings: dict[int, Heading]) -> bool:
    """Spot a second row of headings, such as “, hexes/round, hexes/round, hexes/round”."""
    known = [row.cells[at] for at in headings if at < len(row.cells)]
    return bool(_under_measures(row, headings)) and not _has_figures(known)


def _under_measures(row: Row, headings: dict[int, Heading]) -> dict[int, str]:
    measures = [at for at in headings if headings[at].column.unit and at < len(row.cells)]
    return {at: row.cells[at] for at in measures if words_of(row.cells[at]) not in ("", "none")}


def _has_figures(cells: list[str]) -> bool:
    return any(re.search(r"\d", cell) for cell in cells)


def _is_a_rule(row: Row) -> bool:
    return any(row.cells) and not row.fault and not "".join(row.cells).strip("-–—=_ ")


def _is_a_line(row: Row) -> bool:
    return bool(row.prose) or len(row.cells) - row.cells.count("") == 1


def _as_text(row: Row) -> str:
    return row.prose or " ".join(filter(None, row.cells))


def _could_head(row: Row, below: Row) -> bool:
    width, width_below = (len(r.cells) - r.cells.count("") for r in (row, below))
    return width >= width_below > 1


def _first_filled(cells: list[str]) -> int:
    return cells.index(next(filter(None, cells)))


def _column_name(number: int) -> str:
    letters = ""
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"Column {letters}"


def several(items: list[str]) -> str:
    more = [f"{len(items) - MAX_NAMED:,} more"] if items[MAX_NAMED:] else []
    return listed(items[:MAX_NAMED] + more)
