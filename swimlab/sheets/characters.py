"""Cut a text into characters. Each is a row of a table, or a block from a name to the next name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

from swimlab.core.load import known_thing
from swimlab.sheets.headings import words_of
from swimlab.sheets.splitting import unlinked
from swimlab.sheets.tables import UNHEADED, Line, Record, Sheet
from swimlab.sheets.values import EMPTY, label_kind
from swimlab.words.numbers import BONUS
from swimlab.words.text import quoted

SCORES = ("strength", "constitution")
HIGHEST_BONUS = 5
MAX_LINE = 5_000
MODIFIER_WORDS = (
    *("mod", "mods", "modifier", "modifiers", "bonus", "bonuses"),
    *("save", "saves", "saving throw", "saving throws"),
)
_FINAL = ("total", "final", "current", "score", "scores", "value")  # the best first
_SUMS = ("total", "totals", "sum", "average", "mean")

_ABILITY = (
    r"(?P<word>(?P<strength>strength|str|st|s)|(?P<constitution>constitution|cons|con|co|cn|c)"
    r"|charisma|cha|chr|ch|dexterity|dex|dx|d|intelligence|int|i|wisdom|wis|w)"
)
_SCORE = rf"(?P<score>[-+−]?\d{{1,3}}(?:[./]\d{{1,3}})?%?(?: ?\((?:\d\d?%?|{BONUS})\))?)"
_LABEL_FIRST = re.compile(
    rf"(?i)(?<![\w'’]){_ABILITY}(?:(?<=\w\w\w)\.+| score| \(\w\w\w\))?\s*+(?:[:=|]+|[-–—] )?\s*+"
    rf"{_SCORE}(?![\w/]| (?:lb|kg|ft|[gs]p|hp|ac|xp)\b(?!:? *\d))"
)
_NUMBER_FIRST = re.compile(
    rf"(?i)(?<![\w+-]){_SCORE} ?{_ABILITY}(?= *(?:$|[,;|/.)\d]|and \d|\({BONUS}))"
)
_GAP = re.compile(r"[\s\d,;|/·•.+−-]*(and )?")
# Six numbers with no labels, or a Strength that is still to be rolled.
_UNCLEAR = re.compile(r"(?i)^\D*(([3-9]|1\d|20)[,/ ]+){5}([3-9]|1\d|20)\D*$|\bstr:? (\?|[34]d6)")

_MARKS = re.compile(r"^[#=\s>•+-]*(\d+[.)] )?")
_AFTER_A_NAME = re.compile(r"[(,:;|\t]| [-–—]( |$)|  | (has|is)\b")
_NAME_FIELD = re.compile(r"(?i)(?:(?:character|pc)[ _]?name|name|character) *[:=]+ *(.+)")
_NOT_A_NAME = re.compile(
    r"^(in|with|when|while|as|if|after|during|at|on)\b|\b(abilit(y|ies)|attributes?|stat\w*s"
    r"|stats?|stat block|scores?|party|characters?|pcs|roster|sheet|players?|members?|hirelings"
    r"|henchmen|campaign|session|notes?|swim\w*|rag(e|ing)|enlarged|form|shape|base|current"
    r"|background|history|description|appearance|personality|treasure|loot|info\w*|overview"
    r"|lawful|chaotic|neutral|level|lvl|ac|hp|xp|hd|mv|thac0|field|sep)\b"
)
_A_CALLING = re.compile(
    r"\b(half )?(human|humanoid|elf|elven|dwarf|dwarven|halfling|gnome|orc|tiefling|male|female"
    r"|dragonborn|fighter|cleric|mage|magic user|wizard|sorcerer|warlock|thief|rogue|ranger|paladin"
    r"|druid|bard|monk|barbarian)\b"
)
# Names come in several ways, and the best come first. Each has a depth, as Markdown's titles have
# from 1 to 6. Scores under a deeper name may still be those of the character above.
_WAYS = ("field", "beside", "title", "own line", "maybe beside", "maybe own line")
_FIELD, _OWN_LINE, _BESIDE = 0, 7, 8


@dataclass
class Character(Record):
    name: str = ""
    above: list[Line] = field(default_factory=list)  # their block, as far as the scores
    below: list[Line] = field(default_factory=list)
    at: int = 0  # where their scores are among the parts
    start: int = 0  # and where their name is
    depth: int = _FIELD
    has_block: bool = True  # or else they are one row among others


@dataclass
class _Part:
    """A line, or the rows of a table."""

    line: Line
    rows: list[Record] = field(default_factory=list)
    scores: list[re.Match[str]] = field(default_factory=list)
    opens_a_paragraph: bool = True
    name: str = ""  # that it may be
    way: str = ""
    depth: int = _FIELD


def characters(sheet: Sheet) -> tuple[list[Character], list[Line]]:
    """Give the characters, and the lines that belong to none of them."""
    parts = list(_parts(sheet))
    found = list(_scored(parts, sheet))
    _give_names(found, parts)
    return found, _share_out(found, parts)


def _parts(sheet: Sheet) -> Iterator[_Part]:
    """Drop markup, bring a score up beside its label, and give each character their own line."""
    label = above = ""
    for line in sheet.parts:
        if not isinstance(line, Line):
            yield _Part(Line(0, ""), rows=_members_of(line, sheet))
            above = ""
            continue
        if len(line.text) > MAX_LINE:
            raise ValueError(f"{line.place} is over the limit of {MAX_LINE:,} characters.")
        text = _as_text(line.cells) if line.cells else unlinked(line.text)
        text = re.sub(r"[*`║│]|\b_+|_+\b|'''?", "", text).strip("| ")
        text = re.sub(r" *\.{4,} *", ": ", text)
        if re.fullmatch(rf"(?i)#* *{_ABILITY}:?", text) or (label and not text):
            label = label or text.lstrip("# ")
            continue
        text, label = f"{label} {text}".strip(), ""
        is_several = len(re.findall(r"(?i)\bstr(ength)?\W*\d", text)) > 1
        for each in re.split(r"[;.] (?=[^;.]*(?i:\bstr))", text) if is_several else [text]:
            part = _Part(line._replace(text=each), [], _scores(each), opens_a_paragraph=not above)
            part.name, part.way, part.depth = _name_on(part)
            yield part
            above = each


def _as_text(cells: tuple[tuple[str, str], ...]) -> str:
    """Write a row of some other table, such as a list of equipment, as labelled values."""
    (first_heading, first), *rest = cells
    under = {words_of(h.partition("(")[0]): cell for h, cell in cells if cell not in EMPTY}
    count = under.get("qty") or under.get("quantity", "1")
    weight = under.get("weight") or under.get("wt", "")
    if "height" not in under and (count != "1" or weight or label_kind(first_heading) == "gear"):
        item = under.get("item") or under.get("name") or first
        if weight[-1:].isdigit():
            weight += " kg" if any("kg" in heading for heading, _ in cells) else " lb"
        return f"Gear: {item if count == '1' else f'{count} × {item}'}: {weight}".rstrip(": ")
    if len(rest) == 1 and label_kind(first_heading) != "armour" and first[:1].isalpha():
        return f"{first}: {rest[0][1]}"
    return "; ".join(cell if h.lower() == "name" else f"{h}: {cell}" for h, cell in cells if cell)


def _scores(text: str) -> list[re.Match[str]]:
    """A label comes before its number, unless that would leave a label without one."""
    if label_kind(re.split(r"[:,\d]", text)[0]) == "ignored":  # such as saving throws
        return []
    first, last = (list(order.finditer(text)) for order in (_LABEL_FIRST, _NUMBER_FIRST))
    found = last if len(last) > len(first) else first
    # Scores stand side by side, or else outside a sentence, unlike “it needs Str 15” or “(C3)”.
    paired = [
        pair for pair in pairwise(found) if _GAP.fullmatch(text, pair[0].end(), pair[1].start())
    ]
    kept = []
    for score in found:
        lead = r"(\b[a-z]+ |\bDC |\()$" if len(score["word"]) > 2 else r"[^#• -]"
        if any(score in pair for pair in paired) or not re.search(lead, text[: score.start()]):
            kept.append(score)
    return kept


def _name_on(part: _Part) -> tuple[str, str, int]:
    """Give the name that a line may be, with its way and its depth."""
    line, scores = part.line, part.scores
    text = _MARKS.sub("", line.text[: scores[0].start() if scores else None]).rstrip("#= ")
    labelled = _NAME_FIELD.match(text)
    name = _AFTER_A_NAME.split(labelled[1] if labelled else text)[0].strip(' ."')
    if labelled:
        return name, "field", _FIELD
    words = name.split()
    is_a_label = _NOT_A_NAME.search(words_of(name)) or label_kind(name) != "other"
    if not name[:1].isalpha() or len(words) > 5 or line.cells or (is_a_label and name != "Kit"):
        name = ""
    if marks := len(line.text) - len(line.text.lstrip("#=")):
        return name, "title", min(marks, 6)
    if not name or (not scores and re.search(r"[.!?]$|^[^(,]*: *\S", text)):
        return "", "", _FIELD
    is_capital = all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1]))
    is_sure = is_capital and _A_CALLING.sub("", words_of(name)).strip() != ""
    if scores:
        return name, "beside" if is_sure else "maybe beside", _BESIDE
    is_sure = is_sure and not known_thing(name) and not line.text.startswith(("-", "•"))
    return name, "own line" if is_sure else "maybe own line", _OWN_LINE


def _scored(parts: list[_Part], sheet: Sheet) -> Iterator[Character]:
    """Give a character for each row of a table, and wherever one of their scores comes again."""
    c_is_con = any(s["word"].lower().startswith("ch") for part in parts for s in part.scores)
    last, passed_over = None, []
    for at, part in enumerate(parts):
        for row in part.rows:
            label = row.cells.get(UNHEADED, "")
            name = row.cells.get("name", "" if label.isdigit() or _label(row) in _FINAL else label)
            last = Character(**vars(row), name=name, at=at, start=at, has_block=not part.rows[1:])
            yield last
        place, text = part.line.place, part.line.text
        if not part.scores and _UNCLEAR.search(text):
            raise ValueError(
                f"{place}: we can't read the scores in {quoted(text)}. "
                "Label each one, as in “Str 15, Con 12”."
            )
        if not part.scores and re.search(r"(?i)\b(str|con|strength|constitution):? \d", text):
            passed_over.append(place)
        is_new = part.way == "beside"
        for found, key in product(part.scores, SCORES):
            if not found[key] or (found[key].lower() == "c" and not c_is_con):
                continue
            is_again = last is not None and key in last.cells
            if is_again and is_signed(found["score"]) and not is_new:  # such as a bonus to hit
                continue
            if not last or is_again or is_new:
                last, is_new = Character(place, {}, at=at, start=at), False
                yield last
            last.cells[key] = found["score"]
    sheet.note("These scores don't seem to be a character's, so they are left out", passed_over)


def is_signed(cell: str) -> bool:
    return bool(re.fullmatch(BONUS, cell.removeprefix("'")))


def _members_of(table: list[Record], sheet: Sheet) -> list[Record]:
    """Leave out the rows that aren't characters: a score's parts, modifiers, and totals."""
    unnamed = {_label(row): row for row in table if "name" not in row.cells}
    final = next((unnamed[word] for word in _FINAL if word in unnamed), None)
    if final and (_label(final) != "total" or unnamed.keys() & {"base", "rolled", *_FINAL[1:]}):
        kept = [final]
    else:
        kept = [row for row in table if not _is_derived(row, table)] or table
    places = {row.place for row in kept}
    left = (row.place for row in table if row.place not in places)
    sheet.note("These hold modifiers or totals, so they are left out", left)
    return kept


def _label(row: Record) -> str:
    return words_of(row.cells.get("name") or row.cells.get(UNHEADED, ""))


def _is_derived(row: Record, table: list[Record]) -> bool:
    """Go by the numbers as well as the label, since a character may be called Mod or Sum."""
    label, cells = _label(row), [row.cells.get(key, "") for key in SCORES]
    if any(map(is_signed, cells)):
        return not label or label in MODIFIER_WORDS
    if row.cells.get("can_swim") or label not in (*MODIFIER_WORDS, *_SUMS):
        return False
    if "name" not in row.cells or not all(cell.isdigit() for cell in cells):
        return True
    if label in MODIFIER_WORDS:
        return max(map(int, cells)) <= HIGHEST_BONUS
    others = (each.cells.get("strength", "") for each in table if _label(each) not in _SUMS)
    scores = [int(found[0]) for cell in others if (found := re.match(r"\d\d?", cell))]
    count = len(scores) if label in ("average", "mean") else 1
    return bool(scores) and abs(int(cells[0]) - sum(scores) / count) < 1


def _names_over(parts: list[_Part], first: int, last: int) -> dict[str, int]:
    """Find the best name of each way, from the last character's scores down to the next."""
    names: dict[str, int] = {}
    titles: list[int] = []  # those whose sections are still open
    for at in range(first, last + 1):
        part = parts[at]
        if part.way == "title":
            titles = [*(each for each in titles if parts[each].depth < part.depth), at]
        # A name on a line of its own is more likely to open a paragraph than to be in one.
        is_held = part.way in names and parts[names[part.way]].opens_a_paragraph
        if part.name and (part.opens_a_paragraph or part.depth != _OWN_LINE or not is_held):
            names[part.way] = at
    if named := [at for at in titles if parts[at].name]:
        names["title"] = named[-1]
    return names


