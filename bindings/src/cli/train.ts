import type { Command } from "commander";
import { type Embedding, type EmbeddingOptions, type Lab, optionSpecs, TriplelabError } from "../hosts/node.js";
import { writeAtomically } from "../hosts/node-files.js";
import { addAssessment } from "./assessment.js";
import { addCommand, takeData } from "./command.js";
import { readSavedModel, startOf } from "./data.js";
import { addFlags } from "./flags.js";
import { type Output, progressPrinter, requireWritable, timed } from "./output.js";
import { describeGraph, describeProgress, describeRun, printable } from "./print.js";

const exitCodes = { SIGINT: 130, SIGTERM: 143 };

/** A safetensors file starts with a length in eight bytes, which no text does, and then a brace. */
function isSavedModel(path: string): boolean {
  return /\.safetensors$/i.test(path) || startOf(path).startsWith("\0\0\0\0{", 4);
}

/** Ctrl-C ends the training early, and still lets the model be saved. */
async function trainAndSave(model: Embedding, out: string | undefined) {
  const stop = new AbortController();
  const onSignal = (signal: keyof typeof exitCodes) => {
    process.exitCode = exitCodes[signal];
    stop.abort();
  };
  const signals = out ? Object.keys(exitCodes) : [];
  for (const signal of signals) process.on(signal, onSignal);
  try {
    const [, seconds] = await timed(() =>
      model
        .train({ signal: stop.signal, onProgress: progressPrinter(describeProgress) })
        .catch((error) => stop.signal.aborted || Promise.reject(error)),
    );
    if (out) await writeAtomically(out, await model.save());
    return { seconds, interrupted: stop.signal.aborted };
  } finally {
    for (const signal of signals) process.off(signal, onSignal);
  }
}

export function addTrain(program: Command): void {
  const command = addCommand(
    program,
    "train",
    "Train a model, or go on with a saved one, and rank the test facts.",
    train,
  );
  command.option("--out <file>", "Save the model as safetensors, also when interrupted.");
  const loadData = takeData(command, "a saved model, ");
  const heading = "Model and training (--no-NAME turns a switch off; other defaults follow the graph):";
  const embedding: () => EmbeddingOptions = addFlags(command, heading, optionSpecs.embedding);
  const assessment = addAssessment(command);

  async function resume(lab: Lab, path: string): Promise<Embedding> {
    const fixed = [...optionSpecs.embedding.map(({ name }) => name), "valid", "test", "splitSeed"].find(
      (name) => name !== "epochs" && name !== "patience" && command.getOptionValue(name) !== undefined,
    );
    if (fixed) {
      throw new TriplelabError(
        "invalid-option",
        `Option "${fixed}" is fixed in a saved model. Only --epochs and --patience can change.`,
      );
    }
    const { epochs, patience } = embedding();
    return lab.loadModel(await readSavedModel(path), { epochs, patience });
  }

  async function train(lab: Lab, data: string): Promise<Output> {
    const { out } = command.opts();
    requireWritable(out, /^.{8}\{.*"triplelab\.embedding"/s);
    const [loaded, load] = await timed(async () => (isSavedModel(data) ? resume(lab, data) : loadData(lab, data)));
    const [model, setUp] = await timed(async () => ("graph" in loaded ? loaded : lab.embedding(loaded, embedding())));
    const { graph, options } = model;
    await assessment.check(model, "test");
    console.error(printable(describeGraph(graph)));

    const wasFinished = (await model.status()).finished !== null && isSavedModel(data);
    const { seconds, interrupted } = await trainAndSave(model, out);
    const training = await model.status();
    const skipped = {
      json: { metrics: null, evaluation: null },
      text: interrupted
        ? `Interrupted. To go on: triplelab train ${out} --out ${out}`
        : "There are no test facts to rank.",
    };
    const [result, evaluate] = await timed(async () =>
      interrupted || graph.counts.test === 0 ? skipped : assessment.run(model, "test"),
    );
    const train = setUp + seconds;
    return {
      json: {
        ...result.json,
        seconds: { load, train, evaluate },
        engine: lab.engine,
        options,
        training,
        interrupted,
        report: graph.report,
      },
      text: [
        wasFinished
          ? `Nothing was left to train: the model has run for ${describeRun(training)}. To go on, raise --epochs, or set --patience 0.`
          : `Trained ${options.model} in ${train.toFixed(2)} s for ${describeRun(training)}`,
        ...(out ? [`Saved ${out}`] : []),
        result.text,
      ].join("\n"),
    };
  }
}
