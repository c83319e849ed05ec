import { Command, CommanderError } from "commander";
import { version } from "../../../package.json" with { type: "json" };
import { TriplelabError } from "../errors.js";
import { addCompare } from "./compare.js";
import { withFlagNames } from "./flags.js";
import { addGnn } from "./gnn.js";
import { addAudit, addInspect, addNodes } from "./graph-commands.js";
import { addEvaluate, addExport, addPredict } from "./model-commands.js";
import { addPatterns } from "./patterns.js";
import { printable } from "./print.js";
import { addCheck, addClose, addMine, addQuery } from "./rule-commands.js";
import { addTrain } from "./train.js";

const program = new Command("triplelab")
  .description("Train knowledge graph embeddings and graph neural networks, and find out what they learn.")
  .version(version)
  .exitOverride();

const aboutModels = [addTrain, addEvaluate, addPredict, addCompare, addExport, addPatterns, addGnn];
const aboutGraphs = [addInspect, addAudit, addCheck, addClose, addQuery, addMine, addNodes];
for (const add of [...aboutModels, ...aboutGraphs]) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof TriplelabError || (error instanceof Error && "syscall" in error)) {
    console.error(`error: ${printable(withFlagNames(error.message))}`);
    process.exitCode = error instanceof TriplelabError && ["engine", "download"].includes(error.code) ? 1 : 2;
  } else {
    throw error;
  }
}
