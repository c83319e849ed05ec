import type { EmbeddingOptions } from "../generated/options.js";
import { datasetFiles } from "./catalogue.js";
import { Connection, type EngineInfo } from "./connection.js";
import { Embedding } from "./embedding.js";
import { requireKnownKeys, TriplelabError } from "./errors.js";
import { type GraphSource, requestFor } from "./graph-source.js";
import type { Host } from "./host.js";
import { KnowledgeGraph, resourceOf } from "./knowledge-graph.js";
import type { GraphDescription } from "./protocol.js";
import { Resource } from "./resource.js";

export interface LabOptions {
  /** The most threads to use; the machine's cores, up to 8, unless given. Results never depend on it. */
  threads?: number;
  /** Fetch catalogue files from `<dataUrl>/<set>/<file>` instead of from their publishers. */
  dataUrl?: string;
}

const maxThreads = 64;
const defaultThreadLimit = 8;

export class Lab {
  readonly #resource: Resource;
  readonly #host: Host;
  readonly #dataUrl: string | undefined;

  constructor(resource: Resource, host: Host, dataUrl: string | undefined) {
    this.#resource = resource;
    this.#host = host;
    this.#dataUrl = dataUrl;
  }

  get engine(): Readonly<EngineInfo> {
    return this.#resource.connection.info;
  }

  async knowledgeGraph(source: GraphSource): Promise<KnowledgeGraph> {
    this.#resource.requireLive();
    const request = await requestFor(source, (name) => datasetFiles(name, this.#host, this.#dataUrl, source.signal));
    const description = await this.#resource.call<GraphDescription>("loadGraph", request, { signal: source.signal });
    return new KnowledgeGraph(this.#resource.adopt("graph", description.handle), description);
  }

  /** A model with fresh parameters. The same graph, options and seed give the same one. */
  async embedding(graph: KnowledgeGraph, options: EmbeddingOptions = {}): Promise<Embedding> {
    const owner = resourceOf(graph);
    if (owner?.connection !== this.#resource.connection) {
      throw new TriplelabError("invalid-option", "Expected a graph that this lab has loaded.");
    }
    owner.requireLive();
    const request = { ...owner.address, options };
    const created = await this.#resource.call<{ handle: number; options: EmbeddingOptions }>(
      "createEmbedding",
      request,
    );
    return new Embedding(this.#resource.adopt("model", created.handle), graph, Object.freeze(created.options));
  }

  /** The bytes that graphs and models take up in the engine. */
  memoryInUse(): Promise<number> {
    return this.#resource.call("bytesInUse");
  }

  /** Frees this lab's graphs and models, and stops the engine if no other lab uses it. */
  dispose(): void {
    this.#resource.dispose();
  }
}

/** Labs that ask for the same number of threads share one engine. */
export function labFactory(host: Host): (options?: LabOptions) => Promise<Lab> {
  const engines = new Map<number, { connection: Promise<Connection>; labs: number }>();

  return async function createLab(options = {}) {
    requireKnownKeys(options, ["threads", "dataUrl"], "a lab's options");
    const { threads = Math.min(host.cores, defaultThreadLimit), dataUrl } = options;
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
    return new Lab(new Resource(connection, "lab", leave), host, dataUrl);
  };
}
