"""The rule as steps that a game master can play from, under any reading and any lever."""

from collections.abc import Iterator, Sequence

from swimlab.answers.rule_words import (
    STACKING,
    amount_of,
    dice_of,
    gear_text,
    signed,
    speed_words,
    what_passes,
)
from swimlab.answers.sentences import table_note
from swimlab.core.modifiers import Modifier, own_key
from swimlab.core.rules import Rules, has_assumed_speeds, own_modifiers
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, WINDS
from swimlab.sheets.speeds import speed_table
from swimlab.tune.article import Block, Heading, Items
from swimlab.tune.goal_words import is_rank
from swimlab.words.numbers import typeset
from swimlab.words.table import Table
from swimlab.words.text import capital, listed

GAP_SPEEDS = {
    "never_longer": "Use the speed in the table, or the speed after wind and modifiers if that is "
    "lower.",
    "modified": "Use the speed after wind and modifiers, so fins lengthen the gap. The original "
    "doesn't allow that.",
    "table": "Use the speed in the table, whatever the wind and modifiers.",
}
TOO_SLOW = {
    "keeps_moving": "If even your full speed is under that minimum, you still keep moving.",
    "no_headway": "If a stage's full speed, after wind and modifiers, is under that minimum, you "
    "get no farther than the start of that stage, and must tread water.",
}
STACKED = ("speed_percent", "endurance_percent")
# Each number of an author's modifier: its column, what follows it, and how it is used.
COLUMNS = {
    "speed_percent": ("Speed", "%", ""),
    "endurance_percent": ("Endurance", "%", ""),
    "gap_percent": (
        "Gap between checks",
        "%",
        "Work out the gap between checks as usual, then apply each change to it in turn.",
    ),
    "check_bonus": ("Check bonus", "", "Add a check bonus to the number that passes a check."),
    "extra_tries": ("Extra tries", "", "Each extra try is one more roll at every check."),
}


def rule_steps(rules: Rules) -> Iterator[Block]:
    for section in (_stages, _checks, _gear, _own_modifiers, _weather, _treading):
        yield from section(rules)


def _stages(rules: Rules) -> Iterator[Block]:
    yield Heading("Setting out")
    yield (
        "If you never learned to swim, you sink at once. You also sink if you carry over "
        f"{amount_of(rules, 'limits.encumbrance_percent')} of the most that you can carry on "
        "land, clothes and armour included. Otherwise your swim has three stages."
    )
    yield Items(
        [
            f"You sprint for {amount_of(rules, 'endurance.sprint', 'hexes')} for each point of "
            "constitution. You may skip the sprint, but its distance is then lost.",
            f"Sustained swimming follows, for {amount_of(rules, 'endurance.sustained', 'hexes')} "
            "for each point of constitution.",
            "After that you are exhausted, for as long as the swim lasts.",
        ],
        numbered=True,
    )
    yield (
        "The lengths of the first two stages are your endurance. Your strength gives each stage's "
        "speed, in hexes a round."
    )
    yield speed_table(rules)
    if has_assumed_speeds(rules):
        yield table_note(rules)
    yield (
        "After the sprint you may slow down, to a minimum of "
        f"{speed_words(rules['limits.minimum_speed'])}. Your checks stay in the same places, so "
        f"slowing down gains you time and no distance. {TOO_SLOW[rules['readings.too_slow']]}"
    )


def _checks(rules: Rules) -> Iterator[Block]:
    yield Heading("Checks")
    yield (
        "Once exhausted, you must pass checks to stay up. The gap between checks, in hexes, is "
        f"{typeset(rules['checks.rounds'])} times the stage's speed. "
        f"{GAP_SPEEDS[rules['readings.check_distance']]} The first check falls one gap after "
        "exhaustion begins, the next a gap later, and so on. If you touch the shore just as a "
        "check falls, you don't roll."
    )
    if weak := rules["checks.weak_strength"]:
        yield (
            f"At strength {weak} or less you have checks in the sustained stage too. Count them "
            "from the start of that stage, with a gap worked out from its own speed. Roll one "
            "that falls at its very end, and start the count afresh at exhaustion."
        )
    tries = rules["checks.tries"]
    again = f" You have {tries} tries at each check, and one pass is enough." if tries > 1 else ""
    yield (
        f"At each check, roll {dice_of(rules)}. {what_passes(rules)}{again} Fail one check and you "
        "sink, helpless."
    )


