import { catalogue, createLab, optionSpecs } from "triplelab";
import { describe, expect, test } from "vitest";
import { expectFailure, generatedFacts, labForFile } from "../support/lab.js";

const lab = await labForFile({ threads: 2 });
const world = await lab.knowledgeGraph({ dataset: "world" });
const endless = { epochs: 1_000_000 };

/** Trains until the first progress report, does something, and waits for the training to end. */
function whileTraining(model, action, signal) {
  let started;
  return model.train({ ...endless, signal, onProgress: () => (started ??= action()) });
}

test("the shipped graphs load without a note, with every entity in training", async () => {
  const shipped = catalogue.filter(({ files }) => files.length === 0);
  expect(shipped.length).toBeGreaterThan(3);
  for (const { name } of shipped) {
    const graph = await lab.knowledgeGraph({ dataset: name });
    expect(graph.report).toMatchObject({ rowsRepeated: 0, notes: [] });
    expect((await graph.baseline("test")).unseenFacts).toBe(0);
  }
  expect(world.entities).toEqual(
    expect.arrayContaining(["Singapore", "Singapore (city)", "Kingston (Norfolk Island)"]),
  );
});

test("supplied scores are ranked as worked by hand", async () => {
  const graph = await lab.knowledgeGraph({
    entities: [..."abcde"],
    text: "[train] likes(a,c) likes(d,b) [test] likes(a,b)",
  });
  const scores = { tail: [0.1, 0.7, 0.9, 0.8, 0.2], head: [0.7, 0.3, 0.4, 0.95, 0.1] };
  expect(await graph.rank("test", ({ side }) => scores[side], { byQuery: true })).toMatchObject({
    mr: 1.5,
    mrr: 0.75,
    byQuery: [
      { side: "head", rawRank: 2, rank: 1 },
      { side: "tail", rawRank: 3, rank: 2 },
    ],
  });
  expect((await graph.rank("test", () => [0, 0, 0, 0, 0])).byTies).toMatchObject({
    optimistic: { mrr: 1 },
    realistic: { mrr: 0.4 },
    pessimistic: { mrr: 0.25 },
  });
  await expectFailure(
    graph.rank("test", () => [0, 0, Number.NaN, 0, 0]),
    "invalid-data",
    "not a finite number",
  );
  await expectFailure(
    graph.rank("test", () => [0]),
    "invalid-data",
    "5 numbers",
  );
});

test("a model's options and parameters make the same model again", async () => {
  const first = await lab.embedding(world, { model: "complex", dimension: 4, seed: 5 });
  const again = await lab.embedding(world, first.options);
  const other = await lab.embedding(world, { ...first.options, seed: 6 });
  expect(await again.parameters()).toEqual(await first.parameters());
  expect(await other.evaluate()).not.toEqual(await first.evaluate());
  await other.setParameters(await first.parameters());
  expect(await other.evaluate()).toEqual(await first.evaluate());
});

test("the next batch shows the scores that the model gives", async () => {
  const model = await lab.embedding(world, { model: "transe", negatives: 6 });
  await model.train({ steps: 20 });
  const { step, examples } = await model.nextBatch({ maxExamples: 5 });
  expect([step, examples.length]).toEqual([21, 5]);
  for (const { anchor, relation, side, negatives } of examples) {
    const facts = negatives.map(({ entity }) =>
      side === "tail" ? [anchor, relation, entity] : [entity, relation, anchor],
    );
    expect(await model.score(facts)).toEqual(negatives.map(({ score }) => expect.closeTo(score, 4)));
    expect(facts).toHaveLength(6);
  }
});

test("TransE's arrows are its relations in the projection", async () => {
  const graph = await lab.knowledgeGraph({ text: "r(a,b) r(b,c)" });
  const model = await lab.embedding(graph, { model: "transe", dimension: 3 });
  await model.setParameters({ entities: { a: [0, 1, 0], b: [2, 1, 1], c: [5, 0, 0] }, relations: { r: [2, 0, 1] } });
  const { points, translations, explained } = await model.project();
  expect([...translations]).toEqual([0, 1].map((axis) => expect.closeTo(points[2 + axis] - points[axis], 5)));
  expect(explained[0] + explained[1]).toBeCloseTo(1, 6);
});

