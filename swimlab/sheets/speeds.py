"""The speed table, read in and written out."""

import re
from fractions import Fraction
from typing import NamedTuple

from swimlab.core.parameters import PACES, SCORES, SPEED_KEYS, TUNABLES, speed_key
from swimlab.core.rules import DEFAULT_RULES, Imported, Rules, or_default
from swimlab.sheets import speed_labels
from swimlab.sheets.headings import Column, Vocabulary, split_unit, unit_error, words_of
from swimlab.sheets.records import Record, Sheet, read_sheet
from swimlab.sheets.speed_labels import interpolated
from swimlab.words.files import Source, read_text
from swimlab.words.numbers import exact, fraction_text, typeset, whole
from swimlab.words.table import Table
from swimlab.words.text import listed, one_of, quoted

FILLS = ("extend", "keep", "interpolate")
HEADINGS = ("Strength", *map(str.capitalize, PACES))
GUESSES = "As guessed"
_HEXES = (
    r"((swim(ming)?|speed|pace|rate|move(ment)?|in)( |$))*"
    r"(hex(es)?|hx|h|hpr|#)? ?((per |a )?(round|rnd|rd|r))?"
)
_ADVICE = "Give speeds in hexes a round."


def _pace(*names: str) -> Column:
    unlike = r"notes?|limit|level|status|distance|length"
    return Column(names[0], names, _HEXES, _ADVICE, usual_unit="hexes a round", unlike=unlike)


_VOCABULARY = Vocabulary(
    [
        Column("strength", ("strength", "str", "strength score", "str score", "strength range")),
        _pace("sprint", "sprinting"),
        _pace("sustained", "sustain"),
        _pace("exhausted", "exhaustion"),
        Column("unit", ("unit", "units")),
        Column("label", ("label",)),
        Column("label", ("taken from",)),
        Column("guesses", (GUESSES,)),
    ]
)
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
_PERCENTILE = re.compile(r"'?18 *[/(] *\d.*")
_DATE = re.compile(  # 02-Mar, 2 Mar, Mar-02, 2026-03-02, or the day's serial number
    r"\d+([-.] ?[^\W\d]{3,4}\b| (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)).*"
    r"|[^\W\d]{3,4}[-. ]+\d+|\d+([-/.])\d+\3\d+.*|[345]\d{4}",
    re.IGNORECASE,
)
# A title may say anything, so only here are units known by name.
_TITLE_UNIT = re.compile(r"(?:\(|\bin )(ft|feet|yds?|yards|m|met(?:re|er)s|mph|knots|squares)\b")


class SpeedTable(Imported):
    """What `read_speeds` gives: cells for `Rules.changed`.

    `strengths` are those that the table itself gives, and `notes` say what was left out or filled.
    """

    strengths: tuple[int, ...] = ()


class _Given(NamedTuple):
    place: str
    cells: dict[str, speed_labels.Cell]  # by pace


