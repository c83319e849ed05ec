import type { SplitOptions } from "../generated/options.js";
import { type DownloadControls, download } from "./download.js";
import { invalidOption, requireKnownKeys } from "./errors.js";
import type { Annotations, GraphRequest, NamedContent } from "./protocol.js";
import { partWords } from "./readers/part-names.js";
import { maxFileBytes } from "./readers/text.js";
import type { FactLike, Part } from "./results.js";

/** A File from an input or a drop, or a name with its content. */
export type FileLike = File | { name: string; content: string | Blob | BufferSource };

/** One list, or a list for each part. */
export type FactLists = readonly FactLike[] | Partial<Record<Part, readonly FactLike[]>>;

type Names = Record<string, string> | ReadonlyMap<string, string>;

interface CommonSource extends DownloadControls {
  /** In any of the formats that a file may have. */
  text?: string;
  /** One file or archive, or files named train, valid and test. */
  files?: Iterable<FileLike>;
  url?: string | URL;
  /** Labels to number first, in this order. They need not appear in any fact. */
  entities?: readonly string[];
  /** Display names, by label. */
  names?: { entities?: Names; relations?: Names };
  /** Skip the malformed rows of a table or of JSON and report them, instead of failing. */
  skipBadRows?: boolean;
}

/** Exactly one of dataset, text, facts, files and url. */
export interface GraphSource extends CommonSource {
  /** A name from the catalogue. */
  dataset?: string;
  facts?: FactLists;
  relations?: readonly string[];
  /** For a graph that does not come with its own split. */
  split?: SplitOptions;
}

/** Exactly one of edges, text, files and url. */
export interface PlainGraphSource extends CommonSource {
  edges?: readonly (readonly [string, string])[];
}

const parts = partWords.map(([part]) => part);

export function asBlob(content: unknown): Blob | undefined {
  if (content instanceof Blob) return content;
  return ArrayBuffer.isView(content) || content instanceof ArrayBuffer
    ? new Blob([content as BufferSource])
    : undefined;
}

function named(file: FileLike): NamedContent {
  if (file instanceof Blob) return { name: file.webkitRelativePath || (file.name ?? ""), content: file };
  const { name, content } = Object(file);
  const given = typeof content === "string" ? content : asBlob(content);
  if (given === undefined) invalidOption("Each of the files must be a File, or an object with a name and a content.");
  return { name: String(name ?? ""), content: given };
}

export function rowsOf(facts: FactLists): GraphRequest["rows"] {
  if (Array.isArray(facts)) return [{ facts }];
  requireKnownKeys(facts, parts, "the facts");
  const byPart = facts as Partial<Record<Part, FactLike[]>>;
  return parts.flatMap((part) => (byPart[part] ? [{ part, facts: byPart[part] }] : []));
}

function namesOf(given: CommonSource["names"] = {}): Annotations["names"] {
  requireKnownKeys(given, ["entities", "relations"], "the names");
  const asMap = (names: Names = {}) => {
    const pairs = names instanceof Map ? [...names] : Object.entries(Object(names));
    return pairs.every(([, name]) => typeof name === "string")
      ? new Map(pairs)
      : invalidOption("A display name must be a string.");
  };
  return { entities: asMap(given.entities), relations: asMap(given.relations) };
}

export async function filesOf({ text, files, url, ...controls }: CommonSource): Promise<NamedContent[] | undefined> {
  if (url !== undefined) {
    const name = String(url)
      .replace(/[?#].*/, "")
      .replace(/.*\//, "");
    return [{ name, content: await download(url, maxFileBytes, controls) }];
  }
  if (files !== undefined) {
    return Symbol.iterator in Object(files) ? Array.from(files, named) : invalidOption("Expected a list as the files.");
  }
  if (text === undefined) return undefined;
  return [{ name: "", content: typeof text === "string" ? text : invalidOption("Expected a string as the text.") }];
}

export function requireOneOrigin(source: object, origins: string[], otherKeys: string[]): void {
  requireKnownKeys(source, [...origins, ...otherKeys, "skipBadRows", "signal", "onProgress"], "a graph's source");
  if (origins.filter((origin) => Object(source)[origin] !== undefined).length !== 1) {
    invalidOption(`A graph comes from exactly one of ${origins.join(", ")}.`);
  }
}

async function commonRequest(source: CommonSource, origins: string[], otherKeys: string[]): Promise<GraphRequest> {
  requireOneOrigin(source, origins, [...otherKeys, "entities", "names"]);
  const { entities, skipBadRows, names } = source;
  return { entities, skipBadRows, annotations: { names: namesOf(names) }, files: await filesOf(source) };
}

/** Without the files of a data set. */
export async function requestFor(source: GraphSource): Promise<GraphRequest> {
  const request = await commonRequest(source, ["dataset", "text", "facts", "files", "url"], ["relations", "split"]);
  const { relations, split, facts } = source;
  return { ...request, relations, split, rows: facts === undefined ? [] : rowsOf(facts) };
}

export async function plainRequestFor(source: PlainGraphSource): Promise<GraphRequest> {
  const request = await commonRequest(source, ["edges", "text", "files", "url"], []);
  return {
    ...request,
    plain: true,
    split: { valid: 0, test: 0 },
    rows: source.edges === undefined ? [] : [{ facts: source.edges as never }],
  };
}