def _give_names(found: list[Character], parts: list[_Part]) -> None:
    """Name each block, in the same way as the others if that can be done."""
    blocks = [
        (before, this, _names_over(parts, before.at + 1 if before else 0, this.at))
        for before, this in zip([None, *found], found, strict=False)
        if this.has_block and not this.name and "name" not in this.headings
    ]
    usual = [way for way in _WAYS if all(way in names for _, _, names in blocks)]
    for before, this, names in blocks:
        if way := next((way for way in [*usual, *_WAYS] if way in names), None):
            this.start = names[way]
            this.name, this.depth = parts[this.start].name, parts[this.start].depth
        if before and before.has_block and not _is_another(before, this, parts[this.start]):
            scores = parts[this.at].line.text or ", ".join(this.cells.values())
            raise ValueError(
                f"{this.place}: whose scores are {quoted(scores)}? If they are another "
                "character's, put a line such as “Name: Orla” above each character. If not, keep "
                "only the scores to swim with."
            )


def _is_another(before: Character, this: Character, name: _Part) -> bool:
    """Tell the next character from more scores of the last one, such as those in a rage."""
    if not before.name or not this.name:
        return before.name == this.name
    is_deeper = this.depth > (before.depth or _OWN_LINE)
    return not is_deeper or (this.depth >= _OWN_LINE and name.opens_a_paragraph)


