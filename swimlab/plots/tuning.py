"""Plots that set a draft against its baseline."""

from collections.abc import Iterable, Sequence

import numpy as np

from swimlab.analysis.goals import Goal, as_goal
from swimlab.analysis.influence import Influence
from swimlab.analysis.population import DICE, PEOPLE, Question, average
from swimlab.analysis.real_world import speeds_side_by_side
from swimlab.core.course import MAX_CHECKS_SHOWN
from swimlab.core.rules import Numbers, Rules, or_default, units_of
from swimlab.core.swimming import Swim
from swimlab.core.tunables import ALL_SCORES, PACES
from swimlab.plots import drawing as draw
from swimlab.plots.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.plots.swims import headway, horizon, varied
from swimlab.wording.numbers import whole
from swimlab.wording.text import capital

POINTS = 160
GOAL = "#3D9BDB"
MOVE_MARKS = {
    "raise": ("If raised", "triangle-up"),
    "lower": ("If lowered", "triangle-down"),
    "switch": ("Another reading", "diamond"),
}
LABEL_COLOURS = {"stated": "#3D9BDB", "inferred": "#CC79A7", "assumed": "#E69F00", "yours": MAIN}


def population(draft: Rules, baseline: Rules, asked: Goal | Question) -> Figure:
    """Plot a goal's chance against distance, under the draft and the baseline."""
    goal = as_goal(asked)
    pair = _under_each(goal, draft, baseline)
    far = goal.distance
    for known, numbers in pair.values():
        course = known.course(numbers)
        ends = course.reach(0.05)
        tail = np.max(np.where(np.isfinite(ends), ends, course.exhausted.start))
        far = max(far, tail * goal.units_under(numbers).per_hex)
    far = 1.05 * far or 1
    traces = []
    for (name, (known, numbers)), colour in zip(pair.items(), (OTHER, MAIN), strict=True):
        traces += _curves(name, colour, known, numbers, far)
    if goal.at_least or goal.at_most is not None:
        wanted = [100 * (goal.at_least or 0), 100 * (1 if goal.at_most is None else goal.at_most)]
        ends = {"symbol": "line-ew-open", "size": 12, "color": GOAL}
        bracket = draw.line("The goal", [goal.distance] * 2, wanted, GOAL, width=4)
        traces.append(bracket | {"mode": "lines+markers", "marker": ends})
    here = [goal.distance], [100 * float(goal.chance(Numbers(draft)))]
    mark = "This draft" if goal is asked else "The question"
    title = (
        f"The share of {PEOPLE[goal.dice]} who make it" if goal.dice else "The chance to make it"
    )
    return draw.figure(
        title,
        [*traces, draw.marks(mark, *here, ALERT, "star", size=14)],
        axis(f"Distance ({goal.units})", range=[0, far]),
        axis("Make it", **PERCENT),
    )


def _under_each(goal: Goal, draft: Rules, baseline: Rules) -> dict[str, tuple[Goal, Numbers]]:
    """A modifier that only the draft has does nothing under the baseline."""
    draft, baseline = or_default(draft), or_default(baseline)
    return {
        "Baseline": (goal.known_to(baseline), Numbers(baseline)),
        "Draft": (goal, Numbers(draft)),
    }


def _curves(name: str, colour: str, goal: Goal, numbers: Numbers, far: float) -> list[Trace]:
    course, per_hex = goal.course(numbers), goal.units_under(numbers).per_hex
    x = np.union1d(np.linspace(0, far, POINTS), goal.distance)
    if goal.swimmer:
        # A chance holds up to and at a check, so each step ends on the point that has its value.
        count = min(course.checks_before(far / per_hex).item(), MAX_CHECKS_SHOWN)
        drops = np.append(course.check_at(np.arange(1, count + 1)), course.end) * per_hex
        x = np.union1d(x, drops[drops < far])
    chances = course.chance(x[:, None, None] / per_hex)
    if goal.swimmer:
        steps = draw.line(
            name, x, 100 * goal.mean(chances), colour, "dash" if colour == OTHER else "solid"
        )
        steps["line"]["shape"] = "vh"
        return [steps]
    return [
        draw.line(f"{name}, {dice}", x, 100 * average(chances, dice), colour, dash, width=width)
        for dice in DICE
        for dash, width in [("solid", 3) if dice == goal.dice else ("dot", 1.5)]
    ]


