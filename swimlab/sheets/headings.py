"""Tell which column a heading names, and whether swimlab knows its unit."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from swimlab.words.text import MAX_NAME, quoted

# A remark in brackets may be a unit that we have never heard of. Most units are plurals,
# abbreviations or signs, so those are taken for units, but for some everyday words.
_UNIT_LIKE = re.compile(
    r"[a-z]{1,3}|\w+[^s]s|[$£€'\"#′″]|percent|round|feet|foot|yard|met(re|er)|mile|inch|square"
    r"|stone|kilo|pound|coin|slot|bulk|second|minute|hour|turn|segment|melee|knot"
)
_EVERYDAY = re.compile(
    "a|an|the|of|in|at|to|no|on|or|and|for|up|if|as|by|x|e|is|it|its|my|our|all|any|not|but|low"
    "|max|avg|est|new|old|top|raw|now|con|str|dex|sea|wet|dry|dm|gm|pcs?|npcs?|see|use|one|two"
    "|off|out|fit|alt|opt|ref|notes|rules|yours|ours|checks|values"
)


@dataclass(frozen=True)
class Column:
    """One way to head a column. Of two with the same key, the first listed is preferred."""

    key: str
    names: tuple[str, ...]
    unit: str = ""  # a pattern for the words after the name; with none, any remark in brackets
    advice: str = ""  # what to do about another unit
    usual_unit: str = ""  # what a heading is taken to mean if it has a remark, but no unit
    unlike: str = "notes?"  # a pattern for words that make it another column, as in “Load limit”
    beside: tuple[str, ...] = ()  # it counts only if another column has one of these names
    is_spare: bool = False  # it may not be needed, so a fault in it is for its reader to judge


class Heading(NamedTuple):
    text: str
    column: Column
    rank: float
    unit: str = ""
    other_unit: str = ""
    note: str = ""


@lru_cache(maxsize=512)
def words_of(text: str) -> str:
    """Reduce “Sprint (Hexes/Round)” to “sprint hexes per round”."""
    plain = unicodedata.normalize("NFKC", text[:MAX_NAME])[:MAX_NAME].lower()
    plain = plain.replace("%", " percent ").replace("/", " per ")
    # Marks such as ' and $ are units too, and so count as words.
    return " ".join(re.findall(r"[^\W_]+|[^\w\s()\[\]?:.,*`\-–—]", plain))


def unit_error(text: str, unit: str, advice: str) -> ValueError:
    return ValueError(f"{quoted(text)} is in {quoted(unit)}, which swimlab doesn't know. {advice}")


class Vocabulary:
    """The headings that one kind of table may have."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._named: dict[str, list[tuple[int, Column]]] = {}
        for rank, column in enumerate(columns):
            for name in column.names:
                self._named.setdefault(words_of(name), []).append((rank, column))

    def read(self, text: str) -> Heading | None:
        bare = re.sub(r"^\W+|[^\w)\]%]+(?=$|[(\[])", "", text[:MAX_NAME])  # 💪 Str†
        for each in dict.fromkeys((text, bare)):
            words = words_of(each).split()
            count = next(
                (n for n in range(len(words), 0, -1) if " ".join(words[:n]) in self._named), 0
            )
            if count and (found := _fitting(each, count, self._named[" ".join(words[:count])])):
                return found._replace(text=text, rank=found.rank + (0 if each == text else 0.5))
        return None

    def places(self, cells: Sequence[str]) -> dict[int, Heading]:
        """Give the headings among these cells, by their places."""
        found = {at: head for at, cell in enumerate(cells) if cell and (head := self.read(cell))}
        present = {words_of(cell) for cell in cells if cell} if found else set()
        return {
            place: heading
            for place, heading in found.items()
            if not heading.column.beside or present.intersection(heading.column.beside)
        }


def _fitting(text: str, count: int, candidates: list[tuple[int, Column]]) -> Heading | None:
    """Match the words that follow the first `count`, which are a column's name."""
    words, unbracketed = words_of(text).split(), _unbracketed(text).split()
    rest = " ".join(words[count:])
    for rank, column in candidates:
        if re.fullmatch(column.unit, rest):
            return Heading(text, column, rank + 0.25 if rest else rank, rest)
    rank, column = candidates[0]
    if not column.unit:
        return Heading(text, column, rank + 0.5) if len(unbracketed) == count else None
    if re.match(column.unlike, rest):
        return None
    suffix = [word for word in unbracketed[count:] if word.isalnum() or _units_among([word])]
    remark = words[max(count, len(unbracketed)) :]
    unit = " ".join(dict.fromkeys([*suffix, *_units_among(remark)]))
    for its_rank, fit in candidates:
        if re.fullmatch(fit.unit, unit):
            is_assumed = fit.usual_unit and not _units_among(remark)
            note = f"{quoted(text)} is read as {fit.usual_unit}." if is_assumed else ""
            return Heading(text, fit, its_rank + 0.5, unit, note=note)
    if suffix and not _units_among(words[count:]):
        return None  # another column altogether, such as “Load bearer”
    return Heading(text, column, rank, other_unit=rest.removeprefix("in "))


def _units_among(words: list[str]) -> list[str]:
    bare = (re.sub(r"^\d+(st|nd|rd|th)$|\d", "", word) for word in words)  # 1st, 5ft
    return [word for word in bare if _UNIT_LIKE.fullmatch(word) and not _EVERYDAY.fullmatch(word)]


def _unbracketed(text: str) -> str:
    return words_of(re.split(r"[(\[]", text, maxsplit=1)[0])


def chosen(headings: dict[int, Heading]) -> dict[int, Heading]:
    """Keep the best heading for each column. Refuse a tie, or a unit that isn't known."""
    best: dict[str, tuple[int, Heading]] = {}
    for place, heading in sorted(headings.items(), key=lambda item: item[1].rank):
        text, column = heading.text, heading.column
        if column.is_spare:
            best.setdefault(column.key, (place, heading))
        elif heading.other_unit:
            raise unit_error(text, heading.other_unit, column.advice)
        elif column.key not in best:
            best[column.key] = place, heading
        elif best[column.key][1].rank == heading.rank:
            both = f"{quoted(best[column.key][1].text)} and {quoted(text)}"
            raise ValueError(f"the headings {both} mean the same. Remove one of them.")
    return dict(best.values())
