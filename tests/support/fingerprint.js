// Runs in Node and in a page.

const runs = [
  { model: "transe", loss: "margin", optimiser: "sgd", sampler: "bernoulli", negatives: 3 },
  { model: "rotate", optimiser: "adam", sampler: "type-constrained", dimension: 30 },
  { model: "rotate", norm: 2, shareNegatives: true, dimension: 7 },
  { model: "distmult", shareNegatives: true, loss: "logistic", regulariser: "l2" },
  { model: "complex", dimension: 18, rateDecay: 0.8 },
  { model: "distmult", dimension: 12, encoder: "rgcn" },
  ...["pairre", "boxe", "expressive", "tucker", "quate", "conve"].map((model) => ({ model, dimension: 10 })),
  { score: "-norm2(tanh(h) * cos(r) - unit(t)) * exp(mean(r.bias))", dimension: 6, negatives: 4 },
];

const networks = [
  [
    { generator: "communities", nodes: 600 },
    { layer: "gat", inputDropout: 0.2, messageDropout: 0.2 },
  ],
  [
    { generator: "communities", nodes: 600 },
    { task: "link", layer: "sage", normalisation: "layer" },
  ],
  [
    { generator: "transactions", nodes: 600 },
    { task: "edge", layer: "rgcn", bases: 2, head: "bilinear" },
  ],
  [{ generator: "motifs" }, { head: "diffpool", normalisation: "batch" }],
  [{ generator: "motifs" }, { target: "pagerank", layer: "gcn" }],
];

async function hashOf(parts) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob(parts).arrayBuffer())).join();
}

/** A hash of every bit that training, ranking and PCA produce, for runs that cover each kind of step. */
export async function fingerprints(createLab, threads) {
  const lab = await createLab({ threads });
  const graph = await lab.knowledgeGraph({ dataset: "world" });
  const hashes = [];
  for (const options of runs) {
    const model = await lab.embedding(graph, { ...options, seed: 7, epochs: 3, validateEvery: 1 });
    await model.train();
    const figures = JSON.stringify([await model.classify(), await model.evaluate("test", { byQuery: true })]);
    hashes.push(await hashOf([await model.save(), (await model.project()).points, figures]));
  }
  const nodes = await lab.nodeEmbedding(graph, { epochs: 2 });
  await nodes.train();
  hashes.push(await hashOf([(await nodes.vectors()).values, (await nodes.cluster({ k: 5, tries: 2 })).centres]));
  hashes.push(
    await hashOf([
      JSON.stringify(await lab.patterns({ models: ["rotate"], patterns: ["intersection"], seeds: 4, steps: 20 })),
    ]),
  );
  for (const [source, options] of networks) {
    const network = await lab.gnn(await lab.attributedGraph(source), { ...options, epochs: 3 });
    await network.train();
    hashes.push(await hashOf([await network.save(), JSON.stringify(await network.evaluate())]));
  }
  const { engine } = lab;
  lab.dispose();
  return { engine, hashes };
}
