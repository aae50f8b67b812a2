"""A swim's arithmetic, step by step. Results and factors are read from its stages."""

import math
from collections.abc import Iterator

from swimlab.core.load import WEIGHTS_LABEL
from swimlab.core.odds import Course, Factor, Fate, Stage, exceeds
from swimlab.core.parameters import TUNABLES, Reading, speed_key
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.wind import WINDS
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, table_number
from swimlab.words.table import Table
from swimlab.words.text import measured

Step = tuple[str, str, str]  # what, its value, its label


def explain(swimmer: Swimmer, wind: int, rules: Rules, course: Course) -> Table:
    parts = {"Staying afloat": _staying_up(swimmer, wind, rules, course.fate(math.inf))}
    for stage in course.stages_swum:
        pace = stage.pace.capitalize()
        parts[f"{pace} speed"] = _speed(swimmer, rules, stage)
        if stage.pace != "exhausted":
            parts[f"{pace} length"] = _length(swimmer, rules, stage)
        if stage.has_checks:
            parts[f"Checks in the {stage.pace} stage"] = _gap(rules, stage)
    if any(stage.has_checks for stage in course.stages_swum):
        parts["Each check"] = _roll(swimmer, rules, course)
    if course.fate(math.inf) is Fate.NO_HEADWAY:
        parts["Too slow"] = _stall(rules, course)
    rows = [(part, *step) for part, steps in parts.items() for step in steps]
    return Table(("part", "step", "value", "label"), rows)


def _parameter(rules: Rules, key: str) -> Step:
    declared = rules.tunable(key)
    title = declared.title
    if key in TUNABLES:  # an author's own titles stay as they were typed
        title = title[0].lower() + title[1:]
    if isinstance(declared, Reading):
        return title, declared.options[rules[key]], rules.label(key)
    return title, declared.describe(rules[key]), rules.label(key)


def _factor(rules: Rules, factor: Factor) -> Step:
    title, value, label = _parameter(rules, factor.key)
    sign = "−" if factor.amount < 0 else "+"
    return title, sign + value.removeprefix("-"), label


def _factors(rules: Rules, factors: tuple[Factor, ...]) -> Iterator[Step]:
    """List the bonuses, how they stack, and then the penalties."""
    bonuses = [factor for factor in factors if factor.amount > 0]
    yield from (_factor(rules, factor) for factor in bonuses)
    if len(bonuses) > 1:
        yield _parameter(rules, "readings.stacking")
    yield from (_factor(rules, factor) for factor in factors if factor.amount < 0)


def _hexes_a_round(speed: float) -> str:
    return measured(table_number(speed), "of a hex a round" if speed < 1 else "hexes a round")


def _staying_up(swimmer: Swimmer, wind: int, rules: Rules, fate: Fate) -> Iterator[Step]:
    yield "knows how to swim", "yes" if swimmer.can_swim else "no", ""
    for thing in swimmer.load.named:
        yield thing.words, f"{rounded(thing.pounds)} lb", WEIGHTS_LABEL if thing.source else "yours"
    if swimmer.pounds:
        yield "load", f"{rounded(swimmer.pounds)} lb", ""
        yield "most they can carry on land", f"{rounded(swimmer.maximum_load)} lb", "assumed"
    percent = f"{rounded(swimmer.encumbrance_percent)}% of what they can carry on land"
    yield "encumbrance", percent, "" if swimmer.pounds else "yours"
    yield _parameter(rules, "limits.encumbrance_percent")
    if fate is Fate.HELPLESS:
        yield WINDS[wind], "too rough to swim", "stated" if wind <= 8 else "inferred"
    stuck = {Fate.SINKS_AT_ONCE: "they sink at once", Fate.HELPLESS: "they can only tread water"}
    yield "result", stuck.get(fate, "they are light enough to swim"), ""


def _speed(swimmer: Swimmer, rules: Rules, stage: Stage) -> Iterator[Step]:
    key = speed_key(swimmer.strength, stage.pace)
    yield f"base speed at Strength {swimmer.strength}", _hexes_a_round(rules[key]), rules.label(key)
    yield from _factors(rules, stage.speed_factors)
    if stage.speed < stage.full_speed:
        yield "speed limit", _hexes_a_round(stage.speed), "yours"
    yield "result", _hexes_a_round(stage.speed), ""


def _length(swimmer: Swimmer, rules: Rules, stage: Stage) -> Iterator[Step]:
    yield "base length", *_parameter(rules, f"endurance.{stage.pace}")[1:]
    yield "Constitution", str(swimmer.constitution), "yours"
    if stage.pace == "sustained":
        readings = (rules.modifier(name).reading for name in swimmer.has)
        yield from (_parameter(rules, key) for key in readings if key)
    yield from _factors(rules, stage.length_factors)
    yield "result", measured(table_number(stage.length), "hexes"), ""


def _gap(rules: Rules, stage: Stage) -> Iterator[Step]:
    if stage.pace == "sustained":
        yield _parameter(rules, "checks.weak_strength")
    yield _parameter(rules, "checks.rounds")
    stretch = math.prod(1 + factor.amount / 100 for factor in stage.gap_factors)
    speed = stage.gap / stretch / rules["checks.rounds"]
    swum = measured(table_number(stage.gap / stretch), "hexes")
    yield f"distance in that time, at {_hexes_a_round(speed)}", swum, ""
    if exceeds(speed, stage.table_speed) or not math.isclose(speed, stage.full_speed):
        yield _parameter(rules, "readings.check_distance")
    yield from (_factor(rules, factor) for factor in stage.gap_factors if factor.amount)
    yield "result", f"a check every {measured(table_number(stage.gap), 'hexes')}", ""


def _roll(swimmer: Swimmer, rules: Rules, course: Course) -> Iterator[Step]:
    dice = course.dice
    if dice.number > 1:
        yield _parameter(rules, "checks.dice")
    yield _parameter(rules, "checks.die")
    yield "Constitution", str(swimmer.constitution), "yours"
    if rules["checks.bonus"]:
        yield _parameter(rules, "checks.bonus")
    yield from (_factor(rules, factor) for factor in course.check_factors if factor.amount)
    bonus = rules["checks.bonus"] + sum(factor.amount for factor in course.check_factors)
    if swimmer.constitution + bonus >= dice.highest_roll:
        yield _parameter(rules, "readings.top_roll")
    passes = f"roll {dice.highest_pass} or less on {dice.name}"
    if dice.tries > 1:
        yield _parameter(rules, "checks.tries")
        yield from (_factor(rules, factor) for factor in course.tries_factors if factor.amount)
        passes += f", with {dice.tries} tries"
    passes = passes if dice.highest_pass else "no roll is low enough"
    yield "result", f"{passes} ({chance_text(dice.pass_chance)} to pass)", ""


def _stall(rules: Rules, course: Course) -> Iterator[Step]:
    yield _parameter(rules, "limits.minimum_speed")
    yield _parameter(rules, "readings.too_slow")
    yield "result", f"they get no further than {measured(rounded(float(course.end)), 'hexes')}", ""
