import type { CallControls, Connection } from "./connection.js";
import { TriplelabError } from "./errors.js";

type Kind = "graph" | "split" | "model";

const holders = new WeakMap<object, Resource>();

/** A lab's hold on its engine, or a graph's or model's hold on memory in it. Disposing ends its running calls. */
export class Resource {
  readonly #children = new Set<Resource>();
  readonly #running = new Set<AbortController>();
  #disposed: TriplelabError | undefined;

  constructor(
    readonly connection: Connection,
    private readonly kind: "lab" | Kind,
    private readonly release: () => void,
    /** What names this resource in a request. */
    readonly address: object = {},
    private readonly parent?: Resource,
  ) {}

  /** The lab that owns this resource. */
  get lab(): Resource {
    return this.parent ?? this;
  }

  adopt(kind: Kind, handle: number): Resource {
    const release = () => {
      this.#children.delete(child);
      this.connection.release(handle);
    };
    const child: Resource = new Resource(this.connection, kind, release, { [kind]: handle }, this);
    this.#children.add(child);
    if (this.#disposed) child.dispose();
    return child;
  }

  /** Lets `addressOf` find this resource by the object that users hold. */
  standFor(object: object): this {
    holders.set(object, this);
    return this;
  }

  /** What names the object in a request that goes through this resource. */
  addressOf(object: object, kind: Kind = "graph"): object {
    const holder = holders.get(object);
    if (holder?.connection !== this.connection) {
      throw new TriplelabError("invalid-option", `Expected a ${kind} that this lab has loaded.`);
    }
    holder.requireLive();
    return holder.address;
  }

  requireLive(): void {
    if (this.#disposed) throw this.#disposed;
  }

  async call<T, Progress = never>(
    name: string,
    request: object = {},
    controls: CallControls<Progress> = {},
  ): Promise<T> {
    this.requireLive();
    controls.signal?.throwIfAborted();
    const running = new AbortController();
    const abort = () => running.abort(controls.signal?.reason);
    controls.signal?.addEventListener("abort", abort);
    this.#running.add(running);
    try {
      return await this.connection.call(name, { ...request, ...this.address }, { ...controls, signal: running.signal });
    } finally {
      this.#running.delete(running);
      controls.signal?.removeEventListener("abort", abort);
    }
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = new TriplelabError("disposed", `This ${this.kind} has been disposed.`);
    for (const running of this.#running) running.abort(this.#disposed);
    for (const child of this.#children) child.dispose();
    this.release();
  }
}
