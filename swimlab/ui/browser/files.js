// Text on its way out of the page or into it. `asked` is the promise of a file from Python.

import { photograph } from "./plot.js";

async function textOf(asked) {
  const { text, picture } = await asked;
  return picture ? text.replace("src='picture.png'", `src='${await photograph(picture)}'`) : text;
}

async function download(asked) {
  const href = URL.createObjectURL(new Blob([await textOf(asked)]));
  Object.assign(document.createElement("a"), { href, download: (await asked).name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

async function asPng(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const size = { width: 2 * image.naturalWidth, height: 2 * image.naturalHeight };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  return canvas.toDataURL();
}

// Blogs take PNG, and refuse SVG.
async function postOf(asked) {
  let post = await textOf(asked);
  for (const [svg] of post.matchAll(/data:image\/svg\+xml;base64,[\w+/=]+/g)) post = post.replace(svg, await asPng(svg));
  return post;
}

// The old way to copy works on plain http, and in a frame that is denied the clipboard.
function copiedByCommand(text, types) {
  function fill(event) {
    event.preventDefault();
    for (const type of types) event.clipboardData.setData(type, text);
  }
  document.addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  return isCopied;
}

function offerToSelect(text) {
  const dialog = Object.assign(document.createElement("dialog"), { onclose: () => dialog.remove() });
  dialog.innerHTML = `<p>This browser won't let swimlab copy for you. Copy the selected text yourself.</p>
    <textarea readonly rows="6" aria-label="The text to copy" style="display:block;width:100%;box-sizing:border-box"></textarea>
    <p><button>Done</button></p>`;
  dialog.querySelector("button").onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  Object.assign(dialog.querySelector("textarea"), { value: text }).select();
}

async function copy(text, types) {
  try {
    // WebKit lets a page write only during the click, so the clipboard is given promises.
    const blobOf = async (type) => new Blob([await text], { type });
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(types.map((type) => [type, blobOf(type)])))]);
  } catch {
    if (!copiedByCommand(await text, types)) return offerToSelect(await text);
  }
  return "Copied";
}

async function print(asked) {
  document.querySelector(".sl-printer")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "sl-printer" });
  frame.srcdoc = await textOf(asked);
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

export const EXPORTS = {
  download,
  print,
  copy: (asked) => copy(textOf(asked), ["text/plain"]),
  copy_html: (asked) => copy(postOf(asked), ["text/plain", "text/html"]),
};

// Gives a chosen file as base64. One byte past the limit is enough for Python to refuse it.
export function chooseFile(most, then) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => {
    const reader = new FileReader();
    reader.onload = () => then(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(input.files[0].slice(0, most + 1));
  };
  input.click();
}
