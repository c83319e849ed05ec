// Networks against PyTorch Geometric, structure against NetworkX, and metrics against scikit-learn.
import { expect, test } from "vitest";
import metrics from "../oracle/metrics.json";
import networks from "../oracle/networks.json";
import { expectFailure, labForFile } from "../support/lab.js";

const lab = await labForFile();
const close = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));

function graphFor({ asSet, directed }) {
  const { sizes, edges, types, features, labels } = networks;
  const column = (level, name, role, values, categories) => ({
    level,
    name,
    role,
    values: Float32Array.from(values),
    categories,
  });
  const data = {
    nodes: features.map((_, node) => `n${node}`),
    graphs: asSet ? { labels: sizes.map((_, graph) => `g${graph}`), sizes: Int32Array.from(sizes) } : undefined,
    sources: Int32Array.from(edges, ([source]) => source),
    targets: Int32Array.from(edges, ([, target]) => target),
    directed,
    columns: [
      ...features[0].map((_, i) =>
        column(
          "node",
          `x${i}`,
          "feature",
          features.map((row) => row[i]),
        ),
      ),
      column("edge", "type", "type", types, ["a", "b"]),
      ...(asSet ? ["graph"] : ["node", "edge"]).map((level) =>
        column(level, "y", "label", labels[level], ["0", "1", "2"]),
      ),
    ],
  };
  return lab.attributedGraph({ data });
}

const plain = {
  features: "given",
  layers: 2,
  normalisation: "none",
  skip: false,
  dropout: 0,
  inputDropout: 0,
  messageDropout: 0,
};

test.each(networks.cases.map((one) => [JSON.stringify(one.options), one]))(
  "%s computes and learns as PyG does",
  async (_, expected) => {
    const { options } = expected;
    const graph = await graphFor({ asSet: options.task === "graph", directed: options.followDirection === true });
    const training = { ...networks.training, optimiser: "sgd", rateDecay: 1, averaging: 0, valid: 0, test: 0 };
    const model = await lab.gnn(graph, { ...plain, ...training, ...options });
    expect(Object.keys(await model.weights()).sort()).toEqual(Object.keys(expected.weights).sort());
    await model.setWeights(expected.weights);
    const examples = {
      node: graph.nodes,
      graph: graph.graphs?.labels,
      edge: networks.edges.map((ends) => ends.map((node) => `n${node}`)),
    };
    const probabilities = async () => (await model.predict(examples[options.task])).flatMap((one) => one.probabilities);

    expect([...(await model.vectors()).values]).toEqual(close(expected.vectors, 4));
    expect(await probabilities()).toEqual(close(expected.probabilities, 4));
    await model.train();
    expect((await model.history()).map(({ loss }) => loss)).toEqual(close(expected.losses, 4));
    expect(await probabilities()).toEqual(close(expected.trainedProbabilities, 4));
  },
);

test.each(["undirected", "directed"])("clustering and PageRank of the %s graph", async (kind) => {
  const { clustering, pageRank } = await (await graphFor({ directed: kind === "directed" })).structure();
  expect([...clustering]).toEqual(close(networks[kind].clustering, 6));
  expect([...pageRank]).toEqual(close(networks[kind].pageRank, 8));
});

test("metrics of two classes, with the ROC curve", async () => {
  const {
    labels,
    scores,
    positive_from: threshold,
    fpr,
    tpr,
    roc_auc: auc,
    average_precision: averagePrecision,
    ...rest
  } = metrics.binary;
  const report = await lab.metrics({ labels, scores, threshold });
  expect(report.metrics).toEqual(
    Object.fromEntries(
      Object.entries({ ...rest, auc, averagePrecision }).map(([name, value]) => [name, expect.closeTo(value, 12)]),
    ),
  );
  expect(report.curve.map((point) => point.falsePositiveRate)).toEqual(close(fpr, 12));
  expect(report.curve.map((point) => point.recall)).toEqual(close(tpr, 12));
  // Each point of the curve is what its threshold gives.
  for (const { threshold, precision, recall } of report.curve)
    expect((await lab.metrics({ labels, scores, threshold })).metrics).toMatchObject({ precision, recall });
});

test("metrics of several classes, and of numbers", async () => {
  const { labels, predicted, accuracy, macro_f1: f1, confusion } = metrics.multiclass;
  expect(await lab.metrics({ labels, predicted })).toMatchObject({
    metrics: { accuracy: expect.closeTo(accuracy, 12), f1: expect.closeTo(f1, 12) },
    confusion,
  });
  const { rmse, mae, ...outcomes } = metrics.regression;
  expect((await lab.metrics(outcomes)).metrics).toEqual({
    rmse: expect.closeTo(rmse, 12),
    mae: expect.closeTo(mae, 12),
  });
});

test("two predicted classes count as two scored ones", async () => {
  const { labels, scores, positive_from: threshold, precision, recall } = metrics.binary;
  expect(
    (await lab.metrics({ labels, predicted: scores.map((score) => Number(score >= threshold)) })).metrics,
  ).toMatchObject({
    precision: expect.closeTo(precision, 12),
    recall: expect.closeTo(recall, 12),
  });
  await expectFailure(lab.metrics({ labels, predicted: scores }), "invalid-option", '"scores"');
});

test("a metric that is undefined says why", async () => {
  expect(await lab.metrics({ labels: [1, 1, 1], scores: [0.2, 0.6, 0.9] })).toMatchObject({
    metrics: { auc: null, precision: 1 },
    undefined: { auc: expect.stringContaining("one class") },
  });
  const labels = Array.from({ length: 100 }, (_, i) => i < 5);
  expect(await lab.metrics({ labels, scores: labels.map(() => 0) })).toMatchObject({
    metrics: { accuracy: 0.95, recall: 0, precision: null, auc: 0.5 },
    undefined: { precision: "Nothing is predicted positive." },
  });
  expect((await lab.metrics({ labels: [0, 1], scores: [1, 1 + 1e-12] })).metrics.auc).toBe(1);
  await expectFailure(lab.metrics({ labels: [0, 1], scores: [0.5, Number.NaN] }), "invalid-data", "finite");
  await expectFailure(lab.metrics({ labels: [0, 2], scores: [0.5, 1] }), "invalid-data", "0, 1");
  await expectFailure(lab.metrics({ targets: [0, 2], predicted: [1] }), "invalid-data", "2 true values, but 1");
});
