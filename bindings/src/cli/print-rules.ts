// What rules, queries and the miner find, as text for people.
import {
  type Closure,
  type Counterexample,
  type Fact,
  type MinedRules,
  patterns,
  type QueryResult,
  type RuleReport,
} from "../exports.js";
import { count, table } from "./print.js";

const written = (facts: Fact[], joint = " and ") =>
  facts.map(({ head, relation, tail }) => `${relation}(${head}, ${tail})`).join(joint);
const more = (all: number, listed: number) => (all > listed ? [`and ${count(all - listed)} more`] : []);

function describeCounterexample({ kind, bindings, premises, forbidden, wanted }: Counterexample): string {
  const given =
    written(premises) ||
    Object.entries(bindings)
      .map(([name, entity]) => `${name} = ${entity}`)
      .join(", ");
  const faults = [
    ...(forbidden.length > 0 ? [`there is ${written(forbidden)}`] : []),
    ...(wanted.length > 0
      ? [kind === "missing" ? `no ${written(wanted, " or ")}` : `${written(wanted)} is stated to be false`]
      : []),
  ];
  return `  ${kind}: ${given}${faults.length > 0 ? `, but ${faults.join(", and ")}` : ""}`;
}

export function describeReports(reports: RuleReport[]): string {
  const describe = ({
    rule,
    reason,
    instances,
    support,
    confidence,
    missing,
    contradictions,
    counterexamples,
  }: RuleReport) => [
    rule,
    confidence === null
      ? "  Its premise never holds, so its confidence is undefined."
      : `  Holds in ${count(support)} of ${count(instances)} instances (confidence ${confidence.toFixed(3)}): ${count(missing)} missing, ${count(contradictions)} contradicted.`,
    ...(reason ? [`  Check-only. ${reason}`] : []),
    ...counterexamples.map(describeCounterexample),
  ];
  return reports.map((report) => describe(report).join("\n")).join("\n\n");
}

export function describeClosure({
  derivedCount,
  derived,
  contradictionCount,
  contradictions,
  checkOnly,
}: Closure): string {
  return [
    `Derived facts: ${count(derivedCount)}`,
    ...derived.map((fact) => `  ${written([fact])}  from ${written(fact.premises)}  by ${fact.rule}`),
    ...more(derivedCount, derived.length),
    `Contradictions: ${count(contradictionCount)}`,
    ...contradictions.map((one) => `${describeCounterexample(one)}  against ${one.rule}`),
    ...more(contradictionCount, contradictions.length),
    ...checkOnly.map(({ rule, reason }) => `Left out: ${rule}. ${reason}`),
  ].join("\n");
}

export function describeAnswers({ query, variables, count: all, answers }: QueryResult): string {
  if (variables.length === 0) return `${query}: ${all > 0 ? "yes" : "no"}`;
  const rows = answers.map(({ bindings }) => Object.values(bindings));
  return [
    `Answers to ${query}: ${count(all)}`,
    ...(all > 0 ? [table([variables, ...rows])] : []),
    ...more(all, answers.length),
  ].join("\n");
}

export function describeMined({ rules, found }: MinedRules): string {
  const describe = ({ name, title }: (typeof patterns)[number]) => {
    const listed = rules.filter(({ pattern }) => pattern === name);
    const lines = listed.map(
      ({ rule, support, confidence }) => `  ${confidence.toFixed(3)} ${count(support).padStart(9)}  ${rule}`,
    );
    return [`${title}: ${count(found[name])}`, ...lines, ...more(found[name], listed.length)];
  };
  return ["Each rule comes with its confidence and support.", ...patterns.flatMap(describe)].join("\n");
}
