"""An author's plots: a draft against its baseline, what matters, and where each goal holds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from textwrap import shorten
from typing import Protocol

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.answers.real_swims import speeds_side_by_side
from swimlab.core.odds import MAX_CHECKS_SHOWN
from swimlab.core.parameters import ALL_SCORES, PACES, Reading
from swimlab.core.people import DICE, PEOPLE, average
from swimlab.core.rules import Numbers, Rules, or_default, units_of
from swimlab.tune.bounds import Flags, Whole
from swimlab.tune.fit import read_ranges
from swimlab.tune.goals import Goal, as_goals, distance_text, told_apart
from swimlab.tune.ranges import COLUMNS, Floats, SearchRange, turned
from swimlab.tune.search import Boxes, region
from swimlab.tune.what_matters import Influence
from swimlab.words.numbers import amount
from swimlab.words.text import capital

POINTS = 160
GOAL = "#3D9BDB"
STYLES = {"Before": (OTHER, "dash"), "Draft": (MAIN, "solid")}
MOVES = {
    "raise": ("If raised", "#3D9BDB"),
    "lower": ("If lowered", "#E69F00"),
    "switch": ("With another option", "#CC79A7"),
}
SOURCES = {
    "stated": ("A speed given in the 2015 rule", "#3D9BDB"),
    "assumed": ("A speed that we estimated", "#E69F00"),
    "yours": ("A speed that you set", MAIN),
}

# The map of where each goal holds
LEAST_MARGIN = 6  # steps
LONGEST_NAME = 60
MAP_HEIGHT = 340  # even on a phone, or the upright axis loses its name
BORDERS = ("#3D9BDB", "#E69F00", "#CC79A7", "#8E6BD9", "#A6763C", OTHER)  # green is for all
DEEPEST_SHADE = 0.6  # shared out among the goals
INERT = Trace(hoverinfo="skip", hovertemplate=None)
Path = list[float | None]


def population(draft: Rules, baseline: Rules, goal: Goal) -> Figure:
    """Plot a goal's chance against distance, under the draft and the baseline.

    The axis is in the goal's own units. A question about a crowd is drawn for both kinds of dice.
    """
    distance, pair = goal.distance, _under_each(goal, draft, baseline)
    far = 1.05 * max(distance, *(_tail(known, numbers) for known, numbers in pair)) or 1
    traces = []
    for (known, numbers), (name, (colour, dash)) in zip(pair, STYLES.items(), strict=True):
        x, chances = _curve(known, numbers, far)
        if goal.swimmer or goal.bounds:
            traces.append(draw.line(name, x, 100 * goal.mean(chances), colour, dash))
            traces[-1]["line"]["shape"] = "vh" if goal.swimmer else "linear"
            continue
        for dice in DICE:
            dash, width = ("solid", 3) if dice == goal.dice else ("dot", 1.5)
            y = 100 * average(chances, dice)
            traces.append(draw.line(f"{name}, {PEOPLE[dice]}", x, y, colour, dash, width=width))
    if goal.bounds:
        wanted = [100 * (goal.at_least or 0), 100 * (1 if goal.at_most is None else goal.at_most)]
        ends = {"symbol": "line-ew-open", "size": 12, "color": GOAL}
        bracket = draw.line("What the goal asks for", [distance] * 2, wanted, GOAL, width=4)
        traces.append(bracket | {"mode": "lines+markers", "marker": ends})
    here = [distance], [100 * float(goal.chance(Numbers(draft)))]
    mark = f"The chance at {distance_text(goal)}"
    title = (
        f"How many {PEOPLE[goal.dice]} get there" if goal.dice else "The chance of getting there"
    )
    return draw.figure(
        title,
        [*traces, draw.marks(mark, *here, ALERT, "star", size=14)],
        axis(f"Distance ({goal.units})", range=[0, far]),
        axis("Make it this far", **PERCENT),
    )


def _under_each(goal: Goal, draft: Rules, baseline: Rules) -> list[tuple[Goal, Numbers]]:
    """A modifier that only the draft has does nothing under the baseline."""
    return [(goal.known_to(baseline), Numbers(baseline)), (goal, Numbers(draft))]


def _tail(goal: Goal, numbers: Numbers) -> float:
    """Give the distance by which even the best of the goal's swimmers has little hope."""
    course = goal.course(numbers)
    ends = course.reach(0.05)
    hexes = np.max(np.where(np.isfinite(ends), ends, course.exhausted.start))
    return float(hexes * units_of(numbers.rules, goal.units).per_hex)


