"""The tab “What matters”: which numbers move a goal's answer most, and which way."""

from swimlab.tune.page.scorecard import chosen_goal, goal_menu
from swimlab.tune.plots import influence
from swimlab.tune.what_matters import influences
from swimlab.ui import shared_fields
from swimlab.ui.fields import Menu
from swimlab.ui.markup import Content, note, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES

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
MOST_BARS = 15


def what_matters_tab(ui: Screen) -> Content:
    return tag("div.boxes", goal_menu(ui), ui.control(ANSWER)), ui.section(_influences)


def _influences(ui: Screen) -> Content:
    goal, draft, answer = chosen_goal(ui.state), ui.state[RULES], ui.state[ANSWER]
    units = shared_fields.units(ui.state)
    if not (found := influences(goal, answer, draft, units.system)):
        return tag("p", found.headline)
    axis, scale = {
        "chance": ("Chance of making it (%)", 100),
        "first check": (f"Distance to the first check ({units.system})", 1),
        "time": (f"Time ({units.time_name})", 1),
        "rolls": ("Rolls", 1),
    }[answer]
    moving = [each for each in found if each.swing]
    idle = [each.title for each in found if not each.swing]
    moves = [tag("li", words) for words in found.advice]
    return (
        tag("p", found.headline),
        bool(moves)
        and (tag("p", "To come closer to this goal, try one of these:"), tag("ul", moves)),
        bool(moving) and ui.plot(influence(moving[:MOST_BARS], answer=axis, scale=scale)),
        bool(moving[MOST_BARS:]) and note(f"{len(moving) - MOST_BARS} more numbers matter less."),
        note("We tried each number a quarter lower and a quarter higher, one at a time."),
        bool(idle) and ui.fold("Numbers that made no difference", lambda: note(", ".join(idle))),
    )
