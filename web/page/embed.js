// The compact view. It costs a post's reader next to nothing until they touch it.

import { root } from "./first-screen.js";
import { connect } from "./python.js";
import { escaped, sketch } from "./sketch.js";

// A link's own answer comes in the address, as compact.py packs it.
async function readPreview() {
  const bytes = Uint8Array.from(atob(decodeURIComponent(location.hash.slice(1))), (mark) => mark.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function previewHtml({ headline = "A swim, worked out in swimlab", detail = "", settings = "", note = "", figure }) {
  const parsed = figure && JSON.parse(figure);
  const picture = parsed && sketch(parsed);
  // A title is plotly's markup, and so is escaped already.
  const title = picture && new DOMParser().parseFromString(parsed.layout.title.text, "text/html").body.textContent;
  return `<div class="sl-page sl-compact" data-key="preview">
    <h2 class="sl-headline">${escaped(headline)}</h2><p class="sl-detail">${escaped(detail)}</p>
    ${picture ? `<figure class="sl-plot"><b>${escaped(title)}</b><div class="sl-still">${picture}</div></figure>` : ""}
    <div class="sl-row"><button class="sl-primary" data-act="">Try other numbers</button>${escaped(settings)}</div>
    <p class="sl-note">${escaped(note)}</p></div>`;
}

async function show() {
  if (new URLSearchParams(location.search).get("state")) {
    root.firstElementChild.innerHTML = await readPreview().then(previewHtml).catch(() => previewHtml({}));
    document.documentElement.classList.remove("sl-unknown");
  }
  const start = connect({ isEmbedded: true });
  // Not at the press: on a phone that may only be the start of a scroll.
  for (const type of ["click", "input", "focusin"]) addEventListener(type, start);
}

show().catch(swimlabFailed);
