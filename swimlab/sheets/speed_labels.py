"""Whose each speed is: the rows that we fill in, and the labels that go out with a table."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from swimlab.core.parameters import LARGEST, PACES, SCORES, speed_key
from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.words.numbers import exact, fraction_text, typeset

STEPS = (Fraction(1, 4), Fraction(1, 6))  # the standard table is in quarters and sixths


def interpolated(
    given: dict[int, Fraction], pace: str, rules: Rules, notes: list[str]
) -> dict[str, Fraction]:
    """Fill one column, by key. The cell that the post states is never filled."""
    known = dict(given)
    lacking = [strength for strength in SCORES if strength not in given]
    stated = [s for s in lacking if DEFAULT_RULES.label(speed_key(s, pace)) == "stated"]
    for strength in stated:
        speed = rules[speed_key(strength, pace)]
        # To lead the column through a cell that is out of line would make the strong slower.
        if all((s - strength) * (other - speed) >= 0 for s, other in given.items()):
            known[strength] = speed
        else:
            notes.append(
                f"The {pace} speed at strength {strength} stays at {typeset(speed)}, which is out "
                "of line with your rows. To change it, give a row for that strength."
            )
    return {speed_key(s, pace): _filled(s, pace, known) for s in lacking if s not in stated}


def _filled(strength: int, pace: str, known: dict[int, Fraction]) -> Fraction:
    """Draw a straight line between known rows. Beyond them, scale our table through the last."""
    below = max((s for s in known if s < strength), default=0)
    above = min((s for s in known if s > strength), default=0)
    if below and above:
        share = Fraction(strength - below, above - below)
        speed = known[below] + share * (known[above] - known[below])
        return _tidy(speed, *sorted((known[below], known[above])))
    end = below or above
    scale = known[end] / DEFAULT_RULES[speed_key(end, pace)]
    speed = scale * DEFAULT_RULES[speed_key(strength, pace)]
    if below:
        return _tidy(speed, known[end], Fraction(LARGEST))
    return _tidy(speed, min(*STEPS, known[end]), known[end])


def _tidy(speed: Fraction, lowest: Fraction, highest: Fraction) -> Fraction:
    """Round to a quarter or a sixth, but never past a row that was given."""
    nearest = min((round(speed / step) * step for step in STEPS), key=lambda x: abs(x - speed))
    return min(max(nearest, lowest), highest)


SCALED = "a reconstruction, scaled"
SOURCES = {"stated": "the original", "assumed": "a reconstruction", "yours": "this version"}
_LABELS = {SCALED: "yours", "the post": "stated"} | {words: k for k, words in SOURCES.items()}
_A_PACE = "|".join(PACES)


class Cell(NamedTuple):
    speed: Fraction
    label: str = ""
    guessed: Fraction | None = None  # the speed that the file says we worked out


Cells = Mapping[tuple[int, str], Cell]  # by strength and pace


def label_text(rules: Rules, strength: int) -> str:
    labels = [rules.label(speed_key(strength, pace)) for pace in PACES]
    return labels[0] if len(set(labels)) == 1 else " / ".join(labels)


def source_text(rules: Rules, strength: int) -> str:
    """Give a row's labels in a reader's words."""
    sources = []
    for key in (speed_key(strength, pace) for pace in PACES):
        is_scaled = rules.label(key) == "yours" and rules.is_guess(key)
        sources.append(SCALED if is_scaled else SOURCES[rules.label(key)])
    usual = max(sources, key=sources.count)
    others = [f"{pace}: {s}" for pace, s in zip(PACES, sources, strict=True) if s != usual]
    return f"{usual} ({', '.join(others)})" if others else usual


def guesses_text(rules: Rules, strength: int) -> str:
    """List a row's speeds that we worked out, which the standard table can't vouch for."""
    keys = {pace: speed_key(strength, pace) for pace in PACES}
    return " ".join(
        f"{pace} {fraction_text(rules[key])}"
        for pace, key in keys.items()
        if rules.is_guess(key) and rules[key] != DEFAULT_RULES[key]
    )


def labelled(speeds: Mapping[str, Fraction], labels: str, guesses: str) -> dict[str, Cell]:
    """Join a row's speeds, by pace, with what the texts above say of each."""
    text = labels[:200].lower()
    for words, label in _LABELS.items():
        text = text.replace(words, label)
    usual = [label.strip(" .") for label in text.partition("(")[0].split("/")]
    if len(usual) == 1:
        usual *= len(PACES)
    by_pace = dict(zip(PACES, usual, strict=False))
    by_pace.update(re.findall(rf"({_A_PACE}): (\w+)", text))
    guessed = {
        pace: exact(number, f"the guessed {pace} speed")
        for pace, number in re.findall(rf"({_A_PACE}) (\d[\d ./]*)", guesses[:200].lower())
    }
    return {p: Cell(speed, by_pace.get(p, ""), guessed.get(p)) for p, speed in speeds.items()}


def unchanged(cells: Cells, rules: Rules) -> Iterator[str]:
    """Give the keys of the cells that came back as these rules have them, with our label."""
    for place, cell in cells.items():
        key = speed_key(*place)
        if cell.label != "yours" and (cell.speed, cell.label) == (rules[key], rules.label(key)):
            yield key


def still_guesses(cells: Cells, rules: Rules) -> dict[str, str]:
    """Give the label of each cell that is one we worked out, by key."""
    if any(cell.guessed for cell in cells.values()):
        return {
            speed_key(*place): "yours" if cell.label == "yours" else "assumed"
            for place, cell in cells.items()
            if cell.speed == cell.guessed
        }
    keys = [key for key in unchanged(cells, rules) if rules.label(key) == "assumed"]
    keys += [key for pace in PACES for key in _evidently_filled(cells, pace)]
    return dict.fromkeys(keys, "assumed")


def _evidently_filled(cells: Cells, pace: str) -> list[str]:
    """A published table lists no guesses, nor does an older file. So fill it in again, and see."""
    column = {strength: cell for (strength, own), cell in cells.items() if own == pace}
    given = {strength: cell.speed for strength, cell in column.items() if cell.label == "yours"}
    assumed = {speed_key(s, pace): c.speed for s, c in column.items() if c.label == "assumed"}
    if not given:
        return []
    again = interpolated(given, pace, DEFAULT_RULES, notes=[])
    same = [key for key, speed in assumed.items() if speed == again.get(key)]
    # A column that was scaled afterwards has had its rounding scaled too.
    near = [
        key
        for key, speed in assumed.items()
        if key in again and abs(speed - again[key]) <= max(Fraction(1, 6), speed / 20)
    ]
    if len(near) <= len(assumed) / 2:
        return []
    return same if len(same) >= 0.9 * len(near) else near
