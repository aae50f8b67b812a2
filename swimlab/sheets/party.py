"""A party of characters, read from a table and written as one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from swimlab.core.modifiers import Modifier, check_groups
from swimlab.core.rules import Rules, or_default
from swimlab.core.swimmer import MAX_MEMBERS, REFERENCE_WEIGHT, Swimmer, names_of
from swimlab.sheets import party_cells
from swimlab.sheets.headings import Column, Vocabulary, words_of
from swimlab.sheets.party_cells import HIGHEST_BONUS, SCORES, keep_characters, name_of
from swimlab.sheets.records import UNHEADED, NoTableError, Record, Sheet, read_sheet, several
from swimlab.sheets.stat_lines import read_stat_lines
from swimlab.words.files import Source, read_text
from swimlab.words.measures import Load, in_full
from swimlab.words.table import Table
from swimlab.words.text import instance, listed, quoted

MOST_KEPT = 30  # of the columns that aren't read
TWO_LINES = "Name, Str, Con\nOrla, 16, 15"
_SHORT = {"strength": "str", "constitution": "con"}
_LOADS = ("load", "encumbrance", "enc", "encumbrancepercent")
_NOT_A_LOAD = r"notes?|limit|max(imum)?(?! \d)|capacity|level|status"
_OTHER_ABILITIES = ("d", "dx", "dex", "w", "wis", "i", "int", "ch", "cha", "chr", "c", "cn", "con")
_GEAR = re.compile(
    r"\b(armou?r(?! class)|gear|equipment|inventory|kit|items|possessions|shield|weapons?"
    r"|load weight|carried|carrying|carries|worn|wearing|wears|(back)?pack)\b"
)
_ARMOUR = re.compile(
    r"\b(armou?r(?! class)|(breast|half |full )?plate(mail)?|(chain|ring|scale) ?(mail|shirt)"
    r"|chain|mail|leather|splint|banded|shield)\b"
)
_EXPORTS = {
    "JSON": re.compile(r'\s*+(\{\s*+"|\[\s*+(\{|\[?\s*+"))'),
    "a web page's HTML": re.compile(r"(?i)\s*+<(!doctype html|html|table)"),
    "XML": re.compile(r"\s*+<[?\w]"),
    "YAML": re.compile(r"(?s).*?(?:^|\n) *+(?:- )?[a-z_]++:[^\n]*+\n ++(?:- )?[a-z_]++:"),
}


def _headed(key: str, *endings: str) -> Column:
    return Column(key, tuple(f"{name} {end}" for name in (key, _SHORT[key]) for end in endings))


_COLUMNS = (
    *(Column("name", (name,)) for name in ("character name", "name", "character", "pc", "who")),
    Column(UNHEADED, ("ability", "abilities", "attribute", "attributes", "stat", "stats")),
    *(_headed(key, "total", "final") for key in SCORES),
    *(_headed(key, ending) for ending in ("score", "") for key in SCORES),
    Column("strength", ("s", "st"), beside=(*_OTHER_ABILITIES, "co")),
    Column("constitution", ("cons", "const", "cn", "co"), beside=("s", "st", "str", "strength")),
    Column("constitution", ("c",), beside=("ch", "cha", "chr", "charisma")),
    # “STR (mod)” serves if there is nothing better, since its cells may be like 17 (+3).
    *(_headed(key, word) for word in party_cells.MODIFIER_WORDS for key in SCORES),
    Column("can_swim", ("can swim", "canswim", "swims", "swim", "swimmer", "swimming")),
    Column(
        "load",
        _LOADS,
        f"{party_cells.PERCENT}|(carried|current)( per max(imum)?)?|",
        party_cells.LOAD_ADVICE,
        usual_unit="a percentage of the maximum",
        unlike=_NOT_A_LOAD,
    ),
    Column("pounds", _LOADS, party_cells.WEIGHT),
    Column("pounds", ("pounds",)),
    Column("body_weight", ("body weight", "bodyweight"), f"{party_cells.WEIGHT}|", is_spare=True),
)


class Party(tuple[Swimmer, ...]):
    """What `read_party` gives: swimmers, with `notes` on what was left out or assumed.

    `warnings` are the notes that belong beside any answer about the party. `left_out` has the
    headings of the columns that weren't read, and `unread` has each member's cells in them.

    >>> party = sl.read_party("Str,Con,Class\\n16,15,ranger")
    >>> party.left_out, party.unread
    (('Class',), ({'Class': 'ranger'},))
    """

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    unweighed: frozenset[int] = frozenset()  # the places of those with gear listed, but no load
    left_out: tuple[str, ...] = ()
    unread: tuple[Mapping[str, str], ...] = ()


def read_party(source: Source, *, rules: Rules | None = None) -> Party:
    """Read characters from a path, pasted text or a file's bytes: a table, or stat lines.

    Each modifier of the rules may have a column, headed by its name or its title. A group of them
    may have one column, headed by the group.

    >>> cold = sl.Rules().with_modifier("cold", title="Cold water")
    >>> (orla,) = sl.read_party("Name,Str,Con,Load,Cold water\\nOrla,16,15,6/150,x", rules=cold)
    >>> orla.encumbrance_percent, orla.has
    (4.0, ('cold',))
    """
    rules = or_default(rules)
    sheet = _sheet(read_text(source), _vocabulary(tuple(rules.modifiers.values())))
    _check_count(len(sheet.records))
    _set_aside_lists_of_gear(sheet)
    _keep_mentions_of_armour(sheet)
    blank_swims = _blank_swims(sheet)
    party = Party(sheet.read_each(lambda record: _member(record, rules, blank_swims)))
    if twice := [record.place for record in sheet.records if len(_load_columns(record)) > 1]:
        sheet.notes.append(
            f"Where a load is given twice, the percentage is used: {several(twice)}."
        )
    party.unweighed = frozenset(
        place
        for place, record in enumerate(sheet.records)
        if not party[place].encumbrance_percent and _has_gear(record)
    )
    party.warnings = tuple(_warnings(party))
    party.notes = (*party.warnings, *sheet.notes)
    party.left_out = tuple(sheet.left_out)
    party.unread = tuple(record.others for record in sheet.records)
    return party


def _sheet(text: str, vocabulary: Vocabulary) -> Sheet:
    _refuse_export(text, "JSON")  # whose commas could pass for a table's
    try:
        sheet = read_sheet(text, vocabulary, required=SCORES)
    except NoTableError as error:
        _refuse_export(text, *_EXPORTS)
        sheet = read_stat_lines(text, vocabulary)
        if not sheet.records:
            raise ValueError(f"{error} For example:\n{TWO_LINES}") from None
        return sheet
    keep_characters(sheet)
    return sheet if sheet.records else read_stat_lines(text, vocabulary)


def _refuse_export(text: str, *kinds: str) -> None:
    for kind in kinds:
        if _EXPORTS[kind].match(text[:2000]):
            raise ValueError(
                f"That seems to be {kind}, which swimlab doesn't read. "
                f"Type a line of headings and a line for each character instead:\n{TWO_LINES}"
            )


@lru_cache(maxsize=8)
def _vocabulary(modifiers: tuple[Modifier, ...]) -> Vocabulary:
    by_name = [Column(f"the modifier {m.name}", (m.name, *m.headings)) for m in modifiers]
    by_title = [Column(f"the modifier {m.name}", (m.title,)) for m in modifiers]
    groups = dict.fromkeys(m.group for m in modifiers if m.group)
    by_group = [Column(f"the group {group}", (group,)) for group in groups]
    return Vocabulary([*by_name, *by_title, *_COLUMNS, *by_group])


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_MEMBERS:
        raise ValueError(
            f"A party has from 1 to {MAX_MEMBERS:,} characters, and this has {count:,}."
        )


def _blank_swims(sheet: Sheet) -> bool:
    """Where only swimmers are ticked, a blank means no; where only non-swimmers are, yes."""
    marks = {r.cells["can_swim"].lower() for r in sheet.records if "can_swim" in r.cells}
    swims = not marks & set(party_cells.YES)
    if "" in marks and marks != {""}:
        sheet.notes.append(f"A blank under “can swim” is read as {'yes' if swims else 'no'}.")
    if not swims and any("can_swim" not in record.cells for record in sheet.records):
        sheet.notes.append("A row with no cell for “can swim” is read as yes.")
    return swims


def _set_aside_lists_of_gear(sheet: Sheet) -> None:
    """Under “Load carried”, a player may name things, such as a rope, and give no weight."""
    for record in sheet.records:
        text, heading = record.cells.get("load", ""), record.headings.get("load")
        is_words = text.lower() not in party_cells.EMPTY and not any(map(str.isnumeric, text))
        if heading and heading.unit in ("carried", "current") and is_words:
            record.others["Gear"] = record.cells.pop("load")


def _keep_mentions_of_armour(sheet: Sheet) -> None:
    """A stat block has its armour in the text beside its scores."""
    sizes = Counter(record.table for record in sheet.records)
    for record in sheet.records:
        if sizes[record.table] == 1 and not _has_gear(record):
            lines = (line[:500].lower() for line in record.above)
            if found := next(filter(None, map(_ARMOUR.search, lines)), None):
                record.others["Armour"] = found[0]


def _has_gear(record: Record) -> bool:
    return any(
        _GEAR.search(words_of(heading)) or _ARMOUR.search(text[:500].lower())
        for heading, text in record.others.items()
        if text.lower() not in party_cells.NO
    )


def _warnings(party: Party) -> Iterator[str]:
    if party.unweighed:
        names = names_of(party)
        whose = several([names[place] for place in sorted(party.unweighed)])
        yield (
            f"{whose}: armour or gear is listed with no load, so its weight isn't counted. "
            "Armour sinks nearly anyone, so give them a load for what they keep on."
        )
    if all(max(member.strength, member.constitution) <= HIGHEST_BONUS for member in party):
        yield (
            "Scores this low may be modifiers. If they are, give the scores themselves, "
            "which mostly run from 3 to 18."
        )


def _member(record: Record, rules: Rules, blank_swims: bool) -> Swimmer:
    cells, headings = record.cells, record.headings
    strength, constitution = (
        party_cells.score(cells.get(key, ""), headings[key].text if key in headings else key)
        for key in SCORES
    )
    swims = cells.get("can_swim", "yes")  # a row that stops early hasn't said no
    load = _load(record)
    return Swimmer(
        strength,  # type: ignore[arg-type]  # Swimmer reads text, such as 18/76
        constitution,  # type: ignore[arg-type]
        name=name_of(record),
        can_swim=party_cells.is_ticked(swims, "can swim") if swims else blank_swims,
        modifiers=_modifiers(record, rules),
        encumbrance_percent=0 if load.in_pounds else load.amount,
        pounds=load.amount if load.in_pounds else None,
        body_weight=_body_weight(record, is_needed=load.in_pounds),
    )


def _modifiers(record: Record, rules: Rules) -> list[str]:
    names = [
        name
        for name in rules.modifiers
        if party_cells.is_ticked(record.cells.get(f"the modifier {name}", ""), name)
    ]
    for key, text in record.cells.items():
        if key.startswith("the group ") and text.lower() not in (*party_cells.NO, "untrained"):
            choices = [m for m in rules.modifiers.values() if key == f"the group {m.group}"]
            names += _choice(text, record.headings[key].text, choices)
    try:
        check_groups((rules.modifier(name), True) for name in dict.fromkeys(names))
    except ValueError as error:
        raise ValueError(f"for {name_of(record) or 'this member'}, {error}") from None
    return names


def _choice(text: str, heading: str, choices: list[Modifier]) -> list[str]:
    named = {words_of(word): m.name for m in choices for word in (m.name, m.title)}
    parts = [text] if words_of(text) in named else re.split(r"[,/+&]| and ", text[:200])
    if not all(words_of(part) in named for part in parts):
        options = listed([*(m.title for m in choices), "none"], "or")
        raise ValueError(f"{quoted(heading)} must be {options}, not {quoted(text)}.")
    return [named[words_of(part)] for part in parts]


def _load(record: Record) -> Load:
    given = _load_columns(record)
    if not given:
        return Load(0, in_pounds=False)
    return party_cells.load(record.cells[given[0]], record.headings[given[0]])


def _load_columns(record: Record) -> list[str]:
    return [
        k for k in ("load", "pounds") if record.cells.get(k, "").lower() not in party_cells.EMPTY
    ]


def _body_weight(record: Record, *, is_needed: bool) -> float:
    text = record.cells.get("body_weight", "")
    try:
        if text.lower() in party_cells.EMPTY:
            raise ValueError(
                "the load is a weight, so it needs the character's own weight too, "
                "in a column headed “Body weight”."
            )
        return party_cells.body_weight(text, record.headings["body_weight"])
    except ValueError:
        if is_needed:
            raise
        return REFERENCE_WEIGHT


def party_csv(party: Iterable[Swimmer], *, rules: Rules | None = None) -> str:
    """Write a party as CSV, which `read_party` reads back whole under the same rules.

    >>> party = (sl.Swimmer(16, 15, name="Orla, of Eelmouth", pounds=8, body_weight=150),)
    >>> sl.read_party(party_csv(party)) == party
    True
    """
    members = list(party) if isinstance(party, Iterable) else [party]
    for member in members:
        instance(member, Swimmer, "Each member of a party", "sl.Swimmer(16, 17)")
    return party_table(members, [{}] * len(members), or_default(rules)).to_csv()


def party_table(
    members: Sequence[Swimmer], unread: Sequence[Mapping[str, str]], rules: Rules
) -> Table:
    """Lay out a party, with the player's own columns after ours."""
    _check_count(len(members))
    for member in members:
        check_groups((rules.modifier(name), True) for name in member.has)
    used = {rules.modifier(name).name for member in members for name in member.has}
    names = [name for name, m in rules.modifiers.items() if name in used or not m.own]
    rows = [_cells(member, names) for member in members]
    ours = [heading for heading in rows[0] if heading == "Name" or any(r[heading] for r in rows)]
    # One that would be read in place of ours, such as a second “Str”, can't be kept.
    vocabulary = _vocabulary(tuple(rules.modifiers.values()))
    headings = dict.fromkeys(heading for cells in unread for heading in cells)
    theirs = [heading for heading in headings if not vocabulary.read(heading)][:MOST_KEPT]
    return Table(
        [*ours, *theirs],
        [
            [*(row[heading] for heading in ours), *(own.get(heading, "") for heading in theirs)]
            for row, own in zip(rows, unread, strict=True)
        ],
    )


def _cells(member: Swimmer, modifiers: list[str]) -> dict[str, str]:
    is_weighed = member.pounds is not None or member.body_weight != REFERENCE_WEIGHT
    return {
        "Name": party_cells.guarded(member.name),
        "Strength": str(member.strength),
        "Constitution": str(member.constitution),
        "Can swim": "yes" if member.can_swim else "no",
        "Load (%)": in_full(member.encumbrance_percent) if member.pounds is None else "",
        "Load (lb)": "" if member.pounds is None else in_full(member.pounds),
        "Body weight": in_full(member.body_weight) if is_weighed else "",
        **{name: "yes" if name in member.has else "no" for name in modifiers},
    }
