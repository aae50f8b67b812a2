"""The goals as sentences, of which one at a time opens for editing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from swimlab.analysis.goals import MAX_GOALS, Goal, bound_text
from swimlab.core.modifiers import BUILT_IN
from swimlab.core.swimmer import Swimmer
from swimlab.core.wind import beaufort
from swimlab.pages.scenario import RULES, WIND
from swimlab.pages.shell.fields import Changes, Field, Menu, Slider, State, T, TextBox, Tick
from swimlab.pages.shell.markup import Content, Html, note, row, tag
from swimlab.pages.shell.screen import Screen
from swimlab.pages.shell.store import SAID
from swimlab.pages.tune import work
from swimlab.pages.tune.goal_phrases import (
    DISTANCE_HINT,
    distance_phrase,
    read_chance,
    with_distance,
)
from swimlab.pages.tune.quick_question import DICE
from swimlab.pages.tune.steps import OPEN_GOAL, go_to
from swimlab.pages.tune.work import GOALS

NEW_GOAL = Goal(distance=1000, units="feet", at_least=0.5)
WHO = {**DICE.options, "one": "One swimmer"}
SIDES = {"least": "At least", "most": "At most", "both": "Between"}
FIRST_SPAN = 0.1  # of a goal that has just been given both bounds


def goal_list(ui: Screen) -> Content:
    goals = ui.state[GOALS]
    return (
        note("What should your rule make true? Edit these wishes, or add your own."),
        tag("div.goals", (_goal(ui, place, goal) for place, goal in enumerate(goals))),
        row(ui.button("Add a goal", {GOALS: [*goals, NEW_GOAL], OPEN_GOAL: len(goals)}, once=True))
        if len(goals) < MAX_GOALS
        else note(f"{MAX_GOALS} goals is the most that there can be."),
    )


def _goal(ui: Screen, place: int, goal: Goal) -> Html:
    is_open = ui.state[OPEN_GOAL] == place
    sentence = tag(
        "p", goal.name and tag("b", f"{goal.name}. "), goal.sentence(ui.state[RULES]), "."
    )
    if is_open:
        toggle = ui.button("Done", {OPEN_GOAL: None}, look="primary")
    else:
        toggle = ui.button("Edit", {OPEN_GOAL: place}, name=f"Edit goal {place + 1}")
    return tag(
        "div.goal" + ".card" * is_open,
        tag("div.wish", sentence, toggle),
        is_open and _editor(ui, place, goal),
    )


def _editor(ui: Screen, place: int, goal: Goal) -> Content:
    state, goals = ui.state, ui.state[GOALS]

    def box(key: Field[T], edit: Callable[[T], Goal]) -> Html:
        return ui.entry(
            replace(key, name=f"goal.{place}.{key.name}"),
            lambda value: {GOALS: [*goals[:place], edit(value), *goals[place + 1 :]]},
        )

    def score(who: Swimmer, name: str) -> Html:
        slider = Slider(name, name.capitalize(), getattr(who, name))
        return box(slider, lambda value: replace(goal, swimmer=_altered(who, {name: value})))

    def bound(name: str, label: str) -> Html:
        text = TextBox(name, label, bound_text(getattr(goal, name)), hint="95%, or 19 in 20")
        return box(text, lambda typed: _with_bound(goal, name, read_chance(typed)))

    def tick(name: str) -> Html:
        title = work.modifier_title(state, name)
        title += " (not in this draft)" * (name not in state[RULES].modifiers)
        key = Tick(f"with.{name}", title, name in goal.all_modifiers)
        return box(key, partial(_with_modifier, goal, name))

    side = "most" if goal.at_least is None else "least" if goal.at_most is None else "both"
    distance = TextBox("distance", "Distance", distance_phrase(goal), hint=DISTANCE_HINT)
    return (
        tag(
            "div.boxes",
            box(
                TextBox("name", "Name", goal.name, hint="optional"), lambda n: replace(goal, name=n)
            ),
            box(Menu("who", "Who", goal.dice or "one", WHO), partial(_for_whom, goal)),
            goal.swimmer is not None
            and [score(goal.swimmer, name) for name in ("strength", "constitution")],
            box(distance, partial(with_distance, goal)),
            box(replace(WIND, default=beaufort(goal.wind)), lambda wind: replace(goal, wind=wind)),
            box(Menu("side", "Wanted", side, SIDES), partial(_with_side, goal)),
            (bound("at_least", "From"), bound("at_most", "To"))
            if side == "both"
            else bound(f"at_{side}", "Chance"),
        ),
        note(f"Type a distance in any unit ({DISTANCE_HINT}), and a chance as 95% or 19 in 20."),
        row(map(tick, dict.fromkeys([*state[RULES].modifiers, *goal.all_modifiers]))),
        row(
            ui.button("Add cold water or another modifier", go_to("modifiers"), look="quiet"),
            ui.button("Remove this goal", _removed(state, place), look="quiet", once=True),
        ),
    )


def _removed(state: State, place: int) -> Changes:
    goals = list(state[GOALS])
    title = goals.pop(place).title(state[RULES])
    return {GOALS: goals, OPEN_GOAL: None, SAID: f"“{title}” is removed. Undo brings it back."}


def _for_whom(goal: Goal, who: str) -> Goal:
    if who == "one":
        return replace(goal, swimmer=goal.swimmer or Swimmer(10, 10), dice=None)
    return replace(goal, swimmer=None, dice=who, modifiers=goal.all_modifiers)


def _altered(who: Swimmer, traits: dict[str, Any]) -> Swimmer:
    return replace(who, **traits)


def _with_modifier(goal: Goal, name: str, is_on: bool) -> Goal:
    names = [each for each in goal.all_modifiers if each != name] + [name] * is_on
    who = goal.swimmer and _altered(
        goal.swimmer, {"modifiers": (), **dict.fromkeys(BUILT_IN, False)}
    )
    return replace(goal, modifiers=names, swimmer=who)


def _with_side(goal: Goal, side: str) -> Goal:
    low, high = goal.bounds[0], goal.bounds[-1]
    if side != "both":
        least, most = (low, None) if side == "least" else (None, high)
        return replace(goal, at_least=least, at_most=most)
    if goal.at_most is None:
        high = min(round(low + FIRST_SPAN, 6), 1)
    if goal.at_least is None:
        low = max(round(high - FIRST_SPAN, 6), 0)
    return replace(goal, at_least=low, at_most=high)


def _with_bound(goal: Goal, name: str, chance: float) -> Goal:
    """One bound pushes the other along, so the two can be typed in either order."""
    least, most = goal.at_least, goal.at_most
    if name == "at_least":
        return replace(goal, at_least=chance, at_most=None if most is None else max(most, chance))
    return replace(goal, at_most=chance, at_least=None if least is None else min(least, chance))
