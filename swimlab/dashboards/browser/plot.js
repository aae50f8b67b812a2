// Draws the newest figure that Python has sent, but only while it is in sight.

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false };
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

// plotly.js comes from the installed Python package, so that no page needs the network.
function loadPlotly(model) {
  globalThis.swimlabPlotly ??= new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("Python didn't answer")), 60000);
    model.on("msg:custom", (message, [zipped]) => {
      if (!message.plotly) return;
      clearTimeout(timer);
      importZipped(zipped).then(resolve, reject);
    });
    model.send({});
  }).catch((error) => {
    delete globalThis.swimlabPlotly;
    throw error;
  });
  return globalThis.swimlabPlotly;
}

async function importZipped(zipped) {
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(stream).blob();
  const parts = ["const module = {exports: {}};", source, "\n;export default module.exports;"];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  return (await import(url)).default;
}

function themed(layout, element) {
  const style = getComputedStyle(element);
  // Left to itself, plotly measures each tick label to turn or hide it, which is a third of a draw.
  const axis = { gridcolor: "rgba(138,143,152,0.25)", tickangle: 0, ticklabeloverflow: "allow" };
  return {
    ...layout,
    title: undefined,
    showlegend: false,
    width: element.clientWidth,
    height: element.clientHeight,
    margin: { l: 58, r: 18, t: 8, b: 42 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    template: {
      layout: { font: { color: style.color, family: style.fontFamily }, xaxis: axis, yaxis: axis },
    },
  };
}

// All of a figure but its points and their names, or nothing if the axes depend on the points.
function backdropOf(data, layout) {
  const canMove = (trace) => trace.type === "scatter" && trace.x.length;
  if (!layout.xaxis.range || !layout.yaxis.range || !data.every(canMove)) return undefined;
  return JSON.stringify([layout, data.map(({ x, y, name, hovertemplate, ...style }) => style)]);
}

function render({ model, el }) {
  el.classList.add("sl-plot");
  el.innerHTML = '<div class="sl-caption"></div><div class="sl-canvas" role="img"></div>';
  const [caption, canvas] = el.children;
  let plotly, shownCaption, shownBackdrop, moving;
  let [isStale, isQueued, isInSight] = [true, false, false];

  function draw() {
    isQueued = false;
    const figure = JSON.parse(model.get("spec"));
    el.classList.toggle("sl-blank", !figure);
    if (!figure) return;
    canvas.style.height = figure.layout.height ? `${figure.layout.height}px` : "";
    if (figure.caption !== shownCaption) {
      caption.innerHTML = shownCaption = figure.caption;
      canvas.ariaLabel = caption.firstChild.textContent;
    }
    if (!plotly || !isStale || moving || !isInSight || !canvas.clientWidth) return;
    isStale = false;
    const layout = themed(figure.layout, canvas);
    const backdrop = backdropOf(figure.data, layout);
    if (backdrop && backdrop === shownBackdrop) move(figure.data);
    else plotly.react(canvas, figure.data, layout, CONFIG);
    shownBackdrop = backdrop;
  }
  // Leaves the axes alone, which are slow to draw. The next draw waits, or it could be overtaken.
  function move(data) {
    moving = plotly.animate(canvas, { data }, AT_ONCE).finally(() => {
      moving = undefined;
      if (isStale) draw();
    });
  }
  function queue() {
    if (!isQueued) requestAnimationFrame(draw);
    isQueued = true;
  }
  function redraw() {
    isStale = true;
    queue();
  }

  const size = new ResizeObserver(redraw);
  const theme = new MutationObserver(redraw);
  const sight = new IntersectionObserver((entries) => {
    isInSight = entries.at(-1).isIntersecting;
    queue();
  });
  const darkMode = matchMedia("(prefers-color-scheme: dark)");
  size.observe(canvas);
  sight.observe(el);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  darkMode.addEventListener("change", redraw);
  // ipywidgets sends no new value until the last is answered, so draws can't pile up.
  model.on("change:spec", () => {
    isStale = true;
    draw();
  });
  model.on("msg:custom", async ({ photograph }) => {
    if (!photograph) return;
    const library = await loadPlotly(model);
    const picture = await library.toImage(JSON.parse(photograph), { width: 720, height: 400 });
    model.send({ picture });
  });
  loadPlotly(model).then(
    (library) => ((plotly = library), queue()),
    (error) => (canvas.textContent = `No plot: ${error.message}. Reload the page.`),
  );
  queue();

  return () => {
    for (const observer of [size, theme, sight]) observer.disconnect();
    darkMode.removeEventListener("change", redraw);
    Promise.resolve(moving).finally(() => plotly?.purge(canvas));
  };
}

export default { render };
