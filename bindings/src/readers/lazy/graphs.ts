// Reads an attributed graph in any format. Pickles and SMILES have bundles of their own, which load on demand.
import { invalidOption } from "../../errors.js";
import type { GraphData } from "../../graph-data.js";
import type { GraphDataRequest } from "../../protocol.js";
import type { Context } from "../../worker/context.js";
import { chooseGraphFiles } from "../graphs/file-kinds.js";
import { countedOrigin, readJsonValue, readMoleculeItems } from "../graphs/json-graph.js";
import type { Reading } from "../graphs/reading.js";
import { readTableFiles } from "../graphs/table-files.js";
import { readTu } from "../graphs/tu.js";
import type { Entry } from "../text.js";

async function read({ json, molecules }: GraphDataRequest, entries: Entry[], reading: Reading): Promise<GraphData> {
  if (molecules !== undefined) {
    if (!Array.isArray(molecules)) invalidOption("Expected a list as the molecules.");
    return readMoleculeItems(molecules, countedOrigin(reading, "", "Molecule"));
  }
  if (json !== undefined) {
    if (typeof json !== "object") invalidOption("Expected an object as the json. Give a string as the text.");
    return readJsonValue(json, (_, what) => countedOrigin(reading, "", what));
  }
  const files = chooseGraphFiles(entries);
  reading.report.notes.push(...files.notes);
  if (files.kind === "planetoid") return (await reading.reader("planetoid")).readPlanetoid(files.byRole, reading);
  return files.kind === "tu" ? readTu(files.byRole, reading) : readTableFiles(files, reading);
}

export async function readGraph({ turns, reader }: Context, request: GraphDataRequest, entries: Entry[]) {
  const { directed, skipBadRows = false } = request;
  if (directed !== undefined && typeof directed !== "boolean") invalidOption("Expected true or false as directed.");
  const report = { rowsRead: 0, rowsRepeated: 0, notes: [] as string[] };
  const data = await read(request, entries, { report, skipBadRows, reader, pause: () => turns.next() });
  data.directed = directed ?? data.directed;
  // What the data does not have is left out, rather than undefined.
  return {
    data: Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined)) as GraphData,
    report,
  };
}
