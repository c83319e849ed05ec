// The saved model's format, which docs/saving.md describes. The core lists and checks its own state.
import { invalidData, TriplelabError } from "../errors.js";
import type { Annotations, GraphDescription, ModelDescription } from "../protocol.js";
import type { Context } from "./context.js";
import { GraphBuilder } from "./graph-builder.js";
import { openSafetensors, type Tensor, writeSafetensors } from "./safetensors.js";

const format = "triplelab.embedding";
const version = 2;
// Version 1 differs only in having no rules, and no options for typed scores or sampled closed worlds.
const readableVersions = ["1", "2"];
const maxFileBytes = 2_000_000_000;

interface Labels extends Annotations {
  entities: readonly string[];
  relations: readonly string[];
}

function asTensor({ entities, relations, names, candidates, rules }: Labels): Tensor {
  const [entityNames, relationNames] = [[...names.entities], [...names.relations]];
  const bytes = new TextEncoder().encode(
    JSON.stringify({ entities, relations, entityNames, relationNames, candidates, rules }),
  );
  return { dtype: "U8", shape: [bytes.length], bytes };
}

function objectIn(json: string | undefined, what: string) {
  try {
    return Object(JSON.parse(json ?? ""));
  } catch {
    return invalidData(`The saved model is damaged: its ${what} cannot be read.`);
  }
}

function labelsIn(tensor: Tensor | undefined): Labels {
  const {
    entities,
    relations,
    entityNames,
    relationNames,
    candidates,
    rules = [],
  } = objectIn(new TextDecoder().decode(tensor?.bytes), "labels");
  const areTexts = (list: unknown) => Array.isArray(list) && list.every((one) => typeof one === "string");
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

export async function saveModel(
  { engine, turns }: Context,
  request: { model: number; options: object; labels: Labels },
) {
  const [tensors, numbers] = [new Map<string, Tensor>(), new Map<string, number | null>()];
  await engine.run("writeModel", { model: request.model, tensors, numbers }, turns);
  tensors.set("labels", asTensor(request.labels));
  const [options, training] = [request.options, Object.fromEntries(numbers)].map((value) => JSON.stringify(value));
  return writeSafetensors({ format, version: String(version), options, training }, tensors);
}

export async function loadModel(context: Context, { file, changes }: { file: Blob; changes: object }) {
  const { metadata, readTensors } = await openSafetensors(file);
  if (metadata.format !== format)
    invalidData("This safetensors file was not saved by triplelab, so it holds no model to open.");
  if (!readableVersions.includes(String(metadata.version))) {
    invalidData(
      `This model was saved in format version ${metadata.version}, but this triplelab reads only up to version ${version}. Update triplelab.`,
    );
  }
  if (file.size > maxFileBytes) {
    throw new TriplelabError(
      "too-large",
      `The file is ${Math.ceil(file.size / 1e6)} MB; the limit for a saved model is ${maxFileBytes / 1e6} MB.`,
    );
  }
  const tensors = await readTensors();
  const archive = { tensors, numbers: new Map(Object.entries(objectIn(metadata.training, "training state"))) };
  const options = { ...objectIn(metadata.options, "options"), ...changes };
  const labels = labelsIn(tensors.get("labels"));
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
