import { readFileSync } from "node:fs";
import { join } from "node:path";
import { optionSpecs } from "triplelab";
import { describe, expect, test } from "vitest";
import { jsonOf, triplelab } from "../support/cli.js";
import { expectFailure, folderWith, labForFile } from "../support/lab.js";

const lab = await labForFile();
const [communities, motifs, payments] = await Promise.all(
  ["communities", "motifs", "transactions"].map((generator) => lab.attributedGraph({ generator })),
);
const karate = await lab.attributedGraph({ dataset: "karate" });
const layers = optionSpecs.network.find(({ name }) => name === "layer").choices;
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());

async function trained(graph, options) {
  const model = await lab.gnn(graph, options);
  await model.train();
  return model;
}

const meanOf = async (graph, options, metric) =>
  (await lab.gnnRuns(graph, { repeats: 3, ...options })).test[metric].mean;

describe("with defaults", () => {
  test.each(layers.slice(0, 5))("%s finds communities better than the features alone", async (layer) => {
    const [own, alone] = [
      await meanOf(communities, { layer }, "accuracy"),
      await meanOf(communities, { layer: "mlp", features: "given" }, "accuracy"),
    ];
    expect(own).toBeGreaterThan(alone + 0.15);
  });

  test("useless features leave the structure to learn from, and unlike neighbours do not drown useful ones", async () => {
    const noisy = await lab.attributedGraph({ generator: "communities", nodes: 300, noise: 100 });
    expect(await meanOf(noisy, { repeats: 1 }, "accuracy")).toBeGreaterThan(0.85);
    const mixed = await lab.attributedGraph({ generator: "communities", nodes: 300, noise: 0.2, mixing: 0.7 });
    expect((await lab.gnn(mixed)).options.layer).toBe("sage");
    expect(await meanOf(mixed, { repeats: 1 }, "accuracy")).toBeGreaterThan(0.95);
  });

  test.each(["mean", "max", "sum", "diffpool"])("%s pooling tells motifs apart", async (head) => {
    expect(await meanOf(motifs, { head, repeats: 2, epochs: 100 }, "accuracy")).toBeGreaterThan(0.85);
  });

  test("fraud shows in an edge's ends, and communities give hidden edges away", async () => {
    expect(await meanOf(payments, { task: "edge", stratified: true }, "auc")).toBeGreaterThan(0.8);
    const large = await lab.attributedGraph({ generator: "communities", nodes: 300, communities: 8, degree: 8 });
    expect(await meanOf(large, { task: "link" }, "auc")).toBeGreaterThan(0.75);
  });

  test("PageRank and the clustering coefficient are learned together", async () => {
    const graph = await lab.attributedGraph({ dataset: "miserables" });
    const model = await trained(graph, { target: "pagerank, clustering" });
    const { pageRank } = await graph.structure();
    const [first] = await model.predict("test");
    expect(first.label).toBeCloseTo(pageRank[graph.nodes.indexOf(first.of[0])] * 77, 5);
    const [ranks, clustering] = (await model.evaluate()).targets;
    expect([ranks.metrics.rmse < 0.4, clustering.name]).toEqual([true, "clustering"]);
  });

  test("messages tell most rewired graphs from copies, but not a hexagon from two triangles", async () => {
    expect(await meanOf(motifs, { target: "isomorphism", repeats: 1, epochs: 30 }, "auc")).toBeGreaterThan(0.9);
    const ring = (...nodes) => nodes.map((source, i) => ({ source, target: nodes[(i + 1) % nodes.length] }));
    const nodes = [0, 1, 2, 3, 4, 5].map((id) => ({ id }));
    const json = [ring(0, 1, 2, 3, 4, 5), [...ring(0, 1, 2), ...ring(3, 4, 5)]].map((edges, label) => ({
      nodes,
      edges,
      graph: { label },
    }));
    const pair = await lab.attributedGraph({ json });
    expect(await pair.isomorphic(...pair.graphs.labels)).toBe(false);
    const [hexagon, triangles] = await (await trained(pair, { valid: 0, test: 0, epochs: 5 })).predict("train");
    expect(hexagon.probabilities).toEqual(triangles.probabilities);
  });

  test("an R-GCN feeds a knowledge graph decoder", async () => {
    const world = await lab.knowledgeGraph({ dataset: "world" });
    const model = await lab.embedding(world, { model: "distmult", encoder: "rgcn", epochs: 40 });
    await model.train();
    const evaluation = await model.evaluate();
    expect(evaluation.mrr).toBeGreaterThan(1.3 * evaluation.frequency.mrr);
    expect((await model.vectors()).values).not.toEqual((await model.parameters()).entities.values);
    const again = await lab.loadModel(await model.save());
    expect(await again.evaluate()).toEqual(evaluation);
    for (const one of [model, again]) await one.train({ steps: 3 });
    expect((await bytesOf(await again.save())).equals(await bytesOf(await model.save()))).toBe(true);
  });
});

