import type { Annotations, GraphDescription, GraphRequest, RuleText } from "../protocol.js";
import type { ReaderOptions } from "../readers/batch.js";
import { readFactRows } from "../readers/fact-rows.js";
import { assignRoles, type Role } from "../readers/file-roles.js";
import { formatOf } from "../readers/formats.js";
import { noteLookAlikes } from "../readers/look-alikes.js";
import { type Entry, inFile, packingOf, textOf } from "../readers/text.js";
import type { Context } from "./context.js";
import { GraphBuilder } from "./graph-builder.js";

export async function entriesOf(context: Context, files: NonNullable<GraphRequest["files"]>): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { name, content } of files) {
    if (typeof content !== "string" && (await packingOf(content))) {
      const { unpack } = await context.reader("archives");
      entries.push(...(await inFile(name, () => unpack(name, content, files.length === 1))));
    } else {
      entries.push({ name, read: async () => content });
    }
  }
  return entries;
}

/** Returns the rules that stand among the facts, if the format has any. */
async function readFile(context: Context, builder: GraphBuilder, entry: Entry, role: Role, options: ReaderOptions) {
  const text = await textOf(await entry.read());
  const format = formatOf(entry.name, text);
  if (role === "candidates") return builder.annotate({ candidates: text.split(/\s*[\r\n]\s*/) });
  if (role === "entityNames" || role === "relationNames" || role === "names") {
    const names =
      format === "json"
        ? (await context.reader("json")).readJsonNames(text)
        : (await context.reader("tables")).readNames(text);
    const unless = (other: Role) => (role === other ? new Map() : names);
    return builder.annotate({ names: { entities: unless("relationNames"), relations: unless("entityNames") } });
  }
  if (format === "facts") return builder.run<RuleText[]>("addText", { part: role, text });
  if (format === "json") return builder.add((await context.reader("json")).readJson(text, options, role));
  if (format === "rdf") return builder.add((await context.reader("rdf")).readRdf(text, options), role);
  return builder.add((await context.reader("tables")).readTable(text, options, role));
}

/** Feeds a request's files and rows to the core. */
export async function loadGraph(context: Context, request: GraphRequest): Promise<GraphDescription> {
  const { files = [], rows = [], annotations, skipBadRows = false, plain = false, ...settings } = request;
  const ruleFiles: { name: string; rules: RuleText[] }[] = [];
  const graph = await GraphBuilder.build(context, settings, async (builder) => {
    const { chosen, notes } = assignRoles(await entriesOf(context, files));
    builder.notes.push(...notes);
    const earlier = { reordered: false };
    for (const { file, role } of chosen) {
      const options: ReaderOptions = {
        plain,
        skipBadRows,
        earlier,
        note: (note) => builder.notes.push(file.name ? `${file.name}: ${note}` : note),
        name: (kind, label, name) => builder.annotations.names[kind].set(label, name),
      };
      const rules = await inFile(file.name, () => readFile(context, builder, file, role, options));
      if (rules?.length) ruleFiles.push({ name: file.name, rules });
    }
    for (const { facts, part } of rows) await builder.add(readFactRows(facts, part, plain), part);
    builder.annotate(annotations);
    if (settings.graph === undefined) return;
    await builder.flush();
    await builder.run("inheritFacts", settings);
  });
  try {
    for (const { name, rules } of ruleFiles) {
      const request = { graph: graph.handle, rules };
      graph.rules.push(
        ...(await inFile(name, () => context.engine.run<string[]>("readRules", request, context.turns))),
      );
    }
  } catch (error) {
    context.engine.release(graph.handle);
    throw error;
  }
  graph.report.notes.push(
    ...noteLookAlikes("entities", graph.entities),
    ...noteLookAlikes("relations", graph.relations),
  );
  return graph;
}

export function withoutInverses(context: Context, request: { annotations: Annotations }): Promise<GraphDescription> {
  return GraphBuilder.build(context, {}, (builder) => {
    builder.annotate(request.annotations);
    return builder.run("addWithoutInverses", request);
  });
}

export async function loadToyGraph({ engine, turns }: Context, request: object): Promise<GraphDescription> {
  const names = { entities: new Map(), relations: new Map() };
  return {
    names,
    candidates: [],
    ...(await engine.run<Omit<GraphDescription, "names" | "candidates">>("toyGraph", request, turns)),
  };
}
