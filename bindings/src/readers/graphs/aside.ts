// Finds the columns that must not be inputs: they give the label away, or only tell the rows apart.
import { wordsOf } from "./column-roles.js";
import { distinctIn, type ExactColumn, Spread } from "./precision.js";
import { type Note, someOf } from "./reading.js";

/** In fewer rows, values line up by chance. */
const leastRows = 20;

/** Two measurements also pair off one to one, so the values must repeat, or be the same. */
function renames({ values }: ExactColumn, label: ExactColumn): boolean {
  const [classOf, valueFor] = [new Map<number, number>(), new Map<number, number>()];
  let [rows, isCopy] = [0, true];
  for (let row = 0; row < values.length; row++) {
    const [value, truth] = [values[row] as number, label.values[row] as number];
    if (Number.isNaN(value) || Number.isNaN(truth)) continue;
    if ((classOf.get(value) ?? truth) !== truth || (valueFor.get(truth) ?? value) !== value) return false;
    classOf.set(value, truth);
    valueFor.set(truth, value);
    isCopy &&= value === truth;
    rows++;
  }
  return rows >= leastRows / 2 && classOf.size > 1 && (isCopy || rows >= 2 * classOf.size);
}

function identifiesRows({ name, values, categories }: ExactColumn): boolean {
  if (!categories && !values.every((value) => Number.isInteger(value) || Number.isNaN(value))) return false;
  const ending = wordsOf(name).at(-1) ?? "";
  if (/^(id|uuid|guid|idx|no|nr)$/.test(ending)) return true;
  const { count, least, most } = new Spread(values);
  // An index that repeats is a measure, like the h-index.
  const isIndex = ending === "index";
  if (!isIndex && count < leastRows) return false;
  if (categories) return categories.length > 0.9 * count;
  if (isIndex) return distinctIn(values).length > 0.9 * count;
  const span = most - least + 1;
  return span >= count && span <= 1.25 * count && distinctIn(values).length === count;
}

/** `lookAlikes` are named like a label. */
export function setAside(columns: ExactColumn[], lookAlikes: ExactColumn[], note: Note): void {
  const labels = columns.filter(({ role }) => role === "label");
  const labelNames = someOf(labels.map(({ name }) => name));
  const move = (reason: string, fits: (column: ExactColumn) => boolean) => {
    const found = columns.filter((column) => (column.role === "feature" || column.role === "type") && fits(column));
    for (const column of found) column.role = "aside";
    if (found.length > 0) note(`Set aside and no input, as ${reason}: ${someOf(found.map(({ name }) => name))}.`);
  };
  if (labels.length > 0)
    move(`named like a label, while the label is ${labelNames}`, (one) => lookAlikes.includes(one));
  move(`matching the label ${labelNames} one to one`, (one) => labels.some((label) => renames(one, label)));
  move("holding ids, or text that differs from node to node", (one) => one.level === "node" && identifiesRows(one));
}