def _gear(rules: Rules) -> Iterator[Block]:
    gear = [modifier for modifier in rules.modifiers.values() if not modifier.own]
    breathing = listed(modifier.noun for modifier in gear if modifier.breathes)
    yield Heading(capital(listed(modifier.noun for modifier in gear)))
    yield Items([gear_text(modifier, rules) for modifier in gear])
    yield (
        f"{STACKING[rules['readings.stacking']]} With {breathing} you can sink as anyone does, but "
        "you go on breathing."
    )


def _own_modifiers(rules: Rules) -> Iterator[Block]:
    own = own_modifiers(rules)
    if not own:
        return
    yield Heading("Ranks" if all(map(is_rank, own)) else "Modifiers added for this version")
    for group in dict.fromkeys(modifier.group for modifier in own):
        members = [each for each in own if each.group == group]
        if is_rank(members[0]):
            yield (
                "A rank says how well trained a swimmer is, and nobody has more "
                "than one. Someone with no rank is the ordinary, untrained swimmer, who can swim "
                "and uses the numbers above as they stand. A rank changes them like this."
            )
        elif group:
            yield f"You can have only one modifier from the table “{capital(group)}”."
        yield _modifier_table(rules, group, members)
    shares = [rules[own_key(each.name, part)] for each in own for part in STACKED]
    notes = []
    if max(shares) > 0:
        notes.append("A bonus to speed or endurance stacks as grease and fins do.")
    if min(shares) < 0:
        notes.append("After any bonuses, take each penalty to speed or endurance off what is left.")
    notes += [COLUMNS[part][2] for part in _parts_used(rules, own) if COLUMNS[part][2]]
    if notes:
        yield " ".join(notes)


def _parts_used(rules: Rules, modifiers: Sequence[Modifier]) -> list[str]:
    return [part for part in COLUMNS if any(rules[own_key(m.name, part)] for m in modifiers)]


def _modifier_table(rules: Rules, group: str, modifiers: Sequence[Modifier]) -> Table:
    parts = _parts_used(rules, modifiers)
    headings = [capital(group) or "Modifier", *(COLUMNS[part][0] for part in parts)]
    rows = [[each.title, *(_cell(rules, each, part) for part in parts)] for each in modifiers]
    if not all(each.in_sprint for each in modifiers):
        headings.append("Counts in the sprint")
        for row, each in zip(rows, modifiers, strict=True):
            row.append("yes" if each.in_sprint else "no")
    return Table(headings, rows)


def _cell(rules: Rules, modifier: Modifier, part: str) -> str:
    number = rules[own_key(modifier.name, part)]
    text = signed(number) + COLUMNS[part][1] if number else "none"
    multiplies = part == "gap_percent" or rules["readings.stacking"] == "multiply"
    if number >= 100 and COLUMNS[part][1] and multiplies:
        text += f" ({typeset(1 + number / 100)} times)"
    return text


def _weather(rules: Rules) -> Iterator[Block]:
    calmest, helpless = min(LOSS_KEYS) - 1, STRONGEST_SWIMMABLE + 1
    yield Heading("Wind and current")
    yield "Wind takes a share off every speed and off endurance, after any modifiers."
    yield Table(
        ("Wind", "Beaufort force", "You lose"),
        [
            (f"Calm to {WINDS[calmest]}", f"0 to {calmest}", "nothing"),
            *((capital(WINDS[f]), f, amount_of(rules, key)) for f, key in LOSS_KEYS.items()),
            (f"{capital(WINDS[helpless])} or worse", f"{helpless} or more", "all headway"),
        ],
    )
    yield (
        "A current carries you downstream for as long as you swim. Your endurance and your checks "
        "count only the distance that you swim through the water."
    )


def _treading(rules: Rules) -> Iterator[Block]:
    where = (
        "Work out where your checks would fall if you swam with no sprint. Count a wind of force "
        f"{STRONGEST_SWIMMABLE + 1} or more as force {STRONGEST_SWIMMABLE}."
    )
    if rules["readings.too_slow"] == "no_headway":
        where += " Here, a speed under the minimum doesn't stop you."
    if rules["readings.treading"] == "own_speed":
        speed = "each stage's full speed, after wind and modifiers"
    else:
        speed = f"exactly {speed_words(rules['limits.minimum_speed'])}"
    yield Heading("Treading water")
    yield "You may tread water in any wind. You go nowhere, so your checks fall by time."
    yield Items(
        [
            where,
            f"Work out how many rounds it would take to reach each of them at {speed}.",
            f"Add {amount_of(rules, 'modifiers.treading_percent')} to each of those times. That "
            "is when you roll.",
        ],
        numbered=True,
    )
