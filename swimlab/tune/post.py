"""A rule set as a finished post: steps to play from, how far people get, and what changed."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from swimlab.answers import drawing as draw
from swimlab.answers import rule_words as rule
from swimlab.answers.drawing import Figure
from swimlab.answers.report import CREDIT, POST, sentences
from swimlab.answers.rolling import exactly, needed, place
from swimlab.answers.sentences import table_note
from swimlab.answers.still_picture import WIDTH, still_picture
from swimlab.core.modifiers import Modifier, own_key
from swimlab.core.parameters import PACES, SCORES
from swimlab.core.rules import DEFAULT_RULES, Rules, or_default, own_modifiers, units_of
from swimlab.core.swimmer import REFERENCE_WEIGHT, Swimmer
from swimlab.core.swimming import Swim, swim, tread
from swimlab.core.wind import LOSS_KEYS, STRONGEST_SWIMMABLE, WINDS
from swimlab.sheets.speeds import speed_table
from swimlab.tune.changes import changes, times
from swimlab.tune.goals import Goal, crowds, is_rank, sentence, short_name
from swimlab.tune.plots import bars, named_rows
from swimlab.tune.scorecard import Check, check, rolls_text, score, tally
from swimlab.words.chances import chance_text
from swimlab.words.numbers import rounded
from swimlab.words.table import Table, markdown_text
from swimlab.words.text import capital, counted, listed
from swimlab.words.units import Units

TABLE_TAG = '<table border="1" cellpadding="4" cellspacing="0">'  # blogs strip style sheets
SWIMMERS = {"Weak": Swimmer(6, 6), "Average": Swimmer(10, 10), "Strong": Swimmer(16, 16)}
# Each number of an author's modifier: its column, and how it is used.
COLUMNS = {
    "speed_percent": ("Speed", ""),
    "endurance_percent": ("Endurance", ""),
    "gap_percent": (
        "Gap between checks",
        "Work out your gap as usual. Then multiply it by the number under “Gap between checks”.",
    ),
    "check_bonus": ("Check bonus", "Add the check bonus to your Constitution for checks."),
    "extra_tries": ("Extra tries", "Each extra try is one more roll at every check."),
}
AFTER_THE_SPRINT = {
    "speed_percent": " after the sprint",
    "endurance_percent": " in the sustained stage",
}


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


@dataclass(frozen=True)
class Items:
    texts: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Picture:
    """Only the HTML has it, since Markdown can't carry an image of its own."""

    caption: str
    figure: Figure


Block = Heading | Items | Picture | Table | str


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

    The rule and its picture are in hexes. The table of distances and the goals add `units`.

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
        *_stages(rules),
        *_checks(rules),
        *_example(rules, SWIMMERS["Average"]),
        *_gear(rules),
        *_own_modifiers(rules),
        *_weather(rules),
        *_treading(rules, SWIMMERS["Average"]),
        *_how_far(rules, measure),
        *_changes(rules, baseline),
        *_goals(checks, baseline, measure),
        *_origins(rules != DEFAULT_RULES),
    ]
    markdown = "\n\n".join(filter(None, map(_markdown, blocks)))
    return RuleText(markdown + "\n", "\n".join(map(_html, blocks)) + "\n")


def _opening(rules: Rules, units: Units) -> Iterator[Block]:
    title = rules.name or "Swimming"
    yield Heading(title if "swimming" in title.casefold() else f"Swimming: {title}", level=2)
    origin = "It is" if rules == DEFAULT_RULES else "It is my version of"
    yield (
        "Sooner or later a character ends up in deep water. This rule tells you how fast they "
        f"swim, how far they get before they tire, and what they roll to stay afloat. {origin} "
        "Alexis Smolensk's swimming rule of 2015. I worked out the odds with a toolkit called "
        "swimlab."
    )
    metres = f"One hex comes to {rounded(units.per_hex)} m." if units.system == "metres" else ""
    yield sentences(rule.units_rule(rules), metres, "Don't round any fractions.")


