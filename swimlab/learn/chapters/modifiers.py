"""Chapter 5: the modifiers, the post's and an author's own."""

import math
from itertools import combinations

from swimlab.answers.rule_words import STACKING as STACKS
from swimlab.answers.rule_words import effects, gear_text
from swimlab.core.modifiers import BUILT_IN, Modifier
from swimlab.core.odds import exceeds
from swimlab.core.parameters import PACES
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn.chapter import (
    GEAR,
    OWN_MODIFIERS,
    Chapter,
    Choice,
    Dealer,
    Exercise,
    Fact,
    Guess,
    Scene,
)
from swimlab.learn.chapters.stages import side_by_side, tiring
from swimlab.learn.examples import (
    dealt_swimmer,
    endurance_bar,
    hexes,
    kept_moving,
    number,
    sailor_like,
)
from swimlab.ui.art import legend
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, modifier_ticks, one_per_group, units
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.text import capital, listed
from swimlab.words.units import Units

STACKING = "readings.stacking"


def guess(rules: Rules, units: Units) -> Guess:
    swims = {
        capital(modifier.noun): kept_moving(Swimmer(12, 12, modifiers=[name]), rules)
        for name, modifier in BUILT_IN.items()
    }
    bars = tuple(endurance_bar(noun, attempt, units) for noun, (attempt, _) in swims.items())
    aside = max(words for _, words in swims.values())
    farthest = max(bar.amount for bar in bars)
    winners = [place for place, bar in enumerate(bars) if math.isclose(bar.amount, farthest)]
    return Guess(
        f"Which one takes a swimmer farthest before exhaustion?{aside}",
        (
            *(Choice(bar.label, picks=(place,)) for place, bar in enumerate(bars)),
            Choice("It's a tie", picks=tuple(winners if winners[1:] else range(len(bars)))),
        ),
        right=len(bars) if winners[1:] else winners[0],
        truth=bars,
    )


def _fact(modifier: Modifier, rules: Rules) -> Fact:
    if not modifier.own:
        return Fact("", gear_text(modifier, rules))
    text = f"is a house rule: {effects(modifier, rules)}."
    if modifier.group:
        text += f" You can have only one from its group, “{modifier.group}”."
    return Fact(capital(modifier.title), text, modifier.name)


def facts(rules: Rules) -> list[Fact]:
    stacking = STACKS[rules[STACKING]]
    if any(rules[key] < 0 for modifier in rules.modifiers.values() for key in modifier.keys):
        stacking += " Each penalty is then taken off what is left."
    return [
        Fact("Endurance", "is the length of the sprint and of the sustained stage."),
        *(_fact(modifier, rules) for modifier in rules.modifiers.values()),
        Fact("", stacking),
    ]


def _pairs(rules: Rules) -> list[set[str]]:
    """Give the pairs of modifiers that one swimmer can have, and that bear on endurance."""
    bearing = [m for m in rules.modifiers.values() if not m.own or rules[str(m.endurance_key)]]
    return [
        {one.name, other.name}
        for one, other in combinations(bearing, 2)
        if not one.group or one.group != other.group
    ]


def exercise(rules: Rules, dice: Dealer) -> Exercise:
    chosen = sorted(dice.suited(set(dice.sample(list(rules.modifiers), 2)), _pairs(rules)))
    worn = [modifier for name, modifier in rules.modifiers.items() if name in chosen]
    attempt, caveat = kept_moving(dealt_swimmer(dice, chosen), rules)
    who, stage, adds = attempt.swimmer, attempt.course.sustained, rules[STACKING] == "add"
    nouns = {modifier.endurance_key: modifier.noun for modifier in worn}
    shares = {nouns[factor.key]: factor.amount / 100 for factor in stage.length_factors}
    factors = [1 + share for share in shares.values()]
    if adds and min(factors, default=0) >= 1:
        factors = [1 + sum(shares.values())]
    base = float(rules["endurance.sustained"]) * who.constitution
    terms = [number(rules, "endurance.sustained"), str(who.constitution)]
    terms += [rounded(factor, 4) for factor in factors]
    misread = rules.changed({STACKING: "multiply" if adds else "add"})
    return Exercise(
        f"A swimmer of constitution {who.constitution} has {listed(m.noun for m in worn)}. "
        f"How many hexes long is the sustained stage?{caveat}",
        stage.length,
        "hexes",
        f"{' × '.join(terms)} = {rounded(stage.length)} hexes.",
        f"Start from {terms[0]} × constitution, and apply each change to endurance.",
        {
            STACKS[rules[STACKING]]: swim(who, rules=misread).course.sustained.length,
            "That leaves both of them out.": base,
            "That includes the sprint.": attempt.course.exhausted.start,
            **{f"That counts only {noun}.": base * (1 + share) for noun, share in shares.items()},
        },
        modifiers=chosen,
    )


CHAPTER = Chapter(
    "Gear",
    capital(listed(modifier.noun for modifier in BUILT_IN.values())),
    guess,
    facts,
    exercise,
)


def gear_scene(ui: Screen) -> Scene:
    state, rules, scale = ui.state, ui.state[RULES], units(ui.state)
    ticked = [name for name, tick in GEAR.items() if state[tick]]
    ticked += one_per_group(state[OWN_MODIFIERS], rules)
    worn = {name: modifier.noun for name, modifier in rules.modifiers.items() if name in ticked}
    who = Swimmer(sailor_like(12, 12, rules).strength, 12)
    bare, helped, longest = (
        swim(who.with_modifiers(names), rules=rules) for names in ((), list(worn), list(GEAR))
    )
    title = f"With {listed(worn.values())}" if worn else "Your swimmer"
    words = f"With no gear, the swimmer {tiring(bare, scale)}. Tick something to wear."
    if worn:
        words = f"{title}, the swimmer {tiring(helped, scale)}.{_on_checks(helped, bare)}"
    return Scene(
        _moral(helped if worn else longest, bare),
        (
            side_by_side({title: helped, "No gear": bare}, longest, scale),
            legend((pace, "") for pace in PACES),
        ),
        words,
        modifier_ticks(ui, GEAR, OWN_MODIFIERS),
        unseen=f"With no gear, the swimmer {tiring(bare, scale)}." if worn else "",
        result=helped,
    )


def _moral(helped: Swim, bare: Swim) -> str:
    reach, usual = helped.course.exhausted.start, bare.course.exhausted.start
    if exceeds(usual, reach):
        return "Less endurance brings exhaustion sooner."
    if not exceeds(reach, usual):
        return "Only a change to endurance moves exhaustion."
    if helped.swimmer.modifiers:
        return "More endurance puts off exhaustion."
    return "Gear puts off exhaustion."


def _on_checks(helped: Swim, bare: Swim) -> str:
    """The picture ends at exhaustion, and a house rule may change what follows."""
    gap, usual_gap = (hexes(each.course.exhausted.gap) for each in (helped, bare))
    chance, usual = (chance_text(float(each.course.pass_chance)) for each in (helped, bare))
    words = ""
    if gap != usual_gap:
        words += f" The gap between checks goes from {usual_gap} to {gap}."
    if chance != usual:
        words += f" The chance to pass a check goes from {usual} to {chance}."
    return words
