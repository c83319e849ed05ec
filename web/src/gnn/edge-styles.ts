// Each role of an edge has a stroke of its own, besides a colour.
import { nothing, svg } from "lit";

export type EdgeRole = "hidden" | "message" | "negative" | "asked" | "asked-and-shown";

const strokes: Record<EdgeRole, { colour: string; width: number; dash?: string }> = {
  hidden: { colour: "var(--faint)", width: 1, dash: "2 4" },
  message: { colour: "var(--faint)", width: 1.2 },
  negative: { colour: "var(--relation-1)", width: 2, dash: "0.1 4.5" },
  asked: { colour: "var(--relation-0)", width: 2.4, dash: "7 6" },
  "asked-and-shown": { colour: "var(--relation-0)", width: 2.2 },
};

export const edgeColour = (role: EdgeRole) => strokes[role].colour;

export function drawEdge(path: string, role: EdgeRole, colour = edgeColour(role)) {
  const { width, dash } = strokes[role];
  return svg`<path class=${role} d=${path} fill="none" stroke=${colour} stroke-width=${width} stroke-dasharray=${dash ?? nothing} stroke-linecap="round" />`;
}
