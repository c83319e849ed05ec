import { css, html, LitElement, type PropertyValues } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { type Embedding, type Prediction, type Side, TriplelabError } from "triplelab";
import { score } from "../format.js";
import { entityName, entityTyped, fullName, relationName } from "../names.js";
import { entityButton, partTag } from "../parts.js";
import { announce, type Selection } from "../selection.js";
import { card, shared } from "../styles.js";

const answersShown = 8;
const suggestionsShown = 30;

/** Asks the model to complete a fact. The question follows the selection. */
export class PredictionCard extends LitElement {
  static override properties = {
    model: {},
    moment: {},
    selected: {},
    lit: {},
    typed: { state: true },
    relation: { state: true },
    side: { state: true },
    onlyNew: { state: true },
    outcome: { state: true },
  };
  declare model: Embedding;
  /** Any value that changes whenever the parameters do. */
  declare moment: unknown;
  declare selected: Selection;
  declare lit: Selection;
  declare typed: string;
  declare relation: string;
  declare side: Side;
  declare onlyNew: boolean;
  declare outcome: Prediction[] | string;

  #questions = 0;
  #entity = "";

  static override styles = [
    shared,
    card,
    css`
      form { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 6px 8px; }
      label { display: grid; gap: 2px; }
      label :is(input, select) { color: var(--ink); font-size: 14px; }
      .choices { display: flex; grid-column: 1 / -1; align-items: center; justify-content: space-between; gap: 8px; }
      .choices label { display: flex; align-items: center; gap: 6px; }
      .choices button { height: 28px; font-size: 12.5px; }
      .answers { flex: 1; min-height: ${answersShown * 30}px; }
      li { display: flex; align-items: center; gap: 8px; height: 30px; border-top: 1px solid var(--well); }
      .rank { flex: none; min-width: 22px; }
      .score { margin-left: auto; }
    `,
  ];

  constructor() {
    super();
    Object.assign(this, { typed: "", relation: "", side: "tail", onlyNew: false, outcome: [] });
  }

  override willUpdate(changed: PropertyValues) {
    const { graph } = this.model;
    const { relations } = graph;
    const before: Selection = changed.get("selected") ?? {};
    if (changed.has("selected")) {
      const { entity = "", relation } = this.selected;
      const name = entityName(graph, entity);
      if (entity !== before.entity) this.typed = entityTyped(graph, name) === entity ? name : fullName(graph, entity);
      if (relation) this.relation = relation;
    }
    if (changed.has("typed") || changed.has("model"))
      this.#entity = entityTyped(graph, this.typed.trim()) ?? this.typed.trim();
    if (!relations.includes(this.relation)) this.relation = relations[0] ?? "";
    if (["model", "moment", "typed", "relation", "side", "onlyNew"].some((name) => changed.has(name))) void this.#ask();
  }

  async #ask() {
    const question = ++this.#questions;
    const entity = this.#entity;
    const query = { relation: this.relation, top: answersShown, skipTrainingFacts: this.onlyNew };
    const outcome = entity
      ? await this.model
          .predict(this.side === "tail" ? { ...query, head: entity } : { ...query, tail: entity })
          .catch((error) => (error instanceof TriplelabError && error.code === "disposed" ? [] : error.message))
      : "Type an entity, or pick one in the graph.";
    if (question === this.#questions) this.outcome = outcome;
  }

  #suggestions(): string[] {
    const typed = this.typed.trim().toLowerCase();
    const found: string[] = [];
    for (const entity of this.model.graph.entities) {
      const shown = fullName(this.model.graph, entity);
      if (shown.toLowerCase().includes(typed) && found.push(shown) === suggestionsShown) break;
    }
    return found;
  }

  #type = ({ target }: Event) => {
    this.typed = (target as HTMLInputElement).value;
    const entity = entityTyped(this.model.graph, this.typed);
    if (entity) announce(this, "select", { entity });
  };

  #answers() {
    if (typeof this.outcome === "string") return html`<p class="answers note" role="status">${this.outcome}</p>`;
    return html`<ol class="answers">
      ${this.outcome.map(
        (answer) => html`<li>
          <span class="rank number note">#${answer.rank}</span>${entityButton(this.model.graph, answer.entity, this.lit.entity)}${partTag(answer.part)}
          <span class="score number note">${score(answer.score)}</span>
        </li>`,
      )}
    </ol>`;
  }

  override render() {
    const asksTail = this.side === "tail";
    return html`<div class="heading"><h2>Predict</h2><span class="aside">the most likely ${this.side}s, with their scores</span></div>
      <form @submit=${(event: Event) => event.preventDefault()}>
        <label class="note">${asksTail ? "Head" : "Tail"}
          <input list="entities" autocomplete="off" spellcheck="false" .value=${live(this.typed)} @input=${this.#type} />
        </label>
        <datalist id="entities">${guard([this.typed, this.model], () => this.#suggestions().map((entity) => html`<option value=${entity}></option>`))}</datalist>
        <label class="note">Relation
          <select @change=${({ target }: Event) => Object.assign(this, { relation: (target as HTMLSelectElement).value })}>
            ${this.model.graph.relations.map((relation) => html`<option value=${relation} .selected=${relation === this.relation}>${relationName(this.model.graph, relation)}</option>`)}
          </select>
        </label>
        <div class="choices">
          <label class="note"><input type="checkbox" .checked=${this.onlyNew} @change=${() => Object.assign(this, { onlyNew: !this.onlyNew })} />Hide trained facts</label>
          <button type="button" class="button" @click=${() => Object.assign(this, { side: asksTail ? "head" : "tail" })}>Ask for ${asksTail ? "heads" : "tails"}</button>
        </div>
      </form>
      ${this.#answers()}`;
  }
}

customElements.define("triplelab-prediction-card", PredictionCard);
