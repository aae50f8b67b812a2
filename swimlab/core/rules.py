"""A frozen rule set: every number and reading, and where each came from."""

import os
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swimlab.core import rule_file
from swimlab.core.tunables import (
    PACES,
    SCORES,
    SPEED_KEYS,
    TUNABLES,
    Value,
    speed_key,
    tunable,
    value_text,
)
from swimlab.wording.files import Source, read_text, write_text
from swimlab.wording.numbers import exact
from swimlab.wording.text import one_line, one_of
from swimlab.wording.units import Units


class Imported(dict[str, Value]):
    """Values that a user brought: each is theirs, even where it equals the default."""

    notes: tuple[str, ...] = ()


class Rules(Mapping[str, Any]):
    """The default rule. `changed` gives a draft. Two are equal if all their values are."""

    def __init__(self) -> None:
        self._yours: dict[str, Value] = {}
        self._name = ""

    @property
    def name(self) -> str:
        return self._name

    @property
    def yours(self) -> dict[str, Value]:
        """The values that a user has changed or imported."""
        return {key: self._yours[key] for key in TUNABLES if key in self._yours}

    def label(self, key: str) -> str:
        """Say where a value came from: stated, inferred, assumed or yours."""
        declared = tunable(key)
        return "yours" if declared.key in self._yours else declared.label

    def changed(self, changes: Mapping[str, object], *, name: str | None = None) -> "Rules":
        """Give a new rule set with these values. This one stays as it is."""
        if not isinstance(changes, Mapping):
            raise ValueError('Changes must be a mapping, such as {"checks.die": 12}.')
        draft = Rules()
        draft._name = self._name if name is None else one_line(name, "A rule set's name")
        draft._yours = dict(self._yours)
        for key, given in changes.items():
            declared = tunable(key)
            value = draft._yours[declared.key] = declared.read(given)
            if value == declared.default and not isinstance(changes, Imported):
                del draft._yours[declared.key]
        return draft

    def restored(self, keys: Iterable[str], baseline: "Rules") -> "Rules":
        """Give these keys the baseline's values and labels."""
        defaults = {tunable(key).key: tunable(key).default for key in keys}
        theirs = Imported({key: value for key, value in baseline.yours.items() if key in defaults})
        return self.changed(defaults).changed(theirs)

    def scaled(self, pace: str, factor: object) -> "Rules":
        """Multiply one column of the speed table."""
        keys = [speed_key(strength, one_of(pace, PACES, "pace")) for strength in SCORES]
        times = exact(factor, "The factor")
        return self.changed({key: (self[key] * times).limit_denominator(10**6) for key in keys})

    def save(self, path: str | os.PathLike[str]) -> None:
        write_text(path, self.to_toml())

    def to_toml(self) -> str:
        return rule_file.write(self.name, {key: (self[key], self.label(key)) for key in self})

    @staticmethod
    def load(source: Source) -> "Rules":
        """Read a saved rule set from a path, or from the file's text or bytes."""
        name, entries = rule_file.read(read_text(source))
        # A value edited in the file is the user's, whatever label was left beside it.
        values = {key: value for key, (value, _) in entries.items()}
        yours = Imported({key: v for key, (v, label) in entries.items() if label == "yours"})
        return Rules().changed(values, name=name).changed(yours)

    def __getitem__(self, key: str) -> Any:
        declared = tunable(key)
        return self._yours.get(declared.key, declared.default)

    def __contains__(self, key: object) -> bool:
        return key in TUNABLES

    def __iter__(self) -> Iterator[str]:
        return iter(TUNABLES)

    def __len__(self) -> int:
        return len(TUNABLES)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))

    def __repr__(self) -> str:
        changes = {key: value_text(value) for key, value in self.yours.items()}
        named = f", name={self.name!r}" if self.name else ""
        return f"Rules().changed({changes}{named})" if changes or named else "Rules()"

    @cached_property
    def _speeds(self) -> dict[str, NDArray[np.float64]]:
        return {p: np.array([float(self[speed_key(s, p)]) for s in SCORES]) for p in PACES}


DEFAULT_RULES = Rules()


def or_default(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise ValueError("rules must be a Rules, such as sl.Rules() or sl.Rules.load(path).")
    return DEFAULT_RULES if rules is None else rules


def units_of(rules: Rules, system: str) -> Units:
    return Units(system, float(rules["units.hex_feet"]), float(rules["units.round_seconds"]))


def has_assumed_speeds(rules: Rules) -> bool:
    """Say whether any of the reconstructed speed table is still in use."""
    return "assumed" in map(rules.label, SPEED_KEYS)


def differences(rules: Rules, baseline: Rules) -> list[str]:
    return [key for key in rules if rules[key] != baseline[key]]


class Numbers:
    """A rule set as floats. `trials` puts arrays in place of some, to try many values at once."""

    def __init__(self, rules: Rules, trials: Mapping[str, Any] | None = None) -> None:
        self._rules, self._trials = rules, trials or {}

    def __getitem__(self, key: str) -> Any:
        value = self._trials.get(key, self._rules[key])
        return float(value) if isinstance(value, Fraction) else value

    def speed(self, pace: str, strength: Any) -> Any:
        speeds = self._rules._speeds[pace][np.asarray(strength) - 1]
        for key, trial in self._trials.items():
            if key.startswith("speeds.") and key.endswith(pace):
                speeds = np.where(strength == int(key.split(".")[1]), trial, speeds)
        return speeds
