"""A field is declared once. Its control, its validation, links and memory all come from that."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from swimlab.core.load import read_load
from swimlab.words.files import MAX_BYTES
from swimlab.words.measures import SPEEDS, read_length
from swimlab.words.numbers import amount, exact, rounded, whole
from swimlab.words.text import listed, quoted, yes_or_no
from swimlab.words.units import Units

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    """A value that a page keeps. `name` is its name in links, in memory and in `.controls`."""

    name: str
    label: str
    default: T
    _: KW_ONLY
    slot: str = ""  # where the browser remembers it for later visits
    linked: bool = True
    shared: Callable[[T, "State"], T] = lambda value, state: value  # what a link may hold of it
    undoable: bool = False
    follows: "Fields" = ()  # it goes back to its default when one of these changes
    check: Callable[[T, "State"], object] | None = None  # raises if it doesn't suit other fields

    def read(self, given: object) -> T:
        """Take a value, its JSON or what was typed, or raise a ValueError that names the field."""
        raise NotImplementedError

    def entered(self, given: object, state: "State") -> "Changes":
        """Give the changes that an entry makes. “8 lb” also sets the menu of units beside it."""
        return {self: self.read(given)}

    def pack(self, value: T) -> object:
        """Give the value as JSON data."""
        return value

    def text(self, value: T) -> str:
        return str(value)


AnyField: TypeAlias = Field[Any]
Fields: TypeAlias = tuple[AnyField, ...]
Changes: TypeAlias = Mapping[Any, object]  # by field. A mapping's keys can't be of subclasses


@dataclass(frozen=True, eq=False)
class Slider(Field[int]):
    lowest: int = 1
    highest: int = 25
    step: int = 1

    def read(self, given: object) -> int:
        return whole(given, self.label, self.lowest, self.highest)


@dataclass(frozen=True, eq=False)
class FineSlider(Field[float]):
    lowest: float = 0
    highest: float = 1
    step: float = 0.1

    def read(self, given: object) -> float:
        if self.lowest <= (value := float(exact(given, self.label))) <= self.highest:
            return value
        raise ValueError(
            f"{self.label} must be from {self.lowest:g} to {self.highest:g}, not {quoted(given)}."
        )

    def pack(self, value: float) -> object:
        return float(value)

    def text(self, value: float) -> str:
        return f"{value:g}"


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberBox(Field[float]):
    """A typed amount, 0 or more unless it is `signed` or must be `positive`."""

    unit: str = ""
    signed: bool = False
    positive: bool = False

    def read(self, given: object) -> float:
        return amount(given, self.label, signed=self.signed, positive=self.positive)

    def pack(self, value: float) -> object:
        return float(value)

    def text(self, value: float) -> str:
        return _number_text(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class LengthBox(NumberBox):
    """A length, kept in the chosen `units` and converted when they change. Any may be typed."""

    units: Callable[["State"], Units]

    def entered(self, given: object, state: "State") -> Changes:
        if not isinstance(given, str):
            return super().entered(given, state)
        units = self.units(state)
        hexes = read_length(given, self.label, units, signed=self.signed)
        return {self: self.read(tidied(hexes * units.per_hex))}


@dataclass(frozen=True, eq=False, kw_only=True)
class MeasureBox(NumberBox):
    """A time, speed or weight, which may be typed in any unit and is kept in its own.

    A speed's unit is on its `menu`, and typing another of the menu's units chooses that.
    """

    reader: Callable[..., float]  # read_time or read_speed, or one that takes the same
    units: Callable[["State"], Units]
    menu: "Menu[str] | None" = None

    def entered(self, given: object, state: "State") -> Changes:
        if not isinstance(given, str):
            return super().entered(given, state)
        read = partial(self.reader, field=self.label, units=self.units(state))
        unit = state[self.menu] if self.menu else self.unit
        value, beside = read(given, bare=unit), {}
        if self.menu:
            _, typed = SPEEDS.parts(given, self.label, unit)[0]
            unit = next((each for each in self.menu.options if SPEEDS.unit(each) == typed), unit)
            beside = {self.menu: unit}
        return {self: self.read(tidied(value / read(1, bare=unit))), **beside}


@dataclass(frozen=True, eq=False, kw_only=True)
class LoadBox(Field[float | str]):
    """A number in the "percent" or "pounds" of its `menu`, or else the text of some things."""

    menu: "Menu[str]"
    hint: str = "chain mail, 3 lb"

    def read(self, given: object) -> float | str:
        return State(self.entered(given, State()))[self]

    def entered(self, given: object, state: "State") -> Changes:
        load = read_load(given, self.label, bare=state[self.menu])
        if load.named or load.unit == "kg":
            return {self: str(load), self.menu: "pounds"}
        if load.pounds is not None:
            return {self: load.pounds, self.menu: "pounds"}
        return {self: load.percent, self.menu: "percent"} if load else {self: 0.0}

    def text(self, value: float | str) -> str:
        if isinstance(value, str):
            return value
        return _number_text(value) if value else ""


def _number_text(value: float) -> str:
    if value != round(value, 4):  # it was converted, and nobody wants all its digits
        value = round(value) if abs(value) >= 1000 else float(f"{value:.4g}")
    return rounded(value, 4).replace(",", "")


def tidied(value: float) -> float:
    """Take off the error of converting there and back, so that 700 m is 700 m."""
    short = round(value, 4)
    return float(short if math.isclose(short, value) else value)


@dataclass(frozen=True, eq=False, kw_only=True)
class TextBox(Field[str]):
    hint: str = ""
    lines: int = 1

    def read(self, given: object) -> str:
        if not isinstance(given, str):
            raise ValueError(f"{self.label} must be text, not {quoted(given)}.")
        if len(given) > MAX_BYTES:
            raise ValueError("That is over the limit of 1 MB.")
        return given


@dataclass(frozen=True, eq=False)
class Tick(Field[bool]):
    def read(self, given: object) -> bool:
        return yes_or_no(given, self.label)

    def text(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True, eq=False)
class Menu(Field[T]):
    options: Mapping[T, str] = field(default_factory=dict)  # each value, and its words
    other_names: Callable[[str], object] = str  # reads what a program may give in their place

    def read(self, given: object) -> T:
        given = self.other_names(given) if isinstance(given, str) else given
        for option in self.options:
            if option == given:
                return option
        some = listed(map(quoted, list(self.options)[:15]), "or")
        raise ValueError(f"{self.label} must be {some}, not {quoted(given)}.")

    def text(self, value: T) -> str:
        return self.options[value]


@dataclass(frozen=True, eq=False)
class Tabs(Menu[T]):
    """A menu that shows all its choices."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Data(Field[T]):
    """A value with no control of its own, such as a list of goals."""

    reader: Callable[[object], T]
    packer: Callable[[T], object] = lambda value: value
    modifiers_in: Callable[[T], Iterable[str]] = lambda value: ()  # the names that it uses

    def read(self, given: object) -> T:
        return self.reader(given)

    def pack(self, value: T) -> object:
        return self.packer(value)


