// Times a key press to the frame after its result is in the page, and counts the kernel's bytes.

const PATIENCE = 120000;

window.bytesReceived = 0;
window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => (bytesReceived += data.byteLength ?? data.length));
  }
};

const shapes = (plot) =>
  [...plot.querySelectorAll(".scatterlayer path")]
    .map((path) => path.getAttribute("d") + path.getAttribute("transform"))
    .join();

window.startStopwatch = (key, needed, selector) => {
  const look = () =>
    [...document.querySelectorAll(selector ?? ".js-plotly-plot")].map((part) =>
      selector ? part.textContent : shapes(part),
    );
  const before = look();
  window.stopwatch = new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE, new Error(`nothing was redrawn after ${key}`));
    document.addEventListener("keydown", function pressed(event) {
      if (event.key !== key) return;
      document.removeEventListener("keydown", pressed, true);
      const bytes = bytesReceived;
      const poll = () => {
        const changed = look().filter((now) => now && !before.includes(now));
        if (changed.length < needed) return requestAnimationFrame(poll);
        setTimeout(() => resolve([performance.now() - event.timeStamp, bytesReceived - bytes]));
      };
      requestAnimationFrame(poll);
    }, true);
  });
};
