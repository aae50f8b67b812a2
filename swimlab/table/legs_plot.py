"""The plot of a swim in legs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice

from swimlab.answers import drawing as draw
from swimlab.answers import party_plots
from swimlab.answers.drawing import ALERT, MAIN, OTHER, Figure, Trace, axis
from swimlab.answers.party_plots import MAX_DRAWN, Label, Point, paths, points, short
from swimlab.core.parameters import PACES
from swimlab.core.rules import units_of
from swimlab.core.swimmer import names_of
from swimlab.core.wind import WINDS
from swimlab.table.legs_journey import Journey
from swimlab.words.chances import chance_text

LANE_PIXELS, FRAME_PIXELS = 42, 100
LETTERS_ACROSS = 42  # as many as fit across a plot on a phone
HOVER = ": %{x:,.4~r}<extra></extra>"
TICK = 0.2  # half a check's height, in lanes


def route(journey: Journey | Sequence[Journey], *, units: str = "hexes") -> Figure:
    """Draw a lane for each member, the most endangered on top, with stages, checks and rests.

    >>> trip = sl.journey(sl.Swimmer(12, 12), [sl.Leg(120), sl.Leg(120, wind=4)])
    >>> [trace.name for trace in sl.plots.route(trip).data]
    ['Legs', 'Constitution check', 'Sprint', 'Sustained pace', 'Exhausted', 'Labels']
    """
    everyone = party_plots.everyone_in(journey, Journey, "sl.journey(swimmer, legs)")
    legs = everyone[0].legs
    if any(trip.legs != legs for trip in everyone):
        raise ValueError("Journeys that are drawn together must have the same legs.")
    named = zip(names_of(tuple(trip.swimmer for trip in everyone)), everyone, strict=True)
    names, trips = zip(*sorted(named, key=lambda each: each[1].chance)[:MAX_DRAWN], strict=True)
    scale = units_of(everyone[0].rules, units)
    k, lanes = scale.per_hex, list(enumerate(trips))
    edges = list(accumulate((leg.distance * k for leg in legs), initial=0.0))
    far, top, bottom = draw.round_up_a_little(edges[-1] or 1), -1.35, len(trips) - 0.55

    checks, note = party_plots.shown_checks([trip.runs for trip in trips])
    ticks = [comb for lane, trip in lanes for comb in _combs(trip, checks[lane], lane, k)]
    rests = [
        (edges[number], lane)
        for lane, trip in lanes
        for number in range(1, trip.stopped_in or len(legs))
        if legs[number - 1].rest
    ]
    stops = [(trip.reached * k, lane) for lane, trip in lanes if trip.stopped_in]
    words: list[Label] = [
        ((0, lane - 0.08), [f"{short(name, 20)}: {chance_text(trip.chance)} chance"], "top right")
        for name, (lane, trip) in zip(names, lanes, strict=True)
        if trip.distance
    ]
    for number, (leg, start) in enumerate(zip(legs, edges, strict=False), start=1):
        room = LETTERS_ACROSS * leg.distance * k / far
        titles = f"{number}: {WINDS[leg.wind]}", str(number), ""
        title = next(title for title in titles if len(title) <= room)
        words.append(((start + leg.distance * k / 2, top + 0.25), [title], "middle center"))
    borders = [[(edge, top), (edge, bottom)] for edge in edges]
    traces = [
        *paths("Legs", borders, draw.tint(OTHER, 0.6), width=1, legend=False),
        *paths("Constitution check", ticks, ALERT, width=1.5),
        *_stages(trips, k),
        *points("Rest", rests, MAIN, "diamond", size=13),
        *points("Gets no farther", stops, ALERT, "x"),
    ]
    traces = [trace | {"hovertemplate": trace["name"] + HOVER} for trace in traces]
    return draw.figure(
        f"The route, leg by leg{party_plots.cut_note(everyone)}{note}",
        [*traces, party_plots.labels(words)],
        axis(f"Distance ({scale.system})", range=[-0.02 * far, 1.02 * far], showgrid=False),
        axis("", range=[bottom, top], visible=False, fixedrange=True),
        height=FRAME_PIXELS + LANE_PIXELS * max(len(trips), 2),
        margin={"l": 12, "r": 12, "t": 8, "b": 42},  # there is no y axis to make room for
    )


def _combs(trip: Journey, checks: list[float], lane: int, per_hex: float) -> Iterator[list[Point]]:
    """Draw each run of checks in one stroke, since the browser pays for each lift of the pen."""
    places = iter(checks)
    for run in (run for run in trip.runs if run.pass_chance < 1):
        teeth = list(islice(places, min(run.count, len(checks))))
        if teeth:
            yield [(at * per_hex, lane + up) for at in teeth for up in (0, -TICK, TICK, 0)]


def _stages(trips: Sequence[Journey], per_hex: float) -> list[Trace]:
    parts: dict[str, list[Sequence[Point]]] = {pace: [] for pace in PACES}
    for lane, trip in enumerate(trips):
        for pace, same in groupby(trip.stretches, lambda stretch: stretch.pace):
            swum = list(same)
            parts[pace].append([(swum[0].start * per_hex, lane), (swum[-1].end * per_hex, lane)])
    return party_plots.stage_paths(parts, width=4)
