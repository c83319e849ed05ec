import { css, html, nothing } from "lit";
import type { NodeTrace } from "triplelab";
import { count, counted, share, shortened } from "../format.js";
import { typedIn } from "../parts.js";
import { ask } from "./events.js";
import "./layer-trace.js";
import { ModelCard } from "./model-card.js";
import { graphTitle, labelText, leakTag, partWords, value } from "./words.js";

const mostInputs = 8;
const layersAtOnce = 3;

const weightNotes: Record<string, string> = {
  gcn: "GCN's weight comes from the two degrees, each counting the node itself.",
  sage: "GraphSAGE averages the neighbours, and has a second matrix for the node itself.",
  gat: "GAT learns the weights, one for each attention head.",
  rgcn: "R-GCN averages the neighbours of each edge type.",
};

/** The selected node's receptive field, and the numbers that flow into it. */
export class TraceCard extends ModelCard {
  static override properties = { firstLayer: { state: true }, unknown: { state: true } };
  declare firstLayer: number | undefined;
  declare unknown: boolean | undefined;

  static override styles = [
    ModelCard.styles,
    css`
      .layers { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(232px, 100%), 1fr)); gap: 14px 22px; margin: 4px 0; }
      dl { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 4px 14px; margin: 0; font-size: 13px; }
      dt { color: var(--muted); }
      dd { margin: 0; overflow-wrap: anywhere; }
      dd .tag { display: inline-block; max-width: 100%; margin: 0 4px 2px 0; color: var(--ink); font-weight: 450; white-space: normal; }
      dd .note { display: inline-block; }
      b { font-weight: 620; }
      h2 { overflow-wrap: anywhere; }
      input { width: 130px; }
      select { align-self: start; }
    `,
  ];

  #find = (event: Event) => {
    const node = typedIn(event).trim();
    this.unknown = node !== "" && this.scene.positionOf(node) < 0;
    if (this.unknown || node === "") return;
    ask(this, "look", { node });
    (event.target as HTMLInputElement).value = "";
  };

  #nameOf = (node: string) => {
    const [name, graph] = [this.scene.nameOf(node), this.scene.graphOf(node)];
    return name === node ? node : `${name} ${node.startsWith(`${graph}:`) ? node.slice(`${graph}:`.length) : node}`;
  };

  #prediction() {
    const { split } = this.model;
    const { view, predictions } = this.frame;
    const graph = this.scene.graphOf(view.node) as string;
    const { task } = split.options;
    const one =
      task === "node"
        ? predictions.get(view.node)
        : task === "graph" && [...predictions.values()].find(({ of }) => of.includes(graph));
    if (!one) return nothing;
    const probability = one.probabilities?.[split.targets[view.target]?.classes.indexOf(String(one.predicted)) ?? -1];
    return html`<dt>Prediction</dt><dd id="prediction" class="number">${task === "graph" ? `For ${graphTitle(one.of)}: ` : nothing}<b>${labelText(one.predicted)}</b>${probability === undefined ? "" : `, with probability ${share(probability)}`}.
      The true label is ${labelText(one.label)}.</dd>`;
  }

  #layers(layers: NodeTrace["layers"]) {
    const first = (this.firstLayer ?? 0) < layers.length ? (this.firstLayer ?? 0) : 0;
    const starts = [...layers.keys()].filter((i) => i % layersAtOnce === 0);
    const turn = (event: Event) => Object.assign(this, { firstLayer: Number(typedIn(event)) });
    return html`${
      starts.length > 1
        ? html`<select class="small" aria-label="Layers to show" @change=${turn}>${starts.map((i) => html`<option value=${i} .selected=${i === first}>From layer ${i + 1}</option>`)}</select>`
        : nothing
    }
      <div class="layers">${layers
        .slice(first, first + layersAtOnce)
        .map(
          (layer, i) =>
            html`<triplelab-gnn-layer-trace .layer=${layer} .heading=${`Layer ${first + i + 1}`} .node=${this.frame.view.node} .nameOf=${this.#nameOf}></triplelab-gnn-layer-trace>`,
        )}</div>`;
  }

  #body({ hops, input, layers }: NodeTrace) {
    const { layer, skip, normalisation, head } = this.model.options;
    const reach = hops
      .slice(1)
      .flatMap((nodes, i) => (nodes.length > 0 ? `${count(nodes.length)} at ${counted(i + 1, "hop")}` : []));
    const endsBare = head === "none" || head === "dot" || head === "bilinear";
    const steps = [
      normalisation && normalisation !== "none" && "normalisation",
      layer !== "lookup" && "ReLU",
      layer === "gin" && "GIN's second map",
      skip && "the skip connection",
    ].filter(Boolean);
    return html`<dl>
        <dt>Receptive field</dt><dd id="field" class="number">${reach.length > 0 ? `Itself, ${reach.join(", ")}` : "Itself alone"}</dd>
        <dt>Input</dt><dd class="number">${input.slice(0, mostInputs).map((one) => html`<span class="tag">${one.name}: <b>${Number.isInteger(one.value) ? one.value : value(one.value)}</b></span>`)}
          <span class="note">${input.length > mostInputs ? `and ${count(input.length - mostInputs)} more` : input.length < this.model.sizes.inputs ? `${count(this.model.sizes.inputs - input.length)} others are zero` : ""}</span></dd>
        ${this.#prediction()}
      </dl>
      ${this.#layers(layers)}
      <p class="note">A message is the sender's transformed vector times its weight. ${weightNotes[layer ?? ""]}
        ${steps.length > 0 ? `The output is the sum after ${new Intl.ListFormat("en-GB").format(steps as string[])}.${endsBare ? " With this head, the last layer leaves out its final ReLU." : ""}` : nothing}
        Press a strip for its numbers.</p>`;
  }

  override render() {
    const { view, trace } = this.frame;
    return html`<div class="heading">
        <h2>Inside node ${shortened(view.node, 28)}</h2>${leakTag(this.model.split.options.leak)}<span class="aside">at the ${partWords[view.stage]} stage, without dropout</span>
        <input id="find" class="small" placeholder="Go to a node…" aria-label="Go to a node by its label" autocomplete="off" @change=${this.#find} />
      </div>
      ${this.unknown ? html`<p class="problem" role="alert">No node has that label. Type one in full, such as ${view.node}.</p>` : nothing}
      ${trace ? this.#body(trace) : html`<p class="empty">This stage does not show the node. Select another node, or another stage.</p>`}`;
  }
}

customElements.define("triplelab-gnn-trace-card", TraceCard);
