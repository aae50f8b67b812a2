"""A frozen rule set: every number and reading, and where each came from."""

import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np

from swimlab.core.modifiers import (
    BUILT_IN,
    OWN_PARTS,
    Modifier,
    own_key,
    own_modifier,
    own_quantities,
)
from swimlab.core.odds import Array
from swimlab.core.parameters import (
    COLUMN_KEYS,
    PACES,
    SCORES,
    SPEED_CELLS,
    SPEED_KEYS,
    TUNABLES,
    Entry,
    Origin,
    Saved,
    Tunable,
    Value,
    speed_key,
    value_text,
)
from swimlab.words.numbers import exact
from swimlab.words.table import DataFrame, Table
from swimlab.words.text import one_line, one_of, quoted
from swimlab.words.units import Units

NO_CEILING = 1e100  # a speed at which no check ever falls; infinity would spoil the arithmetic


class SpeedTable(dict[str, Value]):
    """What `read_speeds` gives: cells for `Rules.changed`. They are yours, even if like ours.

    `strengths` are those that the table itself gives, and `notes` say what was left out or filled.
    """

    strengths: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    origins: Mapping[str, Origin] = MappingProxyType({})  # of the cells that we worked out
    unchanged: frozenset[str] = frozenset()  # those that came back with our value and our label


