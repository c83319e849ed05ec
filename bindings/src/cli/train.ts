import type { Command } from "commander";
import { type Embedding, type EmbeddingOptions, type Lab, optionSpecs } from "../hosts/node.js";
import { addAssessment } from "./assessment.js";
import { addCommand, takeData } from "./command.js";
import { readSavedModel } from "./data.js";
import { addFlags } from "./flags.js";
import { type Output, requireWritable, timed } from "./output.js";
import { describeGraph, describeProgress, describeRun, printable } from "./print.js";
import { isSavedModel, requireOnlyScheduleChanges, trainAndSave } from "./training.js";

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
    requireOnlyScheduleChanges(command, [
      ...optionSpecs.embedding.map(({ name }) => name),
      "valid",
      "test",
      "splitSeed",
    ]);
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
    const { seconds, interrupted } = await trainAndSave(model, out, describeProgress);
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
