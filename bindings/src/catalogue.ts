import entries from "../../datasets/catalogue.json" with { type: "json" };
import { messageOf, TriplelabError } from "./errors.js";
import type { Host } from "./host.js";
import type { NamedContent } from "./protocol.js";

export interface Dataset {
  name: string;
  title: string;
  description: string;
  credit: string;
  licence: string;
  /** What is downloaded when the data set is asked for. Empty if it ships with the library. */
  files: { name: string; url: string; sha256: string }[];
}

/** The graphs that load by name. */
export const catalogue: readonly Dataset[] = entries;

export function datasetNamed(name: string): Dataset | undefined {
  return catalogue.find((dataset) => dataset.name.toLowerCase() === String(name).toLowerCase());
}

export async function download(url: string | URL, signal: AbortSignal | undefined): Promise<Blob> {
  try {
    const response = await fetch(url, { signal, referrerPolicy: "no-referrer" });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("a web page came, not data");
    return await response.blob();
  } catch (error) {
    signal?.throwIfAborted();
    throw new TriplelabError(
      "download",
      `Could not download ${url} (${messageOf(error)}). Check the address and your connection.`,
    );
  }
}

async function sha256(content: Blob): Promise<string> {
  if (!crypto.subtle)
    throw new TriplelabError("download", "Downloads can be verified only on https or localhost pages.");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function datasetFiles(
  name: string,
  host: Host,
  mirror: string | undefined,
  signal: AbortSignal | undefined,
): Promise<NamedContent[]> {
  const dataset = datasetNamed(name);
  if (!dataset) {
    const names = catalogue.map((known) => known.name).join(", ");
    throw new TriplelabError("invalid-option", `There is no data set "${name}". The catalogue has ${names}.`);
  }
  if (dataset.files.length === 0) {
    const { shippedTexts } = await import("../generated/shipped-data.js");
    return [{ name: dataset.name, content: shippedTexts.get(dataset.name) ?? "" }];
  }
  return Promise.all(
    dataset.files.map(async (file) => {
      const path = `${dataset.name}/${file.name}`;
      const url = mirror === undefined ? file.url : `${mirror.replace(/\/$/, "")}/${path}`;
      const content = (await host.readLocalCopy?.(path)) ?? (await download(url, signal));
      if ((await sha256(content)) !== file.sha256) {
        throw new TriplelabError("download", `${path} is not the published file: its checksum differs.`);
      }
      return { name: file.name, content };
    }),
  );
}
