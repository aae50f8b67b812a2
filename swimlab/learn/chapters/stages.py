"""Chapter 2: the sprint, sustained swimming and exhaustion."""

import math
from collections.abc import Mapping

from swimlab.answers.rule_words import stage_rules, units_rule
from swimlab.answers.sentences import table_note, why_stops
from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn import chapter, examples
from swimlab.learn.chapter import Chapter, Dealer, Exercise, Fact, Guess, Scene, lever
from swimlab.learn.examples import endurance_bar, how_far, how_long, kept_moving, number
from swimlab.learn.lanes import Stretch, lane, legend, looping
from swimlab.ui.fields import Tick
from swimlab.ui.markup import Html, joined, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.numbers import rounded, table_number
from swimlab.words.text import capital, measured
from swimlab.words.units import Units


def guess(rules: Rules, units: Units) -> Guess:
    stronger, aside = kept_moving(Swimmer(17, 10), rules)
    hardier, also_aside = kept_moving(Swimmer(10, 17), rules)
    return Guess(
        "Two sailors jump in. Ann has Strength 17 and Constitution 10. Bob has Strength 10 and "
        f"Constitution 17. Who swims farther before becoming exhausted?{aside or also_aside}",
        ("Ann", "Bob", "It's a tie"),
        right=1,
        truth=(endurance_bar("Ann", stronger, units), endurance_bar("Bob", hardier, units)),
    )


SPRINT = Tick("sprint", "Start with a sprint", True)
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
        return f"too slow to go on after {how_far(course.end, units)}"
    return f"exhausted after {how_far(course.exhausted.start, units)}"


def scene(ui: Screen) -> Scene:
    state, rules, scale = ui.state, ui.state[RULES], units(ui.state)
    example = examples.sailor_like(chapter.STRENGTH.default, chapter.CONSTITUTION.default, rules)
    strength, strength_slider = lever(ui, chapter.STRENGTH, example.strength)
    attempt = swim(
        Swimmer(strength, state[chapter.CONSTITUTION]), rules=rules, sprint=state[SPRINT]
    )
    lanes = side_by_side(
        {
            "An average swimmer (Strength 10, Constitution 10)": swim(AVERAGE, rules=rules),
            "Your swimmer": attempt,
        },
        swim(Swimmer(10, chapter.CONSTITUTION.highest), rules=rules),
        scale,
    )
    in_hexes, legs = units_of(rules, "hexes"), {}
    for stage in attempt.stages:
        length = how_far(stage.length, in_hexes) if math.isfinite(stage.length) else "the rest"
        legs[stage.pace] = (
            f"{length}, at {measured(table_number(float(stage.speed)), 'hexes a round')}"
        )
    if math.isfinite(attempt.course.end):
        summary = why_stops(attempt, scale)
    else:
        time = how_long(attempt.rounds_to(attempt.course.exhausted.start), scale)
        summary = f"Your swimmer is {tiring(attempt, scale)}, which takes {time}."
    return Scene(
        "Strength sets how fast you swim. Constitution sets how far.",
        (lanes, legend(legs)),
        summary,
        (strength_slider, ui.controls(chapter.CONSTITUTION, SPRINT)),
        unseen=" ".join(f"{capital(pace)}: {leg}." for pace, leg in legs.items()),
        result=attempt,
        workings=(table_note(rules, [strength, AVERAGE.strength]),),
    )


def facts(rules: Rules) -> list[Fact]:
    stages = [Fact(f"Stage {nth}.", words) for nth, words in enumerate(stage_rules(rules), start=1)]
    return [*stages, Fact("Strength", f"sets your speed in each stage. {units_rule(rules)}")]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    attempt, caveat = kept_moving(examples.dealt_swimmer(dice), rules)
    who, (sprint, sustained, exhausted) = attempt.swimmer, attempt.course.stages
    a_point = exhausted.start / who.constitution
    return Exercise(
        f"A swimmer has Strength {who.strength} and Constitution {who.constitution}, and starts "
        f"with a sprint. How many hexes can they swim in all before they are exhausted?{caveat}",
        exhausted.start,
        "hexes",
        f"Sprint: {number(rules, 'endurance.sprint')} × {who.constitution} = "
        f"{rounded(sprint.length)}. Sustained: {number(rules, 'endurance.sustained')} × "
        f"{who.constitution} = {rounded(sustained.length)}. Together: {rounded(exhausted.start)}.",
        "Work out the sprint and the sustained stage from Constitution, and add them.",
        {
            "You forgot the sprint.": sustained.length,
            "That is only the sprint.": sprint.length,
            "Distance comes from Constitution, not Strength.": a_point * who.strength,
            "That is for one point of Constitution. Multiply it by their score.": a_point,
        },
    )


CHAPTER = Chapter("Stages", "The three stages", guess, scene, facts, exercise, (SPRINT,))
