// A relation has the same colour and the same arrowhead in every view, so colour is never the only cue.
import { html, svg } from "lit";
import type { Point } from "./geometry.js";

const colours = 7;
// Each has its tip at the origin and points right.
const heads = [
  { path: "M0 0-9-4v8z", hollow: false },
  { path: "M0 0-5.5-4-11 0l5.5 4z", hollow: false },
  { path: "M-1 0-9-4v8z", hollow: true },
  { path: "M0 0a3.6 3.6 0 1 0 0 .1z", hollow: false },
  { path: "M0-3.3h-6.6v6.6H0z", hollow: false },
  { path: "M-1 0-6-4-11 0l5 4z", hollow: true },
];

export const relationColourName = (index: number) => `relation-${index % colours}`;

export function relationColour(index: number): string {
  return `var(--${relationColourName(index)})`;
}

/** At `tip`, pointing away from `from`. */
export function arrowhead(index: number, from: Point, tip: Point) {
  const head = heads[index % heads.length];
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  const colour = relationColour(index);
  return svg`<path d=${head?.path ?? ""} transform="translate(${tip.x} ${tip.y}) rotate(${degrees})"
    fill=${head?.hollow ? "var(--card)" : colour} stroke=${colour} stroke-width=${head?.hollow ? 1.5 : 0.5} stroke-linejoin="round" />`;
}

export function relationSwatch(index: number) {
  return html`<svg class="swatch" width="22" height="10" aria-hidden="true">
    <path d="M0 5h18" stroke=${relationColour(index)} stroke-width="2" />${arrowhead(index, { x: 0, y: 5 }, { x: 22, y: 5 })}
  </svg>`;
}
