"""The workbench's ways out: files, the other pages, and rule text for a blog."""

from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from swimlab.analysis.population import Question
from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.dashboards.browser.files import Export, Upload
from swimlab.dashboards.shell import controls, links
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.links import State
from swimlab.documents.publishing import RuleText, publish
from swimlab.documents.speeds import speeds_csv

if TYPE_CHECKING:
    from swimlab.dashboards.pages.workbench import Workbench


def _name_box(bench: "Workbench") -> Any:
    box = controls.typed("Name", "a name for this draft")
    bench.on_edit(box, lambda name: bench.redraft(bench.rules.changed({}, name=name)))
    return box


class Files(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        self._name, self._baseline = _name_box(bench), ui.html()
        other_pages = (
            "The links at the top of this page take your draft along."
            if links.in_voila()
            else "In another dashboard, open “Use other rules” and choose “Use my draft”."
        )
        super().__init__(
            [
                ui.row(
                    self._name,
                    Export("Save the draft", lambda: bench.rules.to_toml(), "swimming-rules.toml"),
                    Upload(
                        "Load a draft", bench.guarded(lambda data: bench.redraft(Rules.load(data)))
                    ),
                ),
                ui.note(f"This browser remembers your draft too. {other_pages}"),
                ui.row(
                    self._baseline,
                    Upload(
                        "Load a baseline",
                        bench.guarded(lambda data: bench.update(baseline=Rules.load(data))),
                    ),
                    ui.button(
                        "Use the standard baseline", lambda: bench.update(baseline=DEFAULT_RULES)
                    ),
                ),
            ],
            _dom_classes=["sl-card"],
        )

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        baseline = values["baseline"]
        name = baseline.name or ("a loaded file" if baseline.yours else "the standard rules")
        return {
            self._name: values["rules"].name,
            self._baseline: f"The baseline is {escape(name)}.",
        }


class Publisher(w.VBox):
    def __init__(self, bench: "Workbench") -> None:
        def text() -> RuleText:
            return publish(bench.rules, baseline=bench.baseline)

        self._name, self._preview = _name_box(bench), ui.html(classes="card prose")
        buttons = ui.row(
            Export("Copy for a blog (HTML)", lambda: text().html, rich=True),
            Export("Copy as Markdown", lambda: text().markdown),
            Export(
                "Download HTML", lambda: '<meta charset="utf-8">\n' + text().html, "swimming.html"
            ),
            Export("Download Markdown", lambda: text().markdown, "swimming.md"),
            Export("Download speeds (CSV)", lambda: speeds_csv(bench.rules), "speeds.csv"),
        )
        super().__init__([ui.row(self._name), buttons, self._preview])

    def shows(self, values: State, question: Question) -> dict[Any, Any]:
        text = publish(values["rules"], baseline=values["baseline"])
        return {self._name: values["rules"].name, self._preview: text.html}
