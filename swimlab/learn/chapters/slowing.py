"""Chapter 4: slowing down, and treading water."""

from fractions import Fraction

from swimlab.answers.rule_words import amount_of, slowing_rule, speed_words, treading_rule
from swimlab.answers.sentences import TREADING_NOTE, table_note, why_stops
from swimlab.core.odds import exceeds
from swimlab.core.parameters import speed_key
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn import examples
from swimlab.learn.chapter import Chapter, Dealer, Exercise, Fact, Guess, Scene
from swimlab.learn.examples import chance_bar, how_far, how_long, shore
from swimlab.learn.lanes import Stretch, lane, looping
from swimlab.ui.fields import Tabs
from swimlab.ui.markup import Html, note, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, units
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, typeset
from swimlab.words.text import measured
from swimlab.words.units import Units

MINIMUM = "limits.minimum_speed"


def example_swimmer(rules: Rules) -> Swimmer:
    return examples.sailor_like(16, 17, rules)


def guess(rules: Rules, units: Units) -> Guess:
    who = example_swimmer(rules)
    hasty, slow = (swim(who, rules=rules, speed_limit=limit) for limit in (None, rules[MINIMUM]))
    return Guess(
        "An exhausted swimmer slows right down to save his energy. What happens to his chance "
        "of reaching the shore?",
        ("It gets better", "It stays the same", "It gets worse"),
        right=1,
        truth=(
            chance_bar("Full speed", hasty.chance_at(shore(hasty))),
            chance_bar("Slowed down", slow.chance_at(shore(slow))),
        ),
    )


EFFORTS = ("Full speed", "Slower", "Slowest allowed")
EFFORT = Tabs("effort", "Effort", EFFORTS[0], {effort: effort for effort in EFFORTS})


def scene(ui: Screen) -> Scene:
    rules, effort = ui.state[RULES], ui.state[EFFORT]
    who, scale, slowest = example_swimmer(rules), units(ui.state), rules[MINIMUM]
    slower = max(slowest, (slowest + rules[speed_key(who.strength, "exhausted")]) / 2)
    swims = {
        words: swim(who, rules=rules, speed_limit=limit)
        for words, limit in zip(EFFORTS, (None, slower, slowest), strict=True)
    }
    hasty, chosen = swims[EFFORTS[0]], swims[effort]
    other = EFFORTS[-1] if chosen is hasty else EFFORTS[0]
    stretch = Stretch(float(hasty.course.exhausted.start), shore(hasty))
    length = stretch.far - stretch.near
    can_slow = exceeds(hasty.course.exhausted.speed, float(slowest))

    def rounds(attempt: Swim) -> float:
        return length / float(attempt.course.exhausted.speed)

    def outcome(attempt: Swim) -> str:
        if not attempt.arrives(stretch.far):
            return "makes no headway"
        chance = chance_text(attempt.chance_at(stretch.far))
        return f"takes {how_long(rounds(attempt), scale)}, and the chance of arriving is {chance}"

    def racing(name: str) -> Html:
        swimmer = looping(swims[name], stretch, rounds(swims[EFFORTS[-1]]))
        title = tag("b", name), tag("span", outcome(swims[name]))
        return lane(title, swims[name].course, stretch, swimmer, look="shored.dicey")

    words = f"Both swimmers have {how_far(length, scale)} to go when they become exhausted."
    words += " Each die is a check."
    if not chosen.arrives(stretch.far):
        words = why_stops(chosen, scale)
    return Scene(
        "Slowing down takes longer, and doesn't change your odds."
        if can_slow
        else "Under these rules, this swimmer can't go any slower.",
        (racing(effort), racing(other)),
        words,
        (note("Speed in the upper lane:"), ui.control(EFFORT)),
        unseen=" ".join(f"{name}: {outcome(swims[name])}." for name in (effort, other)),
        result=chosen,
        workings=(table_note(rules, [who.strength]), TREADING_NOTE),
    )


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact("Checks come by distance, not by time.", slowing_rule(rules)),
        Fact("To wait for help, tread water.", treading_rule(rules)),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    strength = dice.suited(examples.dealt_swimmer(dice).strength, examples.able_strengths(rules))
    full = rules[speed_key(strength, "exhausted")]
    limit = max(rules[MINIMUM], dice.varied(rules[MINIMUM], Fraction(3, 4), Fraction(4, 5)))
    if limit >= full:
        limit = rules[MINIMUM]
    gap, slow = rules["checks.rounds"] * full, min(full, limit)
    apart, rounds = measured(typeset(gap), "hexes"), float(gap / slow)
    return Exercise(
        f"An exhausted swimmer has a check every {apart}, which at full speed is every "
        f"{amount_of(rules, 'checks.rounds', 'rounds')}. They slow to "
        f"{speed_words(slow)}. How many rounds now pass between checks?",
        rounds,
        "rounds",
        f"The checks stay {apart} apart. {typeset(gap)} ÷ {typeset(slow)} = {rounded(rounds)}.",
        "The checks stay where they were. Divide the hexes between them by the new speed.",
        {
            "Checks come by distance, so a slower swimmer waits longer for each.": float(
                gap / full
            ),
            "That is the number of hexes. How many rounds do they take to swim?": float(gap),
            "You multiplied the hexes by the speed. Divide them instead.": float(gap * limit),
        },
    )


CHAPTER = Chapter(
    "Slowing", "Slowing down, and treading water", guess, scene, facts, exercise, (EFFORT,)
)
