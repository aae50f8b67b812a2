"""The tab “What matters”: which numbers move a goal's answer most, and which way."""

from collections.abc import Callable
from functools import partial

from swimlab.core.rules import Numbers
from swimlab.tune.goal_words import roll_limit, shown_chance, wanted
from swimlab.tune.page.scorecard import chosen_goal, goal_menu
from swimlab.tune.plots import influence
from swimlab.tune.ranges import Floats
from swimlab.tune.scorecard import Check, check_one
from swimlab.tune.what_matters import Influence, influences
from swimlab.ui import shared_fields
from swimlab.ui.fields import Menu
from swimlab.ui.markup import Content, note, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.words.text import capital, counted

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
MOVES_ADVISED = 3
MOST_BARS = 15


def what_matters_tab(ui: Screen) -> Content:
    return tag("div.boxes", goal_menu(ui), ui.control(ANSWER)), ui.section(_influences)


def _influences(ui: Screen) -> Content:
    goal, draft, answer = chosen_goal(ui.state), ui.state[RULES], ui.state[ANSWER]
    units = shared_fields.units(ui.state)
    if not (found := influences(goal, answer, draft, units.system)):
        return tag("p", "Nobody gets there, so there is no time to compare.")
    axis, scale = {
        "chance": ("Chance of making it (%)", 100),
        "first check": (f"Distance to the first check ({units.system})", 1),
        "time": (f"Time ({units.time_name})", 1),
        "rolls": ("Rolls", 1),
    }[answer]
    moving = [each for each in found if each.swing]
    idle = [each.title for each in found if not each.swing]
    return (
        _advice(check_one(goal, Numbers(draft)), answer, found),
        ui.plot(influence(moving[:MOST_BARS], answer=axis, scale=scale))
        if moving
        else tag("p", "No small change to one number makes any difference."),
        bool(moving[MOST_BARS:]) and note(f"{len(moving) - MOST_BARS} more numbers matter less."),
        note("We tried each number a quarter lower and a quarter higher, one at a time."),
        bool(idle) and ui.fold("Numbers that made no difference", lambda: note(", ".join(idle))),
    )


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
