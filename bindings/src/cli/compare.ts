import type { Command } from "commander";
import { type Comparison, type Contender, optionSpecs, type Spread } from "../hosts/node.js";
import { addCommand, takeData } from "./command.js";
import { addFlags, toNumber } from "./flags.js";
import { progressPrinter } from "./output.js";
import { table } from "./print.js";

/** Every combination of the values in comma-separated lists. */
function combinations(given: object): object[] {
  return Object.entries(given).reduce<object[]>(
    (all, [name, value]) => {
      if (value === undefined) return all;
      // A score has commas of its own.
      const values =
        typeof value === "string" && name !== "score" ? value.split(",").map((one) => toNumber(one.trim())) : [value];
      return all.flatMap((settings) => values.map((one) => ({ ...settings, [name]: one })));
    },
    [{}],
  );
}

function describe({ contenders, best }: Comparison): string {
  const figure = (spread: Spread | undefined) =>
    spread
      ? `${spread.mean.toFixed(3)}${spread.deviation === null ? "" : ` ± ${spread.deviation.toFixed(3)}`}`
      : "none";
  const row = ({ settings, runs, valid, test }: Contender, index: number) => {
    const name = Object.entries(settings).map(([option, value]) => (option === "model" ? value : `${option} ${value}`));
    const diverged = runs.filter((run) => run.diverged).length;
    const mark = diverged > 0 ? ` (${diverged} diverged)` : index === best && contenders.length > 1 ? " *" : "";
    return [(name.join(", ") || "defaults") + mark, ...[valid?.mrr, test?.mrr, test?.hits1, test?.hits10].map(figure)];
  };
  return [
    `Mean ± standard deviation over ${contenders[0]?.runs.length} seeds, filtered`,
    table([["", "valid MRR", "test MRR", "test Hits@1", "test Hits@10"], ...contenders.map(row)]),
    ...(best !== null && contenders.length > 1 ? ["* The best on the validation facts."] : []),
  ].join("\n");
}

export function addCompare(program: Command): void {
  const command = addCommand(
    program,
    "compare",
    "Train several seeds or settings, and give mean and spread.",
    async (lab, data) => {
      const comparison = await lab.compare(await loadData(lab, data), {
        settings: combinations(lists()),
        seeds: command.opts().seeds,
        onProgress: progressPrinter(({ runsDone, runs }) => `${runsDone} of ${runs} runs`),
      });
      return { json: comparison, text: describe(comparison) };
    },
  ).option("--seeds <n>", "How many seeds, counting from 1. (default 3)", toNumber);
  const loadData = takeData(command);
  const specs = optionSpecs.embedding.filter(({ name }) => name !== "seed");
  const lists = addFlags(command, "Settings (a list such as --model transe,rotate tries each):", specs);
}
