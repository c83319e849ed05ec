import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce, root, run, SetupError } from "./system.js";

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

function packagesAreInstalled() {
  const locked = existsSync(join(root, "package-lock.json")) ? readJson("package-lock.json").packages : {};
  return Object.keys(readJson("package.json").devDependencies).every((name) => {
    const folder = `node_modules/${name}`;
    if (!existsSync(join(root, folder, "package.json"))) return false;
    return !locked[folder] || locked[folder].version === readJson(`${folder}/package.json`).version;
  });
}

export function installPackages() {
  if (packagesAreInstalled()) return;
  announce("installing npm packages");
  // Without scripts, since one of them is this build.
  run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
}

/** npm itself runs `prepare`, so that one must not call npm. */
export function requirePackages() {
  if (!packagesAreInstalled())
    throw new SetupError("the npm packages are missing or outdated: run `npm run build` first");
}

/**
 * Runs a tool from node_modules.
 * @param {string} name
 * @param {string[]} args
 */
export function runTool(name, ...args) {
  run(join(root, "node_modules/.bin", name), args, { stdio: "inherit" });
}
