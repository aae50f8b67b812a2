"""A party of characters, read from a table or from notes, and written as a clean table."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from swimlab.core.load import REMARK, Load, known_thing, read_load
from swimlab.core.modifiers import BUILT_IN, Modifier, check_groups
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
    may_be_a_thing,
)
from swimlab.sheets.headings import Column, Vocabulary, unit_error, words_of
from swimlab.sheets.tables import UNHEADED, Fault, Line, Sheet, about, read_each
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
_ONE_LINE = re.compile(
    r"(?i)(?!.*\.[a-z]{2,4}$).*\b(s|str|strength)\W{0,4}\d"
)  # and no file's name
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
    if isinstance(source, str) and _ONE_LINE.match(source[:2000]) and not os.path.lexists(source):
        source += "\n"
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
    party.warnings, party.notes = tuple(warnings), (*warnings, *dict.fromkeys(sheet.notes))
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
        item = line.cells and known_thing(line.cells[0][1])
        if item and item.kind != "body armour":  # another table may be a price list
            continue
        said.read_line(line)
        if said.bears:
            raise ValueError(
                f"{line.place}: who is {quoted(line.text)} about? Start the line with the "
                "character's name, or delete it."
            )


def _member(character: Character, rules: Rules, sheet: Sheet, warnings: list[str]) -> Swimmer:
    said, cells, name = Said(sheet.vocabulary, character.place), character.cells, character.name
    for heading, cell in character.others.items():
        said.read_cell(cell, heading)
    # Our columns outrank the player's own, so that their notes don't undo an edit.
    headings = character.headings.items()
    ours = [Value(head, cells[key], character.place) for key, head in headings if cells.get(key)]
    said.values = ours + [v for v in said.values if v.key not in {each.key for each in ours}]
    for line in character.above:
        said.read_line(line)
    titles = set(said.unread)  # such as “spellsword”, between a name and its scores
    for line in character.below:
        said.read_line(line)
    said.doubts |= {t: at for t, at in said.unread.items() if t not in titles and may_be_a_thing(t)}
    member = Swimmer(
        _score(character, "strength"),
        _score(character, "constitution"),
        name=name.removeprefix("'") if _NEEDS_GUARD.match(name) else name,
        can_swim=_can_swim(said),
        modifiers=_modifiers(said.values, rules),
    )
    texts = [*character.others, *(line.text for line in character.above + character.below)]
    has_height = bool(re.search(r"(?i)\b(height|ht|age)\b", " ".join(texts)))
    member = _laden(member, said, rules, sheet.notes, has_height=has_height)
    who = member.name or character.place
    armour = Load(tuple(thing for thing in said.things if thing.kind == "body armour"))
    if exceeds(replace(member, carrying=armour).encumbrance_percent, member.encumbrance_percent):
        warnings.append(
            f"{who}'s load is less than {armour} weighs, so we take it they aren't wearing it."
        )
    sheet.notes += [f"{who}: {note}" for note in said.notes]
    sheet.note(f"{who}: words left out", map(quoted, sorted(filter(may_be_a_thing, titles))))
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


def _is_ticked(value: Value) -> bool:
    heading, text, place = value
    if text.lower() not in YES + NO:
        raise Fault(f"{place}: {quoted(heading.text)} must be yes or no, not {quoted(text)}.")
    return text.lower() in YES


def _can_swim(said: Said) -> bool:
    answers = {_is_ticked(value): value for value in said.values if value.key == "can_swim"}
    if len(answers) > 1:
        raise Fault(f"{answers[False].place} says they can't swim, and another says they can.")
    for text, place in said.swim_doubts.items() if not answers else ():
        raise Fault(
            f"{place}: we aren't sure who or what {quoted(text)} is about. Under the character's "
            "scores, add “Can swim: yes” or “Can swim: no”."
        )
    return False not in answers


def _modifiers(values: list[Value], rules: Rules) -> list[str]:
    names = []
    for value in values:
        heading, text, place = value
        if value.key.startswith("the modifier ") and _is_ticked(value):
            names.append(value.key.removeprefix("the modifier "))
        elif value.key.startswith("the group ") and text.lower() not in (*NO, "untrained"):
            choices = [m for m in rules.modifiers.values() if value.key == f"the group {m.group}"]
            named = {words_of(word): m.name for m in choices for word in (m.name, m.title)}
            if words_of(text) not in named:
                titles = listed([*(m.title for m in choices), "none"], "or")
                raise Fault(
                    f"{place}: {quoted(heading.text)} must be {titles}, not {quoted(text)}."
                )
            names.append(named[words_of(text)])
    check_groups((rules.modifier(name), True) for name in dict.fromkeys(names))
    return names


def _laden(
    member: Swimmer, said: Said, rules: Rules, notes: list[str], *, has_height: bool
) -> Swimmer:
    """A load that is given as a whole wins over the list, since they may have taken things off."""
    values = [value for value in said.values if value.text.lower() not in EMPTY]
    given = [value for value in values if value.key == "load"]
    load, *others = [_load(value, notes) for value in given] or [Load(said.things)]
    weight, pounds = float(REFERENCE_WEIGHT), load.pounds or 0
    # A weight is their own beside a height, or if it is more than they do or could carry.
    most = 0 if has_height else pounds if given and pounds else member.maximum_load
    for text, place in said.weights.items():
        with suppress(ValueError):
            if read_weight(text, "Weight") > most:
                weight = read_weight(text, "Weight")
                continue
        if not given and not exceeds(pounds, member.load_limit(rules)):
            raise Fault(
                f"{place}: is the weight {quoted(text)} their own, or what they carry? Label it "
                "“Body weight” or “Total weight”."
            )
    for heading, text, place in (value for value in values if value.key == "body_weight"):
        with suppress(ValueError) if not pounds else about(place):  # only pounds need it
            if heading.other_unit:
                raise unit_error(heading.text, heading.other_unit, "Give it in lb or kg.")
            bare = WEIGHTS.named_in(heading.unit) or "lb"
            weight = read_weight(text, "Body weight", bare=bare, positive=True)
    member = replace(member, carrying=load, body_weight=weight)
    for other, (_, text, place) in zip(others, given[1:], strict=True):
        percent = replace(member, carrying=other).encumbrance_percent
        if round(percent) != round(member.encumbrance_percent):
            both = f"{quoted(given[0].text)} and {quoted(text)}"
            raise Fault(f"{place}: the loads {both} disagree. Keep one.")
    if said.doubts and not given:
        unknown = listed(map(quoted, list(said.doubts)[:5]))
        if not exceeds(pounds, member.load_limit(rules)) or any(map(REMARK.search, said.doubts)):
            raise Fault(
                f"{next(iter(said.doubts.values()))}: how much does "
                f"{member.name or 'this character'} carry? We can't weigh {unknown}. Delete what "
                "they don't carry, and move the rest to a line such as “Gear: lantern (2 lb)”. Or "
                "add a line for their whole load, such as “Load: 8 lb”."
            )
        said.notes.append(f"we couldn't weigh {unknown}, but the rest is already too heavy.")
    return member


def _load(value: Value, notes: list[str]) -> Load:
    """A unit in the cell outranks the heading's."""
    heading, text, place = value
    usual = "lb" if heading.column.key == "pounds" else "percent"
    bare = WEIGHTS.named_in(heading.unit) or usual
    with about(place):
        if heading.other_unit:
            raise unit_error(heading.text, heading.other_unit, _HOW_TO_LOAD)
        try:
            load = read_load(text, heading.text, bare=bare)
        except ValueError:
            if "," in text or WEIGHTS.named_in(text) or not re.search(r"[^\d./ ]", text):
                raise  # it names the one thing or number that is at fault
            raise ValueError(f"we can't use the load {quoted(text)}. {_HOW_TO_LOAD}") from None
    if load.percent and not re.search(r"(?i)%|\d ?/|\bof\b|per ?cent|pct", heading.text + text):
        notes.append(
            f"A number alone under {quoted(heading.text)} is read as a percentage of the most they "
            "can carry. If you mean pounds, add “lb”."
        )
    return load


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
    return (*(name for name in BUILT_IN if getattr(member, name)), *member.modifiers)
