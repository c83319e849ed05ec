import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import type { Fact } from "triplelab";
import { relationSwatch } from "../drawing/relations.js";
import { score } from "../format.js";
import { sharedLab } from "../lab.js";
import { factText, problemOf, switchOf, typedIn } from "../parts.js";
import "../rules/rule-reports.js";
import { card, logic, shared } from "../styles.js";
import "./fact-grid.js";
import { type Geometry, geometries, type Vectors } from "./geometries.js";
import "./sandbox-plane.js";

/** Vectors set by hand in two dimensions, with the scores and rules that follow from them. */
export class Sandbox extends LitElement {
  static override properties = {
    geometry: { state: true },
    vectors: { state: true },
    rules: { state: true },
    tolerance: { state: true },
    fact: { state: true },
  };
  declare geometry: Geometry;
  declare vectors: Vectors;
  declare rules: string;
  declare tolerance: number;
  declare fact: Fact;

  /** What the user made of each model. */
  readonly #drafts = new Map<Geometry, object>();
  readonly #sketch = new Task(this, {
    args: () => [this.geometry, this.vectors, this.rules, this.tolerance] as const,
    task: async ([{ model, dimension }, vectors, rules, tolerance]) => {
      const lab = await sharedLab();
      const options = { model, dimension, ...vectors, threshold: -tolerance };
      // A rule that is half typed should not take the scores away.
      return lab.sketch({ ...options, rules }).then(
        (sketch) => ({ ...sketch, problem: undefined }),
        async (problem: Error) => ({ ...(await lab.sketch(options)), problem }),
      );
    },
  });

  static override styles = [
    shared,
    card,
    logic,
    css`
      .columns { display: grid; grid-template-columns: minmax(0, 480px) minmax(0, 1fr); gap: 14px 32px; }
      .columns > div { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 8px; }
      .under { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 14px; }
      .under label { display: flex; align-items: center; gap: 8px; margin-left: auto; }
      input[type="range"] { width: 120px; height: 24px; padding: 0; border: 0; accent-color: var(--accent); }
      @media (max-width: 900px) { .columns { grid-template-columns: minmax(0, 1fr); } triplelab-sandbox-plane { max-width: 480px; } }
    `,
  ];

  constructor() {
    super();
    this.#open(geometries[0]);
  }

  #open(geometry: Geometry) {
    const { vectors, rules, tolerance, fact } = this;
    this.#drafts.set(this.geometry, { vectors, rules, tolerance, fact });
    const fresh = {
      vectors: structuredClone(geometry.start),
      rules: geometry.rules,
      tolerance: 0.6,
      fact: { head: "ann", relation: "r", tail: "bob" },
    };
    Object.assign(this, { geometry }, this.#drafts.get(geometry) ?? fresh);
  }

  override render() {
    const { geometry, vectors, tolerance, fact } = this;
    const { value: sketch, error } = this.#sketch;
    const { marks, handles } = geometry.draw(vectors, fact, tolerance);
    const cells = sketch?.facts.map((one) => ({
      ...one,
      text: `${one.accepted ? "✓ " : ""}${score(one.score)}`,
      meaning: `${score(one.score)}, ${one.accepted ? "accepted" : "rejected"}`,
      style: `${one.accepted ? "true" : ""} ${factText(one) === factText(fact) ? "chosen" : ""}`,
    }));
    const slider = html`<label class="note number">Tolerance λ = ${tolerance.toFixed(2)}
      <input type="range" min="0.05" max="2" step="0.05" .value=${String(tolerance)} @input=${(event: Event) => Object.assign(this, { tolerance: Number(typedIn(event)) })} /></label>`;
    return html`<div class="heading"><h2>Sandbox</h2><span class="aside">set the vectors by hand</span>
        ${switchOf(
          "Model",
          geometries.map((one) => [one, one.title] as const),
          geometry,
          (one) => this.#open(one),
        )}</div>
      <p>${geometry.help}</p>
      <div class="columns">
        <div>
          <triplelab-sandbox-plane .marks=${marks} .handles=${handles} @triplelab-moved=${() => Object.assign(this, { vectors: { ...vectors } })}></triplelab-sandbox-plane>
          <div class="under">${Object.keys(vectors.relations).map((label, i) => html`<span>${relationSwatch(i)} ${label}</span>`)}
            <button type="button" class="button small" @click=${() => Object.assign(this, { vectors: structuredClone(geometry.start) })}>Reset</button>
            ${geometry.hasTolerance ? slider : nothing}</div>
        </div>
        <div>
          <h3>Scores <span class="note">✓ is accepted. Pick a fact to draw it.</span></h3>
          ${cells && html`<triplelab-fact-grid .cells=${cells} @triplelab-fact=${({ detail }: CustomEvent<Fact>) => Object.assign(this, { fact: detail })}></triplelab-fact-grid>`}
          <h3>Rules <span class="note">checked on the accepted facts of these three entities</span></h3>
          <textarea class="code" rows="2" aria-label="Rules to check" autocapitalize="off" spellcheck="false" .value=${this.rules}
            @input=${(event: Event) => Object.assign(this, { rules: typedIn(event) })}></textarea>
          ${error || sketch?.problem ? problemOf(error ?? sketch?.problem) : sketch && html`<triplelab-rule-reports closedWorld .reports=${sketch.rules}></triplelab-rule-reports>`}
        </div>
      </div>`;
  }
}

customElements.define("triplelab-sandbox", Sandbox);
