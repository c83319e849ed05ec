import { css, html, nothing, svg } from "lit";
import type { GnnEpoch } from "triplelab";
import "../elements/curve.js";
import { count } from "../format.js";
import type { Frame } from "./frame.js";
import { keyItem } from "./marks.js";
import { ModelCard } from "./model-card.js";
import { figure, leakTag, metricWord, value } from "./words.js";

/** The record of the epoch whose weights the network has. */
export const recordShown = ({ status, history }: Frame) => (status.usingBest && status.best) || history.at(-1);

/** A huge loss in the first epochs would flatten the rest of the curve. */
function topWithoutSpike(history: GnnEpoch[]): number | undefined {
  const highest = (records: GnnEpoch[]) =>
    records.reduce((most, one) => Math.max(most, one.loss, one.validationLoss ?? 0), 0);
  const top = Math.max(3, 3 * highest(history.slice(Math.ceil(history.length / 10))));
  return history.length > 10 && highest(history) > 2 * top ? top : undefined;
}

/** The losses and the validation metric, by epoch. */
export class LossCard extends ModelCard {
  static override styles = [
    ModelCard.styles,
    css`
      :host { gap: 4px; }
      h3 { display: flex; justify-content: space-between; gap: 8px; margin-top: 6px; font-size: 13px; }
      h3 span { color: var(--accent); }
    `,
  ];

  override render() {
    const { split } = this.model;
    const { history, status } = this.frame;
    const record = recordShown(this.frame);
    const metrics = history.flatMap(({ epoch, validationMetric }) =>
      validationMetric === null ? [] : [[epoch, validationMetric]],
    );
    const shown = (number: number | null | undefined, format: (number: number) => string) =>
      number == null ? "" : format(number);
    const top = topWithoutSpike(history);
    const name = `Validation ${metricWord(split.mainMetric)}`;
    return html`<div class="heading"><h2>Loss</h2>${leakTag(split.options.leak)}<span class="aside">${record ? `at epoch ${count(record.epoch)}` : "by epoch"}</span></div>
      <ul class="key number">
        ${keyItem(svg`<path d="M-8 0h16" stroke="var(--ink)" stroke-width="2" />`, html`training <b id="loss">${shown(record?.loss, value)}</b>`, 16)}
        ${keyItem(svg`<path d="M-8 0h16" stroke="var(--accent)" stroke-width="1.5" stroke-dasharray="5 3" />`, html`validation <b>${shown(record?.validationLoss, value)}</b>`, 16)}
      </ul>
      <triplelab-curve .height=${this.isTall ? 240 : undefined} label="Training and validation loss by epoch" colour="ink" .top=${top} .points=${history.map(({ epoch, loss }) => [epoch, loss])}
        .dashed=${history.map(({ validationLoss }) => validationLoss)} .epochs=${status.epoch} .marked=${record?.epoch}></triplelab-curve>
      <h3>${name}<span class="number">${shown(record?.validationMetric, figure)}</span></h3>
      <triplelab-curve .height=${this.isTall ? 240 : undefined} label="${name} by epoch" colour="accent" .points=${metrics} .top=${split.mainMetric === "rmse" ? undefined : 1}
        .epochs=${status.epoch} .marked=${record?.epoch}></triplelab-curve>
      <p class="note">The loss is ${split.targets.length > 1 ? "summed over the targets and " : ""}averaged over the examples.
        ${split.targets.some(({ objective }) => objective === "regression") ? "Its errors count in standard deviations." : nothing}
        Training measures it during the epoch, with any dropout on.${top ? " The first epochs run off the top." : nothing}</p>`;
  }
}

customElements.define("triplelab-gnn-loss-card", LossCard);