def _curve(goal: Goal, numbers: Numbers, far: float) -> tuple[Floats, Floats]:
    """Give some distances, and each swimmer's chance at them."""
    course, per_hex = goal.course(numbers), units_of(numbers.rules, goal.units).per_hex
    x = np.union1d(np.linspace(0, far, POINTS), goal.distance)
    if goal.swimmer:
        # A chance holds up to and at a check, so each step ends on the point that has its value.
        count = min(course.checks_before(far / per_hex).item(), MAX_CHECKS_SHOWN)
        drops = np.append(course.check_at(np.arange(1, count + 1)), course.end) * per_hex
        x = np.union1d(x, drops[drops < far])
    return x, course.chance(x[:, None, None] / per_hex)


def gains(draft: Rules, baseline: Rules, goal: Goal) -> Figure:
    """Map the change in chance at every pair of scores, in a goal's water and with its load."""
    before, after = (
        known.course(numbers, strengths=ALL_SCORES, constitutions=ALL_SCORES).chance(
            goal.hexes(numbers)
        )
        for known, numbers in _under_each(goal, draft, baseline)
    )
    change = 100 * (after - before)
    scale = [[0, ALERT], [0.5, "rgba(138,143,152,0.15)"], [1, "#0072B2"]]
    moved = np.abs(change).max()
    most = max(float(moved), 1)
    name = "Change in chance (percentage points)"
    traces = [draw.heatmap(name, ALL_SCORES, change, colorscale=scale, zmin=-most, zmax=most)]
    if who := goal.swimmer:
        traces.append(draw.marks("This swimmer", [who.strength], [who.constitution], MAIN, "star"))
    title = "Whose chance rises (blue) or falls (orange)" if moved else "Nobody gains or loses here"
    return draw.figure(title, traces, axis("Strength"), axis("Constitution"))


def bars(name: str, colour: str, spans: Sequence[tuple[str, float, float, str]]) -> Trace:
    """Draw a bar for each (row, from, to, what to say of it)."""
    rows, starts, ends, remarks = map(list, zip(*spans, strict=True))
    return {
        "type": "bar",
        "orientation": "h",
        "name": name,
        "y": rows,
        "base": starts,
        "x": np.subtract(ends, starts).tolist(),
        "marker": {"color": colour},
        "showlegend": True,
        "customdata": list(zip(remarks, ends, strict=True)),
        "hovertemplate": "%{customdata[0]}: %{customdata[1]:.3~r}<extra></extra>",
    }


def named_rows(names: Sequence[str]) -> draw.Settings:
    return axis("", type="category", categoryarray=names[::-1], automargin=True, ticksuffix=" ")


def influence(found: Sequence[Influence], *, answer: str = "Answer", scale: float = 1) -> Figure:
    """Chart what `what_matters` gives. `answer` names the axis, and `scale` multiplies it.

    Each row names its value today, and its bars run to where raising and lowering it would lead.

    >>> sl.plots.influence(sl.what_matters(distance=460), scale=100).layout.title.text
    'The longer the bar, the more that number matters'
    """
    rows = {f"{draw.text(i.title)}<br>(now {draw.text(i.value_text)})": i for i in found if i.swing}
    traces = []
    for way, style in MOVES.items():
        if spans := [
            (row, scale * each.today, scale * move.answer, f"At {move.value_text}")
            for row, each in rows.items()
            for move in each.moves
            if move.way == way
        ]:
            traces.append(bars(*style, spans))
    if rows:
        today = draw.line("Now", [scale * found[0].today] * len(rows), [*rows], MAIN)
        ticks = {"symbol": "line-ns-open", "size": 34, "color": MAIN, "line": {"width": 2.5}}
        traces.append(today | {"mode": "lines+markers", "marker": ticks})
    return draw.figure(
        "The longer the bar, the more that number matters" if rows else "No number changes this",
        traces,
        axis(draw.text(answer)),
        named_rows([*rows]),
        height=90 + 38 * len(rows),
    )


def speed_preview(proposed: Rules, present: Rules, *, given: Iterable[int]) -> Figure:
    """Set a proposed speed table over the present one. The `given` strengths' rows are marks."""
    rows, new, traces = np.array(sorted(given), dtype=int), Numbers(proposed), []
    for pace, (colour, dash) in STAGE_STYLES.items():
        old, is_first = Numbers(present).speed(pace, ALL_SCORES), pace == PACES[0]
        name = "The speeds now" if is_first else f"The speeds now, {pace}"
        marks = draw.marks(f"{capital(pace)}, given", rows, new.speed(pace, rows), colour, size=9)
        traces += [
            draw.line(name, ALL_SCORES, old, OTHER, width=1, legend=is_first),
            draw.line(capital(pace), ALL_SCORES, new.speed(pace, ALL_SCORES), colour, dash),
            marks | {"showlegend": False},
        ]
    speed = axis("Speed (hexes a round)", rangemode="tozero")
    return draw.figure("The new speeds: the dots are your rows", traces, axis("Strength"), speed)


