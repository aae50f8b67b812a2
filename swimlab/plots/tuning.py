"""Plots that set a draft against its baseline."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from swimlab.analysis.influence import Influence
from swimlab.analysis.population import DICE, PEOPLE, Question, average
from swimlab.analysis.real_world import speeds_side_by_side
from swimlab.core.rules import Numbers, Rules, or_default, units_of
from swimlab.core.swimming import Swim
from swimlab.core.tunables import ALL_SCORES, PACES
from swimlab.plots import drawing as draw
from swimlab.plots.drawing import ALERT, MAIN, OTHER, PERCENT, STAGE_STYLES, Figure, Trace, axis
from swimlab.plots.swims import headway, horizon, varied
from swimlab.wording.text import capital

POINTS = 160
LABEL_COLOURS = {"stated": "#3D9BDB", "inferred": "#CC79A7", "assumed": "#E69F00", "yours": MAIN}


def population(draft: Rules, baseline: Rules, question: Question) -> Figure:
    pair = {"Baseline": Numbers(baseline), "Draft": Numbers(draft)}
    far = question.distance
    for numbers in pair.values():
        course = question.course(numbers)
        ends = course.reach(0.05)
        tail = np.where(np.isfinite(ends), ends, course.exhausted.start).max()
        far = max(far, tail * question.units_under(numbers).per_hex)
    x = np.union1d(np.linspace(0, 1.05 * far or 1, POINTS), question.distance)
    traces = []
    for (name, numbers), colour in zip(pair.items(), (OTHER, MAIN), strict=True):
        chances = replace(question, distance=x).chances(numbers)
        for dice in DICE:
            style = ("solid", 3) if dice == question.dice else ("dot", 1.5)
            shares = 100 * average(chances, dice)
            traces.append(draw.line(f"{name}, {dice}", x, shares, colour, style[0], width=style[1]))
    goal = [question.distance], [100 * question.share(pair["Draft"])]
    return draw.figure(
        f"The share of {PEOPLE[question.dice]} who make it",
        [*traces, draw.marks("The question", *goal, ALERT, "star", size=14)],
        axis(f"Distance ({question.units})", range=[0, x[-1]]),
        axis("Make it", **PERCENT),
    )


def gains(draft: Rules, baseline: Rules, question: Question) -> Figure:
    after, before = (question.chances(Numbers(rules), ALL_SCORES) for rules in (draft, baseline))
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
            )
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
    """Chart what `what_matters` gives. `answer` names the axis, and `scale` multiplies it."""
    rows = [(i.title, scale * i.lowest, scale * i.highest, i.label) for i in found if i.swing]
    return _bars(
        "What moves the answer most" if rows else "Nothing moves this answer", rows, answer
    )


def real_speeds(rules: Rules | None = None) -> Figure:
    """Chart the rule's speeds beside real swimmers'."""
    rows = [
        (name, 0.0, speed, label) for name, speed, label in speeds_side_by_side(or_default(rules))
    ]
    return _bars("The rule's speeds beside real ones", rows, "Metres a minute")
