import { Command, CommanderError } from "commander";
import { version } from "../../../package.json" with { type: "json" };
import { createLab, optionSpecs, TriplelabError } from "../hosts/node.js";
import { inspect, type Loaded, type Output, timed, train } from "./commands.js";
import { sourceOf } from "./data.js";
import { addFlags, toNumber, withFlagNames } from "./flags.js";
import { printable } from "./print.js";

const program = new Command("triplelab")
  .description("Train and rank knowledge graph embeddings.")
  .version(version)
  .exitOverride();

function addCommand(name: string, description: string, run: (loaded: Loaded) => Output | Promise<Output>): Command {
  const command = program
    .command(name)
    .description(description)
    .argument("<data>", "a file, a folder with train, valid and test files, or a name from the catalogue")
    .option("--json", "Print one JSON object.")
    .option("--threads <n>", "The most threads to use. Results never depend on it.", toNumber)
    .option("--skip-bad-rows", "Skip malformed rows and report them, instead of failing.");
  const split = addFlags(command, "For data that is not split yet:", optionSpecs.split, { seed: "splitSeed" });

  return command.action(async (data: string, { json, threads, skipBadRows }) => {
    const source = { ...sourceOf(data), split: split(), skipBadRows };
    const lab = await createLab({ threads });
    try {
      const [graph, seconds] = await timed(() => lab.knowledgeGraph(source));
      const output = await run({ lab, graph, seconds });
      console.log(json ? JSON.stringify(output.json) : printable(output.text));
    } finally {
      lab.dispose();
    }
  });
}

const training = addCommand("train", "Train a model, and rank the test facts.", (loaded) =>
  train(loaded, embedding(), ranking()),
);
const embedding = addFlags(
  training,
  "Model and training (--no-NAME turns a switch off; other defaults follow the graph):",
  optionSpecs.embedding,
);
const ranking = addFlags(training, "Ranking:", optionSpecs.ranking);
addCommand("inspect", "Load a graph, and say what it holds.", inspect);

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
