// Starts Pyodide on our own files. The worker uses this, and so does the build.

import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";

const LIBRARY = "/library";

// Reads what packing.py's `archive` writes, and gives the paths.
function unpack(FS, bytes) {
  let end = bytes.indexOf(10) + 1;
  const folders = new Set();
  return Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)))).map(([name, size]) => {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(end, (end += size)), { canOwn: true });
    return path;
  });
}

// `wasm` is the promise of a Response, and `archives` are promises of bytes. Node needs `paths`.
// Without a `snapshot` of Python's memory to start from, this gives one for next time.
export async function startPython({ wasm, archives, snapshot, paths }) {
  let emscripten, functions;
  // Pyodide asks for its files by fixed names. The standard library is among the archives.
  const realFetch = fetch;
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : new Response(""));
  const pyodide = await loadPyodide({
    indexURL: "/",
    ...paths,
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    createPyodideModule: (settings) => createModule((emscripten = settings)),
    lockFileContents: { info: BUILD.info, packages: {} },
    env: { PYTHONPATH: LIBRARY },
    async fsInit(FS) {
      const written = (await Promise.all(archives)).flatMap((bytes) => unpack(FS, bytes));
      // Linked before Python runs, numpy lies at the same place each time, as a snapshot needs.
      for (const path of written.filter((each) => each.endsWith(".so"))) {
        emscripten.preloadedWasm[path] = await emscripten.loadWebAssemblyModule(FS.readFile(path), { loadAsync: true }, path);
      }
      functions = emscripten.wasmTable.length;
    },
  }).finally(() => (globalThis.fetch = realFetch));
  if (snapshot) {
    pyodide.runPython("import random; random.seed()");
    return { pyodide };
  }
  pyodide.runPython("import gc; gc.disable(); import entry; gc.freeze(); gc.enable()");
  // A snapshot holds only memory, so it would lack any function that was linked since.
  return { pyodide, snapshot: emscripten.wasmTable.length === functions && pyodide.makeMemorySnapshot() };
}
