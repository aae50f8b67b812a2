"""A swim in legs on the page. The legs are kept in hexes, and shown in the chosen units."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, fields, replace
from functools import partial
from typing import Any

from swimlab.answers.party import Cast
from swimlab.answers.report import Report
from swimlab.core.inputs import read_speed_limit
from swimlab.core.modifiers import Modifier
from swimlab.core.rules import Rules
from swimlab.table.legs import MAX_LEGS, Leg, check_count, in_hexes
from swimlab.table.legs_journey import journey, legs_report, route
from swimlab.table.scene import Scene, Worked
from swimlab.ui import page, shared_fields
from swimlab.ui.fields import Changes, Data, LengthBox, Menu, State, TextBox
from swimlab.ui.markup import Content, Html, row, tag
from swimlab.ui.page import opening, spliced, toggling
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, SPRINT, SUGGESTED, UNITS, WIND
from swimlab.words.measures import read_length
from swimlab.words.numbers import exact, number_text, rounded
from swimlab.words.text import led_by, one_of, quoted

TOWING = "towing"
MORE = "Rest, modifiers and pace"
RESTS = (0, 0.25, 0.5, 0.75, 1)
UNIT_SIGNS = {"metres": "m", "feet": "ft", "hexes": "hex"}
LENGTH = LengthBox("length", "Length", 0, units=shared_fields.units)  # writes each leg's distance
EXAMPLES = {
    "The wind rises": (Leg(120), Leg(120, wind=4)),
    "A rock halfway": (Leg(160, rest=0.5), Leg(160)),
    "There and back": (Leg(150), Leg(150)),
    "Tow a friend home": (Leg(100), Leg(100, modifiers=[TOWING])),
}


def legs_to_data(legs: Iterable[Leg]) -> list[dict[str, object]]:
    data = [asdict(leg) | {"modifiers": list(leg.modifiers)} for leg in legs]
    return [{key: value for key, value in leg.items() if value != "hexes"} for leg in data]


def legs_from_data(data: object) -> tuple[Leg, ...]:
    """Read legs, or what `legs_to_data` gave. All but a leg's distance may be left out."""
    if not isinstance(data, list | tuple):
        raise ValueError(f"The legs must be a list, not {quoted(data)}.")
    check_count(data)
    legs, known = [], [field.name for field in fields(Leg)]
    for number, entry in enumerate(data, start=1):
        with led_by(f"Leg {number}:"):
            if isinstance(entry, Leg):
                legs.append(entry)
            elif isinstance(entry, Mapping) and "distance" in entry:
                legs.append(Leg(**{one_of(key, known, "setting"): entry[key] for key in entry}))
            else:
                raise ValueError("Give this leg a distance.")
    return tuple(legs)


LEGS = Data[tuple[Leg, ...]](
    "legs",
    "Legs",
    EXAMPLES["The wind rises"],
    reader=legs_from_data,
    packer=legs_to_data,
    modifiers_in=lambda legs: [name for leg in legs for name in leg.modifiers],
    slot="scene",
    undoable=True,
)


def with_towing(rules: Rules, legs: Iterable[Leg]) -> Rules:
    """Lend our suggestion for towing to rules that have none, if a leg needs it."""
    if TOWING in rules.modifiers or not any(TOWING in leg.modifiers for leg in legs):
        return rules
    return rules.with_modifier(TOWING, **SUGGESTED[TOWING])


def _controls(ui: Screen) -> Content:
    state, legs = ui.state, ui.state[LEGS]
    same = (title for title, example in EXAMPLES.items() if example == legs)
    titles = {"": "Custom"} | {title: title for title in EXAMPLES}
    another = {LEGS: (*legs, replace(legs[-1], rest=0))}
    return (
        ui.entry(
            Menu("scene", "Example", next(same, ""), titles),
            lambda title: {LEGS: EXAMPLES[title], **opening(state, "leg")} if title else {},
        ),
        [_leg(ui, place) for place in range(len(legs))],
        row(ui.button("Add a leg", another if len(legs) < MAX_LEGS else None), ui.undo(LEGS)),
        ui.control(SPRINT),
    )


