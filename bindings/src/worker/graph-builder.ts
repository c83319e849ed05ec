import type { Annotations, GraphDescription } from "../protocol.js";
import type { Batch } from "../readers/batch.js";
import type { Part } from "../results.js";
import type { Context } from "./context.js";

/** The core's graph builder, and what readers find beside the facts. */
export class GraphBuilder {
  readonly notes: string[] = [];
  readonly annotations: Annotations = {
    names: { entities: new Map(), relations: new Map() },
    candidates: [],
    rules: [],
  };
  /** Test facts go in last, so that they never change how the other labels are numbered. */
  readonly #heldBack: { part: Part | undefined; labels: Uint8Array }[] = [];

  private constructor(
    private readonly context: Context,
    private readonly handle: number,
  ) {}

  /** Nothing outlives a failure. */
  static async build(context: Context, settings: object, fill: (builder: GraphBuilder) => Promise<unknown>) {
    const builder = new GraphBuilder(context, await context.engine.run<number>("beginGraph", settings, context.turns));
    try {
      await fill(builder);
      await builder.flush();
      return builder.#describe(await builder.run<Omit<GraphDescription, keyof Annotations>>("buildGraph"));
    } finally {
      context.engine.release(builder.handle);
    }
  }

  run<T>(name: string, request: object = {}): Promise<T> {
    return this.context.engine.run(name, { ...request, builder: this.handle }, this.context.turns);
  }

  /** `fallback` is the part of the facts that name none. */
  async add(batches: Iterable<Batch>, fallback?: Part): Promise<void> {
    for (const { part = fallback, labels } of batches) {
      const rows = { part, labels: new TextEncoder().encode(labels.length > 0 ? `${labels.join("\0")}\0` : "") };
      if (part?.startsWith("test")) this.#heldBack.push(rows);
      else await this.run("addRows", rows);
      await this.context.turns.next();
    }
  }

  async flush(): Promise<void> {
    for (const rows of this.#heldBack.splice(0)) {
      await this.run("addRows", rows);
      await this.context.turns.next();
    }
  }

  /** What is said about a label that the graph lacks is dropped. */
  #describe(graph: Omit<GraphDescription, keyof Annotations>): GraphDescription {
    const { names, candidates, rules } = this.annotations;
    const known = (labels: string[], given: Map<string, string>) =>
      new Map(
        given.size === 0
          ? []
          : labels.flatMap((label) => (given.has(label) ? [[label, given.get(label) as string]] : [])),
      );
    const wanted = new Set(candidates);
    const [entities, relations] = [known(graph.entities, names.entities), known(graph.relations, names.relations)];
    if (entities.size + relations.size === 0 && names.entities.size + names.relations.size > 0) {
      this.notes.push(
        "None of the display names is for a label of this graph. The label comes first, and then its name.",
      );
    }
    graph.report.notes.unshift(...this.notes);
    return {
      ...graph,
      names: { entities, relations },
      candidates: graph.entities.filter((label) => wanted.has(label)),
      rules,
    };
  }

  annotate({ names, candidates = [], rules = [] }: Partial<Annotations> = {}): void {
    for (const kind of ["entities", "relations"] as const) {
      for (const [label, name] of names?.[kind] ?? []) this.annotations.names[kind].set(label, name);
    }
    this.annotations.candidates = this.annotations.candidates.concat(candidates);
    this.annotations.rules = this.annotations.rules.concat(rules);
  }
}
