import { css, html, nothing, type PropertyValues, svg } from "lit";
import { count, shortened } from "../format.js";
import { switchOf } from "../parts.js";
import { type Drawing, stageDrawing } from "./drawing.js";
import { drawEdge, type EdgeRole } from "./edge-styles.js";
import { ask } from "./events.js";
import "./gallery.js";
import { keyItem, scaleKey, wrongBadge } from "./marks.js";
import { ModelCard } from "./model-card.js";
import "./picture.js";
import { exampleNoun, graphTitle, leakTag, stageTitles } from "./words.js";

/** What the network is shown at each stage, and what it must predict there. */
export class GnnGraphCard extends ModelCard {
  static override properties = { pointed: {}, decluttered: { state: true } };
  declare pointed: string | undefined;

  /** Whether a link task's negatives and marks are left out, to show the split of the edges alone. */
  declare decluttered: boolean | undefined;

  #drawing!: Drawing;

  static override styles = [
    ModelCard.styles,
    css`.key label { display: flex; align-items: center; gap: 5px; color: var(--muted); }`,
  ];

  override willUpdate(changed: PropertyValues) {
    if (!changed.has("frame") && !changed.has("decluttered")) return;
    this.#drawing = stageDrawing(this.model, this.scene, this.frame);
    if (!this.decluttered || this.model.split.options.task !== "link") return;
    this.#drawing.edges = this.#drawing.edges.flatMap((edge) =>
      edge.role === "negative" ? [] : { ...edge, wrong: false },
    );
  }

  #key() {
    const { split } = this.model;
    const { view, colouring } = this.frame;
    const { task, setting } = split.options;
    const { messageEdges, examples, negatives } = split.counts[view.stage];
    const { nodes, edges } = this.#drawing;
    const line = (role: EdgeRole, text: unknown) => keyItem(drawEdge("M-10 0h20", role), text, 22);
    const circle = (dash: string) =>
      svg`<circle r="5" fill="none" stroke="var(--faint)" stroke-width="1.2" stroke-dasharray=${dash} />`;
    const amount = (id: string, number: number, one: string, many = `${one}s`) =>
      html`<b id=${id} class="number">${count(number)}</b> ${number === 1 ? one : many}`;
    const asked = html`${amount("asked", examples, ...exampleNoun(split.options))} to predict`;
    const askedRole = task === "edge" || split.options.leak ? "asked-and-shown" : "asked";
    const classes = split.targets[view.target]?.classes ?? [];
    return html`<ul class="key">
        ${line("message", amount("messages", messageEdges, "message edge"))}
        ${task === "link" || (task === "edge" && classes.length === 0) ? line(askedRole, asked) : html`<li><span>${asked}${task === "graph" ? "" : ":"}</span></li>`}
        ${task === "node" ? scaleKey(colouring) : edges.some(({ mark }) => mark) ? scaleKey({ classes }) : nothing}
        ${task === "link" ? line("negative", amount("negatives", negatives, "negative")) : nothing}
        ${edges.some(({ role }) => role === "hidden") ? line("hidden", setting === "inductive" ? "cut or hidden" : "hidden") : nothing}
        ${task === "node" && nodes.some(({ mark, absent }) => !mark && !absent) ? keyItem(circle("none"), "label not used here") : nothing}
        ${nodes.some(({ absent }) => absent) ? keyItem(circle("2 3"), "not in this stage") : nothing}
        ${task !== "graph" && classes.length > 0 && this.frame.predictions.size > 0 ? keyItem(wrongBadge, "predicted wrongly") : nothing}
        ${
          task === "link"
            ? html`<li><label><input type="checkbox" id="declutter" .checked=${Boolean(this.decluttered)} @change=${() => Object.assign(this, { decluttered: !this.decluttered })} />Draw only real edges</label></li>`
            : nothing
        }
      </ul>`;
  }

  #remarks() {
    const { split, options } = this.model;
    const { view, piece, trace } = this.frame;
    const field = trace?.hops.flat() ?? [];
    const drawn = piece.nodes.filter((node) => field.includes(node)).length;
    const redrawn = options.redraw ? "supervision edges and negatives" : "negatives";
    return [
      piece.whole
        ? "Select a node: its receptive field is shaded, and numbered by hop."
        : `A neighbourhood, with ${drawn < field.length ? `${count(drawn)} of the ${count(field.length)} nodes in ` : ""}the receptive field, numbered by hop. Select a node to move there.`,
      split.options.task === "link" && view.stage === "train"
        ? `This is the first epoch's training stage: each epoch draws new ${redrawn}.`
        : "",
      split.graph.directed && options.followDirection === false ? "Messages pass both ways along an arrow." : "",
      options.layer === "mlp" || options.layer === "lookup" ? "This baseline passes no messages." : "",
      ...split.notes,
    ].join(" ");
  }

  override render() {
    const { model, scene, frame } = this;
    const graph = scene.graphOf(frame.view.node);
    const isSet = graph !== undefined;
    return html`<div class="heading">
        <h2>Graph</h2>${leakTag(model.split.options.leak)}<span class="aside">${isSet ? shortened(graphTitle([graph]), 26) : "what the network is shown"}</span>
        ${switchOf("Stage", stageTitles, frame.view.stage, (stage) => ask(this, "look", { stage }))}
      </div>
      <triplelab-gnn-picture .drawing=${this.#drawing} .height=${isSet ? 220 : 380} .keepsShape=${isSet && frame.piece.nodes.length < 45}
        .selected=${frame.view.node} .pointed=${this.pointed}></triplelab-gnn-picture>
      ${isSet ? html`<triplelab-gnn-gallery .scene=${scene} .frame=${frame} .predicted=${model.split.options.task === "graph"}></triplelab-gnn-gallery>` : nothing}
      ${this.#key()}
      <p class="note" id="remarks">${this.#remarks()}</p>`;
  }
}

customElements.define("triplelab-gnn-graph-card", GnnGraphCard);
