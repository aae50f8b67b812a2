// The way in for Jupyter: a dashboard, or a lone plot, as a widget.

import { mount } from "./app.js";
import { morph } from "./morph.js";

// plotly.js comes from the installed Python package, so that no page needs the network.
function fetchPlotly(model) {
  if (globalThis.swimlab.hasPlotly) return;
  model.on("msg:custom", async (message, [zipped] = []) => {
    if (!message.plotly || globalThis.swimlab.hasPlotly) return;
    globalThis.swimlab.hasPlotly = true;
    const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const parts = ["const module = {exports: {}};", await new Response(stream).blob(), "\n;export default module.exports;"];
    const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
    globalThis.swimlab.providePlotly((await import(url)).default);
  });
  model.send({ plotly: true });
}

const GONE = "The kernel has restarted or stopped, so this plot no longer changes. Run the notebook again.";

const isDisconnected = (el) => el.classList.contains("jupyter-widgets-disconnected");

// ipywidgets notices a restart. Only JupyterLab's own kernel tells of a crash or a shutdown.
function whenKernelGoes(model, el, then) {
  const kernel = model.widget_manager?.kernel;
  const check = (_, status) => ["restarting", "autorestarting", "dead"].includes(status) && then();
  model.on("comm_live_update", () => queueMicrotask(() => isDisconnected(el) && then()));
  kernel?.statusChanged?.connect(check);
  kernel?.disposed?.connect(then);
  return () => (kernel?.statusChanged?.disconnect(check), kernel?.disposed?.disconnect(then));
}

function showPlot(model, el) {
  const [place, warning] = [document.createElement("div"), document.createElement("p")];
  el.append(place, Object.assign(warning, { className: "sl-connection", role: "alert" }));
  const show = () => {
    const template = Object.assign(document.createElement("template"), { innerHTML: model.get("html") });
    morph(place, template.content, () => false);
  };
  model.on("change:html", show);
  show();
  return { disconnect: () => (el.classList.add("sl-silent"), (warning.textContent = GONE)), close() {} };
}

function showPage(model, el) {
  const post = (message) => model.send(message);
  const page = mount(el, { html: model.get("html"), post, isApp: model.get("kind") === "app" });
  model.on("msg:custom", (message) => message.html && page.receive(message));
  return page;
}

function render({ model, el }) {
  // Or JupyterLab would take a slider's keys for its own shortcuts, and MathJax a name for a formula.
  el.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.stopPropagation());
  el.classList.add("swimlab", "tex2jax_ignore", "mathjax_ignore");
  const { disconnect, close } = (model.get("kind") === "plot" ? showPlot : showPage)(model, el);
  if (isDisconnected(el)) {
    disconnect();
    return close;
  }
  el.classList.add("sl-live"); // which hides the saved copy: see saved_copy.py
  fetchPlotly(model);
  const stopWatching = whenKernelGoes(model, el, disconnect);
  return () => (stopWatching(), close());
}

export default { render };
