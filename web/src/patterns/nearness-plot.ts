import { css, html, LitElement, svg } from "lit";
import type { Nearness } from "triplelab";
import { percent, score } from "../format.js";
import { shared } from "../styles.js";

// Every plot lies in a square from −radius to radius.
const radius = 64;

function scatter({ actual, wanted }: Nearness) {
  const scale = radius / Math.max(...actual.map(Math.abs), ...wanted.map(Math.abs), 1e-9);
  return svg`<path class="frame" d="M${-radius} 0H${radius}M0 ${-radius}V${radius}" /><path class="wanted" d="M${-radius} ${radius}L${radius} ${-radius}" />
    ${actual.map((value, i) => svg`<circle class="actual" r="3" cx=${(wanted[i] ?? 0) * scale} cy=${-value * scale} />`)}`;
}

function dial({ actual, wanted, weights }: Nearness) {
  return svg`<circle class="frame" r=${radius - 6} />${actual.map(
    (angle, i) => svg`<g opacity=${0.25 + 0.75 * (weights[i] ?? 1)}>
      <path class="needle" d="M0 0H${radius - 6}" transform="rotate(${-angle})" /><circle class="target" r="5" cx=${radius - 6} transform="rotate(${-(wanted[i] ?? 0)})" /></g>`,
  )}`;
}

function bars({ actual, wanted, kind }: Nearness) {
  const top = kind === "apart" ? Math.max(...actual, ...wanted) : 1;
  const y = (value: number) => radius - (2 * radius * value) / top;
  const step = (2 * radius) / actual.length;
  const width = Math.min(step * 0.8, 40);
  return svg`<path class="frame" d="M${-radius} ${radius}H${radius}" />
    ${actual.map((value, i) => svg`<rect class="actual" x=${(i + 0.5) * step - radius - width / 2} width=${width} y=${y(value)} height=${radius - y(value)} />`)}
    <path class="wanted" d="M${-radius} ${y(wanted[0] ?? 0)}H${radius}" />`;
}

export function reading({
  kind,
  gap,
  actual,
  wanted,
  actualName,
  wantedName,
}: Nearness): [headline: string, key: string] {
  if (kind === "angles")
    return [
      `${gap.toFixed(1)}° off`,
      `Needles are ${actualName} in each plane, and rings are ${wantedName}. Faint planes are little used.`,
    ];
  if (kind === "numbers")
    return [`${percent(gap)} off`, `${actualName} upwards against ${wantedName}. The dashed line meets the condition.`];
  if (kind === "apart")
    return [
      `${score(actual[0] ?? 0)} against ${score(wanted[0] ?? 0)}`,
      `The mean ${actualName}. It should pass ${wantedName}, the dashed line.`,
    ];
  return [
    kind === "inside" ? `${percent(1 - gap)} inside` : `${percent(gap)} overlap at least`,
    `For each coordinate, the ${actualName}. It should be ${wantedName}.`,
  ];
}

/** Trained parameters against theory's condition. */
export class NearnessPlot extends LitElement {
  static override properties = { nearness: {}, caption: {} };
  declare nearness: Nearness;
  declare caption: string;

  static override styles = [
    shared,
    css`
      :host { flex: 0 1 190px; min-width: 140px; display: grid; align-content: end; }
      svg { display: block; width: 144px; margin: 4px 0; }
      strong { font-weight: 620; }
      .frame { fill: none; stroke: var(--line); stroke-width: 1.5; }
      .wanted { stroke: var(--ink); stroke-dasharray: 4 3; }
      .target { fill: none; stroke: var(--ink); stroke-width: 1.3; }
      .actual { fill: var(--accent); fill-opacity: 0.65; }
      .needle { stroke: var(--accent); stroke-width: 2; stroke-linecap: round; }
    `,
  ];

  override render() {
    const { nearness } = this;
    const [headline] = reading(nearness);
    const draw = nearness.kind === "numbers" ? scatter : nearness.kind === "angles" ? dial : bars;
    return html`<p class="note">${this.caption}</p><strong class="number">${headline}</strong>
      <svg viewBox="-72 -72 144 144" role="img" aria-label=${headline}>${draw(nearness)}</svg>`;
  }
}

customElements.define("triplelab-nearness-plot", NearnessPlot);
