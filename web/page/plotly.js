// Of plotly.js, only the kinds of trace that the pages draw. Scatter is in its core.

import Plotly from "plotly.js/lib/core";
import bar from "plotly.js/lib/bar";
import heatmap from "plotly.js/lib/heatmap";

Plotly.register([bar, heatmap]);
globalThis.swimlab.providePlotly(Plotly);
