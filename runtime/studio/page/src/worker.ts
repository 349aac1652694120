/** The slow work, off the page's thread: proofs, and laying diagrams out. A newer job ends an older one. */

import dagre from "@dagrejs/dagre";
import { Engine, type Files } from "./engine";
import type { ProofProgress } from "./protocol";

export type Box = { width: number; height: number };
export type Point = { x: number; y: number };
export type Graph = { nodes: (Box & { id: string })[]; edges: (Box & { from: string; to: string })[] };
export type Layout = Box & { nodes: Point[]; edges: (Point & { points: Point[] })[] };
export type Jobs = {
  prove: [{ module: WebAssembly.Module; source: string; files: Files }, ProofProgress];
  arrange: [Graph, Layout];
};
export type Job = { [K in keyof Jobs]: { kind: K; number: number; given: Jobs[K][0] } }[keyof Jobs];

/** A proof reports how it is going this often, in milliseconds. */
const SLICE_MS = 80;
let latest = 0;
let started: Promise<Engine> | undefined;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function prove(number: number, { module, source, files }: Jobs["prove"][0]): Promise<void> {
  const engine = await (started ??= Engine.start(module));
  if (number !== latest) return;
  engine.text("edit", { source });
  engine.useFiles(files);
  let proof = engine.ask("prove", {});
  while (number === latest) {
    const until = performance.now() + SLICE_MS;
    while (!proof.findings && performance.now() < until) proof = engine.ask("proving", {});
    postMessage([number, proof]);
    if (proof.findings) return;
    await pause();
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
  nodes.forEach(({ id, width, height }) => graph.setNode(id, { width, height }));
  edges.forEach(({ from, to, width, height }, at) =>
    graph.setEdge(from, to, { width, height, labelpos: "c" }, `${at}`),
  );
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  return {
    width,
    height,
    nodes: nodes.map(({ id }) => graph.node(id) as Point),
    edges: edges.map(({ from, to }, at) => graph.edge(from, to, `${at}`) as Layout["edges"][number]),
  };
}

async function take(job: Job): Promise<void> {
  latest = job.number;
  await pause();
  if (job.number !== latest) return;
  if (job.kind === "prove") await prove(job.number, job.given);
  else postMessage([job.number, arrange(job.given)]);
}

onmessage = ({ data }: MessageEvent<Job>) => take(data).catch(reportError);
