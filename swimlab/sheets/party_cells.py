"""The cells of a party's table, as players fill them in."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from swimlab.sheets.headings import Heading, split_unit, unit_error, words_of
from swimlab.sheets.records import UNHEADED, Record, Sheet
from swimlab.words.measures import WEIGHTS, Load, read_load, read_weight
from swimlab.words.numbers import BONUS, read_strength, without_bonus
from swimlab.words.text import quoted

T = TypeVar("T")
EMPTY = ("", "-", "–", "—", "none", "n/a")
YES = ("yes", "y", "true", "t", "x", "1", "1.0", "✓", "✔", "✔️", "✅", "☑", "[x]")
NO = ("no", "n", "false", "f", "0", "0.0", "✗", "❌", "☐", "[ ]", *EMPTY)
MODIFIER_WORDS = (
    *("mod", "mods", "modifier", "modifiers", "bonus", "bonuses"),
    *("save", "saves", "saving throw", "saving throws"),
)
PERCENT = r"(in |as )?(percent|percentage|pct)( (of )?(max|maximum|capacity)( load)?)?"
WEIGHT = rf"(carried )?(in )?({WEIGHTS.spellings})"
LOAD_ADVICE = "Give a load in lb or kg, or as a percentage of the maximum."
WEIGHT_ADVICE = "Give it in lb or kg."

# A spreadsheet would run a cell that starts with = + - or @, and Markdown gives > and ` a meaning.
_NEEDS_GUARD = re.compile(r"'*[=+\-@>`]")


def guarded(name: str) -> str:
    return "'" + name if _NEEDS_GUARD.match(name) else name


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _NEEDS_GUARD.match(cell) else cell


def is_ticked(cell: str, column: str) -> bool:
    if cell.lower() not in YES + NO:
        raise ValueError(f"{column} must be yes or no, not {quoted(cell)}.")
    return cell.lower() in YES


def is_signed(cell: str) -> bool:
    return bool(re.fullmatch(BONUS, cell.removeprefix("'")))


def score(cell: str, heading: str) -> str:
    """Give the score alone, and refuse the bonus that later editions derive from it."""
    text = without_bonus(cell)
    is_headed_so = any(f" {word} " in f" {words_of(heading)} " for word in MODIFIER_WORDS)
    is_alone = text == cell.strip()
    if is_signed(text) or (is_headed_so and is_alone and is_signed(f"+{text}")):
        raise ValueError(
            f"{quoted(cell)} under {quoted(heading)} is a modifier, not a score. "
            "Give the scores themselves, from 1 to 25."
        )
    return text


def load(cell: str, heading: Heading) -> Load:
    """A unit in the cell outranks the heading's."""
    usual = "lb" if heading.column.key == "pounds" else "percent"
    bare = WEIGHTS.named_in(heading.unit) or usual
    return _naming_unit(lambda: read_load(cell, "the load", bare=bare), cell, LOAD_ADVICE)


def body_weight(cell: str, heading: Heading) -> float:
    if heading.other_unit:
        raise unit_error(heading.text, heading.other_unit, WEIGHT_ADVICE)
    bare = WEIGHTS.named_in(heading.unit) or "lb"
    return _naming_unit(
        lambda: read_weight(cell, "the body weight", bare=bare, positive=True), cell, WEIGHT_ADVICE
    )


def _naming_unit(read: Callable[[], T], cell: str, advice: str) -> T:
    try:
        return read()
    except ValueError:
        _, unit = split_unit(cell)
        if unit and not re.fullmatch(f"{PERCENT}|{WEIGHT}", words_of(unit)):
            raise unit_error(cell, unit, advice) from None
        raise


SCORES = ("strength", "constitution")
HIGHEST_BONUS = 5
_SUMS = ("total", "totals", "sum", "average", "mean")
_RESULTS = ("total", "final", "current", "score", "scores", "value")  # the best first
_PARTS = re.compile(r"(base|rolled|roll|racial|race|starting|original)( .*)?")
_NOT_A_NAME = re.compile(
    r"\b(abilit(y|ies)|attributes?|stats?|statistics|scores?|party|characters?|pcs|roster|sheet"
    r"|table|players?|members?|hirelings|henchmen|swimmers|campaign|session|notes?|sep)\b"
)
_MARKUP = re.compile(r"^[\s#=*_>•+\-]*(\d+[.)] )?|[*_`\[\]]|'''?|[\s#=]+$")
_AFTER_A_NAME = re.compile(r"[(,:;|\t]| [-–—]( |$)")