class Rules(Mapping[str, Any]):
    """The 2015 rule, as a mapping from keys to values. `changed` gives a draft.

    Two are equal if all their values are, whatever their names, labels and modifiers' titles.

    >>> rules = sl.Rules()
    >>> rules["endurance.sustained"], rules.label("endurance.sustained")
    (Fraction(20, 1), 'stated')
    """

    def __init__(self) -> None:
        self._name = ""
        self._modifiers = BUILT_IN
        self._given: dict[str, Entry] = {}  # all that isn't simply the default

    def _copy(self) -> "Rules":
        draft = Rules()
        draft._name, draft._modifiers = self._name, dict(self._modifiers)
        draft._given = dict(self._given)
        for key in self._evidently_scaled:
            draft._put(key, self[key], self._given[key].origin or "scaled")
        return draft

    def _put(self, key: str, value: Value | None, origin: Origin | None = None) -> None:
        """Set a value of a draft that is still being made. None is the default, with our label."""
        origin = origin if key in SPEED_KEYS else None
        self._given[key] = Entry(value, "assumed" if origin == "filled" else "yours", origin)
        if value is None:
            del self._given[key]

    @property
    def name(self) -> str:
        return self._name

    @property
    def yours(self) -> dict[str, Value]:
        """The values that a user has changed or imported."""
        return {key: self[key] for key in self if self.label(key) == "yours"}

    @property
    def modifiers(self) -> Mapping[str, Modifier]:
        """Every modifier by name: those of the 2015 rule, then the author's own."""
        return MappingProxyType(self._modifiers)

    def modifier(self, name: str) -> Modifier:
        """Give one modifier, or refuse its name."""
        return self._modifiers[one_of(name, self._modifiers, "modifier")]

    def tunable(self, key: str) -> Tunable:
        """Give a key's declaration: its title, group, unit, range and so on.

        >>> sl.Rules().tunable("checks.die").title
        'Check die'
        """
        return self._parameters[key if key in self else one_of(key, self._parameters, "key")]

    def label(self, key: str) -> str:
        """Say where a value came from: stated, inferred, assumed or yours."""
        declared = self.tunable(key)
        return self._given.get(declared.key, declared).label

    def is_guess(self, key: str) -> bool:
        """Say whether a value is assumed, or a multiple of one that is.

        >>> faster = sl.Rules().scaled("sprint", 2)
        >>> faster.label("speeds.10.sprint"), faster.is_guess("speeds.10.sprint")
        ('yours', True)
        """
        declared = self.tunable(key)
        entry = self._given.get(declared.key)
        from_ours = bool(entry and entry.origin) or declared.key in self._evidently_scaled
        return self.label(key) == "assumed" or (from_ours and declared.label == "assumed")

    def changed(self, changes: Mapping[str, object], *, name: str | None = None) -> "Rules":
        """Give a new rule set with these values. This one stays as it is.

        A speed that is given here is yours, even if it is the same as our guess.

        >>> sl.Rules().changed({"checks.die": 12}, name="Harsh")
        Rules().changed({'checks.die': '12'}, name='Harsh')
        """
        if not isinstance(changes, Mapping):
            raise ValueError('Changes must be a mapping, such as {"checks.die": 12}.')
        draft = self._copy()
        if name is not None:
            draft._name = one_line(name, "A rule set's name")
        for key, given in changes.items():
            declared = self.tunable(key)
            value = declared.read(given)
            is_default = value == declared.default
            if isinstance(changes, SpeedTable):
                origin = changes.origins.get(key)
                is_ours = is_default and (origin == "filled" or key in changes.unchanged)
                draft._put(declared.key, None if is_ours else value, origin)
            elif declared.key in SPEED_KEYS and declared.label == "assumed":
                draft._put(declared.key, value)
            elif is_default or value != self[key]:
                draft._put(declared.key, None if is_default else value)
        return draft

    def restored(self, keys: Iterable[str], baseline: "Rules") -> "Rules":
        """Give these keys the baseline's values and labels.

        A number of a modifier that the baseline lacks becomes 0.

        >>> sl.Rules().changed({"checks.die": 12}).restored(["checks.die"], sl.Rules())
        Rules()
        """
        draft, source = self._copy(), or_default(baseline)._copy()
        for key in (self.tunable(key).key for key in keys):
            draft._put(key, None)
            if key in source._given:
                draft._given[key] = source._given[key]
        return draft

    def scaled(self, pace: str, factor: object) -> "Rules":
        """Multiply one column of the speed table. What was our guess stays one: see `is_guess`.

        >>> sl.Rules().scaled("exhausted", 1.5)["speeds.3.exhausted"]
        Fraction(1, 1)
        """
        draft, times = self._copy(), exact(factor, "The factor")
        for key in SPEED_CELLS[one_of(pace, PACES, "pace")]:
            value = TUNABLES[key].read((self[key] * times).limit_denominator(10**6))
            origin = self._given[key].origin if key in self._given else "scaled"
            is_ours_again = origin == "scaled" and value == TUNABLES[key].default
            draft._put(key, None if is_ours_again else value, origin)
        return draft

    def with_modifier(
        self,
        name: str,
        *,
        title: str | None = None,
        speed_percent: object = 0,
        endurance_percent: object = 0,
        check_bonus: object = 0,
        gap_percent: object = 0,
        extra_tries: object = 0,
        in_sprint: bool = True,
        group: str | None = None,
    ) -> "Rules":
        """Add a modifier of your own. One of the same name is replaced whole, in its place.

        `gap_percent` lengthens the gap between checks, and `extra_tries` gives second chances.
        With `in_sprint` off it leaves the sprint alone. A swimmer has at most one of a `group`.

        >>> cold = sl.Rules().with_modifier("cold", title="Cold water", endurance_percent=-50)
        >>> sl.swim(sl.Swimmer(12, 12, modifiers=["cold"]), rules=cold).reach(1)
        146.0
        """
        same = str(name).strip().lower()
        others = [m for m in self._modifiers.values() if not (m.own and m.name == same)]
        modifier = own_modifier(name, title, others, group=group, in_sprint=in_sprint)
        draft = self._copy()
        draft._modifiers[modifier.name] = modifier
        numbers = (speed_percent, endurance_percent, check_bonus, gap_percent, extra_tries)
        for declared, given in zip(own_quantities(modifier), numbers, strict=True):
            draft._put(declared.key, declared.read(given))
        return draft

    def without_modifier(self, name: str) -> "Rules":
        """Remove a modifier of your own.

        >>> sl.Rules().with_modifier("cold").without_modifier("cold")
        Rules()
        """
        modifier, draft = self.modifier(name), self._copy()
        if not modifier.own:
            raise ValueError(
                f"{quoted(modifier.name)} is part of the 2015 rule, and can't be removed. "
                f"Set {modifier.keys[0]} to 0 instead."
            )
        del draft._modifiers[modifier.name]
        for key in modifier.keys:
            draft._put(key, None)
        return draft

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the rule file. A failure leaves the old file whole."""
        from swimlab.words.files import write_text  # files are slow to load, and a swim needs none

        write_text(path, self.to_toml())

    def to_toml(self) -> str:
        """Give the text of the rule file."""
        from swimlab.core import rule_file

        entries = {key: Entry(self[key], self.label(key)) for key in self} | given_entries(self)
        modifiers = {modifier.name: options_of(modifier) for modifier in own_modifiers(self)}
        return rule_file.write(Saved(self.name, modifiers, entries))

    @staticmethod
    def load(source: str | bytes | os.PathLike[str]) -> "Rules":
        """Read a saved rule set from a path, or from the file's text or bytes.

        >>> sl.Rules.load(sl.Rules().changed({"checks.die": 12}).to_toml())
        Rules().changed({'checks.die': '12'})
        """
        from swimlab.core import rule_file

        return from_saved(rule_file.read(source))

    def to_frame(self) -> DataFrame:
        """Give every number, speed and reading, with its label, indexed by key.

        >>> sl.Rules().to_frame().loc["checks.die"].tolist()
        [20, 'inferred']
        """
        rows = [(key, _cell(self[key]), self.label(key)) for key in self]
        return Table(("key", "value", "label"), rows).to_frame(index="key")

    def changes(self, baseline: "Rules | None" = None) -> DataFrame:
        """Give each value that differs from the baseline's, or the 2015 rule's, indexed by key.

        A modifier's value is None on the side that lacks it.

        >>> sl.Rules().changed({"checks.die": 12}).changes().to_dict("index")
        {'checks.die': {'old': 20, 'new': 12}}
        """
        old, new = or_default(baseline)._settings, self._settings
        keys = [key for key in new | old if old.get(key) != new.get(key)]
        rows = [(key, _cell(old.get(key)), _cell(new.get(key))) for key in keys]
        return Table(("key", "old", "new"), rows).to_frame(index="key")

    def _repr_html_(self) -> str:
        rows = []
        for key in differences(self, DEFAULT_RULES):
            declared, old = self.tunable(key), DEFAULT_RULES.get(key)
            if old is not None or self[key]:
                was = "none" if old is None else declared.describe(old)
                rows.append((declared.title, was, declared.describe(self[key])))
        headings = ("What changes", "The 2015 rule", self.name or "These rules")
        return Table(headings if rows else ["The 2015 rule, with no changes"], rows)._repr_html_()

    def get(self, key: str, default: object = None) -> Any:
        """Give a key's value, or `default` if there is no such key."""
        return self._values.get(str(key).strip().lower(), default)

    def __getitem__(self, key: str) -> Any:
        return self._values[key if key in self else self.tunable(key).key]

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and key in self._parameters

    def __iter__(self) -> Iterator[str]:
        return iter(self._parameters)

    def __len__(self) -> int:
        return len(self._parameters)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Rules):
            return self._settings == other._settings
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._floats.items()))

    def __repr__(self) -> str:
        text = "Rules()"
        for modifier in own_modifiers(self):
            options = [f"{option}={value!r}" for option, value in options_of(modifier).items()]
            text += f".with_modifier({modifier.name!r}, {', '.join(options)})"
        changes = {key: value_text(entry.value) for key, entry in given_entries(self).items()}
        if self.name:
            return f"{text}.changed({changes}, name={self.name!r})"
        return f"{text}.changed({changes})" if changes else text

    @cached_property
    def _parameters(self) -> dict[str, Tunable]:
        own = own_modifiers(self)
        return TUNABLES | {number.key: number for m in own for number in own_quantities(m)}

    @cached_property
    def _values(self) -> dict[str, Value]:
        defaults = {key: declared.default for key, declared in self._parameters.items()}
        return defaults | {key: entry.value for key, entry in self._given.items()}

    @cached_property
    def _settings(self) -> dict[str, object]:
        """All that bears on a swim: the values, and the options of the author's modifiers."""
        settings: dict[str, object] = dict(self._values)
        for modifier in own_modifiers(self):
            settings[own_key(modifier.name, "group")] = modifier.group.casefold()
            settings[own_key(modifier.name, "in_sprint")] = modifier.in_sprint
        return settings

    @cached_property
    def _evidently_scaled(self) -> frozenset[str]:
        """The cells of a column that is mostly one multiple of ours, however it got here."""
        found: list[str] = []
        for cells in SPEED_CELLS.values():
            ratios = {
                key: f"{float(self[key]) / float(TUNABLES[key].default):.6g}"
                for key in cells
                if key in self._given
            }
            counts = Counter(ratios.values())
            found += [key for key, ratio in ratios.items() if counts[ratio] > len(cells) / 2]
        return frozenset(found)

    @cached_property
    def _known_speeds(self) -> dict[str, dict[int, float]]:
        """For each pace, the speeds that are no guess of ours, by strength."""
        return {
            pace: {s: float(self[key]) for s, key in enumerate(keys, 1) if not self.is_guess(key)}
            for pace, keys in SPEED_CELLS.items()
        }

    @cached_property
    def _floats(self) -> dict[str, Any]:
        return {k: float(v) if isinstance(v, Fraction) else v for k, v in self._values.items()}

    @cached_property
    def _speeds(self) -> dict[str, Array]:
        return {p: np.array([self._floats[key] for key in SPEED_CELLS[p]]) for p in PACES}


