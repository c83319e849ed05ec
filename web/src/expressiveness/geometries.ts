// What the sandbox draws and lets the user drag, for each of its models. Scores come from the engine.
import { type SVGTemplateResult, svg } from "lit";
import type { Fact, SketchOptions } from "triplelab";
import type { Point } from "../drawing/geometry.js";
import { arrowhead, relationColour } from "../drawing/relations.js";

export interface Vectors {
  entities: Record<string, number[]>;
  relations: Record<string, number[]>;
}

export interface Handle {
  name: string;
  at: Point;
  /** Entities are dots with a label; the rest are rings in a relation's colour, or grey. */
  label?: string;
  colour?: string;
  /** Changes the vectors that the handle was made from. */
  moveTo(point: Point): void;
}

export interface Geometry {
  title: string;
  model: SketchOptions["model"];
  dimension: number;
  /** Whether a fact is accepted within a distance, and not inside a region. */
  hasTolerance: boolean;
  help: string;
  start: Vectors;
  rules: string;
  /** With the given fact in front. */
  draw(vectors: Vectors, focus: Fact, tolerance: number): { marks: SVGTemplateResult; handles: Handle[] };
}

/** Of the figure, for each unit of the plane. */
export const scale = 44;
export const onScreen = ({ x, y }: Point): Point => ({ x: x * scale, y: -y * scale });

const pointIn = (row: number[] = [], at = 0): Point => ({ x: row[at] ?? 0, y: row[at + 1] ?? 0 });
const setPoint = (row: number[], at: number, { x, y }: Point) => void row.splice(at, 2, x, y);
const plus = (a: Point, b: Point, sign = 1): Point => ({ x: a.x + sign * b.x, y: a.y + sign * b.y });
const each = (rows: Record<string, number[]>) =>
  Object.entries(rows).map(([label, row], index) => ({ label, row, index }));

function entityHandles({ entities }: Vectors): Handle[] {
  return each(entities).map(({ label, row }) => ({
    name: label,
    label,
    at: pointIn(row),
    moveTo: (point) => setPoint(row, 0, point),
  }));
}

function reach(index: number, centre: Point, tolerance: number) {
  const { x, y } = onScreen(centre);
  return svg`<circle class="region" cx=${x} cy=${y} r=${tolerance * scale} fill=${relationColour(index)} stroke=${relationColour(index)} />`;
}

/** For the models that lead from a head to one place. */
function leading(
  lead: (head: Point, row: number[]) => { to: Point; path: string; before: Point },
  aim: (head: Point, row: number[], point: Point) => void,
): Geometry["draw"] {
  return (vectors, focus, tolerance) => {
    const head = pointIn(vectors.entities[focus.head]);
    const arrow = (from: Point, row: number[], index: number) => {
      const { to, path, before } = lead(from, row);
      return svg`${reach(index, to, tolerance)}<path d=${path} fill="none" stroke=${relationColour(index)} stroke-width="2" />${arrowhead(index, onScreen(before), onScreen(to))}`;
    };
    const marks = each(vectors.relations).map(({ label, row, index }) =>
      each(vectors.entities).map((entity) =>
        entity.label === focus.head || label === focus.relation
          ? svg`<g opacity=${entity.label === focus.head ? 1 : 0.4}>${arrow(pointIn(entity.row), row, index)}</g>`
          : undefined,
      ),
    );
    const tips = each(vectors.relations).map(({ label, row, index }) => ({
      name: `relation ${label}`,
      at: lead(head, row).to,
      colour: relationColour(index),
      moveTo: (point: Point) => aim(head, row, point),
    }));
    return { marks: svg`${marks}`, handles: [...tips, ...entityHandles(vectors)] };
  };
}

const spot = (point: Point) => Object.values(onScreen(point)).join(" ");

const translations = leading(
  (head, row) => ({
    to: plus(head, pointIn(row)),
    before: head,
    path: `M${spot(head)}L${spot(plus(head, pointIn(row)))}`,
  }),
  (head, row, point) => setPoint(row, 0, plus(point, head, -1)),
);

const rotations = leading(
  (head, [angle = 0]) => {
    const radius = Math.hypot(head.x, head.y);
    const turned = (by: number) => ({
      x: head.x * Math.cos(by) - head.y * Math.sin(by),
      y: head.x * Math.sin(by) + head.y * Math.cos(by),
    });
    const arc = `A${radius * scale} ${radius * scale} 0 0 ${angle > 0 ? 0 : 1}`;
    return {
      to: turned(angle),
      before: turned(angle - Math.sign(angle) * 0.1),
      path: `M${spot(head)}${arc} ${spot(turned(angle / 2))}${arc} ${spot(turned(angle))}`,
    };
  },
  (head, row, { x, y }) => void row.splice(0, 1, Math.atan2(head.x * y - head.y * x, head.x * x + head.y * y)),
);

