// Small pieces that several views share.
import { html, nothing } from "lit";
import type { KnowledgeGraph, Part } from "triplelab";
import { entityName, fullName } from "./names.js";
import { announce } from "./selection.js";

export function entityButton(graph: KnowledgeGraph, entity: string, lit: string | undefined) {
  const tell = (kind: "select" | "point", detail: object) => (event: Event) =>
    announce(event.target as Element, kind, detail);
  return html`<button type="button" class="entity ${entity === lit ? "lit" : ""}" title=${fullName(graph, entity)}
    @click=${tell("select", { entity })} @pointerenter=${tell("point", { entity })} @pointerleave=${tell("point", {})}
  >${entityName(graph, entity)}</button>`;
}

export function partTag(part: Part | null) {
  if (!part) return nothing;
  if (part === "valid" || part === "test")
    return html`<span class="tag held-out" title="A true fact from the ${part} part">held out</span>`;
  return html`<span class="tag">${part === "train" ? "trained" : part === "unknown" ? part : "false"}</span>`;
}
