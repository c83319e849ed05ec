import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js";
import { describe, expect, test } from "vitest";
import { attributedSourceOf } from "../../bindings/src/cli/data.ts";
import { expectFailure, folderWith, labForFile } from "../support/lab.js";
import { callPickle, densePickle, graphPickle, sparsePickle } from "../support/pickles.js";

const lab = await labForFile();

async function read(source) {
  const graph = await lab.attributedGraph(source);
  return { data: await graph.data().finally(() => graph.dispose()), report: graph.report };
}

const files = (contents) => ({ files: Object.entries(contents).map(([name, content]) => ({ name, content })) });
const refuses = (source, fragment, code = "invalid-data") => expectFailure(read(source), code, fragment);

/** The data in plain terms. Mirrored edges count once, and columns go by "level role name". */
async function view(source) {
  const { data, report } = await read(source);
  const pairs = Array.from(data.sources, (source, edge) => [data.nodes[source], data.nodes[data.targets[edge]]]);
  const shown = ({ values, categories }) =>
    Array.from(values, (value) => (Number.isNaN(value) ? null : (categories?.[value] ?? value)));
  const { width, starts, columns, values } = data.features ?? {};
  const featuresOf = (_, node) => {
    const row = Array(width).fill(0);
    for (let i = starts[node]; i < starts[node + 1]; i++) row[columns[i]] = values[i];
    return row;
  };
  return {
    ...data,
    ...report,
    edges: [...new Set(pairs.map((pair) => (data.directed === false ? pair.sort() : pair).join(" ")))],
    sizes: data.graphs && [...data.graphs.sizes],
    columns: Object.fromEntries(data.columns.map((one) => [`${one.level} ${one.role} ${one.name}`, shown(one)])),
    features: data.features && data.nodes.map(featuresOf),
    notes: report.notes.join("\n"),
  };
}

