"""The explorer's two figures, drawn the two usual ways. A notebook's cell imports these."""

import ipywidgets as w
import plotly.graph_objects as go

import swimlab as sl
from swimlab.plots import swims


def figures(strength):
    swim = sl.swim(sl.Swimmer(strength, 17), wind=2)
    pair = (
        swims.endurance(swim, distance=700 / 1.524, units="metres"),
        swims.speed(swim, units="metres"),
    )
    for figure in pair:
        figure["layout"].update(width=480, height=360)
    return pair


def slider():
    return w.IntSlider(16, min=1, max=25, description="Strength")


def with_interact():
    @w.interact(strength=slider())
    def show(strength):
        for figure in figures(strength):
            go.Figure(figure).show()


def with_figure_widgets():
    strength, widgets = slider(), [go.FigureWidget(figure) for figure in figures(16)]

    def redraw(change):
        for widget, figure in zip(widgets, figures(change.new), strict=True):
            with widget.batch_update():
                for old, new in zip(widget.data, figure["data"], strict=True):
                    old.x, old.y, old.name = new["x"], new["y"], new["name"]
                widget.layout.title.text = figure["layout"]["title"]["text"]
                widget.layout.xaxis.range = figure["layout"]["xaxis"]["range"]

    strength.observe(redraw, "value")
    return w.VBox([strength, w.HBox(widgets)])
