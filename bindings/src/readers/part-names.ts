import type { Part } from "../results.js";

const [train, valid, test] = ["train(ing)?", "valid(ation)?|val|dev", "test(ing)?"];
const wrong = "false|neg(atives?)?";

const falseFor = (words: string) => `(${words})[-_. ]?(${wrong})|(${wrong})[-_. ]?(${words})`;

/** The words that people use for each part, in the order of loading, which fixes the order of the labels. */
export const partWords: [Part, string][] = [
  ["train", train],
  ["valid", valid],
  ["false", `${wrong}|${falseFor(train)}`],
  ["unknown", "unknown"],
  ["validFalse", falseFor(valid)],
  ["test", test],
  ["testFalse", falseFor(test)],
];

const patterns = partWords.map(([part, words]) => ({ part, pattern: new RegExp(`^(${words})$`, "i") }));

export function partNamed(name: string): Part | undefined {
  return patterns.find(({ pattern }) => pattern.test(name))?.part;
}
