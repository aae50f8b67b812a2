"""Chapter 1: who can swim, and with what."""

import math

from swimlab.answers.rule_words import amount_of, load_rule
from swimlab.answers.sentences import WEIGHTS_NOTE
from swimlab.core.load import read_load
from swimlab.core.odds import exceeds
from swimlab.core.rules import Rules
from swimlab.core.swimmer import REFERENCE_WEIGHT, Swimmer
from swimlab.core.swimming import swim
from swimlab.learn import chapter
from swimlab.learn.chapter import Bar, Chapter, Dealer, Exercise, Fact, Guess, Scene, lever
from swimlab.learn.lanes import flag, sea, weed
from swimlab.ui.art import sailor
from swimlab.ui.fields import Slider
from swimlab.ui.markup import Html, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.words.numbers import rounded
from swimlab.words.units import Units

LIMIT = "limits.encumbrance_percent"
SAILOR = Swimmer(chapter.STRENGTH.default, 10)
KITS = (  # the first three that are wrong are offered
    "Chain mail and a shield",
    "Full plate and a large shield",
    "Nothing",
    "Leather armour",
    "Clothes, boots and a dagger",
)


def guess(rules: Rules, units: Units) -> Guess:
    most, limit = SAILOR.maximum_load, SAILOR.load_limit(rules)
    weights = {kit: read_load(kit).pounds or 0 for kit in KITS}
    right = max((kit for kit in KITS if not exceeds(weights[kit], limit)), key=weights.__getitem__)
    offered = [right, *(kit for kit in KITS if kit != right)][:4]
    return Guess(
        f"A sailor can carry {rounded(most)} lb on land. "
        "Which of these is the most that she can swim with?",
        tuple(f"{kit} ({rounded(weights[kit])} lb)" for kit in offered),
        right=0,
        truth=(
            Bar("On land", most, f"up to {rounded(most)} lb"),
            Bar("Swimming", limit, f"up to {rounded(limit)} lb"),
        ),
    )


POUNDS = Slider("pounds", "Carrying (lb)", 5, 0, 1000)
BODY_WEIGHT = Slider("lesson_body_weight", "Body weight (lb)", REFERENCE_WEIGHT, 30, 350, 5)
SLIDER_STRIDE = 60  # pounds
NEARLY = 0.65  # of the limit, which is what the swimmer starts with
_SACK = Html(
    "<path d='M14 9L10 1l6 2 4-3 4 3 6-2-4 8C44 22 42 40 20 40S-4 22 14 9' fill='#b9854a'/>"
    "<path d='M13 9.5h14' stroke='#6b4520' stroke-width='2.5' stroke-linecap='round'/>"
)
_FISH = Html(
    "<path d='M0 8Q12-4 24 8L32 1v14l-8-7Q12 20 0 8' fill='#f0a030'/>"
    "<circle cx='7' cy='7' r='1.3' fill='#3a2a20'/>"
)


def scene(ui: Screen) -> Scene:
    state, rules = ui.state, ui.state[RULES]
    strength, weight = state[chapter.STRENGTH], state[BODY_WEIGHT]
    naked = Swimmer(strength, 10, body_weight=weight)
    most, limit = naked.maximum_load, naked.load_limit(rules)
    # A house rule may allow a lot, and the slider must still be able to sink them.
    highest = SLIDER_STRIDE * math.ceil(max(1.2 * limit, state[POUNDS], 1) / SLIDER_STRIDE)
    pounds, carrying = lever(ui, POUNDS, int(NEARLY * SAILOR.load_limit(rules)), highest)
    attempt = swim(Swimmer(strength, 10, pounds=pounds, body_weight=weight), rules=rules)
    who, sinks = attempt.swimmer, attempt.sinks
    safe = rounded(math.floor(limit * 10 + 1e-6) / 10)  # never overstated
    # One decimal, unless that would put the load on the wrong side of the limit.
    misleads = (round(who.encumbrance_percent, 1) > float(rules[LIMIT])) != sinks
    share = rounded(who.encumbrance_percent, 3 if misleads else 1)

    strain = min(pounds / (limit or 1), 1)
    mood = "sunk" if sinks else "exhausted" if strain > 0.7 else "sustained"
    size = min(16 + 5.5 * math.sqrt(pounds), 64) if pounds else 0
    sack = tag("div.sack", tag("svg", _SACK, viewBox="0 0 40 40"), flag(f"{pounds} lb"))
    diver = tag(
        "div.diver.is-down" if sinks else "div.diver",
        sack,
        sailor(mood),
        style=f"--strain:{strain:.2f};--sack:{size:.0f}px;--laden:{int(pounds > 0)}",
    )
    fish = tag("svg.fish", _FISH, viewBox="0 0 32 16")
    return Scene(
        "One pound too many sinks you.",
        sea(tag("i.seabed"), weed(), fish, diver, look="deep"),
        f"She {'sinks' if sinks else 'swims'}. Her {pounds} lb is {share}% of the {rounded(most)} "
        f"lb that she can carry on land. She can swim with up to {safe} lb.",
        (carrying, ui.controls(chapter.STRENGTH, BODY_WEIGHT)),
        result=attempt,
        workings=(WEIGHTS_NOTE,),
    )


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact(
            "Few can swim.",
            "It takes a seafaring family, natural ability or training. Anyone else sinks.",
        ),
        Fact("Travel light.", load_rule(rules)),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    most = dice.randrange(120, 220, 20) + dice.varied(0, 10)
    share, limit = float(rules[LIMIT]) / 100, amount_of(rules, LIMIT)
    return Exercise(
        f"A character can carry {most} lb on land. How many pounds can they carry and still swim?",
        most * share,
        "lb",
        f"{limit} of {most} lb is {rounded(most * share)} lb.",
        f"Take {limit} of what they can carry on land.",
        {
            "That is what they can carry on land.": most,
            "That is the percentage. Turn it into pounds.": 100 * share,
            "That is ten times too much. Check your decimal point.": 10 * most * share,
        },
        if_rounded_up="That is just over the limit, so they would sink.",
    )


CHAPTER = Chapter(
    "Load", "Who can swim, and with what", guess, scene, facts, exercise, (POUNDS, BODY_WEIGHT)
)
