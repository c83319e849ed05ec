import { css, html, LitElement, nothing } from "lit";
import type { Gnn, GnnOptions } from "triplelab";
import { count, counted, words } from "../format.js";
import { logic, shared } from "../styles.js";
import { formulasOf } from "./formulas.js";
import { type Frame, vectorWidth } from "./frame.js";
import { recordShown } from "./loss-card.js";
import { fieldsFor } from "./option-field.js";
import { evenOdds } from "./view.js";
import { atThreshold, exampleNoun, figure, leakTag, metricWord, partWords, value } from "./words.js";

/** The six stages, each with its formula, its sizes and its main options. */
export class Pipeline extends LitElement {
  static override properties = { model: {}, options: {}, frame: {} };
  declare model: Gnn;
  declare options: GnnOptions;
  /** Nothing while there are no figures that go with the options. */
  declare frame: Frame | undefined;

  static override styles = [
    shared,
    logic,
    css`
      ol { display: grid; grid-template-columns: 1.2fr 1.25fr 0.85fr 1fr 1fr 1fr; border: 1px solid var(--line); border-radius: 14px; background: var(--card); }
      li { position: relative; display: flex; flex-direction: column; gap: 1px; min-width: 0; padding: 10px 18px 14px 22px; }
      li:first-child { padding-left: 18px; }
      li + li { border-left: 1px solid var(--line); }
      .arrow { position: absolute; top: 11px; left: -11px; width: 21px; height: 21px; border-radius: 50%; background: var(--accent-wash); fill: none; stroke: var(--accent); stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
      h2 { display: flex; align-items: center; gap: 8px; font-size: 15px; font-weight: 640; letter-spacing: -0.01em; line-height: 24px; }
      .formula { min-height: 24px; font: 15px / 24px "STIX Two Text", Cambria, Georgia, "DejaVu Serif", serif; }
      :host([aria-busy="true"]) :is(.formula, .sizes) { opacity: 0; transition: opacity 0.1s 0.1s; }
      sub, sup { font-size: 0.72em; line-height: 0; }
      .sizes { flex: 1; margin-bottom: 6px; font-size: 12.5px; }
      b { font-weight: 620; }
      .fields { display: flex; gap: 8px; }
      .field { flex: 1; }
      .field.layers, .field.clusters { flex: 0 0 54px; }
      .field :is(input, select) { width: 100%; height: 30px; padding: 0 8px; font-size: 13px; }
      @media (max-width: 1180px) {
        ol { grid-template-columns: repeat(3, 1fr); }
        li:nth-child(n + 4) { border-top: 1px solid var(--line); }
        li:nth-child(4) { border-left: 0; }
      }
      @media (max-width: 640px) {
        ol { grid-template-columns: 1fr; }
        li, li:first-child { display: grid; grid-template-columns: minmax(0, 1fr) 148px; gap: 0 8px; padding: 12px; }
        li + li { border-top: 1px solid var(--line); border-left: 0; }
        .formula { font-size: 13px; line-height: 20px; }
        .sizes { margin: 0; }
        .fields { grid-area: 1 / 2 / 4; align-self: center; gap: 4px; }
        .field.layers, .field.clusters { flex-basis: 42px; }
        .arrow { top: -11px; left: calc(50% - 10px); rotate: 90deg; }
      }
    `,
  ];

  override render() {
    const { model, frame } = this;
    const { split, sizes, graph } = model;
    const field = fieldsFor(this, split.source, this.options);
    const formulas = formulasOf(model);
    const stage = (name: keyof typeof formulas, title: unknown, facts: unknown, ...fields: unknown[]) =>
      html`<li id="stage-${name}">
        ${name === "graph" ? nothing : html`<svg class="arrow" viewBox="0 0 21 21" aria-hidden="true"><path d="M6 10.5h9M11.5 7l3.5 3.5-3.5 3.5" /></svg>`}
        <h2>${title}</h2><p class="formula">${formulas[name]}</p><p class="sizes number">${facts}</p><div class="fields">${fields}</div>
      </li>`;
    const { nodes, edges, graphs } = graph.counts;
    const amounts = [
      ...(graph.graphs ? [counted(graphs, "graph")] : []),
      counted(nodes, "node"),
      counted(edges, "edge"),
    ];
    const loss = frame && recordShown(frame)?.loss;
    const bothWays = !graph.directed && (model.options.head === "concat" || model.options.head === "bilinear");
    const leaked = leakTag(split.options.leak);
    return html`<ol aria-label="The pipeline">
      ${stage("graph", "Graph", amounts.map((amount) => amount.replace(" ", "\u00A0")).join(", "), field("features", "A node's input"))}
      ${stage("layers", "Layers", `${counted(sizes.inputs, "input")}, ${counted(sizes.weights, "weight")} in all`, field("layer", "Kind"), field("layers", "Depth"))}
      ${stage("vectors", "Node vectors", `${count(nodes)} × ${counted(vectorWidth(model), "number")}`, field("dimension", model.options.head === "none" ? "Hidden dimension" : "Dimension"))}
      ${stage("head", "Head", `${counted(sizes.outputs, "output")} for each ${exampleNoun(split.options)[0]}${bothWays ? ", averaged over both directions" : ""}`, field("head", "Kind"), field("clusters", "Clusters"))}
      ${stage("loss", ["Loss", leaked], loss === undefined ? "Averaged over the examples" : html`Mean in training <b>${value(loss)}</b>`, field("learningRate", "Learning rate"))}
      ${stage(
        "metrics",
        ["Metrics", leaked],
        frame
          ? html`${words(partWords[frame.view.judged])} ${metricWord(split.mainMetric)} <b>${figure(frame.evaluation.metrics[split.mainMetric])}</b>${frame.view.threshold === evenOdds ? "" : atThreshold(split, frame.view.threshold)}`
          : "–",
        field("select", "Best epoch by"),
      )}
    </ol>`;
  }
}

customElements.define("triplelab-gnn-pipeline", Pipeline);
