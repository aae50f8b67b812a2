"""Chapter 3: a run of checks."""

import math
from collections.abc import Iterator
from dataclasses import replace

from swimlab.answers.rolling import exactly, needed
from swimlab.answers.rule_words import check_roll, check_spacing, speed_words, weak_checks
from swimlab.answers.sentences import table_note, why_stops
from swimlab.core.parameters import speed_key
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.wind import LOSS_KEYS, in_wind
from swimlab.learn import chapter, examples
from swimlab.learn.chapter import Chapter, Dealer, Exercise, Fact, Guess, Scene, lever
from swimlab.learn.crowd import arrivals, survivors
from swimlab.learn.examples import chance_bar, hexes, kept_moving, number
from swimlab.learn.lanes import flag, sea
from swimlab.ui.art import percent
from swimlab.ui.fields import Slider
from swimlab.ui.markup import Html, row, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.chances import chance_text
from swimlab.words.text import counted
from swimlab.words.units import Units


def sailor(rules: Rules) -> Swimmer:
    return examples.sailor_like(13, 15, rules)


def guess(rules: Rules, units: Units) -> Guess:
    one = float(swim(sailor(rules), rules=rules).course.pass_chance)
    return Guess(
        f"An exhausted swimmer rolls Constitution checks to stay afloat. His chance of passing "
        f"each check is {chance_text(one)}. What is his chance of passing ten in a row?",
        ("Under a third", "Between a third and two thirds", "Over two thirds"),
        right=min(int(3 * one**10), 2),
        truth=(chance_bar("One check", one), chance_bar("Ten in a row", one**10)),
    )


BEYOND = Slider("beyond", "Hexes left to swim when exhausted", 30, 0, 10_000)
THROW = Slider("throw", "Throw of the crowd's dice", 0, 0, 999)
CROWD = 100
MAX_DICE = 10  # the last one drawn stands for all the rest
# As shares of the picture's width and height:
WATER, HEAD, ROW, BEACH, FLOOR, PILE = 0.76, 0.024, 0.036, 0.47, 0.93, 0.3
ON_THE_BEACH = 8  # in a row


def scene(ui: Screen) -> Scene:
    state, rules = ui.state, ui.state[RULES]
    example = swim(sailor(rules), rules=rules)
    strength, strength_slider = lever(ui, chapter.STRENGTH, example.swimmer.strength)
    constitution, constitution_slider = lever(
        ui, chapter.CONSTITUTION, example.swimmer.constitution
    )
    few_checks = math.ceil(3.75 * example.course.exhausted.gap)
    beyond, beyond_slider = lever(ui, BEYOND, few_checks, highest=5 * few_checks)

    attempt = swim(Swimmer(strength, constitution), rules=rules)
    course, seed = attempt.course, chapter.set_in_use(state) + state[THROW]
    distance = min(float(course.exhausted.start) + beyond, float(course.end))
    arrives = attempt.arrives(float(course.exhausted.start) + beyond)
    checks, home = int(course.checks_before(distance)), arrivals(attempt, distance, CROWD, seed)
    left = survivors(course, min(checks, MAX_DICE), CROWD, seed)
    if checks > MAX_DICE:
        left[-1] = home

    places = [WATER * (number + 0.6) / (len(left) + 0.2) for number in range(len(left))]
    dice = [
        tag(
            "div.checkpoint",
            tag("i.d20"),
            tag("b", str(count)),
            "afloat",
            style=f"--swum:{place:.3f}",
        )
        for place, count in zip(places, left, strict=True)
    ]
    throng = tag(
        "div.throng",
        (dice, _heads(places, left, arrives), flag(f"{home if arrives else 0} safe")),
        style=f"--swum:{WATER}",
        data_key=f"throw {state[THROW]}",  # a new throw sets out afresh
    )
    title = "Each die is a check" if checks else ""
    if checks > MAX_DICE:
        title += f", but the last stands for {checks - MAX_DICE + 1:,} checks"
    again = ui.button("Roll again", {THROW: (state[THROW] + 1) % (THROW.highest + 1)})
    return Scene(
        _moral(float(course.pass_chance)),
        (
            tag("p.topline", tag("b", f"{CROWD} swimmers set out"), tag("span", title)),
            sea(tag("i.seabed"), tag("div.beach"), throng, look="wide"),
        ),
        _outcome(attempt, distance, home) if arrives else why_stops(attempt, units(state)),
        (beyond_slider, constitution_slider, strength_slider, row(again)),
        unseen=f"Still afloat after each check: {', '.join(map(str, left))}." if left else "",
        result=attempt,
        workings=(table_note(rules, [strength]),),
    )


def _moral(pass_chance: float) -> str:
    if pass_chance >= 1:
        return "A check that you can't fail is no danger."
    if not pass_chance:
        return "If no roll passes, the first check sinks you."
    return "Every check is one more chance to sink."


