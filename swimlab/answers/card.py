"""A printable card for a character or a party, and the one builder of HTML documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape

from swimlab.answers import rule_words
from swimlab.answers.party import Cast
from swimlab.answers.report import CREDIT, Member, Report, sentences
from swimlab.answers.rolling import check_words, endless_checks, exactly, promised_distance
from swimlab.answers.sentences import (
    grease_note,
    load_words,
    own_notes,
    table_note,
    treading_note,
    why_sinks,
)
from swimlab.core.parameters import PACES
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim, tread
from swimlab.core.wind import DISTINCT_WINDS
from swimlab.words.numbers import rounded, table_number
from swimlab.words.table import Table
from swimlab.words.text import capital, measured
from swimlab.words.units import Units

STYLE = """
@page { margin: 10mm }
body { font: 9pt/1.25 Arial, Helvetica, sans-serif; color: #111; background: #fff;
       max-width: 190mm; margin: auto; overflow-wrap: break-word }
h1 { font-size: 15pt; margin: 0 } h2 { font-size: 12pt; margin: 9pt 0 2pt; break-after: avoid }
p { margin: 3pt 0 } section { border-top: 0.75pt solid #555; margin-top: 5pt; break-inside: avoid }
table { width: 100%; border-collapse: collapse; margin: 3pt 0 }
th, td { text-align: left; padding: 1pt 5pt; border-bottom: 0.5pt solid #ccc }
th { background: #eee; print-color-adjust: exact; font-size: 7.5pt; vertical-align: bottom }
.member { display: flex; gap: 0 14pt } .member > div { flex: 1; min-width: 0 }
.member table { width: auto; align-self: start; font-size: 11pt; white-space: nowrap }
.member td:first-child { font-weight: bold } .swims { overflow-x: auto }
footer { font-size: 7.5pt; margin-top: 8pt }
@media screen { body { padding: 12px; font-size: 10.5pt } }
@media screen and (max-width: 600px) { .member { display: block } }
"""
BREEZES = dict(zip(DISTINCT_WINDS, ("Up to light", "Gentle", "Moderate", "Fresh"), strict=True))


def printable(title: str, style: str, body: str) -> str:
    """Give a whole HTML document. The title is plain text, and the body is markup already."""
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<title>{escape(title)}</title><meta name="viewport" content="width=device-width">'
        f"<style>{style}</style></head><body>{body}</body></html>\n"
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
    title = f"Swimming card: {rules.name}" if rules.name else "Swimming card"
    body = [f"<h1>{escape(title)}</h1>", _paragraph("", rule_words.units_rule(rules))]
    for heading, report in scenes.items():
        body += _scene(heading, report, cast.is_party)
    if not (scenes and cast.is_party):
        body.append(_paragraph("", *cast.warnings))
    body.append("<h2>In any water</h2>")
    body += (_paragraph(lead, words) for lead, words in _rule(cast, sprint, speed_limit, current))
    for name, swimmer in zip(cast.names, cast.swimmers, strict=True):
        body.append(f"<section>{_swims(name, swimmer, cast, sprint, speed_limit)}</section>")
    small_print = [
        *(remark for report in scenes.values() for remark in report.workings),
        *(note for swimmer in cast.swimmers for note in own_notes(swimmer, rules)),
        treading_note(tread(cast.swimmers[0], rules=rules)),
        table_note(rules, [swimmer.strength for swimmer in cast.swimmers]),
        CREDIT,
    ]
    body.append(f"<footer>{escape(sentences(*dict.fromkeys(small_print)))}</footer>")
    return printable(title, STYLE, "\n".join(body))


def _paragraph(lead: str, *words: str) -> str:
    if not any(words):
        return ""
    strong = f"<strong>{escape(lead)}</strong> " if lead else ""
    return f"<p>{strong}{escape(sentences(*words))}</p>"


def _scene(heading: str, report: Report, is_party: bool) -> Iterator[str]:
    yield f"<h2>{escape(heading)}</h2>"
    yield _paragraph("", report.subject)
    if is_party:
        yield _paragraph("The party.", report.headline, report.chance_range, report.detail)
    yield _paragraph("", *report.caveats)
    yield from map(_member, report.members)
    if report.rows:
        yield report.rows.to_html()


def _member(member: Member) -> str:
    own, roll = member.report, member.report.one_roll
    words = (
        _paragraph(f"{member.name}:", own.headline, own.chance_range, own.detail),
        _paragraph("Safest plan.", own.advice),
        _paragraph("What to roll.", own.rolls, roll.headline if roll else ""),
    )
    bands = roll.rows.to_html() if roll and roll.rows else ""
    return f'<section class="member"><div>{"".join(words)}</div>{bands}</section>'


def _rule(
    cast: Cast, sprint: bool, speed_limit: float | None, current: float
) -> Iterator[tuple[str, str]]:
    """Give what the tables of swims leave out, each part with its lead."""
    rules = cast.rules
    checks = "One failed check sinks you. Don't roll one that falls just as you touch the shore."
    yield "Checks.", sentences(checks, rule_words.slowing_rule(rules))
    yield "Load.", rule_words.load_rule(rules)
    yield "Wind.", "In a strong breeze or worse you can only tread water, as in a fresh breeze."
    runs = f"This one runs at {measured(rounded(current), 'hexes a round')}." if current else ""
    yield "Current.", sentences(rule_words.CURRENT_RULE, runs)
    pace = [] if sprint else ["Nobody sprints."]
    if speed_limit is not None:
        pace.append(
            f"Except in a sprint, all keep to {rule_words.speed_words(speed_limit)} or less."
        )
    yield "Pace.", sentences(*pace)


def _swims(name: str, swimmer: Swimmer, cast: Cast, sprint: bool, speed_limit: float | None) -> str:
    rules, load = cast.rules, ""
    if not swimmer.can_swim:
        return _paragraph(f"{name}:", why_sinks(swimmer, rules))
    if swim(swimmer, rules=rules).sinks:
        # A load can be dropped at the water's edge, and the card must still serve then.
        load = sentences(why_sinks(swimmer, rules), "The table is for swimming with no load.")
        swimmer = swimmer.unladen()
    swims = [
        swim(swimmer, wind=wind, rules=rules, sprint=sprint, speed_limit=speed_limit)
        for wind in DISTINCT_WINDS
    ]
    who = ", ".join([replace(swimmer, name="").describe(rules), load_words(swimmer)]).strip(", ")
    about = f"{who}.", grease_note(swimmer), check_words(swims[0].course.dice), load
    rows = [dict(_cells(each, cast.units)) for each in swims]
    headings = list(max(rows, key=len))
    table = Table(headings, [[row.get(key, "none") for key in headings] for row in rows])
    return f'{_paragraph(f"{name}:", *about)}<div class="swims">{table.to_html()}</div>'


def _cells(attempt: Swim, units: Units) -> Iterator[tuple[str, str]]:
    """Give one wind's row, as pairs of a heading and a cell."""
    yield "Breeze", BREEZES[attempt.wind]
    stages = {stage.pace: stage for stage in attempt.stages}
    for pace in PACES if attempt.sprint else PACES[1:]:
        stage = stages.get(pace)
        speed = table_number(float(stage.speed)) if stage else "too slow"
        yield f"{capital(pace)} speed (hexes a round)", speed
        if stage and pace != "exhausted":
            yield f"{capital(pace)} ends at (hexes)", exactly(float(stage.start + stage.length))
    if units.system != "hexes" and attempt.course.pass_chance < 1:
        yield (
            f"No risk up to ({units.system})",
            promised_distance(attempt.reach(1), units).split()[0],
        )
    afloat = tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules)
    yield from _check_cells(endless_checks(attempt.course), "Swimming", "hexes")
    yield from _check_cells(endless_checks(afloat.course), "Treading water", "rounds")


def _check_cells(
    checks: Sequence[Iterable[str]], doing: str, unit: str
) -> Iterator[tuple[str, str]]:
    for lead, (first, gap) in zip((doing, f"{doing}, exhausted"), checks, strict=False):
        yield f"{lead}: first check at ({unit})", first
        yield f"{lead}: then every ({unit})", gap
