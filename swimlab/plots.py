"""Pure functions from a result to a plotly figure. A bare distance is in hexes."""

import inspect
import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

from swimlab.answers import curves, party_plots
from swimlab.answers.drawing import Figure, plotly_figure
from swimlab.core.rules import Rules, or_default
from swimlab.learn import crowd as crowd_plots
from swimlab.table import chase, legs_journey
from swimlab.table import river as river_plots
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

    # So that `help` says Swim, and not swimlab.core.swimming.Swim.
    own = inspect.signature(drawing)
    short = [each.replace(annotation=_short(each.annotation)) for each in own.parameters.values()]
    vars(plot)["__signature__"] = inspect.Signature(short, return_annotation="plotly Figure")
    return plot


def _short(annotation: object) -> str:
    return re.sub(r"[\w.]+\.", "", inspect.formatannotation(annotation).strip("'"))


def _for_a_goal(drawing: Callable[[Rules, Rules, Goal], Figure]) -> Callable[..., "go.Figure"]:
    """Let a plot of a draft take either a goal or the options of `population_chance`."""

    def plot(
        draft: Rules,
        *,
        baseline: Rules | None = None,
        goal: Goal | None = None,
        distance: float | str | None = None,
        units: str = "hexes",
        dice: str = "3d6",
        wind: int | str = 0,
        greased: bool = False,
        fins: bool = False,
        gills: bool = False,
        modifiers: Iterable[str] = (),
    ) -> Figure:
        asked = question(
            distance=distance or 0,
            units=units,
            dice=dice,
            wind=wind,
            greased=greased,
            fins=fins,
            gills=gills,
            modifiers=modifiers,
        )
        if (goal is None) == (distance is None) or (goal and asked != question(distance=0)):
            raise ValueError("Give either goal= alone, or distance= with options such as wind=.")
        return drawing(or_default(draft), or_default(baseline), goal or asked)

    plot.__name__, plot.__qualname__ = drawing.__name__, drawing.__name__
    plot.__doc__ = drawing.__doc__
    return _as_plotly(plot)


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
route = _as_plotly(legs_journey.route)
pursuit = _as_plotly(chase.pursuit)
goal_regions = _as_plotly(tune_plots.goal_regions)


@_for_a_goal
def population(draft: Rules, baseline: Rules, goal: Goal) -> Figure:
    """Plot how many make it against distance, for a `goal`, or for a `distance` and its options.

    >>> sl.plots.population(sl.Rules(), distance=460).layout.xaxis.title.text
    'Distance (hexes)'
    """
    return tune_plots.population(draft, baseline, goal)


@_for_a_goal
def gains(draft: Rules, baseline: Rules, goal: Goal) -> Figure:
    """Map who gains and who loses by a draft, for a `goal`, or for a `distance` and its options.

    >>> sl.plots.gains(sl.Rules(), distance=460).layout.xaxis.title.text
    'Strength'
    """
    return tune_plots.gains(draft, baseline, goal)
