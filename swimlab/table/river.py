"""A river: where each swimmer lands or why they don't, in words and from above."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers import party_plots
from swimlab.answers.currents import (
    Crossing,
    River,
    bank_words,
    crossing_of,
    crossing_report,
    flow_words,
)
from swimlab.answers.drawing import ALERT, MAIN, OTHER, STAGE_STYLES, Figure, Trace, axis
from swimlab.answers.party import Cast, pace_words, some_of
from swimlab.answers.party_plots import MAX_DRAWN, Label, Point, paths, points, short
from swimlab.answers.report import Member, Report, claim
from swimlab.answers.sentences import NOTHING_TO_SWIM, range_words
from swimlab.core.odds import Fate, exceeds
from swimlab.core.parameters import PACES
from swimlab.core.playing import all_of, runs_before
from swimlab.core.rules import units_of
from swimlab.core.swimmer import names_of
from swimlab.core.wind import in_wind
from swimlab.table.river_plan import Plan, as_told, orders, plan_words, walk_upstream
from swimlab.words.chances import chance_text
from swimlab.words.measures import read_length
from swimlab.words.units import Units

LABELS_ACROSS, LABELS_HIGH = 6, 4  # as many names as fit on a phone. A tap gives any other
LINES_OVER_WATER = 9
Named = Sequence[tuple[str, Point]]


def river_report(
    cast: Cast, plans: Sequence[Plan], chosen: Sequence[Crossing] | None, flow: str = ""
) -> Report:
    """Report on crossings that were `chosen`, or with None on everyone's following their plan.
    `flow` is the current as the reader gave it, such as "2 knots"."""
    units, crossings = cast.units, chosen or [plan.crossing for plan in plans]
    water = crossings[0].river
    chances, better = [crossing.chance for crossing in crossings], better_plans(plans, crossings)

    def member(place: int) -> Member:
        plan, advice = plans[place], ""
        crossing = chosen[place] if chosen else as_told(plan, units)
        if place in better or (not plan.chance and crossing.swim.swimmer.can_swim):
            advice = plan_words(plan, units)
        elif crossing.chance and crossing.swum and not chosen:
            advice = claim("orders", "{orders}", orders=orders(plan, crossing, units))
        report = replace(crossing_report(crossing, units, _doubt(cast, crossing)), advice=advice)
        return cast.member(place, crossing.chance, crossing.rounds, report)

    def together() -> Report:
        if water.is_no_swim:
            return Report(NOTHING_TO_SWIM)
        sinks = [crossing.swim.sinks for crossing in crossings]
        saved = [
            name
            for name, plan, chance in zip(cast.names, plans, chances, strict=True)
            if not chance and (plan.chance or walk_upstream(plan, units))
        ]
        whole = cast.together(chances, sinks, "get across" if water.width else "get there", saved)
        return replace(whole, advice=_gain(cast, plans, better)) if better else whole

    wind = crossings[0].swim.wind
    setting = _setting(plans[0].river, flow, wind, chosen[0] if chosen else None, units)
    return cast.report(cast.by_danger(chances), member, together, setting)


def _doubt(cast: Cast, crossing: Crossing) -> str:
    """Speed moves the checks. Where the drift matters it moves more, and no range is of use."""
    attempt, (width, current, landing, hazard) = crossing.swim, crossing.river
    if attempt.sinks or attempt.helpless or crossing.river.is_no_swim:
        return ""
    if not current and crossing.fate is Fate.SWEPT_AWAY:
        return ""
    if current and (landing is not None or crossing.fate is Fate.SWEPT_AWAY):
        return cast.speed_warning(attempt.swimmer)
    if current and hazard is not None:
        slowest = float(attempt.bounds[0].rounds(width))
        if exceeds(current * max(slowest, crossing.rounds), hazard):
            return cast.speed_warning(attempt.swimmer)
    return range_words(*attempt.chance_range(math.hypot(width, landing or 0)))


def better_plans(plans: Sequence[Plan], chosen: Sequence[Crossing]) -> dict[int, Plan]:
    """Give the plans that beat what was chosen, by their members' places in the party."""
    pairs = enumerate(zip(plans, chosen, strict=True))
    return {place: plan for place, (plan, now) in pairs if exceeds(plan.chance, now.chance)}


