// <swim-plot data-figure="…"> draws plotly's JSON in the page's own colours, but only while it is in sight.
// A reader can zoom it, and save it as a picture.

const CONFIG = {
  displayModeBar: false,
  scrollZoom: false, // the wheel is for the page
  doubleClick: false,
  showTips: false,
  showAxisDragHandles: false,
};
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const PAPER = { width: 620, height: 260, font: { color: "#111" } };
const LOW = 180; // pixels high, as in plot.css
const SLIP = 6; // a click may move this many pixels, and is then no drag
const DOUBLE_CLICK = 400; // milliseconds
const ICONS = {
  zoom: "M7 2a5 5 0 100 10A5 5 0 007 2M11 11l4 4M7 5v4M5 7h4",
  save: "M8 2v8M4.5 7L8 10.5 11.5 7M2 11v3h12v-3",
};
const iconButton = (tool, name) =>
  `<button type="button" data-tool="${tool}" title="${name}" aria-label="${name}">
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[tool]}"/></svg></button>`;
const TOOLS = `${iconButton("zoom", "Zoom in")}${iconButton("save", "Save as a picture (PNG)")}
  <button type="button" data-tool="reset">Reset zoom</button><p>Drag over the part to enlarge</p>`;

// Each dashboard in a notebook runs its own copy of this script, and they share one plotly.js.
const shared = (globalThis.swimlab ??= {});
shared.plotly ??= new Promise((resolve) => (shared.providePlotly = resolve));

// plotly would clip a long line.
const wrapped = (text, width) => text?.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)|\\S+`, "g")) ?? [];
const asText = (words) => words.replace(/[&<>$]/g, (mark) => `&#${mark.charCodeAt(0)};`);

// Gives a figure's JSON as the address of a PNG, on white, with its title, its legend and who swam.
export async function photograph(figure, scale = 1, who = "") {
  const { data, layout } = JSON.parse(figure);
  const small = (line) => `<span style="font-size:12px">${asText(line)}</span>`;
  const lines = [...wrapped(layout.title?.text, 69), ...wrapped(who, 99).map(small)];
  const roomy = (axis) => ({ ...axis, automargin: true });
  const framed = {
    ...layout,
    showlegend: layout.showlegend ?? (data.some((trace) => trace.showlegend) || undefined),
    legend: data.some(({ type }) => type === "heatmap") ? { orientation: "h", y: -0.2, ...layout.legend } : layout.legend,
    title: { text: lines.join("<br>"), x: 0.02, y: 1, yanchor: "top", pad: { t: lines.length > 1 ? 28 : 14 } },
    margin: { l: 64, r: 24, b: 66, t: 28 + 22 * lines.length },
    xaxis: roomy(layout.xaxis),
    yaxis: roomy(layout.yaxis),
  };
  const size = { width: 720, height: Math.max(400, (layout.height ?? 0) + 60), scale };
  return (await shared.plotly).toImage({ data, layout: framed }, size);
}

function lookOf(element) {
  const { color, fontFamily: family } = getComputedStyle(element);
  // Left to itself, plotly measures each tick label to turn or hide it, which is a third of a draw.
  const axis = { gridcolor: "rgba(138,143,152,0.25)", tickangle: 0, ticklabeloverflow: "allow" };
  return {
    title: undefined,
    width: element.clientWidth,
    height: element.clientHeight,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    template: { layout: { font: { color, family }, xaxis: axis, yaxis: { ...axis, ticklabelstandoff: 4 } } },
  };
}

const themed = (layout, look) => ({ showlegend: false, margin: { l: 62, r: 18, t: 8, b: 42 }, ...layout, ...look });

// A low curve has no room for its axes' titles. Its caption says what it shows, and its first tick the unit.
function squeezed({ xaxis, yaxis, ...layout }) {
  const unit = xaxis.title.text.match(/\((.*)\)/)?.[1] ?? "";
  return {
    ...layout,
    margin: { l: 40, r: 18, t: 4, b: 18 },
    font: { size: 11 },
    xaxis: { ...xaxis, title: undefined, ticksuffix: ` ${unit}`, showticksuffix: "first" },
    yaxis: { ...yaxis, title: undefined, dtick: yaxis.dtick && 2 * yaxis.dtick },
  };
}

