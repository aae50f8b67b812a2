"""Play a swim: lanes side by side with seeded or real dice, and crowds of copies."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from swimlab.answers.drawing import Figure
from swimlab.answers.report import Report
from swimlab.answers.sentences import described, grease_note, table_note
from swimlab.core.playing import MAX_ROUNDS
from swimlab.core.rules import units_of
from swimlab.core.swimmer import MAX_MEMBERS, names_of
from swimlab.core.swimming import Swim, swim
from swimlab.learn import chapter
from swimlab.learn.chapter import EXAMPLE_FIELDS, MAX_NUMBER
from swimlab.learn.chapters import checks
from swimlab.learn.crowd import MAX_CROWD, arrivals, crowd
from swimlab.learn.lanes import Stretch, amount_bar, lane, legend, rider
from swimlab.learn.progress import CHAPTER, DONE, PLAY, WholeBox, following
from swimlab.learn.race import MISFIT, Lane, Race, lane_status, race_report
from swimlab.ui import fields
from swimlab.ui.art import sailor
from swimlab.ui.fields import Changes, Data, Fields, Menu, Slider, State, Tabs, TextBox, each_of
from swimlab.ui.markup import Content, Html, card, note, row, tag
from swimlab.ui.page import answer_html, caveats_html, workings_html
from swimlab.ui.party_editor import WHO_SWIMS, members, who_swims
from swimlab.ui.screen import Screen, View
from swimlab.ui.shared_fields import CONSTITUTION, RULES, STRENGTH, UNITS, WIND, units
from swimlab.ui.store import SAID
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.numbers import amount, whole
from swimlab.words.text import capital
from swimlab.words.units import Units

BATCH = 1000
MAX_SENT = BATCH * MAX_MEMBERS  # of all members together
MAX_LANES = 24  # a larger party swims in heats
FEW_CHECKS = 3
OPENING = {STRENGTH: chapter.STRENGTH.default, CONSTITUTION: chapter.CONSTITUTION.default}


def _read_rolls(given: object) -> tuple[tuple[int, ...], ...]:
    def read_lane(own: object) -> tuple[int, ...]:
        return each_of(own, lambda roll: whole(roll, "A roll", 1, MAX_NUMBER), MAX_ROUNDS, "rolls")

    return each_of(given, read_lane, MAX_LANES, "lanes' rolls")


@dataclass(frozen=True, eq=False, kw_only=True)
class HexesBox(fields.NumberBox):
    """A length that is kept in hexes, whatever the reader's units. Any may be typed."""

    def entered(self, given: object, state: State) -> Changes:
        return {self: read_length(given, self.label, units_of(state[RULES], "hexes"))}


