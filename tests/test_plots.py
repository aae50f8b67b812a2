import inspect

import pytest

import swimlab as sl

SWIM = sl.swim(sl.Swimmer(16, 17))
DRAFT = sl.Rules().changed({"endurance.sustained": 39})
GOAL = sl.Goal(distance=460, wind=3, modifiers=["fins"])


def test_only_public_names_are_offered():
    assert dir(sl.plots) == sorted(sl.plots.__all__)


@pytest.mark.parametrize("name", sl.plots.__all__)
def test_help_shows_the_real_name_and_options_in_short_types(name):
    plot = getattr(sl.plots, name)
    options = inspect.signature(plot).parameters.values()
    assert plot.__name__ == name
    assert not any(each.kind is each.VAR_KEYWORD or "." in each.annotation for each in options)


@pytest.mark.parametrize(
    "plot",
    [
        lambda: sl.plots.reach(SWIM),
        lambda: sl.plots.crowd(SWIM, count=1000, seed=1),
        lambda: sl.plots.river(sl.cross(SWIM, width=420, current=2), hazard=100),
        lambda: sl.plots.influence(sl.what_matters(distance=460)),
        lambda: sl.plots.real_speeds(DRAFT),
    ],
)
def test_every_plot_is_a_titled_plotly_figure(plot):
    figure = plot()
    assert figure.data and figure.layout.title.text and figure.layout.xaxis.title.text


@pytest.mark.parametrize("plot", [sl.plots.population, sl.plots.gains])
def test_a_draft_is_plotted_for_a_goal_or_for_its_options_but_not_both(plot):
    assert plot(DRAFT, goal=GOAL) == plot(DRAFT, distance=460, wind=3, fins=True)
    assert plot(DRAFT, goal=GOAL) != plot(DRAFT, distance=460)
    for options in ({}, {"goal": GOAL, "distance": 0}, {"goal": GOAL, "wind": 4}):
        with pytest.raises(ValueError, match="either goal="):
            plot(DRAFT, **options)
