// The playground's GNN section, on the unthreaded build. Its figures must be those of the same calls in Node.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { root } from "../../bindings/toolchain/system.js";
import { find, launch } from "../support/browser.js";
import { folderWith, labForFile } from "../support/lab.js";
import { openPage } from "../support/page.js";
import { serve } from "../support/server.js";

const lab = await labForFile();
const karate = await lab.attributedGraph({ dataset: "karate" });
const browser = await launch("chromium");
const server = await serve({ "/course/": join(root, "web/dist") });
afterAll(() => Promise.all([server.close(), browser.close()]));

async function open(options) {
  const tools = await openPage(browser, `${server.url}/course/#gnn`, options);
  const { page, text, click } = tools;
  const all = (selector, read) =>
    page.$$eval(
      `>>> ${selector}`,
      (found, key) => found.map((one) => one.getAttribute(key) ?? one.textContent),
      read ?? "none",
    );
  const until = (selector) => expect.poll(() => text(selector), { timeout: 30_000, interval: 20 });
  const settled = () => until("triplelab-gnn-status >>> div").not.toContain("Loading");
  const choose = async (selector, value) => {
    const control = await find(page, selector);
    if (await control.evaluate(({ tagName }) => tagName === "SELECT")) await control.select(value);
    else await tools.type(selector, `${value}\n`);
    await settled();
  };
  const set = async (chosen) => {
    for (const [name, value] of Object.entries(chosen)) await choose(`[name=${name}]`, String(value));
  };
  const press = (card, part) =>
    click(`triplelab-gnn-${card}-card >>> .switch :nth-child(${["train", "valid", "test"].indexOf(part) + 1})`);
  const expectMetrics = async ({ metrics }) => {
    for (const [name, value] of Object.entries(metrics)) await until(`[data-metric=${name}]`).toBe(shown(value));
  };
  return { ...tools, all, until, settled, choose, set, press, expectMetrics };
}

const shown = (value) =>
  value === null ? "undefined" : value > 0 && value < 0.001 ? value.toPrecision(1) : value.toFixed(3);
const numberIn = (text) => Number(text.replaceAll("−", "-"));

test("one press trains the karate club to the engine's figures, without a long task", async () => {
  const { page, all, click, until, text, press, expectMetrics } = await open();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.evaluate(`globalThis.long = [];
    new PerformanceObserver((list) => long.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" })`);
  await click("#play");
  const model = await lab.gnn(karate);
  const { epoch, best } = await model.train();
  const evaluation = await model.evaluate("test");
  await until("#test-metric").toBe(shown(evaluation.metrics[model.split.mainMetric]));
  // A busy machine may stall a frame or two. Slow drawing would make every frame long.
  expect((await page.evaluate("long")).length).toBeLessThan(3);
  expect(await text("#epoch")).toBe(String(epoch));
  expect(numberIn(await text("#loss")) / best.loss).toBeCloseTo(1, 1);
  await press("metrics", "test");
  await until("#judged").toBe(`on ${evaluation.examples} test nodes`);
  await expectMetrics(evaluation);
  expect((await all("#confusion td")).map(Number)).toEqual(evaluation.targets[0].confusion.flat());
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);

  await click("#reset");
  await until("#epoch").toBe("0");
  expect(await text("#seed")).toBe(String(model.options.seed));
  await click("#new-seed");
  await expectMetrics(await (await lab.gnn(karate, { seed: model.options.seed + 1 })).evaluate("test"));
});

