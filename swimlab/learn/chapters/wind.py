"""Chapter 6: wind and current."""

from dataclasses import replace

from swimlab.answers.currents import Crossing, cross
from swimlab.answers.drawing import STAGE_STYLES
from swimlab.answers.rule_words import CURRENT_RULE, WIND_AND_CHECKS, wind_rule
from swimlab.answers.sentences import table_note, treading_instead, why_stops
from swimlab.core.rules import Rules
from swimlab.core.swimming import swim
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE
from swimlab.learn.chapter import Chapter, Dealer, Exercise, Fact, Guess, Scene
from swimlab.learn.chapters import checks
from swimlab.learn.chapters.slowing import example_swimmer
from swimlab.learn.examples import chance_bar, how_far, shore
from swimlab.learn.lanes import Stretch, flag, legend, looping, rider
from swimlab.ui import shared_fields
from swimlab.ui.art import percent, sailor
from swimlab.ui.fields import FineSlider
from swimlab.ui.markup import Content, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.chances import chance_text
from swimlab.words.text import capital, counted
from swimlab.words.units import Units


def guess(rules: Rules, units: Units) -> Guess:
    attempt = swim(example_swimmer(rules), rules=rules)
    slow, fast = (cross(attempt, width=shore(attempt), current=speed).chance for speed in (1, 2))
    return Guess(
        "A swimmer heads straight across a river. The next day the current is twice as fast. "
        "What happens to her chance of getting across?",
        ("It is halved", "It drops a little", "It stays the same"),
        right=2,
        truth=(chance_bar("First day", slow), chance_bar("Next day", fast)),
    )


WIND = replace(shared_fields.WIND, name="lesson_wind")
CURRENT = FineSlider("current", "Current (hexes a round)", 2.0, 0, 8, 0.5)
OUR_METHOD = "The 2015 rule says to allow for a current, but not how. This method is ours."
RIPPLES = 16


def scene(ui: Screen) -> Scene:
    rules, wind, current = ui.state[RULES], ui.state[WIND], ui.state[CURRENT]
    who, scale = example_swimmer(rules), units(ui.state)
    width = shore(swim(who, rules=rules))  # the river of the guess
    attempt = swim(who, wind=wind, rules=rules)
    crossing = cross(attempt, width=width, current=current)
    if crossing.possible:
        drift = how_far(crossing.drift, scale, to_go=True)
        landing = f"{drift} downstream" if current else "straight opposite"
        rolls = counted(int(attempt.course.rolls(width)) or "no", "check")
        chance = chance_text(crossing.chance)
        words = f"She faces {rolls}, so her chance of crossing is {chance}. She lands {landing}."
        route = _route(crossing, landing)
    else:
        words = f"{why_stops(attempt, scale)} {treading_instead(attempt, scale)}"
        swept = f"--fall:{percent(0.9 * bool(current))}"
        route = tag("div.adrift", rider(0.2, sailor("treading")), style=swept)
    ripples = [
        tag("i.ripple", style=f"left:{8 + 84 * n / RIPPLES:.0f}%;--lag:{n * 7 % RIPPLES / RIPPLES}")
        for n in range(RIPPLES)
    ]
    river = tag(
        "div.stream" if current else "div.stream.is-slack",
        ripples,
        tag("i.riverbank"),
        tag("i.riverbank.opposite"),
        tag("div.course", route),
        style=f"--flow:{12 / (current or 1):.1f}s;--chop:{min(wind, STRONGEST_SWIMMABLE + 2)}",
    )
    title = tag("b", f"A river {how_far(width, scale)} wide"), tag("span", "Not to scale")
    return Scene(
        "A current changes where you land. Wind can change your odds.",
        (tag("p.topline", title), river, legend()),
        words,
        ui.controls(WIND, CURRENT),
        result=crossing,
        workings=(table_note(rules, [who.strength]), OUR_METHOD),
    )


def _route(crossing: Crossing, landing: str) -> Content:
    attempt, width = crossing.swim, crossing.width
    # A drift may be many times the width, so the picture squeezes a long one.
    fall = crossing.drift / (crossing.drift + 0.8 * width)

    def point(swum: float) -> str:
        swum = min(float(swum), width)
        down = fall * attempt.rounds_to(swum) / crossing.rounds
        return f"{100 * swum / width:.1f} {100 * down:.1f}"

    legs = [
        tag("path", d=f"M{point(s.start)}L{point(s.start + s.length)}", stroke=colour)
        for s, (colour, _) in zip(attempt.course.stages, STAGE_STYLES.values(), strict=True)
    ]
    return (
        tag("svg.wake", legs, viewBox="0 0 100 100", preserveAspectRatio="none"),
        tag("div.landing", flag(capital(landing)), style=f"top:{percent(fall)}"),
        tag(
            "div.adrift",
            looping(attempt, Stretch(0, width), crossing.rounds),
            style=f"--fall:{percent(fall)}",
        ),
    )


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact("Wind.", wind_rule(rules)),
        Fact("Wind and checks.", WIND_AND_CHECKS[rules["readings.check_distance"]]),
        Fact("Rivers.", CURRENT_RULE),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    costly = [wind for wind, key in LOSS_KEYS.items() if rules[key]]
    return checks.exercise(rules, dice, dice.suited(dice.choice(list(LOSS_KEYS)), costly))


CHAPTER = Chapter("Wind", "Wind and current", guess, scene, facts, exercise, (WIND, CURRENT))
