// Which files a story has, and where new ones go.

import { unzipSync } from "fflate";
import { bytesOf } from "../shared/dom";
import type { Bytes, Files } from "../shared/module";

const FOLDERS: [RegExp, string][] = [
  [/\.(png|jpe?g|webp|gif|bmp)$/i, "graphics/"],
  [/\.(ogg|oga|opus|mp3|wav|flac|aiff?)$/i, "audio/"],
  [/\.(669|am[fs]|dbm|dmf|dsm|far|it|mdl|med|mod|mt2|mtm|okt|psm|ptm|s3m|stm|ult|umx|xm)$/i, "audio/"],
  [/\.webm$/i, "video/"],
  [/\.(ttf|otf|ttc|otc)$/i, "fonts/"],
  [/\.t[ms]?[xj]$/i, "maps/"],
  [/\.po$/i, "lang/"],
  [/\.play$/i, "tests/"],
];

export function folderFor(name: string): string {
  return FOLDERS.find(([kind]) => kind.test(name))?.[1] ?? "";
}

export function isPlainPath(name: string): boolean {
  return name.split("/").every((part) => /^[^.\\:][^\\:]*$/.test(part));
}

export function textOf(bytes: Bytes): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function unzipped(zip: Bytes): Files {
  const wanted = ({ name }: { name: string }): boolean => isPlainPath(name) && !name.startsWith("__MACOSX");
  return new Map(Object.entries(unzipSync(zip, { filter: wanted })) as [string, Bytes][]);
}

export async function fetchZip(url: string): Promise<Files> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} did not load (${response.status}). Reload the page.`);
  return unzipped(await bytesOf(response));
}

// As `ssfc new` does, it gives a template an id of its own, which keeps its saves apart from any other game's.
export async function fetchExample(name: string): Promise<Files> {
  const files = await fetchZip(`examples/${name}.zip`);
  const manifest = textOf(files.get("manifest.smf") ?? new Uint8Array()) ?? "";
  const id = `my-story-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16)}`;
  return files.set("manifest.smf", new TextEncoder().encode(manifest.replace("@title@", "My story").replace("@id@", id)));
}

// A story is often zipped with its folder.
export function storyIn(zip: Bytes): Files {
  const all = [...unzipped(zip)];
  const roots = all.filter(([name]) => /\.s[sm]f$/i.test(name)).map(([name]) => name.slice(0, name.lastIndexOf("/") + 1));
  if (roots.length === 0) throw new Error("That zip has no story in it.");
  const root = roots.reduce((shortest, one) => (one.length < shortest.length ? one : shortest));
  return new Map(all.filter(([name]) => name.startsWith(root)).map(([name, bytes]) => [name.slice(root.length), bytes]));
}
