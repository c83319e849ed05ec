// Reset, play and step, and the bar that they stand in.
import { css, html } from "lit";
import { live } from "lit/directives/live.js";
import type { Dataset } from "triplelab";
import type { Runner } from "../runner.js";
import type { Source } from "../sources.js";

const icon = (path: string) => html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
const icons = {
  play: icon("M9 6.5v11l9-5.5z"),
  pause: icon("M7.5 6.5h2.5v11H7.5zM14 6.5h2.5v11H14z"),
  step: icon("M7 7v10l7.5-5zM17.5 7v10"),
  reset: html`<svg viewBox="0 0 24 24" aria-hidden="true"><path fill="none" d="M6.2 9.5A6.5 6.5 0 1 1 5.8 13M5.5 5v4.8h4.8" /></svg>`,
};

export const barStyles = css`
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
    .bar > label { flex: 1 1 40%; }
    select { width: 100%; }
    .actions { display: grid; flex: 1 1 100%; grid-template-columns: 6fr 4fr 5fr; }
  }
`;

export function transportOf(runner: Runner<{ source: Source<unknown> }> & { model: unknown }, stepTitle: string) {
  const { activity, model } = runner;
  const playing = activity === "playing";
  const stuck = !model || activity === "loading" || activity === "diverged";
  return html`<div class="transport">
    <button type="button" id="reset" aria-label="Reset" title="Reset" ?disabled=${!model} @click=${() => runner.reset()}>${icons.reset}</button>
    <button type="button" id="play" aria-label=${playing ? "Pause" : "Play"} title=${playing ? "Pause" : "Play"} ?disabled=${stuck}
      @click=${() => (playing ? runner.pause() : runner.play())}>${playing ? icons.pause : icons.play}</button>
    <button type="button" id="step" aria-label="Step" title=${stepTitle} ?disabled=${stuck} @click=${() => runner.step()}>${icons.step}</button>
  </div>`;
}

export function groupOf(label: string, sets: Pick<Dataset, "name" | "title">[], chosen: string | undefined) {
  return html`<optgroup label=${label}>
    ${sets.map(({ name, title }) => html`<option value=${name} .selected=${live(name === chosen)}>${title}</option>`)}
  </optgroup>`;
}

export function datasetGroups(sets: readonly Dataset[], chosen: string | undefined) {
  const where = (downloaded: boolean) => sets.filter(({ files }) => files.length > 0 === downloaded);
  return [
    groupOf("Built in", where(false), chosen),
    groupOf("Benchmarks, downloaded from GitHub", where(true), chosen),
  ];
}
