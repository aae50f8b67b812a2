"""Choosing who swims: one character from the sliders, or a party that is typed or uploaded."""

from functools import lru_cache
from typing import Any

import ipywidgets as w

from swimlab.core.swimmer import GEAR, Swimmer
from swimlab.dashboards.browser.files import Export, Upload
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell.dashboard import Dashboard
from swimlab.dashboards.shell.links import State
from swimlab.dashboards.shell.widgets import Switch, button, column, html, note, paragraphs, row
from swimlab.documents.handouts import handout
from swimlab.documents.party import Party, read_party
from swimlab.wording.files import read_text

EXAMPLE = """\
Name, Str, Con, Swims, Load %
Fighter, 17, 15, yes, 4
Druid, 11, 13, yes, 0
Thief, 9, 10, yes, 6
"""


def party_controls() -> dict[str, Any]:
    return {
        "who": controls.tabs([("One swimmer", "one"), ("The party", "party")]),
        "party": w.Textarea(EXAMPLE, rows=6, continuous_update=False, tooltip="The party"),
    }


@lru_cache(maxsize=1)
def _party(text: str) -> Party:
    return read_party(text.encode())


def members(values: State) -> Party:
    if values["who"] == "party":
        return _party(values["party"])
    gear = {name: values[name] for name in GEAR}
    load = values.get("load", 0)
    return Party(
        [Swimmer(values["strength"], values["constitution"], encumbrance_percent=load, **gear)]
    )


class WhoSwims(w.VBox):
    def __init__(self, board: Dashboard, *more: Any) -> None:
        self._board, self._notes = board, html(classes="note")
        self._switch = Switch(
            {
                "one": lambda: column(
                    *board.pick("strength", "constitution"), row(*board.pick(*GEAR)), *more
                ),
                "party": self._party_box,
            }
        )
        self.card = Export(
            "Download a card to print", board.guarded(self._handout), "swimming-card.html"
        )
        super().__init__([board.controls["who"], self._switch])

    def shows(self, values: State) -> dict[Any, Any]:
        return {self._switch: values["who"], self._notes: paragraphs(members(values).notes)}

    def _party_box(self) -> Any:
        return column(
            self._board.controls["party"],
            # Leaving the box is what sends its text, so the button has only to redraw.
            row(
                button("Use this party", self._board.update),
                Upload("Upload a party", self._board.guarded(self._upload)),
            ),
            note(
                "Type or paste a line for each character. Only Str and Con are needed. "
                "You can add Fins, Gills and Greased."
            ),
            self._notes,
        )

    def _upload(self, data: bytes) -> None:
        text = read_text(data)
        _party(text)  # a bad file must not replace the party in the box
        self._board.update(party=text)

    def _handout(self) -> str:
        return handout(members(self._board.last_good), rules=self._board.rules)
