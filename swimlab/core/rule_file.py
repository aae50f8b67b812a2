"""The TOML file that a rule set is saved in. Format 3 is written, and 1 to 3 are read."""

from collections.abc import Iterator, Sequence

from swimlab.core.modifiers import MAX_MODIFIERS, OWN_PARTS, own_key
from swimlab.core.parameters import (
    LABELS,
    QUANTITIES,
    READINGS,
    TUNABLES,
    Entry,
    Origin,
    Saved,
    stored_text,
)
from swimlab.words.files import Source, Toml, parse_toml, read_text
from swimlab.words.table import toml_text
from swimlab.words.text import listed, one_of, quoted

FORMAT = 3
_ORIGINS: dict[str, Origin] = {"filled": "filled", "scaled": "scaled"}
_HEADER = """\
# A rule set for swimlab, after Alexis Smolensk's swimming rule (The Tao of D&D, 2015).
# A label says where a value comes from: stated (in the 2015 rule), inferred (from the author's
# other rules), assumed (swimlab's choice) or yours. The 2015 speed table is lost, so a speed
# that is labelled assumed is swimlab's estimate.
"""


def write(saved: Saved) -> str:
    values: Toml = {"format": FORMAT, "name": saved.name}
    for key, (value, label, origin) in saved.entries.items():
        if key not in TUNABLES:
            name = key.split(".")[1]
            values |= {own_key(name, part): each for part, each in saved.modifiers[name].items()}
        is_whole = key not in READINGS and value.denominator == 1
        values[key] = {"value": int(value) if is_whole else stored_text(value), "label": label}
        if origin:
            values[key]["origin"] = origin
    comments = {key: number.meaning for key, number in QUANTITIES.items()}
    comments |= {key: listed(reading.options, "or") for key, reading in READINGS.items()}
    return _HEADER + toml_text(values, comments)


def read(source: Source) -> Saved:
    document = parse_toml(read_text(source), "rule file")
    if "drafts" in document:
        raise ValueError(
            "That file holds goals and drafts, and isn't a rule file. "
            "Open it on the Tune page, or with sl.read_goals."
        )
    _check_format(document.pop("format", None))
    name, own = document.pop("name", ""), _pop_modifiers(document)
    declared = TUNABLES | {
        own_key(modifier.strip().lower(), part): number
        for modifier in own
        for part, number in OWN_PARTS.items()
    }
    entries: dict[str, Entry] = {}
    for typed, parts in _flattened(document, tuple(declared)):
        key = one_of(typed, declared, "key")
        if key in entries:
            raise ValueError(f"The file gives {key} twice. Remove one.")
        entries[key] = _entry(key, parts)
    if missing := [key for key, each in declared.items() if not (each.optional or key in entries)]:
        others = f" and {len(missing) - 1} more" if missing[1:] else ""
        raise ValueError(f"A rule file needs every value. This one lacks {missing[0]}{others}.")
    return Saved(name, own, entries)


def _check_format(given: object) -> None:
    if given is None:
        raise ValueError(f"That isn't a swimlab rule file: it has no line “format = {FORMAT}”.")
    if quoted(given).strip("“”") not in map(str, range(1, FORMAT + 1)):
        raise ValueError(
            f"That file has format {quoted(given)}, and this swimlab reads formats 1 to {FORMAT}. "
            "A newer format needs a newer swimlab."
        )


def _pop_modifiers(document: Toml) -> dict[str, Toml]:
    """Find the author's own modifiers, and take out each one's options that aren't numbers.

    They are the tables under [modifiers] that aren't one value.
    """
    tables, found = document.get("modifiers"), {}
    for name, table in tables.items() if isinstance(tables, dict) else ():
        if isinstance(table, dict) and not table.keys() & {"value", "label"}:
            options = [part for part in table if part.lower() in ("title", "group", "in_sprint")]
            found[name] = {"title": name} | {part.lower(): table.pop(part) for part in options}
    if len(found) > MAX_MODIFIERS:
        raise ValueError(f"You can add at most {MAX_MODIFIERS} modifiers, not {len(found):,}.")
    return found


def _entry(key: str, parts: Toml) -> Entry:
    for part in parts:
        one_of(part, Entry._fields, f"part of {key}")
    label = one_of(parts.get("label", "assumed"), LABELS, f"label of {key}")
    origin = one_of(parts["origin"], _ORIGINS, f"origin of {key}") if "origin" in parts else ""
    return Entry(parts.get("value"), label, _ORIGINS.get(origin))


def _flattened(table: Toml, keys: Sequence[str], prefix: str = "") -> Iterator[tuple[str, Toml]]:
    for name, entry in table.items():
        key = prefix + name
        if not isinstance(entry, dict):
            yield key, {"value": entry}
        elif any(known.startswith(key.lower() + ".") for known in keys):
            yield from _flattened(entry, keys, key + ".")
        else:
            yield key, entry
