// The container: the length of a JSON header in eight bytes, the header, and then the tensors' bytes.
import { invalidData } from "../errors.js";

export interface Tensor {
  dtype: string;
  shape: number[];
  bytes: Uint8Array<ArrayBuffer>;
}

export type Metadata = Record<string, string | undefined>;

const bytesPerNumber: Record<string, number | undefined> = { F64: 8, F32: 4, I32: 4, U8: 1 };
const maxHeaderBytes = 100_000_000;

export function writeSafetensors(metadata: Metadata, tensors: Map<string, Tensor>): Blob {
  // The widest numbers come first, so that every tensor is aligned.
  const ordered = [...tensors].sort(
    ([, a], [, b]) => Number(bytesPerNumber[b.dtype]) - Number(bytesPerNumber[a.dtype]),
  );
  let end = 0;
  const entries = ordered.map(([name, { dtype, shape, bytes }]) => {
    end += bytes.length;
    return [name, { dtype, shape, data_offsets: [end - bytes.length, end] }];
  });
  const header = new Blob([JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) })]);
  const padding = " ".repeat(-header.size & 7);
  const length = BigUint64Array.of(BigInt(header.size + padding.length));
  return new Blob([length, header, padding, ...ordered.map(([, { bytes }]) => bytes)]);
}

function requireWhole(file: Blob, needed: number): void {
  if (file.size < needed)
    invalidData(`The file is cut short: it has ${file.size} bytes, but needs at least ${needed}.`);
}

/** Reads the header now, and the tensors when asked. */
export async function openSafetensors(file: Blob) {
  const foreign = () => invalidData("This is not a saved model: it is not a safetensors file.");
  const start = new DataView(await file.slice(0, 9).arrayBuffer());
  if (start.byteLength < 9 || start.getUint8(8) !== "{".charCodeAt(0)) foreign();
  const headerBytes = Number(start.getBigUint64(0, true));
  if (headerBytes > maxHeaderBytes) foreign();
  requireWhole(file, 8 + headerBytes);
  const { __metadata__: metadata, ...entries } = await file
    .slice(8, 8 + headerBytes)
    .text()
    .then(JSON.parse)
    .catch(foreign);

  async function readTensors(): Promise<Map<string, Tensor>> {
    const tensors = new Map<string, Tensor>();
    const places = Object.entries(entries).map(([name, entry]) => {
      const { dtype, shape, data_offsets: offsets } = Object(entry);
      const areCounts = (list: unknown) => Array.isArray(list) && list.every((n) => Number.isSafeInteger(n) && n >= 0);
      const isSound =
        areCounts(shape) &&
        areCounts(offsets) &&
        shape.length > 0 &&
        shape[0] <= offsets[1] - offsets[0] &&
        shape.reduce((a: number, b: number) => a * b, bytesPerNumber[dtype]) === offsets[1] - offsets[0];
      if (!isSound) invalidData(`The saved model is damaged: the type, shape and size of "${name}" do not fit.`);
      return { name, dtype, shape, from: 8 + headerBytes + offsets[0], to: 8 + headerBytes + offsets[1] };
    });
    requireWhole(
      file,
      places.reduce((total, { from, to }) => total + to - from, 8 + headerBytes),
    );
    for (const { name, dtype, shape, from, to } of places) {
      requireWhole(file, to);
      tensors.set(name, { dtype, shape, bytes: new Uint8Array(await file.slice(from, to).arrayBuffer()) });
    }
    return tensors;
  }
  return { metadata: Object(metadata) as Metadata, readTensors };
}
