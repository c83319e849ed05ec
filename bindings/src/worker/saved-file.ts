// What the saved files of embeddings and of networks share. docs/saving.md describes both.
import { invalidData, TriplelabError } from "../errors.js";
import type { Context } from "./context.js";
import { openSafetensors, type Tensor, writeSafetensors } from "./safetensors.js";

const formats = {
  embedding: { version: 3, holds: "a knowledge graph embedding", opener: "lab.loadModel, or triplelab train" },
  gnn: { version: 1, holds: "a graph neural network", opener: "lab.loadGnn, or triplelab gnn" },
};
const maxFileBytes = 2_000_000_000;

type Kind = keyof typeof formats;

export const areTexts = (list: unknown): list is string[] =>
  Array.isArray(list) && list.every((one) => typeof one === "string");

function objectIn(json: string | undefined, what: string) {
  try {
    return Object(JSON.parse(json ?? ""));
  } catch {
    return invalidData(`The saved model is damaged: its ${what} cannot be read.`);
  }
}

/** The core lists its own state in the engine call `write`. */
export async function writeSaved(
  { engine, turns }: Context,
  kind: Kind,
  write: string,
  { model, options, labels }: { model: number; options: object; labels: object },
  tensors = new Map<string, Tensor>(),
): Promise<Blob> {
  const numbers = new Map<string, number | null>();
  await engine.run(write, { model, tensors, numbers }, turns);
  const bytes = new TextEncoder().encode(JSON.stringify(labels));
  tensors.set("labels", { dtype: "U8", shape: [bytes.length], bytes });
  return writeSafetensors(
    {
      format: `triplelab.${kind}`,
      version: String(formats[kind].version),
      options: JSON.stringify(options),
      training: JSON.stringify(Object.fromEntries(numbers)),
    },
    tensors,
  );
}

/** Each earlier version differs only in lacking options and parts, which have defaults. */
export async function readSaved(file: Blob, kind: Kind) {
  const { metadata, readTensors } = await openSafetensors(file);
  const [, found] = Object.entries(formats).find(([name]) => metadata.format === `triplelab.${name}`) ?? [];
  if (!found) invalidData("This safetensors file was not saved by triplelab, so it holds no model to open.");
  if (found !== formats[kind]) invalidData(`This file holds ${found.holds}. Open it with ${found.opener}.`);
  if (!/^[1-9]\d*$/.test(String(metadata.version)) || Number(metadata.version) > found.version) {
    invalidData(
      `This model was saved in format version ${metadata.version}, but this triplelab reads only up to version ${found.version}. Update triplelab.`,
    );
  }
  if (file.size > maxFileBytes) {
    throw new TriplelabError(
      "too-large",
      `The file is ${Math.ceil(file.size / 1e6)} MB; the limit for a saved model is ${maxFileBytes / 1e6} MB.`,
    );
  }
  const tensors = await readTensors();
  return {
    archive: { tensors, numbers: new Map(Object.entries(objectIn(metadata.training, "training state"))) },
    options: objectIn(metadata.options, "options"),
    labels: objectIn(new TextDecoder().decode(tensors.get("labels")?.bytes), "labels"),
  };
}
