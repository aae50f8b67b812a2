// Builds the site: node web/build.mjs FOLDER [RULES]. RULES is an author's rule file.

import * as fs from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { licences } from "./licences.mjs";
import { sketch } from "./page/sketch.js";
import { bundled, minifiedStyles, script } from "./scripts.mjs";
import { PYODIDE, ROOT, WEB, WHEELS, hashOf, madeOnce, prepareTools, read, refuse } from "./tools.mjs";
import { archive, filesIn } from "./worker/archive.js";

const SERVICE_WORKER = "offline.js";
const RUNTIME = `export * from "./worker/runtime.js"`;
// Each large file starts with this. A host that knew its format might unpack it on the way, or refuse it.
const SIGNATURE = "swimlab\0";
const [folder, rulesPath] = process.argv.slice(2);
const output = new Map(); // nothing is written until all is made

function checkPaths() {
  if (!folder) refuse("Say where the site goes, as in: node web/build.mjs site");
  if (rulesPath && !fs.statSync(rulesPath, { throwIfNoEntry: false })?.isFile()) {
    refuse(`There is no file “${rulesPath}”.`);
  }
  if (fs.existsSync(folder) && fs.readdirSync(folder).length && !fs.existsSync(join(folder, SERVICE_WORKER))) {
    refuse(`“${folder}” already holds files that aren't a swimlab site. Move it away, or choose another folder.`);
  }
}

function addHashed(name, content) {
  const hashed = name.replace(".", `-${hashOf(content)}.`);
  output.set(hashed, content);
  return hashed;
}

// Gives a way to call packing.py, in Pyodide as it comes. Bytecode with no column numbers is a fifth smaller.
async function startPacker() {
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/source", fs.realpathSync(ROOT));
  python.mountNodeFS("/wheels", fs.realpathSync(WHEELS));
  python.runPython(read("python/packing.py"));
  return (name, ...given) => {
    const result = python.globals.get(name)(...given.map((each) => python.toPy(each)));
    return result.toJs?.() ?? result;
  };
}

async function packedLibraries() {
  const inputs = read("python/packing.py") + read("wheels.txt") + read("package.json");
  return filesIn(fs.readFileSync(await madeOnce("libraries", inputs, () => archive(packing("libraries")))));
}

// With the pruned files, as a reader has them.
async function startPruned(files, snapshot) {
  const text = await script(RUNTIME, { info }, { format: "esm", external: ["pyodide"] });
  const { startPython } = await import(pathToFileURL(await madeOnce("runtime.mjs", text, () => text)));
  const paths = { indexURL: PYODIDE, stdLibURL: await madeOnce("empty.zip", "", () => "") };
  return startPython({ archives: [archive(files)], paths, snapshot });
}

// Gives the test of whether Explore needs a file: a module that it has imported, or that module's data.
function neededFirst(python, files) {
  const imported = new Set(python.entry.rehearse().toJs());
  const names = new Set(files.map(([name]) => name));
  return function isNeeded(name) {
    if (/\.(pyc|so)$/.test(name)) return imported.has(name);
    const owner = posix.join(name, "../__init__.pyc");
    return names.has(owner) ? imported.has(owner) : isNeeded(posix.dirname(name));
  };
}

// Gives the archives, and Python as it is on a second visit.
async function pack() {
  const [libraries, ours] = [await packedLibraries(), packing("ours", "/source")];
  const files = [...libraries, ...ours];
  const first = await startPruned(files);
  const isFirst = neededFirst(first, files);
  while (first.entry.import_more());
  const snapshot = first.takeSnapshot();
  if (!snapshot) refuse("Python's memory can't be saved, so every visit would be as slow as the first.");
  const { pyodide: python } = await startPruned(files, snapshot);
  python.mountNodeFS("/source", fs.realpathSync(ROOT));
  python.runPython(read("python/needs.py"));
  const archives = {
    libraries: await archive(libraries.filter(([name]) => isFirst(name))),
    explore: await archive(ours.filter(([name]) => isFirst(name))),
    rest: await archive(files.filter(([name]) => !isFirst(name))),
  };
  return { archives, python };
}