test("a stage lists what the network is shown, and predictions follow it", async () => {
  const split = await karate.split({ task: "link" });
  const [train, valid, last] = await Promise.all(["train", "valid", "test"].map((part) => split.stage(part)));
  const sorted = (...lists) => lists.flat().map(String).sort();
  expect(sorted(valid.messageEdges)).toEqual(sorted(train.messageEdges, train.examples));
  expect(sorted(last.messageEdges)).toEqual(sorted(valid.messageEdges, valid.examples));
  expect(last.messageEdges.length + last.examples.length).toBe(78);

  const model = await trained(split, { epochs: 20 });
  const predictions = await model.predict("test", { threshold: 0.7 });
  expect(predictions.map(({ of }) => of)).toEqual([...last.examples, ...last.negatives]);
  const outcomes = {
    labels: predictions.map(({ label }) => label === "edge"),
    scores: predictions.map(({ probabilities }) => probabilities[1]),
  };
  const evaluation = await model.evaluate("test", { threshold: 0.7 });
  expect(evaluation.metrics).toEqual((await lab.metrics({ ...outcomes, threshold: 0.7 })).metrics);
  expect(predictions.filter(({ label, predicted }) => label === predicted).length / predictions.length).toBe(
    evaluation.metrics.accuracy,
  );

  const [node, hidden] = last.examples[0];
  expect((await model.trace(node, "test")).hops[1]).not.toContain(hidden);
});

test.each([
  [karate, {}, ["1", "1", "2", "1"]],
  [motifs, { head: "diffpool" }, ["1", "1", "2", "1"]],
])("naming something twice predicts it twice", async (graph, options, names) => {
  const model = await trained(graph, { ...options, epochs: 3 });
  const [one, two] = await model.predict(["1", "2"]);
  expect(one.probabilities).not.toEqual(two.probabilities);
  expect(await model.predict(names)).toEqual([one, one, two, one]);
});

test("every split has the same positive class, which can be chosen", async () => {
  const positiveOf = async (options) => (await karate.split(options)).targets[0].positive;
  expect(new Set(await Promise.all([1, 2, 3, 4, 5, 6].map((splitSeed) => positiveOf({ splitSeed }))))).toEqual(
    new Set(["Officer"]),
  );
  expect(await positiveOf({ positive: "Mr. Hi" })).toBe("Mr. Hi");
  await expectFailure(positiveOf({ positive: "Hi" }), "invalid-option", '"Mr. Hi" and "Officer"');
});

test("a leak is asked for by name, helps, and marks the result", async () => {
  const graph = await lab.attributedGraph({ generator: "communities", nodes: 200, mixing: 1 });
  const [honest, leaky] = await Promise.all(
    [false, true].map(async (leak) => (await trained(graph, { task: "link", leak })).evaluate()),
  );
  expect([honest.leaked, leaky.leaked]).toEqual([false, true]);
  expect(leaky.metrics.auc).toBeGreaterThan(honest.metrics.auc + 0.15);
});

