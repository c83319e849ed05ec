import type { KnowledgeGraph } from "triplelab";

export const entityName = (graph: KnowledgeGraph, label: string) => graph.names.entities.get(label) ?? label;
export const relationName = (graph: KnowledgeGraph, label: string) => graph.names.relations.get(label) ?? label;

/** The name, with the label if that differs. Several entities may share a name, but never this. */
export function fullName(graph: KnowledgeGraph, label: string): string {
  const name = entityName(graph, label);
  return name === label ? label : `${name} (${label})`;
}

/** The entity that typed text stands for, if any does. */
export function entityTyped(graph: KnowledgeGraph, typed: string): string | undefined {
  const { entities } = graph;
  if (entities.includes(typed)) return typed;
  const named = [...graph.names.entities].filter(
    ([label, name]) => typed.startsWith(name) && (typed === name || typed === fullName(graph, label)),
  );
  return named.length === 1 ? named[0]?.[0] : undefined;
}
