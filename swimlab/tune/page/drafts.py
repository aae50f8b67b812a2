"""An author's work: the goals, the baseline and the drafts, and which part of it is open."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from swimlab.core.modifiers import Modifier
from swimlab.core.packed_rules import pack_rules
from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.tune.goals import (
    MAX_GOALS,
    STARTER_GOALS,
    Goal,
    Known,
    as_goals,
    short_name,
    told_apart,
)
from swimlab.tune.goals_file import MAX_DRAFTS, goals_from_data, goals_to_data
from swimlab.tune.scorecard import score
from swimlab.ui.fields import Changes, Data, Fields, Menu, State, Tabs, TextBox, each_of
from swimlab.ui.markup import Content, Html, row
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, read_rules
from swimlab.ui.store import SAID
from swimlab.words.numbers import whole
from swimlab.words.text import MAX_NAME, one_line


def _read_goals(given: object) -> tuple[Goal, ...]:
    if isinstance(given, list | tuple) and all(isinstance(goal, Goal) for goal in given):
        return as_goals(given)
    return goals_from_data(given)


def _read_drafts(given: object) -> tuple[Rules, ...]:
    return each_of(given, read_rules, MAX_DRAFTS - 1, "other drafts")


_KEPT: dict[str, Any] = {"slot": RULES.slot, "undoable": True}  # along with the draft in hand
_PRIVATE: dict[str, Any] = _KEPT | {"linked": False}  # a link's sender can't see their numbers
GOALS = Data[tuple[Goal, ...]](
    "goals", "Goals", STARTER_GOALS, reader=_read_goals, packer=goals_to_data, **_KEPT
)
BASELINE = replace(RULES, name="baseline", label="The starting point")
OTHER_DRAFTS = Data[tuple[Rules, ...]](
    "other_drafts",
    "Other drafts",
    (),
    reader=_read_drafts,
    packer=lambda others: [*map(pack_rules, others)],
    **_PRIVATE,
)
_read_place = partial(whole, field="The draft's place", lowest=0, highest=MAX_DRAFTS - 1)
DRAFT_PLACE = Data("draft_place", "The draft's place", 0, reader=_read_place, **_PRIVATE)
WORK: Fields = (RULES, BASELINE, GOALS, OTHER_DRAFTS, DRAFT_PLACE)


def draft_place(state: State) -> int:
    return min(state[DRAFT_PLACE], len(state[OTHER_DRAFTS]))


def drafts(state: State) -> list[Rules]:
    """Give every draft, in the scorecard's order."""
    every = list(state[OTHER_DRAFTS])
    every.insert(draft_place(state), state[RULES])
    return every


def with_drafts(every: Sequence[Rules], editing: int) -> Changes:
    if len(every) > MAX_DRAFTS:
        raise ValueError(f"There can be at most {MAX_DRAFTS} drafts. Remove one first.")
    others = [*every[:editing], *every[editing + 1 :]]
    return {RULES: every[editing], OTHER_DRAFTS: others, DRAFT_PLACE: editing}


def with_new_draft(state: State, new: Rules) -> Changes:
    return with_drafts([*drafts(state), new], len(drafts(state)))


def numbered(stem: str, taken: Collection[str], first: int = 1) -> str:
    return next(name for number in count(first) if (name := f"{stem} {number}") not in taken)


def draft_names(state: State) -> list[str]:
    names = [draft.name for draft in drafts(state)]
    for place, name in enumerate(names):
        names[place] = name or numbered("Draft", names)
    return names


def draft_name(state: State) -> str:
    return draft_names(state)[draft_place(state)]


def baseline_name(state: State) -> str:
    return "Starting point" if state[BASELINE] != DEFAULT_RULES else "2015 rule"


def baseline_words(state: State) -> str:
    """Name the baseline in a sentence."""
    if state[BASELINE] == DEFAULT_RULES:
        return "the 2015 rule"
    return f"“{state[BASELINE].name}”" if state[BASELINE].name else "your starting point"


def known_modifiers(state: State) -> dict[str, Modifier]:
    """Give every draft's modifiers by name, since a goal may have one that this draft lacks."""
    known: dict[str, Modifier] = {}
    for rules in (state[BASELINE], *state[OTHER_DRAFTS], state[RULES]):
        known |= rules.modifiers
    return known


