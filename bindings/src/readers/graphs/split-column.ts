// A column that says which part each row belongs to, or one mask for each part.
import type { Column, Level } from "../../graph-data.js";
import { truthIn } from "../part-columns.js";
import { partNamed } from "../part-names.js";
import { splitCategories } from "./categories.js";
import type { CellColumn } from "./cell-column.js";
import { columnNames, isNamed } from "./column-roles.js";
import { isMissingNumber } from "./numbers.js";
import { type Origin, quoted, someOf } from "./reading.js";

const partIn = (text: string) => splitCategories.indexOf(partNamed(text) ?? "");
const isUnused = (text: string) => isMissingNumber(text) || /^(unused|unlabell?ed)$/i.test(text);
const indexIn = (patterns: RegExp[], { name }: CellColumn) => patterns.findIndex((pattern) => isNamed(name, pattern));
const maskOf = (column: CellColumn) => Math.max(indexIn(columnNames.masks, column), indexIn(columnNames.flags, column));

/** "part" and "set" often mean something else, so those must show a part's name. */
function isNamedSplit(column: CellColumn): boolean {
  if (indexIn(columnNames.masks, column) >= 0 || isNamed(column.name, /^split$/)) return true;
  return isNamed(column.name, columnNames.split) && column.survey.words.some(({ text }) => partIn(text) >= 0);
}

const isFlag = (column: CellColumn) =>
  indexIn(columnNames.flags, column) >= 0 &&
  column.texts.every((text) => isUnused(text) || truthIn(text) !== undefined);

/** Without "train", words such as "valid", or "dev" and "test", mean something else. */
function holdsParts({ survey: { numbers, words } }: CellColumn): boolean {
  if (numbers > 0 || !words.every(({ text }) => isUnused(text) || partIn(text) >= 0)) return false;
  const parts = words.map(({ text }) => partIn(text));
  return parts.includes(0) && parts.some((part) => part > 0);
}

/** The columns that make the split, and the `spare` ones that hold another, as for several folds. */
export function splitColumns(columns: CellColumn[], origin: Origin): { used: CellColumn[]; spare: CellColumn[] } {
  let used = columns.filter((column) => isNamedSplit(column) || isFlag(column));
  const doubtful = used.find(({ name }) => isNamed(name, /^(is|in) ?(valid|dev)$/));
  if (doubtful && used.every((column) => column === doubtful || maskOf(column) < 0)) {
    origin.note(`${quoted(doubtful.name)} alone was not read as a split. If it is one, call it "is_val".`);
    used = used.filter((column) => column !== doubtful);
  }
  const spare = columns.filter((column) => !used.includes(column) && holdsParts(column));
  if (used.length === 0 && spare[0]) {
    origin.note(`The column ${quoted(spare[0].name)} names parts, so it was read as the split.`);
    used = spare.splice(0, 1);
  }
  if (spare.length > 0)
    origin.note(`Set aside and no input, as a second split: ${someOf(spare.map(({ name }) => name))}.`);
  return { used, spare };
}

/** A lone flag such as is_test cuts the rows in two. */
function partOfUnflagged([column, ...others]: CellColumn[], origin: Origin): number | undefined {
  if (!column || others.length > 0 || !isFlag(column)) return undefined;
  const part = maskOf(column) === 0 ? 2 : 0;
  origin.note(`Rows where ${quoted(column.name)} is false were read as ${splitCategories[part]}.`);
  return part;
}

export function splitFrom(columns: CellColumn[], level: Level, positions: number[], origin: Origin): Column {
  const values = new Float32Array(positions.length).fill(Number.NaN);
  const unflagged = partOfUnflagged(columns, origin);
  for (const column of columns) {
    const mask = maskOf(column);
    column.texts.forEach((text, row) => {
      if (isUnused(text)) return;
      if (mask >= 0 && truthIn(text) === false) {
        if (unflagged !== undefined) values[row] = unflagged;
        return;
      }
      const position = positions[row] as number;
      const part = mask < 0 ? partIn(text) : truthIn(text) ? mask : -1;
      if (part < 0) {
        const expected = mask < 0 ? "train, valid or test" : "true or false";
        origin.fail(
          position,
          `has ${quoted(text)} under ${quoted(column.name)}, where ${expected} belongs. If the column means something else, rename it.`,
        );
      }
      const earlier = splitCategories[values[row] as number];
      if (earlier && values[row] !== part)
        origin.fail(position, `is in two parts, ${earlier} and ${splitCategories[part]}.`);
      values[row] = part;
    });
  }
  return { level, name: "split", role: "split", values, categories: [...splitCategories] };
}
