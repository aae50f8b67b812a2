// Keeps an app's address in step with it, with one step of history for each change of page.

let addressTimer;

export function followInAddress({ page, title, address }) {
  const url = new URL(address, location.href);
  // Binder keeps its token in the same query.
  for (const [name, value] of new URL(location.href).searchParams) {
    if (!["state", "page"].includes(name)) url.searchParams.set(name, value);
  }
  holdAddress();
  const shown = history.state?.swimlab;
  if (shown === page) {
    // Browsers limit how often the address may change.
    addressTimer = setTimeout(() => history.replaceState({ swimlab: page }, "", url), 300);
  } else history[shown ? "pushState" : "replaceState"]({ swimlab: page }, "", url);
  if (document.title !== title) document.title = title;
}

// Chromium drops the history's state if the address changes while a reload is under way.
export const wasHereBefore = () =>
  Boolean(history.state?.swimlab) || performance.getEntriesByType("navigation")[0]?.type === "reload";

export function holdAddress() {
  clearTimeout(addressTimer);
}
