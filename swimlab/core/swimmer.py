"""A character, and the load that they carry."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from swimlab.wording.numbers import amount, whole
from swimlab.wording.text import one_line, yes_or_no

GEAR = {"greased": "grease", "fins": "fins", "gills": "gills"}  # each field, and its noun
REFERENCE_WEIGHT = 175
# Maximum load in pounds at the reference weight, for strength 1 to 25. Strength 13 fits the
# author's own examples. The rest are from Maxwell Joslyn's tracker Zingor, and are unconfirmed.
LOAD_FACTORS = (
    *(115, 115, 115, 125, 130, 135, 140, 150, 150, 150, 150, 155, 160),
    *(165, 170, 175, 185, 190, 255, 270, 285, 300, 315, 330, 350),
)


def _strength(value: object) -> int:
    exceptional = isinstance(value, str) and re.fullmatch(
        r"18 *(/ *(\d\d?|100)|\( *(\d\d?|100) *\))", value.strip()
    )
    return 18 if exceptional else _score(value, "Strength")


def _score(value: object, field: str) -> int:
    # As a score, 16/2 is a slip of the hand and not a way to write 8.
    if isinstance(value, str) and "/" in value:
        raise ValueError(f"{field} must be a whole number from 1 to 25, not “{value[:40]}”.")
    return whole(value, field, 1, 25)


FIELD_READERS: dict[str, Callable[[object], Any]] = {
    "strength": _strength,
    "constitution": lambda value: _score(value, "Constitution"),
    "greased": lambda value: yes_or_no(value, "greased"),
    "fins": lambda value: yes_or_no(value, "fins"),
    "gills": lambda value: yes_or_no(value, "gills"),
    "encumbrance_percent": lambda value: amount(value, "Load (encumbrance_percent)"),
    "can_swim": lambda value: yes_or_no(value, "can_swim"),
}


@dataclass(frozen=True)
class Swimmer:
    """A character. Scores run from 1 to 25, and a strength such as "18/76" counts as 18."""

    strength: int
    constitution: int
    _: KW_ONLY
    greased: bool = False
    fins: bool = False
    gills: bool = False
    encumbrance_percent: float = 0
    can_swim: bool = True
    name: str = ""

    def __post_init__(self) -> None:
        for field, read in FIELD_READERS.items():
            object.__setattr__(self, field, read(getattr(self, field)))
        object.__setattr__(self, "name", one_line(self.name, "A name"))

    def __str__(self) -> str:
        extras = [word for word in GEAR if getattr(self, word)]
        text = ", ".join([f"strength {self.strength}, constitution {self.constitution}", *extras])
        return f"{self.name} ({text})" if self.name else text


def traits(swimmer: Swimmer) -> dict[str, Any]:
    """Give all that the rule asks about a swimmer."""
    if not isinstance(swimmer, Swimmer):
        raise ValueError("The swimmer must be a Swimmer, such as sl.Swimmer(16, 17).")
    return {field: getattr(swimmer, field) for field in FIELD_READERS}


def maximum_load(*, strength: int, body_weight: float) -> float:
    """Give the most that a character can carry on land, in pounds."""
    weight = amount(body_weight, "Body weight", positive=True)
    return LOAD_FACTORS[_strength(strength) - 1] * weight / REFERENCE_WEIGHT


def encumbrance_percent(pounds: float, *, strength: int, body_weight: float) -> float:
    """Turn all that is carried, clothes and armour too, into a percentage of maximum load."""
    carried = amount(pounds, "Load in pounds")
    return 100 * carried / maximum_load(strength=strength, body_weight=body_weight)
