// A saved embedding.
import { invalidData } from "../errors.js";
import type { Annotations, GraphDescription, ModelDescription } from "../protocol.js";
import type { Context } from "./context.js";
import { GraphBuilder } from "./graph-builder.js";
import { areTexts, readSaved, writeSaved } from "./saved-file.js";

interface Labels extends Annotations {
  entities: readonly string[];
  relations: readonly string[];
}

function labelsIn(stored: object): Labels {
  const { entities, relations, entityNames, relationNames, candidates, rules = [] } = Object(stored);
  const arePairs = (list: unknown) => Array.isArray(list) && list.every((pair) => areTexts(pair) && pair.length === 2);
  if (![entities, relations, candidates, rules].every(areTexts) || ![entityNames, relationNames].every(arePairs)) {
    invalidData("The saved model is damaged: its labels are not all text.");
  }
  return {
    entities,
    relations,
    candidates,
    rules,
    names: { entities: new Map(entityNames), relations: new Map(relationNames) },
  };
}

export function saveModel(context: Context, request: { model: number; options: object; labels: Labels }) {
  const { entities, relations, names, candidates, rules } = request.labels;
  const [entityNames, relationNames] = [[...names.entities], [...names.relations]];
  const labels = { entities, relations, entityNames, relationNames, candidates, rules };
  return writeSaved(context, "embedding", "writeModel", { ...request, labels });
}

export async function loadModel(context: Context, { file, changes }: { file: Blob; changes: object }) {
  const { archive, ...saved } = await readSaved(file, "embedding");
  const options = { ...saved.options, ...changes };
  const labels = labelsIn(saved.labels);
  const graph: GraphDescription = await GraphBuilder.build(context, {}, (builder) => {
    builder.annotate(labels);
    return builder.run("addSavedFacts", { ...archive, entities: labels.entities, relations: labels.relations });
  });
  try {
    const request = { ...archive, graph: graph.handle, options };
    return { graph, model: await context.engine.run<ModelDescription<object>>("readModel", request, context.turns) };
  } catch (error) {
    context.engine.release(graph.handle);
    throw error;
  }
}
