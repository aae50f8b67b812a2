// Remembers state, keeps the address in step, and says so when Python stops answering.

const PREFIX = "swimlab.";
const PATIENCE = 5000;

function stored() {
  try {
    const mine = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(mine.map(([key, text]) => [key.slice(PREFIX.length), text]));
  } catch {
    return {}; // the browser forbids storage
  }
}

// Only `state` is ours: Binder keeps its token in the same query.
function follow(state) {
  const url = new URL(location.href);
  state ? url.searchParams.set("state", state) : url.searchParams.delete("state");
  history.replaceState(history.state, "", url);
}

// ipywidgets leaves a slider's handle without a name for screen readers.
function nameSlider({ target }) {
  const label = target.closest(".widget-slider")?.querySelector("label");
  if (label) target.ariaLabel = label.textContent;
}

function render({ model, el }) {
  el.classList.add("sl-connection");
  el.role = "alert";
  const warn = (text) => (el.textContent = text);
  const wayBack = document.body.dataset.voila
    ? "Reload the page. If that fails, run swimlab again, or open your Binder link again."
    : "If no other cell is running, restart the kernel and run this cell again.";
  let addressTimer, silenceTimer;
  let lastHeard = Date.now();

  model.on("msg:custom", (message) => {
    clearTimeout(silenceTimer);
    [silenceTimer, lastHeard] = [undefined, Date.now()];
    warn("");
    if (message.recall) model.send({ stored: stored() });
    if ("state" in message) {
      clearTimeout(addressTimer); // browsers limit how often the address may change
      addressTimer = setTimeout(follow, 150, message.state);
    }
    try {
      if (message.slot) localStorage.setItem(PREFIX + message.slot, message.text);
    } catch {
      warn("This browser won't remember your work. Save it to a file.");
    }
  });

  // Asking only when the user acts lets Binder still see an idle page as idle.
  function askIfAlive({ target }) {
    if (!el.closest(".swimlab")?.contains(target) || silenceTimer) return;
    const lost = `Python has stopped answering, so this page can't update. ${wayBack}`;
    const ask = () => {
      silenceTimer = setTimeout(warn, PATIENCE, `${lost} Your draft and party are remembered.`);
      model.send({});
    };
    // The wait keeps this question out of the way of the answer that the user is waiting for.
    const since = Date.now();
    setTimeout(() => lastHeard < since && !silenceTimer && ask(), 1000);
  }

  const listening = new AbortController();
  const options = { capture: true, passive: true, signal: listening.signal };
  document.addEventListener("pointerdown", askIfAlive, options);
  document.addEventListener("keydown", askIfAlive, options);
  document.addEventListener("change", askIfAlive, options);
  document.addEventListener("focusin", nameSlider, options);
  model.send({ stored: stored() });
  return () => listening.abort();
}

export default { render };
