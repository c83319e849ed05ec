import { css, html, LitElement, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { ModelChoice, PatternCell } from "triplelab";
import { logic, shared } from "../styles.js";
import { theoryMark, titleOf, verdicts } from "./words.js";

/** Models against rules. Sends `triplelab-cell` with a cell that the user picks. */
export class PatternTable extends LitElement {
  static override properties = { rows: {}, columns: {}, cells: {}, chosen: {} };
  declare rows: readonly ModelChoice[];
  declare columns: { title: string; rule: string }[];
  /** Those that are done, row by row. */
  declare cells: PatternCell[];
  declare chosen: PatternCell | undefined;

  static override styles = [
    shared,
    logic,
    css`
      .scroller { overflow-x: auto; }
      table { width: 100%; border-spacing: 4px; table-layout: fixed; }
      th { font-weight: 620; text-align: left; }
      thead th { padding: 0 8px 2px; vertical-align: top; }
      thead .note { display: block; font-size: 11.5px; font-weight: 400; overflow-wrap: anywhere; }
      tr > :first-child { position: sticky; left: 0; z-index: 1; width: 84px; padding: 0; background: var(--card); box-shadow: 0 0 0 4px var(--card); }
      td { padding: 0; }
      .cell { display: grid; grid-template-columns: 1fr auto; align-content: center; gap: 0 6px; width: 100%; height: 52px; padding: 0 10px; border-radius: 9px; background: var(--well); text-align: left; white-space: nowrap; }
      .cell strong { font-weight: 600; }
      .cell .note { grid-column: 1 / -1; display: flex; justify-content: space-between; gap: 6px; }
      .cell.good { background: var(--good-wash); }
      .cell.good strong { color: var(--good); }
      .cell.held-out { background: var(--held-out-wash); }
      .cell.held-out strong { color: var(--held-out); }
      .cell:hover { box-shadow: inset 0 0 0 2px var(--faint); }
      .cell[aria-pressed="true"] { box-shadow: inset 0 0 0 2px var(--accent); }
      .waiting, .waiting:hover { background: none; box-shadow: inset 0 0 0 1px var(--line); }
      .differs { color: var(--danger); font-weight: 620; }
      .legend { margin-top: 6px; }
    `,
  ];

  #cell(cell: PatternCell | undefined) {
    if (!cell) return html`<div class="cell waiting"></div>`;
    const { title, style } = verdicts[cell.verdict];
    return html`<button type="button" class="cell ${style}" aria-pressed=${cell === this.chosen} data-cell="${cell.model} ${cell.pattern}"
      @click=${() => this.dispatchEvent(new CustomEvent("triplelab-cell", { detail: cell }))}>
      <strong>${title}</strong><span class="number">${cell.passed}/${cell.seeds}</span>
      <span class="note"><span>theory ${theoryMark(cell)}</span>${cell.agrees === false ? html`<span class="differs">disagrees</span>` : nothing}</span>
    </button>`;
  }

  override render() {
    const { rows, columns, cells } = this;
    if (rows.length === 0) return nothing;
    return html`<div class="scroller"><table style=${styleMap({ minWidth: `${92 + 156 * columns.length}px`, maxWidth: `${92 + 380 * columns.length}px` })}>
        <thead><tr><td></td>${columns.map(({ title, rule }) => html`<th scope="col">${title}<span class="note">${rule.replaceAll(", ", ",")}</span></th>`)}</tr></thead>
        <tbody>${rows.map((model, row) => html`<tr><th scope="row">${titleOf(model)}</th>${columns.map((_, column) => html`<td>${this.#cell(cells[row * columns.length + column])}</td>`)}</tr>`)}</tbody>
      </table></div>
      <p class="note legend">Each cell counts the seeds that passed. Theory says whether some parameters capture the rule: ✓ yes, ✗ no, † sources differ, ? unknown.
        It agrees if at least 70% of the seeds bear it out. The experiment knows its test facts, so these are not benchmark results.</p>`;
  }
}

customElements.define("triplelab-pattern-table", PatternTable);
