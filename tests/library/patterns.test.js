import { hardCases, models, patterns } from "triplelab";
import { describe, expect, test } from "vitest";
import { jsonOf, triplelab } from "../support/cli.js";
import { expectFailure, labForFile, unsplit } from "../support/lab.js";

const lab = await labForFile();

// By the definition, pair by pair.
function aucOf(higher, lower) {
  const wins = higher.flatMap((a) =>
    lower.map((b) => (Math.abs(a.score - b.score) < 0.1 ? 0.5 : Number(a.score > b.score))),
  );
  return wins.reduce((a, b) => a + b) / wins.length;
}

describe("a trial", () => {
  test.each(["composition", "mutual-exclusion"])("of %s can be repeated with the public calls", async (pattern) => {
    const trial = await lab.patternTrial({ model: "rotate", pattern, seed: 3 });
    const graph = await lab.toyGraph({ pattern, seed: 3 });
    const model = await lab.embedding(graph, trial.options);
    await model.train();
    expect(await model.score(trial.probes)).toEqual(trial.probes.map(({ score }) => score));
    expect((await model.nearness(pattern, graph.relations)).gap).toBe(trial.nearness.gap);
    for (const { auc, facts } of trial.families)
      expect(auc).toBeCloseTo(trial.forbids ? aucOf(facts, trial.probes) : aucOf(trial.probes, facts), 12);
    expect(trial).toMatchObject(
      (await lab.patterns({ models: ["rotate"], patterns: [pattern], seed: 3, seeds: 1 })).cells[0].trials[0],
    );
  });

  test("finds RotatE's angles at the condition, and not after the control", async () => {
    const { nearness, controlNearness } = await lab.patternTrial({ model: "rotate", pattern: "inversion" });
    expect(nearness.gap).toBeLessThan(10);
    expect(controlNearness.gap).toBeGreaterThan(30);
  });

  test("takes no jitter for a hierarchy", async () => {
    const { trials } = (await lab.patterns({ models: ["transe"], patterns: ["hierarchy"] })).cells[0];
    expect(new Set(trials.map(({ verdict }) => verdict))).toEqual(new Set(["not learned"]));
  });

  test("of exclusion fails a model that knows only types", async () => {
    const { verdict } = await lab.patternTrial({
      model: { score: "dot(h, r.head) + dot(t, r.tail)" },
      pattern: "mutual-exclusion",
    });
    expect(["not learned", "could not fit"]).toContain(verdict);
  });
});

test("a student's rules get the theory of their shape, or none", async () => {
  const rules = ["boss(u, v) <=> staff(v, u)", "a(x, y) and b(z, y) => c(x, z)"];
  const seen = [];
  const { cells } = await lab.patterns({
    models: ["transe", "distmult"],
    rules,
    seeds: 1,
    onProgress: ({ done }) => seen.push(done),
  });
  expect(cells).toMatchObject([
    { pattern: "inversion", theory: "yes", verdict: "learned", agrees: true },
    { pattern: null, theory: "unknown", verdict: "learned", agrees: null },
    { pattern: "inversion", theory: "no", verdict: "not learned", agrees: true },
    { pattern: null, theory: "unknown", agrees: null },
  ]);
  expect(seen).toEqual([1, 2, 3, 4]);
});

test("a rule that a model cannot fit does not spoil the others", async () => {
  const rules = "wed(x, y) => wed(y, x)\nparentOf(x, y) <=> childOf(y, x)";
  expect((await lab.patterns({ models: ["transe"], rules, seeds: 1 })).cells.map(({ verdict }) => verdict)).toEqual([
    "could not fit",
    "learned",
  ]);
});

test("a typed distance may start from a margin", async () => {
  expect((await lab.patternTrial({ model: { score: "1 - norm1(h + r - t)" }, pattern: "inversion" })).verdict).toBe(
    "learned",
  );
});

test("a student's graph is closed first, and brings its rules", async () => {
  const couples = Array.from({ length: 20 }, (_, i) => `wed(wife${i}, husband${i})`).join("\n");
  const graph = await lab.knowledgeGraph({ text: `${couples}\nwed(x, y) => wed(y, x)` });
  expect(await lab.patternTrial({ model: "rotate", graph })).toMatchObject({
    verdict: "learned",
    size: { entities: 40, derived: 20, demonstrations: 15 },
  });
});

