from random import Random

from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.core.tunables import speed_key
from swimlab.documents.answers import passing_roll, swim_answer
from swimlab.plots import swims
from swimlab.plots.drawing import Figure
from swimlab.teaching.parts import Chapter, Exercise, Guess, Values, example, nearest_guess, number
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import rounded


def guess(rules: Rules) -> Guess:
    course = swim(Swimmer(10, 15), rules=rules).course
    return nearest_guess(
        f"A swimmer of constitution 15 passes {chance_text(float(course.pass_chance))} of checks. "
        "What is the chance of passing ten in a row?",
        float(course.pass_chance) ** 10,
        {"Under a third": 1 / 6, "About half": 1 / 2, "Over two thirds": 5 / 6},
    )


def idea(rules: Rules) -> str:
    course = swim(Swimmer(10, 15), rules=rules).course
    weak = rules["checks.weak_strength"]
    return (
        "An exhausted swimmer rolls a check each time they cover "
        f"{number(rules, 'checks.rounds')} rounds' worth of distance. "
        f"Roll a d{rules['checks.die']} "
        f"against constitution: at 15, {passing_roll(course)}. One failure sinks them, so the "
        f"chances multiply, and ten checks leave {chance_text(float(course.pass_chance) ** 10)}. "
        "Someone who touches the shore just as a check falls doesn't roll."
    ) + (f" At strength {weak} or less, sustained swimming needs checks too." if weak else "")


def scene(rules: Rules, values: Values) -> tuple[str, Figure]:
    attempt = swim(Swimmer(values["strength"], values["constitution"]), rules=rules)
    distance = attempt.course.exhausted.start + values["beyond"]
    answer = swim_answer(attempt, distance, units_of(rules, "hexes"))
    return f"{answer.headline} {answer.detail}", swims.endurance(attempt, distance=distance)


def exercise(rules: Rules, dice: Random) -> Exercise:
    attempt, caveat = example(rules, dice)
    course, who = attempt.course, attempt.swimmer
    sprint, sustained, exhausted = course.stages
    speeds = [number(rules, speed_key(who.strength, s.pace)) for s in (sustained, exhausted)]
    gap = float(exhausted.gap)
    distance = round(exhausted.start + gap * (dice.randint(3, 8) + dice.choice((0, 0.5))), 2)
    checks, early = int(course.checks_before(distance)), int(sustained.check_count)
    sustained_too = f" The sustained stage has {early} checks of its own." if early else ""
    return Exercise(
        f"A swimmer has {who}, and an exhausted speed of {speeds[1]} "
        f"hexes a round (sustained: {speeds[0]}). The shore is "
        f"{rounded(distance)} hexes away. "
        f"With the sprint, how many checks fall on the way?{caveat}",
        checks,
        f"Exhaustion begins at {rounded(sprint.length)} + {rounded(sustained.length)} = "
        f"{rounded(exhausted.start)} hexes, with {rounded(distance - exhausted.start)} to go. "
        f"Checks fall every {number(rules, 'checks.rounds')} × "
        f"{speeds[1]} = {rounded(gap, 4)} hexes, so {checks - early} come "
        f"before the shore.{sustained_too} The answer is {checks}.",
        {
            "That is one check too many. None falls as exhaustion begins, or at the shore.": checks
            + 1,
            "You forgot the sprint.": float(course.checks_before(distance + sprint.length)),
            "Count from where exhaustion begins, not from the start.": distance // gap,
        },
        slack=0,
    )


CHAPTER = Chapter(
    "Checks", "Rolling checks", guess, idea, ("strength", "constitution", "beyond"), scene, exercise
)
