import type { Command } from "commander";
import { type ModelChoice, optionSpecs, type PatternCell, type PatternName } from "../hosts/node.js";
import { addCommand } from "./command.js";
import { sourceOf } from "./data.js";
import { addFlags } from "./flags.js";
import { progressPrinter, timed } from "./output.js";
import { table } from "./print.js";
import { takeRules } from "./rule-commands.js";

const marks = { yes: "✓", no: "✗", disputed: "", unknown: "?" };
const shortVerdicts = {
  learned: "learned",
  assumed: "assumed",
  "not learned": "not learned",
  "could not fit": "no fit",
};

const namesIn = (list: string, earlier: string[] = []) => [
  ...earlier,
  ...list
    .toLowerCase()
    .split(",")
    .map((name) => name.trim()),
];

function describe(cells: PatternCell[], byPattern: boolean): string {
  const modelOf = (cell: PatternCell) => cell.score ?? cell.model;
  const rules = [...new Map(cells.map((cell) => [cell.rule, cell.pattern]))];
  const show = ({ theory, dispute, verdict, passed, seeds, agrees }: PatternCell) =>
    `${agrees === false ? "! " : ""}${marks[theory]}${dispute ? "†" : ""} ${shortVerdicts[verdict]} ${passed}/${seeds}`;
  const cellOf = (model: string, rule: string) =>
    cells.find((cell) => modelOf(cell) === model && cell.rule === rule) as PatternCell;
  const rows = [...new Set(cells.map(modelOf))].map((model) => [
    model,
    ...rules.map(([rule]) => show(cellOf(model, rule))),
  ]);
  const disagreements = cells.filter(({ agrees }) => agrees === false);
  return [
    ...(byPattern ? [] : rules.map(([rule], i) => `rule ${i + 1}: ${rule}`)),
    table([["", ...rules.map(([, pattern], i) => (byPattern ? String(pattern) : `rule ${i + 1}`))], ...rows]),
    "",
    "Each cell gives theory (✓ can capture, ✗ cannot, † sources differ, ? unknown), the verdict, and the seeds that passed.",
    `! marks where experiment and theory disagree: ${disagreements.length} of ${cells.filter(({ agrees }) => agrees !== null).length} cells.`,
    "This is a controlled experiment that knows its test facts, not a benchmark.",
  ].join("\n");
}

export function addPatterns(program: Command): void {
  const command: Command = addCommand(
    program,
    "patterns",
    "Find out which models learn which rules.",
    async (lab, data) => {
      const {
        model = [],
        score = [],
        pattern: patterns,
      } = command.opts<{ model?: string[]; score?: string[]; pattern?: PatternName[] }>();
      const chosen = [...model, ...score.map((text) => ({ score: text }))] as ModelChoice[];
      const graph = data === undefined ? undefined : await lab.knowledgeGraph(await sourceOf(data));
      const given = {
        ...options(),
        models: chosen.length > 0 ? chosen : undefined,
        patterns,
        rules: await rules(),
        graph,
      };
      const onProgress = progressPrinter(
        ({ done, cells }: { done: number; cells: number }) => `${done} of ${cells} cells`,
      );
      const [{ cells }, seconds] = await timed(() => lab.patterns({ ...given, onProgress }));
      return {
        json: { cells, seconds, engine: lab.engine },
        text: describe(cells, !graph && given.rules === undefined),
      };
    },
  )
    .argument("[data]", "your own graph; without it, each seed generates one")
    .option("--model <names>", "Models, with commas between them. (default all twelve)", namesIn)
    .option(
      "--score <text>",
      "A score of your own, as one more row. May be repeated.",
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .option("--pattern <names>", "Patterns, with commas between them. (default all seven)", namesIn);
  const [rules, options] = [takeRules(command), addFlags(command, "Protocol:", optionSpecs.pattern)];
}