// Says at once all that is wrong, since a build is slow. Gives the author's rules, if there are any.
function checked(python) {
  const problems = [];
  let rules = "";
  try {
    if (rulesPath) rules = python.pyimport("entry").clean_rules(python.toPy(new Uint8Array(fs.readFileSync(rulesPath))));
  } catch (error) {
    if (error.type !== "ValueError") throw error;
    problems.push(error.message.split("ValueError: ").at(-1).trim());
  }
  const lacking = python.runPython(`lacking("/source")`);
  if (lacking) problems.push(`The site lacks what the pages need. See web/python/packing.py.\n${lacking}`);
  return problems.length ? refuse(problems.join("\n")) : rules;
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

async function squeezed(name, content) {
  const path = await madeOnce(`${name}.zst`, content, () => packing("squeezed", new Uint8Array(content)));
  return Buffer.concat([Buffer.from(SIGNATURE), fs.readFileSync(path)]);
}

async function addFiles(python, archives, rules) {
  const [files, twins, sizes] = [{}, {}, {}];
  const wasm = fs.readFileSync(join(PYODIDE, "pyodide.asm.wasm"));
  for (const [name, content] of Object.entries({ python: wasm, ...archives })) {
    const bytes = await squeezed(name, content);
    files[name] = addHashed(`${name}.bin`, bytes);
    twins[name] = addHashed(`${name}.js`, `twin = "data:;base64,${bytes.toString("base64")}";`);
    sizes[name] = bytes.length;
  }
  const asGlobal = { globalName: "runtime", external: ["node:*", "ws"], keepNames: true };
  files.runtime = addHashed("runtime.js", await script(RUNTIME, { info, signature: SIGNATURE }, asGlobal));
  const facts = { files, twins, sizes, rules, code: hashOf(JSON.stringify(files)) };
  files.worker = addHashed("worker.js", await script(`import "./worker/worker.js"`, facts));
  files.plotly = addHashed("plotly.js", await plotly(python));
  return files;
}

function withSketches(html) {
  const marks = { lt: "<", gt: ">", amp: "&", "#39": "'" };
  const figureIn = (text) => JSON.parse(text.replace(/&(lt|gt|amp|#39);/g, (_, name) => marks[name]));
  return html.replace(/data-figure='([^']*)'>/g, (opening, text) => opening + sketch(figureIn(text)));
}

function styles() {
  const sheets = fs.readdirSync(join(ROOT, "swimlab/ui/browser")).filter((name) => name.endsWith(".css"));
  const texts = [...sheets.sort().map((name) => read(ROOT, "swimlab/ui/browser", name)), read("page/page.css")];
  return minifiedStyles(texts.join("\n"));
}

async function addPages(python, files, rules) {
  const pages = [];
  for (const kind of ["index", "embed"]) {
    const html = withSketches(python.pyimport("entry").first_screen(rules, kind === "embed"));
    pages.push({ kind, html, styles: await styles(), script: await script(`import "./page/${kind}.js"`, { files }) });
  }
  const template = read("page/page.html");
  const id = hashOf(JSON.stringify([template, pages]));
  for (const page of pages) {
    output.set(`${page.kind}.html`, template.replace(/{{(\w+)}}/g, (_, name) => ({ id, ...page })[name]));
  }
  output.set(SERVICE_WORKER, await script(`import "./worker/offline.js"`, { id, kept: Object.values(files) }));
}

function write() {
  fs.mkdirSync(folder, { recursive: true });
  // Only an old build's own files go: a CNAME, say, stays.
  const isBuilt = (name) => /^\w+-[\da-f]{12}\.(js|bin)$/.test(name);
  for (const name of fs.readdirSync(folder).filter(isBuilt)) fs.rmSync(join(folder, name));
  for (const [name, content] of output) fs.writeFileSync(join(folder, name), content);
}

// Node would print the line that threw, which may be all of Pyodide.
process.on("uncaughtException", (error) => refuse(`The build failed.\n${error.type ? error.message : error.stack}`));
checkPaths();
const info = prepareTools();
const packing = await startPacker();
const { archives, python } = await pack();
const rules = checked(python);
await addPages(python, await addFiles(python, archives, rules), rules);
output.set("licences.txt", licences(WEB, bundled, JSON.parse(packing("wheel_licences"))));
write();
console.log(`The site is in ${folder}.`);
process.exit();
