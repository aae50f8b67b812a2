"""The rule's numbers in words, which stay true under a house rule."""

from fractions import Fraction

from swimlab.answers.sentences import plus_or_minus
from swimlab.core.modifiers import Modifier
from swimlab.core.odds import dice_name
from swimlab.core.parameters import READINGS, value_text
from swimlab.core.rules import Rules
from swimlab.words.numbers import typeset
from swimlab.words.text import measured
from swimlab.words.units import Units

STACKING = {
    "multiply": "Bonuses multiply one another, so +10% and +30% make +43%.",
    "add": "Bonuses are added together, so +10% and +30% make +40%.",
}


def amount_of(rules: Rules, key: str, unit: str = "%") -> str:
    number = typeset(rules[key])
    return f"{number}%" if unit == "%" else measured(number, unit)


def speed_words(speed: Fraction) -> str:
    """Word a speed.

    >>> speed_words(Fraction(2, 3)), speed_words(Fraction(3, 2))
    ('⅔ of a hex a round', '1½ hexes a round')
    """
    return measured(typeset(speed), "of a hex a round" if speed < 1 else "hexes a round")


def signed(number: Fraction) -> str:
    size = f"{int(abs(number)):,}" if number.denominator == 1 else typeset(abs(number))
    return f"{'−' if number < 0 else '+'}{size}"


def dice_of(rules: Rules) -> str:
    return dice_name(int(rules["checks.dice"]), int(rules["checks.die"]))


def what_passes(rules: Rules) -> str:
    bonus = int(rules["checks.bonus"])
    score = "your constitution"
    if bonus:
        score += f" {'plus' if bonus > 0 else 'minus'} {abs(bonus)}"
    words = f"You pass on a roll at or under {score}."
    if rules["readings.top_roll"] == "always_fails":
        words += f" A roll of {rules['checks.dice'] * rules['checks.die']} always fails."
    return words


def gear_text(modifier: Modifier, rules: Rules) -> str:
    """Say what one of the original's modifiers does."""
    keys = {"speed": modifier.speed_key, "endurance": modifier.endurance_key}
    text = modifier.rule_text.format_map(
        {part: amount_of(rules, key) for part, key in keys.items() if key}
    )
    if modifier.reading:
        text += f" {READINGS[modifier.reading].options[rules[modifier.reading]]}"
    return text


LIGHTEST_ARMOUR = 10  # percent of a maximum load: about 15 lb of leather, out of 150


def rule_in_brief(rules: Rules, units: Units) -> dict[str, str]:
    """Give each topic, and its sentences."""
    return {"Load": _load(rules), "Stages": _stages(rules, units), "Checks": _checks(rules)}


def _load(rules: Rules) -> str:
    limit = rules["limits.encumbrance_percent"]
    words = f"Anyone who carries more than {value_text(limit)}% of their maximum load sinks at once"
    if limit < LIGHTEST_ARMOUR:
        return f"{words}, so armour sinks nearly everyone."
    return f"{words}."


def _stages(rules: Rules, units: Units) -> str:
    sprint = units.distance(float(rules["endurance.sprint"]), at_most=True)
    sustained = units.distance(float(rules["endurance.sustained"]), at_most=True)
    return (
        f"In still water, each point of constitution gives about {sprint} of sprinting and then "
        f"{sustained} of sustained swimming. After that, they are exhausted. "
        "Strength sets their speed."
    )


def _checks(rules: Rules) -> str:
    number, sides = int(rules["checks.dice"]), int(rules["checks.die"])
    words = (
        f"An exhausted swimmer rolls {dice_name(number, sides)} again and again, and must roll at "
        f"or under their constitution{plus_or_minus(int(rules['checks.bonus']))}."
    )
    if rules["readings.top_roll"] == "always_fails":
        words += f" A roll of {number * sides} always fails."
    if (tries := rules["checks.tries"]) > 1:
        return f"{words} They have {tries} tries at each check, and sink if they fail them all."
    return f"{words} One failure sinks them."
