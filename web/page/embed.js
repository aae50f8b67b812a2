// The view inside a blog's post. It costs a post's reader next to nothing until they touch it.

import { root } from "./first-screen.js";
import { connect } from "./python.js";
import { escaped, sketch, swatch } from "./sketch.js";

// A link's own answer comes in the address, as sharing.py packs it.
async function readPreview() {
  const bytes = Uint8Array.from(atob(decodeURIComponent(location.hash.slice(1))), (mark) => mark.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function plotHtml(figure) {
  const picture = sketch(figure);
  // Titles and names are plotly's markup, and so are escaped already.
  const words = (markup) => escaped(new DOMParser().parseFromString(markup, "text/html").body.textContent);
  const keys = figure.data.filter((trace) => trace.showlegend).map((trace) => `<span>${swatch(trace)}${words(trace.name)}</span>`);
  const caption = `<figcaption class="sl-caption"><b>${words(figure.layout.title.text)}</b><small>${keys.join("")}</small></figcaption>`;
  return picture && `<figure class="sl-plot">${caption}<div class="sl-still">${picture}</div></figure>`;
}

function previewHtml({ headline = "A swim, worked out in swimlab", detail = "", settings = "", note = "", figure }) {
  return `<div class="sl-page sl-compact" data-key="preview">
    <h2 class="sl-headline">${escaped(headline)}</h2><p class="sl-detail">${escaped(detail)}</p>
    ${figure ? plotHtml(JSON.parse(figure)) : ""}
    <div class="sl-row"><button class="sl-primary" data-act="">${settings ? "Try other numbers" : "Try it"}</button>
      <span class="sl-note">${escaped(settings)}</span></div>
    <p class="sl-note">${escaped(note)} <a href="index.html${escaped(location.search)}" target="_blank">Open in swimlab</a></p></div>`;
}

async function show() {
  if (new URLSearchParams(location.search).get("state")) {
    root.firstElementChild.innerHTML = await readPreview().then(previewHtml).catch(() => previewHtml({}));
    document.documentElement.classList.remove("sl-unknown");
  }
  const start = connect({ isEmbedded: true });
  // Not at the press: on a phone that may only be the start of a scroll.
  for (const type of ["click", "input"]) addEventListener(type, ({ target }) => target.localName === "a" || start());
  if (window.name === "swimlab again") start(); // set by "Try again", since a frame may have no storage
  window.name = "";
}

show();
