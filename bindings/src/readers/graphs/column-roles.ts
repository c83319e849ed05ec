// What a column is for, by its name.
import type { Level } from "../../graph-data.js";

/** "Compound ID", "compound_id" and "compound-id" are one name. */
export const simplified = (name: string) =>
  name
    .toLowerCase()
    .replace(/[\s_.:#-]+/g, " ")
    .trim();

/** "userId" has two words, like "user_id". */
export const wordsOf = (name: string) => simplified(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).split(" ");

/** The positions of the names that fit the first pattern that any fits. */
export function bestNamed(names: readonly string[], patterns: readonly RegExp[]): number[] {
  const simple = names.map(simplified);
  const matches = patterns.map((pattern) => [...simple.keys()].filter((i) => pattern.test(simple[i] as string)));
  return matches.find((positions) => positions.length > 0) ?? [];
}

export const isNamed = (name: string, pattern: RegExp) => pattern.test(simplified(name));

export const columnNames = {
  /** The row numbers that pandas and R write. */
  index: /^(|unnamed \d+|index)$/,
  nodeId: /^((node|vertex) ?(id|key)?|id|key)$/,
  graphId: /^graph ?(id)?$/,
  smiles: [/^smiles$/, /^(canonical|isomeric) ?smiles$/, /(^| )smiles( |$)/, /^(smile|smi|mol)$/],
  type: /^((edge|link|bond) ?)?(type|relation(ship)?( ?type)?)$/,
  split: /^(split|part|set|subset)$/,
  masks: [/^train(ing)? ?mask$/, /^val(id(ation)?)? ?mask$/, /^test ?mask$/],
  flags: [/^(is|in) ?train(ing)?$/, /^(is|in) ?(val(id(ation)?)?|dev)$/, /^(is|in) ?test(ing)?$/],
};

export const displayNames: Record<Level, RegExp[]> = {
  node: [/^(node |display )?name$/, /^title$/],
  edge: [],
  graph: [
    /^((graph|compound|molecule|mol|drug) ?)?name$/,
    /^(title|iupac( name)?)$/,
    /^((compound|molecule|mol|drug|c) ?)?id$|chembl ?id$/,
  ],
};

/** Columns that only count or identify the rows. */
export const bookkeeping: Record<Level, RegExp> = {
  node: /^(|unnamed \d+|index|id)$/,
  edge: /^(|unnamed \d+|index|(edge ?)?id|key)$/,
  graph: /^(|unnamed \d+|index|num|no|id)$/,
};

export const sureLabel = /^((node|edge|graph|class|ml) )?(labels?|class|target)( ?\d+)?$/;
const y = /^y( ?\d+)?$/;
const likelyLabel = /^(category|club|group|community|subject|(is ?)?fraud|rating|sign|modularity class)$/;
const measured = /^(measured|experimental|observed)( (?!uncertainty|error|reference)|$)|^(exp|expt|p np)$|(^| )active$/;

/** Another spelling of a label, which is never the label itself. */
const labelSpelling =
  /^(label|class|target|y) ?(name|id|idx|index|code|text|str|num|number|encoded|true)s?$|^(true|gold|original|raw) ?(label|class)$|^ground ?truth$/;

/** Whether a column could be a label, or another spelling of one. `names` are those of its table. */
export function labelLikeAmong(names: readonly string[], areMolecules: boolean): (name: string) => boolean {
  const hasX = names.some((name) => isNamed(name, /^x$/));
  const patterns = [...labelNames(names, areMolecules).filter((pattern) => !hasX || pattern !== y), labelSpelling];
  return (name) => patterns.some((pattern) => isNamed(name, pattern));
}

/** From the surest names down. Beside an x, a y is more likely a coordinate. */
export function labelNames(names: readonly string[], areMolecules: boolean): RegExp[] {
  const others = areMolecules
    ? [measured, /^(activity|(log )?solubility|log ?[sdp]|pic50|toxic(ity)?)$/, likelyLabel]
    : [likelyLabel];
  return names.some((name) => isNamed(name, /^x$/)) ? [sureLabel, ...others, y] : [sureLabel, y, ...others];
}
