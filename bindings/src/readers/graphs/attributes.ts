// Turns the columns of a table, apart from its keys, into typed columns with roles.
import type { Column, Level } from "../../graph-data.js";
import type { Row } from "../delimited.js";
import { setAside } from "./aside.js";
import { CellColumn } from "./cell-column.js";
import {
  bestNamed,
  bookkeeping,
  columnNames,
  displayNames,
  isNamed,
  labelLikeAmong,
  labelNames,
} from "./column-roles.js";
import { requireAtMost } from "./limits.js";
import type { DecimalMark } from "./numbers.js";
import { type ExactColumn, rounded } from "./precision.js";
import { quoted, someOf } from "./reading.js";
import { splitColumns, splitFrom } from "./split-column.js";
import type { Table } from "./table.js";
import { blankMinusOne, blankUnknownWords } from "./unlabelled.js";

const namesOf = (columns: { name: string }[]) => columns.map(({ name }) => name);
const isBinary = ({ values }: ExactColumn) =>
  values.every((value) => value === 0 || value === 1 || Number.isNaN(value));

export class Attributes {
  /** Where each row stands in its file. */
  readonly positions: number[] = [];
  readonly #indexes: number[];
  readonly #columns: CellColumn[];

  constructor(
    private readonly table: Table,
    private readonly level: Level,
    keys: (number | undefined)[],
  ) {
    const { names, origin, sample } = table;
    requireAtMost(names.length, "columns");
    const others = [...names.keys()].filter((i) => !keys.includes(i));
    const unread = others.filter(
      (i) =>
        isNamed(names[i] as string, bookkeeping[level]) &&
        !displayNames[level].some((name) => isNamed(names[i] as string, name)),
    );
    const worthNoting = unread.filter(
      (i) =>
        (names[i] || i > keys.reduce<number>((first, key) => Math.min(first, key ?? first), i)) &&
        sample.some(({ cells }) => cells[i]),
    );
    if (worthNoting.length > 0) {
      origin.note(
        `Not read, as having no name or only numbering the rows: ${someOf(worthNoting.map((i) => names[i] || `column ${i + 1}`))}.`,
      );
    }
    this.#indexes = others.filter((i) => !unread.includes(i));
    this.#columns = this.#indexes.map((i) => new CellColumn(names[i] as string, origin));
  }

