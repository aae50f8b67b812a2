"""The fields that pages share: the rules, the swimmer and their load, the wind and the units."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from swimlab.core.inputs import read_speed_limit
from swimlab.core.load import THINGS, Load, Thing, read_load
from swimlab.core.modifiers import BUILT_IN, Modifier, read_names
from swimlab.core.packed_rules import pack_rules, unpack_rules
from swimlab.core.rules import DEFAULT_RULES, Rules, units_of
from swimlab.core.swimmer import REFERENCE_WEIGHT, Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, WINDS, beaufort
from swimlab.ui.fields import (
    AnyField,
    Changes,
    Data,
    Fields,
    LengthBox,
    LoadBox,
    MeasureBox,
    Menu,
    Slider,
    State,
    TextBox,
    Tick,
    tidied,
)
from swimlab.ui.markup import Content, Html, joined, note, row
from swimlab.ui.screen import Outcome, Screen
from swimlab.words.measures import read_weight
from swimlab.words.numbers import rounded
from swimlab.words.text import capital
from swimlab.words.units import Units, spelled_out


def read_rules(given: object) -> Rules:
    return given if isinstance(given, Rules) else unpack_rules(given)


def _wind_words(force: int) -> str:
    if force > STRONGEST_SWIMMABLE:
        return f"{capital(WINDS[force])} (can only tread water)"
    if force not in LOSS_KEYS:
        return f"{capital(WINDS[force])} (no effect)"
    return capital(WINDS[force])


RULES = Data(
    "rules",
    "Rules",
    DEFAULT_RULES,
    reader=read_rules,
    packer=pack_rules,
    slot="draft",
    undoable=True,
)
_SYSTEM_WORDS = {"metres": "Metres, minutes", "feet": "Feet, minutes", "hexes": "Hexes, rounds"}
UNITS = Menu("units", "Units", "metres", _SYSTEM_WORDS, spelled_out)
WIND = Menu("wind", "Wind", 2, {force: _wind_words(force) for force in range(len(WINDS))}, beaufort)


def units(state: State) -> Units:
    return units_of(state[RULES], state[UNITS])


def with_ticks(names: Iterable[str], state: State) -> tuple[str, ...]:
    """Keep the modifiers that a page can show. One that these rules lack has no tick, and waits."""
    return tuple(name for name in names if name in state[RULES].modifiers)


STRENGTH = Slider("strength", "Strength", 16)
CONSTITUTION = Slider("constitution", "Constitution", 17)
GEAR = {name: Tick(name, modifier.title, False) for name, modifier in BUILT_IN.items()}
OWN_MODIFIERS = Data[tuple[str, ...]](
    "modifiers", "Modifiers", (), reader=read_names, packer=list, shared=with_ticks
)
MODIFIERS: Fields = (*GEAR.values(), OWN_MODIFIERS)

_LOAD_UNITS = {"percent": "% of their limit on land", "pounds": "Pounds"}
LOAD_UNIT = Menu("load_unit", "Unit of load", "percent", _LOAD_UNITS)
LOAD = LoadBox("load", "Load carried", 0.0, menu=LOAD_UNIT)
BODY_WEIGHT = MeasureBox(
    "body_weight",
    "Body weight",
    REFERENCE_WEIGHT,
    unit="lb",
    positive=True,
    units=units,
    reader=lambda given, field, units, bare: read_weight(given, field),
)
CAN_SWIM = Tick("can_swim", "Knows how to swim", True)
_PERCENTILES = {part: f"18/{part % 100:02}" if part else "None" for part in range(101)}
EXCEPTIONAL = Menu("exceptional", "Exceptional Strength", 0, _PERCENTILES, follows=(STRENGTH,))
BURDEN: Fields = (LOAD, LOAD_UNIT, BODY_WEIGHT, EXCEPTIONAL, CAN_SWIM)
SWIMMER: Fields = (STRENGTH, CONSTITUTION, *MODIFIERS, *BURDEN)

SPRINT = Tick("sprint", "Sprints first", True)
SPEED_LIMIT = TextBox(
    "speed_limit",
    "Speed limit",
    "",
    hint="none",
    check=lambda text, state: read_speed_limit(text.strip() or None, state[RULES]),
)
PACE: Fields = (SPRINT, SPEED_LIMIT)
SWIM: Fields = (*SWIMMER, WIND, *PACE)


def hexes(state: State, length: LengthBox) -> float:
    return float(state[length] / units(state).per_hex)


def from_metres(state: State, metres: float) -> float:
    """Give a length in the chosen units."""
    return tidied(metres * units(state).per_hex / units_of(state[RULES], "metres").per_hex)


def one_per_group(names: Iterable[str], rules: Rules) -> tuple[str, ...]:
    """Keep the rules' first of each group: a choice may be older than the rules that group it."""
    names = tuple(names)
    grouped = [m for m in rules.modifiers.values() if m.group and m.name in names]
    first = {modifier.group: modifier for modifier in reversed(grouped)}
    beaten = {modifier.name for modifier in grouped if modifier is not first[modifier.group]}
    return tuple(name for name in names if name not in beaten)


