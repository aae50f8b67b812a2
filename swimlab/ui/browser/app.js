// Tells Python what the user does, and shows the markup that comes back. It keeps no state of the page's.

import { followInAddress, hasLink, holdAddress, thisStep, wasHereBefore } from "./address.js";
import { EXPORTS, chooseFile } from "./files.js";
import { Line } from "./line.js";
import { Memory } from "./memory.js";
import { morph } from "./morph.js";

const FULL = "This browser won't remember your work once this tab is closed. Save it to a file.";
const SILENT = {
  app: `swimlab has stopped answering, so these results are out of date. Reload the page: your changes are kept.
    If that fails, start swimlab again, or open your Binder link again.`,
  cell: `Python isn't answering, so these results are out of date.
    If no other cell is running, restart the kernel and run this cell again.`,
  gone: "Python has restarted or stopped. Run this cell again to use the dashboard.",
};

// `post` sends a message to Python. Give its frames to the `receive` that this returns.
// A line that `isReliable` may be slow, but loses nothing. A `site` keeps its work apart from others.
export function mount(root, { html, post, isApp, isReliable, site }) {
  root.classList.add("swimlab");
  root.innerHTML = `<div class="sl-app">${html}</div><p class="sl-connection" role="alert"></p>`;
  const [app, warning] = root.children;
  const memory = new Memory(isApp, site);
  const line = new Line(post, ({ kind }) => memory.news(kind === "hello"), isReliable ? undefined : () => warn(true));
  let typing; // the box whose text Python hasn't had yet
  let pressed; // what the pointer is down on
  let drag; // names the press of a pointer or a key, all of whose moves are one step to Undo
  let newest, soonTimer, ignoresRepeat, isGone;

  function warn(isSilent) {
    root.classList.toggle("sl-silent", isSilent);
    let text = memory.isFailing ? FULL : "";
    if (isSilent) text = isApp ? SILENT.app : isGone ? SILENT.gone : SILENT.cell;
    if (warning.textContent !== text) warning.textContent = text;
  }

  function send(message, options) {
    clearTimeout(soonTimer);
    line.send(message, options);
    keepTab();
    root.ariaBusy = true;
  }
  const act = (name, value) => send({ kind: "act", name, value });

  function commit() {
    const box = typing;
    typing = undefined;
    if (box) act(box.dataset.name, box.value);
  }

  function receive(frame) {
    if (line.isAnswer(frame)) {
      memory.write(frame.remember, { isWork: line.waiting[0].message.kind !== "hello" });
      line.settle(frame);
    } else if (frame.id === undefined) memory.write(frame.remember);
    memory.snapshot = frame.snapshot ?? memory.snapshot;
    memory.page = frame.page ?? memory.page;
    if (memory.clashes.length) send({ kind: "memory" });
    keepTab();
    newest = frame;
    warn(false);
    show();
  }

  function show() {
    // Moving a button between its press and its release would lose the click.
    if (!newest || (pressed && pressed.type !== "range")) return;
    const page = app.querySelector("[data-part]") ?? app.querySelector(".sl-page"); // a new one is read from the top
    const [frame, focused] = [newest, document.activeElement];
    newest = undefined;
    const template = Object.assign(document.createElement("template"), { innerHTML: frame.html });
    morph(app, template.content, isBusy);
    if (!focused.isConnected) refocus(focused);
    if (!page.isConnected && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    if (line.waiting.length) return;
    root.ariaBusy = false;
    root.classList.toggle("sl-typing", Boolean(typing));
    if (frame.address) followInAddress(frame);
    const soon = app.querySelector("[data-soon]")?.dataset;
    clearTimeout(soonTimer);
    if (soon) soonTimer = setTimeout(act, 0, soon.soon);
  }

  const isBusy = (box) =>
    box === typing || line.waiting.some(({ message }) => message.name && message.name === box.dataset.name);

  function refocus(old) {
    const isSame = (other) => ["name", "act", "value"].every((part) => other.dataset[part] === old.dataset[part]);
    const twin = [...app.querySelectorAll("[data-name], [data-act]")].find(isSame);
    if (twin && old === typing) [twin.value, typing] = [old.value, twin];
    twin?.focus({ preventScroll: true });
  }

  async function give(button) {
    const { act: name, how } = button.dataset;
    const asked = new Promise((resolve, reject) => {
      const answered = ({ file }) => (file ? resolve(file) : reject(new Error("no file")));
      send({ kind: "export", name }, { answered });
    });
    const outcome = await EXPORTS[how](asked).catch(() => `Couldn't ${how.split("_")[0]} that`);
    if (!outcome) return;
    const bubble = Object.assign(document.createElement("p"), { className: "sl-bubble", role: "status" });
    bubble.textContent = outcome;
    root.append(bubble);
    setTimeout(() => bubble.remove(), 1500);
  }

  function clicked(event) {
    const target = event.target.closest("button, [data-page]");
    if (ignoresRepeat && event.detail > 1) return event.preventDefault();
    const { name, value, page, how, most, once } = target?.dataset ?? {};
    ignoresRepeat = once !== undefined;
    if (!target || (page && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    commit(); // on a phone, a tap leaves the focus in the box
    if (page) send({ kind: "go", name: page });
    else if (name) act(name, JSON.parse(value));
    else if (how === "upload") chooseFile(Number(most), (data) => act(target.dataset.act, data));
    else if (how) give(target);
    else act(target.dataset.act);
  }

  function edited({ target }) {
    const { name } = target.dataset;
    if (target !== typing) commit();
    if (target.type === "checkbox") act(name, target.checked);
    else if (target.localName === "select") act(name, JSON.parse(target.value));
    else if (target.type === "range") send({ kind: "act", name, value: target.valueAsNumber, drag }, { supersedes: true });
    else typing = target;
    if (typing) root.classList.add("sl-typing"); // until the answer to it is shown
  }

  function released() {
    // The click comes after the release.
    setTimeout(() => ((pressed = undefined), show()), 0);
  }

  // What Python hasn't answered yet is done again after a reload.
  function keepTab() {
    const owed = line.waiting.map(({ message }) => message).filter(({ kind }) => ["act", "go"].includes(kind));
    memory.keepTab(owed.map(({ kind, name, value }) => ({ kind, name, value })));
  }

  function wentBack() {
    holdAddress();
    if (thisStep()) send({ kind: "go", ...thisStep() });
  }

  // For when this page's Python is known to be gone, so that nothing need wait for it.
  function disconnect() {
    isGone = true;
    line.close();
    clearTimeout(soonTimer);
    warn(true);
    root.ariaBusy = false;
    app.inert = !isApp; // an app keeps what is done to it, for after a reload
  }

  const listening = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: listening.signal });
  on(app, "click", clicked);
  on(app, "input", edited);
  on(app, "focusout", ({ target }) => queueMicrotask(() => target === typing && commit()));
  on(app, "keydown", ({ key, target }) => key === "Enter" && target.localName === "input" && commit());
  on(app, "plotclick", ({ target, detail }) => act(target.dataset.name, detail));
  on(app, "pointerdown", ({ target, button }) => (pressed = button || target.closest("select") ? undefined : target));
  for (const type of ["pointerdown", "keydown"]) on(app, type, ({ repeat }) => repeat || (drag = Math.random()));
  for (const type of ["pointerup", "pointercancel", "blur"]) on(window, type, released);
  on(window, "storage", ({ key }) => key?.startsWith(memory.prefix) && send({ kind: "memory" }));
  on(window, "pagehide", () => (commit(), keepTab())); // iOS has no beforeunload
  on(document, "visibilitychange", () => document.hidden && commit());
  if (isApp) on(window, "popstate", wentBack);

  const isReload = wasHereBefore(memory.lastAddress);
  send({ kind: "hello", snapshot: memory.snapshot, is_reload: isReload, view: thisStep()?.view });
  if (memory.unanswered.length && (isReload || !hasLink())) {
    for (const owed of [{ kind: "go", name: memory.page }, ...memory.unanswered]) send(owed);
  } else if (!isReload) memory.page = "";

  return { receive, disconnect, close: () => (listening.abort(), line.close()) };
}
