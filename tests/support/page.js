import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { find } from "./browser.js";

/** A page of the playground that lasts for the test, and whose console must stay clean. */
export async function openPage(browser, url, { width = 1440, ready = ".node" } = {}) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.setViewport({ width, height: 1300 });
  await page.goto(url);
  await find(page, ready);

  const textOf = (element) => element.evaluate((node) => node.textContent.replace(/\s+/g, " ").trim());
  const text = async (selector) => textOf(await find(page, selector));
  const click = async (selector) => (await find(page, selector)).click();
  const until = (selector) => expect.poll(() => text(selector), { timeout: 30_000 });
  const type = async (selector, keys) => {
    const input = await find(page, selector);
    await input.evaluate((node) => node.select());
    await input.type(keys);
  };
  const drop = async (...paths) => {
    const session = await page.createCDPSession();
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 400, data });
  };
  const accessibilityFaults = async () => {
    await page.evaluate(axe.source);
    return (await page.evaluate("axe.run()")).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  };
  return { accessibilityFaults, page, text, click, until, type, drop };
}
