import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import type { Audit, Evaluation, Fact, KnowledgeGraph, Statistics } from "triplelab";
import { relationSwatch } from "../drawing/relations.js";
import { count, percent, share } from "../format.js";
import { entityName, relationName } from "../names.js";
import { card, shared } from "../styles.js";

interface Findings {
  statistics: Statistics;
  audit: Audit;
  rules: Evaluation | undefined;
}

const mostRelations = 50;
const mostPairs = 6;
const leaks = {
  repeated: "the same fact",
  reversed: "the reversed fact",
  inverse: "an inverse relation",
  duplicate: "a duplicate relation",
} as const;

async function examine(graph: KnowledgeGraph): Promise<Findings> {
  const rules = graph.counts.test > 0 ? await graph.ruleBaseline("test") : undefined;
  return { statistics: await graph.statistics(), audit: await graph.audit(), rules };
}

/** The graph's statistics and its leaks, worked out when unfolded. Sends `triplelab-remove-inverses`. */
export class DataCard extends LitElement {
  static override properties = { graph: {}, unfolded: { state: true }, findings: { state: true } };
  declare graph: KnowledgeGraph;
  declare unfolded: boolean | undefined;
  declare findings: Findings | string | undefined;

  static override styles = [
    shared,
    card,
    css`
      summary { cursor: pointer; }
      li .note { display: block; }
      ul { display: grid; gap: 4px; padding-left: 12px; border-left: 2px solid var(--line); }
      ul:not(:has(li)) { display: none; }
      summary h2 { display: inline; margin: 0 8px 0 4px; }
      summary .aside { white-space: normal; }
      .halves { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 18px 40px; margin-top: 10px; }
      section { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 8px; overflow-wrap: anywhere; }
      h3 { font-size: 13px; font-weight: 620; }
      .scroller { max-height: 320px; overflow: auto; }
      table { width: 100%; border-collapse: collapse; font-size: 13px; }
      th, td { height: 27px; padding: 0 0 0 12px; border-bottom: 1px solid var(--well); font-weight: 400; text-align: right; white-space: nowrap; }
      thead th { position: sticky; top: 0; background: var(--card); color: var(--muted); font-size: 12px; }
      tr > :first-child { width: 40%; min-width: 130px; max-width: 0; padding: 0 0 0 2px; overflow: hidden; text-align: left; text-overflow: ellipsis; }
      .swatch { margin-right: 6px; }
      .button { justify-self: start; }
      strong { font-weight: 620; }
    `,
  ];

  override willUpdate(changed: PropertyValues) {
    if (changed.has("graph")) this.findings = undefined;
    if (!this.unfolded || this.findings) return;
    const { graph } = this;
    this.findings = "Counting…";
    examine(graph)
      .catch((error: Error) => error.message)
      .then((findings) => {
        if (graph === this.graph) this.findings = findings;
      });
  }

  #written({ head, relation, tail }: Fact): string {
    return `${relationName(this.graph, relation)}(${entityName(this.graph, head)}, ${entityName(this.graph, tail)})`;
  }

  #relations({ relations, degree, components }: Statistics) {
    const { graph } = this;
    const shown = relations.toSorted((a, b) => b.train - a.train).slice(0, mostRelations);
    return html`<section>
      <h3>Relations, in training</h3>
      <div class="scroller" tabindex="0" role="group" aria-label="Relations"><table class="number">
        <thead><tr><th>Relation</th><th>Facts</th><th>Kind</th><th>Tails a head</th><th>Heads a tail</th><th>Symmetric</th></tr></thead>
        <tbody>${shown.map(
          (one) => html`<tr>
            <th scope="row" title=${one.relation}>${relationSwatch(graph.relations.indexOf(one.relation))}${relationName(graph, one.relation)}</th>
            <td>${count(one.train)}</td><td>${one.cardinality ?? "–"}</td>
            <td>${one.tailsPerHead?.toFixed(1) ?? "–"}</td><td>${one.headsPerTail?.toFixed(1) ?? "–"}</td>
            <td>${one.symmetry === null ? "–" : percent(one.symmetry)}</td>
          </tr>`,
        )}</tbody>
      </table></div>
      <p class="note">${shown.length < relations.length ? `The largest ${shown.length} of ${count(relations.length)} relations. ` : nothing}N means 1.5 or more on average.
        The median entity has ${degree.median} facts, and the busiest ${count(degree.max)}. Connected pieces: ${count(components)}.</p>
    </section>`;
  }

  #leakage({ audit: { test, relations }, rules }: Findings) {
    if (!rules) return html`<section><h3>Leaks</h3><p>This graph has no test facts to give away.</p></section>`;
    const twins = relations.filter(({ kind }) => kind !== "symmetric");
    const name = (relation: string) => relationName(this.graph, relation);
    const remove = () => this.dispatchEvent(new CustomEvent("triplelab-remove-inverses"));
    const leak = ([kind, words]: [string, string]) => {
      const example = test.examples.find((one) => one.kind === kind);
      if (!example) return nothing;
      const how = example.kind === "repeated" ? "" : `${this.#written(example.giveaway)} gives away `;
      return html`<li><span class="number">${count(test[example.kind])}</span> by ${words} <span class="note">${how}${this.#written(example.fact)}</span></li>`;
    };
    return html`<section>
      <h3>Leaks</h3>
      <p>Training gives away <strong id="leaked">${count(test.leaked)}</strong> of the ${count(test.facts)} test facts${test.leaked > 0 ? ":" : "."}</p>
      <ul>${Object.entries(leaks).map(leak)}</ul>
      <p>Rules that only copy or reverse a training fact reach <strong>test MRR ${share(rules.mrr)}</strong> without any model. Chance is ${share(rules.chance.mrr)}.</p>
      ${
        twins.length === 0
          ? html`<p class="note">No relation is the inverse or the duplicate of another.</p>`
          : html`<p>Relations that say the same: ${twins
              .slice(0, mostPairs)
              .map(({ relation, other }) => `${name(relation)} and ${name(other)}`)
              .join("; ")}${twins.length > mostPairs ? `; and ${count(twins.length - mostPairs)} more pairs` : ""}.</p>
            <button type="button" id="remove-inverses" class="button" @click=${remove}>Remove inverse relations</button>
            <p class="note">As for FB15k-237: one of each pair stays, and a held-out fact goes if training joins its entities. Training starts afresh.</p>`
      }
    </section>`;
  }

  override render() {
    const { findings } = this;
    const body =
      typeof findings === "object"
        ? html`<div class="halves">${this.#relations(findings.statistics)}${this.#leakage(findings)}</div>`
        : html`<p class="note">${findings}</p>`;
    return html`<details @toggle=${({ target }: Event) => Object.assign(this, { unfolded: (target as HTMLDetailsElement).open })}>
      <summary><h2>About this graph</h2><span class="aside">its relations, and what training gives away</span></summary>
      ${body}
    </details>`;
  }
}

customElements.define("triplelab-data-card", DataCard);
