// Where the playground's graph comes from.
import {
  type CallControls,
  catalogue,
  type DownloadProgress,
  type Embedding,
  type KnowledgeGraph,
  type Lab,
} from "triplelab";

export interface Source<Loaded = KnowledgeGraph | Embedding> {
  title: string;
  /** Its name in the catalogue, unless it is the user's own. */
  dataset?: string;
  /** A saved model brings its graph. */
  load(lab: Lab, controls: CallControls<DownloadProgress>): Promise<Loaded>;
}

/** How a section takes the user's own data, and what it says about that. */
export interface Reader<Loaded> {
  fromText(text: string): Source<Loaded>;
  fromFiles(files: File[]): Source<Loaded>;
  formats: string;
  /** What can be typed, in the plural, and an example of it. */
  rows: string;
  example: string;
}

export function fromCatalogue(dataset: string): Source {
  const title = catalogue.find(({ name }) => name === dataset)?.title ?? dataset;
  return { title, dataset, load: (lab, controls) => lab.knowledgeGraph({ dataset, ...controls }) };
}

export const titleOfFiles = (files: File[]) => (files.length === 1 && files[0]?.name) || `${files.length} files`;
export const savedModelIn = (files: File[]) =>
  files.find(({ name }) => files.length === 1 && /\.safetensors$/i.test(name));

export const ownFacts: Reader<KnowledgeGraph | Embedding> = {
  fromText: (text) => ({ title: "Your facts", load: (lab, { signal }) => lab.knowledgeGraph({ text, signal }) }),
  fromFiles(files) {
    const saved = savedModelIn(files);
    return {
      title: titleOfFiles(files),
      load: (lab, { signal }) => (saved ? lab.loadModel(saved, { signal }) : lab.knowledgeGraph({ files, signal })),
    };
  },
  formats: "CSV, TSV, Turtle, N-Triples or JSON; files named train, valid and test, zipped or not; or a saved model.",
  rows: "facts",
  example: "parentOf(Ada, Eva)\nlivesIn(Ada, São Paulo)\n\nor, one triple a line:\n\nAda parentOf Eva",
};

export function withoutInverses(source: Source, graph: KnowledgeGraph): Source {
  return { title: `${source.title}, without inverses`, load: () => graph.withoutInverses() };
}

async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const files: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const entry of entries.filter(({ isFile }) => isFile)) {
      files.push(await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)));
    }
  }
}

/** A dropped folder stands for the files directly in it. */
export function fromDrop<Loaded>({ items, files }: DataTransfer, { fromFiles }: Reader<Loaded>): Source<Loaded> {
  const entry = items.length === 1 ? items[0]?.webkitGetAsEntry() : undefined;
  if (!entry?.isDirectory) return fromFiles([...files]);
  return {
    title: entry.name,
    load: async (lab, controls) => fromFiles(await filesIn(entry as FileSystemDirectoryEntry)).load(lab, controls),
  };
}
