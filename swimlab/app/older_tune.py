"""What Tune's older values mean today. Its quick question is now a goal among the others."""

from dataclasses import replace

from swimlab.app.older import Migration, OldControl, Source, Values
from swimlab.core.parameters import SPEED_KEYS
from swimlab.core.rules import DEFAULT_RULES
from swimlab.tune.goals import FINEST_BOUND, MAX_GOALS, Goal
from swimlab.tune.page.drafts import ABOUT, GOALS, SECTION, place_in_list
from swimlab.tune.page.goals import DICE_WORDS
from swimlab.tune.ranges import dial, tunable_keys
from swimlab.ui import shared_fields
from swimlab.ui.fields import ChanceBox, Fields, LengthBox, Menu, State, TextBox
from swimlab.ui.shared_fields import RULES, UNITS, WIND
from swimlab.words.text import quoted

NAME = "A quick question"
THE_QUESTION = -1  # as a value of “about”
MOVED = {"solve": "goals", "keep": "publish"}


def _check_target(percent: float, _: State) -> None:
    if not 0 < percent <= 100:
        raise ValueError(f"The target must be above 0% and at most 100%, not {quoted(percent)}.")


DISTANCE = LengthBox("distance", "Distance", 700, units=shared_fields.units)
DICE = Menu("dice", "Who", "3d6", DICE_WORDS)
TARGET = ChanceBox("target", "Target", 50, unit="% make it", check=_check_target)
SOLVE_FOR = Menu(
    "solve_for",
    "By changing",
    "endurance.sustained",
    {key: dial(DEFAULT_RULES, key).title for key in (*tunable_keys(DEFAULT_RULES), *SPEED_KEYS)},
)
# The number of an author's own modifier, which stands in for SOLVE_FOR while the draft has it.
SOLVE_OWN = TextBox("solve_own", "By changing", "", follows=(SOLVE_FOR,))
QUESTION: Fields = (DISTANCE, DICE, WIND, *shared_fields.MODIFIERS, TARGET, SOLVE_FOR, SOLVE_OWN)

OLD_SECTION = replace(SECTION, options={**SECTION.options, "solve": NAME, "keep": "Save and open"})
OLD_ABOUT = place_in_list("about", "About", range(THE_QUESTION, MAX_GOALS))


def _translate(values: Values, state: State, source: Source) -> Values:
    today = dict(values)
    if "section" in values and state[OLD_SECTION] in MOVED:
        today["section"] = MOVED[str(state[OLD_SECTION])]
    if values.get("about") == THE_QUESTION:
        today["about"] = None
    if _is_asking(values, source):
        today |= _as_a_goal(values, state, source)
    return today


def _is_asking(values: Values, source: Source) -> bool:
    if values.get("about") == THE_QUESTION or values.get("section") == "solve":
        return True
    if "goals" in values:
        return False
    if source == "link":  # from before there were goals
        return True
    return source == "program" and any(key.name in values for key in QUESTION)


def _as_a_goal(values: Values, state: State, source: Source) -> Values:
    """Put the question at the end of the goals, or where it already is, and open it."""
    state |= {key: key.read(values[key.name]) for key in (RULES, GOALS) if key.name in values}
    if "units" in values and ("distance" in values or source == "link"):
        state |= {UNITS: UNITS.read(values["units"])}
    target = state[TARGET] / 100
    asked = Goal(
        name=NAME,
        distance=state[DISTANCE],
        units=state[UNITS],
        dice=state[DICE],
        wind=state[WIND],
        modifiers=shared_fields.worn(state),
        at_least=target if FINEST_BOUND <= target <= 1 else None,
    )
    goals = list(state[GOALS])
    place = _place(state)
    if place == MAX_GOALS:
        return {}
    goals[place : place + 1] = [asked]
    today = {"goals": goals, "about": place, "open_goal": place}
    if values.keys() & {SOLVE_FOR.name, SOLVE_OWN.name}:
        key = state[SOLVE_OWN] if state[SOLVE_OWN] in state[RULES] else state[SOLVE_FOR]
        today["movable"] = [key]
    return today


def _place(state: State) -> int:
    names = [goal.name for goal in state[GOALS]]
    return names.index(NAME) if NAME in names else len(names)


def _section(state: State) -> object:
    was = state[OLD_SECTION]
    return was if was in MOVED and MOVED[was] == state[SECTION] else state[SECTION]


def _about(state: State) -> object:
    is_asking = state[OLD_ABOUT] == THE_QUESTION and state[ABOUT] == _place(state)
    return THE_QUESTION if is_asking else state[ABOUT]


OLD_TUNE = Migration(
    _translate,
    (*map(OldControl, QUESTION), OldControl(OLD_SECTION, _section), OldControl(OLD_ABOUT, _about)),
)
