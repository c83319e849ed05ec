// Brings a catalogue's data set from wherever it is nearest, and checks that it is the published one.
import { catalogue, type Dataset, datasetNamed } from "./catalogue.js";
import { type DownloadControls, download } from "./download.js";
import { TriplelabError } from "./errors.js";
import type { FileCache, Host } from "./host.js";
import type { KnowledgeGraph } from "./knowledge-graph.js";
import type { NamedContent } from "./protocol.js";
import { maxFileBytes } from "./readers/text.js";

type DatasetFile = Dataset["files"][number];

async function sha256(content: Blob): Promise<string> {
  if (!crypto.subtle)
    throw new TriplelabError("download", "Downloads can be verified only on https or localhost pages.");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const passes = async (content: Blob, file: DatasetFile) => !file.sha256 || (await sha256(content)) === file.sha256;

function requirePublishedSize(
  { name, counts: published }: Dataset,
  { entities, relations, counts, report }: KnowledgeGraph,
): void {
  const found = { ...counts, entities: entities.length, relations: relations.length };
  for (const [what, expected] of Object.entries(published ?? {})) {
    const count = found[what as keyof typeof found];
    // Published sizes count rows, and a repeated row is no new fact.
    const slack = what === "entities" || what === "relations" ? 0 : report.rowsRepeated;
    if (count <= expected && count + slack >= expected) continue;
    const things = slack === 0 && what.endsWith("s") ? what : `${what} facts`;
    throw new TriplelabError(
      "download",
      `${name} is not the published data set: it has ${count} ${things}, not ${expected}.`,
    );
  }
}

export class DatasetLoader {
  constructor(
    private readonly host: Host,
    private readonly mirror: string | undefined,
    private readonly cache: FileCache | undefined,
  ) {}

  load(name: string, controls: DownloadControls, open: (files: NamedContent[]) => Promise<KnowledgeGraph>) {
    return this.loadFrom(catalogue, name, controls, open, requirePublishedSize);
  }

  /** Downloads are kept only once they have opened and passed `check`. */
  async loadFrom<Graph extends { dispose(): void }>(
    datasets: readonly Dataset[],
    name: string,
    controls: DownloadControls,
    open: (files: NamedContent[]) => Promise<Graph>,
    check?: (dataset: Dataset, graph: Graph) => void,
  ): Promise<Graph> {
    const dataset = datasetNamed(name, datasets);
    if (!dataset) {
      const names = datasets.map((known) => known.name).join(", ");
      throw new TriplelabError("invalid-option", `There is no data set "${name}". The catalogue has ${names}.`);
    }
    if (dataset.files.length === 0) {
      const { shippedTexts } = await import("../generated/shipped-data.js");
      return open([{ name: dataset.name, content: (await shippedTexts[dataset.name]?.())?.default ?? "" }]);
    }

    const files = await this.#fetchAll(dataset, controls);
    const graph = await open(files.map(({ name, content }) => ({ name, content })));
    try {
      check?.(dataset, graph);
    } catch (error) {
      graph.dispose();
      await Promise.allSettled(files.map(({ url }) => this.cache?.forget(url)));
      throw error;
    }
    // Storage may be blocked or full, and the graph is no worse for that.
    await Promise.allSettled(files.map(({ url, content, isNew }) => isNew && this.cache?.keep(url, content)));
    return graph;
  }

  async #fetchAll({ name: set, files }: Dataset, { signal, onProgress }: DownloadControls) {
    const total = files.reduce((sum, { bytes }) => sum + (bytes ?? Number.NaN), 0) || null;
    const loaded = new Map<DatasetFile, number>();
    const failed = new AbortController();
    const stop = () => failed.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", stop);

    const fetchOne = async (file: DatasetFile) => {
      const path = `${set}/${file.name}`;
      const url = this.mirror === undefined ? file.url : `${this.mirror.replace(/\/$/, "")}/${path}`;
      const local = await this.host.readLocalCopy?.(path);
      const cached = local ? undefined : await this.cache?.find(url).catch(() => undefined);
      if (cached && (await passes(cached, file))) {
        loaded.set(file, cached.size);
        return { name: file.name, url, content: cached, isNew: false };
      }
      const report = (progress: { loaded: number }) =>
        onProgress?.({ loaded: [...loaded.set(file, progress.loaded).values()].reduce((a, b) => a + b), total });
      const content = local ?? (await download(url, maxFileBytes, { signal: failed.signal, onProgress: report }));
      if (!(await passes(content, file))) {
        throw new TriplelabError("download", `${path} is not the published file: its checksum differs.`);
      }
      return { name: file.name, url, content, isNew: !local };
    };
    try {
      return await Promise.all(files.map(fetchOne));
    } finally {
      failed.abort();
      signal?.removeEventListener("abort", stop);
    }
  }
}
