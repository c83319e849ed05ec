import type { CallControls, Connection } from "./connection.js";
import { TriplelabError } from "./errors.js";

/** A lab's hold on its engine, or a graph's or model's hold on memory in it. Disposing ends its running calls. */
export class Resource {
  readonly #children = new Set<Resource>();
  readonly #running = new Set<AbortController>();
  #disposed: TriplelabError | undefined;

  constructor(
    readonly connection: Connection,
    private readonly kind: "lab" | "graph" | "model",
    private readonly release: () => void,
    /** What names this resource in a request. */
    readonly address: object = {},
    private readonly parent?: Resource,
  ) {}

  /** The lab that owns this resource. */
  get lab(): Resource {
    return this.parent ?? this;
  }

  adopt(kind: "graph" | "model", handle: number): Resource {
    const release = () => {
      this.#children.delete(child);
      this.connection.release(handle);
    };
    const child: Resource = new Resource(this.connection, kind, release, { [kind]: handle }, this);
    this.#children.add(child);
    if (this.#disposed) child.dispose();
    return child;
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
