"""The rule, written once: from swimmers and weather to stages. Arguments may be arrays."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from swimlab.core.course import Course, Stage, exceeds
from swimlab.core.rules import Numbers
from swimlab.core.tunables import PACES
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE


def speed_bonuses(pace: str) -> tuple[str, ...]:
    return ("greased", "fins") if pace == "sprint" else ("fins",)


def length_bonuses(pace: str, grease_reading: str) -> tuple[str, ...]:
    grease_counts = pace == "sprint" or grease_reading == "all_endurance"
    return ("greased", "fins", "gills") if grease_counts else ("fins", "gills")


def swim_course(
    numbers: Numbers,
    *,
    strength: Any,
    constitution: Any,
    wind: Any = 0,
    greased: Any = False,
    fins: Any = False,
    gills: Any = False,
    encumbrance_percent: Any = 0,
    can_swim: Any = True,
    sprint: Any = True,
    speed_limit: Any = math.inf,
) -> Course:
    has = {"greased": greased, "fins": fins, "gills": gills}

    def bonus(names: tuple[str, ...]) -> Any:
        shares = [has[name] * numbers[f"modifiers.{name}_percent"] / 100 for name in names]
        if numbers["readings.stacking"] == "add":
            return 1 + sum(shares)
        return math.prod(1 + share for share in shares)

    weather = 1 - sum((wind == force) * numbers[key] for force, key in LOSS_KEYS.items()) / 100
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
    end = np.where(sinks | (wind > STRONGEST_SWIMMABLE), 0, np.inf)

    stages = []
    start: Any = 0.0
    for pace in PACES:
        table_speed = numbers.speed(pace, strength)
        full_speed = table_speed * bonus(speed_bonuses(pace)) * weather
        speed = full_speed if pace == "sprint" else np.minimum(full_speed, speed_limit)
        length: Any = math.inf
        if pace in hexes_a_point:
            endurance = bonus(length_bonuses(pace, numbers["readings.grease"])) * weather
            length = hexes_a_point[pace] * constitution * endurance
        gap = numbers["checks.rounds"] * _gap_speed(numbers, table_speed, full_speed)
        if numbers["readings.too_slow"] == "no_headway":
            stalls = exceeds(numbers["limits.minimum_speed"], full_speed) & (length > 0)
            end = np.where(stalls, np.minimum(end, start), end)
        stages.append(
            Stage(pace, start, length, table_speed, full_speed, speed, gap, has_checks[pace])
        )
        start = start + length

    die = numbers["checks.die"]
    best_roll = die - (numbers["readings.top_roll"] == "always_fails")
    highest_pass = np.clip(constitution + numbers["checks.bonus"], 0, best_roll)
    return Course(stages[0], stages[1], stages[2], end, sinks, highest_pass, highest_pass / die)


def _gap_speed(numbers: Numbers, table_speed: Any, full_speed: Any) -> Any:
    reading = numbers["readings.check_distance"]
    if reading == "never_longer":
        return np.minimum(table_speed, full_speed)
    return table_speed if reading == "table" else full_speed


def tread_course(numbers: Numbers, *, wind: Any, **swimmer: Any) -> Course:
    """Give the swim with no sprint, measured in rounds afloat instead of hexes."""
    wind = np.minimum(wind, STRONGEST_SWIMMABLE)
    course = swim_course(numbers, wind=wind, sprint=False, **swimmer)

    def in_rounds(stage: Stage, start: Any) -> Stage:
        own_speed = numbers["readings.treading"] == "own_speed"
        speed = stage.full_speed if own_speed else numbers["limits.minimum_speed"]
        rounds_a_hex = (1 + numbers["modifiers.treading_percent"] / 100) / speed
        length, gap = stage.length * rounds_a_hex, stage.gap * rounds_a_hex
        return replace(stage, start=start, length=length, gap=gap, speed=1.0)

    sustained = in_rounds(course.sustained, 0.0)
    exhausted = in_rounds(course.exhausted, sustained.length)
    end = np.where(course.sinks, 0, np.inf)
    return replace(course, sustained=sustained, exhausted=exhausted, end=end)