DEFAULT_RULES = Rules()


def own_modifiers(rules: Rules) -> list[Modifier]:
    return [modifier for modifier in rules.modifiers.values() if modifier.own]


def _cell(value: object) -> object:
    """Give a value as pandas can work with it."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value


def options_of(modifier: Modifier) -> dict[str, Any]:
    """Give the options of `Rules.with_modifier` that aren't numbers, but for the usual ones."""
    options: dict[str, Any] = {"title": modifier.title}
    if modifier.group:
        options["group"] = modifier.group
    if not modifier.in_sprint:
        options["in_sprint"] = False
    return options


def with_options(rules: Rules, name: str, **options: Any) -> Rules:
    """Change the title, group or in_sprint of an author's modifier, and keep its numbers."""
    modifier = rules.modifier(name)
    numbers = {part: rules[key] for part, key in zip(OWN_PARTS, modifier.keys, strict=True)}
    return rules.with_modifier(name, **(options_of(modifier) | options), **numbers)


def given_entries(rules: Rules) -> dict[str, Entry]:
    """Give what has to be saved: the values that aren't simply ours, in the rules' order."""
    entries = {}
    for key, declared in rules._parameters.items():
        is_idle = declared.optional and rules[key] == declared.default
        if (key in rules._given or key not in TUNABLES) and not is_idle:
            origin = rules._given[key].origin if key in rules._given else None
            if origin == "scaled" and key in rules._evidently_scaled:
                origin = None  # it can be told again from the values alone
            entries[key] = Entry(rules[key], rules.label(key), origin)
    return entries


