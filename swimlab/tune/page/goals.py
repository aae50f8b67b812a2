"""The tab “Goals”: the goals as sentences, of which one at a time opens for editing."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from swimlab.core.load import read_load
from swimlab.core.people import PEOPLE
from swimlab.core.swimmer import Swimmer
from swimlab.tune.goals import MAX_ROLLS, Goal, bound_text, distance_text, read_bound, sentence
from swimlab.tune.page.drafts import (
    GOALS,
    OPEN_GOAL,
    goal_title,
    in_terms_of,
    known_modifiers,
    open_goal,
)
from swimlab.tune.page.modifiers import modifiers_in_goal
from swimlab.ui import shared_fields
from swimlab.ui.fields import Changes, Field, Menu, State, T, TextBox, Tick
from swimlab.ui.markup import Content, Html, note, row, tag
from swimlab.ui.page import spliced
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS, WIND, modifier_choices
from swimlab.ui.store import SAID
from swimlab.words.measures import length_and_system
from swimlab.words.numbers import rounded, whole
from swimlab.words.text import capital

DICE_WORDS = {dice: f"{capital(who)} ({dice[:3]})" for dice, who in PEOPLE.items()}
WHO = {**DICE_WORDS, "one": "One swimmer"}
SIDES = {"least": "At least", "most": "At most", "both": "Between", "any": "Only to see the chance"}
BOUND_BOXES = {
    "least": {"at_least": "Chance"},
    "most": {"at_most": "Chance"},
    "both": {"at_least": "From", "at_most": "To"},
    "any": {},
}
SAME_AS_BOX = {"at_least": "(?i)at least | or more", "at_most": "(?i)at most | or less"}
NEW_DISTANCE = {"metres": 300, "feet": 1000, "hexes": 200}
LEEWAY = 0.05  # each side of its chance, for a goal that has just been given both bounds


def goals_tab(ui: Screen) -> Content:
    goals, units = ui.state[GOALS], ui.state[UNITS]
    new = Goal(distance=NEW_DISTANCE[units], units=units, at_least=0.5)
    add = {GOALS: [*goals, new], OPEN_GOAL: len(goals)}  # one too many is refused
    return (
        note("A goal is a result that you want, such as “most people can cross a river”."),
        tag("div.goals", (_goal(ui, place, goal) for place, goal in enumerate(goals))),
        row(ui.button("Add a goal", add, once=True)),
    )


def _goal(ui: Screen, place: int, goal: Goal) -> Html:
    known = known_modifiers(ui.state)
    words = sentence(goal, known, shared_fields.units(ui.state))
    ending = "" if goal.is_question else "."
    wish = tag("p", tag("b", f"{goal_title(ui.state, goal)}. "), words, ending)
    if open_goal(ui.state) != place:
        edit = ui.button("Edit", {OPEN_GOAL: place}, name=f"Edit goal {place + 1}")
        return tag("div.goal", tag("div.wish", wish, edit))
    done = ui.button("Done", {OPEN_GOAL: None}, look="primary")
    editor = _editor(ui, place, in_terms_of(ui.state[RULES], goal, known))
    return tag("div.goal.card", tag("div.wish", wish, done), editor)


def _editor(ui: Screen, place: int, goal: Goal) -> Content:
    state, prefix = ui.state, f"goal.{place}"

    def put(edited: Goal) -> Changes:
        return {GOALS: spliced(state[GOALS], place, edited)}

    def box(key: Field[T], edit: Callable[[T], Goal]) -> Html:
        return ui.entry(replace(key, name=f"{prefix}.{key.name}"), lambda value: put(edit(value)))

    def swimmer_boxes(who: Swimmer) -> Content:
        def alter(key: Field[T], edit: Callable[[T], Swimmer]) -> Html:
            return box(key, lambda value: replace(goal, swimmer=edit(value)))

        load = TextBox("load", "Carrying", str(who.load), hint="nothing")
        read = partial(read_load, field=load.label, bare=who.load.unit)
        return (
            alter(replace(STRENGTH, default=who.strength), lambda n: replace(who, strength=n)),
            alter(
                replace(CONSTITUTION, default=who.constitution),
                lambda n: replace(who, constitution=n),
            ),
            alter(load, lambda typed: replace(who, carrying=read(typed))),
        )

    def bound(name: str, label: str) -> Html:
        def edit(typed: str) -> Goal:
            chance = read_bound(re.sub(SAME_AS_BOX[name], "", typed), label, bare="percent")
            return _with_bound(goal, name, chance)

        return box(TextBox(name, label, bound_text(getattr(goal, name))), edit)

    def lacking(name: str) -> Html:
        known = known_modifiers(state)
        label = f"{known[name].title if name in known else name} (not in this draft)"
        others = [each for each in goal.all_modifiers if each != name]
        return box(Tick(f"with.{name}", label, True), lambda _: goal.with_only(others))

    name = TextBox("name", "Name", goal.name, hint="optional")
    remove = partial(_removed, state, place)
    limit = "" if goal.most_rolls is None else str(goal.most_rolls)
    return (
        tag(
            "div.boxes",
            box(name, lambda typed: replace(goal, name=typed)),
            box(Menu("who", "Who", goal.dice or "one", WHO), partial(_for_whom, goal)),
            goal.swimmer is not None and swimmer_boxes(goal.swimmer),
            box(TextBox("distance", "Distance", _distance_in_full(goal)), partial(_as_far, goal)),
            box(replace(WIND, default=goal.wind), lambda wind: replace(goal, wind=wind)),
            box(Menu("side", "I want", _side(goal), SIDES), partial(_with_side, goal)),
            [bound(name, label) for name, label in BOUND_BOXES[_side(goal)].items()],
            box(TextBox("rolls", "Limit on rolls", limit, hint="none"), partial(_limited, goal)),
        ),
        note("Type things as you say them: 700 m or two miles, 95% or 1 in 500."),
        tag("b", "Their gear and swimming skill"),
        modifier_choices(
            ui, f"{prefix}.with", goal.all_modifiers, lambda names: put(goal.with_only(names))
        ),
        [lacking(name) for name in goal.all_modifiers if name not in state[RULES].modifiers],
        modifiers_in_goal(ui, lambda name: put(goal.with_only([*goal.all_modifiers, name]))),
        row(ui.button("Remove this goal", remove, once=True)),
    )


def _removed(state: State, place: int) -> Changes:
    goals = list(state[GOALS])
    title = goal_title(state, goals.pop(place))
    return {GOALS: goals, OPEN_GOAL: None, SAID: f"“{title}” is removed. Undo brings it back."}


def _for_whom(goal: Goal, who: str) -> Goal:
    if who == "one":
        return replace(goal, swimmer=goal.swimmer or Swimmer(10, 10), dice=None)
    return replace(goal, swimmer=None, dice=who, modifiers=goal.all_modifiers)


def _distance_in_full(goal: Goal) -> str:
    """Write the distance so that it reads back the same."""
    if goal.distance == round(goal.distance):
        return distance_text(goal)
    return f"{rounded(goal.distance, 6).replace(',', '')} {goal.units}"


def _as_far(goal: Goal, typed: str) -> Goal:
    """A number alone is in the unit that the box showed."""
    if "mile" in distance_text(goal) and not any(map(str.isalpha, typed)) and "'" not in typed:
        typed += " miles"
    length = length_and_system(typed, "Distance", goal.units)
    return replace(goal, distance=round(length.amount, 6), units=length.system)


def _limited(goal: Goal, typed: str) -> Goal:
    if not typed.strip():
        return replace(goal, most_rolls=None)
    number = re.sub(r"(?i)rolls?|checks?", "", typed).strip()
    return replace(goal, most_rolls=whole(number, "The limit on rolls", 0, MAX_ROLLS))


def _side(goal: Goal) -> str:
    if goal.at_least is None:
        return "any" if goal.at_most is None else "most"
    return "least" if goal.at_most is None else "both"


def _with_side(goal: Goal, side: str) -> Goal:
    bounds = goal.bounds or [0.5]
    low, high = bounds[0], bounds[-1]
    if side == "both" and len(bounds) == 1:
        low, high = max(round(low - LEEWAY, 6), 0), min(round(high + LEEWAY, 6), 1)
    return replace(
        goal,
        at_least=low if side in ("least", "both") else None,
        at_most=high if side in ("most", "both") else None,
    )


def _with_bound(goal: Goal, name: str, chance: float | None) -> Goal:
    """One bound pushes the other along, so that they may be typed in either order."""
    least, most = {"at_least": goal.at_least, "at_most": goal.at_most, name: chance}.values()
    if least is not None and most is not None and least > most:
        least = most = chance
    return replace(goal, at_least=least, at_most=most)
