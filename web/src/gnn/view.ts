// Keeps the selected node and the stage together: under an inductive split, a stage shows only some nodes.
import type { Gnn } from "triplelab";
import type { View } from "./frame.js";
import { parts, type Scene } from "./scene.js";

export const evenOdds = 0.5;

/** For a new split. Of an earlier view of the same graph, the stage and the node stay if they can. */
export function firstView(model: Gnn, scene: Scene, earlier?: View): View {
  const judged = earlier?.judged ?? "valid";
  const view: View = {
    stage: "train",
    judged: model.split.counts[judged].examples > 0 ? judged : "test",
    node: earlier?.node ?? "",
    target: 0,
    threshold: evenOdds,
    galleryPage: 0,
  };
  return viewAfter(model, scene, view, { stage: earlier?.stage ?? "train" });
}

export function viewAfter({ split }: Gnn, scene: Scene, before: View, change: Partial<View>): View {
  const view = { ...before, ...change };
  if (!scene.stages[view.stage].shown.has(view.node)) {
    if (change.stage) {
      const first = scene.firstNode(view.stage, split.options.task === "graph");
      view.node = first ?? (scene.positionOf(view.node) < 0 ? (scene.data.nodes[0] as string) : view.node);
    } else if (change.node !== undefined) {
      view.stage = parts.find((part) => scene.stages[part].shown.has(view.node)) ?? view.stage;
    }
  }
  if (view.stage !== before.stage) view.galleryPage = 0;
  return view;
}
