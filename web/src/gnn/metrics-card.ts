import { html, nothing } from "lit";
import { counted } from "../format.js";
import { switchOf, typedIn } from "../parts.js";
import { ask } from "./events.js";
import "./metric-report.js";
import { ModelCard } from "./model-card.js";
import { exampleNoun, leakTag, partWords, stageTitles } from "./words.js";

/** How the present weights do on one part. */
export class MetricsCard extends ModelCard {
  #targets() {
    const { targets } = this.model.split;
    if (targets.length < 2) return nothing;
    return html`<label class="field"><span class="note">The target that the pictures and these figures show</span>
      <select id="shown-target" @change=${(event: Event) => ask(this, "look", { target: Number(typedIn(event)) })}>
        ${targets.map(({ name }, i) => html`<option value=${i} .selected=${i === this.frame.view.target}>${name}</option>`)}
      </select></label>`;
  }

  override render() {
    const { options } = this.model.split;
    const { view, evaluation, outcomes } = this.frame;
    const report = evaluation.targets[view.target];
    const part = partWords[view.judged];
    const [one, many] = options.task === "link" ? ["edge or negative", "edges and negatives"] : exampleNoun(options);
    return html`<div class="heading">
        <h2>Metrics</h2>${leakTag(evaluation.leaked)}<span class="aside" id="judged">on ${counted(report?.examples ?? 0, `${part} ${one}`, `${part} ${many}`)}</span>
        ${switchOf("Part to judge", stageTitles, view.judged, (judged) => ask(this, "look", { judged }))}
      </div>
      ${this.#targets()}
      ${
        report?.examples
          ? html`<triplelab-metric-report .report=${report} .threshold=${view.threshold} .outcomes=${outcomes}></triplelab-metric-report>`
          : html`<p class="empty">The ${part} part has no examples. Give it a share under Settings, or judge another part.</p>`
      }`;
  }
}

customElements.define("triplelab-gnn-metrics-card", MetricsCard);
