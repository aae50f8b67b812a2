from random import Random

from swimlab.core.rules import Rules
from swimlab.core.swimmer import REFERENCE_WEIGHT, Swimmer, encumbrance_percent, maximum_load
from swimlab.core.swimming import swim
from swimlab.plots import waters
from swimlab.plots.drawing import Figure
from swimlab.teaching.parts import Chapter, Exercise, Guess, Values, nearest_guess, number
from swimlab.wording.numbers import rounded

LIMIT = "limits.encumbrance_percent"


def guess(rules: Rules) -> Guess:
    most = maximum_load(strength=13, body_weight=REFERENCE_WEIGHT)
    return nearest_guess(
        f"A sailor of strength 13 can carry {rounded(most)} lb on land. About how much can she "
        "carry and still swim?",
        most * float(rules[LIMIT]) / 100,
        {
            "Clothes and a knife, 8 lb": 8,
            "Mail armour, 40 lb": 40,
            "A full pack, 80 lb": 80,
            "Nothing": 0,
        },
    )


def idea(rules: Rules) -> str:
    return (
        "Few people in this 17th-century world can swim. A character learns it from a seafaring "
        "family, from their abilities or as a sage ability, and anyone else sinks. So does a "
        f"swimmer who carries over {number(rules, LIMIT)}% of their maximum load. Clothes and "
        "magic armour count."
    )


def scene(rules: Rules, values: Values) -> tuple[str, Figure]:
    strength, weight, pounds = values["strength"], values["body_weight"], values["pounds"]
    load = encumbrance_percent(pounds, strength=strength, body_weight=weight)
    sinks = swim(Swimmer(strength, 10, encumbrance_percent=load), rules=rules).sinks
    return (
        f"{pounds} lb is {rounded(load)}% of the maximum load: {'sinks' if sinks else 'swims'}.",
        waters.load_limit(rules, strength, weight, pounds),
    )


def exercise(rules: Rules, dice: Random) -> Exercise:
    # Round figures, far enough apart to tell which one the learner used.
    most = dice.randrange(120, 220, 20)
    weight = most + dice.choice((20, 30, 40))
    share = float(rules[LIMIT]) / 100
    return Exercise(
        f"A character weighs {weight} lb and has a maximum load of {most} lb. How many pounds "
        "can they carry and still swim?",
        most * share,
        f"{number(rules, LIMIT)}% of {most} lb is {rounded(most * share)} lb. Exactly that swims.",
        {
            "Take the percentage of the maximum load, not of body weight.": weight * share,
            "That is the limit on land.": most,
            "That is the percentage. Turn it into pounds.": 100 * share,
        },
        if_rounded_up="That is just over the limit, and sinks.",
    )


CHAPTER = Chapter(
    "Load",
    "Who can swim, and with what",
    guess,
    idea,
    ("strength", "body_weight", "pounds"),
    scene,
    exercise,
)
