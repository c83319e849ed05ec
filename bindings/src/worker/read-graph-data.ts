import type { GraphData } from "../graph-data.js";
import type { GraphDataRequest } from "../protocol.js";
import type { LoadReport } from "../results.js";
import type { Context } from "./context.js";
import { entriesOf } from "./load-graph.js";

export async function readGraphData(
  context: Context,
  request: GraphDataRequest,
): Promise<{ data: GraphData; report: LoadReport }> {
  return (await context.reader("graphs")).readGraph(context, request, await entriesOf(context, request.files ?? []));
}
