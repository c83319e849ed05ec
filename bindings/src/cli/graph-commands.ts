// The commands that look at a graph, and train no knowledge graph model.
import type { Command } from "commander";
import { optionSpecs, type RemovalOptions } from "../hosts/node.js";
import { addCommand, takeData } from "./command.js";
import { sourceOf } from "./data.js";
import { addFlags, toNumber } from "./flags.js";
import { progressPrinter, timed, writeFiles } from "./output.js";
import { describeGraph, describeLabels, describeMetrics } from "./print.js";
import { describeAudit, describeStatistics } from "./print-graph.js";

export function addInspect(program: Command): void {
  const command: Command = addCommand(program, "inspect", "Load a graph, and say what it holds.", async (lab, data) => {
    const graph = await loadData(lab, data);
    const { entities, relations, counts, report } = graph;
    const { facts, ...parts } = counts;
    const { out } = command.opts();
    const files = out ? await writeFiles(out, await graph.exportSplits()) : [];
    const statistics = await graph.statistics();
    return {
      json: { entities, relations, facts, parts, report, statistics, files },
      text: [
        describeGraph(graph),
        describeLabels("Entities", entities),
        describeStatistics(statistics, graph),
        ...files.map((file) => `Wrote ${file}`),
      ].join("\n"),
    };
  }).option("--out <folder>", "Write the parts as TSV files.");
  const loadData = takeData(command);
}

export function addAudit(program: Command): void {
  const command: Command = addCommand(
    program,
    "audit",
    "Find the held-out facts that training gives away.",
    async (lab, data) => {
      const graph = await loadData(lab, data);
      const audit = await graph.audit({ threshold: removal().threshold });
      const rules = graph.counts.test > 0 ? await graph.ruleBaseline("test") : null;
      const lines = [describeGraph(graph), describeAudit(audit)];
      if (rules)
        lines.push(
          "",
          "Without any model, on the test facts:",
          describeMetrics({ rules, frequency: rules.frequency, chance: rules.chance }),
        );
      const { out } = command.opts();
      if (!out) return { json: { audit, rules }, text: lines.join("\n") };

      const cleaned = await graph.withoutInverses(removal());
      const files = await writeFiles(out, await cleaned.exportSplits());
      return {
        json: { audit, rules, cleaned: { counts: cleaned.counts, report: cleaned.report, files } },
        text: [...lines, "", `Without inverses: ${describeGraph(cleaned)}`, `Wrote ${files.join(", ")}`].join("\n"),
      };
    },
  ).option("--out <folder>", "Write the graph without its inverse relations, as TSV files.");
  const loadData = takeData(command);
  const removal: () => RemovalOptions = addFlags(command, "Inverse relations:", optionSpecs.removal);
}

export function addNodes(program: Command): void {
  const command: Command = addCommand(
    program,
    "nodes",
    "Embed the nodes of a plain graph, and cluster them.",
    async (lab, data) => {
      const { facts, skipBadRows, clusters: k, out, format } = command.opts();
      const source = { ...(await sourceOf(data)), skipBadRows };
      const graph = await (facts || "dataset" in source ? lab.knowledgeGraph(source) : lab.plainGraph(source));
      const model = await lab.nodeEmbedding(graph, options());
      const onProgress = progressPrinter(({ epoch }: { epoch: number }) => `epoch ${epoch}`);
      const [training, train] = await timed(() => model.train({ onProgress }));
      const clusters = k === undefined ? [] : (await model.cluster({ k })).clusters;
      const files = out ? await writeFiles(out, await model.exportVectors(format)) : [];
      return {
        json: { options: model.options, training, seconds: { train }, clusters, files, report: graph.report },
        text: [
          `Embedded ${graph.entities.length} nodes with ${graph.counts.train} edges in ${train.toFixed(2)} s for ${training.epoch} epochs, with loss ${training.loss?.toFixed(4) ?? "not measured"}`,
          ...graph.report.notes,
          ...clusters.map((members, i) => describeLabels(`Cluster ${i + 1}`, members)),
          ...files.map((file) => `Wrote ${file}`),
        ].join("\n"),
      };
    },
  )
    .argument("<data>", "an edge list, or a name from the catalogue")
    .option("--facts", "Read the data as a knowledge graph, and take its training facts as edges.")
    .option("--skip-bad-rows", "Skip malformed rows and report them, instead of failing.")
    .option("--clusters <k>", "Cluster the vectors by k-means.", toNumber)
    .option("--out <folder>", "Write the vectors.")
    .option("--format <name>", "For projector or numpy.", "projector");
  const options = addFlags(command, "Model and training:", optionSpecs.node);
}
