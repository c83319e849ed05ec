import { css, html, LitElement, nothing } from "lit";
import type { AttributedGraph, Gnn, GnnEvaluation } from "triplelab";
import { loadingOf, statusStyles, whereabouts } from "../elements/status-parts.js";
import { count, counted } from "../format.js";
import { shared } from "../styles.js";
import type { GnnExperiment } from "./experiment.js";
import { atThreshold, exampleNoun, figure, leakTag, metricWord } from "./words.js";

/** Says where the experiment stands, and what to do next. */
export class GnnStatusLine extends LitElement {
  static override properties = { experiment: { hasChanged: () => true } };
  declare experiment: GnnExperiment;

  static override styles = [
    shared,
    statusStyles,
    css`#leak-warning { margin-top: 6px; } .problem strong { color: inherit; }`,
  ];

  #introduction({ report }: AttributedGraph): string {
    const { description, title } = this.experiment.wanted.source;
    const rows =
      report.rowsRead > 0 ? `: ${counted(report.rowsRead, "row")} read, ${count(report.rowsRepeated)} repeated` : "";
    return description ?? [`${title}${rows}.`, ...report.notes].join(" ");
  }

  #result({ split }: Gnn, test: GnnEvaluation, threshold: number) {
    if (test.examples === 0) return "The split has no test examples.";
    const { mainMetric, options, counts, targets } = split;
    const [one, many] = exampleNoun(options);
    const { examples, negatives } = counts.test;
    return html`On ${counted(examples, `test ${one}`, `test ${many}`)}${negatives > 0 ? ` and ${counted(negatives, "negative")}` : ""}:
      <strong>${metricWord(mainMetric)}&nbsp;<span id="test-metric">${figure(test.metrics[mainMetric])}</span></strong>${targets.length > 1 ? ", as a mean over the targets" : ""}${atThreshold(split, threshold)}.
      ${test.undefined[mainMetric]} ${leakTag(test.leaked)}`;
  }

  #message() {
    const { experiment } = this;
    const { activity, frame, model, graph } = experiment;
    if (activity === "loading" || !frame || !model || !graph) return loadingOf(experiment);
    const { status, test, view } = frame;
    if (activity === "playing")
      return html`<span>${status.finished ? "Training on past the end of the run, until you pause…" : "Training…"}</span>`;
    if (test)
      return html`<span class="number">${whereabouts(status)} ${this.#result(model, test, view.threshold)}</span>`;
    if (status.step === 0)
      return html`<span>${this.#introduction(graph)} The weights start out random: <strong>press play</strong> to train them.</span>`;
    const takeBest = html`<button type="button" class="button" @click=${() => experiment.takeBest()}>Go back to the best epoch</button>`;
    return html`<span>Paused after ${counted(status.epoch, "epoch")}.</span>${status.finished ? takeBest : nothing}`;
  }

  #problem(problem: string) {
    const { experiment } = this;
    const advice =
      experiment.activity === "diverged" ? "The learning rate is in the Loss stage below." : "Nothing was changed.";
    const retry = html`<button type="button" class="button" @click=${() => experiment.reset()}>Try again</button>`;
    return html`<div class="problem" role="alert"><span>${problem} ${experiment.model ? advice : nothing}</span>${experiment.model ? nothing : retry}</div>`;
  }

  override render() {
    const { experiment } = this;
    const leaks = experiment.model?.split.options.leak && experiment.activity !== "loading";
    return html`${experiment.problem ? this.#problem(experiment.problem) : html`<div role="status">${this.#message()}</div>`}
      ${
        leaks
          ? html`<div class="problem" id="leak-warning"><span><strong>This split leaks on purpose.</strong> The network is given the answers, so no result here says how it does on new data.</span>
            <button type="button" class="button" @click=${() => experiment.choose("leak", undefined)}>Stop the leak</button></div>`
          : nothing
      }`;
  }
}

customElements.define("triplelab-gnn-status", GnnStatusLine);
