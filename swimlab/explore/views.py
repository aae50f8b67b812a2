"""What stands beside the endurance curve: another plot, the verdict or the arithmetic."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from swimlab.answers import party_plots
from swimlab.answers.curves import chance_map, reach, speed, timeline
from swimlab.answers.drawing import numbers_of
from swimlab.answers.report import Report
from swimlab.answers.sentences import time_afloat, treading_note
from swimlab.core.swimming import Swim, Tread, tread
from swimlab.explore.verdict import Verdict, verdict
from swimlab.ui import shared_fields
from swimlab.ui.art import percent
from swimlab.ui.fields import Tabs
from swimlab.ui.markup import Content, Html, badge, note, table, tag
from swimlab.ui.screen import Screen
from swimlab.words.table import Table

VIEW = Tabs(
    "view",
    "Second view",
    "speed",
    {
        "speed": "Speed",
        "verdict": "Is this harsh?",
        "timeline": "Over time",
        "reach": "Each wind",
        "map": "Every swimmer",
        "afloat": "Treading water",
        "explanation": "The arithmetic",
    },
)


class SecondView(NamedTuple):
    shown: Content
    name: str  # of its download
    table: Callable[[], Table]
    below: Content = None  # what needs the whole width


def second_view(ui: Screen, attempt: Swim, distance: float, pinned: Swim | None) -> SecondView:
    units = shared_fields.units(ui.state)
    system, remark = units.system, None
    match ui.state[VIEW]:
        case "verdict":
            judged = verdict(attempt, distance, units, pinned)
            games = tag("div.verdict.games.column", _comparison(judged.games))
            return SecondView(_verdict(judged), "the comparison", judged.to_table, games)
        case "explanation":
            steps = _arithmetic(attempt, pinned)
            return SecondView(steps, "the arithmetic", lambda: _arithmetic_table(attempt, pinned))
        case "timeline":
            figure = timeline(attempt, distance=distance, units=system, compare=pinned)
        case "reach":
            figure = reach(attempt, units=system, compare=pinned)
        case "map":
            figure = chance_map(attempt, distance=distance, units=system, compare=pinned)
        case "afloat":
            afloat = _treading(attempt)
            other = _treading(pinned) if pinned else None
            figure = party_plots.afloat(afloat, units=system, compare=other)
            if attempt.stages and attempt.arrives(distance):  # or the answer has said it
                remark = note(time_afloat(afloat, units), " ", treading_note(afloat))
        case _:
            figure = speed(attempt, units=system, compare=pinned)
    name = VIEW.text(ui.state[VIEW]).lower()
    return SecondView((ui.plot(figure), remark), name, lambda: numbers_of(figure))


def _treading(attempt: Swim) -> Tread:
    return tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules)


def _verdict(judged: Verdict) -> Html:
    crowd = judged.crowd
    bars = [
        tag(
            "p.share", str(people), tag("i", style=f"--share:{percent(share)}"), tag("b", str(text))
        )
        for (people, text), share in zip(
            crowd.rows.rows if crowd.rows else (), judged.shares.values(), strict=True
        )
    ]
    return tag(
        "div.verdict.column",
        tag("h3", crowd.headline),
        bars,
        note(crowd.detail),
        _comparison(judged.paces),
    )


def _comparison(report: Report) -> Content:
    rows = table(report.rows) if report.rows else None
    return tag("h3", report.headline), rows, note(report.detail)


def _arithmetic(attempt: Swim, pinned: Swim | None) -> Html:
    other = (tag("h3", "The pinned swimmer"), _steps(pinned)) if pinned else None
    return tag("div.steps", _steps(attempt), other)


def _steps(attempt: Swim) -> Iterator[Html]:
    for part, rows in groupby(attempt.explain().rows, key=lambda row: row[0]):
        *steps, result = ([str(cell) for cell in row] for row in rows)
        terms = [tag("span", f"{what}: {value} ", badge(label)) for _, what, value, label in steps]
        yield tag("p", tag("b", f"{part}: {result[2]}"), terms)


def _arithmetic_table(attempt: Swim, pinned: Swim | None) -> Table:
    own = attempt.explain()
    if pinned is None:
        return own
    rows = [("This swimmer", *row) for row in own.rows]
    rows += [("Pinned", *row) for row in pinned.explain().rows]
    return Table(("Swimmer", *own.headings), rows)
