import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import { type KnowledgeGraph, type MinedRule, patterns } from "triplelab";
import { count, share } from "../format.js";
import { problemOf, ruleOf } from "../parts.js";
import { card, logic, shared } from "../styles.js";

const bars = { minSupport: 2, minConfidence: 0.8 };

/** The patterns that the facts follow by themselves. Sends `triplelab-add-rule` with one that the user picks. */
export class MiningCard extends LitElement {
  static override properties = { graph: {} };
  declare graph: KnowledgeGraph;

  readonly #mining = new Task(this, {
    args: () => [this.graph] as const,
    task: ([graph], { signal }) => graph.mine({ signal, top: 5, ...bars }),
  });

  static override styles = [
    shared,
    card,
    logic,
    css`
      ul { max-height: 330px; overflow-y: auto; }
      li { display: flex; align-items: center; justify-content: space-between; gap: 10px; padding: 5px 3px 5px 0; border-top: 1px solid var(--well); }
      button { flex: none; }
    `,
  ];

  #rule({ pattern, rule, support, instances, confidence }: MinedRule) {
    return html`<li>
      <div>${ruleOf(rule)}
        <p class="note number">${patterns.find(({ name }) => name === pattern)?.title}: ${count(support)} of ${count(instances)}, confidence ${share(confidence)}</p></div>
      <button type="button" class="button small" aria-label="Add ${rule}" @click=${() => this.dispatchEvent(new CustomEvent("triplelab-add-rule", { detail: rule }))}>Add</button>
    </li>`;
  }

  override render() {
    const { value, error } = this.#mining;
    return html`<div class="heading"><h2>Mine</h2><span class="aside">patterns that the stated facts follow</span></div>
      ${problemOf(error)}
      ${value?.rules.length === 0 ? html`<p class="empty">None yet. A pattern needs ${bars.minSupport} instances that bear it out, and confidence ${bars.minConfidence}.</p>` : nothing}
      <ul>${value?.rules.map((rule) => this.#rule(rule))}</ul>`;
  }
}

customElements.define("triplelab-mining-card", MiningCard);
