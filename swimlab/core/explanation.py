"""A swim's arithmetic, step by step. Results are read from its stages, never worked again."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from swimlab.core.course import Stage
from swimlab.core.stages import length_bonuses, speed_bonuses
from swimlab.core.tunables import TUNABLES, speed_key, value_text
from swimlab.core.wind import LOSS_KEYS, WINDS
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import rounded, table_number
from swimlab.wording.table import Table

if TYPE_CHECKING:
    from swimlab.core.swimming import Swim

Step = tuple[str, str, str]  # what, its value, its label


def explain(swim: "Swim") -> Table:
    parts = {"Staying up": _staying_up(swim)}
    for stage in swim.stages:
        pace = stage.pace.capitalize()
        parts[f"{pace} speed"] = _speed(swim, stage)
        if stage.pace != "exhausted":
            parts[f"{pace} length"] = _length(swim, stage)
        if stage.has_checks:
            parts[f"{pace} checks"] = _gap(swim, stage)
    if any(stage.has_checks for stage in swim.stages):
        parts["Each check"] = _roll(swim)
    if not swim.sinks and not swim.helpless and swim.course.end < float("inf"):
        parts["No headway"] = _stall(swim)
    rows = [(part, *step) for part, steps in parts.items() for step in steps]
    return Table(("part", "step", "value", "label"), rows)


def _tunable(swim: "Swim", key: str, sign: str = "") -> Step:
    declared = TUNABLES[key]
    return declared.title.lower(), sign + declared.describe(swim.rules[key]), swim.rules.label(key)


def _staying_up(swim: "Swim") -> Iterator[Step]:
    yield "can swim", "yes" if swim.swimmer.can_swim else "no", "yours"
    yield "load", f"{rounded(swim.swimmer.encumbrance_percent)}%", "yours"
    yield _tunable(swim, "limits.encumbrance_percent")
    if swim.helpless:
        yield WINDS[swim.wind], "no travel", "stated" if swim.wind <= 8 else "inferred"
    yield "result", "sinks" if swim.sinks else "helpless" if swim.helpless else "swims", ""


def _modifiers(swim: "Swim", bonuses: tuple[str, ...]) -> Iterator[Step]:
    keys = [f"modifiers.{name}_percent" for name in bonuses if getattr(swim.swimmer, name)]
    yield from (_tunable(swim, key, "+") for key in keys)
    if len(keys) > 1:
        yield _tunable(swim, "readings.stacking")
    if swim.wind in LOSS_KEYS:
        yield _tunable(swim, LOSS_KEYS[swim.wind], "−")


def _speed(swim: "Swim", stage: Stage) -> Iterator[Step]:
    key = speed_key(swim.swimmer.strength, stage.pace)
    yield f"table, strength {swim.swimmer.strength}", *_tunable(swim, key)[1:]
    yield from _modifiers(swim, speed_bonuses(stage.pace))
    if stage.speed < stage.full_speed:
        yield "speed limit", f"{table_number(float(stage.speed))} hexes a round", "yours"
    yield "result", f"{table_number(float(stage.speed))} hexes a round", ""


def _length(swim: "Swim", stage: Stage) -> Iterator[Step]:
    yield _tunable(swim, f"endurance.{stage.pace}")
    yield "constitution", f"× {swim.swimmer.constitution}", "yours"
    if swim.swimmer.greased and stage.pace == "sustained":
        yield _tunable(swim, "readings.grease")
    yield from _modifiers(swim, length_bonuses(stage.pace, swim.rules["readings.grease"]))
    yield "result", f"{rounded(stage.length)} hexes", ""


def _gap(swim: "Swim", stage: Stage) -> Iterator[Step]:
    if stage.pace == "sustained":
        yield _tunable(swim, "checks.weak_strength")
    yield _tunable(swim, "checks.rounds")
    if stage.full_speed != stage.table_speed:
        yield _tunable(swim, "readings.check_distance")
    speed = table_number(float(stage.gap / swim.rules["checks.rounds"]))
    yield "speed that sets the gap", f"× {speed} hexes a round", ""
    yield "result", f"every {rounded(stage.gap)} hexes", ""


def _roll(swim: "Swim") -> Iterator[Step]:
    yield _tunable(swim, "checks.die")
    yield "constitution", str(swim.swimmer.constitution), "yours"
    yield "check bonus", value_text(swim.rules["checks.bonus"]), swim.rules.label("checks.bonus")
    if swim.swimmer.constitution + swim.rules["checks.bonus"] >= swim.rules["checks.die"]:
        yield _tunable(swim, "readings.top_roll")
    chance = chance_text(float(swim.course.pass_chance))
    yield "result", f"{swim.course.highest_pass:.0f} or less passes: {chance}", ""


def _stall(swim: "Swim") -> Iterator[Step]:
    yield _tunable(swim, "limits.minimum_speed")
    yield _tunable(swim, "readings.too_slow")
    yield "result", f"the swim ends at {rounded(float(swim.course.end))} hexes", ""
