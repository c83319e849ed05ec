import { css, html, LitElement } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { type EmbeddingOptions, type OptionSpec, optionSpecs } from "triplelab";
import { words } from "../format.js";
import { shared } from "../styles.js";

type Values = Record<string, boolean | number | string | undefined>;

/** The user's choices with one more, less those that it leaves without effect. */
export function withChoice(chosen: EmbeddingOptions, name: string, value: Values[string]): EmbeddingOptions {
  const outdated = optionSpecs.embedding.filter(
    ({ needs }) => needs?.option === name && !needs.values.includes(String(value)),
  );
  const kept = Object.entries({ ...chosen, [name]: value }).filter(
    ([key, given]) => given !== undefined && !outdated.some((spec) => spec.name === key),
  );
  return Object.fromEntries(kept);
}

/** A control for each option that applies. Sends `triplelab-options` with the user's new choices. */
export class SettingsForm extends LitElement {
  static override properties = { options: {}, chosen: {} };
  /** Every option in effect, and those of them that the user chose. */
  declare options: EmbeddingOptions;
  declare chosen: EmbeddingOptions;

  static override styles = [
    shared,
    css`
      .fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(196px, 100%), 1fr)); gap: 14px 18px; max-height: 42vh; margin: -4px; padding: 4px; overflow-y: auto; }
      label { display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; align-content: start; font-size: 13px; font-weight: 550; }
      label > * { font-weight: 400; }
      .note { font-size: 12px; line-height: 1.35; }
      .chosen { border-color: var(--accent); background: var(--accent-wash); }
      .foot { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; margin-top: 14px; }
    `,
  ];

  #send(chosen: EmbeddingOptions) {
    this.dispatchEvent(new CustomEvent("triplelab-options", { detail: chosen }));
  }

  #control({ name, type, choices }: OptionSpec) {
    const value = (this.options as Values)[name];
    const style = name in this.chosen ? "chosen" : "";
    const choose = (given: Values[string]) => this.#send(withChoice(this.chosen, name, given));
    if (type === "integer" || type === "number") {
      const change = ({ target }: Event) => {
        const typed = (target as HTMLInputElement).value.trim();
        // What is not a number goes to the engine as typed, which says so. A number input would turn 0,05 into 5.
        if (typed === "") choose(undefined);
        else choose(Number.isNaN(Number(typed)) ? typed : Number(typed));
      };
      return html`<input inputmode="decimal" autocomplete="off" name=${name} class=${style} .value=${live(String(value))} @change=${change} />`;
    }
    const values = choices ?? [true, false];
    return html`<select name=${name} class=${style} @change=${({ target }: Event) => choose(values[(target as HTMLSelectElement).selectedIndex])}>
      ${values.map((one) => html`<option .selected=${live(one === value)}>${choices ? one : one ? "on" : "off"}</option>`)}
    </select>`;
  }

  override render() {
    const specs = optionSpecs.embedding.filter(
      ({ name }) => name in this.options && name !== "model" && name !== "score",
    );
    const { model, score, ...others } = this.chosen;
    return html`<div class="fields">
        ${repeat(
          specs,
          (spec) => spec.name,
          (spec) =>
            html`<label>${words(spec.name)}${this.#control(spec)}<span class="note">${spec.help}</span></label>`,
        )}
      </div>
      <div class="foot">
        <button type="button" class="button" ?disabled=${Object.keys(others).length === 0} @click=${() => this.#send(withChoice({ model }, "score", score))}>Restore defaults</button>
        <span class="note">A change starts training afresh. Settings that you leave alone follow the graph and the model.</span>
      </div>`;
  }
}

customElements.define("triplelab-settings-form", SettingsForm);
