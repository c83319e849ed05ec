import type { Part } from "../results.js";

const valid = "valid(ation)?|val|dev";
const wrong = "false|neg(atives?)?";

/** The words that people use for each part, in the order of loading, which fixes the order of the labels. */
export const partWords: [Part, string][] = [
  ["train", "train(ing)?"],
  ["valid", valid],
  ["false", `(train[-_. ]?)?(${wrong})`],
  ["unknown", "unknown"],
  ["validFalse", `(${valid})[-_. ]?(${wrong})`],
  ["test", "test(ing)?"],
  ["testFalse", `test[-_. ]?(${wrong})`],
];

const patterns = partWords.map(([part, words]) => ({ part, pattern: new RegExp(`^(${words})$`, "i") }));

export function partNamed(name: string): Part | undefined {
  return patterns.find(({ pattern }) => pattern.test(name))?.part;
}
