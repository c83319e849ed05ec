import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { css, html, LitElement, nothing, type PropertyValues, svg } from "lit";
import type { Fact, KnowledgeGraph, Neighbourhood } from "triplelab";
import { type Point, textWidth } from "../drawing/geometry.js";
import { mergeCoincident, placeLabels } from "../drawing/labels.js";
import { fitToFigure, type Plane } from "../drawing/plane.js";
import { arrowhead, relationColour } from "../drawing/relations.js";
import { Surface } from "../drawing/surface.js";
import { shortened } from "../format.js";
import { entityName } from "../names.js";
import { announce, type Selection } from "../selection.js";
import { shared } from "../styles.js";

const fontSize = 12;
const mostLabelsTried = 60;
const pickingRadius = 14;

/** Every entity as a point, with the facts of the graph view drawn between them. */
export class EmbeddingView extends LitElement {
  static override properties = { graph: {}, plane: {}, piece: {}, lit: {} };
  declare graph: KnowledgeGraph;
  declare plane: Plane | undefined;
  declare piece: Neighbourhood | undefined;
  declare lit: Selection;

  readonly #surface = new Surface(this);
  readonly #zoom = zoom<SVGSVGElement, unknown>()
    .scaleExtent([1, 200])
    // The wheel and one finger are for scrolling the page.
    .filter((event) =>
      event.type === "wheel" ? event.ctrlKey || event.metaKey : event.touches?.length !== 1 && !event.button,
    )
    .on("zoom", ({ transform }) => {
      this.#transform = transform;
      this.requestUpdate();
    });
  #transform = zoomIdentity;
  #ids = new Map<string, number>();
  #toScreen = (point: Point) => point;
  #points: Point[] = [];
  #view: unknown[] = [];
  #moved = false;
  #pointedAt: string | undefined;

  static override styles = [
    shared,
    css`
      :host { position: relative; }
      canvas { position: absolute; width: 100%; height: 100%; }
      svg { position: relative; display: block; cursor: crosshair; touch-action: pan-y !important; }
      text { fill: var(--muted); stroke: var(--card); stroke-width: 3.5; stroke-linejoin: round; paint-order: stroke; font-size: ${fontSize}px; font-weight: 520; text-anchor: middle; dominant-baseline: central; user-select: none; }
      text.near { fill: var(--ink); }
      text.lit { fill: var(--accent); }
      circle { fill: var(--ink); stroke: var(--card); stroke-width: 1.2; }
      circle.lit { fill: var(--accent); }
      .zoom { position: absolute; right: 0; bottom: 0; display: flex; gap: 4px; }
      .zoom button { width: 28px; height: 28px; padding: 0; }
    `,
  ];

