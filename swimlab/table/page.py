"""At the table: describe a scene, and be told who makes it, the best plan and what to roll."""

from dataclasses import replace

from swimlab.answers.card import card
from swimlab.answers.party import Cast, told
from swimlab.answers.report import Member, Report, sentences
from swimlab.table.chase_page import CHASE
from swimlab.table.legs_page import IN_LEGS
from swimlab.table.overboard import OVERBOARD
from swimlab.table.river_page import RIVER
from swimlab.table.scene import Scene, Worked
from swimlab.table.turning_back import TURNING_BACK
from swimlab.ui import shared_fields
from swimlab.ui.fields import Tabs
from swimlab.ui.markup import Content, Html, row, table, tag
from swimlab.ui.page import Page, caveats_html, one_roll_html, rolls_html, split, workings_html
from swimlab.ui.party_editor import WHO, WHO_SWIMS, card_buttons, members, who_swims
from swimlab.ui.screen import File, Screen, View
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS
from swimlab.words.table import Table

MOST_LISTED, MOST_LEADING = 30, 8
LOOKS = {0.0: "tr.lost", 1.0: "tr.safe"}  # by a member's chance
SCENES = {
    "river": RIVER,
    "legs": IN_LEGS,
    "overboard": OVERBOARD,
    "turning": TURNING_BACK,
    "chase": CHASE,
}
QUESTION = Tabs("question", "The scene", "river", {name: s.title for name, s in SCENES.items()})


def _layout(ui: Screen) -> Content:
    tabs = ui.control(QUESTION)
    panel = SCENES[ui.state[QUESTION]].controls(ui), tag("div.who", who_swims(ui))
    return tabs, split(ui.attempt(_view), panel)


def _view(ui: Screen) -> View:
    state, party = ui.state, members(ui.state)
    scene, is_party = SCENES[state[QUESTION]], state[WHO] == "party"
    cast = Cast(party, state[RULES], shared_fields.units(state), is_party, warnings=party.warnings)
    worked = scene.work(ui, cast)
    report = worked.report(replace(worked.cast, most_listed=MOST_LISTED))
    advice = _advice(report, worked.action)
    words = [rolls_html(report), advice]  # rolls after a better plan would seem to be that plan's
    if is_party:
        words = [advice, _roster(report, scene), _single_rolls(ui, report)]
    # On a phone the words come before the controls, unless that would put those out of reach.
    column = "div.column.lead" if len(report.members) <= MOST_LEADING else "div.column"
    body = (
        tag(column, words, caveats_html(report)),
        ui.plot(worked.figure),
        table(report.rows) if report.rows else None,
        _downloads(ui, scene, worked),
        workings_html(ui, report),
    )
    result = tuple(worked.results) if is_party else worked.results[0]
    return View(report, body, worked.figure, report.subject, lambda: result)


def _advice(report: Report, action: Content) -> Content:
    if not report.advice:
        return None
    words = tag("p", tag("b", "Safest plan:"), " ", report.advice)
    return tag("div.advice.urgent" if action else "div.advice", words, action)


def _roster(report: Report, scene: Scene) -> Html:
    """Each member's sentences share one cell, so that it fits a phone."""
    headings = (tag("th", words) for words in (scene.order, scene.verdict, "What happens"))
    body = tag("tbody", map(_line, report.members))
    return tag("table.roster", tag("thead", tag("tr", headings)), body)


def _line(member: Member) -> Html:
    lines = [tag("p", _happens(member.report))]
    lines += (tag("p", tag("small", f"{lead}:"), " ", part) for lead, part in told(member).items())
    cells = tag("th", member.name, scope="row"), tag("td.chance", member.verdict), tag("td", lines)
    return tag(LOOKS.get(member.hope, "tr.risky"), cells)


def _happens(own: Report) -> str:
    return sentences(own.headline, own.chance_range, own.detail)


def _single_rolls(ui: Screen, report: Report) -> Content:
    """Each member's one roll is a table, so they wait behind a fold."""
    rolling = [member for member in report.members if member.report.one_roll]
    return bool(rolling) and ui.fold(
        "One roll in place of many checks",
        lambda: [one_roll_html(member.report.one_roll, member.name) for member in rolling],
    )


def _downloads(ui: Screen, scene: Scene, worked: Worked) -> Content:
    """These list every member, where the page stops at the first few."""

    def printed() -> str:
        cast = replace(worked.cast, swimmers=(*worked.cast.swimmers, *worked.others))
        reports = {scene.title: worked.report(worked.cast)}
        return card(cast, reports, sprint=worked.sprint, speed_limit=worked.speed_limit)

    def results() -> File:
        report = worked.report(worked.cast)
        headings = "Character", scene.verdict, "Time", "What happens", "What to roll", "One roll"
        rows = [(*_cells(member), report.subject) for member in report.members]
        spreadsheet = Table((*headings, "Safest plan", "Scene"), rows)
        return File(spreadsheet.to_csv(), f"{ui.state[QUESTION]}-results.csv")

    return row(
        card_buttons(ui, printed),
        ui.export("download", "Download the results (CSV)", None if ui.errors else results),
    )


def _cells(member: Member) -> tuple[str, ...]:
    own, once = member.report, ""
    if (roll := own.one_roll) and roll.rows:
        once = sentences(roll.headline, *(f"{rolls}: {what}." for rolls, what in roll.rows.rows))
    return member.name, member.verdict, member.time, _happens(own), own.rolls, once, own.advice


_OWN_FIELDS = dict.fromkeys(key for each in SCENES.values() for key in each.fields)
AT_THE_TABLE = Page(
    "at_the_table",
    "At the table",
    "04_table.ipynb",
    (RULES, UNITS, QUESTION, *WHO_SWIMS, *_OWN_FIELDS),
    _layout,
    opening={STRENGTH: 10, CONSTITUTION: 10},
)
