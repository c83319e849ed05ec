import { css, html, LitElement, nothing } from "lit";
import { graphCatalogue } from "triplelab";
import { shared } from "../styles.js";
import { answer } from "./events.js";
import { GnnExperiment } from "./experiment.js";
import "./graph-card.js";
import "./loss-card.js";
import "./metrics-card.js";
import "./pipeline.js";
import "./runs-card.js";
import { sourceNamed } from "./sources.js";
import "./split-card.js";
import "./status.js";
import "./toolbar.js";
import "./trace-card.js";
import "./vectors-card.js";
import { metricsIn } from "./words.js";

/** The GNN section: one experiment, and a card for each stage of its pipeline. */
export class GnnPage extends LitElement {
  static override properties = { pointed: { state: true } };
  declare pointed: string | undefined;

  readonly #experiment = new GnnExperiment(sourceNamed("karate"), () => this.requestUpdate());

  static override styles = [
    shared,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
      .cards { display: grid; grid-template-columns: 12fr 10fr 7fr; grid-template-areas: "graph vectors loss" "split trace trace" "runs metrics metrics"; gap: 14px; margin-top: 4px; }
      .result { transition: opacity 0.1s; }
      [aria-busy="true"] .result { opacity: 0.12; transition-delay: 0.1s; }
      triplelab-gnn-graph-card { grid-area: graph; }
      triplelab-gnn-vectors-card { grid-area: vectors; }
      triplelab-gnn-loss-card { grid-area: loss; }
      triplelab-gnn-split-card { grid-area: split; }
      triplelab-gnn-metrics-card { grid-area: metrics; }
      triplelab-gnn-runs-card { grid-area: runs; }
      triplelab-gnn-trace-card { grid-area: trace; }
      .blank { display: grid; place-items: center; min-height: 320px; padding: 24px; border: 1px dashed var(--faint); border-radius: 14px; color: var(--muted); text-align: center; }
      .credit { margin-top: 8px; overflow-wrap: anywhere; }
      @media (max-width: 1180px) {
        .cards { grid-template-columns: 1fr 1fr; grid-template-areas: "graph vectors" "split loss" "trace trace" "metrics metrics" "runs runs"; }
      }
      @media (max-width: 760px) {
        /* The graph goes above the pipeline, to stay within sight of the play button. */
        .cards { display: contents; }
        .cards > *, .credit { grid-area: auto; order: 2; }
        triplelab-gnn-pipeline, .blank, .cards > :is(triplelab-gnn-split-card, triplelab-gnn-trace-card) { order: 1; }
        .cards > triplelab-gnn-graph-card { order: 0; }
      }
    `,
  ];

  constructor() {
    super();
    answer(this, "look", this.#experiment.look);
    answer(this, "choose", (choice) => this.#experiment.choose(...choice));
    answer(this, "point", ({ node }) => Object.assign(this, { pointed: node }));
  }

  #body() {
    const { lab, graph, model, scene, frame, activity, options, wanted, source } = this.#experiment;
    if (!lab || !graph || !model || !scene || !frame || wanted.source !== source)
      return html`<p class="blank">The pipeline appears here once the graph has loaded.</p>`;
    const pipeline = html`<triplelab-gnn-pipeline aria-busy=${activity === "loading"} .model=${model} .options=${options} .frame=${activity === "loading" || activity === "diverged" ? undefined : frame}></triplelab-gnn-pipeline>`;
    const cards = html`<div class="cards" aria-busy=${activity === "loading"}>
        <triplelab-gnn-graph-card class="result" .model=${model} .scene=${scene} .frame=${frame} .pointed=${this.pointed}></triplelab-gnn-graph-card>
        <triplelab-gnn-vectors-card class="result" .model=${model} .scene=${scene} .frame=${frame} .pointed=${this.pointed}></triplelab-gnn-vectors-card>
        <triplelab-gnn-loss-card class="result" .model=${model} .frame=${frame}></triplelab-gnn-loss-card>
        <triplelab-gnn-split-card class="result" .split=${model.split} .options=${options} .stage=${frame.view.stage}></triplelab-gnn-split-card>
        <triplelab-gnn-trace-card class="result" .model=${model} .scene=${scene} .frame=${frame}></triplelab-gnn-trace-card>
        <triplelab-gnn-metrics-card class="result" .model=${model} .frame=${frame}></triplelab-gnn-metrics-card>
        <triplelab-gnn-runs-card .lab=${lab} .graph=${graph} .chosen=${wanted.chosen} .split=${model.split.options} .metrics=${metricsIn(frame.evaluation)}></triplelab-gnn-runs-card>
      </div>`;
    const diverged = html`<p class="blank">The numbers grew past what the computer can hold, so there is nothing to draw. Lower the learning rate to start again.</p>`;
    const dataset = graphCatalogue.find(({ name }) => name === source.dataset);
    return html`${pipeline}${activity === "diverged" ? diverged : cards}
      <p class="credit note">${dataset ? `Data: ${dataset.credit}. Licence: ${dataset.licence}.` : nothing} ${graph.report.notes.join(" ")}</p>`;
  }

  override render() {
    return html`<triplelab-gnn-toolbar .experiment=${this.#experiment}></triplelab-gnn-toolbar>
      <triplelab-gnn-status .experiment=${this.#experiment}></triplelab-gnn-status>
      ${this.#body()}`;
  }
}

customElements.define("triplelab-gnn-page", GnnPage);
