// JSON, RDF and archives.
import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { BlobWriter, TextReader, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { describe, expect, test } from "vitest";
import { expectFailure, folderWith, generatedFacts, labForFile, rowsOf, unsplit } from "../support/lab.js";

const lab = await labForFile();
const load = (content, name = "", options = unsplit) => lab.knowledgeGraph({ files: [{ name, content }], ...options });

describe("JSON", () => {
  const facts = [
    ["007", "__proto__", "7"],
    ["São Paulo", "in", "null"],
  ];
  const objects = facts.map(([subject, predicate, object]) => ({ id: 1, object, subject, predicate }));

  test.each([
    ["rows", JSON.stringify(facts, null, 2)],
    ["rows on their own lines", `[\n${facts.map((fact) => JSON.stringify(fact)).join(",\n")}\n]`],
    ["rows under a header", JSON.stringify([["tail", "relation", "head"], ...facts.map((fact) => fact.toReversed())])],
    ["objects", JSON.stringify(objects)],
    ["a list under a key", JSON.stringify({ title: "Mine", triples: objects })],
    ["lines", `// Exported today\n${objects.map((one) => JSON.stringify(one)).join("\r\n\r\n")}\r\n`],
    ["a comment, a last comma and a number", '[["007", "__proto__", 7], // one\n["São Paulo", "in", "null"],]'],
  ])("as %s is the same graph", async (_, text) => {
    expect(await rowsOf(await load(text))).toEqual(facts);
    expect(await rowsOf(await load(`\uFEFF${text}`, "graph.json"))).toEqual(facts);
  });

  test("may hold names, and may be one fact", async () => {
    const { names } = await load(JSON.stringify({ facts, names: { "007": "Bond", in: "lies in" } }));
    expect([...names.entities, ...names.relations].map(String)).toEqual(["007,Bond", "in,lies in"]);
    expect(await rowsOf(await load(JSON.stringify(objects[0])))).toEqual([facts[0]]);
  });

  test.each([
    ['[["a", "r", "b"],\n\n  ["a", "r"]]', "Line 3 has an item that is not a head"],
    ['{"train": [["a", "r", "b"]],\n"test": [\n["a", "r", 1.50]]}', "Line 3 has an item"],
    ['{"h": "a", "r": "r", "t": "b"}\n{"h": "a", "r": "r"}', "Line 2 has an item"],
    ['[["a", "r", "b"],\n null]', "Line 2 has an item"],
    ['[["a", "r", "b"]\n,["a" "r", "b"]]', "Line 2 is not JSON: comma expected"],
    ['{"train": [["a", "r", "b"]], "train": []}', 'several lists called "train"'],
    ['{"people": []}', "no list of facts"],
    ['{"@context": {}, "@graph": []}', "JSON-LD"],
  ])("%j is refused", (text, message) => expectFailure(load(text), "invalid-data", message));

  test("can have its bad items skipped, and cannot nest without end", async () => {
    const { report } = await load('[["a", "r", "b"],\n7]', "", { ...unsplit, skipBadRows: true });
    expect(report.notes).toEqual(["Bad rows skipped: 1, at line 2."]);
    await expectFailure(load("[".repeat(1e6)), "too-large", "nested");
  });
});

describe("RDF", () => {
  const triples = `# People
<http://x.org/ann> <http://x.org/v#knows> _:someone .
_:someone <http://x.org/v#says> "S\\u00E3o"@pt .
_:someone <http://x.org/v#age> "7"^^<http://www.w3.org/2001/XMLSchema#integer> .
<http://x.org/ann> <http://www.w3.org/2000/01/rdf-schema#label> "Anne"@fr .
<http://x.org/ann> <http://www.w3.org/2000/01/rdf-schema#label> "Ann"@en .`;
  const turtle = `@prefix : <http://x.org/> .\r\nPREFIX v: <http://x.org/v#>\r\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:ann v:knows _:someone ; rdfs:label "Ann"@en, "Anne"@fr .
_:someone v:says "São"@pt ; v:age 7 .`;

  test.each([triples, turtle])("keeps whole IRIs as labels, and takes names from rdfs:label", async (text) => {
    const graph = await load(text);
    expect(await rowsOf(graph)).toEqual([
      ["http://x.org/ann", "http://x.org/v#knows", "_:someone"],
      ["_:someone", "http://x.org/v#says", '"São"@pt'],
      ["_:someone", "http://x.org/v#age", '"7"^^http://www.w3.org/2001/XMLSchema#integer'],
    ]);
    expect([...graph.names.entities.values(), ...graph.names.relations.values()]).toEqual([
      "Ann",
      "São",
      "7",
      "knows",
      "says",
      "age",
    ]);
    expect(graph.report.notes).toEqual([
      expect.stringMatching(/display names.*: 2/),
      expect.stringMatching(/literal.*: 2/),
    ]);
  });

  test("names its unnamed nodes alike at each load", async () => {
    const [first, second] = [await load("<a> <r> [ <s> [] ] .", "g.ttl"), await load("<a> <r> [ <s> [] ] .", "g.ttl")];
    expect([first.entities.length, second.entities]).toEqual([3, first.entities]);
  });

  test("keeps its line numbers past the first megabyte", async () => {
    const lines = generatedFacts(1000, 30_000).map(
      (fact) => `${fact.map((label) => `<http://x.org/${label}>`).join(" ")} .`,
    );
    expect((await load(lines.join("\n"))).counts.train).toBe(30_000);
    await expectFailure(
      load(`${lines.join("\n")}\n<a> <b> .`, "g.nt"),
      "invalid-data",
      "g.nt: Line 30001 is not Turtle",
    );
    await expectFailure(load(`${lines[0]}\n<a> <b> <c>`), "invalid-data", "Line 2");
  });
});

describe("archives", () => {
  const folder = { "kg/train.txt": "a\tr\tb\n", "kg/valid.csv": "b,r,c\n", "kg/test.txt.gz": gzipSync("c\tr\td\n") };
  const clutter = { "__MACOSX/kg/._train.txt": "\0", "kg/.DS_Store": "\0" };

  async function zip(files, options) {
    const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
    for (const [name, content] of Object.entries(files)) {
      await writer.add(
        name,
        typeof content === "string" ? new TextReader(content) : new Uint8ArrayReader(new Uint8Array(content)),
      );
    }
    return Buffer.from(await (await writer.close()).arrayBuffer());
  }
  const tar = (files) => execFileSync("tar", ["-c", "-C", folderWith(files), "."]);

  test.each([
    ["kg.zip", () => zip({ ...folder, ...clutter })],
    ["kg.tar", () => tar(folder)],
    ["download", () => gzipSync(tar({ ...folder, ...clutter }))],
  ])("%s is read like its folder", async (name, pack) => {
    const graph = await load(await pack(), name, {});
    const parts = await Promise.all(["train", "valid", "test"].map((part) => rowsOf(graph, part)));
    expect([parts.map(String), graph.report.notes]).toEqual([["a,r,b", "b,r,c", "c,r,d"], []]);
  });

  test("gzipped files keep their parts and their formats", async () => {
    const files = [
      { name: "train.nt.gz", content: gzipSync("<a> <r> <b> .") },
      { name: "test.json.gz", content: gzipSync('[["b", "r", "a"]]') },
    ];
    expect((await lab.knowledgeGraph({ files })).counts).toMatchObject({ train: 1, test: 1, facts: 2 });
  });

  test("that are damaged say so", async () => {
    const text = generatedFacts(50, 500).join("\n");
    const stored = await zip({ "a.csv": text }, { level: 0 });
    const flipped = Buffer.from(stored);
    flipped[stored.indexOf("e17") + 1] ^= 2;
    for (const content of [
      gzipSync(text).subarray(0, 500),
      stored.subarray(0, 2000),
      flipped,
      tar({ "a.csv": text }).subarray(0, 3000),
      tar({ "train.txt": "a r b", "test.txt": "b r a" }).subarray(0, 1536),
    ]) {
      await expectFailure(load(content, "a"), "invalid-data", "damaged or cut short");
    }
  });

  test.each([
    ["a bad row", () => zip({ "kg/train.txt": "a,r,b\nc,r" }), "kg/train.txt: Line 2"],
    ["a password", () => zip({ "a.csv": "a,r,b" }, { password: "secret" }), "password"],
    ["a workbook", () => zip({ "xl/workbook.xml": "<x/>" }), "Save the sheet as CSV"],
    ["an archive", async () => zip({ "inner.zip": await zip(folder) }), "archive inside an archive"],
    ["nothing", () => zip({}), "no files"],
  ])("with %s say so", async (_, pack, message) => expectFailure(load(await pack(), "a.zip"), "invalid-data", message));

  test("are never unpacked past the limit", async () => {
    const zeros = Buffer.alloc(257e6);
    await expectFailure(load(gzipSync(zeros, { level: 1 }), "bomb.gz"), "too-large", "more than 256 MB");
    const bomb = await zip({ "train.txt": "a,r,b" });
    bomb.writeUInt32LE(3e9, bomb.indexOf("PK\x01\x02", 0, "latin1") + 24);
    await expectFailure(load(bomb, "bomb.zip"), "too-large", "3000 MB");
  });
});
