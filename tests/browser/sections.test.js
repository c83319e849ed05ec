// The playground's rules, patterns and expressiveness, on the unthreaded build under a sub-path.
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { root } from "../../bindings/toolchain/system.js";
import { find, launch } from "../support/browser.js";
import { labForFile } from "../support/lab.js";
import { openPage } from "../support/page.js";
import { serve } from "../support/server.js";

const lab = await labForFile();
const browsers = { chromium: await launch("chromium"), firefox: await launch("firefox") };
const server = await serve({ "/course/": join(root, "web/dist") });
afterAll(() => Promise.all([server.close(), ...Object.values(browsers).map((browser) => browser.close())]));

const ready = { embeddings: ".node", rules: "#answer-count", patterns: "#verdict", expressiveness: "#separation" };
const open = (section, { browser = "chromium", width } = {}) =>
  openPage(browsers[browser], `${server.url}/course/#${section}`, { width, ready: ready[section] });

test("the second file of the engine loads with a typed score, and not before", async () => {
  const { page, click, until, type } = await open("embeddings");
  const extras = () => server.requests.filter((path) => path.includes("extras"));
  await click("#step");
  await until("#steps").toBe("1");
  expect(extras()).toEqual([]);

  await (await find(page, "#model")).select("custom");
  await type("#score", "sum(h * r * x)\n");
  await until("[role=alert]").toContain('column 13: there is no "x"');
  expect(await (await find(page, "#score")).evaluate((input) => input.value)).toBe("sum(h * r * x)");
  await type("#score", "sum(h * r * t)\n");
  await until(".formula").toBe("sum(h * r * t)");
  await click("#step");
  await until("#steps").toBe("1");
  expect(extras()).toHaveLength(1);
});

test.each(["chromium", "firefox"])("rules in %s: proofs, contradictions and mistakes", async (browser) => {
  const { click, until, text, type } = await open("rules", { browser });
  expect(await text("#closure-counts")).toBe("4 derived facts and 0 contradictions.");
  await click("triplelab-closure-card >>> li:last-child summary");
  await until(".proof").toMatch(/parentOf\(ann, bob\) stated ?parentOf\(bob, cat\) stated/);

  await type("textarea", 'p("<b>", bob), p(bob, bob)\np(x, y) => not p(y, x)');
  await until("#closure-counts").toBe("0 derived facts and 1 contradiction.");
  await type("triplelab-query-card >>> input", "p(x, bob)");
  await until("triplelab-query-card >>> li").toContain("x = <b>");
  await type("textarea", "p(ann, bob)\np(x, y) => p(y, z)");
  await until("[role=alert]").toContain("Line 2, column 17");
  expect(await text("#closure-counts")).toBe("0 derived facts and 1 contradiction.");
});

test("the table shows the engine's verdicts, and a cell opens to its facts", async () => {
  const { page, click, until, text } = await open("patterns");
  await (await find(page, "#seeds")).select("1");
  await until("#status").toContain("of 35 cells. Pick");
  const { cells } = await lab.patterns({ models: ["complex"], seeds: 1 });
  for (const { pattern, verdict, agrees } of cells) {
    const shown = (await text(`[data-cell="complex ${pattern}"]`)).toLowerCase();
    expect([shown.startsWith(verdict), shown.includes("disagrees")]).toEqual([true, agrees === false]);
  }
  expect(cells.some(({ agrees }) => agrees === false)).toBe(true);

  await click('[data-cell="rotate inversion"]');
  const { nearness, probes } = await lab.patternTrial({ model: "rotate", pattern: "inversion" });
  await until("triplelab-nearness-plot >>> strong").toBe(`${nearness.gap.toFixed(1)}° off`);
  expect(await text("triplelab-score-strips >>> details:nth-of-type(2) li")).toContain(
    `childOf(${probes[0].head}, ${probes[0].tail})`,
  );
  await until("#witness").toContain("0 counterexamples");
});

test("a student's rules and score go from the editor into the table", async () => {
  const { page, click, until, type } = await open("rules");
  await type("textarea", "likes(ann, bob)\nlikes(x, y) => likes(y, x)");
  await until("#closure-counts").toContain("1 derived fact ");
  await click("#try");
  await until("thead").toContain("likes(x,y) ⇒ likes(y,x)");
  await type("triplelab-patterns-page >>> #score", "sum(h * r * t)\n");
  await until('[data-cell="custom symmetry"]').toContain("Assumed");

  await until("#run").toBe("Run");
  await type("#rules", "likes(ann, bob)\nlikes(x, y) => likes(y, x)");
  await click("#run");
  await until("triplelab-patterns-page >>> [role=alert]").toContain("needs at least 4 instances");
  await find(page, '[data-cell="custom symmetry"]');
});

test("marks refit the models, and dragging changes scores and rules", async () => {
  const { page, click, until, text } = await open("expressiveness");
  expect(await text("#fits")).toMatch(/^TransE ?\d wrong ?RotatE ?separated/);
  for (const entity of ["rock", "scissors", "paper"]) await click(`[aria-label="beats(${entity}, ${entity}): false"]`);
  await until("[role=alert]").toBe("Mark at least one fact true and one false.");

  const firstRule = "triplelab-sandbox >>> .tag";
  expect(await text(firstRule)).toBe("fails");
  const tip = await find(page, '[data-handle="relation r"]');
  await tip.scrollIntoView();
  const from = await (await tip.$("circle")).boundingBox();
  const to = await (await find(page, '[data-handle="ann"] circle')).boundingBox();
  await page.mouse.move(from.x + from.width * 0.8, from.y + from.height * 0.7);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 4 });
  await page.mouse.up();
  await until(firstRule).toBe("holds");
  await until('triplelab-sandbox >>> [aria-label^="r(ann, ann)"]').toContain("✓");
  await tip.evaluate((handle) => handle.focus());
  for (let i = 0; i < 8; i++) await page.keyboard.press("ArrowUp");
  await until('triplelab-sandbox >>> [aria-label^="r(ann, ann)"]').toMatch(/^−0\.[78]/);
});

test.each([
  ["rules", 1440, "light"],
  ["rules", 360, "dark"],
  ["patterns", 1440, "dark"],
  ["patterns", 360, "light"],
  ["expressiveness", 1440, "light"],
  ["expressiveness", 360, "dark"],
])("%s at %i px in %s does not overflow, and axe finds no fault", async (section, width, scheme) => {
  const { page, click, accessibilityFaults } = await open(section, { width });
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  if (section === "patterns") await click("#run");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  expect(await accessibilityFaults()).toEqual([]);
});
