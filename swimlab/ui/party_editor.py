"""The party: kept as the text of a clean table, and edited in rows, by pasting or by uploading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from swimlab.core.modifiers import BUILT_IN, Modifier
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer, names_of
from swimlab.sheets.party import Party, party_table, read_party, ticked
from swimlab.ui import page, shared_fields
from swimlab.ui.fields import Changes, Field, Fields, NumberBox, State, Tabs, TextBox, Tick
from swimlab.ui.markup import Content, Html, card, column, joined, note, row, table, tag
from swimlab.ui.screen import File, Screen
from swimlab.ui.shared_fields import (
    BODY_WEIGHT,
    BURDEN,
    CAN_SWIM,
    CONSTITUTION,
    RULES,
    STRENGTH,
    SWIMMER,
    load_entry,
    modifier_choices,
)
from swimlab.words.files import read_text
from swimlab.words.numbers import rounded
from swimlab.words.table import Table
from swimlab.words.text import counted

EXAMPLE = """\
Name, Str, Con, Swims, Load %
Fighter, 17, 15, yes, 4
Druid, 11, 13, yes, 0
Thief, 9, 10, yes, 6
"""
HOW_TO_PASTE = "Paste a table like this one, or lines like “Orla: Str 16, Con 15, chain mail”."
MOST_ROWS = 30
MOST_PREVIEWED = 12
NEWCOMER = Swimmer(10, 10)


@lru_cache(maxsize=4)
def _read(text: str, rules: Rules, columns: tuple[Modifier, ...]) -> Party:
    """`columns` is for the cache, since equal rules may give their modifiers other titles."""
    return read_party(text + "\n", rules=rules)


def _party(text: str, state: State) -> Party:
    return _read(text, state[RULES], tuple(state[RULES].modifiers.values()))


def _as_text(state: State, members: Sequence[Swimmer], unread: Sequence[Mapping[str, str]]) -> str:
    text = party_table(members, unread, state[RULES]).to_csv()
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def _shared(text: str, state: State) -> str:
    """Give only what the rows show. Text that can't be read may hold anything, so it stays here."""
    if text == EXAMPLE:
        return text
    try:
        party = _party(text, state)
    except ValueError:
        return ""
    return _as_text(state, party, [{}] * len(party))


PARTY = TextBox(
    "party",
    "The party",
    EXAMPLE,
    lines=6,
    slot="party",
    undoable=True,
    check=_party,
    shared=_shared,
)
# What was pasted or uploaded, until it is taken up or thrown away.
PASTED = TextBox("pasted_party", "The party", "", lines=6, linked=False)
PARTY_FIELDS: Fields = (PARTY, PASTED)


def party_of(state: State) -> Party:
    return _party(state[PARTY], state)


def party_editor(ui: Screen) -> Html:
    return column(
        # An edit to a row would write over a table that is still being mended.
        not ui.is_wrong(PARTY) and _members(ui, party_of(ui.state)),
        ui.fold("Paste, upload or download", partial(_paste_box, ui), holds=[PARTY]),
    )


def _members(ui: Screen, party: Party) -> Content:
    """The rows can be put away, which on a phone brings the results up to the scene."""
    state, size = ui.state, counted(len(party), "member")
    is_put_away = page.is_open(state, "put away", 0)
    handle = ui.handle(size, page.toggling(state, "put away", 0), is_open=not is_put_away)
    if is_put_away:
        return handle
    headings = (tag("small", heading) for heading in ("Name", "Str", "Con"))
    is_full = len(party) >= MOST_ROWS

    def longer() -> Changes:
        return {PARTY: _as_text(state, [*party, NEWCOMER], [*party.unread, {}])}

    return (
        tag(
            "div.members",
            handle,
            tag("div.member", headings, aria_hidden="true"),
            [_member(ui, party, *each) for each in enumerate(names_of(party)[:MOST_ROWS])],
        ),
        is_full
        and note(f"Only {MOST_ROWS} fit here. Change or add others in the paste box below."),
        row(ui.button("Add a member", None if is_full else longer), ui.undo(PARTY)),
        [note(each) for each in party.notes if each not in party.warnings],
    )


def _paste_box(ui: Screen) -> Content:
    state = ui.state

    def pasted(text: str) -> Changes:
        return {PASTED: "" if text.strip() in ("", state[PARTY].strip()) else text}

    def uploaded(data: bytes) -> Changes:
        text = read_text(data)
        if state[PASTED]:
            _party(text, state)  # a bad file mustn't replace what they are still mending
        return {PASTED: text}

    def file() -> File:
        party = party_of(state)
        return File(party_table(party, party.unread, state[RULES]).to_csv(), "party.csv")

    is_broken = ui.is_wrong(PARTY)
    if is_broken and not state[PASTED]:  # by a link, a program or a change of the rules
        box = ui.control(PARTY)
    else:
        box = ui.entry(replace(PASTED, default=state[PASTED] or state[PARTY]), pasted)
    return (
        box,
        _preview(ui) if state[PASTED] else note(HOW_TO_PASTE),
        row(
            # Leaving the box is what sends its text, so this has nothing more to do.
            ui.button("Preview this party", {}),
            ui.upload("Upload a party", uploaded),
            ui.export("download", "Download the party", None if is_broken else file),
        ),
    )


