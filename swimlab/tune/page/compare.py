"""What the draft does to a goal's swimmers, beside the baseline, and what would change that."""

import math
from collections.abc import Callable
from functools import partial

from swimlab.answers.sentences import table_note
from swimlab.core.parameters import SPEED_KEYS
from swimlab.core.rules import Numbers, Rules, differences
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.tune.goals import Goal, roll_limit, shown_chance, wanted
from swimlab.tune.goals_file import MAX_DRAFTS
from swimlab.tune.page.drafts import (
    ABOUT,
    BASELINE,
    OPEN_GOAL,
    OTHER_DRAFTS,
    draft_names,
    draft_place,
    drafts,
    goal_titles,
    place_in_list,
)
from swimlab.tune.page.scorecard import Score, column_of
from swimlab.tune.plots import (
    Names,
    compared_endurance,
    compared_speeds,
    gains,
    influence,
    population,
)
from swimlab.tune.post import changes_table
from swimlab.tune.ranges import Floats
from swimlab.tune.scorecard import Check, check_one
from swimlab.tune.what_matters import Influence, influences
from swimlab.ui import shared_fields
from swimlab.ui.fields import Menu, State
from swimlab.ui.markup import Content, badge, column, note, row, table, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS
from swimlab.words.table import Table
from swimlab.words.text import capital, counted, listed

ANSWER = Menu(
    "answer",
    "Effect on",
    "chance",
    {
        "chance": "The chance",
        "first check": "Distance to the first check",
        "time": "Time taken",
        "rolls": "The number of rolls",
    },
)
AGAINST = place_in_list("against", "Against", range(MAX_DRAFTS), follows=(OTHER_DRAFTS,))
NO_GOAL = Goal(distance=700, units="metres")  # something to look at, until there is one
MOVES_ADVISED = 3
MOST_BARS = 15


def _choices(state: State) -> dict[int, Score]:
    """Give the goals that the draft in hand can be judged by, each by its place."""
    scores = enumerate(column_of(state, state[RULES]))
    return {place: score for place, score in scores if score.whole}


def _place(state: State) -> int | None:
    """Unless the author has chosen, take the first goal missed, or else the one most changed."""
    choices, before = _choices(state), column_of(state, state[BASELINE])
    if state[ABOUT] in choices:
        return state[ABOUT]

    def interest(place: int) -> float:
        now, was = choices[place].result, before[place].result
        return abs(now.chance - was.chance) if now and was and now.met else math.inf

    return max(choices, key=interest, default=None)


def subject(state: State) -> Goal:
    place = _place(state)
    return NO_GOAL if place is None else _choices(state)[place].goal


def _chooser(ui: Screen, *more: Content) -> Content:
    state = ui.state
    titles = goal_titles(state)
    options: dict[int | None, str] = {place: titles[place] for place in _choices(state)}
    if not options:
        options[None] = NO_GOAL.sentence()
    menu = Menu[int | None]("about_menu", "For", _place(state), options)
    return tag("div.boxes", ui.entry(menu, lambda place: {ABOUT: place, OPEN_GOAL: None}), more)


def comparison(ui: Screen) -> Content:
    state = ui.state
    rivals: dict[int | None, Rules] = {None: state[BASELINE], **dict(enumerate(drafts(state)))}
    names = dict(zip(rivals, ["Baseline", *draft_names(state)], strict=True))
    own_name = names.pop(draft_place(state))
    place = state[AGAINST] if state[AGAINST] in names else None
    menu = Menu("against_menu", "Against", place, names)
    return (
        _chooser(ui, len(names) > 1 and ui.entry(menu, lambda place: {AGAINST: place})),
        ui.section(lambda ui: _compared(ui, rivals[place], (names[place], own_name))),
    )


