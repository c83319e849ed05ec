import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { catalogue, createLab } from "triplelab";
import { afterAll, expect, onTestFinished } from "vitest";

/** A lab that lasts for the test file. */
export async function labForFile(options) {
  const lab = await createLab(options);
  afterAll(() => lab.dispose());
  return lab;
}

export function expectFailure(promise, code, fragment = "") {
  return expect(promise).rejects.toMatchObject({ code, message: expect.stringContaining(fragment) });
}

/** A folder with these files, which lasts for the test. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "triplelab-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

export const rowsOf = async (graph, part) => (await graph.facts(part)).map(Object.values);

export const unsplit = { split: { valid: 0, test: 0 } };

/** Distinct facts with some structure, for any size. */
export function generatedFacts(entities, count) {
  return Array.from({ length: count }, (_, i) => {
    const [head, relation] = [i % entities, Math.floor(i / entities)];
    return [`e${head}`, `r${relation % 37}`, `e${(head * 7 + relation * relation + 1) % entities}`];
  });
}

/** Made-up facts of exactly the published size. */
export function standInForWn18() {
  const { entities, relations, train, valid, test: held } = catalogue.find(({ name }) => name === "wn18").counts;
  const lines = generatedFacts(entities, train + valid + held).map(
    ([head, , tail], i) => `${head}\tr${i % relations}\t${tail}\n`,
  );
  const parts = { train: lines.slice(0, train), valid: lines.slice(train, -held), test: lines.slice(-held) };
  return Object.fromEntries(Object.entries(parts).map(([part, rows]) => [`wn18/${part}.txt`, rows.join("")]));
}
