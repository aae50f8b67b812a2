"""The scorecard: how the baseline and each draft fare at each goal, as a table and in words."""

import math
from functools import lru_cache

from swimlab.answers.report import Report, sentences
from swimlab.core.modifiers import Modifier
from swimlab.core.people import median_score
from swimlab.core.rules import Rules
from swimlab.tune.changes import changes
from swimlab.tune.goals import (
    MAX_GOALS,
    STARTER_GOALS,
    Goal,
    crowds,
    distance_text,
    in_brief,
    sentence,
    share_of,
    who_and_what,
)
from swimlab.tune.page.drafts import (
    ABOUT,
    BASELINE,
    EDITED,
    GOALS,
    OPEN_GOAL,
    baseline_name,
    baseline_words,
    draft_name,
    draft_names,
    draft_place,
    drafts,
    go_to,
    goal_title,
    goal_titles,
    in_terms_of,
    known_modifiers,
    open_goal,
    with_drafts,
)
from swimlab.tune.scorecard import Check, cost, is_a_chore, score, tally
from swimlab.ui import shared_fields
from swimlab.ui.fields import Menu, State
from swimlab.ui.markup import Content, Html, note, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.words.text import counted
from swimlab.words.units import Units

MARKS = {"met": "✓", "too low": "▼", "too high": "▲", "too many rolls": "✗"}
KEY = (
    "Each box is the chance of making it: ✓ goal met, ▼ too low, ▲ too high, ✗ too many rolls. "
    "Under each chance are the checks to roll, and the time in the water."
)
NO_GOAL = Goal(distance=700, units="metres")  # something to look at, until there is one


def scores_under(state: State, rules: Rules) -> list[Check]:
    known = known_modifiers(state)
    return [score(in_terms_of(rules, goal, known), rules, known) for goal in state[GOALS]]


def obstacle(state: State, result: Check) -> str:
    return f"We can't work out “{goal_title(state, result.goal)}”. {result.obstacle}"


def standing(state: State) -> Report:
    """Say how the draft in hand is doing. While a goal is open, its own answer leads."""
    scores, known = scores_under(state, state[RULES]), known_modifiers(state)
    count = _goals_met(state, scores)
    lines = tuple(
        f"{each.goal.name or sentence(each.goal, known)}: {outcome(each)}" for each in scores
    )
    place = open_goal(state)
    if place is not None and (result := scores[place]).is_judged:
        return Report(_answer(state, result), sentences(_judgement(state, result), count), lines)
    obstacles = [obstacle(state, each) for each in scores if not each.is_judged]
    return Report(count, obstacles[0] if obstacles else _what_has_changed(state), lines)


def outcome(result: Check) -> str:
    if not result.is_judged or result.goal.is_question:
        return result.text
    return f"{result.text}, {result.verdict}"


def _goals_met(state: State, scores: list[Check]) -> str:
    met, goals = tally(scores)
    if not goals:
        return "There are no goals yet."
    kind = "example goal" if state[GOALS] == STARTER_GOALS else "goal"
    how_many = f"every {kind}" if met == goals else f"{met} of {counted(goals, kind)}"
    return f"Your rule ({draft_name(state)}) meets {how_many}."


def _answer(state: State, result: Check) -> str:
    """Say how the goal's swimmers fare, whatever was wished for."""
    goal = result.goal
    if goal.swimmer:
        return f"This swimmer's chance to swim {distance_text(goal)} is {result.text}."
    who, swim = who_and_what(goal, known_modifiers(state), None)
    return f"{share_of(result.text, who)} can swim {swim}."


def _judgement(state: State, result: Check) -> str:
    verdict = "met" if result.met else f"not met ({result.verdict})"
    words = f"The goal “{goal_title(state, result.goal)}” is {verdict}."
    return "" if result.goal.is_question else words


def _what_has_changed(state: State) -> str:
    found = changes(state[RULES], state[BASELINE])
    if not found:
        return f"This draft is a copy of {baseline_words(state)}, for you to change."
    others = f"You have made {counted(len(found) - 1, 'other change')}." if found[1:] else ""
    edited = state[EDITED].replace("checks.dice", "checks.die")  # one change tells of both
    latest = next((each for each in found if each.key == edited), found[0])
    return sentences(latest.words, others)


def _judged(state: State) -> dict[int, Check]:
    """Give the goals that the draft in hand can be judged by, each by its place."""
    scores = enumerate(scores_under(state, state[RULES]))
    return {place: each for place, each in scores if each.is_judged}


def _chosen_place(state: State) -> int | None:
    """Unless the author has chosen, take the first goal missed, or else the one most changed."""
    judged, before = _judged(state), scores_under(state, state[BASELINE])
    if state[ABOUT] in judged:
        return state[ABOUT]

    def interest(place: int) -> float:
        now = judged[place]
        return abs(now.chance - before[place].chance) if now.met else math.inf

    return max(judged, key=interest, default=None)