def _gain(cast: Cast, plans: Sequence[Plan], better: Iterable[int]) -> str:
    chances = [plan.chance for plan in plans]
    words = "{helped} should follow the plan beside their name. "
    words += "The chance that {who} makes it is then {chance}."
    if not all(chances):
        words += " The others can't make it from here as they are."
    return claim(
        "by plan",
        words,
        helped=some_of([cast.names[place] for place in better]),
        who=cast.everyone_with(chances),
        chance=chance_text(all_of(filter(None, chances))),
    )


def _setting(water: River, flow: str, wind: int, chosen: Crossing | None, units: Units) -> str:
    if water.width or water.landing is None:
        parts = [f"crossing a river {units.distance(water.width)} wide"]
    else:
        parts = [f"swimming {bank_words(water.landing, units)}"]
    in_hexes = flow_words(water.current, replace(units, system="hexes"))
    flow = flow or flow_words(water.current, units)
    if flow != in_hexes:
        flow += f" ({in_hexes})"
    parts += [f"with a current of {flow}" if water.current else "with no current", in_wind(wind)]
    if water.hazard is not None:
        parts.append(f"with a hazard {units.distance(water.hazard)} downstream")
    if chosen is None:
        return ", ".join([*parts, "aiming as safely as they can from where they stand"])
    if water.width and chosen.landing is None:
        parts.append("heading straight over")
    elif water.width:
        parts.append(f"aiming to land {bank_words(chosen.landing or 0, units)}")
    return ", ".join([*parts, *pace_words(chosen.swim)])


def river(
    crossing: Crossing | Sequence[Crossing],
    *,
    hazard: float | str | None = None,
    units: str = "hexes",
    plans: Plan | Sequence[Plan] | None = None,
) -> Figure:
    """Map a river from above: each path with its stages and checks, the hazard, and any `plans`.

    >>> lost = sl.cross(sl.swim(sl.Swimmer(10, 10)), width=26, current=4, hazard=12)
    >>> [trace.name for trace in sl.plots.river(lost).data]
    ['Water', 'Hazard', 'Sprint', 'Start', 'Swept away']
    """
    everyone = party_plots.everyone_in(crossing, Crossing, "sl.cross(swim, width=20, current=2)")
    advised = [] if plans is None else party_plots.everyone_in(plans, Plan, "sl.safest_plan(...)")
    shown = [_with_hazard(each, hazard) for each in everyone[:MAX_DRAWN]]
    first, names = shown[0], names_of(tuple(each.swim.swimmer for each in shown))
    scale = units_of(first.swim.rules, units)
    k, width = scale.per_hex, first.width * scale.per_hex
    routes = [_route(each, k) for each in shown]
    # Along the stream, every plan follows the same line.
    better = [_route(plan.crossing, k) for plan in advised[:MAX_DRAWN] if plan.chance and width]
    checks, note = _checks(shown, k)
    ends = list(zip(names, shown, (route[-1] for route in routes), strict=True))
    landed = [(name, end) for name, each, end in ends if each.fate is Fate.ARRIVES and each.swum]
    swept = [(name, end) for name, each, end in ends if each.rounds_to_hazard < math.inf]
    missed = [((c.landing or 0) * k, width) for c in shown if c.fate is Fate.OUT_OF_REACH][:1]

    line = [] if first.hazard is None else [first.hazard * k]
    downstream = [x for route in [*routes, *better, missed] for x, _ in route] + line
    up, down = (end and draw.round_up(end) for end in (-min(downstream), max(downstream)))
    # Round ends hold the axes still while the river is edited, and they are slow to draw again.
    near, far = (0, draw.round_up(width)) if width else (-1, 1)
    banks = near, width or far
    pad = 0.1 * (up + down or max(far, k))
    is_named = len(shown) > 1
    span = -up - pad, down + (2 * pad if is_named and swept else pad)
    traces = [
        draw.band("Water", span, banks, STAGE_STYLES["sustained"][0], legend=False),
        *(draw.line("Hazard", [x, x], banks, ALERT, width=5) for x in line),
        *_stages(shown, routes),
        *paths("Safest plan", better, MAIN, "solid", width=2),
        *points("Constitution check", checks, ALERT, "x", size=7),
        *points("Start", [(0, 0)], OTHER),
        *_ends("Landing", landed, MAIN, "star"),
        *_ends("Swept away", swept, ALERT, "diamond"),
        *points("Out of reach", missed, ALERT, "x-open"),
        *([_names(landed, swept, span, banks)] if is_named else []),
    ]
    across = [near - 0.06 * (far - near), far + (0.42 if is_named else 0.08) * (far - near)]
    flow = "flowing left to right" if first.current else "with no current"
    return draw.figure(
        f"The water from above, {flow}{party_plots.cut_note(everyone)}{note}",
        traces,
        axis(f"Downstream ({scale.system})", range=span),
        axis(f"Across ({scale.system})", range=across, visible=bool(width)),
    )


