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

export const triplelab = (...args) => node([join(root, "bindings/bin/triplelab.js"), ...args]);
