"""A party of characters, read from a table or from notes, and written as a clean table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from swimlab.core.load import Load, read_load
from swimlab.core.modifiers import Modifier, check_groups
from swimlab.core.odds import exceeds
from swimlab.core.rules import Rules, or_default
from swimlab.core.swimmer import MAX_MEMBERS, REFERENCE_WEIGHT, Swimmer
from swimlab.sheets.characters import (
    HIGHEST_BONUS,
    MODIFIER_WORDS,
    SCORES,
    Character,
    characters,
    is_signed,
)
from swimlab.sheets.headings import Column, Heading, Vocabulary, unit_error, words_of
from swimlab.sheets.tables import UNHEADED, Line, Sheet, read_each
from swimlab.sheets.values import EMPTY, NO, YES, Said, Value, label_kind
from swimlab.words.files import Source, read_text
from swimlab.words.measures import WEIGHTS, in_full, read_weight
from swimlab.words.numbers import without_bonus
from swimlab.words.table import Table
from swimlab.words.text import capital, instance, listed, quoted

MOST_KEPT = 30  # of the columns that aren't read
_HOW = "Type a line of headings, and then a line for each character:\nName, Str, Con\nOrla, 16, 15"
_HOW_TO_LOAD = "Give a load like “8 lb”, “4%” of the most they can carry, or “boots, dagger”."
_EXPORTS = {
    "JSON": r'\A\s*+(\{\s*+"|\[\s*+(\{|\[?\s*+"))',
    "HTML": r"(?i)\A\s*+<(!doctype html|html|table)",
    "XML": r"\A\s*+<(\?xml|\w[^>]*>\s*+<|\w+ \w+=)",
    "YAML": r"(?m)^(- name:.*\n(.*\n)*?|\w+:\n(.*\n)*?) ++(- )?str(ength)?:",
}
# A spreadsheet would run a cell that starts with = + - or @, and Markdown gives > and ` a meaning.
_NEEDS_GUARD = re.compile(r"'*[=+\-@>`]")

_PERCENT = r"(in |as )?(percent|percentage|pct)( (of )?(max|maximum|capacity)( load)?)?"
_WEIGHT = rf"(carried )?(in )?({WEIGHTS.spellings})"
_LOADS = (
    *("load", "total load", "current load", "enc", "encumbrancepercent"),
    *("encumbrance", "total encumbrance", "current encumbrance"),
)
_WEIGHED = ("pounds", "total weight", "weight carried", "carried weight", "load weight")
_OTHER_ABILITIES = ("d", "dx", "dex", "w", "wis", "i", "int", "ch", "cha", "chr", "c", "cn", "con")


def _headed(key: str, *endings: str) -> Column:
    return Column(key, tuple(f"{name} {end}" for name in (key, key[:3]) for end in endings))


_COLUMNS = (
    *(Column("name", (name,)) for name in ("character name", "name", "character", "pc", "who")),
    Column(UNHEADED, ("ability", "abilities", "attribute", "attributes", "stat", "stats")),
    *(_headed(key, "total", "final") for key in SCORES),
    *(_headed(key, ending) for ending in ("score", "") for key in SCORES),
    Column("strength", ("s", "st"), beside=(*_OTHER_ABILITIES, "co")),
    Column("constitution", ("cons", "const", "cn", "co"), beside=("s", "st", "str", "strength")),
    Column("constitution", ("c",), beside=("ch", "cha", "chr", "charisma")),
    # “STR (mod)” serves if there is nothing better, since its cells may be like 17 (+3).
    *(_headed(key, word) for word in MODIFIER_WORDS for key in SCORES),
    Column("can_swim", ("can swim", "canswim", "swims", "swim", "swimmer", "swimming")),
    Column(
        "load",
        _LOADS,
        f"{_PERCENT}|(carried|current)( per max(imum)?)?|",
        _HOW_TO_LOAD,
        usual_unit="a percentage of the most they can carry",
        unlike=r"notes?|limit|max(imum)?(?! \d)|capacity|level|status",
    ),
    Column("pounds", _LOADS, _WEIGHT),
    Column("pounds", _WEIGHED, f"{_WEIGHT}|carried|", _HOW_TO_LOAD),
    Column("body_weight", ("body weight", "bodyweight"), f"{_WEIGHT}|", is_spare=True),
)


class Party(tuple[Swimmer, ...]):
    """What `read_party` gives: swimmers, with `notes` on what was left out or assumed.

    `warnings` are the notes that belong beside any answer about the party. `unread` has each
    member's cells in the player's own columns, and `left_out` has the headings of those.

    >>> party = sl.read_party("Str,Con,Class\\n16,15,ranger")
    >>> party.left_out, party.unread
    (('Class',), ({'Class': 'ranger'},))
    """

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    unread: tuple[Mapping[str, str], ...] = ()


def read_party(source: Source, *, rules: Rules | None = None) -> Party:
    """Read characters from a path, pasted text or a file's bytes: a table, or notes on each.

    What they carry is weighed. Anything that could change an answer and can't be read is quoted
    back in a ValueError. Each modifier of the rules, or each group of them, may have a column.

    >>> (orla,) = sl.read_party("Orla: Str 16, Con 15, fins\\nGear: chain mail, 2 daggers")
    >>> orla.pounds, orla.has
    (32.0, ('fins',))
    """
    text, rules = read_text(source), or_default(rules)
    for kind, pattern in _EXPORTS.items():
        if re.search(pattern, text[:2000]):
            raise ValueError(f"That seems to be {kind}, which swimlab doesn't read. {_HOW}")
    sheet = Sheet(text, _vocabulary(tuple(rules.modifiers.values())), SCORES)
    found, strays = characters(sheet)
    if not any(each.cells.keys() >= {*SCORES} or each.headings for each in found):
        missing = listed(map(capital, sheet.missing))
        raise ValueError(f"We found no character with a score for {missing}. {_HOW}")
    _check_count(len(found))
    _fill_blanks_under_swims(found, sheet)
    warnings: list[str] = []
    party = Party(read_each(found, lambda each: _member(each, rules, sheet, warnings)))
    _refuse_strays(strays, sheet.vocabulary)
    if all(max(member.strength, member.constitution) <= HIGHEST_BONUS for member in party):
        warnings.append("Scores this low may be modifiers. If so, give the scores, such as 16.")
    party.left_out = tuple(
        h for h in sheet.left_out if label_kind(h) not in ("gear", "armour", "weight")
    )
    sheet.note_unread(party.left_out, strays)
    party.warnings, party.notes = tuple(warnings), (*warnings, *sheet.notes)
    party.unread = tuple(each.others for each in found)
    return party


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


def _fill_blanks_under_swims(found: list[Character], sheet: Sheet) -> None:
    """Where swimmers are ticked, a blank means no. A row that stops early hasn't said no."""
    if any(each.cells.get("can_swim", "").lower() in YES for each in found):
        blank = [each for each in found if each.cells.get("can_swim") == ""]
        sheet.note(
            "Others are ticked as swimmers, so these can't swim", (e.name or e.place for e in blank)
        )
        for each in blank:
            each.cells["can_swim"] = "no"


