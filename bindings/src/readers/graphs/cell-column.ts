// The cells of one column, until it is known whether they are numbers or categories.
import type { Column } from "../../graph-data.js";
import { noteLookAlikes } from "../look-alikes.js";
import { asCategories } from "./categories.js";
import { type DecimalMark, isInRange, isMissing, isMissingNumber, markIn, numberIn } from "./numbers.js";
import { type Origin, quoted } from "./reading.js";

/** A distinct text, and the position of the first row that has it. */
export interface Spelling {
  text: string;
  position: number;
  count: number;
}

// These print as they were written and have one meaning, so the number can stand for the text.
const plainNumber = /^(?!-0$)-?(0|[1-9]\d{0,14})(\.(?!\d{3}$)\d*[1-9])?$/;

export class CellColumn {
  readonly #cells: (number | Spelling)[] = [];
  readonly #spellings = new Map<string, Spelling>();
  #firstPlainFraction: Spelling | undefined;
  #survey: ReturnType<CellColumn["takeSurvey"]> | undefined;

  constructor(
    readonly name: string,
    private readonly origin: Origin,
  ) {}

  add(text: string, position: number): void {
    if (plainNumber.test(text)) {
      this.#cells.push(Number(text));
      if (!this.#firstPlainFraction && text.includes(".")) this.#firstPlainFraction = { text, position, count: 1 };
      return;
    }
    let spelling = this.#spellings.get(text);
    if (!spelling) {
      spelling = { text, position, count: 0 };
      this.#spellings.set(text, spelling);
    }
    spelling.count++;
    this.#cells.push(spelling);
  }

  /** Empties the cells that fit, and gives their texts. */
  blank(pattern: RegExp): string[] {
    const found = [...this.#spellings.values()].filter(({ text }) => pattern.test(text));
    const texts = found.map(({ text }) => text);
    for (const spelling of found) spelling.text = "";
    if (found.length > 0) this.#survey = undefined;
    return texts;
  }

  holds(row: number, text: string): boolean {
    const cell = this.#cells[row];
    return typeof cell === "number" ? text !== "" && cell === Number(text) : cell?.text === text;
  }

  get texts(): string[] {
    return this.#cells.map((cell) => (typeof cell === "number" ? String(cell) : cell.text));
  }

  private takeSurvey() {
    const marks: Partial<Record<DecimalMark | "either" | "doubt", Spelling>> = { ".": this.#firstPlainFraction };
    const words: Spelling[] = [];
    let [numbers, wordCells, blanks] = [this.#cells.length, 0, 0];
    for (const spelling of this.#spellings.values()) {
      const mark = markIn(spelling.text);
      if (mark) {
        marks[mark] ??= spelling;
        continue;
      }
      numbers -= spelling.count;
      if (isMissing(spelling.text)) blanks += spelling.count;
      if (isMissingNumber(spelling.text)) continue;
      words.push(spelling);
      wordCells += spelling.count;
    }
    const isNumeric = numbers > wordCells && wordCells <= Math.max(1, numbers / 50);
    return { marks, words, numbers, isNumeric, isEmpty: blanks === this.#cells.length };
  }

  /** A column is numeric in spite of a few stray words. Valid once all the cells are in. */
  get survey() {
    this.#survey ??= this.takeSurvey();
    return this.#survey;
  }

  describe({ text }: Spelling): string {
    return `${quoted(text)} under ${quoted(this.name)}`;
  }

  asNumbers(mark: DecimalMark): { values: Float64Array } {
    const [stray] = this.survey.words;
    if (stray && !this.origin.reading.skipBadRows) {
      const advice = "Correct it, or leave the cell empty. With skipBadRows it counts as missing.";
      this.origin.fail(stray.position, `has ${this.describe(stray)}, where the other rows have numbers. ${advice}`);
    }
    if (stray) {
      this.origin.note(
        `Cells that are no numbers count as missing, first ${this.describe(stray)} at ${this.origin.place(stray.position)}.`,
      );
    }
    const meanings = new Map<Spelling, number>();
    for (const spelling of this.#spellings.values()) {
      const value = numberIn(spelling.text, mark);
      if (!Number.isNaN(value) && !isInRange(value)) {
        this.origin.fail(spelling.position, `has ${this.describe(spelling)}, which is too large a number.`);
      }
      meanings.set(spelling, value);
    }
    return {
      values: new Float64Array(
        this.#cells.map((cell) => (typeof cell === "number" ? cell : (meanings.get(cell) as number))),
      ),
    };
  }

  asCategories(): Pick<Column, "values" | "categories"> {
    const { words, numbers } = this.survey;
    const [first] = words;
    const measure = /^[-+<>~(]?\s*([$€£¥]\s*-?[\d.,]+\)?|[\d.,\s]+[%$€£¥]|[\d.,]+ \p{L}{1,3})$/u;
    if (first && (numbers > 0 || words.every(({ text }) => measure.test(text)))) {
      this.origin.note(
        `The column ${quoted(this.name)} was read as categories, since ${quoted(first.text)} at ${this.origin.place(first.position)} is not a plain number.`,
      );
    }
    const absent = Array.from(this.#spellings.values(), ({ text }) => text).filter(isMissing);
    const word = absent.find(Boolean);
    if (word) this.origin.note(`${quoted(word)} under ${quoted(this.name)} was read as a missing value.`);
    // Python, R and spreadsheets each spell these in their own case.
    const areTruths = words.every(({ text }) => /^(true|false)$/i.test(text));
    const alikes = areTruths
      ? []
      : noteLookAlikes(
          `categories of ${quoted(this.name)}`,
          words.map(({ text }) => text),
        );
    for (const note of alikes) this.origin.note(note);
    return asCategories(
      this.texts.map((text) => (absent.includes(text) ? undefined : areTruths ? text.toLowerCase() : text)),
    );
  }
}
