"""Plots that set a draft against its baseline."""

from collections.abc import Iterable, Sequence

import numpy as np

from swimlab.answers import drawing as draw
from swimlab.answers.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.answers.real_swims import speeds_side_by_side
from swimlab.core.odds import MAX_CHECKS_SHOWN
from swimlab.core.parameters import ALL_SCORES, LABELS, PACES
from swimlab.core.people import DICE, PEOPLE, average
from swimlab.core.rules import Numbers, Rules, or_default, units_of
from swimlab.tune.goal_words import distance_text
from swimlab.tune.goals import Goal
from swimlab.tune.ranges import Floats
from swimlab.tune.what_matters import Influence
from swimlab.words.text import capital

POINTS = 160
GOAL = "#3D9BDB"
STYLES = {"Before": (OTHER, "dash"), "Draft": (MAIN, "solid")}
MOVES = {
    "raise": ("If raised", "#3D9BDB"),
    "lower": ("If lowered", "#E69F00"),
    "switch": ("With another option", "#CC79A7"),
}
LABEL_COLOURS = {"stated": "#3D9BDB", "inferred": "#CC79A7", "assumed": "#E69F00", "yours": MAIN}


def population(draft: Rules, baseline: Rules, goal: Goal, *, units: str | None = None) -> Figure:
    """Plot a goal's chance against distance, under the draft and the baseline.

    The axis is in the goal's own units, unless others are given. A plain question about a
    population is drawn for both kinds of dice.
    """
    units = units or goal.units
    pair = _under_each(goal, draft, baseline)
    distance = _goal_distance(goal, Numbers(draft), units)
    far = 1.05 * max(distance, *(_tail(known, numbers, units) for known, numbers in pair)) or 1
    traces = []
    for (known, numbers), (name, (colour, dash)) in zip(pair, STYLES.items(), strict=True):
        x, chances = _curve(known, numbers, far, units)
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
        axis(f"Distance ({units})", range=[0, far]),
        axis("Get this far", **PERCENT),
    )


def _under_each(goal: Goal, draft: Rules, baseline: Rules) -> list[tuple[Goal, Numbers]]:
    """A modifier that only the draft has does nothing under the baseline."""
    return [(goal.known_to(baseline), Numbers(baseline)), (goal, Numbers(draft))]


def _goal_distance(goal: Goal, numbers: Numbers, units: str) -> float:
    if units == goal.units:
        return goal.distance
    return float(goal.hexes(numbers) * units_of(numbers.rules, units).per_hex)


def _tail(goal: Goal, numbers: Numbers, units: str) -> float:
    """Give the distance by which even the best of the goal's swimmers has little hope."""
    course = goal.course(numbers)
    ends = course.reach(0.05)
    hexes = np.max(np.where(np.isfinite(ends), ends, course.exhausted.start))
    return float(hexes * units_of(numbers.rules, units).per_hex)


def _curve(goal: Goal, numbers: Numbers, far: float, units: str) -> tuple[Floats, Floats]:
    """Give some distances, and each swimmer's chance at them."""
    course, per_hex = goal.course(numbers), units_of(numbers.rules, units).per_hex
    x = np.union1d(np.linspace(0, far, POINTS), _goal_distance(goal, numbers, units))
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
    is_guess = name == capital(LABELS["assumed"])
    rows, starts, ends, remarks = map(list, zip(*spans, strict=True))
    return {
        "type": "bar",
        "orientation": "h",
        "name": name,
        "y": rows,
        "base": starts,
        "x": np.subtract(ends, starts).tolist(),
        "marker": {"color": colour, "pattern": {"shape": "/" if is_guess else ""}},
        "showlegend": True,
        "customdata": list(zip(remarks, ends, strict=True)),
        "hovertemplate": "%{customdata[0]}: %{customdata[1]:.3~r}<extra></extra>",
    }


def named_rows(names: Sequence[str]) -> draw.Settings:
    return axis("", type="category", categoryarray=names[::-1], automargin=True)


def influence(found: Sequence[Influence], *, answer: str = "Answer", scale: float = 1) -> Figure:
    """Chart what `what_matters` gives. `answer` names the axis, and `scale` multiplies it.

    Each row names its value today, and its bars run to where raising and lowering it would lead.

    >>> sl.plots.influence(sl.what_matters(distance=460), scale=100).layout.title.text
    'The longer the bar, the more that number matters'
    """
    rows = {f"{draw.text(i.title)}<br>now {draw.text(i.value_text)}": i for i in found if i.swing}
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
        today = draw.line("Now", [scale * found[0].today] * len(rows), [*rows], ALERT)
        ticks = {"symbol": "line-ns-open", "size": 34, "color": ALERT, "line": {"width": 2.5}}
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
            capital(LABELS.get(label, label)),
            LABEL_COLOURS.get(label, OTHER),
            [(name, 0.0, scale * speed, name) for name, speed, kind in speeds if kind == label],
        )
        for label in dict.fromkeys(label for *_, label in speeds)
    ]
    return draw.figure(
        "The rule's speeds beside real ones",
        traces,
        axis(capital(told.speed_name)),
        named_rows([name for name, *_ in speeds]),
        height=90 + 24 * len(speeds),
        barmode="overlay",
    )
