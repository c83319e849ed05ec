import type { Engine, Turns } from "./engine.js";

interface Readers {
  archives: typeof import("../readers/lazy/archives.js");
  json: typeof import("../readers/lazy/json.js");
  rdf: typeof import("../readers/lazy/rdf.js");
  tables: typeof import("../readers/lazy/tables.js");
}

/** What a procedure of the worker works with. */
export interface Context {
  engine: Engine;
  turns: Turns;
  reader<Name extends keyof Readers>(name: Name): Promise<Readers[Name]>;
}
