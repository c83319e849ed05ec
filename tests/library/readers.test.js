import { describe, expect, test } from "vitest";
import { expectFailure, generatedFacts, labForFile, unsplit } from "../support/lab.js";

const lab = await labForFile();
const load = (content, options, name = "facts.txt") =>
  lab.knowledgeGraph({ files: [{ name, content }], ...unsplit, ...options });
const rowsOf = async (graph, part) => (await graph.facts(part)).map(Object.values);

describe("a table as people save it", () => {
  const facts = [
    ["Paris, Texas", "in", "US"],
    ['Dwayne "Rock" J', "born in", "Hayward (CA)"],
    ["#1", "is", "a;b"],
  ];
  const clean = facts.map((fact) => fact.join("\t")).join("\n");
  const quoted = (separator, rows = facts) =>
    rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)).join("\n");
  const reordered = facts.map(([head, relation, tail]) => [head, tail, relation]);

  test.each([
    ["tabs", clean],
    ["commas", quoted(",")],
    ["semicolons", quoted(";")],
    ["tabs with quotes", quoted("\t")],
    ["spaces after commas", quoted(", ")],
    ["a BOM and CRLF", new TextEncoder().encode(`\uFEFF${clean.replaceAll("\n", "\r\n")}\r\n`)],
    ["old Mac line ends", clean.replaceAll("\n", "\r")],
    ["empty rows", `\n,,\n${quoted(",").replaceAll("\n", "\n\n , , \n")}\n\n`],
    ["empty columns", clean.replace(/^|$/gm, "\t")],
    ["comments", `# made by me, today\n${clean}`],
    ["a header", `Head\tRelation\tTail\n${clean}`],
    [
      "a title above the header",
      `My graph (v2);;\nExported today, by me;;\n;;\nsubject;predicate;object\n${quoted(";")}`,
    ],
    ["columns named head, tail, relation", `head,tail,relation\n${quoted(",", reordered)}`],
    ["other columns under a header", `id\tsource\ttype\ttarget\tnote\n${clean.replace(/^/gm, "9\t")}\tlast`],
    ["other names in the header", `src,dst,rel\n${quoted(",", reordered)}`],
    ["a type beside the relation", `type\tentity1\trelation\tentity2\n${clean.replace(/^/gm, "x\t")}`],
    ["a repeated header", `h\tr\tt\n${clean.replace("\n", "\nh\tr\tt\n")}`],
  ])("with %s is the same graph", async (_, content) => {
    const graph = await load(content);
    expect(await rowsOf(graph)).toEqual(facts);
    expect(graph.report).toMatchObject({ rowsRead: 3, rowsRepeated: 0 });
  });

  test("reports repeated rows and the header", async () => {
    expect((await load("head,relation,tail\na,r,b\nb,r,c\na,r,b")).report).toEqual({
      rowsRead: 3,
      rowsRepeated: 1,
      notes: [expect.stringContaining("Line 1 is a header")],
    });
  });

  test("a first line that may be a header gets a note", async () => {
    expect((await load("Who,Does,Whom\na,r,b\nb,r,c\nc,r,a")).report.notes).toEqual([
      expect.stringContaining("Line 1 was read as a fact"),
    ]);
  });

  test("triples in brackets lose them", async () => {
    expect(await rowsOf(await load("(a, r, b),\n(b, r, c)\n(x) y, r, z (1)"))).toEqual([
      ["a", "r", "b"],
      ["b", "r", "c"],
      ["(x) y", "r", "z (1)"],
    ]);
  });

  test("labels that only look alike stay apart, with a note", async () => {
    const { entities, report } = await load("Zoë\tknows\tEva\nZoe\u0308\tKnows\tEva");
    expect(entities).toHaveLength(3);
    expect(report.notes).toEqual([
      expect.stringContaining('"Zoë" and "Zoe\u0308"'),
      expect.stringContaining('"knows" and "Knows"'),
    ]);
  });

  test("a label that only starts with a quote is kept as it is", async () => {
    expect(await rowsOf(await load('"Weird Al"_Y\tplays\t12" single\na\tr\tb'))).toEqual([
      ['"Weird Al"_Y', "plays", '12" single'],
      ["a", "r", "b"],
    ]);
  });
});

