import { css, html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { GnnOptions, GraphSplit, RankedPart } from "triplelab";
import { count } from "../format.js";
import { card, logic, shared } from "../styles.js";
import { ask } from "./events.js";
import { fieldsFor } from "./option-field.js";
import { exampleNoun, stageTitles } from "./words.js";

function explanation({ task, setting, leak }: GnnOptions): string {
  if (leak)
    return task === "link"
      ? "The network sees the very edges that it must predict."
      : "Training is given the validation and test labels too.";
  if (task === "graph") return "Whole graphs are held out, so a graph task is always inductive.";
  if (setting === "inductive") return "Each part is a graph of its own, and no edge joins two parts.";
  if (task === "link") return "A stage sees all that earlier stages saw or predicted.";
  return "Every stage sees the whole graph. Only the labels are split.";
}

/** How the examples are split, with the switch that makes the split leak. */
export class SplitCard extends LitElement {
  static override properties = { split: {}, options: {}, stage: {} };
  declare split: GraphSplit;
  declare options: GnnOptions;
  /** The one that the graph shows. */
  declare stage: RankedPart;

  static override styles = [
    shared,
    card,
    logic,
    css`
      :host { gap: 10px; }
      .controls { display: flex; flex-wrap: wrap; align-items: end; gap: 8px 12px; }
      .field { flex: 1 1 120px; }
      .fold, .folds { flex: 0 1 56px; }
      .field input { width: 100%; }
      .checks { display: flex; flex-wrap: wrap; gap: 6px 18px; }
      .check { display: flex; align-items: center; gap: 6px; min-height: 24px; }
      .check:has(#leak:checked) { color: var(--danger); font-weight: 600; }
      input#leak { accent-color: var(--danger); }
      table { border-collapse: collapse; font-size: 13px; }
      th, td { padding: 6px 8px; border-bottom: 1px solid var(--well); font-weight: 400; text-align: right; }
      .shown, th:has([aria-pressed="true"]) { background: var(--accent-wash); color: var(--accent); font-weight: 620; }
      th button { width: 100%; min-height: 24px; text-align: right; }
      thead th { padding-block: 3px; color: var(--muted); font-size: 12px; }
      tr > :first-child { padding-left: 0; text-align: left; }
    `,
  ];

  #check(name: "stratified" | "leak", label: string) {
    const change = ({ target }: Event) =>
      ask(this, "choose", [name, (target as HTMLInputElement).checked || undefined]);
    return html`<label class="check"><input type="checkbox" id=${name} .checked=${live(Boolean(this.options[name]))} @change=${change} />${label}</label>`;
  }

  override render() {
    const { split, options } = this;
    const field = fieldsFor(this, split.source, options);
    const isLink = split.options.task === "link";
    const splitsLabels =
      options.task === "graph" || options.setting !== "inductive" || (options.task === "node" && !split.source.graphs);
    const row = (title: string, kind: "messageEdges" | "examples" | "negatives") =>
      html`<tr><th scope="row">${title}</th>${stageTitles.map(([part]) => html`<td class=${part === this.stage ? "shown" : ""}>${count(split.counts[part][kind])}</td>`)}</tr>`;
    return html`<div class="heading"><h2>Split</h2><span class="aside">${explanation(split.options)}</span></div>
      <div class="controls">${field("split", "Method")}${field("fold", "Fold")}${field("folds", "Folds")}${field("setting", "Setting")}</div>
      <div class="checks">
        ${"stratified" in options && splitsLabels && !isLink ? this.#check("stratified", "Stratified") : nothing}
        ${this.#check("leak", "Leak on purpose")}
      </div>
      <table class="number">
        <thead><tr><th>Stage</th>${stageTitles.map(([part, title]) => html`<th><button type="button" aria-pressed=${part === this.stage} @click=${() => ask(this, "look", { stage: part })}>${title}</button></th>`)}</tr></thead>
        <tbody>${row("Sees edges", "messageEdges")}${row(`Predicts ${exampleNoun(split.options)[1]}`, "examples")}${isLink ? row("Negatives", "negatives") : nothing}</tbody>
      </table>`;
  }
}

customElements.define("triplelab-gnn-split-card", SplitCard);
