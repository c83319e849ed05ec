import { Task, TaskStatus } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import {
  type KnowledgeGraph,
  type Lab,
  type ModelChoice,
  models,
  type PatternCell,
  patterns,
  type TableOptions,
} from "triplelab";
import { counted } from "../format.js";
import { sharedLab, typedSource } from "../lab.js";
import { problemOf, scoreHelp, typedIn } from "../parts.js";
import { cards, logic, shared } from "../styles.js";
import "./cell-details.js";
import "./table.js";

/** A student's own rules, with or without facts. */
export interface OwnSubject {
  text: string;
}

const classics: ModelChoice[] = ["transe", "rotate", "distmult", "complex", "boxe"];

/** Only a text with facts makes a graph. */
async function subjectIn(lab: Lab, text: string): Promise<{ graph?: KnowledgeGraph; rules: readonly string[] }> {
  try {
    return { rules: await lab.readRules(text) };
  } catch (error) {
    const graph = await lab
      .knowledgeGraph(typedSource(text))
      .catch((other: Error) => Promise.reject(/no facts/.test(other.message) ? error : other));
    return { graph, rules: graph.rules };
  }
}

/** The pattern table, with what goes into it and the evidence behind the chosen cell. */
export class PatternsPage extends LitElement {
  static override properties = { cells: { state: true }, chosen: { state: true }, unfolded: { state: true } };
  declare cells: PatternCell[];
  declare chosen: PatternCell | undefined;
  declare unfolded: boolean;

  #form = { allModels: false, seeds: 5, tangled: false, score: "", own: "" };
  /** What the table on show was made from. */
  #asked: TableOptions = {};
  #columns: { title: string; rule: string }[] = [];
  readonly #filling = new Task(this, { autoRun: false, task: (_, { signal }) => this.#fill(signal) });

