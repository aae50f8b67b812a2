"""A plot for a dashboard of one's own."""

from typing import TYPE_CHECKING

from swimlab.pages.shell.figures import figure_html
from swimlab.widgets.canvas import Canvas

if TYPE_CHECKING:
    import plotly.graph_objects as go


class PlotView(Canvas):
    """A widget that shows a plotly figure, and redraws in place when `figure` is set."""

    def __init__(self, figure: "go.Figure | None" = None) -> None:
        super().__init__("plot")
        self.figure = figure

    @property
    def figure(self) -> "go.Figure | None":
        return self._figure

    @figure.setter
    def figure(self, figure: "go.Figure | None") -> None:
        self.html = "" if figure is None else figure_html(figure.to_plotly_json())
        self._figure = figure
