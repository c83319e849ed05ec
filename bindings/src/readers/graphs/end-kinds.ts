// Whether the names of an edge's ends speak of one kind of node or of two.
import { wordsOf } from "./column-roles.js";

export type Kinds = [source: string, target: string];

const anyOf = (words: string) => new RegExp(`^(${words.replaceAll(" ", "|")})s?$`);
const people = anyOf(
  "user customer client author student person people member reader viewer visitor reviewer buyer player actor patient",
);
const things = anyOf(
  "item movie film product book song track artist album game course paper article post page video business " +
    "restaurant venue hotel recipe app ad job event question repo anime asin isbn sku",
);
/** Each names a part that a node plays in an edge, which the same node may play the other way in the next. */
const roles = anyOf(
  "source src target tgt trg dst dest destination origin orig from to start end head tail left right first second " +
    "other prev previous next in out parent child follower followee followed following friend neighbou?r contact " +
    "partner peer counterparty sender receiver recipient citing cited reference ref manager boss supervisor mentor " +
    "advisor buyer seller payer payee lender borrower caller callee winner loser home away ego alter referrer " +
    "spouse coauthor related similar linked reply predator prey",
);

function stemOf(name: string): { words: string[]; isId: boolean } {
  const words = wordsOf(name);
  const kept = words.filter((word) => !/^(id|idx|index|key|no|name)$/.test(word));
  // "userid" has an ending, and "android" has none.
  const unglued = kept.map((word) => {
    const stem = word.replace(/id$/, "");
    return [people, things, roles].some((list) => list.test(stem)) ? stem : word;
  });
  return { words: unglued, isId: words.includes("id") || String(unglued) !== String(kept) };
}

/** "movie" for "movieId". */
export const kindIn = (name: string) => stemOf(name).words.join("_");

/** "known" is two kinds that people often join, such as users and items. */
export function countKinds(source: string, target: string): "one" | "two" | "known" | "unsure" {
  const [one, other] = [stemOf(source), stemOf(target)];
  const [a = "", b = ""] = [one.words.at(-1), other.words.at(-1)];
  if ((people.test(a) && things.test(b)) || (things.test(a) && people.test(b))) return "known";
  const bare = (word: string) => word.replace(/(\d+|ers?|ors?|ees?|ed|ing|s)$/, "");
  const areAlike = a === b || bare(a) === bare(b) || (a.length < 2 && b.length < 2);
  const isMarked = (word: string) => roles.test(word) || /^(\d+|[ab])$/.test(word);
  if (areAlike || [...one.words, ...other.words].some(isMarked)) return "one";
  return one.isId && other.isId && a.length > 1 && b.length > 1 ? "two" : "unsure";
}
