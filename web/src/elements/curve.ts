import { css, html, LitElement, unsafeCSS } from "lit";
import uPlot from "uplot";
import uPlotStyles from "uplot/dist/uPlot.min.css?inline";
import { Surface } from "../drawing/surface.js";
import { shared } from "../styles.js";

export interface Level {
  value: number;
  dash: number[];
}

const usualHeight = 172;
const fewestEpochs = 10;

/** A number against the epoch, beside some fixed levels. The axis starts at zero. */
export class Curve extends LitElement {
  static override properties = {
    points: {},
    dashed: {},
    height: {},
    levels: {},
    epochs: {},
    top: {},
    marked: {},
    colour: {},
    label: {},
  };
  declare points: [epoch: number, value: number][];
  /** A second series, as a value or a gap for each point. */
  declare dashed: (number | null)[] | undefined;
  declare levels: Level[] | undefined;
  declare epochs: number;
  /** The top of the axis, if it is fixed. */
  declare top: number | undefined;
  /** An epoch to mark with a dot. */
  declare marked: number | undefined;
  declare height: number | undefined;
  declare colour: string;
  declare label: string;

  readonly #surface = new Surface(this);
  #plot: uPlot | undefined;

  static override styles = [shared, unsafeCSS(uPlotStyles), css`div[role] { overflow: hidden; }`];

  #drawLevels = (plot: uPlot) => {
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.strokeStyle = this.#surface.colour("muted");
    ctx.lineWidth = devicePixelRatio;
    for (const { value, dash } of this.levels ?? []) {
      ctx.setLineDash(dash.map((length) => length * devicePixelRatio));
      ctx.stroke(new Path2D(`M${bbox.left} ${plot.valToPos(value, "y", true)}h${bbox.width}`));
    }
    const dot = this.points.find(([epoch]) => epoch === this.marked) ?? this.points.at(-1);
    if (dot) {
      ctx.fillStyle = this.#surface.colour(this.colour);
      ctx.beginPath();
      ctx.arc(
        plot.valToPos(dot[0], "x", true),
        plot.valToPos(dot[1], "y", true),
        3.5 * devicePixelRatio,
        0,
        2 * Math.PI,
      );
      ctx.fill();
    }
    ctx.restore();
  };

  #options(): uPlot.Options {
    const colour = (name: string) => () => this.#surface.colour(name);
    const axis = { stroke: colour("muted"), font: this.#surface.font(11), ticks: { show: false }, gap: 4 };
    const highest = () =>
      this.points.reduce((most, [, value], i) => Math.max(most, value, this.dashed?.[i] ?? 0), 0) * 1.08 || 1;
    const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
    return {
      width: this.#surface.width,
      height: usualHeight,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [0, Math.max(this.epochs, fewestEpochs)] },
        y: { range: () => [0, this.top ?? highest()] },
      },
      axes: [
        {
          ...axis,
          size: 22,
          grid: { show: false },
          incrs: [1, 10, 100, 1000, 10_000].flatMap((unit) => [unit, 2 * unit, 5 * unit]),
        },
        {
          ...axis,
          size: 38,
          space: 26,
          grid: { stroke: colour("well"), width: 1 },
          values: (_, ticks) => ticks.map(brief.format),
        },
      ],
      series: [
        {},
        { stroke: colour(this.colour), width: 2, points: { show: false } },
        { stroke: colour("accent"), width: 1.5, dash: [5, 3], spanGaps: true, points: { show: false } },
      ],
      hooks: { draw: [this.#drawLevels] },
    };
  }

  override updated() {
    const { width } = this.#surface;
    const { height = usualHeight } = this;
    if (width === 0) return;
    this.#plot ??= new uPlot(this.#options(), [[], [], []], this.renderRoot.querySelector("div") as HTMLElement);
    if (this.#plot.width !== width || this.#plot.height !== height) this.#plot.setSize({ width, height });
    // uPlot draws no axes without a point, even an empty one.
    this.#plot.setData([
      [0, ...this.points.map(([epoch]) => epoch)],
      [null, ...this.points.map(([, value]) => value)],
      [null, ...this.points.map((_, i) => this.dashed?.[i] ?? null)],
    ]);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  override render() {
    return html`<div style="height: ${this.height ?? usualHeight}px" role="img" aria-label=${this.label}></div>`;
  }
}

customElements.define("triplelab-curve", Curve);