const boxes: Geometry["draw"] = (vectors, focus) => {
  const handles: Handle[] = [];
  const rectangles = each(vectors.relations).flatMap(({ label, row, index }) =>
    ["head", "tail"].map((side, i) => {
      const [centre, half, colour] = [pointIn(row, 2 * i), pointIn(row, 4 + 2 * i), relationColour(index)];
      const corner = onScreen({ x: centre.x - half.x, y: centre.y + half.y });
      const resize = ({ x, y }: Point) =>
        setPoint(row, 4 + 2 * i, { x: Math.abs(x - centre.x), y: Math.abs(y - centre.y) });
      const place = (point: Point) => setPoint(row, 2 * i, plus(point, half));
      const isFocus = label === focus.relation;
      if (isFocus) {
        handles.push({
          name: `place of the ${side} box of ${label}`,
          at: plus(centre, half, -1),
          colour,
          moveTo: place,
        });
        handles.push({ name: `size of the ${side} box of ${label}`, at: plus(centre, half), colour, moveTo: resize });
      }
      return svg`<rect class="region" x=${corner.x} y=${corner.y} width=${2 * half.x * scale} height=${2 * half.y * scale} fill=${colour} stroke=${colour} opacity=${isFocus ? 1 : 0.5} />
        ${isFocus ? svg`<text class="small" x=${corner.x} y=${corner.y - 5}>${side}s of ${label}</text>` : undefined}`;
    }),
  );
  const landings = [
    [focus.head, focus.tail],
    [focus.tail, focus.head],
  ].map(([own = "", partner = ""]) => {
    const [base, bumper = []] = [pointIn(vectors.entities[own]), vectors.entities[partner]];
    const at = plus(base, pointIn(bumper, 2));
    handles.push({
      name: `${own}, bumped by ${partner}`,
      at,
      colour: "var(--ink)",
      moveTo: (point) => setPoint(bumper, 2, plus(point, base, -1)),
    });
    return svg`<path class="bump" d="M${spot(base)}L${spot(at)}" />`;
  });
  return { marks: svg`${rectangles}${landings}`, handles: [...handles, ...entityHandles(vectors)] };
};

export const geometries: [Geometry, ...Geometry[]] = [
  {
    title: "TransE",
    model: "transe",
    dimension: 2,
    hasTolerance: true,
    help: "Drag the points, and the rings at the arrows’ tips. A fact is accepted when its tail lies in the disc. Can you make r symmetric without accepting a loop?",
    start: { entities: { ann: [-3, -2], bob: [-0.75, -0.25], cat: [2, 1] }, relations: { r: [2.5, 1.5], s: [1, 3.5] } },
    rules: "r(x, y) => r(y, x)\nr(x, y) and r(y, z) => s(x, z)",
    draw: translations,
  },
  {
    title: "RotatE",
    model: "rotate",
    dimension: 1,
    hasTolerance: true,
    help: "The plane is one complex coordinate. Drag the points, and turn a relation by its ring. At 120°, r is a triangle with no loop. Which angle makes s its inverse?",
    start: {
      entities: { ann: [3, 0], bob: [-1.25, 2.5], cat: [-1.5, -2.25] },
      relations: { r: [(2 * Math.PI) / 3], s: [-0.9] },
    },
    rules: "r(x, y) => not r(y, x)\nr(x, y) <=> s(y, x)",
    draw: rotations,
  },
  {
    title: "BoxE",
    model: "boxe",
    dimension: 2,
    hasTolerance: false,
    help: "Each entity of the chosen fact is bumped by the other, along a dashed line, and both lines’ ends must land in their boxes. A box moves by its lower ring and grows by its upper one. Nested boxes give a rule, but not its converse.",
    start: {
      entities: { ann: [-2.25, -1.25, -0.5, 2], bob: [2.75, -1, -0.25, 2], cat: [3.5, -3.5, 0.25, 0] },
      relations: { r: [-2.5, 1, 2.25, 1, 0.9, 0.9, 0.9, 0.9], s: [-2.5, 0.25, 2.5, 0.25, 1.6, 2.4, 1.6, 2.4] },
    },
    rules: "r(x, y) => s(x, y)\ns(x, y) => r(x, y)",
    draw: boxes,
  },
];
