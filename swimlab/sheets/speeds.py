"""The speed table: read in, filled out, and written with a label for whose each speed is."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, pairwise, product
from typing import NamedTuple

from swimlab.core.parameters import LARGEST, PACES, SCORES, SPEED_KEYS, TUNABLES, Origin, speed_key
from swimlab.core.rules import DEFAULT_RULES, Rules, SpeedTable, or_default
from swimlab.sheets.headings import Column, Vocabulary, unit_error, words_of
from swimlab.sheets.tables import Line, Record, Sheet, read_each
from swimlab.words.files import Source, read_text
from swimlab.words.numbers import exact, fraction_text, typeset, whole
from swimlab.words.table import Table
from swimlab.words.text import capital, listed, one_of, quoted

FILLS = ("extend", "keep", "interpolate")
HEADINGS = ("Strength", *map(str.capitalize, PACES))
GUESSES = "As guessed"
_REQUIRED = ("strength", *PACES)
STEPS = (Fraction(1, 4), Fraction(1, 6))  # the standard table is in quarters and sixths
SOURCES = {"stated": "the 2015 rule", "assumed": "swimlab's estimate", "yours": "this version"}
SCALED = f"{SOURCES['assumed']}, scaled"
_LABELS = {  # by the words of any release's published table
    **dict.fromkeys((SCALED, "a reconstruction, scaled"), "yours"),
    **{"the post": "stated", "the original": "stated", "a reconstruction": "assumed"},
    **{words: label for label, words in SOURCES.items()},
}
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
        Column("label", ("label", "taken from")),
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


class Cell(NamedTuple):
    speed: Fraction
    label: str
    guessed: Fraction | None  # the speed that the file says we worked out
    place: str


Cells = dict[tuple[int, str], Cell]  # by strength and pace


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
    sheet = Sheet(read_text(source), _VOCABULARY, _REQUIRED)
    given = _cells(sheet)
    strengths, origins = tuple(sorted({s for s, _ in given})), _still_guesses(given, rules)
    cells = _extended(given, strengths, sheet.notes) if fill == "extend" else given
    table = SpeedTable({speed_key(*at): cell.speed for at, cell in cells.items()})
    for pace in PACES if fill == "interpolate" else ():
        column = {strength: given[strength, pace].speed for strength in strengths}
        filled = _interpolated(column, pace, rules, sheet.notes)
        table.update(filled)
        origins.update(dict.fromkeys(filled, "filled"))
    table.strengths, table.notes = strengths, tuple(sheet.notes)
    table.origins, table.unchanged = origins, frozenset(_unchanged(given, DEFAULT_RULES))
    return table


def gentlest_fill(text: str, rules: Rules) -> str:
    """Choose a `fill` for someone who hasn't: one row, or rows for a table of their own, change
    only those rows. A few rows for a table that is still all ours are the outline of a new one.

    >>> gentlest_fill(with_headings("10, 6, 3, 1"), sl.Rules())
    'keep'
    """
    cells = _cells(Sheet(read_text(text + "\n"), _VOCABULARY, _REQUIRED))
    is_one_row = len({cell.place for cell in cells.values()}) == 1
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


def _cells(sheet: Sheet) -> Cells:
    first = next((at for at, part in enumerate(sheet.parts) if not isinstance(part, Line)), None)
    if first is None:
        raise ValueError(
            f"No column is headed {listed(map(capital, sheet.missing), 'or')}. Start with this "
            f"line of headings:\n{', '.join(HEADINGS)}"
        )
    *_, title = "", *(p.text for p in sheet.parts[:first] if isinstance(p, Line) and p.text)
    if (unit := _TITLE_UNIT.search(title.lower())) and "hex" not in title.lower():
        raise unit_error(title, unit[1], _ADVICE)
    records = [record for part in sheet.parts if not isinstance(part, Line) for record in part]
    exceptional = [r for r in records if _PERCENTILE.fullmatch(r.cells.get("strength", "")[:40])]
    sheet.note("Left out, since 18/01 to 18/00 swim as 18", (each.place for each in exceptional))
    sheet.note_unread(sheet.left_out, (p for p in sheet.parts[first:] if isinstance(p, Line)))
    cells: Cells = {}

    def add(record: Record) -> None:
        if missing := [key for key in _REQUIRED if not record.cells.get(key)]:
            raise ValueError(f"there is no number under {listed(map(capital, missing), 'or')}.")
        band = _band(record.cells["strength"])
        if not re.fullmatch(_HEXES, words_of(unit := record.cells.get("unit", ""))):
            raise unit_error(record.cells["strength"], unit, _ADVICE)
        row = {pace: _cell(record, band[0], pace) for pace in PACES}
        for strength, pace in product(band, PACES):
            if earlier := cells.get((strength, pace)):
                raise ValueError(f"Strength {strength} is already in {earlier.place}.")
            cells[strength, pace] = row[pace]

    if not read_each((record for record in records if record not in exceptional), add):
        raise ValueError(" ".join(["The table has headings, but no rows of speeds.", *sheet.notes]))
    return {at: cells[at] for at in product(SCORES, PACES) if at in cells}


def _extended(cells: Cells, strengths: tuple[int, ...], notes: list[str]) -> Cells:
    for lower, upper in pairwise(strengths):
        if upper > lower + 1:
            place = cells[upper, "sprint"].place
            raise ValueError(f"{place}: add a row before it, as none gives Strength {lower + 1}.")
    lowest, highest = strengths[0], strengths[-1]
    if lowest > SCORES[0]:
        notes.append(f"Everyone below Strength {lowest} gets the speeds of Strength {lowest}.")
    if highest < SCORES[-1]:
        notes.append(f"Everyone above Strength {highest} gets the speeds of Strength {highest}.")
    return {(s, p): cells[min(max(s, lowest), highest), p] for s, p in product(SCORES, PACES)}


def _band(cell: str) -> range:
    text = " ".join(cell[:40].lower().split()).removeprefix("'")
    for pattern in _BANDS:
        if match := pattern.fullmatch(text):
            ends = {"low": SCORES[0], "high": SCORES[-1]} | match.groupdict()
            low, high = sorted(whole(end, "Strength", 1, 25) for end in ends.values())
            return range(low, high + 1)
    _refuse_date(cell, "a range such as 4-7", "4 to 7")
    raise ValueError(f"Strength must look like 10, 4-7, 3 or less or 18+, not {quoted(cell)}.")


def _speed(cell: str, strength: int, pace: str) -> Fraction:
    _refuse_date(cell, "a fraction such as 2/3", "0 2/3")
    measured = re.fullmatch(r"([^a-zA-Z]*[\d¼-¾⅐-⅞₀-₉]\.?) *([a-zA-Z$#]\D*)", cell[:100])
    number, unit = measured.groups() if measured else (cell, "")
    if not re.fullmatch(_HEXES, words_of(unit)):
        raise unit_error(cell, unit, _ADVICE)
    speed = exact(number.removeprefix("'"), f"the {pace} speed", decimal_comma=True)
    return Fraction(TUNABLES[speed_key(strength, pace)].read(speed))


def _refuse_date(cell: str, victim: str, cure: str) -> None:
    if _DATE.fullmatch(cell[:40]):
        raise ValueError(
            f"{quoted(cell)} looks like a date. A spreadsheet does that to {victim}: "
            f"type it as {cure} instead."
        )


def _interpolated(
    given: dict[int, Fraction], pace: str, rules: Rules, notes: list[str]
) -> dict[str, Fraction]:
    """Fill one column, by key. The cell that the 2015 rule gives is never filled."""
    known = dict(given)
    lacking = [strength for strength in SCORES if strength not in given]
    stated = [s for s in lacking if DEFAULT_RULES.label(speed_key(s, pace)) == "stated"]
    for strength in stated:
        speed = rules[speed_key(strength, pace)]
        # To lead the column through a cell that is out of line would make the strong slower.
        if all((s - strength) * (other - speed) >= 0 for s, other in given.items()):
            known[strength] = speed
        else:
            notes.append(
                f"The {pace} speed at Strength {strength} stays at {typeset(speed)}, which is out "
                f"of step with your rows. To change it, add a row for Strength {strength}."
            )
    return {speed_key(s, pace): _filled(s, pace, known) for s in lacking if s not in stated}


def _filled(strength: int, pace: str, known: dict[int, Fraction]) -> Fraction:
    """Draw a straight line between known rows. Beyond them, scale our table through the last."""
    below = max((s for s in known if s < strength), default=0)
    above = min((s for s in known if s > strength), default=0)
    if below and above:
        share = Fraction(strength - below, above - below)
        speed = known[below] + share * (known[above] - known[below])
        return _tidy(speed, *sorted((known[below], known[above])))
    end = below or above
    scale = known[end] / DEFAULT_RULES[speed_key(end, pace)]
    speed = scale * DEFAULT_RULES[speed_key(strength, pace)]
    if below:
        return _tidy(speed, known[end], Fraction(LARGEST))
    return _tidy(speed, min(*STEPS, known[end]), known[end])


def _tidy(speed: Fraction, lowest: Fraction, highest: Fraction) -> Fraction:
    """Round to a quarter or a sixth, but never past a row that was given."""
    nearest = min((round(speed / step) * step for step in STEPS), key=lambda x: abs(x - speed))
    return min(max(nearest, lowest), highest)


def _cell(record: Record, strength: int, pace: str) -> Cell:
    """Give a speed, its label from “a”, “a / b / c” or “a (sprint speed: b)”, and our guess."""
    text = record.cells.get("label", "")[:200].lower().replace("’", "'")
    for words, label in _LABELS.items():
        text = text.replace(words, label)
    usual = [label.strip(" .") for label in text.partition("(")[0].split("/")]
    labels = dict(zip(PACES, cycle(usual))) | dict(re.findall(r"(\w+)(?: speed)?: (\w+)", text))
    guess = re.search(rf"(?i){pace} (\d[\d ./]*)", record.cells.get("guesses", "")[:200])
    guessed = exact(guess[1], f"the guessed {pace} speed") if guess else None
    return Cell(_speed(record.cells[pace], strength, pace), labels[pace], guessed, record.place)


def _unchanged(cells: Cells, rules: Rules) -> Iterator[str]:
    """Give the keys of the cells that came back as these rules have them, with our label."""
    for place, cell in cells.items():
        key = speed_key(*place)
        if cell.label != "yours" and (cell.speed, cell.label) == (rules[key], rules.label(key)):
            yield key


def _still_guesses(cells: Cells, rules: Rules) -> dict[str, Origin]:
    """Give the origin of each cell that is one we worked out, by key."""
    if any(cell.guessed for cell in cells.values()):
        return {
            speed_key(*place): "scaled" if cell.label == "yours" else "filled"
            for place, cell in cells.items()
            if cell.speed == cell.guessed
        }
    keys = [key for key in _unchanged(cells, rules) if rules.label(key) == "assumed"]
    keys += [key for pace in PACES for key in _evidently_filled(cells, pace)]
    return dict.fromkeys(keys, "filled")


def _evidently_filled(cells: Cells, pace: str) -> list[str]:
    """A published table lists no guesses, nor does an older file. So fill it in again, and see."""
    column = {strength: cell for (strength, own), cell in cells.items() if own == pace}
    given = {strength: cell.speed for strength, cell in column.items() if cell.label == "yours"}
    assumed = {speed_key(s, pace): c.speed for s, c in column.items() if c.label == "assumed"}
    if not given:
        return []
    again = _interpolated(given, pace, DEFAULT_RULES, notes=[])
    # A column that was scaled afterwards has had its rounding scaled too.
    errors = {key: abs(speed - again[key]) for key, speed in assumed.items() if key in again}
    near = [key for key in errors if errors[key] <= max(Fraction(1, 6), assumed[key] / 20)]
    same = [key for key in near if not errors[key]]
    if len(near) <= len(assumed) / 2:
        return []
    return same if len(same) >= 0.9 * len(near) else near


def _source_text(rules: Rules, strength: int) -> str:
    """Give a row's labels in a reader's words."""
    sources = []
    for key in (speed_key(strength, pace) for pace in PACES):
        is_scaled = rules.label(key) == "yours" and rules.is_guess(key)
        sources.append(SCALED if is_scaled else SOURCES[rules.label(key)])
    usual = max(sources, key=sources.count)
    others = [f"{pace} speed: {s}" for pace, s in zip(PACES, sources, strict=True) if s != usual]
    return f"{usual} ({', '.join(others)})" if others else usual


def _guesses_text(rules: Rules, strength: int) -> str:
    """List a row's speeds that we worked out, which the standard table can't vouch for."""
    keys = {pace: speed_key(strength, pace) for pace in PACES}
    return " ".join(
        f"{pace} {fraction_text(rules[key])}"
        for pace, key in keys.items()
        if rules.is_guess(key) and rules[key] != DEFAULT_RULES[key]
    )


def _speeds(rules: Rules, strength: int) -> list[Fraction]:
    return [rules[speed_key(strength, pace)] for pace in PACES]


def speed_table(rules: Rules) -> Table:
    """Give the table for readers, with whose each speed is in plain words."""
    rows = [(s, *map(typeset, _speeds(rules, s)), _source_text(rules, s)) for s in SCORES]
    return Table((*HEADINGS, "Taken from"), rows)


def speeds_csv(rules: Rules | None = None) -> str:
    """Write the speed table as CSV. 2/3 is written 0 2/3, which no spreadsheet takes for a date.

    >>> sl.speeds_csv().splitlines()[3]
    '3,3,1 1/2,0 2/3,assumed'
    """
    rules = or_default(rules)
    rows = []
    for strength in SCORES:
        speeds = [re.sub(r"^(\d+/)", r"0 \1", fraction_text(x)) for x in _speeds(rules, strength)]
        labels = [rules.label(speed_key(strength, pace)) for pace in PACES]
        label = labels[0] if len(set(labels)) == 1 else " / ".join(labels)
        rows.append([strength, *speeds, label, _guesses_text(rules, strength)])
    if any(row[-1] for row in rows):
        return Table((*HEADINGS, "Label", GUESSES), rows).to_csv()
    return Table((*HEADINGS, "Label"), [row[:-1] for row in rows]).to_csv()
