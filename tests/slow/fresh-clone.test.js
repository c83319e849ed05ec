// What is committed, as someone else would get it.
import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root, toolchainFolder } from "../../bindings/toolchain/system.js";
import { find, launch } from "../support/browser.js";
import { folderWith } from "../support/lab.js";

// Nothing of the npm run that started this test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|TRIPLELAB_)/.test(name)),
);

test("npm start installs everything, and its page trains", async () => {
  const folder = folderWith();
  execFileSync("git", ["clone", "--quiet", root, folder]);
  const server = spawn("npm", ["start", "--", "--host", "127.0.0.1"], {
    cwd: folder,
    env: { ...env, NO_COLOR: "1", BROWSER: "none" },
    detached: true,
  });
  onTestFinished(() => process.kill(-server.pid));
  const url = await new Promise((resolve, reject) => {
    let log = "";
    const listen = (chunk) => {
      log += chunk;
      const address = log.match(/http:\/\/127\.0\.0\.1:\d+\//);
      if (address) resolve(address[0]);
    };
    server.stdout.on("data", listen);
    server.stderr.on("data", listen);
    server.on("exit", () => reject(new Error(log)));
  });

  const browser = await launch("chromium");
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  await (await find(page, "#play:enabled")).click();
  expect(await (await find(page, "#test-mrr")).evaluate((node) => Number(node.textContent))).toBeGreaterThan(0.3);
  expect(execFileSync("git", ["status", "--porcelain"], { cwd: folder, encoding: "utf8" })).toBe("");
});

test("installing from git gives a package that trains", () => {
  const cwd = folderWith({ "package.json": "{}" });
  const options = { cwd, env: { ...env, TRIPLELAB_TOOLCHAIN: toolchainFolder }, encoding: "utf8", stdio: "pipe" };
  execFileSync("npm", ["install", `git+file://${root}`], options);
  const output = execFileSync(join(cwd, "node_modules/.bin/triplelab"), ["train", "grid", "--json"], options);
  expect(JSON.parse(output).metrics.mrr).toBeGreaterThan(0.9);
});
