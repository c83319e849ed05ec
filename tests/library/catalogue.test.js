import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { catalogue, createLab } from "triplelab";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectFailure, folderWith, standInForWn18 } from "../support/lab.js";
import { serve } from "../support/server.js";

/** A lab that downloads from a server with these files, and has an empty cache. */
async function mirrored(files, options) {
  const home = folderWith();
  vi.stubEnv("TRIPLELAB_DATA", "").stubEnv("XDG_CACHE_HOME", home);
  const folder = folderWith(files);
  const server = await serve({ "/": folder });
  const lab = await createLab({ dataUrl: server.url, ...options });
  onTestFinished(() => [server.close(), lab.dispose(), vi.unstubAllEnvs()]);
  const cached = () => readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return { lab, server, folder, cached };
}

test("every download can be checked", () => {
  const downloaded = catalogue.filter(({ files }) => files.length > 0);
  expect(downloaded.map(({ name }) => name)).toEqual(expect.arrayContaining(["fb15k", "wn18", "yago3-10", "codex-s"]));
  for (const { name, files, counts } of downloaded) {
    expect(counts !== undefined || files.every(({ sha256 }) => sha256?.length === 64), name).toBe(true);
  }
});

test("a download shows its progress, and is there next time without a connection", async () => {
  const files = standInForWn18();
  const { lab, server } = await mirrored(files);
  const seen = [];
  const graph = await lab.knowledgeGraph({ dataset: "WN18", onProgress: ({ loaded }) => seen.push(loaded) });
  expect(seen.length).toBeGreaterThan(3);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBe(Object.values(files).join("").length);

  server.close();
  expect((await lab.knowledgeGraph({ dataset: "wn18" })).counts).toEqual(graph.counts);
  await expectFailure(lab.knowledgeGraph({ dataset: "fb15k" }), "download", "offline");
});

test("a download of another size is refused and not kept", async () => {
  const files = standInForWn18();
  const { lab, folder, cached } = await mirrored(files);
  writeFileSync(join(folder, "wn18/test.txt"), files["wn18/test.txt"].replace(/.*\n/, ""));
  await expectFailure(lab.knowledgeGraph({ dataset: "wn18" }), "download", "it has 4999 test facts, not 5000");
  expect(cached()).toEqual([]);
});

test("nothing is kept when the cache is off", async () => {
  const { lab, cached } = await mirrored(standInForWn18(), { cache: false });
  await lab.knowledgeGraph({ dataset: "wn18" });
  expect(cached()).toEqual([]);
});

test("checksums are checked, and a failure names the address", async () => {
  const parts = ["train", "valid", "test"].map((part) => [`umls/${part}.txt`, "a\tr\tb"]);
  const { lab, server, cached } = await mirrored({ ...Object.fromEntries(parts), "my.csv": "a,r,b\nb,r,c" });
  await expectFailure(lab.knowledgeGraph({ dataset: "umls" }), "download", "checksum differs");
  await expectFailure(lab.knowledgeGraph({ dataset: "nations" }), "download", `${server.url}/nations/`);
  await expectFailure(lab.knowledgeGraph({ url: `${server.url}/blank` }), "download", "a web page");
  expect((await lab.knowledgeGraph({ url: `${server.url}/my.csv?v=1` })).entities).toEqual(["a", "b", "c"]);
  expect(cached()).toEqual([]);
});
