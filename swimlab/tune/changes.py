"""What differs between two rule sets, in a sentence for each change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from swimlab.answers.rule_words import dice_of, plus_or_minus, signed, speed_words
from swimlab.core.modifiers import OWN_PARTS, Modifier, own_key
from swimlab.core.parameters import COLUMN_KEYS, QUANTITIES, READINGS, SPEED_CELLS, Value
from swimlab.core.rules import Rules, own_modifiers
from swimlab.tune.goals import is_rank, modifier_title
from swimlab.words.numbers import rounded, typeset
from swimlab.words.text import counted, listed, measured

MOST_SPEEDS_LISTED = 3  # of one pace
# For each number: the sentence round its new value, and that value's unit.
SENTENCES = {
    "endurance.sprint": ("The sprint lasts {} per point of Constitution", "hexes"),
    "endurance.sustained": ("The sustained pace lasts {} per point of Constitution", "hexes"),
    "checks.rounds": ("There is a check for every {} of swimming at full speed", "rounds"),
    "checks.tries": ("A swimmer has {} at each check", "rolls"),
    "limits.encumbrance_percent": ("A swimmer can carry {} of their maximum load", "%"),
    "limits.minimum_speed": ("The slowest that anyone may swim is {} a round", "hexes"),
    "modifiers.greased_percent": ("Going naked and greased adds {}", "%"),
    "modifiers.fins_percent": ("Fins add {} to speed and endurance", "%"),
    "modifiers.gills_percent": ("Gills add {} to endurance", "%"),
    "modifiers.treading_percent": ("Treading water adds {} to the time afloat", "%"),
    "wind.gentle_percent": ("A gentle breeze takes {} off speed and endurance", "%"),
    "wind.moderate_percent": ("A moderate breeze takes {} off speed and endurance", "%"),
    "wind.fresh_percent": ("A fresh breeze takes {} off speed and endurance", "%"),
    "units.hex_feet": ("A hex is {}", "feet"),
    "units.round_seconds": ("A round is {}", "seconds"),
}


@dataclass(frozen=True, repr=False)
class Change:
    """One change. For a whole pace, such as "speeds.exhausted", the values are scales."""

    key: str
    before: Value
    after: Value
    words: str

    def __repr__(self) -> str:
        return self.words


def changes(rules: Rules, baseline: Rules) -> list[Change]:
    """List what differs. A modifier that only one side has is just named.

    >>> changes(sl.Rules().changed({"checks.dice": 3, "checks.die": 6}), sl.Rules())
    [Checks use 3d6, not a d20.]
    """
    keys = [key for key in (*QUANTITIES, *READINGS) if rules[key] != baseline[key]]
    if "checks.die" in keys and "checks.dice" in keys:
        keys.remove("checks.dice")  # one sentence tells of both
    found = [Change(key, baseline[key], rules[key], _words(key, rules, baseline)) for key in keys]
    for pace in SPEED_CELLS:
        found += _speeds(pace, rules, baseline)
    for modifier in own_modifiers(rules):
        if modifier.name in baseline.modifiers:
            found += _modifier_numbers(modifier, rules, baseline)
            found += _modifier_options(modifier, baseline.modifiers[modifier.name])
    if added := _only_in(rules, baseline):
        found.append(Change("modifiers", "", added, f"The rule gains {added}."))
    if dropped := _only_in(baseline, rules):
        found.append(Change("modifiers", dropped, "", f"The rule loses {dropped}."))
    return found


def _only_in(rules: Rules, other: Rules) -> str:
    only = [each for each in own_modifiers(rules) if each.name not in other.modifiers]
    kind = "swimming rank" if all(map(is_rank, only)) else "modifier"
    return f"{counted(len(only), kind)}: {listed(each.title for each in only)}" if only else ""


def _words(key: str, rules: Rules, baseline: Rules) -> str:
    now, was = rules[key], baseline[key]
    if key in READINGS:
        return READINGS[key].options[now]
    if key in ("checks.die", "checks.dice"):
        return f"Checks use {dice_of(rules)}, not {dice_of(baseline)}."
    if key == "checks.bonus":
        new, old = (f"Constitution{plus_or_minus(int(bonus))}" for bonus in (now, was))
        return f"Checks are rolled against {new} (it was {old})."
    if key == "checks.weak_strength":
        new, old = (f"Strength {at} or less" if at else "nobody" for at in (now, was))
        return f"Checks start straight after the sprint for {new} (it was {old})."
    template, unit = SENTENCES[key]
    if unit == "%":
        new, old = f"{typeset(now)}%", f"{typeset(was)}%"
    else:
        new, old = measured(typeset(now), unit), typeset(was)
    return f"{template.format(new)} (it was {old})."


def _speeds(pace: str, rules: Rules, baseline: Rules) -> list[Change]:
    cells = SPEED_CELLS[pace]
    moved = []
    for strength, key in enumerate(cells, start=1):
        if rules[key] != baseline[key]:
            words = (
                f"The {pace} speed for Strength {strength} is {speed_words(rules[key])} "
                f"(it was {typeset(baseline[key])})."
            )
            moved.append(Change(key, baseline[key], rules[key], words))
    if len(moved) <= MOST_SPEEDS_LISTED:
        return moved
    scale = rules[moved[0].key] / baseline[moved[0].key]
    if all(math.isclose(rules[key], scale * baseline[key], rel_tol=1e-6) for key in cells):
        words = f"Every {pace} speed is multiplied by {rounded(float(scale), 6)}."
    else:
        words = f"{moved[0].words} That speed has changed for {len(moved) - 1} other Strengths too."
    return [Change(COLUMN_KEYS[pace], Fraction(1), scale, words)]


def _modifier_numbers(modifier: Modifier, rules: Rules, baseline: Rules) -> Iterator[Change]:
    scaled = {
        "endurance_percent": "endurance" if modifier.in_sprint else "sustained endurance",
        "speed_percent": "speed" if modifier.in_sprint else "speed after the sprint",
        "gap_percent": "the distance between checks",
    }
    for part in OWN_PARTS:
        key = own_key(modifier.name, part)
        now, was = rules[key], baseline[key]
        if now == was:
            continue
        if part in scaled:
            words = f"multiplies {scaled[part]} by {times(now)}, instead of {times(was)}"
        elif part == "check_bonus":
            words = f"gives {signed(now)} to Constitution for checks, instead of {signed(was)}"
        else:
            words = f"gives {counted(int(now), 'extra roll')} at each check, instead of {was}"
        yield Change(key, was, now, f"{modifier_title(modifier)} {words}.")


def times(percent: Fraction) -> str:
    """Give what a bonus multiplies by: +150% is 2½."""
    return typeset(1 + percent / 100)


def _modifier_options(now: Modifier, was: Modifier) -> Iterator[Change]:
    if now.group.casefold() != was.group.casefold():
        place = f"in the group “{now.group}”" if now.group else "in no group"
        words = f"{now.title} is now {place}."
        yield Change(own_key(now.name, "group"), was.group, now.group, words)
    if now.in_sprint != was.in_sprint:
        words = f"{now.title} {'now' if now.in_sprint else 'no longer'} applies while sprinting."
        yield Change(own_key(now.name, "in_sprint"), str(was.in_sprint), str(now.in_sprint), words)
