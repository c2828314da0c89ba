// The compiler, on a thread of its own, so that a long search never holds up typing.

import { bytesOf } from "../shared/dom";
import { Program, type Bytes } from "../shared/module";

export interface Job {
  // Absolute paths. With no bytes, the file is removed.
  changes: [path: string, bytes: Bytes | undefined][];
  // Those of `ssfc`. With none, it compiles /story.
  command?: string[];
}

export interface Result {
  value?: unknown;
  failure?: string;
  printed: string;
  complaints: string;
  // The story's image, or the zip in /out.
  made?: Bytes;
}

declare function importScripts(url: string): void;

let printed = "";
let complaints = "";

async function load(): Promise<Program> {
  importScripts("compiler.js");
  const program = await Program.load(await bytesOf(await fetch("compiler.wasm")), {}, {
    print: (line: string) => (printed += `${line}\n`),
    printErr: (line: string) => (complaints += `${line}\n`),
  });
  // It finds the player and the fonts from where it seems to be installed.
  program.write("/ssf/bin/ssfc", new Uint8Array());
  program.module.FS.symlink("/ssf/bin/ssfc", "/proc/self/exe");
  for (const folder of ["/story", "/out"]) program.module.FS.mkdirTree(folder);
  program.module.callMain([]);
  return program;
}

const loaded = load();

async function run({ changes, command }: Job): Promise<Partial<Result>> {
  const program = await loaded;
  for (const [path, bytes] of changes) program.write(path, bytes);
  program.write("/story.image", undefined);
  const value = command ? program.call("run", ...command) : program.call("compile");
  const zip = program.module.FS.readdir("/out").find((name) => name.endsWith(".zip"));
  return { value, made: program.read(zip ? `/out/${zip}` : "/story.image") };
}

onmessage = async ({ data }: MessageEvent<Job>) => {
  printed = complaints = "";
  const result = await run(data).catch((error: unknown) => ({ failure: String(error) }));
  postMessage({ ...result, printed, complaints });
};
