import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Closure, DerivedFact, ProvedFact } from "triplelab";
import { count, counted } from "../format.js";
import { factOf, problemOf, ruleOf } from "../parts.js";
import { card, logic, shared } from "../styles.js";
import { counterexampleOf } from "./counterexample.js";

/** The derived facts, each opening to its proof, and the contradictions. */
export class ClosureCard extends LitElement {
  static override properties = { closure: {} };
  declare closure: Closure | Error;

  /** A proof can be far larger than the closure, so only the open branches are drawn. */
  readonly #open = new Set<string>();

  static override styles = [
    shared,
    card,
    logic,
    css`
      .list { max-height: 340px; overflow-y: auto; }
      .list > li { padding: 5px 0; border-top: 1px solid var(--well); }
      .proof { display: grid; gap: 2px; margin: 4px 0 2px 4px; padding-left: 12px; border-left: 2px solid var(--line); }
      .note code { font-size: 12px; }
    `,
  ];

  override willUpdate(changed: PropertyValues) {
    if (changed.has("closure")) this.#open.clear();
  }

  #proof(derived: DerivedFact[], fact: DerivedFact, path: string): TemplateResult {
    const toggle = ({ target }: Event) => {
      this.#open[(target as HTMLDetailsElement).open ? "add" : "delete"](path);
      this.requestUpdate();
    };
    const premise = (one: ProvedFact, i: number) => {
      const step = derived[one.step ?? -1];
      return html`<li>${step ? this.#proof(derived, step, `${path}.${i}`) : html`${factOf(one)} <span class="tag">stated</span>`}</li>`;
    };
    const open = this.#open.has(path);
    return html`<details .open=${open} @toggle=${toggle}><summary>${factOf(fact)} ${/false/i.test(fact.part ?? "") ? html`<span class="tag bad">stated false</span>` : nothing}</summary>
      ${open ? html`<ul class="proof"><li class="note">by ${ruleOf(fact.rule)} from</li>${fact.premises.map(premise)}</ul>` : nothing}
    </details>`;
  }

  #results({ derived, derivedCount, contradictions, contradictionCount, checkOnly }: Closure) {
    const rest = (all: number, listed: number) =>
      all > listed ? html`<li class="note">and ${count(all - listed)} more</li>` : nothing;
    return html`<p id="closure-counts"><strong>${counted(derivedCount, "derived fact")}</strong> and ${counted(contradictionCount, "contradiction")}.
        ${checkOnly.length > 0 ? html`<span class="note">${counted(checkOnly.length, "check-only rule")} took no part.</span>` : nothing}</p>
      <ul class="list">
        ${contradictions.map((one) => html`<li>${counterexampleOf(one)}<p class="note">against ${ruleOf(one.rule)}</p></li>`)}${rest(contradictionCount, contradictions.length)}
        ${derived.map((fact, i) => html`<li>${this.#proof(derived, fact, String(i))}</li>`)}${rest(derivedCount, derived.length)}
      </ul>`;
  }

  override render() {
    return html`<div class="heading"><h2>Closure</h2><span class="aside">all that follows; open a fact for its proof</span></div>
      ${this.closure instanceof Error ? problemOf(this.closure) : this.#results(this.closure)}`;
  }
}

customElements.define("triplelab-closure-card", ClosureCard);
