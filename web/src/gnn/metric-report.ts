import { css, html, LitElement, nothing, svg } from "lit";
import type { GnnPrediction, MetricReport } from "triplelab";
import { count, shortened } from "../format.js";
import { shared } from "../styles.js";
import { diagonal, place, plotStyles, squarePlot } from "./square-plot.js";
import "./threshold-curves.js";
import { figure, metricsIn, metricTitles } from "./words.js";

const mostClasses = 20;

function roundedOut(low: number, high: number): [number, number] {
  const step = 10 ** Math.floor(Math.log10((high - low) / 2 || 1));
  return [Math.floor(low / step) * step, Math.ceil(high / step) * step];
}

const tick = (number: number) => String(Number(number.toPrecision(10))).replace("-", "−");

/** Any report of the engine's: its figures, and the confusion matrix and plots that apply. */
export class MetricReportView extends LitElement {
  static override properties = { report: {}, threshold: {}, outcomes: {} };
  declare report: MetricReport;
  declare threshold: number;
  /** Of a regression, to plot. */
  declare outcomes: Pick<GnnPrediction, "label" | "predicted">[] | undefined;

  static override styles = [
    shared,
    plotStyles,
    css`
      :host { display: flex; flex-wrap: wrap; align-items: start; gap: 10px 24px; }
      :host > * { flex: 1 1 100%; min-width: 0; }
      :host > dl.beside { flex: 1 1 180px; }
      .beside + .figures { flex: 3 1 380px; }
      dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(82px, 1fr)); gap: 6px; margin: 0; }
      dt { white-space: nowrap; }
      dd { margin: 0; font-size: 18px; font-weight: 620; line-height: 26px; }
      dd.undefined { color: var(--muted); font-size: 14px; font-weight: 500; }
      .figures { display: flex; flex-wrap: wrap; gap: 12px 24px; }
      .figures > * { flex: 1 1 200px; min-width: 0; }
      .figures > triplelab-threshold-curves { flex: 3 1 380px; }
      .scroller { overflow-x: auto; }
      table { border-spacing: 2px; font-size: 12.5px; }
      th { padding: 0 4px; color: var(--muted); font-weight: 450; }
      th[scope="row"] { text-align: right; white-space: nowrap; }
      td { min-width: 34px; height: 26px; padding: 0 4px; border-radius: 4px; text-align: center; }
      .few td { min-width: 52px; height: 40px; font-size: 14px; }
      td.right { font-weight: 680; }
      .dots { stroke: var(--accent); stroke-linecap: round; opacity: 0.6; }
      .scatter .plot { max-width: 290px; }
      .scatter .plot text { font-size: 9.5px; }
      @media (max-width: 480px) { td { min-width: 20px; padding: 0 2px; } }
      .note { overflow-wrap: anywhere; }
    `,
  ];

  #confusion({ classes = [], confusion }: MetricReport) {
    if (!confusion) return nothing;
    if (classes.length > mostClasses)
      return html`<p class="note">With ${count(classes.length)} classes, the confusion matrix is too large to draw.</p>`;
    const most = Math.max(1, ...confusion.flat());
    const cell = (number: number, right: boolean) =>
      html`<td class=${right ? "right" : ""} style="background: color-mix(in srgb, var(--${right ? "accent" : "danger"}) ${number && 10 + (30 * number) / most}%, var(--well))">${count(number)}</td>`;
    return html`<div><h3>Confusion matrix</h3><div class="scroller" tabindex="0" role="group" aria-label="Confusion matrix">
      <table id="confusion" class="number ${classes.length <= 4 ? "few" : ""}">
        <tr><th rowspan="2" style="vertical-align: bottom; text-align: right">true ↓</th><th colspan=${classes.length}>predicted</th></tr>
        <tr>${classes.map((name) => html`<th scope="col" title=${name}>${shortened(name, classes.length > 4 ? 5 : 10)}</th>`)}</tr>
        ${confusion.map((row, i) => html`<tr><th scope="row" title=${classes[i] ?? ""}>${shortened(classes[i] ?? "", 12)}</th>${row.map((number, j) => cell(number, i === j))}</tr>`)}
      </table></div></div>`;
  }

  #scatter() {
    const pairs = this.outcomes?.flatMap(({ label, predicted }) =>
      label === null ? [] : { x: Number(label), y: Number(predicted) },
    );
    if (!pairs) return html`<p class="note">This part has too many examples to plot.</p>`;
    const all = pairs.flatMap(({ x, y }) => [x, y]);
    const [low, high] = roundedOut(Math.min(...all), Math.max(...all));
    const unit = (number: number) => (high > low ? (number - low) / (high - low) : 0.5);
    const dots = pairs
      .map(({ x, y }) => place({ x: unit(x), y: unit(y) }))
      .map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`);
    const content = svg`${diagonal}<path class="dots" stroke-width=${pairs.length > 200 ? 2.5 : 5} d=${dots.join("")} />`;
    return html`<div class="scatter"><h3>Predicted against true</h3>${squarePlot(["True", "Predicted"], [tick(low), tick(high)], content)}
      <p class="note">A perfect prediction lies on the dashed line.</p></div>`;
  }

  override render() {
    const { report } = this;
    const names = metricsIn(report);
    return html`<dl class=${report.curve ? "" : "beside"}>${names.map(
      (name) =>
        html`<div><dt class="note">${metricTitles[name]}</dt><dd data-metric=${name} class="number ${report.metrics[name] === null ? "undefined" : ""}">${figure(report.metrics[name])}</dd></div>`,
    )}</dl>
      <div class="figures">
        ${report.curve ? html`<triplelab-threshold-curves .report=${report} .threshold=${this.threshold}></triplelab-threshold-curves>` : nothing}
        ${this.#confusion(report)}${names.includes("rmse") && report.examples > 0 ? this.#scatter() : nothing}
      </div>
      ${(report.classes?.length ?? 0) > 2 ? html`<p class="note">Precision, recall, F1 and AUC are plain means over the classes that occur.</p>` : nothing}
      ${names.map((name) => (report.undefined[name] ? html`<p class="note reason">${metricTitles[name]} is undefined. ${report.undefined[name]}</p>` : nothing))}`;
  }
}

customElements.define("triplelab-metric-report", MetricReportView);
