// The core has the last word on a graph's size. These stop a reader before it runs out of memory.
import { TriplelabError } from "../../errors.js";

const limits = {
  nodes: 1_000_000,
  graphs: 1_000_000,
  // Each of the 5,000,000 edges may be listed from both ends.
  "rows of edges": 10_000_000,
  columns: 20_000,
  "attribute values": 50_000_000,
};

export function requireAtMost(count: number, what: keyof typeof limits): void {
  if (count <= limits[what]) return;
  const limit = limits[what].toLocaleString("en");
  throw new TriplelabError("too-large", `There are more than ${limit} ${what}, which is the limit.`);
}