describe("long work", () => {
  test("pausing changes no bit", async () => {
    const [paused, straight] = await Promise.all([1, 2].map(() => lab.embedding(world, { model: "complex" })));
    const pause = new AbortController();
    await expect(whileTraining(paused, () => pause.abort(), pause.signal)).rejects.toMatchObject({
      name: "AbortError",
    });
    const { step } = await paused.train({ steps: 5 });
    await straight.train({ steps: step });
    expect(await paused.parameters()).toEqual(await straight.parameters());
  });

  test("other calls are answered during training, and disposing ends it", async () => {
    const model = await lab.embedding(world);
    const answers = [];
    const ask = async () => {
      answers.push(await model.evaluate("valid"), await model.predict({ head: "France", relation: "borders", top: 3 }));
      model.dispose();
      model.dispose();
    };
    await expectFailure(whileTraining(model, ask), "disposed");
    expect(answers).toMatchObject([{ queries: 2 * world.counts.valid }, { length: 3 }]);
    await expectFailure(model.status(), "disposed");
  });

  test("overlapping calls to train add up", async () => {
    const model = await lab.embedding(world);
    const results = await Promise.all([model.train({ epochs: 20 }), model.train({ epochs: 20 })]);
    expect(results.map(({ epoch }) => epoch)).toEqual([20, 40]);
  });

  test("a load can be cancelled", async () => {
    const cancel = new AbortController();
    const loading = lab.knowledgeGraph({ facts: generatedFacts(10_000, 300_000), signal: cancel.signal });
    setTimeout(() => cancel.abort());
    await expect(loading).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("the boundary", () => {
  test("results are copies that outlive the heap's growth", async () => {
    const { values } = (await (await lab.embedding(world)).parameters()).entities;
    const copy = [...values];
    const large = await lab.embedding(await lab.knowledgeGraph({ facts: generatedFacts(50_000, 50_000) }), {
      dimension: 128,
    });
    large.dispose();
    expect([...values]).toEqual(copy);
  });

  test("the heap stays level over many models and mistakes", async () => {
    const cycle = async () => {
      const graph = await lab.knowledgeGraph({ dataset: "clock" });
      const model = await lab.embedding(graph);
      await model.train({ steps: 1 });
      await Promise.allSettled([
        model.predict({ head: "13", relation: "opposite" }),
        lab.knowledgeGraph({ text: "r(a" }),
        lab.embedding(graph, { dimension: 0 }),
      ]);
      graph.dispose();
      await model.evaluate();
      model.dispose();
    };
    await cycle();
    const before = await lab.memoryInUse();
    for (let i = 0; i < 300; i++) await cycle();
    expect((await lab.memoryInUse()) - before).toBeLessThan(2000);
  });

  test("mistakes get a code and a message that names the cause", async () => {
    const model = await lab.embedding(world, { dimension: 2 });
    const cases = [
      [lab.embedding(world, { learningrate: 1 }), "invalid-option", 'Did you mean "learningRate"?'],
      [lab.embedding(world, { dimension: 1e9 }), "invalid-option", "nearest valid value is 1024"],
      [lab.embedding(world, { dimension: [] }), "invalid-option", "must be a number"],
      [lab.embedding(world, { seed: () => 1 }), "invalid-option", "plain data"],
      [lab.embedding(world, "rotate"), "invalid-option", "an object"],
      [lab.embedding({}), "invalid-option", "Expected a graph"],
      [lab.knowledgeGraph({ dataset: "wrld" }), "invalid-option", "The catalogue has world"],
      [lab.knowledgeGraph({ txt: "r(a,b)" }), "invalid-option", '"txt"'],
      [lab.knowledgeGraph({ text: "r(a,b)", facts: [] }), "invalid-option", "exactly one"],
      [lab.knowledgeGraph({ facts: [["a", "r", 7]] }), "invalid-data", "Fact 1"],
      [model.train({ epoch: 1 }), "invalid-option", 'Did you mean "epochs"?'],
      [model.evaluate("validation"), "invalid-option", "train, valid"],
      [model.predict({ head: "france", relation: "borders" }), "unknown-label", 'Did you mean "France"?'],
      [model.predict({ relation: "borders" }), "invalid-option", "Give a head"],
      [model.score([null]), "invalid-option", "Expected a fact"],
      [model.setParameters({ entities: { France: [1] } }), "invalid-data", "Expected 2 numbers"],
      [model.setParameters({ reciprocals: { borders: [1, 1] } }), "invalid-option", "entities or relations"],
      [createLab({ threads: 0 }), "invalid-option", "from 1 to 64"],
    ];
    await Promise.all(cases.map((expected) => expectFailure(...expected)));
  });

  test("every option's declared limits are the ones enforced", async () => {
    const graph = await lab.knowledgeGraph({ dataset: "clock" });
    for (const { name, min, max } of optionSpecs.embedding.filter((spec) => "min" in spec)) {
      await expect((await lab.embedding(graph, { [name]: min })).train({ steps: 1 })).resolves.toMatchObject({
        step: 1,
      });
      await expectFailure(lab.embedding(graph, { [name]: 2 * max }), "invalid-option", name);
    }
  });

  test("labs share an engine, but not their lives", async () => {
    const other = await createLab({ threads: 2 });
    const model = await other.embedding(world);
    other.dispose();
    await expectFailure(model.status(), "disposed");
    await expectFailure(other.knowledgeGraph({ dataset: "grid" }), "disposed");
    expect(await world.facts("test")).toHaveLength(world.counts.test);
  });
});
