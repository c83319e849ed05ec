// Values are stored as 32-bit floats. This keeps rounding from hiding the differences between them.
import { invalidData } from "../../errors.js";
import type { Column } from "../../graph-data.js";
import { asCategories } from "./categories.js";
import { type Note, quoted } from "./reading.js";

/** A column whose numbers are still as the file has them. */
export type ExactColumn = Omit<Column, "values"> & { values: Float32Array | Float64Array };

const maxClasses = 1000;

/** The range of some numbers, and what rounding does to them. */
export class Spread {
  least = Number.POSITIVE_INFINITY;
  most = Number.NEGATIVE_INFINITY;
  count = 0;
  /** The most that rounding changes a number. */
  error = 0;

  constructor(values: Iterable<number> = []) {
    for (const value of values) this.add(value);
  }

  add(value: number): void {
    if (Number.isNaN(value)) return;
    this.count++;
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
    this.error = Math.max(this.error, Math.abs(Math.fround(value) - value));
  }

  get isBlurred(): boolean {
    const width = this.most - this.least;
    // 0.3 and 0.30000000000000004 are one number.
    return width > 4 * Number.EPSILON * Math.abs(this.most) && this.error > width / 100;
  }
}

export const distinctIn = (values: ExactColumn["values"]) => [...new Set(values)].filter((one) => !Number.isNaN(one));

/** Codes repeat, unlike large amounts. */
function areLostCodes(values: ExactColumn["values"], { count, error, isBlurred }: Spread): boolean {
  if (error < 1) return false;
  const codes = distinctIn(values);
  const repeat = codes.length <= Math.min(maxClasses, Math.max(count / 2, Math.min(count - 1, 20)));
  return repeat && codes.every(Number.isInteger) && (isBlurred || new Set(codes.map(Math.fround)).size < codes.length);
}

export function rounded(column: ExactColumn, note: Note): Column {
  const { level, name, role, values } = column;
  if (values instanceof Float32Array) return { ...column, values };
  const spread = new Spread(values);
  if (role === "label" && areLostCodes(values, spread)) {
    note(`The label ${quoted(name)} was read as categories, since its codes are too long for 32-bit floats.`);
    return { ...column, ...asCategories(Array.from(values, (value) => (Number.isNaN(value) ? undefined : value))) };
  }
  if (spread.isBlurred) {
    const { least, most } = spread;
    const problem = `The numbers under ${quoted(name)}, from ${least} to ${most}, differ too little for 32-bit floats.`;
    if (role === "label") invalidData(`${problem} Subtract an offset, such as ${least}, from this label.`);
    if (level === "node" && role === "feature") {
      note(`${problem} The smallest was subtracted from each.`);
      return { ...column, values: new Float32Array(values.map((value) => value - least)) };
    }
    note(`${problem} They were rounded. To keep them apart, subtract an offset.`);
  }
  return { ...column, values: new Float32Array(values) };
}
