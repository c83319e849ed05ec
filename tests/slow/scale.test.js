import { expect, test } from "vitest";
import { expectFailure, generatedFacts, labForFile } from "../support/lab.js";

const lab = await labForFile();

test("a graph of a million facts loads, trains and ranks within 512 MB", async () => {
  const text = generatedFacts(123_000, 1_080_000)
    .map((fact) => fact.join("\t"))
    .join("\n");
  const graph = await lab.knowledgeGraph({ text, split: { valid: 0.002, test: 0.002 } });
  const model = await lab.embedding(graph, { model: "transe", dimension: 64, epochs: 1 });
  await model.train();
  expect((await model.evaluate("test")).queries).toBe(2 * graph.counts.test);
  expect(await lab.memoryInUse()).toBeLessThan(512e6);
});

test("five million facts among a million entities load, are audited, and are refused a model too large", async () => {
  const text = generatedFacts(1_000_000, 5_000_000).join("\n");
  const graph = await lab.knowledgeGraph({ text, split: { valid: 0.001, test: 0.001 } });
  expect([graph.entities.length, graph.counts.facts]).toEqual([1_000_000, 5_000_000]);
  expect((await graph.audit()).test.facts).toBe(5000);
  await expectFailure(lab.embedding(graph, { model: "complex" }), "too-large", "the limit is 1500 MB");
  graph.dispose();
  await expectFailure(lab.knowledgeGraph({ text: `${text}\ne0,more,e1` }), "too-large", "more than 5000000 facts");
});

test("more than a million entities are refused", () => {
  const text = Array.from({ length: 500_001 }, (_, i) => `a${i}\tr\tb${i}`).join("\n");
  return expectFailure(lab.knowledgeGraph({ text }), "too-large", "more than 1000000 entity labels");
});

test("10,000 models and 10,000 mistakes leave the heap level", async () => {
  const graph = await lab.knowledgeGraph({ dataset: "clock" });
  const cycle = async () => {
    (await lab.embedding(graph)).dispose();
    await expectFailure(lab.embedding(graph, { dimension: -1 }), "invalid-option");
  };
  await cycle();
  const before = await lab.memoryInUse();
  for (let i = 0; i < 10_000; i++) await cycle();
  expect((await lab.memoryInUse()) - before).toBeLessThan(2000);
});
