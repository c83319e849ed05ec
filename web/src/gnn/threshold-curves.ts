import { css, html, LitElement, nothing, svg } from "lit";
import type { CurvePoint, MetricReport } from "triplelab";
import type { Point } from "../drawing/geometry.js";
import { typedIn } from "../parts.js";
import { shared } from "../styles.js";
import { ask } from "./events.js";
import { diagonal, pathThrough, place, plotStyles, pointedAt, squarePlot } from "./square-plot.js";

type Axes = (point: Pick<CurvePoint, "falsePositiveRate" | "recall" | "precision">) => Point | undefined;

const pointOf = (x: number | null, y: number | null) => (x === null || y === null ? undefined : { x, y });
const roc: Axes = ({ falsePositiveRate, recall }) => pointOf(falsePositiveRate, recall);
const precisionRecall: Axes = ({ recall, precision }) => pointOf(recall, precision);

/** A number with few digits between two neighbouring scores, so that what is printed is exactly what is used. */
function shortBetween(low: number, high: number): number {
  const middle = (low + high) / 2;
  for (let digits = 2; digits < 17; digits++) {
    const short = Number(middle.toPrecision(digits));
    if (short > low && short < high) return short;
  }
  return middle;
}

/** The ROC and precision-recall curves of a report, with a threshold to drag along either or on a slider. */
export class ThresholdCurves extends LitElement {
  static override properties = { report: {}, threshold: {} };
  declare report: MetricReport;
  /** The one that the report was made with. */
  declare threshold: number;

  static override styles = [
    shared,
    plotStyles,
    css`
      .plots { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; }
      .drag { max-width: 260px; cursor: grab; touch-action: none; user-select: none; }
      .line { fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }
      .area { fill: var(--accent); opacity: 0.09; }
      circle { fill: var(--card); stroke: var(--ink); stroke-width: 2.5; }
      label { display: grid; margin-top: 2px; font-size: 13px; }
      .note { overflow-wrap: anywhere; }
      b { font-weight: 620; }
      input { width: 100%; height: 26px; margin: 0; padding: 0; border: 0; background: none; accent-color: var(--accent); }
      @media (max-width: 480px) { .plot text { font-size: 14px; } }
    `,
  ];

  #drag(event: PointerEvent, axes: Axes) {
    const holder = event.currentTarget as Element;
    if (event.type === "pointerdown") holder.setPointerCapture(event.pointerId);
    if (!holder.hasPointerCapture(event.pointerId)) return;
    const { curve = [] } = this.report;
    const pointer = pointedAt(event);
    const distances = curve
      .map(axes)
      .map((at) => (at ? Math.hypot(at.x - pointer.x, at.y - pointer.y) : Number.MAX_VALUE));
    const nearest = distances.indexOf(Math.min(...distances));
    const threshold = shortBetween(curve[nearest + 1]?.threshold ?? 0, Math.min(1, curve[nearest]?.threshold ?? 1));
    ask(this, "look", { threshold });
  }

  #plot(title: string, names: [string, string], axes: Axes, route: Point[]) {
    const { curve = [], metrics } = this.report;
    if (route.length === 0)
      return html`<div><h3>${title}</h3><p class="note">Undefined: these examples are all of one class.</p></div>`;
    const { falsePositiveRate = null } = curve.findLast(({ threshold }) => threshold >= this.threshold) ?? {};
    const now = axes({ falsePositiveRate, recall: metrics.recall ?? null, precision: metrics.precision ?? null });
    const drag = (event: PointerEvent) => this.#drag(event, axes);
    const content = svg`<path class="area" d=${pathThrough([{ x: 0, y: 0 }, ...route, { x: 1, y: 0 }])} />${axes === roc ? diagonal : nothing}
      <path class="line" d=${pathThrough(route)} />${now ? svg`<circle cx=${place(now).x} cy=${place(now).y} r="6" />` : nothing}`;
    return html`<div><h3>${title}</h3><div class="drag" @pointerdown=${drag} @pointermove=${drag}>${squarePlot(names, ["0", "1"], content)}</div></div>`;
  }

  // A report arrives a moment after the slider has moved, and must not pull it back.
  override updated() {
    const slider = this.renderRoot.querySelector("input");
    if (slider && slider !== this.shadowRoot?.activeElement) slider.value = String(this.threshold);
  }

  override render() {
    const { curve = [], classes = [] } = this.report;
    // In steps, whose area is the average precision.
    const steps = curve
      .flatMap((point) => precisionRecall(point) ?? [])
      .flatMap((at, i, all) => [{ x: all[i - 1]?.x ?? 0, y: at.y }, at]);
    return html`<div class="plots">
        ${this.#plot(
          "ROC curve",
          ["False positive rate", "True positive rate"],
          roc,
          curve.flatMap((point) => roc(point) ?? []),
        )}
        ${this.#plot("Precision and recall", ["Recall", "Precision"], precisionRecall, steps)}
      </div>
      <label><span>Threshold <b id="threshold" class="number">${this.threshold}</b></span>
        <input type="range" min="0" max="1" step="0.01" @input=${(event: Event) => ask(this, "look", { threshold: Number(typedIn(event)) })} />
      </label>
      <p class="note">From this probability up, the prediction is “${classes[1]}”. You can drag the dots too.</p>`;
  }
}

customElements.define("triplelab-threshold-curves", ThresholdCurves);
