"""The controls that several pages use. Each has a `value`, and links carry it as JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as w
import traitlets

from swimlab.core.rules import DEFAULT_RULES, Imported, Rules
from swimlab.core.swimmer import GEAR
from swimlab.core.tunables import value_text
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, WINDS
from swimlab.wording.units import SYSTEMS


class Held(traitlets.HasTraits):
    """State with no widget of its own, such as a pinned swimmer."""

    value = traitlets.Any()

    def __init__(self, value: object) -> None:
        super().__init__(value=value)


class HeldRules(traitlets.HasTraits):
    # Equal rule sets may differ in name or labels, so the pair is what counts as a change.
    _pair = traitlets.Tuple()

    def __init__(self) -> None:
        super().__init__()
        self.value = DEFAULT_RULES

    @property
    def value(self) -> Rules:
        rules: Rules = self._pair[1]
        return rules

    @value.setter
    def value(self, rules: Rules) -> None:
        self._pair = (rules_state(rules), rules)

    @property
    def state(self) -> Any:
        return self._pair[0]


def rules_state(rules: Rules) -> dict[str, Any]:
    return {"name": rules.name, "yours": {k: value_text(v) for k, v in rules.yours.items()}}


def rules_from(state: Mapping[str, Any]) -> Rules:
    return Rules().changed(Imported(state["yours"]), name=state["name"])


def slider(label: str, value: int, lowest: int = 1, highest: int = 25, step: int = 1) -> Any:
    return w.IntSlider(value, min=lowest, max=highest, step=step, description=label)


def number(label: str, value: float) -> Any:
    return w.FloatText(value, description=label)


def typed(label: str, hint: str = "") -> Any:
    return w.Text(description=label, placeholder=hint, continuous_update=False)


def tick(label: str, value: bool = False) -> Any:
    return w.Checkbox(value, description=label, indent=False)


def choice(label: str, options: Iterable[Any], **settings: Any) -> Any:
    return w.Dropdown(description=label, options=list(options), **settings)


def tabs(options: Iterable[Any], **settings: Any) -> Any:
    return w.ToggleButtons(options=list(options), **settings)


def scores(strength: int = 16, constitution: int = 17) -> dict[str, Any]:
    return {
        "strength": slider("Strength", strength),
        "constitution": slider("Constitution", constitution),
    }


def gear() -> dict[str, Any]:
    return {name: tick(name.capitalize()) for name in GEAR}


def wind(value: int) -> Any:
    def remark(force: int) -> str:
        if force > STRONGEST_SWIMMABLE:
            return " (helpless)"
        return "" if force in LOSS_KEYS else " (no effect)"

    names = [(name.capitalize() + remark(force), force) for force, name in enumerate(WINDS)]
    return choice("Wind", names, value=value)


def units() -> Any:
    names = ("Metres, minutes", "Feet, minutes", "Hexes, rounds")
    return choice("Units", zip(names, SYSTEMS, strict=True))


def speed_limit() -> Any:
    return typed("Speed limit (hexes a round)", "none, or such as 2/3")


class Setting:
    """Lets a view set any attribute of a widget, such as its description."""

    def __init__(self, widget: Any, attribute: str) -> None:
        self._widget, self._attribute = widget, attribute

    @property
    def value(self) -> Any:
        return getattr(self._widget, self._attribute)

    @value.setter
    def value(self, value: Any) -> None:
        setattr(self._widget, self._attribute, value)
