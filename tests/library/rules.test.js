import { describe, expect, test } from "vitest";
import { jsonOf, triplelab } from "../support/cli.js";
import { expectFailure, folderWith, generatedFacts, labForFile, unsplit } from "../support/lab.js";

const lab = await labForFile();
const lesson = `parentOf(ann, bob), parentOf(bob, cat), marriedTo(ann, dan)
marriedTo(x, y) => marriedTo(y, x)
parentOf(x, y) <=> childOf(y, x)
parentOf(x, y), parentOf(y, z) -> grandparentOf(x, z)`;
const family = await lab.knowledgeGraph({ text: lesson, ...unsplit });
const written = ({ head, relation, tail }) => `${relation}(${head}, ${tail})`;

test("a closure gives each derived fact with its proof, and leaves the graph alone", async () => {
  const { derived, derivedCount } = await family.closure([...family.rules, "grandparentOf(x, y) => elderOf(x, y)"]);
  expect(derived.map(written).sort()).toEqual([
    "childOf(bob, ann)",
    "childOf(cat, bob)",
    "elderOf(ann, cat)",
    "grandparentOf(ann, cat)",
    "marriedTo(dan, ann)",
  ]);
  const [premise] = derived.find(({ relation }) => relation === "elderOf").premises;
  expect(derived[premise.step]).toMatchObject({
    rule: family.rules[2],
    premises: [
      { tail: "bob", step: null },
      { tail: "cat", step: null },
    ],
  });
  expect([derivedCount, family.counts.facts, family.relations]).toEqual([5, 3, ["parentOf", "marriedTo"]]);
  expect(await family.closure(undefined, { listed: 1 })).toMatchObject({ derivedCount: 4, derived: [{}] });
});

test("a missing conclusion is not a contradiction", async () => {
  const graph = await family.edited({ add: [["bob", "parentOf", "bob"]] });
  expect(graph.rules).toEqual(family.rules);
  expect(
    await graph.check("parentOf(x, y) => not parentOf(y, x); marriedTo(?__proto__, y) => marriedTo(y, ?__proto__)"),
  ).toMatchObject([
    {
      use: "forbids",
      instances: 3,
      support: 2,
      contradictions: 1,
      missing: 0,
      counterexamples: [{ bindings: { x: "bob", y: "bob" } }],
    },
    { use: "derives", confidence: 0, missing: 1, counterexamples: [{ kind: "missing", wanted: [{ head: "dan" }] }] },
  ]);
  expect(
    await graph.closure("parentOf(x, y) => not parentOf(y, x)\nparentOf(x, y) => a(x, y) or b(x, y)"),
  ).toMatchObject({
    contradictionCount: 1,
    checkOnly: [{ reason: expect.stringContaining("leaves a choice") }],
  });
});

test("held-out facts count unless only training is asked for", async () => {
  const graph = await lab.knowledgeGraph({ text: "[train]\nr(ann, bob)\n[test]\nr(bob, ann)\nr(x, y) => r(y, x)" });
  expect((await graph.check())[0].confidence).toBe(1);
  expect((await graph.closure(undefined, { facts: "train" })).derived).toMatchObject([{ head: "bob", part: "test" }]);
  expect((await graph.query("r(x, y)", { facts: "train" })).count).toBe(1);
});

test("a query gives each answer once, or says yes or no", async () => {
  expect(await family.query("∃y parentOf(x, y) ∧ ¬marriedTo(x, dan)")).toMatchObject({
    variables: ["x"],
    count: 1,
    answers: [{ bindings: { x: "bob" } }],
  });
  expect((await family.query("exists x, y: parentOf(x, y)")).count).toBe(1);
  expect((await family.query("parentOf(cat, ann)?")).count).toBe(0);
});

test.each([
  "r(x,y)=>r(y,x)\nr(ann,bob)",
  "\uFEFF% Prolog\r\nr(Y,X) :- r(X,Y).\r\nr(ann,bob).\r\n",
  "∀x,y,z r(x,y) → r(y,x)\nr(ann,bob)",
  "not r(ann, ann)\nr(ann, bob)\nr(x,\u00A0y)\u00A0⇒\u00A0r(y,\u00A0x)",
])("a text that starts like %j is facts and rules", async (text) => {
  const graph = await lab.knowledgeGraph({ text });
  expect((await graph.closure()).derived.map(written)).toEqual(["r(bob, ann)"]);
});

test("a mistake in a rule names its file, line and column, and costs no memory", async () => {
  const files = [{ name: "mine.txt", content: "r(ann, bob)\n\n  r(x, y) and s(x, y) => r(y, x)" }];
  await expectFailure(
    lab.knowledgeGraph({ files }),
    "unknown-label",
    'mine.txt: Line 3, column 15: The graph has no relation "s"',
  );
  const before = await lab.memoryInUse();
  for (let i = 0; i < 50; i++) await lab.knowledgeGraph({ files }).catch(() => {});
  expect(await lab.memoryInUse()).toBe(before);
  await expectFailure(family.check([7]), "invalid-option", "a list of strings");
  await expectFailure(family.mine({ confidence: 1 }), "invalid-option", "minConfidence");
});

test("mined rules read back, whatever their labels", async () => {
  const facts = ["x", "y", "z"].flatMap((name) => [
    [name, 'is "not"', `${name}2`],
    [`${name}2`, "not", name],
  ]);
  const graph = await lab.knowledgeGraph({ facts, ...unsplit });
  const { rules } = await graph.mine();
  expect(rules.map(({ pattern }) => pattern)).toEqual(["anti-symmetry", "anti-symmetry", "inversion"]);
  for (const { rule, support } of rules) expect((await graph.check(rule))[0].support).toBe(support);
});

test("an exploding closure can be cancelled, and frees its memory", async () => {
  const graph = await lab.knowledgeGraph({ facts: generatedFacts(3000, 3000), ...unsplit });
  const before = await lab.memoryInUse();
  const stop = new AbortController();
  const onProgress = ({ derivedCount }) => derivedCount > 10_000 && stop.abort();
  await expect(
    graph.closure("r0(x, y) and r0(z, w) => r0(x, w)", { signal: stop.signal, onProgress }),
  ).rejects.toMatchObject({ name: "AbortError" });
  expect(await lab.memoryInUse()).toBe(before);
});

describe("the command line", () => {
  test("checks, closes, queries and mines", async () => {
    const folder = folderWith({ "family.txt": lesson, "rules.txt": "parentOf(x, y) => parentOf(y, x)" });
    const data = `${folder}/family.txt`;
    expect((await jsonOf("close", data)).derivedCount).toBe(4);
    expect((await triplelab("check", data, "--rules", `${folder}/rules.txt`)).stdout).toContain(
      "missing: parentOf(ann, bob), but no parentOf(bob, ann)",
    );
    expect((await triplelab("query", data, "--ask", "parentOf(x, cat)")).stdout).toMatch(/: 1\nx\nbob/);
    expect((await jsonOf("mine", "family")).rules).toContainEqual(
      expect.objectContaining({ rule: "parentOf(x, y) ⇔ childOf(y, x)", confidence: 1 }),
    );
  });

  test("says so when there are no rules", async () => {
    expect(await triplelab("check", "clock")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("has no rules"),
    });
  });
});
