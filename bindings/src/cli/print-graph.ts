// A graph's statistics and audit as text for people.
import type { Audit, Fact, KnowledgeGraph, Statistics } from "../exports.js";
import { count, table } from "./print.js";

const mostRows = 20;
const more = (total: number) => (total > mostRows ? [`and ${count(total - mostRows)} more, which --json lists`] : []);
const percent = (share: number | null) => (share === null ? "" : `${(100 * share).toFixed(share === 1 ? 0 : 1)}%`);
const written = ({ head, relation, tail }: Fact) => `${relation}(${head}, ${tail})`;

export function describeStatistics({ relations, degree, ...whole }: Statistics, { names }: KnowledgeGraph): string {
  const rows = relations
    .toSorted((a, b) => b.train - a.train)
    .slice(0, mostRows)
    .map((one) => [
      names.relations.get(one.relation) ?? one.relation,
      count(one.train),
      ...[one.tailsPerHead, one.headsPerTail].map((mean) => mean?.toFixed(1) ?? ""),
      one.cardinality ?? "",
      percent(one.symmetry),
    ]);
  return [
    `In training: degree ${degree.mean.toFixed(1)} on average, median ${degree.median}, at most ${count(degree.max)}; loops: ${count(whole.loops)}; connected components: ${count(whole.components)}, the largest of ${count(whole.largestComponent)} entities`,
    "",
    table([["Relation", "train", "tails a head", "heads a tail", "kind", "symmetric"], ...rows]),
    ...more(relations.length),
  ].join("\n");
}

export function describeAudit({ relations, valid, test }: Audit): string {
  const pairs = relations
    .slice(0, mostRows)
    .map(({ kind, relation, other, share }) =>
      kind === "symmetric"
        ? `  ${relation} is symmetric (${percent(share)})`
        : `  ${relation} and ${other} are ${kind}s (${percent(share)})`,
    );
  const lines = {
    facts: "Held-out facts",
    leaked: "Given away",
    repeated: "  by the same fact",
    reversed: "  by the reversed fact",
    inverse: "  by an inverse relation",
    duplicate: "  by a duplicate relation",
    linked: "Entities joined in training",
    unseen: "A label unseen in training",
  } as const;
  const rows = Object.entries(lines).map(([key, name]) => [
    name,
    ...[valid, test].map((part) => count(part[key as keyof typeof lines])),
  ]);
  const examples = test.examples.filter(
    ({ kind }, i) => kind !== "repeated" && test.examples.findIndex((one) => one.kind === kind) === i,
  );
  return [
    "",
    `Relations that say the same: ${relations.length === 0 ? "none" : ""}`.trim(),
    ...pairs,
    ...more(relations.length),
    "",
    table([["", "valid", "test"], ...rows]),
    ...examples.map(
      ({ fact, giveaway }) => `For example, training's ${written(giveaway)} gives away ${written(fact)}.`,
    ),
  ].join("\n");
}
