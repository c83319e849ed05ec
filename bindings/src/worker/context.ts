import type { Engine, Turns } from "./engine.js";

interface Readers {
  archives: typeof import("../readers/lazy/archives.js");
  graphs: typeof import("../readers/lazy/graphs.js");
  json: typeof import("../readers/lazy/json.js");
  planetoid: typeof import("../readers/lazy/planetoid.js");
  rdf: typeof import("../readers/lazy/rdf.js");
  smiles: typeof import("../readers/lazy/smiles.js");
  tables: typeof import("../readers/lazy/tables.js");
}

/** What a procedure of the worker works with. */
export interface Context {
  engine: Engine;
  turns: Turns;
  reader<Name extends keyof Readers>(name: Name): Promise<Readers[Name]>;
}
