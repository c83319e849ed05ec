import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { type Embedding, type ModelParameters, models, type Neighbourhood, type Projection } from "triplelab";
import { complexPlane, type Plane, projectedPlane } from "../drawing/plane.js";
import { percent } from "../format.js";
import type { Selection } from "../selection.js";
import { card, shared } from "../styles.js";
import "./embedding-view.js";

const mostPlanesOffered = 16;

/** The embedding view, with the choice of what to plot and a caption that says what it is. */
export class EmbeddingCard extends LitElement {
  static override properties = {
    model: {},
    projection: {},
    piece: {},
    lit: {},
    coordinate: { state: true },
    parameters: { state: true },
  };
  declare model: Embedding;
  declare projection: Projection;
  declare piece: Neighbourhood | undefined;
  declare lit: Selection;
  /** The complex coordinate on show, or none for the projection. */
  declare coordinate: number | undefined;
  declare parameters: ModelParameters | undefined;

  #plane: Plane | undefined;

  static override styles = [
    shared,
    card,
    css`.formula { color: var(--ink); font: 15px "STIX Two Text", Cambria, Charter, "DejaVu Serif", serif; white-space: normal; flex-basis: auto; } select { height: 28px; padding: 0 6px; font-size: 12.5px; }`,
  ];

  get #realNumbers(): number {
    return this.projection.axes.length / this.projection.components;
  }

  get #complexCoordinates(): number {
    const { model, dimension = 0 } = this.model.options;
    return model === "rotate" || model === "complex" ? dimension : 0;
  }

  override willUpdate(changed: PropertyValues) {
    if (changed.has("model")) this.parameters = undefined;
    if (this.coordinate !== undefined && this.coordinate >= this.#complexCoordinates) this.coordinate = undefined;
    if (["projection", "coordinate", "parameters"].some((name) => changed.has(name))) {
      const { coordinate, parameters } = this;
      this.#plane =
        coordinate !== undefined && parameters ? complexPlane(parameters, coordinate) : projectedPlane(this.projection);
    }
    if (this.coordinate === undefined || !(changed.has("projection") || changed.has("coordinate"))) return;
    const { model } = this;
    model.parameters().then(
      (parameters) => {
        if (model === this.model) this.parameters = parameters;
      },
      () => {}, // The model was replaced meanwhile.
    );
  }

  #caption(plane: Plane | undefined) {
    if (this.coordinate !== undefined) {
      return html`One of ${this.#complexCoordinates} complex coordinates, exactly as it is stored.
        ${plane?.turn ? "Thick arcs show where each relation turns the head." : nothing}`;
    }
    const kept = this.projection.explained.reduce((sum, part) => sum + part);
    return html`A projection (PCA) from ${this.#realNumbers} real ${this.#realNumbers === 1 ? "dimension" : "dimensions"}, which keeps
      <span class="number">${percent(kept)}</span> of the variance. ${plane?.step ? "Thick arrows show head + relation." : nothing}`;
  }

  #planeChoice() {
    if (this.#complexCoordinates === 0) return nothing;
    const choose = ({ target }: Event) => {
      const { selectedIndex } = target as HTMLSelectElement;
      this.coordinate = selectedIndex > 0 ? selectedIndex - 1 : undefined;
    };
    return html`<select aria-label="What to plot" @change=${choose}>
      <option ?selected=${this.coordinate === undefined}>Projection</option>
      ${Array.from({ length: Math.min(this.#complexCoordinates, mostPlanesOffered) }, (_, i) => html`<option ?selected=${i === this.coordinate}>Complex plane ${i + 1}</option>`)}
    </select>`;
  }

  override render() {
    const plane = this.#plane;
    const type = models.find(({ name }) => name === this.model.options.model);
    return html`<div class="heading"><h2>Embedding</h2><span class="aside formula" title="The score of a fact">${type?.formula ?? this.model.options.score}</span>${this.#planeChoice()}</div>
      <triplelab-embedding-view .graph=${this.model.graph} .plane=${plane} .piece=${this.piece} .lit=${this.lit}></triplelab-embedding-view>
      <p>${type?.idea ?? "Your own score, which the engine differentiates for you."}</p>
      <p class="note">${this.#caption(plane)}</p>`;
  }
}

customElements.define("triplelab-embedding-card", EmbeddingCard);