test("the keyboard selects a node, whose field and numbers are the trace's", async () => {
  const { page, all, click, until, set } = await open();
  await set({ layer: "gat" });
  await click("#step");
  await until("#epoch").toBe("1");
  await (await find(page, '[data-node="15"]')).evaluate((node) => node.focus());
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await until("triplelab-gnn-trace-card >>> h2").toBe("Inside node 16");

  const model = await lab.gnn(karate, { layer: "gat" });
  await model.train({ epochs: 1 });
  const { hops, layers } = await model.trace("16", "train");
  for (const [hop, nodes] of hops.entries())
    expect((await all(`[data-hop="${hop}"]`, "data-node")).sort()).toEqual(nodes.toSorted());
  await click('[data-row="sum"]');
  await find(page, ".numbers");
  const numbers = (await all(".numbers li")).map(numberIn);
  expect(numbers).toEqual(Array.from(layers[0].sum, (value) => Number(value.toPrecision(3))));
  const [{ predicted, probabilities }] = await model.predict(["16"]);
  await until("#prediction").toContain(`${predicted}, with probability ${shown(Math.max(...probabilities))}`);
});

test("a link split's stages are drawn as the engine counts them, and a leak marks the results", async () => {
  const { all, click, until, set, press, settled, expectMetrics } = await open();
  await set({ head: "none", task: "link" });
  const { split } = await lab.gnn(karate, { task: "link" });
  await until("#remarks").toContain("first epoch");
  for (const part of ["test", "valid", "train"]) {
    await press("graph", part);
    const { messageEdges, examples, negatives } = split.counts[part];
    await until("#messages").toBe(String(messageEdges));
    const drawn = await Promise.all(["message", "asked", "negative", "hidden"].map((role) => all(`.edge .${role}`)));
    expect(drawn.map(({ length }) => length)).toEqual([
      messageEdges,
      examples,
      negatives,
      karate.counts.edges - messageEdges - examples,
    ]);
  }

  expect(await all(".leaked")).toEqual([]);
  await click("#leak");
  await settled();
  await expectMetrics(await (await lab.gnn(karate, { task: "link", leak: true })).evaluate("valid"));
  for (const card of ["graph", "loss", "metrics", "runs"])
    await until(`triplelab-gnn-${card}-card >>> .leaked`).toBe("leaked");
});

test("the threshold moves by keyboard and by dragging", async () => {
  const { page, text, until, choose, expectMetrics } = await open();
  await choose("#dataset", "transactions");
  const model = await lab.gnn(await lab.attributedGraph({ generator: "transactions" }), { task: "edge" });
  await (await find(page, "[type=range]")).focus();
  await page.keyboard.press("End");
  await until("#threshold").toBe("1");
  const strict = await model.evaluate("valid", { threshold: 1 });
  await expectMetrics(strict);
  expect(await text(".reason")).toContain(strict.undefined.precision);

  const plot = await find(page, ".drag");
  await plot.scrollIntoView();
  const { x, y, width, height } = await plot.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.up();
  await until("#threshold").not.toBe("1");
  await expectMetrics(await model.evaluate("valid", { threshold: Number(await text("#threshold")) }));
});

test("several targets have their own figures, and a drop goes only to the section on show", async () => {
  const { page, click, drop, text, until, choose, expectMetrics } = await open();
  const target = "clustering, pagerank";
  await click("#settings");
  await choose("#options >>> [name=target]", target);
  await choose("#shown-target", "1");
  await expectMetrics((await (await lab.gnn(karate, { target })).evaluate("valid")).targets[1]);

  await page.evaluate("location.hash = 'embeddings'");
  await until("triplelab-status-line >>> div").toContain("press play");
  await drop(join(folderWith({ "facts.tsv": "a\tr\tb\nb\tr\tc\nc\tr\td\n" }), "facts.tsv"));
  await until("triplelab-status-line >>> div").toContain("facts.tsv");
  expect(await text("triplelab-gnn-status >>> div")).toContain("Friends in a club");
});

