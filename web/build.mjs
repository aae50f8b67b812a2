// Builds the site: node web/build.mjs FOLDER [RULES]. docs/site.md describes it.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { devNull } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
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

function checkPaths() {
  if (rulesPath && !fs.statSync(rulesPath, { throwIfNoEntry: false })?.isFile()) {
    refuse(`There is no file “${rulesPath}”.`);
  }
  if (fs.existsSync(folder) && fs.readdirSync(folder).length && !fs.existsSync(join(folder, SERVICE_WORKER))) {
    refuse(`“${folder}” holds something other than a build. Move it away first.`);
  }
}

function addHashed(name, content) {
  const hashed = name.replace(".", `-${hashOf(content)}.`);
  output.set(hashed, content);
  return hashed;
}

// A script finds `facts` under the name BUILD.
function script(contents, facts = {}, options = {}) {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: WEB },
    absWorkingDir: WEB,
    define: { BUILD: JSON.stringify(facts), global: "globalThis" },
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    logLevel: "error",
    ...options,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  for (const path in inputs) if (inputs[path].bytesInOutput && !path.startsWith("(disabled)")) bundled.add(path);
  return outputFiles[0].text;
}

const RUNTIME = `export * from "./worker/runtime.js"`;

// With Pyodide as it comes. Bytecode with no column numbers is a fifth smaller.
async function pack() {
  const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/source", ROOT);
  python.runPython(read("python/packing.py"));
  const call = (name) => python.globals.get(name)("/source");
  return { libraries: call("libraries").toJs(), swimlab: call("ours").toJs(), ofWheels: JSON.parse(call("wheel_licences")) };
}

// With the pruned archives, as a reader has them on a second visit.
async function startPruned(archives) {
  const runtime = join(WEB, "node_modules/.runtime.mjs");
  fs.writeFileSync(runtime, script(RUNTIME, { info }, { format: "esm", external: ["pyodide"] }));
  const { startPython } = await import(pathToFileURL(runtime));
  const paths = { indexURL: join(WEB, "node_modules/pyodide"), stdLibURL: devNull };
  const { snapshot } = await startPython({ archives, paths });
  if (!snapshot) refuse("Python's memory can't be saved, so every visit would be as slow as the first.");
  const { pyodide: python } = await startPython({ archives, paths, snapshot });
  python.mountNodeFS("/source", ROOT);
  python.runPython(read("python/needs.py"));
  const lacking = python.runPython(`lacking("/source")`);
  if (lacking) refuse(`The site lacks what the pages need. See web/python/packing.py.\n${lacking}`);
  return python;
}

function authorsRules(python) {
  try {
    return python.pyimport("entry").clean_rules(python.toPy(new Uint8Array(fs.readFileSync(rulesPath))));
  } catch (error) {
    if (error.type !== "ValueError") throw error;
    refuse(error.message.split("ValueError: ").at(-1).trim());
  }
}

// Of plotly.js, only its core and the kinds of trace that the source names.
function plotly(python) {
  const isTrace = (type) => fs.existsSync(join(WEB, "node_modules/plotly.js/src/traces", type));
  const traces = python.runPython(`types("/source")`).toJs().filter(isTrace);
  const source = `const Plotly = require("plotly.js/lib/core");
    Plotly.register([${traces.map((type) => `require("plotly.js/lib/${type}")`)}]);
    globalThis.swimlab.providePlotly(Plotly);`;
  return script(source, {}, { loader: { ".css": "empty" } });
}

function addFiles(python, archives, rules) {
  const files = {};
  const sizes = {};
  const wasm = fs.readFileSync(join(WEB, "node_modules/pyodide/pyodide.asm.wasm"));
  for (const [name, content] of Object.entries({ wasm, ...archives })) {
    // Not .gz, which some hosts would unpack on the way.
    files[name] = addHashed(`${name}.bin`, gzipSync(content, { level: 9 }));
    sizes[name] = output.get(files[name]).length;
  }
  const runtime = script(RUNTIME, { info }, { format: "esm", external: ["node:*", "ws"], keepNames: true });
  files.runtime = addHashed("runtime.js", runtime);
  const facts = { files, sizes, rules, code: hashOf(JSON.stringify(files)) };
  files.worker = addHashed("worker.js", script(`import "./worker/worker.js"`, facts, { format: "esm" }));
  files.plotly = addHashed("plotly.js", plotly(python));
  return files;
}

function withSketches(html) {
  const marks = { lt: "<", gt: ">", amp: "&", "#39": "'" };
  const figureIn = (text) => JSON.parse(text.replace(/&(lt|gt|amp|#39);/g, (_, name) => marks[name]));
  return html.replace(/data-figure='([^']*)'>/g, (opening, text) => opening + sketch(figureIn(text)));
}

function styles() {
  const sheets = fs.readdirSync(join(ROOT, "swimlab/browser")).filter((name) => name.endsWith(".css"));
  const texts = [...sheets.sort().map((name) => read(ROOT, "swimlab/browser", name)), read("page/page.css")];
  return transformSync(texts.join("\n"), { loader: "css", minify: true }).code;
}

function addPages(python, files, rules) {
  const pages = ["index", "embed"].map((kind) => ({
    kind,
    styles: styles(),
    html: withSketches(python.pyimport("entry").Site(rules, "./", "", "", kind === "embed").app.html),
    script: script(`import "./page/${kind}.js"`, { files }),
  }));
  const template = read("page/page.html");
  const id = hashOf(JSON.stringify([template, pages]));
  for (const page of pages) {
    output.set(`${page.kind}.html`, template.replace(/{{(\w+)}}/g, (_, name) => ({ id, ...page })[name]));
  }
  output.set(SERVICE_WORKER, script(`import "./worker/offline.js"`, { id, kept: Object.values(files) }));
}

function write() {
  fs.mkdirSync(folder, { recursive: true });
  // Only an old build's own files go: a CNAME, say, stays.
  const isBuilt = (name) => /^\w+-[\da-f]{12}\.(js|bin)$/.test(name);
  for (const name of fs.readdirSync(folder).filter(isBuilt)) fs.rmSync(join(folder, name));
  for (const [name, content] of output) fs.writeFileSync(join(folder, name), content);
}

checkPaths();
const { ofWheels, ...archives } = await pack();
const python = await startPruned(Object.values(archives));
const rules = rulesPath ? authorsRules(python) : "";
addPages(python, addFiles(python, archives, rules), rules);
output.set("licences.txt", licences(WEB, bundled, ofWheels));
write();
console.log(`The site is in ${folder}.`);
process.exit();
