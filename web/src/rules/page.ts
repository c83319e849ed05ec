import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import type { KnowledgeGraph, Rules } from "triplelab";
import { afterTyping, sharedLab, typedSource } from "../lab.js";
import { problemOf, typedIn } from "../parts.js";
import type { OwnSubject } from "../patterns/page.js";
import { cards, logic, shared } from "../styles.js";
import "./closure-card.js";
import "./closure-graph.js";
import { examples, type RulesExample } from "./examples.js";
import "./mining-card.js";
import "./query-card.js";
import "./rule-reports.js";

const mostDerived = 200_000;
const mostListed = 300;

async function reasonAbout(graph: KnowledgeGraph, rules: Rules, signal: AbortSignal) {
  const reports = await graph.check(rules, { signal, examples: 5 });
  const closure = await graph
    .closure(rules, { signal, maxFacts: mostDerived, listed: mostListed })
    .catch((error: Error) => error);
  signal.throwIfAborted();
  return { graph, reports, closure };
}

/** An editor for facts and rules, and all that the engine makes of them. The last sound text stays on show. */
export class RulesPage extends LitElement {
  static override properties = { example: { state: true }, text: { state: true } };
  declare example: RulesExample;
  declare text: string;

  #shown: Awaited<ReturnType<typeof reasonAbout>> | undefined;
  /** What the user made of each example, so that looking at another loses nothing. */
  readonly #drafts = new Map<RulesExample, string>();
  readonly #reasoning = new Task(this, {
    args: () => [this.example.dataset, this.text] as const,
    task: async ([dataset, text], { signal }) => {
      if (this.#shown) await afterTyping(signal);
      const graph = await (await sharedLab()).knowledgeGraph({
        ...(dataset ? { dataset } : typedSource(text)),
        signal,
      });
      const earlier = this.#shown;
      try {
        this.#shown = await reasonAbout(graph, dataset ? text : graph.rules, signal);
      } finally {
        (this.#shown === earlier ? graph : earlier?.graph)?.dispose();
      }
    },
  });

  static override styles = [
    shared,
    cards,
    logic,
    css`
      :host { display: grid; grid-template-columns: repeat(6, minmax(0, 1fr)); gap: 14px; padding-bottom: 14px; }
      :host > * { grid-column: span 3; }
      @media (max-width: 860px) { :host > * { grid-column: 1 / -1; } }
      textarea { flex: 1; min-height: 260px; white-space: pre; }
      .stale { opacity: 0.5; }
      .foot { display: flex; flex-wrap: wrap; gap: 8px; }
    `,
  ];

  constructor() {
    super();
    this.#open(examples[0]);
  }

  #open(example: RulesExample) {
    if (this.example) this.#drafts.set(this.example, this.text);
    Object.assign(this, { example, text: this.#drafts.get(example) ?? example.text });
  }

  #showMistake() {
    const [, line = 1, column = 1] =
      String((this.#reasoning.error as Error).message)
        .match(/Line (\d+), column (\d+)/)
        ?.map(Number) ?? [];
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
    const editor = this.renderRoot.querySelector("textarea");
    editor?.focus();
    editor?.setSelectionRange(
      start + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length,
      start + (lines[line - 1]?.length ?? 0),
    );
  }

  #tryRules() {
    const { graph, reports = [] } = this.#shown ?? {};
    const testable = graph?.rules.filter(
      (rule) => !reports.some((report) => report.rule === rule && report.use === "check-only"),
    );
    const detail: OwnSubject = { text: this.example.dataset ? this.text : (testable?.join("\n") ?? "") };
    this.dispatchEvent(new CustomEvent("triplelab-try-rules", { detail, bubbles: true }));
  }

  override render() {
    const { error } = this.#reasoning;
    const { graph, reports = [], closure } = this.#shown ?? {};
    const stale = error ? "stale" : "";
    const add = ({ detail }: CustomEvent<string>) =>
      Object.assign(this, { text: `${this.text.trimEnd()}\n${detail}\n` });
    return html`<section class="card">
        <div class="heading">
          <h2>${this.example.dataset ? "Rules" : "Facts and rules"}</h2><span class="aside"></span>
          <select class="small" aria-label="Example" @change=${(event: Event) => this.#open(examples[Number(typedIn(event))] ?? examples[0])}>
            ${examples.map(({ title }, i) => html`<option value=${i}>${title}${examples[i] === this.example && this.text !== this.example.text ? " (edited)" : ""}</option>`)}
          </select>
        </div>
        <textarea class="code" aria-label="Facts and rules" spellcheck="false" autocapitalize="off" .value=${this.text}
          @input=${(event: Event) => Object.assign(this, { text: typedIn(event) })}></textarea>
        ${problemOf(error)}${error ? nothing : graph?.report.notes.map((note) => html`<p class="note" role="status">${note}</p>`)}
        <p class="note">Join atoms with <code>not</code>, <code>and</code>, <code>or</code>, <code>=&gt;</code> and <code>&lt;=&gt;</code>, or with ¬ ∧ ∨ ⇒ ⇔.
          In a rule, <code>x</code>, <code>y2</code> and <code>?person</code> are variables, and other names are entities.</p>
        <div class="foot">
          ${
            /Line \d+/.test(String(error))
              ? html`<button type="button" class="button" @click=${this.#showMistake}>Show me where</button>`
              : html`<button type="button" class="button" id="try" ?disabled=${reports.every(({ use }) => use === "check-only") || Boolean(error)} @click=${this.#tryRules}>Does a model learn these rules?</button>`
          }
        </div>
      </section>
      ${
        graph &&
        html`<triplelab-closure-graph class=${stale} .graph=${graph} .closure=${closure instanceof Error ? undefined : closure}></triplelab-closure-graph>
          <section class="card ${stale}">
            <div class="heading"><h2>Check</h2><span class="aside">each rule against the stated facts; an absent fact counts as false</span></div>
            <triplelab-rule-reports .reports=${reports}></triplelab-rule-reports>
          </section>
          <triplelab-closure-card class=${stale} .closure=${closure}></triplelab-closure-card>
          <triplelab-query-card class=${stale} .graph=${graph} .text=${this.example.query}></triplelab-query-card>
          <triplelab-mining-card class=${stale} .graph=${graph} @triplelab-add-rule=${add}></triplelab-mining-card>`
      }`;
  }
}

customElements.define("triplelab-rules-page", RulesPage);