def _preview(ui: Screen) -> Content:
    """Show who was read. The button comes last, so that a phone shows all this before it."""
    state = ui.state
    keep = ui.button("Keep the old party", {PASTED: ""})
    try:
        party = _party(state[PASTED], state)
    except ValueError as error:
        return card(
            ui.error(str(error), "Change the text above, then preview it again."), row(keep)
        )
    shown = []
    for name, member in zip(names_of(party)[:MOST_PREVIEWED], party, strict=False):
        load = " · ".join([str(member.load) or "nothing", *_about(member, state[RULES])])
        shown.append((name, member.strength_text, member.constitution, load))

    def use() -> Changes:
        return {PARTY: _as_text(state, party, party.unread), PASTED: ""}

    more = len(party) - len(shown)
    return card(
        tag("b", f"We found {counted(len(party), 'character')}. Is this right?"),
        tag("div.preview", table(Table(("Name", "Str", "Con", "Carrying"), shown))),
        more > 0 and note(f"There are {more:,} more."),
        [tag("p", each) if each in party.warnings else note(each) for each in party.notes],
        row(ui.button("Use this party", use, look="primary"), keep),
    )


def _about(member: Swimmer, rules: Rules) -> Iterator[str]:
    if member.load.named:
        yield f"{rounded(member.pounds or 0)} lb in all"
    yield f"Body weight {rounded(member.body_weight, 0)} lb"
    if not member.can_swim:
        yield "Can't swim"
    yield from (rules.modifier(name).title for name in member.has)


def _member(ui: Screen, party: Party, place: int, name: str) -> Html:
    state, member, key = ui.state, party[place], f"member.{place}"

    def edited(part: str, value: Any) -> Changes:
        unticked = dict.fromkeys(BUILT_IN if part == "modifiers" else (), False)
        changes: dict[str, Any] = {part: value, **unticked}
        members = page.spliced(party, place, replace(member, **changes))
        return {PARTY: _as_text(state, members, party.unread)}

    def removed() -> Changes:
        text = _as_text(state, page.spliced(party, place), page.spliced(party.unread, place))
        return {PARTY: text, **page.opening(state, "member")}

    boxes: dict[str, Field[Any]] = {
        "name": TextBox(f"{key}.name", f"{name}: name", member.name, hint=name),
        "strength": TextBox(f"{key}.strength", f"{name}: strength", member.strength_text),
        "constitution": NumberBox(
            f"{key}.constitution", f"{name}: constitution", member.constitution
        ),
    }
    entries = [ui.entry(box, partial(edited, part), bare=True) for part, box in boxes.items()]
    load = load_entry(ui, f"{key}.load", f"{name}: load", member.load, partial(edited, "carrying"))
    word, toggle = "More", partial(page.toggling, state, "member", place)
    more: Content = " · ".join(_about(member, state[RULES]))
    if page.is_open(state, "member", place):
        swims = Tick(f"{key}.can_swim", CAN_SWIM.label, member.can_swim)
        weight = replace(BODY_WEIGHT, name=f"{key}.body_weight", default=member.body_weight)
        word = "Less"
        more = (
            ui.entry(swims, partial(edited, "can_swim")),
            modifier_choices(ui, f"{key}.with", ticked(member), partial(edited, "modifiers")),
            ui.entry(weight, partial(edited, "body_weight")),
        )
    remove = removed if party[1:] else None
    return tag(
        "div.member",
        entries,
        ui.button(tag("small", word), toggle, name=f"{word} about {name}", look="quiet"),
        ui.button("×", remove, name=f"Remove {name}", look="quiet", once=True),
        tag("div.carrying", tag("small", "Carrying", aria_hidden="true"), load),
        tag("div.more", more),
        data_key=place,
    )


WHO = Tabs("who", "Who swims", "one", {"one": "One swimmer", "party": "The party"})
WHO_SWIMS: Fields = (WHO, *PARTY_FIELDS, *SWIMMER)


def members(state: State) -> Party:
    return party_of(state) if state[WHO] == "party" else Party([shared_fields.swimmer(state)])


def who_swims(ui: Screen) -> Html:
    if ui.state[WHO] == "party":
        return column(ui.control(WHO), party_editor(ui))
    return column(
        ui.controls(WHO, STRENGTH, CONSTITUTION),
        shared_fields.modifier_ticks(ui),
        ui.fold("What they carry", lambda: shared_fields.burden_controls(ui), holds=BURDEN),
    )


def card_buttons(ui: Screen, write: Callable[[], str]) -> Html:
    """Place these after the boxes: while one is refused, the card wouldn't be what they show."""

    def card() -> File:
        return File(write(), "swimming-card.html")

    make = None if ui.errors else card
    return joined(
        ui.export("print", "Print a card", make),
        ui.export("download", "Download the card", make),
    )
