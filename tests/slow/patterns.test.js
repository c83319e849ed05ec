import { expect, test } from "vitest";
import { jsonOf } from "../support/cli.js";

// Other seeds than those on which the protocol was chosen, or the table in the docs made.
const { cells } = await jsonOf("patterns", "--seeds", "20", "--seed", "2001");
const cellOf = (model, pattern) => cells.find((cell) => cell.model === model && cell.pattern === pattern);
const failingOn = (rival, { trials }) =>
  trials.filter(({ verdict, weakest }) => verdict === "not learned" && weakest === rival).length;

test("five models agree with theory in at least 18 of 20 cells", () => {
  const agreements = ["transe", "rotate", "distmult", "complex", "boxe"].flatMap((model) =>
    ["symmetry", "anti-symmetry", "inversion", "composition"].filter((pattern) => cellOf(model, pattern).agrees),
  );
  expect(agreements.length).toBeGreaterThanOrEqual(18);
});

test("hierarchy and intersection tell models apart, for theory's reasons", () => {
  for (const pattern of ["hierarchy", "intersection"])
    expect(cellOf("boxe", pattern).passed).toBeGreaterThanOrEqual(14);
  expect(failingOn("converse", cellOf("rotate", "hierarchy"))).toBeGreaterThanOrEqual(14);
  expect(failingOn("one sure premise", cellOf("tucker", "intersection"))).toBeGreaterThanOrEqual(14);
});

test("the miner finds the symmetric relations of WN18RR", async () => {
  const { rules } = await jsonOf("mine", "wn18rr", "--min-confidence", "0.5");
  expect(rules.filter(({ pattern }) => pattern === "symmetry").flatMap(({ relations }) => relations)).toEqual([
    "_derivationally_related_form",
    "_verb_group",
    "_also_see",
    "_similar_to",
  ]);
});
