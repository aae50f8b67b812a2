"""A rule set as it is stored: as a TOML file, and as JSON data for links and the browser."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NotRequired, TypedDict

from swimlab.core.modifiers import MAX_MODIFIERS
from swimlab.core.parameters import QUANTITIES, READINGS, SPEED_KEYS, TUNABLES, stored_text
from swimlab.core.rules import (
    Entry,
    Origin,
    Rules,
    given_entries,
    options_of,
    own_modifiers,
    with_entries,
)
from swimlab.words.files import Toml, parse_toml
from swimlab.words.text import listed, one_of, quoted

FORMATS = (1, 2, 3)
RULES_VARIABLE = "SWIMLAB_RULES"  # carries a file's text from `swimlab --rules` to the kernels
LABELS = ("stated", "inferred", "assumed", "yours")


ORIGINS: dict[str, Origin] = {"filled": "filled", "scaled": "scaled"}

_HEADER = """\
# A rule set for swimlab, after Alexis Smolensk's swimming rule (The Tao of D&D, 2015).
# Labels: stated (in the post), inferred (from the author's other rules), assumed (swimlab's
# choice) or yours. The post's speed table is lost: its assumed cells are a reconstruction.
"""


def oldest_format(rules: Rules) -> int:
    """Give the oldest format that can hold these rules, so that older releases can read it."""
    entries, own = given_entries(rules), own_modifiers(rules)
    has_newer_number = any(rules.tunable(key).neutral is not None for key in entries)
    if has_newer_number or any(modifier.group or not modifier.in_sprint for modifier in own):
        return 3
    if own or any(entry.origin for entry in entries.values()):
        return 2
    return 1


def write(rules: Rules) -> str:
    import tomlkit  # only saving needs it

    version, given = oldest_format(rules), given_entries(rules)
    document: Toml = {"format": version, "name": rules.name}
    for key in rules:
        if rules.tunable(key).neutral is not None and version < 3:
            continue
        entry = given.get(key) or Entry(rules[key], rules.label(key))
        *groups, leaf = key.split(".")
        table = document
        for group in groups:
            table = table.setdefault(group, {})
        if key not in TUNABLES:
            table.update(options_of(rules.modifier(groups[-1])))
        line = table[leaf] = tomlkit.inline_table()
        line.update(value=_written(entry.value), label=entry.label)
        if entry.origin:
            line.update(origin=entry.origin)
        if key in QUANTITIES:
            line.comment(QUANTITIES[key].meaning)
        elif key in READINGS:
            line.comment(listed(READINGS[key].options, "or"))
    return _HEADER + tomlkit.dumps(document)


def _written(value: object) -> object:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else stored_text(value)
    return value


def read(text: str) -> Rules:
    document = parse_toml(text, "rule file")
    if "drafts" in document:
        raise ValueError(
            "That file holds goals and drafts. For a rule file, open it on the page “Tune”, "
            "under Publish, and choose “Save this draft” from “More ways to save and share”."
        )
    version = _format(document.pop("format", None))
    rules = Rules().changed({}, name=document.pop("name", ""))
    own = _pop_modifiers(document)
    if own and version == 1:
        raise ValueError(f"The modifier {quoted(next(iter(own)))} needs the line “format = 2”.")
    if len(own) > MAX_MODIFIERS:
        raise ValueError(
            f"A rule set has at most {MAX_MODIFIERS} modifiers of your own, not {len(own):,}."
        )
    for name, options in own.items():
        rules = rules.with_modifier(name, **options)
    keys = dict.fromkeys(rules)
    entries: dict[str, Entry] = {}
    for typed, parts in _flattened(document, tuple(keys)):
        key = one_of(typed, keys, "key")
        if key in entries:
            raise ValueError(f"The file gives {key} twice.")
        entries[key] = _entry(key, parts)
    for declared in map(rules.tunable, keys):
        if declared.neutral is not None:
            entries.setdefault(declared.key, Entry(declared.neutral, declared.label))
    if missing := [key for key in keys if key not in entries]:
        others = f" and {len(missing) - 1} more" if missing[1:] else ""
        raise ValueError(f"A rule file holds the whole rule. This one lacks {missing[0]}{others}.")
    return with_entries(rules, entries)


def _format(given: object) -> int:
    if given is None:
        raise ValueError("That isn't a swimlab rule file: it has no line “format = 1”.")
    for version in FORMATS:
        if given in (version, str(version)) and not isinstance(given, bool):
            return version
    message = (
        f"That file has format {quoted(given)}, and this swimlab reads formats {listed(FORMATS)}."
    )
    if type(given) is int and given > FORMATS[-1]:
        message += " A newer format needs a newer swimlab."
    raise ValueError(message)


def _pop_modifiers(document: Toml) -> dict[str, Toml]:
    """Find the author's own modifiers, and take out each one's options that aren't numbers.

    They are the tables under [modifiers] that aren't one value.
    """
    tables, found = document.get("modifiers"), {}
    for name, table in tables.items() if isinstance(tables, dict) else ():
        if isinstance(table, dict) and not table.keys() & {"value", "label"}:
            options = [part for part in table if part.lower() in ("title", "group", "in_sprint")]
            found[name] = {"title": name} | {part.lower(): table.pop(part) for part in options}
    return found


def _entry(key: str, parts: Toml) -> Entry:
    for part in parts:
        one_of(part, ("value", "label", "origin"), f"part of {key}")
    label = one_of(parts.get("label", "assumed"), LABELS, f"label of {key}")
    origin = one_of(parts["origin"], ORIGINS, f"origin of {key}") if "origin" in parts else ""
    return Entry(parts.get("value"), label, ORIGINS.get(origin))


def _flattened(table: Toml, keys: tuple[str, ...], prefix: str = "") -> Iterator[tuple[str, Toml]]:
    for name, entry in table.items():
        key = prefix + name
        if not isinstance(entry, dict):
            yield key, {"value": entry}
        elif any(known.startswith(key.lower() + ".") for known in keys):
            yield from _flattened(entry, keys, key + ".")
        else:
            yield key, entry


class PackedRules(TypedDict):
    """A rule set as JSON, for links and the browser's memory."""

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
            rules = Rules().changed({}, name=name)
            for own, title in dict(pairs).items():
                rules = rules.with_modifier(
                    own, title=title, group=groups.get(own), in_sprint=own not in not_in_sprint
                )
            for own in [*groups, *not_in_sprint]:
                rules.modifier(own)
            entries = {key: Entry(value, "assumed", "filled") for key, value in filled.items()}
            for key, value in yours.items():
                entries[key] = Entry(value, "yours", "scaled" if key in scaled else None)
            return with_entries(rules, entries)
    raise damaged


def _is_pair_of_texts(pair: object) -> bool:
    return isinstance(pair, list) and [type(part) for part in pair] == [str, str]
