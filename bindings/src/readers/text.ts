import { isTriplelabError, TriplelabError } from "../errors.js";

/** A file, or one inside an archive. */
export interface Entry {
  name: string;
  read(): Promise<Blob | string>;
}

/** Puts the file's name before the message of any error about it. */
export async function inFile<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw name && isTriplelabError(error) ? new TriplelabError(error.code, `${name}: ${error.message}`) : error;
  }
}

export const maxFileBytes = 256_000_000;

export function requireReadableSize(bytes: number): void {
  if (bytes <= maxFileBytes) return;
  const megabytes = Math.ceil(bytes / 1e6);
  throw new TriplelabError("too-large", `The file is ${megabytes} MB; the limit is ${maxFileBytes / 1e6} MB.`);
}

function notText(): TriplelabError {
  return new TriplelabError("invalid-data", "This is not UTF-8 text. Save the file as UTF-8, and try again.");
}

function decode(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notText();
  }
}

export async function textOf(content: Blob | string): Promise<string> {
  requireReadableSize(typeof content === "string" ? content.length : content.size);
  if (typeof content !== "string" && (await packingOf(content))) {
    throw new TriplelabError("invalid-data", "This is an archive inside an archive. Unpack the outer one first.");
  }
  if (typeof content !== "string" && (await content.slice(4, 9).text()) === "\0\0\0\0{") {
    throw new TriplelabError("invalid-data", "This is a saved model, not a file of facts.");
  }
  const text = typeof content === "string" ? content.replace(/^\uFEFF/, "") : decode(await content.arrayBuffer());
  if (text.includes("\0") || !text.isWellFormed()) throw notText();
  return text;
}

/** The kind of archive, by its first bytes. */
export async function packingOf(content: Blob): Promise<"gzip" | "zip" | "tar" | undefined> {
  const start = String.fromCharCode(...new Uint8Array(await content.slice(0, 263).arrayBuffer()));
  if (start.startsWith("\x1f\x8b")) return "gzip";
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) return "zip";
  return start.includes("\0") && start.startsWith("ustar", 257) ? "tar" : undefined;
}
