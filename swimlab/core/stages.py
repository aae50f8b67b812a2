"""The rule, written once: from swimmers and weather to stages. Arguments may be arrays."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from swimlab.core.modifiers import Modifier, check_groups
from swimlab.core.odds import Array, Course, Factor, Stage, exceeds, pass_chances
from swimlab.core.parameters import PACES
from swimlab.core.rules import Numbers
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE


def lengthens(modifier: Modifier, pace: str, numbers: Numbers) -> bool:
    """Say whether a modifier counts in this stage's length, under the readings in use."""
    narrowed = modifier.reading and numbers[modifier.reading] == "sprint_only"
    return pace in modifier.lengths and (pace == "sprint" or not narrowed)


def swim_course(
    numbers: Numbers,
    *,
    strength: Array,
    constitution: Array,
    wind: Array = 0,
    modifiers: Mapping[str, Array] | None = None,
    encumbrance_percent: Array = 0,
    can_swim: Array = True,
    sprint: Array = True,
    speed_limit: Array = math.inf,
) -> Course:
    """Work out the stages. `modifiers` says, by name, who has each: True, False or an array.

    >>> cold = Numbers(sl.Rules().with_modifier("cold", endurance_percent=-50))
    >>> both = {"cold": np.array([False, True])}
    >>> swim_course(cold, strength=12, constitution=12, modifiers=both).sprint.length.tolist()
    [36.0, 18.0]
    """
    given = {numbers.rules.modifier(name).name: has for name, has in (modifiers or {}).items()}
    worn = [(m, given[name]) for name, m in numbers.rules.modifiers.items() if name in given]
    check_groups(worn)

    def factors(sources: Iterable[tuple[str | None, Array]], sign: int = 1) -> tuple[Factor, ...]:
        return tuple(
            Factor(key, sign * has * numbers[key])
            for key, has in sources
            if key and (isinstance(has, np.ndarray) or has)
        )

    weather = factors(((key, wind == force) for force, key in LOSS_KEYS.items()), sign=-1)
    on_gap = factors((m.gap_key, has) for m, has in worn)
    hexes_a_point = {
        "sprint": sprint * numbers["endurance.sprint"],
        "sustained": numbers["endurance.sustained"],
    }
    has_checks = {
        "sprint": False,
        "sustained": strength <= numbers["checks.weak_strength"],
        "exhausted": True,
    }
    too_heavy = exceeds(encumbrance_percent, numbers["limits.encumbrance_percent"])
    sinks = np.logical_not(can_swim) | too_heavy
    helpless = ~sinks & (wind > STRONGEST_SWIMMABLE)
    end = np.where(sinks | helpless, 0, np.inf)

    stages = []
    start: Array = 0.0
    for pace in PACES:
        table_speed = numbers.speed(pace, strength)
        on_speed = factors((m.speed_key, has) for m, has in worn if pace in m.paces) + weather
        full_speed = table_speed * _gain(on_speed, numbers) * _loss(on_speed)
        speed = full_speed if pace == "sprint" else np.minimum(full_speed, speed_limit)
        length: Array = math.inf
        on_length = factors((m.endurance_key, h) for m, h in worn if lengthens(m, pace, numbers))
        if pace in hexes_a_point:
            on_length += weather
            endurance = _gain(on_length, numbers) * _loss(on_length)
            length = hexes_a_point[pace] * constitution * endurance
        gap = numbers["checks.rounds"] * _gap_speed(numbers, table_speed, full_speed)
        for factor in on_gap:
            gap = gap * (1 + factor.amount / 100)
        if numbers["readings.too_slow"] == "no_headway":
            stalls = exceeds(numbers["limits.minimum_speed"], full_speed) & (length > 0)
            end = np.where(stalls, np.minimum(end, start), end)
        stages.append(
            Stage(
                pace=pace,
                start=start,
                length=length,
                table_speed=table_speed,
                full_speed=full_speed,
                speed=speed,
                gap=gap,
                has_checks=has_checks[pace],
                speed_factors=on_speed,
                length_factors=on_length,
                gap_factors=on_gap,
            )
        )
        start = start + length

    on_check = factors((m.check_key, has) for m, has in worn)
    on_tries = factors((m.tries_key, has) for m, has in worn)
    score = constitution + numbers["checks.bonus"] + sum(factor.amount for factor in on_check)
    tries = numbers["checks.tries"] + sum(factor.amount for factor in on_tries)
    dice, sides = numbers["checks.dice"], numbers["checks.die"]
    highest_pass = _highest_pass(numbers, score)
    return Course(
        sprint=stages[0],
        sustained=stages[1],
        exhausted=stages[2],
        end=end,
        sinks=sinks,
        helpless=helpless,
        highest_pass=highest_pass,
        pass_chance=pass_chances(dice, sides, highest_pass, tries),
        dice_rolled=dice,
        sides=sides,
        tries=tries,
        check_factors=on_check,
        tries_factors=on_tries,
    )


def _highest_pass(numbers: Numbers, score: Array) -> Array:
    """Give the highest total that passes a check, or 0 if none does."""
    lowest = numbers["checks.dice"]
    highest = lowest * numbers["checks.die"]
    if numbers["readings.top_roll"] == "always_fails":
        highest = highest - 1
    passing = np.minimum(score, highest)
    return np.where(passing >= lowest, passing, 0.0)


def _gain(factors: tuple[Factor, ...], numbers: Numbers) -> Array:
    shares = [factor.amount * (factor.amount > 0) / 100 for factor in factors]
    if numbers["readings.stacking"] == "add":
        return 1 + sum(shares)
    return math.prod(1 + share for share in shares)


def _loss(factors: tuple[Factor, ...]) -> Array:
    """Penalties always multiply, so that they never add up to nothing left."""
    return math.prod(1 + factor.amount * (factor.amount < 0) / 100 for factor in factors)


def _gap_speed(numbers: Numbers, table_speed: Array, full_speed: Array) -> Array:
    reading = numbers["readings.check_distance"]
    if reading == "never_longer":
        return np.minimum(table_speed, full_speed)
    return table_speed if reading == "table" else full_speed


def tread_course(numbers: Numbers, *, wind: Array, **swimmer: Array) -> Course:
    """Give the swim with no sprint, measured in rounds afloat instead of hexes."""
    wind = np.minimum(wind, STRONGEST_SWIMMABLE)
    course = swim_course(numbers, wind=wind, sprint=False, **swimmer)

    def in_rounds(stage: Stage, start: Array) -> Stage:
        own_speed = numbers["readings.treading"] == "own_speed"
        speed = stage.full_speed if own_speed else numbers["limits.minimum_speed"]
        rounds_a_hex = (1 + numbers["modifiers.treading_percent"] / 100) / speed
        length, gap = stage.length * rounds_a_hex, stage.gap * rounds_a_hex
        return replace(stage, start=start, length=length, gap=gap, speed=1.0)

    sustained = in_rounds(course.sustained, 0.0)
    exhausted = in_rounds(course.exhausted, sustained.length)
    end = np.where(course.sinks, 0, np.inf)
    return replace(course, sustained=sustained, exhausted=exhausted, end=end)
