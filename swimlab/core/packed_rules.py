"""A rule set as JSON data, for links, goals files and the browser's memory."""

from typing import NotRequired, TypedDict

from swimlab.core.parameters import SPEED_KEYS, Entry, Saved, stored_text
from swimlab.core.rules import Rules, from_saved, given_entries, own_modifiers


class PackedRules(TypedDict):
    name: str
    yours: dict[str, str]
    modifiers: NotRequired[list[list[str]]]  # the name and title of each of the author's own
    groups: NotRequired[dict[str, str]]  # by name, for those that are in one
    not_in_sprint: NotRequired[list[str]]
    filled: NotRequired[dict[str, str]]  # speeds that we interpolated
    scaled: NotRequired[list[str]]  # keys of `yours` that are multiples of our speeds


def pack_rules(rules: Rules) -> PackedRules:
    """Give JSON data that `unpack_rules` reads back with its name, titles and labels.

    >>> pack_rules(sl.Rules().changed({"checks.die": 12}))
    {'name': '', 'yours': {'checks.die': '12'}}
    """
    packed = PackedRules(name=rules.name, yours={})
    for modifier in own_modifiers(rules):
        packed.setdefault("modifiers", []).append([modifier.name, modifier.title])
        if modifier.group:
            packed.setdefault("groups", {})[modifier.name] = modifier.group
        if not modifier.in_sprint:
            packed.setdefault("not_in_sprint", []).append(modifier.name)
    for key, entry in given_entries(rules).items():
        if entry.origin == "filled":
            packed.setdefault("filled", {})[key] = stored_text(entry.value)
        else:
            packed["yours"][key] = stored_text(entry.value)
        if entry.origin == "scaled":
            packed.setdefault("scaled", []).append(key)
    return packed


def unpack_rules(data: object) -> Rules:
    """Read what `pack_rules` gave. Anything else is a ValueError."""
    damaged = ValueError("The rules in it are damaged.")
    if not isinstance(data, dict) or data.keys() - PackedRules.__annotations__.keys():
        raise damaged
    match {"modifiers": [], "groups": {}, "not_in_sprint": [], "filled": {}, "scaled": []} | data:
        case {
            "name": str(name),
            "yours": dict(yours),
            "modifiers": list(pairs),
            "groups": dict(groups),
            "not_in_sprint": list(not_in_sprint),
            "filled": dict(filled),
            "scaled": list(scaled),
        } if len(scaled) <= len(SPEED_KEYS) and all(map(_is_pair_of_texts, pairs)):
            modifiers = {
                own: {"title": title, "group": groups.get(own), "in_sprint": True}
                for own, title in pairs
            }
            if not all(isinstance(n, str) and n in modifiers for n in [*groups, *not_in_sprint]):
                raise damaged
            for own in not_in_sprint:
                modifiers[own]["in_sprint"] = False
            entries = {key: Entry(value, "assumed", "filled") for key, value in filled.items()}
            for key, value in yours.items():
                entries[key] = Entry(value, "yours", "scaled" if key in scaled else None)
            return from_saved(Saved(name, modifiers, entries))
    raise damaged


def _is_pair_of_texts(pair: object) -> bool:
    return isinstance(pair, list) and [type(part) for part in pair] == [str, str]
