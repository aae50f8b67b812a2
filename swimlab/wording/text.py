"""Small pieces of English, for answers and for error messages."""

import difflib
from collections.abc import Collection, Iterable

import numpy as np

MAX_NAME = 100


def quoted(value: object) -> str:
    """Show what a user gave, cut short if it is long."""
    if isinstance(value, float):
        return f"{value:.12g}"
    text = str(value)
    text = text if len(text) <= 40 else text[:40] + "…"
    return f"“{text}”" if isinstance(value, str) else text


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: str | int, noun: str) -> str:
    """Write 1 hex or 2 hexes."""
    number = f"{count:,}" if isinstance(count, int) else count
    return f"{number} {noun}" + ("" if number == "1" else "es" if noun == "hex" else "s")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def one_of(value: object, choices: Collection[str], field: str) -> str:
    """Match a choice in any letter case, or suggest the nearest."""
    text = str(value)[:200].strip().lower()
    if text in choices:
        return text
    message = f"Unknown {field} {quoted(value)}."
    if nearest := difflib.get_close_matches(text, list(choices), n=1, cutoff=0.5):
        message += f" Did you mean “{nearest[0]}”?"
    if len(choices) <= 15:
        message += f" Choose {listed(choices, 'or')}."
    raise ValueError(message)


def yes_or_no(value: object, field: str) -> bool:
    if isinstance(value, bool | int | np.bool_ | np.integer) and value in (0, 1):
        return bool(value)
    raise ValueError(f"{field} must be True or False, not {quoted(value)}.")


def one_line(name: object, field: str) -> str:
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise ValueError(
            f"{field} must be text of at most {MAX_NAME} characters, not {quoted(name)}."
        )
    return " ".join(name.split())
