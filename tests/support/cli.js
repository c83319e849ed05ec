import { execFile } from "node:child_process";
import { join } from "node:path";
import { root } from "../../bindings/toolchain/system.js";

/** Runs Node to its end, and never throws. */
export function node(args, options) {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: root, maxBuffer: 1 << 26, ...options }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export const program = join(root, "bindings/bin/triplelab.js");
export const triplelab = (...args) => node([program, ...args]);

/** The JSON of a command that must succeed. */
export async function jsonOf(...args) {
  const { status, stdout, stderr } = await triplelab(...args, "--json");
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
