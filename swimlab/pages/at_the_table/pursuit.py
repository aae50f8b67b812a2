"""A chase: someone else is after the swimmers, or they are after someone else."""

from dataclasses import replace

from swimlab.core.chases import Chase, chase
from swimlab.core.swimmer import Swimmer
from swimlab.core.wind import in_wind
from swimlab.documents import advice, outcomes
from swimlab.documents.answers import Answer
from swimlab.documents.handouts import handout
from swimlab.documents.outcomes import Outcome
from swimlab.documents.party import Party, names_of
from swimlab.pages import scenario
from swimlab.pages.at_the_table import reports
from swimlab.pages.at_the_table.reports import Report, Situation
from swimlab.pages.row_editing import ticked
from swimlab.pages.scenario import RULES, UNITS, WIND
from swimlab.pages.shell.fields import LengthBox, Slider, State, Tabs, Tick
from swimlab.pages.shell.markup import Content, Html, row, tag
from swimlab.pages.shell.screen import Screen
from swimlab.pages.who_swims import WHO
from swimlab.plots import routes
from swimlab.wording.table import Table
from swimlab.wording.units import Units

ROLE = Tabs("role", "Who chases whom", "quarry", {"quarry": "We flee", "pursuer": "We give chase"})
HEAD_START = LengthBox("head_start", "Head start", 30)
STRENGTH = Slider("foe_strength", "Foe's strength", 14)
CONSTITUTION = Slider("foe_constitution", "Foe's constitution", 12)
MODIFIERS = replace(scenario.OWN_MODIFIERS, name="foe_modifiers")


def _controls(ui: Screen) -> Content:
    worn = ui.state[MODIFIERS]

    def tick(name: str, title: str) -> Html:
        box = Tick(f"{MODIFIERS.name}.{name}", f"Foe: {title}", name in worn)
        return ui.entry(box, lambda is_on: {MODIFIERS: ticked(worn, name, is_on)})

    return (
        ui.controls(ROLE, HEAD_START, WIND, STRENGTH, CONSTITUTION),
        row(tick(name, modifier.title) for name, modifier in ui.state[RULES].modifiers.items()),
        ui.control(UNITS),
    )


def _foe(state: State) -> Swimmer:
    worn = [name for name in state[MODIFIERS] if name in state[RULES].modifiers]
    return Swimmer(state[STRENGTH], state[CONSTITUTION], modifiers=worn, name="The foe")


def _report(ui: Screen, party: Party) -> Report:
    state, units, names = ui.state, scenario.units(ui.state), names_of(party)
    flees, foe, lead = state[ROLE] == "quarry", _foe(state), scenario.hexes(state, HEAD_START)
    chases = [
        chase(*pair[:: 1 if flees else -1], head_start=lead, wind=state[WIND], rules=state[RULES])
        for name, member in zip(names, party, strict=True)
        for pair in [(foe, replace(member, name=name))]
    ]
    results = [advice.chase_outcome(each, units, of_quarry=flees) for each in chases]
    order = sorted(range(len(party)), key=lambda place: chases[place].rounds)
    first = chases[order[0]]
    answer, rolls = advice.chase_answer(first, units), results[0].rolls
    if state[WHO] == "party":
        caught = [names[place] for place in order if chases[place].caught]
        answer, rolls = _for_the_party(caught, len(party), first, flees, units), ""
    notes = dict.fromkeys([*reports.party_notes(state, party, results), *answer.notes])
    rows = [_row(names[place], results[place]) for place in order]
    return Report(
        replace(answer, notes=tuple(notes)),
        Table(("Character", "Swims that far", "Level after", "What happens", "What to roll"), rows),
        routes.pursuit(first, units=units.system),
        f"{'chased by' if flees else 'chasing'} {foe.describe(state[RULES]).lower()}, "
        + in_wind(state[WIND]),
        lambda: handout([*party, foe], rules=state[RULES]),
        advice=rolls and tag("p.advice.lead", tag("b", "What to roll"), " ", rolls),
        order="Soonest first",
    )


def _row(name: str, result: Outcome) -> tuple[str, ...]:
    """A chase that never ends has no distance to give a chance for."""
    name, chance, *others = outcomes.party_row(name, result)
    return name, chance if result.time or not result.chance else "", *others


def _for_the_party(
    caught: list[str], everyone: int, first: Chase, flees: bool, units: Units
) -> Answer:
    notes = (advice.CHASE_NOTE,)
    if not caught:
        return Answer("The foe catches nobody." if flees else "Nobody catches the foe.", "", notes)
    when = f"after {units.distance(first.distance)}, in about {units.time(first.rounds)}"
    headline = f"The foe catches {caught[0]}" if flees else f"{caught[0]} catches the foe"
    able = "Can be caught" if flees else "Can catch up"
    detail = f"{able}: {outcomes.some_of(caught)} ({len(caught):,} of {everyone:,})."
    return Answer(f"{headline} {when}.", detail, notes)


PURSUIT = Situation(
    "A chase", (ROLE, HEAD_START, WIND, STRENGTH, CONSTITUTION, MODIFIERS), _controls, _report
)
