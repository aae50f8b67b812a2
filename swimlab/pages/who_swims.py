"""Choosing who swims: the one swimmer of the sliders, or a party."""

from swimlab.core.rules import Rules
from swimlab.documents.party import Party, read_party
from swimlab.pages import scenario
from swimlab.pages.scenario import BURDEN, CONSTITUTION, RULES, STRENGTH, SWIMMER
from swimlab.pages.shell.fields import Fields, State, Tabs, TextBox
from swimlab.pages.shell.markup import Html, column, paragraphs, row
from swimlab.pages.shell.screen import Screen
from swimlab.wording.files import read_text

EXAMPLE = """\
Name, Str, Con, Swims, Load %
Fighter, 17, 15, yes, 4
Druid, 11, 13, yes, 0
Thief, 9, 10, yes, 6
"""


def _party(text: str, rules: Rules) -> Party:
    return read_party(text.encode(), rules=rules)


WHO = Tabs("who", "Who swims", "one", {"one": "One swimmer", "party": "The party"})
PARTY = TextBox(
    "party",
    "The party",
    EXAMPLE,
    lines=6,
    slot="party",
    undoable=True,
    check=lambda text, state: _party(text, state[RULES]),
)
WHO_SWIMS: Fields = (WHO, PARTY, *SWIMMER)


def members(state: State) -> Party:
    if state[WHO] == "party":
        return _party(state[PARTY], state[RULES])
    return Party([scenario.swimmer(state)])


def who_swims(ui: Screen) -> Html:
    if ui.state[WHO] == "one":
        return column(
            ui.controls(WHO, STRENGTH, CONSTITUTION),
            scenario.modifier_ticks(ui),
            ui.fold("Load", lambda: scenario.burden_controls(ui), holds=BURDEN),
        )
    return column(
        ui.controls(WHO, PARTY),
        row(ui.upload("Upload a party", lambda data: {PARTY: read_text(data)}), ui.undo(PARTY)),
        ui.section(lambda ui: paragraphs(members(ui.state).notes)),
    )