def _refuse_strays(lines: list[Line], vocabulary: Vocabulary) -> None:
    said = Said(vocabulary)
    for line in lines:
        before = said.things
        said.read_line(line.text)
        is_gear = said.things != before and not line.cells  # another table may be a price list
        if said.values or said.swim_doubts or said.is_heavy or is_gear:
            raise ValueError(
                f"Line {line.number}: who is {quoted(line.text)} about? Start the line with the "
                "character's name, or delete it."
            )


def _member(character: Character, rules: Rules, sheet: Sheet, warnings: list[str]) -> Swimmer:
    said, cells = Said(sheet.vocabulary), character.cells
    for heading, cell in character.others.items():
        said.read_cell(cell, heading)
    # Our columns outrank the player's own, so that their notes don't undo an edit.
    columns = [
        (heading, cells[key]) for key, heading in character.headings.items() if cells.get(key)
    ]
    settled = {heading.column.key.replace("pounds", "load") for heading, _ in columns}
    noted = [v for v in said.values if v[0].column.key.replace("pounds", "load") not in settled]
    said.values = columns + noted
    for line in character.lines:
        said.read_line(line)
    name = (
        character.name.removeprefix("'") if _NEEDS_GUARD.match(character.name) else character.name
    )
    member = Swimmer(
        _score(character, "strength"),
        _score(character, "constitution"),
        name=name,
        can_swim=_can_swim(said),
        modifiers=_modifiers(said.values, rules),
    )
    has_height = re.search(
        r"(?i)\b(height|ht|age)\b", " ".join([*character.others, *character.lines])
    )
    member = _laden(member, said, rules, has_height=bool(has_height))
    who = name or character.place
    armour = Load(tuple(thing for thing in said.things if thing.kind == "body armour"))
    if exceeds(replace(member, carrying=armour).encumbrance_percent, member.encumbrance_percent):
        warnings.append(
            f"{who}'s load is less than {armour} weighs, so we take it they aren't wearing it."
        )
    sheet.notes += [f"{who}: {note}" for note in said.notes]
    sheet.note(f"{who}: words left out", map(quoted, said.unread))
    return member


