"""The party: kept as the text of a table, and edited in rows, by pasting or by uploading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from swimlab.core.modifiers import BUILT_IN, Modifier
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer, names_of
from swimlab.sheets.party import Party, party_table, read_party
from swimlab.ui import page, shared_fields
from swimlab.ui.fields import Changes, Field, Fields, Menu, NumberBox, State, T, Tabs, TextBox, Tick
from swimlab.ui.markup import Content, Html, card, column, joined, note, row, table, tag
from swimlab.ui.page import is_open, opening, spliced, toggling
from swimlab.ui.screen import File, Screen
from swimlab.ui.shared_fields import (
    BODY_WEIGHT,
    BURDEN,
    CAN_SWIM,
    CONSTITUTION,
    LOAD,
    RULES,
    STRENGTH,
    SWIMMER,
    modifier_choices,
)
from swimlab.words.files import read_text
from swimlab.words.measures import read_load
from swimlab.words.numbers import rounded
from swimlab.words.table import Table
from swimlab.words.text import counted

EXAMPLE = """\
Name, Str, Con, Swims, Load %
Fighter, 17, 15, yes, 4
Druid, 11, 13, yes, 0
Thief, 9, 10, yes, 6
"""
MOST_ROWS = 30
MOST_PREVIEWED = 12
LOAD_UNITS = {"percent": "%", "pounds": "lb"}
NEWCOMER = Swimmer(10, 10)


@lru_cache(maxsize=4)
def _read(text: str, rules: Rules, columns: tuple[Modifier, ...]) -> Party:
    """`columns` is for the cache, since equal rules may give their modifiers other titles."""
    return read_party(text + "\n", rules=rules)


def _party(text: str, state: State) -> Party:
    return _read(text, state[RULES], tuple(state[RULES].modifiers.values()))


PARTY = TextBox("party", "The party", EXAMPLE, lines=6, slot="party", undoable=True, check=_party)
# What was pasted or uploaded, until it is taken up or thrown away.
PASTED = TextBox("pasted_party", "The party", "", lines=6, linked=False)
PARTY_FIELDS: Fields = (PARTY, PASTED)


def party_of(state: State) -> Party:
    return _party(state[PARTY], state)


def party_editor(ui: Screen) -> Html:
    return column(
        # An edit to a row would write over a table that is still being mended.
        not ui.is_wrong(PARTY) and _members(ui, party_of(ui.state)),
        ui.fold("Paste, upload or download", partial(_as_text, ui), holds=[PARTY]),
        bool(ui.state[PASTED]) and _preview(ui),
    )


def _members(ui: Screen, party: Party) -> Content:
    """The rows can be put away, which on a phone brings the results up to the scene."""
    state, size = ui.state, counted(len(party), "member")
    is_put_away = is_open(state, "put away", 0)
    handle = ui.handle(size, toggling(state, "put away", 0), is_open=not is_put_away)
    if is_put_away:
        return handle
    headings = (tag("small", heading) for heading in ("Name", "Str", "Con", "Load"))
    more = len(party) - MOST_ROWS
    longer = partial(_written, state, [*party, NEWCOMER], [*party.unread, {}])
    add = ui.button("Add a member", None if more >= 0 else longer)
    return (
        tag(
            "div.members",
            handle,
            tag("div.member", headings, aria_hidden="true"),
            [_Row(ui, party, *each).html() for each in enumerate(names_of(party)[:MOST_ROWS])],
        ),
        more >= 0 and note(f"Members past the first {MOST_ROWS} are changed in the pasted table."),
        row(add, ui.undo(PARTY)),
        [note(each) for each in party.notes if each not in party.warnings],
    )


def _as_text(ui: Screen) -> Content:
    state = ui.state

    def pasted(text: str) -> Changes:
        return {PASTED: "" if text.strip() in ("", state[PARTY].strip()) else text}

    def uploaded(data: bytes) -> Changes:
        text = read_text(data)
        _party(text, state)  # a bad file mustn't replace what is in the box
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
        note("Paste a table with its headings, or lines such as “Orla: Str 16, Con 15”."),
        row(
            # Leaving the box is what sends its text, so this has nothing more to do.
            ui.button("Read this text", {}),
            ui.upload("Upload a party", uploaded),
            ui.export("download", "Download the party", None if is_broken else file),
        ),
    )


def _preview(ui: Screen) -> Content:
    """Show who was read, before they replace the party."""
    text = ui.state[PASTED]
    keep = ui.button("Keep the old party", {PASTED: ""})
    try:
        party = _party(text, ui.state)
    except ValueError as error:
        return card(ui.error(str(error)), row(keep))
    shown = [
        (name, member.strength, member.constitution, " · ".join(_about(member, ui.state[RULES])))
        for name, member in zip(names_of(party)[:MOST_PREVIEWED], party, strict=False)
    ]
    more = len(party) - len(shown)
    found = card(
        tag("b", f"Found {counted(len(party), 'member')}"),
        table(Table(("Name", "Str", "Con", "Also"), shown)),
        more > 0 and note(f"And {more:,} more."),
        [tag("p", each) if each in party.warnings else note(each) for each in party.notes],
    )
    use = ui.button("Use this party", {PARTY: text, PASTED: ""}, look="primary")
    return found, tag(
        "div.notice.row.waiting", tag("span", "The new party isn't in use yet."), use, keep
    )


def _about(member: Swimmer, rules: Rules, *, with_load: bool = True) -> Iterator[str]:
    if not member.can_swim:
        yield "Can't swim"
    yield from (rules.modifier(name).title for name in member.has)
    percent = rounded(member.encumbrance_percent, 1)
    if member.pounds is not None:
        weight = rounded(member.body_weight, 0)
        yield f"{percent}% of maximum load, at a body weight of {weight} lb"
    elif member.encumbrance_percent and with_load:
        yield f"Load {percent}%"


def _written(
    state: State, members: Sequence[Swimmer], unread: Sequence[Mapping[str, str]]
) -> Changes:
    text = party_table(members, unread, state[RULES]).to_csv()
    return {PARTY: text.removeprefix("\ufeff").replace("\r\n", "\n")}


@dataclass(frozen=True)
class _Row:
    ui: Screen
    party: Party
    place: int
    name: str

    @property
    def member(self) -> Swimmer:
        return self.party[self.place]

    def html(self) -> Html:
        ui, member, place = self.ui, self.member, self.place
        box = partial(self._box, bare=True)
        unit, load = "percent", member.encumbrance_percent
        if member.pounds is not None:
            unit, load = "pounds", member.pounds
        called = TextBox(*self._called("name"), member.name, hint=self.name)
        is_open = page.is_open(ui.state, "member", place)
        summary = " · ".join(_about(member, ui.state[RULES], with_load=False))
        return tag(
            "div.member",
            box(called, partial(_changed, member, "name")),
            [
                box(_AsTyped(*self._called(s), getattr(member, s)), partial(_changed, member, s))
                for s in ("strength", "constitution")
            ],
            box(
                TextBox(*self._called("load"), LOAD.text(load)), partial(_loaded, member, unit=unit)
            ),
            box(
                Menu(*self._called("load is in"), unit, LOAD_UNITS), partial(_loaded, member, load)
            ),
            ui.button(
                "▴" if is_open else "▾",
                lambda: toggling(ui.state, "member", place),
                name=f"{'Less' if is_open else 'More'} about {self.name}",
                look="quiet",
            ),
            ui.button(
                "×",
                self._removed if self.party[1:] else None,
                name=f"Remove {self.name}",
                look="quiet",
                once=True,
            ),
            tag("div.more", self._more() if is_open else summary),
            data_key=place,
        )

    def _called(self, part: str) -> tuple[str, str]:
        return f"member.{self.place}.{part}", f"{self.name}: {part}"

    def _box(self, key: Field[T], change: Callable[[T], Swimmer], *, bare: bool = False) -> Html:
        def then(value: T) -> Changes:
            try:
                return self._replaced(change(value))
            except ValueError as error:
                raise ValueError(f"{self.name}: {error}") from None

        return self.ui.entry(key, then, bare=bare)

    def _replaced(self, member: Swimmer) -> Changes:
        members = spliced(self.party, self.place, member)
        return _written(self.ui.state, members, self.party.unread)

    def _removed(self) -> Changes:
        state = self.ui.state
        left, unread = (
            spliced(self.party, self.place),
            spliced(self.party.unread, self.place),
        )
        return {**_written(state, left, unread), **opening(state, "member")}

    def _more(self) -> Content:
        member, key = self.member, f"member.{self.place}"
        swims = Tick(f"{key}.can_swim", CAN_SWIM.label, member.can_swim)
        weight = replace(BODY_WEIGHT, name=f"{key}.body_weight", default=member.body_weight)

        def wearing(names: tuple[str, ...]) -> Changes:
            bare: dict[str, Any] = dict.fromkeys(BUILT_IN, False)
            return self._replaced(replace(member, **bare, modifiers=names))

        return (
            self._box(swims, partial(_changed, member, "can_swim")),
            modifier_choices(self.ui, f"{key}.with", member.has, wearing),
            member.pounds is not None
            and self._box(weight, partial(_changed, member, "body_weight")),
        )


class _AsTyped(NumberBox):
    """Has a phone's number pad, but leaves the reading to others, for 18/76."""

    def read(self, given: object) -> Any:
        return given


def _changed(member: Swimmer, part: str, value: Any) -> Swimmer:
    return replace(member, **{part: value})


def _loaded(member: Swimmer, given: object, unit: str) -> Swimmer:
    amount, in_pounds = read_load(given, "Load", bare=unit)
    return replace(member, encumbrance_percent=amount, pounds=amount if in_pounds else None)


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
        ui.fold("Load", lambda: shared_fields.burden_controls(ui), holds=BURDEN),
    )


def card_buttons(ui: Screen, write: Callable[[], str]) -> Html:
    """Place these after the boxes: while one is refused, the card wouldn't be what they show."""

    def card() -> File:
        return File(write(), "swimming-card.html")

    make = None if ui.errors else card
    return joined(
        ui.export("print", "Print a card", make),
        ui.export("download", "Download a card to print", make),
    )
