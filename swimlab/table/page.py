"""At the table: describe a scene, and be told who makes it, the best plan and what to roll."""

from dataclasses import replace

from swimlab.answers.card import card
from swimlab.answers.party import Cast, members_table
from swimlab.answers.report import Report
from swimlab.answers.sentences import table_note
from swimlab.table.chase_page import PURSUIT
from swimlab.table.legs_page import IN_LEGS
from swimlab.table.overboard import OVERBOARD
from swimlab.table.river_page import RIVER
from swimlab.table.scene import Situation, Worked, roster, single_rolls
from swimlab.table.turning_back import HALFWAY
from swimlab.ui import shared_fields
from swimlab.ui.fields import State, Tabs
from swimlab.ui.markup import Content, note, row, table, tag
from swimlab.ui.page import Page, rolls_html, split
from swimlab.ui.party_editor import WHO, WHO_SWIMS, card_buttons, members, who_swims
from swimlab.ui.screen import File, Screen, View
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS

MOST_LISTED, MOST_LEADING = 30, 8
SITUATIONS = {
    "river": RIVER,
    "legs": IN_LEGS,
    "overboard": OVERBOARD,
    "turning": HALFWAY,
    "chase": PURSUIT,
}
QUESTION = Tabs("question", "The scene", "river", {k: s.title for k, s in SITUATIONS.items()})


def _layout(ui: Screen) -> Content:
    tabs = ui.control(QUESTION)
    panel = SITUATIONS[ui.state[QUESTION]].controls(ui), tag("div.who", who_swims(ui))
    return tabs, split(ui.attempt(_view), panel)


def _cast(state: State) -> Cast:
    party = members(state)
    return Cast(
        party,
        state[RULES],
        shared_fields.units(state),
        is_party=state[WHO] == "party",
        warnings=party.warnings,
    )


def _view(ui: Screen) -> View:
    situation = SITUATIONS[ui.state[QUESTION]]
    worked = situation.work(ui, _cast(ui.state))
    report = worked.report(replace(worked.cast, most_listed=MOST_LISTED))
    is_party, advice = worked.cast.is_party, _advice(report, worked.action)
    told: Content = rolls_html(report), advice
    if is_party:
        told = advice, roster(report, situation), single_rolls(ui, report)
    body = (
        # On a phone this comes before the controls, unless it would put them out of reach.
        tag("div.column.lead" if len(report.members) <= MOST_LEADING else "div.column", told),
        ui.plot(worked.figure),
        table(report.rows) if report.rows else None,
        worked.more,
        _downloads(ui, situation, worked),
        note(" ".join(report.caveats)),
        note(table_note(ui.state[RULES])),
    )
    result = tuple(worked.results) if is_party else worked.results[0]
    return View(report, body, worked.figure, report.subject, lambda: result)


def _advice(report: Report, action: Content) -> Content:
    if not report.advice:
        return None
    words = tag("p", tag("b", "Safest plan."), " ", report.advice)
    return tag("div.advice.urgent" if action else "div.advice", words, action)


def _downloads(ui: Screen, situation: Situation, worked: Worked) -> Content:
    """These list every member, where the page stops at the first few."""

    def printed() -> str:
        cast = replace(worked.cast, swimmers=(*worked.cast.swimmers, *worked.others))
        scenes = {situation.title: worked.report(worked.cast)}
        return card(cast, scenes, sprint=worked.sprint, speed_limit=worked.speed_limit)

    def results() -> File:
        rows = members_table(worked.report(worked.cast), situation.verdict)
        return File(rows.to_csv(), f"{ui.state[QUESTION]}-results.csv")

    return row(
        card_buttons(ui, printed),
        ui.export("download", "Download the results (CSV)", None if ui.errors else results),
    )


_OWN_FIELDS = dict.fromkeys(key for each in SITUATIONS.values() for key in each.fields)
AT_THE_TABLE = Page(
    "at_the_table",
    "At the table",
    "04_table.ipynb",
    (RULES, UNITS, QUESTION, *WHO_SWIMS, *_OWN_FIELDS),
    _layout,
    opening={STRENGTH: 10, CONSTITUTION: 10},
)
