// The timed work, through the public API only. Runs in Node and in a page.

const plain = { reciprocal: false, regulariser: "none", initScale: 0.1, validateEvery: 0 };

/** One epoch. As in the peer, negatives are unfiltered and a batch corrupts one side. */
function sampledEpoch(dataset, options) {
  const common = { ...plain, training: "sampled", shareNegatives: false, ...options };
  return {
    dataset,
    options: { ...common, filterNegatives: false, corrupt: "alternating" },
    withDefaults: { ...common, filterNegatives: true, corrupt: "either" },
    work: (model) => model.train({ epochs: 1 }),
  };
}

function rotateEpoch(dataset, dimension, batchSize, negatives) {
  const loss = { loss: "self-adversarial", margin: 6, optimiser: "adagrad", learningRate: 0.1 };
  return sampledEpoch(dataset, { model: "rotate", dimension, batchSize, negatives, ...loss });
}

/** Normal numbers like the peer's, whose long tails are harder on the integer screen than the engine's own. */
async function drawNormalParameters(model) {
  const tables = await model.parameters();
  for (const { values } of Object.values(tables)) {
    for (let i = 0; i < values.length; i++) {
      values[i] = Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
    }
  }
  await model.setParameters(tables);
}

function ranking(model, dimension) {
  return {
    dataset: "wn18rr",
    options: { model, dimension, reciprocal: true },
    prepare: drawNormalParameters,
    work: (embedding) => embedding.evaluate("test"),
  };
}

const plainNetwork = {
  features: "given",
  skip: false,
  normalisation: "none",
  optimiser: "adam",
  learningRate: 0.01,
  rateDecay: 1,
  validateEvery: 0,
};

/** A whole run from fresh weights. As in the peer, nothing is validated, and Cora's last layer gives the classes. */
function onCora(layer, dimension, dropout, messageDropout) {
  const training = { dropout, inputDropout: dropout, messageDropout, weightDecay: 5e-4, epochs: 200 };
  const options = { ...plainNetwork, ...training, layer, layers: 2, dimension, head: "none" };
  return { dataset: "cora", network: true, options, withDefaults: { layer } };
}

function onMutag() {
  const training = { dropout: 0, weightDecay: 0, batchSize: 188, valid: 0, test: 0, epochs: 100 };
  const options = { ...plainNetwork, ...training, layer: "gin", layers: 3, dimension: 32, head: "sum" };
  return { dataset: "MUTAG", network: true, options, withDefaults: { layer: "gin" } };
}

/** `target` is the speed to reach on two threads, as a multiple of PyTorch's. */
export const workloads = {
  "rotate-umls": { ...rotateEpoch("umls", 32, 256, 16), target: 8, unthreadedTarget: 5 },
  "rotate-wn18rr": { ...rotateEpoch("wn18rr", 100, 512, 64), target: 6 },
  "transe-wn18rr": {
    ...sampledEpoch("wn18rr", {
      model: "transe",
      dimension: 100,
      norm: 1,
      batchSize: 512,
      negatives: 1,
      loss: "margin",
      margin: 1,
      optimiser: "sgd",
      learningRate: 0.01,
    }),
    target: 7,
  },
  "complex-codex-s": {
    dataset: "codex-s",
    options: { ...complexOneVsAll(), groupAnswers: false },
    withDefaults: complexOneVsAll(),
    work: (model) => model.train({ epochs: 1 }),
    target: 0.6,
  },
  "rank-complex": { ...ranking("complex", 100), target: 2 },
  "rank-transe": { ...ranking("transe", 200), target: 8 },
  "gcn-cora": { ...onCora("gcn", 16, 0.5, 0), target: 8 },
  "gat-cora": { ...onCora("gat", 64, 0.6, 0.6), target: 6 },
  "gin-mutag": { ...onMutag(), target: 3 },
  // These have no peer, and are timed once, cold, as a user meets them.
  "pattern-table": { once: patternTable },
  "mine-fb15k-237": { once: mining },
  "typed-transe-umls": { once: typedTransE },
};

async function patternTable(lab) {
  const start = performance.now();
  const ends = [];
  await lab.patterns({
    models: ["transe", "rotate", "distmult", "complex", "boxe"],
    onProgress: () => ends.push((performance.now() - start) / 1000),
  });
  return { seconds: rounded(ends.at(-1)), firstCellSeconds: rounded(ends[0]) };
}

async function mining(lab) {
  const graph = await lab.knowledgeGraph({ dataset: "fb15k-237" });
  return { seconds: rounded(await secondsFor(() => graph.mine())) };
}

/** With the default settings, validation included, for the same number of epochs. */
async function typedTransE(lab) {
  const graph = await lab.knowledgeGraph({ dataset: "umls" });
  const time = async (options) => {
    const model = await lab.embedding(graph, { ...options, epochs: 100, patience: 0 });
    return rounded(await secondsFor(() => model.train()));
  };
  return { seconds: await time({ score: "-norm1(h + r - t)" }), builtInSeconds: await time({ model: "transe" }) };
}

function complexOneVsAll() {
  const training = { training: "1-vs-all", reciprocal: true, loss: "cross-entropy", optimiser: "adagrad" };
  return { ...plain, ...training, model: "complex", dimension: 128, batchSize: 512, learningRate: 0.1 };
}

const rounded = (seconds) => Number(seconds.toPrecision(3));

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** As the peer does it: up to ten runs within about eight seconds, not counting the first. */
async function medianSeconds(work) {
  const times = [];
  while (times.length < 2 || (times.length < 10 && times.reduce((a, b) => a + b) < 8))
    times.push(await secondsFor(work));
  const sorted = times.slice(1).sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Gives the JavaScript engine half a second to optimise the code. Returns the time of the very first run. */
async function warmUp(work) {
  const first = await secondsFor(work);
  for (let spent = first; spent < 0.5; ) spent += await secondsFor(work);
  return first;
}

async function trainNetwork(lab, graph, options) {
  const model = await lab.gnn(graph, options);
  await model.train().finally(() => model.dispose());
}

export async function measure(createLab, workload, labOptions) {
  const { dataset, options, withDefaults, prepare, work, once, network } = workloads[workload];
  const lab = await createLab(labOptions);
  if (once) return { workload, threads: lab.engine.threads, ...(await once(lab).finally(() => lab.dispose())) };
  const graph = await (network ? lab.attributedGraph({ dataset }) : lab.knowledgeGraph({ dataset }));
  // Each timing has a fresh model, since later epochs may be cheaper than the first ones.
  const time = async (timer, chosen) => {
    if (network) return rounded(await timer(() => trainNetwork(lab, graph, chosen)));
    const model = await lab.embedding(graph, chosen);
    await prepare?.(model);
    return rounded(await timer(() => work(model)).finally(() => model.dispose()));
  };
  const coldSeconds = await time(warmUp, options);
  const result = { workload, threads: lab.engine.threads, seconds: await time(medianSeconds, options), coldSeconds };
  if (withDefaults) result.secondsWithDefaults = await time(medianSeconds, withDefaults);
  lab.dispose();
  return result;
}