describe("edge lists", () => {
  test.each([
    ["commas", "source,target,weight\na,b,1.5\nb,c,2\n"],
    ["a byte order mark and CRLF", "\uFEFFsource,target,weight\r\na,b,1.5\r\n\r\nb,c,2\r\n"],
    ["decimal commas", "sep=;\nsource;target;weight\na;b;1,5\nb;c;2"],
    ["quotes", '"source","target","weight"\n"a","b","1,5"\n"b","c","2"'],
    ["a title", "Friends,,\n,,\nweight,To,From\n1.5,b,a\n2,c,b"],
    ["pandas' index", ",source,target,weight\n0,a,b,1.5\n1,b,c,2.0"],
    ["a header in a comment", "# Made by hand, in May\n# src dst weight\na b 1.5\nb  c 2"],
    ["names of its own", "payer\tpayee\tweight\na\tb\t1.5\nb\tc\t2"],
    ["numbered names", "user1,user2,weight\na,b,1.5\nb,c,2"],
    ["NetworkX's dictionaries", "a b {'weight': 1.5}\nb c {'weight': 2}\n"],
    ["JSON objects", '[{"from": "a", "to": "b", "weight": 1.5}, {"from": "b", "to": "c", "weight": 2}]'],
  ])("with %s", async (_, text) => {
    const { edges, columns, rowsRead } = await view({ text });
    expect([edges, columns, rowsRead]).toEqual([["a b", "b c"], { "edge feature weight": [1.5, 2] }, 2]);
  });

  test.each([
    ["SNAP", "# Directed graph: x.txt\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n"],
    ["KONECT", "% sym unweighted\n% 2 3 3\n1 2 \n2 3 \n"],
    ["Matrix Market", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n1 2\n2 3\n"],
    ["pandas without names", ",0,1\n0,1,2\n1,2,3\n"],
    ["MUSAE", "id_1,id_2\n1,2\n2,3\n"],
  ])("as %s writes them", async (_, text) => {
    const { edges, columns } = await view({ text });
    expect([edges, columns]).toEqual([["1 2", "2 3"], {}]);
  });

  test.each(["s,t\nt,u", "node1,node2\nnode2,node3", "a,b\nu,v"])("%j has no header", async (text) => {
    expect((await view({ text })).edges).toHaveLength(2);
  });

  test("without a header, the third column is the label", async () => {
    const { columns, notes } = await view({ text: "7;1;-1,5;1400\n1;3;10,25;1500\n" });
    expect(columns).toEqual({ "edge label column3": [-1.5, 10.25], "edge feature column4": [1400, 1500] });
    expect(notes).toContain("The label is column3");
  });

  test("roles go by name", async () => {
    expect((await view({ text: "src,dst,target,type,set\na,b,1,7,Val\nb,c,0,8,\n" })).columns).toEqual({
      "edge label target": [1, 0],
      "edge type type": ["7", "8"],
      "edge split split": ["valid", null],
    });
  });

  test("labels stay intact", async () => {
    const labels = ["__proto__", "007", "7", "NA", "null", "São Paulo"];
    expect((await view({ text: labels.map((label) => `${label},7`).join("\n") })).nodes.sort()).toEqual(labels.sort());
  });

  test.each([
    ["a,b\nc\nd,e", "e.csv: Line 2 has 1 field"],
    ["source,target\na,b\nb,c,d", "Line 3 has 3 fields"],
    ["source,target\na,\n", 'Line 2 has no label under "target"'],
    ['a,b\nc,"d\ne,f', "Line 2 has a quote"],
    ["source,target,w\na,b,1\nb,c,2o\nc,d,3", 'Line 3 has "2o" under "w"'],
    ['source,target,w\na,b,"1,234"\nb,c,2', "decimals or for thousands"],
    ["source;target;w\na;b;1,5\nb;c;2.5", "Use one decimal mark"],
    ["source,target,w\na,b,1e60", "too large"],
    ["source,target,w,w\na,b,1,2", 'two columns called "w"'],
    ["source,target,split\na,b,1", "train, valid or test"],
    ["id,age,label\n1,30,a\n2,40,b", "needs an edge list"],
    ["0,1,1\n1,0,0\n1,0,0", "adjacency matrix"],
    [",a,b,c\na,0,2,1\nb,2,0,0\nc,1,0,0", "adjacency matrix"],
    ["0 4 2\n4 0 0\n2 0 0", "adjacency matrix"],
    ["ann,knows,bob\nbob,likes,cy", "relation in the middle"],
    ['<?xml version="1.0"?>\n<graphml>', "GraphML"],
    ["source,target\n", "no edges"],
    ["", "no edges"],
  ])("%j is refused", (text, message) => refuses(files({ "e.csv": text }), message));

  test("bad rows can be skipped", async () => {
    const { edges, notes } = await view({ text: "a,b\nc\nd,e", skipBadRows: true });
    expect(edges).toEqual(["a b", "d e"]);
    expect(notes).toContain("Bad rows skipped: 1, at line 2.");
  });

  test("too many nodes are refused", () => {
    const text = Array.from({ length: 500_001 }, (_, i) => `a${i},b${i}`).join("\n");
    return refuses({ text }, "1,000,000 nodes", "too-large");
  });
});

describe("node tables", () => {
  const withNodes = (nodes, edges = "source,target\na,b\nb,c") => files({ "edges.csv": edges, "nodes.csv": nodes });

  test("lone nodes stay, absent ones get missing values, and repeats are counted", async () => {
    const graph = await view(withNodes("name,id,age,class\nBo,b,NA,y\nZoe,z,3,x\nAl,a,5,\nBo,b,NA,y"));
    expect(graph).toMatchObject({ nodes: ["b", "z", "a", "c"], names: ["Bo", "Zoe", "Al", "c"], rowsRepeated: 1 });
    expect(graph.columns).toEqual({
      "node feature age": [null, 3, 5, null],
      "node label class": ["y", "x", null, null],
    });
    expect(graph.notes).toContain('no row, so their values are missing: "c"');
  });

  test("categories are sorted, and a split's are fixed", async () => {
    const { data } = await read(withNodes("id,club,train_mask,test_mask\na,y,False,True\nb,x,TRUE,0\nc,x,0,0"));
    expect(data.columns.map(({ categories }) => categories)).toEqual([
      ["x", "y"],
      ["train", "valid", "test"],
    ]);
    expect([...data.columns[1].values]).toEqual([2, 0, Number.NaN]);
  });

  test.each([",age\na,1\nb,2\nc,3", ",person,age\n0,a,1\n1,b,2\n2,c,3", "People\n\nage,Node ID\n1,a\n2,b\n3,c"])(
    "the ids of %j are found",
    async (nodes) => {
      const graph = await view(withNodes(nodes));
      expect([graph.nodes, graph.columns]).toEqual([["a", "b", "c"], { "node feature age": [1, 2, 3] }]);
    },
  );

  test.each([
    ["id,club\na,Red\nb,red", 'categories of "club" are kept apart'],
    ["id,age\na,1\nb,old\nc,young", 'read as categories, since "old" at line 3'],
  ])("%j gets a note", async (nodes, note) => {
    expect((await view(withNodes(nodes))).notes).toContain(note);
  });

  test("a header is optional", async () => {
    expect((await view(withNodes("a 1\nb 2\nc 1"))).columns).toEqual({ "node feature column2": [1, 2, 1] });
  });

  test("beside an x and a group, y is no label", async () => {
    const { columns } = await view(withNodes("id,x,y,group\na,1,2,3"));
    expect(Object.keys(columns)).toEqual(["node feature x", "node feature y", "node label group"]);
  });

  test("Gephi's Label is a name, and its Type a direction", async () => {
    const nodes = "Id,Label,timeset,modularity_class\n0,Al,,0\n1,Bo,,0\n2,Cy,,1";
    const graph = await view(withNodes(nodes, "Source,Target,Type,Id,Label,timeset,Weight\n0,1,Undirected,0,,,2"));
    expect(graph).toMatchObject({ names: ["Al", "Bo", "Cy"], directed: false });
    expect(graph.columns).toEqual({ "node label modularity_class": [0, 0, 1], "edge feature Weight": [2] });
  });

  test.each([
    ["id,age\na,1\na,2", 'nodes.csv: Line 3 has the node "a" again'],
    ["id,age\nx,1\ny,2", "no node in common"],
    ["id,train_mask,val_mask\na,1,1", "Line 2 is in two parts"],
    ["id,graph\na,1\nb,1\nc,2", 'edges.csv: Line 3 joins "b" and "c"'],
  ])("%j is refused", (nodes, message) => refuses(withNodes(nodes), message));

  test("a graph column makes a set, whose graphs may share ids or be empty", async () => {
    const edges = "graph,source,target\ng,0,1\nh,0,1\ng,1,2";
    const graph = await view(files({ "edges.csv": edges, "graphs.csv": "graph,label\nh,no\ng,yes\ni,no" }));
    expect(graph).toMatchObject({ nodes: ["g:0", "g:1", "g:2", "h:0", "h:1"], sizes: [3, 2, 0] });
    expect(graph.columns).toEqual({ "graph label label": ["yes", "no", "no"] });
  });

  test("two tables are told apart by their headers, but two edge lists are refused", async () => {
    const graph = await view(files({ "people.csv": "id,age\na,1\nb,2", "ties.csv": "source,target\na,b" }));
    expect(graph.columns).toEqual({ "node feature age": [1, 2] });
    await refuses(files({ "edges.csv": "a,b", "more.csv": "b,c" }), "second edge list");
  });

  test("archives and folders hold the same", async () => {
    const contents = { "set/edges.csv": "a,b", "set/nodes.csv": "id,y\na,1\nb,0", "set/README.md": "Hello" };
    const zip = new ZipWriter(new BlobWriter());
    for (const [name, text] of Object.entries(contents)) await zip.add(name, new TextReader(text));
    const zipped = files({ "set.zip": await zip.close() });
    const gzipped = files({ "edges.csv.gz": gzipSync("a,b"), "nodes.csv": contents["set/nodes.csv"] });
    for (const source of [zipped, gzipped, await attributedSourceOf(folderWith(contents))]) {
      expect((await view(source)).columns).toEqual({ "node label y": [1, 0] });
    }
  });
});

describe("two kinds of node", () => {
  const ratings = "userId,movieId,rating\n1,2,4\n2,1,3\n2,3,5";
  const withNodes = (nodes) => files({ "edges.csv": ratings, "nodes.csv": nodes });

  test.each([
    ["userId,movieId", "user", "movie"],
    ["Customer,Product", "customer", "product"],
    ["userid,itemid", "user", "item"],
    ["drug_id,gene_id", "drug", "gene"],
  ])("%s are kept apart", async (header, one, other) => {
    const { nodes, columns, notes } = await view({ text: `${header}\n1,2\n2,1` });
    expect(nodes).toEqual([`${one}:1`, `${other}:2`, `${one}:2`, `${other}:1`]);
    expect(columns).toEqual({ "node feature side": [one, other, one, other] });
    expect(notes).toContain("two kinds of node");
  });

  test("a user and an item are found in any columns", async () => {
    expect((await view({ text: "rating,userId,tag,movieId\n4,1,fun,1" })).edges).toEqual(["movie:1 user:1"]);
  });

  test("ids that the sides do not share stay as they are", async () => {
    const { nodes, columns } = await view({ text: "user,item\nann,pen\nbob,pen" });
    expect([nodes, columns]).toEqual([["ann", "pen", "bob"], { "node feature side": ["user", "item", "user"] }]);
  });

  test.each([
    "source_id,target_id",
    "follower_id,followee_id",
    "user_id,friend_id",
    "paper_id,cited_paper_id",
    "txId1,txId2",
  ])("%s are one kind", async (header) => {
    const { nodes, columns, notes } = await view({ text: `${header}\n1,2\n2,3` });
    expect([nodes, columns]).toEqual([["1", "2", "3"], {}]);
    expect(notes).not.toContain("two kinds");
  });

  test("shared ids get a note if the header does not tell", async () => {
    expect((await view({ text: "bee,flower\n1,2\n2,3" })).notes).toContain('such as "2", is one node');
  });

  test("a node table must say which side it means", async () => {
    for (const nodes of ["movieId,year\n1,1999\n3,2005", "id,year\nmovie:1,1999\n3,2005"]) {
      const graph = await view(withNodes(nodes));
      expect(graph.nodes).toEqual(["movie:1", "movie:3", "user:1", "movie:2", "user:2"]);
      expect(graph.columns["node feature year"]).toEqual([1999, 2005, null, null, null]);
    }
    await refuses(withNodes("id,year\n1,1999"), 'could be "user:1" or "movie:1"');
  });
});

describe("columns", () => {
  const rows = [...Array(24).keys()];
  /** Each column is a list that repeats, or a function of the row. */
  function nodesWith(columns) {
    const cellsAt = (i) => Object.values(columns).map((one) => (Array.isArray(one) ? one[i % one.length] : one(i)));
    const lines = [["id", ...Object.keys(columns)], ...rows.map((i) => [i, ...cellsAt(i)])];
    return files({ "edges.csv": "source,target\n0,1", "nodes.csv": lines.join("\n") });
  }

  test.each([
    ["label_name", ["a", "b", "c"], "aside"],
    ["group", [1, 2, 3], "aside"],
    ["colour", ["red", "blue"], "aside"],
    ["schoolId", [5, 9, 7], "aside"],
    ["row_index", (i) => 7 * i, "aside"],
    ["serial", (i) => 20230000 + i, "aside"],
    ["joined", (i) => `2024-01-${i + 1}`, "aside"],
    ["paid", [0, 1, 1], "feature"],
    ["h_index", [3, 8, 5], "feature"],
    ["income", (i) => 100 * i, "feature"],
    ["status", ["valid"], "feature"],
    ["is_valid", [1, 1, 0], "feature"],
  ])("%s beside a label", async (name, cells, role) => {
    const { columns, notes } = await view(nodesWith({ label: [0, 1], [name]: cells }));
    expect(Object.keys(columns)).toEqual(["node label label", `node ${role} ${name}`]);
    expect(notes.includes("Set aside")).toBe(role === "aside");
  });

  test("a measurement is no renaming of a measured label, but a copy is", async () => {
    const { columns } = await view(nodesWith({ y: (i) => i + 0.5, size: (i) => i * i + 0.5, copy: (i) => i + 0.5 }));
    expect(Object.keys(columns)).toEqual(["node label y", "node feature size", "node aside copy"]);
  });

  test.each([
    [{ is_train: ["True", "False", "False"], is_val: [0, 1, 0], isTest: [0, 0, 1] }, ["train", "valid", "test"]],
    [{ is_test: [0, 0, 1] }, ["train", "train", "test"]],
    [{ subset: ["train", "val", "test"] }, ["train", "valid", "test"]],
    [{ fold1: ["Training", "", "test"], fold2: ["test", "train", "train"] }, ["train", null, "test"]],
  ])("%j is the split", async (given, parts) => {
    const { columns } = await view(nodesWith(given));
    expect(columns["node split split"].slice(0, 3)).toEqual(parts);
    expect(String(Object.keys(columns))).not.toContain("feature");
  });

  test.each([
    [[1, 2, "unknown"], [1, 2, null], "missing label"],
    [["a", "Unlabelled", "?"], ["a", null, null], "missing label"],
    [[0, 1, 2, -1], [0, 1, 2, null], "missing label"],
    [[-1, 0, 1], [-1, 0, 1], "three classes"],
    [[-1, 1], [-1, 1], ""],
    [[-2, -1, 0, 1, 2], [-2, -1, 0, 1, 2], ""],
    [[20240101, 20240100], ["20240101", "20240100"], "as categories"],
  ])("the labels %j", async (label, expected, note) => {
    const { columns, notes } = await view(nodesWith({ label }));
    expect(columns["node label label"].slice(0, label.length)).toEqual(expected);
    expect(notes).toContain(note);
  });

  test("a rating of -1 stays", async () => {
    const { columns } = await view({ text: "source,target,rating\na,b,-1\nb,c,0\nc,d,1\nd,e,2" });
    expect(columns).toEqual({ "edge label rating": [-1, 0, 1, 2] });
  });

  test("an offset that floats cannot hold is refused, subtracted or noted", async () => {
    const time = (i) => 1_700_000_000 + i / 2;
    await refuses(nodesWith({ target: time }), "Subtract an offset");
    const { columns, notes } = await view(nodesWith({ time }));
    expect(columns["node feature time"]).toEqual(rows.map((i) => i / 2));
    expect(notes).toContain("smallest was subtracted");
    const json = { nodes: [0, 1].map((id) => ({ id, x: [time(id), 3] })), links: [] };
    expect((await view({ json })).features.flat()).toEqual([0, 3, 0.5, 3]);
    expect((await view({ text: `source,target,time\na,b,${time(0)}\nb,c,${time(1)}` })).notes).toContain(
      "were rounded",
    );
  });
});

describe("node-link JSON", () => {
  const json = {
    directed: true,
    nodes: [
      { id: 0, x: [1, 0], y: [1], age: 3 },
      { id: "__proto__", x: [0, 2], y: [0], age: null },
    ],
    links: [{ source: 0, target: "__proto__", weight: 2 }],
  };

  test("as an object, or as Python writes it", async () => {
    for (const source of [{ json }, { text: JSON.stringify(json).replace("null", "NaN").replace("links", "edges") }]) {
      const graph = await view(source);
      expect(graph).toMatchObject({
        edges: ["0 __proto__"],
        directed: true,
        features: [
          [1, 0],
          [0, 2],
        ],
      });
      expect(graph.columns).toEqual({
        "node label y": [1, 0],
        "node feature age": [3, null],
        "edge feature weight": [2],
      });
    }
    expect((await view({ json, directed: false })).directed).toBe(false);
  });

  test("ends may be positions or tuples", async () => {
    const byPosition = { nodes: [{ name: "a" }, { name: "b" }], links: [{ source: 1, target: 0 }] };
    expect((await view({ json: byPosition })).edges).toEqual(["a b"]);
    const grid = { nodes: [{ id: [0, 0] }, { id: [0, 1] }], links: [{ source: [0, 0], target: [0, 1] }] };
    expect(await view({ json: grid })).toMatchObject({ edges: ["[0,0] [0,1]"], features: undefined });
  });

  test("a list is a set of graphs", async () => {
    const graph = await view({
      json: [
        { ...json, graph: { name: "one", label: "a" } },
        { ...json, nodes: [], links: [], label: "b" },
      ],
    });
    expect(graph).toMatchObject({
      sizes: [2, 0],
      graphs: { labels: ["one", "1"] },
      columns: { "graph label label": ["a", "b"] },
    });
  });

  test("a graph may have no edges", async () => {
    expect((await view({ json: { nodes: ["a", "b"], links: [] } })).nodes).toEqual(["a", "b"]);
  });

  test.each([
    [
      '{"nodes": [],\n"links": [\n{"source": 1, "target": 2},\n{"source": 1}]}',
      'g.json: Line 4 has no label under "target"',
    ],
    ['{"nodes": [{"id": 1, "x": [1]}, {"id": 2, "x": [1, 2]}], "links": []}', "Node 2 has a node whose"],
    ['{"links": [{"source": 12345678901234567890, "target": 1}]}', "too long for a number"],
    ['{"nodes": [\n{"id": 1', "Line 2 is not JSON"],
    ['{"adjacency": []}', "not a node-link graph"],
  ])("%j is refused", (text, message) => refuses(files({ "g.json": text }), message));
});

describe("TU sets", () => {
  const set = {
    "T_A.txt": "1, 2\n2, 1\n3, 4\n4, 3\n",
    "T_graph_indicator.txt": "1\n1\n2\n2\n2\n",
    "T_graph_labels.txt": "1\n-1\n",
    "T_node_labels.txt": "10\n2\n2\n2\n2\n",
    "T_node_attributes.txt": " 1.5, 0\n0, 1\n0, 0\n0, 0\n2, 3\n",
  };

  test("from the folder that PyTorch Geometric leaves", async () => {
    const raw = Object.entries(set).map(([name, text]) => [`raw/${name}`, text]);
    const graph = await view(
      await attributedSourceOf(folderWith({ ...Object.fromEntries(raw), "processed/data.pt": "" })),
    );
    expect(graph).toMatchObject({ edges: ["1 2", "3 4"], sizes: [2, 3], directed: false });
    expect(graph.features).toEqual([
      [1.5, 0],
      [0, 1],
      [0, 0],
      [0, 0],
      [2, 3],
    ]);
    expect(graph.columns).toEqual({
      "node feature node_label": ["10", "2", "2", "2", "2"],
      "graph label label": ["1", "-1"],
    });
  });

  test.each([
    ["Node labels:\r\n\r\n  2  C\r\n  10  Cl\r\n\r\nEdge labels:\r\n\r\n  2  double", ["Cl", "C"]],
    ["Node labels were converted to integer values using this map:\n\nComponent 0:\n\t2\tO\n\t10\tN\n", ["N", "O"]],
    ["Node labels:\n2 C\n", ["10", "2"]],
    ["Hello", ["10", "2"]],
  ])("names come from the node labels, and the README %j", async (readme, names) => {
    const graph = await view(await attributedSourceOf(folderWith({ ...set, "README.txt": readme })));
    expect(graph.names.slice(0, 2)).toEqual(names);
  });

  test.each([
    [{ "T_A.txt": "1, 2\n0, 1" }, "T_A.txt: Line 2 is not two nodes from 1 to 5"],
    [{ "T_A.txt": "2, 3" }, "joins a node of graph 1 to one of graph 2"],
    [{ "T_node_labels.txt": "1\n2" }, "2 lines, but 5 nodes"],
    [{ "T_graph_labels.txt": "1\nx" }, 'Line 2 has "x"'],
    [{ "U_A.txt": "1, 2" }, "several TU sets"],
  ])("%j is refused", (change, message) => refuses(files({ ...set, ...change }), message));
});

describe("Planetoid sets", () => {
  // As in Citeseer, the test nodes are out of order, and one between them is not described.
  const set = {
    "ind.toy.y": densePickle([[0, 1]]),
    "ind.toy.allx": sparsePickle([
      [1, 0],
      [0, 0.5],
    ]),
    "ind.toy.ally": densePickle([
      [0, 1],
      [1, 0],
    ]),
    "ind.toy.tx": sparsePickle([
      [4, 0],
      [0, 2],
    ]),
    "ind.toy.ty": densePickle([
      [1, 0],
      [0, 1],
    ]),
    "ind.toy.graph": graphPickle([[1], [0, 4], [], [], [1]]),
    "ind.toy.test.index": "4\n2\n",
  };

  test("with the standard split", async () => {
    const graph = await view(files(set));
    expect(graph).toMatchObject({
      edges: ["0 1", "1 4"],
      features: [
        [1, 0],
        [0, 0.5],
        [0, 2],
        [0, 0],
        [4, 0],
      ],
    });
    expect(graph.columns).toEqual({
      "node label label": ["1", "0", "1", null, "0"],
      "node split split": ["train", "valid", "test", null, "test"],
    });
  });

  test("a pickle that names a command is refused, and nothing runs", async () => {
    const trace = join(folderWith(), "ran");
    const graph = callPickle("os", "system", `touch ${trace}`);
    await refuses(files({ ...set, "ind.toy.graph": graph }), 'ind.toy.graph: The pickle asks for "os.system"');
    expect(existsSync(trace)).toBe(false);
  });

  test("damaged, mismatched and missing files are named", async () => {
    await refuses(
      files({ ...set, "ind.toy.tx": set["ind.toy.tx"].subarray(0, 200) }),
      "ind.toy.tx: This is not a pickle",
    );
    await refuses(files({ ...set, "ind.toy.tx": set["ind.toy.graph"] }), "ind.toy.tx: This is not a NumPy array");
    await refuses(files({ ...set, "ind.toy.test.index": "4" }), "do not agree");
    await refuses(files({ "ind.toy.y": set["ind.toy.y"] }), "lacks ind.toy.allx");
  });
});

describe("molecules", () => {
  test("heavy atoms are the nodes", async () => {
    const graph = await view({ molecules: ["[2H]OC#N", "c1cc[nH]c1.[Na+]"] });
    expect(graph).toMatchObject({ names: [..."OCNCCCNC", "Na"], sizes: [3, 6], directed: false });
    expect(graph.columns).toMatchObject({
      "node feature degree": [..."121222220"],
      "node feature hydrogens": [..."100111110"],
      "node feature charge": [..."000000001"],
      "edge type bond": ["single", "triple", ...Array(5).fill("aromatic")],
    });
  });

  test.each([
    ["Compound ID,ESOL predicted log solubility,measured log solubility,smiles\nx,1,2,C", ["measured log solubility"]],
    ["iupac,smiles,expt,calc\nx,C,-1.5,2", ["expt"]],
    ["CMPD_CHEMBLID,exp,smiles\nx,3.5,C", ["exp"]],
    ["num,name,p_np,smiles\n1,x,1,C", ["p_np"]],
    ["NR-AR,SR-p53,mol_id,smiles\n0,,x,C\n,1,y,N", ["NR-AR", "SR-p53"]],
    ["smiles,activity,HIV_active,name\nC,CI,0,x", ["HIV_active"]],
  ])("the labels of %j", async (text, labels) => {
    const { data } = await read({ text });
    expect(data.columns.filter(({ role }) => role === "label").map(({ name }) => name)).toEqual(labels);
    expect(data.graphs.labels[0]).toBe("x");
  });

  test("a wildcard is no carbon", async () => {
    expect((await view({ molecules: ["*C[*:1]"] })).names).toEqual(["*", "C", "*"]);
  });

  test("names are made distinct, and a .smi file needs no header", async () => {
    const { graphs } = await view(files({ "m.smi": "CCO ethyl alcohol\nOCC ethyl alcohol\nC\n" }));
    expect(graphs.labels).toEqual(["ethyl alcohol", "ethyl alcohol (2)", "C"]);
  });

  test.each(["C1CC", "C(C", "CC)", "C=", "ethanol", "C C", "[Xx]", "[C,N]", ""])(
    "%j is no molecule",
    async (smiles) => {
      await refuses(files({ "m.csv": `smiles,y\nC,1\n"${smiles}",2` }), "m.csv: Line 3 has");
      await refuses({ molecules: ["C", smiles] }, "Molecule 2 has");
      const molecules = [
        { smiles, y: 1 },
        { smiles: "N", y: 2 },
      ];
      expect((await view({ molecules, skipBadRows: true })).columns["graph label y"]).toEqual([2]);
    },
  );
});

describe("the catalogue", () => {
  test("karate and miserables have their published sizes", async () => {
    const [karate, miserables] = [await view({ dataset: "karate" }), await view({ dataset: "miserables" })];
    expect([karate, miserables].flatMap(({ nodes, edges }) => [nodes.length, edges.length])).toEqual([34, 78, 77, 254]);
    expect(karate.columns["node label club"].filter((club) => club === "Mr. Hi")).toHaveLength(17);
    expect(Object.keys(miserables.columns)).toEqual(["node label group", "edge feature weight"]);
  });

  test("the drugs have their formulas, and their class is true", async () => {
    const { names, sizes, columns } = await view({ dataset: "drugs" });
    const hydrogens = [...columns["node feature hydrogens"]];
    const formulas = sizes.map((size) => {
      const atoms = [
        ...names.splice(0, size),
        ...hydrogens.splice(0, size).flatMap((count) => Array(Number(count)).fill("H")),
      ];
      const count = (element) => atoms.filter((atom) => atom === element).length;
      return ["C", "H", "Cl", "F", "N", "O", "S"]
        .filter(count)
        .map((element) => element + (count(element) > 1 ? count(element) : ""))
        .join("");
    });
    expect(formulas.join(" ")).toBe(
      "C9H8O4 C8H9NO2 C13H18O2 C14H14O3 C8H10N4O2 C4H11N5 C16H13ClN2O C14H22N2O C13H21NO3 C17H18F3NO C16H18N2O4S " +
        "C16H19N3O5S C10H11N3O3S C17H19N3O3S C9H15NO3S C12H11ClN2O5S C17H19ClN2S C10H16N6S C5H9NO3S C16H16ClNO2S",
    );
    expect(columns["graph label class"]).toEqual(
      formulas.map((formula) => (formula.includes("S") ? "sulfur" : "no sulfur")),
    );
  });

  test("a wrong source is refused", async () => {
    await refuses({ dataset: "world" }, "karate, miserables", "invalid-option");
    await refuses({ text: "a,b", molecules: [] }, "exactly one of", "invalid-option");
    await refuses({ molecules: "CCO" }, "Expected a list", "invalid-option");
  });
});

test("a load can be cancelled", () => {
  return expect(read({ text: "a,b", signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
});
