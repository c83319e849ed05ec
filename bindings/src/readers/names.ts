import { invalidData } from "../errors.js";
import { delimiterOf, rowsOf } from "./delimited.js";

/** A table of labels with their display names. A header does no harm, since names of unknown labels are dropped. */
export function readNames(text: string): Map<string, string> {
  const names = new Map<string, string>();
  for (const rows of rowsOf(text, delimiterOf(text, 2))) {
    for (const { line, cells } of rows) {
      const [label, name] = cells;
      if (label && name) names.set(label, name);
      else if (name) invalidData(`Line ${line} has a name, but no label before it.`);
    }
  }
  return names;
}
