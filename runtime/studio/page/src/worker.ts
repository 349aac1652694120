/** The worker, which proves, saves and lays out diagrams off the page's thread. A newer job ends an older one. */

import dagre from "@dagrejs/dagre";
import { type Bytes, Engine, type Files, Refusal } from "./engine";
import type { ProgrammeFile } from "./programmes";
import type { ProofProgress, Request } from "./protocol";

export type Box = { width: number; height: number };
export type Point = { x: number; y: number };
export type Graph = { nodes: (Box & { id: string })[]; edges: (Box & { from: string; to: string })[] };
export type Layout = Box & { nodes: Point[]; edges: (Point & { points: Point[] })[] };
export type SaveRequest = Extract<Request, { ask: "save-plan" | "save-visit" }>;
export type Jobs = {
  prove: { input: { module: WebAssembly.Module; source: string; files: Files }; result: ProofProgress };
  save: {
    input: { module: WebAssembly.Module; request: SaveRequest; files: Bytes[] };
    result: ProgrammeFile | { refusal: string };
  };
  arrange: { input: Graph; result: Layout };
};
export type Job =
  { [K in keyof Jobs]: { kind: K; id: number; input: Jobs[K]["input"] } }[keyof Jobs] | { kind: "stop"; id: number };

/** A proof reports how it is going this often, in milliseconds. */
const SLICE_MS = 80;
let latestId = 0;
let enginePromise: Promise<Engine> | undefined;

const yieldToMessages = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function prove(id: number, { module, source, files }: Jobs["prove"]["input"]): Promise<void> {
  enginePromise ??= Engine.start(module);
  const engine = await enginePromise;
  if (id !== latestId) return;
  engine.text("edit", { source });
  engine.useFiles(files);
  let proof = engine.ask("prove", {});
  while (id === latestId) {
    const until = performance.now() + SLICE_MS;
    while (!proof.findings && performance.now() < until) proof = engine.ask("proving", {});
    postMessage([id, proof]);
    if (proof.findings) return;
    await yieldToMessages();
  }
}

async function save({ module, request, files }: Jobs["save"]["input"]): Promise<Jobs["save"]["result"]> {
  const engine = await Engine.start(module);
  try {
    const saved = engine.ask(request.ask, request, files);
    return { saved, bytes: engine.bytes };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: error.message };
  }
}

function arrange({ nodes, edges }: Graph): Layout {
  const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({
    nodesep: 12,
    edgesep: 10,
    ranksep: 26,
    marginx: 12,
    marginy: 12,
  });
  for (const { id, width, height } of nodes) graph.setNode(id, { width, height });
  for (const [at, { from, to, width, height }] of edges.entries()) {
    graph.setEdge(from, to, { width, height, labelpos: "c" }, `${at}`);
  }
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  return {
    width,
    height,
    nodes: nodes.map(({ id }) => graph.node(id) as Point),
    edges: edges.map(({ from, to }, at) => graph.edge(from, to, `${at}`) as Layout["edges"][number]),
  };
}

async function run(job: Job): Promise<void> {
  latestId = job.id;
  await yieldToMessages();
  if (job.id !== latestId) return;
  if (job.kind === "prove") await prove(job.id, job.input);
  else if (job.kind === "save") postMessage([job.id, await save(job.input)]);
  else if (job.kind === "arrange") postMessage([job.id, arrange(job.input)]);
}

onmessage = ({ data }: MessageEvent<Job>) => run(data).catch(reportError);
