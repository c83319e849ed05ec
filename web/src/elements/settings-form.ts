import { css, html, LitElement } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { OptionSpec } from "triplelab";
import { words } from "../format.js";
import { optionControl, type Value, type Values, withChoice } from "../options.js";
import { shared } from "../styles.js";

/** A control for each option that applies. Sends `triplelab-options` with the user's new choices. */
export class SettingsForm extends LitElement {
  static override properties = { specs: {}, elsewhere: {}, options: {}, chosen: {} };
  declare specs: readonly OptionSpec[];
  /** Options with controls of their own, which this form leaves alone. */
  declare elsewhere: string[];
  /** Every option in effect, and those of them that the user chose. */
  declare options: Values;
  declare chosen: Values;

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

  #send(chosen: Values) {
    this.dispatchEvent(new CustomEvent("triplelab-options", { detail: chosen }));
  }

  #control(spec: OptionSpec) {
    const choose = (given: Value) => this.#send(withChoice(this.chosen, spec.name, given, this.specs));
    return optionControl(spec, this.options[spec.name], choose, { style: spec.name in this.chosen ? "chosen" : "" });
  }

  override render() {
    const specs = this.specs.filter(({ name }) => name in this.options && !this.elsewhere.includes(name));
    const kept = Object.entries(this.chosen).filter(([name]) => this.elsewhere.includes(name));
    return html`<div class="fields">
        ${repeat(
          specs,
          (spec) => spec.name,
          (spec) =>
            html`<label>${words(spec.name)}${this.#control(spec)}<span class="note">${spec.help}</span></label>`,
        )}
      </div>
      <div class="foot">
        <button type="button" class="button" ?disabled=${Object.keys(this.chosen).length === kept.length} @click=${() => this.#send(Object.fromEntries(kept))}>Restore defaults</button>
        <span class="note">A change starts training afresh. Settings that you leave alone follow the graph and the model.</span>
      </div>`;
  }
}

customElements.define("triplelab-settings-form", SettingsForm);
