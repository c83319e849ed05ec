import { css, html, LitElement, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import type { KnowledgeGraph, Neighbourhood } from "triplelab";
import { textWidth } from "../drawing/geometry.js";
import { type Edge, layOut, type Node } from "../drawing/graph-layout.js";
import { arrowhead, relationColour } from "../drawing/relations.js";
import { Surface } from "../drawing/surface.js";
import { shortened } from "../format.js";
import { entityName, fullName, relationName } from "../names.js";
import { announce, type Selection } from "../selection.js";
import { shared } from "../styles.js";

const fontSize = 12.5;

/** Entities and the facts between them. Held-out facts are dashed. */
export class GraphView extends LitElement {
  static override properties = { graph: {}, piece: {}, lit: {}, dashed: {} };
  declare piece: Neighbourhood | undefined;
  declare graph: KnowledgeGraph;
  declare lit: Selection;
  /** What the facts outside the training part are, if they are not held out. */
  declare dashed: string | undefined;

  readonly #surface = new Surface(this);
  #laidOut: { key: unknown[]; layout: ReturnType<typeof layOut> } | undefined;

  static override styles = [
    shared,
    css`
      svg { display: block; overflow: visible; }
      .edge { transition: opacity 0.15s; }
      .edge.dim { opacity: 0.3; }
      .node { cursor: pointer; outline: none; }
      .node rect { fill: var(--well); stroke: var(--line); }
      .node text { fill: var(--ink); font-size: ${fontSize}px; font-weight: 520; text-anchor: middle; dominant-baseline: central; }
      .node:focus-visible rect { stroke: var(--ink); stroke-width: 2.5; }
      .node.lit rect { fill: var(--accent); stroke: var(--accent); }
      .node.lit text { fill: var(--on-accent); }
    `,
  ];

  #layout(piece: Neighbourhood) {
    const key = [piece, this.#surface.width, this.#surface.edition];
    if (!this.#laidOut?.key.every((part, i) => part === key[i])) {
      const font = this.#surface.font(fontSize, 520);
      const sizeOf = (entity: string) => ({
        width: textWidth(shortened(entityName(this.graph, entity)), font) + 18,
        height: 24,
      });
      this.#laidOut = {
        key,
        layout: layOut(piece, piece.entities.length === this.graph.entities.length, this.#surface.figure, sizeOf),
      };
    }
    return this.#laidOut.layout;
  }

  #edge({ facts, from, bend, to, path }: Edge) {
    const [fact] = facts;
    if (!fact) return nothing;
    const { entity, relation } = this.lit;
    const bright = relation ? fact.relation === relation : !entity || fact.head === entity || fact.tail === entity;
    const index = this.graph.relations.indexOf(fact.relation);
    const title = facts.map(
      (one) =>
        `${relationName(this.graph, one.relation)}(${entityName(this.graph, one.head)}, ${entityName(this.graph, one.tail)})${one.part === "train" ? "" : `, ${this.dashed ?? `held out for ${one.part}`}`}`,
    );
    return svg`<g class="edge ${bright ? "" : "dim"}"
      @pointerenter=${() => announce(this, "point", { relation: fact.relation })} @pointerleave=${() => announce(this, "point", {})}>
      <title>${title.join("\n")}</title>
      <path d=${path} fill="none" stroke="transparent" stroke-width="7" />
      <path d=${path} fill="none" stroke=${relationColour(index)} stroke-width="1.6" stroke-dasharray=${fact.part === "train" ? nothing : "4 4"} />
      ${arrowhead(index, bend, to)}${facts.length > 1 ? arrowhead(index, bend, from) : nothing}
    </g>`;
  }

  #node({ entity, x, y, width, height }: Node) {
    const select = () => announce(this, "select", { entity });
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      select();
    };
    return svg`<g class="node ${entity === this.lit.entity ? "lit" : ""}" transform="translate(${x} ${y})" role="button" tabindex="0"
      @click=${select} @keydown=${onKey}
      @pointerenter=${() => announce(this, "point", { entity })} @pointerleave=${() => announce(this, "point", {})}>
      <title>${fullName(this.graph, entity)}</title>
      <rect x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx="8" />
      <text>${shortened(entityName(this.graph, entity))}</text>
    </g>`;
  }

  override render() {
    const { width, height } = this.#surface.figure;
    const layout = this.piece && width > 0 ? this.#layout(this.piece) : undefined;
    const draw = () => [layout?.edges.map((edge) => this.#edge(edge)), layout?.nodes.map((node) => this.#node(node))];
    return html`<svg width="100%" height=${height} role="group" aria-label="Entities and the facts between them">
      ${guard([layout, this.lit.entity, this.lit.relation], draw)}
    </svg>`;
  }
}

customElements.define("triplelab-graph-view", GraphView);