def is_typed(key: AnyField) -> bool:
    """Say whether a field has a box, which can hold a bad entry."""
    return isinstance(key, NumberBox | LoadBox | TextBox)


def each_of(given: object, read: Callable[[object], T], most: int, what: str) -> tuple[T, ...]:
    """Read a list for a `Data` field."""
    if not isinstance(given, list | tuple):
        raise ValueError(f"The {what} must be a list, not {quoted(given)}.")
    if len(given) > most:
        raise ValueError(f"There can be at most {most:,} {what}.")
    return tuple(map(read, given))


# Every edit compares and saves the whole tab, and an author's drafts are slow to pack again.
_LAST_PACKED: dict[AnyField, deque[tuple[object, object]]] = defaultdict(lambda: deque(maxlen=4))


def _packed(key: AnyField, value: object) -> object:
    for old, data in _LAST_PACKED[key]:
        if old is value:
            return data
    _LAST_PACKED[key].appendleft((value, data := key.pack(value)))
    return data


@dataclass(frozen=True, eq=False)
class State:
    """Every field's value, frozen. One that was never set has its default."""

    values: Changes = field(default_factory=dict)

    def __getitem__(self, key: Field[T]) -> T:
        value: Any = self.values.get(key, key.default)
        return value  # type: ignore[no-any-return]

    def __or__(self, changes: Changes) -> "State":
        return State({**self.values, **changes})

    def differs(self, other: "State", key: AnyField) -> bool:
        # Packed, since equal rule sets may still differ in name or labels.
        mine, theirs = self[key], other[key]
        return mine is not theirs and _packed(key, mine) != _packed(key, theirs)

    def packed(self, keys: Iterable[AnyField]) -> dict[str, object]:
        """Give JSON data, whose parts may be shared with earlier calls and mustn't be changed."""
        return {key.name: _packed(key, self[key]) for key in keys}

    def problem(self, key: AnyField) -> str:
        """Say why a field's value doesn't suit the others, if it doesn't."""
        try:
            if key.check:
                key.check(self[key], self)
        except ValueError as error:
            return str(error)
        return ""
