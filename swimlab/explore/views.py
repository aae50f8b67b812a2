"""The tabs under the curves: how it goes in play, the verdict, more plots and the arithmetic."""

from collections.abc import Iterator
from itertools import groupby

from swimlab.answers import party_plots
from swimlab.answers.curves import chance_map, reach, speed, timeline
from swimlab.answers.drawing import numbers_of
from swimlab.answers.report import Report, sentences
from swimlab.answers.sentences import load_answer, table_note, time_afloat, treading_note
from swimlab.core.swimming import Swim, tread
from swimlab.explore.verdict import in_fifth_edition, verdict_html
from swimlab.ui import shared_fields
from swimlab.ui.fields import Tabs
from swimlab.ui.markup import Content, Html, badge, note, tag
from swimlab.ui.page import one_roll_html
from swimlab.ui.screen import Screen
from swimlab.words.table import Table
from swimlab.words.text import capital

VIEW = Tabs(
    "view",
    "More about this swim",
    "play",
    {
        "play": "In play",
        "verdict": "Is this harsh?",
        "speed": "Speed by Strength",
        "timeline": "Over time",
        "reach": "Each wind",
        "map": "All ability scores",
        "afloat": "Treading water",
        "explanation": "The arithmetic",
    },
)


def chosen_view(
    ui: Screen, report: Report, swim: Swim, distance: float, pinned: Swim | None
) -> tuple[Content, Content]:
    """Give what the chosen tab shows, and the button that downloads it."""
    units = shared_fields.units(ui.state)
    system, remark = units.system, None
    swims = {"This swimmer": swim, "Pinned swimmer": pinned} if pinned else {"This swimmer": swim}
    match ui.state[VIEW]:
        case "play":
            return _in_play(ui, report, swim, distance), None
        case "verdict":
            return verdict_html(swims, distance, units), None
        case "explanation":
            steps = [(bool(pinned) and tag("h3", name), _steps(s)) for name, s in swims.items()]
            download = ui.download_table("the arithmetic", lambda: _all_steps(swims))
            return tag("div.steps", steps), download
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
            remark = note(table_note(swim.rules))
    name = VIEW.text(ui.state[VIEW]).lower()
    return (ui.plot(figure), remark), ui.download_table(name, lambda: numbers_of(figure))


def _in_play(ui: Screen, report: Report, swim: Swim, distance: float) -> Content:
    """Answer what a player asks next, leaving out what stands under the headline."""
    rolls = sentences(report.detail if report.chance_range else "", report.rolls)
    once = report.one_roll
    fold = ui.fold("Roll once instead", lambda: one_roll_html(once)) if once else None
    carried = not swim.sinks and load_answer(swim.swimmer, swim.rules)
    fifth = distance > 0 and in_fifth_edition(swim, distance, shared_fields.units(ui.state))
    return tag(
        "div.points",
        rolls and tag("div.rolling", tag("h3", "What to roll"), tag("p", rolls), fold),
        carried and tag("div.carried", tag("h3", "What they carry"), carried),
        fifth and tag("div.fifth", tag("h3", "In D&D 5e"), fifth),
    )


def _steps(swim: Swim) -> Iterator[Html]:
    for part, rows in groupby(swim.explain().rows, key=lambda row: row[0]):
        *steps, result = ([str(cell) for cell in row] for row in rows)
        terms = [
            tag("li", f"{capital(what)}: {value} ", badge(label)) for _, what, value, label in steps
        ]
        yield tag("div", tag("b", f"{part}: {result[2]}"), tag("ul", terms))


def _all_steps(swims: dict[str, Swim]) -> Table:
    rows = [(name, *row) for name, each in swims.items() for row in each.explain().rows]
    return Table(("Swimmer", "part", "step", "value", "label"), rows)