def _leg(ui: Screen, place: int) -> Html:
    state, legs, name = ui.state, ui.state[LEGS], f"Leg {place + 1}"
    leg, units, change = legs[place], shared_fields.units(state), partial(_with, state, place)
    length = LENGTH.text(in_hexes(leg, state[RULES]).distance * units.per_hex)
    distance = TextBox(f"leg.{place}.distance", f"{name}: distance", length)
    wind = replace(WIND, name=f"leg.{place}.wind", label=f"{name}: wind", default=leg.wind)
    is_open = page.is_open(state, "leg", place)
    summary = not is_open and " · ".join(_summary(state, place))

    def button(sign: str, does: str, after: tuple[Leg, ...] | None) -> Html:
        action = {LEGS: after, **opening(state, "leg")} if after else None
        return ui.button(sign, action, name=f"{name}: {does}", look="quiet", once=True)

    return tag(
        "div.leg",
        tag("b", str(place + 1)),
        ui.entry(
            distance,
            lambda text: change("distance", read_length(text, distance.label, units)),
            after=UNIT_SIGNS[state[UNITS]],
            bare=True,
        ),
        ui.entry(wind, partial(change, "wind"), bare=True),
        tag(
            "div.tools",
            ui.handle(summary or MORE, toggling(state, "leg", place), is_open=is_open),
            button("↑", "move up", _swapped(legs, place - 1)),
            button("↓", "move down", _swapped(legs, place)),
            button("×", "remove", spliced(legs, place)),
        ),
        is_open and tag("div.more", _more(ui, place)),
        data_key=place,
    )


def _more(ui: Screen, place: int) -> Content:
    state, leg, key = ui.state, ui.state[LEGS][place], f"leg.{place}"
    change = partial(_with, state, place)
    rests = {share: _rest_words(share) for share in sorted({*RESTS, leg.rest})}
    offered = _offered(state, leg).values()
    limit = TextBox(f"{key}.speed_limit", "Speed limit", _limit_text(leg), hint="none")
    return (
        place + 1 < len(state[LEGS])
        and ui.entry(Menu(f"{key}.rest", "Afterwards", leg.rest, rests), partial(change, "rest")),
        shared_fields.modifier_choices(
            ui, f"{key}.with", leg.modifiers, partial(change, "modifiers"), offered=offered
        ),
        ui.entry(
            limit, lambda text: change("speed_limit", text.strip() or None), after="hexes a round"
        ),
    )


def _summary(state: State, place: int) -> Iterator[str]:
    leg = state[LEGS][place]
    for name in shared_fields.one_per_group(leg.modifiers, state[RULES]):
        yield _offered(state, leg)[name].title
    if leg.speed_limit:
        yield f"Speed limit: {_limit_text(leg)}"
    if leg.rest and place + 1 < len(state[LEGS]):
        yield _rest_words(leg.rest)


def _offered(state: State, leg: Leg) -> dict[str, Modifier]:
    """Give the modifiers to offer. One that the rules have lost stays, so that it can come off."""
    offered, towing = dict(state[RULES].modifiers), SUGGESTED[TOWING]["title"]
    titles = {name: name for name in leg.modifiers}
    if all(modifier.title != towing for modifier in offered.values()):
        titles[TOWING] = towing
    for name, title in titles.items():
        offered.setdefault(name, Modifier(name=name, title=title, noun=title, label="yours"))
    return offered


def _rest_words(share: float) -> str:
    return f"Rest on land, recovering {rounded(100 * share)}%" if share else "No rest"


def _limit_text(leg: Leg) -> str:
    return number_text(exact(leg.speed_limit, "Speed limit")) if leg.speed_limit else ""


def _with(state: State, place: int, part: str, value: Any) -> Changes:
    with led_by(f"Leg {place + 1}:"):
        leg = replace(in_hexes(state[LEGS][place], state[RULES]), **{part: value})
        if part == "speed_limit":
            read_speed_limit(leg.speed_limit, state[RULES])
    return {LEGS: spliced(state[LEGS], place, leg)}


def _swapped(legs: tuple[Leg, ...], first: int) -> tuple[Leg, ...] | None:
    if not 0 <= first < len(legs) - 1:
        return None
    return (*legs[:first], legs[first + 1], legs[first], *legs[first + 2 :])


def _work(ui: Screen, cast: Cast) -> Worked:
    rules, sprint = with_towing(cast.rules, ui.state[LEGS]), ui.state[SPRINT]
    legs = [
        replace(leg, modifiers=shared_fields.one_per_group(leg.modifiers, rules))
        for leg in ui.state[LEGS]
    ]
    trips = [journey(member, legs, rules=rules, sprint=sprint) for member in cast.swimmers]
    towing = []
    if any(TOWING in leg.modifiers for leg in legs):
        towing.append("The chance is for the one who tows, and the towed friend shares their fate.")
    if rules is not cast.rules:
        towing.append("Towing isn't in the 2015 rule. You can set your own numbers for it on Tune.")

    def report(cast: Cast) -> Report:
        whole = legs_report(cast, trips)
        return replace(whole, caveats=(*towing, *whole.caveats))

    figure = route(trips, units=cast.units.system)
    cast = replace(cast, rules=rules)
    return Worked(cast, trips, report, figure, sprint=sprint)


IN_LEGS = Scene("A journey", (LEGS, SPRINT), _controls, _work)