  static override styles = [
    shared,
    cards,
    logic,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; padding-bottom: 14px; }
      .bar { display: flex; flex-wrap: wrap; align-items: end; gap: 10px 16px; }
      .bar .field { flex: 0 1 170px; }
      #run { min-width: 84px; }
      #own { margin-left: auto; }
      #own[aria-expanded="true"] { background: var(--accent-wash); }
      .own { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); align-items: start; gap: 12px 24px; margin-top: 6px; padding-top: 12px; border-top: 1px solid var(--line); }
      @media (max-width: 640px) { .bar .field { flex: 1 1 40%; } #run { flex: 1 1 40%; order: 1; } #own { flex: 1 1 100%; order: 2; } }
    `,
  ];

  constructor() {
    super();
    Object.assign(this, { cells: [], unfolded: false });
  }

  override firstUpdated() {
    if (this.#filling.status === TaskStatus.INITIAL) void this.#filling.run();
  }

  tryOwn({ text }: OwnSubject): void {
    this.unfolded = true;
    this.#change({ own: text });
  }

  #change(news: object) {
    Object.assign(this.#form, news);
    void this.#filling.run();
  }

  async #fill(signal: AbortSignal) {
    const { allModels, seeds, tangled, score, own } = this.#form;
    const lab = await sharedLab();
    const rows = [...(score.trim() ? [{ score }] : []), ...(allModels ? models.map(({ name }) => name) : classics)];
    const { graph, rules } = await subjectIn(lab, own);
    const asked = {
      ...(graph ? { graph } : rules.length > 0 && { rules }),
      models: rows,
      seeds,
      tangled: tangled && !graph,
    };
    const onProgress = ({ cell, done }: { cell: PatternCell; done: number }) => {
      if (signal.aborted) return;
      if (done === 1) this.#begin(asked, rules);
      this.cells = [...this.cells, cell];
      if (done === 1) this.chosen = cell;
    };
    await lab.patterns({ ...asked, signal, onProgress }).finally(() => asked === this.#asked || graph?.dispose());
  }

  // The old table stays until the new one has a cell, so a mistake costs nothing.
  #begin(asked: TableOptions, rules: readonly string[]) {
    this.#asked.graph?.dispose();
    this.#asked = asked;
    this.#columns = rules.length > 0 ? rules.map((rule, i) => ({ title: `Rule ${i + 1}`, rule })) : [...patterns];
    this.cells = [];
  }

  #choice(label: string, id: string, choices: [unknown, string][]) {
    const choose = ({ target }: Event) =>
      this.#change({ [id]: choices[(target as HTMLSelectElement).selectedIndex]?.[0] });
    return html`<label class="field"><span class="note">${label}</span><select id=${id} @change=${choose}>${choices.map(([, title]) => html`<option>${title}</option>`)}</select></label>`;
  }

  #ownForm() {
    const { score, own } = this.#form;
    const type = (name: string) => (event: Event) => Object.assign(this.#form, { [name]: typedIn(event) });
    return html`<div class="own">
      <label class="field"><span class="note">A score of your own, as the first row</span>
        <input id="score" class="code" autocomplete="off" autocapitalize="off" spellcheck="false" placeholder="-norm1(h * r.scale + r.shift - t)" .value=${score}
          @input=${type("score")} @keydown=${({ key }: KeyboardEvent) => key === "Enter" && this.#filling.run()} />
        <span class="note">${scoreHelp}</span>
      </label>
      <label class="field"><span class="note">Rules of your own, in place of the seven patterns</span>
        <textarea id="rules" class="code" rows="3" autocapitalize="off" spellcheck="false" placeholder="bossOf(x, y) and bossOf(y, z) => bossOf(x, z)" .value=${own} @input=${type("own")}></textarea>
        <span class="note">A graph is generated for each. Add facts, and your graph is used instead. Then press Run.</span>
      </label>
    </div>`;
  }

  #status(running: boolean) {
    const all = (this.#asked.models?.length ?? 0) * this.#columns.length;
    if (all === 0 && !running) return "";
    const judged = this.cells.filter(({ agrees }) => agrees !== null);
    if (running || this.cells.length < all)
      return this.cells.length < all
        ? `${running ? "Training" : "Stopped at"} ${this.cells.length} of ${all} cells`
        : "Starting…";
    const disagreements = judged.filter(({ agrees }) => !agrees).length;
    return judged.length === 0
      ? "Pick a cell for its evidence."
      : `Experiment and theory disagree in ${disagreements} of ${counted(judged.length, "cell")}. Pick a cell for its evidence.`;
  }

  override render() {
    const running = this.#filling.status === TaskStatus.PENDING;
    const error = this.#filling.error as Error | undefined;
    const { chosen, cells } = this;
    const choose = ({ detail }: CustomEvent<PatternCell>) => {
      this.chosen = detail;
      this.renderRoot.querySelector("triplelab-cell-details")?.scrollIntoView({ behavior: "smooth", block: "nearest" });
    };
    return html`<section class="card" aria-label="Settings">
        <div class="bar">
          <button type="button" id="run" class="button primary" @click=${() => (running ? this.#filling.abort() : this.#filling.run())}>${running ? "Stop" : "Run"}</button>
          ${this.#choice("Models", "allModels", [
            [false, "Five classics"],
            [true, "All twelve"],
          ])}
          ${this.#choice("Seeds", "seeds", [
            [5, "5"],
            [20, "20"],
            [1, "1"],
          ])}
          ${this.#choice("Generated graph", "tangled", [
            [false, "Separate copies"],
            [true, "Tangled (harder)"],
          ])}
          <button type="button" id="own" class="button" aria-expanded=${this.unfolded} @click=${() => Object.assign(this, { unfolded: !this.unfolded })}>Your own model or rules</button>
        </div>
        ${this.unfolded ? this.#ownForm() : nothing}${problemOf(error?.name === "AbortError" ? undefined : error)}
      </section>
      <section class="card">
        <div class="heading"><h2>Pattern table</h2><span class="aside number" id="status" role="status">${this.#status(running)}</span></div>
        <triplelab-pattern-table .rows=${this.#asked.models ?? []} .columns=${this.#columns} .cells=${cells} .chosen=${chosen} @triplelab-cell=${choose}></triplelab-pattern-table>
      </section>
      ${chosen ? html`<triplelab-cell-details .cell=${chosen} .asked=${this.#asked} .column=${cells.indexOf(chosen) % this.#columns.length}></triplelab-cell-details>` : nothing}`;
  }
}

customElements.define("triplelab-patterns-page", PatternsPage);
