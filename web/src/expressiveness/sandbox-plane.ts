import { css, html, LitElement, type SVGTemplateResult, svg } from "lit";
import { clamp, type Point } from "../drawing/geometry.js";
import { shared } from "../styles.js";
import { type Handle, onScreen, scale } from "./geometries.js";

const extent = 5;
// With room for a ring or a label.
const within = (value: number) => clamp(value, 0.6 - extent, extent - 0.6);
const keySteps: Record<string, Point | undefined> = {
  ArrowLeft: { x: -0.1, y: 0 },
  ArrowRight: { x: 0.1, y: 0 },
  ArrowUp: { x: 0, y: 0.1 },
  ArrowDown: { x: 0, y: -0.1 },
};

/** A plane with handles that follow the pointer or the arrow keys. Sends `triplelab-moved` after each move. */
export class SandboxPlane extends LitElement {
  static override properties = { marks: {}, handles: {} };
  declare marks: SVGTemplateResult;
  declare handles: Handle[];

  static override styles = [
    shared,
    css`
      svg { display: block; border: 1px solid var(--line); border-radius: 10px; user-select: none; }
      .grid { stroke: var(--well); }
      .axes { stroke: var(--line); stroke-width: 1.5; }
      .region { fill-opacity: 0.12; }
      .bump { stroke: var(--muted); stroke-width: 1.5; stroke-dasharray: 3 3; }
      text { fill: var(--ink); font-size: 14px; font-weight: 560; paint-order: stroke; stroke: var(--card); stroke-width: 3; pointer-events: none; }
      text.small { fill: var(--muted); font-size: 12px; font-weight: 450; }
      .handle { cursor: grab; outline: none; touch-action: none; }
      .grip { fill: transparent; }
      .handle:is(:hover, :focus-visible) .grip { fill: var(--accent); fill-opacity: 0.2; }
      .handle:focus-visible .grip { stroke: var(--accent); }
    `,
  ];

  #move(handle: Handle, { x, y }: Point) {
    handle.moveTo({ x: within(x), y: within(y) });
    this.dispatchEvent(new CustomEvent("triplelab-moved"));
  }

  #handle(handle: Handle) {
    const { name, at, label, colour } = handle;
    const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
      const element = currentTarget as SVGGElement;
      if (!element.hasPointerCapture(pointerId)) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        element.ownerSVGElement?.getScreenCTM()?.inverse(),
      );
      this.#move(handle, { x: x / scale, y: -y / scale });
    };
    const nudge = (event: KeyboardEvent) => {
      const step = keySteps[event.key];
      if (!step) return;
      event.preventDefault();
      this.#move(handle, { x: at.x + step.x, y: at.y + step.y });
    };
    // A handle that the vectors put outside the plane waits at its edge.
    const { x, y } = onScreen({ x: within(at.x), y: within(at.y) });
    return svg`<g class="handle" transform="translate(${x} ${y})" role="button" tabindex="0" data-handle=${name} aria-label="${name}; move it with the arrow keys"
      @pointerdown=${({ currentTarget, pointerId }: PointerEvent) => (currentTarget as Element).setPointerCapture(pointerId)} @pointermove=${drag} @keydown=${nudge}>
      <title>${name}</title><circle class="grip" r=${label ? 11 : 17} />
      ${label ? svg`<circle r="6" fill="var(--ink)" /><text y="-13" text-anchor="middle">${label}</text>` : svg`<circle r="7.5" fill="none" stroke=${colour} stroke-width="2.5" />`}
    </g>`;
  }

  override render() {
    const edge = extent * scale;
    const lines = Array.from({ length: 2 * extent - 1 }, (_, i) => (i + 1) * scale - edge).map(
      (at) => `M${at} ${-edge}V${edge}M${-edge} ${at}H${edge}`,
    );
    return html`<svg viewBox="${-edge} ${-edge} ${2 * edge} ${2 * edge}" role="group" aria-label="The plane of vectors">
      <path class="grid" d=${lines.join("")} /><path class="axes" d=${lines[extent - 1] ?? ""} />${this.marks}${this.handles.map((handle) => this.#handle(handle))}
    </svg>`;
  }
}

customElements.define("triplelab-sandbox-plane", SandboxPlane);
