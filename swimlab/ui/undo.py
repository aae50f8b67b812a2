"""Undo takes back this tab's own changes, and keeps those that another tab has made since."""

import difflib
import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from swimlab.ui.fields import AnyField, Changes, State

_ANOTHER_TABS = "another tab's"  # no field has this name
_GONE = object()


@dataclass(frozen=True)
class Step:
    """The values that one change replaced."""

    values: Changes
    is_own: bool = True
    drag: object = None  # the press of a slider that made it

    @cached_property
    def text(self) -> str:
        mark = {} if self.is_own else {_ANOTHER_TABS: True}
        return json.dumps(State(self.values).packed(self.values) | mark)

    @classmethod
    def read(cls, text: str, fields: Collection[AnyField]) -> "Step":
        saved = json.loads(text)
        values = {key: key.read(saved[key.name]) for key in fields if key.name in saved}
        return cls(values, _ANOTHER_TABS not in saved)

    def touches(self, fields: Collection[AnyField]) -> bool:
        return any(key in fields for key in self.values)


def rebased(keys: Collection[AnyField], past: State, base: State, now: State) -> Changes:
    """Go from `base` back to `past`, and keep what another tab did between `base` and `now`."""
    data = _merged(*(_drafts_listed(state.packed(keys)) for state in (past, base, now)))
    if drafts := data.get("drafts"):
        place = data["draft_place"] = min(data["draft_place"], len(drafts) - 1)
        data["rules"], data["other_drafts"] = drafts[place], drafts[:place] + drafts[place + 1 :]
    return {key: key.read(data[key.name]) for key in keys}


def _drafts_listed(data: dict[str, Any]) -> dict[str, Any]:
    """The draft in hand is kept apart from the others, but an edit must follow it among them."""
    if "other_drafts" in data:
        others, place = data.pop("other_drafts"), data["draft_place"]
        data["drafts"] = [*others[:place], data.pop("rules"), *others[place:]]
    return data


def _merged(ours: Any, base: Any, theirs: Any) -> Any:
    """Make both sides' changes to some JSON data. Where they clash, theirs stand."""
    if theirs == base:
        return ours
    match sides := (ours, base, theirs):
        case dict(), dict(), dict():
            parts = {k: _merged(*(side.get(k, _GONE) for side in sides)) for k in theirs | ours}
            return {name: part for name, part in parts.items() if part is not _GONE}
        case list(), list(), list():
            return _merged_lists(*sides)
        case str(), str(), str() if len({side.partition("\n")[0] for side in sides}) == 1:
            # The rows of a table, whose headings are the same on all sides.
            return "\n".join(_merged_lists(*(side.split("\n") for side in sides)))
    return theirs


def _merged_lists(ours: list[Any], base: list[Any], theirs: list[Any]) -> list[Any]:
    (we_kept, we_added), (they_kept, they_added) = _aligned(base, ours), _aligned(base, theirs)
    items = []
    for place, item in enumerate([*base, _GONE]):
        both = we_kept.get(place, _GONE), item, they_kept.get(place, _GONE)
        items += [*we_added[place], *they_added[place], _merged(*both)]
    return [item for item in items if item is not _GONE]


def _aligned(old: list[Any], new: list[Any]) -> tuple[dict[int, Any], dict[int, list[Any]]]:
    """Give, by places in the old list, what each item became and what was added before it."""
    kept: dict[int, Any] = {}
    added: dict[int, list[Any]] = defaultdict(list)
    before, after = ([json.dumps(item, sort_keys=True) for item in side] for side in (old, new))
    matcher = difflib.SequenceMatcher(a=before, b=after, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        items = new[new_start:new_end]
        kept.update(zip(range(start, end), items, strict=False))
        added[end] += items[end - start :]
    return kept, added
