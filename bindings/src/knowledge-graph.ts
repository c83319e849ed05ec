import type {
  CheckOptions,
  ClosureOptions,
  MiningOptions,
  QueryOptions,
  RankingOptions,
  RemovalOptions,
} from "../generated/options.js";
import type { CallControls } from "./connection.js";
import { requireKnownKeys, TriplelabError } from "./errors.js";
import type { Audit, Statistics } from "./graph-reports.js";
import { type FactLists, rowsOf } from "./graph-source.js";
import type { GraphDescription } from "./protocol.js";
import type { Resource } from "./resource.js";
import type {
  Evaluation,
  ExportedFile,
  Fact,
  FactLike,
  LoadReport,
  Neighbourhood,
  Part,
  RankedPart,
  Side,
} from "./results.js";
import { type Closure, type MinedRules, type QueryResult, type RuleReport, type Rules, ruleTexts } from "./rules.js";

export interface EvaluateOptions extends RankingOptions {
  /** List every query's rank too. */
  byQuery?: boolean;
}

/** Gives a score to each entity, in the graph's order, as the hidden side of the fact. Higher is better. */
export type Scorer = (query: Fact & { side: Side }) => ArrayLike<number>;

const maxSuppliedScores = 50_000_000;
/** Labelled facts, divided into parts. It never changes. */
export class KnowledgeGraph {
  readonly entities: readonly string[];
  readonly relations: readonly string[];
  /** The facts in each part, and under `facts` the number of different true ones. */
  readonly counts: Readonly<Record<Part | "facts", number>>;
  readonly report: LoadReport;
  /** What to show for a label, where the data gives something. Calls always take and return the labels themselves. */
  readonly names: Readonly<Record<"entities" | "relations", ReadonlyMap<string, string>>>;
  /** The tails that the data offers for `averagePrecision`, such as the regions of Countries. */
  readonly candidates: readonly string[];
  /** The rules that stood among the facts, in standard spelling. They add no facts. */
  readonly rules: readonly string[];
  readonly #resource: Resource;

  constructor(lab: Resource, description: GraphDescription) {
    this.#resource = lab.adopt("graph", description.handle).standFor(this);
    this.names = description.names;
    this.candidates = Object.freeze(description.candidates);
    this.rules = Object.freeze(description.rules);
    this.entities = Object.freeze(description.entities);
    this.relations = Object.freeze(description.relations);
    this.counts = description.counts;
    this.report = description.report;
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
    return this.#resource.call("rankBaseline", { part, options, byQuery });
  }

  /** Ranks a part's facts by rules with one premise, such as inversion and symmetry, mined from the training facts. */
  ruleBaseline(part: RankedPart = "test", { byQuery, ...options }: EvaluateOptions = {}): Promise<Evaluation> {
    return this.#resource.call("rankBaseline", { part, options, byQuery, byRules: true });
  }

  /** Holds rules against the facts, reading absent ones as false. A rule with ⇔ gives two reports. */
  async check(
    rules: Rules = this.rules,
    { signal, ...options }: CheckOptions & { signal?: AbortSignal } = {},
  ): Promise<RuleReport[]> {
    return this.#resource.call("checkRules", { rules: ruleTexts(rules), options }, { signal });
  }

  /** Every fact that follows by the rules, with its proof, and the contradictions. The graph stays as it is. */
  async closure(
    rules: Rules = this.rules,
    { signal, onProgress, ...options }: ClosureOptions & CallControls<{ derivedCount: number }> = {},
  ): Promise<Closure> {
    return this.#resource.call("close", { rules: ruleTexts(rules), options }, { signal, onProgress });
  }

  /** The entities that can stand for a query's variables, as in `exists p: wrote(x, p) and wrote(ann, p)`. */
  query(text: string, { signal, ...options }: QueryOptions & { signal?: AbortSignal } = {}): Promise<QueryResult> {
    return this.#resource.call("query", { text, options }, { signal });
  }

  /** The instances of the seven patterns that hold in most cases. */
  mine({
    signal,
    onProgress,
    ...options
  }: MiningOptions & CallControls<{ fraction: number }> = {}): Promise<MinedRules> {
    return this.#resource.call("mine", { options }, { signal, onProgress });
  }

  statistics(): Promise<Statistics> {
    return this.#resource.call("statistics");
  }

  /** Finds the held-out facts that the training facts give away. */
  audit(options?: Pick<RemovalOptions, "threshold">): Promise<Audit> {
    return this.#resource.call("audit", { options });
  }

  /** A new graph, cleaned as FB15k-237 was. Its report says what went. */
  withoutInverses(options?: RemovalOptions): Promise<KnowledgeGraph> {
    return this.#derive("withoutInverses", { options });
  }

  /** A new graph with the same split and the same order of labels. Facts are added to training unless a part is named. */
  async edited(changes: { add?: FactLists; remove?: readonly FactLike[] }): Promise<KnowledgeGraph> {
    requireKnownKeys(changes, ["add", "remove"], "the changes");
    return this.#derive("loadGraph", { rows: rowsOf(changes.add ?? []), remove: changes.remove });
  }

  /** A tab-separated file for each part that has facts, as PyKEEN reads them. */
  async exportSplits(): Promise<ExportedFile[]> {
    const { splitFiles } = await import("./writers/tables.js");
    return splitFiles(this);
  }

  async #derive(name: string, request: object): Promise<KnowledgeGraph> {
    const annotations = { names: this.names, candidates: this.candidates, rules: this.rules };
    return new KnowledgeGraph(this.#resource.lab, await this.#resource.call(name, { ...request, annotations }));
  }

  /** Models of this graph keep working. */
  dispose(): void {
    this.#resource.dispose();
  }
}
