import { html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { catalogue, type EmbeddingOptions, models, optionSpecs } from "triplelab";
import type { Experiment } from "../experiment.js";
import { count, words } from "../format.js";
import { scoreHelp, typedIn } from "../parts.js";
import { fromCatalogue, ownFacts } from "../sources.js";
import { card, logic, shared } from "../styles.js";
import "./open-dialog.js";
import "./save-menu.js";
import "./settings-form.js";
import { withChoice } from "../options.js";
import { barStyles, datasetGroups, transportOf } from "./transport.js";

/** Play, step and reset, and the choice of data, model and settings. */
export class Controls extends LitElement {
  // The experiment changes in place, so every assignment counts as news.
  static override properties = { experiment: { hasChanged: () => true }, unfolded: { state: true } };
  declare experiment: Experiment;
  declare unfolded: boolean | undefined;

  static override styles = [shared, card, logic, barStyles];

  #foldOnEscape = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    this.unfolded = false;
    this.renderRoot.querySelector<HTMLElement>("#settings")?.focus();
  };

  #models() {
    const { model } = this.experiment.wanted.chosen;
    const groups = [...new Set(models.map(({ family }) => family))].map(
      (family) => html`<optgroup label=${words(family)}>
        ${models
          .filter((type) => type.family === family)
          .map(({ name, title }) => html`<option value=${name} .selected=${live(name === model)}>${title}</option>`)}
      </optgroup>`,
    );
    return html`${groups}<option value="custom" .selected=${live(model === "custom")}>Your own score…</option>`;
  }

  // What was typed stays in the box if the engine refuses it.
  #score() {
    const { wanted, model } = this.experiment;
    if (model?.options.model !== "custom") return nothing;
    const change = (event: Event) =>
      this.experiment.open(wanted.source, withChoice(wanted.chosen, "score", typedIn(event)));
    return html`<label class="field"><span class="note">Score of head h, relation r and tail t. Press Enter to use it.</span>
      <input id="score" class="code" autocomplete="off" autocapitalize="off" spellcheck="false" .value=${model.options.score ?? ""} @change=${change} />
      <span class="note">${scoreHelp}</span>
    </label>`;
  }

  override render() {
    const { experiment } = this;
    const { frame, model, wanted } = experiment;
    const choose = (chosen: EmbeddingOptions) => experiment.open(wanted.source, chosen);
    return html`<div class="bar">
        ${transportOf(experiment, "Train on one batch")}
        <div class="counters">
          <div class="field"><span class="note">Epoch</span><span id="epoch" class="number">${count(frame?.status.epoch ?? 0)}</span></div>
          <div class="field"><span class="note">Step</span><span id="steps" class="number">${count(frame?.status.step ?? 0)}</span></div>
        </div>
        <label class="field data"><span class="note">Data</span>
          <select id="dataset" @change=${(event: Event) => experiment.open(fromCatalogue(typedIn(event)))}>
            ${wanted.source.dataset ? nothing : html`<option .selected=${live(true)}>${wanted.source.title}</option>`}
            ${datasetGroups(catalogue, wanted.source.dataset)}
          </select>
        </label>
        <label class="field model"><span class="note">Model</span>
          <select id="model" @change=${(event: Event) => choose(withChoice(experiment.portableOptions, "model", typedIn(event)))}>${this.#models()}</select>
        </label>
        <div class="actions">
          <triplelab-open-dialog .experiment=${experiment} .reader=${ownFacts}></triplelab-open-dialog>
          <triplelab-save-menu .experiment=${experiment}></triplelab-save-menu>
          <button type="button" id="settings" class="button" aria-expanded=${Boolean(this.unfolded)} ?disabled=${!model}
            @click=${() => Object.assign(this, { unfolded: !this.unfolded })}>Settings</button>
        </div>
      </div>
      ${this.#score()}
      ${
        this.unfolded && model
          ? html`<triplelab-settings-form .specs=${optionSpecs.embedding} .elsewhere=${["model", "score"]} .options=${model.options} .chosen=${wanted.chosen} @keydown=${this.#foldOnEscape}
              @triplelab-options=${(event: CustomEvent<EmbeddingOptions>) => choose(event.detail)}></triplelab-settings-form>`
          : nothing
      }`;
  }
}

customElements.define("triplelab-controls", Controls);
