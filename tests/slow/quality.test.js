// The public benchmarks, from TRIPLELAB_DATA or else downloaded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { catalogue, models } from "triplelab";
import { expect, test } from "vitest";
import { jsonOf } from "../support/cli.js";
import { labForFile } from "../support/lab.js";

const lab = await labForFile();
const train = (...args) => jsonOf("train", ...args);

test("every benchmark with checksums passes them and loads", async () => {
  const sizes = {};
  for (const { name } of catalogue.filter(({ counts }) => !counts)) {
    const graph = await lab.knowledgeGraph({ dataset: name });
    sizes[name] = [
      graph.entities.length,
      graph.relations.length,
      graph.counts.train,
      graph.counts.valid,
      graph.counts.test,
    ];
    graph.dispose();
  }
  expect(sizes).toMatchObject({
    umls: [135, 46, 5216, 652, 661],
    "codex-s": [2034, 42, 32_888, 1827, 1828],
    wn18rr: [40_943, 11, 86_835, 3034, 3134],
    "fb15k-237": [14_541, 237, 272_115, 17_535, 20_466],
  });
});

test.each(models)("$title beats the frequency baseline on UMLS with defaults", async ({ name }) => {
  const { metrics, evaluation } = await train("umls", "--model", name);
  expect(evaluation.frequency.mrr).toBeCloseTo(0.661, 3);
  expect(metrics.mrr).toBeGreaterThanOrEqual({ rotate: 0.85, complex: 0.92 }[name] ?? 0.73);
});

test.each([
  ["kinships", "standard", 0.83],
  ["umls", "quick", 0.94],
  ["kinships", "quick", 0.85],
  ["codex-s", "quick", 0.445],
  ["fb15k-237", "quick", 0.32],
])("on %s, ComplEx with the %s preset reaches %f", async (data, preset, mrr) => {
  expect((await train(data, "--model", "complex", "--preset", preset)).metrics.mrr).toBeGreaterThanOrEqual(mrr);
});

test("CoDEx-S is classified against its stated false facts", async () => {
  const { classification } = await train("codex-s", "--preset", "quick", "--classify");
  expect(classification.protocol.falseFacts).toBe("stated");
  expect(classification.truePositives + classification.falseNegatives).toBe(1828);
  expect(classification.accuracy).toBeGreaterThan(0.8);
});

test("Countries is scored on 24 countries and 5 regions", async () => {
  const { candidates } = await train("countries_S1", "--model", "rotate");
  expect(candidates).toMatchObject({ facts: 120, trueFacts: 24 });
  expect(candidates.averagePrecision).toBeGreaterThan(0.9);
});

test("the audit finds FB15k-237 clean, and WN18RR's symmetric relations", async () => {
  const freebase = (await jsonOf("audit", "fb15k-237")).audit;
  expect(freebase.relations.filter(({ kind }) => kind !== "symmetric")).toEqual([]);
  expect(freebase.test).toMatchObject({ leaked: 0, linked: 0, unseen: 28 });
  const { audit, rules } = await jsonOf("audit", "wn18rr");
  expect(audit.relations.map(({ relation }) => relation).sort()).toEqual([
    "_derivationally_related_form",
    "_similar_to",
    "_verb_group",
  ]);
  // Dettmers et al. 2018 report 0.35 for their model of inverses.
  expect(rules.mrr).toBeCloseTo(0.35, 1);
});

test.each(["rotate", "complex"])("%s trains and ranks on WN18RR with defaults", async (name) => {
  const { metrics, evaluation } = await train("wn18rr", "--model", name);
  expect(evaluation.unseenFacts).toBe(210);
  expect(metrics.mrr).toBeGreaterThan(0.4);
});

async function meanOfTenSeeds(data, metric, ...flags) {
  return (await jsonOf("gnn", data, "--repeats", "10", ...flags)).metrics[metric];
}

test.each([
  ["cora", "accuracy", 0.81, "--layer gcn"],
  ["cora", "accuracy", 0.82, "--layer gat"],
  ["cora", "auc", 0.9, "--task link"],
  ["MUTAG", "accuracy", 0.82, "--layer gin --folds 10"],
])("on %s, a default network's %s reaches %f with %s", async (data, metric, least, flags) => {
  expect(await meanOfTenSeeds(data, metric, ...flags.split(" "))).toBeGreaterThanOrEqual(least);
});

test("on ESOL, a default network's RMSE is at most 0.7", async () => {
  expect(await meanOfTenSeeds("ESOL", "rmse")).toBeLessThanOrEqual(0.7);
});

// The catalogue lacks it, so this needs a local copy.
const bitcoin = join(process.env.TRIPLELAB_DATA ?? "", "bitcoin-alpha");

test.runIf(existsSync(bitcoin))("on Bitcoin-Alpha, a default network beats the degree baseline", async () => {
  const baseline = await meanOfTenSeeds(bitcoin, "auc", "--task", "edge", "--layer", "mlp", "--features", "degree");
  expect(await meanOfTenSeeds(bitcoin, "auc", "--task", "edge")).toBeGreaterThan(baseline);
});
