"""What the values in older releases' links and tabs mean today. No page knows about them.

This works on JSON data, as it was stored, so that Explore can start without the other pages.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

from swimlab.ui.fields import Fields, State
from swimlab.ui.page import Page
from swimlab.ui.shared_fields import MODIFIERS, RULES, UNITS, WIND, worn

Values: TypeAlias = Mapping[str, Any]  # by the name of a control, as JSON data or as typed


def brought_up_to_date(page: Page, values: Values, state: State, *, is_link: bool) -> Values:
    """Give a link's or a tab's values as today's page takes them. `state` is the reader's."""
    match page.name:
        case "explorer":
            return _for_explore(values)
        case "workbench":
            return _for_tune(page, values, state, is_link)
        case "lesson" if is_link and "class_set" not in values:
            return _for_learn(values)
    return values


def _for_explore(values: Values) -> Values:
    """A body weight could be 0 beside a load in percent, which didn't use it."""
    today = dict(values)
    if isinstance(values.get("pinned"), dict):
        today["pinned"] = _for_explore(values["pinned"])
    if values.get("body_weight") == 0 and values.get("load_unit") != "pounds":
        del today["body_weight"]
    return today


def _for_learn(values: Values) -> Values:
    """In the first release all had the same exercises, and one swimmer for chapters and race."""
    shared = "strength", "constitution", "body_weight", "wind", "greased", "fins", "gills"
    implied = {f"lesson_{name}": values[name] for name in shared if name in values}
    if "numbers" in values:
        implied["class_set"] = 0
    return {**implied, **values}


# Tune once asked one quick question, with controls of its own. It is now a goal among the others.
_QUESTION = "distance", "dice", "wind", "target", "solve_for", "solve_own"
_WORN = tuple(key.name for key in MODIFIERS)
_QUESTION_NAME = "A quick question"
_ABOUT_THE_QUESTION = -1
_MOST_GOALS = 20
_SECTIONS = {"solve": "goals", "compare": "numbers", "keep": "publish"}


def _for_tune(page: Page, values: Values, state: State, is_link: bool) -> Values:
    fields = {key.name: key for key in page.fields}
    gone = {*_QUESTION, *_WORN} - fields.keys()
    today = {name: value for name, value in values.items() if name not in gone}
    section, is_about_it = str(values.get("section")), values.get("about") == _ABOUT_THE_QUESTION
    if section in _SECTIONS:
        today["section"] = _SECTIONS[section]
    elif is_link and values.get("section") is None:  # Tune used to open on the goals
        today["section"] = "goals"
    if is_about_it:
        today["about"] = None
    if is_about_it or section == "solve" or (is_link and "goals" not in values):
        goals = fields["goals"]
        others = goals.read(values.get("goals", state[goals]))
        today |= _question_among(State({goals: others}).packed([goals])["goals"], values)
    return today


def _question_among(goals: Any, values: Values) -> Values:
    """Put the question at the end of the goals, or where it already is, and open it."""
    names = [goal.get("name") for goal in goals]
    place = names.index(_QUESTION_NAME) if _QUESTION_NAME in names else len(goals)
    if place == _MOST_GOALS:
        return {}
    keys: Fields = (RULES, UNITS, WIND, *MODIFIERS)
    asked = State({key: key.read(values[key.name]) for key in keys if key.name in values})
    target = _amount(values.get("target"), 50) / 100
    question = {
        "name": _QUESTION_NAME,
        "distance": _amount(values.get("distance"), 700),
        "units": asked[UNITS],
        "dice": values.get("dice", "3d6"),
        "wind": asked[WIND],
        "modifiers": worn(asked),
        "at_least": target if 1e-6 <= target <= 1 else None,
    }
    goals = [*goals[:place], question, *goals[place + 1 :]]
    today = {"goals": goals, "about": place, "open_goal": place}
    if str(values.get("solve_own")) in asked[RULES]:
        today["movable"] = [values["solve_own"]]
    elif "solve_for" in values:
        today["movable"] = [values["solve_for"]]
    return today


def _amount(stored: object, default: float) -> float:
    """A link may hold a bad entry, and there is no longer a box to mend it in."""
    return stored if isinstance(stored, int | float) and stored >= 0 else default