def in_terms_of(rules: Rules, goal: Goal, known: Known) -> Goal:
    """A draft that came from a file may have a goal's modifier by its title, under another name."""
    lacking = [name for name in goal.all_modifiers if name not in rules.modifiers and name in known]
    if not lacking:
        return goal
    by_title = {each.title.casefold(): each.name for each in rules.modifiers.values()}
    titles = {name: known[name].title.casefold() for name in lacking}
    same = {name: by_title[title] for name, title in titles.items() if title in by_title}
    return goal.with_only(same.get(name, name) for name in goal.all_modifiers) if same else goal


def goals_for_draft(state: State) -> list[Goal]:
    """Give the goals that the draft in hand can be judged by: it has all their modifiers, and
    they have no two of one group."""
    draft, known = state[RULES], known_modifiers(state)
    goals = [in_terms_of(draft, goal, known) for goal in state[GOALS]]
    return [goal for goal in goals if score(goal, draft, known).is_judged]


def goal_titles(state: State) -> list[str]:
    return told_apart(state[GOALS], known_modifiers(state))


def goal_title(state: State, goal: Goal) -> str:
    return short_name(goal, known_modifiers(state))


TABS = {
    "numbers": "Numbers",
    "modifiers": "Modifiers",
    "table": "Speed table",
    "goals": "Goals",
    "matters": "What matters",
    "audit": "Oddities",
    "publish": "Publish",
}
# In an older link None means “goals”, so a new link names its tab.
SECTION = Menu[str | None](
    "section",
    "Section",
    None,
    dict([(None, "The start"), *TABS.items()]),
    shared=lambda name, _: name or "numbers",
)
# The key of the number that was changed last. The curves show a swim that it touches.
EDITED = Data("edited", "The last number changed", "", reader=lambda key: one_line(key, "A key"))


def editing(rules: Rules, key: str) -> Changes:
    return {RULES: rules, EDITED: key}


def place_in_list(name: str, most: int) -> Data[int | None]:
    """Declare a field that points at a goal or a draft, or at none."""
    return Data(
        name, name, None, reader=lambda at: None if at is None else whole(at, name, 0, most - 1)
    )


ABOUT = place_in_list("about", MAX_GOALS)  # with None, the page chooses a goal
OPEN_GOAL = place_in_list("open_goal", MAX_GOALS)


def section(state: State) -> str:
    return state[SECTION] or "numbers"


def open_goal(state: State) -> int | None:
    """Undo may have taken away the goal that was open."""
    place = state[OPEN_GOAL] if section(state) == "goals" else None
    return place if place is not None and place < len(state[GOALS]) else None


def go_to(name: str) -> Changes:
    return {SECTION: name, OPEN_GOAL: None}


def tabs(ui: Screen) -> Html:
    menu = Tabs("tab", "Parts of Tune", section(ui.state), TABS)
    return ui.entry(menu, lambda name: {**go_to(name), EDITED: ""})


def draft_tools(ui: Screen) -> Content:
    copy = ui.button("Copy this draft", lambda: _copied(ui.state), once=True)
    save = ui.button("Save or open", go_to("publish"), look="quiet")
    return row(copy, save), ui.fold("Rename, reset or remove this draft", lambda: _more(ui))


def name_box(ui: Screen, label: str, draft: Rules) -> Html:
    box = TextBox(label, label, draft.name, hint="none yet")
    return ui.entry(box, lambda name: {RULES: draft.changed({}, name=name)})


def _more(ui: Screen) -> Content:
    state = ui.state
    draft, baseline = state[RULES], state[BASELINE]
    offers: dict[str, Changes] = {
        "Reset every number": {RULES: baseline.changed({}, name=draft.name)},
        "Make it my starting point": {BASELINE: draft},
        "Make the 2015 rule my starting point": {BASELINE: DEFAULT_RULES},
    }
    buttons = [
        ui.button(label, changes)
        for label, changes in offers.items()
        if any((state | changes).differs(state, key) for key in changes)
    ]
    if state[OTHER_DRAFTS]:
        buttons.append(ui.button("Remove this draft", lambda: _removed(state), once=True))
    return name_box(ui, "Draft's name", draft), row(buttons)


def _copied(state: State) -> Changes:
    old = draft_name(state)
    stem = re.sub(r" \d+$", "", old)[: MAX_NAME - 3]
    name = numbered(stem, draft_names(state), 2)
    said = f"You are now editing “{name}”. To go back to “{old}”, click it in the scorecard."
    return {**with_new_draft(state, state[RULES].changed({}, name=name)), SAID: said}


def _removed(state: State) -> Changes:
    said = f"“{draft_name(state)}” is removed. Undo brings it back."
    return {**with_drafts(state[OTHER_DRAFTS], max(draft_place(state) - 1, 0)), SAID: said}