def worn(state: State) -> tuple[str, ...]:
    """Name the modifiers that are ticked."""
    own = one_per_group(with_ticks(state[OWN_MODIFIERS], state), state[RULES])
    return (*(name for name, tick in GEAR.items() if state[tick]), *own)


def load_of(state: State) -> Load:
    return read_load(state[LOAD] or "", bare=state[LOAD_UNIT])


def swimmer(state: State) -> Swimmer:
    return Swimmer(
        state[STRENGTH],
        state[CONSTITUTION],
        exceptional=state[EXCEPTIONAL] if state[STRENGTH] == 18 else 0,
        modifiers=worn(state),
        can_swim=state[CAN_SWIM],
        carrying=load_of(state),
        body_weight=state[BODY_WEIGHT],
    )


def swim_of(state: State, who: Swimmer) -> Swim:
    limit = state[SPEED_LIMIT].strip() or None
    return swim(who, wind=state[WIND], rules=state[RULES], sprint=state[SPRINT], speed_limit=limit)


def converted_lengths(fields: Iterable[AnyField], before: State, after: State) -> Changes:
    """Keep every length as long as it was, and the load as heavy, when their units change."""
    changes: dict[AnyField, float] = {}
    if before[UNITS] != after[UNITS]:
        ratio = units(after).per_hex / units_of(after[RULES], before[UNITS]).per_hex
        changes = {key: tidied(before[key] * ratio) for key in fields if isinstance(key, LengthBox)}
    if before[LOAD_UNIT] != after[LOAD_UNIT] and not isinstance(load := before[LOAD], str):
        pounds_a_percent = swimmer(after).maximum_load / 100
        to_pounds = after[LOAD_UNIT] == "pounds"
        changes[LOAD] = tidied(load * pounds_a_percent if to_pounds else load / pounds_a_percent)
    return changes


def modifier_choices(
    ui: Screen,
    name: str,
    chosen: Sequence[str],
    then: Callable[[tuple[str, ...]], Changes | None],
    *,
    offered: Iterable[Modifier] | None = None,
    before: Content = None,
) -> Html:
    """Show any set of modifiers: a menu for each group, and a tick for each of the rest.

    `name` begins the names of the boxes. `then` turns a new set of names into changes.
    """
    rules = ui.state[RULES]
    chosen = one_per_group(chosen, rules)

    def tick(modifier: Modifier) -> Html:
        others = tuple(each for each in chosen if each != modifier.name)
        box = Tick(f"{name}.{modifier.name}", modifier.title, modifier.name in chosen)
        return ui.entry(box, lambda is_on: then((*others, modifier.name) if is_on else others))

    def menu(group: str, members: Mapping[str, str]) -> Html:
        others = tuple(each for each in chosen if each not in members)
        held = next((each for each in chosen if each in members), "")
        box = Menu(f"{name}.group.{group}", capital(group), held, {"": "None", **members})
        return ui.entry(box, lambda picked: then((*others, picked) if picked else others))

    ticks: list[Html] = []
    groups: dict[str, dict[str, str]] = {}
    for modifier in rules.modifiers.values() if offered is None else offered:
        if modifier.group:
            groups.setdefault(modifier.group, {})[modifier.name] = modifier.title
        else:
            ticks.append(tick(modifier))
    return row(before, ticks, (menu(group, members) for group, members in groups.items()))


