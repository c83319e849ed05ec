import { css, html, LitElement, nothing } from "lit";
import type { NodeTrace } from "triplelab";
import { count } from "../format.js";
import { shared } from "../styles.js";
import { ask } from "./events.js";
import { heatColours } from "./heat-strip.js";
import { value } from "./words.js";

type Layer = NodeTrace["layers"][number];

const rowsAtFirst = 7;
const rowsMore = 25;

/** One layer at one node: the messages, the bias, their sum and the output. Each strip opens to its numbers. */
export class LayerTrace extends LitElement {
  static override properties = {
    layer: {},
    heading: {},
    node: {},
    nameOf: {},
    opened: { state: true },
    rows: { state: true },
  };
  declare layer: Layer;
  declare heading: string;
  declare node: string;
  declare nameOf: (node: string) => string;
  declare opened: string | undefined;
  declare rows: number | undefined;

  static override styles = [
    shared,
    css`
      .grid { display: grid; grid-template-columns: fit-content(112px) auto minmax(0, 1fr); align-items: center; gap: 0 10px; font-size: 12.5px; }
      h3 { font-size: 13.5px; font-weight: 620; white-space: nowrap; }
      .weight { text-align: right; white-space: nowrap; }
      .strip { padding: 4px 0; }
      .entity { min-width: 24px; min-height: 24px; }
      .strip:hover, .strip[aria-expanded="true"] { filter: drop-shadow(0 0 1px var(--accent)); }
      .total { font-weight: 620; white-space: nowrap; }
      .whole { grid-column: 1 / -1; }
      hr { width: 100%; margin: 2px 0; border: 0; border-top: 1px solid var(--line); }
      .numbers { display: grid; grid-template-columns: repeat(auto-fill, minmax(68px, 1fr)); margin: 2px 0 6px; padding: 6px 8px; border-radius: 8px; background: var(--well); font-size: 11.5px; text-align: right; }
      .more { min-height: 24px; color: var(--accent); text-align: left; }
      .scale { display: flex; align-items: center; justify-content: end; gap: 5px; }
      .scale i { width: 44px; height: 7px; border-radius: 2px; }
    `,
  ];

  #row(id: string, title: unknown, weights: number[], values: Float32Array, limit: number, spoken = id) {
    const opened = this.opened === id;
    const [low, high] = [Math.min(...weights), Math.max(...weights)];
    const weight = weights.length === 0 ? "" : low === high ? low.toFixed(3) : `${low.toFixed(2)}–${high.toFixed(2)}`;
    return html`${title}<span class="weight number">${weight}</span>
      <button type="button" class="strip" data-row=${id} aria-label="The numbers of the ${spoken}" aria-expanded=${opened} @click=${() => Object.assign(this, { opened: opened ? undefined : id })}>
        <triplelab-heat-strip .values=${values} .limit=${limit}></triplelab-heat-strip>
      </button>
      ${opened && weights.length > 1 ? html`<p class="whole note number">Weights by attention head: ${weights.map(value).join(", ")}</p>` : nothing}
      ${opened ? html`<ol class="whole numbers number">${Array.from(values, (one) => html`<li>${value(one)}</li>`)}</ol>` : nothing}`;
  }

  override render() {
    const { messages, bias, sum, output } = this.layer;
    const rows = this.rows ?? rowsAtFirst;
    // The node's own message comes last, and always shows.
    const shown = messages.length > rows + 1 ? [...messages.slice(0, rows - 1), ...messages.slice(-1)] : messages;
    const largest = (values: Float32Array) => values.reduce((most, one) => Math.max(most, Math.abs(one)), 0);
    const limit = Math.max(...[bias, sum, output, ...shown.map(({ values }) => values)].map(largest));
    const sender = (node: string) =>
      html`<button type="button" class="entity" title=${node} @click=${() => ask(this, "look", { node })}
        @pointerenter=${() => ask(this, "point", { node })} @pointerleave=${() => ask(this, "point", {})}>${node === this.node ? "itself" : this.nameOf(node)}</button>`;
    const ramp = `background: linear-gradient(90deg, rgb(${heatColours.negative}), var(--well), rgb(${heatColours.positive}))`;
    return html`<div class="grid">
      <h3>${this.heading}</h3><span class="note weight">weight</span>
      <span class="note scale number">${value(-limit)}<i style=${ramp}></i>${value(limit)}</span>
      ${shown.map(({ from, weights, values }, i) => this.#row(`message ${i}`, sender(from), weights, values, limit, `message from ${from}`))}
      ${
        shown.length < messages.length
          ? html`<button type="button" class="whole more" @click=${() => Object.assign(this, { rows: rows + rowsMore })}>+ ${count(messages.length - shown.length)} more messages</button>`
          : nothing
      }
      ${this.#row("bias", html`<span>+ bias</span>`, [], bias, limit)}
      <hr class="whole" />
      ${this.#row("sum", html`<span class="total">= sum</span>`, [], sum, limit)}
      ${this.#row("output", html`<span class="total">→ output</span>`, [], output, limit)}
    </div>`;
  }
}

customElements.define("triplelab-gnn-layer-trace", LayerTrace);
