import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import type { KnowledgeGraph, QueryResult } from "triplelab";
import { counted } from "../format.js";
import { afterTyping } from "../lab.js";
import { bindingsText, factsOf, problemOf, typedIn } from "../parts.js";
import { card, logic, shared } from "../styles.js";

const mostListed = 50;

export class QueryCard extends LitElement {
  static override properties = { graph: {}, text: {} };
  declare graph: KnowledgeGraph;
  declare text: string;

  readonly #search = new Task(this, {
    args: () => [this.graph, this.text] as const,
    task: async ([graph, text], { signal }) => {
      await afterTyping(signal);
      return text.trim() === "" ? undefined : graph.query(text, { signal, listed: mostListed });
    },
  });

  static override styles = [
    shared,
    card,
    logic,
    css`
      ul { max-height: 260px; overflow-y: auto; }
      li { padding: 5px 0; border-top: 1px solid var(--well); }
    `,
  ];

  #answers({ variables, count, answers }: QueryResult) {
    const verdict = variables.length > 0 ? counted(count, "answer") : count > 0 ? "Yes" : "No";
    return html`<p id="answer-count"><strong>${verdict}</strong>${count > answers.length ? `, of which these are the first ${answers.length}` : nothing}.</p>
      <ul tabindex=${answers.length > 4 ? 0 : nothing} aria-label="Answers">${answers.map(
        ({ bindings, facts }) =>
          html`<li>${bindingsText(bindings)}${facts.length > 0 ? html`<p class="note">since ${factsOf(facts)}</p>` : nothing}</li>`,
      )}</ul>`;
  }

  override render() {
    const { value, error } = this.#search;
    return html`<div class="heading"><h2>Query</h2><span class="aside">on the stated facts; <code>exists</code> hides a variable</span></div>
      <input class="code" aria-label="Query" autocomplete="off" autocapitalize="off" spellcheck="false" placeholder="likes(ann, x)" .value=${this.text}
        @input=${(event: Event) => Object.assign(this, { text: typedIn(event) })} />
      ${problemOf(error)}${value ? this.#answers(value) : nothing}`;
  }
}

customElements.define("triplelab-query-card", QueryCard);
