// Turns a piece of the graph into what the picture draws at one stage.
import type { Gnn } from "triplelab";
import type { EdgeRole } from "./edge-styles.js";
import type { Frame } from "./frame.js";
import { type Mark, markOf } from "./marks.js";
import type { Piece } from "./piece.js";
import { keyOf, type Pair, type Scene } from "./scene.js";
import { isWrong, verdictOf } from "./words.js";

interface Drawn {
  title: string;
  /** Its label, if it is to be predicted. */
  mark?: Mark;
  wrong?: boolean;
}

export interface DrawnNode extends Drawn {
  node: string;
  text: string;
  absent?: boolean;
  /** From the selected node, within its receptive field. */
  hop?: number;
}

export interface DrawnEdge extends Drawn {
  ends: Pair;
  role: EdgeRole;
  /** Whether its messages reach the selected node. */
  carries?: boolean;
}

export interface Drawing {
  piece: Piece;
  nodes: DrawnNode[];
  edges: DrawnEdge[];
  directed?: boolean;
}

export function plainDrawing(scene: Scene, piece: Piece): Drawing {
  return {
    piece,
    nodes: piece.nodes.map((node) => ({ node, text: scene.nameOf(node), title: "" })),
    edges: piece.edges.map((ends) => ({ ends, role: "message", title: "" })),
  };
}

const roleTexts: Record<EdgeRole, string> = {
  hidden: "hidden",
  message: "message edge",
  negative: "negative",
  asked: "to predict",
  "asked-and-shown": "shown, and to predict",
};
const paintOrder = Object.keys(roleTexts);

export function stageDrawing({ split, options }: Gnn, scene: Scene, frame: Frame): Drawing {
  const { piece, view, trace, predictions, colouring } = frame;
  const { shown, messages, asked, negatives } = scene.stages[view.stage];
  const { task } = split.options;
  const { directed } = split.graph;
  const hops = new Map<string, number>();
  const inside = new Set(piece.nodes);
  for (const [hop, nodes] of trace?.hops.entries() ?? []) {
    for (const node of nodes) if (inside.has(node)) hops.set(node, hop);
  }
  const listens = (node: string) =>
    hops.size > 1 && (hops.get(node) ?? Number.POSITIVE_INFINITY) < Number(options.layers);

  const nodes = piece.nodes.map((node): DrawnNode => {
    const prediction = task === "node" && asked.has(node) ? predictions.get(node) : undefined;
    const [text, hop] = [scene.nameOf(node), hops.get(node)];
    const title = `${node}${text === node ? "" : ` (${text})`}${verdictOf(prediction)}${hop ? `; hop ${hop}` : ""}`;
    return {
      node,
      text,
      title,
      hop,
      absent: !shown.has(node),
      mark: markOf(colouring, prediction?.label),
      wrong: isWrong(prediction),
    };
  });

  const roleOf = (key: string): EdgeRole => {
    const isAsked = (task === "edge" || task === "link") && asked.has(key);
    if (messages.has(key)) return isAsked ? "asked-and-shown" : "message";
    return isAsked ? "asked" : "hidden";
  };
  const edgeOf = (ends: Pair, role: EdgeRole): DrawnEdge => {
    const prediction = role === "hidden" || role === "message" ? undefined : predictions.get(keyOf(ends));
    const { classes = [] } = split.targets[view.target] ?? {};
    return {
      ends,
      role,
      title: `${ends.join(directed ? " → " : " – ")}, ${roleTexts[role]}${verdictOf(prediction)}`,
      carries: role === "message" && (listens(ends[1]) || (!(directed && options.followDirection) && listens(ends[0]))),
      mark: task === "edge" && classes.length > 0 ? markOf({ classes }, prediction?.label) : undefined,
      wrong: isWrong(prediction),
    };
  };
  const edges = [
    ...piece.edges.map((ends) => edgeOf(ends, roleOf(keyOf(ends)))),
    ...negatives.filter((ends) => inside.has(ends[0]) && inside.has(ends[1])).map((ends) => edgeOf(ends, "negative")),
  ];
  edges.sort((a, b) => paintOrder.indexOf(a.role) - paintOrder.indexOf(b.role));
  return { piece, nodes, edges, directed };
}
