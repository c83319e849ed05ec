export type ErrorCode =
  | "invalid-option"
  | "invalid-data"
  | "unknown-label"
  | "too-large"
  | "no-negative"
  | "nothing-to-rank"
  | "diverged"
  | "disposed"
  | "download"
  | "engine";

export class TriplelabError extends Error {
  override name = "TriplelabError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A reader that loads lazily has its own copy of the class. */
export function isTriplelabError(error: unknown): error is TriplelabError {
  return error instanceof Error && error.name === "TriplelabError";
}

export function invalidData(message: string): never {
  throw new TriplelabError("invalid-data", message);
}

export function invalidOption(message: string): never {
  throw new TriplelabError("invalid-option", message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A misspelt key would otherwise be ignored in silence. */
export function requireKnownKeys(given: unknown, known: string[], what: string): void {
  if (typeof given !== "object" || given === null) {
    throw new TriplelabError("invalid-option", `Expected an object as ${what}.`);
  }
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TriplelabError("invalid-option", `There is no "${unknown}" in ${what}, only ${known.join(", ")}.`);
  }
}
