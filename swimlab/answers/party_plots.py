"""Plots of many swimmers in few traces, since each trace costs the browser time."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from swimlab.answers import drawing as draw
from swimlab.answers.curves import horizon
from swimlab.answers.drawing import OTHER, PERCENT, Figure, Trace, axis
from swimlab.core.playing import Run
from swimlab.core.rules import units_of
from swimlab.core.swimmer import names_of
from swimlab.core.swimming import Tread
from swimlab.words.measures import read_time
from swimlab.words.text import capital, instance

MAX_DRAWN = 12
MAX_CHECKS = 800  # shared by those who are drawn
PEN_UP = None, None  # plotly leaves a break in the line here
Point = tuple[float, float]
Label = tuple[Point, Sequence[str], str]  # a place, lines of text, and the side that they go
T = TypeVar("T")


class Labels(Trace):
    textposition: list[str]


def everyone_in(given: object, kind: type[T], example: str) -> list[T]:
    """Read one result or several, refusing anything else."""
    everyone = list(given) if isinstance(given, Sequence) else [given]
    if not everyone:
        raise ValueError("There is nobody to plot.")
    return [instance(each, kind, "What is plotted", example) for each in everyone]


def cut_note(members: Sequence[object]) -> str:
    return f" (only {MAX_DRAWN} swimmers are shown)" if len(members) > MAX_DRAWN else ""


def short(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def shown_checks(members: Sequence[Sequence[Run]]) -> tuple[list[list[float]], str]:
    """Give the places of each member's checks that can fail, and a note if some are left out."""
    most = MAX_CHECKS // max(len(members), 1)
    risky = [[run for run in runs if run.pass_chance < 1] for runs in members]
    places = [list(islice((at for run in runs for at in run.places()), most)) for runs in risky]
    is_cut = any(sum(run.count for run in runs) > most for runs in risky)
    return places, f" (only each swimmer's first {most} checks are shown)" if is_cut else ""


def paths(
    name: str,
    parts: Iterable[Sequence[Point]],
    colour: str,
    dash: str = "solid",
    *,
    width: float = 3,
    legend: bool = True,
) -> list[Trace]:
    """Draw separate lines as one trace, or as none if there are no lines."""
    corners = [corner for part in parts for corner in (*part, PEN_UP)][:-1]
    x, y = [across for across, _ in corners], [up for _, up in corners]
    style = draw.line(name, [], [], colour, dash, width=width, legend=legend)
    return [style | {"x": x, "y": y}] if corners else []


def stage_paths(parts: dict[str, list[Sequence[Point]]], width: float = 3) -> list[Trace]:
    """Draw the lines that are swum at each pace, or "adrift", in that pace's own style."""
    styles = draw.STAGE_STYLES | {"adrift": (OTHER, "dashdot")}
    names = {pace: capital(pace) for pace in parts} | {"sustained": "Sustained pace"}
    drawn = (paths(names[pace], parts[pace], *styles[pace], width=width) for pace in parts)
    return [trace for traces in drawn for trace in traces]


def points(
    name: str, places: Sequence[Point], colour: str, symbol: str = "circle", *, size: int = 11
) -> list[Trace]:
    x, y = [across for across, _ in places], [up for _, up in places]
    return [draw.marks(name, x, y, colour, symbol, size=size)] if places else []


def labels(words: Sequence[Label], clearance: int = 8) -> Labels:
    """Write words in a plot, in the page's own colour."""
    return {
        "type": "scatter",
        "name": "Labels",
        "x": [across for (across, _), _, _ in words],
        "y": [up for (_, up), _, _ in words],
        "mode": "markers+text",  # an unseen marker holds the words clear of the point
        "marker": {"size": clearance, "opacity": 0},
        "text": ["<br>".join(map(draw.text, lines)) for _, lines, _ in words],
        "textposition": [side for _, _, side in words],
        "fill": "none",  # as with a band, there are no numbers here to download
        "cliponaxis": False,
        "showlegend": False,
        "hoverinfo": "skip",
    }


def afloat(
    treading: Tread | Sequence[Tread],
    *,
    rounds: float | str | None = None,
    units: str = "hexes",
    compare: Tread | None = None,
) -> Figure:
    """Plot the chance of being afloat against time, for one character or several.

    >>> sl.plots.afloat(sl.tread(sl.Swimmer(10, 10)), rounds=500).layout.title.text
    'Chance of staying afloat, treading water'
    """
    everyone = everyone_in(treading, Tread, "sl.tread(swimmer)")
    pinned = [] if compare is None else everyone_in([compare], Tread, "sl.tread(swimmer)")
    shown, scale = everyone[:MAX_DRAWN], units_of(everyone[0].rules, units)
    wait = None if rounds is None else read_time(rounds, "Time", scale)
    far = max(horizon(each.course, wait) for each in shown + pinned)
    names, traces = names_of(tuple(each.swimmer for each in shown)), []
    for each in pinned:
        x, y = draw.survival(each.course, far)
        traces.append(draw.line("Pinned", x * scale.per_round, y, OTHER, "dash", steps=True))
    for place, (name, each) in enumerate(zip(names, shown, strict=True)):
        x, y = draw.survival(each.course, far)
        style = draw.SERIES[place % 6], draw.DASHES[place % 4]
        traces.append(draw.line(name, x * scale.per_round, y, *style, steps=True))
    if wait:
        help_comes = [wait * scale.per_round] * 2
        traces.append(draw.line("Rescue", help_comes, [0, 100], OTHER, width=1))
    note = max(draw.cut_note(each.course, far) for each in shown + pinned)
    return draw.figure(
        f"Chance of staying afloat, treading water{cut_note(everyone)}{note}",
        traces,
        axis(f"Time ({scale.time_name})", range=[0, far * scale.per_round]),
        axis("Still afloat", **PERCENT),
    )
