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

/** The first match in any shadow tree, once there is one. Puppeteer's own waiting misses changes in those. */
export async function find(page, selector, timeout = 60_000) {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(25)) {
    const element = await page.$(`>>> ${selector}`);
    if (element) return element;
  }
  throw new Error(`Nothing matched ${selector}`);
}
