"""Explore: can this character swim that far? The answer, its picture and the curves behind it."""

import math
from functools import lru_cache, partial

from swimlab.answers.curves import both_curves
from swimlab.answers.drawing import numbers_of
from swimlab.answers.real_swims import LANDMARKS
from swimlab.answers.report import POST, sentences
from swimlab.answers.rule_words import rule_in_brief, units_rule
from swimlab.answers.sentences import described, swim_answer
from swimlab.core.rules import Rules
from swimlab.core.swimming import Swim
from swimlab.explore.picture import picture_html
from swimlab.explore.views import VIEW, chosen_view
from swimlab.ui import shared_fields
from swimlab.ui.fields import AnyField, Changes, Data, LengthBox, Slider, State, Tick
from swimlab.ui.markup import Content, Html, note, row, tag
from swimlab.ui.page import Page, caveats_html, workings_html
from swimlab.ui.screen import Screen, View
from swimlab.ui.shared_fields import (
    BODY_WEIGHT,
    CAN_SWIM,
    CONSTITUTION,
    EXCEPTIONAL,
    GEAR,
    LOAD,
    LOAD_UNIT,
    OWN_MODIFIERS,
    PACE,
    RULES,
    STRENGTH,
    SWIM,
    UNITS,
    WIND,
    from_metres,
)
from swimlab.words.text import capital
from swimlab.words.units import Units

DISTANCE = LengthBox("distance", "Distance", 700, units=shared_fields.units)
STOPS = (
    *range(0, 200, 10),
    *range(200, 1000, 20),
    *range(1000, 3000, 100),
    *range(3000, 5001, 500),
)
SHOWS_PRIMER = Tick("primer", "The rule in brief", True, slot="welcome", linked=False)
EXAMPLES: dict[str, tuple[float, Changes]] = {  # with their distances in metres
    "In chain mail": (15, {LOAD: "chain mail, shield"}),
    "A weak swimmer": (100, {STRENGTH: 3, CONSTITUTION: 14, WIND: 0}),
    "A rough sea": (260, {STRENGTH: 12, CONSTITUTION: 14, WIND: 4}),
    "Grease, fins and gills": (
        1420,
        {STRENGTH: 12, CONSTITUTION: 14, **dict.fromkeys(GEAR.values(), True)},
    ),
}
SETTINGS = (*SWIM, UNITS, DISTANCE)
MOST_SET_ASIDE = 20


def _read_swim(given: object) -> State:
    if isinstance(given, State):
        return given
    if not isinstance(given, dict) or not {STRENGTH.name, CONSTITUTION.name} <= given.keys():
        raise ValueError("A saved swimmer is damaged, and can't be opened.")
    return State({key: key.read(given[key.name]) for key in SETTINGS if key.name in given})


def _pin_as_shown(pin: State | None, state: State) -> State | None:
    """Keep out of a link any modifier that these rules lack, which the sender can't see."""
    return pin and pin | {OWN_MODIFIERS: shared_fields.with_ticks(pin[OWN_MODIFIERS], state)}


PINNED = Data[State | None](
    "pinned",
    "Pinned",
    None,
    reader=lambda given: None if given is None else _read_swim(given),
    packer=lambda pin: pin and pin.packed(SWIM),
    shared=_pin_as_shown,
)
SET_ASIDE = Data[tuple[State, ...]](
    "before_examples",
    "What the examples replaced",
    (),
    reader=lambda given: tuple(map(_read_swim, given)) if isinstance(given, list | tuple) else (),
    packer=lambda swims: [each.packed(SETTINGS) for each in swims],
    linked=False,
)

_TITLE = tag(
    "div.title",
    tag("h1", "Can your character swim it?"),
    tag(
        "p",
        "Alexis Smolensk's ",
        tag("a", "2015 swimming rule", href=POST, target="_blank", rel="noopener"),
        " for D&D.",
    ),
)


