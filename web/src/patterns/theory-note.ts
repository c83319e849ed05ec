import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import type { ModelName, PatternCell, Witness } from "triplelab";
import { count, counted } from "../format.js";
import { sharedLab } from "../lab.js";
import { ruleOf, vectorsOf } from "../parts.js";
import { logic, shared } from "../styles.js";
import { choiceOf, theoryMark } from "./words.js";

const answers = {
  yes: "It can capture the rule.",
  no: "It cannot capture the rule.",
  disputed: "Disputed.",
  unknown: "Unknown.",
};

const layouts: Partial<Record<ModelName, string>> = {
  rotate: "Angles are in radians.",
  complex: "The real part, and then the imaginary one.",
  rescal: "The matrix, row after row.",
  tucker: "The core passes these through as the matrix, row after row.",
  quate: "The real part, and then those of i, j and k.",
};

/** Why a model can or cannot capture a rule, with parameters that do. */
export class TheoryNote extends LitElement {
  static override properties = { cell: {} };
  declare cell: PatternCell;

  readonly #theory = new Task(this, {
    args: () => [this.cell] as const,
    task: async ([cell]) =>
      cell.pattern && { cell, ...(await (await sharedLab()).theory(choiceOf(cell), cell.pattern)) },
  });

  static override styles = [shared, logic, css`:host { display: grid; gap: 8px; } details > * { margin-top: 4px; }`];

  #witness({ rule, relations, threshold, dimension, domain, vectors, instances, counterexamples }: Witness) {
    const layout = layouts[this.cell.model];
    const acceptance =
      threshold === null
        ? "when it lies in its region"
        : threshold < 0
          ? `within distance λ = ${Number((-threshold).toPrecision(3))}`
          : `from score ${threshold} up`;
    return html`<details id="witness"><summary>Parameters that ${this.cell.theory === "yes" ? "do it" : "make the one-way rule hold"}</summary>
      ${ruleOf(rule)}${vectorsOf(relations)}${layout ? html`<p class="note">${layout}</p>` : nothing}
      <p class="note number">Dimension ${dimension}, for ${domain}; a fact is accepted ${acceptance}. The engine checked ${counted(instances, "instance")} among
        ${count(vectors)} entity vectors, and found ${counted(counterexamples, "counterexample")}.</p>
    </details>`;
  }

  override render() {
    const { cell } = this;
    const found = this.#theory.value;
    return html`<p><strong>${theoryMark(cell)} ${answers[cell.theory]}</strong> ${cell.reason}</p>
      ${cell.dispute && html`<p class="note">† ${cell.dispute}</p>`}
      ${found?.cell === cell && found.witness ? this.#witness(found.witness) : nothing}
      ${cell.theory === "unknown" ? nothing : html`<p class="note">r₁, r₂ and r₃ are the rule’s relations in order, and λ is the largest distance that is accepted.</p>`}`;
  }
}

customElements.define("triplelab-theory-note", TheoryNote);
