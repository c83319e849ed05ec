import { html, LitElement, nothing } from "lit";
import { catalogue, type Evaluation, type KnowledgeGraph } from "triplelab";
import type { Experiment } from "../experiment.js";
import { count, share } from "../format.js";
import { shared } from "../styles.js";
import { loadingOf, statusStyles, whereabouts } from "./status-parts.js";

/** Says where the experiment stands, and what to do next. */
export class StatusLine extends LitElement {
  static override properties = { experiment: { hasChanged: () => true } };
  declare experiment: Experiment;

  static override styles = [shared, statusStyles];

  #result({ mrr, hits1, hits10, mr, frequency, chance, queries, tiedQueries, unseenFacts }: Evaluation) {
    return html`On ${count(queries / 2)} test facts: <strong>MRR&nbsp;<span id="test-mrr">${share(mrr)}</span></strong> (frequency&nbsp;${share(frequency.mrr)}, chance&nbsp;${share(chance.mrr)}),
      Hits@1&nbsp;${share(hits1)}, Hits@10&nbsp;${share(hits10)}, mean rank&nbsp;${count(Math.round(mr * 10) / 10)}.
      ${tiedQueries > 0 ? `Queries with ties, ranked at their mean: ${count(tiedQueries)}.` : nothing}
      ${unseenFacts > 0 ? `Facts with a label that training never saw: ${count(unseenFacts)}.` : nothing}`;
  }

  #introduction({ report, counts }: KnowledgeGraph): string {
    const { source } = this.experiment;
    const description = catalogue.find(({ name }) => name === source?.dataset)?.description;
    const read = `${source?.title}: ${count(report.rowsRead)} rows read, ${count(report.rowsRepeated)} repeated, ${count(counts.valid + counts.test)} held out.`;
    return description ?? [read, ...report.notes].join(" ");
  }

  #message() {
    const { experiment } = this;
    const { activity, frame, graph, test } = experiment;
    if (activity === "loading" || !frame || !graph) return loadingOf(experiment);
    if (activity === "ranking") return html`<span>Ranking the test facts…</span>`;
    if (activity === "playing" && frame.status.finished)
      return html`<span>Training on past the end of the run, until you pause…</span>`;
    if (activity === "playing") return html`<span>Training on ${count(graph.counts.train)} facts…</span>`;
    if (test) return html`<span class="number">${whereabouts(frame.status)} ${this.#result(test)}</span>`;
    if (frame.status.step === 0)
      return html`<span>${this.#introduction(graph)} The vectors start out random: <strong>press play</strong> to train them.</span>`;
    const state = frame.status.finished ? `Trained for ${count(frame.status.epoch)} epochs.` : "Paused.";
    if (graph.counts.test === 0) return html`<span>${state} This graph has no test facts to rank.</span>`;
    return html`<span>${state}</span><button type="button" class="button" @click=${() => experiment.rankTestFacts()}>Rank the test facts</button>`;
  }

  override render() {
    const { experiment } = this;
    if (!experiment.problem) return html`<div role="status">${this.#message()}</div>`;
    const retry = html`<button type="button" class="button" @click=${() => experiment.reset()}>Try again</button>`;
    const advice = experiment.activity === "diverged" ? "You will find it under Settings." : "Nothing was changed.";
    return html`<div class="problem" role="alert"><span>${experiment.problem} ${experiment.model ? advice : nothing}</span>${experiment.model ? nothing : retry}</div>`;
  }
}

customElements.define("triplelab-status-line", StatusLine);
