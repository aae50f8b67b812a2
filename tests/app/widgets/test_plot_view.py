import json

import numpy as np
import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter

import swimlab as sl

SWIM = sl.swim(sl.Swimmer(18, 10))


def page(view):
    return BeautifulSoup(view.html, "html.parser")


def drawn(view):
    return json.loads(page(view).find("swim-plot")["data-figure"])


def legend(view):
    return [key.text.lstrip("●★") for key in page(view).select("figcaption small span")]


def test_swimlabs_own_figure_has_its_title_and_legend_in_the_caption():
    view = sl.PlotView(sl.plots.endurance(SWIM, distance=245))
    assert page(view).b.text == view.figure.layout.title.text
    assert legend(view) == ["Sprint", "Sustained", "Exhausted", "Chance at 245 hexes: 50%"]
    assert not {"template", "showlegend"} & drawn(view)["layout"].keys()


def test_a_line_that_is_added_joins_the_caption_and_keeps_its_colour():
    afloat, sunk = (
        sl.PlotView(sl.plots.endurance(swim).add_scatter(x=[0, 9], y=[50, 50], name="Even odds"))
        for swim in (SWIM, sl.swim(sl.Swimmer(18, 10, pounds=99)))
    )
    assert legend(afloat)[-1] == "Even odds" and "showlegend" not in drawn(afloat)["layout"]
    assert drawn(afloat)["data"][-1]["line"] == drawn(sunk)["data"][-1]["line"]


def test_a_figure_of_ones_own_keeps_its_points_and_leaves_the_legend_to_plotly():
    frame = pd.DataFrame({"x": [1, 2, 1, 2], "y": [0.5, np.nan, 3, np.inf], "who": list("aabb")})
    view = sl.PlotView(px.line(frame, x="x", y="y", color="who"))
    assert [(t["name"], t["x"], t["y"]) for t in drawn(view)["data"]] == [
        ("a", [1, 2], [0.5, None]),
        ("b", [1, 2], [3, None]),
    ]
    assert legend(view) == [] and drawn(view)["layout"]["showlegend"] is None


@pytest.mark.parametrize(
    "figure",
    [
        go.Figure(),
        go.Figure(go.Scatter(y=[1, 2], showlegend=True)),
        go.Figure(go.Scatter(y=[1, 2], name="Red", showlegend=True, line={"color": "red"})),
        px.pie(values=[1, 2], names=["Sinks", "Swims"]),
        px.imshow(np.eye(2)),
        px.line(x=pd.date_range("2015-01-14", periods=2), y=[1, 2], facet_col=["a", "b"]),
    ],
)
def test_any_kind_of_figure_is_shown_and_left_as_it_was(figure):
    before = figure.to_json()
    view = sl.PlotView(figure)
    assert [trace["type"] for trace in drawn(view)["data"]] == [t.type for t in figure.data]
    assert repr(view).startswith("A plot\n") and figure.to_json() == before


def test_setting_the_figure_redraws_and_none_clears():
    view = sl.PlotView()
    assert (view.html, repr(view)) == ("", "An empty plot")
    view.figure = figure = px.bar(x=["a"], y=[2], title="One<br>bar")
    assert view.figure is figure and page(view).b.text == "One bar"
    view.figure = None
    assert (view.html, view.figure) == ("", None)


def test_what_is_no_figure_is_refused_and_the_last_one_stays():
    view = sl.PlotView(figure := sl.plots.endurance(SWIM))
    with pytest.raises(ValueError, match=r"shows a plotly figure.*of type Swim"):
        view.figure = SWIM
    assert view.figure is figure and figure.layout.title.text in view.html


def test_words_stay_words_and_are_escaped_only_once():
    name = "<b>Ann</b> & $1"
    own = sl.PlotView(px.bar(x=[name], y=[1], title=name))
    ours = sl.PlotView(sl.plots.endurance(SWIM, compare=SWIM, compare_name=name))
    assert page(own).b.text == name and name in legend(ours)
    assert drawn(own)["data"][0]["x"] == ["&lt;b&gt;Ann&lt;/b&gt; &amp; &#36;1"]


def test_the_repr_follows_every_point_but_not_a_floats_last_digit():
    def summary(middle):
        return repr(sl.PlotView(px.line(x=[0, 1, 2], y=[0, middle, 1], title="Rising")))

    assert summary(0.3).startswith("Rising\n  scatter: x 0 to 2, y 0 to 1\n  checksum ")
    assert summary(0.3) == summary(0.1 + 0.2) != summary(0.3001)


def test_a_notebook_gets_the_widget_and_all_of_the_repr():
    view = sl.PlotView(px.bar(x=range(20), y=range(20), color=list("abcdefghijklmnopqrst")))
    shown, _ = DisplayFormatter().format(view)
    assert "application/vnd.jupyter.widget-view+json" in shown
    assert shown["text/plain"] == repr(view) and "l: x 11, y 11\n  and 8 more" in repr(view)
