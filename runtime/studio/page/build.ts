// Puts the WebAssembly, the scripts, the style, the tutorial and the symbols into one page. Beside the page it writes
// the start of the tracker's file, to which `playwall studio` adds the models.
// Usage: build STUDIO.wasm OUT.html TRACKER.wasm TRACKER-LICENCES

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";
import { marked } from "marked";
import { SYMBOL_PACKAGES, symbols } from "./build-symbols";

/** This allows nothing from a network. The one script from a file is the tracker, which lies beside the page. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: file:; worker-src blob:; " +
  "style-src 'unsafe-inline'; img-src blob: data:; media-src blob:";
/** The folders of the packages that the page uses. It carries their licences. */
const packages = new Set(SYMBOL_PACKAGES);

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

function trackerFile(module: Buffer, crateLicences: string): string {
  const notice = `The tracker of Playwall Studio, which lets it use a webcam. Keep this file beside the studio's page.

It holds two of MediaPipe's BlazePose models, unchanged. They are copyright Google LLC, and are licensed under the
Apache License, Version 2.0, whose text is among those below.

${crateLicences}`;
  const comment = notice.replace(/^/gm, "// ");
  return `${comment}\nplaywallTrackerFile = { module: "${module.toString("base64")}" };\n`;
}

const [wasm = "", out = "", trackerWasm = "", trackerLicences = ""] = process.argv.slice(2);
const tracker = readFileSync(trackerWasm);
writeFileSync(
  `${dirname(out)}/playwall-studio-tracker.part`,
  trackerFile(tracker, readFileSync(trackerLicences, "utf8")),
);
// Links to other pages of the manual would lead nowhere.
const tutorial = readFileSync("../../../docs/tutorial.md", "utf8").replace(/\[([^\]]+)]\([^)]+\)/g, "$1");
const library = symbols();
const constants = {
  SYMBOL_TOPICS: [...new Set(library.map(({ topic }) => topic))],
  WASM: gzipSync(readFileSync(wasm), { level: 9 }).toString("base64"),
  WORKER: await bundle("src/worker.ts"),
  TRACKER_WORKER: await bundle("src/tracker/worker.ts"),
  TRACKER_HASH: createHash("sha256").update(tracker).digest("base64"),
  TUTORIAL: await marked(tutorial.replace(/^#/gm, "##")),
};
const define = Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]));
const script = await bundle("src/main.ts", define);
const packedSymbols = gzipSync(JSON.stringify(library)).toString("base64");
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
<template id="symbols">${packedSymbols}</template>
<template id="licences">${licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>
</body>
</html>
`,
);
