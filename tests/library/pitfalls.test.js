// Small inputs that have broken similar tools.
import { metricsCsv, models, ranksCsv } from "triplelab";
import { expect, test } from "vitest";
import { expectFailure, labForFile, unsplit } from "../support/lab.js";

const lab = await labForFile();
const modelNames = models.map(({ name }) => name);
const tailQuery = async (model) =>
  (await model.evaluate("test", { byQuery: true })).byQuery.find(({ side }) => side === "tail");

test.each(modelNames)("%s: five zero vectors rank 3, between 1 and 5", async (model) => {
  const graph = await lab.knowledgeGraph({ text: "[train] s(a,b) s(c,d) s(d,e) [test] r(a,b)" });
  const result = await (await lab.embedding(graph, { model, initScale: 0 })).evaluate("test", { byQuery: true });
  expect(result).toMatchObject({ mr: 3, tiedQueries: 2, byTies: { optimistic: { mr: 1 }, pessimistic: { mr: 5 } } });
  expect(result.byQuery[1]).toMatchObject({ rank: 3, bestRank: 1, worstRank: 5, candidates: 5 });
});

test("a learning rate of 1e30 gives no metric, names the step and keeps finite parameters", async () => {
  const model = await lab.embedding(await lab.knowledgeGraph({ dataset: "family" }), { learningRate: 1e30 });
  await expectFailure(model.train(), "diverged", "diverged at step 1");
  await expectFailure(model.evaluate("test"), "diverged", "step 1");
  await expectFailure(model.predict({ head: "Ada", relation: "parentOf" }), "diverged");
  expect(await model.status()).toMatchObject({ divergedAtStep: 1 });
  expect((await model.parameters()).entities.values.every(Number.isFinite)).toBe(true);
});

test("NaN cannot be put into a vector", async () => {
  const model = await lab.embedding(await lab.knowledgeGraph({ dataset: "family" }), { dimension: 2 });
  const before = await model.parameters();
  await expectFailure(
    model.setParameters({ entities: { Ada: [1, 1], Ines: [0, Number.NaN] } }),
    "invalid-data",
    '"Ines"',
  );
  expect(await model.parameters()).toEqual(before);
});

test.each(modelNames)("%s: equal vectors of dimension 7 tie exactly, in a tile and in the remainder", async (name) => {
  const entities = Array.from({ length: 19 }, (_, i) => `e${i}`);
  const graph = await lab.knowledgeGraph({ entities, text: "[train] r(e5, e6) [test] r(e0, e1)" });
  const model = await lab.embedding(graph, { model: name, dimension: 7 });
  const { values, width } = (await model.parameters()).entities;
  const twin = values.subarray(width, 2 * width);
  await model.setParameters({ entities: { e1: twin, e18: twin } });
  const { bestRank, worstRank } = await tailQuery(model);
  expect(worstRank - bestRank).toBe(1);
});

test("filtering removes train and valid answers: raw rank 3, filtered rank 1", async () => {
  const graph = await lab.knowledgeGraph({ text: "[train] r(a,b) [valid] r(a,c) [test] r(a,d)" });
  const model = await lab.embedding(graph, { model: "distmult", dimension: 1 });
  await model.setParameters({ entities: { a: [1], b: [4], c: [3], d: [2] }, relations: { r: [1] } });
  expect(await tailQuery(model)).toMatchObject({ rawRank: 3, rank: 1 });
});

test.each(modelNames)("%s: other test facts give identical weights, with early stopping too", async (name) => {
  const world = await lab.knowledgeGraph({ dataset: "world" });
  const [train, valid, held] = await Promise.all(["train", "valid", "test"].map((part) => world.facts(part)));
  const run = async (facts) => {
    const graph = await lab.knowledgeGraph({ facts: { train, valid, test: facts } });
    const model = await lab.embedding(graph, { model: name, dimension: 4, epochs: 100, validateEvery: 1, patience: 1 });
    expect(await model.train()).toMatchObject({ finished: "patience", usingBest: true });
    return [await model.parameters(), await model.history()];
  };
  // The other test facts are rivals of the validation answers, and bring the same new labels in another order.
  const rivals = valid.map((fact) => ({ ...fact, tail: "Europe" }));
  expect(await run([...held, ["Mu", "borders", "Atlantis"]])).toEqual(
    await run([...rivals, ["Atlantis", "borders", "Mu"]]),
  );
});

