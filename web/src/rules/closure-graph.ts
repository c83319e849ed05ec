import { Task } from "@lit/task";
import { html, LitElement, nothing } from "lit";
import type { Closure, KnowledgeGraph, Neighbourhood } from "triplelab";
import "../elements/graph-view.js";
import "../elements/relation-legend.js";
import { counted } from "../format.js";
import { factText } from "../parts.js";
import { readablePiece } from "../piece.js";
import type { Selection } from "../selection.js";
import { card, logic, shared } from "../styles.js";

/** A graph with the facts that rules derive drawn dashed. */
export class ClosureGraph extends LitElement {
  static override properties = { graph: {}, closure: {}, centre: { state: true }, lit: { state: true } };
  declare graph: KnowledgeGraph;
  declare closure: Closure | undefined;
  declare centre: string | undefined;
  declare lit: Selection | undefined;

  #drawn: { closed: KnowledgeGraph; piece: Neighbourhood } | undefined;
  readonly #drawing = new Task(this, {
    args: () => [this.graph, this.closure?.derived, this.centre] as const,
    task: async ([graph, derived = [], centre], { signal }) => {
      const closed = await graph.edited({ add: derived.map(({ head, relation, tail }) => ({ head, relation, tail })) });
      const entity = centre && graph.entities.includes(centre) ? centre : (derived[0]?.head ?? graph.entities[0]);
      const piece = await readablePiece(closed, entity ?? "").finally(() => closed.dispose());
      const dashed = new Set(derived.map(factText));
      for (const fact of piece.facts) fact.part = dashed.has(factText(fact)) ? "test" : "train";
      if (!signal.aborted) this.#drawn = { closed, piece };
    },
  });

  static override styles = [shared, card, logic];

  constructor() {
    super();
    this.addEventListener("triplelab-point", (event) =>
      Object.assign(this, { lit: (event as CustomEvent<Selection>).detail }),
    );
    this.addEventListener("triplelab-select", (event) => {
      const { entity } = (event as CustomEvent<Selection>).detail;
      if (entity && this.#drawn?.piece.entities.length !== this.graph.entities.length) this.centre = entity;
    });
  }

  override render() {
    const { graph, closure } = this;
    const heading = html`<div class="heading"><h2>Graph</h2>
      <span class="aside">${counted(graph.entities.length, "entity", "entities")} · ${counted(graph.counts.facts, "stated fact")}</span></div>`;
    if (!this.#drawn || this.#drawing.error) return heading;
    const { closed, piece } = this.#drawn;
    const shown = closed.relations.filter((relation) => piece.facts.some((fact) => fact.relation === relation));
    const partial = piece.entities.length < closed.entities.length || piece.factsOmitted > 0;
    return html`${heading}
      <triplelab-graph-view .graph=${closed} .piece=${piece} .lit=${this.lit ?? {}} dashed="derived"></triplelab-graph-view>
      <triplelab-relation-legend .graph=${closed} .shown=${shown}></triplelab-relation-legend>
      <p class="note">Dashed facts are derived${closure && closure.derivedCount > closure.derived.length ? `, of which only the first ${closure.derived.length} can show` : nothing}.
        ${partial ? "This is a part of the graph; pick an entity to move there." : nothing}</p>`;
  }
}

customElements.define("triplelab-closure-graph", ClosureGraph);
