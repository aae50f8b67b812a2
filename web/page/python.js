// Python as the page sees it: a worker that is slow to start, and a notice that says so.

import { root, sketches } from "./first-screen.js"; // before <swim-plot> is defined, which empties it
import { mount } from "../../swimlab/browser/app.js";

const { files } = BUILD;
const BYTES_SHARE = 0.8; // of the progress bar. The rest is for starting up

const fail = (details) => swimlabFailed("Check your connection, and that your browser is up to date.", details);
const notice = document.querySelector(".sl-loading");
const mark = (name, isOn = true) => document.documentElement.classList.toggle(name, isOn);

function addPlotly() {
  const script = Object.assign(document.createElement("script"), { src: files.plotly });
  script.onerror = () => fail(`${files.plotly} didn't arrive`);
  document.head.append(script);
}

// Until Python answers, what is shown is for the controls as they first stood.
function markEdits(signal) {
  const edited = ({ target }) => {
    mark("sl-outdated");
    const readout = target.type === "range" && target.parentNode.querySelector("output");
    if (readout) readout.textContent = target.value;
  };
  const clicked = ({ target, defaultPrevented }) => {
    if (target.closest("button")) mark("sl-outdated");
    if (defaultPrevented && target.matches("[data-page]:not([aria-current])")) mark("sl-unknown");
  };
  root.addEventListener("input", edited, { signal });
  root.addEventListener("click", clicked, { signal });
}

// Takes the user's acts from now on. Python starts when the function that this gives is called.
export function connect({ isEmbedded }) {
  const query = new URLSearchParams(location.search);
  const opening = {
    address: isEmbedded ? new URL(".", location).href : location.origin + location.pathname,
    page: query.get("page") ?? "",
    link: query.get("state") ?? "",
    isEmbedded,
  };
  const early = [{ opening }];
  const loading = new AbortController();
  let worker;

  const { receive } = mount(root, {
    html: root.querySelector(".sl-app").innerHTML,
    post: (message) => (worker ? worker.postMessage({ message }) : early.push({ message })),
    isApp: !isEmbedded,
    isReliable: true,
  });
  root.querySelectorAll("swim-plot").forEach((plot, n) => plot.insertAdjacentHTML("beforeend", sketches[n]));
  markEdits(loading.signal);

  function answered(frame) {
    receive(frame);
    if (loading.signal.aborted || root.ariaBusy === "true") return;
    loading.abort();
    for (const name of ["sl-starting", "sl-outdated", "sl-unknown"]) mark(name, false);
    swimlab.plotly.then(() => root.querySelectorAll(".sl-sketch").forEach((sketch) => sketch.remove()));
    // Only now, so that it takes the files from the browser's cache. It needs HTTPS or loopback.
    navigator.serviceWorker?.register("offline.js").catch(console.warn);
  }

  return function start() {
    if (worker) return;
    mark("sl-starting");
    worker = new Worker(files.worker, { type: "module" });
    worker.onerror = ({ message }) => fail(message ?? `${files.worker} didn't arrive`);
    worker.onmessage = ({ data: { progress, failure, frame } }) => {
      if (frame) answered(JSON.parse(frame));
      else if (failure) fail(failure);
      else notice.querySelector("progress").value = BYTES_SHARE * progress;
    };
    early.forEach((message) => worker.postMessage(message));
    addPlotly();
  };
}
