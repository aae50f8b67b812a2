"""A rule set as a finished post: the rule, how far it takes people, and what changed and why."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.report import CREDIT, sentences
from swimlab.answers.rolling import place
from swimlab.answers.rule_words import units_rule
from swimlab.core.modifiers import Modifier
from swimlab.core.odds import Array
from swimlab.core.parameters import PACES, QUANTITIES, READINGS
from swimlab.core.people import population_chance
from swimlab.core.rules import DEFAULT_RULES, Rules, or_default, own_modifiers, units_of
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.tune.article import Block, Heading, Items, Picture, as_html, as_markdown
from swimlab.tune.changes import changes
from swimlab.tune.goal_words import is_rank, sentence
from swimlab.tune.goals import Goal
from swimlab.tune.plots import bars, named_rows
from swimlab.tune.post_steps import rule_steps
from swimlab.tune.scorecard import Check, check, cost_sentence, score, tally
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.table import Table
from swimlab.words.text import capital, listed
from swimlab.words.units import Units

SWIMMERS = {"Weak": Swimmer(6, 6), "Average": Swimmer(10, 10), "Strong": Swimmer(16, 16)}
BORROWED = {
    "checks.die": "the die for checks",
    "units.hex_feet": "the size of a hex",
    "units.round_seconds": "the length of a round",
}
MOST_TICKS = 8
Crowd = tuple[Rules, list[str]]  # the rules, and the modifiers that all of them have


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
    >>> text.splitlines()[0], "- Checks use a d12, not a d20." in text
    ('## Swimming: Harsh', True)
    """
    rules = or_default(rules)
    return write_post(rules, or_default(baseline), check(goals, rules=rules), units)


def write_post(rules: Rules, baseline: Rules, checks: Sequence[Check], units: str) -> RuleText:
    """Do as `publish` does, for goals that are checked already, whether or not they were judged."""
    measure = units_of(rules, units)
    blocks = [
        *_opening(rules, measure),
        *rule_steps(rules, SWIMMERS["Average"]),
        *_how_far(rules, baseline, measure),
        *_changes(rules, baseline),
        *_goals(checks, baseline, measure),
        *_origins(rules),
    ]
    return RuleText(as_markdown(blocks), as_html(blocks))


def _opening(rules: Rules, units: Units) -> Iterator[Block]:
    title = rules.name or "Swimming"
    yield Heading(title if "swimming" in title.casefold() else f"Swimming: {title}", level=2)
    origin = "It is" if rules == DEFAULT_RULES else "It is my version of"
    yield (
        "Sooner or later a character ends up in deep water. This rule tells you how fast they "
        f"swim, how far they get before they tire, and what they roll to stay afloat. {origin} "
        "the 2015 rule, which I credit at the end."
    )
    metres = f"One hex comes to {rounded(units.per_hex)} m." if units.system == "metres" else ""
    yield sentences(units_rule(rules), metres, "Keep any fractions as you work.")


def _how_far(rules: Rules, baseline: Rules, units: Units) -> Iterator[Block]:
    own = own_modifiers(rules)
    ranks = [modifier for modifier in own if modifier.group] or own
    scores = listed(f"{who.strength} for the {name.lower()} one" for name, who in SWIMMERS.items())
    yield Heading("How far people swim")
    yield f"Here are three swimmers in calm water. Strength and Constitution are both {scores}."
    yield _stages_picture({name: swim(who, rules=rules) for name, who in SWIMMERS.items()})
    yield _distances(rules, ranks, units)
    without = "No rank" if all(map(is_rank, ranks)) else "No modifier"
    crowds: dict[str, Crowd] = {without if ranks else "This version": (rules, [])}
    for rank in ranks[: len(draw.SERIES) - 2]:
        crowds[f"With {rank.title}"] = rules, [rank.name]
    if any(not each.key.startswith("modifiers") for each in changes(rules, baseline)):
        crowds["Before my changes"] = baseline, []
    yield _shares_picture(crowds)


def _distances(rules: Rules, ranks: Sequence[Modifier], units: Units) -> Table:
    def rows(*modifiers: str) -> Iterator[tuple[str, ...]]:
        for name, who in SWIMMERS.items():
            yield name, *_reach(swim(who.with_modifiers(modifiers), rules=rules), units)

    headings = (
        "Swimmer",
        "No risk up to",
        "At least a 50% chance up to",
        "Time for the longer swim",
    )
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
        return "any distance", "any distance", "no limit"
    time = units.time(attempt.rounds_to(even), at_least=True, whole=units.system == "hexes")
    return place(safe, units), place(even, units), time


def _stages_picture(swims: Mapping[str, Swim]) -> Picture:
    lanes: dict[str, list[tuple[str, float, float, str]]] = {pace: [] for pace in PACES}
    for name, each in swims.items():
        end = float(each.reach(0.5))
        end = end if math.isfinite(end) else 1.5 * float(each.course.exhausted.start)
        for stage in each.course.stages:
            start, stop = (min(float(at), end) for at in (stage.start, stage.start + stage.length))
            lanes[stage.pace].append((name, start, stop, ""))
    traces = [bars(capital(pace), draw.STAGE_STYLES[pace][0], lanes[pace]) for pace in PACES]
    across = draw.axis("Distance in hexes")
    caption = "Each bar ends where that swimmer's chance drops below 50%."
    if any(math.isinf(each.reach(0.5)) for each in swims.values()):
        caption += " The bar of a swimmer who can't fail a check is cut short."
    figure = draw.figure("The three stages of a swim", traces, across, named_rows([*swims]))
    return Picture(caption, figure)


