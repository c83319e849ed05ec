import type { SplitOptions } from "../generated/options.js";
import { download } from "./catalogue.js";
import { requireKnownKeys, TriplelabError } from "./errors.js";
import type { GraphRequest, NamedContent } from "./protocol.js";
import type { FactLike, Part } from "./results.js";

/** A File from an input or a drop, or a name with its content. */
export type FileLike = File | { name: string; content: string | Blob | BufferSource };

/** Exactly one of dataset, text, facts, files and url. */
export interface GraphSource {
  /** A name from the catalogue. */
  dataset?: string;
  /** Facts as relation(head, tail), or a table. */
  text?: string;
  /** A list to split at random, or a list for each part. */
  facts?: readonly FactLike[] | Partial<Record<Part, readonly FactLike[]>>;
  /** One file to split at random, or files named train, valid and test. */
  files?: Iterable<FileLike>;
  url?: string | URL;

  /** Labels to number first, in this order. They need not appear in any fact. */
  entities?: readonly string[];
  relations?: readonly string[];
  /** For a graph that does not come with its own split. */
  split?: SplitOptions;
  /** Skip a table's malformed rows and report them, instead of failing. */
  skipBadRows?: boolean;
  signal?: AbortSignal;
}

const origins = ["dataset", "text", "facts", "files", "url"] as const;
// Test facts come last, so that they never change how the other labels are numbered.
const loadingOrder: Part[] = ["train", "valid", "false", "unknown", "test"];

function invalid(message: string): never {
  throw new TriplelabError("invalid-option", message);
}

function named(file: FileLike): NamedContent {
  if (file instanceof Blob) return { name: file.name ?? "", content: file };
  const { name, content } = Object(file);
  if (typeof content === "string" || content instanceof Blob) return { name: String(name ?? ""), content };
  if (ArrayBuffer.isView(content) || content instanceof ArrayBuffer)
    return named({ name, content: new Blob([content as BufferSource]) });
  return invalid("Each of the files must be a File, or an object with a name and a content.");
}

function rowsOf(facts: NonNullable<GraphSource["facts"]>): GraphRequest["rows"] {
  if (Array.isArray(facts)) return [{ facts }];
  requireKnownKeys(facts, loadingOrder, "the facts");
  const byPart = facts as Partial<Record<Part, FactLike[]>>;
  return loadingOrder.flatMap((part) => (byPart[part] ? [{ part, facts: byPart[part] }] : []));
}

export async function requestFor(
  source: GraphSource,
  fromCatalogue: (name: string) => Promise<NamedContent[]>,
): Promise<GraphRequest> {
  requireKnownKeys(source, [...origins, "entities", "relations", "split", "skipBadRows", "signal"], "a graph's source");
  if (origins.filter((origin) => source[origin] !== undefined).length !== 1) {
    invalid(`A graph comes from exactly one of ${origins.join(", ")}.`);
  }
  const { dataset, text, facts, files, url, signal, ...settings } = source;
  if (facts !== undefined) return { ...settings, rows: rowsOf(facts) };
  if (dataset !== undefined) return { ...settings, files: await fromCatalogue(dataset) };
  if (url !== undefined) {
    const name = String(url)
      .replace(/[?#].*/, "")
      .replace(/.*\//, "");
    return { ...settings, files: [{ name, content: await download(url, signal) }] };
  }
  if (files !== undefined) {
    if (!(Symbol.iterator in Object(files))) invalid("Expected a list as the files.");
    return { ...settings, files: Array.from(files, named) };
  }
  return {
    ...settings,
    files: [{ name: "", content: typeof text === "string" ? text : invalid("Expected a string as the text.") }],
  };
}
