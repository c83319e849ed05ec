import { type NetworkOptions, optionSpecs, type TaskOptions } from "../../generated/options.js";
import { invalidOption } from "../errors.js";
import type { ModelDescription } from "../protocol.js";
import type { Resource } from "../resource.js";
import type { RankedPart } from "../results.js";
import { VectorSpace } from "../vector-space.js";
import { type AttributedDescription, AttributedGraph } from "./attributed-graph.js";
import { GraphSplit } from "./graph-split.js";
import type { GnnEpoch, GnnEvaluation, GnnPrediction, GnnStatus, GnnTrainOptions, NodeTrace } from "./results.js";

export type GnnOptions = TaskOptions & NetworkOptions;

/** A matrix, row after row. A layer computes input × weight. */
export interface Weight {
  width: number;
  values: Float32Array;
}

export interface GnnPredictOptions {
  /** Of several; the first unless given. */
  target?: string;
  /** Of two classes, the positive one is predicted from this probability up; 0.5 unless given. */
  threshold?: number;
  signal?: AbortSignal;
}

type NetworkDescription = ModelDescription<NetworkOptions> & Pick<Gnn, "sizes" | "inputColumns">;

/** A graph neural network for one split: its weights, and the state of their training. */
export class Gnn extends VectorSpace<AttributedGraph> {
  /** Every option that applies, with the defaults filled in. */
  readonly options: Readonly<NetworkOptions>;
  readonly sizes: Readonly<Record<"inputs" | "outputs" | "weights", number>>;
  /** The node columns that are inputs. */
  readonly inputColumns: readonly string[];
  readonly #resource: Resource;

  constructor(
    resource: Resource,
    readonly split: GraphSplit,
    description: NetworkDescription,
    /** What was made for this network alone. */
    private readonly owned: { dispose(): void }[],
  ) {
    const { nodes, names = [] } = split.graph;
    super(resource, split.graph, nodes, () => new Map(names.map((name, i) => [nodes[i] as string, name])));
    this.#resource = resource;
    this.options = Object.freeze(description.options);
    this.inputColumns = description.inputColumns;
    this.sizes = description.sizes;
  }

  /**
   * Without `epochs`, trains until the network's epochs or patience run out, and then takes the weights that did best
   * on the validation part. Abort the signal to pause: the next call goes on exactly where this one stopped.
   */
  train({ signal, onProgress, ...options }: GnnTrainOptions = {}): Promise<GnnStatus> {
    return this.#resource.call("trainNetwork", { options }, { signal, onProgress });
  }

  status(): Promise<GnnStatus> {
    return this.#resource.call("networkStatus");
  }

  history(options?: { afterEpoch?: number }): Promise<GnnEpoch[]> {
    return this.#resource.call("networkHistory", { options });
  }

  evaluate(
    part: RankedPart = "test",
    { signal, ...options }: Omit<GnnPredictOptions, "target"> = {},
  ): Promise<GnnEvaluation> {
    return this.#resource.call("evaluateNetwork", { part, options }, { signal });
  }

  /** For a part's examples; or for any nodes, graphs or pairs of nodes, with the edges that the test stage shows. */
  predict(
    wanted: RankedPart | readonly (string | readonly string[])[] = "test",
    { signal, ...options }: GnnPredictOptions = {},
  ): Promise<GnnPrediction[]> {
    return this.#resource.call("predictWithNetwork", { wanted, options }, { signal });
  }

  /** A node's receptive field and the numbers that flow into it, with the edges of a stage or of the last one. */
  trace(node: string, part?: RankedPart): Promise<NodeTrace> {
    return this.#resource.call("traceNode", { node, part });
  }

  weights(): Promise<Record<string, Weight>> {
    return this.#resource.call("networkWeights");
  }

  /** Makes all the changes or none. Training goes on from the new values, and forgets its best epoch. */
  async setWeights(weights: Record<string, Weight | ArrayLike<number>>): Promise<void> {
    const changes = Object.entries(Object(weights)).map(([name, given]) => {
      const { width, values } = Object(given);
      const numbers: ArrayLike<unknown> = Object(width === undefined ? given : values);
      return { name, values: Float32Array.from(numbers, (value) => (typeof value === "number" ? value : Number.NaN)) };
    });
    await this.#resource.call("setNetworkWeights", { changes });
  }

  /** One safetensors file with the network, its graph and all that training needs to resume. `lab.loadGnn` opens it. */
  async save(): Promise<Blob> {
    const { options, split } = this;
    return this.#resource.call("saveNetwork", { options, task: split.options, data: await split.source.data() });
  }

  override dispose(): void {
    super.dispose();
    for (const one of this.owned) one.dispose();
  }
}

async function assemble(lab: Resource, split: GraphSplit, request: object, owned: { dispose(): void }[]): Promise<Gnn> {
  try {
    const described = await lab.call<NetworkDescription>("createNetwork", {
      ...lab.addressOf(split, "split"),
      ...request,
    });
    return new Gnn(lab.adopt("model", described.handle), split, described, owned);
  } catch (error) {
    for (const one of owned) one.dispose();
    throw error;
  }
}

/** A split is drawn with the network's seed, unless it has its own. */
export async function createGnn(lab: Resource, on: AttributedGraph | GraphSplit, options: GnnOptions): Promise<Gnn> {
  if (typeof options !== "object" || options === null) invalidOption("Expected an object as the options.");
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const isOfTask = ([name]: [string, unknown]) => optionSpecs.task.some((spec) => spec.name === name);
  const [task, network] = [given.filter(isOfTask), Object.fromEntries(given.filter((entry) => !isOfTask(entry)))];
  if (on instanceof GraphSplit) {
    if (task[0]) invalidOption(`Option "${task[0][0]}" belongs to the split, which is made already.`);
    return assemble(lab, on, { options: network }, []);
  }
  if (!(on instanceof AttributedGraph)) invalidOption("Expected what lab.attributedGraph gives, or a split of it.");
  const { seed } = options;
  const split = await on.split({
    splitSeed: seed === Number(seed) >>> 0 ? seed : undefined,
    ...Object.fromEntries(task),
  });
  return assemble(lab, split, { options: network }, [split]);
}

export interface SavedNetwork {
  graph: AttributedDescription;
  task: TaskOptions;
  options: NetworkOptions;
  archive: object;
}

export async function openGnn(
  lab: Resource,
  file: Blob,
  changes: object,
  signal: AbortSignal | undefined,
): Promise<Gnn> {
  const saved = await lab.call<SavedNetwork>("readSavedNetwork", { file }, { signal });
  const graph = new AttributedGraph(lab, saved.graph);
  const split = await graph.split(saved.task).catch((error) => {
    graph.dispose();
    throw error;
  });
  return assemble(lab, split, { ...saved.archive, options: { ...saved.options, ...changes } }, [split, graph]);
}
