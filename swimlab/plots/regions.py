"""Where each goal holds, over the values of two numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from swimlab.analysis.dials import COLUMNS, Dial, Floats, turned
from swimlab.analysis.fitting import read_dials
from swimlab.analysis.goals import Goal, read_goals
from swimlab.analysis.searching import Gauge, Whole
from swimlab.core.rules import Rules, or_default
from swimlab.core.tunables import Reading
from swimlab.plots import drawing as draw
from swimlab.plots.drawing import ALERT, MAIN, OTHER, Figure, Trace, axis
from swimlab.wording.numbers import amount

SAMPLES = 48  # along each axis
LEAST_MARGIN = 6  # steps
LONGEST_NAME = 60
HEIGHT = 340  # even on a phone, or the upright axis loses its name
HATCH_COLOURS = ("#3D9BDB", "#E69F00", "#CC79A7", OTHER, ALERT)  # green is for where all hold
HATCHES = ("/", "\\", "|", "-", ".", "x", "+")
Grid = NDArray[np.bool_]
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

    The window holds both with room to spare. Each cell is exact at its own values, but a wide
    window skips some of the steps between cells.

    >>> goal = Goal(distance=460, at_least=0.5)
    >>> drawn = goal_regions([goal], keys=["endurance.sustained", "checks.rounds"])
    >>> drawn["layout"]["xaxis"]["title"]["text"]
    'Sustained endurance (hexes a point)'
    """
    rules, goals = or_default(rules), read_goals(goals)
    dials = _two_numbers(keys, rules)
    if not goals:
        raise ValueError("There is nothing to map yet: add a goal.")
    answer = [_fitted(each, rules, found) for each in dials]
    across, up = (_window(each, at) for each, at in zip(dials, answer, strict=True))
    points = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    chances = [Gauge(g, dials, rules).chances(points).reshape(len(up), -1) for g in goals]
    holds = [goal.miss(grid) == 0 for goal, grid in zip(goals, chances, strict=True)]
    names = [_short(goal.title(rules)) for goal in goals]
    x, y = dials[0].positions[across], dials[1].positions[up]

    traces = [_cells(x, y, holds)]
    for place, (name, grid) in enumerate(zip(names, holds, strict=True)):
        traces += _region(name, place, grid, _edges(x), _edges(y))
    here = [[float(each.today)] for each in dials]
    marks = [draw.marks("This draft", here[0], here[1], ALERT, "circle", size=12)]
    if found and answer != [float(each.today) for each in dials]:
        name = "The fit" if found.met else "The nearest draft"
        marks.append(draw.marks(name, answer[:1], answer[1:], "#F0E442", "star", size=17))
    for mark in marks:
        mark["marker"]["line"] = {"color": "#222222", "width": 1}
    overlap = np.all(holds, axis=0).any()
    title = (
        "Every goal holds in the green"
        if overlap
        else "Each goal holds where it is hatched, but nowhere here do all"
    )
    return draw.figure(
        title,
        traces + marks,
        _axis(dials[0], x),
        _axis(dials[1], y),
        height=HEIGHT,
    )


def draft_at(x: float, y: float, *, keys: Iterable[str], rules: Rules | None = None) -> Rules:
    """Give the draft at a point of `goal_regions`, for the same keys and rules.

    >>> draft_at(28.2, 6, keys=["endurance.sustained", "checks.rounds"])
    Rules().changed({'endurance.sustained': '28'})
    """
    rules = or_default(rules)
    dials = _two_numbers(keys, rules)
    point = amount(x, "x", signed=True), amount(y, "y", signed=True)
    return turned(rules, dials, [_nearest(each, at) for each, at in zip(dials, point, strict=True)])


def _two_numbers(keys: Iterable[str], rules: Rules) -> list[Dial]:
    dials = read_dials(keys, rules)
    if len(dials) != 2 or any(isinstance(each.declared, Reading) for each in dials):
        raise ValueError("The map needs exactly two numbers, and a reading isn't one.")
    return dials


def _nearest(along: Dial, position: float) -> int:
    return int(np.abs(along.positions - position).argmin())


def _fitted(along: Dial, rules: Rules, found: Found | None) -> float:
    """Place a fit's answer. The draft may have moved since, so a scale is measured afresh."""
    if found is None:
        return float(along.today)
    if along.key not in COLUMNS:
        return float(found.rules[along.key])
    cell = along.key.replace(".", ".10.")
    return float(found.rules[cell] / rules[cell])


