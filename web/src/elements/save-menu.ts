import { css, html, LitElement } from "lit";
import { type Embedding, type ExportedFile, metricsCsv, ranksCsv } from "triplelab";
import type { Experiment } from "../experiment.js";
import { offer } from "../parts.js";
import { shared } from "../styles.js";

interface Item {
  id: string;
  title: string;
  note: string;
  filesOf(model: Embedding): Promise<ExportedFile[]>;
}

const items: Item[] = [
  {
    id: "model",
    title: "Model",
    note: "With its graph. Drop it here to go on.",
    filesOf: async (model) => [{ name: `${model.options.model}.safetensors`, content: await model.save() }],
  },
  {
    id: "projector",
    title: "Vectors for Embedding Projector",
    note: "Two TSV files",
    filesOf: (model) => model.exportVectors("projector"),
  },
  {
    id: "numpy",
    title: "Vectors for numpy",
    note: "An array and its labels",
    filesOf: (model) => model.exportVectors("numpy"),
  },
  {
    id: "splits",
    title: "The split",
    note: "TSV files that PyKEEN reads",
    filesOf: (model) => model.graph.exportSplits(),
  },
  {
    id: "ranks",
    title: "Test ranks and metrics",
    note: "Two CSV files",
    filesOf: async (model) => {
      const evaluation = await model.evaluate("test", { byQuery: true });
      return [
        { name: "ranks.csv", content: await ranksCsv(evaluation) },
        { name: "metrics.csv", content: await metricsCsv(evaluation) },
      ];
    },
  },
];

export class SaveMenu extends LitElement {
  static override properties = { experiment: { hasChanged: () => true } };
  declare experiment: Experiment;

  static override styles = [
    shared,
    css`
      #save { width: 100%; }
      ul { inset: auto; width: 280px; margin: 0; padding: 6px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); color: var(--ink); box-shadow: 0 8px 24px #0003; position: absolute; }
      li button { display: grid; width: 100%; padding: 7px 10px; border-radius: 8px; text-align: left; font-weight: 550; }
      li button:hover { background: var(--well); }
      li button:focus-visible { outline-offset: -2px; }
      .note { font-weight: 400; }
    `,
  ];

  #place = ({ target }: Event) => {
    const { right, bottom } = this.getBoundingClientRect();
    Object.assign((target as HTMLElement).style, {
      left: `${Math.max(12, right - 280) + scrollX}px`,
      top: `${bottom + 6 + scrollY}px`,
    });
  };

  override render() {
    const save = ({ filesOf }: Item) => this.experiment.attempt(async (model) => (await filesOf(model)).forEach(offer));
    return html`<button type="button" id="save" class="button" popovertarget="menu" ?disabled=${!this.experiment.model}>Save</button>
      <ul id="menu" popover @beforetoggle=${this.#place}>
        ${items.map(
          (item) =>
            html`<li><button type="button" id="save-${item.id}" popovertarget="menu" @click=${() => save(item)}>${item.title}<span class="note">${item.note}</span></button></li>`,
        )}
      </ul>`;
  }
}

customElements.define("triplelab-save-menu", SaveMenu);
