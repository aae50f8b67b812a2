"""What each kind of scene declares and reports, and the parts that they share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from swimlab.core.swimmer import Swimmer
from swimlab.core.swimming import Swim, swim
from swimlab.documents import answers, outcomes
from swimlab.documents.answers import Answer
from swimlab.documents.outcomes import Outcome
from swimlab.documents.party import Party, names_of
from swimlab.pages import scenario
from swimlab.pages.scenario import PACE, RULES, SPRINT, UNITS, WIND
from swimlab.pages.shell.fields import Fields, State
from swimlab.pages.shell.markup import Content, Html, tag
from swimlab.pages.shell.screen import Screen
from swimlab.plots.drawing import Figure
from swimlab.wording.table import Table


@dataclass(frozen=True)
class Report:
    answer: Answer
    table: Table  # a row for each member: name, chance, time, what happens, and then any more
    figure: Figure
    setting: str  # such as "in a calm"
    card: Callable[[], str]
    advice: Content = None
    more: Content = None
    order: str = "Most in danger first"


@dataclass(frozen=True)
class Situation:
    title: str
    fields: Fields
    controls: Callable[[Screen], Content]
    report: Callable[[Screen, Party], Report]


def swim_of(state: State, member: Swimmer) -> Swim:
    limit = scenario.speed_limit(state)
    return swim(
        member, wind=state[WIND], rules=state[RULES], sprint=state[SPRINT], speed_limit=limit
    )


def pace_and_units(ui: Screen) -> Html:
    return ui.fold(
        "Pace and units", lambda: (scenario.pace_controls(ui), ui.control(UNITS)), holds=PACE
    )


def for_everyone(
    party: Party, results: Sequence[Outcome], goal: str, notes: Iterable[str]
) -> Answer:
    answer = outcomes.party_answer(results, goal, tuple(dict.fromkeys(notes)))
    if outcomes.all_arrive(results) == 1:
        return replace(answer, detail="Nobody is at risk.")
    who = outcomes.who_makes_it(names_of(party), results)
    return replace(answer, detail=f"{who} {answer.detail}")


def party_notes(state: State, party: Party, results: Sequence[Outcome]) -> Iterable[str]:
    for member, result in zip(party, results, strict=True):
        yield from answers.own_notes(member, state[RULES])
        yield from answers.breathing_note(member, result.chance)


def roster(table: Table, order: str) -> Html:
    """Show a report's table with each member's sentences in one cell, so that it fits a phone."""

    def entry(cells: Sequence[object]) -> Html:
        name, chance, time, happens, *others = map(str, cells)
        timed = time and table.headings[2] == "Time" and f" Takes {time}."
        lines = [
            tag("p", tag("small", heading), " ", text)
            for heading, text in zip(table.headings[4:], others, strict=True)
            if text
        ]
        look = {"0%": "lost", "100%": "safe", "": "safe"}.get(chance, "risky")
        return tag(
            f"tr.{look}",
            tag("th", name, scope="row"),
            tag("td.chance", chance),
            tag("td", tag("p", happens, timed), lines),
        )

    headings = order, table.headings[1], "What happens"
    head = tag("thead", tag("tr", (tag("th", heading) for heading in headings)))
    return tag("table.roster", head, tag("tbody", map(entry, table.rows)))
