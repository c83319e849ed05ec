import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { jsonOf, node, program, triplelab } from "../support/cli.js";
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

test("a saved model is evaluated, asked and exported", async () => {
  const folder = folderWith({ "names.tsv": "e3\tThree", "graph.tsv": tsv(generatedFacts(40, 400)) });
  const out = folderWith();
  const file = join(out, "model.safetensors");
  const trained = await jsonOf(
    "train",
    folder,
    "--model",
    "boxe",
    "--epochs",
    "3",
    "--classify",
    "--ranks-csv",
    join(out, "ranks.csv"),
    "--out",
    file,
  );
  const evaluated = await jsonOf("evaluate", file, "--classify", "--ranks-csv", join(out, "ranks.csv"));
  expect([evaluated.metrics, evaluated.classification]).toEqual([trained.metrics, trained.classification]);

  const model = await lab.loadModel(readFileSync(file));
  const { predictions } = await jsonOf("predict", file, "--head", "Three", "--relation", "r1", "--top", "40");
  expect(predictions).toMatchObject(await model.predict({ head: "e3", relation: "r1", top: 40 }));
  expect(predictions.find(({ entity }) => entity === "e3").name).toBe("Three");

  for (const format of ["numpy", "projector", "splits"]) await jsonOf("export", file, "--format", format, "--out", out);
  expect(readdirSync(out).join(" ")).toBe(
    "labels.json metadata.tsv model.safetensors ranks.csv test.tsv train.tsv valid.tsv vectors.npy vectors.tsv",
  );
  expect((await triplelab("export", file, "--format", "splits", "--out", out)).stderr).toContain("it exists");
  expect((await triplelab("train", file, "--dimension", "3")).stderr).toContain(
    "--dimension is fixed in a saved model",
  );
});

test("Ctrl-C saves the model, and going on gives what one run would", async () => {
  const folder = folderWith();
  const [paused, straight] = ["paused", "straight"].map((name) => join(folder, name));
  const flags = ["--model", "rotate", "--dimension", "4", "--validate-every", "0"];
  const child = spawn(process.execPath, [program, "train", "world", ...flags, "--epochs", "1000000", "--out", paused]);
  await once(child.stderr, "data");
  await sleep(200);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(readdirSync(folder)).toEqual(["paused"]);

  const { training } = await jsonOf("evaluate", paused);
  expect(training.step).toBeGreaterThan(0);
  const epochs = String(training.epoch + 2);
  await jsonOf("train", paused, "--epochs", epochs, "--out", paused);
  await jsonOf("train", "world", ...flags, "--epochs", epochs, "--out", straight);
  expect(readFileSync(paused).equals(readFileSync(straight))).toBe(true);
});

test.each([
  ["--out", "a\tr\tb"],
  ["--out", "\x02\0\0\0\0\0\0\0{}"],
  ["--ranks-csv", "head,relation,tail\na,r,b"],
  ["--metrics-csv", "name,grade"],
])("train %s never writes over %j", async (flag, content) => {
  const name = flag === "--out" ? "theirs.safetensors" : "theirs.csv";
  const file = join(folderWith({ [name]: content }), name);
  expect(await triplelab("train", "grid", flag, file)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would be lost"),
  });
  expect(readFileSync(file, "utf8")).toBe(content);
});

test("compare tries every combination", async () => {
  const { contenders } = await jsonOf(
    "compare",
    "clock",
    "--model",
    "transe,RotatE",
    "--dimension",
    "2,4",
    "--epochs",
    "5",
    "--seeds",
    "2",
  );
  expect(contenders.map(({ settings, runs }) => `${settings.model} ${settings.dimension} ${runs.length}`)).toEqual([
    "transe 2 2",
    "transe 4 2",
    "rotate 2 2",
    "rotate 4 2",
  ]);
  expect((await triplelab("compare", "clock", "--epochs", "5")).stdout).toMatch(/epochs 5 +0\.\d{3} ± 0\.\d{3}/);
});

test("audit finds the leaks, and writes the graph without them", async () => {
  const out = folderWith();
  expect((await triplelab("audit", "wordnet", "--out", out)).stdout).toMatch(
    /hyp\w+ and hyp\w+ are inverses.*gives away.*\nrules/s,
  );
  expect((await jsonOf("audit", out)).audit).toMatchObject({ relations: [], test: { leaked: 0 } });
});

test("nodes clusters an edge list", async () => {
  const folder = folderWith({ "edges.txt": "a b\nb c\nc a\nx y\ny z\nz x" });
  expect((await jsonOf("nodes", folder, "--clusters", "2")).clusters).toEqual([[..."abc"], [..."xyz"]]);
});

test.each([
  [["evaluate", "LICENSE"], "not a saved model"],
  [["evaluate", "nothing.safetensors"], "There is no file"],
  [["train", "grid", "--out", "no/such/folder/m"], "its folder does not exist"],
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
