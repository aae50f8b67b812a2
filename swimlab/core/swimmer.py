"""A character, and how much they can carry."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass, fields, replace
from functools import partial
from typing import Any

import numpy as np

from swimlab.core.load import Load, Thing, read_load
from swimlab.core.modifiers import BUILT_IN, read_names
from swimlab.core.odds import TOLERANCE, Array, exceeds
from swimlab.core.rules import Rules
from swimlab.words.measures import read_percent, read_weight
from swimlab.words.numbers import exceptional_part, read_score, read_strength, whole
from swimlab.words.text import instance, one_line, quoted, yes_or_no

MAX_MEMBERS = 1000  # of a party
REFERENCE_WEIGHT = 175
# Maximum load in pounds at the reference weight, for strength 1 to 25. Strength 13 fits the
# author's own examples. The rest are from Maxwell Joslyn's tracker Zingor, and are unconfirmed.
LOAD_FACTORS = (
    *(115, 115, 115, 125, 130, 135, 140, 150, 150, 150, 150, 155, 160),
    *(165, 170, 175, 185, 190, 255, 270, 285, 300, 315, 330, 350),
)
EXCEPTIONAL_FACTORS = {50: 200, 75: 210, 90: 220, 99: 230, 100: 240}  # up to 18/50, 18/75, ...
_NEW = (Load(), 0.0)


def read_load_percent(given: object, field: str = "Load (encumbrance_percent)") -> float:
    percent = read_percent(given, field)
    if percent is None:
        raise ValueError(
            f"{quoted(given)} is a weight: give it as pounds, not encumbrance_percent."
        )
    return percent


FIELD_READERS: dict[str, Callable[[object], object]] = {
    "strength": read_strength,
    "constitution": lambda value: read_score(value, "Constitution"),
    **{name: partial(yes_or_no, field=name) for name in BUILT_IN},
    "encumbrance_percent": read_load_percent,
    "can_swim": lambda value: yes_or_no(value, "can_swim"),
    "body_weight": lambda value: read_weight(value, "Body weight", positive=True),
}


@dataclass(frozen=True, repr=False)
class Swimmer:
    """A character. Scores run from 1 to 25. A strength of "18/76" swims as 18, and carries more.

    Give their load in one way: as what they are `carrying`, in `pounds`, or as an
    `encumbrance_percent` of their maximum. `modifiers` names those of the rule set that they have.

    >>> sl.Swimmer(16, 14, carrying="chain mail, shield, 2 daggers").pounds
    37.0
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
    carrying: str | Sequence[str] | Load = ""  # kept as the text of `load`
    exceptional: int = 0  # the 76 of 18/76, and 100 for 18/00
    # The load and its percentage. `dataclasses.replace` hands this back with all three forms of
    # the load, so that a form which has changed can be told from those that were worked out.
    _settled: InitVar[tuple[Load, float]] = _NEW

    def __post_init__(self, _settled: tuple[Load, float]) -> None:
        keep = partial(object.__setattr__, self)
        strength = self.strength
        for field, read in FIELD_READERS.items():
            keep(field, read(getattr(self, field)))
        keep("exceptional", self._exceptional(strength, is_copy=_settled is not _NEW))
        keep("name", one_line(self.name, "A name"))
        names = read_names(self.modifiers)
        keep("modifiers", tuple(name for name in names if name not in BUILT_IN))
        for name in BUILT_IN.keys() & names:
            keep(name, True)
        load = self._one_load(*_settled)
        keep("carrying", str(load))
        keep("pounds", load.pounds)
        keep("encumbrance_percent", self._percent(load))
        keep("_settled", (load, self.encumbrance_percent))

    def _exceptional(self, strength: object, *, is_copy: bool) -> int:
        part = whole(self.exceptional, "Exceptional strength", 0, 100)
        if is_copy and (isinstance(strength, str) or self.strength != 18):
            return exceptional_part(strength)
        if part and (self.strength != 18 or exceptional_part(strength) not in (0, part)):
            raise ValueError(f"exceptional={part} needs Strength 18, not {quoted(strength)}.")
        return part or exceptional_part(strength)

    def _one_load(self, old: Load, old_percent: float) -> Load:
        """Give the load that is new, and refuse two that disagree."""
        loads = [] if self.carrying == str(old) else [read_load(self.carrying)]
        if self.pounds not in (None, old.pounds):
            read_weight(self.pounds, "Load in pounds")
            loads.append(read_load(self.pounds))
        if self.encumbrance_percent != old_percent:
            loads.append(Load(percent=self.encumbrance_percent))
        first, *others = loads or [old if self.pounds == old.pounds else Load()]
        for other in others:
            if not math.isclose(self._percent(first), self._percent(other), rel_tol=TOLERANCE):
                raise ValueError(
                    f"The loads {quoted(str(first))} and {quoted(str(other))} disagree. "
                    "Give only one of carrying, pounds and encumbrance_percent."
                )
        return first

    def _percent(self, load: Load) -> float:
        return load.percent if load.pounds is None else 100 * load.pounds / self.maximum_load

    @property
    def load(self) -> Load:
        """What they carry, however it was given."""
        load: Load = vars(self)["_settled"][0]
        return load

    @property
    def maximum_load(self) -> float:
        """The most that they can carry on land, in pounds."""
        return float(_most_pounds(self, self.strength))

    @property
    def strength_text(self) -> str:
        """Their strength as a player writes it: 16, or 18/76."""
        return f"18/{self.exceptional % 100:02}" if self.exceptional else str(self.strength)

    @property
    def has(self) -> tuple[str, ...]:
        """The names of the modifiers that count. Clothes or armour cancel grease."""
        cancelled = "greased" if self.load.worn else None
        built_in = (name for name in BUILT_IN if getattr(self, name) and name != cancelled)
        return (*built_in, *self.modifiers)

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
        return replace(self, carrying=Load())

    def load_limit(self, rules: Rules) -> float:
        """Give the most that they can swim with, in pounds.

        >>> sl.Swimmer(16, 14).load_limit(sl.Rules())
        8.75
        """
        return self.maximum_load * float(rules["limits.encumbrance_percent"]) / 100

    def to_drop(self, rules: Rules) -> tuple[Thing, ...]:
        """Give the fewest things that they must drop to swim, heaviest first.

        >>> kit = sl.Swimmer(16, 14, carrying="shield, 5 daggers, chain mail")
        >>> [thing.words for thing in kit.to_drop(sl.Rules())]
        ['chain mail', 'a shield']
        """
        left, limit, dropped = self.pounds or 0, self.load_limit(rules), []
        for thing in sorted(self.load.things, key=lambda thing: -thing.pounds / thing.count):
            if exceeds(left, limit) and thing.pounds:
                needed = (left * (1 - TOLERANCE) - limit) / (thing.pounds / thing.count)
                dropped.append(replace(thing, count=min(math.ceil(needed), thing.count)))
                left -= dropped[-1].pounds
        return tuple(dropped)

    def arguments(self) -> dict[str, Any]:
        """Give the fewest arguments that make this character again, as JSON or TOML can hold them.

        >>> sl.Swimmer("18/76", 14, carrying=["helmet"]).arguments()
        {'strength': '18/76', 'constitution': 14, 'carrying': 'helm'}
        """
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        given |= {"exceptional": 0, "carrying": "", "pounds": None, "encumbrance_percent": 0}
        if self.exceptional:
            given["strength"] = self.strength_text
        if self.load.named or self.load.unit == "kg" or len(self.load.things) > 1:
            given["carrying"] = self.carrying
        else:
            given |= {"pounds": self.pounds, "encumbrance_percent": self.load.percent}
        return {f.name: given[f.name] for f in fields(self) if given[f.name] != f.default}

    def describe(self, rules: Rules | None = None) -> str:
        """Say who this is, with the titles that these rules give to an author's modifiers.

        >>> rules = sl.Rules().with_modifier("cold", title="Cold water")
        >>> sl.Swimmer(12, 9, modifiers=["cold"], name="Kit").describe(rules)
        'Kit (Strength 12, Constitution 9, Cold water)'
        """
        titles = {m.name: m.title for m in rules.modifiers.values() if m.own} if rules else {}
        scores = f"Strength {self.strength_text}, Constitution {self.constitution}"
        text = ", ".join([scores, *(titles.get(name, name) for name in self.has)])
        return f"{self.name} ({text})" if self.name else text

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"Swimmer({', '.join(f'{k}={v!r}' for k, v in self.arguments().items())})"


