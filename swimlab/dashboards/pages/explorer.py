"""The explorer: one swimmer, one distance, and the curves behind the answer."""

from functools import partial
from html import escape
from itertools import groupby
from typing import Any

import ipywidgets as w

from swimlab.core.rules import Rules, units_of
from swimlab.core.swimmer import GEAR, REFERENCE_WEIGHT, Swimmer, encumbrance_percent
from swimlab.core.swimming import Swim, swim
from swimlab.core.treading import tread
from swimlab.core.wind import in_wind
from swimlab.dashboards.browser.files import Export
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.controls import Held, Setting
from swimlab.dashboards.shell.dashboard import Dashboard, View
from swimlab.dashboards.shell.links import State
from swimlab.documents import answers
from swimlab.plots import swims, waters
from swimlab.plots.drawing import Figure, numbers_of
from swimlab.wording.chances import chance_text
from swimlab.wording.numbers import amount
from swimlab.wording.text import capital

SWIM_INPUTS = (
    *("strength", "constitution", "wind", *GEAR),
    *("load", "load_unit", "body_weight", "can_swim", "sprint", "speed_limit"),
)
EXAMPLES: dict[str, State] = {  # distances in metres
    "A weak swimmer": {"strength": 3, "constitution": 14, "wind": 0, "distance": 100},
    "A rough sea": {"strength": 12, "constitution": 14, "wind": 4, "distance": 260},
    "Fins and gills": {
        "strength": 12,
        "constitution": 14,
        "fins": True,
        "gills": True,
        "distance": 1300,
    },
}
VIEWS = {
    "Speed": "speed",
    "Over time": "timeline",
    "Each wind": "reach",
    "Every swimmer": "map",
    "Treading water": "afloat",
    "The arithmetic": "explanation",
}
DISTANCE_STOPS = (
    *range(0, 200, 10),
    *range(200, 1000, 20),
    *range(1000, 3000, 100),
    *range(3000, 5001, 500),
)


def swim_from(values: State, rules: Rules) -> Swim:
    load = values["load"]
    if values["load_unit"] == "pounds":
        load = encumbrance_percent(
            load, strength=values["strength"], body_weight=values["body_weight"]
        )
    swimmer = Swimmer(
        values["strength"],
        values["constitution"],
        encumbrance_percent=load,
        **{name: values[name] for name in (*GEAR, "can_swim")},
    )
    limit = values["speed_limit"].strip() or None
    return swim(
        swimmer, wind=values["wind"], rules=rules, sprint=values["sprint"], speed_limit=limit
    )


def _arithmetic(attempt: Swim) -> str:
    lines = []
    for part, rows in groupby(attempt.explain().rows, key=lambda row: row[0]):
        *steps, result = ([escape(str(cell)) for cell in row] for row in rows)
        terms = "; ".join(f"{what}: {value} {ui.badge(label)}" for _, what, value, label in steps)
        lines.append(f"<p><b>{part}: {result[2]}</b><br>{terms}</p>")
    return "".join(lines)


