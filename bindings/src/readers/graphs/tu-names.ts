// What to show for the nodes of a TU set: their labels, in the words of its README if that lists them.
import type { ExactColumn } from "./precision.js";

// "Node labels:" or "Node labels were converted … using this map:", and then lines such as "0  C".
const legend = /^Node labels\b.*:\s*(?:Component 0:\s*)?^((?:[ \t]*-?\d+[ \t]+\S.*(?:\r?\n|$))+)/im;

export function tuNames({ values, categories = [] }: ExactColumn, readme: string): string[] {
  const lines = readme.match(legend)?.[1] ?? "";
  const words = new Map(Array.from(lines.matchAll(/(-?\d+)[ \t]+(.*\S)/g), ([, label, word]) => [label, word]));
  const shown = categories.every((label) => words.has(label))
    ? categories.map((label) => words.get(label))
    : categories;
  return Array.from(values, (value) => shown[value] ?? "?");
}
