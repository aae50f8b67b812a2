"""Chapter 5: grease, fins and gills, and an author's own modifiers."""

import math
from dataclasses import replace
from itertools import combinations

from swimlab.answers.rule_words import STACKING, effects, gear_text
from swimlab.core.modifiers import BUILT_IN, Modifier
from swimlab.core.rules import Rules, own_modifiers
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.learn import examples
from swimlab.learn.chapter import Chapter, Dealer, Exercise, Fact, Guess, Scene
from swimlab.learn.chapters.stages import side_by_side, tiring
from swimlab.learn.examples import endurance_bar, hexes, kept_moving, number
from swimlab.learn.lanes import legend
from swimlab.ui import shared_fields
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import RULES, modifier_ticks, one_per_group, units
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.text import capital, listed
from swimlab.words.units import Units

READING = "readings.stacking"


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
        f"Which of these lets a swimmer go farthest before becoming exhausted?{aside}",
        (*swims, "It's a tie"),
        right=len(bars) if winners[1:] else winners[0],
        truth=bars,
    )


GEAR = {name: replace(tick, name=f"lesson_{name}") for name, tick in shared_fields.GEAR.items()}
OWN_MODIFIERS = replace(shared_fields.OWN_MODIFIERS, name="lesson_modifiers")


def scene(ui: Screen) -> Scene:
    state, rules, scale = ui.state, ui.state[RULES], units(ui.state)
    ticked = [name for name, tick in GEAR.items() if state[tick]]
    ticked += one_per_group(state[OWN_MODIFIERS], rules)
    worn = {name: modifier.noun for name, modifier in rules.modifiers.items() if name in ticked}
    who = Swimmer(examples.sailor_like(12, 12, rules).strength, 12)
    bare, helped, longest = (
        swim(who.with_modifiers(names), rules=rules) for names in ((), list(worn), list(GEAR))
    )
    title = f"With {listed(worn.values())}" if worn else "Tick a bonus below"
    unhelped = f"With no bonus, a swimmer with Constitution 12 is {tiring(bare, scale)}."
    words = f"{title}, they are {tiring(helped, scale)}.{_on_checks(helped, bare)}"
    return Scene(
        "Bonuses such as fins let you swim farther before you are exhausted.",
        (side_by_side({"No bonus": bare, title: helped}, longest, scale), legend()),
        f"{unhelped} {words}" if worn else unhelped,
        modifier_ticks(ui, GEAR, OWN_MODIFIERS),
        result=helped,
    )


def _on_checks(helped: Swim, bare: Swim) -> str:
    """The picture ends at exhaustion, and a house rule may change what follows."""
    gap, usual_gap = (hexes(each.course.exhausted.gap) for each in (helped, bare))
    chance, usual = (chance_text(float(each.course.pass_chance)) for each in (helped, bare))
    words = ""
    if gap != usual_gap:
        words += f" The distance between checks goes from {usual_gap} to {gap}."
    if chance != usual:
        words += f" The chance to pass a check goes from {usual} to {chance}."
    return words


def _house_fact(modifier: Modifier, rules: Rules) -> Fact:
    text = f"is a house rule: {effects(modifier, rules)}."
    if modifier.group:
        text += f" You can have only one from its group, “{modifier.group}”."
    return Fact(capital(modifier.title), text, modifier.name)


def facts(rules: Rules) -> list[Fact]:
    stacking = STACKING[rules[READING]]
    if any(rules[key] < 0 for modifier in rules.modifiers.values() for key in modifier.keys):
        stacking += " Each penalty is then taken off what is left."
    return [
        Fact(
            "Endurance",
            "is how far you can swim before you are exhausted. "
            "A bonus to endurance lengthens both the sprint and the sustained stage.",
        ),
        Fact("Bonuses.", " ".join(gear_text(rules.modifier(name), rules) for name in BUILT_IN)),
        *(_house_fact(modifier, rules) for modifier in own_modifiers(rules)),
        Fact("More than one bonus.", stacking),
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
    attempt, caveat = kept_moving(examples.dealt_swimmer(dice, chosen), rules)
    who, stage, adds = attempt.swimmer, attempt.course.sustained, rules[READING] == "add"
    nouns = {modifier.endurance_key: modifier.noun for modifier in worn}
    shares = {nouns[factor.key]: factor.amount / 100 for factor in stage.length_factors}
    factors = [1 + share for share in shares.values()]
    if adds and min(factors, default=0) >= 1:
        factors = [1 + sum(shares.values())]
    base = float(rules["endurance.sustained"]) * who.constitution
    terms = [number(rules, "endurance.sustained"), str(who.constitution)]
    terms += [rounded(factor, 4) for factor in factors]
    other_way = rules.changed({READING: "multiply" if adds else "add"})
    misread = swim(who, rules=other_way).course.sustained
    return Exercise(
        f"A swimmer with Constitution {who.constitution} has {listed(m.noun for m in worn)}. "
        f"How many hexes can they swim at the sustained pace?{caveat}",
        stage.length,
        "hexes",
        f"{' × '.join(terms)} = {rounded(stage.length)} hexes.",
        f"Start from {terms[0]} × Constitution, and apply each bonus or penalty.",
        {
            f"You combined the bonuses wrongly. {STACKING[rules[READING]]}": misread.length,
            "That is the distance with neither of them.": base,
            "That includes the sprint. Leave it out.": attempt.course.exhausted.start,
            **{f"That counts only {noun}.": base * (1 + share) for noun, share in shares.items()},
        },
        modifiers=chosen,
    )


TITLE = capital(listed(modifier.noun for modifier in BUILT_IN.values()))
CHAPTER = Chapter("Bonuses", TITLE, guess, scene, facts, exercise, (*GEAR.values(), OWN_MODIFIERS))
