import type { Command } from "commander";
import { invalidOption } from "../errors.js";
import { type KnowledgeGraph, optionSpecs } from "../hosts/node.js";
import { addCommand, takeData } from "./command.js";
import { readRules } from "./data.js";
import { addFlags } from "./flags.js";
import { progressPrinter } from "./output.js";
import { count } from "./print.js";
import { describeAnswers, describeClosure, describeMined, describeReports } from "./print-rules.js";

/** Gives the command its --rules, and returns the function that reads them. */
export function takeRules(command: Command): () => Promise<string | undefined> {
  command.option("--rules <rules>", "Rules, or a file of them. By default, those among the facts.");
  return async () => (command.opts().rules === undefined ? undefined : readRules(command.opts().rules));
}

function requireRules(graph: KnowledgeGraph, given: string | undefined) {
  if (given === undefined && graph.rules.length === 0)
    invalidOption('The data has no rules. Give some, as in --rules "likes(x, y) => likes(y, x)".');
  return given;
}

export function addCheck(program: Command): void {
  const command: Command = addCommand(program, "check", "Hold rules against a graph.", async (lab, data) => {
    const graph = await loadData(lab, data);
    const reports = await graph.check(requireRules(graph, await rules()), options());
    return { json: { rules: reports }, text: describeReports(reports) };
  });
  const [loadData, rules, options] = [
    takeData(command),
    takeRules(command),
    addFlags(command, "Checking:", optionSpecs.check),
  ];
}

export function addClose(program: Command): void {
  const command: Command = addCommand(
    program,
    "close",
    "Derive what follows by rules, and find contradictions.",
    async (lab, data) => {
      const graph = await loadData(lab, data);
      const onProgress = progressPrinter(
        ({ derivedCount }: { derivedCount: number }) => `${count(derivedCount)} facts derived`,
      );
      const closure = await graph.closure(requireRules(graph, await rules()), { ...options(), onProgress });
      return { json: closure, text: describeClosure(closure) };
    },
  );
  const [loadData, rules, options] = [
    takeData(command),
    takeRules(command),
    addFlags(command, "Closure:", optionSpecs.closure),
  ];
}

export function addQuery(program: Command): void {
  const command: Command = addCommand(program, "query", "Answer a conjunctive query.", async (lab, data) => {
    const result = await (await loadData(lab, data)).query(command.opts().ask, options());
    return { json: result, text: describeAnswers(result) };
  }).requiredOption("--ask <query>", 'Such as "exists p: wrote(x, p) and wrote(ann, p)".');
  const [loadData, options] = [takeData(command), addFlags(command, "Query:", optionSpecs.query)];
}

export function addMine(program: Command): void {
  const command: Command = addCommand(
    program,
    "mine",
    "Find the seven inference patterns in a graph.",
    async (lab, data) => {
      const mined = await (await loadData(lab, data)).mine(options());
      return { json: mined, text: describeMined(mined) };
    },
  );
  const [loadData, options] = [takeData(command), addFlags(command, "Mining:", optionSpecs.mining)];
}
