// Numbers as people write them, with a decimal point or a decimal comma.

export type DecimalMark = "." | ",";

const spelling = (mark: string, groups: string) =>
  new RegExp(`^[-+−]?((\\d+|[1-9]\\d{0,2}([${groups}'’\\s]\\d{3})+)([${mark}]\\d*)?|[${mark}]\\d+)(e[-+]?\\d+)?$`, "i");
const spellings = { ".": spelling(".", ","), ",": spelling(",", ".") };

/** NaN if the text is no number with this mark. */
export function numberIn(text: string, mark: DecimalMark): number {
  if (!spellings[mark].test(text)) return Number.NaN;
  const bare = text.replace(mark === "." ? /[,'’\s]/g : /[.'’\s]/g, "");
  return Number(bare.replace(",", ".").replace("−", "-"));
}

/** The mark that a number must have; "either" if it makes no difference; "doubt" for the likes of 1,234. */
export function markIn(text: string): DecimalMark | "either" | "doubt" | undefined {
  const [byPoint, byComma] = [numberIn(text, "."), numberIn(text, ",")];
  if (Number.isNaN(byPoint)) return Number.isNaN(byComma) ? undefined : ",";
  if (Number.isNaN(byComma)) return ".";
  return byPoint === byComma ? "either" : "doubt";
}

export const isNumber = (text: string) => markIn(text) !== undefined;

/** Whether a 32-bit float holds it. */
export const isInRange = (value: number) => Number.isFinite(Math.fround(value));

/** What programs write for a missing value. */
export const isMissing = (text: string) => /^(|#?n\/a|na|<na>|nan|null|\\N)$/i.test(text);

/** Among words, these could be a category. */
export const isMissingNumber = (text: string) => isMissing(text) || /^(none|missing|n\.a\.|[-–—?.]|--)$/i.test(text);
