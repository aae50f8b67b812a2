"""The tabs under the curves: the verdict, another plot or the arithmetic."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from swimlab.answers import party_plots
from swimlab.answers.curves import chance_map, reach, speed, timeline
from swimlab.answers.drawing import numbers_of
from swimlab.answers.sentences import time_afloat, treading_note
from swimlab.core.swimming import Swim, tread
from swimlab.explore.verdict import verdict, verdict_html
from swimlab.ui import shared_fields
from swimlab.ui.fields import Tabs
from swimlab.ui.markup import Content, Html, badge, note, tag
from swimlab.ui.screen import Screen
from swimlab.words.table import Table

VIEW = Tabs(
    "view",
    "More about this swim",
    "verdict",
    {
        "verdict": "Is this harsh?",
        "speed": "Speed by Strength",
        "timeline": "Over time",
        "reach": "Each wind",
        "map": "Every swimmer",
        "afloat": "Treading water",
        "explanation": "The arithmetic",
    },
)


class OtherView(NamedTuple):
    shown: Content
    name: str  # of its download
    table: Callable[[], Table]


def other_view(ui: Screen, swim: Swim, distance: float, pinned: Swim | None) -> OtherView:
    units = shared_fields.units(ui.state)
    system, remark = units.system, None
    swims = {"This swimmer": swim, "Pinned swimmer": pinned} if pinned else {"This swimmer": swim}
    match ui.state[VIEW]:
        case "verdict":
            judged = verdict(swims, distance, units)
            return OtherView(verdict_html(judged), "the comparison", judged.to_table)
        case "explanation":
            steps = [
                (bool(pinned) and tag("h3", name), _steps(each)) for name, each in swims.items()
            ]
            return OtherView(tag("div.steps", steps), "the arithmetic", lambda: _all_steps(swims))
        case "timeline":
            figure = timeline(swim, distance=distance, units=system, compare=pinned)
        case "reach":
            figure = reach(swim, units=system, compare=pinned)
        case "map":
            figure = chance_map(swim, distance=distance, units=system, compare=pinned)
        case "afloat":
            afloat, *other = (tread(s.swimmer, wind=s.wind, rules=s.rules) for s in swims.values())
            figure = party_plots.afloat(afloat, units=system, compare=other[0] if other else None)
            if swim.stages and swim.arrives(distance):  # or the answer has said it
                remark = note(time_afloat(afloat, units), " ", treading_note(afloat))
        case _:
            figure = speed(swim, units=system, compare=pinned)
    name = VIEW.text(ui.state[VIEW]).lower()
    return OtherView((ui.plot(figure), remark), name, lambda: numbers_of(figure))


def _steps(swim: Swim) -> Iterator[Html]:
    for part, rows in groupby(swim.explain().rows, key=lambda row: row[0]):
        *steps, result = ([str(cell) for cell in row] for row in rows)
        terms = [tag("span", f"{what}: {value} ", badge(label)) for _, what, value, label in steps]
        yield tag("p", tag("b", f"{part}: {result[2]}"), terms)


def _all_steps(swims: dict[str, Swim]) -> Table:
    tables = {name: each.explain() for name, each in swims.items()}
    rows = [(name, *row) for name, table in tables.items() for row in table.rows]
    return Table(("Swimmer", *tables["This swimmer"].headings), rows)
