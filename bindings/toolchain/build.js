// Builds the package into dist/. A part whose sources have not changed is skipped without starting any tool.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { wasmProject } from "./cmake.js";
import { generateDatasets, generateOptions } from "./generate.js";
import { noticesFor } from "./notices.js";
import { splitEngine } from "./split.js";
import { announce, root, run, unlessDone } from "./system.js";

const dist = join(root, "dist");
const engineSources = ["CMakeLists.txt", "environment.yml", "core", "bindings/embind", "bindings/toolchain/split.js"];
const librarySources = [
  "package.json",
  "bindings/src",
  "bindings/toolchain",
  "bindings/tsconfig.json",
  "datasets",
  "licences",
];

/** @param {string[]} paths files and folders */
function fingerprint(paths) {
  const hash = createHash("sha256");
  const add = (/** @type {string} */ path) => {
    if (statSync(join(root, path)).isFile()) hash.update(path).update(readFileSync(join(root, path)));
    else for (const entry of readdirSync(join(root, path)).sort()) add(join(path, entry));
  };
  paths.forEach(add);
  return hash.digest("hex");
}

async function buildEngines() {
  mkdirSync(join(dist, "engine"), { recursive: true });
  const [simd, threads] = [await wasmProject("simd"), await wasmProject("threads")];
  announce("compiling both engines");
  // Side by side, since linking uses only one core.
  await Promise.all(
    Object.entries({ simd, threads }).map(async ([variant, project]) => {
      await project.build();
      await splitEngine(project.folder, variant, join(dist, "engine"));
    }),
  );
}

async function buildLibrary() {
  announce("bundling the library");
  for (const entry of readdirSync(dist).filter((name) => name !== "engine")) {
    rmSync(join(dist, entry), { recursive: true });
  }
  await generateOptions();
  await generateDatasets();

  const { build } = await import("rolldown");
  /**
   * @param {"browser" | "node"} platform
   * @param {Record<string, string>} input
   */
  const bundle = (platform, input) =>
    build({
      cwd: join(root, "bindings/src"),
      input,
      platform,
      output: { dir: dist, chunkFileNames: `${platform}-[name].js`, minify: platform === "browser" },
    });
  // A worker and each lazy reader is one file, so that other bundlers can copy it as it is.
  const bundles = [
    await bundle("browser", { index: "hosts/browser.ts" }),
    await bundle("browser", { worker: "hosts/browser-worker.ts" }),
    ...(await Promise.all(
      ["archives", "graphs", "json", "planetoid", "rdf", "smiles", "tables"].map((name) =>
        bundle("browser", { [`readers/${name}`]: `readers/lazy/${name}.ts` }),
      ),
    )),
    await bundle("node", { node: "hosts/node.ts", "node-worker": "hosts/node-worker.ts", cli: "cli/main.ts" }),
  ];
  const modules = bundles.flatMap(({ output }) =>
    output.flatMap((file) => ("moduleIds" in file ? file.moduleIds : [])),
  );
  writeFileSync(join(dist, "NOTICES.txt"), noticesFor(modules));
  run(join(root, "node_modules/.bin/tsc"), ["--project", "bindings"]);
}

export async function buildPackage() {
  const engine = fingerprint(engineSources);
  await unlessDone(join(dist, "engine/.built"), engine, buildEngines);
  await unlessDone(join(dist, ".built"), engine + fingerprint(librarySources), buildLibrary);
}
