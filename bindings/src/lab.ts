import type { EmbeddingOptions, FitOptions, NodeOptions } from "../generated/options.js";
import { type CompareOptions, type Comparison, compare } from "./comparison.js";
import { Connection, type EngineInfo } from "./connection.js";
import { DatasetLoader } from "./dataset-loader.js";
import { Embedding } from "./embedding.js";
import { requireKnownKeys, TriplelabError } from "./errors.js";
import {
  type Construction,
  type Separation,
  type Sketch,
  type SketchOptions,
  sketchRequest,
} from "./expressiveness.js";
import type { AnyGraphSource, AttributedGraph } from "./gnn/attributed-graph.js";
import type { GraphSplit } from "./gnn/graph-split.js";
import type { Outcomes } from "./gnn/metrics.js";
import type { Gnn, GnnOptions } from "./gnn/network.js";
import type { MetricReport } from "./gnn/results.js";
import type { GnnRuns, RunsOptions } from "./gnn/runs.js";
import { asBlob, type GraphSource, type PlainGraphSource, plainRequestFor, requestFor } from "./graph-source.js";
import type { Host } from "./host.js";
import { KnowledgeGraph } from "./knowledge-graph.js";
import { NodeEmbedding } from "./node-embedding.js";
import {
  contenderOf,
  type ModelChoice,
  patternTable,
  subjectRequest,
  type TableOptions,
  type ToyGraphOptions,
  type TrialOptions,
} from "./pattern-lab.js";
import type { PatternCell, PatternTrial, Theory, Witness } from "./pattern-results.js";
import type { GraphDescription, GraphRequest, ModelDescription } from "./protocol.js";
import { Resource } from "./resource.js";
import { type PatternName, type Rules, ruleTexts } from "./rules.js";

export interface LabOptions {
  /** The most threads to use; the machine's cores, up to 8, unless given. Results never depend on it. */
  threads?: number;
  /** Fetch catalogue files from `<dataUrl>/<set>/<file>` instead of from their publishers. */
  dataUrl?: string;
  /** Keep catalogue downloads for next time; true unless given. */
  cache?: boolean;
}

/** The saved options stand, apart from these two, which let a finished run go on. */
export interface LoadModelOptions extends Pick<EmbeddingOptions, "epochs" | "patience"> {
  signal?: AbortSignal;
}

const maxThreads = 64;
const defaultThreadLimit = 8;

const gnnApi = () => import("./gnn/index.js");

function savedRequest(saved: Blob | BufferSource, options: LoadModelOptions) {
  requireKnownKeys(options, ["epochs", "patience", "signal"], "the options for loading a model");
  const file = asBlob(saved);
  if (!file) throw new TriplelabError("invalid-option", "Expected a Blob, a File or bytes as the saved model.");
  const { signal, ...given } = options;
  return {
    file,
    signal,
    changes: Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  };
}

export class Lab {
  readonly #resource: Resource;
  readonly #datasets: DatasetLoader;

  constructor(resource: Resource, datasets: DatasetLoader) {
    this.#resource = resource;
    this.#datasets = datasets;
  }

  get engine(): Readonly<EngineInfo> {
    return this.#resource.connection.info;
  }

  async knowledgeGraph(source: GraphSource): Promise<KnowledgeGraph> {
    this.#resource.requireLive();
    const request = await requestFor(source);
    if (source.dataset === undefined) return this.#load(request, source.signal);
    return this.#datasets.load(source.dataset, source, (files) => this.#load({ ...request, files }, source.signal));
  }

  /** A graph from an edge list. Its one relation is "edge", and nothing is held out. */
  async plainGraph(source: PlainGraphSource): Promise<KnowledgeGraph> {
    this.#resource.requireLive();
    return this.#load(await plainRequestFor(source), source.signal);
  }

