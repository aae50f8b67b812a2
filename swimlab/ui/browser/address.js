// Keeps an app's address in step with it, with one step of history for each change of page, and each link.

import { tried } from "./memory.js";

let addressTimer;

// The page and the view of this step of the history. A sandboxed frame may have no history.
export function thisStep() {
  const state = tried(() => history.state);
  return state?.swimlab ? { name: state.swimlab, view: state.view } : undefined;
}

export function followInAddress({ page, view, title, address }) {
  const url = new URL(address, location.href);
  // Binder keeps its token in the same query.
  for (const [name, value] of new URL(location.href).searchParams) {
    if (!["state", "page"].includes(name)) url.searchParams.set(name, value);
  }
  holdAddress();
  const shown = thisStep();
  const write = (how) => tried(() => history[how]({ swimlab: page, view }, "", url));
  if (!shown) write("replaceState");
  else if (shown.name !== page || (shown.view ?? view) !== view) write("pushState");
  else addressTimer = setTimeout(write, 300, "replaceState"); // browsers limit how often the address may change
  if (document.title !== title) document.title = title;
}

// Chromium drops the history's state if the address changes during a reload, or if a reload fails.
export function wasHereBefore(lastAddress) {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return isReload || Boolean(thisStep()) || location.href === lastAddress;
}

export const hasLink = () => new URLSearchParams(location.search).has("state");

export function holdAddress() {
  clearTimeout(addressTimer);
}
