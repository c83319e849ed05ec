import { css, html, LitElement, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { clamp, type Point, textWidth } from "../drawing/geometry.js";
import { placeLabels } from "../drawing/labels.js";
import { relationColour } from "../drawing/relations.js";
import { Surface } from "../drawing/surface.js";
import { shortened } from "../format.js";
import { shared } from "../styles.js";
import type { Drawing, DrawnEdge, DrawnNode } from "./drawing.js";
import { drawEdge, edgeColour } from "./edge-styles.js";
import { ask } from "./events.js";
import { placesFor } from "./layout.js";
import { drawMark, wrongBadge } from "./marks.js";

const mostNames = 14;
const keySteps: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Draws nodes and edges by their roles. Arrow keys move among the nodes, and Enter selects one. */
export class Picture extends LitElement {
  static override properties = { drawing: {}, height: {}, selected: {}, pointed: {}, keepsShape: {}, thumbnail: {} };
  declare drawing: Drawing;
  declare height: number;
  declare selected: string | undefined;
  declare pointed: string | undefined;
  declare keepsShape: boolean | undefined;
  /** Small, and not to be operated. */
  declare thumbnail: boolean | undefined;

  readonly #surface = new Surface(this);
  #places = new Map<string, Point>();
  #placedFor: unknown[] = [];
  #radius = 0;
  #namesFitInside = false;
  #hadFocus = false;

  static override styles = [
    shared,
    css`
      svg { display: block; overflow: visible; }
      text { fill: var(--ink); font-weight: 560; text-anchor: middle; dominant-baseline: central; pointer-events: none; }
      .node { cursor: pointer; outline: none; }
      .plain { fill: var(--card); stroke: var(--faint); stroke-width: 1.2; }
      .absent text { fill: var(--muted); }
      .absent .plain { stroke-dasharray: 2 3; }
      .hidden { opacity: 0.6; }
      .halo { fill: var(--accent); }
      .ring { fill: none; stroke: none; stroke-width: 2.5; }
      .selected .ring { stroke: var(--accent); }
      .pointed .ring, .node:focus-visible .ring { stroke: var(--ink); }
      .name, .hop { paint-order: stroke; stroke: var(--card); stroke-width: 3px; stroke-linejoin: round; font-size: 11.5px; }
      .hop { fill: var(--accent); font-size: 10px; font-weight: 700; }
      .atom circle { fill: var(--card); }
      .atom text { font-size: 9px; font-weight: 650; }
    `,
  ];

  override willUpdate() {
    const { piece } = this.drawing;
    const size = { width: this.#surface.width, height: this.height };
    this.#hadFocus = Boolean(this.shadowRoot?.activeElement);
    const key = [piece, size.width, size.height];
    if (size.width === 0 || key.every((part, i) => part === this.#placedFor[i])) return;
    this.#placedFor = key;
    const longest = Math.max(...this.drawing.nodes.map(({ text }) => text.length));
    const roomEach = Math.sqrt((size.width * size.height) / piece.nodes.length);
    this.#radius = this.thumbnail ? 3.5 : clamp(roomEach / (this.keepsShape ? 7.5 : 6), 5, longest === 4 ? 15 : 12);
    this.#namesFitInside = this.#radius >= Math.max(7.5, 3.4 * longest);
    this.#places = placesFor(piece, size, this.#radius, Boolean(this.keepsShape));
  }

  // A new neighbourhood moves the focused node in the document, which drops the focus.
  override updated() {
    if (this.#hadFocus && !this.shadowRoot?.activeElement)
      this.renderRoot.querySelector<SVGElement>(".selected")?.focus();
  }

  #at = (node: string): Point => this.#places.get(node) ?? { x: 0, y: 0 };

  #edge({ ends, role, title, mark, wrong, carries }: DrawnEdge) {
    const [from, to, radius] = [this.#at(ends[0]), this.#at(ends[1]), this.#radius];
    const isLoop = ends[0] === ends[1];
    // Negatives join distant nodes, and bow so as not to seem to end at the nodes on their way.
    const bow = role === "negative" ? 0.07 : 0;
    const aside = { x: (from.y - to.y) * bow, y: (to.x - from.x) * bow - (isLoop ? 2.5 * radius : 0) };
    const path = isLoop
      ? `M${from.x} ${from.y}c${[-3, -3.4, 3, -3.4, 0, 0].map((step) => step * radius).join(" ")}`
      : `M${from.x} ${from.y}Q${(from.x + to.x) / 2 + 2 * aside.x} ${(from.y + to.y) / 2 + 2 * aside.y} ${to.x} ${to.y}`;
    const colour = mark ? relationColour(mark.index) : carries ? "var(--muted)" : edgeColour(role);
    // Short of the middle in a directed graph, so that the marks of an edge and of its reverse stand apart.
    const along = this.drawing.directed ? 0.42 : 0.5;
    const middle = `translate(${from.x + (to.x - from.x) * along + aside.x} ${from.y + (to.y - from.y) * along + aside.y})`;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg`<g class="edge"><title>${title}</title>${drawEdge(path, role, colour)}
      ${this.drawing.directed && !isLoop ? svg`<path d="M${-radius} 0l-8-3.5v7z" fill=${colour} transform="translate(${to.x} ${to.y}) rotate(${degrees})" />` : nothing}
      ${mark ? svg`<g transform=${middle}>${drawMark(mark, wrong ? 6.5 : 3.5)}</g>` : nothing}
      ${wrong ? svg`<g transform="${middle} scale(0.85)">${wrongBadge}</g>` : nothing}
    </g>`;
  }

  #onKey(event: KeyboardEvent, node: string) {
    const step = keySteps[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return ask(this, "look", { node });
    const all = [...this.renderRoot.querySelectorAll<SVGElement>(".node")];
    all.at((all.indexOf(event.currentTarget as SVGElement) + step) % all.length)?.focus();
  }

  #node({ node, text, title, mark, wrong, absent, hop }: DrawnNode) {
    const { x, y } = this.#at(node);
    const radius = this.#radius;
    const selected = node === this.selected;
    const corner = radius * 0.7 + 3;
    return svg`<g class="node ${selected ? "selected" : ""} ${absent ? "absent" : ""} ${node === this.pointed ? "pointed" : ""}"
      data-node=${node} data-hop=${hop ?? nothing} transform="translate(${x} ${y})" role="button" aria-pressed=${selected} tabindex=${selected ? 0 : -1}
      @click=${() => ask(this, "look", { node })} @keydown=${(event: KeyboardEvent) => this.#onKey(event, node)}
      @pointerenter=${() => ask(this, "point", { node })} @pointerleave=${() => ask(this, "point", {})}>
      <title>${title}</title>
      <circle class="halo" r=${radius * 1.3 + 3} opacity=${hop === undefined ? 0 : Math.max(0.08, 0.34 - 0.11 * hop)} />
      <circle class="ring" r=${radius * 1.3 + 3} />
      ${mark ? drawMark(mark, radius) : svg`<circle class="plain" r=${radius} />`}
      ${this.#namesFitInside ? svg`<text font-size=${Math.min(11, radius + 1)} aria-hidden="true">${text}</text>` : nothing}
      ${hop ? svg`<text class="hop" x=${-corner - 2} y=${-corner - 2} aria-hidden="true">${hop}</text>` : nothing}
      ${wrong ? svg`<g class="wrong" transform="translate(${corner} ${-corner}) scale(${Math.min(1, radius / 8)})">${wrongBadge}</g>` : nothing}
    </g>`;
  }

  /** Names that do not fit inside their nodes, for the nodes of most interest. */
  #names() {
    const rank = ({ node, hop }: DrawnNode) => (node === this.pointed ? -1 : node === this.selected ? 0 : (hop ?? 2));
    const named = this.drawing.nodes
      .filter((one) => rank(one) <= 1 || this.drawing.nodes.length <= mostNames)
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, mostNames)
      .map(({ node, text }) => ({ ...this.#at(node), text: shortened(text, 16) }));
    const font = this.#surface.font(11.5, 560);
    const area = { width: this.#surface.width, height: this.height };
    return placeLabels(named, area, (text) => textWidth(text, font), this.#radius * 1.3 + 6).map(
      ({ x, y, text }) => svg`<text class="name" x=${x} y=${y} aria-hidden="true">${text}</text>`,
    );
  }

  // As in a skeletal formula, carbon goes without its letter.
  #miniature({ nodes, edges }: Drawing) {
    const path = edges.map(
      ({ ends }) =>
        `M${ends
          .map(this.#at)
          .map(({ x, y }) => `${x} ${y}`)
          .join("L")}`,
    );
    const dot = ({ node, text }: DrawnNode) => {
      const { x, y } = this.#at(node);
      if (text === node || text === "C" || text.length > 2)
        return svg`<circle cx=${x} cy=${y} r="1.8" fill="var(--muted)" />`;
      return svg`<g class="atom" transform="translate(${x} ${y})"><circle r="5" /><text>${text}</text></g>`;
    };
    return [drawEdge(path.join(""), "message"), nodes.map(dot)];
  }

  override render() {
    const { drawing, height } = this;
    const isPlaced = this.#placedFor[0] === drawing.piece;
    if (this.thumbnail)
      return html`<svg width="100%" height=${height} aria-hidden="true">${isPlaced ? this.#miniature(drawing) : nothing}</svg>`;
    const draw = () => [
      guard([drawing, this.#places], () => drawing.edges.map((edge) => this.#edge(edge))),
      repeat(
        drawing.nodes,
        ({ node }) => node,
        (node) => this.#node(node),
      ),
      this.#namesFitInside ? nothing : this.#names(),
    ];
    return html`<svg width="100%" height=${height} role="group" aria-label="The graph. Arrow keys move among its nodes, and Enter selects one.">
      ${isPlaced ? draw() : nothing}
    </svg>`;
  }
}

customElements.define("triplelab-gnn-picture", Picture);
