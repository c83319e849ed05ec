// Two formats whose lines have spaces both between and inside their cells. They become tables, line for line.
import { invalidData } from "../../errors.js";

const edgeWithDictionary = /^(.+?)[ \t,;](.+?)[ \t,;]\{(.*)\}\s*$/;
const entry = /'([^']*)': ('[^']*'|"[^"]*"|np\.\w+\([^()]*\)|[^,'"[({]+)(?:, |$)/g;

/** NetworkX's write_edgelist puts a Python dictionary after each edge. Nothing if the text is not like that. */
export function edgesWithDictionaries(text: string): object[] | undefined {
  if (!/^\S+[ \t,;]\S+[ \t,;]\{('.*)?\}[ \t]*([\r\n]|$)/.test(text.slice(0, 4096))) return undefined;
  return text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line, index) => {
      const [, source, target, dictionary] = line.match(edgeWithDictionary) ?? [];
      if (dictionary === undefined || /\s/.test(target as string) || dictionary.replace(entry, "") !== "") {
        invalidData(
          `Line ${index + 1} is not two nodes and a dictionary of plain values. Save the graph as node-link JSON.`,
        );
      }
      const values = Array.from(dictionary.matchAll(entry), ([, name, value = ""]) => [
        name,
        value.replace(/^np\.\w+\((.*)\)$/, "$1").replace(/^['"](.*)['"]$|^None$/, "$1"),
      ]);
      return { ...Object.fromEntries(values), source, target };
    });
}

/** In a .smi file, whatever follows the SMILES is the name. */
export function asTabSeparated(name: string, text: string): string {
  if (!/\.(smi|smiles)$/i.test(name) || /\t|^.*smiles/i.test(text)) return text;
  return text.replace(/^ *([^\s#]\S*) */gm, "$1\t");
}
