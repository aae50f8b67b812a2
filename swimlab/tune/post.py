"""A rule set as a finished post: the rule, how far it takes people, and what changed and why."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from swimlab.answers.report import SOURCE, sentences
from swimlab.answers.rolling import place
from swimlab.answers.rule_words import amount_of, signed, speed_words
from swimlab.core.modifiers import Modifier
from swimlab.core.parameters import READINGS, SPEED_CELLS, SPEED_KEYS
from swimlab.core.rules import (
    DEFAULT_RULES,
    Rules,
    differences,
    or_default,
    own_modifiers,
    units_of,
)
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim, tread
from swimlab.tune.article import Block, Heading, Items, as_html, as_markdown
from swimlab.tune.goal_words import is_rank, sentence
from swimlab.tune.goals import Goal
from swimlab.tune.post_pictures import CURVES, Crowd, shares_picture, stages_picture
from swimlab.tune.post_steps import rule_steps
from swimlab.tune.scorecard import Check, check, cost_sentence
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded, table_number, typeset
from swimlab.words.table import Table
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units

MOST_CELLS_LISTED = 5  # of one column of speeds, among the changes
SWIMMERS = {"Weak": Swimmer(6, 6), "Average": Swimmer(10, 10), "Strong": Swimmer(16, 16)}
ORIGINS = {
    "stated": "Stated in the original",
    "inferred": "Inferred from its author's other rules",
    "assumed": "Assumed by swimlab, where the original is unclear",
    "yours": "Chosen for this version",
}


@dataclass(frozen=True)
class RuleText:
    """What `publish` gives: the same post as `markdown` and as `html`."""

    markdown: str
    html: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_html_(self) -> str:
        return self.html


def publish(
    rules: Rules | None = None,
    *,
    baseline: Rules | None = None,
    goals: Iterable[Goal] = (),
    units: str = "hexes",
) -> RuleText:
    """Write the rule as a post, with its changes from the baseline and the goals behind them.

    The rule and its pictures are in hexes. The table of distances and the goals add `units`.

    >>> text = sl.publish(sl.Rules().changed({"checks.die": 12}, name="Harsh")).markdown
    >>> text.splitlines()[0], "| Check die | 20 sides | 12 sides |" in text
    ('## Swimming: Harsh', True)
    """
    rules, baseline = or_default(rules), or_default(baseline)
    measure = units_of(rules, units)
    blocks = [
        *_opening(rules, measure),
        *rule_steps(rules),
        *_example(rules),
        *_how_far(rules, baseline, measure),
        *_changes(rules, baseline),
        *_goals(check(goals, rules=rules), baseline, measure),
        *_origins(rules),
    ]
    return RuleText(as_markdown(blocks), as_html(blocks))


def _opening(rules: Rules, units: Units) -> Iterator[Block]:
    title = rules.name or "Swimming"
    yield Heading(title if "swimming" in title.casefold() else f"Swimming: {title}", level=2)
    in_metres = f" ({rounded(units.per_hex)} m)" if units.system == "metres" else ""
    yield (
        "This rule for D&D says how fast your character swims, how far, and what you roll to stay "
        f"afloat. The original is {SOURCE}."
    )
    yield (
        f"A hex is {amount_of(rules, 'units.hex_feet', 'feet')}{in_metres}, and a round is "
        f"{amount_of(rules, 'units.round_seconds', 'seconds')}. Don't round off as you work."
    )


def _example(rules: Rules) -> Iterator[Block]:
    who = SWIMMERS["Average"]
    course = swim(who, rules=rules).course
    if math.isfinite(course.end):
        return
    sprint, sustained, exhausted = course.stages
    first, second = (rounded(float(course.check_at(number))) for number in (1, 2))
    yield Heading("An example")
    yield (
        f"A sailor with strength {who.strength} and constitution {who.constitution} sets out in a "
        f"calm. She sprints {counted(rounded(sprint.length), 'hex')} at "
        f"{table_number(float(sprint.speed))} a round, and swims {rounded(sustained.length)} more "
        f"at {table_number(float(sustained.speed))}, so she is exhausted after "
        f"{rounded(exhausted.start)}. Her first check falls at {counted(first, 'hex')} and her "
        f"second at {second}. Her chance of passing each is "
        f"{chance_text(float(course.pass_chance))}."
    )
    hexes = float(swim(who, rules=rules, sprint=False).course.check_at(1))
    afloat = float(tread(who, rules=rules).course.check_at(1))
    rounds = afloat / (1 + float(rules["modifiers.treading_percent"]) / 100)
    at_full_speed = rules["readings.treading"] == "own_speed"
    speed = "full speed" if at_full_speed else speed_words(rules["limits.minimum_speed"])
    yield (
        "Suppose that she treads water instead. With no sprint, her first check would fall at "
        f"{counted(rounded(hexes), 'hex')}, which takes {counted(rounded(rounds), 'round')} at "
        f"{speed}. Add {amount_of(rules, 'modifiers.treading_percent')}, and her first check comes "
        f"after {counted(rounded(afloat), 'round')}. So she is safe for "
        f"{units_of(rules, 'feet').time(afloat, at_most=True)}."
    )


def _how_far(rules: Rules, baseline: Rules, units: Units) -> Iterator[Block]:
    own = own_modifiers(rules)
    ranks = [modifier for modifier in own if modifier.group] or own
    yield Heading("How far people swim")
    yield (
        "Here are three swimmers in a calm. Strength and constitution are both "
        + listed(f"{who.strength} for the {name.lower()} one" for name, who in SWIMMERS.items())
        + "."
    )
    swims = {name: swim(who, rules=rules) for name, who in SWIMMERS.items()}
    yield stages_picture(swims, units_of(rules, "hexes"))
    yield (
        "A swimmer takes no risk up to the safe distance. Even odds is the farthest that they "
        "reach at least half of the time, and the time is for a swim that long."
    )
    yield _rank_table(rules, ranks, units)
    without = "No rank" if all(map(is_rank, ranks)) else "No modifier"
    crowds: dict[str, Crowd] = {without if ranks else "This version": (rules, [])}
    for rank in ranks[: len(CURVES) - 2]:
        crowds[f"With {rank.title}"] = rules, [rank.name]
    if changes_table(*_with_the_same_modifiers(rules, baseline)).rows:
        crowds["Before the changes"] = baseline, []
    yield shares_picture(crowds)


def _rank_table(rules: Rules, ranks: Sequence[Modifier], units: Units) -> Table:
    def rows(*modifiers: str) -> Iterator[tuple[str, ...]]:
        for name, who in SWIMMERS.items():
            yield name, *_reach(swim(who.with_modifiers(modifiers), rules=rules), units)

    headings = ("Swimmer", "Safe distance", "Even odds", "Time")
    if not ranks:
        return Table(headings, list(rows()))
    group, *others = {rank.group for rank in ranks}
    return Table(
        (capital(group) if group and not others else "Modifier", *headings),
        [
            *(("None", *row) for row in rows()),
            *((rank.title, *row) for rank in ranks for row in rows(rank.name)),
        ],
    )


def _reach(attempt: Swim, units: Units) -> tuple[str, str, str]:
    safe, even = attempt.reach([1, 0.5])
    if math.isinf(safe):
        return "never fails", "never fails", "no limit"
    time = units.time(attempt.rounds_to(even), at_least=True, whole=units.system == "hexes")
    return place(safe, units), place(even, units), time


def changes_table(rules: Rules, baseline: Rules) -> Table:
    """List what differs. A modifier that one side lacks has “none” there.

    A column of speeds with many changes takes one row, with the first and the last of them.
    """
    changed, columns = differences(rules, baseline), []
    for pace, cells in SPEED_CELLS.items():
        moved = [key for key in cells if key in changed]
        if len(moved) > MOST_CELLS_LISTED:
            changed = [key for key in changed if key not in cells]
            ends = {cells.index(key) + 1: key for key in (moved[0], moved[-1])}
            was, now = (
                listed(f"{typeset(side[key])} at strength {at}" for at, key in ends.items())
                for side in (baseline, rules)
            )
            columns.append((f"{capital(pace)} speeds, at {len(moved)} strengths", was, now))
    rows = []
    for key in changed:
        if rules.get(key, 0) != baseline.get(key, 0):  # a new modifier's zeros change nothing
            title = (rules if key in rules else baseline).tunable(key).title
            rows.append((title, _printed(baseline, key), _printed(rules, key)))
    return Table(("What", "Was", "Is now"), [*rows, *_changed_options(rules, baseline), *columns])


def _changed_options(rules: Rules, baseline: Rules) -> Iterator[tuple[str, str, str]]:
    for now in own_modifiers(rules):
        was, title = baseline.modifiers.get(now.name, now), capital(now.title)
        if was.group.casefold() != now.group.casefold():
            groups = [f"“{each.group}”" if each.group else "no group" for each in (was, now)]
            yield f"{title}: group", groups[0], groups[1]
        if was.in_sprint != now.in_sprint:
            counts = ["yes" if each.in_sprint else "no" for each in (was, now)]
            yield f"{title}: counts in the sprint", counts[0], counts[1]


def _printed(rules: Rules, key: str) -> str:
    if key in READINGS:
        return READINGS[key].options[rules[key]]
    if key not in rules:
        return "none"
    if key not in DEFAULT_RULES and key.endswith("_percent"):  # an added modifier's share
        return f"{signed(rules[key])}%"
    return rules.tunable(key).describe(rules[key])


def _lacked_by(other: Rules, rules: Rules) -> list[Modifier]:
    return [modifier for name, modifier in rules.modifiers.items() if name not in other.modifiers]


def _with_the_same_modifiers(rules: Rules, baseline: Rules) -> tuple[Rules, Rules]:
    for modifier in _lacked_by(baseline, rules):
        rules = rules.without_modifier(modifier.name)
    for modifier in _lacked_by(rules, baseline):
        baseline = baseline.without_modifier(modifier.name)
    return rules, baseline


def _changes(rules: Rules, baseline: Rules) -> Iterator[Block]:
    """A modifier that comes or goes is only named, since it has a table of its own."""
    if rules == baseline:
        return
    unnamed = "swimlab's standard rule" if baseline == DEFAULT_RULES else "the earlier version"
    yield Heading(f"Changes from {baseline.name or unnamed}")
    for verb, modifiers in (
        ("adds", _lacked_by(baseline, rules)),
        ("drops", _lacked_by(rules, baseline)),
    ):
        if modifiers:
            yield f"This version {verb} {listed(modifier.title for modifier in modifiers)}."
    if (table := changes_table(*_with_the_same_modifiers(rules, baseline))).rows:
        yield table


def _goals(checks: Sequence[Check], baseline: Rules, units: Units) -> Iterator[Block]:
    # One with no bound is only a question that the author asked.
    checks = [each for each in checks if each.goal.bounds or each.goal.most_rolls is not None]
    if not len(checks):
        return
    is_changed = checks[0].rules != baseline
    yield Heading("Why these changes" if is_changed else "What the rule should do")
    met = sum(each.met for each in checks)
    if len(checks) == 1:
        yield f"This version has one goal, and {'meets' if met else 'misses'} it."
    else:
        how_many = "every one" if met == len(checks) else met or "none"
        yield f"This version has {len(checks)} goals, and meets {how_many} of them."
    yield Items([_goal(each, baseline, units) for each in checks])


def _goal(now: Check, baseline: Rules, units: Units) -> str:
    goal = now.goal
    wish = sentence(goal, now.rules.modifiers, units)
    if goal.name:
        wish = f"{goal.name}: {wish}"
    result = f"This version gives {now.text}"
    if now.rules != baseline and all(name in baseline.modifiers for name in goal.all_modifiers):
        before = check([goal], rules=baseline)[0].text
        result += ", as before" if before == now.text else f", where it was {before}"
    verdict = "The goal is met." if now.met else f"That is {now.verdict}."
    cost = cost_sentence(now, units) if math.isfinite(now.rounds) else ""
    return sentences(f"{wish}. {result}.", verdict, cost)


def _origins(rules: Rules) -> Iterator[Block]:
    keys = [key for key in DEFAULT_RULES if key not in SPEED_KEYS]
    titles = {
        origin: [rules.tunable(key).title.lower() for key in keys if rules.label(key) == label]
        for label, origin in ORIGINS.items()
    }
    if own := own_modifiers(rules):
        titles[ORIGINS["yours"]].append(f"the numbers for {listed(each.title for each in own)}")
    yield Heading("Where the numbers come from")
    yield Items([f"{origin}: {listed(each)}." for origin, each in titles.items() if each])
    yield (
        "This was worked out with swimlab, a toolkit for the rule. The original gives no method "
        "for a current or for how long treading water lasts, so those are swimlab's additions. So "
        "is the way that any added modifiers combine."
    )
