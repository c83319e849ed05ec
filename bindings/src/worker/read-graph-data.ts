import { invalidData } from "../errors.js";
import type { AttributedDescription } from "../gnn/attributed-graph.js";
import type { GraphData } from "../graph-data.js";
import type { GraphDataRequest } from "../protocol.js";
import type { LoadReport } from "../results.js";
import type { Context } from "./context.js";
import { entriesOf } from "./load-graph.js";
import { areTexts } from "./saved-file.js";

async function readGraphData(
  context: Context,
  request: GraphDataRequest,
): Promise<{ data: GraphData; report: LoadReport }> {
  return (await context.reader("graphs")).readGraph(context, request, await entriesOf(context, request.files ?? []));
}

/** The core has no use for display names, so they pass it by. */
export async function openGraphData({ engine, turns }: Context, request: { data: GraphData; report?: LoadReport }) {
  const { names, nodes } = Object(request.data);
  if (names !== undefined && !(areTexts(names) && names.length === nodes?.length))
    invalidData("The graph's names must be a text for each node.");
  return { ...(await engine.run<AttributedDescription>("createAttributed", request, turns)), names };
}

export async function loadAttributed(context: Context, request: GraphDataRequest) {
  return openGraphData(context, await readGraphData(context, request));
}
