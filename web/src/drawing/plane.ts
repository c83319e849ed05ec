// The two numbers of each entity that the embedding view plots.
import type { ModelParameters, Projection } from "triplelab";
import type { Point, Size } from "./geometry.js";

export interface Plane {
  count: number;
  at(entity: number): Point;
  /** A relation's effect in this plane, where the model has one that can be drawn. */
  step?(relation: number): Point;
  turn?(relation: number): number;
}

const pairAt = (values: Float32Array, x: number, y: number): Point => ({ x: values[x] ?? 0, y: values[y] ?? 0 });

export function projectedPlane({ points, translations }: Projection): Plane {
  return {
    count: points.length / 2,
    at: (i) => pairAt(points, 2 * i, 2 * i + 1),
    step: translations ? (i) => pairAt(translations, 2 * i, 2 * i + 1) : undefined,
  };
}

/** One complex coordinate, exactly as the model holds it. */
export function complexPlane({ entities, relations }: ModelParameters, coordinate: number): Plane {
  const { values, width, labels } = entities;
  return {
    count: labels.length,
    at: (i) => pairAt(values, i * width + coordinate, i * width + width / 2 + coordinate),
    turn: relations.numbers === "angles" ? (i) => relations.values[i * relations.width + coordinate] ?? 0 : undefined,
  };
}

/** Maps the plane onto the figure with one scale for both axes, so that every point and the origin fit. */
export function fitToFigure(plane: Plane, size: Size): (point: Point) => Point {
  const [low, high] = [
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ];
  const include = ({ x, y }: Point) => {
    Object.assign(low, { x: Math.min(low.x, x), y: Math.min(low.y, y) });
    Object.assign(high, { x: Math.max(high.x, x), y: Math.max(high.y, y) });
  };
  for (let i = 0; i < plane.count; i++) {
    const point = plane.at(i);
    // A turn can take a point anywhere on its circle.
    const radius = plane.turn ? Math.hypot(point.x, point.y) : 0;
    if (radius > 0) [radius, -radius].map((side) => ({ x: side, y: side })).forEach(include);
    include(point);
  }
  const room = Math.min((size.width - 56) / (high.x - low.x), (size.height - 44) / (high.y - low.y));
  const scale = Number.isFinite(room) ? room : 1;
  return ({ x, y }) => ({
    x: size.width / 2 + (x - (low.x + high.x) / 2) * scale,
    y: size.height / 2 - (y - (low.y + high.y) / 2) * scale,
  });
}
