"""A character, and the load that they carry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import TypedDict

import numpy as np

from swimlab.core.modifiers import BUILT_IN, read_names
from swimlab.core.odds import Array
from swimlab.core.rules import Rules
from swimlab.words.measures import read_load, read_weight
from swimlab.words.numbers import read_score, read_strength
from swimlab.words.text import instance, one_line, quoted, yes_or_no

REFERENCE_WEIGHT = 175
# Maximum load in pounds at the reference weight, for strength 1 to 25. Strength 13 fits the
# author's own examples. The rest are from Maxwell Joslyn's tracker Zingor, and are unconfirmed.
LOAD_FACTORS = (
    *(115, 115, 115, 125, 130, 135, 140, 150, 150, 150, 150, 155, 160),
    *(165, 170, 175, 185, 190, 255, 270, 285, 300, 315, 330, 350),
)


def read_load_percent(given: object, field: str = "Load (encumbrance_percent)") -> float:
    load = read_load(given, field)
    if load.in_pounds:
        raise ValueError(
            f"{quoted(given)} is a weight: give it as pounds, not encumbrance_percent."
        )
    return load.amount


FIELD_READERS: dict[str, Callable[[object], object]] = {
    "strength": read_strength,
    "constitution": lambda value: read_score(value, "Constitution"),
    **{name: partial(yes_or_no, field=name) for name in BUILT_IN},
    "encumbrance_percent": read_load_percent,
    "can_swim": lambda value: yes_or_no(value, "can_swim"),
    "body_weight": lambda value: read_weight(value, "Body weight", positive=True),
}


@dataclass(frozen=True)
class Swimmer:
    """A character. Scores run from 1 to 25, and a strength such as "18/76" counts as 18.

    `modifiers` names those of the rule set that they have. Where a load is given in `pounds`,
    `encumbrance_percent` is worked out from it, from strength and from `body_weight`.

    >>> kit = sl.Swimmer(13, 12, modifiers=["cold", "fins"], pounds=8)
    >>> kit.has, kit.fins, kit.encumbrance_percent
    (('fins', 'cold'), True, 5.0)
    """

    strength: int
    constitution: int
    _: KW_ONLY
    greased: bool = False
    fins: bool = False
    gills: bool = False
    encumbrance_percent: float = 0
    can_swim: bool = True
    name: str = ""
    modifiers: Sequence[str] = ()  # kept as a tuple of the author's own; `has` lists all
    pounds: float | None = None
    body_weight: float = REFERENCE_WEIGHT

    def __post_init__(self) -> None:
        keep = partial(object.__setattr__, self)
        for field, read in FIELD_READERS.items():
            keep(field, read(getattr(self, field)))
        keep("name", one_line(self.name, "A name"))
        names = read_names(self.modifiers)
        keep("modifiers", tuple(name for name in names if name not in BUILT_IN))
        for name in BUILT_IN.keys() & names:
            keep(name, True)
        if self.pounds is not None:
            keep("pounds", read_weight(self.pounds, "Load in pounds"))
            keep("encumbrance_percent", float(self.load_at(self.strength)))

    @property
    def has(self) -> tuple[str, ...]:
        """The names of all their modifiers, the post's first."""
        return (*(name for name in BUILT_IN if getattr(self, name)), *self.modifiers)

    def with_modifiers(self, names: Iterable[str]) -> "Swimmer":
        """Give the same character with these modifiers too.

        >>> sl.Swimmer(12, 12, modifiers=["small"]).with_modifiers(["cold"]).has
        ('cold', 'small')
        """
        return replace(self, modifiers=(*self.modifiers, *read_names(names)))

    def unladen(self) -> "Swimmer":
        """Give the same character with nothing to carry.

        >>> sl.Swimmer(12, 12, pounds=40).unladen() == sl.Swimmer(12, 12)
        True
        """
        return replace(self, pounds=None, encumbrance_percent=0)

    def load_at(self, strength: Array) -> Array:
        """Give the load in percent at other strengths. Only a load in pounds varies."""
        if self.pounds is None:
            return self.encumbrance_percent
        return load_percent(self.pounds, strength, self.body_weight)

    def describe(self, rules: Rules | None = None) -> str:
        """Say who this is, with the titles that these rules give to an author's modifiers.

        >>> rules = sl.Rules().with_modifier("cold", title="Cold water")
        >>> sl.Swimmer(12, 9, modifiers=["cold"], name="Kit").describe(rules)
        'Kit (strength 12, constitution 9, Cold water)'
        """
        titles = {m.name: m.title for m in rules.modifiers.values() if m.own} if rules else {}
        extras = [titles.get(name, name) for name in self.has]
        text = ", ".join([f"strength {self.strength}, constitution {self.constitution}", *extras])
        return f"{self.name} ({text})" if self.name else text

    def __str__(self) -> str:
        return self.describe()


def dressed(swimmer: Swimmer, names: Iterable[str], rules: Rules) -> Swimmer:
    """Add modifiers, each in place of the swimmer's own of its group."""
    added = read_names(names)
    groups = {rules.modifier(name).group for name in added} - {""}
    kept = [name for name in swimmer.modifiers if rules.modifier(name).group not in groups]
    return replace(swimmer, modifiers=(*kept, *added))


class Traits(TypedDict):
    """All that the rule asks about a swimmer, as `swim_course` takes it."""

    strength: Array
    constitution: Array
    modifiers: Mapping[str, Array]
    encumbrance_percent: Array
    can_swim: Array


def traits(swimmer: Swimmer, *, strength: Array = None, constitution: Array = None) -> Traits:
    """Give a swimmer's traits, or those that they would have with other scores."""
    instance(swimmer, Swimmer, "The swimmer", "sl.Swimmer(16, 17)")
    return Traits(
        strength=swimmer.strength if strength is None else strength,
        constitution=swimmer.constitution if constitution is None else constitution,
        modifiers=dict.fromkeys(swimmer.has, True),
        encumbrance_percent=swimmer.load_at(swimmer.strength if strength is None else strength),
        can_swim=swimmer.can_swim,
    )


def load_percent(pounds: Array, strength: Array, body_weight: Array) -> Array:
    return 100 * pounds / _most_pounds(strength, body_weight)


def _most_pounds(strength: Array, body_weight: Array) -> Array:
    return np.take(LOAD_FACTORS, strength - 1) * body_weight / REFERENCE_WEIGHT


def maximum_load(*, strength: int, body_weight: float) -> float:
    """Give the most that a character can carry on land, in pounds.

    >>> round(sl.maximum_load(strength=13, body_weight=180))
    165
    """
    weight = read_weight(body_weight, "Body weight", positive=True)
    return float(_most_pounds(read_strength(strength), weight))


def encumbrance_percent(pounds: float, *, strength: int, body_weight: float) -> float:
    """Turn all that is carried, clothes and armour too, into a percentage of maximum load.

    >>> sl.encumbrance_percent(8, strength=13, body_weight=175)
    5.0
    """
    carried = read_weight(pounds, "Load in pounds")
    return 100 * carried / maximum_load(strength=strength, body_weight=body_weight)


MAX_MEMBERS = 1000


def names_of(party: tuple[Swimmer, ...]) -> list[str]:
    """Give each member something to be called."""
    if len(party) == 1 and not party[0].name:
        return ["The swimmer"]
    return [member.name or f"Swimmer {place}" for place, member in enumerate(party, start=1)]
