// Times an act to the frame after the last change that it causes, and counts the kernel's bytes.

const PATIENCE = 40000;

window.bytesReceived = 0;
window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => (bytesReceived += data.byteLength ?? data.length));
  }
};

// It stops once `needed` parts that match `selector` have changed, and all is then still for `quiet` ms.
window.startStopwatch = ({ selector, needed, quiet }) => {
  window.stopwatch = new Promise((resolve, reject) => {
    let start, bytes, end, timer;
    const changed = new Set();
    const giveUp = setTimeout(reject, PATIENCE, new Error(`${selector} never changed`));
    const watcher = new MutationObserver((records) => {
      const parts = records.flatMap(({ target, addedNodes }) =>
        [target.closest ? target : target.parentElement, ...addedNodes].map(
          (node, place) => node?.closest?.(selector) ?? (place && node.querySelector?.(selector)),
        ),
      );
      if (!parts.some(Boolean)) return;
      parts.forEach((part) => part && changed.add(part));
      clearTimeout(timer);
      // A change made within a frame is painted by that frame, and any other by the next.
      const stamp = () => setTimeout(() => (end = [performance.now() - start, bytesReceived - bytes]));
      window.isInFrame ? stamp() : requestAnimationFrame(stamp);
      if (changed.size >= needed) timer = setTimeout(finish, quiet);
    });
    function finish() {
      requestAnimationFrame(() => setTimeout(() => (watcher.disconnect(), clearTimeout(giveUp), resolve(end))));
    }
    const listening = new AbortController();
    function begin({ timeStamp, key }) {
      if (key === "Control") return;
      listening.abort();
      [start, bytes] = [timeStamp, bytesReceived];
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    for (const type of ["keydown", "click"]) addEventListener(type, begin, { capture: true, signal: listening.signal });
  });
};

const nextFrame = requestAnimationFrame;
window.requestAnimationFrame = (callback) =>
  nextFrame((time) => {
    if (!window.isInFrame) setTimeout(() => (window.isInFrame = false));
    window.isInFrame = true;
    callback(time);
  });