def _window(along: Dial, answer: float) -> Whole:
    """Pick the positions to show, always with today's and the answer's among them."""
    first, last = sorted((along.home, _nearest(along, answer)))
    near_today = np.abs(along.positions / (float(along.today) or np.inf) - 1) <= 0.5
    margin = max(LEAST_MARGIN, (last - first) * 3 // 4, int(near_today.sum()) // 2)
    low, high = max(first - margin, 0), min(last + margin, len(along.positions) - 1)
    stride = -(-(high - low + 1) // SAMPLES)
    return np.array(sorted({*range(low, high + 1, stride), first, last}))


def _edges(centres: Floats) -> Floats:
    padded = np.concatenate(
        [[2 * centres[0] - centres[1]], centres, [2 * centres[-1] - centres[-2]]]
    )
    edges: Floats = (padded[1:] + padded[:-1]) / 2
    return edges


def _axis(along: Dial, centres: Floats) -> dict[str, object]:
    unit = "× today's" if along.key in COLUMNS else getattr(along.declared, "unit", "")
    ends = _edges(centres)[[0, -1]].tolist()
    return axis(draw.text(f"{along.title} ({unit})"), range=ends, showgrid=False)


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def _cells(x: Floats, y: Floats, holds: Sequence[Grid]) -> Trace:
    """Count the goals that each cell meets, and colour those that meet all."""
    count = len(holds)
    nearly = 1 - 0.5 / count
    scale = [(0, OTHER, 0.06), (nearly, OTHER, 0.06), (nearly, MAIN, 0.75), (1, MAIN, 0.75)]
    return {
        "type": "heatmap",
        "name": "Goals met",
        "x": x.tolist(),
        "y": y.tolist(),
        "z": np.sum(holds, axis=0).tolist(),
        "zmin": 0,
        "zmax": count,
        "colorscale": [[at, draw.tint(colour, opacity)] for at, colour, opacity in scale],
        "showscale": False,
        "hovertemplate": f"%{{x:,.4~r}}, %{{y:,.4~r}}<br>Meets %{{z}} of {count}<extra></extra>",
    }


def _region(name: str, place: int, holds: Grid, x: Floats, y: Floats) -> list[Trace]:
    """Hatch and outline where a goal holds. A goal with no border here only says so."""
    colour = HATCH_COLOURS[place % len(HATCH_COLOURS)]
    inert = Trace(hoverinfo="skip", hovertemplate=None)
    if holds.all() or not holds.any():
        note = "holds all over this map" if holds.all() else "holds nowhere on this map"
        return [draw.line(f"{name} ({note})", [None], [None], colour, width=0) | inert]
    strips = [
        ([x[a], x[b], x[b], x[a]], [y[row], y[row], y[row + 1], y[row + 1]])
        for row, a, b in _runs(holds)
    ]
    borders = [([x[a], x[b]], [y[row + 1]] * 2) for row, a, b in _runs(np.diff(holds, axis=0))]
    borders += [([x[at + 1]] * 2, [y[a], y[b]]) for at, a, b in _runs(np.diff(holds, axis=1).T)]
    hatch = {"shape": HATCHES[place % len(HATCHES)], "fgcolor": colour, "size": 9, "solidity": 0.15}
    fill: Trace = {"fill": "toself", "fillcolor": draw.tint(colour, 0), "fillpattern": hatch}
    return [
        draw.line(name, *_joined(borders), colour, width=2) | inert,
        draw.line(f"{name}, inside", *_joined(strips), colour, width=0, legend=False)
        | fill
        | inert,
    ]


def _runs(grid: Grid) -> Iterator[tuple[int, int, int]]:
    """Give the row, the start and the stop of each run of true cells."""
    for row, cells in enumerate(grid):
        ends = np.flatnonzero(np.diff(cells, prepend=False, append=False)).tolist()
        yield from ((row, start, stop) for start, stop in zip(ends[::2], ends[1::2], strict=True))


def _joined(shapes: Sequence[tuple[list[float], list[float]]]) -> tuple[Path, Path]:
    """Put many shapes in one trace, with a gap after each."""
    across, up = (
        [at for shape in shapes for at in (*map(float, shape[side]), None)] for side in (0, 1)
    )
    return across, up
