"""Tune: a tab for each part of an author's work, beside the curves and the scorecard."""

from swimlab.tune.goals import sentence
from swimlab.tune.page import curves, drafts, fit, scorecard, speed_table
from swimlab.tune.page.consequences import ANSWER, oddities_tab, what_matters_tab
from swimlab.tune.page.drafts import ABOUT, BASELINE, OPEN_GOAL, SECTION, WORK, section
from swimlab.tune.page.goals import goals_tab
from swimlab.tune.page.modifiers import modifiers_tab
from swimlab.tune.page.numbers import numbers_tab
from swimlab.tune.page.publish import publish_tab
from swimlab.tune.page.speed_table import speed_table_tab
from swimlab.tune.plots import population
from swimlab.tune.scorecard import Checks
from swimlab.ui import shared_fields
from swimlab.ui.markup import Content, tag
from swimlab.ui.page import Page, answer_html
from swimlab.ui.screen import Screen, View
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS, WIND

WITH_CURVES = {"numbers": numbers_tab, "modifiers": modifiers_tab, "table": speed_table_tab}
WITHOUT_CURVES = {"goals": goals_tab, "matters": what_matters_tab, "audit": oddities_tab}


def _layout(ui: Screen) -> Content:
    name = section(ui.state)
    return (
        tag("div.undo", ui.undo(*WORK)),
        answer_html(ui.attempt(_view).answer),
        tag("div.tune-tabs", drafts.tabs(ui)),
        publish_tab(ui) if name == "publish" else _bench(ui, name),
    )


def _bench(ui: Screen, name: str) -> Content:
    has_curves, has_fit = name in WITH_CURVES, name == "goals"
    table = scorecard.table(ui, fit.waiting_fit(ui.state) if has_fit else None)
    side = has_curves and curves.panel(ui), tag("div.scores", table, drafts.draft_tools(ui))
    work = (WITH_CURVES | WITHOUT_CURVES)[name](ui), has_fit and fit.panel(ui)
    return tag(
        "div.bench.with-curves" if has_curves else "div.bench",
        tag("div.side", side),
        tag("div.column.work", work, data_key=name, data_part=True),
    )


def _view(ui: Screen) -> View:
    state, draft = ui.state, ui.state[RULES]
    answer, checks = scorecard.standing(state), Checks((*scorecard.scores_under(state, draft),))
    if section(state) != "publish":
        subject = curves.who_swims(state) if section(state) in WITH_CURVES else ""
        return View(answer, subject=subject, result=lambda: checks)
    # The blog snippet's reader has no scorecard, so it gets a picture and the goals in words.
    figure = population(draft, state[BASELINE], scorecard.chosen_goal(state))
    known, units = drafts.known_modifiers(state), shared_fields.units(state)
    goals = (f"{sentence(c.goal, known, units)}: {scorecard.outcome(c)}." for c in checks)
    return View(answer, figure=figure, subject=" ".join(goals), result=lambda: checks)


PLACES = (SECTION, ABOUT, OPEN_GOAL, ANSWER)
TUNE = Page(
    "workbench",
    "Tune",
    "02_tune.ipynb",
    (*WORK, UNITS, *PLACES, *curves.FIELDS, *fit.FIELDS, *speed_table.FIELDS),
    _layout,
    opening={STRENGTH: 10, CONSTITUTION: 10, WIND: 0},
    has_footer=False,
)