def _score(character: Character, key: str) -> Any:
    """Give the score, and refuse the bonus that later editions derive from it."""
    cell, heading = character.cells.get(key, ""), character.headings.get(key)
    if not cell:
        raise ValueError(f"{capital(key)} is missing. Give it as a score, such as 12.")
    is_headed_so = heading and any(
        f" {w} " in f" {words_of(heading.text)} " for w in MODIFIER_WORDS
    )
    if is_signed(without_bonus(cell)) or (is_headed_so and is_signed(f"+{cell}")):
        raise ValueError(
            f"{quoted(cell)} is a modifier, not a score. Give {capital(key)} itself, such as 12."
        )
    return cell


def _is_ticked(heading: Heading, text: str) -> bool:
    if text.lower() not in YES + NO:
        raise ValueError(f"{quoted(heading.text)} must be yes or no, not {quoted(text)}.")
    return text.lower() in YES


def _can_swim(said: Said) -> bool:
    answers = {_is_ticked(h, text) for h, text in said.values if h.column.key == "can_swim"}
    if len(answers) > 1 or (said.swim_doubts and not answers):
        text = said.swim_doubts[0] if said.swim_doubts else "Can swim: no"
        raise ValueError(
            f"can they swim or not? The text says {quoted(text)}. Keep just “Can swim: yes” or "
            "“Can swim: no”."
        )
    return False not in answers


def _modifiers(values: list[Value], rules: Rules) -> list[str]:
    names = []
    for heading, text in values:
        key = heading.column.key
        if key.startswith("the modifier ") and _is_ticked(heading, text):
            names.append(key.removeprefix("the modifier "))
        elif key.startswith("the group ") and text.lower() not in (*NO, "untrained"):
            choices = [m for m in rules.modifiers.values() if key == f"the group {m.group}"]
            named = {words_of(word): m.name for m in choices for word in (m.name, m.title)}
            if words_of(text) not in named:
                options = listed([*(m.title for m in choices), "none"], "or")
                raise ValueError(f"{quoted(heading.text)} must be {options}, not {quoted(text)}.")
            names.append(named[words_of(text)])
    check_groups((rules.modifier(name), True) for name in dict.fromkeys(names))
    return names


