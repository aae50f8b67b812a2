"""The rule as steps that a game master can play from, under any reading and any lever."""

import math
from collections.abc import Iterator, Sequence

from swimlab.answers import rule_words as rule
from swimlab.answers.report import sentences
from swimlab.answers.rolling import exactly, needed
from swimlab.answers.sentences import table_note
from swimlab.core.modifiers import Modifier, own_key
from swimlab.core.rules import Rules, own_modifiers
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import swim
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, WINDS
from swimlab.sheets.speeds import speed_table
from swimlab.tune.article import Block, Heading, Items
from swimlab.tune.goal_words import is_rank
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, typeset
from swimlab.words.table import Table
from swimlab.words.text import capital, counted, listed

STACKED = ("speed_percent", "endurance_percent")
# Each number of an author's modifier: its column, what follows it, and how it is used.
COLUMNS = {
    "speed_percent": ("Speed", "%", ""),
    "endurance_percent": ("Endurance", "%", ""),
    "gap_percent": (
        "Gap between checks",
        "%",
        "Work out the gap between checks as usual, and then change it as the table says.",
    ),
    "check_bonus": ("Check bonus", "", "Add the check bonus to your Constitution for checks."),
    "extra_tries": ("Extra tries", "", "Each extra try is one more roll at every check."),
}


def rule_steps(rules: Rules, sailor: Swimmer) -> Iterator[Block]:
    yield from _stages(rules)
    yield from _checks(rules)
    yield from _example(rules, sailor)
    for section in (_gear, _own_modifiers, _weather, _treading):
        yield from section(rules)


def _stages(rules: Rules) -> Iterator[Block]:
    yield Heading("Setting out")
    yield (
        f"If you never learned to swim, you sink. {rule.load_rule(rules)} "
        "If you do stay up, your swim has three stages."
    )
    yield Items(rule.stage_rules(rules), numbered=True)
    yield (
        "The distance that you cover in the first two stages is your endurance. You may skip the "
        "sprint, but then you lose its distance. Look up your Strength below to find your speed "
        "in each stage, in hexes a round."
    )
    yield speed_table(rules)
    if note := table_note(rules, whose="swimlab's"):
        yield note
    yield (
        f"After the sprint you may swim more slowly. {rule.slowing_rule(rules)} "
        f"{rule.TOO_SLOW[rules['readings.too_slow']]}"
    )


def _checks(rules: Rules) -> Iterator[Block]:
    yield Heading("Constitution checks")
    yield rule.check_spacing(rules)
    yield rule.check_roll(rules)
    if weak := rule.weak_checks(rules):
        yield f"{weak} If a check falls exactly where you become exhausted, roll it."


def _example(rules: Rules, sailor: Swimmer) -> Iterator[Block]:
    course = swim(sailor, rules=rules).course
    if math.isfinite(course.end):
        return
    sprint, sustained, exhausted = course.stages
    shore = math.floor(course.check_at(course.sustained.check_count + 2)) + 1
    count = int(course.checks_before(shore))
    first, second = (exactly(float(course.check_at(number))) for number in (1, 2))
    yield Heading("An example")
    yield (
        f"A sailor with Strength {sailor.strength} and Constitution {sailor.constitution} is "
        f"{counted(shore, 'hex')} from shore, in calm water. She sprints for "
        f"{counted(exactly(float(sprint.length)), 'hex')} and swims another "
        f"{exactly(float(sustained.length))} at the sustained pace, so she is exhausted after "
        f"{exactly(float(exhausted.start))}. Her exhausted speed is "
        f"{rule.speed_words(float(exhausted.speed))}, which makes her gap between checks "
        f"{counted(exactly(float(exhausted.gap)), 'hex')}."
    )
    if course.pass_chance >= 1:
        yield "Her Constitution is so high that she can't fail a check, so she is sure to make it."
        return
    weak = "She is weak enough to start rolling after the sprint." if sustained.has_checks else ""
    yield sentences(
        weak,
        f"Her first check comes at {counted(first, 'hex')} and her second at {second}, and she "
        f"has {counted(count, 'check')} in all. At each one, {needed(course.dice)}. "
        f"Her chance of reaching the shore is {chance_text(float(course.chance(shore)))}, and the "
        f"swim takes about {counted(rounded(float(course.rounds(shore)), 0), 'round')}.",
    )


