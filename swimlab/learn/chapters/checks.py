"""Chapter 3: a run of checks."""

import math
from collections.abc import Iterator
from dataclasses import replace

from swimlab.answers.rolling import needed
from swimlab.answers.rule_words import dice_of, speed_words, what_passes
from swimlab.answers.sentences import why_stops
from swimlab.core.parameters import speed_key
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn.chapter import (
    BEYOND,
    CONSTITUTION,
    STRENGTH,
    THROW,
    Chapter,
    Choice,
    Dealer,
    Exercise,
    Fact,
    Guess,
    Scene,
    lever,
    set_in_use,
)
from swimlab.learn.crowd import survivors
from swimlab.learn.examples import (
    chance_bar,
    dealt_swimmer,
    hexes,
    kept_moving,
    number,
    risky_constitutions,
    sailor_like,
)
from swimlab.learn.race import arrivals
from swimlab.ui.art import flag, percent, sea
from swimlab.ui.markup import Html, row, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.text import counted
from swimlab.words.units import Units


def sailor(rules: Rules) -> Swimmer:
    return sailor_like(13, 15, rules)


def guess(rules: Rules, units: Units) -> Guess:
    one = float(swim(sailor(rules), rules=rules).course.pass_chance)
    thirds = ("Under a third", "One to two thirds", "Over two thirds")
    return Guess(
        f"An exhausted swimmer rolls checks to stay up, and passes {chance_text(one)} of them. "
        "What is the chance of passing ten in a row?",
        tuple(Choice(words, (place + 0.5) / 3) for place, words in enumerate(thirds)),
        right=min(int(3 * one**10), 2),
        truth=(chance_bar("One check", one), chance_bar("Ten in a row", one**10)),
    )


