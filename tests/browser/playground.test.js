import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { models } from "triplelab";
import { createServer, preview } from "vite";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { root } from "../../bindings/toolchain/system.js";
import { find, launch } from "../support/browser.js";
import { folderWith, generatedFacts, labForFile } from "../support/lab.js";
import { openPage } from "../support/page.js";
import { serve } from "../support/server.js";

const lab = await labForFile();
const browsers = { chromium: await launch("chromium"), firefox: await launch("firefox") };
const plain = await serve({ "/course/": join(root, "web/dist") });
const plainUrl = `${plain.url}/course/`;
afterAll(() => Promise.all([plain.close(), ...Object.values(browsers).map((browser) => browser.close())]));

const open = (url, { browser = "chromium", ...options } = {}) => openPage(browsers[browser], url, options);

async function viteUrl(start) {
  const local = { host: "127.0.0.1", port: 0 };
  const server = await start({ root: join(root, "web"), logLevel: "silent", server: local, preview: local });
  await server.listen?.();
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

describe("trains on world until the MRR is above the frequency baseline", async () => {
  const model = await lab.embedding(await lab.knowledgeGraph({ dataset: "world" }), {
    model: "transe",
  });
  const { best } = await model.train();
  const { mrr } = await model.evaluate("test");

  test.each([
    ["threaded, on the dev server", () => viteUrl(createServer), /\d threads/, "chromium"],
    ["threaded, on the preview server", () => viteUrl(preview), /\d threads/, "chromium"],
    ["unthreaded, with no headers and under a sub-path", () => plainUrl, /one thread/, "firefox"],
  ])("%s", async (_, url, engine, browser) => {
    const { text, click, until } = await open(await url(), { browser });
    expect(await text("#engine")).toMatch(engine);
    expect(await text("#mrr")).toBe("–");
    await click("#play");
    await until("#test-mrr").toBe(mrr.toFixed(3));
    expect(await text("#mrr")).toBe(best.validationMrr.toFixed(3));
    expect(Number(await text("#mrr"))).toBeGreaterThan(2 * Number(await text("#frequency")));
    expect(await text("triplelab-prediction-card >>> li")).toMatch(/^#1 ?Bern/);
  });
});

test("step, reset, step shows the same numbers, and pause holds", async () => {
  const { text, click, until } = await open(plainUrl);
  const stepFromStart = async () => {
    await until("#steps").toBe("0");
    await click("#step:enabled");
    await until("#steps").toBe("1");
    return text(".examples");
  };
  const untrained = await text(".examples");
  const first = await stepFromStart();
  expect(first).not.toBe(untrained);
  await click("#reset");
  expect(await stepFromStart()).toBe(first);

  await click("#play");
  await until("#epoch").not.toBe("0");
  await click("#play");
  await click("triplelab-status-line >>> button");
  await until("triplelab-status-line >>> div").toContain("test facts: MRR");
  expect(Number(await text("#epoch"))).toBeLessThan(25);
});

test("data, model and question can be changed, and the selection lights up everywhere", async () => {
  const { page, text, click, until, type } = await open(plainUrl);
  await (await find(page, "#dataset")).select("family");
  await (await find(page, "#model")).select("complex");
  await until("triplelab-embedding-card >>> p").toContain("complex numbers");
  await click("#play:enabled");
  await find(page, "#test-mrr");
  await type("triplelab-prediction-card >>> input", "Kai");
  await until("triplelab-prediction-card >>> li").toMatch(/Ines ?held out/);
  expect(await text(".node.lit text")).toBe("Kai");
  expect(await text("triplelab-embedding-view >>> text.lit")).toMatch(/^Kai/);
  await type("triplelab-prediction-card >>> input", "Kay");
  await until("triplelab-prediction-card >>> .answers").toContain('Did you mean "Kai"?');
});

test("each of the twelve models can be chosen, and takes a step", async () => {
  const { page, click, until } = await open(plainUrl);
  expect(await page.$$eval(">>> #model option", (options) => options.length)).toBe(13);
  for (const { name, idea } of models) {
    await (await find(page, "#model")).select(name);
    await until("triplelab-embedding-card >>> p").toBe(idea);
    await until("#steps").toBe("0");
    await click("#step:enabled");
    await until("#steps").toBe("1");
  }
});

test("a dropped file loads and trains, a bad one changes nothing, and a saved model comes back", async () => {
  const { text, click, until, drop } = await open(plainUrl);
  const csv = `head;relation;tail\r\n${generatedFacts(20, 80)
    .map((fact) => fact.join(";"))
    .join("\r\n")}`;
  const folder = folderWith({ "mine.csv.gz": gzipSync(csv), "bad.csv": "a,r,b\nc,r" });
  await drop(join(folder, "mine.csv.gz"));
  await until("[role=status]").toContain("mine.csv.gz: 80 rows read");
  await click("#play:enabled");
  const mrr = await text("#test-mrr");

  await drop(join(folder, "bad.csv"));
  await until("[role=alert]").toContain("bad.csv: Line 2 has 2 fields");
  expect(await text("triplelab-graph-card >>> .aside")).toContain("80 facts");

  const session = await browsers.chromium.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder });
  await click("#save");
  await click("#save-model");
  const saved = join(folder, "transe.safetensors");
  await expect.poll(() => existsSync(saved)).toBe(true);
  expect((await (await lab.loadModel(readFileSync(saved))).evaluate()).mrr.toFixed(3)).toBe(mrr);

  const later = await open(plainUrl);
  await later.drop(saved);
  await later.click("triplelab-status-line >>> button");
  expect(await later.text("#test-mrr")).toBe(mrr);
});

