from random import Random

from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.core.treading import tread
from swimlab.core.tunables import speed_key
from swimlab.documents.answers import swim_answer, time_afloat
from swimlab.plots import swims
from swimlab.plots.drawing import Figure
from swimlab.teaching.parts import Chapter, Exercise, Guess, Values, example, number
from swimlab.wording.numbers import rounded

MINIMUM = "limits.minimum_speed"
EFFORTS = ("Full speed", "Slower", "Slowest allowed")


def guess(rules: Rules) -> Guess:
    return Guess(
        "An exhausted swimmer slows right down to save his strength. What happens to his chance "
        "of reaching the shore?",
        ("It gets better", "It stays the same", "It gets worse"),
        right=1,
    )


def idea(rules: Rules) -> str:
    return (
        "Checks fall by distance, not by time. A swimmer may slow down as far as "
        f"{number(rules, MINIMUM)} hexes a round, and meets the same checks in the same places, "
        "only later. Treading water goes nowhere, and adds "
        f"{number(rules, 'modifiers.treading_percent')}% to endurance. Both are worth doing when "
        "help is on its way. (Turning treading into time is our addition.)"
    )


def scene(rules: Rules, values: Values) -> tuple[str, Figure]:
    swimmer, units = Swimmer(16, 17), units_of(rules, "hexes")
    slowest = rules[MINIMUM]
    slower = max(slowest, (slowest + rules[speed_key(swimmer.strength, "exhausted")]) / 2)
    limit = dict(zip(EFFORTS, (None, slower, slowest), strict=True))[values["effort"]]
    attempt = swim(swimmer, rules=rules, speed_limit=limit)
    distance = float(attempt.course.exhausted.start + 5 * attempt.course.exhausted.gap)
    return (
        f"{swim_answer(attempt, distance, units).headline} "
        f"{time_afloat(tread(swimmer, rules=rules), units)}",
        swims.timeline(attempt, distance=distance),
    )


def exercise(rules: Rules, dice: Random) -> Exercise:
    attempt, caveat = example(rules, dice)
    gap, full = float(attempt.course.exhausted.gap), float(attempt.course.exhausted.speed)
    rounds = gap / min(full, float(rules[MINIMUM]))
    return Exercise(
        f"An exhausted swimmer has a check every {rounded(gap)} hexes, which at full speed is "
        f"every {number(rules, 'checks.rounds')} rounds. They keep to at most "
        f"{number(rules, MINIMUM)} hexes a round. How many rounds now pass between checks?{caveat}",
        rounds,
        f"The checks stay {rounded(gap)} hexes apart. At that speed, this takes "
        f"{rounded(rounds)} rounds.",
        {
            "Checks fall by distance, so slowing down spreads them out in time.": gap / full,
            "That is the gap in hexes. How long does it take to swim?": gap,
            "Divide the gap by the speed, rather than multiplying.": gap * float(rules[MINIMUM]),
        },
        slack=0.5,
    )


CHAPTER = Chapter(
    "Slowing", "Slowing down, and treading water", guess, idea, ("effort",), scene, exercise
)
