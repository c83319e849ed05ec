import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { models } from "triplelab";
import { expect, test } from "vitest";
import { condaPrefix } from "../../bindings/toolchain/conda.js";
import { root } from "../../bindings/toolchain/system.js";
import { folderWith, labForFile, rowsOf } from "../support/lab.js";

const python = join(await condaPrefix("python"), "bin/python");
const lab = await labForFile();
const awkward = ["NA", "007", "São Paulo", '"Weird Al"', '12" single', "a\tb", "two\nlines", "=1+1", " padded "];
const world = await lab.knowledgeGraph({ dataset: "world" });
const graph = await world.edited({ add: awkward.map((label) => [label, "borders", "Peru"]) });

test.each(models)("Python opens a saved $title, and numpy reproduces its scores", async ({ name }) => {
  const model = await lab.embedding(graph, { model: name, epochs: 3 });
  await model.train();
  const folder = folderWith();
  const files = [
    { name: "model.safetensors", content: await model.save() },
    ...(await model.exportVectors("numpy")),
    ...(await graph.exportSplits()),
  ];
  for (const file of files) writeFileSync(join(folder, file.name), Buffer.from(await file.content.arrayBuffer()));

  const found = JSON.parse(
    execFileSync(python, ["-B", join(root, "tests/slow/read_saved_model.py"), folder], { maxBuffer: 1 << 26 }),
  );
  const facts = await graph.facts("test");
  const scores = await model.score(facts);
  expect(found.scores).toEqual(scores.map((score) => expect.closeTo(score, 4)));
  expect([found.entities, found.train]).toEqual([graph.entities, await rowsOf(graph)]);
  expect(found.vectors).toEqual([...(await model.vectors()).values]);
  expect(await (await lab.loadModel(readFileSync(join(folder, "again.safetensors")))).score(facts)).toEqual(scores);
});
