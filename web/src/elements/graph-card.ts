import { html, LitElement } from "lit";
import type { KnowledgeGraph, Neighbourhood } from "triplelab";
import { count } from "../format.js";
import { entityName } from "../names.js";
import type { Selection } from "../selection.js";
import { card, shared } from "../styles.js";
import "./graph-view.js";
import "./relation-legend.js";

export class GraphCard extends LitElement {
  static override properties = { graph: {}, piece: {}, lit: {}, selected: {} };
  declare graph: KnowledgeGraph;
  declare piece: Neighbourhood | undefined;
  declare lit: Selection;
  declare selected: Selection;

  static override styles = [shared, card];

  #scope({ entities, facts, factsOmitted }: Neighbourhood): string {
    const omitted =
      factsOmitted > 0 ? ` Showing ${facts.length} of the ${count(facts.length + factsOmitted)} facts among them.` : "";
    if (entities.length === this.graph.entities.length) return `All entities.${omitted}`;
    return `${entityName(this.graph, entities[0] ?? "")} and its neighbours; pick one to move there.${omitted}`;
  }

  override render() {
    const { graph, piece } = this;
    const drawn = new Set(piece?.facts.map((fact) => fact.relation));
    const shown = graph.relations.filter((relation) => drawn.has(relation) || relation === this.selected.relation);
    return html`<div class="heading">
        <h2>Graph</h2>
        <span class="aside">${count(graph.entities.length)} entities · ${count(graph.relations.length)} relations · ${count(graph.counts.facts)} facts</span>
      </div>
      <triplelab-graph-view .graph=${graph} .piece=${piece} .lit=${this.lit}></triplelab-graph-view>
      <triplelab-relation-legend .graph=${graph} .shown=${shown} .selected=${this.selected.relation}></triplelab-relation-legend>
      <p class="note">${piece && this.#scope(piece)} Dashed facts are held out: training never sees them.</p>`;
  }
}

customElements.define("triplelab-graph-card", GraphCard);