def _compared(ui: Screen, rival: Rules, names: Names) -> Content:
    state, goal = ui.state, subject(ui.state)
    draft, units = state[RULES], state[UNITS]

    def swim_under(rules: Rules) -> Swim:
        has = goal.known_to(rules).all_modifiers
        who = Swimmer(state[STRENGTH], state[CONSTITUTION], modifiers=has)
        return swim(who, wind=goal.wind, rules=rules)

    plots = [ui.plot(population(draft, rival, goal, names=names, units=units))]
    if draft != rival:
        plots.append(ui.plot(gains(draft, rival, goal)))
    if any(key in SPEED_KEYS for key in differences(draft, rival)):
        plots.append(ui.plot(compared_speeds(draft, rival, against=names[0])))
    if not goal.swimmer:  # or the first plot is this one
        one = compared_endurance(swim_under(draft), swim_under(rival), units, names=names)
        plots.append(column(ui.plot(one), ui.controls(STRENGTH, CONSTITUTION)))
    lacking = [
        draft.modifiers[name].title for name in goal.all_modifiers if name not in rival.modifiers
    ]
    return (
        tag("div.pair", plots),
        bool(lacking) and note(f"“{names[0]}” is drawn without {listed(lacking)}, which it lacks."),
        table(Table(("What", *names), changes_table(draft, rival).rows))
        if draft != rival
        else tag("p", "The two are the same so far. Fit the goals, or change a number."),
        note(table_note(draft)),
    )


def what_matters(ui: Screen) -> Content:
    return _chooser(ui, ui.control(ANSWER)), ui.section(_influences)


def _influences(ui: Screen) -> Content:
    goal, draft, answer = subject(ui.state), ui.state[RULES], ui.state[ANSWER]
    units = shared_fields.units(ui.state)
    if not (found := influences(goal, answer, draft, units.system)):
        return tag("p", "Nobody gets there, so there is no time to move.")
    axis, scale = {
        "chance": ("Make it (%)", 100),
        "first check": (f"To the first check ({units.system})", 1),
        "time": (f"Time ({units.time_name})", 1),
        "rolls": ("Rolls", 1),
    }[answer]
    moving = [each for each in found if each.swing]
    idle = [each for each in found if not each.swing]
    return (
        _advice(check_one(goal, Numbers(draft)), answer, found),
        ui.plot(influence(moving[:MOST_BARS], answer=axis, scale=scale))
        if moving
        else tag("p", "No small move of one number changes this answer."),
        bool(moving[MOST_BARS:]) and note(f"{len(moving) - MOST_BARS} more numbers matter less."),
        note(
            "Each number is tried a quarter lower and a quarter higher, and always by at least one "
            "step, so a bonus of 0 is tried at −1 and +1. A column of speeds moves as one. Where "
            "the post is unclear, each other way of reading it is tried."
        ),
        bool(idle) and ui.fold("No effect here", lambda: row(map(_name_and_label, idle))),
    )


def _name_and_label(number: Influence) -> Content:
    return tag("span", f"{number.title} ", badge(number.label))


def _advice(today: Check, answer: str, found: list[Influence]) -> Content:
    goal = today.goal
    words: Callable[[float], str]
    miss: Callable[[float], Floats]
    if answer == "chance" and goal.bounds:
        wish, words = wanted(goal), partial(shown_chance, goal)
        gives, miss = today.chance, goal.miss
    elif answer == "rolls" and goal.most_rolls is not None:
        wish, words = roll_limit(goal), _rolls
        gives, miss = today.checks, goal.excess
    else:
        return None
    advised = [(each.title, each.advice) for each in found if each.advice]
    advised.sort(key=lambda pair: float(miss(pair[1].answer)))
    moves = [
        tag(
            "li",
            tag("b", f"{capital(move.way)} “{title}”"),
            f" to {move.value_text}, which gives {words(move.answer)}.",
        )
        for title, move in advised[:MOVES_ADVISED]
    ]
    standing = f"This goal wants {wish}, and the draft gives {words(gives)}."
    if miss(gives) and not moves:
        standing += " No small move of one number brings it nearer."
    return tag("p", standing), bool(moves) and tag("ul", moves)


def _rolls(count: float) -> str:
    return counted(int(count), "roll")
