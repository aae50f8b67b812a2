"""Numbers and ability scores as people type and read them: 3, 4.5, 1⅔, 17 (+3), 18/76."""

import math
import numbers
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np

from swimlab.words.text import quoted

MAX_CHARACTERS = 32
_TOO_LONG = f"{{}} must be a number of at most {MAX_CHARACTERS} characters."
_GLYPHS = {Fraction(unicodedata.numeric(g)).limit_denominator(10): g for g in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_FRACTION = r"(?:([0-9]+)(?: +|-))?([0-9]+) */ *([0-9]*[1-9][0-9]*)"
_DECIMAL = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_THOUSANDS_OR_DECIMAL = r"[1-9][0-9]{0,2},[0-9]{3}"


def exact(value: object, field: str, *, decimal_comma: bool = False) -> Fraction:
    """Read a finite number or its text. `decimal_comma` settles 1,250 as one and a quarter."""
    if isinstance(value, str):
        return _parse(value.strip(), field, decimal_comma)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        if max(abs(int(value.numerator)), int(value.denominator)) < 10**MAX_CHARACTERS:
            return Fraction(int(value.numerator), int(value.denominator))
        raise ValueError(_TOO_LONG.format(field))
    if isinstance(value, float | np.floating | Decimal) and math.isfinite(value):
        if abs(float(value)) < 10**MAX_CHARACTERS:
            return _unrounded(Decimal(repr(float(value))))
        raise ValueError(_TOO_LONG.format(field))
    raise ValueError(f"{field} must be a finite number, not {quoted(value)}.")


def amount(value: object, field: str, *, signed: bool = False, positive: bool = False) -> float:
    """Read a number that is 0 or more, unless it may be `signed` or must be `positive`."""
    if (type(value) is float or type(value) is int) and 0 < value < 1e15:  # fractions are slow
        return float(value)
    number = exact(value, field)
    if (number < 0 and not signed) or (number <= 0 and positive):
        allowed = "above 0" if positive else "0 or more"
        raise ValueError(f"{field} must be {allowed}, not {quoted(value)}.")
    return value if type(value) is float else float(number)


def whole(value: object, field: str, lowest: int, highest: int) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    with suppress(ValueError):
        number = exact(value, field)
        if number.denominator == 1 and lowest <= number <= highest:
            return int(number)
    span = f"from {lowest:,} to {highest:,}"
    raise ValueError(f"{field} must be a whole number {span}, not {quoted(value)}.")


def _parse(typed: str, field: str, decimal_comma: bool) -> Fraction:
    if len(typed) > MAX_CHARACTERS:
        raise ValueError(_TOO_LONG.format(field))
    # The space keeps 1½ from being normalised to 11/2.
    spaced = re.sub("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+", r" \g<0>", typed)
    text = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-").strip()
    sign = -1 if text.startswith("-") else 1
    text = text[1:].strip() if text.startswith(("-", "+")) else text
    if parts := re.fullmatch(_FRACTION, text):
        return sign * (int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3])))
    if re.fullmatch(_THOUSANDS_OR_DECIMAL, text) and not decimal_comma:
        raise ValueError(
            f"{field}: {quoted(typed)} can be read two ways. "
            f"Type {text.replace(',', '')} or {text.replace(',', '.')}."
        )
    if re.fullmatch(_DECIMAL, text := text.replace(",", ".")):
        return sign * _unrounded(Decimal(text))
    raise ValueError(f"{field} must be a number such as 3, 4.5 or 1 2/3, not {quoted(typed)}.")


def _unrounded(decimal: Decimal) -> Fraction:
    """Recover the 2/3 that a float or a spreadsheet has turned into 0.666666667."""
    value, places = Fraction(decimal), -int(decimal.as_tuple().exponent)
    simple = value.limit_denominator(1000)
    slack = max(Fraction(10) ** -places, abs(value) / 10**14)
    return simple if places >= 8 and simple and abs(simple - value) <= slack else value


