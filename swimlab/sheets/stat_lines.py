"""Characters written out with no table: “Orla (ranger 3): Str 16, Dex 12, Con 15”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from swimlab.sheets.headings import Vocabulary, words_of
from swimlab.sheets.party_cells import SCORES, name_in
from swimlab.sheets.records import NOTES, Record, Sheet
from swimlab.sheets.splitting import check_size, lines_of
from swimlab.words.numbers import BONUS

MOST_PHRASES = 40
_ABILITIES = {
    "strength": "strength|str|st|s",
    "constitution": "constitution|cons|con|co|cn|c",
    "charisma": "charisma|cha|chr|ch",
    "dexterity": "dexterity|dex|dx|d",
    "intelligence": "intelligence|int|i",
    "wisdom": "wisdom|wis|w",
}
_ABILITY = "|".join(f"(?P<{name}>{words})" for name, words in _ABILITIES.items())
_SCORE = rf"(?P<score>[-+−]?\d{{1,3}}(?:[./]\d{{1,3}})?(?: ?\((?:\d\d?|{BONUS})\))?)"
_ORDERS = [
    re.compile(rf"(?<![\w'’])(?:{_ABILITY})\.?\s{{0,9}}(?:[:=]|- )?\s{{0,9}}{_SCORE}(?!\w)", re.I),
    re.compile(rf"(?<![\w+-]){_SCORE} ?(?:{_ABILITY})(?!\w)", re.I),
]
_SINKS = re.compile(r"(can'?t|can’t|cannot|doesn'?t) swim|non-? ?swimmer", re.I)
_FIELD = re.compile(r"(.+?) ?(?:[:=] ?| (?=\d))(.+)")


class _Stat(NamedTuple):
    ability: str
    word: str  # as it was written
    score: str
    start: int
    end: int


def read_stat_lines(given: str, vocabulary: Vocabulary) -> Sheet:
    """Give a record for each run of scores that has a strength or a constitution."""
    text = re.sub(r"[*_`]", "", "\n".join(lines_of(given)))
    runs = [run for run in _runs(text) if _is_a_character(run)]
    if not any(run.keys() >= {*SCORES} for run in runs):
        return Sheet()
    ends = [max(stat.end for stat in run.values()) for run in runs]
    starts = [min(stat.start for stat in run.values()) for run in runs]
    borders = [_border(text, end, start) for end, start in zip(ends, starts[1:], strict=False)]
    sheet, line, before = Sheet(), 1, 0
    for run, start, first, last in zip(
        runs, starts, [0, *borders], [*borders, len(text)], strict=True
    ):
        line, before = line + text.count("\n", before, start), start
        end = max(stat.end for stat in run.values())
        record = _record(line, text[first:start], text[end:last], vocabulary)
        record.cells.update({key: run[key].score if key in run else "" for key in SCORES})
        sheet.records.append(record)
    return sheet


def _record(line: int, before: str, after: str, vocabulary: Vocabulary) -> Record:
    """Read the text round a character's scores. Only their own paragraph gives values."""
    around = f"{before}\n{after}".split("\n")[:MOST_PHRASES]
    record = Record(f"Line {line}", {}, {}, {}, table=line, above=tuple(around))
    paragraph = before.rpartition("\n\n")[2] + ";" + after.partition("\n\n")[0]
    for phrase in re.split(r"[;|\n]|, ", paragraph)[-MOST_PHRASES:]:
        _take(phrase.strip(" .-•")[:200], record, vocabulary)
    *above, beside = before.split("\n")
    record.cells["name"] = name_in([f"# {beside}"]) or name_in(above[-MOST_PHRASES:])
    return record


def _runs(text: str) -> Iterator[dict[str, _Stat]]:
    """The next character starts where an ability comes again."""
    orders = ([_stat(found) for found in order.finditer(text)] for order in _ORDERS)
    # In “16 Str 12 Dex”, the order is told by whichever comes first.
    stats = max(orders, key=lambda found: (len(found), -found[0].start if found else 0))
    check_size(len(stats))
    if not any(stat.ability == "charisma" for stat in stats):  # so a lone C may be charisma
        stats = [stat for stat in stats if stat.word != "c"]
    # Beside the scores, “Str +5” is a saving throw. With none, it is refused as a modifier.
    stats = [stat for stat in stats if stat.score[0].isdigit()] or stats
    run: dict[str, _Stat] = {}
    for stat in stats:
        if stat.ability in run:
            yield run
            run = {}
        run[stat.ability] = stat
    yield run


def _is_a_character(run: dict[str, _Stat]) -> bool:
    """A stray “St 5” is no half-written character, but “Str 5” is."""
    return any(len(run) > 1 or len(run[key].word) > 2 for key in SCORES if key in run)


def _stat(found: re.Match[str]) -> _Stat:
    ability = next(name for name in _ABILITIES if found[name])
    return _Stat(ability, found[ability].lower(), found["score"], found.start(), found.end())


def _border(text: str, end: int, start: int) -> int:
    """Find where one character's text stops: at a title, an empty line, or the next line."""
    between = text[end:start]
    for pattern in (
        r"\n *(#|(character )?name *:)",
        r"\n\s*\n",
        r"\n(?=[^\w\n]*+\w.*+\Z)",
        r"\n",
        ";",
    ):
        if found := re.search(pattern, between[:2000], re.I):
            return end + found.start() + 1
    return end


def _take(phrase: str, record: Record, vocabulary: Vocabulary) -> None:
    """Take in a phrase such as “Load: 4%”, “can't swim” or “fins”."""
    if _SINKS.search(phrase):
        phrase = "Can swim: no"
    field = _FIELD.fullmatch(phrase)
    label, value = field.groups() if field else (phrase, "yes")
    heading = vocabulary.read(label) if words_of(label) else None
    has_figures = bool(re.search(r"\d", value))
    if heading and heading.column.unit and not has_figures:  # Encumbrance: light
        heading = None
    if heading and heading.column.key == "can_swim" and has_figures:  # swim 30 ft.
        heading = None
    if heading and not heading.other_unit and not heading.column.beside:
        record.cells[heading.column.key], record.headings[heading.column.key] = value, heading
    elif phrase:
        record.others[NOTES] = f"{record.others.get(NOTES, '')}, {phrase}".lstrip(", ")[:500]
