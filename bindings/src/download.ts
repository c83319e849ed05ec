import { isTriplelabError, messageOf, TriplelabError } from "./errors.js";

export interface DownloadProgress {
  /** Bytes. The total is null when it is not known beforehand. */
  loaded: number;
  total: number | null;
}

export interface DownloadControls {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: DownloadProgress) => void) | undefined;
}

async function read(response: Response, maxBytes: number, { onProgress }: DownloadControls): Promise<Blob> {
  // The stated length is that of the compressed stream, if there is one.
  const stated = Number(response.headers.get("content-length"));
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body?.getReader();
  for (let loaded = 0, piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    loaded += piece.value.length;
    if (Math.max(loaded, stated) > maxBytes) {
      await reader?.cancel();
      throw new TriplelabError("too-large", `${response.url} is larger than ${maxBytes / 1e6} MB, which is the limit.`);
    }
    pieces.push(piece.value);
    onProgress?.({ loaded, total: stated >= loaded && !response.headers.has("content-encoding") ? stated : null });
  }
  return new Blob(pieces);
}

export async function download(url: string | URL, maxBytes: number, controls: DownloadControls): Promise<Blob> {
  const { signal } = controls;
  const refuse = (reason: string) => new TriplelabError("download", `Could not download ${url}: ${reason}`);
  try {
    const response = await fetch(url, { signal, referrerPolicy: "no-referrer" });
    if (!response.ok) throw refuse(`the server answered HTTP ${response.status}. Check the address.`);
    if (response.headers.get("content-type")?.startsWith("text/html"))
      throw refuse("a web page came, not data. Check the address.");
    return await read(response, maxBytes, controls);
  } catch (error) {
    signal?.throwIfAborted();
    if (isTriplelabError(error)) throw error;
    throw refuse(`you seem to be offline, or the server cannot be reached from here (${messageOf(error)}).`);
  }
}