def _outcome(attempt: Swim, distance: float, home: int) -> str:
    course, chance = attempt.course, chance_text(attempt.chance_at(distance))
    if not (checks := int(course.checks_before(distance))):
        return f"There are no checks, so all {CROWD} reach the beach."
    words = (
        f"Each swimmer faces {counted(checks, 'Constitution check')}: {needed(course.dice)}. "
        f"The chance of reaching the beach is {chance}, and this time {home} of {CROWD} make it."
    )
    if course.sustained.check_count:
        words += " Swimmers this weak have checks before exhaustion too."
    return words


def _heads(places: list[float], left: list[int], arrives: bool) -> Iterator[Html]:
    """Pile those who fail under the die that sank them, and line the rest up on the beach."""
    across = max(2, min(8, int(WATER / (len(places) + 1) / HEAD)))
    for place, before, after in zip(places, [CROWD, *left], left, strict=False):
        rise = min(ROW, PILE / math.ceil((before - after) / across or 1))
        for nth in range(before - after):
            tier, seat = divmod(nth, across)
            x = place + (seat - (across - 1) / 2) * HEAD
            yield _head("is-lost", before - nth, x, FLOOR - tier * rise, place)
    for nth in range([CROWD, *left][-1]):
        tier, seat = divmod(nth, ON_THE_BEACH)
        x = (0.812 if arrives else 0.55) + seat * HEAD
        yield _head("is-safe", nth + 1, x, (BEACH - tier * ROW) if arrives else 0.55, WATER)


def _head(fate: str, number: int, x: float, y: float, swum: float) -> Html:
    lag = number * 37 % CROWD / CROWD  # scatters them, so that they set out as a crowd
    style = f"left:{percent(x)};top:{percent(y)};--swum:{swum:.2f};--lag:{lag:.2f}"
    return tag(f"i.head.{fate}", style=style)


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact("What to roll.", check_roll(rules)),
        Fact("When to roll.", check_spacing(rules)),
        Fact("Weak swimmers.", weak_checks(rules)),
    ]


def exercise(rules: Rules, dice: Dealer, wind: int = 0) -> Exercise:
    """Ask how many checks fall on the way. The last chapter asks it again, in a wind."""
    dealt = examples.dealt_swimmer(dice)
    constitution = dice.suited(dealt.constitution, list(examples.risky_constitutions(rules)))
    attempt, caveat = kept_moving(replace(dealt, constitution=constitution), rules, wind)
    course, who = attempt.course, attempt.swimmer
    sprint, sustained, exhausted = course.stages
    start, gap = float(exhausted.start), float(exhausted.gap)
    distance = round(start + gap * (dice.randint(3, 8) + dice.choice((0, 0.5))), 2)
    if course.checks_before(math.floor(distance)) == course.checks_before(distance):
        distance = math.floor(distance)  # only tiny gaps need part of a hex
    checks, early = int(course.checks_before(distance)), int(sustained.check_count)

    speed = rules[speed_key(who.strength, "exhausted")]
    speeds = f"{speed_words(speed)} when exhausted"
    if early:
        speeds += f" ({number(rules, speed_key(who.strength, 'sustained'))} at the sustained pace)"
    weather = f" But today they are {in_wind(wind)}." if wind else ""
    to_tire = f"({number(rules, 'endurance.sprint')} + {number(rules, 'endurance.sustained')})"
    windy = f" × {exactly(1 - float(rules[LOSS_KEYS[wind]]) / 100)}" if wind else ""
    on_gap = "" if rules["readings.check_distance"] == "table" else windy
    worked = (
        f"Exhaustion begins at {to_tire} × {constitution}{windy} = {hexes(start)}. Checks are "
        f"{number(rules, 'checks.rounds')} × {exactly(float(speed))}{on_gap} = {hexes(gap)} apart, "
        f"so the first is at {exactly(start + gap)}. Checks before the shore: {checks - early}."
    )
    if math.isclose(course.check_at(checks + 1), distance):
        worked += " The next is due right at the shore, so it isn't rolled."
    if early:
        worked += f" The sustained stage has {early} more."
    mistakes = {
        "That is one too many. Don't roll when exhaustion begins, or at the shore.": checks + 1,
        "You forgot the sprint.": float(course.checks_before(distance + sprint.length)),
        "Count from where exhaustion begins, not from the start.": distance // gap,
        "Count only whole checks, before the shore.": early + (distance - start) / gap,
    }
    if wind:
        calm = swim(who, rules=attempt.rules).course
        mistakes = {
            "Wind also brings the checks closer together.": (
                early + float(replace(calm.exhausted, start=start).checks_before(distance))
            ),
            "Wind also brings exhaustion sooner.": float(calm.checks_before(distance)),
            **mistakes,
        }
    return Exercise(
        f"A swimmer has Strength {who.strength} and Constitution {constitution}. In calm water "
        f"they swim {speeds}.{weather} The shore is {hexes(distance)} away, and they start with "
        f"a sprint. How many checks must they pass?{caveat}",
        checks,
        "checks",
        worked,
        f"Exhaustion begins at {to_tire} × Constitution{windy}. Measure the checks from there.",
        mistakes,
    )


CHAPTER = Chapter("Checks", "Rolling checks", guess, scene, facts, exercise, (BEYOND, THROW))
