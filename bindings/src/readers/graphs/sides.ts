// Keeps two kinds of node apart, such as users and movies that are both numbered from 1.
import type { GraphData } from "../../graph-data.js";
import { asCategories, madeDistinct } from "./categories.js";
import { countKinds, type Kinds, kindIn } from "./end-kinds.js";
import type { EdgeRows } from "./graph-tables.js";
import { Labels, type Vocabulary } from "./labels.js";
import { quoted } from "./reading.js";
import type { Table } from "./table.js";

const forOneKind = 'If both are one kind of node, name the columns "source" and "target".';

export class Sides {
  /** For each id in the file, 1 if it is a source, 2 if it is a target, or both. */
  readonly #uses: Uint8Array;
  /** An id that both ends have. */
  readonly #shared: string | undefined;

  private constructor(
    private readonly kinds: Kinds,
    private readonly written: Labels,
    { sources, targets }: EdgeRows,
  ) {
    const uses = new Uint8Array(written.all.length);
    for (const id of sources) uses[id] = 1;
    for (const id of targets) uses[id] = (uses[id] as number) | 2;
    this.#uses = uses;
    this.#shared = written.all[uses.indexOf(3)];
  }

  /** Nothing for one kind of node. If the sides share an id, the edges and the vocabulary get new labels. */
  static of([source, target]: Kinds, edges: EdgeRows, vocabulary: Vocabulary): Sides | undefined {
    const count = countKinds(source, target);
    if (count === "one") return undefined;
    const sides = new Sides([kindIn(source), kindIn(target)], vocabulary.ids, edges);
    const [shared, columns] = [sides.#shared, `${quoted(source)} and ${quoted(target)}`];
    if (count === "unsure") {
      if (shared !== undefined)
        edges.origin.note(
          `An id under both ${columns}, such as ${quoted(shared)}, is one node. For two kinds of node, use names such as "user_id" and "item_id".`,
        );
      return undefined;
    }
    const labels = shared === undefined ? "" : ` They share ids, so nodes are called ${sides.#both(shared, "and")}.`;
    edges.origin.note(`${columns} were read as two kinds of node, with the side as a feature.${labels} ${forOneKind}`);
    if (shared !== undefined) vocabulary.ids = sides.#prefix(edges);
    return sides;
  }

  #both(id: string, word: string): string {
    return this.kinds.map((kind) => quoted(`${kind}:${id}`)).join(` ${word} `);
  }

  #prefix({ sources, targets }: EdgeRows): Labels {
    const ids = new Labels("nodes");
    const renumbering = (kind: string) => {
      const numbers = new Int32Array(this.written.all.length).fill(-1);
      return (id: number) => {
        if (numbers[id] === -1) numbers[id] = ids.numberOf(`${kind}:${this.written.all[id]}`);
        return numbers[id] as number;
      };
    };
    const [asSource, asTarget] = [renumbering(this.kinds[0]), renumbering(this.kinds[1])];
    for (let edge = 0; edge < sources.length; edge++) {
      sources[edge] = asSource(sources[edge] as number);
      targets[edge] = asTarget(targets[edge] as number);
    }
    return ids;
  }

  /** Whether the edges have this id, without its kind. */
  has(id: string): boolean {
    return this.written.has(id);
  }

  /** Which node a row of a node table is about. A key called "movieId" says so for every row. */
  labelsIn({ names, origin }: Table, key: number): (id: string, line: number) => string {
    const named = this.kinds.find((kind) => kind === kindIn(names[key] ?? ""));
    return (id, line) => {
      if (this.#shared === undefined || this.kinds.some((kind) => id.startsWith(`${kind}:`))) return id;
      if (named) return `${named}:${id}`;
      if (!this.has(id)) return id;
      const kind = this.kinds[(this.#uses[this.written.numberOf(id)] as number) - 1];
      if (kind) return `${kind}:${id}`;
      return origin.fail(
        line,
        `has the id ${quoted(id)}, which could be ${this.#both(id, "or")}. Write it so, or name its column as the edges do. ${forOneKind}`,
      );
    };
  }

  withFeature(data: GraphData): GraphData {
    const sides = data.nodes.map((label) => this.kinds.find((kind) => label.startsWith(`${kind}:`)));
    for (const node of data.sources) sides[node] = this.kinds[0];
    for (const node of data.targets) sides[node] = this.kinds[1];
    const name = madeDistinct([...data.columns.map(({ name }) => name), "side"]).at(-1) as string;
    return { ...data, columns: [...data.columns, { level: "node", name, role: "feature", ...asCategories(sides) }] };
  }
}
