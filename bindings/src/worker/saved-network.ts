// A saved network. Its split is drawn again from the graph and the task's options.
import type { SavedNetwork } from "../gnn/network.js";
import type { GraphData } from "../graph-data.js";
import type { Context } from "./context.js";
import { openGraphData } from "./read-graph-data.js";
import type { Tensor } from "./safetensors.js";
import { readSaved, writeSaved } from "./saved-file.js";

type Numbers = Int32Array | Float32Array;

/** Visits each place in a graph that holds numbers, with the name and the type of its tensor. */
function forEachArray(
  data: GraphData,
  visit: (holder: Record<string, Numbers | undefined>, key: string, name: string, dtype: string) => void,
) {
  const at = (holder: object | undefined, prefix: string, ...keys: string[]) => {
    for (const key of holder ? keys : [])
      visit(Object(holder), key, `graph.${prefix}${key}`, key === "values" ? "F32" : "I32");
  };
  at(data, "", "sources", "targets");
  at(data.graphs, "", "sizes");
  at(data.features, "features.", "starts", "columns", "values");
  if (Array.isArray(data.columns))
    for (const [i, column] of data.columns.entries()) at(column, `columns.${i}.`, "values");
}

export function saveNetwork(
  context: Context,
  request: { model: number; options: object; task: object; data: GraphData },
) {
  const tensors = new Map<string, Tensor>();
  forEachArray(request.data, (holder, key, name, dtype) => {
    const numbers = holder[key];
    if (numbers?.length)
      tensors.set(name, { dtype, shape: [numbers.length], bytes: new Uint8Array(numbers.buffer as ArrayBuffer) });
    holder[key] = undefined;
  });
  const labels = { task: request.task, graph: request.data };
  return writeSaved(context, "gnn", "writeNetwork", { ...request, labels }, tensors);
}

export async function readSavedNetwork(context: Context, { file }: { file: Blob }): Promise<SavedNetwork> {
  const { archive, options, labels } = await readSaved(file, "gnn");
  const data: GraphData = Object(labels.graph);
  forEachArray(data, (holder, key, name, dtype) => {
    // An empty tensor is not stored. The core refuses whatever else is amiss.
    const { bytes = new Uint8Array(), dtype: stored = dtype } = archive.tensors.get(name) ?? {};
    holder[key] = stored === dtype ? new (dtype === "F32" ? Float32Array : Int32Array)(bytes.buffer) : undefined;
    archive.tensors.delete(name);
  });
  return { graph: await openGraphData(context, { data }), task: Object(labels.task), options, archive };
}
