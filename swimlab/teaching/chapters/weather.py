from random import Random

from swimlab.core.currents import cross
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.core.tunables import READINGS
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.documents.outcomes import crossing_answer
from swimlab.plots import waters
from swimlab.plots.drawing import Figure
from swimlab.teaching.parts import Chapter, Exercise, Guess, Values, example, number
from swimlab.wording.numbers import rounded
from swimlab.wording.text import listed


def guess(rules: Rules) -> Guess:
    return Guess(
        "A swimmer heads straight across a river. The next day the current is twice as fast. "
        "What happens to her chance of getting across?",
        ("It is halved", "It drops a little", "It stays the same"),
        right=2,
    )


def idea(rules: Rules) -> str:
    losses = listed(f"{number(rules, key)}% {in_wind(wind)}" for wind, key in LOSS_KEYS.items())
    gap = READINGS["readings.check_distance"].options[rules["readings.check_distance"]]
    return (
        "On a straight crossing, a current only moves the landing place (the method is our "
        f"addition). Wind is what changes the odds: speed and endurance both lose {losses}. "
        f"{gap} In anything stronger the swimmer is helpless."
    )


def scene(rules: Rules, values: Values) -> tuple[str, Figure]:
    swimmer = Swimmer(16, 17)
    width = round(0.7 * swim(swimmer, rules=rules).course.exhausted.start) or 1
    attempt = swim(swimmer, wind=values["wind"], rules=rules)
    crossing = cross(attempt, width=width, current=values["current"])
    answer = crossing_answer(crossing, None, units_of(rules, "hexes"))
    return f"{answer.headline} {answer.detail}", waters.river(crossing)


def exercise(rules: Rules, dice: Random) -> Exercise:
    wind = dice.choice(list(LOSS_KEYS))
    attempt, caveat = example(rules, dice, wind)
    who, loss = attempt.swimmer, float(rules[LOSS_KEYS[wind]]) / 100
    calm, length = swim(who, rules=rules).course.exhausted.start, attempt.course.exhausted.start
    return Exercise(
        f"A swimmer of constitution {who.constitution} sets out {in_wind(wind)}. With the sprint, "
        f"how many hexes can they swim before they are exhausted?{caveat}",
        length,
        f"In a calm: ({number(rules, 'endurance.sprint')} + {number(rules, 'endurance.sustained')})"
        f" × {who.constitution} = {rounded(calm)}. The wind takes {number(rules, LOSS_KEYS[wind])}%"
        f" of that, which leaves {rounded(length)} hexes.",
        {
            "You applied the wind to speed alone. It cuts endurance too.": calm,
            "You forgot the sprint.": attempt.course.sustained.length,
            "That is what the wind takes away, not what is left.": calm * loss,
        },
    )


CHAPTER = Chapter("Wind", "Wind and current", guess, idea, ("wind", "current"), scene, exercise)
