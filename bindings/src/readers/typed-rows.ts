// What people type around the labels of a table: headings, comments and brackets.
import type { Row } from "./delimited.js";

/** Such as [test], on a line of its own. */
export function headingIn({ cells }: Row): string | undefined {
  if (!cells[0]?.startsWith("[")) return undefined;
  return cells.join(" ").match(/^\[ *(\w+) *\] *(#.*)?$/)?.[1];
}

/** Tells comments from labels such as #1, and reports the lines that could be either. */
export class Comments {
  readonly #firstLines = new Map<string, number>();

  constructor(
    private readonly delimiter: string,
    private readonly width: number,
  ) {}

  /** The row without its comment, or nothing if that leaves it blank. */
  strip(row: Row): Row | undefined {
    const { cells } = row;
    const first = cells.find(Boolean);
    if (first === undefined) return undefined;
    const couldBeFact = () => cells.filter(Boolean).length >= this.width;
    if (/^(#|%|\/\/)/.test(first) && !(row.startsWithQuote && couldBeFact())) {
      const isSure = this.delimiter === " " ? /^(#+|%|\/\/)$/.test(first) : /^(#+|%|\/\/)\s/.test(first);
      const isSkipped = isSure || !couldBeFact() || this.delimiter === " ";
      if (couldBeFact() && (this.delimiter !== " " || (!isSure && cells.length === this.width))) {
        this.#doubt(
          row,
          isSkipped
            ? "Lines that start like a comment were skipped"
            : "Rows that start with #, % or // and no space were read",
        );
      }
      if (isSkipped) return undefined;
    }
    if (this.delimiter === " " && cells.includes("#")) return { ...row, cells: cells.slice(0, cells.indexOf("#")) };
    if (cells.at(-1)?.includes(" # ")) this.#doubt(row, 'A "#" after a label was read as a part of it');
    return row;
  }

  get notes(): string[] {
    return Array.from(this.#firstLines, ([what, line]) => `${what}, first at line ${line}.`);
  }

  #doubt({ line }: Row, what: string): void {
    if (!this.#firstLines.has(what)) this.#firstLines.set(what, line);
  }
}

/** Textbooks write (head, relation, tail), and Python prints ['head', 'relation', 'tail']. */
export function withoutBrackets(labels: string[]): string[] {
  if (!/^[([<⟨]/.test(labels[0] ?? "")) return labels;
  const first = labels[0]?.match(/^[([<⟨]+\s*([^()[\]<>]+)$/)?.[1];
  const last = labels.at(-1)?.match(/^([^()[\]<>]+?)\s*[)\]>⟩]+[.;]?$/)?.[1];
  if (!first || !last) return labels;
  const inside = [first, ...labels.slice(1, -1), last];
  return inside.every((label) => /^(['"]).+\1$/.test(label)) ? inside.map((label) => label.slice(1, -1)) : inside;
}
