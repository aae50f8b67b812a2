"""Chapter 2: the sprint, sustained swimming and exhaustion."""

import math
from collections.abc import Mapping

from swimlab.answers.rule_words import amount_of
from swimlab.answers.sentences import why_stops
from swimlab.core.parameters import PACES, speed_key
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn.chapter import (
    CONSTITUTION,
    SPRINT,
    STRENGTH,
    Chapter,
    Choice,
    Dealer,
    Exercise,
    Fact,
    Guess,
    Scene,
    lever,
)
from swimlab.learn.examples import (
    dealt_swimmer,
    endurance_bar,
    how_far,
    how_long,
    kept_moving,
    number,
    sailor_like,
)
from swimlab.ui.art import Stretch, lane, legend, looping
from swimlab.ui.markup import Html, joined, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.numbers import rounded, table_number
from swimlab.words.text import capital
from swimlab.words.units import Units


def guess(rules: Rules, units: Units) -> Guess:
    stronger, aside = kept_moving(Swimmer(17, 10), rules)
    hardier, also_aside = kept_moving(Swimmer(10, 17), rules)
    return Guess(
        "Two sailors jump in. One has strength 17 and constitution 10, and the other has the "
        f"reverse. Who swims farther before becoming exhausted?{aside or also_aside} (Distance is "
        f"counted in hexes of {amount_of(rules, 'units.hex_feet', 'feet')}, and time in rounds of "
        f"{amount_of(rules, 'units.round_seconds', 'seconds')}.)",
        (
            Choice("The stronger one", picks=(0,)),
            Choice("The hardier one", picks=(1,)),
            Choice("It's a tie", picks=(0, 1)),
        ),
        right=1,
        truth=(
            endurance_bar("Stronger", stronger, units),
            endurance_bar("Hardier", hardier, units),
        ),
    )


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact(
            "First you sprint,",
            f"for {amount_of(rules, 'endurance.sprint', 'hexes')} for each point of constitution. "
            f"A hex is {amount_of(rules, 'units.hex_feet', 'feet')}.",
        ),
        Fact(
            "Sustained swimming follows,",
            f"for {amount_of(rules, 'endurance.sustained', 'hexes')} for each point. "
            "How far these two stages go is your endurance.",
        ),
        Fact(
            "Then you are exhausted,",
            "until the swim ends. Strength gives each stage's speed, in hexes a round. A round is "
            f"{amount_of(rules, 'units.round_seconds', 'seconds')}.",
        ),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    attempt, caveat = kept_moving(dealt_swimmer(dice), rules)
    who, (sprint, sustained, exhausted) = attempt.swimmer, attempt.course.stages
    return Exercise(
        f"A swimmer has strength {who.strength} and constitution {who.constitution}. With the "
        f"sprint, how many hexes can they swim before they are exhausted?{caveat}",
        exhausted.start,
        "hexes",
        f"Sprint: {number(rules, 'endurance.sprint')} × {who.constitution} = "
        f"{rounded(sprint.length)}. Sustained: {number(rules, 'endurance.sustained')} × "
        f"{who.constitution} = {rounded(sustained.length)}. Together: {rounded(exhausted.start)}.",
        "Work out the sprint and the sustained stage from constitution, and add them.",
        {
            "You forgot the sprint.": sustained.length,
            "That is only the sprint.": sprint.length,
            "Distance comes from constitution, not strength.": (
                exhausted.start / who.constitution * who.strength
            ),
            "That is for one point. Multiply by constitution.": exhausted.start / who.constitution,
        },
    )


CHAPTER = Chapter("Stages", "The three stages", guess, facts, exercise)


AVERAGE = Swimmer(10, 10)
TAIL = 0.06  # of a lane, to show the exhausted stage in


def side_by_side(swims: Mapping[str, Swim], longest: Swim, units: Units) -> Html:
    """Race these until all are exhausted, in lanes that the `longest` would fill."""
    reach = max(float(each.course.exhausted.start) for each in (longest, *swims.values()))
    stretch = Stretch(0, reach * (1 + TAIL))
    rounds = max(
        float(course.rounds(min(course.exhausted.start + TAIL * reach, course.end)))
        for course in (each.course for each in swims.values())
    )
    return joined(
        lane(
            (tag("b", name), tag("span", tiring(attempt, units))),
            attempt.course,
            stretch,
            looping(attempt, stretch, rounds),
            look="unmarked",
        )
        for name, attempt in swims.items()
    )


def tiring(attempt: Swim, units: Units) -> str:
    course = attempt.course
    if course.end < course.exhausted.start:
        return f"stalls after {how_far(course.end, units)}"
    return f"is exhausted after {how_far(course.exhausted.start, units)}"


def stages_scene(ui: Screen) -> Scene:
    state, rules, scale = ui.state, ui.state[RULES], units(ui.state)
    example = sailor_like(STRENGTH.default, CONSTITUTION.default, rules)
    strength, strength_slider = lever(ui, STRENGTH, example.strength)
    attempt = swim(Swimmer(strength, state[CONSTITUTION]), rules=rules, sprint=state[SPRINT])
    lanes = side_by_side(
        {"Your swimmer": attempt, "One with both scores at 10": swim(AVERAGE, rules=rules)},
        swim(Swimmer(10, CONSTITUTION.highest), rules=rules),
        scale,
    )
    in_hexes, legs = units_of(rules, "hexes"), {}
    for stage in attempt.stages:
        length = how_far(stage.length, in_hexes) if math.isfinite(stage.length) else "the rest"
        legs[stage.pace] = f"{length} at {table_number(float(stage.speed))} a round"
    start = attempt.course.exhausted.start
    if math.isfinite(attempt.course.end):
        summary = why_stops(attempt, scale)
    else:
        time = how_long(attempt.rounds_to(start), scale)
        summary = f"Exhausted after {how_far(start, scale)}, which takes {time}."
    return Scene(
        _moral(rules),
        (lanes, legend(legs.items())),
        summary,
        (strength_slider, ui.controls(CONSTITUTION, SPRINT)),
        unseen=" ".join(f"{capital(pace)}: {leg}." for pace, leg in legs.items()),
        result=attempt,
    )


def _moral(rules: Rules) -> str:
    speeds = {tuple(rules[speed_key(score, pace)] for pace in PACES) for score in range(1, 26)}
    if len(speeds) == 1:
        return "Constitution is how far. Under these rules, everyone swims at one speed."
    return "Strength is how fast. Constitution is how far."
