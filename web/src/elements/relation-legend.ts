import { css, html, LitElement } from "lit";
import type { KnowledgeGraph } from "triplelab";
import { relationSwatch } from "../drawing/relations.js";
import { relationName } from "../names.js";
import { announce } from "../selection.js";
import { shared } from "../styles.js";

/** Some of a graph's relations, each a switch that lights it up. */
export class RelationLegend extends LitElement {
  static override properties = { graph: {}, shown: {}, selected: {} };
  declare graph: KnowledgeGraph;
  declare shown: readonly string[];
  declare selected: string | undefined;

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-wrap: wrap; gap: 2px 0; max-height: 86px; margin: 0 -5px; overflow-y: auto; font-size: 12.5px; }
      button { display: flex; align-items: center; gap: 4px; max-width: 100%; height: 26px; padding: 0 5px; border-radius: 7px; }
      button:focus-visible { outline-offset: -2px; }
      button:hover { background: var(--well); }
      button[aria-pressed="true"] { background: var(--accent-wash); }
      span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    `,
  ];

  override render() {
    return this.shown.map(
      (relation) => html`<button type="button" aria-pressed=${relation === this.selected} title=${relation}
        @click=${() => announce(this, "select", { relation: relation === this.selected ? undefined : relation })}
        @pointerenter=${() => announce(this, "point", { relation })} @pointerleave=${() => announce(this, "point", {})}
      >${relationSwatch(this.graph.relations.indexOf(relation))}<span>${relationName(this.graph, relation)}</span></button>`,
    );
  }
}

customElements.define("triplelab-relation-legend", RelationLegend);