def dressed(swimmer: Swimmer, names: Iterable[str], rules: Rules) -> Swimmer:
    """Add modifiers, each in place of the swimmer's own of its group."""
    added = read_names(names)
    groups = {rules.modifier(name).group for name in added} - {""}
    kept = [name for name in swimmer.modifiers if rules.modifier(name).group not in groups]
    return replace(swimmer, modifiers=(*kept, *added))


def traits(
    swimmer: Swimmer, *, strength: Array = None, constitution: Array = None
) -> dict[str, Array]:
    """Give all that `swim_course` asks about a swimmer, with their own scores or with others."""
    instance(swimmer, Swimmer, "The swimmer", "sl.Swimmer(16, 17)")
    strength = swimmer.strength if strength is None else strength
    load = swimmer.encumbrance_percent
    if swimmer.pounds is not None:  # which are a different share at another strength
        load = 100 * swimmer.pounds / _most_pounds(swimmer, strength)
    return {
        "strength": strength,
        "constitution": swimmer.constitution if constitution is None else constitution,
        "modifiers": dict.fromkeys(swimmer.has, True),
        "encumbrance_percent": load,
        "can_swim": swimmer.can_swim,
    }


def _most_pounds(swimmer: Swimmer, strength: Array) -> Array:
    factors = list(LOAD_FACTORS)
    if exceptional := swimmer.exceptional:
        factors[18 - 1] = next(f for top, f in EXCEPTIONAL_FACTORS.items() if exceptional <= top)
    return np.take(factors, strength - 1) * swimmer.body_weight / REFERENCE_WEIGHT


def maximum_load(*, strength: int, body_weight: float) -> float:
    """Give the most that a character can carry on land, in pounds.

    >>> round(sl.maximum_load(strength=13, body_weight=180))
    165
    """
    return Swimmer(strength, 10, body_weight=body_weight).maximum_load


def encumbrance_percent(pounds: float, *, strength: int, body_weight: float) -> float:
    """Turn all that is carried, clothes and armour too, into a percentage of maximum load.

    >>> sl.encumbrance_percent(8, strength=13, body_weight=175)
    5.0
    """
    carried = read_weight(pounds, "Load in pounds")
    return 100 * carried / maximum_load(strength=strength, body_weight=body_weight)


def names_of(party: tuple[Swimmer, ...]) -> list[str]:
    """Give each member something to be called."""
    if len(party) == 1 and not party[0].name:
        return ["The swimmer"]
    return [member.name or f"Swimmer {place}" for place, member in enumerate(party, start=1)]
