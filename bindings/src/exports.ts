// The public API, apart from createLab, which each host adds.
export * from "../generated/options.js";
export type { AttributedGraphSource } from "./attributed-source.js";
export { catalogue, type Dataset, graphCatalogue } from "./catalogue.js";
export type { CompareOptions, Comparison, Contender, Run, Spread } from "./comparison.js";
export type { CallControls, EngineInfo } from "./connection.js";
export { metricsCsv, ranksCsv } from "./csv.js";
export type { DownloadProgress } from "./download.js";
export type { Embedding, NewVectors, PredictOptions, TrainOptions } from "./embedding.js";
export { type ErrorCode, TriplelabError } from "./errors.js";
export { type Construction, hardCases, type Separation, type Sketch, type SketchOptions } from "./expressiveness.js";
export type { AnyGraphSource, AttributedGraph } from "./gnn/attributed-graph.js";
export type { GraphSplit, Stage, Target } from "./gnn/graph-split.js";
export type { Outcomes } from "./gnn/metrics.js";
export type { Gnn, GnnOptions, GnnPredictOptions, Weight } from "./gnn/network.js";
export type * from "./gnn/results.js";
export type { GnnRun, GnnRuns, MetricSpreads, RunsOptions } from "./gnn/runs.js";
export type * from "./graph-data.js";
export type * from "./graph-reports.js";
export type { FactLists, FileLike, GraphSource, PlainGraphSource } from "./graph-source.js";
export type { EvaluateOptions, KnowledgeGraph, Scorer } from "./knowledge-graph.js";
export type { Lab, LabOptions, LoadModelOptions } from "./lab.js";
export type { NodeEmbedding, NodeStatus, Reconstruction } from "./node-embedding.js";
export type { OptionSpec } from "./option-spec.js";
export type { ModelChoice, Subject, TableOptions, ToyGraphOptions, TrialOptions } from "./pattern-lab.js";
export type * from "./pattern-results.js";
export type * from "./results.js";
export type {
  Closure,
  Counterexample,
  DerivedFact,
  MinedRule,
  MinedRules,
  PatternName,
  ProvedFact,
  QueryResult,
  RuleReport,
  Rules,
} from "./rules.js";
export type { Clustering, NearestOptions, Neighbour, Projection, VectorSpace } from "./vector-space.js";
