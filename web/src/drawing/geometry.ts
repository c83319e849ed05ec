export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A rectangle about its centre. */
export interface Box extends Point, Size {}

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** How far two boxes reach into each other along each axis, counting a gap between them. */
export function overlap(a: Box, b: Box, gap: number): Point {
  return {
    x: (a.width + b.width) / 2 + gap - Math.abs(a.x - b.x),
    y: (a.height + b.height) / 2 + gap - Math.abs(a.y - b.y),
  };
}

export function collide(a: Box, b: Box, gap: number): boolean {
  const { x, y } = overlap(a, b, gap);
  return x > 0 && y > 0;
}

/** Where a line from the box's centre to `towards` leaves it. */
export function edgeOf(box: Box, towards: Point, gap: number): Point {
  const [dx, dy] = [towards.x - box.x, towards.y - box.y];
  const reach = Math.min((box.width / 2 + gap) / Math.abs(dx), (box.height / 2 + gap) / Math.abs(dy), 1);
  return { x: box.x + dx * reach, y: box.y + dy * reach };
}

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

export function textWidth(text: string, font: string): number {
  if (!ruler) return 0;
  ruler.font = font;
  return ruler.measureText(text).width;
}
