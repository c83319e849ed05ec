import "@fontsource-variable/inter/index.css";
import "./elements/playground.js";
import type { OwnSubject, PatternsPage } from "./patterns/page.js";

const sections = {
  embeddings: {
    tag: "triplelab-playground",
    purpose: "Turn a graph of facts into vectors, and see whether they can guess the facts you hid.",
    load: async () => {},
  },
  rules: {
    tag: "triplelab-rules-page",
    purpose: "State a rule, and see where it holds and what follows from it.",
    load: () => import("./rules/page.js"),
  },
  patterns: {
    tag: "triplelab-patterns-page",
    purpose: "Which models can capture a rule, and which really learn it?",
    load: () => import("./patterns/page.js"),
  },
  expressiveness: {
    tag: "triplelab-expressiveness-page",
    purpose: "Can a model tell any true facts from any false ones?",
    load: () => import("./expressiveness/page.js"),
  },
  gnn: {
    tag: "triplelab-gnn-page",
    purpose: "Follow a graph through a neural network, from its edges to a score.",
    load: () => import("./gnn/page.js"),
  },
};

const main = document.querySelector("main") as HTMLElement;

/** A section is made when it is first shown, and keeps its state while others are. */
async function show(name: keyof typeof sections): Promise<Element> {
  const { tag, purpose, load } = sections[name];
  const shown = main.querySelector(tag) ?? main.appendChild(document.createElement(tag));
  for (const section of main.children) section.toggleAttribute("hidden", section !== shown);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  (document.querySelector("#purpose") as HTMLElement).textContent = purpose;
  await load();
  return shown;
}

function follow() {
  const name = location.hash.slice(1);
  void show(Object.hasOwn(sections, name) ? (name as keyof typeof sections) : "embeddings");
}

addEventListener("hashchange", follow);
main.addEventListener("triplelab-try-rules", async (event) => {
  location.hash = "patterns";
  scrollTo(0, 0);
  ((await show("patterns")) as PatternsPage).tryOwn((event as CustomEvent<OwnSubject>).detail);
});
follow();
