// Runs Python off the page's thread. It is small, so that the downloads start at once.

const { files, sizes, rules } = BUILD;
const total = Object.values(sizes).reduce((sum, size) => sum + size);
let fetched = 0;
let site;

// The big files are gzipped by the build, since many hosts wouldn't do it.
async function download(name) {
  const response = await fetch(files[name]);
  if (!response.ok) throw new Error(`${files[name]} gave ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      postMessage({ progress: (fetched += chunk.length) / total });
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

const bytesOf = async (name) => new Uint8Array(await (await download(name)).arrayBuffer());

// Python's memory, as it is once swimlab is imported, makes later visits quick. It holds no work.
// A browser may have no cache to offer, or no room in it, and then each visit is like the first.
const SNAPSHOT = `snapshot-${BUILD.code}`;
const withCache = async (use) => use(await caches.open(`swimlab-snapshot ${new URL(".", location)}`));
const recall = () => withCache(async (cache) => (await cache.match(SNAPSHOT))?.arrayBuffer()).catch(() => {});
const forget = () =>
  withCache(async (cache) => Promise.all((await cache.keys()).map((old) => cache.delete(old)))).catch(() => {});

async function keep(snapshot) {
  await forget();
  await withCache((cache) => cache.put(SNAPSHOT, new Response(snapshot))).catch(() => {});
}

async function start() {
  const wasm = download("wasm");
  const archives = ["libraries", "swimlab"].map(bytesOf);
  const [{ startPython }, recalled] = await Promise.all([import(new URL(files.runtime, location)), recall()]);
  const { pyodide, snapshot } = await startPython({ wasm, archives, snapshot: recalled });
  if (snapshot) setTimeout(keep, 1000, snapshot); // once the page is live
  return pyodide.pyimport("entry").Site;
}

// In case the snapshot is at fault, the next try does without it.
const fail = (error) => forget().then(() => postMessage({ failure: String(error) }));
onunhandledrejection = ({ reason }) => fail(reason);
// Pyodide only warns when its WebAssembly can't be started, and then waits for ever.
console.warn = (warning) => warning instanceof Error && fail(warning);

const python = start();

onmessage = async ({ data: { opening, message } }) => {
  const Site = await python;
  if (opening) site = Site(rules, opening.address, opening.page, opening.link, opening.isEmbedded);
  else postMessage({ frame: site.receive(JSON.stringify(message)) });
};
