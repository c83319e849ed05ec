// Promises that the project makes about itself.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { optionSpecs } from "triplelab";
import { expect, test } from "vitest";
import { root } from "../../bindings/toolchain/system.js";
import { node } from "../support/cli.js";

const read = (path) => readFileSync(join(root, path), "utf8");

test("a folder of the core includes only the folders before it", () => {
  const order = ["base", "kernels", "graph", "logic", "learning", "metrics", "embedding", "gnn", "analysis"];
  const files = readdirSync(join(root, "core"), { recursive: true }).filter((file) => /\.(h|cpp)$/.test(file));
  expect(new Set(files.map((file) => file.split("/")[0]))).toEqual(new Set(order));
  for (const file of files) {
    const allowed = order.slice(0, order.indexOf(file.split("/")[0]) + 1);
    for (const [, folder] of read(`core/${file}`).matchAll(/#include "(\w+)\//g))
      expect(allowed, file).toContain(folder);
  }
});

test.each(["simd", "threads"])("the first file of the %s engine and the API fit in 250 KB compressed", (build) => {
  const imported = read("dist/index.js").match(/(?<=from ?"\.\/)[^"]+/g);
  const files = ["index.js", ...new Set(imported), "worker.js", `engine/${build}.js`, `engine/${build}.wasm`];
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(root, "dist", file))).length, 0);
  expect(bytes).toBeLessThan(250_000);
});

test.each(["dist", "web/dist"])("%s carries the licences of what is in it", (folder) => {
  const notices = read(`${folder}/NOTICES.txt`);
  const inside = [
    "Eigen",
    "xsimd",
    "musl",
    "comlink",
    "papaparse",
    "zip.js",
    "n3 ",
    "nanotar",
    "jsonc-parser",
    "openchemlib",
    "pickleparser",
    "WordNet 3.1",
    "Open Database License",
  ];
  for (const name of [
    ...inside,
    ...(folder === "dist" ? ["commander"] : ["lit-html", "@lit/task", "uplot", "Open Font License"]),
  ]) {
    expect(notices.includes(name), name).toBe(true);
  }
});

// After changing an option, run: npm test -- --update
test("the options page shows the core's tables", async () => {
  const row = ({ name, type, choices, min, max, default: fallback, help, needs }) => {
    const values = choices?.join(", ") ?? { flag: "true, false", text: "a text" }[type] ?? `${min} to ${max}`;
    const condition = needs ? ` Only when \`${needs.option}\` is ${needs.values.join(" or ")}.` : "";
    return `| \`${name}\` | ${values} | ${type === "text" ? `\`${fallback}\`` : (fallback ?? "adapts")} | ${help}${condition} |\n`;
  };
  const page = read("docs/options.md").replace(
    /(<!-- (\w+) -->\n)(?:\|.*\n)*/g,
    (_, marker, table) =>
      `${marker}| Option | Values | Default | Meaning |\n|---|---|---|---|\n${optionSpecs[table].map(row).join("")}`,
  );
  expect(page).toContain("| `ties` |");
  await expect(page).toMatchFileSnapshot(join(root, "docs/options.md"));
});

test.each(["README.md", "docs/api.md", "docs/rules.md", "docs/patterns.md", "docs/gnn.md"])(
  "the examples in %s run",
  async (page) => {
    const program = [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code).join("\n");
    expect(await node(["--input-type=module", "--eval", program])).toMatchObject({
      status: 0,
      stderr: "",
      stdout: expect.stringMatching(/\d/),
    });
  },
);