test("a set of graphs has a gallery, and folds give a mean and a spread", async () => {
  const { page, all, click, until, choose, set } = await open();
  await choose("#dataset", "drugs");
  await click("#settings");
  const chosen = { epochs: 3, split: "k-fold", folds: 4 };
  await set(chosen);
  const drugs = await lab.attributedGraph({ dataset: "drugs" });
  const model = await lab.gnn(drugs, chosen);
  const tiles = await all(".tile");
  for (const [i, { label, predicted }] of (await model.predict(await all(".tile", "title"))).entries())
    expect(tiles[i].replace(/\s+/g, " ")).toContain(`true ${label} predicted ${predicted}`);

  await click("#repeat");
  const { mean, deviation } = (await lab.gnnRuns(drugs, chosen)).test.accuracy;
  await until("[data-spread=accuracy]").toBe(`${shown(mean)} ± ${shown(deviation)}`);
  await set({ target: "isomorphism" });
  await until("[data-spread=accuracy]").toBe("–");
  await find(page, '.tile[title*=" and "]');
});

test("dropped files load as text, mistakes change nothing, and a saved network opens", async () => {
  const { page, click, drop, until, set, expectMetrics } = await open();
  const ring = Array.from({ length: 30 }, (_, i) => [1, 2].map((step) => `<b>${i},<b>${(i + step) % 30}\n`).join(""));
  const folder = folderWith({ "edges.csv": `source,target\n${ring.join("")}`, "bad.csv": "source,target\na,b\nc\n" });
  await drop(join(folder, "edges.csv"));
  await until("triplelab-gnn-status >>> div").toContain("edges.csv: 60 rows read");
  await until("triplelab-gnn-trace-card >>> h2").toContain("Inside node <b>");
  await drop(join(folder, "bad.csv"));
  await until("triplelab-gnn-status >>> [role=alert]").toMatch(/bad\.csv.*3.*Nothing was changed/);
  await set({ task: "node", learningRate: 1e30 });
  await click("#play");
  await until("triplelab-gnn-status >>> [role=alert]").toContain("learning rate is in the Loss stage");

  const model = await lab.gnn(karate, { target: "pagerank", layer: "sage" });
  await model.train({ epochs: 4 });
  writeFileSync(join(folder, "saved.safetensors"), new Uint8Array(await (await model.save()).arrayBuffer()));
  await drop(join(folder, "saved.safetensors"));
  await until("#epoch").toBe("4");
  await click("#step");
  await model.train({ epochs: 1 });
  await expectMetrics(await model.evaluate("valid"));

  await (await page.createCDPSession()).send("Browser.setDownloadBehavior", {
    behavior: "allow",
    downloadPath: folder,
  });
  await click("#save");
  await expect.poll(() => readdirSync(folder)).toContain("sage.safetensors");
  expect(await (await lab.loadGnn(readFileSync(join(folder, "sage.safetensors")))).weights()).toEqual(
    await model.weights(),
  );
  await set({ layer: "gin" });
  await until("#epoch").toBe("0");
});

test.each([
  ["karate", 1440, "light"],
  ["drugs", 360, "dark"],
])("%s at %i px in %s does not overflow, and axe finds no fault", async (dataset, width, scheme) => {
  const { page, click, choose, settled, accessibilityFaults } = await open({ width });
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  await choose("#dataset", dataset);
  await click("#leak");
  await settled();
  await click("#settings");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  expect(await page.evaluate("new Set([...document.querySelectorAll('nav a')].map((a) => a.offsetTop)).size")).toBe(1);
  expect(await accessibilityFaults()).toEqual([]);
});

test("the embeddings' settings offer the R-GCN encoder, and drop its options with it", async () => {
  const { page, click, until, type } = await openPage(browser, `${server.url}/course/#embeddings`);
  await click("#settings");
  await (await find(page, "[name=encoder]")).select("rgcn");
  await type("[name=bases]", "3\n");
  await until("[role=status]").toContain("press play");
  await click("#step");
  await until("#steps").toBe("1");
  await (await find(page, "[name=encoder]")).select("lookup");
  await until("#steps").toBe("0");
  expect(await page.$(">>> [name=bases], [role=alert]")).toBeNull();
});
