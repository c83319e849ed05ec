import { describe, expect, test } from "vitest";
import { expectFailure, generatedFacts, labForFile, rowsOf, unsplit } from "../support/lab.js";

const lab = await labForFile();
const load = (content, options, name = "facts.txt") =>
  lab.knowledgeGraph({ files: [{ name, content }], ...unsplit, ...options });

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
    ["spaces", quoted("  ")],
    ["a header", `Head\tRelation\tTail\n${clean}`],
    [
      "a title above the header",
      `My graph (v2);;\nExported today, by me;;\n;;\nsubject;predicate;object\n${quoted(";")}`,
    ],
    ["columns named head, tail, relation", `head,tail,relation\n${quoted(",", reordered)}`],
    ["other columns under a header", `id\tsource\ttype\ttarget\tnote\n${clean.replace(/^/gm, "9\t")}\tlast`],
    ["other names in the header", `src,dst,rel\n${quoted(",", reordered)}`],
    ["a type beside the relation", `type\tentity1\trelation\tentity2\n${clean.replace(/^/gm, "x\t")}`],
    ["names beside the labels", `head\thead_label\trelation\ttail\n${clean.replace(/^.*?\t/gm, "$&x\t")}`],
    ["a header in a comment", `# head\trelation\ttail\n${clean}`],
    ["a row commented out", `${clean}\n# a\tr\tb`],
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

  test.each([
    "[('a', 'r', 'b'),\n ('b', 'r', 'c')]",
    "['a', 'r', 'b']\n['b', 'r', 'c']",
    "<a, r, b>\n<b, r, c>",
    "#my own facts\na r b # so\nb r c",
  ])("%j is two facts", async (text) =>
    expect((await rowsOf(await load(text))).map(String)).toEqual(["a,r,b", "b,r,c"]),
  );

  test.each([
    ["a,r,b\n# b,r,c", "like a comment were skipped, first at line 2"],
    ["a,r,b\n#b,r,a", "no space were read, first at line 2"],
    ["a,r,b # so", 'A "#" after a label'],
    ["a r b,\nb r c\nc r a", '"b," and "b"'],
    ["a r b, b r c, c r a", "read as one fact"],
  ])("%j could be meant otherwise, and gets a note", async (text, note) =>
    expect((await load(text)).report.notes).toEqual([expect.stringContaining(note)]),
  );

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
    ["a column of classes", "head,relation,tail,label\na,r,b,WAHR\na,r,c,FALSCH", 'Line 2 has "WAHR" under "label"'],
    ["a misspelt part", "head,relation,tail,split\na,r,b,train\na,r,c,tset", 'Line 3 has "tset" under "split"'],
    ["a misspelt heading", "[train]\na r b\n[tset]\na r c", "Line 3 has the heading [tset]"],
    ["two words", "a r b\nc r\nd r e", "Line 2 has 2 fields"],
    ["two columns of three words", "New York\tUSA\nSan Diego\tUSA", "Line 1 has 2 fields"],
    ["weighted edges", "source,target,weight\na,b,1\nb,c,2", "no column is the relation"],
    ["a comma among words", "Ann likes Bob\nAnn likes Bob, Cy", "Line 2 has 4 fields"],
    ["half a header", "entity,relation,entity\na,r,b", "looks like a header"],
    ["a fact of three words", "likes(ann lee bob)", "Line 1, column"],
    ["XML", '<?xml version="1.0"?>\n<rdf:RDF/>', "Convert it to Turtle"],
    ["a broken fact", "r(a, b)\nr(a b)", "facts.txt: Line 2, column 6"],
    ["Latin-1", Buffer.from("São\tr\tb", "latin1"), "Save the file as UTF-8"],
    ["UTF-16", Buffer.from("a\tr\tb", "utf16le"), "Save the file as UTF-8"],
    ["nothing", "\n\n", "no facts"],
  ])("with %s says so", (_, content, message) => expectFailure(load(content), "invalid-data", message));

  test("leaves the graph that was already loaded, and can have its bad rows skipped", async () => {
    const before = await load("a\tr\tb");
    const content = "a\tr\tb\nc\tr\nd\tr\te";
    await expectFailure(load(content), "invalid-data", "Line 2");
    await expectFailure(load('a,r,"b\nc,r,d\ne,r,5"\nh,r,i', { skipBadRows: true }), "invalid-data", "quote left open");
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
  const files = (names) => names.map((name, i) => ({ name, content: `e${i}\tto\te${i + 1}` }));

  test("take their parts from their names", async () => {
    const graph = await lab.knowledgeGraph({
      files: files(["kg-test.tsv", "entities.dict", "Train.txt", "dev.csv", "README"]),
    });
    expect(await Promise.all(["train", "valid", "test"].map((part) => rowsOf(graph, part)))).toEqual([
      [["e2", "to", "e3"]],
      [["e3", "to", "e4"]],
      [["e0", "to", "e1"]],
    ]);
    expect(graph.report.notes).toEqual([expect.stringContaining("entities.dict, README")]);
  });

  test("may bring false facts, display names and candidates", async () => {
    const graph = await lab.knowledgeGraph({
      files: [
        ...files(["train.txt", "valid.txt", "test.txt", "valid_negatives.txt", "test_negatives.txt", "negatives.txt"]),
        { name: "entity2text.txt", content: "e0\tParis, Texas\nstranger\tNobody" },
        { name: "relations.json", content: '{"to": {"label": "lies in"}}' },
        { name: "regions.list", content: "e2\r\ne1\r\nelsewhere\r\n" },
      ],
    });
    expect(graph.counts).toMatchObject({ facts: 3, validFalse: 1, testFalse: 1, false: 1 });
    expect(graph.names).toEqual({
      entities: new Map([["e0", "Paris, Texas"]]),
      relations: new Map([["to", "lies in"]]),
    });
    expect(graph.candidates).toEqual(["e1", "e2"]);
  });

  test("may be one graph beside its names and a README", async () => {
    const [graphFile, readme] = files(["mine.tsv", "README.md"]);
    const graph = await lab.knowledgeGraph({
      files: [readme, { name: "names.csv", content: "id,name\ne1,One" }, graphFile],
    });
    expect([graph.entities, graph.names.entities.get("e1")]).toEqual([["e0", "e1"], "One"]);
  });

  test("of false facts are never taken for true ones", async () => {
    const graph = await lab.knowledgeGraph({
      files: files(["train.txt", "test.txt", "neg_test.tsv", "kg_negative_train.tsv", "val-false.txt"]),
    });
    expect(graph.counts).toMatchObject({ facts: 2, false: 1, validFalse: 1, testFalse: 1 });
  });

  test("need a header each, if one reorders the columns", () =>
    expectFailure(
      lab.knowledgeGraph({
        files: [
          { name: "train.csv", content: "head,tail,relation\na,b,r" },
          { name: "test.csv", content: "b,a,r" },
        ],
      }),
      "invalid-data",
      "test.csv: Line 1 is no header",
    ));

  test("must be of one graph", () =>
    expectFailure(
      lab.knowledgeGraph({ files: files(["a/train.txt", "b/train.txt"]) }),
      "invalid-data",
      "named like the train part",
    ));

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
  ["headings", "[test]\nc r d\n\n[train] # most\n# a b\na  r\tb .\n[false]\nb r a\n[testFalse]\nd r c"],
  ["columns", "head,relation,tail,Split,label\nc,r,d,test,1\nd,r,c,test,0.0\na,r,b,train,TRUE\nb,r,a,train,no"],
  [
    "keys",
    JSON.stringify({
      test: [["c", "r", "d"]],
      train: [["a", "r", "b"]],
      false: [["b", "r", "a"]],
      test_negatives: [["d", "r", "c"]],
    }),
  ],
])("parts can be named by %s, and test facts never number the labels", async (_, text) => {
  const graph = await lab.knowledgeGraph({ text });
  const parts = await Promise.all(["train", "false", "test", "testFalse"].map((part) => rowsOf(graph, part)));
  expect(parts.map(String)).toEqual(["a,r,b", "b,r,a", "c,r,d", "d,r,c"]);
  expect(graph.entities).toEqual(["a", "b", "c", "d"]);
});

