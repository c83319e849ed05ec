// PyKEEN's answers on small random inputs.
import { describe, expect, test } from "vitest";
import ranking from "../oracle/ranking.json";
import scores from "../oracle/scores.json";
import { labForFile } from "../support/lab.js";

const lab = await labForFile();

const variants = {
  "transe-l1": { model: "transe", norm: 1 },
  "transe-l2": { model: "transe", norm: 2 },
  rotate: { model: "rotate", norm: 1 },
  "rotate-l2": { model: "rotate", norm: 2 },
  distmult: { model: "distmult" },
  complex: { model: "complex" },
};

test.each(scores.cases.filter(({ model }) => model in variants))(
  "$model scores $score",
  async ({ model, inputs, score }) => {
    const graph = await lab.knowledgeGraph({ facts: [["h", "r", "t"]] });
    const dimension = (inputs.phase ?? (model === "complex" ? inputs.h[0] : inputs.h)).length;
    const embedding = await lab.embedding(graph, { ...variants[model], dimension, reciprocal: false });
    await embedding.setParameters({
      entities: { h: inputs.h.flat(), t: inputs.t.flat() },
      relations: { r: (inputs.phase ?? inputs.r).flat() },
    });
    const scoreOf = async (query, entity) =>
      (await embedding.predict({ ...query, relation: "r" })).find((one) => one.entity === entity).score;
    for (const found of [
      ...(await embedding.score([["h", "r", "t"]])),
      await scoreOf({ head: "h" }, "t"),
      await scoreOf({ tail: "t" }, "h"),
    ]) {
      expect(found).toBeCloseTo(score, 5);
    }
  },
);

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