def keep_characters(sheet: Sheet) -> None:
    """Leave out every record that isn't a character, and name those who are named by a title."""
    parts = [record for table in _tables(sheet) for record in _parts_of_a_score(table)]
    sheet.leave_out(parts, "Only the final scores are read, so their parts")
    sums = [record for table in _tables(sheet) for record in _sums(table)]
    sheet.leave_out(sums, "Totals and averages")
    bonuses = list(filter(_gives_bonuses, sheet.records))
    if len(bonuses) < len(sheet.records):  # or else they are refused as what they are
        sheet.leave_out(bonuses, "Modifiers aren't scores, so these")
    for first, *others in _tables(sheet):
        is_named = "name" in first.headings or words_of(name_of(first)) not in ("", *_RESULTS)
        if not others and not is_named:
            first.cells["name"] = name_in(first.above)


def name_of(record: Record) -> str:
    label = record.cells.get(UNHEADED, "")
    is_name = not label.isdigit() and words_of(label) not in ("score", "scores", "value")
    return unguarded(record.cells.get("name", label if is_name else ""))


def name_in(lines: Sequence[str]) -> str:
    """Find whose scores these are in the lines over them: “Name: Orla”, a title, or a first line.

    >>> name_in(["# The party", "## Orla (ranger 3)", "A tall woman.", "### Ability scores"])
    'Orla'
    """
    lines = [line[:200].strip() for line in lines]
    for line in reversed(lines):
        if named := re.match(r"(?i)(?:character )?name *[:=] *(.+)", _MARKUP.sub("", line)):
            return _first_words(named[1])
    titles = [line for line in reversed(lines) if line.startswith(("#", "="))]
    plain = [line for line in lines if not _is_prose(line)]
    for line in [*titles, *plain]:
        name = _first_words(_MARKUP.sub("", line))
        is_a_field = re.search(r": *\S", line) and line not in titles  # Class: ranger
        if name and len(name.split()) <= 4 and not (_NOT_A_NAME.search(name.lower()) or is_a_field):
            return name
    return ""


def _is_prose(line: str) -> bool:
    *others, last = _first_words(line).split() or [""]
    return line.endswith((".", "!", "?")) or (bool(others) and last.islower())


def _first_words(text: str) -> str:
    return _AFTER_A_NAME.split(text, maxsplit=1)[0].strip(" .")[:60]


def _tables(sheet: Sheet) -> Iterator[list[Record]]:
    return (list(run) for _, run in groupby(sheet.records, lambda record: record.table))


def _label(record: Record) -> str:
    return words_of(record.cells.get("name") or record.cells.get(UNHEADED, ""))


def _parts_of_a_score(table: list[Record]) -> list[Record]:
    """In one character's “Base, Race, Total, Mod”, give all but the total."""
    labelled = {_label(record): record for record in table if "name" not in record.cells}
    results = [labelled[word] for word in _RESULTS if word in labelled]
    others = labelled.keys() - _RESULTS
    has_parts = any(map(_PARTS.fullmatch, others))
    if not results or not (has_parts or (len(results) > 1 and others <= {*MODIFIER_WORDS})):
        return []
    return [record for record in table if record is not results[0]]


def _scores(record: Record) -> list[int]:
    try:
        return [read_strength(record.cells.get(key, "")) for key in SCORES]
    except ValueError:
        return []


def _sums(table: list[Record]) -> Iterator[Record]:
    """Spot rows of totals by their arithmetic, since a character may be called Sum."""
    suspects = [r for r in table if _label(r) in _SUMS and not r.cells.get("can_swim")]
    if not suspects:
        return
    members = [scores for r in table if _label(r) not in _SUMS and (scores := _scores(r))]
    totals = [sum(column) for column in zip(*members, strict=True)]
    means = [total / len(members) for total in totals]
    for record in suspects:
        own = _scores(record)
        expected = means if _label(record) in ("average", "mean") else totals
        if not own or (members and all(abs(a - b) < 1 for a, b in zip(own, expected, strict=True))):
            yield record


def _gives_bonuses(record: Record) -> bool:
    """Spot a row such as “Mod, +3, +2”, without taking a character called Mod for one."""
    label = _label(record)
    if any(is_signed(record.cells.get(key, "")) for key in SCORES):
        return not label or label in MODIFIER_WORDS
    says_more = any(
        text for k, text in record.cells.items() if k not in (*SCORES, "name", UNHEADED)
    )
    if label not in MODIFIER_WORDS or says_more:
        return False
    is_a_save = label.startswith("sav") and "name" not in record.cells  # which may be any number
    return is_a_save or max(_scores(record), default=0) <= HIGHEST_BONUS
