// Paths and child processes. Like the rest of the set-up, this runs before any package is installed.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const toolchainFolder = resolve(process.env.TRIPLELAB_TOOLCHAIN ?? join(root, ".toolchain"));

/** A failure whose one-line message tells the user all they need. */
export class SetupError extends Error {}

/**
 * Standard output is left to the command that the user ran, such as `npx triplelab --json`.
 * @param {string} message
 */
export function announce(message) {
  console.error(`triplelab: ${message}`);
}

/** @param {string} path */
export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const result = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (result.status !== 0) {
    const cause = result.error ? ` (${result.error.message})` : "";
    throw new SetupError(`${[program, ...args].join(" ")} failed${cause}`);
  }
}

/**
 * The same, without waiting.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 */
export async function runAlongside(program, args, options) {
  const [status] = await once(spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }), "exit");
  if (status !== 0) throw new SetupError(`${[program, ...args].join(" ")} failed`);
}

/**
 * What a program prints, or undefined if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function outputOf(program, args, options) {
  const result = spawnSync(program, args, { maxBuffer: 1 << 26, ...options });
  return result.status === 0 ? String(result.stdout).trim() : undefined;
}

/**
 * Does `work` unless it last succeeded for the same `inputs`.
 * @param {string} stamp a file that disappears with the work's results
 * @param {string} inputs
 * @param {() => unknown} work
 */
export async function unlessDone(stamp, inputs, work) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === inputs) return;
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, inputs);
}
