// Turtle, of which N-Triples is a part. A label is a term as N-Triples writes it, less the brackets around an IRI.
import { DataFactory, Parser, type Quad, type Term } from "n3";
import { invalidData } from "../../errors.js";
import { type Batch, Batches, isLabel, type ReaderOptions } from "../batch.js";

const rdfsLabel = "http://www.w3.org/2000/01/rdf-schema#label";
const pieceLength = 1 << 19;

/** Hands the parser its text piece by piece, so that a large file can be read in slices. */
class Feed {
  readonly #listeners = new Map<string, (piece?: string) => void>();

  on(event: string, listener: (piece?: string) => void): void {
    this.#listeners.set(event, listener);
  }

  send(event: "data" | "end", piece?: string): void {
    this.#listeners.get(event)?.(piece);
  }
}

function shortName({ termType, value }: Term): string {
  return termType === "NamedNode" ? (value.match(/[^/#]+(?=[/#]?$)/)?.[0] ?? value) : value;
}

export function* readRdf(text: string, { note, name }: ReaderOptions): Generator<Batch> {
  const batches = new Batches();
  const named = { entities: new Set<string>(), relations: new Set<string>() };
  const stated = new Map<string, { name: string; isEnglish: boolean }>();
  let [nameCount, literalCount, unnamedNodes] = [0, 0, 0];

  function labelOf(term: Term, kind: keyof typeof named): string {
    if (!isLabel(term.id))
      invalidData(`The term ${JSON.stringify(term.id)} cannot be a label: it is empty, a triple itself, or not text.`);
    if (!named[kind].has(term.id) && term.termType !== "BlankNode") name(kind, term.id, shortName(term));
    named[kind].add(term.id);
    return term.id;
  }

  function take({ subject, predicate, object }: Quad): void {
    if (object.termType === "Literal" && predicate.value === rdfsLabel) {
      const isEnglish = /^(en\b|$)/.test(object.language);
      if (!stated.has(subject.id) || (isEnglish && !stated.get(subject.id)?.isEnglish))
        stated.set(subject.id, { name: object.value, isEnglish });
      nameCount += 1;
      return;
    }
    if (object.termType === "Literal") literalCount += 1;
    batches.add([labelOf(subject, "entities"), labelOf(predicate, "relations"), labelOf(object, "entities")]);
  }

  // The library's own counters would give the same file other labels at each load.
  const factory = { ...DataFactory, blankNode: (id?: string) => DataFactory.blankNode(id ?? `[${++unnamedNodes}]`) };
  const feed = new Feed();
  let failure: Error | undefined;
  const quads: Quad[] = [];
  new Parser({ format: "Turtle", blankNodePrefix: "", factory }).parse(feed as never, (error, quad) => {
    if (error) failure ??= error;
    else if (quad) quads.push(quad);
  });
  for (let start = 0; start <= text.length; start += pieceLength) {
    feed.send("data", text.slice(start, start + pieceLength));
    if (start + pieceLength > text.length) feed.send("end");
    const [, problem, line] = failure?.message.match(/^(.*?)(?: on line (\d+)\.)?$/s) ?? [];
    if (problem) invalidData(`Line ${line ?? 1} is not Turtle or N-Triples: ${problem.slice(0, 200)}.`);
    quads.splice(0).forEach(take);
    yield* batches.take();
  }

  for (const [label, given] of stated) {
    for (const kind of ["entities", "relations"] as const) name(kind, label, given.name);
  }
  if (nameCount > 0) note(`Triples with rdfs:label became display names, not facts: ${nameCount}.`);
  if (literalCount > 0) note(`Triples whose object is a literal, which became an entity: ${literalCount}.`);
}
