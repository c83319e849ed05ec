// JSON, with the comments and trailing commas that people type, and JSON Lines.
import { type JSONPath, type ParseError, parse, printParseErrorCode, visit } from "jsonc-parser";
import { invalidData, TriplelabError } from "../errors.js";

const leniency = { allowTrailingComma: true };

function lineAt(text: string, offset: number): number {
  return (text.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0) + 1;
}

export function parsed(text: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, leniency);
  } catch {
    throw new TriplelabError("too-large", "The JSON is nested thousands of levels deep, which is too deep to read.");
  }
  const [first] = errors;
  if (!first) return value;
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return invalidData(`Line ${lineAt(text, first.offset)} is not JSON: ${problem}.`);
}

export function lineOf(text: string, path: JSONPath): number {
  let found = 0;
  const check = (line: number, here: () => JSONPath) => {
    if (found === 0 && String(here()) === String(path)) found = line + 1;
  };
  const onBegin = (_offset: number, _length: number, line: number, _column: number, here: () => JSONPath) =>
    check(line, here);
  visit(
    text,
    { onObjectBegin: onBegin, onArrayBegin: onBegin, onLiteralValue: (_, ...rest) => onBegin(...rest) },
    leniency,
  );
  return found;
}

/** Lines that each hold one value become one list, on the same lines. */
export function asOneDocument(text: string): string {
  const severalValues = /^\s*(\/\/.*\s+)*(\{[^\r\n]*\}|\[[^\r\n]*\])[ \t]*[\r\n]\s*[{[]/.test(text);
  return severalValues ? `[${text.replace(/(?<=[}\]])(?=[ \t]*[\r\n])/g, ",")}]` : text;
}
