/** What is lit up in every view. */
export interface Selection {
  entity?: string;
  relation?: string;
}

/** `select` makes a lasting choice; `point` is a passing one, from hovering or focus, and ends with `{}`. */
export function announce(from: Element, kind: "select" | "point", detail: Selection): void {
  from.dispatchEvent(new CustomEvent(`triplelab-${kind}`, { detail, bubbles: true, composed: true }));
}