test.each([
  ["spaces", "# Nodes: 3\n1 2\n2   03\n"],
  ["a header and weights", "Weight,Source,Target,label\n0.5,1,2,0\n2,2,03,1"],
  ["node-link JSON", '{"nodes": [], "links": [{"source": 1, "target": 2}, {"source": 2, "target": "03"}]}'],
])("an edge list with %s is a plain graph", async (_, text) => {
  expect((await rowsOf(await lab.plainGraph({ text }))).map(String)).toEqual(["1,edge,2", "2,edge,03"]);
});

test.each([
  ["e1 r e2\ne2 r e3", 2],
  ["Mercury_(planet) orbits Sun", 1],
  ["<a>\t<r>\t<b>\n<b>\t<r>\t<c>", 2],
  ["likes(ann, bob), likes(bob, cat), likes(cat, ann)", 3],
  ["likes(ann,bob)\tlikes(bob,cat)\tlikes(cat,ann)", 3],
  ["# one, two, three\n[train]\nlikes(ann, bob) # so, so, so", 1],
  ["% Prolog, so, called\nlikes(a,b).\n%likes(b,c).\n// likes(c,d)", 1],
  ["Paris (Texas, US)\tin\tUS", 1],
  ["Mercury (planet),orbits,Sun", 1],
])("typed text %j is told from a table", async (text, facts) => {
  expect((await lab.knowledgeGraph({ text })).counts.facts).toBe(facts);
});
