// The browser's two memories: work for later visits, and this tab's whole state for a reload.

const SHARED = "swimlab.";

// A browser may forbid storage, or have no room. Either way it throws.
export function tried(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function slotsIn(storage, prefix) {
  const ours = Object.entries(storage).filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(ours.map(([key, text]) => [key.slice(prefix.length), text]));
}

// Sites once kept their work under the shared keys. Each takes a copy, the first time that it runs.
function carryOver(storage, prefix) {
  const mark = `${prefix.slice(0, -1)} has its own keys`;
  if (storage.getItem(mark)) return;
  for (const [slot, text] of Object.entries(slotsIn(storage, SHARED))) {
    if (storage.getItem(prefix + slot) === null) storage.setItem(prefix + slot, text);
  }
  storage.setItem(mark, "yes");
}

export class Memory {
  // Only an app has the tab to itself. A `site` is a folder, since several may share one origin.
  constructor(isApp, site) {
    this.isApp = isApp;
    this.prefix = site ? `swimlab${site}#` : SHARED;
    if (site && isApp) {
      tried(() => carryOver(localStorage, this.prefix));
      tried(() => carryOver(sessionStorage, this.prefix));
    }
    const kept = isApp ? tried(() => JSON.parse(sessionStorage[`${this.prefix}tab`])) : undefined;
    this.snapshot = kept?.snapshot;
    this.known = kept?.known ?? {}; // each slot as this tab last saw it
    this.unanswered = kept?.unanswered ?? [];
    this.page = kept?.page ?? ""; // where those acts began
    this.lastAddress = kept?.address;
    this.unwritten = {};
    this.clashes = [];
  }

  get isFailing() {
    return this.hasWork && Object.keys(this.unwritten).length > 0;
  }

  // What other tabs have written since Python last heard.
  news(evenIfNone) {
    const stored = this.#stored();
    const changed = Object.keys(stored).filter((slot) => stored[slot] !== this.known[slot]);
    this.known = stored;
    return changed.length || evenIfNone ? { stored, changed, clashes: this.clashes.splice(0) } : {};
  }

  // What a page stores by itself on arrival is no `work`, and losing it needs no warning.
  write(texts = {}, { isWork = true } = {}) {
    this.hasWork ||= isWork && Object.keys(texts).length > 0;
    const stored = Object.keys({ ...this.unwritten, ...texts }).length ? this.#stored() : {};
    for (const [slot, text] of Object.entries({ ...this.unwritten, ...texts })) {
      delete this.unwritten[slot];
      if (![undefined, this.known[slot], text].includes(stored[slot])) this.clashes.push(slot);
      else if (tried(() => (localStorage.setItem(this.prefix + slot, text), true))) this.known[slot] = text;
      else this.unwritten[slot] = text;
    }
    if (texts.draft) this.#askToKeep();
  }

  #stored() {
    return tried(() => slotsIn(localStorage, this.prefix)) ?? {};
  }

  // Firefox asks the user, so this waits until there is a draft to lose.
  #askToKeep() {
    if (!this.hasAsked) tried(() => navigator.storage.persist().catch(() => {}));
    this.hasAsked = true;
  }

  keepTab(unanswered) {
    const { snapshot, known, page } = this;
    const kept = { snapshot, known, page, unanswered, address: location.href };
    if (this.isApp) tried(() => sessionStorage.setItem(`${this.prefix}tab`, JSON.stringify(kept)));
  }
}