def _layout(ui: Screen) -> Content:
    view = ui.attempt(_view)
    held: list[AnyField] = [LOAD, LOAD_UNIT, BODY_WEIGHT, CAN_SWIM, *PACE]
    if isinstance(ui.state[LOAD], str):  # a list of things needs no unit
        held.remove(LOAD_UNIT)
    is_wasted = ui.state[GEAR["greased"]] and bool(shared_fields.load_of(ui.state).worn)
    controls = tag(
        "div.basics.column",
        ui.controls(STRENGTH, CONSTITUTION),
        ui.state[STRENGTH] == 18 and ui.control(EXCEPTIONAL),
        _distance_controls(ui),
        ui.control(WIND),
        tag("div.wearing", shared_fields.wearing_controls(ui)),
        shared_fields.modifier_ticks(ui),
        is_wasted and note("The grease does nothing, because they aren't naked."),
        ui.fold("Weight carried and pace", partial(_load_and_pace, ui), holds=held),
    )
    headline = tag("h2.headline.result", view.answer.headline, aria_live="polite")
    return tag(
        "div.front",
        tag("div.panel", _TITLE, controls, tag("div.extras", _pin(ui), _examples(ui), _primer(ui))),
        tag("div.results.result", headline, view.body or tag("p.trouble", view.answer.detail)),
    )


def _load_and_pace(ui: Screen) -> Content:
    burden = shared_fields.burden_controls(ui, with_exceptional=False)
    return burden, shared_fields.pace_controls(ui)


def _distance_controls(ui: Screen) -> Content:
    def choose(name: str) -> Changes:
        return {DISTANCE: from_metres(ui.state, LANDMARKS[name].metres)}

    distance, chosen = ui.state[DISTANCE], _named_water(ui.state)
    nearest = min(range(len(STOPS)), key=lambda stop: abs(STOPS[stop] - distance))
    stops = Slider("distance_stop", "Drag the distance", nearest, 0, len(STOPS) - 1)
    box = ui.control(DISTANCE)
    slider = ui.entry(stops, lambda stop: {DISTANCE: STOPS[stop]}, bare=True)
    waters = [
        ui.button(name, partial(choose, name), look="primary" if name == chosen else "")
        for name in LANDMARKS
    ]
    return (
        tag("div.distance", box, slider),
        tag("div.waters", waters, role="group", aria_label="Or choose a water"),
    )


def _named_water(state: State) -> str:
    """Name the water that is as wide as the distance, if any is."""
    metres = state[DISTANCE] / from_metres(state, 1)
    same = (name for name, water in LANDMARKS.items() if math.isclose(metres, water.metres))
    return next(same, "")


def _pin(ui: Screen) -> Html:
    if ui.state[PINNED]:
        return row(ui.button("Unpin", {PINNED: None}))
    return row(ui.button("Pin this swimmer to compare", lambda: {PINNED: ui.state.packed(SWIM)}))


def _examples(ui: Screen) -> Html:
    buttons = [ui.button(name, partial(_try, ui.state, name)) for name in EXAMPLES]
    if set_aside := ui.state[SET_ASIDE]:
        scores = f"Strength {set_aside[-1][STRENGTH]}, Constitution {set_aside[-1][CONSTITUTION]}"
        buttons.append(ui.button(f"Back to {scores}", partial(_go_back, ui.state), look="primary"))
    return tag("div.row.examples", "Try:", buttons)


def _example(state: State, name: str) -> Changes:
    metres, changes = EXAMPLES[name]
    distance = round(from_metres(state, metres))
    return {**{key: key.default for key in SWIM}, **changes, DISTANCE: distance}


def _try(state: State, name: str) -> Changes:
    """Show an example, and set aside the reader's own swim, unless that is an example too."""
    set_aside = state[SET_ASIDE]
    examples = (State(_example(state, each)).packed(SWIM) for each in EXAMPLES)
    if not set_aside or state.packed(SWIM) not in examples:
        set_aside = (*set_aside, State({key: state[key] for key in SETTINGS}))
    return {**_example(state, name), SET_ASIDE: set_aside[-MOST_SET_ASIDE:]}


