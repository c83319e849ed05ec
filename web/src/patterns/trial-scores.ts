import { html, LitElement, nothing } from "lit";
import { type PatternTrial, patternBars } from "triplelab";
import "../elements/score-strips.js";
import type { Strip } from "../elements/score-strips.js";
import { percent } from "../format.js";
import { shared } from "../styles.js";
import { controls, rivals } from "./words.js";

/** The probes of one trial beside their premises, rivals and controls. */
export class TrialScores extends LitElement {
  static override properties = { trial: {} };
  declare trial: PatternTrial;

  static override styles = shared;

  override render() {
    const { probes, families, forbids, threshold, pattern } = this.trial;
    const meaning = forbids ? "a forbidden fact that training never saw" : "a conclusion that training never saw";
    const premises: Strip = {
      title: "Premises",
      meaning: "a training fact from which a probe follows",
      facts: probes.flatMap((probe) => probe.premises),
      areTrue: true,
    };
    const strips: Strip[] = [
      ...(forbids ? [] : [premises]),
      {
        title: "Probes",
        meaning: pattern === "symmetry" ? `${meaning}, with the lower score of its two directions` : meaning,
        facts: probes,
        areTrue: !forbids,
      },
      ...families.map(({ name, auc, facts }) => ({
        ...rivals[name],
        facts,
        areTrue: forbids,
        figure: `AUC ${auc.toFixed(3)}`,
        fails: auc < patternBars.auc,
      })),
      ...this.trial.controls.map(({ name, accepted, scores }) => ({
        ...controls[name],
        facts: probes.map((probe, i) => ({ ...probe, score: scores[i] ?? Number.NaN })),
        areTrue: false,
        figure: `${percent(accepted)} accepted`,
      })),
    ];
    return html`<triplelab-score-strips .strips=${strips} .threshold=${threshold}></triplelab-score-strips>
      <p class="note">Dots should score high and crosses low. AUC is the chance that a probe is on the right side of a rival, near-ties counting half. Open a row for its facts.
        ${this.trial.controls.length > 0 ? "In a control the rule is false; a model that accepts the probes in both controls assumes it." : nothing}</p>`;
  }
}

customElements.define("triplelab-trial-scores", TrialScores);
