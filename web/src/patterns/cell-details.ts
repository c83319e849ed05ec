import { Task } from "@lit/task";
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { type PatternCell, type PatternTrial, patternBars, patterns, type TableOptions } from "triplelab";
import { counted, percent, share } from "../format.js";
import { sharedLab } from "../lab.js";
import { problemOf } from "../parts.js";
import { card, logic, shared } from "../styles.js";
import "./nearness-plot.js";
import { reading } from "./nearness-plot.js";
import "./theory-note.js";
import "./trial-scores.js";
import { choiceOf, rivals, titleOf, verdicts } from "./words.js";

/** Theory beside one seed's evidence. The seed is trained again, which gives the same bits. */
export class CellDetails extends LitElement {
  static override properties = { cell: {}, asked: {}, column: {}, seed: { state: true } };
  declare cell: PatternCell;
  declare asked: TableOptions;
  declare column: number;
  declare seed: number;

  readonly #trial = new Task(this, {
    args: () => [this.cell, this.seed] as const,
    task: async ([cell, seed], { signal }) => {
      const { graph, rules, tangled } = this.asked;
      const subject = graph || rules ? { graph, rules, rule: this.column } : { pattern: cell.pattern ?? undefined };
      return {
        cell,
        trial: await (await sharedLab()).patternTrial({ ...subject, model: choiceOf(cell), seed, tangled, signal }),
      };
    },
  });

  static override styles = [
    shared,
    card,
    logic,
    css`
      :host { min-height: 420px; }
      .columns { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 7fr); gap: 18px 40px; }
      .columns > div { display: grid; align-content: start; gap: 8px; }
      .columns h3:not(:first-child) { margin-top: 10px; }
      .switch { align-items: center; }
      .switch button { min-width: 30px; padding: 0 6px; }
      .switch .failed { color: var(--muted); text-decoration: line-through; }
      .plots { display: flex; gap: 8px 16px; }
      .pending { opacity: 0.5; transition: opacity 0.2s 0.2s; }
      @media (max-width: 860px) { .columns { grid-template-columns: minmax(0, 1fr); } }
    `,
  ];

  override willUpdate(changed: PropertyValues) {
    if (changed.has("cell"))
      this.seed = this.cell.trials.find(({ verdict }) => verdict === this.cell.verdict)?.seed ?? 1;
  }

  #agreement({ agrees, theory, passed, seeds }: PatternCell) {
    if (agrees !== false) return nothing;
    const why =
      theory === "yes"
        ? "Theory promises that such parameters exist, not that training finds them."
        : "Theory speaks of all vectors, and a model can get these few right without capturing the rule.";
    return html`<p class="problem">The experiment disagrees with theory: ${passed} of ${counted(seeds, "seed")} passed. ${why}</p>`;
  }

  #summary({ verdict, diverged, fit, auc, weakest, decisions, size, forbids, probes }: PatternTrial) {
    if (diverged)
      return html`<p><strong>${verdicts[verdict].title}.</strong> Training diverged: some scores were not finite.</p>`;
    return html`<p id="verdict"><strong>${verdicts[verdict].title}.</strong> ${verdicts[verdict].meaning}</p>
      <p class="note number">Trained on ${counted(size.entities, "entity", "entities")}, with ${counted(size.demonstrations, "instance")} of the rule shown and
        ${probes.length} ${forbids ? "forbidden facts" : "conclusions"} held out as probes. Training MRR ${share(fit ?? 0)} (needs ${patternBars.fit}).
        ${weakest && html`Lowest AUC ${share(auc ?? 0)}, against “${rivals[weakest].title.toLowerCase()}” (needs ${patternBars.auc}).`}
        At the fixed threshold, ${percent(decisions ?? 0)} of the probes are decided right.</p>
      ${weakest === "converse" && verdict === "not learned" ? html`<p class="note">The rule runs one way, so the graph also has conclusions without their premise. If you mean both ways, write ⇔.</p>` : nothing}`;
  }

  #nearness({ nearness, controlNearness, forbids }: PatternTrial) {
    if (!nearness) return nothing;
    return html`<h3>How near are the trained parameters?</h3>
      <div class="plots">
        <triplelab-nearness-plot .nearness=${nearness} caption="Trained on the rule"></triplelab-nearness-plot>
        ${controlNearness && html`<triplelab-nearness-plot .nearness=${controlNearness} caption="Trained on the ${forbids ? "twin" : "shuffled"} graph"></triplelab-nearness-plot>`}
      </div>
      <p class="note">${reading(nearness)[1]}</p>`;
  }

  override render() {
    const { cell } = this;
    const { value, error } = this.#trial;
    const trial = value?.trial;
    const pending = value?.cell !== cell || trial?.seed !== this.seed ? "pending" : "";
    const seed = ({ seed, verdict }: PatternCell["trials"][number]) =>
      html`<button type="button" class="button small number ${verdicts[verdict].style ? "" : "failed"}" aria-pressed=${seed === this.seed}
        aria-label="Seed ${seed}: ${verdict}" title=${verdicts[verdict].title} @click=${() => Object.assign(this, { seed })}>${seed}</button>`;
    return html`<div class="heading">
        <h2>${titleOf(choiceOf(cell))} on ${patterns.find(({ name }) => name === cell.pattern)?.title.toLowerCase() ?? "your rule"}</h2>
        <code class="aside">${cell.rule}</code>
      </div>
      ${this.#agreement(cell)}${problemOf(error)}
      <div class="columns">
        <div><h3>Theory</h3><triplelab-theory-note .cell=${cell}></triplelab-theory-note>${trial && !pending ? this.#nearness(trial) : nothing}</div>
        <div>
          <h3>Experiment</h3>
          <div class="switch" role="group" aria-label="Seed"><span class="note">Seed&nbsp;</span>${cell.trials.map(seed)}</div>
          ${trial && html`<div class=${pending}>${this.#summary(trial)}</div>${trial.diverged ? nothing : html`<triplelab-trial-scores class=${pending} .trial=${trial}></triplelab-trial-scores>`}`}
        </div>
      </div>`;
  }
}

customElements.define("triplelab-cell-details", CellDetails);
