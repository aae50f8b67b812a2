"""The rule in words, for the primer, the card, the lesson and the post. House rules show in it."""

from fractions import Fraction

from swimlab.core.modifiers import BUILT_IN, Modifier
from swimlab.core.odds import dice_name
from swimlab.core.parameters import READINGS
from swimlab.core.rules import DEFAULT_RULES, Rules
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.words.numbers import exact, typeset
from swimlab.words.text import listed, measured
from swimlab.words.units import Units

STACKING = {
    "multiply": "Apply bonuses one after the other: +10% turns 100 hexes into 110, "
    "and +30% then turns 110 into 143.",
    "add": "Add bonuses together first: +10% and +30% turn 100 hexes into 140.",
}
_CLOSER = (
    "Unlike slowing down by choice, wind brings the checks closer together. If the wind halves "
    "your speed, a check every 10 hexes becomes a check every 5. "
)
WIND_AND_CHECKS = {
    "never_longer": f"{_CLOSER}Fins win some of that back, like any bonus to exhausted speed: "
    "+30% turns the 5 into 6½. But fins can't stretch the gap past the original 10, so in "
    "calm water they don't change it.",
    "modified": f"{_CLOSER}Fins or another bonus to speed lengthen the gap as much as they raise "
    "your speed (which the 2015 rule doesn't allow).",
    "table": "Neither wind nor fins change the distance between checks.",
}
TOO_SLOW = {
    "keeps_moving": "Wind can force you to go even slower: use the lower speed, and swim on.",
    "no_headway": "If even your full speed is slower than that, you must stop and tread water.",
}
CURRENT_RULE = (
    "A current carries you downstream while you swim. "
    "That drift doesn't count towards exhaustion or checks."
)
EXAMPLE_SPEED = Fraction(3, 2)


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
    seconds = amount_of(rules, "units.round_seconds", "seconds")
    return f"In this rule, a hex is {feet} and a round is {seconds}."


def load_rule(rules: Rules) -> str:
    return (
        f"You sink at once if you carry more than {amount_of(rules, 'limits.encumbrance_percent')} "
        "of what you can carry on land, which depends on Strength and body weight. "
        "Clothes and armour count."
    )


def stage_rules(rules: Rules, units: Units | None = None) -> tuple[str, str, str]:
    """Word the three stages, in hexes unless other units are given."""

    def length(key: str) -> str:
        if units is None or units.system == "hexes":
            return amount_of(rules, key, "hexes")
        return f"about {units.distance(float(rules[key]))}"

    return (
        f"First you may sprint, for {length('endurance.sprint')} per point of Constitution.",
        f"Then you swim at a sustained pace, for {length('endurance.sustained')} "
        "per point of Constitution.",
        "After that you are exhausted, and must pass checks to stay afloat.",
    )


def check_spacing(rules: Rules) -> str:
    gap = EXAMPLE_SPEED * rules["checks.rounds"]
    return (
        "Once you are exhausted, you make a check each time you cover a set distance, called the "
        "gap. Take the exhausted speed for your Strength, with no bonuses, and multiply it by "
        f"{typeset(rules['checks.rounds'])} to get the gap in hexes. For example, at "
        f"{speed_words(EXAMPLE_SPEED)}, your first check comes {measured(typeset(gap), 'hexes')} "
        f"after you become exhausted, the second at {typeset(2 * gap)}, and so on. "
        "If a check falls exactly at the shore, don't roll it."
    )


def weak_checks(rules: Rules) -> str:
    if not (weak := rules["checks.weak_strength"]):
        return ""
    return (
        f"With Strength {weak} or less, you roll during the sustained stage too. In that stage, "
        f"multiply your sustained speed by {typeset(rules['checks.rounds'])}, and roll each time "
        "you cover that many hexes. Once you are exhausted, you roll like anyone else."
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
        "If you choose to swim slower, the checks stay the same distance apart. "
        f"The slowest speed that you may choose is {speed_words(rules['limits.minimum_speed'])}."
    )


def treading_rule(rules: Rules) -> str:
    times, swum, example = 1 + rules["modifiers.treading_percent"] / 100, "rounds", "round 100"
    if rules["readings.treading"] == "minimum_speed":
        times, swum, example = times / rules["limits.minimum_speed"], "hexes", "100 hexes"
    return (
        "Treading water tires you too. To find when you roll, first work out a swim with no "
        f"sprint. Count the {swum} from its start to each check. Multiply each of those "
        f"numbers by {typeset(times)} to get the round when you roll. "
        f"For example, a check at {example} comes after {typeset(100 * times)} rounds of treading."
    )


def wind_rule(rules: Rules) -> str:
    losses = listed(f"{amount_of(rules, key)} {in_wind(wind)}" for wind, key in LOSS_KEYS.items())
    return (
        "Up to a light breeze, wind has no effect. Above that, it cuts your speed and your "
        f"distance before exhaustion: by {losses}. In any stronger wind you can only tread water, "
        "and you tire as you would in a fresh breeze."
    )


def gear_text(modifier: Modifier, rules: Rules) -> str:
    """Say what one of the 2015 rule's modifiers does."""
    keys = {"speed": modifier.speed_key, "endurance": modifier.endurance_key}
    text = modifier.rule_text.format_map(
        {part: amount_of(rules, key) for part, key in keys.items() if key}
    )
    if modifier.reading and rules[modifier.reading] == "sprint_only":
        text += f" {READINGS[modifier.reading].options['sprint_only']}"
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
    speed = "Strength sets your speed. Wind slows you, and tires you sooner."
    checks = check_roll(rules)
    if weak := rules["checks.weak_strength"]:
        checks += f" With Strength {weak} or less, checks start in the sustained stage."
    stages = " ".join([*stage_rules(rules, units), speed])
    bonuses = "Endurance is how far you swim before you are exhausted. "
    bonuses += " ".join(gear_text(modifier, rules) for modifier in BUILT_IN.values())
    bonuses += " With gills you can still sink, but you don't drown."
    brief = {"Load": load_rule(rules), "Stages": stages, "Checks": checks, "Bonuses": bonuses}
    if rules == DEFAULT_RULES:
        return brief
    return {"House rules": "This page uses house rules, and not the 2015 rule as written.", **brief}