  /** A model with fresh parameters. The same graph, options and seed give the same one. */
  async embedding(graph: KnowledgeGraph, options: EmbeddingOptions = {}): Promise<Embedding> {
    const created = await this.#create("createEmbedding", graph, options);
    return new Embedding(this.#resource.adopt("model", created.handle), graph, Object.freeze(created.options));
  }

  /** Fresh vectors for the nodes of a graph, whose training facts count as edges without relation or direction. */
  async nodeEmbedding(graph: KnowledgeGraph, options: NodeOptions = {}): Promise<NodeEmbedding> {
    const created = await this.#create("createNodeEmbedding", graph, options);
    return new NodeEmbedding(this.#resource.adopt("model", created.handle), graph, Object.freeze(created.options));
  }

  /** Opens what `model.save()` gave. The model comes with a graph of its own, as `model.graph`. */
  async loadModel(saved: Blob | BufferSource, options: LoadModelOptions = {}): Promise<Embedding> {
    const { file, changes, signal } = savedRequest(saved, options);
    const { graph, model } = await this.#resource.call<{
      graph: GraphDescription;
      model: ModelDescription<EmbeddingOptions>;
    }>("loadModel", { file, changes }, { signal });
    return new Embedding(
      this.#resource.adopt("model", model.handle),
      new KnowledgeGraph(this.#resource, graph),
      Object.freeze(model.options),
    );
  }

  /** Trains each of the settings with each of the seeds, and gives the mean and spread of their metrics. */
  compare(graph: KnowledgeGraph, options: CompareOptions = {}): Promise<Comparison> {
    return compare(this.#resource, graph, (settings) => this.embedding(graph, settings), options);
  }

  /** A graph or a set of graphs with features and labels, for a GNN. */
  async attributedGraph(source: AnyGraphSource): Promise<AttributedGraph> {
    return (await gnnApi()).openAttributed(this.#resource, this.#datasets, source);
  }

  /** A network with fresh weights. Given a graph and not a split, the options also say how to split it. */
  async gnn(on: AttributedGraph | GraphSplit, options: GnnOptions = {}): Promise<Gnn> {
    return (await gnnApi()).createGnn(this.#resource, on, options);
  }

  /** Trains a network for each seed and each fold, and gives the mean and spread of their metrics. */
  async gnnRuns(graph: AttributedGraph, options: RunsOptions = {}): Promise<GnnRuns> {
    return (await gnnApi()).repeatGnn(this.#resource, graph, options);
  }

  /** Opens what a network's `save()` gave. It comes with a graph and a split of its own. */
  async loadGnn(saved: Blob | BufferSource, options: LoadModelOptions = {}): Promise<Gnn> {
    const { file, changes, signal } = savedRequest(saved, options);
    return (await gnnApi()).openGnn(this.#resource, file, changes, signal);
  }

  /** The metrics of any classifier's or regressor's results. */
  async metrics(outcomes: Outcomes): Promise<MetricReport> {
    return (await gnnApi()).metricsOf(this.#resource, outcomes);
  }

  /** Rules without a graph, in standard spelling. */
  async readRules(rules: Rules): Promise<string[]> {
    return this.#resource.call("readRules", { rules: ruleTexts(rules) });
  }

  /** The graph of a pattern experiment: its probes are the test facts, and their rivals the false test facts. */
  async toyGraph(options: ToyGraphOptions): Promise<KnowledgeGraph> {
    requireKnownKeys(options, ["pattern", "rules", "graph", "seed", "tangled", "control"], "a toy graph's options");
    const { seed, tangled, control } = options;
    const request = { ...subjectRequest(this.#resource, options), options: { seed, tangled }, variant: { control } };
    return new KnowledgeGraph(this.#resource, await this.#resource.call("loadToyGraph", request));
  }

  /** Asks of each model and each pattern or rule whether training learns it, and sets theory beside the answer. */
  patterns(options: TableOptions = {}): Promise<{ cells: PatternCell[] }> {
    return patternTable(this.#resource, options);
  }

  /** One seed of one cell, with all its facts and scores. */
  async patternTrial({ model, pattern, rules, graph, rule, signal, ...options }: TrialOptions): Promise<PatternTrial> {
    const subject = subjectRequest(this.#resource, { pattern, rules, graph });
    return this.#resource.call(
      "patternTrial",
      { ...subject, contender: contenderOf(model), which: { rule }, options },
      { signal },
    );
  }

  /** Whether some parameters make the pattern hold, with those parameters or the reason why not. */
  async theory(model: ModelChoice, pattern: PatternName): Promise<Theory & { witness: Witness | null }> {
    return this.#resource.call("theory", { contender: contenderOf(model), pattern });
  }

  /** Trains a model to tell a small graph's true facts from its false ones. A failure proves nothing. */
  async fit(
    graph: KnowledgeGraph,
    model: ModelChoice,
    { signal, ...options }: FitOptions & { signal?: AbortSignal } = {},
  ): Promise<Separation & { tries: number }> {
    return this.#resource.call(
      "fit",
      { ...this.#resource.addressOf(graph), contender: contenderOf(model), options },
      { signal },
    );
  }

  /** The same without training, by the parameters that prove the model fully expressive. */
  async construct(graph: KnowledgeGraph, model: "rescal" | "simple" | "tucker"): Promise<Construction> {
    return this.#resource.call("construct", { ...this.#resource.addressOf(graph), contender: contenderOf(model) });
  }

  /** Scores every fact under vectors that you set, and checks rules against the accepted ones. */
  async sketch(options: SketchOptions): Promise<Sketch> {
    return this.#resource.call("sketch", sketchRequest(options));
  }

  /** The bytes that graphs and models take up in the engine. */
  memoryInUse(): Promise<number> {
    return this.#resource.call("bytesInUse");
  }

  /** Frees this lab's graphs and models, and stops the engine if no other lab uses it. */
  dispose(): void {
    this.#resource.dispose();
  }

  async #load(request: GraphRequest, signal: AbortSignal | undefined): Promise<KnowledgeGraph> {
    return new KnowledgeGraph(this.#resource, await this.#resource.call("loadGraph", request, { signal }));
  }

  #create<Options>(call: string, graph: KnowledgeGraph, options: Options): Promise<ModelDescription<Options>> {
    return this.#resource.call(call, { ...this.#resource.addressOf(graph), options });
  }
}

/** Labs that ask for the same number of threads share one engine. */
export function labFactory(host: Host): (options?: LabOptions) => Promise<Lab> {
  const engines = new Map<number, { connection: Promise<Connection>; labs: number }>();

  return async function createLab(options = {}) {
    requireKnownKeys(options, ["threads", "dataUrl", "cache"], "a lab's options");
    const { threads = Math.min(host.cores, defaultThreadLimit), dataUrl, cache = true } = options;
    if (!Number.isInteger(threads) || threads < 1 || threads > maxThreads) {
      throw new TriplelabError(
        "invalid-option",
        `Option "threads" must be a whole number from 1 to ${maxThreads}, not ${threads}.`,
      );
    }
    const engine = engines.get(threads) ?? { connection: Connection.open(host, threads), labs: 0 };
    engines.set(threads, engine);
    engine.labs += 1;
    const forget = () => engines.get(threads) === engine && engines.delete(threads);
    const connection = await engine.connection.catch((error) => {
      forget();
      throw error;
    });
    if (!connection.isOpen) {
      forget();
      return createLab(options);
    }
    const leave = () => {
      if (--engine.labs > 0) return;
      forget();
      connection.close();
    };
    return new Lab(
      new Resource(connection, "lab", leave),
      new DatasetLoader(host, dataUrl, cache ? host.cache : undefined),
    );
  };
}
