// Cuts a linked engine in two, so that a page that only trains and ranks loads only that.
// Any cut works, since bindings/embind/extras.js loads the second file when one of its functions is called.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emscripten } from "./compilers.js";
import { outputOf, run } from "./system.js";

// Saving stays in the first file, so that it works when the network has gone.
const extraSources =
  /\/(analysis\/(patterns|expressiveness)\/.*|embedding\/(typed|nodes)\/.*|logic\/(?!parser|scanner|syntax).*|(function_operations|k_means|nearest|fact_classification|classification|continuation|labelled_feed|linear_operations)|(rule|lab)_values|(rule|pattern|expressiveness|description|node|classification)_calls)\.cpp\.o$/;
// Parts of other files: the kernels of rarer models, rules among facts, and edits.
const extraNames =
  /terms\d+(Bands|Box|Scaled)|Quaternion|SentenceParser|parseRule|parseQuery|addWithoutInverses|rankByRules|editParameters/;
const features = [
  "simd",
  "threads",
  "exception-handling",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "mutable-globals",
  "reference-types",
  "multivalue",
];

/**
 * @param {string} folder where CMake built it
 * @param {string} variant
 * @param {string} destination
 */
export async function splitEngine(folder, variant, destination) {
  const { tools } = await emscripten();
  const objects = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".cpp.o"))
    .map((file) => join(folder, file));
  const namesIn = (/** @type {boolean} */ extra) =>
    new Set(
      outputOf(tools.symbols, [
        "--defined-only",
        "--just-symbol-name",
        ...objects.filter((file) => extraSources.test(file) === extra),
      ])?.split("\n"),
    );
  const [extra, usual] = [namesIn(true), namesIn(false)];

  // The linked file has no names, so its functions go by number.
  const linked = join(folder, "bindings/embind", variant);
  const symbols = [...readFileSync(`${linked}.js.symbols`, "utf8").matchAll(/^(\d+):(.*)$/gm)];
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(`${linked}.wasm`))).filter(
    ({ kind }) => kind === "function",
  ).length;
  const moved = symbols
    .filter(([, , name = ""]) => (extra.has(name) && !usual.has(name)) || extraNames.test(name))
    .map(([, index]) => Number(index) - imported);
  writeFileSync(`${linked}.extras`, moved.join("\n"));

  const out = join(destination, variant);
  run(tools.split, [
    `${linked}.wasm`,
    ...features.map((name) => `--enable-${name}`),
    `--split-funcs=@${linked}.extras`,
    "--export-prefix=%",
    "-o1",
    `${out}.wasm`,
    "-o2",
    `${out}-extras.wasm`,
  ]);
  copyFileSync(`${linked}.js`, `${out}.js`);
}
