// The browser's two memories: work for later visits, and this tab's whole state for a reload.

const PREFIX = "swimlab.";
const TAB = "swimlab.tab";

// A browser may forbid storage, or have no room. Either way it throws.
function tried(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function everySlot() {
  const ours = (tried(() => Object.entries(localStorage)) ?? []).filter(([key]) => key.startsWith(PREFIX));
  return Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text]));
}

export class Memory {
  // Only an app has the tab to itself.
  constructor(isApp) {
    this.isApp = isApp;
    const kept = isApp ? tried(() => JSON.parse(sessionStorage[TAB])) : undefined;
    this.snapshot = kept?.snapshot;
    this.known = kept?.known ?? {}; // each slot as this tab last saw it
    this.unanswered = kept?.unanswered ?? [];
    this.page = kept?.page ?? ""; // where those acts began
    this.unwritten = {};
    this.clashes = [];
  }

  get isFailing() {
    return Object.keys(this.unwritten).length > 0;
  }

  // What other tabs have written since Python last heard.
  news(evenIfNone) {
    const stored = everySlot();
    const changed = Object.keys(stored).filter((slot) => stored[slot] !== this.known[slot]);
    this.known = stored;
    return changed.length || evenIfNone ? { stored, changed, clashes: this.clashes.splice(0) } : {};
  }

  write(texts) {
    const stored = Object.keys({ ...this.unwritten, ...texts }).length ? everySlot() : {};
    for (const [slot, text] of Object.entries({ ...this.unwritten, ...texts })) {
      delete this.unwritten[slot];
      if (![undefined, this.known[slot], text].includes(stored[slot])) this.clashes.push(slot);
      else if (tried(() => (localStorage.setItem(PREFIX + slot, text), true))) this.known[slot] = text;
      else this.unwritten[slot] = text;
    }
  }

  keepTab(unanswered) {
    const { snapshot, known, page } = this;
    if (this.isApp) tried(() => (sessionStorage[TAB] = JSON.stringify({ snapshot, known, page, unanswered })));
  }
}
