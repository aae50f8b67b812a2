"""A printable card for a character or a party, as self-contained HTML."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape

from swimlab.answers.party import Cast, speed_words
from swimlab.answers.report import CREDIT, Member, Report, sentences
from swimlab.answers.rolling import bands, check_words, how_often, moment, place
from swimlab.answers.sentences import effects, short_table_note, why_sinks
from swimlab.core.odds import Course, Stage
from swimlab.core.parameters import PACES
from swimlab.core.rules import Rules
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim, tread
from swimlab.core.wind import DISTINCT_WINDS
from swimlab.words.measures import read_speed
from swimlab.words.numbers import rounded, table_number, typeset
from swimlab.words.text import capital, measured
from swimlab.words.units import Units

STYLE = """
@page { margin: 9mm }
body { font: 7.5pt/1.2 Arial, Helvetica, sans-serif; color: #111; background: #fff;
       max-width: 192mm; margin: auto }
h1 { font-size: 12pt; margin: 0 } h2 { font-size: 9pt; margin: 5pt 0 1pt; break-after: avoid }
p { margin: 2pt 0 } table { width: 100%; border-collapse: collapse; margin-top: 3pt }
th, td { text-align: left; vertical-align: top; padding: 0 4pt 0 0 }
thead th { background: #eee; print-color-adjust: exact } tbody th { font-weight: normal }
.swims tbody, .member { border-bottom: 0.5pt solid #888; break-inside: avoid }
.swims tbody th, .member { overflow-wrap: anywhere } .member { margin: 1pt 0 }
.swims { font-size: 6.5pt } .swims tbody th { width: 23mm; min-width: 23mm }
/* The figures set a column's width, and its heading wraps to fit. */
.swims thead span { display: block; width: 0; min-width: 100% }
.swims thead th:nth-child(5) { min-width: 13mm } .swims td { padding-right: 3pt }
td::before { display: none }
footer { font-size: 6.5pt; margin-top: 4pt }
@media screen and (max-width: 600px) {
  body { margin: 8px; zoom: 1.3 } .swims thead, .swims td:empty { display: none }
  .swims { font-size: 7.5pt }
  .swims tr { display: grid; grid-template-columns: repeat(4, 1fr); border-top: 0.5pt solid #ccc }
  .swims tbody th { grid-column: 1 / -1; width: auto; background: #eee }
  .swims tr td::before { display: block; color: #666; font-size: 6pt } }
"""
BREEZES = dict(zip(DISTINCT_WINDS, ("Up to light", "Gentle", "Moderate", "Fresh"), strict=True))
HEADINGS = (
    *("Who", "Breeze", *(f"{capital(pace)}, hexes a round" for pace in PACES)),
    *("First check after", "Then every", "Treading (assumed): first check", "Then every"),
)
# A phone has no room for the columns, so there each cell has its heading over it.
STYLE += "".join(
    f'.swims td:nth-of-type({place})::before {{ content: "{heading}" }}'
    for place, heading in enumerate(HEADINGS[1:], start=1)
)


def card(
    cast: Cast,
    scenes: Mapping[str, Report],
    *,
    sprint: bool = True,
    speed_limit: float | None = None,
    current: float = 0,
) -> str:
    """Lay out the reports of some scenes, by their titles, and then how each one swims."""
    rules = cast.rules
    title = escape(f"Swimming card: {rules.name}" if rules.name else "Swimming card")
    caveats = [caveat for report in scenes.values() for caveat in _caveats(report)]
    small_print = sentences(*dict.fromkeys(caveats), short_table_note(rules), CREDIT)
    paragraphs = _rule(rules, cast.units, sprint, speed_limit, current)
    body = [
        f"<h1>{title}</h1>",
        *(_scene(heading, report, cast.is_party) for heading, report in scenes.items()),
        "" if scenes and cast.is_party else f"<p>{escape(sentences(*cast.warnings))}</p>",
        "<h2>In any water</h2>" if scenes else "",
        *(_paragraph(heading, words) for heading, words in paragraphs),
        _swims(cast, sprint, speed_limit),
        f"<footer>{escape(small_print)}</footer>",
    ]
    return printable(title, STYLE, "\n".join(body))


def printable(title: str, style: str, body: str) -> str:
    """Give a whole HTML document. The title and the body are markup already."""
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width">'
        f"<style>{style}</style></head><body>{body}</body></html>\n"
    )


def _paragraph(heading: str, words: str) -> str:
    return f"<p><strong>{escape(heading)}</strong> {escape(words)}</p>"


def _caveats(report: Report) -> tuple[str, ...]:
    return report.caveats + (report.one_roll.caveats if report.one_roll else ())


def _scene(heading: str, report: Report, is_party: bool) -> str:
    parts = [f"<h2>{escape(heading)}</h2>", f"<p>{escape(report.subject)}</p>"]
    if is_party:
        parts.append(_paragraph(report.headline, report.detail))
    parts += map(_scene_member, report.members)
    if report.rows:
        parts.append(report.rows.to_html())
    return "\n".join(parts)


def _scene_member(member: Member) -> str:
    own = member.report
    parts = {
        f"{member.name}:": sentences(member.warning, own.headline, own.detail),
        "Safest plan.": own.advice,
        "What to roll.": own.rolls,
    }
    if own.one_roll:
        parts["What to roll."] = sentences(own.rolls, own.one_roll.headline)
        parts |= {rolls: f"{what}." for rolls, what in bands(own.one_roll)}
    said = (
        f"<strong>{escape(key)}</strong> {escape(words)}" for key, words in parts.items() if words
    )
    return f'<p class="member">{" ".join(said)}</p>'


def _rule(
    rules: Rules, units: Units, sprint: bool, speed_limit: float | None, current: float
) -> Iterator[tuple[str, str]]:
    """Give the paragraphs above the table of swims, each with its heading."""
    feet = measured(typeset(rules["units.hex_feet"]), "feet")
    seconds = measured(typeset(rules["units.round_seconds"]), "seconds")
    yield (
        "Swimming.",
        f"A hex is {feet}, and a round is {seconds}. A load over "
        f"{typeset(rules['limits.encumbrance_percent'])}% of the maximum sinks the swimmer, and so "
        "does one failed check. There is no check on touching the shore. Slowing down (as far as "
        f"{measured(typeset(rules['limits.minimum_speed']), 'hexes a round')}) doesn't move the "
        "checks. In a strong breeze or worse nobody makes headway, and all tread water as in a "
        "fresh breeze.",
    )
    stages = "a sprint first, then" if sprint else "no sprint: it starts with"
    pace = "It is for full speed."
    if speed_limit is not None:
        pace = f"Except in a sprint, it keeps to {speed_words(speed_limit)} or less."
    yield (
        "The table.",
        sentences(
            f"It has {stages} sustained swimming, and exhaustion after that.",
            pace,
            "Distances and times are rounded down. In a wind, checks may be counted in rounds.",
        ),
    )
    knot = read_speed("1 knot", "Current", units)
    yield (
        "Current (assumed).",
        sentences(
            f"It runs at {measured(rounded(current), 'hexes a round')}." if current else "",
            "Each round it carries everyone afloat downstream by its speed (a knot is "
            f"{measured(rounded(knot), 'hexes a round')}).",
            "Count only the hexes swum, and not the drift.",
        ),
    )
    if own := [each for each in rules.modifiers.values() if each.own]:
        yield "House modifiers.", " ".join(f"{capital(m.title)}: {effects(m, rules)}." for m in own)


def _swims(cast: Cast, sprint: bool, speed_limit: float | None) -> str:
    rules, bodies, notes = cast.rules, [], []
    for name, member in zip(cast.names, cast.swimmers, strict=True):
        if not member.can_swim:
            notes.append(_paragraph(name, f"sinks. {why_sinks(member, rules)}"))
            continue
        # A load can be dropped at the water's edge, and the card must still serve then.
        who = member.unladen()
        swims = [
            swim(who, wind=wind, rules=rules, sprint=sprint, speed_limit=speed_limit)
            for wind in DISTINCT_WINDS
        ]
        bodies.append(_member(name, member, swims, cast.units))
    if any(m.can_swim and m.strength <= rules["checks.weak_strength"] for m in cast.swimmers):
        weak = "Where there are two, the first is for the sustained stage, where the weak roll too."
        notes.insert(0, f"<p>{weak}</p>")
    if not bodies:
        return "".join(notes)
    head = "".join(f"<th><span>{heading}</span></th>" for heading in HEADINGS)
    table = f'<table class="swims"><thead><tr>{head}</tr></thead>{"".join(bodies)}</table>'
    return table + "".join(notes)


def _member(name: str, swimmer: Swimmer, swims: list[Swim], units: Units) -> str:
    rules = swims[0].rules
    gear = [rules.modifier(each).noun for each in swimmer.has]
    lines = [
        ", ".join([f"Str {swimmer.strength}", f"Con {swimmer.constitution}", *gear]) + ".",
        check_words(swims[0].course.dice),
    ]
    if swim(swimmer, rules=rules).sinks:
        lines.append("Sinks with their load.")
    who = " ".join([f"<strong>{escape(name)}</strong>", *map(escape, lines)])
    rows = ["".join(map(_cell, _row(each, units))) for each in swims]
    rows[0] = f'<th rowspan="{len(rows)}">{who}</th>{rows[0]}'
    return "<tbody>" + "\n".join(f"<tr>{row}</tr>" for row in rows) + "</tbody>"


def _cell(figures: Sequence[str]) -> str:
    return f"<td>{escape('; '.join(figures))}</td>"


def _row(attempt: Swim, units: Units) -> list[list[str]]:
    paces = {pace: ["no headway"] for pace in PACES}
    if not attempt.sprint:
        paces["sprint"] = ["skipped"]
    paces |= {stage.pace: [_stage(stage, units)] for stage in attempt.stages}
    swimming = _with_checks(attempt.course)
    treading = _with_checks(tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules).course)
    in_rounds = replace(units, system="hexes")
    return [
        [BREEZES[attempt.wind]],
        *paces.values(),
        [place(float(s.start + s.gap), units) for s in swimming] or ["no checks"],
        [how_often(s, units) for s in swimming],
        [moment(float(s.start + s.gap), units) for s in treading] or ["no checks"],
        [moment(float(s.gap), in_rounds) for s in treading],
    ]


def _stage(stage: Stage, units: Units) -> str:
    length, speed = float(stage.length), table_number(float(stage.speed))
    if math.isinf(length):
        return speed
    return f"{speed} for {place(length, units)}"


def _with_checks(course: Course) -> list[Stage]:
    """Give the stages in which a check can be failed."""
    if course.pass_chance >= 1:
        return []
    return [stage for stage in course.stages_swum if stage.check_count > 0]
