import { defineConfig } from "vitest/config";

// The tests run the built package, as Node would load it.
const project = (name, testTimeout) => ({
  test: {
    name,
    include: [`tests/${name}/*.test.js`],
    testTimeout,
    hookTimeout: testTimeout,
    server: { deps: { external: [/\/dist\//] } },
  },
});

export default defineConfig({
  test: { projects: [project("library", 60_000), project("browser", 180_000), project("slow", 1_800_000)] },
});
