import { type Box, collide, type Point, type Size } from "./geometry.js";

export interface Label extends Box {
  text: string;
}

/** Points that look like one share a label, so that none seems to be missing. */
export function mergeCoincident<Item extends Point & { text: string }>(items: Item[]): Item[] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.find(([first]) => Math.hypot(first.x - item.x, first.y - item.y) < 5);
    if (group) group.push(item);
    else groups.push([item]);
  }
  return groups.map((group) => {
    const all = group.map(({ text }) => text).join(", ");
    return { ...group[0], text: all.length <= 24 ? all : `${group[0].text} and ${group.length - 1} more` };
  });
}

/** Puts each text beside its point, in the order given, and drops those that find no free place. */
export function placeLabels<Item extends Point & { text: string }>(
  items: Item[],
  area: Size,
  widthOf: (text: string) => number,
  gap = 7,
): (Label & { item: Item })[] {
  const height = 14;
  const placed: (Label & { item: Item })[] = [];
  const dots = items.map(({ x, y }) => ({ x, y, width: 6, height: 6 }));
  for (const item of items) {
    const width = widthOf(item.text);
    const [across, up] = [width / 2 + gap, height / 2 + gap - 1];
    const places = [
      [across, 0],
      [-across, 0],
      [0, -up],
      [0, up],
    ].map(([dx = 0, dy = 0]) => ({ x: item.x + dx, y: item.y + dy, width, height }));
    const free = places.filter(
      (box) =>
        Math.abs(box.x - area.width / 2) <= (area.width - width) / 2 &&
        Math.abs(box.y - area.height / 2) <= (area.height - height) / 2 &&
        !placed.some((other) => collide(box, other, 1)),
    );
    const best =
      free.find((box) => !dots.some((dot) => collide(box, dot, 0))) ?? (placed.length === 0 ? free[0] : undefined);
    if (best) placed.push({ ...best, text: item.text, item });
  }
  return placed;
}