  get #svg() {
    return select(this.renderRoot.querySelector("svg") as SVGSVGElement);
  }

  override willUpdate(changed: PropertyValues) {
    if (changed.has("graph")) {
      this.#ids = new Map(this.graph.entities.map((entity, id) => [entity, id]));
      if (this.hasUpdated) this.#svg.call(this.#zoom.transform, zoomIdentity);
    }
    const { plane } = this;
    // Lighting something up redraws the overlay only, not every point.
    const view = [plane, this.#transform, this.#surface.width, this.#surface.edition];
    this.#moved = view.some((part, i) => part !== this.#view[i]);
    this.#view = view;
    if (!plane || !this.#moved) return;
    const fitted = fitToFigure(plane, this.#surface.figure);
    this.#toScreen = (point) => {
      const { x, y } = fitted(point);
      return { x: this.#transform.applyX(x), y: this.#transform.applyY(y) };
    };
    this.#points = Array.from({ length: plane.count }, (_, id) => this.#toScreen(plane.at(id)));
  }

  override firstUpdated() {
    this.#svg.call(this.#zoom);
  }

  override updated() {
    if (!this.#moved) return;
    const canvas = this.renderRoot.querySelector("canvas") as HTMLCanvasElement;
    const { width, height } = this.#surface.figure;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const origin = this.#toScreen({ x: 0, y: 0 });
    pen.fillStyle = this.#surface.colour("line");
    pen.fillRect(0, Math.round(origin.y), width, 1);
    pen.fillRect(Math.round(origin.x), 0, 1, height);
    pen.fillStyle = this.#surface.colour("faint");
    // Squares draw many times faster than circles, and at this size look the same.
    const crowded = this.#points.length > 3000;
    pen.globalAlpha = crowded ? 0.5 : 0.7;
    for (const { x, y } of this.#points) {
      if (crowded) {
        pen.fillRect(x - 0.75, y - 0.75, 1.5, 1.5);
      } else {
        pen.beginPath();
        pen.arc(x, y, 2.2, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  #pointOf(entity: string): Point {
    return this.#points[this.#ids.get(entity) ?? 0] ?? { x: 0, y: 0 };
  }

  #entityAt({ offsetX, offsetY }: MouseEvent): string | undefined {
    let [nearest, reach] = [-1, pickingRadius ** 2];
    this.#points.forEach(({ x, y }, id) => {
      const distance = (x - offsetX) ** 2 + (y - offsetY) ** 2;
      if (distance < reach) [nearest, reach] = [id, distance];
    });
    return this.graph.entities[nearest];
  }

  #pointAt(entity: string | undefined) {
    if (entity !== this.#pointedAt) announce(this, "point", { entity });
    this.#pointedAt = entity;
  }

  /** The lit relation's facts, or else the lit entity's. */
  #isLit = ({ head, relation, tail }: Fact) =>
    this.lit.relation ? relation === this.lit.relation : head === this.lit.entity || tail === this.lit.entity;

  #fact(fact: Neighbourhood["facts"][number], whole: boolean) {
    const lit = this.#isLit(fact);
    if (!lit && !whole) return nothing;
    const [from, to] = [this.#pointOf(fact.head), this.#pointOf(fact.tail)];
    return svg`<path d="M${from.x} ${from.y}L${to.x} ${to.y}" stroke=${relationColour(this.graph.relations.indexOf(fact.relation))}
      opacity=${lit ? 0.7 : 0.35} stroke-dasharray=${fact.part === "train" ? nothing : "4 4"} />`;
  }

  /** Where the model itself sends a head: along TransE's step, or round RotatE's turn. */
  #move(plane: Plane, head: string, relation: string) {
    const index = this.graph.relations.indexOf(relation);
    const start = plane.at(this.#ids.get(head) ?? 0);
    const step = plane.step?.(index);
    const turn = plane.turn?.(index);
    let course: Point[] = [];
    if (step) course = [start, { x: start.x + step.x, y: start.y + step.y }];
    if (turn !== undefined) {
      const [radius, angle] = [Math.hypot(start.x, start.y), Math.atan2(start.y, start.x)];
      const shortWay = Math.atan2(Math.sin(turn), Math.cos(turn));
      course = Array.from({ length: 33 }, (_, i) => angle + (shortWay * i) / 32).map((at) => ({
        x: radius * Math.cos(at),
        y: radius * Math.sin(at),
      }));
    }
    const points = course.map(this.#toScreen);
    const [before, tip] = points.slice(-2);
    if (!before || !tip) return nothing;
    return svg`<polyline points=${points.map(({ x, y }) => `${x},${y}`).join(" ")} fill="none" stroke=${relationColour(index)} stroke-width="2.4" stroke-linecap="round" />
      ${arrowhead(index, before, tip)}`;
  }

  #labels(near: string[]) {
    const { figure } = this.#surface;
    const visible = ({ x, y }: Point) => x > 0 && y > 0 && x < figure.width && y < figure.height;
    // Zooming in makes room to name other entities too.
    const others =
      this.#transform.k > 1 ? this.graph.entities.filter((_, id) => visible(this.#points[id] as Point)) : [];
    const named = [...new Set([...near, ...others.slice(0, mostLabelsTried)])];
    const items = named
      .map((entity) => ({ entity, text: shortened(entityName(this.graph, entity)), ...this.#pointOf(entity) }))
      .filter(visible);
    const font = this.#surface.font(fontSize, 520);
    return placeLabels(mergeCoincident(items), figure, (text) => textWidth(text, font)).map(
      ({ x, y, text, item }) =>
        svg`<text x=${x} y=${y} class=${item.entity === this.lit.entity ? "lit" : near.includes(item.entity) ? "near" : ""}>${text}</text>`,
    );
  }

  #overlay(plane: Plane, { entities, facts }: Neighbourhood) {
    const { entity, relation } = this.lit;
    const near = [...new Set([...(entity ? [entity] : []), ...entities])];
    const moves = facts.filter((fact) => (relation ? fact.relation === relation : fact.head === entity));
    const distinctMoves = new Map(moves.map((fact) => [JSON.stringify([fact.head, fact.relation]), fact]));
    return [
      facts.map((fact) => this.#fact(fact, entities.length === plane.count)),
      [...distinctMoves.values()].map((fact) => this.#move(plane, fact.head, fact.relation)),
      near.toReversed().map((one) => {
        const { x, y } = this.#pointOf(one);
        return svg`<circle cx=${x} cy=${y} r=${one === entity ? 6 : 4} class=${one === entity ? "lit" : ""} />`;
      }),
      this.#labels(near),
    ];
  }

  override render() {
    const { plane, piece } = this;
    const zoomBy = (factor: number) => () => {
      const focus = this.lit.entity && factor > 1 ? this.#pointOf(this.lit.entity) : undefined;
      this.#svg.call(this.#zoom.scaleBy, factor, focus && [focus.x, focus.y]);
      if (this.#transform.k === 1) this.#svg.call(this.#zoom.transform, zoomIdentity);
    };
    const onClick = (event: MouseEvent) => {
      const entity = this.#entityAt(event);
      if (entity) announce(this, "select", { entity });
    };
    return html`<canvas></canvas>
      <svg width="100%" height=${this.#surface.figure.height} role="img" aria-label="The entities' vectors as points in a plane"
        @click=${onClick} @pointermove=${(event: PointerEvent) => event.buttons || this.#pointAt(this.#entityAt(event))} @pointerleave=${() => this.#pointAt(undefined)}>
        <g pointer-events="none">${plane && piece && this.#surface.width > 0 ? this.#overlay(plane, piece) : nothing}</g>
      </svg>
      <div class="zoom">
        <button type="button" class="button" aria-label="Zoom in" @click=${zoomBy(2)}>+</button>
        <button type="button" class="button" aria-label="Zoom out" ?disabled=${this.#transform === zoomIdentity} @click=${zoomBy(0.5)}>−</button>
      </div>`;
  }
}

customElements.define("triplelab-embedding-view", EmbeddingView);