def _gear(rules: Rules) -> Iterator[Block]:
    gear = [modifier for modifier in rules.modifiers.values() if not modifier.own]
    breathing = listed(modifier.noun for modifier in gear if modifier.breathes)
    yield Heading(capital(listed(modifier.noun for modifier in gear)))
    yield Items([rule.gear_text(modifier, rules) for modifier in gear])
    yield (
        f"{rule.STACKING[rules['readings.stacking']]} With {breathing} you still sink if you fail "
        "a check, but you don't drown."
    )


def _own_modifiers(rules: Rules) -> Iterator[Block]:
    own = own_modifiers(rules)
    if not own:
        return
    yield Heading("Ranks" if all(map(is_rank, own)) else "Other modifiers")
    for group in dict.fromkeys(modifier.group for modifier in own):
        members = [each for each in own if each.group == group]
        if is_rank(members[0]):
            yield (
                "Everything so far is for someone who can swim but has no training. A trained "
                "swimmer has one of these ranks."
            )
        elif group:
            yield f"You can have only one modifier from the table “{capital(group)}”."
        yield _modifier_table(rules, group, members)
    shares = [rules[own_key(each.name, part)] for each in own for part in STACKED]
    notes = [COLUMNS[part][2] for part in _parts_used(rules, own)]
    if max(shares) > 0:
        notes.append("A bonus to speed or endurance combines with others just as fins do.")
    if min(shares) < 0:
        notes.append("Apply any bonuses first, and then take off each penalty in turn.")
    if late := [each.title for each in own if not each.in_sprint]:
        notes.append(f"The sprint is not changed by {listed(late, 'or')}.")
    if any(notes):
        yield sentences(*notes)


def _parts_used(rules: Rules, modifiers: Sequence[Modifier]) -> list[str]:
    return [part for part in COLUMNS if any(rules[own_key(m.name, part)] for m in modifiers)]


def _modifier_table(rules: Rules, group: str, modifiers: Sequence[Modifier]) -> Table:
    parts = _parts_used(rules, modifiers)
    headings = [capital(group) or "Modifier", *(COLUMNS[part][0] for part in parts)]
    rows = [[each.title, *(_cell(rules, each, part) for part in parts)] for each in modifiers]
    return Table(headings, rows)


def _cell(rules: Rules, modifier: Modifier, part: str) -> str:
    number = rules[own_key(modifier.name, part)]
    text = rule.signed(number) + COLUMNS[part][1] if number else "no change"
    multiplies = part == "gap_percent" or rules["readings.stacking"] == "multiply"
    if number >= 100 and COLUMNS[part][1] and multiplies:
        text += f" ({typeset(1 + number / 100)} times)"
    return text


def _weather(rules: Rules) -> Iterator[Block]:
    calmest, helpless = min(LOSS_KEYS) - 1, STRONGEST_SWIMMABLE + 1
    yield Heading("Wind and current")
    yield "Wind cuts your speed in every stage, and your endurance. Apply it after any bonuses."
    yield Table(
        ("Wind", "Beaufort force", "Cut"),
        [
            (f"Calm to {WINDS[calmest]}", f"0 to {calmest}", "none"),
            *((capital(WINDS[f]), f, rule.amount_of(rules, key)) for f, key in LOSS_KEYS.items()),
            (
                f"{capital(WINDS[helpless])} or worse",
                f"{helpless} or more",
                "you can only tread water",
            ),
        ],
    )
    yield rule.WIND_AND_CHECKS[rules["readings.check_distance"]]
    yield rule.CURRENT_RULE


def _treading(rules: Rules) -> Iterator[Block]:
    where = (
        "Work out the distance to each check, as if you were swimming with no sprint. Count any "
        f"wind above force {STRONGEST_SWIMMABLE} as force {STRONGEST_SWIMMABLE}."
    )
    if rules["readings.too_slow"] == "no_headway":
        where += " Ignore the minimum speed for this."
    if rules["readings.treading"] == "own_speed":
        speed = "your full speed for each stage, after wind and modifiers"
    else:
        speed = f"exactly {rule.speed_words(rules['limits.minimum_speed'])}"
    bonus = rule.amount_of(rules, "modifiers.treading_percent")
    yield Heading("Treading water")
    yield "You can tread water in any wind. You go nowhere, so your checks come at set times."
    steps = [
        where,
        f"Work out how many rounds it would take to swim each distance at {speed}.",
        f"Add {bonus} to each of those times. That is when you roll.",
    ]
    yield Items(steps, numbered=True)
