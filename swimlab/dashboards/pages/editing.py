"""The workbench's editors: numbers, readings and the speed table."""

from collections.abc import Iterable
from functools import partial
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from swimlab.analysis.population import Question
from swimlab.core.rules import Rules
from swimlab.core.tunables import (
    PACES,
    QUANTITIES,
    READINGS,
    SCORES,
    SPEED_KEYS,
    TUNABLES,
    Reading,
    speed_key,
    value_text,
)
from swimlab.dashboards.browser.files import Upload
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.controls import Setting
from swimlab.dashboards.shell.links import State
from swimlab.documents.publishing import LABELS_NOTE
from swimlab.documents.speeds import read_speeds
from swimlab.wording.numbers import amount

if TYPE_CHECKING:
    from swimlab.dashboards.pages.workbench import Workbench


def _box(bench: "Workbench", key: str) -> Any:
    """Give the input for one value. Emptying it resets the value."""
    declared = TUNABLES[key]
    if isinstance(declared, Reading):
        options = [(option.replace("_", " "), option) for option in declared.options]
        box = controls.choice(declared.title, options)
    else:
        box = w.Text(description=declared.title, continuous_update=False, tooltip=declared.title)
    bench.on_edit(
        box, lambda typed: bench.edit({key: typed}) if typed.strip() else _reset(bench, [key])
    )
    return box


def _reset(bench: "Workbench", keys: Iterable[str]) -> None:
    bench.redraft(bench.rules.restored(keys, bench.baseline))


def _box_shows(box: Any, key: str, values: State, *classes: str) -> dict[Any, Any]:
    changed = ["sl-changed"] * (values["rules"][key] != values["baseline"][key])
    return {
        box: value_text(values["rules"][key]),
        Setting(box, "_dom_classes"): [*classes, *changed],
    }


class Editors(w.VBox):
    def __init__(self, bench: "Workbench", keys: Iterable[str], *, brief: bool = False) -> None:
        self._brief = brief
        self._rows = {
            key: (ui.html(), _box(bench, key), ui.button("Reset", partial(_reset, bench, [key])))
            for key in keys
        }
        super().__init__(
            [
                ui.column(*parts, classes="tunable" + " brief" * brief)
                for parts in self._rows.values()
            ]
        )

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        shows: dict[Any, Any] = {}
        for key, (words, box, reset) in self._rows.items():
            shows[words] = self._words(key, values["rules"])
            shows[Setting(reset, "disabled")] = values["rules"][key] == values["baseline"][key]
            shows |= _box_shows(box, key, values, "sl-bare")
        return shows

    def _words(self, key: str, rules: Rules) -> str:
        declared, label = TUNABLES[key], ui.badge(rules.label(key))
        if isinstance(declared, Reading):
            small = declared.options[rules[key]]
        elif self._brief:
            return f'{declared.title}<div class="sl-note">{declared.unit} {label}</div>'
        else:
            small, label = declared.meaning, f"({declared.unit}) {label}"
        return f'{escape(declared.title)} {label}<div class="sl-note">{escape(small)}</div>'


class AllNumbers(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        groups = groupby((*QUANTITIES, *READINGS), key=lambda key: key.split(".")[0])
        self._editors = {name: Editors(bench, list(keys)) for name, keys in groups}
        cards = [
            ui.column(ui.html(f"<h3>{name.capitalize()}</h3>"), editors)
            for name, editors in self._editors.items()
        ]
        readings = "A reading picks one meaning where the post's wording allows several."
        super().__init__(
            [ui.note(f"{LABELS_NOTE} {readings}"), ui.column(*cards, classes="groups")]
        )

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        return {
            k: v
            for group in self._editors.values()
            for k, v in group.shows(values, question).items()
        }


class SpeedTable(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        self._bench = bench
        self._cells = {key: _box(bench, key) for key in SPEED_KEYS}
        grid = [ui.html(f"<b>{name.capitalize()}</b>") for name in ("strength", *PACES)]
        for strength in SCORES:
            grid += [
                ui.html(str(strength)),
                *(self._cells[speed_key(strength, pace)] for pace in PACES),
            ]
        self._pasted = w.Textarea(
            rows=7,
            tooltip="A speed table",
            placeholder="Strength, Sprint, Sustained, Exhausted\n"
            "3 or less, 3, 1, 2/3\n4-12, 6, 3, 1 1/4\n13+, 8, 4, 1 2/3",
        )
        self._outcome = ui.html()
        self._pace = controls.choice("Column", [(pace.capitalize(), pace) for pace in PACES])
        self._factor = w.Text("1.5", description="Multiply by")
        tools = ui.column(
            ui.html("<h3>Bring a table</h3>"),
            ui.note("Paste from a spreadsheet, a web page or Markdown, or upload a CSV file."),
            self._pasted,
            ui.row(
                ui.button(
                    "Use this table",
                    bench.guarded(lambda: self._bring(self._pasted.value.encode())),
                    primary=True,
                ),
                Upload("Upload a table", bench.guarded(self._bring)),
            ),
            self._outcome,
            ui.html("<h3>Scale a column</h3>"),
            self._pace,
            self._factor,
            ui.row(
                ui.button("Scale it", bench.guarded(self._scale)),
                ui.button("Reset the table", lambda: _reset(bench, SPEED_KEYS)),
            ),
        )
        cells = ui.column(
            ui.html("<h3>Edit a cell</h3>"),
            ui.note("Hexes a round. Type 1 2/3 or 1.5, or empty a cell to reset it."),
            ui.column(*grid, classes="speeds"),
        )
        super().__init__([tools, cells], _dom_classes=["sl-split"])

    def _bring(self, data: bytes) -> None:
        self._outcome.value = ""
        table = read_speeds(data)
        self._bench.edit(table)
        words = ui.paragraphs(["The table is now in your draft.", *table.notes])
        self._outcome.value = f'<div class="sl-notice sl-good" role="status">{words}</div>'

    def _scale(self) -> None:
        factor = amount(self._factor.value, "The factor", positive=True)
        self._bench.redraft(self._bench.rules.scaled(self._pace.value, factor))

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        shows: dict[Any, Any] = {}
        for key, cell in self._cells.items():
            shows |= _box_shows(cell, key, values)
            shows[Setting(cell, "description")] = values["rules"].label(key)
        return shows