def read_speeds(source: Source, *, fill: str = "extend", rules: Rules | None = None) -> SpeedTable:
    """Read a speed table from a path, pasted text or a file's bytes, for `Rules.changed`.

    `fill` settles the strengths that the table lacks. "extend" repeats its end rows and refuses
    a gap, "keep" leaves them alone, and "interpolate" works them out and labels them assumed.
    A cell keeps swimlab's label if it comes back as swimlab wrote it. `rules` is the draft that
    the table is for.

    >>> text = "Str,Sprint,Sustained,Exhausted\\n4,4,2,1\\n8,6,3,1"
    >>> sl.read_speeds(text, fill="keep").strengths
    (4, 8)
    >>> draft = sl.Rules().changed(sl.read_speeds(text, fill="interpolate"))
    >>> print(draft["speeds.5.sprint"], draft.label("speeds.5.sprint"))
    9/2 assumed
    """
    fill, rules = one_of(fill, FILLS, "fill"), or_default(rules)
    sheet = read_sheet(read_text(source), _VOCABULARY, required=("strength", *PACES))
    rows = _rows(sheet)
    given = _cells(rows)
    cells = _cells(_extended(rows, sheet.notes)) if fill == "extend" else given
    table = SpeedTable(
        {speed_key(*place): cell.speed for place, cell in cells.items()},
        unchanged=speed_labels.unchanged(given, DEFAULT_RULES),
    )
    table.strengths = tuple(rows)
    guesses = speed_labels.still_guesses(given, rules)
    if fill == "interpolate":
        for pace in PACES:
            column = {strength: row.cells[pace].speed for strength, row in rows.items()}
            filled = interpolated(column, pace, rules, sheet.notes)
            table.update(filled)
            guesses |= dict.fromkeys(filled, "assumed")
    table.assumed = frozenset(key for key, label in guesses.items() if label == "assumed")
    table.scaled = frozenset(key for key, label in guesses.items() if label == "yours")
    table.notes = tuple(sheet.notes)
    return table


def gentlest_fill(text: str, rules: Rules) -> str:
    """Choose a `fill` for someone who hasn't: one row, or rows for a table of their own, change
    only those rows. A few rows for a table that is still all ours are the outline of a new one.

    >>> gentlest_fill(with_headings("10, 6, 3, 1"), sl.Rules())
    'keep'
    """
    rows = _rows(read_sheet(read_text(text + "\n"), _VOCABULARY, required=("strength", *PACES)))
    is_one_row = len({row.place for row in rows.values()}) == 1
    has_own = any(rules.label(key) == "yours" for key in SPEED_KEYS)
    return "keep" if is_one_row or has_own else "interpolate"


def is_speed_table(text: str) -> bool:
    """Tell a speed table, even a faulty one, from a rule file or a goals file.

    >>> is_speed_table(sl.speeds_csv()), is_speed_table(sl.Rules().to_toml())
    (True, False)
    """
    is_toml = re.search(r"(?m)^\w+ *=", text)
    return not is_toml and all(pace[:6] in text.lower() for pace in PACES)


def with_headings(text: str) -> str:
    """Head bare rows of numbers as strength and the three paces. Other text is left as it is.

    >>> with_headings("10; 6; 3; 1,5").splitlines()
    ['Strength; Sprint; Sustained; Exhausted', '10; 6; 3; 1,5']
    """
    first = text.lstrip().partition("\n")[0]
    separator = next((each for each in "|\t;," if each in first), "")
    if not separator or not first[0].isdigit() or re.search("(?i)str|spr|sus|exh", text):
        return text
    if separator != "\t":
        separator += " "
    return separator.join(HEADINGS) + "\n" + text.lstrip()


def _rows(sheet: Sheet) -> dict[int, _Given]:
    title = sheet.title[:200].lower()
    if (unit := _TITLE_UNIT.search(title)) and "hex" not in title:
        raise unit_error(sheet.title, unit[1], _ADVICE)
    sheet.leave_out(
        [r for r in sheet.records if _PERCENTILE.fullmatch(r.cells.get("strength", "")[:40])],
        "Exceptional strength counts as 18, so the percentile rows",
    )
    rows: dict[int, _Given] = {}

    def add(record: Record) -> None:
        if missing := [key for key in ("strength", *PACES) if not record.cells.get(key)]:
            raise ValueError(f"there is no number under {listed(missing, 'or')}.")
        band = _band(record.cells.get("strength", ""))
        if not re.fullmatch(_HEXES, words_of(unit := record.cells.get("unit", ""))):
            raise unit_error(record.cells["strength"], unit, _ADVICE)
        speeds = {pace: _speed(record.cells.get(pace, ""), band[0], pace) for pace in PACES}
        said = (record.cells.get(key, "") for key in ("label", "guesses"))
        cells = speed_labels.labelled(speeds, *said)
        for strength in band:
            if strength in rows:
                raise ValueError(
                    f"strength {strength} is already in {rows[strength].place.lower()}."
                )
            rows[strength] = _Given(record.place, cells)

    if not sheet.read_each(add):
        raise ValueError(" ".join(["The table has headings, but no rows of speeds.", *sheet.notes]))
    return dict(sorted(rows.items()))


