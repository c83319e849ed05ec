import { css, html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { type GeneratorOptions, type GnnOptions, graphCatalogue, optionSpecs } from "triplelab";
import "../elements/open-dialog.js";
import "../elements/settings-form.js";
import { barStyles, datasetGroups, groupOf, transportOf } from "../elements/transport.js";
import { count } from "../format.js";
import { typedIn } from "../parts.js";
import { card, logic, shared } from "../styles.js";
import { afterChoosing, gnnSpecs, type OptionName } from "./choices.js";
import type { GnnExperiment } from "./experiment.js";
import { fieldsFor } from "./option-field.js";
import { generators, ownGraphs, sourceNamed } from "./sources.js";

// The target is not among these, since only the form can name several columns.
const besideTheFigures: OptionName[] = [
  "features",
  "layer",
  "layers",
  "dimension",
  "head",
  "clusters",
  "learningRate",
  "select",
  "split",
  "fold",
  "folds",
  "setting",
  "stratified",
];

/** Play, step and reset, the choice of data and task, and the folded settings. */
export class Toolbar extends LitElement {
  static override properties = { experiment: { hasChanged: () => true }, unfolded: { state: true } };
  declare experiment: GnnExperiment;
  declare unfolded: boolean | undefined;

  static override styles = [
    shared,
    card,
    logic,
    barStyles,
    css`
      .bar { column-gap: 18px; }
      select { width: 156px; }
      .actions .button { white-space: nowrap; }
      h2 { margin-bottom: -8px; }
      @media (max-width: 640px) {
        .bar { column-gap: 8px; }
        .bar > label { flex: 1 1 40%; }
        select { width: 100%; }
        .actions { grid-template-columns: repeat(4, auto); gap: 4px; font-size: 13px; }
        .actions .button { padding: 0 6px; }
      }
    `,
  ];

  // The form knows only the ties between options that the tables state.
  #chooseInForm = ({ detail }: CustomEvent<GnnOptions>) => {
    const { chosen } = this.experiment.wanted;
    const changed = (Object.keys(detail) as OptionName[]).find((name) => detail[name] !== chosen[name]);
    this.experiment.chooseAll(changed ? afterChoosing(detail, changed, detail[changed]) : detail);
  };

  #generatorForm() {
    const { source, chosen } = this.experiment.wanted;
    const { generated, dataset = "" } = source;
    if (!generated) return nothing;
    const specs = optionSpecs.generator.filter(({ needs }) => needs?.values.includes(dataset) ?? true);
    const defaults = Object.fromEntries(specs.map((spec) => [spec.name, spec.default ?? ""]));
    return html`<h2>The generated graph</h2>
      <triplelab-settings-form id="generator" .specs=${specs} .elsewhere=${["generator"]} .options=${{ ...defaults, ...generated }} .chosen=${generated}
        @triplelab-options=${({ detail }: CustomEvent<GeneratorOptions>) => this.experiment.open(sourceNamed(dataset, detail), chosen)}></triplelab-settings-form>`;
  }

  #settings() {
    const { graph, options, wanted } = this.experiment;
    if (!this.unfolded || !graph) return nothing;
    const specs = gnnSpecs.filter(({ name }) => !besideTheFigures.includes(name as OptionName));
    return html`<h2>The network, its training and the split</h2>
      <triplelab-settings-form id="options" .specs=${specs} .elsewhere=${["task", "leak"]} .options=${options} .chosen=${wanted.chosen} @triplelab-options=${this.#chooseInForm}></triplelab-settings-form>
      ${this.#generatorForm()}`;
  }

  override render() {
    const { experiment } = this;
    const { frame, graph, wanted, options } = experiment;
    const isOpen = graph && wanted.source === experiment.source;
    const field = isOpen ? fieldsFor(this, graph, options) : () => nothing;
    const { dataset, title } = wanted.source;
    return html`<div class="bar">
        ${transportOf(experiment, "Train for one epoch")}
        <div class="counters">
          <div class="field"><span class="note">Epoch</span><span id="epoch" class="number">${count((isOpen && frame?.status.epoch) || 0)}</span></div>
          <div class="field"><span class="note">Seed</span><span id="seed" class="number">${options.seed}</span></div>
        </div>
        <label class="field"><span class="note">Data</span>
          <select id="dataset" @change=${(event: Event) => experiment.open(sourceNamed(typedIn(event)))}>
            ${dataset ? nothing : html`<option .selected=${live(true)}>${title}</option>`}
            ${datasetGroups(graphCatalogue, dataset).toSpliced(1, 0, groupOf("Generated", generators, dataset))}
          </select>
        </label>
        ${field("task", "Predict")}${field("target", "Target")}
        <div class="actions">
          <button type="button" id="new-seed" class="button" title="Start again from the next seed" ?disabled=${!isOpen} @click=${() => experiment.choose("seed", (Number(options.seed) + 1) >>> 0)}>New seed</button>
          <triplelab-open-dialog .experiment=${experiment} .reader=${ownGraphs}></triplelab-open-dialog>
          <button type="button" id="save" class="button" title="Save the network with its graph. Drop the file here to go on." ?disabled=${!isOpen} @click=${() => experiment.save()}>Save</button>
          <button type="button" id="settings" class="button" aria-expanded=${Boolean(this.unfolded)} ?disabled=${!graph} @click=${() => Object.assign(this, { unfolded: !this.unfolded })}>Settings</button>
        </div>
      </div>
      ${this.#settings()}`;
  }
}

customElements.define("triplelab-gnn-toolbar", Toolbar);
