import type { Point, Size } from "../drawing/geometry.js";
import { type Node, separate, spreadOut, stretchTo } from "../drawing/graph-layout.js";
import type { Piece } from "./piece.js";

const shapes = new WeakMap<Piece, Node[]>();

function extentOf(points: Point[], axis: "x" | "y") {
  const values = points.map((point) => point[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { middle: (low + high) / 2, length: high - low };
}

/** The shape at the turn that lets it be drawn largest. */
function turnedToFit(shape: Node[], room: Size) {
  const turns = Array.from({ length: 18 }, (_, i) => {
    const [cos, sin] = [Math.cos((i * Math.PI) / 18), Math.sin((i * Math.PI) / 18)];
    const nodes = shape.map((node) => ({ ...node, x: node.x * cos - node.y * sin, y: node.x * sin + node.y * cos }));
    const [across, down] = [extentOf(nodes, "x"), extentOf(nodes, "y")];
    return { nodes, across, down, scale: Math.min(room.width / across.length, room.height / down.length) };
  });
  return turns.reduce((best, turn) => (turn.scale > best.scale ? turn : best));
}

/** A molecule keeps its proportions. Any other graph fills the figure, with its nodes held apart. */
export function placesFor(piece: Piece, size: Size, radius: number, keepsShape: boolean): Map<string, Point> {
  let shape = shapes.get(piece);
  if (!shape) {
    shape = piece.nodes.map((entity) => ({ entity, x: Number.NaN, y: Number.NaN, width: 0, height: 0 }));
    spreadOut(
      shape,
      piece.edges.map(([head, tail]) => ({ head, tail })),
    );
    shapes.set(piece, shape);
  }
  const inset = 3.6 * radius;
  const { nodes, across, down, scale } = turnedToFit(shape, { width: size.width - inset, height: size.height - inset });
  const bounded = Math.min(scale, radius / 11);
  for (const node of nodes) {
    node.x = size.width / 2 + (node.x - across.middle) * bounded;
    node.y = size.height / 2 + (node.y - down.middle) * bounded;
    node.width = node.height = 3 * radius;
  }
  if (!keepsShape) {
    stretchTo(nodes, size);
    separate(nodes, size, { gap: 0.25 * radius, rounds: 20 });
  }
  return new Map(nodes.map((node) => [node.entity, node]));
}