def _cells(rows: dict[int, _Given]) -> speed_labels.Cells:
    return {(s, pace): cell for s, row in rows.items() for pace, cell in row.cells.items()}


def _extended(rows: dict[int, _Given], notes: list[str]) -> dict[int, _Given]:
    lowest, highest = min(rows), max(rows)
    for strength in range(lowest, highest):
        if strength not in rows:
            place = rows[min(s for s in rows if s > strength)].place
            raise ValueError(
                f"{place}: there is a gap before it. No row gives strength {strength}."
            )
    if lowest > SCORES[0]:
        notes.append(f"The lowest row, strength {lowest}, extends down to strength 1.")
    if highest < SCORES[-1]:
        notes.append(f"The highest row, strength {highest}, extends up to strength 25.")
    return {strength: rows[min(max(strength, lowest), highest)] for strength in SCORES}


def _band(cell: str) -> range:
    text = " ".join(cell[:40].lower().split()).removeprefix("'")
    for pattern in _BANDS:
        if match := pattern.fullmatch(text):
            ends = {"low": SCORES[0], "high": SCORES[-1]} | match.groupdict()
            low, high = sorted(whole(end, "strength", 1, 25) for end in ends.values())
            return range(low, high + 1)
    _refuse_date(cell, "a band such as 4-7", "4 to 7")
    raise ValueError(f"strength must look like 10, 4-7, 3 or less or 18+, not {quoted(cell)}.")


def _speed(cell: str, strength: int, pace: str) -> Fraction:
    _refuse_date(cell, "a fraction such as 2/3", "0 2/3")
    number, unit = split_unit(cell.removeprefix("'"))
    if not re.fullmatch(_HEXES, words_of(unit)):
        raise unit_error(cell, unit, _ADVICE)
    speed = exact(number, f"the {pace} speed", decimal_comma=True)
    return Fraction(TUNABLES[speed_key(strength, pace)].read(speed))


def _refuse_date(cell: str, victim: str, cure: str) -> None:
    if _DATE.fullmatch(cell[:40]):
        raise ValueError(
            f"{quoted(cell)} looks like a date. A spreadsheet does that to {victim}: "
            f"type it as {cure} instead."
        )


def _speeds(rules: Rules, strength: int) -> list[Fraction]:
    return [rules[speed_key(strength, pace)] for pace in PACES]


def speed_table(rules: Rules) -> Table:
    """Give the table for readers, with whose each speed is in plain words."""
    rows = [
        (s, *map(typeset, _speeds(rules, s)), speed_labels.source_text(rules, s)) for s in SCORES
    ]
    return Table((*HEADINGS, "Taken from"), rows)


def speeds_csv(rules: Rules | None = None) -> str:
    """Write the speed table as CSV. 2/3 is written 0 2/3, which no spreadsheet takes for a date.

    >>> sl.speeds_csv().splitlines()[3]
    '3,3,1 1/2,0 2/3,assumed'
    """
    rules = or_default(rules)
    guesses = {strength: speed_labels.guesses_text(rules, strength) for strength in SCORES}
    headings = [*HEADINGS, "Label"]
    if any(guesses.values()):
        headings.append(GUESSES)
    rows = []
    for strength in SCORES:
        speeds = [re.sub(r"^(\d+/)", r"0 \1", fraction_text(x)) for x in _speeds(rules, strength)]
        row = [strength, *speeds, speed_labels.label_text(rules, strength), guesses[strength]]
        rows.append(row[: len(headings)])
    return Table(headings, rows).to_csv()
