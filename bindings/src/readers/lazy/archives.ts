// Zip, tar and gzip. Only the files that are read get unpacked, and never past the limit on a file's size.
import { BlobReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { parseTar } from "nanotar";
import { invalidData, isTriplelabError, messageOf, TriplelabError } from "../../errors.js";
import { type Entry, maxFileBytes, packingOf, requireReadableSize } from "../text.js";

const maxEntries = 10_000;

async function guarded<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (isTriplelabError(error)) throw error;
    return invalidData(`The archive is damaged or cut short (${messageOf(error)}).`);
  }
}

/** What an archive says of its own size may be untrue, so the bytes are counted as they come. */
function collect(fill: (sink: WritableStream<Uint8Array<ArrayBuffer>>) => Promise<unknown>): Promise<Blob> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  const write = (piece: Uint8Array<ArrayBuffer>) => {
    bytes += piece.length;
    if (bytes > maxFileBytes) {
      throw new TriplelabError(
        "too-large",
        `The file unpacks to more than ${maxFileBytes / 1e6} MB, which is the limit.`,
      );
    }
    pieces.push(piece);
  };
  return guarded(() => fill(new WritableStream({ write }))).then(() => new Blob(pieces));
}

async function withoutGzip(content: Blob): Promise<Blob> {
  if ((await packingOf(content)) !== "gzip") return content;
  return collect((sink) => content.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(sink));
}

function requireFewEntries(count: number): void {
  if (count > maxEntries)
    throw new TriplelabError("too-large", `The archive holds more than ${maxEntries} files, which is the limit.`);
}

async function zipEntries(content: Blob) {
  const entries: { name: string; read(): Promise<Blob> }[] = [];
  const reader = new ZipReader(new BlobReader(content), { useWebWorkers: false, checkSignature: true });
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    if (/^(xl\/workbook\.|content\.xml$)/.test(entry.filename))
      invalidData("This is a spreadsheet's own file. Save the sheet as CSV.");
    const read = async () => {
      if (entry.encrypted) invalidData("The file needs a password. Unpack it first.");
      requireReadableSize(entry.uncompressedSize);
      return collect((sink) => entry.getData(sink));
    };
    requireFewEntries(entries.push({ name: entry.filename, read }));
  }
  return entries;
}

async function tarEntries(content: Blob) {
  requireReadableSize(content.size);
  const end = new Uint8Array(await content.slice(-512).arrayBuffer());
  if (end.some((byte) => byte !== 0)) throw new Error("it has no end mark");
  const files = parseTar(await content.arrayBuffer()).filter(({ type }) => type === "file");
  requireFewEntries(files.length);
  return files.map(({ name, data }) => ({
    name,
    read: async () => new Blob(data ? [data as Uint8Array<ArrayBuffer>] : []),
  }));
}

const withoutEnding = (name: string) => name.replace(/\.gz$/i, "");

/** The files inside. A gzipped file among others is unpacked only when it is read, unless its name says tar. */
export async function unpack(name: string, content: Blob, isAlone: boolean): Promise<Entry[]> {
  if (!isAlone && !/\.(zip|tar|tgz|tar\.gz)$/i.test(name))
    return [{ name: withoutEnding(name), read: () => withoutGzip(content) }];
  const inner = await withoutGzip(content);
  const packing = await packingOf(inner);
  if (packing !== "zip" && packing !== "tar") return [{ name: withoutEnding(name), read: async () => inner }];
  const entries = await guarded(() => (packing === "zip" ? zipEntries(inner) : tarEntries(inner)));
  if (entries.length === 0) invalidData("The archive holds no files.");
  return entries.map((entry) => ({ name: withoutEnding(entry.name), read: () => entry.read().then(withoutGzip) }));
}
