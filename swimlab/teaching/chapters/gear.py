from random import Random
from typing import Any

from swimlab.core.rules import Numbers, Rules
from swimlab.core.stages import lengthens
from swimlab.core.swimmer import GEAR, Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.tunables import READINGS
from swimlab.plots import swims
from swimlab.plots.drawing import Figure
from swimlab.teaching.parts import Chapter, Exercise, Guess, Values, example, number
from swimlab.wording.numbers import rounded
from swimlab.wording.text import listed


def _swim(rules: Rules, **gear: Any) -> Swim:
    return swim(Swimmer(12, 12, **gear), rules=rules)


def _percent(rules: Rules, name: str) -> str:
    return number(rules, f"modifiers.{name}_percent")


def guess(rules: Rules) -> Guess:
    lengths = [_swim(rules, **{name: True}).course.exhausted.start for name in GEAR]
    is_tie = lengths.count(max(lengths)) > 1
    return Guess(
        "Which one takes a swimmer farthest before exhaustion?",
        (*map(str.capitalize, GEAR.values()), "It's a tie"),
        right=len(GEAR) if is_tie else lengths.index(max(lengths)),
    )


def idea(rules: Rules) -> str:
    grease, stacking = (
        READINGS[k].options[rules[k]] for k in ("readings.grease", "readings.stacking")
    )
    return (
        f"Going naked and greased adds {_percent(rules, 'greased')}% to sprint speed and to "
        f"endurance. {grease} Fins add {_percent(rules, 'fins')}% to every speed and to endurance. "
        f"Gills add {_percent(rules, 'gills')}% to endurance alone. {stacking}"
    )


def scene(rules: Rules, values: Values) -> tuple[str, Figure]:
    bare, helped = _swim(rules), _swim(rules, **values)
    return (
        f"With {helped.swimmer}, the sprint and the sustained stage come to "
        f"{rounded(helped.course.exhausted.start)} hexes. With no help, "
        f"{rounded(bare.course.exhausted.start)}.",
        swims.endurance(helped, compare=bare, compare_name="With no help"),
    )


def exercise(rules: Rules, dice: Random) -> Exercise:
    worn = sorted(dice.sample(list(GEAR), 2), key=list(GEAR).index)
    attempt, caveat = example(rules, dice, 0, **dict.fromkeys(worn, True))
    who, adds = attempt.swimmer, rules["readings.stacking"] == "add"
    counted = [
        name for name in worn if lengthens(rules.modifier(name), "sustained", Numbers(rules))
    ]
    shares = [float(rules[f"modifiers.{name}_percent"]) / 100 for name in counted]
    factors = [1 + sum(shares)] if adds else [1 + share for share in shares]
    base, length = (
        float(rules["endurance.sustained"]) * who.constitution,
        attempt.course.sustained.length,
    )
    misread = rules.changed({"readings.stacking": "multiply" if adds else "add"})
    return Exercise(
        f"A swimmer of constitution {who.constitution} has {listed(GEAR[name] for name in worn)}. "
        f"How many hexes long is the sustained stage?{caveat}",
        length,
        f"{number(rules, 'endurance.sustained')} × {who.constitution} × "
        f"{' × '.join(rounded(factor, 4) for factor in factors)} = {rounded(length)} hexes.",
        {
            READINGS["readings.stacking"].options[rules["readings.stacking"]]: (
                swim(who, rules=misread).course.sustained.length
            ),
            "That leaves the bonuses out.": base,
            "That includes the sprint.": attempt.course.exhausted.start,
        }
        | {
            f"That counts only the {GEAR[n]}.": base * (1 + s)
            for n, s in zip(counted, shares, strict=True)
        },
    )


CHAPTER = Chapter("Gear", "Grease, fins and gills", guess, idea, tuple(GEAR), scene, exercise)
