import { css, html, LitElement, nothing } from "lit";
import type { Runner } from "../runner.js";
import { fromDrop, type Reader, type Source } from "../sources.js";
import { shared } from "../styles.js";

/** Brings in the user's own data: typed, chosen, or dropped anywhere on the page. */
export class OpenDialog extends LitElement {
  static override properties = { experiment: { hasChanged: () => true }, reader: {}, dragging: { state: true } };
  declare experiment: Runner<{ source: Source<unknown> }>;
  declare reader: Reader<unknown>;
  declare dragging: boolean;

  /** The dialog stays up until this has loaded, so that a mistake can be corrected. */
  #sent: Source<unknown> | undefined;
  #listening: AbortController | undefined;

  static override styles = [
    shared,
    css`
      #open { width: 100%; white-space: nowrap; }
      dialog { width: min(560px, 100vw - 24px); max-width: none; padding: 20px 22px; border: 1px solid var(--line); border-radius: 14px; background: var(--card); color: var(--ink); }
      dialog::backdrop { background: #0007; }
      form, label { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
      label { gap: 4px; font-weight: 550; }
      h2 { font-size: 17px; font-weight: 640; }
      .zone { display: grid; justify-items: center; gap: 8px; padding: 18px; border: 1.5px dashed var(--faint); border-radius: 12px; text-align: center; }
      .zone.over { border-color: var(--accent); background: var(--accent-wash); }
      textarea { height: 150px; padding: 8px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: inherit; font: 13px / 1.5 ui-monospace, Menlo, "DejaVu Sans Mono", monospace; white-space: pre; resize: vertical; }
      .problem { padding: 8px 12px; border-radius: 8px; background: var(--danger-wash); color: var(--danger); overflow-wrap: anywhere; }
      .foot { display: flex; justify-content: end; gap: 8px; }
      #load, #load:hover:enabled { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
      .veil { position: fixed; inset: 12px; z-index: 9; padding: 24px; text-align: center; display: grid; place-items: center; border: 2px dashed var(--accent); border-radius: 18px; background: color-mix(in srgb, var(--accent-wash) 90%, transparent); color: var(--accent); font-size: 20px; font-weight: 620; pointer-events: none; }
    `,
  ];

  get #dialog(): HTMLDialogElement | null {
    return this.renderRoot.querySelector("dialog");
  }

  override connectedCallback() {
    super.connectedCallback();
    this.#listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, this.#drag, { signal: this.#listening.signal });
    }
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#listening?.abort();
  }

  override updated() {
    if (!this.#sent || this.experiment.source !== this.#sent) return;
    this.#sent = undefined;
    this.#dialog?.close();
  }

  #send(source: Source<unknown>) {
    this.#sent = source;
    this.experiment.open(source);
  }

  #drag = (event: DragEvent) => {
    const { type, dataTransfer, relatedTarget } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Each section has a dialog, and the files are for the one on show.
    if (this.getClientRects().length === 0) return;
    this.dragging = type === "dragover" || (type === "dragleave" && relatedTarget !== null);
    if (type === "drop") this.#send(fromDrop(dataTransfer, this.reader));
  };

  #choose = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.length) this.#send(this.reader.fromFiles([...input.files]));
    input.value = "";
  };

  #submit = (event: SubmitEvent) => {
    event.preventDefault();
    this.#send(this.reader.fromText(this.renderRoot.querySelector("textarea")?.value ?? ""));
  };

  override render() {
    const { problem, activity } = this.experiment;
    const { formats, rows, example } = this.reader;
    const show = () => {
      this.#sent = undefined;
      this.#dialog?.showModal();
      this.requestUpdate();
    };
    return html`<button type="button" id="open" class="button" @click=${show}>Your data…</button>
      ${this.dragging && !this.#dialog?.open ? html`<div class="veil">Drop to open a graph or a saved model</div>` : nothing}
      <dialog aria-labelledby="title">
        <form @submit=${this.#submit}>
          <h2 id="title">Your own data</h2>
          <div class="zone ${this.dragging ? "over" : ""}">
            <p>Drop files or a folder here, or anywhere on the page.</p>
            <button type="button" class="button" @click=${() => this.renderRoot.querySelector("input")?.click()}>Choose files…</button>
            <input type="file" multiple hidden @change=${this.#choose} />
            <p class="note">${formats} Nothing is uploaded.</p>
          </div>
          <label>Or type or paste ${rows}<textarea required spellcheck="false" autocapitalize="off" placeholder=${example}></textarea></label>
          ${this.#sent && problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
          <div class="foot">
            <button type="button" class="button" @click=${() => this.#dialog?.close()}>Close</button>
            <button id="load" class="button" ?disabled=${activity === "loading"}>Load these ${rows}</button>
          </div>
        </form>
      </dialog>`;
  }
}

customElements.define("triplelab-open-dialog", OpenDialog);
