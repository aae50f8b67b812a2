// Python as the page sees it: a worker that is slow to start, and a notice that says so.

import { root, sketches } from "./first-screen.js"; // before <swim-plot> is defined, which empties it
import { mount } from "../../swimlab/ui/browser/app.js";

const { files } = BUILD;
const FOLDER = new URL(".", location).href;
const BYTES_SHARE = 0.8; // of the progress bar. The rest is for starting up

const fail = (details) => swimlabFailed("Check your connection, and that your browser is up to date.", details);
const notice = document.querySelector(".sl-loading");
const mark = (name, isOn = true) => document.documentElement.classList.toggle(name, isOn);

// An iPad calls itself a Mac, but no Mac has a touch screen.
const isIOS = /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

// A sandboxed frame belongs to no host, and may only start a worker from a script that it made.
function newWorker() {
  if (origin !== "null") return new Worker(files.worker);
  const script = `importScripts(${JSON.stringify(FOLDER + files.worker)})`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

// It needs HTTPS or loopback, and no sandbox. Without it, the site only doesn't work offline.
async function keepOfflineCopy() {
  const registration = await navigator.serviceWorker.register("offline.js");
  registration.active?.postMessage(document.documentElement.dataset.build);
  await registration.update(); // left to itself, a browser looks for a new build when it sees fit
}

function addPlotly() {
  if (document.querySelector(`script[src="${files.plotly}"]`)) return;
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
    address: isEmbedded ? FOLDER + "index.html" : location.href.split(/[?#]/)[0],
    page: query.get("page") ?? "",
    link: query.get("state") ?? "",
    isEmbedded,
    isIOS,
    folder: FOLDER,
    needsAll: document.documentElement.classList.contains("sl-unknown"),
  };
  let unanswered; // a worker that has just started is sent this
  const loading = new AbortController();
  let worker, hasAnswered;

  const { receive } = mount(root, {
    html: root.querySelector(".sl-app").innerHTML,
    post(message) {
      unanswered = message;
      worker?.postMessage({ message });
    },
    isApp: !isEmbedded,
    isReliable: true,
    site: new URL(FOLDER).pathname,
  });
  root.querySelectorAll("swim-plot").forEach((plot, n) => plot.insertAdjacentHTML("beforeend", sketches[n]));
  markEdits(loading.signal);

  function answered(frame) {
    hasAnswered = true;
    receive(frame);
    if (loading.signal.aborted || root.ariaBusy === "true") return;
    loading.abort();
    for (const name of ["sl-starting", "sl-outdated", "sl-unknown"]) mark(name, false);
    swimlab.plotly.then(() => {
      for (const sketch of root.querySelectorAll(".sl-sketch")) sketch.remove();
      worker.postMessage({ isLive: true });
    });
  }

  function startWorker({ isRetry }) {
    worker?.terminate();
    worker = newWorker();
    worker.onerror = ({ message }) => fail(message ?? `${files.worker} didn't arrive`);
    worker.onmessage = ({ data }) => {
      if (data.frame) answered(JSON.parse(data.frame));
      else if (data.progress) notice.querySelector("progress").value = BYTES_SHARE * data.progress;
      else if (data.isLineFree) addPlotly();
      // Only now, so that it takes the files from the browser's cache.
      else if (data.isWhole) keepOfflineCopy().catch(() => {});
      else if (data.usedSnapshot && !hasAnswered) startWorker({ isRetry: true });
      else if (data.failure) fail(data.failure);
    };
    worker.postMessage({ opening: { ...opening, isRetry } });
    worker.postMessage({ message: unanswered });
  }

  return function start() {
    if (worker) return;
    mark("sl-starting");
    try {
      startWorker({ isRetry: false });
    } catch (error) {
      fail(String(error)); // a host's policy may forbid workers
    }
  };
}
