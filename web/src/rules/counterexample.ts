import { html, nothing } from "lit";
import type { Counterexample } from "triplelab";
import { bindingsText, factsOf, factText } from "../parts.js";

export function counterexampleOf({ kind, bindings, premises, forbidden, wanted }: Counterexample) {
  const given = premises.length > 0 ? factsOf(premises) : bindingsText(bindings);
  const isOwnPremise = forbidden.map(factText).join() === premises.map(factText).join();
  const lack =
    kind === "missing" ? html`no ${factsOf(wanted, " or ")}` : html`${factsOf(wanted)} is stated to be false`;
  return html`<span class="tag ${kind === "missing" ? "held-out" : "bad"}">${kind}</span>
    ${given}${forbidden.length > 0 ? html`${isOwnPremise ? ", which is its own forbidden fact" : html`, yet ${factsOf(forbidden)}`}` : nothing}${wanted.length > 0 ? html`, but ${lack}` : nothing}`;
}
