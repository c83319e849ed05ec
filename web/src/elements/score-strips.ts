import { css, html, LitElement, nothing, svg } from "lit";
import type { ScoredFact } from "triplelab";
import { score } from "../format.js";
import { factOf, factText } from "../parts.js";
import { logic, shared } from "../styles.js";

export interface Strip {
  title: string;
  meaning?: string;
  facts: ScoredFact[];
  /** Drawn as dots; false facts are crosses. */
  areTrue: boolean;
  /** A figure for the row, and whether it is a bad one. */
  figure?: string;
  fails?: boolean;
}

/** Groups of facts along one axis of scores. Each opens to its facts. */
export class ScoreStrips extends LitElement {
  static override properties = { strips: {}, threshold: {} };
  declare strips: Strip[];
  declare threshold: number;

  static override styles = [
    shared,
    logic,
    css`
      .row { display: grid; grid-template-columns: 136px minmax(0, 1fr) var(--figure, 102px); align-items: center; gap: 0 10px; min-height: 30px; }
      summary.row { list-style: none; }
      summary::-webkit-details-marker { display: none; }
      .name::before { display: inline-block; width: 14px; color: var(--faint); content: "▸"; }
      details[open] .name::before { content: "▾"; }
      .name { font-size: 13px; white-space: nowrap; }
      details { border-top: 1px solid var(--well); }
      summary:hover { background: var(--well); }
      svg { display: block; overflow: visible; }
      circle { fill: var(--accent); fill-opacity: 0.6; }
      path { stroke: var(--relation-1); stroke-width: 1.6; opacity: 0.8; }
      line { stroke: var(--muted); stroke-dasharray: 3 3; }
      text { fill: var(--muted); font-size: 11.5px; text-anchor: middle; }
      .start { text-anchor: start; }
      .end { text-anchor: end; }
      .figure { text-align: right; white-space: nowrap; }
      .fails { color: var(--danger); font-weight: 620; }
      .facts { padding: 0 0 8px 14px; font-size: 13px; }
      ul { columns: 230px; column-gap: 28px; }
      li { display: flex; justify-content: space-between; gap: 8px; }
      @media (max-width: 520px) {
        .row { grid-template-columns: minmax(0, 1fr) auto; }
        .row > svg { grid-row: 2; grid-column: 1 / -1; }
      }
    `,
  ];

  override render() {
    const scores = [this.threshold, ...this.strips.flatMap(({ facts }) => facts.map((fact) => fact.score))];
    const [low, high] = [scores.reduce((a, b) => Math.min(a, b)), scores.reduce((a, b) => Math.max(a, b))];
    // At least one unit wide, so that rounding never looks like a gap.
    const along = (value: number) => 50 + (90 * (value - (low + high) / 2)) / Math.max(high - low, 1);
    const bar = `${along(this.threshold)}%`;
    const mark = (
      fact: ScoredFact,
      i: number,
      areTrue: boolean,
    ) => svg`<svg x="${along(fact.score)}%" y=${10 + (i % 3) * 5}>
      <title>${factText(fact)}: ${score(fact.score)}</title>${areTrue ? svg`<circle r="4.5" />` : svg`<path d="M-3.5-3.5l7 7m0-7-7 7" />`}</svg>`;
    const end = (value: number) =>
      Math.abs(along(value) - along(this.threshold)) > 28
        ? svg`<text x="${along(value)}%" y="13">${score(value)}</text>`
        : nothing;
    const anchor = along(this.threshold) > 85 ? "end" : along(this.threshold) < 15 ? "start" : "middle";
    return html`${this.strips.map(
      ({ title, meaning, facts, areTrue, figure, fails }) => html`<details>
        <summary class="row"><span class="name">${title}</span>
          <svg width="100%" height="30" aria-hidden="true"><line x1=${bar} x2=${bar} y2="30" />${facts.map((fact, i) => mark(fact, i, areTrue))}</svg>
          <span class="figure note number ${fails ? "fails" : ""}">${figure}</span>
        </summary>
        <div class="facts">${meaning && html`<p class="note">Each is ${meaning}.</p>`}
          <ul>${facts.map((fact) => html`<li>${factOf(fact)}<span class="number">${score(fact.score)}</span></li>`)}</ul></div>
      </details>`,
    )}
      <div class="row"><span></span>
        <svg width="100%" height="18" role="img" aria-label="Threshold ${score(this.threshold)}">${end(low)}<text class=${anchor} x=${bar} y="13">threshold ${score(this.threshold)}</text>${end(high)}</svg>
      </div>`;
  }
}

customElements.define("triplelab-score-strips", ScoreStrips);
