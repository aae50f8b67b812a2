"""A chase: someone else is after the swimmers, or they are after someone else."""

from dataclasses import replace

from swimlab.answers.party import Cast
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.table.chase import chase_of, chases_report, in_order, pursuit
from swimlab.table.scene import Scene, Worked
from swimlab.ui import shared_fields
from swimlab.ui.fields import LengthBox, Slider, State, Tabs
from swimlab.ui.markup import Content
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, WIND, one_per_group, with_ticks

ROLE = Tabs("role", "Who chases whom", "quarry", {"quarry": "We flee", "pursuer": "We give chase"})
HEAD_START = LengthBox("head_start", "Head start", 30, units=shared_fields.units)
STRENGTH = Slider("foe_strength", "Foe's Strength", 14)
CONSTITUTION = Slider("foe_constitution", "Foe's Constitution", 12)
MODIFIERS = replace(shared_fields.OWN_MODIFIERS, name="foe_modifiers")


def _controls(ui: Screen) -> Content:
    # The swimmer's own ticks are on the same page, so these say whose they are.
    offered = [
        replace(each, group=f"foe's {each.group}")
        if each.group
        else replace(each, title=f"Foe: {each.title}")
        for each in ui.state[RULES].modifiers.values()
    ]
    return (
        ui.controls(ROLE, HEAD_START, WIND, STRENGTH, CONSTITUTION),
        shared_fields.modifier_choices(
            ui, MODIFIERS.name, ui.state[MODIFIERS], lambda now: {MODIFIERS: now}, offered=offered
        ),
    )


def _foe(state: State) -> Swimmer:
    worn = one_per_group(with_ticks(state[MODIFIERS], state), state[RULES])
    return Swimmer(state[STRENGTH], state[CONSTITUTION], modifiers=worn, name="The foe")


def _work(ui: Screen, cast: Cast) -> Worked:
    state = ui.state
    flees, lead = state[ROLE] == "quarry", shared_fields.hexes(state, HEAD_START)
    foe, *swims = (
        swim(each, wind=state[WIND], rules=cast.rules) for each in (_foe(state), *cast.swimmers)
    )
    chases = [chase_of(foe, own, lead) if flees else chase_of(own, foe, lead) for own in swims]
    return Worked(
        cast,
        chases,
        lambda cast: chases_report(cast, chases, flees=flees),
        pursuit(chases[in_order(chases, flees=flees)[0]], units=cast.units.system),
        others=(foe.swimmer,),
    )


CHASE = Scene(
    "A chase",
    (ROLE, HEAD_START, WIND, STRENGTH, CONSTITUTION, MODIFIERS),
    _controls,
    _work,
    order="Soonest catch first",
    verdict="Outcome",
)
