// Reads all that the page shows of a network at one moment, so that no two figures are of different epochs.
import type {
  Gnn,
  GnnEpoch,
  GnnEvaluation,
  GnnPrediction,
  GnnStatus,
  NodeTrace,
  Projection,
  RankedPart,
} from "triplelab";
import { type Colouring, colouringOf } from "./colouring.js";
import { galleryOf, type Piece, pageOf, pieceAround, wholePiece } from "./piece.js";
import { keyOf, type Scene } from "./scene.js";

/** What the user is looking at. */
export interface View {
  /** The stage that the graph and the trace show, and the part that the metrics judge. */
  stage: RankedPart;
  judged: RankedPart;
  node: string;
  /** A position among the split's targets. */
  target: number;
  threshold: number;
  galleryPage: number;
}

export interface Frame {
  view: View;
  status: GnnStatus;
  history: GnnEpoch[];
  projection: Projection;
  colouring: Colouring;
  /** Nothing if the stage does not show the node. */
  trace: NodeTrace | undefined;
  piece: Piece;
  gallery: { tiles: string[][]; total: number };
  /** For what is drawn, by `keyOf`. */
  predictions: Map<string, GnnPrediction>;
  evaluation: GnnEvaluation;
  /** The judged part's examples, if the target is a number and they are few enough to draw. */
  outcomes: GnnPrediction[] | undefined;
  /** Once the run has ended. */
  test: GnnEvaluation | undefined;
}

// More would keep the main thread busy for too long in each frame.
const mostPredictions = 4000;

export const vectorWidth = ({ options, sizes }: Gnn) =>
  options.head === "none" ? sizes.outputs : Number(options.dimension);

function isFewEnough({ split }: Gnn, part: RankedPart): boolean {
  return split.counts[part].examples + split.counts[part].negatives <= mostPredictions;
}

function drawnExamples(model: Gnn, { stage, node }: View, piece: Piece, tiles: string[][], scene: Scene) {
  const { task } = model.split.options;
  if (task === "node") return piece.nodes;
  if (task !== "graph") return isFewEnough(model, stage) ? stage : [];
  const graph = scene.graphOf(node) as string;
  const open = scene.stages[stage].examples.filter((graphs) => graphs.includes(graph));
  return [...new Set([...tiles, ...open])];
}

export async function readFrame(model: Gnn, scene: Scene, view: View, last?: Frame): Promise<Frame> {
  const { stage, judged, node, threshold, galleryPage } = view;
  const { targets, options } = model.split;
  const target = targets[view.target];
  const predict = async (wanted: Parameters<Gnn["predict"]>[0] & {}) =>
    wanted.length > 0 ? model.predict(wanted, { target: target?.name, threshold }) : [];
  /** The last frame, if it agrees on these. */
  const same = (...keys: (keyof View)[]) => (keys.every((key) => last?.view[key] === view[key]) ? last : undefined);

  const status = await model.status();
  const weightsStand = last?.status.step === status.step && last.status.usingBest === status.usingBest;
  // The last record may have been waiting for its validation.
  const settled = last?.history.slice(0, -1) ?? [];
  const [newer, projection, colouring, trace, evaluation, outcomes, test] = await Promise.all([
    model.history({ afterEpoch: settled.length }),
    weightsStand
      ? last.projection
      : model.project({ components: Math.min(2, vectorWidth(model)), alignWith: last?.projection }),
    same("target")?.colouring ?? colouringOf(model, scene, target),
    scene.stages[stage].shown.has(node) ? model.trace(node, stage) : undefined,
    model.evaluate(judged, { threshold }),
    target?.objective === "regression" && isFewEnough(model, judged) ? predict(judged) : undefined,
    status.usingBest || (status.finished && !status.best) ? model.evaluate("test", { threshold }) : undefined,
  ]);

  const piece =
    same("node", "stage")?.piece ??
    wholePiece(scene, scene.graphOf(node)) ??
    pieceAround(scene, node, trace?.hops ?? [], stage);
  let gallery = same("stage", "galleryPage")?.gallery;
  if (!gallery) {
    const all = galleryOf(scene, stage, options.task === "graph");
    gallery = { tiles: pageOf(all, galleryPage), total: all.length };
  }
  const predicted = await predict(drawnExamples(model, view, piece, gallery.tiles, scene));
  const predictions = new Map(predicted.map((one) => [keyOf(one.of), one]));
  const history = settled.concat(newer);
  return {
    view,
    status,
    history,
    projection,
    colouring,
    trace,
    piece,
    gallery,
    predictions,
    evaluation,
    outcomes,
    test,
  };
}