def from_saved(saved: Saved) -> Rules:
    """Put saved values back, with their labels."""
    rules = Rules().changed({}, name=saved.name)
    for name, options in saved.modifiers.items():
        rules = rules.with_modifier(name, **options)
    draft = rules._copy()
    for key, entry in saved.entries.items():
        declared = rules.tunable(key)
        value = declared.read(entry.value)
        # A value edited in the file is the user's, whatever label was left beside it.
        if value != declared.default or entry.label == "yours" or entry.origin:
            draft._put(declared.key, value, entry.origin)
    return draft


def or_default(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise ValueError("rules must be a Rules, such as sl.Rules() or sl.Rules.load(path).")
    return DEFAULT_RULES if rules is None else rules


def units_of(rules: Rules, system: str) -> Units:
    return Units(system, rules._floats["units.hex_feet"], rules._floats["units.round_seconds"])


def guessed_strengths(rules: Rules) -> list[int]:
    """List the rows of the speed table that still hold a guess of ours."""
    return [s for s in SCORES if any(s not in known for known in rules._known_speeds.values())]


def differences(rules: Rules, baseline: Rules) -> list[str]:
    """List the keys whose values differ. One side may lack those of an author's modifier."""
    keys = dict.fromkeys([*rules, *baseline])
    return [key for key in keys if rules.get(key) != baseline.get(key)]


class Numbers:
    """A rule set as floats. `trials` puts arrays in place of some, to try many values at once.

    A trial under `speeds.sprint`, `speeds.sustained` or `speeds.exhausted` scales that column.

    >>> Numbers(sl.Rules(), {"speeds.sprint": np.array([1, 2])}).speed("sprint", 9).tolist()
    [6.0, 12.0]
    """

    def __init__(self, rules: Rules, trials: Mapping[str, Array] | None = None) -> None:
        self.rules = rules
        self._trials = {}
        for key, trial in (trials or {}).items():
            known = key if key in COLUMN_KEYS.values() else rules.tunable(key).key
            self._trials[known] = float(trial) if isinstance(trial, Fraction) else trial

    def __getitem__(self, key: str) -> Array:
        return self._trials[key] if key in self._trials else self.rules._floats[key]

    def speed(self, pace: str, strength: Array) -> Array:
        speeds, cells = self.rules._speeds[pace][np.asarray(strength) - 1], SPEED_CELLS[pace]
        for key, trial in self._trials.items():
            if key in cells:
                speeds = np.where(strength == cells.index(key) + 1, trial, speeds)
        return speeds * self._trials.get(COLUMN_KEYS[pace], 1)


def speed_bounds(rules: Rules, strengths: Iterable[int]) -> tuple[Numbers, Numbers]:
    """Give these rows at the slowest, and the fastest, that the lost table can have said.

    We take it that a stronger swimmer was never slower, and nobody under the minimum speed.
    Our own guess is always between the two.
    """
    slowest, fastest = {}, {}
    for strength, (pace, known) in itertools.product(strengths, rules._known_speeds.items()):
        key = speed_key(strength, pace)
        below = [known[s] for s in known if s <= strength] or [rules["limits.minimum_speed"]]
        above = [known[s] for s in known if s >= strength] or [NO_CEILING]
        slowest[key], _, fastest[key] = sorted(map(float, (below[-1], above[0], rules[key])))
    return Numbers(rules, slowest), Numbers(rules, fastest)
