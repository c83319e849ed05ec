// Tells apart the graphs that JSON can hold.
import type { JSONPath } from "jsonc-parser";
import { invalidData } from "../../errors.js";
import type { GraphData } from "../../graph-data.js";
import { asOneDocument, lineOf, parsed } from "../json-text.js";
import { bestNamed, columnNames } from "./column-roles.js";
import { isItem, itemTable } from "./item-table.js";
import { withLabelsSpread } from "./list-features.js";
import { readMolecules } from "./molecules.js";
import { isNodeLink, type OriginAt, readNodeLink } from "./node-link.js";
import { Origin, type Reading } from "./reading.js";

export function readMoleculeItems(items: readonly unknown[], origin: Origin): Promise<GraphData> {
  const objects = items.map((item) =>
    typeof item === "string" ? { smiles: item } : isItem(item) ? withLabelsSpread(item) : item,
  );
  return readMolecules(itemTable(objects, origin, () => false));
}

export function readJsonValue(json: unknown, originAt: OriginAt): Promise<GraphData> {
  const within =
    (change: (path: JSONPath) => JSONPath): OriginAt =>
    (pathOf, what) =>
      originAt((index) => change(pathOf(index)), what);
  if (isNodeLink(json)) return readNodeLink(json, originAt);
  if (isItem(json) && isNodeLink(json.elements)) {
    return readNodeLink(
      { directed: json.directed, ...json.elements },
      within((path) => ["elements", ...path]),
    );
  }
  if (!Array.isArray(json) || json.length === 0) {
    invalidData(
      'The JSON is not a node-link graph. It needs a list of "nodes" and a list of "links" or "edges", as NetworkX\'s node_link_data writes.',
    );
  }
  if (json.some(isNodeLink)) {
    const odd = json.findIndex((item) => !isNodeLink(item));
    if (odd >= 0) originAt((index) => [index], "Graph").fail(odd, 'has no list of "links" or "edges".');
    return readNodeLink(json, originAt);
  }
  if (isItem(json[0]) && bestNamed(Object.keys(json[0]), columnNames.smiles).length > 0) {
    return readMoleculeItems(
      json,
      originAt((index) => [index], "Molecule"),
    );
  }
  return readNodeLink(
    { edges: json },
    within((path) => path.slice(1)),
  );
}

export function readJsonText(given: string, reading: Reading, file: string): Promise<GraphData> {
  let [text, json]: [string, unknown] = [given, undefined];
  try {
    json = JSON.parse(text);
  } catch {
    // The forgiving parser is slower, and says where a fault is. Python writes a missing number as NaN.
    text = asOneDocument(given).replace(
      /("[^"\\\n]*(?:\\.[^"\\\n]*)*")|\bNaN\b|(-?Infinity)/g,
      (_, string, infinite) => string ?? (infinite ? `"${infinite}"` : "null"),
    );
    json = parsed(text);
  }
  // On one line, an item's number says more than the line does.
  const hasLines = /[\r\n]/.test(text.trim());
  return readJsonValue(json, (pathOf, what) =>
    hasLines
      ? new Origin(reading, file, "Line", (index) => lineOf(text, pathOf(index)))
      : countedOrigin(reading, file, what),
  );
}

export const countedOrigin = (reading: Reading, file: string, what: string) =>
  new Origin(reading, file, what, (index) => index + 1);
