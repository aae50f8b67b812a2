"""What a page declares, and the parts of a layout that pages share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from swimlab.answers.report import WORKINGS, Report, sentences
from swimlab.ui.fields import AnyField, Changes, State
from swimlab.ui.markup import Content, Html, joined, paragraphs, table, tag
from swimlab.ui.screen import OPEN_FOLDS, Screen, View


@dataclass(frozen=True, eq=False)
class Page:
    name: str  # of the function that gives it, and in links
    title: str
    notebook: str
    fields: tuple[AnyField, ...]
    layout: Callable[[Screen], Content]  # must work for every state
    opening: Changes = field(default_factory=dict)  # shared fields, if the visit starts here
    # Changes to make once the browser's memory is known, given whether a link was followed.
    greet: Callable[[State, bool], Changes] = lambda state, is_linked: {}
    has_footer: bool = True  # or it places `Screen.sharing` itself


def answer_html(answer: Report) -> Html:
    """The headline stays in sight while the page scrolls."""
    doubt = bool(answer.chance_range) and tag("span.estimate", answer.chance_range, " ")
    return joined(
        tag("h2.headline.result", answer.headline, aria_live="polite"),
        tag("p.detail.result", doubt, answer.detail),
    )


def split(view: View, *panel: Content) -> Html:
    """Lay out the usual page: the answer, and under it the controls beside the results."""
    return joined(
        answer_html(view.answer),
        tag("div.split", tag("div.panel", panel), tag("div.results.result", view.body)),
    )


def rolls_html(report: Report) -> Content:
    """Show what to roll, and the one roll that may stand for it."""
    if not report.rolls:
        return None
    rolls = tag("p", tag("b", "What to roll:"), " ", report.rolls)
    return tag("div.rolls", rolls, one_roll_html(report.one_roll))


def one_roll_html(roll: Report | None, name: str = "") -> Content:
    if roll is None or roll.rows is None:
        return None
    whose = bool(name) and tag("b", f"{name}: ")
    return tag("div.one-roll", tag("p", whose, roll.headline), table(roll.rows))


def caveats_html(report: Report) -> Content:
    return bool(report.caveats) and tag("p.caveats", sentences(*report.caveats))


def workings_html(ui: Screen, report: Report) -> Content:
    """Fold away the remarks that don't change the answer."""
    remarks = dict.fromkeys(report.workings + (report.one_roll.workings if report.one_roll else ()))
    return ui.fold(WORKINGS, lambda: paragraphs(remarks))


T = TypeVar("T")


def is_open(state: State, kind: str, place: int) -> bool:
    return f"{kind} {place}" in state[OPEN_FOLDS]


def opening(state: State, kind: str, place: int | None = None) -> Changes:
    """Shut all rows of a kind but this one."""
    others = [each for each in state[OPEN_FOLDS] if not str(each).startswith(f"{kind} ")]
    return {OPEN_FOLDS: others if place is None else [*others, f"{kind} {place}"]}


def toggling(state: State, kind: str, place: int) -> Changes:
    return opening(state, kind, None if is_open(state, kind, place) else place)


def spliced(rows: Sequence[T], place: int, *new: T) -> tuple[T, ...]:
    """Put any number of rows in place of one."""
    return (*rows[:place], *new, *rows[place + 1 :])


def ticked(names: Sequence[str], name: str, is_on: bool) -> list[str]:
    others = [each for each in names if each != name]
    return [*others, name] if is_on else others
