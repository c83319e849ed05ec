import { css, html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { catalogue, type EmbeddingOptions, models } from "triplelab";
import type { Experiment } from "../experiment.js";
import { count, words } from "../format.js";
import { scoreHelp, typedIn } from "../parts.js";
import { fromCatalogue } from "../sources.js";
import { card, logic, shared } from "../styles.js";
import "./open-dialog.js";
import "./save-menu.js";
import { withChoice } from "./settings-form.js";

const icon = (path: string) => html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
const icons = {
  play: icon("M9 6.5v11l9-5.5z"),
  pause: icon("M7.5 6.5h2.5v11H7.5zM14 6.5h2.5v11H14z"),
  step: icon("M7 7v10l7.5-5zM17.5 7v10"),
  reset: html`<svg viewBox="0 0 24 24" aria-hidden="true"><path fill="none" d="M6.2 9.5A6.5 6.5 0 1 1 5.8 13M5.5 5v4.8h4.8" /></svg>`,
};

/** Play, step and reset, and the choice of data, model and settings. */
export class Controls extends LitElement {
  // The experiment changes in place, so every assignment counts as news.
  static override properties = { experiment: { hasChanged: () => true }, unfolded: { state: true } };
  declare experiment: Experiment;
  declare unfolded: boolean | undefined;

  static override styles = [
    shared,
    card,
    logic,
    css`
      :host { gap: 14px; padding-block: 12px; }
      .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 10px 28px; }
      .transport { display: flex; align-items: center; gap: 6px; }
      .transport button { display: grid; place-items: center; width: 38px; height: 38px; border-radius: 50%; }
      .transport button:hover:enabled { background: var(--well); }
      .transport #play { width: 50px; height: 50px; background: var(--accent); color: var(--on-accent); }
      .transport #play:hover:enabled { filter: brightness(1.1); }
      svg { width: 24px; fill: currentColor; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
      #play svg { width: 30px; }
      .field { display: grid; gap: 2px; min-width: 0; margin: 0; padding: 0; border: 0; }
      .counters { display: flex; gap: 18px; }
      .counters .field { min-width: 46px; }
      .counters .number { font-size: 20px; font-weight: 600; line-height: 34px; }
      select { width: 170px; }
      .actions { display: flex; align-self: end; gap: 8px; margin-left: auto; }
      #settings[aria-expanded="true"] { background: var(--accent-wash); }
      triplelab-settings-form { padding-top: 14px; border-top: 1px solid var(--line); }
      @media (max-width: 640px) {
        .bar { gap: 8px 12px; }
        .counters { flex: 1 1 40%; justify-content: end; }
        .data, .model { flex: 1 1 40%; }
        select { width: 100%; }
        .actions { display: grid; flex: 1 1 100%; grid-template-columns: 6fr 4fr 5fr; }
      }
    `,
  ];

  #foldOnEscape = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    this.unfolded = false;
    this.renderRoot.querySelector<HTMLElement>("#settings")?.focus();
  };

  #datasets(label: string, downloaded: boolean) {
    return html`<optgroup label=${label}>
      ${catalogue
        .filter(({ files }) => files.length > 0 === downloaded)
        .map(
          ({ name, title }) =>
            html`<option value=${name} .selected=${live(name === this.experiment.wanted.source.dataset)}>${title}</option>`,
        )}
    </optgroup>`;
  }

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
    const { activity, frame, model, wanted } = experiment;
    const playing = activity === "playing";
    const stuck = !model || activity === "loading" || activity === "diverged";
    const choose = (chosen: EmbeddingOptions) => experiment.open(wanted.source, chosen);
    return html`<div class="bar">
        <div class="transport">
          <button type="button" id="reset" aria-label="Reset" title="Reset" ?disabled=${!model} @click=${() => experiment.reset()}>${icons.reset}</button>
          <button type="button" id="play" aria-label=${playing ? "Pause" : "Play"} title=${playing ? "Pause" : "Play"} ?disabled=${stuck}
            @click=${() => (playing ? experiment.pause() : experiment.play())}>${playing ? icons.pause : icons.play}</button>
          <button type="button" id="step" aria-label="Step" title="Train on one batch" ?disabled=${stuck} @click=${() => experiment.step()}>${icons.step}</button>
        </div>
        <div class="counters">
          <div class="field"><span class="note">Epoch</span><span id="epoch" class="number">${count(frame?.status.epoch ?? 0)}</span></div>
          <div class="field"><span class="note">Step</span><span id="steps" class="number">${count(frame?.status.step ?? 0)}</span></div>
        </div>
        <label class="field data"><span class="note">Data</span>
          <select id="dataset" @change=${(event: Event) => experiment.open(fromCatalogue(typedIn(event)))}>
            ${wanted.source.dataset ? nothing : html`<option .selected=${live(true)}>${wanted.source.title}</option>`}
            ${this.#datasets("Built in", false)}${this.#datasets("Benchmarks, downloaded from GitHub", true)}
          </select>
        </label>
        <label class="field model"><span class="note">Model</span>
          <select id="model" @change=${(event: Event) => choose(withChoice(experiment.portableOptions, "model", typedIn(event)))}>${this.#models()}</select>
        </label>
        <div class="actions">
          <triplelab-open-dialog .experiment=${experiment}></triplelab-open-dialog>
          <triplelab-save-menu .experiment=${experiment}></triplelab-save-menu>
          <button type="button" id="settings" class="button" aria-expanded=${Boolean(this.unfolded)} ?disabled=${!model}
            @click=${() => Object.assign(this, { unfolded: !this.unfolded })}>Settings</button>
        </div>
      </div>
      ${this.#score()}
      ${
        this.unfolded && model
          ? html`<triplelab-settings-form .options=${model.options} .chosen=${wanted.chosen} @keydown=${this.#foldOnEscape}
              @triplelab-options=${(event: CustomEvent<EmbeddingOptions>) => choose(event.detail)}></triplelab-settings-form>`
          : nothing
      }`;
  }
}

customElements.define("triplelab-controls", Controls);
