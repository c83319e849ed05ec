import { css, html, LitElement } from "lit";

// These read on a light and on a dark ground, so the strip need not follow the colour scheme.
export const heatColours = { positive: [47, 128, 220], negative: [230, 105, 30] };

/** A vector as a row of cells. A negative number's cell is orange, and hangs lower. */
export class HeatStrip extends LitElement {
  static override properties = { values: {}, limit: {} };
  declare values: Float32Array;
  /** The size that gets the full colour. */
  declare limit: number;

  static override styles = css`
    :host { display: block; min-width: 0; }
    canvas { display: block; width: 100%; height: 16px; border-radius: 2px; background: var(--well); image-rendering: pixelated; }
  `;

  override updated() {
    const { values, limit } = this;
    const canvas = this.renderRoot.querySelector("canvas") as HTMLCanvasElement;
    const rows = 4;
    const image = new ImageData(values.length, rows);
    for (const [i, value] of values.entries()) {
      // The root keeps small messages visible beside their sum.
      const pixel = [
        ...heatColours[value < 0 ? "negative" : "positive"],
        255 * Math.sqrt(Math.abs(value) / (limit || 1)),
      ];
      for (let row = 0; row < rows - 1; row++)
        image.data.set(pixel, 4 * ((value < 0 ? row + 1 : row) * values.length + i));
    }
    if (canvas.width !== values.length || canvas.height !== rows)
      Object.assign(canvas, { width: values.length, height: rows });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  override render() {
    return html`<canvas aria-hidden="true"></canvas>`;
  }
}

customElements.define("triplelab-heat-strip", HeatStrip);