def _stages(rules: Rules) -> Iterator[Block]:
    yield Heading("Setting out")
    share = float(rules["limits.encumbrance_percent"]) / 100
    limits = listed(
        f"{rounded(share * Swimmer(score, score).maximum_load)} lb with Strength {score}"
        for score in (10, 18)
    )
    yield f"If you never learned to swim, you sink. {rule.load_rule(rules)}"
    yield f"For someone who weighs {REFERENCE_WEIGHT} lb, the limit in the water is {limits}."
    yield "If you do stay up, your swim has three stages."
    yield Items(rule.stage_rules(rules), numbered=True)
    yield (
        "The distance that you cover in the first two stages is your endurance. You may skip the "
        "sprint, but then you lose its distance. Look up your Strength below to find your speed "
        "in each stage, in hexes a round."
    )
    if note := table_note(rules, whose="swimlab's"):
        yield note
    yield speed_table(rules)


def _checks(rules: Rules) -> Iterator[Block]:
    yield Heading("Constitution checks")
    yield rule.check_spacing(rules)
    yield rule.check_roll(rules)
    if sure := [at for at in SCORES if swim(Swimmer(10, at), rules=rules).course.pass_chance >= 1]:
        yield f"With Constitution {sure[0]} or more you can't fail a check, however far you swim."
    if weak := rule.weak_checks(rules):
        yield f"{weak} If a check falls exactly where you become exhausted, roll it."
    yield (
        f"After the sprint you may go slower than the table says. {rule.slowing_rule(rules)} "
        f"{rule.TOO_SLOW[rules['readings.too_slow']]}"
    )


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
    if rules["readings.stacking"] == "multiply":
        stacking = "Grease, fins and gills still work as usual."
    else:
        stacking = "Add a percentage to those for grease, fins and gills, before you multiply."
    yield sentences(stacking, *(COLUMNS[part][1] for part in _parts_used(rules, own)))


def _parts_used(rules: Rules, modifiers: Sequence[Modifier]) -> list[str]:
    return [part for part in COLUMNS if any(rules[own_key(m.name, part)] for m in modifiers)]


def _modifier_table(rules: Rules, group: str, modifiers: Sequence[Modifier]) -> Table:
    parts = _parts_used(rules, modifiers)
    headings = [capital(group) or "Modifier", *(COLUMNS[part][0] for part in parts)]
    rows = [[each.title, *(_cell(rules, each, part) for part in parts)] for each in modifiers]
    return Table(headings, rows)


def _cell(rules: Rules, modifier: Modifier, part: str) -> str:
    number = rules[own_key(modifier.name, part)]
    if not number:
        return "no change"
    if not part.endswith("_percent"):
        return rule.signed(number)
    adds = number > 0 and part != "gap_percent" and rules["readings.stacking"] == "add"
    when = "" if modifier.in_sprint else AFTER_THE_SPRINT.get(part, "")
    return (f"{rule.signed(number)}%" if adds else f"×{times(number)}") + when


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


def _treading(rules: Rules, sailor: Swimmer) -> Iterator[Block]:
    yield Heading("Treading water")
    yield sentences(
        rule.treading_rule(rules),
        "Wind has the same effect on your endurance and checks as when you swim. In a wind too "
        f"strong to swim in, use the cut for force {STRONGEST_SWIMMABLE}.",
        "Ignore the minimum speed." if rules["readings.too_slow"] == "no_headway" else "",
    )
    first = rounded(float(tread(sailor, rules=rules).course.check_at(1)), 0)
    yield (
        f"In calm water, a sailor with Strength {sailor.strength} and Constitution "
        f"{sailor.constitution} first rolls after about {counted(first, 'round')}."
    )


def _how_far(rules: Rules, units: Units) -> Iterator[Block]:
    own = own_modifiers(rules)
    ranks = [modifier for modifier in own if modifier.group] or own
    scores = listed(f"{who.strength} for the {name.lower()} one" for name, who in SWIMMERS.items())
    yield Heading("How far people swim")
    yield f"Here are three swimmers in calm water. Strength and Constitution are both {scores}."
    yield _stages_picture({name: swim(who, rules=rules) for name, who in SWIMMERS.items()})
    yield _distances(rules, ranks, units)