def real_speeds(rules: Rules | None = None, *, units: str = "metres") -> Figure:
    """Chart the rule's speeds beside real swimmers'.

    >>> sl.plots.real_speeds(units="feet").layout.xaxis.title.text
    'Feet a round'
    """
    rules = or_default(rules)
    told = units_of(rules, units)
    scale = told.per_speed / units_of(rules, "metres").per_speed
    speeds = speeds_side_by_side(rules)
    traces = [
        bars(
            *SOURCES.get(label, (capital(label), OTHER)),
            [(name, 0.0, scale * speed, name) for name, speed, kind in speeds if kind == label],
        )
        for label in dict.fromkeys(label for *_, label in speeds)
    ]
    return draw.figure(
        "Swimming speeds: this rule, real swimmers and D&D 5e",
        traces,
        axis(capital(told.speed_name)),
        named_rows([name for name, *_ in speeds]),
        height=90 + 24 * len(speeds),
        barmode="overlay",
    )


class Found(Protocol):
    """As much of a `Fit` as the map needs."""

    @property
    def rules(self) -> Rules: ...
    @property
    def met(self) -> bool: ...


def goal_regions(
    goals: Iterable[Goal],
    *,
    keys: Iterable[str],
    rules: Rules | None = None,
    found: Found | None = None,
) -> Figure:
    """Map where each goal holds as two numbers move, with the draft and what a fit `found`.

    The window holds both with room to spare, and is exact at every step of the two numbers.
    Each goal has a border, and is shaded on the side where it is missed.

    >>> goal = Goal(distance=460, at_least=0.5)
    >>> drawn = goal_regions([goal], keys=["endurance.sustained", "checks.rounds"])
    >>> drawn["layout"]["title"]["text"]
    'No values here meet the goal'
    """
    rules, goals = or_default(rules), as_goals(goals)
    ranges = _two_numbers(keys, rules)
    if not goals:
        raise ValueError("There is nothing to map yet: add a goal.")
    answer = [_fitted(each, rules, found) for each in ranges]
    across, up = (_window(each, at) for each, at in zip(ranges, answer, strict=True))
    window = Boxes.unjudged(np.array([[across[0], up[0]]]), np.array([[across[-1], up[-1]]]))
    holds = [region(goal, ranges, rules, window) for goal in goals]
    x, y = _edges(ranges[0].positions[across]), _edges(ranges[1].positions[up])
    names = [
        shorten(name, LONGEST_NAME, placeholder="…") for name in told_apart(goals, rules.modifiers)
    ]
    overlap = np.all(holds, axis=0)

    shade = draw.tint(OTHER, min(DEEPEST_SHADE / len(goals), 0.2))
    traces = [
        _area(f"{name}, missed", ~grid, x, y, shade)
        for name, grid in zip(names, holds, strict=True)
        if not grid.all()
    ]
    if overlap.any():
        traces.append(_area("Every goal is met", overlap, x, y, draw.tint(MAIN, 0.85)))
    colours = cycle(BORDERS)
    for name, grid in zip(names, holds, strict=True):
        if grid.any() and not grid.all():
            traces.append(_border(name, grid, x, y, next(colours), 1.5))
        else:
            note = "met all over this map" if grid.all() else "met nowhere on this map"
            traces.append(draw.line(f"{name} ({note})", [None], [None], OTHER, width=0) | INERT)
    if overlap.any() and not overlap.all():  # over the borders, which would hide a thin one
        traces.append(_border("The green's edge", overlap, x, y, MAIN, 3) | {"showlegend": False})
    here = [[float(each.today)] for each in ranges]
    marks = [draw.marks("This draft", here[0], here[1], ALERT, "circle", size=12)]
    if found is not None and answer != [float(each.today) for each in ranges]:
        name = "Suggested numbers" if found.met else "The closest draft"
        marks.append(draw.marks(name, answer[:1], answer[1:], "#F0E442", "star", size=17))
    for mark in marks:
        mark["marker"]["line"] = {"color": "#222222", "width": 1}
    if found is not None and found.met:  # its mark may hide all the green round it
        marks[-1]["marker"]["line"] = {"color": MAIN, "width": 2.5}
    what = "every goal" if goals[1:] else "the goal"
    title = f"The green values meet {what}" if overlap.any() else f"No values here meet {what}"
    if goals[1:] and not overlap.all():
        title += ". Darker grey misses more goals"
    axes = _axis(ranges[0], x), _axis(ranges[1], y)
    return draw.figure(title, traces + marks, *axes, height=MAP_HEIGHT)


