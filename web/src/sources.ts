// Where the playground's graph comes from.
import {
  type CallControls,
  catalogue,
  type DownloadProgress,
  type Embedding,
  type KnowledgeGraph,
  type Lab,
} from "triplelab";

export interface Source {
  title: string;
  /** Its name in the catalogue, unless it is the user's own. */
  dataset?: string;
  /** A saved model brings its graph. */
  load(lab: Lab, controls: CallControls<DownloadProgress>): Promise<KnowledgeGraph | Embedding>;
}

export function fromCatalogue(dataset: string): Source {
  const title = catalogue.find(({ name }) => name === dataset)?.title ?? dataset;
  return { title, dataset, load: (lab, controls) => lab.knowledgeGraph({ dataset, ...controls }) };
}

export function fromText(text: string): Source {
  return { title: "Your facts", load: (lab, { signal }) => lab.knowledgeGraph({ text, signal }) };
}

export function fromFiles(files: File[]): Source {
  const [first] = files;
  const isModel = files.length === 1 && first && /\.safetensors$/i.test(first.name);
  return {
    title: first && files.length === 1 ? first.name : `${files.length} files`,
    load: (lab, { signal }) => (isModel ? lab.loadModel(first, { signal }) : lab.knowledgeGraph({ files, signal })),
  };
}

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
export function fromDrop({ items, files }: DataTransfer): Source {
  const entry = items.length === 1 ? items[0]?.webkitGetAsEntry() : undefined;
  if (!entry?.isDirectory) return fromFiles([...files]);
  return {
    title: entry.name,
    load: async (lab, controls) => fromFiles(await filesIn(entry as FileSystemDirectoryEntry)).load(lab, controls),
  };
}
