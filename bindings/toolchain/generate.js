// Writes the TypeScript that derives from other sources: the core's option tables, and the data that ships.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./system.js";

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  mkdirSync(join(root, "bindings/generated"), { recursive: true });
  writeFileSync(join(root, "bindings/generated", name), `// Written by the build. Do not edit.\n${text}\n`);
}

/** @param {import("../src/option-spec.js").OptionSpec} spec */
function declareField({ name, type, choices, help }) {
  const values = choices?.map((choice) => JSON.stringify(choice)).join(" | ");
  return `  /** ${help} */\n  ${name}?: ${values ?? (type === "flag" ? "boolean" : type === "text" ? "string" : "number")};`;
}

export async function generateOptions() {
  const { default: createEngine } = await import(pathToFileURL(join(root, "dist/engine/simd.js")).href);
  const engine = await createEngine();
  engine.setExtrasAddress(join(root, "dist/engine/simd-extras.wasm"));
  const { models, patterns, bars, options } = engine.call("describe", {}).value;
  const interfaces = Object.entries(options).map(([table, specs]) => {
    const name = table.replace(/^./, (initial) => initial.toUpperCase());
    return `export interface ${name}Options {\n${specs.map(declareField).join("\n")}\n}`;
  });
  write(
    "options.ts",
    `import type { OptionSpec } from "../src/option-spec.js";
${interfaces.join("\n")}
/** Every model, with its score function. */
export const models = ${JSON.stringify(models, null, 2)} as const;
/** The seven inference patterns, each with its rule and an example. */
export const patterns = ${JSON.stringify(patterns, null, 2)} as const;
/** What a trial of the pattern lab must reach, and the share of accepted probes that makes a control count. */
export const patternBars = ${JSON.stringify(bars)} as const;
/** Every option, as the core declares it. */
export const optionSpecs: Record<${Object.keys(options)
      .map((table) => `"${table}"`)
      .join(" | ")}, readonly OptionSpec[]> = ${JSON.stringify(options, null, 2)};`,
  );
}

export async function generateDatasets() {
  const { worldText } = await import("../../datasets/world.js");
  const toys = readdirSync(join(root, "datasets/toy")).map((file) => [
    basename(file, ".txt"),
    readFileSync(join(root, "datasets/toy", file), "utf8"),
  ]);
  const { wordnetText } = await import("../../datasets/wordnet.js");
  const { karateText, miserablesText } = await import("../../datasets/social.js");
  const texts = [
    ...toys,
    ["world", worldText()],
    ["wordnet", wordnetText()],
    ["karate", karateText()],
    ["miserables", miserablesText()],
    ["drugs", readFileSync(join(root, "datasets/drugs.csv"), "utf8")],
  ];
  for (const [name, text] of texts) write(`data-${name}.ts`, `export default ${JSON.stringify(text)} as string;`);
  const loaders = texts.map(([name]) => `  ${name}: () => import("./data-${name}.js"),\n`).join("");
  write(
    "shipped-data.ts",
    `export const shippedTexts: Record<string, () => Promise<{ default: string }>> = {\n${loaders}};`,
  );
}
