"""At the table: a river to cross, or a wait for help, for one character or the party."""

from functools import partial
from typing import Any

from swimlab.analysis.real_world import WATERS
from swimlab.core.currents import Crossing, cross
from swimlab.core.rules import units_of
from swimlab.core.swimming import swim
from swimlab.core.treading import tread
from swimlab.core.wind import in_wind
from swimlab.dashboards.browser.files import Export
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.dashboard import Dashboard, View
from swimlab.dashboards.shell.links import State
from swimlab.dashboards.shell.party import WhoSwims, members, party_controls
from swimlab.documents import answers, outcomes
from swimlab.documents.answers import Answer
from swimlab.documents.outcomes import Outcome
from swimlab.documents.party import names_of
from swimlab.plots import waters
from swimlab.plots.drawing import Figure
from swimlab.wording.numbers import amount
from swimlab.wording.table import Table
from swimlab.wording.text import capital
from swimlab.wording.units import METRES_A_SECOND, Units

PLANS = {
    "Straight over, drifting": "straight",
    "Aim for a point": "aim",
    "Swim upstream": "upstream",
    "Swim downstream": "downstream",
}
LENGTHS = {
    "width": "Width",
    "landing": "Point downstream",
    "along": "Distance",
    "hazard_at": "Hazard at",
}
OWN_WATER = "Your own"


