import { Task, TaskStatus } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import { models, type Separation } from "triplelab";
import { afterTyping, sharedLab } from "../lab.js";
import { factText, problemOf } from "../parts.js";
import { cards, logic, shared } from "../styles.js";
import "./marks-card.js";
import { factsOn, type Marks } from "./marks-card.js";
import "./sandbox.js";
import "./separation-view.js";

const constructed = [
  { name: "rescal", title: "RESCAL" },
  { name: "simple", title: "SimplE" },
  { name: "tucker", title: "TuckER" },
] as const;

async function fitAll(marks: Marks, signal: AbortSignal): Promise<Map<string, Separation>> {
  const marked = (truth: boolean) => factsOn(marks).filter((fact) => marks.truth.get(factText(fact)) === truth);
  if (marked(true).length === 0 || marked(false).length === 0)
    throw new Error("Mark at least one fact true and one false.");
  const lab = await sharedLab();
  const graph = await lab.knowledgeGraph({
    entities: marks.entities,
    relations: marks.relations,
    facts: { train: marked(true), false: marked(false) },
  });
  const results = new Map<string, Separation>();
  try {
    for (const { name, title } of models) results.set(title, await lab.fit(graph, name, { signal }));
    for (const { name, title } of constructed)
      results.set(`${title}, by construction`, await lab.construct(graph, name));
    return results;
  } finally {
    graph.dispose();
  }
}

/** Fits every model to the facts that the user marks, and offers the sandbox. */
export class ExpressivenessPage extends LitElement {
  static override properties = { marks: { state: true }, chosen: { state: true } };
  declare marks: Marks | undefined;
  declare chosen: string | undefined;

  readonly #fitting = new Task(this, {
    args: () => [this.marks] as const,
    task: async ([marks], { signal }) => {
      await afterTyping(signal);
      return marks && fitAll(marks, signal);
    },
  });

  static override styles = [
    shared,
    cards,
    logic,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 3fr) minmax(0, 5fr); gap: 14px; padding-bottom: 14px; }
      triplelab-sandbox { grid-column: 1 / -1; }
      li button { display: flex; align-items: center; justify-content: space-between; gap: 8px; width: calc(100% + 16px); height: 27px; margin: 0 -8px; padding: 0 8px; border-radius: 7px; white-space: nowrap; }
      li button:hover { background: var(--well); }
      li button[aria-pressed="true"] { background: var(--accent-wash); }
      .pending > :not(.heading) { opacity: 0.5; }
      @media (max-width: 1060px) { :host { grid-template-columns: repeat(2, minmax(0, 1fr)); } #result { grid-column: 1 / -1; } }
      @media (max-width: 700px) { :host { grid-template-columns: minmax(0, 1fr); } }
    `,
  ];

  override render() {
    const { value: results, error, status } = this.#fitting;
    const pending = status === TaskStatus.PENDING ? "pending" : "";
    const chosen = this.chosen ?? models[0].title;
    const result = results?.get(chosen);
    const row = ([title, { separated, wrong }]: [string, Separation]) =>
      html`<li><button type="button" aria-pressed=${title === chosen} @click=${() => Object.assign(this, { chosen: title })}>
        ${title}<span class="tag ${separated ? "good" : "bad"}">${separated ? "separated" : `${wrong} wrong`}</span></button></li>`;
    return html`<triplelab-marks-card @triplelab-marks=${({ detail }: CustomEvent<Marks>) => Object.assign(this, { marks: detail })}></triplelab-marks-card>
      <section class="card ${pending}">
        <div class="heading"><h2>Fit each model</h2><span class="note" role="status">${pending ? "Training…" : nothing}</span></div>
        ${problemOf(error)}<ul id="fits">${[...(results ?? [])].map(row)}</ul>
      </section>
      <section class="card ${pending}" id="result">
        <div class="heading"><h2>${chosen}</h2><span class="aside">${chosen.includes(",") ? "written down, with no training" : "its scores after training"}</span></div>
        ${result && html`<triplelab-separation-view .result=${result}></triplelab-separation-view>`}
      </section>
      <triplelab-sandbox></triplelab-sandbox>`;
  }
}

customElements.define("triplelab-expressiveness-page", ExpressivenessPage);
