import { join } from "node:path";
import { expect, test } from "vitest";
import { node, triplelab } from "../support/cli.js";
import { folderWith, generatedFacts, labForFile } from "../support/lab.js";

const lab = await labForFile();
const tsv = (facts) => facts.map((fact) => fact.join("\t")).join("\n");

test("train prints one JSON object, with the library's own numbers", async () => {
  const facts = generatedFacts(40, 400);
  const file = join(folderWith({ "graph.tsv": tsv(facts) }), "graph.tsv");
  const flags =
    "--model RotatE --epochs 4 --seed 3 --learning-rate 0.2 --no-filter-negatives --test 0.2 --split-seed 9 --threads 1 --json";
  const { status, stdout, stderr } = await triplelab("train", file, ...flags.split(" "));

  const graph = await lab.knowledgeGraph({ facts, split: { test: 0.2, seed: 9 } });
  const model = await lab.embedding(graph, {
    model: "rotate",
    epochs: 4,
    seed: 3,
    learningRate: 0.2,
    filterNegatives: false,
  });
  await model.train();
  const { mr, mrr, hits1, hits3, hits10 } = await model.evaluate("test");
  const number = expect.any(Number);
  expect([status, stderr]).toEqual([0, expect.stringContaining("40 entities")]);
  expect(JSON.parse(stdout)).toMatchObject({
    metrics: { mr, mrr, hits1, hits3, hits10 },
    seconds: { load: number, train: number, evaluate: number },
    engine: { threads: 1 },
  });
});

test("train tells people the result beside the baselines", async () => {
  expect((await triplelab("train", "grid")).stdout).toMatch(
    /8 test queries \(filtered.*\nmodel +1\.0 +1\.000.*\nfrequency.*\nchance/s,
  );
});

test("train works on a graph with nothing to hold out", async () => {
  const { status, stdout } = await triplelab("train", folderWith({ "pairs.txt": "r(a,b) r(c,d)" }), "--json");
  expect([status, JSON.parse(stdout).metrics]).toEqual([0, null]);
});

test("inspect reads a folder", async () => {
  const folder = folderWith({
    "train.txt": "007\tr\t7\n007\tr\t7\n",
    "test.txt": "7\ts\t\u001b[2J\n",
    "notes.md": "\0",
  });
  expect(JSON.parse((await triplelab("inspect", folder, "--json")).stdout)).toMatchObject({
    entities: ["007", "7", "\u001b[2J"],
    relations: ["r", "s"],
    facts: 2,
    report: { rowsRead: 3, rowsRepeated: 1 },
  });
  expect((await triplelab("inspect", folder)).stdout).toContain("007, 7, \\x1b[2J");
});

test.each([
  [["train", "no-such-thing"], "There is no file or folder"],
  [["train", "grid", "--model", "rotat"], 'Did you mean "rotate"?'],
  [["train", "grid", "--batch-size", "many"], "--batch-size must be a whole number"],
  [["train", "grid", "--dimensions", "3"], "Did you mean --dimension?"],
  [["train", "grid", "--ties", "best"], "--ties must be"],
  [["inspect", "grid", "--threads", "0"], "--threads must be"],
  [["inspect", "LICENSE"], "LICENSE: Line 1"],
])("%j exits 2 with one message", async (args, message) => {
  const { status, stdout, stderr } = await triplelab(...args, "--json");
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr.match(/^error/gm)).toHaveLength(1);
});

test("a program that never disposes still ends by itself", async () => {
  const program = `import { createLab } from "triplelab";
    const lab = await createLab({ threads: 2 });
    console.log((await lab.knowledgeGraph({ dataset: "clock" })).entities.length, lab.engine.build);`;
  expect(await node(["--input-type=module", "--eval", program])).toEqual({
    status: 0,
    stdout: "12 threads\n",
    stderr: "",
  });
});