def gains(draft: Rules, baseline: Rules, asked: Goal | Question) -> Figure:
    """Map the change in chance at every pair of scores, in a goal's water and with its load."""
    goal = as_goal(asked)
    before, after = (
        known.course(numbers, strengths=ALL_SCORES, constitutions=ALL_SCORES).chance(
            goal.hexes(numbers)
        )
        for known, numbers in _under_each(goal, draft, baseline).values()
    )
    who = goal.swimmer
    marks = (
        [draw.marks("This swimmer", [who.strength], [who.constitution], MAIN, "star")]
        if who
        else []
    )
    change = 100 * (after - before)
    scale = [[0, ALERT], [0.5, "rgba(138,143,152,0.15)"], [1, "#0072B2"]]
    moved = np.abs(change).max()
    most = max(float(moved), 1)
    return draw.figure(
        "Who gains (blue) and who loses (orange)" if moved else "Nobody gains or loses here",
        [
            draw.heatmap(
                "Change in chance (points)",
                ALL_SCORES,
                change,
                colorscale=scale,
                zmin=-most,
                zmax=most,
            ),
            *marks,
        ],
        axis("Strength"),
        axis("Constitution"),
    )


def compared_speeds(draft: Swim, baseline: Swim, units: str) -> Figure:
    traces = []
    for name, swim in (("Baseline", baseline), ("Draft", draft)):
        course, scale = varied(swim, strength=ALL_SCORES), units_of(swim.rules, units)
        for stage in course.stages:
            colour, dash = STAGE_STYLES[stage.pace]
            y = headway(course, stage) * scale.per_speed
            if name == "Draft":
                traces.append(draw.line(capital(stage.pace), ALL_SCORES, y, colour, dash))
            else:
                first = stage.pace == PACES[0]
                label = name if first else f"{name}, {stage.pace}"
                traces.append(draw.line(label, ALL_SCORES, y, OTHER, width=1, legend=first))
    return draw.figure(
        "Speeds: the draft over the baseline",
        traces,
        axis("Strength"),
        axis(f"Speed ({scale.speed_name})", rangemode="tozero"),
    )


def compared_endurance(draft: Swim, baseline: Swim, units: str) -> Figure:
    pair = {"Baseline": (baseline, OTHER, "dash"), "Draft": (draft, MAIN, "solid")}
    per_hex = {name: units_of(swim.rules, units).per_hex for name, (swim, *_) in pair.items()}
    far = max(horizon(swim.course, None) * per_hex[name] for name, (swim, *_) in pair.items())
    traces, note = [], ""
    for name, (swim, colour, dash) in pair.items():
        x, y = draw.survival(swim.course, far / per_hex[name])
        traces.append(draw.line(name, x * per_hex[name], y, colour, dash, steps=True))
        note = note or draw.cut_note(swim.course, far / per_hex[name])
    return draw.figure(
        f"Endurance at {draft.swimmer}{note}",
        traces,
        axis(f"Distance ({units})", range=[0, far]),
        axis("Still swimming", **PERCENT),
    )


def _bars(title: str, rows: Sequence[tuple[str, float, float, str]], x_title: str) -> Figure:
    """Draw a bar for each (name, from, to, label)."""
    traces: list[Trace] = []
    for label in dict.fromkeys(row[3] for row in rows):
        names, lows, highs, _ = zip(*(row for row in rows if row[3] == label), strict=True)
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": capital(label),
                "y": list(names),
                "base": list(lows),
                "x": np.subtract(highs, lows).tolist(),
                "marker": {
                    "color": LABEL_COLOURS.get(label, OTHER),
                    "pattern": {"shape": "/" * (label == "assumed")},
                },
                "showlegend": True,
                "customdata": list(highs),
                "hovertemplate": "%{y}: %{base:.3~r} to %{customdata:.3~r}<extra></extra>",
            }
        )
    order = {
        "type": "category",
        "categoryarray": [row[0] for row in reversed(rows)],
        "automargin": True,
    }
    return draw.figure(
        title,
        traces,
        axis(x_title),
        axis("", **order),
        height=90 + 24 * len(rows),
        barmode="overlay",
    )


