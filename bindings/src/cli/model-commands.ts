// The commands that work on a saved model.
import { type Command, Option } from "commander";
import { type PredictOptions, TriplelabError } from "../hosts/node.js";
import { addAssessment } from "./assessment.js";
import { addCommand, takeModel } from "./command.js";
import { toNumber } from "./flags.js";
import { timed, writeFiles } from "./output.js";
import { describePredictions } from "./print.js";

export function addEvaluate(program: Command): void {
  const command = addCommand(program, "evaluate", "Rank a saved model's test facts.", async (lab, file) => {
    const [model, load] = await timed(() => loadModel(lab, file));
    const { part } = command.opts();
    await assessment.check(model, part);
    const [{ json, text }, evaluate] = await timed(() => assessment.run(model, part));
    const [options, training] = [model.options, await model.status()];
    return { json: { ...json, seconds: { load, evaluate }, engine: lab.engine, options, training }, text };
  });
  command.addOption(
    new Option("--part <name>", "The facts to rank.").choices(["test", "valid", "train"]).default("test"),
  );
  const loadModel = takeModel(command);
  const assessment = addAssessment(command);
}

/** People know a display name better than its label. It will do if it belongs to just one. */
function labelFor(typed: string | undefined, labels: readonly string[], names: ReadonlyMap<string, string>) {
  if (typed === undefined || labels.includes(typed)) return typed;
  const matches = [...names].filter(([, name]) => name === typed);
  if (matches.length <= 1) return matches[0]?.[0] ?? typed;
  const some = matches.slice(0, 8).map(([label]) => label);
  throw new TriplelabError(
    "unknown-label",
    `Several labels have the name "${typed}". Give one of them: ${some.join(", ")}.`,
  );
}

export function addPredict(program: Command): void {
  const command = addCommand(program, "predict", "List a saved model's best answers to a query.", async (lab, file) => {
    const model = await loadModel(lab, file);
    const { entities, relations, names } = model.graph;
    const { head, relation, tail, top, skipTrainingFacts } = command.opts();
    const found = await model.predict({
      head: labelFor(head, entities, names.entities),
      relation: labelFor(relation, relations, names.relations),
      tail: labelFor(tail, entities, names.entities),
      top,
      skipTrainingFacts,
    } as PredictOptions);
    const predictions = found.map((one) => ({ ...one, name: names.entities.get(one.entity) }));
    return { json: { predictions }, text: describePredictions(predictions) };
  })
    .requiredOption("--relation <label>", "The query's relation.")
    .option("--head <label>", "Predict tails for this head.")
    .option("--tail <label>", "Predict heads for this tail.")
    .option("--top <n>", "How many answers. (default 10)", toNumber)
    .option("--skip-training-facts", "Leave out the answers that the model was trained on.");
  const loadModel = takeModel(command);
}

export function addExport(program: Command): void {
  const command = addCommand(
    program,
    "export",
    "Write a saved model's vectors or split for other tools.",
    async (lab, file) => {
      const model = await loadModel(lab, file);
      const { format, out } = command.opts();
      const files = await writeFiles(
        out,
        await (format === "splits" ? model.graph.exportSplits() : model.exportVectors(format)),
      );
      return { json: { files }, text: `Wrote ${files.join(", ")}` };
    },
  )
    .addOption(
      new Option("--format <name>", "Vectors for Embedding Projector or numpy, or the facts as TSV.")
        .choices(["projector", "numpy", "splits"])
        .makeOptionMandatory(),
    )
    .requiredOption("--out <folder>", "Where the files go.");
  const loadModel = takeModel(command);
}