def facts(rules: Rules) -> list[Fact]:
    weak, tries = rules["checks.weak_strength"], rules["checks.tries"]
    when = (
        f"The gap between them, in hexes, is {number(rules, 'checks.rounds')} times your speed. "
        "You don't roll as you touch the shore."
    )
    if weak:
        when += f" At strength {weak} or less, you have checks in the sustained stage too."
    second_chance = "There is no second try."
    if tries > 1:
        second_chance = f"But you have {tries} tries at each check, and one pass is enough."
    return [
        Fact("Once exhausted, you make checks.", when),
        Fact(f"Roll {dice_of(rules)}.", what_passes(rules)),
        Fact("One failed check sinks you.", second_chance),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    dealt = dealt_swimmer(dice)
    constitution = dice.suited(dealt.constitution, list(risky_constitutions(rules)))
    attempt, caveat = kept_moving(replace(dealt, constitution=constitution), rules)
    course, who = attempt.course, attempt.swimmer
    sprint, sustained, exhausted = course.stages
    steady, tired = (number(rules, speed_key(who.strength, s.pace)) for s in (sustained, exhausted))
    gap = float(exhausted.gap)
    distance = round(exhausted.start + gap * (dice.randint(3, 8) + dice.choice((0, 0.5))), 2)
    if course.checks_before(math.floor(distance)) == course.checks_before(distance):
        distance = math.floor(distance)  # only a house rule's tiny gaps need part of a hex
    checks, early = int(course.checks_before(distance)), int(sustained.check_count)
    sustained_too = f" The sustained stage has {early} of its own." if early else ""
    falls_at_shore = math.isclose(course.check_at(checks + 1), distance)
    not_rolled = " The next falls right at the shore, so it isn't rolled." if falls_at_shore else ""
    speeds = speed_words(rules[speed_key(who.strength, exhausted.pace)])
    if early:
        speeds += f" (their sustained speed is {steady})"
    return Exercise(
        f"A swimmer has {who}, and an exhausted speed of {speeds}. "
        f"The shore is {hexes(distance)} away. "
        f"With the sprint, how many checks fall on the way?{caveat}",
        checks,
        "checks",
        f"Exhaustion begins at {rounded(sprint.length)} + {rounded(sustained.length)} = "
        f"{hexes(exhausted.start)}, with {rounded(distance - exhausted.start)} to go. "
        f"Checks fall every {number(rules, 'checks.rounds')} × {tired} = {rounded(gap, 4)} hexes, "
        f"so {checks - early} come before the shore.{not_rolled}{sustained_too}",
        f"Exhaustion begins at ({number(rules, 'endurance.sprint')} + "
        f"{number(rules, 'endurance.sustained')}) × constitution. Count the checks from there.",
        {
            "That is one check too many. None falls as exhaustion begins, or at the shore.": (
                checks + 1
            ),
            "You forgot the sprint.": float(course.checks_before(distance + sprint.length)),
            "Count from where exhaustion begins, not from the start.": distance // gap,
            "A check is rolled or it isn't. Count only those before the shore.": (
                early + (distance - exhausted.start) / gap
            ),
        },
    )


CHAPTER = Chapter("Checks", "Rolling checks", guess, facts, exercise)


CROWD = 100
MAX_DICE = 10  # the last one drawn stands for all the rest
# As shares of the picture's width and height:
WATER, HEAD, BEACH_ROW, FLOOR, PILE = 0.76, 0.024, 0.042, 0.93, 0.46
ON_THE_BEACH = 8  # in a row


def checks_scene(ui: Screen) -> Scene:
    state, rules = ui.state, ui.state[RULES]
    example = swim(sailor(rules), rules=rules)
    strength, strength_slider = lever(ui, STRENGTH, example.swimmer.strength)
    constitution, constitution_slider = lever(ui, CONSTITUTION, example.swimmer.constitution)
    few_checks = math.ceil(3.75 * example.course.exhausted.gap)
    beyond, beyond_slider = lever(ui, BEYOND, few_checks, highest=5 * few_checks)

    attempt = swim(Swimmer(strength, constitution), rules=rules)
    course, seed = attempt.course, set_in_use(state) + state[THROW]
    distance = min(float(course.exhausted.start) + beyond, float(course.end))
    arrives = attempt.arrives(float(course.exhausted.start) + beyond)
    checks, home = int(course.checks_before(distance)), arrivals(attempt, distance, CROWD, seed)
    left = survivors(course, min(checks, MAX_DICE), CROWD, seed)
    if checks > MAX_DICE:
        left[-1] = home

    places = [WATER * (number + 0.6) / (len(left) + 0.2) for number in range(len(left))]
    dice = [
        tag("div.checkpoint", tag("i.d20"), tag("b", str(count)), style=f"--swum:{place:.3f}")
        for place, count in zip(places, left, strict=True)
    ]
    throng = tag(
        "div.throng",
        (dice, _heads(places, left, arrives), flag(f"{home if arrives else 0} safe")),
        style=f"--swum:{WATER}",
        data_key=f"throw {state[THROW]}",  # a new throw sets out afresh
    )
    title = "Left after each check" if checks else "No checks on the way"
    if checks > MAX_DICE:
        title += f" (the last die stands for {checks - MAX_DICE + 1:,} checks)"
    again = ui.button("Roll again", {THROW: (state[THROW] + 1) % (THROW.highest + 1)})
    return Scene(
        _moral(float(course.pass_chance)),
        (
            tag("p.topline", tag("b", f"{CROWD} set out"), tag("span", title)),
            sea(tag("i.seabed"), tag("div.beach"), throng, look="wide"),
        ),
        _outcome(attempt, distance, home) if arrives else why_stops(attempt, units(state)),
        (beyond_slider, constitution_slider, strength_slider, row(again)),
        unseen=f"{title}: {', '.join(map(str, left))}." if left else "",
        result=attempt,
    )


def _moral(pass_chance: float) -> str:
    if pass_chance >= 1:
        return "A check that you can't fail is no danger."
    if not pass_chance:
        return "If no roll passes, the first check sinks you."
    return "Every check is one more chance to sink."


def _outcome(attempt: Swim, distance: float, home: int) -> str:
    course, chance = attempt.course, chance_text(attempt.chance_at(distance))
    words = f"This time {home} of {CROWD} reach the beach. The exact chance is {chance}."
    if not (checks := int(course.checks_before(distance))):
        return f"There are no checks. {words}"
    words = f"{counted(checks, 'check')} on {course.dice.name}: {needed(course.dice)}. {words}"
    if course.sustained.check_count:
        words += " Someone this weak has checks before exhaustion too."
    return words


def _heads(places: list[float], left: list[int], arrives: bool) -> Iterator[Html]:
    """Pile those who fail under the die that sank them, and line the rest up on the beach."""
    across = max(2, min(8, int(WATER / (len(places) + 1) / HEAD)))
    for place, before, after in zip(places, [CROWD, *left], left, strict=False):
        rise = min(BEACH_ROW, PILE / math.ceil((before - after) / across or 1))
        for nth in range(before - after):
            tier, seat = divmod(nth, across)
            x = place + (seat - (across - 1) / 2) * HEAD
            yield _head("is-lost", before - nth, x, FLOOR - tier * rise, place)
    for nth in range([CROWD, *left][-1]):
        tier, seat = divmod(nth, ON_THE_BEACH)
        x = (0.812 if arrives else 0.55) + seat * HEAD
        yield _head("is-safe", nth + 1, x, (FLOOR - tier * BEACH_ROW) if arrives else 0.3, WATER)


def _head(fate: str, number: int, x: float, y: float, swum: float) -> Html:
    lag = number * 37 % CROWD / CROWD  # scatters them, so that they set out as a crowd
    style = f"left:{percent(x)};top:{percent(y)};--swum:{swum:.2f};--lag:{lag:.2f}"
    return tag(f"i.head.{fate}", style=style)
