// What a build needs, on any system: Node, the packages in package.json, and the wheels in wheels.txt.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL(".", import.meta.url));
export const ROOT = resolve(WEB, "..");
export const WHEELS = join(WEB, ".wheels");
export const PYODIDE = join(WEB, "node_modules/pyodide");
export const SCRATCH = join(WEB, "node_modules/.cache/swimlab");
const OLDEST_NODE = 20;

export const read = (...path) => fs.readFileSync(resolve(WEB, ...path), "utf8");
const sha256 = (content) => createHash("sha256").update(content).digest("hex");
export const hashOf = (content) => sha256(content).slice(0, 12);

export function refuse(reason) {
  console.error(`swimlab: ${reason}`);
  process.exit(1);
}

function checkPackages() {
  for (const [name, version] of Object.entries(JSON.parse(read("package.json")).dependencies)) {
    const path = join(WEB, "node_modules", name, "package.json");
    if (!fs.existsSync(path) || JSON.parse(read(path)).version !== version) {
      refuse(`The build needs ${name} ${version}. Run “npm ci --prefix web”, and then build again.`);
    }
  }
}

function hasWheels() {
  const names = fs.existsSync(WHEELS) ? fs.readdirSync(WHEELS).filter((name) => name.endsWith(".whl")) : [];
  const present = names.map((name) => sha256(fs.readFileSync(join(WHEELS, name))));
  return String(present.sort()) === String(read("wheels.txt").match(/\b[\da-f]{64}\b/g).sort());
}

function fetchWheels({ abi_version: abi, python: version }) {
  const pythons = [process.env.PYTHON, join(ROOT, ".venv/bin/python"), "python3", "python", "py"];
  const python = pythons.find((each) => each && spawnSync(each, ["-m", "pip", "--version"]).status === 0);
  if (!python) refuse("The build needs Python with pip, to fetch the wheels in web/wheels.txt. Install it, or set PYTHON to its path.");
  const download = `-m pip download --no-deps --only-binary=:all: --platform pyemscripten_${abi}_wasm32 --python-version ${version}`;
  const pinned = ["--quiet", "--require-hashes", "--requirement", join(WEB, "wheels.txt"), "--dest", WHEELS];
  fs.rmSync(WHEELS, { recursive: true, force: true });
  if (spawnSync(python, [...download.split(" "), ...pinned], { stdio: "inherit" }).status === 0) return;
  refuse(
    [
      "The wheels in web/wheels.txt couldn't be fetched. Check your connection.",
      "If pip says above that a version doesn't exist, it has been withdrawn. Fetch the newest one:",
      `  python ${download} --pre numpy`,
      "Then put its version in web/wheels.txt, with the hash that “python -m pip hash FILE” gives.",
    ].join("\n"),
  );
}

// Gives what Pyodide says of its own platform.
export function prepareTools() {
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    refuse(`Node ${process.versions.node} is too old to build the site. Install Node 24.`);
  }
  checkPackages();
  const { info } = JSON.parse(read(PYODIDE, "pyodide-lock.json"));
  if (!hasWheels()) fetchWheels(info);
  fs.mkdirSync(SCRATCH, { recursive: true });
  return info;
}

// Gives the path of a file that is slow to make, which is made only if its inputs are new.
export async function madeOnce(name, inputs, make) {
  const path = join(SCRATCH, `${hashOf(inputs)}-${name}`);
  if (!fs.existsSync(path)) {
    const unfinished = `${path}.${process.pid}`;
    fs.writeFileSync(unfinished, await make());
    fs.renameSync(unfinished, path);
  }
  return path;
}
