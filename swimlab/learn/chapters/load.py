"""Chapter 1: who can swim, and with what."""

import math

from swimlab.core.rules import Rules
from swimlab.core.swimmer import REFERENCE_WEIGHT, Swimmer, maximum_load
from swimlab.core.swimming import swim
from swimlab.learn.chapter import (
    BODY_WEIGHT,
    POUNDS,
    STRENGTH,
    Bar,
    Chapter,
    Choice,
    Dealer,
    Exercise,
    Fact,
    Guess,
    Scene,
    lever,
)
from swimlab.learn.examples import number
from swimlab.ui.art import flag, percent, sailor, sea, weed
from swimlab.ui.markup import Html, tag
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES
from swimlab.words.numbers import rounded
from swimlab.words.units import Units

LIMIT = "limits.encumbrance_percent"
KITS = {  # by their weight in pounds, roughly
    2: "A shirt",
    8: "Clothes and a knife",
    20: "Leather armour",
    40: "Mail armour",
    80: "A full pack",
    160: "Armour and a full pack",
}


def _kit(pounds: float) -> str:
    return KITS[min(KITS, key=lambda weight: abs(weight - pounds))] if pounds else "Nothing"


def _carrying(pounds: float) -> Choice:
    return Choice(f"{_kit(pounds)}, {rounded(pounds)} lb" if pounds else _kit(pounds), pounds)


def guess(rules: Rules, units: Units) -> Guess:
    most = maximum_load(strength=13, body_weight=REFERENCE_WEIGHT)
    truth = most * float(rules[LIMIT]) / 100
    others = [pounds for pounds in (40, 80, 0, 160) if _kit(pounds) != _kit(truth)]
    return Guess(
        f"A sailor can carry {rounded(most)} lb on land. How much can she carry and still swim?",
        tuple(map(_carrying, [truth, *others[:3]])),
        right=0,
        truth=(
            Bar("On land", most, f"{rounded(most)} lb"),
            Bar("Afloat", truth, f"{rounded(truth)} lb"),
        ),
    )


def facts(rules: Rules) -> list[Fact]:
    return [
        Fact(
            "Few can swim.",
            "It takes a seafaring family, natural ability or a sage's training. Anyone else sinks.",
        ),
        Fact(
            f"Carry {number(rules, LIMIT)}% at most",
            "of your maximum load. Clothes and magic armour count.",
        ),
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    # Round figures, far enough apart to tell which one the learner used.
    most = dice.randrange(120, 220, 20) + dice.varied(0, 10)
    weight = most + dice.choice((20, 30, 40))
    share = float(rules[LIMIT]) / 100
    return Exercise(
        f"A character weighs {weight} lb and has a maximum load of {most} lb. How many pounds "
        "can they carry and still swim?",
        most * share,
        "lb",
        f"{number(rules, LIMIT)}% of {most} lb is {rounded(most * share)} lb, and no more.",
        f"Take {number(rules, LIMIT)}% of the maximum load.",
        {
            "Take the percentage of the maximum load, not of body weight.": weight * share,
            "That is the limit on land.": most,
            "That is the percentage. Turn it into pounds.": 100 * share,
            "The decimal point has slipped: a percentage is in hundredths.": 10 * most * share,
        },
        if_rounded_up="That is just over the limit, and sinks.",
    )


CHAPTER = Chapter("Load", "Who can swim, and with what", guess, facts, exercise)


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


def load_scene(ui: Screen) -> Scene:
    state, rules = ui.state, ui.state[RULES]
    strength, weight = state[STRENGTH], state[BODY_WEIGHT]
    most = maximum_load(strength=strength, body_weight=weight)
    limit = most * float(rules[LIMIT]) / 100
    # A house rule may allow a lot, and the slider must still be able to sink them.
    highest = SLIDER_STRIDE * math.ceil(max(1.2 * limit, state[POUNDS], 1) / SLIDER_STRIDE)
    usual = maximum_load(strength=STRENGTH.default, body_weight=BODY_WEIGHT.default)
    pounds, carrying = lever(ui, POUNDS, int(NEARLY * usual * rules[LIMIT] / 100), highest)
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
    gauge = tag(
        "div.gauge",
        tag(
            "span", tag("b", f"Swims with up to {safe} lb"), f"Maximum load: {rounded(most, 0)} lb"
        ),
        tag(
            "div",
            tag("i", style=f"width:{percent(min(limit / most, 1))}"),
            tag("u", style=f"left:{percent(min(pounds / most, 1))}"),
        ),
    )
    return Scene(
        "One pound too many sinks you.",
        (gauge, sea(tag("i.seabed"), weed(), fish, diver, look="deep")),
        f"{'Sinks' if sinks else 'Swims'}: {pounds} lb is {share}% of "
        f"the maximum load. They can swim with up to {safe} lb.",
        (carrying, ui.controls(STRENGTH, BODY_WEIGHT)),
        result=attempt,
    )
