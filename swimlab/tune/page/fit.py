"""Fit: preview the least change that meets the goals."""

from dataclasses import replace
from functools import partial

from swimlab.answers.report import sentences
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Rules
from swimlab.tune.fit import MAX_KEYS, NEAREST, contradiction, knife_edge, least_note
from swimlab.tune.fit_plot import draft_at, goal_regions
from swimlab.tune.goals import MANY_ROLLS
from swimlab.tune.page.drafts import (
    GOALS,
    MAPPED,
    OPEN_GOAL,
    draft_names,
    drafts,
    go_to,
    goal_title,
    goal_titles,
    goals_for_draft,
    known_modifiers,
    numbered,
    with_drafts,
)
from swimlab.tune.page.fit_choices import (
    PROPOSAL,
    Proposal,
    fit_choices,
    fit_ranges,
    movable,
    own_in,
    search_on,
    ticking,
)
from swimlab.tune.page.modifiers import borrowed
from swimlab.tune.page.scorecard import Score, breakage, chips, column_of, count_met, obstacle
from swimlab.tune.ranges import Dial, dial
from swimlab.tune.scorecard import is_a_chore, rolls_text
from swimlab.ui.fields import Changes, Menu, State
from swimlab.ui.markup import Content, Html, card, note, row, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.ui.store import SAID
from swimlab.words.text import listed

MAP = "Map where each goal holds"
APPLIED = "The fit is now in your draft. Undo takes it back."


def preview(state: State) -> Rules | None:
    found = state[PROPOSAL]
    return found.rules if found and found.changes else None


def fit_panel(ui: Screen) -> Content:
    state = ui.state
    if all(goal.is_question for goal in state[GOALS]):
        return None
    heading = tag("h3", "Fit the numbers to the goals")
    for place, score in enumerate(column_of(state, state[RULES])):
        if not score.whole:
            return heading, _first_mend(ui, place, score)
    keys, found = movable(state), state[PROPOSAL]
    is_running = bool(found and found.is_running)
    has_map = len(keys) == 2 and not READINGS.keys() & keys and not is_running
    if found is None:
        outcome = _fewer_rolls(ui, state[RULES])
    else:
        outcome = _progress(ui, found) if is_running else _result(ui, found)
    # An answer takes the place of the choices, or it would be below the edge of the screen.
    is_answered = found is not None and found.met and bool(found.changes) and not is_running
    begin = ui.button(
        "Fit", None if is_running else partial(_begun, state), look="" if found else "primary"
    )
    return (
        heading,
        not is_answered and (fit_choices(ui), row(begin)),
        outcome,
        not is_answered and fit_ranges(ui),
        has_map and ui.fold(MAP, lambda: ui.section(_map)),
    )


def _first_mend(ui: Screen, place: int, score: Score) -> Content:
    """A fit that left a goal out could claim to meet them all."""
    state, known = ui.state, known_modifiers(ui.state)
    lacking = [name for name in score.goal.all_modifiers if name not in state[RULES].modifiers]
    ways = [ui.button("Edit that goal", {OPEN_GOAL: place})]
    if lacking and all(name in known for name in lacking):
        label = f"Copy {listed(score.lacking)} into this draft"
        ways.insert(0, ui.button(label, partial(borrowed, state, lacking), once=True))
    return tag("p.caution", obstacle(state, score)), row(ways)


def _begun(state: State) -> Changes:
    return {**search_on(state), OPEN_GOAL: None}


def _progress(ui: Screen, found: Proposal) -> Html:
    return tag(
        "div.card.row",
        "Searching…",
        tag("progress", value=f"{found.progress:.2f}", max=1, aria_label="The search"),
        ui.button("Stop", {PROPOSAL: replace(found, is_running=False)}),
        ui.meanwhile("search", lambda: search_on(ui.state)),
    )


def _result(ui: Screen, found: Proposal) -> Html:
    dials = [dial(ui.state[RULES], key) for key in movable(ui.state)]
    if found.changes:
        outcome = _changes(ui, found, dials)
    else:
        outcome = _fewer_rolls(ui, found.rules) if found.met else tag("p", "Nothing comes nearer.")
    return card(
        tag("p", tag("b", found.verdict), role="status"),
        outcome,
        not found.met and _ways_on(ui, dials),
    )


