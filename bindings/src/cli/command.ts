// What the commands share.
import type { Command } from "commander";
import { createLab, type Embedding, type KnowledgeGraph, type Lab, optionSpecs } from "../hosts/node.js";
import { readSavedModel, sourceOf } from "./data.js";
import { addFlags, toNumber } from "./flags.js";
import { type Output, progressPrinter } from "./output.js";
import { describeDownload, printable } from "./print.js";

/** A command with one argument, whose action gets a lab and returns what to print. */
export function addCommand(
  program: Command,
  name: string,
  description: string,
  run: (lab: Lab, argument: string) => Promise<Output>,
): Command {
  return program
    .command(name)
    .description(description)
    .option("--json", "Print one JSON object.")
    .option("--threads <n>", "The most threads to use. Results never depend on it.", toNumber)
    .action(async (argument: string, { json, threads }) => {
      const lab = await createLab({ threads });
      try {
        const output = await run(lab, argument);
        console.log(json ? JSON.stringify(output.json) : printable(output.text));
      } finally {
        lab.dispose();
      }
    });
}

/** Gives the command its DATA, and returns the function that loads it. */
export function takeData(command: Command, more = ""): (lab: Lab, data: string) => Promise<KnowledgeGraph> {
  command
    .argument(
      "<data>",
      `a file, a folder or archive with train, valid and test files, ${more}or a name from the catalogue`,
    )
    .option("--skip-bad-rows", "Skip malformed rows and report them, instead of failing.");
  const split = addFlags(command, "For data that is not split yet:", optionSpecs.split, { seed: "splitSeed" });
  return async (lab, data) =>
    lab.knowledgeGraph({
      ...(await sourceOf(data)),
      split: split(),
      skipBadRows: command.opts().skipBadRows,
      onProgress: progressPrinter(describeDownload),
    });
}

export function takeModel(command: Command): (lab: Lab, file: string) => Promise<Embedding> {
  command.argument("<file>", "a model that train --out saved");
  return async (lab, file) => lab.loadModel(await readSavedModel(file));
}