def _distances(rules: Rules, ranks: Sequence[Modifier], units: Units) -> Table:
    def rows(*modifiers: str) -> Iterator[tuple[str, ...]]:
        for name, who in SWIMMERS.items():
            yield name, *_reach(swim(who.with_modifiers(modifiers), rules=rules), units)

    headings = "Swimmer", "No risk up to", "50% chance or better up to", "Time for the 50% distance"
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
    time = units_of(attempt.rules, "feet").time(attempt.rounds_to(even))  # not in rounds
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
    caption = (
        "These swimmers have no bonuses. Each bar ends where that swimmer's chance drops below 50%."
    )
    if any(math.isinf(each.reach(0.5)) for each in swims.values()):
        caption += " The bar of a swimmer who can't fail a check is cut short."
    figure = draw.figure("The three stages of a swim", traces, across, named_rows([*swims]))
    return Picture(caption, figure)


def _changes(rules: Rules, baseline: Rules) -> Iterator[Block]:
    """Readers are always told what isn't the 2015 rule's."""
    earlier = {baseline: baseline.name or "my earlier version", DEFAULT_RULES: "the 2015 rule"}
    for before, name in earlier.items():
        if found := changes(rules, before):
            yield Heading(f"Changes from {name}")
            yield Items([each.words for each in found])


def _goals(checks: Sequence[Check], baseline: Rules, units: Units) -> Iterator[Block]:
    met, count = tally(checks)
    if count:
        yield Heading("What I wanted from the rule")
        who = crowds(each.goal for each in checks).values()
        yield sentences(f"The rule meets {met} of my {counted(count, 'goal')}.", *who)
        yield Items([_goal(each, baseline, units) for each in checks if not each.goal.is_question])


def _goal(now: Check, baseline: Rules, units: Units) -> str:
    goal, known = now.goal, now.rules.modifiers
    wish = f"{short_name(goal, known)}. My goal was: “{sentence(goal, known, units)}.”"
    if not now.is_judged:
        return sentences(wish, "This goal is not met.", now.obstacle)
    result = f"{now.text} make it" if goal.dice else f"the chance is {now.text}"
    before = score(goal, baseline, {})
    if before.is_judged and before.text != now.text:
        result += f" (before my changes, {before.text})"
    if goal.most_rolls is not None:
        result += f", and it takes {rolls_text(now)}"
    return f"{wish} This goal is {'met' if now.met else 'not met'}: {result}."


def _origins(is_changed: bool) -> Iterator[Block]:
    yield Heading("Where the numbers come from")
    yield CREDIT
    yield sentences(
        "The 2015 rule doesn't give the die for checks, the size of a hex or the length of a "
        "round, so swimlab takes those from his other rules. How bonuses combine, what a current "
        "does and how to time treading water are swimlab's own rulings.",
        "The changes listed above are my own." if is_changed else "",
    )


def _markdown(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {markdown_text(block.text)}"
        case Items():
            return "\n".join(
                f"{f'{number}.' if block.numbered else '-'} {markdown_text(text)}"
                for number, text in enumerate(block.texts, start=1)
            )
        case Picture():
            return ""
        case Table():
            return block.to_markdown()
    return markdown_text(block)


def _html(block: Block) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
        case Items():
            kind = "ol" if block.numbered else "ul"
            items = "".join(f"<li>{escape(text)}</li>" for text in block.texts)
            return f"<{kind}>{items}</{kind}>"
        case Picture():
            svg = still_picture(block.figure) or ""
            source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
            return (
                f'<p><img src="{source}" alt="{escape(block.caption)}" width="{WIDTH}" '
                f'style="max-width:100%;height:auto"><br><em>{escape(block.caption)}</em></p>'
            )
        case Table():
            return TABLE_TAG + block.to_html().removeprefix("<table>")
    return f"<p>{escape(block)}</p>".replace(POST, f'<a href="{POST}">{POST}</a>')