DISTANCE = HexesBox("distance", "Distance", 380, unit="hexes")
DICE = Tabs("dice", "Dice", "seeded", {"seeded": "Roll for me", "typed": "I roll real dice"})
SEED = WholeBox("seed", "Replay code", 1)
HEAT = Slider("heat", "Heat", 0, 0, MAX_MEMBERS // MAX_LANES, follows=WHO_SWIMS)
PLOTTED = Slider("plotted", "Plot for", 0, 0, MAX_MEMBERS, follows=WHO_SWIMS)
_SWIM: Fields = (RULES, *WHO_SWIMS, WIND, DISTANCE, SEED)
CLOCK = Data[float](
    "clock",
    "Round",
    0,
    reader=lambda given: amount(given, "The round"),
    packer=float,
    follows=(*_SWIM, HEAT),
)
ROLLS = Data[tuple[tuple[int, ...], ...]](
    "rolls",
    "Rolls",
    (),
    reader=_read_rolls,
    packer=lambda rolls: list(map(list, rolls)),
    follows=(*_SWIM, HEAT),
)
CROWD = Data(
    "crowd",
    "Crowd",
    0,
    reader=lambda given: whole(given, "The crowd", 0, MAX_CROWD),
    follows=_SWIM,
)
PLAY_FIELDS: Fields = (*WHO_SWIMS, WIND, DISTANCE, DICE, SEED, HEAT, PLOTTED, CLOCK, ROLLS, CROWD)


def has_begun(state: State) -> bool:
    return bool(state[CLOCK] or state[ROLLS] or state[CROWD])


def going_to(state: State, place: int) -> Changes:
    """The lesson's swim opens with dice to roll, unless it was chosen."""
    changes: dict[fields.AnyField, object] = {key: key.default for key in EXAMPLE_FIELDS}
    changes[CHAPTER] = place
    if place == PLAY and DISTANCE not in state.values and not has_begun(state):
        with suppress(ValueError):  # the page will say what is wrong
            if all(state[key] == score for key, score in OPENING.items()):
                changes[CONSTITUTION] = checks.sailor(state[RULES]).constitution
            if farther := _distance_with_dice(_swims(state | changes), state[DISTANCE]):
                changes[DISTANCE] = farther
    return changes


def _swims(state: State) -> list[Swim]:
    return [swim(member, wind=state[WIND], rules=state[RULES]) for member in members(state)]


def _distance_with_dice(swims: Sequence[Swim], distance: float) -> int | None:
    """Give a distance with a few rolls, if nobody rolls in this one and anybody ever would."""
    courses = [each.course for each in swims if each.course.pass_chance < 1]
    rolling = [course for course in courses if course.check_at(1) < course.end]
    if any(course.checks_before(distance) for course in rolling):
        return None
    return min((math.ceil(course.check_at(FEW_CHECKS)) + 1 for course in rolling), default=None)


def _is_under_way(state: State) -> bool:
    with suppress(ValueError):
        swims = _swims(state)
        return bool(state[CLOCK]) and not _race(state, swims[_heat(state, len(swims))]).over
    return False


def _heat(state: State, swimmers: int) -> slice:
    first = min(state[HEAT], (swimmers - 1) // MAX_LANES) * MAX_LANES
    return slice(first, first + MAX_LANES)


def play_layout(ui: Screen) -> Content:
    state, view = ui.state, ui.attempt(_view)
    is_locked = _is_under_way(state)  # a change starts a new swim, and a tap may be a slip
    race, in_units = view.body or row(_start_again(ui)), "hexes"
    if state[UNITS] != "hexes":
        in_units += f" ({units(state).distance(state[DISTANCE])})"
    return (
        len(state[DONE]) == PLAY
        and tag("p.notice.good", tag("b", "You have finished the lesson!")),
        answer_html(view.answer),
        isinstance(view.answer, Report) and caveats_html(view.answer),
        tag("div.column.result.race", race, data_key="race", data_part=True),
        card(
            ui.control(DICE),
            is_locked
            and row(
                note("The settings below are locked during a swim."),
                ui.button("End this swim to change them", {CLOCK: 0, ROLLS: ()}, once=True),
            ),
            tag(
                "fieldset.setup.column",
                tag("div.levers", ui.control(WIND), ui.control(DISTANCE, after=in_units)),
                ui.control(SEED, after="The same code gives the same rolls."),
                who_swims(ui),
                disabled=is_locked,
            ),
        ),
    )


def _start_again(ui: Screen) -> Html:
    return ui.button("Start again", {SEED: following(ui.state[SEED])}, once=True)


def _view(ui: Screen) -> View:
    state, party = ui.state, members(ui.state)
    swims = _swims(state)
    heats = {
        place: f"Swimmers {first + 1} to {min(first + MAX_LANES, len(party))}"
        for place, first in enumerate(range(0, len(party), MAX_LANES))
    }
    racing = _heat(state, len(party))
    heat = racing.start // MAX_LANES
    names = names_of(party)
    race = _race(state, swims[racing])
    tallies, figure = _crowd(ui, swims, names)
    estimate = table_note(state[RULES], [member.strength for member in party])
    lanes = [
        _lane(own, name, race.clock, units(state))
        for own, name in zip(race.lanes, names[racing], strict=True)
    ]
    body = (
        _steps(ui, race),
        _without_dice(ui, race),
        len(heats) > 1
        and row(
            ui.entry(Menu(HEAT.name, HEAT.label, heat, heats), lambda place: {HEAT: place}),
            note(f"There are {MAX_LANES} lanes, so this party swims in heats."),
        ),
        tag("div.picture", lanes, legend()),
        tallies,
        estimate and workings_html(ui, Report("", workings=(estimate,))),
    )
    report = race_report(race, names[racing], (*party.warnings, *map(grease_note, party)))
    subject = f"{capital(described(swims[min(state[PLOTTED], len(swims) - 1)]))}." if figure else ""
    return View(
        report, body, figure, subject, result=lambda: tuple(swims) if swims[1:] else swims[0]
    )


def _race(state: State, swims: Sequence[Swim]) -> Race:
    rolls = state[ROLLS] or ((),) * len(swims)
    if len(rolls) != len(swims):
        raise ValueError(MISFIT)
    lanes = (Lane(each, state[DISTANCE], own) for each, own in zip(swims, rolls, strict=True))
    return Race(tuple(lanes), state[CLOCK])


def _without_dice(ui: Screen, race: Race) -> Content:
    if any(each.rolls or each.rolling.due for each in race.lanes):
        return None
    return any(each.play.arrived for each in race.lanes) and note(
        "There are no dice to roll: nobody meets a check that they could fail in this distance."
    )


def _kept(race: Race) -> Changes:
    return {CLOCK: race.clock, ROLLS: [each.rolls for each in race.lanes]}


def _steps(ui: Screen, race: Race) -> Content:
    is_typed = ui.state[DICE] == "typed"
    seed = None if is_typed else int(ui.state[SEED])
    waits = race.over or (is_typed and race.due is not None)

    def step(take: Callable[[Race, int | None], Race]) -> Callable[[], Changes] | None:
        return None if waits else lambda: _kept(take(race, seed))

    undo = (lambda: _kept(race.unrolled())) if any(each.rolls for each in race.lanes) else None
    return (
        row(
            ui.button("Swim to the next check", step(Race.to_next_check), look="primary"),
            ui.button("Swim one round", step(Race.a_round_on)),
            _start_again(ui),
        ),
        is_typed and row(_roll_box(ui, race), ui.button("Undo the last roll", undo, once=True)),
    )


def _roll_box(ui: Screen, race: Race) -> Html:
    """What is typed here is used at once or never: each moment of each swim has its own box."""

    def rolled(text: str) -> Changes | None:
        if not text.strip():
            return None
        if race.due is None:
            return {SAID: "Nobody has to roll just now, so that roll wasn't used."}
        return _kept(race.rolled(race.due, text))

    label = "The die shows" if ui.state[RULES]["checks.dice"] == 1 else "The dice add up to"
    name = f"roll {ui.state[SEED]} {race.clock}"
    return ui.entry(TextBox(name, label, "", hint="then Enter"), rolled)


def _lane(own: Lane, name: str, clock: float, scale: Units) -> Html:
    attempt, place, stretch = own.swim, own.position(clock), Stretch(0, own.distance)
    mood, sign = attempt.course.pace_at(place), str(own.rolls[-1]) if own.rolls else ""
    if own.must_roll(clock):
        sign = "?"
    elif own.has_stopped(clock) and own.play.arrived:
        mood, sign = "ashore", ""
    elif own.has_stopped(clock):
        mood = "sunk" if own.rolling.failed or attempt.sinks else "treading"
    kind = "b.d20.is-failed" if own.rolling.failed else "b.d20"
    die = sign and tag(kind, sign, data_key=f"{len(own.rolls)}")
    swimmer = rider(stretch.share(place), sailor(mood, attempt), die)
    title = tag("b", name), tag("span", lane_status(own, clock, scale))
    return lane(title, attempt.course, stretch, swimmer, look="shored")


def _crowd(
    ui: Screen, swims: Sequence[Swim], names: Sequence[str]
) -> tuple[Content, Figure | None]:
    state = ui.state
    most = min(MAX_CROWD, MAX_SENT // len(swims) // BATCH * BATCH)
    count, seed = min(state[CROWD], most), int(state[SEED])
    label = f"Try this swim {BATCH:,} {'more times' if count else 'times'}"
    if len(swims) > 1:
        label += " of each"
    send = ui.button(label, {CROWD: min(count + BATCH, most)} if count < most else None)
    if not count:
        return row(send), None

    def tally(place: int) -> Html:
        chance = swims[place].chance_at(state[DISTANCE])
        home = arrivals(swims[place], state[DISTANCE], count, seed + place)
        words = f"{home:,} of {count:,} arrive. The exact chance is {chance_text(chance)}."
        return amount_bar(names[place], home / count, words)

    plotted = min(state[PLOTTED], len(swims) - 1)
    figure = crowd(swims[plotted], count=count, seed=seed + plotted, units=state[UNITS])
    whose = Menu(PLOTTED.name, PLOTTED.label, plotted, dict(enumerate(names)))
    return (
        row(send),
        tag("div.tallies", map(tally, range(len(swims))), tabindex=0),
        len(swims) > 1 and row(ui.entry(whose, lambda place: {PLOTTED: place})),
        ui.plot(figure),
    ), figure
