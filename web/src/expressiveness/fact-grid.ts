import { css, html, LitElement } from "lit";
import type { Fact } from "triplelab";
import { factText } from "../parts.js";
import { shared } from "../styles.js";

export interface GridCell extends Fact {
  text: string;
  /** What the cell says to a screen reader and in its tooltip. */
  meaning: string;
  /** Any of true, false, wrong and chosen. */
  style: string;
}

/** A table of heads against tails for each relation. Sends `triplelab-fact` with a cell that the user presses. */
export class FactGrid extends LitElement {
  static override properties = { cells: {}, readOnly: { type: Boolean } };
  /** By relation, head and tail. */
  declare cells: GridCell[];
  declare readOnly: boolean;

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-wrap: wrap; gap: 10px 24px; overflow-x: auto; }
      table { border-spacing: 3px; }
      caption { padding: 0 3px; font-weight: 580; text-align: left; }
      th { max-width: 64px; overflow: hidden; color: var(--muted); font-size: 12px; font-weight: 500; text-overflow: ellipsis; }
      th[scope="row"] { padding-right: 4px; text-align: right; }
      caption .note { font-weight: 400; }
      td { padding: 0; }
      .cell { display: grid; place-items: center; width: 100%; min-width: 62px; height: 36px; padding: 0 4px; border-radius: 7px; background: var(--well); color: var(--muted); font-size: 12.5px; white-space: nowrap; }
      .true { background: var(--accent-wash); color: var(--accent); font-weight: 620; }
      .false { background: var(--held-out-wash); color: var(--held-out); font-weight: 620; }
      button:hover { box-shadow: inset 0 0 0 2px var(--faint); }
      .cell.chosen { box-shadow: inset 0 0 0 2px var(--ink); }
      .wrong { box-shadow: inset 0 0 0 2px var(--danger); text-decoration: underline wavy var(--danger); text-underline-offset: 4px; }
    `,
  ];

  #cell(cell: GridCell) {
    const label = `${factText(cell)}: ${cell.meaning}`;
    if (this.readOnly) return html`<span class="cell number ${cell.style}" title=${label}>${cell.text}</span>`;
    return html`<button type="button" class="cell number ${cell.style}" aria-label=${label} title=${label}
      @click=${() => this.dispatchEvent(new CustomEvent("triplelab-fact", { detail: cell }))}>${cell.text}</button>`;
  }

  override render() {
    return [...Map.groupBy(this.cells, ({ relation }) => relation)].map(([relation, cells]) => {
      const rows = [...Map.groupBy(cells, ({ head }) => head)];
      return html`<table><caption>${relation}<span class="note">(row, column)</span></caption>
        <tr><td></td>${rows.map(([tail]) => html`<th scope="col">${tail}</th>`)}</tr>
        ${rows.map(([head, row]) => html`<tr><th scope="row">${head}</th>${row.map((cell) => html`<td>${this.#cell(cell)}</td>`)}</tr>`)}
      </table>`;
    });
  }
}

customElements.define("triplelab-fact-grid", FactGrid);