def _laden(member: Swimmer, said: Said, rules: Rules, *, has_height: bool) -> Swimmer:
    """A load that is given as a whole wins over the list, since they may have taken things off."""
    values = [(h, text) for h, text in said.values if text.lower() not in EMPTY]
    given = [(h, text) for h, text in values if h.column.key in ("load", "pounds")]
    load, *others = [_load(*pair) for pair in given] or [Load(said.things)]
    weight = float(REFERENCE_WEIGHT)
    for text in said.weights:  # which are their own if beside a height, or too much to carry
        with suppress(ValueError):
            if has_height or read_weight(text, "Weight") > member.maximum_load:
                weight = read_weight(text, "Weight", positive=True)
                continue
        if not given and not exceeds(load.pounds or 0, member.load_limit(rules)):
            raise ValueError(
                f"is the weight {quoted(text)} their own, or what they carry? Label it "
                "“Body weight” or “Total weight”."
            )
    for heading, text in (each for each in values if each[0].column.key == "body_weight"):
        try:
            if heading.other_unit:
                raise unit_error(heading.text, heading.other_unit, "Give it in lb or kg.")
            bare = WEIGHTS.named_in(heading.unit) or "lb"
            weight = read_weight(text, "Body weight", bare=bare, positive=True)
        except ValueError:
            if load.pounds:  # or else nothing needs it
                raise
    member = replace(member, carrying=load, body_weight=weight)
    for other, (_, text) in zip(others, given[1:], strict=True):
        percent = replace(member, carrying=other).encumbrance_percent
        if round(percent) != round(member.encumbrance_percent):
            raise ValueError(
                f"the loads {quoted(given[0][1])} and {quoted(text)} disagree. Keep one."
            )
    if said.doubts and not given:
        unknown = listed(map(quoted, list(dict.fromkeys(said.doubts))[:5]))
        if not exceeds(member.pounds or 0, member.load_limit(rules)):
            raise ValueError(
                f"how much does {member.name or 'this character'} carry? We can't weigh {unknown}. "
                "Add their whole load, as in “Load: 8 lb”, or give each weight, as in "
                "“Gear: lantern (2 lb)”."
            )
        said.notes.append(f"we couldn't weigh {unknown}, but the rest is already too heavy.")
    return member


def _load(heading: Heading, text: str) -> Load:
    """A unit in the cell outranks the heading's."""
    if heading.other_unit:
        raise unit_error(heading.text, heading.other_unit, _HOW_TO_LOAD)
    usual = "lb" if heading.column.key == "pounds" else "percent"
    try:
        return read_load(text, heading.text, bare=WEIGHTS.named_in(heading.unit) or usual)
    except ValueError:
        if "," in text or WEIGHTS.named_in(text) or not re.search(r"[^\d./ ]", text):
            raise  # it names the one thing or number that is at fault
        raise ValueError(f"we can't use the load {quoted(text)}. {_HOW_TO_LOAD}") from None


def party_csv(party: Iterable[Swimmer], *, rules: Rules | None = None) -> str:
    """Write a party as CSV, which `read_party` reads back whole under the same rules.

    >>> party = (sl.Swimmer(16, 15, name="Orla, of Eelmouth", carrying="boots, 2 daggers"),)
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
    names = [
        name for name, m in rules.modifiers.items() if name in used or not m.own or any(unread)
    ]
    # One that would be read in place of ours, such as a second “Str”, can't be kept.
    vocabulary = _vocabulary(tuple(rules.modifiers.values()))
    headings = dict.fromkeys(heading for cells in unread for heading in cells)
    theirs = [heading for heading in headings if not vocabulary.read(heading)][:MOST_KEPT]
    rows = [
        [
            "'" + member.name if _NEEDS_GUARD.match(member.name) else member.name,
            member.strength_text,
            member.constitution,
            "yes" if member.can_swim else "no",
            str(member.load) or "0%",
            in_full(member.body_weight),
            *("yes" if name in ticked(member) else "no" for name in names),
            *(own.get(heading, "") for heading in theirs),
        ]
        for member, own in zip(members, unread, strict=True)
    ]
    ours = ["Name", "Strength", "Constitution", "Can swim", "Load", "Body weight", *names]
    return Table([*ours, *theirs], rows)


def ticked(member: Swimmer) -> tuple[str, ...]:
    """Give all their modifiers, even grease that their clothes cancel."""
    return member.unladen().has