def chosen_goal(state: State) -> Goal:
    place = _chosen_place(state)
    return NO_GOAL if place is None else _judged(state)[place].goal


def goal_menu(ui: Screen) -> Html:
    titles = goal_titles(ui.state)
    options: dict[int | None, str] = {place: titles[place] for place in _judged(ui.state)}
    options = options or {None: NO_GOAL.title()}
    menu = Menu[int | None]("about_menu", "Goal", _chosen_place(ui.state), options)
    return ui.entry(menu, lambda place: {ABOUT: place})


def chips(state: State, rules: Rules) -> Html:
    """Give a column in brief, for a screen too small to keep the scorecard in sight."""
    return tag("div.chips", (_named_chip(state, each) for each in scores_under(state, rules)))


def score_at_a_glance(ui: Screen) -> Html:
    """Give the count, and the goal most worth watching, as a way to the whole scorecard."""
    state, place = ui.state, _chosen_place(ui.state)
    scores = scores_under(state, state[RULES])
    count = ui.button("Goals met: {} of {}".format(*tally(scores)), go_to("goals"), look="quiet")
    return tag("div.chips", place is not None and (count, _named_chip(state, scores[place])))


def _named_chip(state: State, result: Check) -> Html:
    return _chip(result, tag("span", goal_title(state, result.goal)))


def _chip(result: Check, name: Content = None) -> Html:
    if not result.is_judged or result.goal.is_question:
        return tag("span.unjudged", name, result.text)
    mark = tag("i", MARKS[result.verdict], role="img", aria_label=result.verdict)
    return tag("span.met" if result.met else "span.missed", name, mark, "\xa0", result.text)


def table(ui: Screen, preview: Rules | None) -> Html:
    state, units = ui.state, shared_fields.units(ui.state)
    heads, every, looks = zip(*_columns(ui, preview), strict=True)
    by_goal = zip(*(scores_under(state, rules) for rules in every), strict=True)
    names, known = goal_titles(state), tuple(known_modifiers(state).values())
    rows = [
        tag(
            "tr",
            tag(
                "th",
                _goal_heading(ui, place, names[place], _brief(goal, known, units)),
                scope="row",
            ),
            [tag(f"td.{look}", _cell(s, units)) for s, look in zip(scores, looks, strict=True)],
        )
        for place, (goal, scores) in enumerate(zip(state[GOALS], by_goal, strict=True))
    ]
    top = [tag(f"th.{look}", head, scope="col") for head, look in zip(heads, looks, strict=True)]
    head = tag("thead", tag("tr", tag("th", "Goal", scope="col"), top))
    grid = tag("table", head, tag("tbody", rows), aria_label="Scorecard")
    who = crowds(state[GOALS])
    whose = [
        f" {words} An average one has scores of {median_score(dice)}."
        for dice, words in who.items()
    ]
    return tag("div.scorecard", tag("div.table", grid, tabindex=0), bool(rows) and note(KEY, whose))


def _columns(ui: Screen, preview: Rules | None) -> list[tuple[Content, Rules, str]]:
    """Give each column's heading, its rules and its look."""
    state = ui.state
    every, editing, baseline = drafts(state), draft_place(state), state[BASELINE]
    start = baseline_name(state), tag("small", baseline.name)
    columns: list[tuple[Content, Rules, str]] = [(start, baseline, "")]
    for place, name in enumerate(draft_names(state)):
        if place == editing:
            columns.append(((name, tag("small", "editing")), every[place], "editing"))
        else:
            switch = ui.button(name, with_drafts(every, place), name=f"Edit {name}")
            columns.append((switch, every[place], ""))
    if preview is not None:
        columns.insert(
            editing + 2, (("Suggested", tag("small", "not applied yet")), preview, "preview")
        )
    return columns


@lru_cache(maxsize=MAX_GOALS)  # these words stay the same all through a drag
def _brief(goal: Goal, known: tuple[Modifier, ...], units: Units) -> str:
    return in_brief(goal, {each.name: each for each in known}, units)


def _goal_heading(ui: Screen, place: int, name: str, words: str) -> Html:
    label = tag("b", name), tag("small", words)
    edit = {**go_to("goals"), OPEN_GOAL: place}
    return ui.button(label, edit, name=f"Goal {place + 1}: {name}, {words}", look="goal-name")


def _cell(result: Check, units: Units) -> Content:
    if not result.is_judged:
        return tag("small", result.obstacle)
    too_many = is_a_chore(result) or result.goal.excess(result.checks)
    parts = [(tag("span", part), " ") for part in cost(result, units)]
    whose = bool(parts and result.goal.dice) and tag("small", "An average swimmer needs:")
    return _chip(result), whose, tag("small.cost.chore" if too_many else "small.cost", parts)
