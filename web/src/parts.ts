// Small pieces that several views share.
import { html, nothing } from "lit";
import type { ExportedFile, Fact, HandSetVector, KnowledgeGraph, Part } from "triplelab";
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

export const factText = ({ head, relation, tail }: Fact) => `${relation}(${head}, ${tail})`;

export function factOf({ head, relation, tail }: Fact) {
  return html`<span class="fact"><b>${relation}</b>(${head}, ${tail})</span>`;
}

export function factsOf(facts: Fact[], joint = " and ") {
  return facts.map((fact, i) => html`${i > 0 ? joint : nothing}${factOf(fact)}`);
}

export const bindingsText = (bindings: Record<string, string>) =>
  Object.entries(bindings)
    .map((binding) => binding.join(" = "))
    .join(", ");

/** Lines break between its atoms, never inside them. */
export const ruleOf = (rule: string) => html`<code>${rule.replaceAll(", ", ",\u00A0")}</code>`;

export function vectorsOf(vectors: HandSetVector[]) {
  const numbers = (values: number[]) =>
    values.map((value) => String(Number(value.toFixed(3))).replace("-", "−")).join(", ");
  return html`<ul class="number">${vectors.map(
    ({ label, fields }) =>
      html`<li class="fact"><b>${label}</b>: ${fields.map(({ name, values }) => `${fields.length > 1 ? `${name} ` : ""}(${numbers(values)})`).join(", ")}</li>`,
  )}</ul>`;
}

export function problemOf(error: unknown) {
  return error ? html`<p class="problem" role="alert">${(error as Error).message}</p>` : nothing;
}

export const scoreHelp =
  "Higher must mean likelier. Each field, such as r.shift, is a vector that training learns. Use + − * / ^2, sum, mean, norm1, norm2, dot, unit, abs, relu, max, min, sqrt, exp, tanh, sigmoid, sin and cos.";

export const typedIn = ({ target }: Event) => (target as HTMLInputElement).value;

/** Hands a file to the browser's downloads. */
export function offer({ name, content }: ExportedFile): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Buttons of which one is pressed. */
export function switchOf<T>(
  label: string,
  choices: readonly (readonly [T, string])[],
  chosen: T,
  choose: (choice: T) => void,
) {
  return html`<div class="switch" role="group" aria-label=${label}>
    ${choices.map(([choice, title]) => html`<button type="button" class="button small" aria-pressed=${choice === chosen} @click=${() => choose(choice)}>${title}</button>`)}
  </div>`;
}
