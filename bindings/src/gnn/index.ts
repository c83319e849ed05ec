// The part of the API that loads with the first attributed graph.
export { openAttributed } from "./attributed-graph.js";
export { metricsOf } from "./metrics.js";
export { createGnn, openGnn } from "./network.js";
export { repeatGnn } from "./runs.js";
