import { css, html, LitElement, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { count, counted } from "../format.js";
import { logic, shared } from "../styles.js";
import { plainDrawing } from "./drawing.js";
import { ask } from "./events.js";
import type { Frame } from "./frame.js";
import "./picture.js";
import { tilesAPage, wholePiece } from "./piece.js";
import { keyOf, type Scene } from "./scene.js";
import { graphTitle, isWrong, labelText } from "./words.js";

/** A page of a stage's graphs, with their labels and predictions if they are what is predicted. */
export class Gallery extends LitElement {
  static override properties = { scene: {}, frame: {}, predicted: {} };
  declare scene: Scene;
  declare frame: Frame;
  declare predicted: boolean;

  static override styles = [
    shared,
    logic,
    css`
      ul { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 6px; }
      .tile { display: grid; grid-template-columns: minmax(0, 1fr); width: 100%; padding: 5px 8px; border: 1px solid var(--line); border-radius: 10px; font-size: 12px; text-align: left; }
      .tile:hover { border-color: var(--faint); }
      .tile[aria-pressed="true"] { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
      .tile > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .pictures { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; align-items: center; height: 66px; }
      b { font-weight: 600; }
      i { color: var(--muted); font-style: normal; }
      .wrong { color: var(--danger); font-weight: 600; }
      .pages { display: flex; align-items: center; justify-content: end; gap: 6px; margin-top: 6px; }
      @media (max-width: 480px) { ul { grid-template-columns: repeat(2, minmax(0, 1fr)); } }
    `,
  ];

  #thumbnail(graph: string) {
    const piece = wholePiece(this.scene, graph);
    if (!piece?.nodes.length) return html`<i>${counted(this.scene.nodesOf(graph).length, "node")}</i>`;
    return html`<triplelab-gnn-picture .drawing=${plainDrawing(this.scene, piece)} .height=${66} .keepsShape=${true} .thumbnail=${true}></triplelab-gnn-picture>`;
  }

  #tile(graphs: string[]) {
    const { scene, frame } = this;
    const prediction = this.predicted ? frame.predictions.get(keyOf(graphs)) : undefined;
    const open = graphs.indexOf(scene.graphOf(frame.view.node) as string);
    // A second press on a pair opens its other graph.
    const node = scene.nodesOf(graphs[(open + 1) % graphs.length])[0];
    return html`<li><button type="button" class="tile" aria-pressed=${open >= 0} title=${graphs.join(" and ")} ?disabled=${node === undefined} @click=${() => ask(this, "look", { node })}>
      <b>${graphTitle(graphs)}</b>
      <span class="pictures">${guard([scene, graphs], () => graphs.map((graph) => this.#thumbnail(graph)))}</span>
      ${
        prediction
          ? html`<span class="number"><i>true</i> ${labelText(prediction.label)}</span>
            <span class="number ${isWrong(prediction) ? "wrong" : ""}"><i>predicted</i> ${labelText(prediction.predicted)}${isWrong(prediction) ? " ✗" : ""}</span>`
          : nothing
      }
    </button></li>`;
  }

  override render() {
    const { gallery, view } = this.frame;
    const pages = Math.ceil(gallery.total / tilesAPage);
    const turn = (by: number, label: string, sign: string) =>
      html`<button type="button" class="button small" aria-label=${label} @click=${() => ask(this, "look", { galleryPage: (view.galleryPage + by + pages) % pages })}>${sign}</button>`;
    return html`<ul>${gallery.tiles.map((graphs) => this.#tile(graphs))}</ul>
      ${
        pages > 1
          ? html`<div class="pages"><span class="note number">Page ${count(view.galleryPage + 1)} of ${count(pages)}</span>
            ${turn(-1, "Earlier graphs", "←")}${turn(1, "Further graphs", "→")}</div>`
          : nothing
      }`;
  }
}

customElements.define("triplelab-gnn-gallery", Gallery);
