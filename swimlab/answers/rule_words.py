"""The rule in words, for the primer, the card, the lesson and the post. House rules show in it."""

from fractions import Fraction

from swimlab.core.modifiers import Modifier
from swimlab.core.odds import dice_name
from swimlab.core.parameters import READINGS
from swimlab.core.rules import Rules
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.words.numbers import exact, typeset
from swimlab.words.text import listed, measured
from swimlab.words.units import Units

STACKING = {
    "multiply": "Bonuses multiply one another, so +10% and +30% make +43%.",
    "add": "Bonuses are added together, so +10% and +30% make +40%.",
}
WIND_AND_CHECKS = {
    "never_longer": "Work out the gap from your speed in the wind, so checks come closer together. "
    "Extra speed, as from fins, never makes the gap longer than it is in a calm.",
    "modified": "Work out the gap from your speed in the wind, so checks come closer together. "
    "Extra speed, as from fins, spreads them out (which the 2015 rule doesn't allow).",
    "table": "Neither wind nor fins change the distance between checks.",
}
TOO_SLOW = {
    "keeps_moving": "If the wind makes you slower than that, you still keep moving.",
    "no_headway": "If even your full speed is slower than that, you must stop and tread water.",
}
CURRENT_RULE = (
    "A current carries you downstream while you swim. "
    "Only the distance that you swim counts towards exhaustion and checks, and the drift doesn't."
)


def amount_of(rules: Rules, key: str, unit: str = "%") -> str:
    number = typeset(rules[key])
    return f"{number}%" if unit == "%" else measured(number, unit)


def speed_words(speed: Fraction | float) -> str:
    """Word a speed so that it reads back the same: ⅔ of a hex a round, or 1½ hexes a round."""
    unit = "of a hex a round" if speed < 1 else "hexes a round"
    return measured(typeset(exact(speed, "A speed")), unit)


def signed(number: Fraction) -> str:
    size = f"{int(abs(number)):,}" if number.denominator == 1 else typeset(abs(number))
    return f"{'−' if number < 0 else '+'}{size}"


def plus_or_minus(bonus: int) -> str:
    return f" {'plus' if bonus > 0 else 'minus'} {abs(bonus)}" if bonus else ""


def units_rule(rules: Rules) -> str:
    feet = amount_of(rules, "units.hex_feet", "feet")
    return f"A hex is {feet}, and a round is {amount_of(rules, 'units.round_seconds', 'seconds')}."


def load_rule(rules: Rules) -> str:
    return (
        f"You sink at once if you carry more than {amount_of(rules, 'limits.encumbrance_percent')} "
        "of the most that you can carry on land. Clothes and armour count."
    )


def stage_rules(rules: Rules, units: Units | None = None) -> tuple[str, str, str]:
    """Word the three stages, in hexes unless other units are given."""

    def length(key: str) -> str:
        if units is None or units.system == "hexes":
            return amount_of(rules, key, "hexes")
        return f"about {units.distance(float(rules[key]))}"

    return (
        f"First you sprint, for {length('endurance.sprint')} per point of Constitution.",
        f"Then you swim at a sustained pace, for {length('endurance.sustained')} per point.",
        "After that you are exhausted, and must pass checks to stay afloat.",
    )


def check_spacing(rules: Rules) -> str:
    return (
        f"Multiply your exhausted speed by {typeset(rules['checks.rounds'])} to get the gap "
        "between checks, in hexes. The first check comes one gap after exhaustion begins, and "
        "another after each further gap. Don't roll a check that falls just as you touch the shore."
    )


def weak_checks(rules: Rules) -> str:
    if not (weak := rules["checks.weak_strength"]):
        return ""
    return (
        f"With Strength {weak} or less, you also make checks at the sustained pace, with a gap of "
        f"{typeset(rules['checks.rounds'])} times that speed. Count from the end of the sprint, "
        "and start counting again when you become exhausted."
    )


def dice_of(rules: Rules) -> str:
    return dice_name(int(rules["checks.dice"]), int(rules["checks.die"]))


def check_roll(rules: Rules) -> str:
    score = f"your Constitution{plus_or_minus(int(rules['checks.bonus']))}"
    words = f"To pass a check, roll {score} or less on {dice_of(rules)}."
    if rules["readings.top_roll"] == "always_fails":
        words += f" A roll of {rules['checks.dice'] * rules['checks.die']} always fails."
    if (tries := rules["checks.tries"]) > 1:
        return f"{words} You have {tries} tries at each check, and sink if you fail them all."
    return f"{words} Fail one check and you sink."


def slowing_rule(rules: Rules) -> str:
    return (
        "Slowing down doesn't move the checks: you only reach them later. "
        f"The slowest that you may swim is {speed_words(rules['limits.minimum_speed'])}."
    )


def treading_rule(rules: Rules) -> str:
    is_slowest = rules["readings.treading"] == "minimum_speed"
    return (
        f"Treading water, you last {amount_of(rules, 'modifiers.treading_percent')} longer than "
        f"if you swam at {'the slowest speed allowed' if is_slowest else 'full speed'}."
    )


def wind_rule(rules: Rules) -> str:
    losses = listed(f"{amount_of(rules, key)} {in_wind(wind)}" for wind, key in LOSS_KEYS.items())
    return (
        f"Wind cuts your speed and your distance before exhaustion by {losses}. "
        "In any stronger wind you can only tread water."
    )


def gear_text(modifier: Modifier, rules: Rules) -> str:
    """Say what one of the 2015 rule's modifiers does."""
    keys = {"speed": modifier.speed_key, "endurance": modifier.endurance_key}
    text = modifier.rule_text.format_map(
        {part: amount_of(rules, key) for part, key in keys.items() if key}
    )
    if modifier.reading:
        text += f" {READINGS[modifier.reading].options[rules[modifier.reading]]}"
    return text


def effects(modifier: Modifier, rules: Rules) -> str:
    """Say what an author's modifier does, such as “−50% endurance and +30% speed”."""
    when = "" if modifier.in_sprint else " after the sprint"
    tries = "tries" if modifier.tries_key and rules[modifier.tries_key] > 1 else "try"
    words = {
        modifier.speed_key: f"% speed{when}",
        modifier.endurance_key: f"% endurance{when}",
        modifier.check_key: " to Constitution for checks",
        modifier.gap_key: "% distance between checks",
        modifier.tries_key: f" {tries} at each check",
    }
    parts = [signed(rules[key]) + words[key] for key in modifier.keys if rules[key]]
    return listed(parts) if parts else "no effect"


def rule_in_brief(rules: Rules, units: Units) -> dict[str, str]:
    """Give each topic, and its sentences."""
    stages = " ".join([*stage_rules(rules, units), "Strength sets your speed."])
    return {"Load": load_rule(rules), "Stages": stages, "Checks": check_roll(rules)}