describe("a bad file", () => {
  test.each([
    ["two fields", "a\tr\tb\r\n\r\nc\tr\r\n", "facts.txt: Line 3 has 2 fields"],
    ["an empty cell", "a,r,b\na,,b", "Line 2 has 2 fields"],
    ["four fields", "a,r,b\nParis, Texas,in,US", "Line 2 has 4 fields"],
    ["four fields under a header", "h,r,t\nParis, Texas,in,US", "Put quotes around"],
    ["a line after a cell of two lines", 'h,r,t,note\na,r,b,"one\ntwo"\nc,r', "Line 4 has"],
    ["an open quote", 'a,r,b\n"c,r,d\ne,r,f', "Line 2 has a quote"],
    ["two stray quotes", 'a,r,"b\nc,r,d\ne,r,f"', "Line 1 has a label that runs into the next line"],
    ["two columns for one role", "Source,Target,Type,Label\na,b,Directed,likes", 'could be "Type" or "Label"'],
    ["a column of truth values", "head,relation,tail,label\na,r,b,1\na,r,c,0", 'Line 3 has "0" under "label"'],
    ["a column of parts", "head,relation,tail,split\na,r,b,train\na,r,c,test", 'Line 3 has "test" under "split"'],
    ["a broken fact", "r(a, b)\nr(a b)", "facts.txt: Line 2, column 6"],
    ["Latin-1", Buffer.from("São\tr\tb", "latin1"), "Save the file as UTF-8"],
    ["UTF-16", Buffer.from("a\tr\tb", "utf16le"), "Save the file as UTF-8"],
    ["nothing", "\n\n", "no facts"],
  ])("with %s says so", (_, content, message) => expectFailure(load(content), "invalid-data", message));

  test("leaves the graph that was already loaded, and can have its bad rows skipped", async () => {
    const before = await load("a\tr\tb");
    const content = "a\tr\tb\nc\tr\nd\tr\te";
    await expectFailure(load(content), "invalid-data", "Line 2");
    expect(await rowsOf(before)).toEqual([["a", "r", "b"]]);
    expect((await load(content, { skipBadRows: true })).report).toMatchObject({
      rowsRead: 2,
      notes: [expect.stringContaining("at line 2")],
    });
  });

  test.each(["\t", ","])("keeps its line numbers past the first megabyte, with %j", async (separator) => {
    const lines = generatedFacts(1000, 90_000).map(([h, r, t]) => [`"${h}"`, r, t].join(separator));
    expect((await load(lines.join("\r\n"))).counts.train).toBe(90_000);
    await expectFailure(load(`${lines.join("\r\n")}\r\noops`), "invalid-data", "Line 90001 has 1 field");
  });

  test("past a limit is refused", async () => {
    await expectFailure(load(`a\tr\t${"x".repeat(5000)}`), "too-large", "the limit is 4096");
    await expectFailure(
      load(new Blob(Array(257).fill(new Blob([new Uint8Array(1e6)])))),
      "too-large",
      "the limit is 256 MB",
    );
  });
});

describe("several files", () => {
  const files = (names) => names.map((name, i) => ({ name, content: `e${i}\tr\te${i + 1}` }));

  test("take their parts from their names", async () => {
    const graph = await lab.knowledgeGraph({
      files: files(["kg-test.tsv", "valid_negatives.txt", "Train.txt", "dev.csv", "README"]),
    });
    expect(await Promise.all(["train", "valid", "test"].map((part) => rowsOf(graph, part)))).toEqual([
      [["e2", "r", "e3"]],
      [["e3", "r", "e4"]],
      [["e0", "r", "e1"]],
    ]);
    expect(graph.report.notes).toEqual([expect.stringContaining("valid_negatives.txt, README")]);
  });

  test("need one named train", () =>
    expectFailure(lab.knowledgeGraph({ files: files(["a.tsv", "b.tsv"]) }), "invalid-data", "named train"));

  test("keep their split", () =>
    expectFailure(
      lab.knowledgeGraph({ files: files(["train.txt", "test.txt"]), split: { test: 0.5 } }),
      "invalid-option",
      "its own split",
    ));
});

test.each([
  ["likes(ann, bob), likes(bob, cat), likes(cat, ann)", 3],
  ["likes(ann,bob)\tlikes(bob,cat)\tlikes(cat,ann)", 3],
  ["# one, two, three\n[train]\nlikes(ann, bob) # so, so, so", 1],
  ["% Prolog, so, called\nlikes(a,b).\n%likes(b,c).\n// likes(c,d)", 1],
  ["Paris (Texas, US)\tin\tUS", 1],
  ["Mercury (planet),orbits,Sun", 1],
])("typed text %j is told from a table", async (text, facts) => {
  expect((await lab.knowledgeGraph({ text })).counts.facts).toBe(facts);
});
