import type { RankingOptions } from "../generated/options.js";
import { TriplelabError } from "./errors.js";
import type { GraphDescription } from "./protocol.js";
import type { Resource } from "./resource.js";
import type { Evaluation, Fact, FactLike, LoadReport, Neighbourhood, Part, RankedPart, Side } from "./results.js";

export interface EvaluateOptions extends RankingOptions {
  /** List every query's rank too. */
  byQuery?: boolean;
}

/** Gives a score to each entity, in the graph's order, as the hidden side of the fact. Higher is better. */
export type Scorer = (query: Fact & { side: Side }) => ArrayLike<number>;

const maxSuppliedScores = 50_000_000;
const resources = new WeakMap<KnowledgeGraph, Resource>();

export function resourceOf(graph: KnowledgeGraph): Resource | undefined {
  return resources.get(graph);
}

/** Labelled facts, divided into parts. It never changes. */
export class KnowledgeGraph {
  readonly entities: readonly string[];
  readonly relations: readonly string[];
  /** The facts in each part, and under `facts` the number of different true ones. */
  readonly counts: Readonly<Record<Part | "facts", number>>;
  readonly report: LoadReport;
  readonly #resource: Resource;

  constructor(resource: Resource, description: GraphDescription) {
    this.#resource = resource;
    this.entities = Object.freeze(description.entities);
    this.relations = Object.freeze(description.relations);
    this.counts = description.counts;
    this.report = description.report;
    resources.set(this, resource);
  }

  async facts(part: Part = "train"): Promise<Fact[]> {
    const ids = await this.#resource.call<Int32Array>("factIds", { part });
    const label = (labels: readonly string[], at: number) => labels[ids[at] as number] as string;
    return Array.from({ length: ids.length / 3 }, (_, i) => ({
      head: label(this.entities, 3 * i),
      relation: label(this.relations, 3 * i + 1),
      tail: label(this.entities, 3 * i + 2),
    }));
  }

  /** The entities nearest to one, and the true facts between them. A graph that fits is returned whole. */
  neighbourhood(entity: string, options?: { maxEntities?: number; maxFacts?: number }): Promise<Neighbourhood> {
    return this.#resource.call("neighbourhood", { entity, options });
  }

  /** Every negative that a sampler could draw for one side of a training fact, with the part that lists it, if any. */
  corruptions(
    fact: FactLike,
    options?: { side?: Side; filtered?: boolean; typeConstrained?: boolean },
  ): Promise<(Fact & { part: Part | null })[]> {
    return this.#resource.call("corruptions", { fact, options });
  }

  /** Ranks a part's facts by the caller's scores, under the same protocol as a model's. */
  async rank(part: RankedPart, scorer: Scorer, { byQuery, ...options }: EvaluateOptions = {}): Promise<Evaluation> {
    const facts = await this.facts(part);
    const width = this.entities.length;
    const count = 2 * facts.length * width;
    if (count > maxSuppliedScores) {
      throw new TriplelabError(
        "too-large",
        `Ranking this part takes ${count} scores; at most ${maxSuppliedScores} can be supplied.`,
      );
    }
    const scores = new Float64Array(count);
    const queries = facts.flatMap((fact) => (["head", "tail"] as const).map((side) => ({ ...fact, side })));
    for (const [i, query] of queries.entries()) {
      const row = scorer(query);
      if (row?.length !== width) {
        throw new TriplelabError("invalid-data", `The scorer must return ${width} numbers, one for each entity.`);
      }
      scores.set(row, i * width);
    }
    return this.#resource.call("rankScores", { part, options, byQuery, scores });
  }

  /** Ranks a part's facts by the relation-frequency baseline, which needs no model. */
  baseline(part: RankedPart = "test", { byQuery, ...options }: EvaluateOptions = {}): Promise<Evaluation> {
    return this.#resource.call("rankFrequency", { part, options, byQuery });
  }

  /** Models of this graph keep working. */
  dispose(): void {
    this.#resource.dispose();
  }
}