class AtTheTable(Dashboard):
    page = "at_the_table"
    lengths = tuple(LENGTHS)
    remembers = {"party": ("party",)}  # noqa: RUF012

    def make_controls(self) -> dict[str, Any]:
        defaults = {"width": 380, "landing": 0, "along": 200, "hazard_at": 600}
        return {
            "question": controls.tabs([("A river", "river"), ("Overboard", "overboard")]),
            **party_controls(),
            **controls.scores(10, 10),
            **controls.gear(),
            "load": controls.number("Load (% of maximum)", 0),
            **{name: controls.number(LENGTHS[name], value) for name, value in defaults.items()},
            "current": controls.number("Current", 1),
            "current_unit": ui.styled(controls.choice("Unit of current", METRES_A_SECOND), "bare"),
            "plan": controls.choice("Plan", PLANS.items()),
            "hazard": controls.tick("A hazard lies downstream"),
            "wind": controls.wind(2),
            "speed_limit": controls.speed_limit(),
            "units": controls.units(),
            "minutes": controls.number("Help comes in", 25),
            "overboard_wind": controls.wind(8),
        }

    def make_body(self) -> Any:
        self._answer, self._notes, self._rows = (
            ui.html(classes="answer"),
            ui.html(),
            ui.html(classes="roster"),
        )
        self._plot, self._unit = ui.styled(Plot(), "lead"), ui.html()
        self._who = WhoSwims(self, self.controls["load"])
        self._water = controls.choice("Water", [OWN_WATER, *WATERS])
        self.on_edit(self._water, self._choose_water)
        width, landing, along, hazard = (
            partial(ui.measure, box, self._unit) for box in self.pick(*LENGTHS)
        )
        upstream = "Zero is straight opposite. Use a minus sign for upstream."
        self._plan = ui.Switch(
            {
                "straight": width,
                "aim": lambda: ui.column(width(), landing(), ui.note(upstream)),
                "upstream": along,
                "downstream": along,
            }
        )
        self._hazard = ui.Switch({True: hazard})
        self._offer = ui.shown_if(
            ui.row(
                ui.button(
                    "Cross straight instead", lambda: self.update(plan="straight"), primary=True
                )
            )
        )
        self._inputs = ui.Switch({"river": self._river_controls, "overboard": self._wait_controls})
        tools = ui.row(
            self._who.card,
            Export("Download the results (CSV)", lambda: self._table.to_csv(), "party.csv"),
        )
        results = ui.column(
            self._offer, self._rows, self._plot, self._notes, tools, classes="results"
        )
        panel = ui.column(self._inputs, self._who)
        return ui.column(
            self.controls["question"], ui.column(self._answer, panel, results, classes="split")
        )

    def _river_controls(self) -> Any:
        def more() -> Any:
            return ui.column(
                self.controls["hazard"], self._hazard, *self.pick("speed_limit", "units")
            )

        return ui.column(
            self._water,
            self.controls["plan"],
            self._plan,
            ui.measure(*self.pick("current", "current_unit")),
            self.controls["wind"],
            ui.fold("Hazard, pace and units", more),
        )

    def _wait_controls(self) -> Any:
        return ui.column(
            ui.measure(self.controls["minutes"], ui.html("minutes")),
            self.controls["overboard_wind"],
        )

    def _preset(self, name: str) -> State:
        water = WATERS[name]
        width = self.in_chosen_units(water.metres, "metres")
        return {"width": width, "current": water.current, "current_unit": water.current_unit}

    def _choose_water(self, name: str) -> None:
        if name in WATERS:
            self.update(**self._preset(name))

    def make_view(self, values: State) -> View:
        party, units = members(values), units_of(values["rules"], values["units"])
        is_river = values["question"] == "river"
        crossings = self._crossings(values, units) if is_river else []
        answer, figure, results = (
            self._river(crossings, values, units) if is_river else self._wait(values, units)
        )
        table = outcomes.party_table(names_of(party), results, "Time" if is_river else "Safe for")
        is_party = values["who"] == "party"
        if is_party:
            goal = "gets there" if is_river else f"is afloat after {values['minutes']:g} minutes"
            notes = (outcomes.CURRENTS_NOTE,) if is_river else answer.notes
            answer = outcomes.party_answer(results, goal, notes)
        could_drift = any(not c.possible and c.swim.arrives(c.width) for c in crossings)
        small_print = (*answer.notes, answers.table_note(values["rules"]))
        water = (name for name in WATERS if self._preset(name).items() <= values.items())
        shows = self._who.shows(values) | {
            self._plot: figure,
            self._answer: ui.answer_html(answer),
            self._rows: ui.table_html(table) if is_party else "",
            self._notes: ui.paragraphs(small_print, "note"),
            self._inputs: values["question"],
            self._plan: values["plan"],
            self._hazard: values["hazard"],
            self._offer: could_drift and values["plan"] == "aim",
            self._unit: values["units"],
            self._water: next(water, OWN_WATER),
        }
        self._table: Table = table
        wind = in_wind(values["wind" if is_river else "overboard_wind"])
        return View(
            answer, figure, shows, capital(f"{'the party' if is_party else party[0]}, {wind}.")
        )

    def _crossings(self, values: State, units: Units) -> list[Crossing]:
        plan, width, landing = values["plan"], 0.0, None
        if plan in ("straight", "aim"):
            width = amount(values["width"], "Width") / units.per_hex
            landing = values["landing"] / units.per_hex if plan == "aim" else None
        else:
            along = amount(values["along"], "Distance") / units.per_hex
            landing = along if plan == "downstream" else -along
        current = units.hexes_a_round(amount(values["current"], "Current"), values["current_unit"])
        limit = values["speed_limit"].strip() or None
        swims = (
            swim(m, wind=values["wind"], rules=values["rules"], speed_limit=limit)
            for m in members(values)
        )
        return [cross(each, width=width, current=current, landing=landing) for each in swims]

    def _river(
        self, crossings: list[Crossing], values: State, units: Units
    ) -> tuple[Answer, Figure, list[Outcome]]:
        hazard = None
        if values["hazard"]:
            hazard = amount(values["hazard_at"], "The hazard's distance") / units.per_hex
        return (
            outcomes.crossing_answer(crossings[0], hazard, units),
            waters.river(crossings, hazard=hazard, units=units.system),
            [outcomes.crossing_outcome(each, hazard, units) for each in crossings],
        )

    def _wait(self, values: State, units: Units) -> tuple[Answer, Figure, list[Outcome]]:
        rounds = amount(values["minutes"], "The wait") * 60 / units.round_seconds
        waits = [
            tread(m, wind=values["overboard_wind"], rules=values["rules"]) for m in members(values)
        ]
        return (
            answers.wait_answer(waits[0], rounds, units),
            waters.afloat(waits, rounds=rounds, units=units.system),
            [outcomes.wait_outcome(each, rounds, units) for each in waits],
        )