const labels = ["NA", "null", "007", "7", "__proto__", "São Paulo", "<img onerror=x>", "=1+1"];
const oddFacts = labels.map((label, i) => [label, labels[(i + 1) % 8], labels[(i + 2) % 8]]);

test("odd labels are intact after save and load, and inert in a CSV", async () => {
  const names = { entities: new Map(labels.map((label) => [label, `${label}!`])) };
  const graph = await lab.knowledgeGraph({ facts: oddFacts, names, ...unsplit });
  const model = await lab.loadModel(await (await lab.embedding(graph)).save());
  expect([await model.graph.facts(), model.graph.names]).toEqual([await graph.facts(), graph.names]);
  expect(model.graph.names.entities.size).toBe(8);
  const evaluation = await model.evaluate("train", { byQuery: true });
  for (const csv of [await ranksCsv(evaluation), await metricsCsv(evaluation)]) {
    const cells = (await csv.text()).split(/,|\r\n/).map((cell) => cell.replace(/^"|"$/g, ""));
    expect(cells).toEqual(expect.arrayContaining(labels.with(-1, "'=1+1")));
    expect(cells.filter((cell) => cell.startsWith("="))).toEqual([]);
  }
});

test("odd labels stay distinct strings", async () => {
  const facts = oddFacts;
  const sources = [
    { facts },
    { text: facts.map(([h, r, t]) => `${JSON.stringify(r)}(${h}, ${t})`).join("\n") },
    ...["\t", ","].map((separator) => ({ text: facts.map((fact) => fact.join(separator)).join("\n") })),
  ];
  for (const source of sources) {
    const graph = await lab.knowledgeGraph({ ...source, ...unsplit });
    expect((await graph.facts()).map(Object.values)).toEqual(facts);
    const model = await lab.embedding(graph, { model: "distmult", dimension: 1 });
    await model.setParameters({
      entities: Object.fromEntries(labels.map((label, i) => [label, [8 - i]])),
      relations: new Map([["__proto__", [1]]]),
    });
    expect((await model.predict({ head: "7", relation: "__proto__" })).map(({ entity }) => entity)).toEqual(labels);
  }
});

test("an entity that training never saw is ranked with the rest, and counted", async () => {
  const graph = await lab.knowledgeGraph({ text: "[train] r(a,b) [test] r(a,z)" });
  const model = await lab.embedding(graph);
  await model.train();
  expect(await model.evaluate()).toMatchObject({ queries: 2, unseenFacts: 1, protocol: { entities: 3 } });
});

test("ten disjoint pairs: nothing can be held out, and the graph still trains", async () => {
  const graph = await lab.knowledgeGraph({ facts: Array.from({ length: 10 }, (_, i) => [`a${i}`, "r", `b${i}`]) });
  expect(graph.counts).toMatchObject({ train: 10, valid: 0, test: 0 });
  expect(graph.report.notes).toEqual([expect.stringMatching(/Nothing can be held out: every fact is the last/)]);
  const model = await lab.embedding(graph);
  expect(await model.train()).toMatchObject({ finished: "epochs", best: null });
  expect((await model.evaluate("train")).mrr).toBeGreaterThan(0.9);
  await expectFailure(model.evaluate("test"), "nothing-to-rank", "Nothing can be held out");
});

test("when every tail is true, no negative exists", async () => {
  const graph = await lab.knowledgeGraph({ text: "r(a,a) r(a,b) r(a,c)" });
  await expectFailure(graph.corruptions(["a", "r", "b"], { side: "tail" }), "no-negative", "No negative exists");
  await expectFailure(lab.embedding(graph, { corrupt: "tail" }), "no-negative", "No negative exists");
  expect((await graph.corruptions(["a", "r", "b"], { side: "head" })).map(({ head }) => head)).toEqual(["b", "c"]);
});

