"""A river: over it or along it, perhaps above a hazard, and each member's safest plan."""

from swimlab.answers.currents import Crossing, River, crossing_of
from swimlab.answers.party import Cast, swim_with
from swimlab.answers.real_swims import WATERS, Water
from swimlab.core.swimming import Swim
from swimlab.table.river import better_plans, river, river_report
from swimlab.table.river_plan import Plan, as_told, landing_in, plan_of
from swimlab.table.scene import Scene, Worked, pace_fold
from swimlab.ui import shared_fields
from swimlab.ui.fields import Changes, LengthBox, MeasureBox, Menu, State, Tick
from swimlab.ui.markup import Content, Html, note, tag
from swimlab.ui.party_editor import WHO
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import PACE, SPEED_LIMIT, SPRINT, WIND
from swimlab.words.measures import read_speed
from swimlab.words.numbers import exact, typeset
from swimlab.words.text import measured

PLAN = Menu(
    "plan",
    "Plan",
    "straight",
    {
        "straight": "Head straight over",
        "aim": "Aim for a landing place",
        "safest": "Cross by the safest plan",
        "upstream": "Swim upstream",
        "downstream": "Swim downstream",
        "safest_down": "Downstream by the safest plan",
    },
)
OVER, SAFEST = ("straight", "aim", "safest"), ("safest", "safest_down")
WIDTH = LengthBox("width", "Width", 380, units=shared_fields.units)
LANDING = LengthBox("landing", "Land at", 0, signed=True, units=shared_fields.units)
ALONG = LengthBox("along", "Distance", 200, units=shared_fields.units)
CURRENT_UNIT = Menu(
    "current_unit", "Unit of current", "knots", {u: u for u in ("knots", "km/h", "mph", "m/s")}
)
CURRENT = MeasureBox(
    "current", "Current", 1, reader=read_speed, units=shared_fields.units, menu=CURRENT_UNIT
)
HAZARD = Tick("hazard", "A hazard, such as a waterfall, is downstream", False)
HAZARD_AT = LengthBox("hazard_at", "Hazard at", 600, units=shared_fields.units)

OWN_WATER, FALL, METRES_TO_FALL = "Custom", "Above a waterfall", 30
PRESETS = {FALL: Water(30, 2, "knots"), **WATERS}


def _controls(ui: Screen) -> Content:
    state, plan = ui.state, ui.state[PLAN]
    return (
        (_water_menu(ui), ui.control(WIDTH)) if plan in OVER else ui.control(ALONG),
        tag("div.measure", ui.control(CURRENT), ui.control(CURRENT_UNIT, bare=True)),
        ui.controls(WIND, HAZARD),
        state[HAZARD] and ui.control(HAZARD_AT),
        ui.control(PLAN),
        plan == "aim"
        and (
            ui.control(LANDING),
            note("Count downstream from the start: 0 is straight opposite, and −20 is upstream."),
        ),
        plan not in SAFEST and pace_fold(ui),
    )


def _water_menu(ui: Screen) -> Html:
    state = ui.state
    presets = {name: _preset(state, name) for name in PRESETS}
    same = (
        name
        for name, values in presets.items()
        if all(key.text(state[key]) == key.text(value) for key, value in values.items())
    )
    names = {name: name for name in (OWN_WATER, *presets)}
    return ui.entry(Menu("water", "Example", next(same, OWN_WATER), names), presets.get)


def _preset(state: State, name: str) -> Changes:
    water = PRESETS[name]
    return {
        WIDTH: shared_fields.from_metres(state, water.metres),
        CURRENT: water.current,
        CURRENT_UNIT: water.current_unit,
        HAZARD: name == FALL,
        **({HAZARD_AT: shared_fields.from_metres(state, METRES_TO_FALL)} if name == FALL else {}),
    }


def _river(state: State) -> River:
    """Give the river to plan for. On the far bank, any landing will do."""
    current = read_speed(
        state[CURRENT], "Current", shared_fields.units(state), bare=state[CURRENT_UNIT]
    )
    hazard = shared_fields.hexes(state, HAZARD_AT) if state[HAZARD] else None
    if state[PLAN] in OVER:
        return River(shared_fields.hexes(state, WIDTH), current, None, hazard)
    along = shared_fields.hexes(state, ALONG)
    return River(0.0, current, -along if state[PLAN] == "upstream" else along, hazard)


def _chosen(state: State, hasty: list[Swim], water: River) -> list[Crossing] | None:
    """Give what happens by the plan in the boxes, or None if that is each one's safest."""
    if state[PLAN] in SAFEST:
        return None
    if state[PLAN] == "aim":
        water = water._replace(landing=shared_fields.hexes(state, LANDING))
    if state[SPEED_LIMIT].strip() or not state[SPRINT]:
        return [crossing_of(shared_fields.swim_of(state, each.swimmer), water) for each in hasty]
    return [crossing_of(each, water) for each in hasty]


def _work(ui: Screen, cast: Cast) -> Worked:
    state, water = ui.state, _river(ui.state)
    hasty = [
        swim_with(each, (), cast.rules, id(cast.rules), wind=state[WIND]) for each in cast.swimmers
    ]
    plans, chosen = [plan_of(each, water) for each in hasty], _chosen(state, hasty, water)
    crossings = chosen or [plan.crossing for plan in plans]
    better = list(better_plans(plans, crossings).values())
    number, unit = CURRENT.text(state[CURRENT]), state[CURRENT_UNIT]
    flow = measured(number, unit) if unit == "knots" else f"{number} {unit}"
    label = "Use the safest headings from here" if cast.is_party else "Use this plan"
    # A party's plans may each have their own pace, and the card's rolls count that.
    pace = hasty[0] if cast.is_party and not chosen else crossings[0].swim
    return Worked(
        cast,
        crossings,
        lambda cast: river_report(cast, plans, chosen, flow),
        river(crossings, units=cast.units.system, plans=better or None),
        bool(better) and ui.button(label, lambda: _applied(state, better[0]), look="primary"),
        sprint=pace.sprint,
        speed_limit=pace.speed_limit,
    )


def _applied(state: State, plan: Plan) -> Changes:
    """The boxes hold one plan, so a party's members are each left to their own."""
    if state[WHO] == "party" and state[PLAN] != "upstream":
        return {PLAN: "safest" if state[PLAN] in OVER else "safest_down"}
    limit = "" if plan.speed_limit is None else typeset(exact(plan.speed_limit, "Speed limit"))
    pace: Changes = {SPRINT: plan.sprint, SPEED_LIMIT: limit}
    if state[PLAN] not in OVER:
        return pace
    units = shared_fields.units(state)
    if (landing := as_told(plan, units).landing) is None:
        return {**pace, PLAN: "straight"}
    return {**pace, PLAN: "aim", LANDING: landing_in(units, landing)}


RIVER = Scene(
    "A river",
    (PLAN, WIDTH, LANDING, ALONG, CURRENT, CURRENT_UNIT, HAZARD, HAZARD_AT, WIND, *PACE),
    _controls,
    _work,
)
