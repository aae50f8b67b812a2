"""A swimmer with gear, beside the same swimmer with none."""

from dataclasses import replace

from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.core.tunables import PACES
from swimlab.pages.learn.art import Scene, legend
from swimlab.pages.learn.scenes.scene_fields import GEAR, OWN_MODIFIERS
from swimlab.pages.learn.scenes.stages_scene import side_by_side, tiring
from swimlab.pages.scenario import RULES
from swimlab.pages.shell.fields import Tick
from swimlab.pages.shell.markup import Html, row
from swimlab.pages.shell.screen import Screen
from swimlab.wording.text import capital, listed

SAILOR = Swimmer(12, 12)


def gear_scene(ui: Screen) -> Scene:
    state, rules = ui.state, ui.state[RULES]
    ticked = {name for name, tick in GEAR.items() if state[tick]} | {*state[OWN_MODIFIERS]}
    worn = {name: modifier.noun for name, modifier in rules.modifiers.items() if name in ticked}
    bare, helped, longest = (
        swim(replace(SAILOR, modifiers=list(names)), rules=rules) for names in ((), worn, GEAR)
    )
    title = f"With {listed(worn.values())}" if worn else "Your swimmer"
    words = f"With no gear, {tiring(bare)}."

    def own_tick(name: str) -> Html:
        others = [each for each in state[OWN_MODIFIERS] if each != name]
        tick = Tick(f"{OWN_MODIFIERS.name}.{name}", rules.modifier(name).title, name in ticked)
        return ui.entry(tick, lambda is_on: {OWN_MODIFIERS: others + [name] * is_on})

    return Scene(
        (
            side_by_side({capital(title): helped, "No gear": bare}, longest),
            legend((pace, "") for pace in PACES),
        ),
        f"{title}, {tiring(helped)}. {words}" if worn else f"{words} Tick something to wear.",
        row(ui.control(GEAR[name]) if name in GEAR else own_tick(name) for name in rules.modifiers),
    )
