import type { ExportedFile, Vectors } from "../results.js";
import { blobOf } from "./pieces.js";

type Names = ReadonlyMap<string, string>;

/** Embedding Projector knows no quoting, skips blank lines, and wants a header only above several columns. */
export async function forProjector({ labels, width, values }: Vectors, names: Names): Promise<ExportedFile[]> {
  const cell = (text: string) => text.replace(/[\t\r\n]/g, " ").replace(/^\s+$/, (blank) => JSON.stringify(blank));
  // Nine digits bring back the same float.
  const numbers = (row: number) =>
    Array.from(values.subarray(row * width, (row + 1) * width), (value) => value.toPrecision(9));
  const describe = (label: string) => (names.size === 0 ? [label] : [names.get(label) ?? label, label]).map(cell);
  const metadata = await blobOf(labels, (label) => `${describe(label).join("\t")}\n`);
  return [
    { name: "vectors.tsv", content: await blobOf(labels, (_, row) => `${numbers(row).join("\t")}\n`) },
    { name: "metadata.tsv", content: new Blob([names.size === 0 ? "" : "name\tlabel\n", metadata]) },
  ];
}

/** Version 1.0 of the .npy format, whose header ends at a multiple of 64 bytes. */
export async function forNumpy({ labels, width, values }: Vectors): Promise<ExportedFile[]> {
  const magic = Uint8Array.from("\x93NUMPY\x01\x00", (byte) => byte.charCodeAt(0));
  const header = `${`{'descr': '<f4', 'fortran_order': False, 'shape': (${labels.length}, ${width}), }`.padEnd(117)}\n`;
  return [
    {
      name: "vectors.npy",
      content: new Blob([magic, Uint16Array.of(header.length), header, values as Float32Array<ArrayBuffer>]),
    },
    { name: "labels.json", content: new Blob([JSON.stringify(labels)], { type: "application/json" }) },
  ];
}
