/** A text file with a line for each item. A long one is written in turns, so that a page keeps answering. */
export async function blobOf<Item>(
  items: Iterable<Item>,
  lineOf: (item: Item, index: number) => string,
): Promise<Blob> {
  const pieces: Blob[] = [];
  let lines: string[] = [];
  let [index, startedAt] = [0, performance.now()];
  for (const item of items) {
    lines.push(lineOf(item, index++));
    if (index % 256 !== 0 || performance.now() - startedAt < 25) continue;
    pieces.push(new Blob([lines.join("")]));
    await new Promise((resolve) => setTimeout(resolve));
    [lines, startedAt] = [[], performance.now()];
  }
  return new Blob([...pieces, lines.join("")], { type: "text/plain" });
}
