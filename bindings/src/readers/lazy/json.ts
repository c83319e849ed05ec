// Facts and names in JSON.
import type { JSONPath } from "jsonc-parser";
import { invalidData } from "../../errors.js";
import type { Part } from "../../results.js";
import { BadRows, type Batch, Batches, isLabel, type ReaderOptions } from "../batch.js";
import { type Field, type Header, headerIn } from "../header.js";
import { asOneDocument, lineOf, parsed } from "../json-text.js";
import { PartColumns } from "../part-columns.js";
import { partNamed } from "../part-names.js";

/** Other numbers may not read as they were written, and labels must. */
function textOf(value: unknown): unknown {
  return Number.isSafeInteger(value) || typeof value === "boolean" ? String(value) : value;
}

function namesIn(given: unknown): Map<string, string> {
  const pairs = Object.entries(Array.isArray(given) ? {} : Object(given)).map(([label, name]) => [
    label,
    typeof name === "string" ? name : (Object(name).label ?? Object(name).name),
  ]);
  return new Map(pairs.filter((pair): pair is [string, string] => isLabel(pair[1])));
}

/** An object from labels to names, or to objects with a "label" or a "name". */
export function readJsonNames(text: string): Map<string, string> {
  return namesIn(parsed(text));
}

/** Reads the items of one list. An object's keys, or a first row, serve as a table's header does. */
class ItemReader {
  readonly #layouts = new Map<string, { header: Header; partColumns: PartColumns } | undefined>();
  #firstRow: string[] | undefined;

  constructor(private readonly fields: readonly Field[]) {}

  #layoutOf(cells: string[], line: () => number) {
    const key = JSON.stringify(cells);
    if (!this.#layouts.has(key)) {
      const header = headerIn(
        {
          get line() {
            return line();
          },
          cells,
          spansLines: false,
        },
        this.fields,
      );
      this.#layouts.set(key, header && { header, partColumns: new PartColumns(header) });
    }
    return this.#layouts.get(key);
  }

  /** The item's labels and part; "header"; or nothing, if it is malformed. */
  read(item: unknown, index: number, part: Part | undefined, line: () => number) {
    const cells = Object.values(typeof item === "object" ? Object(item) : {}).map(textOf);
    if (
      index === 0 &&
      Array.isArray(item) &&
      cells.every(isLabel) &&
      cells.some((cell) => cell.length > 2) &&
      this.#layoutOf(cells, line)
    ) {
      this.#firstRow = cells;
      return "header";
    }
    const names = Array.isArray(item) ? this.#firstRow : Object.keys(Object(item));
    const layout = names && this.#layoutOf(names, line);
    if (names && !layout) return undefined;
    const labels = layout ? layout.header.columns.map((column) => cells[column]) : cells;
    if (labels.length !== this.fields.length || !labels.every(isLabel)) return undefined;
    return { labels, part: layout?.partColumns.partOf(cells.map(String), part, line) ?? part };
  }
}

/** The lists of facts in a document, each with its place and its part. */
function listsIn(
  value: unknown,
  path: JSONPath,
  options: ReaderOptions,
): { items: unknown[]; path: JSONPath; part?: Part }[] {
  if (Array.isArray(value)) return [{ items: value, path }];
  const entries = Object.entries(Object(value));
  if (entries.some(([key]) => key === "@context" || key === "@graph")) {
    invalidData("This is JSON-LD, which is not read. Convert it to Turtle or N-Triples.");
  }
  const unread: string[] = [];
  const lists = entries.flatMap(([key, inner]) => {
    const part = partNamed(key);
    if (part && Array.isArray(inner)) return [{ items: inner, path: [...path, key], part }];
    if (path.length === 0 && /^(facts|triples|edges|links)$/i.test(key)) return listsIn(inner, [key], options);
    if (key !== "names") unread.push(key);
    return [];
  });
  if (lists.length === 0) {
    invalidData(
      'The JSON holds no list of facts. Give one list, or lists under "facts" or under "train", "valid" and "test".',
    );
  }
  if (unread.length > 0)
    options.note(
      `Not read: ${unread
        .slice(0, 8)
        .map((key) => JSON.stringify(key))
        .join(", ")}${unread.length > 8 ? ", …" : "."}`,
    );
  return lists;
}

/** `filePart` is the part that the file's name gives. */
export function* readJson(given: string, options: ReaderOptions, filePart?: Part): Generator<Batch> {
  const text = asOneDocument(given);
  const fields: Field[] = options.plain ? ["head", "tail"] : ["head", "relation", "tail"];
  const document = parsed(text);
  const isOneFact = typeof new ItemReader(fields).read(document, 1, undefined, () => 1) === "object";
  const [batches, badRows] = [new Batches(), new BadRows(options)];
  for (const { items, path, part = filePart } of listsIn(isOneFact ? [document] : document, [], options)) {
    const key = path.at(-1);
    if (key !== undefined && Number(text.match(new RegExp(`"${key}"\\s*:\\s*\\[`, "g"))?.length) > 1) {
      invalidData(`The JSON has several lists called "${key}", and only one would count. Join them.`);
    }
    const reader = new ItemReader(fields);
    for (const [index, item] of items.entries()) {
      const line = () => lineOf(text, [...path, index]);
      const fact = reader.read(item, index, part, line);
      if (fact === "header") options.note(`Line ${line()} is a header.`);
      else if (fact) batches.add(fact.labels, fact.part);
      else
        badRows.found(
          line,
          `has an item that is not ${options.plain ? "two nodes" : "a head, a relation and a tail"}, each a string or a whole number: ${JSON.stringify(item).slice(0, 80)}.`,
        );
      if (batches.isFull) yield* batches.take();
    }
    yield* batches.take();
  }
  badRows.report();

  const { names } = Object(document);
  for (const kind of ["entities", "relations"] as const) {
    const own = Object(names)[kind];
    for (const [label, name] of namesIn(typeof own === "object" ? own : names)) options.name(kind, label, name);
  }
}
