import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { noticesFor } from "../bindings/toolchain/notices.js";

// With these the page may share memory, and the engine gets threads.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** Serves <set>/<file> from a folder of catalogue files, and nothing else of it. */
function localData(folder: string): Plugin {
  return {
    name: "local-data",
    apply: "serve",
    config: () => ({ define: { "import.meta.env.DATA_URL": '"/data"' } }),
    configureServer(server) {
      server.middlewares.use("/data", (request, response) => {
        const path = request.url?.match(/^\/[\w-]+\/([\w-]+\.(txt|json|list|csv)|ind(\.\w+)+)$/)?.[0];
        if (path && existsSync(join(folder, path))) createReadStream(join(folder, path)).pipe(response);
        else response.writeHead(404).end();
      });
    },
  };
}

const notices: Plugin = {
  name: "notices",
  configureServer(server) {
    server.middlewares.use("/NOTICES.txt", (_, response) => {
      response.setHeader("Content-Type", "text/plain; charset=utf-8");
      response.end(siteNotices(server.environments.client.moduleGraph.idToModuleMap.keys()));
    });
  },
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "NOTICES.txt", source: siteNotices(this.getModuleIds()) });
  },
};

// The library arrives already bundled, which hides the packages inside it.
function siteNotices(moduleIds: Iterable<string>): string {
  const used = [...moduleIds].filter((id) => !id.includes("node_modules/."));
  const inside = [
    "comlink",
    "papaparse",
    "@zip.js/zip.js",
    "nanotar",
    "n3",
    "jsonc-parser",
    "openchemlib",
    "pickleparser",
  ];
  return noticesFor([...used, ...inside.map((name) => `node_modules/${name}`)]);
}

export default defineConfig({
  base: "./",
  plugins: [notices, process.env.TRIPLELAB_DATA ? localData(process.env.TRIPLELAB_DATA) : undefined],
  server: { headers },
  preview: { headers },
});
