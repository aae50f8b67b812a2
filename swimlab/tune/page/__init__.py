"""Tune: a tab for each part of an author's work, beside the curves and the scorecard."""

from swimlab.tune.goal_words import sentence
from swimlab.tune.page.curves import CURVE_FIELDS, curves, who_swims
from swimlab.tune.page.drafts import (
    ABOUT,
    BASELINE,
    OPEN_GOAL,
    SECTION,
    WORK,
    draft_tools,
    goals_for_draft,
    known_modifiers,
    section,
    tabs,
)
from swimlab.tune.page.fit import FIT_FIELDS, fit_panel, waiting_fit
from swimlab.tune.page.goals import goals_tab
from swimlab.tune.page.modifiers import modifiers_tab
from swimlab.tune.page.numbers import numbers_tab
from swimlab.tune.page.oddities import oddities_tab
from swimlab.tune.page.publish import publish_tab
from swimlab.tune.page.scorecard import (
    chosen_goal,
    outcome,
    scorecard,
    scores_under,
    standing,
)
from swimlab.tune.page.speed_table import SPEED_FIELDS, speed_table_tab
from swimlab.tune.page.what_matters import ANSWER, what_matters_tab
from swimlab.tune.plots import population
from swimlab.tune.scorecard import Checks, check
from swimlab.ui import shared_fields
from swimlab.ui.markup import Content, column, tag
from swimlab.ui.page import Page, answer_html
from swimlab.ui.screen import Screen, View
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS

BESIDE_THE_CURVES = {"numbers": numbers_tab, "modifiers": modifiers_tab, "table": speed_table_tab}
BESIDE_THE_SCORECARD = {"goals": goals_tab, "matters": what_matters_tab, "audit": oddities_tab}


def _layout(ui: Screen) -> Content:
    return (
        tag("div.undo", ui.undo(*WORK)),
        answer_html(ui.attempt(_view).answer),
        tag("div.tune-tabs", tabs(ui)),
        _bench(ui),
    )


def _bench(ui: Screen) -> Content:
    name = section(ui.state)
    if name == "publish":
        return publish_tab(ui)
    is_goals = name == "goals"
    fitted = waiting_fit(ui.state) if is_goals else None
    scores = tag("div.scores", scorecard(ui, fitted), draft_tools(ui))
    if name in BESIDE_THE_CURVES:
        work = tag("div.column.work", BESIDE_THE_CURVES[name](ui), data_key=name, data_part=True)
        return tag("div.bench.with-curves", tag("div.side", curves(ui), scores), work)
    work = column(BESIDE_THE_SCORECARD[name](ui), is_goals and fit_panel(ui))
    return tag(
        "div.bench", tag("div.side", scores), tag("div.work", work, data_key=name, data_part=True)
    )


def _view(ui: Screen) -> View:
    state, draft = ui.state, ui.state[RULES]

    def result() -> Checks:
        return check(goals_for_draft(state), rules=draft)

    if section(state) != "publish":
        subject = who_swims(state) if section(state) in BESIDE_THE_CURVES else ""
        return View(standing(state), subject=subject, result=result)
    # The blog snippet's reader has no scorecard, so it gets a picture and the goals in words.
    figure = population(draft, state[BASELINE], chosen_goal(state), units=state[UNITS])
    known, units = known_modifiers(state), shared_fields.units(state)
    goals = (f"{sentence(s.goal, known, units)}: {outcome(s)}." for s in scores_under(state, draft))
    return View(standing(state), figure=figure, subject=" ".join(goals), result=result)


TUNE = Page(
    "workbench",
    "Tune",
    "02_tune.ipynb",
    (*WORK, UNITS, SECTION, ABOUT, OPEN_GOAL, ANSWER, *CURVE_FIELDS, *FIT_FIELDS, *SPEED_FIELDS),
    _layout,
    opening={STRENGTH: 10, CONSTITUTION: 10},
    has_footer=False,
)
