import { forceLink, forceSimulation } from "d3-force";
import type { Fact, Neighbourhood } from "triplelab";
import { type Box, clamp, collide, edgeOf, overlap, type Point, type Size } from "./geometry.js";

export interface Node extends Box {
  entity: string;
}

/** One or two facts of a relation between two nodes: two if it holds both ways. */
export interface Edge {
  facts: Neighbourhood["facts"];
  from: Point;
  bend: Point;
  to: Point;
  path: string;
}

export type Link = Pick<Fact, "head" | "tail">;

const margin = 8;

/** The number of facts on a shortest path between two nodes, by Floyd and Warshall. */
function hopsBetween(nodes: Node[], facts: Link[]): (from: number, to: number) => number {
  const table = new Array<number>(nodes.length ** 2).fill(Number.POSITIVE_INFINITY);
  const hops = (from: number, to: number) => table[from * nodes.length + to] ?? 0;
  const join = (from: number, to: number, length: number) => {
    table[from * nodes.length + to] = table[to * nodes.length + from] = Math.min(hops(from, to), length);
  };
  const indexOf = (entity: string) => nodes.findIndex((node) => node.entity === entity);
  for (const { head, tail } of facts) join(indexOf(head), indexOf(tail), 1);
  for (const via of nodes.keys()) {
    for (const from of nodes.keys()) {
      for (const to of nodes.keys()) join(from, to, hops(from, via) + hops(via, to));
    }
  }
  return hops;
}

/** A spring between every two nodes, as long as their path: repulsion alone would leave a grid folded. */
export function spreadOut(nodes: Node[], facts: Link[]): void {
  const hops = hopsBetween(nodes, facts);
  const unconnected = 4;
  const springs = nodes.flatMap((_, source) =>
    nodes.slice(0, source).map((_, target) => ({
      source,
      target,
      length: Number.isFinite(hops(source, target)) ? hops(source, target) : unconnected,
    })),
  );
  const force = forceLink(springs)
    .distance(({ length }) => 60 * length)
    .strength(({ length }) => 0.3 / length);
  forceSimulation(nodes).force("springs", force).stop().tick(200);
}

/** The centre in the middle and the others round it, in the order that the forces found, so no spoke crosses a label. */
function encircle(nodes: Node[], centre: Node): void {
  const angleOf = (node: Node) => Math.atan2(node.y - centre.y, node.x - centre.x);
  const ring = nodes.filter((node) => node !== centre).sort((a, b) => angleOf(a) - angleOf(b));
  Object.assign(centre, { x: 0, y: 0 });
  for (const [i, node] of ring.entries()) {
    const angle = (2 * Math.PI * i) / ring.length;
    // Labels are wide, so they need more room along the top and bottom than down the sides.
    const spaced = angle + 0.13 * Math.sin(2 * angle) - Math.PI / 2;
    Object.assign(node, { x: Math.cos(spaced), y: Math.sin(spaced) });
  }
}

export function stretchTo(nodes: Node[], size: Size): void {
  for (const [axis, extent] of [
    ["x", "width"],
    ["y", "height"],
  ] as const) {
    const values = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const inset = Math.max(...nodes.map((node) => node[extent])) / 2 + margin;
    for (const node of nodes) {
      node[axis] =
        high > low ? inset + ((node[axis] - low) / (high - low)) * (size[extent] - 2 * inset) : size[extent] / 2;
    }
  }
}

/** Unless told otherwise, leaves room between any two labels for an arrow. */
export function separate(nodes: Node[], size: Size, { gap = 22, rounds = 120 } = {}): void {
  for (let round = 0; round < rounds; round++) {
    for (const [i, a] of nodes.entries()) {
      for (const b of nodes.slice(i + 1).filter((other) => collide(a, other, gap))) {
        const depth = overlap(a, b, gap);
        const axis = depth.x < depth.y ? "x" : "y";
        const push = (depth[axis] / 2) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += push;
        b[axis] -= push;
      }
      a.x = clamp(a.x, a.width / 2 + 2, size.width - a.width / 2 - 2);
      a.y = clamp(a.y, a.height / 2 + 2, size.height - a.height / 2 - 2);
    }
  }
}

function curveBetween(head: Node, tail: Node, bow: number): Omit<Edge, "facts"> {
  if (head === tail) {
    const top = head.y - head.height / 2 - 1;
    const [from, to] = [
      { x: head.x - 8, y: top },
      { x: head.x + 8, y: top },
    ];
    const bend = { x: head.x + 18, y: top - 26 - Math.abs(bow) };
    return { from, bend, to, path: `M${from.x} ${top}C${head.x - 18} ${bend.y} ${bend.x} ${bend.y} ${to.x} ${top}` };
  }
  const [dx, dy] = [tail.x - head.x, tail.y - head.y];
  const sideways = ((head.entity < tail.entity ? 1 : -1) * bow) / Math.hypot(dx, dy);
  const bend = { x: head.x + dx / 2 - dy * sideways, y: head.y + dy / 2 + dx * sideways };
  const [from, to] = [edgeOf(head, bend, 2), edgeOf(tail, bend, 2)];
  return { from, bend, to, path: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}` };
}

function crossesAnother({ from, bend, to }: Omit<Edge, "facts">, others: Node[]): boolean {
  return Array.from({ length: 24 }, (_, i) => i / 23).some((t) => {
    const along = (axis: "x" | "y") => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * to[axis];
    return others.some((node) => collide(node, { x: along("x"), y: along("y"), width: 0, height: 0 }, 3));
  });
}

/** The gentlest bow that keeps a line from seeming to end at a label on its way. */
function detour(head: Node, tail: Node, nodes: Node[]): number {
  const others = nodes.filter((node) => node !== head && node !== tail);
  return (
    [0, 30, -30, 60, -60, 90, -90, 120, -120].find((bow) => !crossesAnother(curveBetween(head, tail, bow), others)) ?? 0
  );
}

function edgesOf(nodes: Node[], facts: Neighbourhood["facts"]): Edge[] {
  const bundles = new Map<string, Map<string, Neighbourhood["facts"]>>();
  for (const fact of facts) {
    const pair = JSON.stringify([fact.head, fact.tail].sort());
    const bundle = bundles.get(pair) ?? new Map();
    const strand = `${fact.part === "train"} ${fact.relation}`;
    bundles.set(pair, bundle.set(strand, [...(bundle.get(strand) ?? []), fact]));
  }
  const nodeOf = (entity: string | undefined) => nodes.find((node) => node.entity === entity) as Node;
  return [...bundles].flatMap(([pair, bundle]) => {
    const [one, other] = JSON.parse(pair);
    const middle = detour(nodeOf(one), nodeOf(other), nodes);
    return [...bundle.values()].map((strand, i) => {
      const bow = middle + (i - (bundle.size - 1) / 2) * Math.min(24, 90 / bundle.size);
      return { facts: strand, ...curveBetween(nodeOf(strand[0]?.head), nodeOf(strand[0]?.tail), bow) };
    });
  });
}

export function layOut(
  { entities, facts }: Neighbourhood,
  whole: boolean,
  size: Size,
  sizeOf: (entity: string) => Size,
) {
  // Sorted, so that a graph shown whole looks the same whichever entity is its centre.
  const nodes = entities.toSorted().map((entity) => ({ entity, x: Number.NaN, y: Number.NaN, ...sizeOf(entity) }));
  spreadOut(nodes, facts);
  if (!whole) encircle(nodes, nodes.find((node) => node.entity === entities[0]) as Node);
  stretchTo(nodes, size);
  separate(nodes, size);
  return { nodes, edges: edgesOf(nodes, facts) };
}
