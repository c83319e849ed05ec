import { TriplelabError } from "../errors.js";
import type { GraphDescription, GraphRequest } from "../protocol.js";
import { readFactRows } from "../readers/fact-rows.js";
import { noteLookAlikes } from "../readers/look-alikes.js";
import { assignParts } from "../readers/parts.js";
import { readTable } from "../readers/table.js";
import { isFactText, textOf } from "../readers/text.js";
import type { Part } from "../results.js";
import type { Engine, Turns } from "./engine.js";

/** Feeds a request's files and rows to the core's graph builder. Nothing outlives a failure. */
export async function loadGraph(engine: Engine, request: GraphRequest, turns: Turns): Promise<GraphDescription> {
  const { files = [], rows = [], skipBadRows = false, ...settings } = request;
  const builder = await engine.run<number>("beginGraph", settings, turns);

  async function addRows(batches: Iterable<string[]>, part: Part | undefined) {
    for (const labels of batches) {
      if (labels.length === 0) continue;
      await engine.run("addRows", { builder, part, labels: new TextEncoder().encode(`${labels.join("\0")}\0`) }, turns);
      await turns.next();
    }
  }

  try {
    const { chosen, notes } = assignParts(files);
    for (const { file, part } of chosen) {
      const where = file.name ? `${file.name}: ` : "";
      try {
        const text = await textOf(file.content);
        if (isFactText(file.name, text)) {
          await engine.run("addText", { builder, part, text }, turns);
        } else {
          await addRows(readTable(text, { skipBadRows, note: (note) => notes.push(where + note) }), part);
        }
      } catch (error) {
        throw error instanceof TriplelabError ? new TriplelabError(error.code, where + error.message) : error;
      }
    }
    for (const { facts, part } of rows) await addRows(readFactRows(facts, part), part);

    const graph = await engine.run<GraphDescription>("buildGraph", { builder }, turns);
    graph.report.notes.unshift(
      ...notes,
      ...noteLookAlikes("entities", graph.entities),
      ...noteLookAlikes("relations", graph.relations),
    );
    return graph;
  } finally {
    engine.release(builder);
  }
}
