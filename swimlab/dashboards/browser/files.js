// One button that downloads, copies or uploads. Python makes the text at the moment of the click.

function askPython(model) {
  const id = Math.random();
  return new Promise((resolve, reject) => {
    model.on("msg:custom", function answered(message, [bytes]) {
      if (message.id !== id) return;
      model.off("msg:custom", answered);
      bytes ? resolve({ ...message, bytes }) : reject(new Error("nothing to give"));
    });
    model.send({ id });
  });
}

async function download(model) {
  const { filename, bytes } = await askPython(model);
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

async function copy(model) {
  const { rich, bytes } = await askPython(model);
  const types = rich ? ["text/plain", "text/html"] : ["text/plain"];
  const blobs = types.map((type) => [type, new Blob([bytes], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  return "Copied";
}

async function upload(model, el) {
  const input = el.querySelector("input");
  input.onchange = async () => {
    // One byte past the limit is enough for Python to refuse it.
    const head = input.files[0].slice(0, model.get("max_bytes") + 1);
    model.send({}, undefined, [await head.arrayBuffer()]);
    input.value = ""; // or the same file couldn't be chosen twice
  };
  input.click();
}

function render({ model, el }) {
  const [kind, label] = [model.get("kind"), model.get("label")];
  el.innerHTML = '<button class="jupyter-button"></button>';
  if (kind === "upload") el.innerHTML += '<input type="file" hidden>';
  const button = el.firstChild;
  button.textContent = label;
  button.onclick = async () => {
    const outcome = await { download, copy, upload }[kind](model, el).catch(() => `Couldn't ${kind}`);
    button.textContent = outcome ?? label;
    setTimeout(() => (button.textContent = label), 2000);
  };
}

export default { render };
