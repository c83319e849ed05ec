import { existsSync } from "node:fs";
import type { Command } from "commander";
import { invalidOption } from "../errors.js";
import { type AnyGraphSource, type Gnn, type GnnOptions, type Lab, optionSpecs } from "../hosts/node.js";
import { addCommand } from "./command.js";
import { attributedSourceOf, readSavedModel } from "./data.js";
import { addFlags, toNumber } from "./flags.js";
import { type Output, progressPrinter, requireWritable, timed } from "./output.js";
import { describeDownload, printable } from "./print.js";
import {
  describeAttributed,
  describeGnnEvaluation,
  describeGnnProgress,
  describeRuns,
  describeSetUp,
} from "./print-gnn.js";
import { isSavedModel, requireOnlyScheduleChanges, trainAndSave } from "./training.js";

const generators = optionSpecs.generator[0]?.choices ?? [];
const layerSpellings: Record<string, GnnOptions["layer"]> = { graphsage: "sage", "r-gcn": "rgcn" };

export function addGnn(program: Command): void {
  const command = addCommand(
    program,
    "gnn",
    "Train a graph neural network, or go on with a saved one, and test it.",
    run,
  )
    .argument(
      "<data>",
      `a file, a folder or archive (tables, Planetoid, TU), a saved network, a name from the graph catalogue, or a generator: ${generators.join(", ")}`,
    )
    .option("--out <file>", "Save the network as safetensors, also when interrupted.")
    .option(
      "--repeats <n>",
      "Train this many seeds, and give mean and spread. --folds tests on every fold likewise.",
      toNumber,
    )
    .option("--directed", "Read the edges as directed, or with --no-directed as undirected.")
    .option("--no-directed")
    .option("--skip-bad-rows", "Skip malformed rows and report them, instead of failing.");
  const task = addFlags(command, "Task and split:", optionSpecs.task);
  const network = addFlags(
    command,
    "Network and training (--no-NAME turns a switch off; other defaults follow the task):",
    optionSpecs.network,
  );
  const generator = addFlags(command, "For a generator:", optionSpecs.generator.slice(1), { seed: "graphSeed" });

  function options(): GnnOptions {
    const given: GnnOptions = { ...task(), ...network() };
    return {
      ...given,
      layer: Object.hasOwn(layerSpellings, String(given.layer)) ? layerSpellings[String(given.layer)] : given.layer,
    };
  }

  async function sourceOf(data: string): Promise<AnyGraphSource> {
    if (generators.includes(data) && !existsSync(data)) return { ...generator(), generator: data as never };
    const [stray] = Object.entries(generator()).find(([, value]) => value !== undefined) ?? [];
    if (stray)
      invalidOption(`Option "${stray === "seed" ? "graphSeed" : stray}" is for a generator: ${generators.join(", ")}.`);
    const { directed, skipBadRows } = command.opts();
    return {
      ...(await attributedSourceOf(data)),
      directed,
      skipBadRows,
      onProgress: progressPrinter(describeDownload),
    };
  }

  async function resume(lab: Lab, path: string): Promise<Gnn> {
    const names = [...optionSpecs.task, ...optionSpecs.network].map(({ name }) => name);
    requireOnlyScheduleChanges(command, [...names, "repeats", "directed"]);
    const { epochs, patience } = options();
    return lab.loadGnn(await readSavedModel(path), { epochs, patience });
  }

  async function runOne(lab: Lab, model: Gnn, load: number): Promise<Output> {
    const { out } = command.opts();
    const { split } = model;
    console.error(printable(describeSetUp(model)));
    const { seconds: train, interrupted } = await trainAndSave(model, out, describeGnnProgress);
    const training = await model.status();
    const [[valid, test], evaluate] = await timed(async () =>
      interrupted ? [] : [await model.evaluate("valid"), await model.evaluate("test")],
    );
    const kept = training.best && training.usingBest ? `, and kept epoch ${training.best.epoch}` : "";
    return {
      json: {
        metrics: test?.metrics ?? null,
        undefined: test?.undefined ?? {},
        leaked: split.options.leak,
        seconds: { load, train, evaluate },
        engine: lab.engine,
        options: { ...split.options, ...model.options },
        split: { targets: split.targets, counts: split.counts, notes: split.notes },
        inputColumns: model.inputColumns,
        training,
        valid: valid?.metrics ?? null,
        evaluation: test ?? null,
        interrupted,
        report: split.source.report,
      },
      text: [
        `Trained ${model.options.layer} with the ${model.options.head} head in ${train.toFixed(2)} s for ${training.epoch} epochs${kept}`,
        ...(out ? [`Saved ${out}`] : []),
        valid && test ? describeGnnEvaluation(valid, test) : `Interrupted. To go on: triplelab gnn ${out} --out ${out}`,
      ].join("\n"),
    };
  }

  async function run(lab: Lab, data: string): Promise<Output> {
    const { out, repeats } = command.opts();
    requireWritable(out, /^.{8}\{.*"triplelab\.gnn"/s);
    if (isSavedModel(data)) return runOne(lab, ...(await timed(() => resume(lab, data))));
    const [graph, load] = await timed(async () => lab.attributedGraph(await sourceOf(data)));
    console.error(printable(describeAttributed(graph)));
    const given = options();
    const everyFold = (given.folds !== undefined || given.split === "k-fold") && given.fold === undefined;
    const [model, setUp] = await timed(() => lab.gnn(graph, given));
    if (!everyFold && (repeats ?? 1) === 1) return runOne(lab, model, load + setUp);

    if (out)
      invalidOption('Option "out" saves one network, but this trains several. Choose one with --seed and --fold.');
    console.error(printable(describeSetUp(model)));
    model.dispose();
    const onProgress = progressPrinter<{ runsDone: number; runs: number }>(
      ({ runsDone, runs }) => `${runsDone} of ${runs} runs`,
    );
    const [runs, train] = await timed(() => lab.gnnRuns(graph, { ...given, repeats, onProgress }));
    const metrics = Object.fromEntries(Object.entries(runs.test).map(([name, spread]) => [name, spread?.mean ?? null]));
    return {
      json: { metrics, ...runs, seconds: { load, train }, engine: lab.engine, report: graph.report },
      text: describeRuns(runs),
    };
  }
}
