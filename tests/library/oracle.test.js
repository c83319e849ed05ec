// PyKEEN's and scikit-learn's answers on small random inputs.
import { describe, expect, test } from "vitest";
import metrics from "../oracle/metrics.json";
import ranking from "../oracle/ranking.json";
import scores from "../oracle/scores.json";
import { labForFile } from "../support/lab.js";

const lab = await labForFile();

const plain = ({ h, r, t }) => ({ h, r, t });
const centres = (low, high) => low.map((one, i) => (one + high[i]) / 2);
const halfWidths = (low, high) => low.map((one, i) => (high[i] - one) / 2);

// Our options for each of the oracle's models, and our rows from its inputs.
const variants = {
  "transe-l1": [{ model: "transe", norm: 1 }, plain],
  "transe-l2": [{ model: "transe", norm: 2 }, plain],
  rotate: [{ model: "rotate", norm: 1 }, ({ h, phase, t }) => ({ h, r: phase, t })],
  "rotate-l2": [{ model: "rotate", norm: 2 }, ({ h, phase, t }) => ({ h, r: phase, t })],
  distmult: [{ model: "distmult" }, plain],
  complex: [{ model: "complex" }, plain],
  rescal: [{ model: "rescal" }, ({ h, M, t }) => ({ h, r: M, t })],
  simple: [{ model: "simple" }, (x) => ({ h: [x.h_head, x.h_tail], r: [x.r, x.r_inverse], t: [x.t_head, x.t_tail] })],
  pairre: [{ model: "pairre" }, (x) => ({ h: x.h, r: [x.r_head, x.r_tail], t: x.t })],
  "boxe-l1": [
    { model: "boxe" },
    (x) => ({
      h: [x.h, x.h_bump],
      r: [centres, halfWidths].flatMap((of) => [of(x.head_low, x.head_high), of(x.tail_low, x.tail_high)]),
      t: [x.t, x.t_bump],
    }),
  ],
};

test.each(scores.cases)("$model scores $score", async ({ model, inputs, score }) => {
  const graph = await lab.knowledgeGraph({ facts: [["h", "r", "t"]] });
  const [options, rowsIn] = variants[model];
  const { h, r, t } = rowsIn(inputs);
  const dimension = (Array.isArray(h[0]) ? h[0] : h).length;
  const embedding = await lab.embedding(graph, { ...options, dimension, reciprocal: false });
  await embedding.setParameters({ entities: { h: h.flat(), t: t.flat() }, relations: { r: r.flat() } });
  const scoreOf = async (query, entity) =>
    (await embedding.predict({ ...query, relation: "r" })).find((one) => one.entity === entity).score;
  for (const found of [
    ...(await embedding.score([["h", "r", "t"]])),
    await scoreOf({ head: "h" }, "t"),
    await scoreOf({ tail: "t" }, "h"),
  ]) {
    expect(found).toBeCloseTo(score, Math.abs(score) < 10 ? 5 : 4);
  }
});

test("classification metrics", async () => {
  const { labels, scores: values, positive_from: threshold, ...expected } = metrics.binary;
  const factsWith = (label) => labels.flatMap((one, i) => (one === label ? [["one", "r", `e${i}`]] : []));
  const graph = await lab.knowledgeGraph({
    facts: {
      train: [["one", "r", "one"]],
      valid: [["one", "r", "above"]],
      validFalse: [["one", "r", "below"]],
      test: factsWith(1),
      testFalse: factsWith(0),
    },
  });
  const model = await lab.embedding(graph, { model: "distmult", dimension: 1 });
  const tails = Object.fromEntries(values.map((value, i) => [`e${i}`, [value]]));
  await model.setParameters({
    entities: { one: [1], above: [threshold + 0.125], below: [threshold - 0.125], ...tails },
    relations: { r: [1] },
  });
  const close = (value) => expect.closeTo(value, 12);
  const ranked = { auc: close(expected.roc_auc), averagePrecision: close(expected.average_precision) };
  expect(await model.classify()).toMatchObject({
    ...Object.fromEntries(["accuracy", "precision", "recall", "f1"].map((name) => [name, close(expected[name])])),
    ...ranked,
    commonThreshold: threshold,
    protocol: { falseFacts: "stated" },
  });
  // The training and validation answers are left out.
  const candidates = ["one", "above", ...Object.keys(tails)];
  expect(await model.averagePrecision("test", { candidates })).toMatchObject({ ...ranked, facts: labels.length });
});

describe("ranking", async () => {
  const labels = (rows) => rows.map((_, id) => String(id));
  const byLabel = (rows) => new Map(rows.map((row, id) => [String(id), row]));
  const facts = Object.fromEntries(
    ["train", "valid", "test"].map((part) => [part, ranking[part].map((fact) => fact.map(String))]),
  );
  const graph = await lab.knowledgeGraph({ facts, entities: labels(ranking.entities) });
  const model = await lab.embedding(graph, { model: "distmult", dimension: 3, reciprocal: false });
  await model.setParameters({ entities: byLabel(ranking.entities), relations: byLabel(ranking.relations) });

  const scorer = (query) => {
    const anchor = ranking.entities[query.side === "tail" ? query.head : query.tail];
    return ranking.entities.map((row) =>
      row.reduce((sum, x, i) => sum + x * anchor[i] * ranking.relations[query.relation][i], 0),
    );
  };

  test.each(["optimistic", "realistic", "pessimistic"])("with %s ties", async (ties) => {
    for (const result of [await model.evaluate("test", { ties }), await graph.rank("test", scorer, { ties })]) {
      for (const [side, found] of Object.entries({ ...result.bySide, both: result })) {
        for (const [metric, expected] of Object.entries(ranking.expected.filtered[side][ties])) {
          expect(found[metric.replace("@", "")], `${side} ${metric}`).toBeCloseTo(expected, 6);
        }
      }
    }
  });

  test("the breakdowns add up to the whole", async () => {
    const result = await model.evaluate("test", { byQuery: true });
    const mean = (values) => values.reduce((a, b) => a + b) / values.length;
    expect(mean(result.byQuery.map(({ rank }) => 1 / rank))).toBeCloseTo(result.mrr, 12);
    expect(mean(result.byQuery.map(({ rawRank }) => rawRank))).toBeCloseTo(result.raw.mr, 12);
    expect(result.byRelation).toHaveLength(3);
    for (const { relation, mr } of result.byRelation) {
      expect(mean(result.byQuery.filter((query) => query.relation === relation).map(({ rank }) => rank))).toBeCloseTo(
        mr,
        12,
      );
    }
    expect(result.byTies.pessimistic.mr).toBeCloseTo(ranking.expected.filtered.both.pessimistic.mr, 12);
    expect(await model.evaluate("test", { filtered: false })).toMatchObject({
      ...result.raw,
      protocol: { filteredWith: [] },
    });
  });
});
