"""What a character carries, to and from text: “chain mail, 2 daggers, 3 lb”, or “4%”."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from swimlab.core.parameters import data_file
from swimlab.words.measures import (
    COUNTS,
    POUNDS_A_KILO,
    WEIGHTS,
    in_full,
    plain,
    read_percent,
    read_weight,
    spoken,
)
from swimlab.words.numbers import rounded, whole
from swimlab.words.text import MAX_NAME, one_line, quoted

MAX_CHARACTERS = 4000
_DATA = data_file("weights.toml")
WEIGHTS_LABEL: str = _DATA["label"]


@dataclass(frozen=True)
class Thing:
    """So many of one thing. One with no name is only a weight, such as the 3 lb in a list."""

    name: str
    weight: float  # of each, in its `unit`
    unit: str = "lb"  # or "kg"
    count: int = 1
    kind: str = "gear"
    article: str = ""
    source: str = ""  # of our weight, or nothing where the user gave it

    @property
    def pounds(self) -> float:
        """The weight of them all."""
        return self.count * self.weight * (float(POUNDS_A_KILO) if self.unit == "kg" else 1.0)

    @property
    def words(self) -> str:
        """As it stands in a sentence: “chain mail”, “a shield”, “2 daggers” or “3 lb”."""
        if not self.name:
            return f"{rounded(self.weight)} {self.unit}"
        return self.article + self.name if self.count == 1 else self._counted

    @property
    def _counted(self) -> str:
        if self.count == 1:
            return self.name
        if self.article:
            return f"{self.count} {self.name}{'es' if self.name.endswith('ch') else 's'}"
        return f"{self.count} {'× ' if self.name in THINGS else ''}{self.name}"

    def __str__(self) -> str:
        weight = f"{in_full(self.weight)} {self.unit}"
        if not self.name:
            return weight
        if self.source:
            return self._counted
        return f"{self._counted} ({weight}{' each' if self.count > 1 else ''})"


@dataclass(frozen=True)
class Load:
    """Things, or else a percentage of the maximum load. Its `str` reads back whole.

    >>> load = read_load("Hauberk +1, two daggers and 3 lb")
    >>> str(load), load.pounds
    ('chain mail, 2 daggers, 3 lb', 35.0)
    """

    things: tuple[Thing, ...] = ()
    percent: float = 0.0

    @property
    def pounds(self) -> float | None:
        return float(sum(thing.pounds for thing in self.things)) if self.things else None

    @property
    def unit(self) -> str:
        """The unit that the user thinks in: "percent", "kg" or "lb"."""
        if self.percent:
            return "percent"
        return "kg" if any(thing.unit == "kg" for thing in self.things) else "lb"

    @property
    def named(self) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if thing.name)

    @property
    def worn(self) -> tuple[Thing, ...]:
        """The clothes and armour."""
        return tuple(thing for thing in self.things if thing.kind in _DATA["worn"])

    def __bool__(self) -> bool:
        return bool(self.named or self.pounds or self.percent)

    def __str__(self) -> str:
        return f"{in_full(self.percent)}%" if self.percent else ", ".join(map(str, self.things))


def _table() -> Iterator[tuple[Thing, list[str]]]:
    """Give each thing that we know, with its other names."""
    for kind, rows in _DATA["things"].items():
        for words, row in rows.items():
            name, source = words.removeprefix("a "), _DATA["sources"][row.get("source", "1e")]
            thing = Thing(name, row["pounds"], "lb", 1, kind, words.removesuffix(name), source)
            yield thing, row.get("also", [])


THINGS = {thing.name: thing for thing, _ in _table()}
_NOTHING = ("", "-", "–", "—", "none", "nothing", "naked", "no armour", "no armor")
_ADD_A_WEIGHT = "add its weight, as in “lantern (2 lb)”."
_MAGIC = r"(?<![\w.])\(?\+ ?\d\)?(?![\w.])|(?<=[a-z])\+\d\b|\bmagic(al)?\b"
_BETWEEN = (
    r"(?i)(?:[;\n]|(?<!\d),|,(?!\d)| (?:and|with|plus|&|\+) (?!a half|a quarter\b))(?![^()]*\))"
)
_WEIGHT = rf"[\d.¼-¾⅐-⅞][\d.,/ ¼-¾⅐-⅞]*(?:e[-+]\d+ )?(?:{WEIGHTS.spellings})\.?"
_PER = r"(?: (?P<per>each|in all|total))?"
_WEIGHED = (
    rf"(?P<what>.+?) ?\((?P<weight>{_WEIGHT}){_PER}\)",
    rf"(?P<what>.+?):? (?P<weight>{_WEIGHT}){_PER}",
    rf"(?P<weight>{_WEIGHT}){_PER} (?:of )?(?P<what>[^(].*)",
)
# Words such as “left at the inn” or “on the mule” may mean that a thing isn't carried at all.
REMARK = re.compile(
    r"(?i)\b(on|in(?! all)|at|by|off|not|when|if|without|max(imum)?|capacity|limit"
    r"|left|lost|sold|stored|stowed|dropped|removed|unequipped)\b"
)
_COUNTED = (
    rf"(?P<count>\d+|{'|'.join(COUNTS)})(?: ?× ?| ?x | )(?!ft|feet|foot)(?P<what>.+)",
    r"(?P<what>.+?)(?: ?× ?| x ?| ?\(x?)(?P<count>\d+)\)?",
)


def _key(name: str) -> str:
    bare = re.sub(r"^(an?|the) | armou?r$", "", plain(re.sub(_MAGIC, " ", name.lower())))
    return re.sub(r"[ .-]", "", re.sub(r"(?<=\d)[ -]?(feet|foot|ft\.?|')( of)?", "ft", bare))


@cache
def _by_key() -> dict[str, Thing]:
    return {_key(name): thing for thing, others in _table() for name in (thing.name, *others)}


def _named(name: str) -> Thing | None:
    key, known = _key(name), _by_key()
    return known.get(key) or known.get(key.removesuffix("s")) or known.get(key.removesuffix("es"))


def _first_match(patterns: Iterable[str], text: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(each, text, re.I) for each in patterns)), None)


def _parts(text: str, field: str) -> tuple[int, str, re.Match[str] | None]:
    """Cut an entry into its count, its name, and any weight that is beside it."""
    weighed = _first_match(_WEIGHED, text)
    name = weighed["what"] if weighed else text
    if _named(name) or not (found := _first_match(_COUNTED, name)):
        return 1, name, weighed
    count = spoken(found["count"].lower(), field)
    return whole(count, f"{field}: the count in {quoted(text)}", 1, 100_000), found["what"], weighed


def _weight(given: object, field: str, bare: str = "lb") -> Thing:
    pounds = read_weight(given, field, bare=bare)
    unit = WEIGHTS.named_in(plain(given)) if isinstance(given, str) else ""
    if WEIGHTS.unit(unit or bare) == POUNDS_A_KILO:
        return Thing("", _tidied(pounds / POUNDS_A_KILO), "kg")
    return Thing("", pounds)


def _tidied(weight: float) -> float:
    return float(f"{weight:.12g}")


def read_thing(text: str, field: str = "Load") -> Thing:
    """Read one entry of a list. Anything will do that has its weight beside it."""
    text = one_line(text, f"{field}: each thing").removesuffix(".")
    if re.fullmatch(_WEIGHT, text.lstrip("-−"), re.I):
        return _weight(text, field)
    count, name, weighed = _parts(text, field)
    thing = _named(name)
    if not thing and weighed and REMARK.search(name):
        raise ValueError(
            f"{field}: do they swim with {quoted(text)}? If so, give only a name and a weight, "
            "as in “lantern (2 lb)”. If not, delete it."
        )
    # In “mail shield 3 lb” the commas are missing, and the 3 lb isn't the weight of it all.
    if not thing and weighed and ("(" in text or not any(map(_named, name.split()))):
        is_armour = re.search(r"(?i)(armou?r|mail|plate)\b", name)
        thing = Thing(name, 0, kind="body armour" if is_armour else "gear")
    if not thing:
        raise ValueError(f"{field}: {_unknown(name)}")
    if not weighed:
        return replace(thing, count=count)
    if count > 1 and not weighed["per"]:
        raise ValueError(
            f"{field}: {quoted(text)} can be read two ways. "
            f"Type “{weighed['weight']} each” or “{weighed['weight']} in all”."
        )
    own = _weight(weighed["weight"], field)
    each = own.weight if str(weighed["per"]).lower() == "each" else _tidied(own.weight / count)
    return replace(thing, weight=each, unit=own.unit, count=count, source="")


def _unknown(name: str) -> str:
    if not re.search(r"[^\W\d_]", name):
        return f"in a list, give {quoted(name)} as a weight, such as “3 lb”."
    message = f"we don't know the weight of {quoted(name)}."
    if len(list(filter(_named, name.split()))) > 1:
        return f"{message} Put a comma between things."
    if nearest := difflib.get_close_matches(_key(name), list(_by_key()), n=1):
        return f"{message} Did you mean “{_by_key()[nearest[0]].name}”? If not, {_ADD_A_WEIGHT}"
    return f"{message} Please {_ADD_A_WEIGHT}"


def known_thing(text: str) -> Thing | None:
    """Give what one entry of a list is, if it is a thing in our table.

    >>> known_thing("2 Daggers +1").pounds, known_thing("lute (2 lb)")
    (2.0, None)
    """
    try:
        _, name, _ = _parts(plain(text[:MAX_NAME]).removesuffix("."), "")
        return _named(name) and read_thing(text)
    except ValueError:
        return None


def entries(text: str) -> list[str]:
    """Cut a list at its commas and its “and”s."""
    parts = (part.strip().removeprefix("and ") for part in re.split(_BETWEEN, text))
    return [part for part in parts if plain(part) not in _NOTHING]


def read_load(given: object, field: str = "Load", *, bare: str = "lb") -> Load:
    """Read things, a weight, 4% or 45/150. A number alone is in "percent" or a unit of weight."""
    if isinstance(given, Load):
        return given
    if isinstance(given, list | tuple):
        given = "; ".join(map(str, given))
    if given is None or (isinstance(given, str) and not given):
        return Load()
    if not isinstance(given, str):
        return _amount(given, field, bare)
    if len(given) > MAX_CHARACTERS:
        raise ValueError(f"{field} can be at most {MAX_CHARACTERS:,} characters long.")
    listed = entries(given)
    if len(listed) == 1:
        try:
            return _amount(listed[0], field, bare)
        except ValueError:
            if not re.search(r"[^\W\d_]", re.sub(rf"(?i){_WEIGHT}", "", given)):
                raise  # it names no thing, so it is the number that is wrong
    return Load(tuple(read_thing(entry, field) for entry in listed))


def _amount(given: object, field: str, bare: str) -> Load:
    percent = read_percent(given, field, bare=bare)
    if percent is None:
        return Load((_weight(given, field, bare.replace("percent", "lb")),))
    return Load(percent=percent)
