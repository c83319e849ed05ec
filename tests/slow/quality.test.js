// The public benchmarks, from TRIPLELAB_DATA or else downloaded.
import { catalogue, models } from "triplelab";
import { expect, test } from "vitest";
import { triplelab } from "../support/cli.js";
import { labForFile } from "../support/lab.js";

const lab = await labForFile();
const train = async (...args) => JSON.parse((await triplelab("train", ...args, "--json")).stdout);

test("every benchmark in the catalogue passes its checksums and loads", async () => {
  const sizes = {};
  for (const { name } of catalogue) {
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
  expect(metrics.mrr).toBeGreaterThanOrEqual(name === "rotate" ? 0.85 : 0.73);
});

test.each(["rotate", "complex"])("%s trains and ranks on WN18RR with defaults", async (name) => {
  const { metrics, evaluation } = await train("wn18rr", "--model", name);
  expect(evaluation.unseenFacts).toBe(210);
  expect(metrics.mrr).toBeGreaterThan(0.4);
});
