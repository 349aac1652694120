// Puts the WebAssembly, the scripts, the style and the tutorial into one page. Usage: build STUDIO.wasm OUT.html

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";
import { marked } from "marked";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; " +
  "style-src 'unsafe-inline'; img-src blob: data:; media-src blob:";
/** The folders of the packages that the bundles use. The page carries their licences. */
const packages = new Set<string>();

async function bundle(entry: string, define: BuildOptions["define"] = {}): Promise<string> {
  const options = { bundle: true, minify: true, metafile: true, legalComments: "none", target: "es2022" } as const;
  const { outputFiles, metafile } = await build({ ...options, entryPoints: [entry], define, write: false });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles[0]?.text ?? "";
}

function licence(folder: string): string {
  const files = readdirSync(folder).filter((name) => /^licen/i.test(name));
  const texts = files.map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  return [folder.replace("node_modules/", ""), ...texts].join("\n");
}

const [wasm = "", out = ""] = process.argv.slice(2);
// Links to other pages of the manual would lead nowhere.
const tutorial = readFileSync("../../../docs/tutorial.md", "utf8").replace(/\[([^\]]+)]\([^)]+\)/g, "$1");
const constants = {
  WASM: gzipSync(readFileSync(wasm), { level: 9 }).toString("base64"),
  WORKER: await bundle("src/worker.ts"),
  TUTORIAL: await marked(tutorial.replace(/^#/gm, "##")),
};
const define = Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]));
const script = await bundle("src/main.ts", define);
// The licences of the engine's crates arrive on standard input.
const crateLicences = readFileSync(0, "utf8");
const packageLicences = [...packages].sort().map(licence);
const licences = [...packageLicences, crateLicences].join("\n\n");

writeFileSync(
  out,
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Playwall Studio</title>
<link rel="icon" href="data:,">
<style>${await bundle("src/style.css")}</style>
<body><p id="starting">The studio is starting. If this stays, open it in a current Chrome, Edge, Firefox or Safari.</p>
<script>${script.replaceAll("<!--", "\\x3c!--")}</script>
<template id="licences">${licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>
</body>
</html>
`,
);
