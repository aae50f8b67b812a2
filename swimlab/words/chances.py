"""Chances to and from words. 0% and 100% are said only when they are exact."""

import re
from contextlib import suppress
from fractions import Fraction

from swimlab.words.measures import LONGEST, plain, spoken
from swimlab.words.numbers import exact
from swimlab.words.text import quoted

_ODDS = re.compile(r"([^%]+?) ?(?:/| (?:times? |chances? )?(?:in|out of) ) ?([^%]+)")
_EVEN = re.compile(r"(an )?even( odds| chance|s)?|half|50[-–/: ]50|fifty[- ]fifty")
_SMALL = r"0?[.,]0*[1-9]\d{0,20}"  # 0.5 may be a half, or half a percent
_PERCENT = re.compile(r"% ?(.+)|(.+?) ?(?:%|per ?cent)")


def read_chance(given: object, field: str = "A chance", *, bare: str = "percent") -> float:
    """Give a chance from 0 to 1. A number alone is a "percent" or, if `bare` says so, a "share".

    >>> [read_chance(typed) for typed in ("60%", "60", "1 in 2,000", "even odds")]
    [0.6, 0.6, 0.0005, 0.5]
    """
    if bare == "share" and type(given) is float and 0 <= given <= 1:
        return given
    if bare == "percent" and isinstance(given, str) and re.fullmatch(_SMALL, given.strip()):
        share = exact(given, field, decimal_comma=True)
        raise ValueError(
            f"{quoted(given)} can be read two ways. "
            f"Type {float(100 * share):g}% or {given.strip()}%."
        )
    with suppress(ValueError, ZeroDivisionError):
        if 0 <= (chance := _chance(given, 100 if bare == "percent" else 1)) <= 1:
            return float(chance)
    span = "from 0% to 100%" if bare == "percent" else "from 0 to 1, or text"
    raise ValueError(f"{field} must be {span}, such as 95% or 19 in 20, not {quoted(given)}.")


def _chance(given: object, certain: int) -> Fraction:
    if not isinstance(given, str) or len(given) > LONGEST:
        return exact(given, "") / certain
    text = plain(given)
    if _EVEN.fullmatch(text):
        return Fraction(1, 2)
    if percent := _PERCENT.fullmatch(text):
        return exact(percent[1] or percent[2], "", decimal_comma=True) / 100
    if (odds := _ODDS.fullmatch(text)) and not re.match(r"\d+[ -]\d", text):  # not 33 1/3
        return spoken(odds[1], "") / spoken(odds[2], "")
    return exact(text, "", decimal_comma=True) / certain


def chance_text(chance: float) -> str:
    """Write a chance as a player would say it.

    >>> [chance_text(chance) for chance in (0.32, 0.9999, 0.00118)]
    ['32%', 'over 99%', '1 in 850']
    """
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    if chance < 1e-9:
        return "less than 1 in a billion"
    if chance < 0.01:
        return f"1 in {float(f'{1 / chance:.2g}'):,.0f}"
    if chance > 0.99:
        return "over 99%"
    return f"{chance:.0%}" if chance >= 0.095 else f"{chance:.1%}".replace(".0%", "%")


def share_text(share: float) -> str:
    """Write a share of a crowd, where 0.8% is easier to set against 50% than 1 in 130 is."""
    return f"{share:.1%}" if 0.001 <= share < 0.01 else chance_text(share)
