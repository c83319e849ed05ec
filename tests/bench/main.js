import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createLab } from "triplelab";
import { condaPrefix } from "../../bindings/toolchain/conda.js";
import { root } from "../../bindings/toolchain/system.js";
import { launch } from "../support/browser.js";
import { serve } from "../support/server.js";
import { measure, workloads } from "./workloads.js";

const usage = `Usage: npm run bench -- [--threads N]... [--host node|chromium]... [--peer SCRIPT] [WORKLOAD ...]
Workloads: ${Object.keys(workloads).join(", ")}`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    threads: { type: "string", multiple: true, default: ["2"] },
    host: { type: "string", multiple: true, default: ["node"] },
    peer: { type: "string" },
  },
});

async function measureInChromium(workload, threads) {
  const local = process.env.TRIPLELAB_DATA;
  const server = await serve({ "/data/": local, "/": root }, { isolated: true });
  const browser = await launch("chromium");
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}/blank`);
    return await page.evaluate(
      async (name, options) => {
        const [{ createLab }, { measure }] = await Promise.all([
          import("/dist/index.js"),
          import("/tests/bench/workloads.js"),
        ]);
        return measure(createLab, name, options);
      },
      workload,
      { threads, dataUrl: local && `${server.url}/data` },
    );
  } finally {
    await browser.close();
    server.close();
  }
}

/** The peer's time on its better thread count. */
async function peerSeconds(workload) {
  const python = join(await condaPrefix("peer"), "bin/python");
  const time = (threads) =>
    JSON.parse(execFileSync(python, ["-B", "-W", "ignore", values.peer, "--threads", threads, workload])).seconds;
  return Math.min(time("1"), time("2"));
}

const hosts = { node: (workload, threads) => measure(createLab, workload, { threads }), chromium: measureInChromium };
if (positionals.some((name) => !(name in workloads)) || values.host.some((name) => !(name in hosts))) {
  console.error(usage);
  process.exit(2);
}

for (const workload of positionals.length > 0 ? positionals : Object.keys(workloads)) {
  const peer = values.peer && !workloads[workload].once && (await peerSeconds(workload));
  for (const host of values.host) {
    for (const threads of values.threads.map(Number)) {
      const result = { ...(await hosts[host](workload, threads)), host };
      if (peer) {
        const { target, unthreadedTarget = target / 2 } = workloads[workload];
        const ratio = Number((peer / result.seconds).toPrecision(3));
        Object.assign(result, { peerSeconds: peer, ratio, target: threads === 1 ? unthreadedTarget : target });
      }
      console.log(JSON.stringify(result));
    }
  }
}
