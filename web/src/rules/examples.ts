export interface RulesExample {
  title: string;
  /** With one, the text holds only rules. */
  dataset?: string;
  text: string;
  query: string;
}

export const examples: [RulesExample, ...RulesExample[]] = [
  {
    title: "A small family",
    text: `# Facts
parentOf(ann, bob), parentOf(bob, cat)
marriedTo(ann, dan)

# Rules. Single letters are variables.
marriedTo(x, y) => marriedTo(y, x)
parentOf(x, y) <=> childOf(y, x)
parentOf(x, y) and parentOf(y, z)
  => grandparentOf(x, z)
`,
    query: "exists y: parentOf(x, y) and parentOf(y, z)",
  },
  {
    title: "Contradictions",
    text: `parentOf(ann, bob), parentOf(bob, bob)
likes(ann, cat), likes(dan, eve), hates(cat, ann)
not likes(eve, dan)

parentOf(x, y) => not parentOf(y, x)
likes(x, y) => likes(y, x)
likes(x, y) => not hates(x, y)

# A rule that leaves a choice can only be checked.
parentOf(x, y) => likes(x, y) or hates(x, y)
`,
    query: "likes(x, y) and not likes(y, x)",
  },
  {
    title: "Co-authors",
    text: `wrote(ann, paper1), wrote(bob, paper1)
wrote(bob, paper2), wrote(cat, paper2)
wrote(cat, paper3), wrote(dan, paper3)

wrote(x, p) and wrote(y, p) and x != y
  => coauthor(x, y)
`,
    query: "exists p, q: wrote(x, p) and wrote(ann, p) and wrote(x, q) and wrote(cat, q)",
  },
  {
    title: "Countries of the world",
    dataset: "world",
    text: `borders(x, y) => borders(y, x)

# Do neighbours share a region, or a currency?
borders(x, y) and region(y, z) => region(x, z)
borders(x, y) and currency(y, z) => currency(x, z)
`,
    query: "borders(x, France) and language(x, French)",
  },
];
