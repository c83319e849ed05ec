import { html, nothing } from "lit";
import { count, counted, percent, shortened } from "../format.js";
import { vectorWidth } from "./frame.js";
import { scaleKey } from "./marks.js";
import { ModelCard } from "./model-card.js";
import "./vector-plot.js";
import { leakTag } from "./words.js";

/** The last layer's output for every node, as a projection. */
export class VectorsCard extends ModelCard {
  static override properties = { pointed: {} };
  declare pointed: string | undefined;

  override render() {
    const { model, scene, frame } = this;
    const { projection, colouring, view } = frame;
    const kept = projection.explained.reduce((sum, part) => sum + part, 0);
    const { task, setting } = model.split.options;
    const all = scene.data.nodes.length;
    return html`<div class="heading"><h2>Node vectors</h2>${leakTag(model.split.options.leak)}<span class="aside">${colouring.name ? `marked by ${task === "node" ? "their true " : ""}${shortened(colouring.name)}` : nothing}</span></div>
      <triplelab-gnn-vector-plot .height=${this.isTall ? 520 : 380} .projection=${projection} .colouring=${colouring} .scene=${scene} .selected=${view.node} .pointed=${this.pointed}></triplelab-gnn-vector-plot>
      <ul class="key">${scaleKey(colouring)}</ul>
      <p class="note">A projection (PCA) from ${counted(vectorWidth(model), "dimension")}${kept > 0 ? html`, which keeps <span id="explained">${percent(kept)}</span> of the variance.` : ". Every node has the same vector."}
        ${colouring.positions.length < all ? `It shows ${count(colouring.positions.length)} of the ${count(all)} nodes.` : nothing}
        ${task === "link" && setting !== "inductive" ? "The vectors come from the test stage's message edges." : nothing}</p>`;
  }
}

customElements.define("triplelab-gnn-vectors-card", VectorsCard);
