"""A printable card for a character or a party, and the one builder of HTML documents."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from itertools import zip_longest

from swimlab.answers import rule_words
from swimlab.answers.party import Cast, told
from swimlab.answers.report import CREDIT, Member, Report, sentences
from swimlab.answers.rolling import check_words, promised_distance
from swimlab.answers.sentences import TREADING_NOTE, grease_note, own_notes, table_note, why_sinks
from swimlab.core.odds import Course
from swimlab.core.parameters import PACES
from swimlab.core.swimming import Swim, swim, tread
from swimlab.core.wind import DISTINCT_WINDS, wind_band
from swimlab.words.numbers import rounded
from swimlab.words.text import capital, measured
from swimlab.words.units import Units

STYLE = """
@page { margin: 9mm }
body { font: 8.5pt/1.2 Arial, Helvetica, sans-serif; color: #111; background: #fff;
       max-width: 192mm; margin: auto; overflow-wrap: break-word }
h1 { font-size: 14pt; margin: 0 } h2 { font-size: 11pt; margin: 7pt 0 2pt; break-after: avoid }
p { margin: 2pt 0 } table { width: 100%; border-collapse: collapse; margin: 3pt 0 }
th, td { text-align: left; padding: 0 3pt } .swims th { font-weight: normal }
.swims td { white-space: nowrap } .swims p { margin-bottom: 0; overflow-wrap: anywhere }
thead th { background: #eee; print-color-adjust: exact; font-size: 7.5pt; vertical-align: bottom }
.member, .swims tbody { border-top: 0.75pt solid #555; break-inside: avoid }
.member { display: flex; gap: 0 14pt } .member > div { flex: 1; min-width: 0 }
.member table { width: auto; align-self: start; font-size: 11pt; white-space: nowrap }
.member td:first-child { font-weight: bold } footer { font-size: 7pt; margin-top: 5pt }
@media screen { body { padding: 12px; font-size: 10.5pt; max-width: 225mm }
                thead th, footer { font-size: 9pt } th, td { padding: 0 5pt } }
@media screen and (max-width: 600px) {
  .member { display: block } .swims thead, .swims td:empty { display: none }
  .swims tr { display: grid; grid-template-columns: repeat(3, 1fr); border-top: 0.5pt solid #ccc }
  .swims th { grid-column: 1 / -1; background: #eee } .swims td { white-space: normal }
  .swims td::before { content: attr(data-heading); display: block; color: #555; font-size: 8pt } }
"""
CHECKS_RULE = (
    "One failed check sinks you. If a check falls exactly at the shore, don't roll it. Don't round "
    "the distances below: a check at 12.5 hexes comes halfway through the 13th hex."
)
ENDS = {
    "sprint": "Sprint ends after (hexes)",
    "sustained": "Exhausted after (hexes from the start)",
}
MOST_COLUMNS = 11
NO_CHECKS = "none", "–"
CHECK_HEADINGS = (
    *("First check at (hexes)", "Then every (hexes)"),
    *("Treading water: first check at (rounds)", "Treading water: then every (rounds)"),
)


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
    scale = rule_words.units_rule(rules)
    body = [f"<h1>{escape(title)}</h1>", _paragraph("", scale)]
    for heading, report in scenes.items():
        body += _scene(heading, report, cast.is_party)
    if not (scenes and cast.is_party):
        body.append(_paragraph("", *cast.warnings))
    body.append("<h2>In any water</h2>")
    body += (_paragraph(lead, words) for lead, words in _rule(cast, sprint, speed_limit, current))
    body.append(_swims(cast, sprint, speed_limit, says_why=not scenes))
    small_print = [
        *(remark for report in scenes.values() for remark in report.workings if remark != scale),
        *(note for swimmer in cast.swimmers for note in own_notes(swimmer, rules)),
        TREADING_NOTE,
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
        yield _paragraph("The party.", report.headline, report.detail)
    yield _paragraph("", *report.caveats)
    yield from map(_member, report.members)
    if report.rows:
        yield report.rows.to_html()


def _member(member: Member) -> str:
    own, roll = member.report, member.report.one_roll
    words = [_paragraph(f"{member.name}:", own.headline, own.detail)]
    words += (f"<p><em>{lead}:</em> {escape(part)}</p>" for lead, part in told(member).items())
    words.append(_paragraph("", roll.headline if roll else ""))
    bands = roll.rows.to_html() if roll and roll.rows else ""
    return f'<section class="member"><div>{"".join(words)}</div>{bands}</section>'


def _rule(
    cast: Cast, sprint: bool, speed_limit: float | None, current: float
) -> Iterator[tuple[str, str]]:
    """Give what the tables of swims leave out, each part with its lead."""
    rules = cast.rules
    yield "Checks.", CHECKS_RULE
    yield "Load.", rule_words.load_rule(rules)
    yield (
        "Wind.",
        "In any wind stronger than a fresh breeze, you can only tread water. "
        "Use the last two columns of the “Fresh breeze” row.",
    )
    runs = f"This one runs at {measured(rounded(current), 'hexes a round')}." if current else ""
    yield "Current.", sentences(rule_words.CURRENT_RULE, runs)
    pace = [] if sprint else ["Nobody sprints."]
    if speed_limit is not None:
        pace.append(f"After any sprint, nobody goes over {rule_words.speed_words(speed_limit)}.")
    yield "Pace.", sentences(*pace)


def _swims(cast: Cast, sprint: bool, speed_limit: float | None, *, says_why: bool) -> str:
    """Give one table for everyone. Each has a line about them, and then a row for each wind."""
    rules, bodies, headings = cast.rules, "", list[str]()
    for name, swimmer in zip(cast.names, cast.swimmers, strict=True):
        about, rows = [grease_note(swimmer)], list[dict[str, str]]()
        if swim(swimmer, rules=rules).sinks:
            # A load can be dropped at the water's edge, and the card must still serve then.
            about = ["Sinks at once.", why_sinks(swimmer, rules)] if says_why else []
            lighter = "The rows below apply after they drop the extra weight."
            about.append(lighter if swimmer.can_swim else "No swimming.")
            swimmer = swimmer.unladen()
        if swimmer.can_swim:
            for wind in DISTINCT_WINDS:
                each = swim(swimmer, wind=wind, rules=rules, sprint=sprint, speed_limit=speed_limit)
                rows += _rows(each, cast.units)
            who, headings = replace(swimmer, name="").describe(rules), list(rows[0])
            if len(rows) > len(DISTINCT_WINDS):
                about.append("They are weak, so they have checks both before and after exhaustion.")
            about = [f"{who}.", check_words(each.course.dice), *about]
        lines = [f'<th colspan="{MOST_COLUMNS}">{_paragraph(f"{name}:", *about)}</th>']
        for row in rows:
            lines.append("".join(f'<td data-heading="{h}">{row.get(h, "")}</td>' for h in headings))
        bodies += f"<tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody>\n"
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    return f'<table class="swims"><thead><tr>{head}</tr></thead>{bodies}</table>'


def _rows(attempt: Swim, units: Units) -> list[dict[str, str]]:
    """Give one wind's cells, by their headings. The weak have a second row, for exhaustion."""
    row = {"Wind": capital(wind_band(attempt.wind))}
    stages = {stage.pace: stage for stage in attempt.stages}
    for pace in PACES if attempt.sprint else PACES[1:]:
        stage = stages.get(pace)
        speed = rounded(stage.speed, 2) if stage else "too slow"
        row[f"{capital(pace)} speed (hexes a round)"] = speed
        if pace in ENDS:
            end = rounded(stage.start + stage.length, 2) if stage else ""
            row[ENDS[pace]] = end
    swimming = _checks(attempt.course)
    if units.system != "hexes":
        first = promised_distance(attempt.reach(1), units).split()[0] if swimming else "none"
        row[f"First check at ({units.system})"] = first
    afloat = tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules)
    both = list(zip_longest(swimming, _checks(afloat.course), fillvalue=NO_CHECKS))
    cells = [(*swum, *trodden) for swum, trodden in both or [(NO_CHECKS, NO_CHECKS)]]
    leads = row, {"Wind": "…and once exhausted"}
    return [
        lead | dict(zip(CHECK_HEADINGS, checks, strict=True))
        for lead, checks in zip(leads, cells, strict=False)
    ]


def _checks(course: Course) -> list[tuple[str, str]]:
    """Give the first check and the gap of each stage in which a check can be failed."""
    stages = [s for s in course.stages_swum if s.check_count > 0 and course.pass_chance < 1]
    return [(rounded(s.start + s.gap, 6), rounded(s.gap, 6)) for s in stages]
