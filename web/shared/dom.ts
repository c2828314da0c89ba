import type { Bytes } from "./module";

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export function loadScript(src: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

export function offerDownload(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function bytesOf(source: Blob | Response): Promise<Bytes> {
  return new Uint8Array(await source.arrayBuffer());
}
