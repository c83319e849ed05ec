// A column that says which part each row belongs to, or one mask for each part.
import type { Column, Level } from "../../graph-data.js";
import { truthIn } from "../part-columns.js";
import { partNamed } from "../part-names.js";
import { splitCategories } from "./categories.js";
import type { CellColumn } from "./cell-column.js";
import { columnNames, isNamed } from "./column-roles.js";
import { isMissingNumber } from "./numbers.js";
import { type Origin, quoted } from "./reading.js";

const partIn = (text: string) => splitCategories.indexOf(partNamed(text) ?? "");
const maskOf = ({ name }: CellColumn) => columnNames.masks.findIndex((mask) => isNamed(name, mask));

/** "part" and "set" often mean something else, so those must show a part's name. */
export function saysSplit(column: CellColumn): boolean {
  if (maskOf(column) >= 0 || isNamed(column.name, /^split$/)) return true;
  return isNamed(column.name, columnNames.split) && column.survey.words.some(({ text }) => partIn(text) >= 0);
}

export function splitFrom(columns: CellColumn[], level: Level, positions: number[], origin: Origin): Column {
  const values = new Float32Array(positions.length).fill(Number.NaN);
  for (const column of columns) {
    const mask = maskOf(column);
    column.texts.forEach((text, row) => {
      if (isMissingNumber(text) || /^(unused|unlabell?ed)$/i.test(text) || (mask >= 0 && truthIn(text) === false))
        return;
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