// Otherwise plotly draws each trace in the last one's place, and leaves a line behind under a band.
const keyed = (data) => data.map((trace, place) => ({ ...trace, uid: `${trace.mode}-${place}`.replace("+", "") }));

// All of a figure but its points and their names, or nothing if the axes depend on the points.
function backdropOf(data, layout) {
  const canMove = (trace) => trace.type === "scatter" && trace.x?.length;
  if (!layout.xaxis?.range || !layout.yaxis?.range || !data.every(canMove)) return undefined;
  const legend = layout.showlegend !== false && data.map(({ name }) => name); // plotly's own isn't moved
  return JSON.stringify([layout, legend, data.map(({ x, y, name, text, meta, hovertemplate, ...style }) => style)]);
}

// `ranges` are by axis. Ticks that were chosen for the whole axis might all be out of sight.
function zoomed(layout, ranges) {
  const axes = Object.entries(ranges).map(([name, range]) => {
    const { dtick, tickvals, ...axis } = layout[name] ?? {};
    return [name, { ...axis, tickvals: axis.ticktext && tickvals, range: [...range], autorange: false }];
  });
  return { ...layout, ...Object.fromEntries(axes) };
}

class SwimPlot extends HTMLElement {
  static observedAttributes = ["data-figure"];
  #canvas = document.createElement("div");
  #tools = Object.assign(document.createElement("div"), { className: "sl-plot-tools", innerHTML: TOOLS });
  #isStale = true;
  #plotly;
  #isInSight;
  #look; // kept, since to measure it makes the browser lay out the page
  #backdrop;
  #drawn = [];
  #moving;
  #press;
  #clickedAt;
  #zoom = {};
  #subject; // the axes' titles. A zoom lasts for as long as they do
  #leave;

