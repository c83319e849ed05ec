// Chooses as much of the graph as can be read.
import type { RankedPart } from "triplelab";
import type { Pair, Scene } from "./scene.js";

export interface Piece {
  nodes: string[];
  edges: Pair[];
  /** Whether this is a whole graph, and not a neighbourhood. */
  whole: boolean;
}

const mostWhole = { nodes: 100, edges: 220 };
const mostAround = { nodes: 36, edges: 90, beside: 8 };
export const tilesAPage = 6;

const wholes = new WeakMap<string[], Piece | undefined>();

/** The same object each time, so that its layout is kept. Nothing if the graph is too large. */
export function wholePiece(scene: Scene, graph: string | undefined): Piece | undefined {
  const nodes = scene.nodesOf(graph);
  if (!wholes.has(nodes)) {
    const edges = nodes.length <= mostWhole.nodes ? scene.edgesAmong(nodes) : undefined;
    wholes.set(nodes, edges && edges.length <= mostWhole.edges ? { nodes, edges, whole: true } : undefined);
  }
  return wholes.get(nodes);
}

/** The receptive field, nearest first, with the node's own hidden and negative edges. */
export function pieceAround(scene: Scene, node: string, hops: string[][], part: RankedPart): Piece {
  const negatives = scene.stages[part].negatives.filter((pair) => pair.includes(node)).slice(0, mostAround.beside / 2);
  const near = new Set(hops[1]);
  const unheard = scene
    .edgesAt(node)
    .flat()
    .filter((other) => other !== node && !near.has(other));
  const ordered = [...new Set([node, ...negatives.flat(), ...unheard.slice(0, mostAround.beside), ...hops.flat()])];
  for (let size = mostAround.nodes; ; size -= 4) {
    const nodes = ordered.slice(0, size);
    const edges = scene.edgesAmong(nodes);
    if (edges.length <= mostAround.edges || size <= 4) return { nodes, edges, whole: false };
  }
}

/** Data is often sorted by label, so a page samples the whole list. Pairs of graphs alternate already. */
export function pageOf(tiles: string[][], page: number): string[][] {
  const pages = Math.ceil(tiles.length / tilesAPage);
  return tiles.filter((graphs, i) => (graphs.length > 1 ? Math.floor(i / tilesAPage) : i % pages) === page);
}

/** What a gallery holds at a stage: the graphs or pairs of graphs to predict, or else the graphs that are shown. */
export function galleryOf(scene: Scene, part: RankedPart, examplesAreGraphs: boolean): string[][] {
  const { examples, shown } = scene.stages[part];
  if (examplesAreGraphs) return examples;
  const labels = scene.data.graphs?.labels ?? [];
  return labels.filter((graph) => scene.nodesOf(graph).some((node) => shown.has(node))).map((graph) => [graph]);
}
