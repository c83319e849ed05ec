// Lists of numbers among the attributes of JSON nodes.
import type { SparseFeatures } from "../../graph-data.js";
import { isNamed, labelNames } from "./column-roles.js";
import { FeatureRows } from "./features.js";
import { type Item, isItem } from "./item-table.js";
import { isInRange } from "./numbers.js";
import { type Origin, quoted, someOf } from "./reading.js";

const isNumeric = (value: unknown) =>
  typeof value === "number" ||
  typeof value === "boolean" ||
  (typeof value === "string" && value.trim() !== "" && !Number.isNaN(Number(value)));
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);
const isNumberList = (value: unknown) => isList(value) && (value[0] === null || isNumeric(value[0]));
const labelPatterns = labelNames([], true);

/** A label must never become an input, so a list of them becomes columns: y1, y2 and so on. */
export function withLabelsSpread(item: Item): Item {
  const lists = Object.keys(item).filter(
    (name) => isNumberList(item[name]) && labelPatterns.some((pattern) => isNamed(name, pattern)),
  );
  if (lists.length === 0) return item;
  return Object.fromEntries(
    Object.entries(item).flatMap(([name, value]) => {
      if (!lists.includes(name) || !isList(value)) return [[name, value]];
      return Array.from(value, (one, i) => [value.length === 1 ? name : `${name}${i + 1}`, one]);
    }),
  );
}

/** The length of each list-valued attribute, in the order of their names. */
export function listWidths(nodes: readonly unknown[], idKey: string): Map<string, number> {
  const widths = new Map<string, number>();
  for (const node of nodes.filter(isItem)) {
    for (const name of Object.keys(node)) {
      if (name !== idKey && !widths.has(name) && isNumberList(node[name]))
        widths.set(name, (node[name] as unknown[]).length);
    }
  }
  return new Map([...widths].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** `indexes` gives each node's item, if it has one. */
export async function listFeatures(
  nodes: readonly unknown[],
  indexes: (number | undefined)[],
  widths: Map<string, number>,
  origin: Origin,
): Promise<SparseFeatures> {
  const rows = new FeatureRows();
  const gappy = new Set<string>();
  let width = 0;
  for (const [node, index = -1] of indexes.entries()) {
    width = 0;
    for (const [name, length] of widths) {
      const list = (nodes[index] as Item | undefined)?.[name] ?? undefined;
      if (list !== undefined && !(isList(list) && list.length === length)) {
        origin.fail(index, `has a node whose ${quoted(name)} is not a list of ${length} numbers, as the first one is.`);
      }
      for (let i = 0; i < length; i++) {
        const value = (list as unknown[] | undefined)?.[i] ?? Number.NaN;
        if (Number.isNaN(value)) gappy.add(name);
        else if (isNumeric(value) && isInRange(Number(value))) rows.add(width + i, Number(value));
        else
          origin.fail(
            index,
            `has a node with ${quoted(String(value))} in ${quoted(name)}, where a number of ordinary size belongs.`,
          );
      }
      width += length;
    }
    rows.endRow();
    if (node % 5000 === 0) await origin.reading.pause();
  }
  if (gappy.size > 0) origin.note(`Missing numbers in ${someOf([...gappy])} were read as zero.`);
  rows.removeOffsets((text) => origin.note(text));
  return rows.finish(width);
}