class Explorer(Dashboard):
    page = "explorer"
    lengths = ("distance",)

    def make_controls(self) -> dict[str, Any]:
        return {
            **controls.scores(),
            "wind": controls.wind(2),
            **controls.gear(),
            "distance": controls.number("Distance", 700),
            "load": controls.number("Load", 0),
            "load_unit": controls.choice(
                "Load is in", [("% of maximum load", "percent"), ("Pounds", "pounds")]
            ),
            "body_weight": controls.number("Body weight (lb)", REFERENCE_WEIGHT),
            "can_swim": controls.tick("Can swim", True),
            "sprint": controls.tick("Sprints first", True),
            "speed_limit": controls.speed_limit(),
            "units": controls.units(),
            "view": controls.tabs(VIEWS.items()),
            "pinned": Held(None),
        }

    def make_body(self) -> Any:
        self._answer, self._notes = ui.html(classes="answer"), ui.html()
        self._endurance, self._other = ui.styled(Plot(), "lead"), Plot()
        self._explanation = ui.html(classes="steps")
        self._unit = ui.html()
        self._stops = w.SelectionSlider(
            options=DISTANCE_STOPS,
            readout=False,
            description="Drag distance",
            _dom_classes=["sl-unlabelled"],
        )
        self.on_edit(self._stops, lambda stop: self.update(distance=stop))
        self._weight = ui.shown_if(self.controls["body_weight"])
        self._pin = ui.button("", self._toggle_pin)
        panel = ui.column(
            *self.pick("strength", "constitution"),
            ui.measure(self.controls["distance"], self._unit),
            self._stops,
            self.controls["wind"],
            ui.row(*self.pick(*GEAR)),
            ui.fold("Load, pace and units", self._more_controls),
            ui.note("Or try an example:"),
            ui.row(*(ui.button(name, partial(self._try, name)) for name in EXAMPLES)),
        )
        tools = ui.row(
            self._pin,
            Export("Download endurance (CSV)", lambda: self._csv(self._endurance), "endurance.csv"),
            Export("Download the other view (CSV)", lambda: self._csv(self._other), "swim.csv"),
        )
        plots = ui.column(
            self._endurance, ui.column(self._other, self._explanation), classes="pair"
        )
        results = ui.column(plots, self.controls["view"], self._notes, tools, classes="results")
        return ui.column(self._answer, panel, results, classes="split holds")

    def _more_controls(self) -> Any:
        return ui.column(
            *self.pick("load", "load_unit"),
            self._weight,
            ui.row(*self.pick("can_swim", "sprint")),
            *self.pick("speed_limit", "units"),
        )

    def make_view(self, values: State) -> View:
        rules, system = values["rules"], values["units"]
        units = units_of(rules, system)
        distance = amount(values["distance"], "Distance") / units.per_hex
        attempt = swim_from(values, rules)
        try:
            pinned = swim_from(values["pinned"], rules) if values["pinned"] else None
        except ValueError as error:
            raise ValueError(f"Unpin the pinned swimmer, who breaks these rules. {error}") from None
        weight = values["body_weight"] if values["load_unit"] == "pounds" else REFERENCE_WEIGHT
        answer = answers.swim_answer(attempt, distance, units, weight)
        endurance = swims.endurance(attempt, distance=distance, units=system, compare=pinned)
        other = self._other_figure(values["view"], attempt, pinned, distance, system)

        notes = list(answer.notes)
        if pinned:
            chance = chance_text(pinned.chance_at(distance))
            notes.insert(0, f"Pinned: {pinned.swimmer}, {in_wind(pinned.wind)}. Chance: {chance}.")
        if values["view"] == "afloat" and not attempt.sinks:
            afloat = tread(attempt.swimmer, wind=attempt.wind, rules=rules)
            notes.append(f"{answers.time_afloat(afloat, units)} {answers.treading_note(afloat)}")
        shows = {
            self._endurance: endurance,
            self._other: other,
            self._answer: ui.answer_html(answer),
            self._explanation: "" if other else _arithmetic(attempt),
            self._notes: ui.paragraphs(notes) + ui.paragraphs([answers.table_note(rules)], "note"),
            self._unit: system,
            self._stops: min(DISTANCE_STOPS, key=lambda stop: abs(stop - values["distance"])),
            self._weight: values["load_unit"] == "pounds",
            Setting(self._pin, "description"): "Unpin" if pinned else "Pin this swimmer to compare",
        }
        return View(
            answer, endurance, shows, capital(f"{attempt.swimmer}, {in_wind(attempt.wind)}.")
        )

    @staticmethod
    def _other_figure(
        view: str, attempt: Swim, pinned: Swim | None, distance: float, units: str
    ) -> Figure | None:
        match view:
            case "speed":
                return swims.speed(attempt, units=units, compare=pinned)
            case "timeline":
                return swims.timeline(attempt, distance=distance, units=units)
            case "reach":
                return swims.reach(attempt, units=units)
            case "map":
                return swims.chance_map(attempt, distance=distance, units=units)
            case "afloat":
                return waters.afloat(
                    tread(attempt.swimmer, wind=attempt.wind, rules=attempt.rules), units=units
                )
        return None

    def _try(self, example: str) -> None:
        values = {name: self.defaults[name] for name in SWIM_INPUTS} | EXAMPLES[example]
        distance = round(self.in_chosen_units(values["distance"], "metres"))
        self.update(**values | {"distance": distance})

    def _toggle_pin(self) -> None:
        now = {name: self.last_good[name] for name in SWIM_INPUTS}
        self.update(pinned=None if self.controls["pinned"].value else now)

    def _csv(self, plot: Plot) -> str:
        if plot.value:
            return numbers_of(plot.value).to_csv()
        return swim_from(self.last_good, self.rules).explain().to_csv()