  add({ cells, line }: Row): void {
    this.positions.push(line);
    requireAtMost(this.positions.length * this.#columns.length, "attribute values");
    for (let i = 0; i < this.#columns.length; i++) this.#columns[i]?.add(cells[this.#indexes[i] as number] ?? "", line);
  }

  /** The first column in which a row differs from an earlier one. */
  differenceFrom(earlier: number, { cells }: Row): string | undefined {
    return this.#columns.find((column, i) => !column.holds(earlier, cells[this.#indexes[i] as number] ?? ""))?.name;
  }

  /** `names` are for display. */
  async finish(areMolecules = false): Promise<{ columns: Column[]; names?: string[] }> {
    const { origin } = this.table;
    if (this.positions.length === 0) return { columns: [] };
    for (const column of this.#columns)
      if (column.survey.words.length + column.survey.numbers > 20_000) await origin.reading.pause();
    const note = (text: string) => origin.note(text);
    const isLabelLike = labelLikeAmong(namesOf(this.#columns), areMolecules);
    const named = this.#namedLabels(this.#columns, areMolecules);
    for (const column of this.#columns)
      if (named.includes(column) || isLabelLike(column.name)) blankUnknownWords(column, note);
    const empty = this.#columns.filter(({ survey }) => survey.isEmpty);
    if (empty.length > 0) origin.note(`Not read, as empty: ${someOf(namesOf(empty))}.`);
    const filled = this.#columns.filter(({ survey }) => !survey.isEmpty);
    const shown = this.#displayColumns(filled);
    const { used: splits, spare } = splitColumns(
      filled.filter((column) => !named.includes(column)),
      origin,
    );
    const rest = filled.filter((column) => !shown.includes(column) && !splits.includes(column));
    const markOf = this.#decimalMarks(rest.filter(({ survey }) => survey.isNumeric));

    const exact: ExactColumn[] = [];
    for (const column of rest) {
      const role =
        this.level === "edge" && isNamed(column.name, columnNames.type) && !exact.some(({ role }) => role === "type")
          ? "type"
          : "feature";
      const content =
        column.survey.isNumeric && role !== "type" ? column.asNumbers(markOf(column)) : column.asCategories();
      exact.push({ level: this.level, name: column.name, role: spare.includes(column) ? "aside" : role, ...content });
      if (this.positions.length > 20_000) await origin.reading.pause();
    }
    for (const label of this.#labels(exact, areMolecules)) {
      label.role = "label";
      blankMinusOne(label, note);
    }
    setAside(
      exact,
      exact.filter(({ name }) => isLabelLike(name)),
      note,
    );
    const columns = exact.map((column) => rounded(column, note));
    const gappy = columns.filter(({ values }) => values.some(Number.isNaN));
    if (gappy.length > 0) origin.note(`Some values are missing under ${someOf(namesOf(gappy))}.`);
    if (splits.length > 0) columns.push(splitFrom(splits, this.level, this.positions, origin));
    return { columns, names: shown[0]?.texts };
  }

  /** The first gives the names. None is an input. */
  #displayColumns(columns: CellColumn[]): CellColumn[] {
    const found = displayNames[this.level].flatMap((name) => columns.filter((column) => isNamed(column.name, name)));
    // Gephi and GML call a node's name its label. A class has more than one member.
    const label = this.level === "node" && columns.find(({ name }) => isNamed(name, /^label$/));
    if (label) {
      const texts = label.texts.filter(Boolean);
      const share = new Set(texts).size / texts.length;
      const isFromGephi = label.name === "Label" && this.table.names.includes("Id");
      const areWords = !label.survey.isNumeric && texts.length > 3;
      if ((share > 0.9 && areWords) || (share === 1 && isFromGephi && texts.length > 2 && !label.survey.marks["."])) {
        this.table.origin.note(
          `The column ${quoted(label.name)} differs from node to node, so it was read as names, not as classes.`,
        );
        found.push(label);
      }
    }
    if (found.length > 1)
      this.table.origin.note(
        `Names come from ${quoted(found[0]?.name ?? "")}, and not from ${someOf(namesOf(found.slice(1)))}.`,
      );
    return found;
  }

  /** Whether 1,234 is about one or about a thousand: the rest of its column tells, or else the rest of the table. */
  #decimalMarks(numeric: CellColumn[]): (column: CellColumn) => DecimalMark {
    const { origin, delimiter } = this.table;
    const [somePoint, someComma] = ([".", ","] as const).map((mark) =>
      numeric.some(({ survey }) => survey.marks[mark]),
    );
    return (column) => {
      const { ".": point, ",": comma, doubt } = column.survey.marks;
      if (point && comma) {
        origin.fail(
          comma.position,
          `has ${column.describe(comma)}, but ${origin.place(point.position)} has ${quoted(point.text)}. Use one decimal mark.`,
        );
      }
      if (point || comma || !doubt) return comma ? "," : ".";
      const [hasPoint, hasComma] = [".", ","].map((mark) => column.texts.some((text) => text.includes(mark)));
      if (!hasComma && !someComma) return ".";
      if (!hasPoint && !somePoint && (someComma || delimiter === ";")) {
        if (!someComma) origin.note(`The comma in ${column.describe(doubt)} was read as a decimal mark.`);
        return ",";
      }
      if (!hasPoint && somePoint && !someComma) return ".";
      return origin.fail(
        doubt.position,
        `has ${column.describe(doubt)}, whose mark could stand for decimals or for thousands. Write numbers without thousands marks, and with a decimal point.`,
      );
    };
  }

  #namedLabels<Named extends { name: string }>(columns: Named[], areMolecules: boolean): Named[] {
    const names = namesOf(columns);
    const patterns = this.table.labelName ? [this.table.labelName] : labelNames(names, areMolecules);
    return bestNamed(names, patterns).map((i) => columns[i] as Named);
  }

  #labels(columns: ExactColumn[], areMolecules: boolean): ExactColumn[] {
    const numeric = columns.filter(({ categories }) => !categories);
    const named = this.#namedLabels(columns, areMolecules);
    return areMolecules && numeric.every(isBinary) && named.every(({ categories }) => !categories) ? numeric : named;
  }
}
