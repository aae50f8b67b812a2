// <swim-plot data-figure="…"> draws plotly's JSON in the page's own colours, but only while it is in sight.

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false };
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const PAPER = { width: 620, height: 260, font: { color: "#111" } };

// Each dashboard in a notebook runs its own copy of this script, and they share one plotly.js.
const shared = (globalThis.swimlab ??= {});
shared.plotly ??= new Promise((resolve) => (shared.providePlotly = resolve));

export async function photograph(figure) {
  return (await shared.plotly).toImage(JSON.parse(figure), { width: 720, height: 400 });
}

function themed(layout, element) {
  const style = getComputedStyle(element);
  // Left to itself, plotly measures each tick label to turn or hide it, which is a third of a draw.
  const axis = { gridcolor: "rgba(138,143,152,0.25)", tickangle: 0, ticklabeloverflow: "allow" };
  return {
    showlegend: false,
    margin: { l: 58, r: 18, t: 8, b: 42 },
    ...layout,
    title: undefined,
    width: element.clientWidth,
    height: element.clientHeight,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    template: {
      layout: { font: { color: style.color, family: style.fontFamily }, xaxis: axis, yaxis: axis },
    },
  };
}

// Otherwise plotly draws each trace in the last one's place, and leaves a line behind under a band.
function keyed(figure) {
  const { data, layout } = JSON.parse(figure);
  return { layout, data: data.map((trace, place) => ({ ...trace, uid: `${trace.mode}-${place}`.replace("+", "") })) };
}

// All of a figure but its points and their names, or nothing if the axes depend on the points.
function backdropOf(data, layout) {
  const canMove = (trace) => trace.type === "scatter" && trace.x?.length;
  if (!layout.xaxis?.range || !layout.yaxis?.range || !data.every(canMove)) return undefined;
  return JSON.stringify([layout, data.map(({ x, y, name, text, meta, hovertemplate, ...style }) => style)]);
}

class SwimPlot extends HTMLElement {
  static observedAttributes = ["data-figure"];
  #canvas = document.createElement("div");
  #isStale = true;
  #plotly;
  #isInSight;
  #backdrop;
  #drawn = [];
  #moving;
  #leave;

  connectedCallback() {
    this.replaceChildren(this.#canvas);
    const redraw = () => this.attributeChangedCallback();
    const size = new ResizeObserver(redraw);
    const theme = new MutationObserver(redraw);
    const sight = new IntersectionObserver(
      (entries) => ((this.#isInSight = entries.at(-1).isIntersecting), this.#draw()),
      { rootMargin: "100px" },
    );
    size.observe(this);
    sight.observe(this);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
    const listening = new AbortController();
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal: listening.signal });
    on(matchMedia("(prefers-color-scheme: dark)"), "change", redraw);
    on(window, "beforeprint", () => this.#drawForPaper());
    on(window, "afterprint", redraw);
    on(this, "pointerup", (event) => this.#report(event));
    this.#leave = () => {
      for (const observer of [size, theme, sight]) observer.disconnect();
      listening.abort();
    };
    shared.plotly.then((library) => ((this.#plotly = library), this.#draw()));
  }

  disconnectedCallback() {
    this.#leave();
    const canvas = this.#canvas;
    Promise.resolve(this.#moving).finally(() => this.#plotly?.purge(canvas));
    [this.#canvas, this.#backdrop, this.#isStale] = [document.createElement("div"), undefined, true];
  }

  attributeChangedCallback() {
    this.#isStale = true;
    queueMicrotask(() => this.#draw()); // once the whole page has changed
  }

  #draw() {
    if (!this.#plotly || !this.#isStale || this.#moving || !this.#isInSight || !this.clientWidth) return;
    this.#isStale = false;
    const figure = keyed(this.dataset.figure);
    const layout = themed(figure.layout, this);
    const backdrop = backdropOf(figure.data, layout);
    const drawn = figure.data.map((trace) => JSON.stringify(trace));
    const moved = [...drawn.keys()].filter((n) => drawn[n] !== this.#drawn[n]);
    if (backdrop && backdrop === this.#backdrop) this.#move(figure.data, moved);
    else this.#plotly.react(this.#canvas, figure.data, layout, CONFIG);
    [this.#backdrop, this.#drawn] = [backdrop, drawn];
  }

  // Leaves the axes alone, which are slow to draw. The next draw waits, or it could be overtaken.
  #move(all, traces) {
    if (!traces.length) return;
    const data = traces.map((n) => all[n]);
    this.#moving = this.#plotly.animate(this.#canvas, { data, traces }, AT_ONCE).finally(() => {
      this.#moving = undefined;
      this.#draw();
    });
  }

  #drawForPaper() {
    const { data, layout } = keyed(this.dataset.figure);
    const height = layout.height ?? PAPER.height;
    this.#plotly?.react(this.#canvas, data, { ...themed(layout, this), ...PAPER, height }, CONFIG);
    this.#backdrop = undefined;
  }

  #report({ clientX, clientY }) {
    const { xaxis, yaxis } = this.#canvas._fullLayout ?? {};
    if (!this.dataset.name || !xaxis) return;
    const { left, top } = this.getBoundingClientRect();
    const [x, y] = [clientX - left - xaxis._offset, clientY - top - yaxis._offset];
    if (x < 0 || y < 0 || x > xaxis._length || y > yaxis._length) return;
    this.dispatchEvent(new CustomEvent("plotclick", { bubbles: true, detail: [xaxis.p2d(x), yaxis.p2d(y)] }));
  }
}

if (!customElements.get("swim-plot")) customElements.define("swim-plot", SwimPlot);
