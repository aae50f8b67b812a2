from html import unescape
from xml.etree import ElementTree

import plotly.express as px
import plotly.graph_objects as go
import pytest

import swimlab as sl
from swimlab.answers.still_picture import still_picture
from swimlab.app.widgets.saved_copy import saved_copy
from swimlab.ui.figures import title_of

SWIM = sl.swim(sl.Swimmer(18, 10))
DRAFT = sl.Rules().changed({"endurance.sustained": 39})
FIGURES = [
    lambda: sl.plots.endurance({"<Ann> & \x07": SWIM}, distance=245),
    lambda: sl.plots.speed(SWIM),
    lambda: sl.plots.chance_map(SWIM, distance=245),
    lambda: sl.plots.gains(DRAFT, distance=460),
    lambda: sl.plots.population(DRAFT, distance=460),
    lambda: sl.plots.influence(sl.what_matters(distance=460)),
    lambda: sl.plots.real_speeds(),
    lambda: sl.plots.crowd(SWIM),
    lambda: sl.plots.river([sl.cross(SWIM, width=250, current=2)] * 2, hazard=200),
    lambda: sl.plots.route(sl.journey(SWIM.swimmer, [sl.Leg(150, rest=0.5), sl.Leg(200)])),
    lambda: px.bar(x=[3, 4], y=["a", "b"], title="Bars"),
    lambda: px.line(x=[1, 2, 1, 2], y=[1, 2, 3, 1], color=list("aabb"), title="Lines"),
]


def drawn(figure):
    svg = still_picture(sl.PlotView(figure)._drawn)
    return svg and ElementTree.fromstring(svg)


def words(svg):
    return {each.text: each for each in svg.iterfind(".//{*}text")}


@pytest.mark.parametrize("make", FIGURES)
def test_each_kind_of_plot_has_a_picture_with_its_title_and_shapes(make):
    figure = make()
    svg = drawn(figure)
    assert unescape(figure.layout.title.text).startswith(next(iter(words(svg))))
    assert svg.findall("{*}g/{*}path")


@pytest.mark.parametrize("page", [sl.explorer, sl.workbench, sl.lesson, sl.at_the_table])
def test_each_pages_plots_have_pictures(page):
    for figure in page()._app.screen.figures:
        assert still_picture(figure), title_of(figure)


def test_a_mark_stands_at_its_ticks():
    svg = drawn(sl.plots.endurance(SWIM, distance=200))
    star, ticks = svg.findall("{*}g/{*}text")[-1], words(svg)
    assert (star.get("x"), star.get("y")) == (ticks["200"].get("x"), ticks["100%"].get("y"))


@pytest.mark.parametrize(
    "figure",
    [
        go.Figure(),
        px.pie(values=[1, 2]),
        px.line(x=[1, 10], y=[1, 2], log_x=True),
        px.line(x=[1, 2], y=[1, 2], facet_col=["a", "b"]),
        px.bar(x=["a", "a"], y=[1, 2], color=["b", "c"]),
        px.imshow([[1, 2]]),
    ],
)
def test_what_it_would_draw_wrongly_is_told_in_words(figure):
    assert drawn(figure) is None and "checksum" in saved_copy([sl.PlotView(figure).shown()])