def modifier_ticks(
    ui: Screen,
    gear: Mapping[str, Tick] = GEAR,
    own: Data[tuple[str, ...]] = OWN_MODIFIERS,
    *,
    only_own: bool = False,
) -> Html:
    """Show the modifiers of a swimmer who has a field for each of the 2015 rule's."""
    chosen = ui.state[own]  # a program may have put fins among these
    offered = [m for m in ui.state[RULES].modifiers.values() if m.own or m.name in chosen]
    ticks = not only_own and ui.controls(*(gear[name] for name in gear if name not in chosen))
    return modifier_choices(
        ui, own.name, chosen, lambda names: {own: names}, offered=offered, before=ticks
    )


_OUTFITS = {"": "Nothing"} | {
    name: f"{capital(name)} ({rounded(thing.pounds)} lb)"
    for name, thing in THINGS.items()
    if name == "clothes" or thing.kind == "body armour"
}


def wearing_controls(ui: Screen) -> Html:
    """Show a menu of clothes and armour, and a tick for a shield. Both rewrite the load."""
    load = load_of(ui.state)
    things = load.things
    if load.percent:
        things = (Thing("", round(load.percent * swimmer(ui.state).maximum_load / 100, 2)),)
    shields = [thing for thing in things if thing.name.endswith("shield")]
    unshielded = [thing for thing in things if thing not in shields]
    outfit = [t for t in things if t.kind == "body armour" or t.name == "clothes"]
    if not any(thing.name for thing in unshielded):  # a weight alone stands for what is worn
        outfit = [thing for thing in unshielded if thing.pounds]
    rest, chosen = [thing for thing in things if thing not in outfit], ", ".join(map(str, outfit))
    menu = Menu(
        "wearing", "Wearing", chosen, _OUTFITS | {chosen: _OUTFITS.get(chosen, capital(chosen))}
    )
    tick = Tick("shield", "Shield", bool(shields))
    return joined(
        ui.entry(menu, lambda name: {LOAD: [name, *rest]}),
        ui.entry(tick, lambda is_on: {LOAD: [*things, "shield"] if is_on else unshielded}),
    )


def burden_controls(ui: Screen, *, with_exceptional: bool = True) -> Html:
    """Show the load box, with all else that decides whether a swimmer sinks at once."""
    return joined(
        ui.control(LOAD),
        not isinstance(ui.state[LOAD], str) and ui.control(LOAD_UNIT),
        note("Type a weight, or list all that they wear and carry: “leather, 2 daggers, 3 lb”."),
        ui.control(BODY_WEIGHT),
        with_exceptional and ui.state[STRENGTH] == 18 and ui.control(EXCEPTIONAL),
        ui.control(CAN_SWIM),
    )


def load_entry(
    ui: Screen, name: str, label: str, load: Load, then: Callable[[Load], Outcome]
) -> Html:
    """Show one box for the load of a party's member. A number alone keeps the load's unit."""
    box = TextBox(name, label, str(load), hint="nothing")
    return ui.entry(box, lambda text: then(read_load(text, label, bare=load.unit)), bare=True)


def pace_controls(ui: Screen) -> Html:
    why = note("Set a limit to keep pace with a slower friend. It doesn't slow the sprint.")
    return joined(ui.control(SPRINT), ui.control(SPEED_LIMIT, after="hexes a round"), why)


def _suggestion(title: str, speed: int, endurance: int, bonus: int) -> dict[str, Any]:
    numbers = {"speed_percent": speed, "endurance_percent": endurance, "check_bonus": bonus}
    return {"title": title, **numbers}


SUGGESTED = {  # options for `Rules.with_modifier`
    "cold": _suggestion("Cold water", speed=-10, endurance=-50, bonus=-2),
    "trained": _suggestion("Trained", speed=50, endurance=100, bonus=2),
    "towing": _suggestion("Towing", speed=-50, endurance=-50, bonus=0),
    "small": _suggestion("Small", speed=-25, endurance=-25, bonus=0),
}
