"""Where each goal holds, over the values of two numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from textwrap import shorten
from typing import Protocol

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, Figure, Trace, axis
from swimlab.core.parameters import Reading
from swimlab.core.rules import Rules, or_default
from swimlab.tune.bounds import Flags, Whole
from swimlab.tune.fit import read_ranges
from swimlab.tune.goal_words import told_apart
from swimlab.tune.goals import Goal, as_goals
from swimlab.tune.ranges import COLUMNS, Floats, SearchRange, turned
from swimlab.tune.search import Boxes, region
from swimlab.words.numbers import amount

LEAST_MARGIN = 6  # steps
LONGEST_NAME = 60
HEIGHT = 340  # even on a phone, or the upright axis loses its name
BORDERS = ("#3D9BDB", "#E69F00", "#CC79A7", "#8E6BD9", "#A6763C", OTHER)  # green is for all
DEEPEST_SHADE = 0.6  # shared out among the goals
INERT = Trace(hoverinfo="skip", hovertemplate=None)
Path = list[float | None]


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
        name = "The fit" if found.met else "The closest draft"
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
    return draw.figure(title, traces + marks, *axes, height=HEIGHT)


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
