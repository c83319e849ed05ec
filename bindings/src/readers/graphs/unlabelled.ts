// The ways in which a label column says that a row has no label.
import type { CellColumn } from "./cell-column.js";
import { isNamed, sureLabel } from "./column-roles.js";
import { distinctIn, type ExactColumn } from "./precision.js";
import { type Note, quoted, someOf } from "./reading.js";

export function blankUnknownWords(column: CellColumn, note: Note): void {
  const words = column.blank(/^(unknown|unlabell?ed|\?)$/i);
  if (words.length > 0) note(`Read as a missing label under ${quoted(column.name)}: ${someOf(words)}.`);
}

/** scikit-learn and PyTorch Geometric write -1 for no class. In a rating, it is a value like any other. */
export function blankMinusOne({ level, name, values, categories }: ExactColumn, note: Note): void {
  const isRating =
    level === "edge" ? !isNamed(name, sureLabel) && !isNamed(name, /^y$/) : isNamed(name, /^(rating|sign)$/);
  if (categories || isRating || !values.includes(-1)) return;
  const classes = distinctIn(values).filter((value) => value !== -1);
  const areNumbered = classes.every((value) => Number.isInteger(value) && value >= 0 && value < 2 * classes.length);
  if (!areNumbered || !classes.includes(0) || !classes.includes(1)) return;
  if (classes.includes(2)) {
    for (let row = 0; row < values.length; row++) if (values[row] === -1) values[row] = Number.NaN;
    note(`-1 under ${quoted(name)} was read as a missing label, since the classes count from 0.`);
  } else if (classes.length === 2) {
    note(
      `-1, 0 and 1 under ${quoted(name)} were read as three classes. If -1 means no label, leave those cells empty.`,
    );
  }
}
