// How the lab's terms read on the page.
import { type ModelChoice, models, type PatternCell, type Rival, type Theory, type Verdict } from "triplelab";

export const verdicts: Record<Verdict, { title: string; style: string; meaning: string }> = {
  learned: {
    title: "Learned",
    style: "good",
    meaning: "It gets the held-out conclusions right, and not when the data denies the rule.",
  },
  assumed: {
    title: "Assumed",
    style: "held-out",
    meaning: "It accepts the conclusions even when the data denies the rule.",
  },
  "not learned": {
    title: "Not learned",
    style: "",
    meaning: "It fits the training facts, but cannot tell the conclusions from their rivals.",
  },
  "could not fit": {
    title: "Could not fit",
    style: "",
    meaning: "It cannot even rank the training facts, so the rule gets no fair test.",
  },
};

export const rivals: Record<Rival, { title: string; meaning: string }> = {
  "swapped partner": { title: "Swapped partner", meaning: "the conclusion with another copy’s tail" },
  loop: { title: "Loop", meaning: "an entity with itself" },
  flipped: { title: "Flipped", meaning: "the conclusion turned round" },
  "half-path": { title: "Half-path", meaning: "only one step of the chain" },
  converse: { title: "Converse", meaning: "the premise, given only the conclusion" },
  "one premise": { title: "One premise", meaning: "the conclusion, with a premise missing" },
  "one sure premise": {
    title: "One sure premise",
    meaning: "the same, with the tail moved to where the model is surest of that premise",
  },
  premise: { title: "Premise", meaning: "the true fact that forbids the probe" },
  twin: { title: "Twin graph", meaning: "the probe, after training on a graph where such facts are true" },
};

export const controls = {
  shuffled: { title: "Shuffled control", meaning: "the probes, after training on conclusions with swapped partners" },
  moved: { title: "Moved control", meaning: "the probes, after training on conclusions among strangers" },
};

export function theoryMark({ theory, dispute }: Theory): string {
  return `${{ yes: "✓", no: "✗", disputed: "", unknown: "?" }[theory]}${dispute ? "†" : ""}`;
}

export const choiceOf = ({ model, score }: Pick<PatternCell, "model" | "score">): ModelChoice =>
  score ? { score } : model;

export function titleOf(model: ModelChoice): string {
  return typeof model === "string" ? (models.find(({ name }) => name === model)?.title ?? model) : "Your score";
}
