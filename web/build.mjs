// Builds the site: node web/build.mjs FOLDER [RULES]. docs/site.md describes it.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { devNull } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync, transformSync } from "esbuild";
import { loadPyodide } from "pyodide";
import { licences } from "./licences.mjs";
import { sketch } from "./page/sketch.js";

const WEB = fileURLToPath(new URL(".", import.meta.url));
const ROOT = resolve(WEB, "..");
const SERVICE_WORKER = "offline.js";
const [folder, rulesPath] = process.argv.slice(2);

const read = (...path) => fs.readFileSync(resolve(WEB, ...path), "utf8");
const hashOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);
const { info } = JSON.parse(read("node_modules/pyodide/pyodide-lock.json"));
const output = new Map(); // nothing is written until all is made
const bundled = new Set(); // every source that went into a script

function refuse(reason) {
  console.error(`swimlab: ${reason}`);
  process.exit(1);
}

function addHashed(name, content) {
  const hashed = name.replace(".", `-${hashOf(content)}.`);
  output.set(hashed, content);
  return hashed;
}

function script(entry, facts = {}, options = {}) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: WEB,
    define: { BUILD: JSON.stringify(facts), global: "globalThis" },
    ...{ bundle: true, minify: true, write: false, metafile: true, logLevel: "error" },
    ...options,
  });
  Object.keys(metafile.inputs).forEach((path) => bundled.add(path));
  return outputFiles[0].text;
}

// With Pyodide as it comes: gives the pruned archives, and the author's rules as clean text.
async function pack() {
  const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
  python.mountNodeFS("/source", ROOT);
  python.runPython(read("python/packing.py"));
  const [libraries, swimlab] = ["libraries", "ours"].map((name) => python.runPython(`${name}("/source")`).toJs());
  return { libraries, swimlab, wheelLicences: JSON.parse(python.runPython(`wheel_licences("/source")`)) };
}

// With the pruned archives, as a reader has them on a second visit.
async function startPruned(archives) {
  const runtime = join(WEB, "node_modules/.runtime.mjs");
  fs.writeFileSync(runtime, script("worker/runtime.js", { info }, { format: "esm", external: ["pyodide"] }));
  const { startPython } = await import(runtime);
  const paths = { indexURL: join(WEB, "node_modules/pyodide"), stdLibURL: devNull };
  const { snapshot } = await startPython({ archives, paths });
  if (!snapshot) refuse("Python's memory can't be saved, so every visit would be as slow as the first.");
  return (await startPython({ archives, paths, snapshot })).pyodide;
}

function authorsRules(python) {
  python.globals.set("data", fs.readFileSync(rulesPath).toString("base64"));
  try {
    return python.runPython(`
      import base64, entry
      entry.Rules.load(base64.b64decode(data)).to_toml()`);
  } catch (error) {
    if (error.type !== "ValueError") throw error;
    refuse(error.message.split("ValueError: ").at(-1).trim());
  }
}

function withSketches(html) {
  const unescaped = (text) => text.replace(/&(lt|gt|amp|#39);/g, (_, name) => ({ lt: "<", gt: ">", amp: "&" })[name] ?? "'");
  return html.replace(/data-figure='([^']*)'>/g, (opening, figure) => opening + sketch(JSON.parse(unescaped(figure))));
}

function styles() {
  const sheets = fs.readdirSync(join(ROOT, "swimlab/browser")).filter((name) => name.endsWith(".css"));
  const text = [...sheets.sort().map((name) => read(ROOT, "swimlab/browser", name)), read("page/page.css")].join("\n");
  return transformSync(text, { loader: "css", minify: true }).code;
}

function write() {
  if (fs.existsSync(folder) && fs.readdirSync(folder).length && !fs.existsSync(join(folder, SERVICE_WORKER))) {
    refuse(`${folder} holds something other than a build. Move it away first.`);
  }
  fs.mkdirSync(folder, { recursive: true });
  // Only an old build's own files go: a CNAME, say, stays.
  for (const name of fs.readdirSync(folder)) if (/^\w+-[\da-f]{12}\.(js|bin)$/.test(name)) fs.rmSync(join(folder, name));
  for (const [name, content] of output) fs.writeFileSync(join(folder, name), content);
}

if (rulesPath && !fs.statSync(rulesPath, { throwIfNoEntry: false })?.isFile()) refuse(`There is no file “${rulesPath}”.`);
const { libraries, swimlab, wheelLicences } = await pack();
const python = await startPruned([libraries, swimlab]);
const rules = rulesPath ? authorsRules(python) : "";
python.runPython(read("python/rehearsal.py") + "\nrehearse()");

const files = {};
const sizes = {};
const wasm = fs.readFileSync(join(WEB, "node_modules/pyodide/pyodide.asm.wasm"));
for (const [name, content] of Object.entries({ wasm, libraries, swimlab })) {
  // Not .gz, which some hosts would unpack on the way.
  files[name] = addHashed(`${name}.bin`, gzipSync(content, { level: 9 }));
  sizes[name] = output.get(files[name]).length;
}
files.runtime = addHashed("runtime.js", script("worker/runtime.js", { info }, { format: "esm", external: ["node:*", "ws"], keepNames: true }));
const code = hashOf(JSON.stringify(files));
files.worker = addHashed("worker.js", script("worker/worker.js", { files, sizes, rules, code }, { format: "esm" }));
files.plotly = addHashed("plotly.js", script("page/plotly.js", {}, { loader: { ".css": "empty" } }));

const pages = ["index", "embed"].map((kind) => ({
  name: `${kind}.html`,
  kind: `sl-${kind}`,
  remembers: kind === "index",
  styles: styles(),
  html: withSketches(python.pyimport("entry").Site(rules, "./", "", "", kind === "embed").app.html),
  script: script(`page/${kind}.js`, { files }),
}));
const template = read("page/page.html");
const id = hashOf(JSON.stringify([template, pages]));
for (const page of pages) output.set(page.name, template.replace(/{{(\w+)}}/g, (_, name) => ({ id, ...page })[name]));
output.set(SERVICE_WORKER, script("worker/offline.js", { id, kept: Object.values(files) }));
output.set("licences.txt", licences(WEB, bundled, wheelLicences));
write();
console.log(`The site is in ${folder}.`);
process.exit();