test("a molecule without a label is left out of the split, and still predicted from its bonds", async () => {
  const molecules = ["C", "CC", "CCC", "CCO", "CO", "CCCC", "OCCO", "CN", "CCN", "CCCO"].map((smiles, i) => ({
    name: `m${i}`,
    smiles,
    label: i / 3,
  }));
  const model = await trained(
    await lab.attributedGraph({ molecules: [...molecules, { name: "new", smiles: "CCO" }] }),
    { epochs: 5 },
  );
  const [unknown, same] = await model.predict(["new", "m3"]);
  expect([unknown.label, unknown.predicted]).toEqual([null, same.predicted]);
  expect(Object.values(model.split.counts).reduce((sum, { examples }) => sum + examples, 0)).toBe(10);
});

describe("a saved network", () => {
  test.each([
    ["nodes", communities, { layer: "gat", inputDropout: 0.2, averaging: 0.9 }],
    ["links", karate, { task: "link", layer: "sage" }],
    ["edges", payments, { task: "edge", layer: "rgcn", bases: 2 }],
    ["graphs", motifs, { normalisation: "batch", head: "diffpool" }],
    ["pairs", motifs, { target: "isomorphism" }],
  ])("for %s goes on to the same file", async (_, graph, given) => {
    const options = { ...given, dimension: 8, epochs: 10 };
    const [whole, first] = [await trained(graph, options), await lab.gnn(graph, options)];
    await first.train({ epochs: 5 });
    const second = await lab.loadGnn(await first.save());
    expect([await second.split.source.data(), await second.status()]).toEqual([
      await graph.data(),
      await first.status(),
    ]);
    await second.train();
    expect((await bytesOf(await second.save())).equals(await bytesOf(await whole.save()))).toBe(true);
  });

  test("resumes from any pause", async () => {
    const graph = await lab.attributedGraph({ generator: "motifs", graphs: 2000 });
    const options = { normalisation: "batch", epochs: 3 };
    const [whole, first] = [await trained(graph, options), await lab.gnn(graph, options)];
    const pause = new AbortController();
    await expect(first.train({ signal: pause.signal, onProgress: () => pause.abort() })).rejects.toThrow();
    const second = await lab.loadGnn(await first.save());
    expect((await second.status()).finished).toBe(null);
    await second.train();
    expect(await second.weights()).toEqual(await whole.weights());
  });

  // The samples never change: a new version of the format gets new ones beside them.
  test.each(["gnn-version-1-molecules", "gnn-version-1-links"])(
    "the sample %s opens whole, and trains on",
    async (name) => {
      const read = (ending) => readFileSync(new URL(`../samples/${name}.${ending}`, import.meta.url));
      const model = await lab.loadGnn(read("safetensors"));
      const { predictions, lossAfterTwoMoreEpochs, ...expected } = JSON.parse(read("json"));
      expect({
        options: model.options,
        status: await model.status(),
        counts: model.graph.counts,
        stage: await model.split.stage("test"),
      }).toMatchObject(expected);
      expect((await model.predict()).map(({ probabilities }) => probabilities[1])).toEqual(
        predictions.map((one) => expect.closeTo(one, 5)),
      );
      expect((await model.train({ epochs: 2 })).loss).toBeCloseTo(lossAfterTwoMoreEpochs, 4);
    },
  );

  test("of the other kind, or damaged anywhere in its graph, is refused without a leak", async () => {
    const saved = await bytesOf(await (await lab.gnn(motifs, { dimension: 2 })).save());
    await expectFailure(lab.loadModel(saved), "invalid-data", "lab.loadGnn");
    const before = await lab.memoryInUse();
    const headerEnd = 8 + saved.readUInt32LE();
    const header = JSON.parse(saved.subarray(8, headerEnd));
    for (const name of ["graph.sources", "graph.sizes", "graph.columns.0.values", "labels"]) {
      const damaged = Buffer.from(saved);
      damaged.writeInt32LE(0x7f000000, headerEnd + header[name].data_offsets[0]);
      await expectFailure(lab.loadGnn(damaged), "invalid-data");
    }
    expect(await lab.memoryInUse()).toBeLessThan(before + 20_000);
  });
});

