"""Modifiers as data: those of the 2015 rule, declared in defaults.toml, and an author's."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from swimlab.core.odds import Array
from swimlab.core.parameters import DECLARED, PACES, TUNABLES, Quantity, quantity
from swimlab.words.text import capital, one_line, quoted, yes_or_no

MAX_MODIFIERS = 20  # of an author's own
MAX_NAME = 40
_NAME = re.compile(rf"[^\W\d_]\w{{0,{MAX_NAME - 1}}}")


@dataclass(frozen=True, kw_only=True)
class Modifier:
    """Something that a swimmer has or hasn't. Its numbers are in the rules, under its keys.

    >>> cold = sl.Rules().with_modifier("cold", title="Cold water").modifiers["cold"]
    >>> cold.title, cold.own, cold.check_key
    ('Cold water', True, 'modifiers.cold.check_bonus')
    """

    name: str
    title: str
    noun: str  # in the middle of a sentence
    label: str
    speed_key: str | None = None
    endurance_key: str | None = None
    check_key: str | None = None
    gap_key: str | None = None
    tries_key: str | None = None
    group: str = ""  # a swimmer has at most one of a group
    paces: tuple[str, ...] = PACES  # the speeds that it touches
    lengths: tuple[str, ...] = PACES[:2]  # the stages that it lengthens
    reading: str | None = None  # a reading whose meaning `sprint_only` narrows `lengths`
    breathes: bool = False  # under water
    headings: tuple[str, ...] = ()  # what else a party's table may call it
    rule_text: str = ""  # how it is published, with {speed} and {endurance} to fill in

    @property
    def own(self) -> bool:
        """Whether it is an author's, and not part of the 2015 rule."""
        return self.label == "yours"

    @property
    def in_sprint(self) -> bool:
        return "sprint" in self.lengths

    @property
    def keys(self) -> tuple[str, ...]:
        keys = (self.speed_key, self.endurance_key, self.check_key, self.gap_key, self.tries_key)
        return tuple(dict.fromkeys(key for key in keys if key))


def _built_in(name: str, row: dict[str, Any]) -> Modifier:
    row = {part: tuple(value) if isinstance(value, list) else value for part, value in row.items()}
    return Modifier(name=name, **row)


BUILT_IN = {name: _built_in(name, row) for name, row in DECLARED["modifiers"].items()}
OWN_PARTS = {part: quantity(part, **row) for part, row in DECLARED["own_modifier"].items()}


def own_key(name: str, part: str) -> str:
    return f"modifiers.{name}.{part}"


def own_modifier(
    name: object,
    title: object,
    others: Iterable[Modifier],
    *,
    group: object = None,
    in_sprint: object = True,
) -> Modifier:
    """Declare an author's modifier, if its name and title are free."""
    word = name.strip().lower() if isinstance(name, str) else ""
    if not _NAME.fullmatch(word):
        raise ValueError(
            f"A modifier's name must be one word such as “cold_water”, not {quoted(name)}. Start "
            f"with a letter, and use up to {MAX_NAME} letters, digits or _."
        )
    heading = one_line("" if title is None else title, "A modifier's title") or word
    others = list(others)
    for part, text in (("name", word), ("title", heading)):
        if owner := clash_with(text, others):
            raise ValueError(f"The {part} {quoted(text)} clashes with {owner}. Choose another.")
    if sum(other.own for other in others) >= MAX_MODIFIERS:
        raise ValueError(f"You can add at most {MAX_MODIFIERS} modifiers. Remove one first.")
    speed, endurance, check, gap, tries = (own_key(word, part) for part in OWN_PARTS)
    group = one_line("" if group is None else group, "A modifier's group")
    spellings = {other.group.casefold(): other.group for other in others}  # “Rank” is “rank”
    paces = PACES if yes_or_no(in_sprint, "in_sprint") else PACES[1:]
    return Modifier(
        name=word,
        title=heading,
        noun=heading,
        label="yours",
        speed_key=speed,
        endurance_key=endurance,
        check_key=check,
        gap_key=gap,
        tries_key=tries,
        group=spellings.get(group.casefold(), group),
        paces=paces,
        lengths=paces[:-1],
    )


def check_groups(worn: Iterable[tuple[Modifier, Array]]) -> None:
    """Refuse two of a group. Beside each modifier is who has it: True, False or an array."""
    grouped = [(modifier, has) for modifier, has in worn if modifier.group]
    for (first, has_first), (second, has_second) in itertools.combinations(grouped, 2):
        if first.group == second.group and np.any(has_first & has_second):
            raise ValueError(
                f"{quoted(first.title)} and {quoted(second.title)} are both in the group "
                f"{quoted(first.group)}. A swimmer can have only one of them."
            )


def own_quantities(modifier: Modifier) -> Iterator[Quantity]:
    """Declare the numbers of an author's modifier."""
    for key, part in zip(modifier.keys, OWN_PARTS.values(), strict=True):
        title = f"{capital(modifier.title)}: {part.title}"
        yield replace(part, key=key, title=title, group=modifier.title)


def read_names(given: object) -> tuple[str, ...]:
    """Read a list of modifiers' names into one order: built-in ones, then the rest by alphabet."""
    most = MAX_MODIFIERS + len(BUILT_IN)
    given = [given] if isinstance(given, str) else given
    complaint = f'modifiers must be a list of names, such as ["cold"], not {quoted(given)}.'
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        raise ValueError(complaint)
    listed = list(itertools.islice(given, 10 * most))
    if not all(isinstance(name, str) and 0 < len(name.strip()) <= MAX_NAME for name in listed):
        raise ValueError(complaint)
    names = {name.strip().lower() for name in listed}
    if len(names) > most or len(listed) == 10 * most:
        raise ValueError(f"That is too many modifiers: there are at most {most}.")
    return (*(name for name in BUILT_IN if name in names), *sorted(names - BUILT_IN.keys()))


def _bare(text: str) -> str:
    """Drop what a table's headings are matched without: case, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] not in "PZ") or folded


_RESERVED = DECLARED["reserved"]
_COLUMNS = _RESERVED["columns"] + [
    f"{score} {end}".strip() for score in _RESERVED["scores"] for end in _RESERVED["score_endings"]
]
_TAKEN = {_bare(word): f"the column “{word}”" for word in _COLUMNS} | {
    _bare(word): f"the key {key}"
    for key, declared in TUNABLES.items()
    if not declared.optional  # a newer key mustn't take a name that a saved modifier has
    for word in (key, key.removeprefix("modifiers."))
}


def clash_with(text: str, others: Iterable[Modifier]) -> str | None:
    """Name what this name or title is taken by, if anything."""
    word = _bare(text)
    for other in others:
        # A built-in one's title may change, and mustn't take one that a saved modifier has.
        title = other.title if other.own else other.name
        if word in map(_bare, (other.name, title, *other.headings)):
            return f"the modifier {quoted(other.title)}"
    return _TAKEN.get(word)
