"""Explore: can this character swim that far? The answer, its picture and the curves behind it."""

import math
from functools import lru_cache, partial

from swimlab.answers import curves
from swimlab.answers.drawing import numbers_of
from swimlab.answers.real_swims import LANDMARKS, Water
from swimlab.answers.report import POST, Report, sentences
from swimlab.answers.rule_words import rule_in_brief
from swimlab.answers.sentences import described, load_limit, swim_answer, table_note
from swimlab.core.rules import Rules
from swimlab.core.swimming import Swim
from swimlab.explore.picture import sketch, strait
from swimlab.explore.verdict import in_fifth_edition
from swimlab.explore.views import VIEW, second_view
from swimlab.ui import shared_fields
from swimlab.ui.fields import Changes, Data, LengthBox, Slider, State, Tick
from swimlab.ui.markup import Content, Html, column, note, paragraphs, row, tag
from swimlab.ui.page import Page, one_roll_html
from swimlab.ui.screen import Screen, View
from swimlab.ui.shared_fields import (
    BURDEN,
    CONSTITUTION,
    GEAR,
    LOAD,
    LOAD_UNIT,
    PACE,
    RULES,
    STRENGTH,
    SWIM,
    UNITS,
    WIND,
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


def named_water(state: State) -> str:
    """Name the water that is as wide as the distance, if any is."""
    metres = state[DISTANCE] / shared_fields.from_metres(state, 1)
    same = (name for name, water in LANDMARKS.items() if math.isclose(metres, water.metres))
    return next(same, "")


def distance_controls(ui: Screen) -> Content:
    def choose(name: str) -> Changes:
        return {DISTANCE: shared_fields.from_metres(ui.state, LANDMARKS[name].metres)}

    chosen = named_water(ui.state)
    buttons = [
        ui.button(name, partial(choose, name), look="primary" if name == chosen else "")
        for name in LANDMARKS
    ]
    return (
        ui.control(DISTANCE),
        _slider(ui),
        tag("div.waters", buttons, role="group", aria_label="Or choose a water"),
        tag("p.aside", _about_current(ui, LANDMARKS.get(chosen))),
    )


def _slider(ui: Screen) -> Html:
    distance = ui.state[DISTANCE]
    nearest = min(range(len(STOPS)), key=lambda stop: abs(STOPS[stop] - distance))
    stops = Slider("distance_stop", "Drag the distance", nearest, 0, len(STOPS) - 1)
    return tag("div.under", ui.entry(stops, lambda stop: {DISTANCE: STOPS[stop]}, bare=True))


def _about_current(ui: Screen, water: Water | None) -> Content:
    """Lead to the same swim as a river, with its current where we know one."""
    river: dict[str, object] = {
        "question": "river",
        "who": "one",
        "plan": "straight",
        "hazard": False,
        "width": ui.state[DISTANCE],
        "current": 0,
    }
    words, label = "No current is counted here. ", "Add one"
    if water and water.current:
        words, label = "Its current isn't counted here. ", "Add it"
        river |= {"current": water.current, "current_unit": water.current_unit}
    return words, ui.lead_to(label, "at_the_table", river, look="quiet")


SHOWS_PRIMER = Tick("primer", "The rule in brief", True, slot="welcome", linked=False)
EXAMPLES: dict[str, tuple[float, Changes]] = {  # with their distances in metres
    "In mail armour": (15, {LOAD: 40, LOAD_UNIT: "pounds"}),
    "A weak swimmer": (100, {STRENGTH: 3, CONSTITUTION: 14, WIND: 0}),
    "A rough sea": (260, {STRENGTH: 12, CONSTITUTION: 14, WIND: 4}),
    "Every advantage": (
        1420,
        {STRENGTH: 12, CONSTITUTION: 14, **dict.fromkeys(GEAR.values(), True)},
    ),
}


def primer(ui: Screen) -> Html:
    state, is_open = ui.state, ui.state[SHOWS_PRIMER]
    handle = ui.handle(SHOWS_PRIMER.label, {SHOWS_PRIMER: not is_open}, is_open=is_open)
    if not is_open:
        return tag("div.primer", handle)
    return tag(
        "div.primer",
        handle,
        _rule_points(state[RULES], shared_fields.units(state)),
        row("Try:", [ui.button(name, partial(_example, state, name)) for name in EXAMPLES]),
    )


@lru_cache(maxsize=1)  # no slider changes it
def _rule_points(rules: Rules, units: Units) -> Html:
    points = rule_in_brief(rules, units).items()
    return tag("ul", [tag("li", tag("b", f"{topic}. "), words) for topic, words in points])


def _example(state: State, name: str) -> Changes:
    metres, changes = EXAMPLES[name]
    distance = round(shared_fields.from_metres(state, metres))
    return {**{key: key.default for key in SWIM}, **changes, DISTANCE: distance}


def _read_pinned(given: object) -> State | None:
    if given is None or isinstance(given, State):
        return given
    if not isinstance(given, dict) or not {STRENGTH.name, CONSTITUTION.name} <= given.keys():
        raise ValueError("The pinned swimmer is damaged.")
    return State({key: key.read(given[key.name]) for key in SWIM if key.name in given})


PINNED = Data("pinned", "Pinned", None, reader=_read_pinned, packer=lambda s: s and s.packed(SWIM))

_TITLE = tag(
    "div.title",
    tag("h1", "Can your character swim it?"),
    tag(
        "p",
        "The exact odds, by Alexis Smolensk's ",
        tag("a", "swimming rule", href=POST, target="_blank", rel="noopener"),
        " for Dungeons & Dragons.",
    ),
)


def _layout(ui: Screen) -> Content:
    view = ui.attempt(_view)
    basics = (
        ui.controls(STRENGTH, CONSTITUTION),
        distance_controls(ui),
        ui.control(WIND),
        shared_fields.modifier_ticks(ui),
    )
    load_and_pace = ui.fold(
        "Load and pace",
        lambda: (shared_fields.burden_controls(ui), shared_fields.pace_controls(ui)),
        holds=(*BURDEN, *PACE),
    )
    if ui.state[PINNED]:
        pin = ui.button("Unpin", {PINNED: None})
    else:
        pin = ui.button("Pin this swimmer to compare", lambda: {PINNED: ui.state.packed(SWIM)})
    headline = tag("h2.headline.result", view.answer.headline, aria_live="polite")
    return tag(
        "div.front",
        tag(
            "div.panel",
            _TITLE,
            tag("div.basics.column", basics, load_and_pace, row(pin)),
            primer(ui),
        ),
        tag("div.results.result", headline, view.body or tag("p.trouble", view.answer.detail)),
    )


def _swim(state: State) -> Swim:
    return shared_fields.swim_of(state, shared_fields.swimmer(state))


def _view(ui: Screen) -> View:
    state = ui.state
    attempt, distance, units = (
        _swim(state),
        shared_fields.hexes(state, DISTANCE),
        shared_fields.units(state),
    )
    pinned, about_pinned = _pinned(state, distance)
    report = swim_answer(attempt, distance, units)
    endurance = curves.endurance(attempt, distance=distance, units=units.system, compare=pinned)
    lead = ui.plot(endurance, lead=True)
    second = second_view(ui, attempt, distance, pinned)
    pin_line = about_pinned and tag("p.pinned", about_pinned)
    body = (
        strait(attempt, sketch(attempt, distance, units), named_water(state)),
        tag("div.points", pin_line, _points(ui, report, attempt, distance, units)),
        tag("div.pair", lead, column(ui.control(VIEW), second.shown)),
        second.below,
        column(paragraphs(report.caveats), note(table_note(state[RULES]))),
        tag(
            "div.row.downloads",
            ui.download_table("endurance", lambda: numbers_of(endurance)),
            ui.download_table(second.name, second.table),
        ),
    )
    subject = sentences(f"{capital(described(attempt))}.", about_pinned)
    return View(report, body, endurance, subject, result=lambda: attempt)


def _pinned(state: State, distance: float) -> tuple[Swim | None, str]:
    """Give the pinned swim under the rules now in use, and what is said of it."""
    if not (pin := state[PINNED]):
        return None, ""
    try:
        pinned = _swim(pin | {RULES: state[RULES]})
    except ValueError as error:
        return None, f"The pinned swimmer breaks these rules, and isn't shown. {error}"
    outcome = swim_answer(pinned, distance, shared_fields.units(state)).headline
    return pinned, f"Pinned: {described(pinned)}. {outcome}"


def _points(ui: Screen, report: Report, attempt: Swim, distance: float, units: Units) -> Content:
    """Answer what a player asks next."""
    rolling = tag(
        "div.rolling",
        tag("h3", "What to roll" if report.rolls else "What happens"),
        tag("p.detail.result", sentences(report.detail, report.rolls)),
        ui.fold("Fewer rolls", lambda: one_roll_html(report.one_roll)) if report.one_roll else None,
    )
    load = tag("div", tag("h3", "What they can carry"), load_limit(attempt))
    fifth = tag("div", tag("h3", "In D&D 5e"), in_fifth_edition(attempt, distance, units))
    return rolling, load, fifth


EXPLORE = Page(
    "explorer",
    "Explore",
    "01_explore.ipynb",
    (RULES, UNITS, *SWIM, DISTANCE, VIEW, PINNED, SHOWS_PRIMER),
    _layout,
)