test("mistakes name their cause, and the heap stays level", async () => {
  const round = async () => {
    await expectFailure(lab.gnn(karate, { layr: "gcn" }), "invalid-option", '"layer"');
    await expectFailure(lab.gnn(karate, { target: "clubs" }), "invalid-option", 'Did you mean "club"');
    await expectFailure(lab.gnn(karate, { task: "graph" }), "invalid-option", "set of graphs");
    await expectFailure(lab.gnn(karate, { split: "fixed" }), "invalid-option", "without a split");
    await expectFailure(lab.gnn(motifs, { setting: "transductive" }), "invalid-option", "always inductive");
    await expectFailure(lab.attributedGraph({ data: { nodes: ["a"], sources: [0] } }), "invalid-data", "Int32Array");
    const graph = await lab.attributedGraph({ generator: "motifs", graphs: 12 });
    const model = await trained(graph, { target: "isomorphism", epochs: 1, dimension: 4 });
    await expectFailure(lab.gnn(model.split, { valid: 0.3 }), "invalid-option", "belongs to the split");
    await expectFailure(model.trace("nobody"), "unknown-label");
    await expectFailure(model.setWeights({ "head.bias": [1] }), "invalid-data", "Expected 2 finite");
    await model.project();
    for (const one of [model, model, graph]) one.dispose();
    await expectFailure(model.evaluate(), "disposed");
    return lab.memoryInUse();
  };
  const first = await round();
  for (let i = 0; i < 30; i++) await round();
  expect(await round()).toBeLessThan(first + 10_000);
});

describe("triplelab gnn", () => {
  test("gives the API's metrics, saves, and goes on", async () => {
    const out = join(folderWith(), "club.safetensors");
    const result = await jsonOf(
      "gnn",
      "karate",
      "--task",
      "node",
      "--layer",
      "graphsage",
      "--epochs",
      "5",
      "--seed",
      "3",
      "--out",
      out,
    );
    expect(result.metrics).toEqual(
      (await (await trained(karate, { layer: "sage", epochs: 5, seed: 3 })).evaluate()).metrics,
    );
    expect(result.seconds.train).toBeGreaterThan(0);
    expect((await jsonOf("gnn", out, "--epochs", "8")).training.epoch).toBe(8);
    expect(await triplelab("gnn", out, "--layer", "gat")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--layer is fixed"),
    });
  });

  test("averages over folds and seeds, and marks a leak", async () => {
    const flags = ["motifs", "--graphs", "30", "--folds", "3", "--repeats", "2", "--epochs", "2"];
    const { metrics, runs } = await jsonOf("gnn", ...flags);
    expect(runs.map(({ seed, fold }) => `${seed}.${fold}`)).toEqual(["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"]);
    expect(metrics.accuracy).toBeCloseTo(runs.reduce((sum, run) => sum + run.test.metrics.accuracy, 0) / 6, 12);
    expect((await triplelab("gnn", ...flags, "--leak")).stdout).toContain("LEAKED");
  });

  test("reads tables, says why the AUC of one class is undefined, and refuses three edges", async () => {
    const nodes = Array.from({ length: 10 }, (_, i) => i);
    const folder = folderWith({
      "edges.csv": `source,target\n${nodes.map((i) => `${i},${(i + 1) % 10}\n`).join("")}`,
      "nodes.csv": `id,size,label\n${nodes.map((i) => `${i},${i},1\n`).join("")}`,
      "few/edges.csv": "a,b\nb,c\nc,d\n",
    });
    expect(await jsonOf("gnn", folder, "--epochs", "2")).toMatchObject({
      metrics: { accuracy: 1, auc: null },
      undefined: { auc: expect.stringContaining("one class") },
    });
    expect(await triplelab("gnn", join(folder, "few"), "--task", "link")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("3 edges"),
    });
  });
});
