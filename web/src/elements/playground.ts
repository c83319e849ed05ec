import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { catalogue, type KnowledgeGraph, type Neighbourhood } from "triplelab";
import { Experiment } from "../experiment.js";
import { readablePiece } from "../piece.js";
import type { Selection } from "../selection.js";
import { fromCatalogue, withoutInverses } from "../sources.js";
import { shared } from "../styles.js";
import "./controls.js";
import "./data-card.js";
import "./embedding-card.js";
import "./graph-card.js";
import "./learning-card.js";
import "./negatives-card.js";
import "./prediction-card.js";
import "./status-line.js";

const firstEntities: Record<string, string | undefined> = {
  world: "Switzerland",
  wordnet: "horse",
  family: "Eva",
  grid: "b2",
};

/** The embeddings section: one experiment, and views of it that light up together. */
export class Playground extends LitElement {
  static override properties = { selected: { state: true }, pointed: { state: true }, piece: { state: true } };
  declare selected: Selection;
  declare pointed: Selection;
  declare piece: Neighbourhood | undefined;

  readonly #experiment = new Experiment({ source: fromCatalogue("world"), chosen: { model: "transe" } }, () =>
    this.requestUpdate(),
  );
  #graph: KnowledgeGraph | undefined;
  #lit: Selection = {};

  static override styles = [
    shared,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
      .cards { display: grid; grid-template-columns: 12fr 10fr 7fr; grid-template-areas: "graph embedding learning" "negatives negatives prediction"; gap: 14px; transition: opacity 0.2s 0.15s; }
      .cards[aria-busy="true"] { opacity: 0.5; }
      triplelab-graph-card { grid-area: graph; }
      triplelab-embedding-card { grid-area: embedding; }
      triplelab-learning-card { grid-area: learning; }
      triplelab-negatives-card { grid-area: negatives; }
      triplelab-prediction-card { grid-area: prediction; }
      triplelab-data-card { grid-column: 1 / -1; }
      .credit { margin-top: 8px; }
      @media (max-width: 1180px) {
        .cards { grid-template-columns: 1fr 1fr; grid-template-areas: "graph embedding" "learning prediction" "negatives negatives"; }
      }
      @media (max-width: 760px) {
        .cards { grid-template-columns: 1fr; grid-template-areas: "graph" "embedding" "learning" "negatives" "prediction"; }
      }
    `,
  ];

  constructor() {
    super();
    Object.assign(this, { selected: {}, pointed: {} });
    this.addEventListener("triplelab-select", (event) => this.#select((event as CustomEvent<Selection>).detail));
    this.addEventListener("triplelab-point", (event) => {
      this.pointed = (event as CustomEvent<Selection>).detail;
    });
  }

  override willUpdate(changed: PropertyValues) {
    this.#followGraph();
    if (!changed.has("selected") && !changed.has("pointed")) return;
    const { selected, pointed } = this;
    this.#lit = pointed.entity ? pointed : { ...selected, ...(pointed.relation && pointed) };
  }

  #followGraph() {
    const { graph, source } = this.#experiment;
    if (graph === this.#graph) return;
    this.#graph = graph;
    Object.assign(this, { selected: {}, piece: undefined });
    this.#select({ entity: firstEntities[source?.dataset ?? ""] ?? graph?.entities[0] });
  }

  #select(choice: Selection) {
    this.selected = { ...this.selected, ...choice };
    this.pointed = {};
    const graph = this.#graph;
    const { entity } = choice;
    if (!graph || !entity) return;
    if (this.piece?.entities.length === graph.entities.length) return;
    readablePiece(graph, entity).then(
      (piece) => {
        if (graph === this.#graph) this.piece = piece;
      },
      () => {}, // The graph was replaced meanwhile.
    );
  }

  #cards() {
    const { source, graph, model, frame, baseline, activity } = this.#experiment;
    if (!source || !graph || !model || !frame) return nothing;
    const { selected, piece } = this;
    const lit = this.#lit;
    return html`<div class="cards" aria-busy=${activity === "loading" || activity === "diverged"}>
      <triplelab-graph-card .graph=${graph} .piece=${piece} .lit=${lit} .selected=${selected}></triplelab-graph-card>
      <triplelab-embedding-card .model=${model} .projection=${frame.projection} .piece=${piece} .lit=${lit}></triplelab-embedding-card>
      <triplelab-learning-card .history=${frame.history} .status=${frame.status} .baseline=${baseline} .sample=${model.options.validationFacts}></triplelab-learning-card>
      ${
        activity === "diverged"
          ? nothing
          : html`
      <triplelab-negatives-card .batch=${frame.batch} .status=${frame.status} .graph=${graph} .lit=${lit}></triplelab-negatives-card>
      <triplelab-prediction-card .model=${model} .moment=${frame.projection} .selected=${selected} .lit=${lit}></triplelab-prediction-card>`
      }
      <triplelab-data-card .graph=${graph} @triplelab-remove-inverses=${() => this.#experiment.open(withoutInverses(source, graph))}></triplelab-data-card>
    </div>`;
  }

  #credit() {
    const { lab, source, graph } = this.#experiment;
    const dataset = catalogue.find(({ name }) => name === source?.dataset);
    if (!lab || !source) return nothing;
    const { threads } = lab.engine;
    return html`<p class="credit note">
      ${dataset ? `Data: ${dataset.credit}. Licence: ${dataset.licence}.` : nothing} ${graph?.report.notes.join(" ")}
      Engine: WebAssembly SIMD, <span id="engine">${threads === 1 ? "one thread" : `${threads} threads`}</span>.
    </p>`;
  }

  override render() {
    return html`<triplelab-controls .experiment=${this.#experiment}></triplelab-controls>
      <triplelab-status-line .experiment=${this.#experiment}></triplelab-status-line>
      ${this.#cards()}${this.#credit()}`;
  }
}

customElements.define("triplelab-playground", Playground);
