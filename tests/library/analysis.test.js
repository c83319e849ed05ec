// Audits, edits, comparisons and what is done with vectors, as a user meets them.
import { models } from "triplelab";
import { describe, expect, test } from "vitest";
import { expectFailure, labForFile, rowsOf } from "../support/lab.js";

const lab = await labForFile();

test("the WordNet slice leaks through its inverses until they are removed", async () => {
  const graph = await lab.knowledgeGraph({ dataset: "wordnet" });
  const { relations, test: leaks } = await graph.audit();
  expect(relations.map(({ kind, relation, other }) => [kind, ...[relation, other].sort()].join(" ")).sort()).toEqual([
    "inverse hasMember memberOf",
    "inverse hasPart partOf",
    "inverse hypernym hyponym",
  ]);
  expect(leaks.inverse / leaks.facts).toBeGreaterThan(0.7);
  expect((await graph.ruleBaseline()).hits1).toBeCloseTo(leaks.inverse / leaks.facts, 1);
  const { relations: described } = await graph.statistics();
  expect(Object.fromEntries(described.map((one) => [one.relation, one.cardinality]))).toMatchObject({
    hypernym: "N-1",
    hyponym: "1-N",
  });

  const cleaned = await graph.withoutInverses();
  expect(cleaned.relations).toHaveLength(3);
  expect((await cleaned.audit()).test).toMatchObject({ leaked: 0, linked: 0 });
  expect((await cleaned.ruleBaseline()).hits10).toBe(0);
  expect(cleaned.report.notes[0]).toContain("inverse or duplicate of another: 3");
});

describe("editing a graph", () => {
  const load = () =>
    lab.knowledgeGraph({
      text: "[train] r(a,b) r(b,c) [valid] r(c,a) [test] r(a,c)",
      names: { entities: { a: "Ann" } },
    });

  test("keeps its split, ids and names, and moves a fact that is added to another part", async () => {
    const graph = await load();
    const edited = await graph.edited({
      add: {
        train: [
          ["z", "s", "a"],
          ["a", "r", "c"],
        ],
        test: [["b", "r", "a"]],
      },
      remove: [["a", "r", "b"]],
    });
    const parts = await Promise.all(["train", "valid", "test"].map((part) => rowsOf(edited, part)));
    expect(parts.map((facts) => facts.join(" "))).toEqual(["b,r,c z,s,a a,r,c", "c,r,a", "b,r,a"]);
    expect([edited.entities, edited.names]).toEqual([["a", "b", "c", "z"], graph.names]);
    expect(graph.counts).toMatchObject({ train: 2, test: 1 });
    await expectFailure(graph.edited({ remove: [["c", "r", "c"]] }), "invalid-data", "r(c, c) cannot be removed");
  });

  test("cannot make a model be tested on what it trained on, even after saving", async () => {
    const graph = await load();
    const model = await lab.embedding(graph);
    await model.train({ epochs: 1 });
    const fact = ["a", "r", "b"];
    await expectFailure(
      model.continueOn(await graph.edited({ add: { test: [fact] } })),
      "invalid-data",
      "such as r(a, b)",
    );
    const without = await lab.loadModel(await (await model.continueOn(await graph.edited({ remove: [fact] }))).save());
    await expectFailure(
      without.continueOn(await without.graph.edited({ add: { valid: [fact] } })),
      "invalid-data",
      "has trained on 1",
    );
  });
});

describe("a comparison", async () => {
  const graph = await lab.knowledgeGraph({ dataset: "family" });

  test("gives the mean and spread of the runs that one would make by hand", async () => {
    const settings = [{ model: "transe", epochs: 0 }, { model: "rotate", epochs: 40 }, { learningRate: 1e30 }];
    const progress = [];
    const { contenders, best } = await lab.compare(graph, {
      settings,
      seeds: [4, 9],
      onProgress: ({ runsDone }) => progress.push(runsDone),
    });
    const byHand = [];
    for (const seed of [4, 9]) {
      const model = await lab.embedding(graph, { ...settings[1], seed });
      await model.train();
      byHand.push((await model.evaluate()).mr);
    }
    const [a, b] = byHand;
    expect(a).not.toBe(b);
    expect(contenders[1].test.mr).toEqual({
      mean: (a + b) / 2,
      deviation: expect.closeTo(Math.abs(a - b) / Math.SQRT2, 12),
      min: Math.min(a, b),
      max: Math.max(a, b),
    });
    expect(contenders[2]).toMatchObject({ test: null, runs: [{ diverged: true }, { diverged: true }] });
    expect([best, progress]).toEqual([1, [1, 2, 3, 4, 5, 6]]);
  });

  test.each([
    [{ settings: [{}, { model: "rotat" }] }, 'Did you mean "rotate"?'],
    [{ seeds: [1, 1] }, "different seeds"],
    [{ settings: [{ seed: 1 }] }, 'from "seeds"'],
  ])("refuses %j before any run", (options, message) =>
    expectFailure(
      lab.compare(graph, { ...options, onProgress: () => expect.unreachable() }),
      "invalid-option",
      message,
    ),
  );
});

test.each(models)("$title takes back its own options and parameters", async ({ name }) => {
  const graph = await lab.knowledgeGraph({ dataset: "clock" });
  const model = await lab.embedding(graph, { model: name, loss: "logistic" });
  await model.train({ epochs: 2 });
  const twin = await lab.embedding(graph, { ...model.options, seed: 2 });
  await twin.setParameters(await model.parameters());
  const facts = await graph.facts();
  expect(await twin.score(facts)).toEqual((await model.score(facts)).map((score) => expect.closeTo(score, 5)));
});

test("on a grid, TransE's vectors complete analogies", async () => {
  const model = await lab.embedding(await lab.knowledgeGraph({ dataset: "grid" }), { model: "transe", patience: 0 });
  await model.train({ epochs: 300 });
  expect((await model.analogy("a1", "b1", "b2"))[0].entity).toBe("c2");
  expect((await model.neighbours("a1", { top: 2 })).map(({ entity }) => entity).sort()).toEqual(["a2", "b1"]);
  await expectFailure(model.neighbours("nowhere"), "unknown-label");
});

test.each(["walks", "adjacency", "overlap"])(
  "node vectors reconstruct %s, and cluster two cliques",
  async (similarity) => {
    const clique = (nodes) => [...nodes].flatMap((u, i) => [...nodes.slice(0, i)].map((v) => [v, u]));
    const graph = await lab.plainGraph({ edges: [...clique("abcde"), ...clique("vwxyz"), ["e", "v"]] });
    const model = await lab.nodeEmbedding(graph, { similarity });
    const worstError = async () => {
      const { similarity: wanted, decoded } = await model.reconstruction();
      return Math.max(...wanted.map((value, i) => Math.abs(value - decoded[i]))) / Math.max(...wanted);
    };
    expect(await worstError()).toBeGreaterThan(0.4);
    expect(await model.train()).toMatchObject({ epoch: model.options.epochs });
    expect(await worstError()).toBeLessThan(0.2);
    expect((await model.cluster({ k: 2 })).clusters).toEqual([[..."abcde"], [..."vwxyz"]]);
    expect("bcde").toContain((await model.neighbours("a"))[0].entity);
    await expectFailure(model.cluster({ k: 11 }), "invalid-option", "11 clusters of 10");
  },
);
