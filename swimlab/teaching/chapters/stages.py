from random import Random

from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.documents.answers import why_stops
from swimlab.plots import swims
from swimlab.plots.drawing import Figure
from swimlab.teaching.parts import Chapter, Exercise, Guess, Values, example, number
from swimlab.wording.numbers import rounded, table_number


def guess(rules: Rules) -> Guess:
    return Guess(
        "Two sailors jump in. One is stronger, and the other has the better constitution. Who "
        "swims farther before becoming exhausted?",
        ("The stronger one", "The hardier one", "It's a tie"),
        right=1,
    )


def idea(rules: Rules) -> str:
    return (
        "Strength sets how fast, and constitution sets how far. A swim opens with a sprint of "
        f"{number(rules, 'endurance.sprint')} hexes for each point of constitution. Sustained "
        f"swimming follows, for {number(rules, 'endurance.sustained')} hexes a point. After that "
        "the swimmer is exhausted, and stays so. Each stage has its own speed in the table. "
        f"(A hex is {number(rules, 'units.hex_feet')} feet, and a round is "
        f"{number(rules, 'units.round_seconds')} seconds.)"
    )


def scene(rules: Rules, values: Values) -> tuple[str, Figure]:
    swimmer = Swimmer(values["strength"], values["constitution"])
    attempt = swim(swimmer, rules=rules, sprint=values["sprint"])
    legs = [
        (
            "Then exhausted"
            if s.pace == "exhausted"
            else f"{s.pace.capitalize()}: {rounded(s.length)} hexes"
        )
        + f" at {table_number(float(s.speed))} a round."
        for s in attempt.stages
    ]
    if not attempt.arrives(far := 1.25 * attempt.course.exhausted.start):
        legs.append(why_stops(attempt, units_of(rules, "hexes")))
    return " ".join(legs), swims.timeline(attempt, distance=far)


def exercise(rules: Rules, dice: Random) -> Exercise:
    attempt, caveat = example(rules, dice)
    who, (sprint, sustained, exhausted) = attempt.swimmer, attempt.course.stages
    return Exercise(
        f"A swimmer has {who}. With the sprint, how many hexes can they swim before they are "
        f"exhausted?{caveat}",
        exhausted.start,
        f"Sprint: {number(rules, 'endurance.sprint')} × {who.constitution} = "
        f"{rounded(sprint.length)}. Sustained: {number(rules, 'endurance.sustained')} × "
        f"{who.constitution} = {rounded(sustained.length)}. Together: {rounded(exhausted.start)}.",
        {
            "You forgot the sprint.": sustained.length,
            "That is only the sprint.": sprint.length,
            "Distance comes from constitution, not strength.": (
                exhausted.start / who.constitution * who.strength
            ),
        },
    )


CHAPTER = Chapter(
    "Stages",
    "The three stages",
    guess,
    idea,
    ("strength", "constitution", "sprint"),
    scene,
    exercise,
)
