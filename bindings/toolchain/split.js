// Cuts a linked engine in two, so that a page that only trains and ranks loads only that.
// Any cut works, since bindings/embind/extras.js loads the second file when one of its functions is called.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emscripten } from "./compilers.js";
import { outputOf, run } from "./system.js";

// CMakeLists.txt says which sources are extras. These are parts of others: the kernels of rarer models, rules among facts,
// edits, and lists of corruptions.
const extraNames =
  /terms\d+(Bands|Box|Scaled)|Quaternion|parseRule|parseQuery|addWithoutInverses|rankByRules|editParameters|listCorruptions|GraphBuilder7inherit/;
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
].map((name) => `--enable-${name}`);

/**
 * The functions that the extra sources define themselves. Template instances do not count, since the linker merges
 * equal ones under any of their names.
 * @param {string} nm
 * @param {string} folder
 */
function definedByExtras(nm, folder) {
  const objects = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    /_extras_cxx.*\.o$/.test(file),
  );
  const symbols = outputOf(nm, ["--defined-only", ...objects], { cwd: folder }) ?? "";
  const isOurs = (/** @type {string} */ name) => /^_ZZ?NK?9triplelab|6__func.*EclE/.test(name);
  return new Set([...symbols.matchAll(/ [Tt] (.*)$/gm)].map(([, name = ""]) => name).filter(isOurs));
}

const numberOf = (/** @type {string} */ field) => field.match(/^\(func \$(\d+)/)?.[1];

/**
 * Which functions each one calls, and under `undefined` those that are exported or in the table. The linked file has
 * no names, so they go by their number among those that it defines.
 * @param {string[]} fields of the disassembled module
 */
function callsIn(fields) {
  /** @type {Map<string | undefined, string[]>} */
  const calls = new Map([[undefined, []]]);
  for (const field of fields) {
    const own = numberOf(field);
    const mention = own ? /call \$(\d+)/g : /^\((elem|export|start)/.test(field) && /(?<!elem|memory|table) \$(\d+)/g;
    if (mention)
      calls.set(own, [...(calls.get(own) ?? []), ...[...field.matchAll(mention)].map(([, number = ""]) => number)]);
  }
  return calls;
}

/**
 * Keeps what can be reached without passing through an extra function.
 * @param {string} folder where CMake built it
 * @param {string} variant
 * @param {string} destination
 */
export async function splitEngine(folder, variant, destination) {
  const { binaryen, llvm } = await emscripten();
  const linked = join(folder, "bindings/embind", variant);
  const fields = outputOf(join(binaryen, "wasm-dis"), [...features, `${linked}.wasm`])?.split(/^ (?=\()/m) ?? [];
  const calls = callsIn(fields);
  // A tiny function may stand for many equal ones.
  const tiny = new Set(fields.filter((field) => field.length < 600).map(numberOf));
  const names =
    readFileSync(`${linked}.js.symbols`, "utf8")
      .match(/(?<=^\d+:).*/gm)
      ?.slice(1 - calls.size) ?? [];
  const extras = definedByExtras(join(llvm, "llvm-nm"), folder);

  /** @type {Set<string | undefined>} */
  const kept = new Set([undefined]);
  for (const caller of kept) {
    for (const called of calls.get(caller) ?? []) {
      const name = names[Number(called)] ?? "";
      if (tiny.has(called) || !(extras.has(name) || extraNames.test(name))) kept.add(called);
    }
  }
  writeFileSync(`${linked}.extras`, [...calls.keys()].filter((number) => !kept.has(number)).join("\n"));

  const out = join(destination, variant);
  const files = ["-o1", `${out}.wasm`, "-o2", `${out}-extras.wasm`];
  run(join(binaryen, "wasm-split"), [
    `${linked}.wasm`,
    ...features,
    `--split-funcs=@${linked}.extras`,
    "--export-prefix=%",
    ...files,
  ]);
  copyFileSync(`${linked}.js`, `${out}.js`);
}
