"""The workbench's questions: solve, compare, what matters, and the audit."""

from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from swimlab.analysis.findings import audit
from swimlab.analysis.influence import influences
from swimlab.analysis.population import Question
from swimlab.analysis.real_world import realism
from swimlab.analysis.solving import Solution, solve_question
from swimlab.core.rules import Numbers
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.controls import Setting
from swimlab.dashboards.shell.links import State
from swimlab.documents.publishing import changes_table
from swimlab.plots import tuning
from swimlab.wording.text import listed, quoted

if TYPE_CHECKING:
    from swimlab.dashboards.pages.workbench import Workbench


class Solver(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        self._result = ui.html(classes="prose")
        self._apply = ui.button(
            "Apply it", lambda: bench.redraft(self._solution.rules), primary=True
        )
        super().__init__(
            [ui.row(*bench.pick("solve_for", "target")), ui.row(self._result, self._apply)],
            _dom_classes=["sl-card"],
        )

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        if not 0 < values["target"] <= 100:
            raise ValueError(
                f"The target must be above 0% and at most 100%, not {quoted(values['target'])}."
            )
        self._solution: Solution = solve_question(
            values["solve_for"], values["target"] / 100, question, values["rules"]
        )
        is_applied = self._solution.value == values["rules"][self._solution.key]
        does_better = question.share(Numbers(values["rules"])) > self._solution.chance
        is_no_help = does_better and not (self._solution.met or is_applied)
        return {
            self._result: f"<b>{escape(repr(self._solution))}</b>"
            + " Your draft has that value." * is_applied
            + " Your draft does better." * is_no_help,
            Setting(self._apply, "disabled"): is_applied or is_no_help,
        }


class Comparison(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        self._gains, self._speeds, self._endurance, self._changes = (
            Plot(),
            Plot(),
            Plot(),
            ui.html(),
        )
        endurance = ui.column(self._endurance, *bench.pick("strength", "constitution"))
        super().__init__(
            [ui.column(self._gains, self._speeds, endurance, classes="pair"), self._changes]
        )

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        draft, baseline = values["rules"], values["baseline"]
        swimmer = Swimmer(values["strength"], values["constitution"], modifiers=question.modifiers)
        after, before = (
            swim(swimmer, wind=question.wind, rules=rules) for rules in (draft, baseline)
        )
        return {
            self._gains: tuning.gains(draft, baseline, question),
            self._speeds: tuning.compared_speeds(after, before, question.units),
            self._endurance: tuning.compared_endurance(after, before, question.units),
            self._changes: ui.table_html(changes_table(draft, baseline))
            if draft != baseline
            else "",
        }


class WhatMatters(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        self._plot, self._rest = Plot(), ui.html()
        method = ui.note(
            "Each bar spans the answers that you get by moving one number a quarter down and a "
            "quarter up (at least one step), or by trying each meaning of a reading. A column of "
            "the speed table moves as one. Assumed values are striped."
        )
        super().__init__([ui.row(bench.controls["answer"]), self._plot, method, self._rest])

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        found = influences(question, values["answer"], values["rules"])
        units = question.units_under(Numbers(values["rules"]))
        title, scale = {
            "chance": ("Share who make it (%)", 100),
            "first check": (f"Average ({units.system})", 1),
            "time": (f"Average ({units.time_name})", 1),
        }[values["answer"]]
        idle = [f"{escape(i.title.lower())} {ui.badge(i.label)}" for i in found if not i.swing]
        return {
            self._plot: tuning.influence(found, answer=title, scale=scale),
            self._rest: f"<h3>No effect on this question</h3>{listed(idle)}" if idle else "",
        }


class Audit(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        self._findings, self._plot, self._feats = ui.html(), Plot(), ui.html()
        super().__init__(
            [self._findings, ui.column(self._plot, self._feats)], _dom_classes=["sl-pair"]
        )

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        rules = values["rules"]
        findings = [f"<h3>{escape(f.title)}</h3>{ui.paragraphs([f.example])}" for f in audit(rules)]
        return {
            self._findings: "".join(findings) or "<h3>The audit finds nothing odd.</h3>",
            self._plot: tuning.real_speeds(rules),
            self._feats: ui.table_html(realism(rules)),
        }