test("a dropped folder keeps its split and its names", async () => {
  const { text, until, drop } = await open(plainUrl);
  await drop(
    folderWith({ "train.ttl": "<a> <r> <b>, <c> .", "test.json": '[["b", "r", "c"]]', "names.tsv": "a\tAnn" }),
  );
  await until("[role=status]").toContain("3 rows read, 0 repeated, 1 held out");
  await until(".node.lit text").toBe("Ann");
  expect(await text("triplelab-learning-card >>> p")).toContain("no validation facts");
});

test.each(["chromium", "firefox"])("in %s, typed facts can be corrected, and labels stay text", async (browser) => {
  const { page, click, until, type } = await open(plainUrl, { browser });
  await click("#open");
  await type("textarea", "r(<img onerror=x> b)");
  await click("#load");
  await until("dialog [role=alert]").toContain("Line 1, column");
  await type("textarea", "r(<img onerror=x>, b)");
  await click("#load:enabled");
  await until(".node.lit text").toBe("<img onerror=x>");
  expect(await page.$$(">>> dialog[open], img[onerror]")).toEqual([]);
  await click("#play:enabled");
  await until("[role=status]").toContain("no test facts to rank");
});

test("the audit shows the engine's count of leaks, and removing inverses ends them", async () => {
  const { page, click, until } = await open(plainUrl);
  const { test: leaks } = await (await lab.knowledgeGraph({ dataset: "wordnet" })).audit();
  await (await find(page, "#dataset")).select("wordnet");
  await until(".node.lit text").toBe("horse");
  await click("summary");
  await until("#leaked").toBe(String(leaks.leaked));
  await click("#remove-inverses");
  await until("#leaked").toBe("0");
});

test("a bad setting changes nothing, and divergence says what to do", async () => {
  const { text, click, until, type } = await open(plainUrl);
  await click("#step");
  await until("#steps").toBe("1");
  await click("#settings");
  await type("[name=dimension]", "1e9\n");
  await until("[role=alert]").toContain("nearest valid value is 1024");
  expect(await text("#steps")).toBe("1");
  await type("[name=learningRate]", "1e30\n");
  await until("#steps").toBe("0");
  await click("#play:enabled");
  await until("[role=alert]").toContain("diverged at step 1");
});

test.each([
  [1440, "light"],
  [360, "dark"],
])("at %i px in %s, nothing overflows or overlaps and axe finds no fault", async (width, scheme) => {
  const { page, click, until, accessibilityFaults } = await open(plainUrl, { width });
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  await click("#step");
  await until("#steps").toBe("1");
  await click("summary");
  await find(page, "#leaked");
  await click("#settings");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  for (const selector of [".node rect", "triplelab-embedding-view >>> text"]) {
    const boxes = await page.$$eval(`>>> ${selector}`, (nodes) =>
      nodes.map((node) => node.getBoundingClientRect().toJSON()),
    );
    const overlap = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    expect(boxes.length).toBeGreaterThan(3);
    expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
  }
  expect(await accessibilityFaults()).toEqual([]);
});
