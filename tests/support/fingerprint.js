// Runs in Node and in a page.

const runs = [
  { model: "transe", loss: "margin", optimiser: "sgd", sampler: "bernoulli", negatives: 3 },
  { model: "rotate", optimiser: "adam", sampler: "type-constrained", dimension: 30 },
  { model: "rotate", norm: 2, shareNegatives: true, dimension: 7 },
  { model: "distmult", shareNegatives: true, loss: "logistic", regulariser: "l2" },
  { model: "complex", dimension: 18 },
];

/** A hash of every bit that training, ranking and PCA produce, for runs that cover each kind of step. */
export async function fingerprints(createLab, threads) {
  const lab = await createLab({ threads });
  const graph = await lab.knowledgeGraph({ dataset: "world" });
  const hashes = [];
  for (const options of runs) {
    const model = await lab.embedding(graph, { ...options, seed: 7, epochs: 3, validateEvery: 1 });
    await model.train();
    const { entities, relations } = await model.parameters();
    const figures = JSON.stringify([await model.history(), await model.evaluate("test", { byQuery: true })]);
    const bytes = await new Blob([
      entities.values,
      relations.values,
      (await model.project()).points,
      figures,
    ]).arrayBuffer();
    hashes.push(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join());
  }
  const { engine } = lab;
  lab.dispose();
  return { engine, hashes };
}