def influence(found: Sequence[Influence], *, answer: str = "Answer", scale: float = 1) -> Figure:
    """Chart what `what_matters` gives. `answer` names the axis, and `scale` multiplies it.

    Each row names its value today, and marks where raising and lowering it would lead.
    """
    moving = {_row_name(each): each for each in found if each.swing}
    rows = [(name, scale * i.lowest, scale * i.highest, i.label) for name, i in moving.items()]
    title = "What moves the answer most" if rows else "Nothing moves this answer"
    drawn = _bars(title, rows, draw.text(answer))
    spots = [("Today", "line-ns", n, i.today, i.value_text) for n, i in moving.items()]
    spots += [
        (*MOVE_MARKS[move.way], name, move.answer, move.value_text)
        for name, each in moving.items()
        for move in each.moves
    ]
    for kind, symbol in dict.fromkeys(spot[:2] for spot in spots):
        _, _, names, answers, values = zip(*(s for s in spots if s[0] == kind), strict=True)
        mark = draw.marks(kind, scale * np.array(answers), names, "#FFFFFF", symbol)
        is_today = kind == "Today"
        mark["marker"] |= {
            "size": 18 if is_today else 10,
            "line": {"color": ALERT if is_today else "#222222", "width": 2 if is_today else 1},
        }
        hover = Trace(text=values, hovertemplate="At %{text}: %{x:.3~r}<extra></extra>")
        drawn["data"].append(mark | hover)
    return drawn


def _row_name(each: Influence) -> str:
    return draw.text(f"{each.title} ({each.value_text})" if each.value_text else each.title)


def speed_preview(proposed: Rules, present: Rules, *, given: Iterable[int]) -> Figure:
    """Set a proposed speed table over the present one. The `given` strengths' rows are marks.

    >>> drawn = speed_preview(sl.Rules().scaled("sprint", 2), sl.Rules(), given=[3, 10])
    >>> next(trace["y"] for trace in drawn["data"] if trace["name"] == "Sprint, given")
    [6.0, 13.0]
    """
    rows = np.array(sorted({whole(s, "Strength", 1, len(ALL_SCORES)) for s in given}), dtype=int)
    after, before = Numbers(or_default(proposed)), Numbers(or_default(present))
    traces = []
    for pace in PACES:
        first = pace == PACES[0]
        name = "The present table" if first else f"The present table, {pace}"
        speeds = before.speed(pace, ALL_SCORES)
        traces.append(draw.line(name, ALL_SCORES, speeds, OTHER, width=1, legend=first))
    for pace, symbol in zip(PACES, ("circle", "square", "diamond"), strict=True):
        (colour, dash), name = STAGE_STYLES[pace], capital(pace)
        traces += [
            draw.line(name, ALL_SCORES, after.speed(pace, ALL_SCORES), colour, dash),
            draw.marks(f"{name}, given", rows, after.speed(pace, rows), colour, symbol, size=9),
        ]
    return draw.figure(
        "The new speeds: marks are your rows, and lines fill in the rest",
        traces,
        axis("Strength"),
        axis("Speed (hexes a round)", rangemode="tozero"),
    )


def real_speeds(rules: Rules | None = None) -> Figure:
    """Chart the rule's speeds beside real swimmers'."""
    rows = [
        (name, 0.0, speed, label) for name, speed, label in speeds_side_by_side(or_default(rules))
    ]
    return _bars("The rule's speeds beside real ones", rows, "Metres a minute")