  connectedCallback() {
    this.#canvas.role = "img";
    this.replaceChildren(this.#canvas, this.#tools);
    const restyle = () => ((this.#look = undefined), this.attributeChangedCallback());
    const size = new ResizeObserver(restyle);
    const theme = new MutationObserver(() => requestAnimationFrame(restyle)); // JupyterLab is hidden until then
    const sight = new IntersectionObserver(
      (entries) => ((this.#isInSight = entries.at(-1).isIntersecting), this.#draw()),
      { rootMargin: "100px" },
    );
    size.observe(this);
    sight.observe(this);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
    const listening = new AbortController();
    const on = (target, type, listener, options) =>
      target.addEventListener(type, listener, { signal: listening.signal, ...options });
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) on(matchMedia(query), "change", restyle);
    on(window, "beforeprint", () => this.#drawForPaper());
    on(window, "afterprint", restyle);
    on(this.#tools, "click", (event) => this.#useTool(event));
    on(this.#canvas, "pointerdown", (down) => (this.#press = down));
    on(window, "pointerup", (up) => this.#released(up)); // plotly covers the page while a button is down
    // A finger scrolls the page, unless the reader has just asked to zoom.
    on(this, "touchstart", (event) => this.#isAiming || event.stopPropagation(), { capture: true, passive: true });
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
    [this.#canvas, this.#backdrop, this.#look, this.#isStale] = [document.createElement("div"), undefined, undefined, true];
  }

  attributeChangedCallback() {
    this.#isStale = true;
    queueMicrotask(() => this.#draw()); // once the whole page has changed
  }

  #figure() {
    const { data, layout } = JSON.parse(this.dataset.figure);
    const subject = JSON.stringify([layout.xaxis?.title, layout.yaxis?.title]);
    if (subject !== this.#subject) [this.#subject, this.#zoom] = [subject, {}];
    return { data: keyed(data), layout: zoomed(layout, this.#zoom) };
  }

  #draw() {
    if (!this.#plotly || !this.#isStale || this.#moving || !this.#isInSight) return;
    if (!this.#look?.width) this.#look = lookOf(this);
    if (!this.#look.width) return;
    this.#isStale = false;
    const figure = this.#figure();
    const isLow = this.#look.height < LOW && this.closest(".sl-curves");
    const layout = themed(isLow ? squeezed(figure.layout) : figure.layout, this.#look);
    const backdrop = backdropOf(figure.data, layout);
    // A band shows its name only in the caption.
    const drawn = figure.data.map((trace) => JSON.stringify(trace.fill && trace.hoverinfo === "skip" ? [trace.x, trace.y] : trace));
    // plotly puts a moved trace on top, so those that lie over it must move too.
    const lowest = drawn.findIndex((trace, n) => trace !== this.#drawn[n]);
    const moved = lowest < 0 ? [] : [...drawn.keys()].slice(lowest);
    if (backdrop && backdrop === this.#backdrop) this.#move(figure.data, moved);
    else this.#react(figure.data, layout);
    [this.#backdrop, this.#drawn] = [backdrop, drawn];
    this.#canvas.ariaLabel = this.ariaLabel;
    this.#tools.classList.toggle("sl-zoomed", Object.keys(this.#zoom).length > 0);
  }

  #react(data, layout) {
    const isNew = !this.#canvas.on;
    this.#plotly.react(this.#canvas, data, layout, CONFIG);
    if (isNew) this.#canvas.on("plotly_relayout", (changes) => this.#dragged(changes));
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
    if (!this.#plotly) return;
    const { data, layout } = this.#figure();
    this.#react(data, { ...themed(layout, lookOf(this)), ...PAPER, height: layout.height ?? PAPER.height });
    this.#backdrop = undefined;
  }

  get #isAiming() {
    return this.#tools.classList.contains("sl-aiming");
  }

  #useTool(event) {
    event.stopPropagation(); // it is no act of the page's
    const tool = event.target.closest("button")?.dataset.tool;
    if (tool === "save") this.#save();
    else if (tool === "reset") this.#zoomTo({});
    else if (tool === "zoom" && event.detail === 0) this.#zoomToMiddle(); // a keyboard can't drag
    else if (tool === "zoom") this.#tools.classList.toggle("sl-aiming");
    if (tool === "reset") this.#tools.firstChild.focus({ preventScroll: true }); // since its own button goes
  }

  #zoomTo(ranges) {
    [this.#zoom, this.#backdrop] = [ranges, undefined];
    this.#tools.classList.remove("sl-aiming");
    this.attributeChangedCallback();
  }

  #dragged(changes) {
    const names = Object.keys(changes).flatMap((key) => key.match(/^[xy]axis\d*(?=\.range)/) ?? []);
    const ranges = names.map((name) => [name, this.#canvas.layout[name].range]);
    if (ranges.length) this.#zoomTo({ ...this.#zoom, ...Object.fromEntries(ranges) });
  }

  #zoomToMiddle() {
    const axis = this.#canvas._fullLayout?.xaxis;
    if (!axis) return;
    const [low, high] = axis.range.map((end) => axis.r2l(end));
    const quarter = (high - low) / 4;
    this.#zoomTo({ ...this.#zoom, xaxis: [low + quarter, high - quarter].map((end) => axis.l2r(end)) });
  }

  async #save() {
    const href = await photograph(JSON.stringify(this.#figure()), 2, this.closest("[data-subject]")?.dataset.subject);
    const name = this.ariaLabel.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["plot"];
    Object.assign(document.createElement("a"), { href, download: `${name.slice(0, 8).join("-")}.png` }).click();
  }

  #released(up) {
    const down = this.#press;
    this.#press = undefined;
    if (down?.pointerId !== up.pointerId || down.button) return;
    if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= SLIP) return;
    if (this.dataset.name) this.#report(up);
    else if (up.timeStamp - this.#clickedAt < DOUBLE_CLICK) this.#zoomTo({});
    this.#clickedAt = up.timeStamp;
  }

  #report({ clientX, clientY }) {
    const { xaxis, yaxis } = this.#canvas._fullLayout ?? {};
    if (!xaxis) return;
    const { left, top } = this.getBoundingClientRect();
    const [x, y] = [clientX - left - xaxis._offset, clientY - top - yaxis._offset];
    if (x < 0 || y < 0 || x > xaxis._length || y > yaxis._length) return;
    this.dispatchEvent(new CustomEvent("plotclick", { bubbles: true, detail: [xaxis.p2d(x), yaxis.p2d(y)] }));
  }
}

if (!customElements.get("swim-plot")) customElements.define("swim-plot", SwimPlot);
