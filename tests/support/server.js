import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const blankPage = '<!doctype html><title>Blank</title><link rel="icon" href="data:,">';

/**
 * A static server on this machine. `folders` maps path prefixes to folders, and /blank is an empty page.
 * `replace` may answer a path with other content.
 */
export async function serve(folders, { isolated = false, headers = {}, replace = () => undefined } = {}) {
  async function contentOf(path) {
    if (path === "/blank") return { body: blankPage, type: "text/html" };
    const [prefix, folder] = Object.entries(folders).find(([start]) => path.startsWith(start));
    const file = join(folder, path.slice(prefix.length), path.endsWith("/") ? "index.html" : "");
    return { body: await readFile(file), type: types[extname(file)] };
  }

  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    requests.push(path);
    try {
      const { body, type = "text/plain" } = replace(path) ?? (await contentOf(path));
      response.writeHead(200, { "Content-Type": type, ...(isolated && isolation), ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
