import type { KnowledgeGraph, Neighbourhood } from "triplelab";

const mostEntitiesShownWhole = 24;

/** As much of the graph around an entity as can be read. */
export async function readablePiece(graph: KnowledgeGraph, entity: string): Promise<Neighbourhood> {
  const whole = graph.entities.length <= mostEntitiesShownWhole;
  const piece = await graph.neighbourhood(entity, { maxEntities: whole ? mostEntitiesShownWhole : 14, maxFacts: 80 });
  return piece.factsOmitted === 0 ? piece : graph.neighbourhood(entity, { maxEntities: 7, maxFacts: 24 });
}
