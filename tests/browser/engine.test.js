import { createLab } from "triplelab";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { root } from "../../bindings/toolchain/system.js";
import { launch, openUndriven } from "../support/browser.js";
import { fingerprints } from "../support/fingerprint.js";
import { standInForWn18 } from "../support/lab.js";
import { serve } from "../support/server.js";

const { hashes } = await fingerprints(createLab, 1);
const engineFor = (threads) => ({ build: threads === 1 ? "simd" : "threads", threads });

test.each([2, 4])("Node gives the same bits on %i threads as on one", async (threads) => {
  expect(new Set(hashes).size).toBe(hashes.length);
  expect(await fingerprints(createLab, threads)).toEqual({ engine: engineFor(threads), hashes });
});

// Code goes to the page as text, since Vitest would rewrite the imports in a function.
const withLibrary = (code, library = "") => `import("${library}/dist/index.js").then(async ({ createLab }) => ${code})`;

/** The page sends its result back in an address. */
async function runUndriven(code, replace = () => undefined) {
  const script = `fetch("/result/" + encodeURIComponent(JSON.stringify(await ${withLibrary(code)}.catch(String))))`;
  const page = { type: "text/html", body: `<script type="module">${script}</script>` };
  const server = await serve(
    { "/": root },
    { isolated: true, replace: (path) => (path === "/run" ? page : replace(path)) },
  );
  onTestFinished(server.close);
  onTestFinished(await openUndriven(`${server.url}/run`));
  const sent = await vi.waitUntil(() => server.requests.find((path) => path.startsWith("/result/")), 60_000);
  return JSON.parse(decodeURIComponent(sent.slice("/result/".length)));
}

describe.each(["chromium", "firefox"])("%s", (name) => {
  let browser;
  beforeAll(async () => {
    browser = await launch(name);
  });
  afterAll(() => browser.close());

  async function site(options) {
    const server = await serve({ "/": root }, options);
    onTestFinished(server.close);
    return server.url;
  }

  async function runIn(url, code, library = url) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(`${url}/blank`);
    return page.evaluate(withLibrary(code, library));
  }

  const runIsolated = async (code, replace) =>
    name === "firefox" ? runUndriven(code, replace) : runIn(await site({ isolated: true, replace }), code);

  const fingerprintsOn = (threads) =>
    `(await import("/tests/support/fingerprint.js")).fingerprints(createLab, ${threads})`;

  test.each([1, 2])(
    "on %i threads, trains and saves without the engine's second file, and says what needs it",
    async (threads) => {
      let offline = true;
      const replace = (path) => {
        offline &&= path !== "/online";
        return path === "/online" || (offline && path.includes("extras")) ? { body: "no engine" } : undefined;
      };
      const code = `{
      const lab = await createLab({ threads: ${threads} });
      const graph = await lab.knowledgeGraph({ dataset: "family" });
      for (const name of ["transe", "rotate", "distmult", "complex"]) {
        const model = await lab.embedding(graph, { model: name, epochs: 2 });
        await model.train();
        await Promise.all([model.evaluate(), model.project(), model.predict({ head: "Ada", relation: "parentOf" }), graph.audit()]);
        (await lab.loadModel(await model.save())).dispose();
      }
      const failure = await graph.mine().catch((error) => error.code);
      await fetch("/online");
      return [failure, (await graph.mine()).found.inversion];
    }`;
      expect(await runIsolated(code, replace)).toEqual(["download", 1]);
    },
  );

  test.each([1, 2, 4])("gives Node's bits on %i threads", async (threads) => {
    expect(await runIsolated(fingerprintsOn(threads))).toEqual({
      engine: engineFor(threads),
      hashes,
    });
  });

  test("works unthreaded when the threaded build cannot start", async () => {
    const replace = (path) => (path.endsWith("threads.wasm") ? { body: "\0asm" } : undefined);
    expect(await runIsolated(fingerprintsOn(2), replace)).toEqual({ engine: engineFor(1), hashes });
  });

  test.each([
    ["without isolation headers", {}],
    [
      "under a strict content security policy",
      { headers: { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" } },
    ],
  ])("works unthreaded %s", async (_, options) => {
    expect(await runIn(await site(options), fingerprintsOn(2))).toEqual({ engine: engineFor(1), hashes });
  });

  test("starts from another origin", async () => {
    const library = await site({ headers: { "Access-Control-Allow-Origin": "*" } });
    expect(
      await runIn(
        await site(),
        '(await (await createLab()).knowledgeGraph({ text: "a r b" })).entities.length',
        library,
      ),
    ).toBe(2);
  });

  test("keeps a download in Cache Storage, and works where that is blocked", async () => {
    const files = standInForWn18();
    const server = await serve(
      { "/": root },
      { replace: (path) => files[path.slice(1)] && { body: files[path.slice(1)] } },
    );
    onTestFinished(server.close);
    const load = `(await (await createLab({ dataUrl: "/" })).knowledgeGraph({ dataset: "wn18" })).counts.test`;
    const block = 'Object.defineProperty(self, "caches", { get() { throw new Error("blocked"); } })';
    expect(await runIn(server.url, `[${load}, ${load}, (${block}, ${load})]`)).toEqual([5000, 5000, 5000]);
    expect(server.requests.filter((path) => path === "/wn18/train.txt")).toHaveLength(2);
  });

  test("says so when HTML arrives in place of the engine", async () => {
    const url = await site({ replace: (path) => (path.endsWith(".wasm") ? { body: "<!doctype html>" } : undefined) });
    expect(await runIn(url, "createLab().catch((error) => error.message)")).toContain("may have sent an HTML page");
  });
});
