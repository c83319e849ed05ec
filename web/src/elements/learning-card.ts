import { css, html, LitElement, nothing } from "lit";
import type { EpochRecord, Evaluation, TrainingStatus } from "triplelab";
import { count, loss, share } from "../format.js";
import { card, shared } from "../styles.js";
import "./curve.js";

const dashes = { frequency: [5, 4], chance: [1.5, 3] };

/** The loss and the validation MRR, epoch by epoch. */
export class LearningCard extends LitElement {
  static override properties = { history: {}, status: {}, baseline: {}, sample: {} };
  declare history: EpochRecord[];
  declare status: TrainingStatus;
  /** None without validation facts. */
  declare baseline: Evaluation | undefined;
  /** The most validation facts that a check ranks. */
  declare sample: number;

  static override styles = [
    shared,
    card,
    css`
      .figure { display: flex; align-items: baseline; justify-content: space-between; margin-bottom: -6px; }
      h3 { font-size: 13px; font-weight: 550; }
      h3 .note { font-weight: 400; }
      .value { font-size: 16px; font-weight: 640; }
      #mrr { color: var(--accent); }
      .levels { display: flex; flex-wrap: wrap; gap: 0 16px; }
      .levels path { stroke: var(--muted); }
    `,
  ];

  #level(baseline: Evaluation, name: keyof typeof dashes, title: string) {
    return html`<span title=${title}>
      <svg class="swatch" width="20" height="2" aria-hidden="true"><path d="M0 1h20" stroke-dasharray=${dashes[name].join(" ")} /></svg>
      ${name} <span id=${name} class="number">${share(baseline[name].mrr)}</span>
    </span>`;
  }

  override render() {
    const { history, status, baseline } = this;
    const losses = history.map((record) => [record.epoch, record.loss]);
    const checks = history.flatMap((record) =>
      record.validationMrr === null ? [] : [[record.epoch, record.validationMrr]],
    );
    const marked = status.usingBest ? status.best?.epoch : undefined;
    const shown = (points: number[][]) => points.find(([epoch]) => epoch === marked) ?? points.at(-1) ?? [];
    const [[lossAt, shownLoss], [checkedAt, mrr]] = [shown(losses), shown(checks)];
    const when = (epoch?: number) => (epoch && epoch !== status.epoch ? `, at epoch ${epoch}` : nothing);
    const training = html`<div class="heading"><h2>Learning</h2><span class="aside">by epoch</span></div>
      <div class="figure">
        <h3>Training loss <span class="note">per answer${when(lossAt)}</span></h3>
        <span id="loss" class="value number">${shownLoss === undefined ? "–" : loss(shownLoss)}</span>
      </div>
      <triplelab-curve label="Training loss by epoch" colour="ink" .points=${losses} .epochs=${status.epoch} .marked=${marked}></triplelab-curve>`;
    if (!baseline) {
      return html`${training}<p class="note">This graph has no validation facts, so nothing checks the model while it trains.</p>`;
    }
    const levels = (["frequency", "chance"] as const).map((name) => ({
      value: baseline[name].mrr,
      dash: dashes[name],
    }));
    return html`${training}
      <div class="figure">
        <h3>Validation MRR <span class="note">filtered${when(checkedAt)}</span></h3>
        <span id="mrr" class="value number">${mrr === undefined ? "–" : share(mrr)}</span>
      </div>
      <triplelab-curve label="Validation MRR by epoch" colour="accent" .points=${checks} .levels=${levels} .top=${1} .epochs=${status.epoch} .marked=${marked}></triplelab-curve>
      <p class="levels note">
        ${this.#level(baseline, "frequency", "Ranking by how often each entity is the head or tail of the relation")}
        ${this.#level(baseline, "chance", "Ranking at random")}
      </p>
      <p class="note">MRR is the mean of 1 / rank of a held-out head or tail. Test facts count as wrong answers here, so it can lie below the test MRR.
        ${2 * this.sample < baseline.queries ? `The curve uses a sample of ${count(this.sample)} facts.` : nothing}</p>`;
  }
}

customElements.define("triplelab-learning-card", LearningCard);
