"""Play a swim: lanes side by side, with seeded or real dice, and then a crowd."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from swimlab.core.swimmer import GEAR
from swimlab.core.swimming import swim
from swimlab.dashboards.browser.plot import Plot
from swimlab.dashboards.shell import controls
from swimlab.dashboards.shell import widgets as ui
from swimlab.dashboards.shell.controls import Held, Setting
from swimlab.dashboards.shell.dashboard import Dashboard, View
from swimlab.dashboards.shell.links import State
from swimlab.dashboards.shell.party import WhoSwims, members, party_controls
from swimlab.documents.answers import Answer
from swimlab.documents.party import names_of
from swimlab.plots import crowds
from swimlab.plots.drawing import STAGE_STYLES, shown_checks
from swimlab.teaching.race import Lane, Race
from swimlab.wording.numbers import amount, rounded, whole

MAX_LANES = 24
MAX_TICKS = 100
CROWD = 1000
FRESH: State = {"clock": 0, "rolls": [], "crowd": 0}
RACE_INPUTS = {
    "rules",
    "who",
    "party",
    "strength",
    "constitution",
    *GEAR,
    "wind",
    "distance",
    "seed",
}


def play_controls() -> dict[str, Any]:
    return {
        **party_controls(),
        "distance": controls.number("Distance (hexes)", 380),
        "dice": controls.tabs([("Roll for me", "seeded"), ("I roll real dice", "typed")]),
        "seed": w.IntText(1, description="Dice set no."),
        **{name: Held(value) for name, value in FRESH.items()},
    }


class Playground(w.VBox):
    def __init__(self, board: Dashboard) -> None:
        self._board = board
        self._status, self._lanes, self._plot = ui.html(classes="answer"), ui.html(), Plot()
        self._who = WhoSwims(board)
        self._roll = controls.typed("The die shows", "type it, then Enter")
        board.on_edit(self._roll, lambda roll: self._keep(self._race.rolled(roll)))
        self._dice = ui.Switch({"seeded": lambda: board.controls["seed"]})
        self._roll_box = ui.shown_if(ui.row(self._roll))
        self._steps = [
            ui.button("Step a round", self._stepper(Race.a_round_on)),
            ui.button("Skip to the next check", self._stepper(Race.to_next_check), primary=True),
        ]
        send = ui.button(f"Send {CROWD:,} swimmers", self._send_crowd)
        buttons = ui.row(*self._steps, ui.button("Start again", lambda: board.update(**FRESH)))
        panel = ui.column(*board.pick("distance", "wind", "dice"), self._dice, self._who)
        lanes = ui.column(buttons, self._roll_box, self._lanes, classes="lead")
        results = ui.column(lanes, ui.row(send, self._who.card), self._plot, classes="results")
        super().__init__([self._status, panel, results], _dom_classes=["sl-split"])

    def view(self, values: State) -> View:
        party, distance = members(values), amount(values["distance"], "Distance")
        if len(party) > MAX_LANES:
            raise ValueError(f"There are {MAX_LANES} lanes, and this party has {len(party):,}.")
        rolls = values["rolls"] or [[]] * len(party)
        lanes = [
            Lane(swim(member, wind=values["wind"], rules=values["rules"]), distance, tuple(own))
            for member, own in zip(party, rolls, strict=True)
        ]
        race, names = Race(tuple(lanes), amount(values["clock"], "The round")), names_of(party)
        seed, figure = whole(values["seed"], "The seed", 0, 10**9), None
        if values["crowd"]:
            lead = next((lane for lane in lanes if lane.swim.stages), lanes[0])
            figure = crowds.crowd(lead.swim, count=values["crowd"], seed=seed)
        answer = _progress(race, names)
        is_typed = values["dice"] == "typed"
        waits = race.over or (is_typed and race.due is not None)
        shows = self._who.shows(values) | {
            self._status: ui.answer_html(answer),
            self._lanes: _lanes_html(race, names),
            self._plot: figure,
            self._dice: values["dice"],
            self._roll_box: is_typed,
            self._roll: "",
            **{Setting(step, "disabled"): waits for step in self._steps},
        }
        self._race: Race = race
        return View(answer, figure, shows)

    def _stepper(self, step: Callable[[Race, int | None], Race]) -> Callable[[], object]:
        def act() -> None:
            values = self._board.last_good
            self._keep(step(self._race, values["seed"] if values["dice"] == "seeded" else None))

        return self._board.guarded(act)

    def _keep(self, race: Race) -> None:
        self._board.update(clock=race.clock, rolls=[list(lane.rolls) for lane in race.lanes])

    def _send_crowd(self) -> None:
        self._board.update(crowd=min(self._board.controls["crowd"].value + CROWD, crowds.MAX_CROWD))


def _progress(race: Race, names: list[str]) -> Answer:
    when = f"Round {rounded(race.clock, 1)}"
    if race.due is not None:
        return Answer(
            f"{when}: {names[race.due]} must roll.", race.lanes[race.due].status(race.clock)
        )
    if race.over:
        home = sum(lane.arrives for lane in race.lanes)
        return Answer(
            f"The swim is over: {home} of {len(names)} arrived.",
            "Start again, or send a crowd to see the odds.",
        )
    return Answer(
        f"{when}." if race.clock else "Ready to swim.",
        "Step a round, or skip ahead to the next check.",
    )


def _lanes_html(race: Race, names: list[str]) -> str:
    key = "".join(
        f' <nobr><i class="sl-swatch" style="background:{colour}"></i>{pace}</nobr>'
        for pace, (colour, _) in STAGE_STYLES.items()
    )
    lanes = "".join(
        _lane_html(lane, name, race.clock) for lane, name in zip(race.lanes, names, strict=True)
    )
    return f'{lanes}<p class="sl-note">Each line is a check (up to {MAX_TICKS} are drawn).{key}</p>'


def _lane_html(lane: Lane, name: str, clock: float) -> str:
    def percent(hexes: float) -> str:
        return f"{100 * max(hexes, 0) / (lane.distance or 1):.2f}%"

    stages = "".join(
        f'<i style="width:{percent(min(s.length, lane.distance - s.start))};'
        f'background:{STAGE_STYLES[s.pace][0]}"></i>'
        for s in lane.swim.course.stages
    )
    checks = shown_checks(lane.swim.course, lane.distance)[:MAX_TICKS]
    ticks = "".join(f'<u style="left:{percent(place)}"></u>' for place in checks)
    sign = "▶"
    if lane.has_stopped(clock):
        sign = "?" if lane.has_check_ahead else "✓" if lane.arrives else "✕"
    look = "sl-stopped" if sign == "✕" else ""
    marker = f'<b class="{look}" style="left:{percent(lane.position(clock))}">{sign}</b>'
    return (
        f'<div class="sl-lane"><b>{escape(name)}.</b> {escape(lane.status(clock))}'
        f'<div class="sl-track" aria-hidden="true">{stages}{ticks}{marker}</div></div>'
    )
