"""What each kind of scene declares and works out, and a line for each member of its party."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from swimlab.answers.drawing import Figure
from swimlab.answers.party import Cast
from swimlab.answers.report import Member, Report
from swimlab.core.swimmer import Swimmer
from swimlab.ui import shared_fields
from swimlab.ui.fields import Fields
from swimlab.ui.markup import Content, Html, tag
from swimlab.ui.page import one_roll_html
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import PACE


@dataclass(frozen=True)
class Worked:
    """A scene's results, one for each member, and the way to put them into words."""

    cast: Cast
    results: Sequence[object]
    report: Callable[[Cast], Report]
    figure: Figure
    action: Content = None  # a button that follows the report's advice
    more: Content = None
    # For the card's table of each one's swimming.
    sprint: bool = True
    speed_limit: float | None = None
    others: tuple[Swimmer, ...] = ()


@dataclass(frozen=True)
class Situation:
    title: str
    fields: Fields
    controls: Callable[[Screen], Content]
    work: Callable[[Screen, Cast], Worked]
    order: str = "Most in danger first"
    verdict: str = "Chance"


def pace_fold(ui: Screen) -> Html:
    return ui.fold("Pace", lambda: shared_fields.pace_controls(ui), holds=PACE)


def roster(report: Report, situation: Situation) -> Html:
    """Each member's sentences share one cell, so that it fits a phone."""
    headings = (tag("th", words) for words in (situation.order, situation.verdict, "What happens"))
    body = tag("tbody", map(_line, report.members))
    return tag("table.roster", tag("thead", tag("tr", headings)), body)


def _line(member: Member) -> Html:
    own = member.report
    parts = {"What to roll.": own.rolls, "Safest plan.": own.advice}
    look = "risky"
    if not member.hope:
        look = "lost"
    elif member.hope == 1 and not member.warning:
        look = "safe"
    return tag(
        f"tr.{look}",
        tag("th", member.name, scope="row"),
        tag("td.chance", member.verdict),
        tag(
            "td",
            bool(member.warning) and tag("p", tag("b", member.warning)),
            tag("p", own.headline, " ", own.detail),
            [tag("p", tag("small", title), " ", words) for title, words in parts.items() if words],
        ),
    )


def single_rolls(ui: Screen, report: Report) -> Content:
    """Each member's one roll is a table, so they wait behind a fold."""
    rolls = [(m.name, m.report.one_roll) for m in report.members if m.report.one_roll]

    def tables() -> Content:
        return [one_roll_html(roll, name) for name, roll in rolls]

    return ui.fold("One roll in place of many checks", tables) if rolls else None
