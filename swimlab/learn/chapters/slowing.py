"""Chapter 4: slowing down, and treading water."""

from fractions import Fraction

from swimlab.answers.rule_words import amount_of, speed_words
from swimlab.answers.sentences import time_afloat, why_stops
from swimlab.core.odds import exceeds
from swimlab.core.parameters import speed_key
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim, tread
from swimlab.learn.chapter import (
    EFFORT,
    EFFORTS,
    Chapter,
    Choice,
    Dealer,
    Exercise,
    Fact,
    Guess,
    Scene,
)
from swimlab.learn.examples import (
    able_strengths,
    chance_bar,
    dealt_swimmer,
    how_far,
    how_long,
    number,
    sailor_like,
    shore,
)
from swimlab.ui.art import Stretch, lane, looping, rider, sailor, sea
from swimlab.ui.markup import Html, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, typeset
from swimlab.words.text import measured
from swimlab.words.units import Units

MINIMUM = "limits.minimum_speed"


def example_swimmer(rules: Rules) -> Swimmer:
    return sailor_like(16, 17, rules)


def guess(rules: Rules, units: Units) -> Guess:
    who = example_swimmer(rules)
    hasty, slow = (swim(who, rules=rules, speed_limit=limit) for limit in (None, rules[MINIMUM]))
    chance = hasty.chance_at(shore(hasty))
    return Guess(
        "An exhausted swimmer slows right down to save his strength. What happens to his chance "
        "of reaching the shore?",
        (
            Choice("It gets better", 1.5 * chance),
            Choice("It stays the same", chance),
            Choice("It gets worse", chance / 2),
        ),
        right=1,
        truth=(
            chance_bar("Full speed", chance),
            chance_bar("Slowed down", slow.chance_at(shore(slow))),
        ),
    )


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact(
            "Checks fall by distance.",
            "If you slow down, you meet the same checks, only later. "
            f"The slowest that you may go is {speed_words(rules[MINIMUM])}.",
        ),
        Fact(
            "Treading water",
            f"goes nowhere, and adds {number(rules, 'modifiers.treading_percent')}% to endurance. "
            "Do it when help is coming. (How long that lasts is our addition to the rule.)",
        ),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    strength = dice.suited(dealt_swimmer(dice).strength, able_strengths(rules))
    full = rules[speed_key(strength, "exhausted")]
    limit = max(rules[MINIMUM], dice.varied(rules[MINIMUM], Fraction(3, 4), Fraction(4, 5)))
    if limit >= full:
        limit = rules[MINIMUM]
    gap, slow = rules["checks.rounds"] * full, min(full, limit)
    apart, rounds = measured(typeset(gap), "hexes"), float(gap / slow)
    return Exercise(
        f"An exhausted swimmer has a check every {apart}, which at full speed is every "
        f"{amount_of(rules, 'checks.rounds', 'rounds')}. They keep to at most "
        f"{speed_words(limit)}. How many rounds now pass between checks?",
        rounds,
        "rounds",
        f"The checks stay {apart} apart. {typeset(gap)} ÷ {typeset(slow)} = {rounded(rounds)}.",
        "The checks stay where they were. Divide the gap by the speed now swum.",
        {
            "Checks fall by distance, so slowing down spreads them out in time.": float(gap / full),
            "That is the gap in hexes. How long does it take to swim?": float(gap),
            "Divide the gap by the speed, rather than multiplying.": float(gap * limit),
        },
    )


CHAPTER = Chapter("Slowing", "Slowing down, and treading water", guess, facts, exercise)


def slowing_scene(ui: Screen) -> Scene:
    rules, effort = ui.state[RULES], ui.state[EFFORT]
    who, scale, slowest = example_swimmer(rules), units(ui.state), rules[MINIMUM]
    slower = max(slowest, (slowest + rules[speed_key(who.strength, "exhausted")]) / 2)
    swims = {
        words: swim(who, rules=rules, speed_limit=limit)
        for words, limit in zip(EFFORTS, (None, slower, slowest), strict=True)
    }
    hasty, chosen = swims[EFFORTS[0]], swims[effort]
    stretch = Stretch(float(hasty.course.exhausted.start), shore(hasty))
    length = stretch.far - stretch.near
    can_slow = exceeds(hasty.course.exhausted.speed, float(slowest))

    def rounds(attempt: Swim) -> float:
        return length / float(attempt.course.exhausted.speed)

    def outcome(attempt: Swim) -> str:
        if not attempt.arrives(stretch.far):
            return "makes no headway"
        chance = chance_text(attempt.chance_at(stretch.far))
        return f"{how_long(rounds(attempt), scale)}, chance {chance}"

    def racing(name: str, attempt: Swim) -> Html:
        swimmer = looping(attempt, stretch, rounds(swims[EFFORTS[-1]]))
        title = tag("b", name), tag("span", outcome(attempt))
        return lane(title, attempt.course, stretch, swimmer, look="shored.dicey")

    afloat = time_afloat(tread(who, rules=rules), scale)
    treading = tag(
        "div.swimlane",
        tag("p", afloat),
        sea(tag("div.course", rider(0, sailor("treading")))),
    )
    words = (
        f"The last {how_far(length, scale)} take {how_long(rounds(chosen), scale)}, and the chance "
        f"of arriving is {chance_text(chosen.chance_at(stretch.far))}."
    )
    if not chosen.arrives(stretch.far):
        words = why_stops(chosen, scale)
    elif can_slow:
        words += " Now try slowing down." if chosen is hasty else " The checks haven't moved."
    return Scene(
        "Slowing down buys time, not distance."
        if can_slow
        else "Under these rules, this swimmer can't go any slower.",
        (racing("Your swimmer", chosen), racing("At full speed", hasty), treading),
        words,
        ui.control(EFFORT),
        unseen=f"At full speed: {outcome(hasty)}. {afloat}",
        result=chosen,
    )
