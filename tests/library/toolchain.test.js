// The set-up, against stand-ins on a local server and on PATH.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { node } from "../support/cli.js";
import { folderWith } from "../support/lab.js";
import { serve } from "../support/server.js";

const manager = '#!/bin/sh\necho "$0 $*" >> "$TRIPLELAB_TOOLCHAIN.log"\n';
const checksum = createHash("sha256").update(manager).digest("hex");

async function setUp({ onPath = {}, published }) {
  const home = folderWith();
  const release = await serve(
    { "/": home },
    { replace: (path) => published && { body: path.endsWith(".sha256") ? published : manager } },
  );
  onTestFinished(release.close);
  const toolchain = join(home, "toolchain");
  const env = { PATH: folderWith(onPath), TRIPLELAB_TOOLCHAIN: toolchain, TRIPLELAB_MICROMAMBA_URL: release.url };
  return {
    toolchain,
    requests: release.requests,
    install: () => node(["bindings/toolchain/main.js", "libraries"], { env }),
    calls: () => readFileSync(`${toolchain}.log`, "utf8").trim().split("\n"),
  };
}

test.each(["micromamba", "mamba", "conda"])("uses %s when it is on PATH, and installs only once", async (name) => {
  const { install, calls, requests, toolchain } = await setUp({ onPath: { [name]: manager } });
  await install();
  expect(await install()).toEqual({ status: 0, stdout: `${join(toolchain, "libraries")}\n`, stderr: "" });
  expect(calls()).toEqual([expect.stringMatching(new RegExp(`/${name} create .*--channel conda-forge .*eigen=5`))]);
  expect(requests).toEqual([]);
});

test("downloads micromamba when there is no package manager", async () => {
  const { install, calls, requests, toolchain } = await setUp({ published: `${checksum}\n` });
  expect((await install()).status).toBe(0);
  expect(requests[0]).toMatch(/^\/micromamba-(linux|osx)-\w+$/);
  expect(calls()).toEqual([expect.stringContaining(`${join(toolchain, "bin/micromamba")} create`)]);
});

test.each([
  [undefined, "HTTP 404"],
  ["0".repeat(64), "its checksum does not match"],
])("says in one line what to install when that fails (%#)", async (published, cause) => {
  const { install, toolchain } = await setUp({ published });
  const { status, stderr } = await install();
  expect(status).toBe(1);
  expect(stderr.trim().split("\n").slice(1)).toEqual([
    `triplelab: could not download micromamba (${cause}): install micromamba, mamba or conda and try again`,
  ]);
  expect(existsSync(join(toolchain, "bin/micromamba"))).toBe(false);
});

test.each([
  ["3.1.74", false],
  ["4.0.8", false],
  ["4.0.9", true],
  ["4.0.23-git", true],
  ["5.0.0", true],
])("takes the user's Emscripten %s: %s", async (version, taken) => {
  const emcc = `#!/bin/sh\necho "emcc (Emscripten gcc/clang-like replacement + linker emulating GNU ld) ${version} (1a2b)"\n`;
  const program = 'import("./bindings/toolchain/compilers.js").then((m) => console.log(Boolean(m.usersEmscripten())))';
  expect((await node(["--eval", program], { env: { PATH: folderWith({ emcc }) } })).stdout).toBe(`${taken}\n`);
});
