// A list of objects as a table whose columns are their keys.
import type { Row } from "../delimited.js";
import { requireAtMost } from "./limits.js";
import { type Origin, quoted, someOf } from "./reading.js";
import type { RowVisitor, Table } from "./table.js";

export type Item = Record<string, unknown>;

export const isItem = (value: unknown): value is Item =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const rowsAtOnce = 20_000;

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  // NetworkX writes a tuple, such as a point of a grid, as a list.
  return (typeof value === "object" ? JSON.stringify(value) : String(value)).toWellFormed();
}

/** Lists and objects are left out, unless `isKey` says that they are labels. A row's position is its item's index. */
export function itemTable(
  items: readonly unknown[],
  origin: Origin,
  isKey: (name: string) => boolean,
  handled: string[] = [],
): Table {
  const [all, nested] = [new Set<string>(), new Set<string>()];
  for (const item of items) {
    if (!isItem(item)) continue;
    for (const name of Object.keys(item)) {
      all.add(name);
      if (typeof item[name] === "object" && item[name] !== null) nested.add(name);
    }
    requireAtMost(all.size, "columns");
  }
  const unread = [...nested].filter((name) => !isKey(name) && !handled.includes(name));
  if (unread.length > 0) origin.note(`Not read, as holding lists or objects: ${someOf(unread)}.`);
  const names = [...all].filter((name) => !unread.includes(name) && !handled.includes(name));
  const keys = names.filter(isKey);
  const rowOf = (item: Item, line: number): Row => ({
    line,
    cells: names.map((name) => (Object.hasOwn(item, name) ? cellOf(item[name]) : "")),
    spansLines: false,
  });
  const isRounded = (value: unknown) => Number.isInteger(value) && !Number.isSafeInteger(value);
  const forEachRow = async (visit: RowVisitor) => {
    for (const [index, item] of items.entries()) {
      if (!isItem(item)) origin.badRow(index, `has an item that is not an object: ${quoted(cellOf(item))}.`);
      else if (keys.some((key) => isRounded(item[key])))
        origin.badRow(index, "has an id that is too long for a number. Write it as a string.");
      else {
        const pause = visit(rowOf(item, index));
        if (pause) await pause;
      }
      if (index % rowsAtOnce === 0) await origin.reading.pause();
    }
    origin.reportBadRows();
  };
  return { origin, names, forEachRow, sample: items.slice(0, 200).filter(isItem).map(rowOf) };
}
