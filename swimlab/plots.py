"""Pure functions from a result to a plotly figure. A bare distance is in hexes."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

from swimlab.answers import curves, party_plots
from swimlab.answers.drawing import Figure, plotly_figure
from swimlab.core.rules import Rules, or_default
from swimlab.learn import crowd as crowd_plots
from swimlab.table import chase, legs_plot
from swimlab.table import river as river_plots
from swimlab.tune import fit_plot
from swimlab.tune import plots as tune_plots
from swimlab.tune.goals import Goal, question

if TYPE_CHECKING:
    import plotly.graph_objects as go


__all__ = [
    "afloat",
    "chance_map",
    "crowd",
    "endurance",
    "gains",
    "goal_regions",
    "influence",
    "population",
    "pursuit",
    "reach",
    "real_speeds",
    "river",
    "route",
    "speed",
    "timeline",
]

P = ParamSpec("P")


def __dir__() -> list[str]:
    return __all__


def _as_plotly(drawing: Callable[P, Figure]) -> Callable[P, "go.Figure"]:
    @wraps(drawing)
    def plot(*args: P.args, **options: P.kwargs) -> "go.Figure":
        return plotly_figure(drawing(*args, **options))

    return plot


speed = _as_plotly(curves.speed)
endurance = _as_plotly(curves.endurance)
timeline = _as_plotly(curves.timeline)
reach = _as_plotly(curves.reach)
chance_map = _as_plotly(curves.chance_map)
afloat = _as_plotly(party_plots.afloat)
river = _as_plotly(river_plots.river)
crowd = _as_plotly(crowd_plots.crowd)
influence = _as_plotly(tune_plots.influence)
real_speeds = _as_plotly(tune_plots.real_speeds)
route = _as_plotly(legs_plot.route)
pursuit = _as_plotly(chase.pursuit)
goal_regions = _as_plotly(fit_plot.goal_regions)


def _asked(goal: Goal | None, options: Mapping[str, Any]) -> Goal:
    if (goal is None) != ("distance" in options) or (goal and options):
        raise ValueError("Give either goal=, or distance= with population_chance's options.")
    return goal or question(**options)


@_as_plotly
def population(
    draft: Rules, *, baseline: Rules | None = None, goal: Goal | None = None, **question: Any
) -> Figure:
    """Plot the share who make it against distance, for a goal or `population_chance`'s question.

    >>> sl.plots.population(sl.Rules(), distance=460).layout.xaxis.title.text
    'Distance (hexes)'
    """
    return tune_plots.population(or_default(draft), or_default(baseline), _asked(goal, question))


@_as_plotly
def gains(
    draft: Rules, *, baseline: Rules | None = None, goal: Goal | None = None, **question: Any
) -> Figure:
    """Map who gains and who loses by a draft, for a goal or `population_chance`'s question.

    >>> sl.plots.gains(sl.Rules(), distance=460).layout.title.text
    'Nobody gains or loses here'
    """
    return tune_plots.gains(or_default(draft), or_default(baseline), _asked(goal, question))