def fraction_text(value: Fraction) -> str:
    """Write a number so that `exact` reads it back: 1 2/3, or 1.375 where that is plainer."""
    if value < 0:
        return "-" + fraction_text(-value)
    units, rest = divmod(value, 1)
    if not rest:
        return str(units)
    decimal = format(Decimal(value.numerator) / value.denominator, "f")
    if value.denominator > 60 and Fraction(decimal) == value:
        return decimal
    return f"{units} {rest}" if units else str(rest)


def number_text(value: Fraction) -> str:
    """Write a number as people do: halves, thirds and eighths as fractions, but 0.55 as it is.

    >>> [number_text(Fraction(text)) for text in ("0.55", "1.2", "1.25", "2/3")]
    ['0.55', '1.2', '1 1/4', '2/3']
    """
    decimal = format(Decimal(value.numerator) / value.denominator, "f")
    return decimal if 8 % value.denominator and Fraction(decimal) == value else fraction_text(value)


def typeset(value: Fraction) -> str:
    """Write 1⅔: good in print, and no spreadsheet takes it for a date."""
    text, (units, rest) = number_text(value), divmod(value, 1)
    if "/" in text and value > 0 and rest in _GLYPHS:
        return f"{units or ''}{_GLYPHS[rest]}"
    return text.replace("/", "⁄")


def places_shown(value: float, places: int) -> int:
    """Give a small amount more decimals, so that it never reads as 0."""
    if 0 < abs(value) < 1:
        return max(places, 1 - math.floor(math.log10(abs(value))))
    return places


def rounded(value: float, places: int = 2) -> str:
    """Write at most `places` decimals, but never let a small amount read as 0."""
    text = f"{value + 0.0:,.{places_shown(value, places)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def table_number(value: float) -> str:
    """Write a computed speed as the table would, 1⅔, or else in decimals."""
    simple = Fraction(float(value)).limit_denominator(8)
    return (
        typeset(simple) if simple % 1 in _GLYPHS and math.isclose(simple, value) else rounded(value)
    )


BONUS = r"[(\[]?[-+−–±] ?(?:\d|10)[)\]]?"  # what later editions derive from a score
_BESIDE_A_BONUS = [
    rf"(\d\S*?) ?/? ?(?:{BONUS}|\(0\))",  # 17 (+3)
    rf"{BONUS} ?\((\d+)\)",  # +3 (17)
]
_EXCEPTIONAL = r"18 ?(?:/ ?(\d\d?|100)%?|\( ?(\d\d?|100)%? ?\))"


def read_score(given: object, field: str) -> int:
    """Read a score from 1 to 25."""
    score = without_bonus(given) if isinstance(given, str) else given
    if isinstance(score, str) and "/" in score:  # 16/2 is a slip of the hand, and no way to write 8
        raise ValueError(f"{field} must be a whole number from 1 to 25, not {quoted(given)}.")
    return whole(score, field, 1, 25)


def read_strength(given: object, field: str = "Strength") -> int:
    """Read a score, where a fighter's exceptional strength counts as 18.

    >>> read_strength("18/76"), read_strength("17 (+3)")
    (18, 17)
    """
    return 18 if exceptional_part(given) else read_score(given, field)


def exceptional_part(strength: object) -> int:
    """Give the 76 of 18/76, or 100 for 18/00, or 0 for any other strength."""
    found = isinstance(strength, str) and re.fullmatch(_EXCEPTIONAL, without_bonus(strength))
    return (int(found[1] or found[2]) or 100) if found else 0


def without_bonus(given: str) -> str:
    text = " ".join(given[:100].split())
    if re.fullmatch(r"\d+[-–]\d+", text):  # 9-10 is no score with a bonus
        return text
    for pattern in _BESIDE_A_BONUS:
        if found := re.fullmatch(pattern, text):
            return found[1]
    return text
