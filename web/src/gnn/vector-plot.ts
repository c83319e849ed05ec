import { css, html, LitElement } from "lit";
import type { Projection } from "triplelab";
import { clamp, type Point } from "../drawing/geometry.js";
import { fitToFigure } from "../drawing/plane.js";
import { relationColourName } from "../drawing/relations.js";
import { Surface } from "../drawing/surface.js";
import { shortened } from "../format.js";
import { shared } from "../styles.js";
import type { Colouring } from "./colouring.js";
import { ask } from "./events.js";
import { markOf, shapeOf } from "./marks.js";
import type { Scene } from "./scene.js";

/** The projected vectors, on a canvas since there may be thousands. */
export class VectorPlot extends LitElement {
  static override properties = { height: {}, projection: {}, colouring: {}, scene: {}, selected: {}, pointed: {} };
  declare height: number;
  declare projection: Projection;
  declare colouring: Colouring;
  declare scene: Scene;
  declare selected: string | undefined;
  declare pointed: string | undefined;

  readonly #surface = new Surface(this);
  #placeOf: (position: number) => Point = () => ({ x: 0, y: 0 });

  static override styles = [shared, css`canvas { display: block; width: 100%; } .over { cursor: pointer; }`];

  #nodeAt({ offsetX, offsetY }: MouseEvent): string | undefined {
    let nearest = { distance: 14, position: -1 };
    for (const position of this.colouring.positions) {
      const { x, y } = this.#placeOf(position);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < nearest.distance) nearest = { distance, position };
    }
    return this.scene.data.nodes[nearest.position];
  }

  #drawDots(pen: CanvasRenderingContext2D, radius: number) {
    const { positions, labels } = this.colouring;
    const kinds = new Map<number, { path: Path2D; colour: string }>();
    const isCrowded = positions.length > 300;
    for (const [i, position] of positions.entries()) {
      const { index = -1, strength = 0.4 } = markOf(this.colouring, labels[i]) ?? {};
      const kind = kinds.get(index) ?? {
        path: new Path2D(shapeOf(Math.max(index, 0), radius)),
        colour: this.#surface.colour(index < 0 ? "muted" : relationColourName(index)),
      };
      kinds.set(index, kind);
      const { x, y } = this.#placeOf(position);
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, x * devicePixelRatio, y * devicePixelRatio);
      pen.fillStyle = pen.strokeStyle = kind.colour;
      pen.globalAlpha = strength + (isCrowded ? 0.2 : 0);
      pen.fill(kind.path);
      pen.globalAlpha = 1;
      if (!isCrowded) pen.stroke(kind.path);
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  }

  #ring(pen: CanvasRenderingContext2D, node: string | undefined, colour: string, radius: number) {
    const position = node === undefined ? -1 : this.scene.positionOf(node);
    if (node === undefined || position < 0) return;
    const { x, y } = this.#placeOf(position);
    const [ink, ground] = [this.#surface.colour(colour), this.#surface.colour("card")];
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: ground, lineWidth: 5 }).stroke();
    Object.assign(pen, { strokeStyle: ink, fillStyle: ink, lineWidth: 2 }).stroke();
    const text = shortened(node);
    const half = pen.measureText(text).width / 2 + 2;
    const at = [clamp(x, half, this.#surface.width - half), y - radius - 5] as const;
    Object.assign(pen, { strokeStyle: ground, lineWidth: 4, lineJoin: "round" });
    pen.strokeText(text, ...at);
    pen.fillText(text, ...at);
  }

  override updated() {
    const { height } = this;
    const { width } = this.#surface;
    const canvas = this.renderRoot.querySelector("canvas") as HTMLCanvasElement;
    const pen = canvas.getContext("2d");
    if (!pen || width === 0) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const { points, components } = this.projection;
    const at = (i: number) => ({
      x: points[i * components] ?? 0,
      y: components > 1 ? (points[i * components + 1] ?? 0) : 0,
    });
    const toFigure = fitToFigure({ count: points.length / components, at }, { width, height });
    this.#placeOf = (position) => toFigure(at(position));

    const origin = toFigure({ x: 0, y: 0 });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      strokeStyle: this.#surface.colour("line"),
      font: this.#surface.font(12, 600),
      textAlign: "center",
    });
    pen.stroke(new Path2D(`M0 ${origin.y}H${width}M${origin.x} 0V${height}`));
    const radius = clamp(45 / Math.sqrt(this.colouring.positions.length), 2, 5.5);
    pen.lineWidth = 1.3;
    this.#drawDots(pen, radius);
    this.#ring(pen, this.selected, "accent", radius + 5);
    if (this.pointed !== this.selected) this.#ring(pen, this.pointed, "ink", radius + 5);
  }

  override render() {
    const select = (event: MouseEvent) => {
      const node = this.#nodeAt(event);
      if (node !== undefined) ask(this, "look", { node });
    };
    return html`<canvas style="height: ${this.height}px" role="img" aria-label="The nodes' vectors, projected onto a plane" class=${this.pointed === undefined ? "" : "over"} @click=${select}
      @pointermove=${(event: PointerEvent) => ask(this, "point", { node: this.#nodeAt(event) })} @pointerleave=${() => ask(this, "point", {})}></canvas>`;
  }
}

customElements.define("triplelab-gnn-vector-plot", VectorPlot);
