// The public API, apart from createLab, which each host adds.
export * from "../generated/options.js";
export { catalogue, type Dataset } from "./catalogue.js";
export type { CallControls, EngineInfo } from "./connection.js";
export type { Embedding, NewVectors, PredictOptions, TrainOptions } from "./embedding.js";
export { type ErrorCode, TriplelabError } from "./errors.js";
export type { FileLike, GraphSource } from "./graph-source.js";
export type { EvaluateOptions, KnowledgeGraph, Scorer } from "./knowledge-graph.js";
export type { Lab, LabOptions } from "./lab.js";
export type { OptionSpec } from "./option-spec.js";
export type * from "./results.js";