def draft_at(x: float, y: float, *, keys: Iterable[str], rules: Rules | None = None) -> Rules:
    """Give the draft at a point of `goal_regions`, for the same keys and rules."""
    rules = or_default(rules)
    ranges = _two_numbers(keys, rules)
    point = amount(x, "x", signed=True), amount(y, "y", signed=True)
    return turned(rules, ranges, list(map(_nearest, ranges, point)))


def _two_numbers(keys: Iterable[str], rules: Rules) -> list[SearchRange]:
    ranges = read_ranges(keys, rules)
    if len(ranges) != 2 or any(isinstance(each.declared, Reading) for each in ranges):
        raise ValueError(
            "The map needs exactly two numbers. A choice between options can't be one."
        )
    return [each.widened() for each in ranges]


def _nearest(along: SearchRange, position: float) -> int:
    return int(np.abs(along.positions - position).argmin())


def _fitted(along: SearchRange, rules: Rules, found: Found | None) -> float:
    """Place a fit's answer. The draft may have moved since, so a scale is measured afresh."""
    if found is None:
        return float(along.today)
    if along.key not in COLUMNS:
        return float(found.rules[along.key])
    cell = along.key.replace(".", ".10.")
    return float(found.rules[cell] / rules[cell])


def _window(along: SearchRange, answer: float) -> Whole:
    """Pick the positions to show, always with today's and the answer's among them."""
    first, last = sorted((along.home, _nearest(along, answer)))
    near_today = np.abs(along.positions / (float(along.today) or np.inf) - 1) <= 0.5
    margin = max(LEAST_MARGIN, (last - first) * 3 // 4, int(near_today.sum()) // 2)
    low, high = max(first - margin, 0), min(last + margin, len(along.positions) - 1)
    return np.arange(low, high + 1)


def _edges(centres: Floats) -> Floats:
    padded = np.concatenate(
        [[2 * centres[0] - centres[1]], centres, [2 * centres[-1] - centres[-2]]]
    )
    edges: Floats = (padded[1:] + padded[:-1]) / 2
    return edges


def _axis(along: SearchRange, edges: Floats) -> dict[str, object]:
    unit = "times the speed now" if along.key in COLUMNS else getattr(along.declared, "unit", "")
    ends = edges[[0, -1]].tolist()
    return axis(draw.text(f"{along.title} ({unit})"), range=ends, showgrid=False)


def _area(name: str, cells: Flags, x: Floats, y: Floats, colour: str) -> Trace:
    changes = np.flatnonzero(np.diff(cells, axis=0).any(axis=1)) + 1  # like rows make one strip
    firsts = np.append(0, changes)
    y = y[np.append(firsts, len(cells))]
    strips = [
        ([x[a], x[b], x[b], x[a]], [y[row], y[row], y[row + 1], y[row + 1]])
        for row, a, b in _runs(cells[firsts])
    ]
    outline = draw.line(name, *_joined(strips), OTHER, width=0, legend=False)
    return outline | Trace(fill="toself", fillcolor=colour) | INERT


def _border(name: str, cells: Flags, x: Floats, y: Floats, colour: str, width: float) -> Trace:
    sides = [([x[a], x[b]], [y[row + 1]] * 2) for row, a, b in _runs(np.diff(cells, axis=0))]
    sides += [([x[at + 1]] * 2, [y[a], y[b]]) for at, a, b in _runs(np.diff(cells, axis=1).T)]
    return draw.line(name, *_joined(sides), colour, width=width) | INERT


def _runs(grid: Flags) -> Iterator[tuple[int, int, int]]:
    """Give the row, the start and the stop of each run of true cells."""
    rows, ends = np.nonzero(np.diff(grid, prepend=False, append=False))
    return zip(rows[::2].tolist(), ends[::2].tolist(), ends[1::2].tolist(), strict=True)


def _joined(shapes: Sequence[tuple[list[float], list[float]]]) -> tuple[Path, Path]:
    """Put many shapes in one trace, with a gap after each."""
    across, up = (
        [at for shape in shapes for at in (*map(float, shape[side]), None)] for side in (0, 1)
    )
    return across, up
