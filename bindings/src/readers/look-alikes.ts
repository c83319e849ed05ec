/** Labels are opaque, so "Eva" and "eva" are two entities. That is often a slip, and worth a note. */
export function noteLookAlikes(kind: string, labels: readonly string[]): string[] {
  const firstSpelling = new Map<string, string>();
  const pairs: string[] = [];
  for (const label of labels) {
    const plain = label
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s+/g, " ")
      .replace(/^[ '"([<]+|[ .,;'")\]>]{1,4}$/g, "");
    const earlier = firstSpelling.get(plain);
    if (earlier === undefined) firstSpelling.set(plain, label);
    else pairs.push(`"${earlier}" and "${label}"`);
  }
  if (pairs.length === 0) return [];
  const more = pairs.length > 3 ? `; and ${pairs.length - 3} more` : "";
  return [
    `These ${kind} are kept apart, though they differ only in case, spacing, punctuation at an end or how a letter is encoded: ${pairs.slice(0, 3).join("; ")}${more}.`,
  ];
}
