import { TriplelabError } from "../errors.js";

const maxFileBytes = 256_000_000;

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
  const text = typeof content === "string" ? content.replace(/^\uFEFF/, "") : decode(await content.arrayBuffer());
  if (text.includes("\0") || !text.isWellFormed()) throw notText();
  return text;
}

/** Whether the text is written as relation(head, tail), and not as a table. */
export function isFactText(name: string, text: string): boolean {
  if (/\.(csv|tsv|tab)$/i.test(name)) return false;
  const first = text.match(/^[^\S\r\n]*(?![#%]|\/\/)\S.{0,4096}/m)?.[0] ?? "";
  const line = first.replace(/"(?:[^"\\]|\\.)*"/g, "label").trim();
  if (/^\[\s*\w+\s*\]\s*($|#|[^\s,;]+\s*\()/.test(line)) return true;
  // A label such as "Paris (Texas)" has brackets too, but a table's separators stand outside them.
  const outside = line.replace(/(#|%|\/\/)[^)]*$/, "").replace(/[^\s(),;]+ *\([^(),]*,[^()]*\)[,;.]?/g, "");
  return line.includes("(") && (outside.trim() === "" || outside.split(/[\t,;]/).length < 3);
}
