"""What each scene declares, and what it works out for the page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from swimlab.answers.drawing import Figure
from swimlab.answers.party import Cast
from swimlab.answers.report import Report
from swimlab.core.swimmer import Swimmer
from swimlab.ui.fields import Fields
from swimlab.ui.markup import Content, Html
from swimlab.ui.screen import Screen
from swimlab.ui.shared_fields import PACE, pace_controls


@dataclass(frozen=True)
class Worked:
    """A scene's results, one for each member, and the way to put them into words."""

    cast: Cast
    results: Sequence[object]
    report: Callable[[Cast], Report]
    figure: Figure
    action: Content = None  # a button that follows the report's advice
    # For the card's table of each one's swimming.
    sprint: bool = True
    speed_limit: float | None = None
    others: tuple[Swimmer, ...] = ()


@dataclass(frozen=True)
class Scene:
    title: str
    fields: Fields
    controls: Callable[[Screen], Content]
    work: Callable[[Screen, Cast], Worked]
    # Headings in a party's list.
    order: str = "Most in danger first"
    verdict: str = "Chance to make it"


def pace_fold(ui: Screen) -> Html:
    return ui.fold("Pace", lambda: pace_controls(ui), holds=PACE)