def _changes(ui: Screen, found: Proposal, dials: list[Dial]) -> Content:
    state, every = ui.state, drafts(ui.state)
    now, then = (count_met(column_of(state, rules)) for rules in (state[RULES], found.rules))
    no_gain = "" if then > now else "It meets no more goals than your draft does now."
    drawback = sentences(no_gain, breakage(state, found.rules))
    edge = found.met and knife_edge(goals_for_draft(state), found.rules)
    fewer_rolls = _fewer_rolls(ui, found.rules, look="primary")
    look = "" if no_gain or fewer_rolls else "primary"

    def as_new_draft() -> Changes:
        name = numbered("Fit", draft_names(state))
        return with_drafts([*every, found.rules.changed({}, name=name)], len(every))

    return (
        not found.met and tag("p", "The nearest draft:"),
        tag("ul", (tag("li", change) for change in found.changes)),
        chips(state, found.rules),
        edge and tag("p", edge),
        drawback and tag("p.caution", drawback),
        fewer_rolls,
        row(
            ui.button("Apply it", {RULES: found.rules, SAID: APPLIED}, look=look),
            ui.button("Keep it as a new draft", as_new_draft),
            ui.button("Discard it", {PROPOSAL: None}, look="quiet"),
        ),
        note("The scorecard shows its chances, rolls and times. ", found.met and least_note(dials)),
    )


def _fewer_rolls(ui: Screen, rules: Rules, look: str = "") -> Content:
    """Point out goals that are met but are a chore to play, and offer a fit with fewer rolls."""
    state = ui.state
    chores = {
        place: score.whole
        for place, score in enumerate(column_of(state, rules))
        if score.whole and score.met and is_a_chore(score.whole) and not score.goal.is_question
    }
    if not chores:
        return None
    takes = [f"“{goal_title(state, c.goal)}” takes {rolls_text(c)}" for c in chores.values()]
    limit = partial(_with_roll_limit, state, list(chores))
    return tag(
        "div.caution.column",
        tag("p", f"{listed(takes)}. That is a lot to roll at the table."),
        row(ui.button(f"Fit with at most {MANY_ROLLS} rolls", limit, look=look)),
    )


def _with_roll_limit(state: State, places: list[int]) -> Changes:
    """Limit these goals' rolls, let the gap between their checks move, and fit again."""
    goals, gaps = list(state[GOALS]), []
    for place in places:
        goals[place] = replace(goals[place], most_rolls=MANY_ROLLS)
        own = own_in(goals_for_draft(state)[place], state[RULES])
        gaps.append(str(own[0].gap_key) if own else "checks.rounds")
    changes = {GOALS: tuple(goals)}
    keys = movable(state | changes)
    if not {*gaps} <= {*keys}:
        changes |= ticking(list(dict.fromkeys([*gaps, *keys]))[:MAX_KEYS])
    return {**changes, **_begun(state | changes)}


def _ways_on(ui: Screen, dials: list[Dial]) -> Content:
    is_hopeless = contradiction(goals_for_draft(ui.state), ui.state[RULES])
    return (
        tag("p", "Other numbers won't help. Change or remove a goal named here, and fit again.")
        if is_hopeless
        else row(
            "Tick other numbers, or loosen a goal, and fit again.",
            ui.button("See what matters", go_to("matters"), look="quiet"),
        ),
        ui.fold("What counts as nearest", lambda: note(NEAREST, " ", least_note(dials))),
    )


def _map(ui: Screen) -> Content:
    state = ui.state
    keys, draft, goals = movable(state), state[RULES], goals_for_draft(state)
    titles: dict[int | None, str] = {None: "Every goal"}
    titles |= dict(enumerate(goal_titles(state)))
    place = state[MAPPED] if state[MAPPED] in titles else None
    menu = Menu("mapped_menu", "Show", place, titles)
    shown = goals if place is None else [goals[place]]
    figure = goal_regions(shown, keys=keys, rules=draft, found=state[PROPOSAL])
    return (
        len(goals) > 1 and tag("div.boxes", ui.entry(menu, lambda place: {MAPPED: place})),
        ui.plot(figure, clicked=lambda x, y: {RULES: draft_at(x, y, keys=keys, rules=draft)}),
        note("Click a point to try it in this draft. Undo takes it back."),
    )
