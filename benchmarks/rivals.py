"""The explorer's two figures, drawn the two usual ways. A notebook's cell imports these."""

import ipywidgets as w
import plotly.graph_objects as go

from benchmarks.figures import START, figures


def controls():
    # Wind is a slider here, since JupyterLab takes the arrow keys from a Dropdown.
    return {
        "strength": w.IntSlider(START["strength"], min=1, max=25, description="Strength"),
        "constitution": w.IntSlider(START["constitution"], min=1, max=25, description="Con"),
        "wind": w.IntSlider(START["wind"], min=0, max=12, description="Wind"),
    }


def with_interact():
    @w.interact(**controls())
    def show(**values):
        for figure in figures(**values):
            go.Figure(figure).show()


def with_figure_widgets():
    inputs, widgets = controls(), [go.FigureWidget(figure) for figure in figures(**START)]

    def redraw(change):
        values = {name: control.value for name, control in inputs.items()}
        for widget, figure in zip(widgets, figures(**values), strict=True):
            if len(widget.data) != len(figure["data"]):
                widget.data = []
                widget.add_traces(figure["data"])
            with widget.batch_update():
                for old, new in zip(widget.data, figure["data"], strict=True):
                    old.x, old.y, old.name = new["x"], new["y"], new["name"]
                widget.layout.title.text = figure["layout"]["title"]["text"]
                widget.layout.xaxis.range = figure["layout"]["xaxis"]["range"]

    for control in inputs.values():
        control.observe(redraw, "value")
    return w.VBox([*inputs.values(), w.HBox(widgets)])
