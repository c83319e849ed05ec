import { graphCatalogue } from "./catalogue.js";
import type { DatasetLoader } from "./dataset-loader.js";
import type { DownloadControls } from "./download.js";
import { type FileLike, filesOf, requireOneOrigin } from "./graph-source.js";
import type { GraphDataRequest } from "./protocol.js";

/** Exactly one of dataset, text, files, url, json and molecules. */
export interface AttributedGraphSource extends DownloadControls {
  /** A name from the graph catalogue. */
  dataset?: string;
  /** An edge list, a table of molecules, or JSON. */
  text?: string;
  /** One such file or an archive; tables named edges, nodes and graphs; or the files of a Planetoid or TU set. */
  files?: Iterable<FileLike>;
  url?: string | URL;
  /** What NetworkX's `node_link_data` gives, or a list of those for a set of graphs. */
  json?: object;
  /** SMILES strings, or objects with one and with further fields such as a name and a label. */
  molecules?: readonly (string | { smiles: string; [field: string]: unknown })[];
  /** Overrides what the data says or suggests. */
  directed?: boolean;
  /** Skip malformed rows and report them, instead of failing. */
  skipBadRows?: boolean;
}

export async function loadAttributed<T extends { dispose(): void }>(
  source: AttributedGraphSource,
  datasets: DatasetLoader,
  open: (request: GraphDataRequest) => Promise<T>,
): Promise<T> {
  requireOneOrigin(source, ["dataset", "text", "files", "url", "json", "molecules"], ["directed"]);
  const { dataset, json, molecules, directed, skipBadRows } = source;
  const openFiles = (files: GraphDataRequest["files"]) => open({ files, json, molecules, directed, skipBadRows });
  return dataset === undefined
    ? openFiles(await filesOf(source))
    : datasets.loadFrom(graphCatalogue, dataset, source, openFiles);
}
