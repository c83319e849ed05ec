import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "./packages.js";
import { root } from "./system.js";

/**
 * The licence notices of a bundle: those kept in licences/, and those of the npm packages among its modules.
 * @param {Iterable<string>} modulePaths
 */
export function noticesFor(modulePaths) {
  const names = [...modulePaths].flatMap((path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const fromPackages = [...new Set(names)].sort().map((name) => {
    const folder = join(root, "node_modules", name);
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    if (!file) throw new Error(`${name} has no licence file`);
    const { version } = readJson(`node_modules/${name}/package.json`);
    return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
  const kept = readdirSync(join(root, "licences")).map((file) => readFileSync(join(root, "licences", file), "utf8"));
  const own = `triplelab\n\n${readFileSync(join(root, "LICENSE"), "utf8")}`;
  return [own, ...kept, ...fromPackages].join(`\n${"=".repeat(80)}\n`);
}