def _with_hazard(crossing: Crossing, hazard: float | str | None) -> Crossing:
    if hazard is None:
        return crossing
    line = read_length(hazard, "Hazard", units_of(crossing.swim.rules, "hexes"))
    return crossing_of(crossing.swim, crossing.river._replace(hazard=line))


def _ends(title: str, named: Named, colour: str, symbol: str) -> list[Trace]:
    """Mark where paths end. Each mark gives its swimmer's name to a pointer or a tap."""
    hover = Trace(
        meta=[f"{title}: {name}" for name, _ in named],
        text=[draw.text(name) for name, _ in named],
        hovertemplate="%{text}<br>%{x:,.4~r}, %{y:,.3~r}<extra></extra>",
    )
    marks = points(title, [end for _, end in named], colour, symbol, size=15)
    return [trace | hover for trace in marks]


def _route(crossing: Crossing, per_hex: float) -> list[Point]:
    """Give the corners of a path, as far as the hazard."""
    corners, lost = crossing.corners(), crossing.rounds_to_hazard
    if lost < math.inf:
        times, _, across = zip(*corners, strict=True)
        # With no path, they get as far over as their swim goes, and the current does the rest.
        over = np.interp(lost, times, across)
        if not crossing.possible:
            over = crossing.swim.course.distance_after(lost)
        corners = [corner for corner in corners if corner[0] < lost or not corner[0]]
        corners.append((lost, crossing.hazard or 0, float(over)))
    return [(down * per_hex, over * per_hex) for _, down, over in corners]


def _stages(crossings: Sequence[Crossing], routes: Sequence[list[Point]]) -> list[Trace]:
    parts: dict[str, list[Sequence[Point]]] = {pace: [] for pace in (*PACES, "adrift")}
    for crossing, route in zip(crossings, routes, strict=True):
        paces = [stage.pace for stage in crossing.swim.stages] if crossing.possible else ["adrift"]
        for pace, part in zip(paces, pairwise(route), strict=False):
            parts[pace].append(part)
    return party_plots.stage_paths(parts)


def _checks(crossings: Sequence[Crossing], per_hex: float) -> tuple[list[Point], str]:
    """Give the checks of those who arrive, and a note if some are left out."""
    arriving = [each for each in crossings if each.fate is Fate.ARRIVES and each.chance < 1]
    runs = [runs_before(c.swim.course, c.swum) for c in arriving]
    places, note = party_plots.shown_checks(runs)
    found: list[Point] = []
    for crossing, swum in zip(arriving, places, strict=True):
        down, over = crossing.position(swum)
        found += zip((down * per_hex).tolist(), (over * per_hex).tolist(), strict=True)
    return found, note


def _names(landed: Named, swept: Named, span: Point, banks: Point) -> Trace:
    """Name each landing over its mark, on the lowest line with room, and the swept beside them."""
    room, ends = (span[1] - span[0]) / LABELS_ACROSS, [-math.inf] * LABELS_HIGH
    words: list[Label] = []
    for name, (x, _) in sorted(landed, key=lambda each: each[1]):
        if free := [line for line, end in enumerate(ends) if x - end > room]:
            ends[free[0]] = x
            lines = [short(name, 8), *"\N{NO-BREAK SPACE}" * free[0]]
            words.append(((x, banks[1]), lines, "top center"))
    height = -math.inf
    for name, (x, y) in sorted(swept, key=lambda each: each[1]):
        height = max(y, height + (banks[1] - banks[0]) / LINES_OVER_WATER)
        words.append(((x, height), [short(name, 8)], "middle right"))
    return party_plots.labels(words, clearance=18)
