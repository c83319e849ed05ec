// The commands behind package.json's scripts. Each installs what it needs first.
import { browserPath } from "./browsers.js";
import { buildPackage } from "./build.js";
import { nativeProject } from "./cmake.js";
import { condaPrefix } from "./conda.js";
import { format, lint } from "./lint.js";
import { installPackages, requirePackages, runTool } from "./packages.js";
import { announce, run, SetupError } from "./system.js";

const [command = "", ...args] = process.argv.slice(2);

async function setUp() {
  installPackages();
  await buildPackage();
}

async function build() {
  await setUp();
  runTool("vite", "build", "web", "--logLevel", "warn");
}

/** @param {string} [sanitizers] */
async function testNative(sanitizers) {
  const project = await nativeProject(sanitizers);
  await project.build();
  project.test();
}

async function test() {
  await build();
  await testNative(process.env.TRIPLELAB_SANITIZE);
  await browserPath("chromium");
  await browserPath("firefox");
  runTool("vitest", "run", "--project", "library", "--project", "browser", ...args);
}

/** @type {Record<string, (() => unknown) | undefined>} */
const commands = {
  build,
  test,
  libraries: async () => console.log(await condaPrefix("libraries")),
  prepare: () => {
    requirePackages();
    return buildPackage();
  },
  start: async () => {
    await setUp();
    runTool("vite", "web", ...args);
  },
  preview: async () => {
    await build();
    runTool("vite", "preview", "web", ...args);
  },
  "test:sanitized": () => testNative("address,undefined"),
  "test:full": async () => {
    await test();
    await testNative("address,undefined");
    (await nativeProject("address,undefined")).fuzz();
    await testNative("thread");
    runTool("vitest", "run", "--project", "slow");
  },
  bench: async () => {
    await setUp();
    run(process.execPath, ["tests/bench/main.js", ...args], { stdio: "inherit" });
  },
  lint: async () => {
    await setUp();
    await lint();
  },
  format: () => {
    installPackages();
    return format();
  },
};

try {
  const chosen = commands[command];
  if (!chosen) throw new SetupError(`the commands are ${Object.keys(commands).join(", ")}`);
  await chosen();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  announce(error.message);
  process.exitCode = 1;
}
