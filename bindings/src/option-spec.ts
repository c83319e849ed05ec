/** An option as the core declares it: enough to make a flag, a form control or a row of a table. */
export interface OptionSpec {
  name: string;
  type: "flag" | "integer" | "number" | "choice" | "text";
  /** Null when it follows the graph, the model or other options. */
  default: boolean | number | string | null;
  help: string;
  min?: number;
  max?: number;
  choices?: string[];
  /** The option has an effect only when another has one of these values. */
  needs?: { option: string; values: string[] };
}
