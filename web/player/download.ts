import { bytesOf } from "../shared/dom";
import type { Files } from "../shared/module";

// Some files, one after another and gzipped. Its name changes whenever they do.
export interface Part {
  url: string;
  size: number;
  files: [path: string, size: number][];
}

const STALL_MS = 20_000;
const LONGEST_PAUSE_MS = 5000;

// Tries until it works. `onTrouble` is told of each failure, and then that they are over.
export async function persist<Result>(
  attempt: (isFirst: boolean) => Promise<Result>,
  onTrouble: (failing: boolean) => void,
): Promise<Result> {
  for (let tries = 0; ; ++tries) {
    try {
      const result = await attempt(tries === 0);
      onTrouble(false);
      return result;
    } catch {
      onTrouble(true);
      await new Promise((wake) => setTimeout(wake, Math.min(500 * 2 ** tries, LONGEST_PAUSE_MS)));
    }
  }
}

// Gzip's checksum refuses a part that is damaged, cut short, or some page in its place.
export async function download(part: Part, useCache: boolean, onProgress?: (bytes: number) => void): Promise<Files> {
  const stop = new AbortController();
  let stall = setTimeout(() => stop.abort(), STALL_MS);
  let received = 0;
  const counter = new TransformStream<BufferSource, BufferSource>({
    transform(piece, onward) {
      clearTimeout(stall);
      stall = setTimeout(() => stop.abort(), STALL_MS);
      received += piece.byteLength;
      onProgress?.(received);
      onward.enqueue(piece);
    },
  });
  try {
    const response = await fetch(part.url, { cache: useCache ? "force-cache" : "reload", signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`${part.url}: ${response.status}`);
    const all = await bytesOf(new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))));
    let end = 0;
    return new Map(part.files.map(([path, size]) => [path, all.subarray(end, (end += size))]));
  } finally {
    clearTimeout(stall);
  }
}