def _shares_picture(crowds: Mapping[str, Crowd]) -> Picture:
    """A rank may go a hundred times as far as the untrained, so the axis is logarithmic."""

    def shares(lengths: Array) -> list[Array]:
        return [
            population_chance(distance=lengths, rules=rules, modifiers=has)
            for rules, has in crowds.values()
        ]

    rounds = np.outer(10.0 ** np.arange(9), [1, 2, 5]).ravel()
    ticks = np.array(_ticks(rounds, np.array(shares(rounds))))
    lengths, labels = np.geomspace(ticks[0], ticks[-1], 120), [f"{tick:,.0f}" for tick in ticks]
    traces = [
        draw.line(name, np.log10(lengths), 100 * curve, draw.SERIES[at], draw.DASHES[at % 4])
        for at, (name, curve) in enumerate(zip(crowds, shares(lengths), strict=True))
    ]
    across = draw.axis("Distance in hexes", tickvals=np.log10(ticks).tolist(), ticktext=labels)
    up = draw.axis("Get this far", **draw.PERCENT)
    columns = [map(chance_text, column) for column in shares(ticks)]
    return Picture(
        "How many ordinary swimmers (scores rolled on 3d6) can swim each distance in calm water.",
        draw.figure("How many get there", traces, across, up),
        Table(("Hexes", *crowds), list(zip(labels, *columns, strict=True))),
    )


def _ticks(rounds: Array, shares: Array) -> list[float]:
    """Choose round distances, from before any crowd thins until none thins much further."""
    thinned = np.flatnonzero((shares < 0.99 * shares[:, :1]).any(axis=0))
    thinning = np.flatnonzero((shares > shares[:, -1:] + 0.01).any(axis=0))
    if not len(thinned) or not len(thinning):
        return [10, 100, 1000]
    first, last = thinned[0] - 1, max(thinning[-1] + 1, thinned[0])
    if last - first < MOST_TICKS:
        return list(rounds[first : last + 1])
    return list(rounds[first - first % 3 : last + 3 : 3])


def _changes(rules: Rules, baseline: Rules) -> Iterator[Block]:
    if found := changes(rules, baseline):
        unnamed = "the 2015 rule" if baseline == DEFAULT_RULES else "my earlier version"
        yield Heading(f"Changes from {baseline.name or unnamed}")
        yield Items([each.words for each in found])


def _goals(checks: Sequence[Check], baseline: Rules, units: Units) -> Iterator[Block]:
    met, count = tally(checks)
    if not count:
        return
    yield Heading("What I wanted from the rule")
    if count == 1:
        yield f"I set one goal, and the rule {'meets' if met else 'misses'} it."
    else:
        how_many = {count: "both" if count == 2 else "all", 0: "none"}.get(met, met)
        yield f"I set {count} goals, and the rule meets {how_many} of them."
    yield Items([_goal(each, baseline, units) for each in checks if not each.goal.is_question])


def _goal(now: Check, baseline: Rules, units: Units) -> str:
    goal = now.goal
    wish = f"{sentence(goal, now.rules.modifiers, units)}."
    if goal.name:
        wish = f"{goal.name}: {wish}"
    if not now.is_judged:
        return sentences(wish, "This goal is not met.", now.obstacle)
    verdict = "This goal is met" if now.met else "This goal is not met"
    result = f"{now.text} make it" if goal.dice else f"the chance is {now.text}"
    before = score(goal, baseline, {})
    if before.is_judged and before.text != now.text:
        result += f" (it was {before.text})"
    cost = cost_sentence(now, units) if math.isfinite(now.rounds) else ""
    return sentences(wish, f"{verdict}: {result}.", cost)


def _origins(rules: Rules) -> Iterator[Block]:
    keys = [key for key in (*QUANTITIES, *READINGS) if rules.label(key) == "yours"]
    titles = [f"“{rules.tunable(key).title}”" for key in keys]
    mine = [f"the values for {listed(titles)}"] if keys else []
    if own := own_modifiers(rules):
        mine.append(f"everything about {listed(each.title for each in own)}")
    borrowed = [words for key, words in BORROWED.items() if rules.label(key) == "inferred"]
    yield Heading("Where the numbers come from")
    yield CREDIT
    yield sentences(
        f"His other rules gave me {listed(borrowed)}." if borrowed else "",
        f"I chose {listed(mine)} myself." if mine else "",
        "The last column of the speed table says where each speed is from.",
        "The other numbers are the 2015 rule's.",
    )
    yield (
        "The 2015 rule leaves some things open, such as how bonuses combine, what a current does "
        "and how long someone can tread water. I settled those, and worked out the odds, with a "
        "toolkit called swimlab."
    )