test("with reciprocal relations, the relation asked for is scored and no new label shows", async () => {
  const graph = await lab.knowledgeGraph({ text: "first(a,b) second(b,a)" });
  const model = await lab.embedding(graph, { model: "distmult", dimension: 1, reciprocal: true });
  await model.setParameters({
    entities: { a: [1], b: [2] },
    relations: { first: [3], second: [5] },
    reciprocals: { first: [7], second: [11] },
  });
  expect((await model.predict({ head: "a", relation: "second" }))[0]).toMatchObject({ entity: "b", score: 10 });
  expect((await model.predict({ tail: "a", relation: "second" }))[0]).toMatchObject({
    entity: "b",
    score: 22,
    part: "train",
  });
  expect((await model.parameters()).relations.labels).toEqual(["first", "second"]);
  expect((await model.evaluate("train")).byRelation.map(({ relation }) => relation)).toEqual(["first", "second"]);
});

test("ten epochs equal five and five, whatever is read in between", async () => {
  const graph = await lab.knowledgeGraph({ dataset: "world" });
  const [whole, halves] = await Promise.all(
    [1, 2].map(() => lab.embedding(graph, { model: "rotate", optimiser: "adam", dimension: 8 })),
  );
  await whole.train({ epochs: 10 });
  await halves.train({ epochs: 5 });
  await Promise.all([halves.evaluate("valid"), halves.nextBatch(), halves.project(), halves.train({ steps: 3 })]);
  await halves.train({ epochs: 5 });
  expect(await halves.parameters()).toEqual(await whole.parameters());
});

test("ten epochs equal five, save, load and five", async () => {
  const graph = await lab.knowledgeGraph({ dataset: "world" });
  const [whole, half] = await Promise.all([1, 2].map(() => lab.embedding(graph, { model: "complex", dimension: 8 })));
  await Promise.all([whole.train({ epochs: 10 }), half.train({ epochs: 5 })]);
  const loaded = await lab.loadModel(await half.save());
  await loaded.train({ epochs: 5 });
  expect([await loaded.parameters(), await loaded.history()]).toEqual([
    await whole.parameters(),
    await whole.history(),
  ]);
});

test.each(modelNames)(
  "%s: after adding z r a, old vectors are kept, z is new, and old metrics are stale",
  async (name) => {
    const graph = await lab.knowledgeGraph({ text: "[train] r(a,b) r(b,c) [valid] r(a,c)" });
    const before = await lab.embedding(graph, { model: name, epochs: 20 });
    await before.train();
    const model = await before.continueOn(await graph.edited({ add: [["z", "r", "a"]] }));
    const [{ entities: old, ...oldRest }, { entities, ...rest }] = [
      await before.parameters(),
      await model.parameters(),
    ];
    expect([entities.values.slice(0, old.values.length), rest]).toEqual([old.values, oldRest]);
    expect(entities.labels.at(-1)).toBe("z");
    expect(entities.values.slice(old.values.length).every((value) => value !== 0 && Number.isFinite(value))).toBe(true);
    expect(await model.status()).toMatchObject({ epoch: 20, best: null, finished: null });

    expect(await model.train()).toMatchObject({ epoch: 40 });
    expect((await model.history()).map(({ stale }) => stale)).toEqual([
      ...Array(20).fill(true),
      ...Array(20).fill(false),
    ]);
    expect((await model.status()).best.epoch).toBeGreaterThan(20);
  },
);

test.each([1, 2])("a distance of exactly zero has a finite gradient under norm %i", async (norm) => {
  const graph = await lab.knowledgeGraph({ dataset: "grid" });
  for (const name of ["transe", "rotate", "expressive", ...(norm === 1 ? ["pairre", "boxe"] : [])]) {
    const model = await lab.embedding(graph, { model: name, norm: norm === 1 ? undefined : norm, initScale: 0 });
    expect(await model.train({ epochs: 2 })).toMatchObject({ epoch: 2, divergedAtStep: null });
  }
});

test.each(modelNames)("%s learns with default settings", async (name) => {
  for (const dataset of ["world", "family"]) {
    const model = await lab.embedding(await lab.knowledgeGraph({ dataset }), { model: name });
    await model.train();
    const { mrr, frequency, chance } = await model.evaluate("test");
    expect(mrr).toBeGreaterThan(2.5 * Math.max(frequency.mrr, chance.mrr));
  }
});
