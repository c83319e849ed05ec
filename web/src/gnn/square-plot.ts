// The frame that the ROC, precision-recall and regression plots share.
import { css, html, svg } from "lit";
import type { Point } from "../drawing/geometry.js";

const [left, top, side] = [40, 10, 170];
const [width, height] = [left + side + 12, top + side + 36];

/** From the unit square to the plot. */
export const place = ({ x, y }: Point): Point => ({ x: left + x * side, y: top + (1 - y) * side });

export const pathThrough = (points: Point[]) =>
  points
    .map(place)
    .map(({ x, y }, i) => `${i === 0 ? "M" : "L"}${x.toFixed(1)} ${y.toFixed(1)}`)
    .join("");

/** Where a pointer is, in the unit square. */
export function pointedAt({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const box = (currentTarget as Element).getBoundingClientRect();
  const scale = width / box.width;
  return { x: ((clientX - box.left) * scale - left) / side, y: 1 - ((clientY - box.top) * scale - top) / side };
}

export const plotStyles = css`
  .plot { display: block; width: 100%; max-width: 260px; overflow: visible; }
  .plot text { fill: var(--muted); font-size: 10.5px; text-anchor: middle; }
  .plot .tick { text-anchor: end; dominant-baseline: central; }
  .plot .frame { fill: none; stroke: var(--line); }
  .plot .diagonal { stroke: var(--faint); stroke-dasharray: 3 3; }
  h3 { margin-bottom: 2px; font-size: 13px; font-weight: 620; }
`;

export const diagonal = svg`<path class="diagonal" d="M${left} ${top + side}l${side} ${-side}" />`;

export function squarePlot([across, up]: [string, string], [low, high]: [string, string], content: unknown) {
  return html`<svg class="plot" viewBox="0 0 ${width} ${height}" role="img" aria-label="${up} against ${across}">
    <rect class="frame" x=${left} y=${top} width=${side} height=${side} />
    <text x=${left} y=${top + side + 14}>${low}</text><text x=${left + side} y=${top + side + 14}>${high}</text>
    <text class="tick" x=${left - 6} y=${top + side - 3}>${low}</text><text class="tick" x=${left - 6} y=${top + 3}>${high}</text>
    <text x=${left + side / 2} y=${top + side + 24}>${across}</text>
    <text transform="translate(${left - 16} ${top + side / 2}) rotate(-90)">${up}</text>
    ${content}
  </svg>`;
}
