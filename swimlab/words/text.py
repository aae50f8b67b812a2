"""Small pieces of English, for answers and for error messages."""

import difflib
import re
import reprlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

MAX_NAME = 100
_SINGULARS = {"hexes": "hex", "feet": "foot"}
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")  # a file with one may not open again
T = TypeVar("T")


def _text(value: object) -> str:
    # A file's lists and tables may be nested too deeply for str.
    return reprlib.repr(value) if isinstance(value, list | dict) else str(value)


def quoted(value: object) -> str:
    """Show what a user gave, cut short if it is long."""
    if isinstance(value, float):
        return f"{value:.12g}"
    text = _text(value)
    text = text if len(text) <= 40 else text[:40] + "…"
    return f"“{text}”" if isinstance(value, str) else text


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: str | int, noun: str) -> str:
    """Write 1 hex or 2 hexes."""
    number = f"{count:,}" if isinstance(count, int) else count
    return f"{number} {noun}" + ("" if number == "1" else "es" if noun == "hex" else "s")


def measured(number: str, unit: str) -> str:
    """Put a number before a unit that is given in the plural.

    >>> measured("1", "hexes a round"), measured("-1", "points"), measured("2", "feet")
    ('1 hex a round', '-1 point', '2 feet')
    """
    noun, *rest = unit.split(" ")
    if number.lstrip("+-−") == "1":
        noun = _SINGULARS.get(noun, noun.removesuffix("s"))
    return " ".join([number, noun, *rest])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@contextmanager
def led_by(lead: str) -> Iterator[None]:
    """Put some words, such as “Leg 2:”, before any refusal."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{lead} {error}") from None


def one_of(value: object, choices: Collection[str], field: str) -> str:
    """Match a choice in any letter case, or suggest the nearest."""
    text = _text(value)[:200].strip().lower()
    if text in choices:
        return text
    message = f"Unknown {field} {quoted(value)}."
    if nearest := difflib.get_close_matches(text, list(choices), n=1, cutoff=0.5):
        message += f" Did you mean “{nearest[0]}”?"
    if len(choices) <= 15:
        message += f" Choose {listed(choices, 'or')}."
    raise ValueError(message)


def instance(value: object, kind: type[T], field: str, example: str) -> T:
    """Refuse an object of the wrong kind, and show how to make the right one.

    >>> instance(3, sl.Swimmer, "The swimmer", "sl.Swimmer(16, 17)")
    Traceback (most recent call last):
    ValueError: The swimmer must be a Swimmer, such as sl.Swimmer(16, 17), but its type is int.
    """
    if not isinstance(value, kind):
        raise ValueError(
            f"{field} must be a {kind.__name__}, such as {example}, "
            f"but its type is {type(value).__name__}."
        )
    return value


def yes_or_no(value: object, field: str) -> bool:
    if isinstance(value, bool | int | np.bool_ | np.integer) and value in (0, 1):
        return bool(value)
    raise ValueError(f"{field} must be True or False, not {quoted(value)}.")


def one_line(name: object, field: str) -> str:
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise ValueError(
            f"{field} must be text of at most {MAX_NAME} characters, not {quoted(name)}."
        )
    return " ".join(_UNWRITABLE.sub(" ", name).split())
