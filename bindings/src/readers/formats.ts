import { invalidData } from "../errors.js";

export type Format = "facts" | "table" | "json" | "rdf";

const byEnding: [RegExp, Format][] = [
  [/\.(csv|tsv|tab)$/i, "table"],
  [/\.(nt|ttl|turtle)$/i, "rdf"],
  [/\.(jsonl?|ndjson)$/i, "json"],
];

/** Whether a line is written as relation(head, tail), or is a rule of such atoms. */
function isFactLine(first: string): boolean {
  const line = first.replace(/"(?:[^"\\]|\\.)*"/g, "label").trim();
  if (line.startsWith("[(")) return false;
  if (/^(∀|forall )|,[^(),]*\)[ )]*([-=]+>|<[-=]|:-|[⇒⇔→↔←∧∨&])/.test(line)) return true;
  if (/^\[\s*\w+\s*\]\s*[^\s,;]+\s*\(/.test(line)) return true;
  // A label such as "Paris (Texas)" has brackets too, but a table's separators stand outside them.
  const outside = line
    .replace(/\bnot +(?=[^\s(]+\()/g, "")
    .replace(/(#|%|\/\/)[^)]*$/, "")
    .replace(/[^\s(),;]+ *\([^(),]*,[^()]*\)[,;.]?/g, "");
  if (outside.trim() === "") return true;
  const words = line.split(/ +/);
  const hasThreeWords = words.length === 3 && words.every((word) => /^[^()]+(\([^(),]*\)[^()]*)?$/.test(word));
  return line.includes("(") && !hasThreeWords && outside.split(/[\t,;]/).length < 3;
}

/** By the file's ending, or else by the first line that is neither a comment nor a heading. */
export function formatOf(name: string, text: string): Format {
  const known = byEnding.find(([ending]) => ending.test(name))?.[1];
  if (known) return known;
  if (/^\s*(\/\/.*\s+)*(\{\s*["}]|\[\s*[[{"\]])/.test(text.slice(0, 4096))) return "json";
  const first = text.match(/^[^\S\r\n]*(?![#%]|\/\/|\[ *\w+ *\][^\S\r\n]*(?:#|$))(\S.{0,4096})/m)?.[1];
  if (first === undefined) return "facts";
  if (/^(<\?xml|<rdf:RDF)/.test(first))
    invalidData("This is XML, which is not read. Convert it to Turtle or N-Triples.");
  if (/^(@?(prefix\s+\S*:|base)\s*<|(<[^\s>]*>|_:\S+)\s*(<[^\s>]*>|a\s).*[.;,]\s*(#.*)?$)/i.test(first)) return "rdf";
  return isFactLine(first) ? "facts" : "table";
}
