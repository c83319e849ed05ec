import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import type { AttributedGraph, GnnOptions, GnnRuns, Lab, MetricName, MetricSpreads, TaskOptions } from "triplelab";
import { counted } from "../format.js";
import { problemOf, typedIn } from "../parts.js";
import { card, logic, shared } from "../styles.js";
import { figure, leakTag, metricTitles } from "./words.js";

const repeatChoices = [1, 3, 5, 10, 20];

/** Trains the present settings again over seeds and folds, and gives each metric's mean and spread. */
export class RunsCard extends LitElement {
  static override properties = {
    lab: {},
    graph: {},
    chosen: {},
    split: {},
    metrics: {},
    repeats: { state: true },
    outcome: { state: true },
  };
  declare lab: Lab;
  declare graph: AttributedGraph;
  declare chosen: GnnOptions;
  /** The split's options in effect. */
  declare split: TaskOptions;
  /** Those to expect, for the empty table. */
  declare metrics: MetricName[];
  declare repeats: number | undefined;
  /** While it runs, the number of runs done. */
  declare outcome: GnnRuns | Error | number | undefined;

  #running: AbortController | undefined;

  static override styles = [
    shared,
    card,
    logic,
    css`
      .controls { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; }
      progress { flex: 1 1 80px; min-width: 0; accent-color: var(--accent); }
      table { width: 100%; border-collapse: collapse; font-size: 13px; }
      tr > * { padding: 6px 0; border-bottom: 1px solid var(--well); font-weight: 400; text-align: right; }
      tr > :first-child { text-align: left; }
      p.note { margin-top: 8px; }
      b { font-weight: 620; }
    `,
  ];

  get #seeds(): number {
    return this.repeats ?? (this.split.folds ? 1 : 5);
  }

  override willUpdate(changed: PropertyValues) {
    if (["graph", "chosen", "repeats"].some((name) => changed.has(name))) this.#stop();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#stop();
  }

  #stop() {
    this.#running?.abort();
    this.outcome = undefined;
  }

  async #run() {
    this.#running = new AbortController();
    const { signal } = this.#running;
    const show = (outcome: RunsCard["outcome"]) => {
      if (!signal.aborted) this.outcome = outcome;
    };
    show(0);
    const options = { ...this.chosen, fold: undefined, repeats: this.#seeds };
    await this.lab
      .gnnRuns(this.graph, { ...options, signal, onProgress: ({ runsDone }) => show(runsDone) })
      .then(show, show);
  }

  #table(result: GnnRuns | undefined, total: number) {
    const cell = (spread: MetricSpreads[MetricName]) => {
      if (!result) return html`<span class="note">–</span>`;
      if (!spread) return "undefined in every run";
      return html`<b title="From ${figure(spread.min)} to ${figure(spread.max)}">${figure(spread.mean)}</b>${spread.deviation === null ? "" : ` ± ${figure(spread.deviation)}`}
        ${spread.runs < total ? html`<div class="note">defined in ${counted(spread.runs, "run")}</div>` : nothing}`;
    };
    return html`<table class="number">
        <thead><tr class="note"><th>Mean of ${counted(total, "run")}</th><th>Validation</th><th>Test</th></tr></thead>
        <tbody>${this.metrics.map(
          (name) =>
            html`<tr><th scope="row">${metricTitles[name]}</th><td>${cell(result?.valid[name])}</td><td data-spread=${name}>${cell(result?.test[name])}</td></tr>`,
        )}</tbody>
      </table>
      <p class="note">± is the standard deviation between runs.${this.metrics.includes("averagePrecision") ? " Runs ignore the dragged threshold." : nothing}</p>`;
  }

  override render() {
    const { outcome } = this;
    const { folds } = this.split;
    const total = this.#seeds * (folds ?? 1);
    const running = typeof outcome === "number";
    const result = typeof outcome === "object" && !(outcome instanceof Error) ? outcome : undefined;
    const drawsSplits =
      this.chosen.splitSeed === undefined && this.split.split !== "fixed"
        ? "new weights and a new split"
        : "new weights, on the same split";
    return html`<div class="heading"><h2>Repeats</h2>${leakTag(this.split.leak)}<span class="aside">One run can be lucky. Each seed draws ${drawsSplits}.</span></div>
      <div class="controls">
        <select id="repeats" aria-label="Seeds" @change=${(event: Event) => Object.assign(this, { repeats: Number(typedIn(event)) })}>
          ${repeatChoices.map((seeds) => html`<option value=${seeds} .selected=${seeds === this.#seeds}>${counted(seeds, "seed")}${folds ? ` × ${folds} folds` : ""}</option>`)}
        </select>
        <button type="button" id="repeat" class="button" @click=${() => (running ? this.#stop() : this.#run())}>${running ? "Cancel" : `Train ${counted(total, "network")}`}</button>
        ${running ? html`<progress aria-label="Runs done" max=${total} value=${outcome}></progress>` : nothing}
      </div>
      <div aria-live="polite">${outcome instanceof Error ? problemOf(outcome) : this.#table(result, total)}</div>`;
  }
}

customElements.define("triplelab-gnn-runs-card", RunsCard);
