import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { browserPath } from "../../bindings/toolchain/browsers.js";

const quietChromium = ["--disable-gpu", "--disable-quic", "--disable-component-update"];

export async function launch(name) {
  // Chromium refuses to start as root with its sandbox on.
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    browser: name === "firefox" ? "firefox" : "chrome",
    executablePath: await browserPath(name),
    args: name === "firefox" ? [] : [...quietChromium, ...asRoot],
    protocolTimeout: 600_000,
  });
}

/**
 * Opens a page in a Firefox that nothing drives, and returns the function that closes it. Under WebDriver, a worker
 * that starts another often hangs in Firefox's `new Worker`, so the threaded build cannot be tested that way.
 */
export async function openUndriven(url) {
  const profile = mkdtempSync(join(tmpdir(), "triplelab-firefox-"));
  const firefox = spawn(await browserPath("firefox"), ["--headless", "--profile", profile, url], { stdio: "ignore" });
  const exited = once(firefox, "exit");
  return async () => {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
}

/** The first match in any shadow tree, once there is one. Puppeteer's own waiting misses changes in those. */
export async function find(page, selector, timeout = 60_000) {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(25)) {
    const element = await page.$(`>>> ${selector}`);
    if (element) return element;
  }
  throw new Error(`Nothing matched ${selector}`);
}
