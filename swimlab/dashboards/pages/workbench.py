"""The workbench: a question, and a draft against its baseline. The rest opens on demand."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from swimlab.analysis.population import DICE, PEOPLE, Question
from swimlab.core.rules import Numbers, Rules, differences
from swimlab.core.swimmer import GEAR
from swimlab.core.tunables import QUANTITIES, READINGS, SPEED_KEYS, TUNABLES
from swimlab.core.wind import in_wind
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.pages import editing, inquiring, keeping
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.controls import HeldRules, Setting, rules_state
from swimlab.dashboards.shell.dashboard import Dashboard, View
from swimlab.dashboards.shell.links import State
from swimlab.documents.answers import Answer, table_note
from swimlab.plots import tuning
from swimlab.wording.chances import share_text
from swimlab.wording.numbers import amount
from swimlab.wording.text import capital, listed

KEY_NUMBERS = ("endurance.sustained", "checks.rounds", "checks.bonus")
SECTIONS = {
    "solve": ("Solve", inquiring.Solver),
    "numbers": ("All numbers", editing.AllNumbers),
    "table": ("Speed table", editing.SpeedTable),
    "compare": ("Compare", inquiring.Comparison),
    "matters": ("What matters", inquiring.WhatMatters),
    "audit": ("Audit", inquiring.Audit),
    "keep": ("Save and load", keeping.Files),
    "publish": ("Publish", keeping.Publisher),
}


class Workbench(Dashboard):
    page = "workbench"
    lengths = ("distance",)
    remembers = {"draft": ("rules", "baseline")}  # noqa: RUF012

    def make_controls(self) -> dict[str, Any]:
        solvable = [(TUNABLES[key].title, key) for key in (*QUANTITIES, *READINGS, *SPEED_KEYS)]
        answers = [
            ("Share who make it", "chance"),
            ("Distance to the first check", "first check"),
            ("Time taken", "time"),
        ]
        return {
            "baseline": HeldRules(),
            "distance": controls.number("Distance", 700),
            "units": controls.units(),
            "dice": controls.choice("Who", [(f"{capital(PEOPLE[d])} ({d[:3]})", d) for d in DICE]),
            "wind": controls.wind(2),
            **controls.gear(),
            "section": controls.tabs(
                [(title, name) for name, (title, _) in SECTIONS.items()], value=None
            ),
            "solve_for": controls.choice("Change", solvable, value="endurance.sustained"),
            "target": controls.number("So that this % make it", 50),
            "answer": controls.choice("The answer", answers),
            **controls.scores(10, 10),
        }

    def make_body(self) -> Any:
        self._history: list[Rules] = []
        self._answer, self._plot = ui.html(classes="answer follows"), ui.styled(Plot(), "lead")
        self._unit, self._note = ui.html(), ui.html(classes="note")
        self._editors = editing.Editors(self, KEY_NUMBERS, brief=True)
        self._undo = ui.button("Undo", self.undo)
        self._sections = ui.Switch(
            {name: partial(make, self) for name, (_, make) in SECTIONS.items()}
        )
        panel = ui.column(
            ui.measure(self.controls["distance"], self._unit),
            *self.pick("dice", "wind"),
            ui.fold(
                "Grease, fins, gills, units",
                lambda: ui.column(ui.row(*self.pick(*GEAR)), self.controls["units"]),
            ),
            self._editors,
            ui.row(self._undo, ui.button("Reset all", lambda: self.redraft(self.baseline))),
        )
        top = ui.column(
            panel,
            ui.column(self._plot, self._note, classes="results"),
            classes="split",
        )
        return ui.column(self._answer, top, self.controls["section"], self._sections)

    @property
    def baseline(self) -> Rules:
        baseline: Rules = self.controls["baseline"].value
        return baseline

    def redraft(self, draft: Rules) -> None:
        """Replace the draft, in a way that can be undone."""
        if rules_state(draft) != rules_state(self.rules):
            self._history.append(self.rules)
        self._set_draft(draft)

    def _set_draft(self, draft: Rules) -> None:
        # The draft is remembered even while some other control holds a bad value.
        self.last_good = self.last_good | {"rules": rules_state(draft)}
        self.memory.save()
        self.update(rules=draft)

    def restore(self, state: State) -> None:
        super().restore(state)
        self._history.clear()  # or Undo would put another draft's past over this one
        self._undo.disabled = True

    def undo(self) -> None:
        if self._history:
            self._set_draft(self._history.pop())

    def edit(self, changes: Mapping[str, object]) -> None:
        self.redraft(self.rules.changed(changes))

    def make_view(self, values: State) -> View:
        draft, baseline = values["rules"], values["baseline"]
        question = Question(
            distance=amount(values["distance"], "Distance"),
            **{name: values[name] for name in ("units", "dice", "wind", *GEAR)},
        )
        answer, figure = (
            _verdict(question, draft, baseline),
            tuning.population(draft, baseline, question),
        )
        shows = {
            self._plot: figure,
            self._answer: ui.answer_html(answer),
            self._unit: values["units"],
            self._note: ui.paragraphs([table_note(draft)]),
            Setting(self._undo, "disabled"): not self._history,
            **self._editors.shows(values, question),
        }
        if values["section"]:
            shows |= self._sections.part(values["section"]).shows(values, question)
        return View(answer, figure, shows | {self._sections: values["section"]})


def _verdict(question: Question, draft: Rules, baseline: Rules) -> Answer:
    now, before = (share_text(question.share(Numbers(rules))) for rules in (draft, baseline))
    units = question.units_under(Numbers(draft))
    gear = [GEAR[name] for name in question.modifiers]
    headline = (
        f"{capital(now)} of {PEOPLE[question.dice]} make it "
        f"{units.distance(question.hexes(Numbers(draft)))} "
        f"{in_wind(question.wind)}{f', with {listed(gear)}' if gear else ''}."
    )
    changed = differences(draft, baseline)
    if not changed:
        return Answer(
            headline,
            "Your draft is still the same as the baseline, the rule that you started from. "
            "Change a number, or let Solve find one.",
        )
    changes = [
        f"{TUNABLES[key].title.lower()} to {TUNABLES[key].describe(draft[key])}"
        for key in changed
        if key not in SPEED_KEYS
    ]
    if len(changes) > 3:
        changes[2:] = [f"{len(changes) - 2} more"]
    changes += ["the speed table"] * any(key in SPEED_KEYS for key in changed)
    return Answer(headline, f"Under the baseline: {before}. Your draft changes {listed(changes)}.")