def _share_out(found: list[Character], parts: list[_Part]) -> list[Line]:
    """A line is about the character whose name it starts with, or else the one above it."""
    starts = {at: each for each in found for at in (each.start, each.at)}
    called: dict[str, list[Character]] = defaultdict(list)
    for each in found:
        for name in {words_of(each.name), words_of(each.name).partition(" ")[0]} - {""}:
            called[name].append(each)
    owner, strays = found[0] if len(found) == 1 else None, []
    for at, part in enumerate(parts):
        words = words_of(re.sub(r"^[\W\d]*(?i:name:|notes?:)?", "", part.line.text)).split()
        openings = (" ".join(words[:count]) for count in range(5, 0, -1))
        named = next((called[each][0] for each in openings if len(called[each]) == 1), None)
        is_over_a_block = part.depth < _OWN_LINE or (
            part.way == "own line" and part.opens_a_paragraph
        )
        if at in starts and starts[at] is not owner:
            is_listed = starts[at].place.startswith("Row") and "name" in starts[at].headings
            owner = starts[at] if starts[at].has_block and not is_listed else None
        elif at not in starts and part.name and is_over_a_block:
            has_ended = owner and at > owner.at and part.depth <= owner.depth
            owner = named or (None if has_ended else owner)
        if whose := starts.get(at) or named or owner:
            _add_line(whose, part, at)
        elif part.line.text:
            strays.append(part.line)
    return strays


def _add_line(character: Character, part: _Part, at: int) -> None:
    """Keep a line without its scores, or the name that it starts with."""
    text, name = part.line.text, character.name
    for score in part.scores:
        text = text.replace(score[0], "\n", 1)
    if name:
        names = "|".join(map(re.escape, (name, name.partition(" ")[0])))
        text = re.sub(rf"(?i)^([\W\d]*)((name|notes?): *)?({names})\b[:,]? *", r"\1", text)
    first, *rest = re.sub(r"\([\n;, ]*\)", "\n", text).split("\n")
    lines = character.above if at <= character.at else character.below
    lines.append(part.line._replace(text=first))
    if rest:
        lines = character.above if at < character.at else character.below
        lines.append(part.line._replace(text=";" + ";".join(rest)))


def may_be_a_thing(phrase: str) -> bool:
    """Tell “halberd” from the words that describe a character or head a part of their sheet."""
    words = words_of(phrase)
    return not (_NOT_A_NAME.search(words) or _A_CALLING.search(words))