test("a mistake anywhere in a table shows before any cell runs", async () => {
  const onProgress = () => expect.unreachable();
  await expectFailure(lab.patterns({ models: ["transe", "rotat"], onProgress }), "invalid-option", '"rotate"');
  await expectFailure(
    lab.patterns({ models: ["transe", { score: "h" }], onProgress }),
    "invalid-option",
    "never uses r",
  );
  await expectFailure(
    lab.patterns({ patterns: ["symmetry", "exclusion"], onProgress }),
    "invalid-option",
    "mutual-exclusion",
  );
  await expectFailure(lab.patterns({ seeds: 0 }), "invalid-option", "seeds");
  await expectFailure(lab.patterns({ rules: "" }), "invalid-option", "a pattern or a rule");
  await expectFailure(
    lab.patterns({ patterns: ["symmetry"], rules: "a(x, y) => a(y, x)" }),
    "invalid-option",
    "either a pattern",
  );
});

test("a table can be cancelled", async () => {
  const stop = new AbortController();
  await expect(lab.patterns({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toMatchObject({
    name: "AbortError",
  });
});

test("the command line fills the table, and marks each disagreement", async () => {
  const { cells } = await jsonOf("patterns", "--seeds", "1", "--steps", "5");
  expect(cells.map(({ model, pattern }) => [model, pattern])).toEqual(
    models.flatMap((model) => patterns.map((pattern) => [model.name, pattern.name])),
  );
  expect(new Set(cells.map(({ theory }) => theory))).toEqual(new Set(["yes", "no", "disputed", "unknown"]));
  const { stdout } = await triplelab(
    "patterns",
    "--model",
    "ComplEx",
    "--pattern",
    "inversion,composition",
    "--seeds",
    "1",
  );
  expect(stdout).toMatch(/complex +✓ learned 1\/1 +! ✗ learned 1\/1\n/);
});

describe("a typed score", async () => {
  const world = await lab.knowledgeGraph({ dataset: "world" });

  test("of TransE gives the built-in one's scores and ranks", async () => {
    const builtIn = await lab.embedding(world, { model: "transe", epochs: 3 });
    await builtIn.train();
    const typed = await lab.embedding(world, { score: "-norm1(h + r - t)" });
    await typed.setParameters(await builtIn.parameters());
    const facts = await world.facts("test");
    expect(await typed.score(facts)).toEqual(await builtIn.score(facts));
    expect((await typed.evaluate()).mrr).toBeCloseTo((await builtIn.evaluate()).mrr, 4);
  });

  test.each(["-norm1(h * r.scale + r.shift - t)", "dot(h.a, r, t.b) + dot(t.a, r.back, h.b)"])(
    "%s learns, saves and resumes",
    async (score) => {
      const model = await lab.embedding(world, { score, dimension: 16, validateEvery: 0 });
      await model.train({ epochs: 10 });
      const loaded = await lab.loadModel(await model.save());
      for (const one of [model, loaded]) await one.train({ epochs: 10 });
      expect(await loaded.parameters()).toEqual(await model.parameters());
      const { mrr, chance } = await loaded.evaluate("valid");
      expect(mrr).toBeGreaterThan(10 * chance.mrr);
    },
  );
});

describe("expressiveness", () => {
  test.each(hardCases)(
    "$title defeats the models that it names, and not ComplEx or a construction",
    async ({ text, defeats }) => {
      const graph = await lab.knowledgeGraph({ text, ...unsplit });
      for (const model of defeats)
        expect(await lab.fit(graph, model)).toMatchObject({ separated: false, tries: 3, theory: "no" });
      const { separated, facts, threshold } = await lab.fit(graph, "complex");
      expect(separated).toBe(true);
      for (const { mark, score } of facts.filter(({ mark }) => mark !== null)) expect(score >= threshold).toBe(mark);
      expect(await lab.construct(graph, "simple")).toMatchObject({ separated: true, gap: 2 });
    },
  );

  test("nested boxes give a rule but not its converse", async () => {
    const { rules, facts } = await lab.sketch({
      model: "boxe",
      dimension: 1,
      entities: { near: [0, 0], far: [1.5, 0] },
      relations: { inner: [0, 0, 1, 1], outer: [0, 0, 2, 2] },
      rules: "inner(x, y) <=> outer(x, y)",
    });
    expect(rules.map(({ confidence }) => confidence)).toEqual([1, 0.25]);
    // Outside a box of width w = 3, the distance is 1.5 w − (w − 1)(w − 1 / w) / 2.
    expect(facts[1]).toMatchObject({
      relation: "inner",
      tail: "far",
      accepted: false,
      score: expect.closeTo(-11 / 6, 5),
    });
  });

  test("a sketch refuses rows of the wrong length", async () => {
    await expectFailure(
      lab.sketch({ model: "rotate", entities: { a: [1, 0] }, relations: { r: [0, 0] } }),
      "invalid-data",
      'Expected 4 finite numbers for "a"',
    );
  });
});
