"""What follows from a draft: the tabs “What matters” and “Oddities”."""

from functools import lru_cache

from swimlab.answers.real_swims import realism
from swimlab.core.modifiers import Modifier
from swimlab.core.rules import Rules
from swimlab.tune.audit import Finding, audit, many_rolls
from swimlab.tune.page.drafts import BASELINE, baseline_words, goals_for_draft
from swimlab.tune.page.scorecard import chosen_goal, goal_menu
from swimlab.tune.plots import influence, real_speeds
from swimlab.tune.what_matters import influences
from swimlab.ui import shared_fields
from swimlab.ui.fields import Menu
from swimlab.ui.markup import Content, note, table, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, UNITS
from swimlab.words.table import Table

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
        note(
            "We moved each number up and down by about 25%, or by 1 if it is a small whole number."
        ),
        bool(idle) and ui.fold("Numbers that made no difference", lambda: note(", ".join(idle))),
    )


def oddities_tab(ui: Screen) -> Content:
    draft, units = ui.state[RULES], ui.state[UNITS]
    real = realism(draft, units=units)
    headings = [each.replace("Tried by", "If this character tried it") for each in real.headings]
    return (
        ui.section(_findings),
        tag("h3", "Compared with real swimmers"),
        table(Table(headings, real.rows)),
        ui.plot(real_speeds(draft, units=units)),
    )


@lru_cache(maxsize=8)  # an audit is slow. Equal rules may differ in their modifiers' titles
def _audit(rules: Rules, modifiers: tuple[Modifier, ...], units: str) -> list[Finding]:
    return audit(rules, units=units)


def _findings(ui: Screen) -> Content:
    state, draft = ui.state, ui.state[RULES]
    found, before = (
        _audit(rules, (*rules.modifiers.values(),), state[UNITS])
        for rules in (draft, state[BASELINE])
    )
    old = {(each.kind, each.modifier) for each in before}
    new = [each for each in found if (each.kind, each.modifier) not in old]
    shared = [each for each in found if each not in new]
    groups = {
        "Rolls at the table": list(many_rolls(draft, goals_for_draft(state))),
        "Oddities that are new in your draft": new,
        f"Oddities in your draft that {baseline_words(state)} also has, in some form": shared,
    }
    return [
        (tag("h3", heading), [tag("p", tag("b", f"{f.title}. "), f.example) for f in findings])
        for heading, findings in groups.items()
        if findings
    ] or tag("p", "We found nothing odd in this draft.")
