"""The TOML file that a rule set is saved in. docs/tuning.md describes it."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from swimlab.core.tunables import NUMBERS, READINGS, TUNABLES, Value, tunable, value_text
from swimlab.wording.text import listed, one_of, quoted

FORMAT = 1
RULES_VARIABLE = "SWIMLAB_RULES"  # carries a file's text from `swimlab --rules` to the kernels
LABELS = ("stated", "inferred", "assumed", "yours")
Entries = Mapping[str, tuple[Value, str]]

_HEADER = """\
# A rule set for swimlab, after Alexis Smolensk's swimming rule (The Tao of D&D, 2015).
# Labels: stated (in the post), inferred (from the author's other rules), assumed (swimlab's
# choice) or yours. The post's speed table is lost: its assumed cells are a reconstruction.
"""


def write(name: str, entries: Entries) -> str:
    import tomlkit  # only saving needs it

    document: dict[str, Any] = {"format": FORMAT, "name": name}
    for key, (value, label) in entries.items():
        *groups, leaf = key.split(".")
        table = document
        for group in groups:
            table = table.setdefault(group, {})
        is_whole = not isinstance(value, str) and value.denominator == 1
        entry = table[leaf] = tomlkit.inline_table()
        entry.update(value=int(value) if is_whole else value_text(value), label=label)
        if key in NUMBERS:
            entry.comment(NUMBERS[key].meaning)
        elif key in READINGS:
            entry.comment(listed(READINGS[key].options, "or"))
    return _HEADER + tomlkit.dumps(document)


def read(text: str) -> tuple[str, Entries]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"That isn't a swimlab rule file (TOML): {error}.") from None
    version = document.pop("format", None)
    if version is None:
        raise ValueError(f"That isn't a swimlab rule file: it has no line “format = {FORMAT}”.")
    if type(version) is not int or version != FORMAT:
        raise ValueError(
            f"That file has format {quoted(version)}, and this swimlab reads format {FORMAT}. "
            "A newer format needs a newer swimlab."
        )
    name = document.pop("name", "")
    entries: dict[str, tuple[Value, str]] = {}
    for key, entry in _flattened(document):
        declared = tunable(key)
        if declared.key in entries:
            raise ValueError(f"The file gives {declared.key} twice.")
        for part in entry:
            one_of(part, ("value", "label"), f"part of {key}")
        label = one_of(entry.get("label", declared.label), LABELS, f"label of {key}")
        entries[declared.key] = declared.read(entry.get("value")), label
    if missing := [key for key in TUNABLES if key not in entries]:
        others = f" and {len(missing) - 1} more" if missing[1:] else ""
        raise ValueError(f"A rule file holds the whole rule. This one lacks {missing[0]}{others}.")
    return name, entries


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, entry in table.items():
        key = prefix + name
        if not isinstance(entry, dict):
            yield key, {"value": entry}
        elif any(known.startswith(key.lower() + ".") for known in TUNABLES):
            yield from _flattened(entry, key + ".")
        else:
            yield key, entry
