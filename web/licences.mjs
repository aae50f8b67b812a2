// The licence of everything that the site bundles, as one text.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

// `sources` are the files that went into the scripts, and `ofWheels` are texts by name.
export function licences(web, sources, ofWheels) {
  const read = (...path) => readFileSync(join(web, ...path), "utf8");
  const texts = { swimlab: read("../LICENSE") };
  // Pyodide's package carries none, for itself or for what is compiled into it.
  for (const name of readdirSync(join(web, "licences")).sort()) texts[name.replace(".txt", "")] = read("licences", name);
  const packages = [...sources].map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  for (const folder of [...new Set(packages.filter(Boolean))].sort()) {
    const { name, version, license, author, repository } = JSON.parse(read(folder, "package.json"));
    const facts = { Licence: license, Author: author?.name ?? author, Source: repository?.url ?? repository };
    const heading = Object.entries(facts).flatMap(([label, fact]) => (fact ? `${label}: ${fact}` : []));
    const own = readdirSync(join(web, folder)).filter((file) => /^(licen[cs]e|copying)/i.test(file));
    texts[`${name} ${version}`] = [...heading, "", ...own.map((file) => read(folder, file))].join("\n");
  }
  const sections = Object.entries({ ...texts, ...ofWheels }).map(([name, text]) => `===== ${name} =====\n\n${text.trim()}\n`);
  return "\uFEFF" + sections.join("\n\n"); // the mark tells a browser that it is UTF-8
}
