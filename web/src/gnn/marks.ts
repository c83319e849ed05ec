// A class has the same colour and the same shape in every view, so colour is never the only cue.
import { css, html, nothing, svg } from "lit";
import { relationColour } from "../drawing/relations.js";
import { shortened } from "../format.js";
import type { Label, Scale } from "./colouring.js";
import { value } from "./words.js";

const mostListed = 14;
const classFill = 0.45;

function polygon(corners: number, radius: number, turn: number): string {
  const points = Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * ((i + turn) / corners);
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${points.join("L")}z`;
}

const shapes: ((radius: number) => string)[] = [
  (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
  (r) => polygon(4, 1.27 * r, 0.5),
  (r) => polygon(4, 1.27 * r, 0),
  (r) => polygon(3, 1.45 * r, 0),
  (r) => polygon(5, 1.17 * r, 0),
  (r) => polygon(3, 1.45 * r, 0.5),
  (r) => polygon(6, 1.12 * r, 0.5),
  (r) => polygon(5, 1.17 * r, 0.5),
];

export interface Mark {
  /** The position of its class, and 0 for a number. */
  index: number;
  /** How much of its colour fills it, which for a number goes by its place in the range. */
  strength: number;
}

export const shapeOf = (index: number, radius: number) => shapes[index % shapes.length]?.(radius) ?? "";

export function markOf({ classes, range }: Scale, label: Label | undefined): Mark | undefined {
  if (label == null) return undefined;
  if (typeof label === "string") return { index: Math.max(0, classes.indexOf(label)), strength: classFill };
  const [low, high] = range ?? [0, 0];
  return {
    index: 0,
    strength: high > low ? 0.04 + 0.76 * Math.min(1, Math.max(0, (label - low) / (high - low))) : classFill,
  };
}

export function drawMark({ index, strength }: Mark, radius: number) {
  const colour = relationColour(index);
  const fill = `color-mix(in srgb, ${colour} ${Math.round(strength * 100)}%, var(--card))`;
  return svg`<path class="body" d=${shapeOf(index, radius)} fill=${fill} stroke=${colour} stroke-width="1.6" stroke-linejoin="round" />`;
}

export const wrongBadge = svg`<circle r="5.5" fill="var(--danger)" stroke="var(--card)" />
  <path d="M-2.2-2.2l4.4 4.4m0-4.4l-4.4 4.4" stroke="var(--card)" stroke-width="1.5" stroke-linecap="round" />`;

export const keyStyles = css`
  .key { display: flex; flex-wrap: wrap; gap: 3px 14px; font-size: 12.5px; }
  .key li { display: flex; align-items: center; gap: 5px; min-width: 0; }
  .key b { font-weight: 620; }
`;

export const keyItem = (picture: unknown, text: unknown, width = 14) =>
  html`<li><svg class="swatch" width=${width} height="14" viewBox="${-width / 2} -7 ${width} 14" aria-hidden="true">${picture}</svg><span>${text}</span></li>`;

export function scaleKey({ classes, range }: Scale) {
  if (range) return range.map((end) => keyItem(drawMark(markOf({ classes, range }, end) as Mark, 5), value(end)));
  const listed = classes
    .slice(0, mostListed)
    .map((name, index) => keyItem(drawMark({ index, strength: classFill }, 4.5), shortened(name)));
  return [listed, classes.length > mostListed ? html`<li>and ${classes.length - mostListed} more</li>` : nothing];
}
