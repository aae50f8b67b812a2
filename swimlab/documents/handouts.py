"""A printable card for a character or a party, as self-contained HTML."""

import math
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from swimlab.core.rules import Rules, or_default
from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.core.treading import tread
from swimlab.core.tunables import PACES
from swimlab.core.wind import DISTINCT_WINDS, wind_band
from swimlab.documents.answers import passing_roll, table_note, why_sinks
from swimlab.documents.party import MAX_MEMBERS
from swimlab.documents.publishing import CREDIT
from swimlab.wording.numbers import rounded, table_number, typeset
from swimlab.wording.table import Table
from swimlab.wording.text import capital

STYLE = """
@page { margin: 10mm }
body { font: 9pt/1.2 system-ui, sans-serif; color: #111; background: #fff;
       max-width: 190mm; margin: auto }
h1 { font-size: 14pt; margin: 0 } h2 { font-size: 10pt; margin: 5pt 0 1pt }
h2 span { font-weight: normal } p { margin: 3pt 0 } section { break-inside: avoid }
section p { font-size: 8pt; margin: 0 }
table { width: 100%; border-collapse: collapse; font-size: 8pt }
th, td { text-align: left; white-space: nowrap; padding: 0 3pt; border-bottom: 0.5pt solid #bbb }
th { background: #eee } footer { font-size: 7pt; margin-top: 5pt }
"""


def handout(party: Swimmer | Iterable[Swimmer], *, rules: Rules | None = None) -> str:
    """Write the card as HTML. Eight characters fit on one page."""
    rules = or_default(rules)
    members = [party] if isinstance(party, Swimmer) else list(party)
    if not 1 <= len(members) <= MAX_MEMBERS:
        raise ValueError(f"A handout takes from 1 to {MAX_MEMBERS:,} characters.")
    title = escape(f"Swimming card: {rules.name}" if rules.name else "Swimming card")
    how = (
        "Sprint, then swim sustained, then exhausted. “48 at 9½” means 48 hexes at 9½ hexes a "
        "round. One failed check sinks the swimmer. Slowing down (as far as "
        f"{typeset(rules['limits.minimum_speed'])}) doesn't move the checks. In a strong breeze "
        "or worse nobody makes headway: tread water as in a fresh breeze."
    )
    small_print = f"{table_note(rules)} Treading times are swimlab's addition. {CREDIT}"
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
        f"<style>{STYLE}</style></head><body><h1>{title}</h1><p>{escape(how)}</p>\n"
        + "\n".join(_section(member, rules) for member in members)
        + f"\n<footer>{escape(small_print)}</footer></body></html>\n"
    )


def _section(swimmer: Swimmer, rules: Rules) -> str:
    # A load can be dropped at the water's edge, and the card must still serve then.
    unladen = replace(swimmer, encumbrance_percent=0)
    swims = [swim(unladen, wind=wind, rules=rules) for wind in DISTINCT_WINDS]
    roll = table = warning = ""
    if swim(swimmer, rules=rules).sinks:
        warning = f"<p>Sinks. {escape(why_sinks(swimmer, rules))}</p>"
    if swimmer.can_swim:
        roll = f"Roll a d{rules['checks.die']}: {passing_roll(swims[0].course)}."
        headings = ("Wind", *map(str.capitalize, PACES), "Check every", "Treads safely")
        table = Table(headings, list(map(_row, swims))).to_html()
    name = escape(capital(str(swimmer)) if not swimmer.name else str(swimmer))
    return f"<section><h2>{name}. <span>{escape(roll)}</span></h2>{warning}{table}</section>"


def _row(attempt: Swim) -> list[str]:
    legs = dict.fromkeys(PACES, "no headway")
    for stage in attempt.stages:
        length = rounded(stage.length) if math.isfinite(stage.length) else "the rest"
        legs[stage.pace] = f"{length} at {table_number(float(stage.speed))}"
    checked = [stage for stage in attempt.stages if stage.has_checks]
    gaps = ", then ".join(rounded(stage.gap) for stage in checked)
    if checked and checked[0].pace == "sustained":
        legs["sustained"] += ", with checks"
    safe = tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules).lasts(1)
    return [
        capital(wind_band(attempt.wind)),
        *legs.values(),
        f"{gaps} hexes" if gaps else "no checks",
        "never fails" if math.isinf(safe) else f"{rounded(safe, 1)} rounds",
    ]
