"""The speed table, read in and written out."""

import re
from collections.abc import Callable
from fractions import Fraction

from swimlab.core.rules import Imported, Rules, or_default
from swimlab.core.tunables import PACES, SCORES, TUNABLES, Value, speed_key
from swimlab.documents.sheets import naming_row, read_sheet
from swimlab.wording.files import Source
from swimlab.wording.numbers import exact, fraction_text, typeset, whole
from swimlab.wording.table import Table
from swimlab.wording.text import quoted

COLUMNS = {
    "strength": ("strength", "str", "strength score"),
    "sprint": ("sprint", "sprinting", "sprint speed", "sprinting speed"),
    "sustained": ("sustained", "sustain", "sustained speed", "sustained swimming"),
    "exhausted": ("exhausted", "exhaustion", "exhausted speed", "exhausted swimming"),
    "label": ("label",),
}
_BANDS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<low>(?P<high>\d+))(?:[.,]0+)?",
        r"(?P<low>\d+) *(?:[-‐‑–—−]|to|\.\.+) *(?P<high>\d+)",
        r"(?P<high>\d+) *(?:or|and|&) *(?:less|lower|under|below|fewer)",
        r"(?:≤|<=|up to) *(?P<high>\d+)",
        r"(?P<low>\d+) *(?:\+|(?:or|and|&) *(?:more|higher|over|above|up|greater))",
        r"(?:≥|>=) *(?P<low>\d+)",
    )
]
_DATE = re.compile(  # 02-Mar, Mar-02, 2026-03-02, or the day's serial number
    r"\d+[-. ]+[^\W\d]{3,4}\b.*|[^\W\d]{3,4}[-. ]+\d+|\d+([-/.])\d+\1\d+.*|[345]\d{4}"
)


def read_speeds(source: Source) -> Imported:
    """Read a speed table from a path, pasted text or a file's bytes, for `Rules.changed`."""
    sheet = read_sheet(source, COLUMNS, required=("strength", *PACES))
    if not sheet.rows:
        raise ValueError("The table has headings, but no rows of speeds.")
    rows: dict[int, tuple[int, list[Value]]] = {}
    for number, cells in sheet.rows:
        with naming_row(number):
            band = _band(cells["strength"])
            speeds = [_speed(cells[pace], band[0], pace) for pace in PACES]
            for strength in band:
                if strength in rows:
                    raise ValueError(f"strength {strength} is already in row {rows[strength][0]}.")
                rows[strength] = number, speeds

    lowest, highest = min(rows), max(rows)
    for strength in range(lowest, highest):
        if strength not in rows:
            with naming_row(rows[min(s for s in rows if s > strength)][0]):
                raise ValueError(f"there is a gap before it. No row gives strength {strength}.")
    table = Imported(
        (speed_key(strength, pace), speed)
        for strength in SCORES
        for pace, speed in zip(PACES, rows[min(max(strength, lowest), highest)][1], strict=True)
    )
    if lowest > SCORES[0]:
        sheet.notes.append(f"The lowest row, strength {lowest}, extends down to strength 1.")
    if highest < SCORES[-1]:
        sheet.notes.append(f"The highest row, strength {highest}, extends up to strength 25.")
    table.notes = tuple(sheet.notes)
    return table


def _band(cell: str) -> range:
    text = " ".join(cell[:40].lower().split()).removeprefix("'")
    for pattern in _BANDS:
        if match := pattern.fullmatch(text):
            ends = {"low": SCORES[0], "high": SCORES[-1]} | match.groupdict()
            low, high = sorted(whole(end, "strength", 1, 25) for end in ends.values())
            return range(low, high + 1)
    _refuse_date(cell, "a band such as 4-7", "4 to 7")
    raise ValueError(f"strength must look like 10, 4-7, 3 or less or 18+, not {quoted(cell)}.")


def _speed(cell: str, strength: int, pace: str) -> Value:
    _refuse_date(cell, "a fraction such as 2/3", "0 2/3")
    speed = exact(cell.removeprefix("'"), f"the {pace} speed", decimal_comma=True)
    return TUNABLES[speed_key(strength, pace)].read(speed)


def _refuse_date(cell: str, victim: str, cure: str) -> None:
    if _DATE.fullmatch(cell[:40]):
        raise ValueError(
            f"{quoted(cell)} looks like a date. A spreadsheet does that to {victim}: "
            f"type it as {cure} instead."
        )


def speed_table(rules: Rules, write: Callable[[Fraction], str] = typeset) -> Table:
    rows = []
    for strength in SCORES:
        keys = [speed_key(strength, pace) for pace in PACES]
        labels = [rules.label(key) for key in keys]
        label = labels[0] if len(set(labels)) == 1 else " / ".join(labels)
        rows.append((strength, *(write(rules[key]) for key in keys), label))
    return Table(("Strength", *map(str.capitalize, PACES), "Label"), rows)


def speeds_csv(rules: Rules | None = None) -> str:
    """Write the speed table as CSV. 2/3 is written 0 2/3, which no spreadsheet takes for a date."""
    table = speed_table(or_default(rules), lambda x: re.sub(r"^(\d+/)", r"0 \1", fraction_text(x)))
    return table.to_csv()
