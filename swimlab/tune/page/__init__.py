"""Tune: a scorecard of goals and drafts, beside the four steps of an author's work."""

from collections.abc import Callable

from swimlab.tune.goals import sentence
from swimlab.tune.page.audit import oddities
from swimlab.tune.page.compare import AGAINST, ANSWER, comparison, subject, what_matters
from swimlab.tune.page.drafts import (
    ABOUT,
    BASELINE,
    MAPPED,
    OPEN_GOAL,
    SECTION,
    WORK,
    draft_tools,
    goals_for_draft,
    known_modifiers,
    open_goal,
    section,
    step_tabs,
)
from swimlab.tune.page.export import outlets
from swimlab.tune.page.fit import fit_panel, preview
from swimlab.tune.page.fit_choices import MOVABLE, PROPOSAL, RANGES
from swimlab.tune.page.goals import goal_list
from swimlab.tune.page.modifiers import modifier_table
from swimlab.tune.page.numbers import number_boxes
from swimlab.tune.page.scorecard import chips, column_of, outcome, scorecard, standing
from swimlab.tune.page.speeds import SPEED_TOOLS, speed_tools
from swimlab.tune.plots import population
from swimlab.tune.scorecard import Checks, check
from swimlab.ui import shared_fields
from swimlab.ui.fields import Fields
from swimlab.ui.markup import Content, joined, tag
from swimlab.ui.page import Page, answer_html
from swimlab.ui.screen import Plain, Screen, View
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS

SECTIONS: dict[str, Callable[[Screen], Content]] = {
    "goals": lambda ui: (goal_list(ui), fit_panel(ui)),
    "numbers": number_boxes,
    "modifiers": modifier_table,
    "table": speed_tools,
    "compare": comparison,
    "matters": what_matters,
    "audit": oddities,
    "publish": outlets,
}
CHIPS = 4  # in the headline, which stays on a phone's screen
PLACES: Fields = (SECTION, ABOUT, OPEN_GOAL, MAPPED, AGAINST)
FITTING: Fields = (MOVABLE, RANGES, PROPOSAL)
COMPARING: Fields = (ANSWER, STRENGTH, CONSTITUTION)


def _layout(ui: Screen) -> Content:
    state, answer = ui.state, ui.attempt(_view).answer
    fitted = preview(state) if section(state) == "goals" else None
    in_brief = open_goal(state) is None and fitted is None and chips(state, state[RULES], CHIPS)
    return (
        tag("div.undo", ui.undo(*WORK)),
        answer_html(Plain(joined(answer.headline, in_brief), answer.detail)),
        tag(
            "div.bench",
            tag("div.column", scorecard(ui, fitted), draft_tools(ui)),
            tag(
                "div.column",
                step_tabs(ui),
                tag("div.column", SECTIONS[section(state)](ui), data_key=section(state)),
            ),
        ),
    )


def _view(ui: Screen) -> View:
    state, draft = ui.state, ui.state[RULES]

    def result() -> Checks:
        return check(goals_for_draft(state), rules=draft)

    if section(state) != "publish":
        return View(standing(state), result=result)
    # The blog snippet's reader has no scorecard, so it gets a picture and the goals in words.
    figure = population(draft, state[BASELINE], subject(state), units=state[UNITS])
    known, units = known_modifiers(state), shared_fields.units(state)
    goals = (f"{sentence(s.goal, known, units)}: {outcome(s)}." for s in column_of(state, draft))
    return View(standing(state), figure=figure, subject=" ".join(goals), result=result)


TUNE = Page(
    "workbench",
    "Tune",
    "02_tune.ipynb",
    (*WORK, UNITS, *PLACES, *FITTING, *COMPARING, *SPEED_TOOLS),
    _layout,
    opening={STRENGTH: 10, CONSTITUTION: 10},
    has_footer=False,
)
