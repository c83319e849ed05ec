import { isTriplelabError, TriplelabError } from "../errors.js";
import type { Annotations, GraphDescription, GraphRequest } from "../protocol.js";
import type { ReaderOptions } from "../readers/batch.js";
import { readFactRows } from "../readers/fact-rows.js";
import { assignRoles, type Role } from "../readers/file-roles.js";
import { formatOf } from "../readers/formats.js";
import { noteLookAlikes } from "../readers/look-alikes.js";
import { type Entry, packingOf, textOf } from "../readers/text.js";
import type { Context } from "./context.js";
import { GraphBuilder } from "./graph-builder.js";

async function inFile<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw name && isTriplelabError(error) ? new TriplelabError(error.code, `${name}: ${error.message}`) : error;
  }
}

async function entriesOf(context: Context, files: NonNullable<GraphRequest["files"]>): Promise<Entry[]> {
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
  if (format === "facts") return builder.run("addText", { part: role, text });
  if (format === "json") return builder.add((await context.reader("json")).readJson(text, options, role));
  if (format === "rdf") return builder.add((await context.reader("rdf")).readRdf(text, options), role);
  return builder.add((await context.reader("tables")).readTable(text, options, role));
}

/** Feeds a request's files and rows to the core. */
export async function loadGraph(context: Context, request: GraphRequest): Promise<GraphDescription> {
  const { files = [], rows = [], annotations, skipBadRows = false, plain = false, ...settings } = request;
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
      await inFile(file.name, () => readFile(context, builder, file, role, options));
    }
    for (const { facts, part } of rows) await builder.add(readFactRows(facts, part, plain), part);
    builder.annotate(annotations);
    if (settings.graph === undefined) return;
    await builder.flush();
    await builder.run("inheritFacts", settings);
  });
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
