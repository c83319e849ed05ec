import { css, html, LitElement, nothing } from "lit";
import { type Fact, hardCases } from "triplelab";
import { sharedLab, typedSource } from "../lab.js";
import { factText, typedIn } from "../parts.js";
import { card, logic, shared } from "../styles.js";
import "./fact-grid.js";

export interface Marks {
  entities: readonly string[];
  relations: readonly string[];
  /** By the fact's text. The others are unknown. */
  truth: ReadonlyMap<string, boolean>;
}

const spareEntities = ["ann", "bob", "cat", "dan", "eve", "fay"];
const spareRelations = ["likes", "knows"];

export function factsOn({ entities, relations }: Marks): Fact[] {
  return relations.flatMap((relation) =>
    entities.flatMap((head) => entities.map((tail) => ({ head, relation, tail }))),
  );
}

/** A grid on which facts are marked true, false or unknown. Sends `triplelab-marks` after each change. */
export class MarksCard extends LitElement {
  static override properties = { marks: { state: true }, example: { state: true } };
  declare marks: Marks | undefined;
  declare example: (typeof hardCases)[number] | undefined;

  static override styles = [
    shared,
    card,
    logic,
    css`.actions { display: flex; flex-wrap: wrap; gap: 6px; } select { max-width: 100%; }`,
  ];

  override firstUpdated() {
    void this.#open(hardCases[0]);
  }

  async #open(example: (typeof hardCases)[number] | undefined) {
    if (!example) return;
    const graph = await (await sharedLab()).knowledgeGraph(typedSource(example.text));
    const marked = async (part: "train" | "false") =>
      (await graph.facts(part)).map((fact) => [factText(fact), part === "train"] as const);
    this.#change(
      {
        entities: graph.entities,
        relations: graph.relations,
        truth: new Map([...(await marked("train")), ...(await marked("false"))]),
      },
      example,
    );
    graph.dispose();
  }

  #change(marks: Marks, example?: (typeof hardCases)[number]) {
    Object.assign(this, { marks, example });
    this.dispatchEvent(new CustomEvent("triplelab-marks", { detail: marks }));
  }

  #editor(marks: Marks) {
    const cells = factsOn(marks).map((fact) => {
      const truth = marks.truth.get(factText(fact));
      const meaning = String(truth ?? "unknown");
      return { ...fact, text: truth === undefined ? "?" : meaning, meaning, style: meaning };
    });
    const cycle = ({ detail }: CustomEvent<Fact>) => {
      const [truth, key] = [new Map(marks.truth), factText(detail)];
      if (truth.get(key) === false) truth.delete(key);
      else truth.set(key, !truth.has(key));
      this.#change({ ...marks, truth });
    };
    const grow = (kind: "entities" | "relations", spare: string[], title: string) => {
      const add = () =>
        this.#change({ ...marks, [kind]: [...marks[kind], spare.find((label) => !marks[kind].includes(label))] });
      return html`<button type="button" class="button small" ?disabled=${marks[kind].length >= spare.length} @click=${add}>${title}</button>`;
    };
    const closeWorld = () =>
      this.#change({
        ...marks,
        truth: new Map(cells.map(factText).map((key) => [key, marks.truth.get(key) ?? false])),
      });
    return html`<triplelab-fact-grid .cells=${cells} @triplelab-fact=${cycle}></triplelab-fact-grid>
      <div class="actions">${grow("entities", spareEntities, "Add an entity")}${grow("relations", spareRelations, "Add a relation")}
        <button type="button" class="button small" @click=${closeWorld}>Mark the rest false</button>
      </div>`;
  }

  override render() {
    const { marks, example } = this;
    return html`<div class="heading"><h2>Mark the facts</h2></div>
      <select aria-label="Example" @change=${(event: Event) => this.#open(hardCases.find(({ name }) => name === typedIn(event)))}>
        ${hardCases.map((one) => html`<option value=${one.name} .selected=${one === example}>${one.title}</option>`)}
        <option hidden .selected=${!example}>Your own marks</option>
      </select>
      ${marks ? this.#editor(marks) : nothing}
      <p class="note">Press a cell to make it true, false or unknown.</p>${example && html`<p>${example.reason}</p>`}`;
  }
}

customElements.define("triplelab-marks-card", MarksCard);