def _go_back(state: State) -> Changes:
    *earlier, own = state[SET_ASIDE]
    metres = own[DISTANCE] / from_metres(own | {RULES: state[RULES]}, 1)  # the units may differ
    swim = {key: own[key] for key in SWIM}
    return {**swim, DISTANCE: from_metres(state, metres), SET_ASIDE: earlier}


def _primer(ui: Screen) -> Html:
    state, is_open = ui.state, ui.state[SHOWS_PRIMER]
    handle = ui.handle(SHOWS_PRIMER.label, {SHOWS_PRIMER: not is_open}, is_open=is_open)
    return tag("div.primer", handle, is_open and _brief(state[RULES], shared_fields.units(state)))


@lru_cache(maxsize=1)  # no slider changes it
def _brief(rules: Rules, units: Units) -> Html:
    points = rule_in_brief(rules, units).items()
    return tag("ul", [tag("li", tag("b", f"{topic}. "), words) for topic, words in points])


def _view(ui: Screen) -> View:
    state = ui.state
    swim, units = _swim(state), shared_fields.units(state)
    distance, water = shared_fields.hexes(state, DISTANCE), _named_water(state)
    pinned, about_pinned = _pinned(state, distance)
    report = swim_answer(swim, distance, units)
    speed, endurance = both_curves(swim, distance=distance, units=units.system, compare=pinned)
    endurance_plot = ui.plot(endurance)  # drawn first, since programs take it as `figures[0]`
    curves = tag("div.curves", ui.plot(speed), endurance_plot)
    shown, its_download = chosen_view(ui, report, swim, distance, pinned)
    has_hexes = units.system == "hexes" or state[VIEW] in ("play", "explanation")
    body = (
        tag("div.watched", tag("p.detail.result", report.chance_range or report.detail), curves),
        picture_html(swim, distance, units, water),
        about_pinned and tag("p.pinned", about_pinned),
        caveats_html(report),
        tag(
            "div.other.column", ui.control(VIEW), shown, has_hexes and note(units_rule(swim.rules))
        ),
        _about_current(ui, water),
        workings_html(ui, report),
        tag(
            "div.row.downloads",
            ui.download_table("speed", lambda: numbers_of(speed)),
            ui.download_table("endurance", lambda: numbers_of(endurance)),
            its_download,
        ),
    )
    subject = sentences(f"{capital(described(swim))}.", about_pinned)
    return View(report, body, endurance, subject, result=lambda: swim)


def _swim(state: State) -> Swim:
    return shared_fields.swim_of(state, shared_fields.swimmer(state))


def _pinned(state: State, distance: float) -> tuple[Swim | None, str]:
    """Give the pinned swim under the rules now in use, and what is said of it."""
    if not (pin := state[PINNED]):
        return None, ""
    try:
        pinned = _swim(pin | {RULES: state[RULES]})
    except ValueError as error:
        return None, f"The pinned swimmer isn't shown, since these rules don't allow them. {error}"
    outcome = swim_answer(pinned, distance, shared_fields.units(state)).headline
    return pinned, f"Pinned swimmer ({described(pinned)}): {outcome}"


def _about_current(ui: Screen, name: str) -> Html:
    """Lead to the same swim as a river, with its current where we know one."""
    river: dict[str, object] = {
        "question": "river",
        "who": "one",
        "plan": "straight",
        "hazard": False,
        "width": ui.state[DISTANCE],
        "current": 0,
    }
    words = "This swim has no current. "
    if name and (water := LANDMARKS[name]).current:
        words = f"This ignores the current in the {name}. "
        river |= {"current": water.current, "current_unit": water.current_unit}
    button = ui.lead_to("Swim it with a current", "at_the_table", river, look="quiet")
    return tag("p.aside", words, button)


EXPLORE = Page(
    "explorer",
    "Explore",
    "01_explore.ipynb",
    (RULES, UNITS, *SWIM, DISTANCE, VIEW, PINNED, SHOWS_PRIMER, SET_ASIDE),
    _layout,
)
