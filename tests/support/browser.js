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
