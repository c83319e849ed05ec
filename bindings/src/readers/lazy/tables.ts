export { readNames } from "../names.js";
export { readTable } from "../table.js";
