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

// WebKit lets a page write only during the click, so the clipboard is given promises.
async function copy(asked, types = ["text/plain"]) {
  const text = textOf(asked);
  const blobs = types.map((type) => [type, text.then((done) => new Blob([done], { type }))]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  return "Copied";
}

async function print(asked) {
  document.querySelector(".sl-printer")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "sl-printer" });
  frame.srcdoc = await textOf(asked);
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

export const EXPORTS = { download, copy, print, copy_html: (asked) => copy(asked, ["text/plain", "text/html"]) };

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
