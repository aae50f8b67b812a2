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

function render({ model, el }) {
  // Or JupyterLab would take a slider's keys for its own shortcuts, and MathJax a name for a formula.
  el.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.stopPropagation());
  el.classList.add("swimlab", "tex2jax_ignore", "mathjax_ignore");
  if (model.get("kind") === "plot") {
    const show = () => {
      const template = Object.assign(document.createElement("template"), { innerHTML: model.get("html") });
      morph(el, template.content, () => false);
    };
    model.on("change:html", show);
    show();
    return fetchPlotly(model);
  }
  const post = (message) => model.send(message);
  const { receive, close } = mount(el, { html: model.get("html"), post, isApp: model.get("kind") === "app" });
  model.on("msg:custom", (message) => message.html && receive(message));
  fetchPlotly(model);
  return close;
}

export default { render };
