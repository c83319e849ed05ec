// The figures that train and evaluate report.
import { resolve } from "node:path";
import type { Command } from "commander";
import { type Embedding, metricsCsv, optionSpecs, type RankedPart, ranksCsv, TriplelabError } from "../hosts/node.js";
import { writeAtomically } from "../hosts/node-files.js";
import { addFlags } from "./flags.js";
import { type Output, requireWritable } from "./output.js";
import { describeClassification, describeEvaluation, describePrecision } from "./print.js";

export function addAssessment(command: Command) {
  const heading = "Evaluation:";
  const ranking = addFlags(command, heading, optionSpecs.ranking);
  command
    .optionsGroup(heading)
    .option("--classify", "Also judge true against false facts, with thresholds from the validation facts.")
    .option("--ranks-csv <file>", "Write each query's rank.")
    .option("--metrics-csv <file>", "Write the metrics by side and by relation.");

  /** A mistake should not cost a whole run. */
  async function check({ graph }: Embedding, part: RankedPart): Promise<void> {
    const flags = command.opts();
    requireWritable(flags.ranksCsv, /^.{3}head,relation,tail,side,rank,bestRank,/);
    requireWritable(flags.metricsCsv, /^.{3}group,name,part,filtered,/);
    const paths = [flags.out, flags.ranksCsv, flags.metricsCsv].filter(Boolean).map((path) => resolve(path));
    if (new Set(paths).size < paths.length)
      throw new TriplelabError("invalid-option", "Each output needs a file of its own.");
    const isWanted = graph.counts[part] > 0 || flags.classify || flags.ranksCsv || flags.metricsCsv;
    await graph.baseline(isWanted ? part : "train", ranking());
    if (flags.classify && graph.counts.valid === 0) {
      throw new TriplelabError(
        "nothing-to-rank",
        "--classify chooses its thresholds on validation facts, and this graph has none.",
      );
    }
  }

  async function run(model: Embedding, part: RankedPart): Promise<Output> {
    const flags = command.opts();
    const evaluation = await model.evaluate(part, { ...ranking(), byQuery: Boolean(flags.ranksCsv) });
    if (flags.ranksCsv) await writeAtomically(flags.ranksCsv, await ranksCsv(evaluation));
    if (flags.metricsCsv) await writeAtomically(flags.metricsCsv, await metricsCsv(evaluation));
    const classification = flags.classify ? await model.classify(part as "test") : undefined;
    const { candidates } = model.graph;
    const precision = candidates.length > 0 ? await model.averagePrecision(part) : undefined;
    const { mr, mrr, hits1, hits3, hits10 } = evaluation;
    return {
      json: {
        metrics: { mr, mrr, hits1, hits3, hits10 },
        evaluation: { ...evaluation, byQuery: null },
        classification,
        candidates: precision,
      },
      text: [
        describeEvaluation(evaluation),
        classification && describeClassification(classification),
        precision && describePrecision(precision, candidates.length),
      ]
        .filter(Boolean)
        .join("\n"),
    };
  }
  return { check, run };
}
