import { css, html, LitElement, nothing } from "lit";
import type { Construction, Separation } from "triplelab";
import "../elements/score-strips.js";
import { counted, score } from "../format.js";
import { vectorsOf } from "../parts.js";
import { theoryMark } from "../patterns/words.js";
import { logic, shared } from "../styles.js";
import "./fact-grid.js";

const answers = {
  yes: "Fully expressive.",
  no: "Not fully expressive.",
  disputed: "",
  unknown: "Not known to be fully expressive.",
};

/** One model's scores on the grid, and how far they keep the true facts from the false. */
export class SeparationView extends LitElement {
  static override properties = { result: {} };
  declare result: Separation | Construction;

  static override styles = [
    shared,
    logic,
    css`:host { display: grid; gap: 10px; --figure: 0px; } details ul { margin-top: 4px; font-size: 13px; }`,
  ];

  #construction({ dimension, parameters: { entities, relations, shared: tensors } }: Construction) {
    return html`<details id="construction" open><summary>The parameters, in dimension ${dimension}</summary>
      ${vectorsOf([...entities, ...relations, ...tensors.map((tensor) => ({ label: tensor.name, fields: [tensor] }))])}</details>`;
  }

  override render() {
    const { result } = this;
    const { facts, separated, wrong, gap, threshold, theory, reason } = result;
    const cells = facts.map((fact) => ({
      ...fact,
      text: score(fact.score),
      meaning: `${fact.mark ?? "unknown"}${fact.wrong ? ", left wrong" : ""}`,
      style: `${fact.mark} ${fact.wrong ? "wrong" : ""}`,
    }));
    const strips = [true, false].map((mark) => ({
      title: mark ? "True facts" : "False facts",
      facts: facts.filter((fact) => fact.mark === mark),
      areTrue: mark,
    }));
    return html`<p id="separation">${
      separated
        ? html`<strong>Separated:</strong> every true fact scores at least ${score(gap)} above every false one.`
        : html`<strong>${counted(wrong, "fact")} left wrong</strong> at the best threshold, and ringed below. A failed run alone proves nothing.`
    }</p>
      <triplelab-fact-grid readOnly .cells=${cells}></triplelab-fact-grid>
      <triplelab-score-strips .strips=${strips} .threshold=${threshold}></triplelab-score-strips>
      <p><strong>${theoryMark(result)} ${answers[theory]}</strong> ${theory === "unknown" ? nothing : reason}</p>
      ${result.dispute && html`<p class="note">† ${result.dispute}</p>`}
      ${"parameters" in result ? this.#construction(result) : nothing}`;
  }
}

customElements.define("triplelab-separation-view", SeparationView);
