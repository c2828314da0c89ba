// Starts a release: fetches what the title needs, behind a progress bar.

import { byId, loadScript } from "../shared/dom";
import { Store } from "../shared/store";
import { download, persist, type Part } from "./download";
import { Player, showSign } from "./player";

// `ssfc pack` writes it.
interface Config {
  name: string;
  id: string;
  script: string;
  first: Part[];
  retrying: string;
  cannotRun: string;
}

const config = JSON.parse(byId("config", HTMLElement).textContent) as Config;

async function start(): Promise<void> {
  byId("name", HTMLElement).textContent = config.name;
  if (location.protocol === "file:") throw new Error("It must come from a web server. Try `ssfc run --target web`.");
  if (!("DecompressionStream" in window && "WebAssembly" in window)) throw new Error("It is too old.");
  const bar = byId("progress", HTMLProgressElement);
  const received = config.first.map(() => 0);
  bar.max = config.first.reduce((sum, part) => sum + part.size, 0);
  const onTrouble = (failing: boolean): void => showSign(failing ? config.retrying : "");
  const get = (part: Part, at: number) => (isFirst: boolean) =>
    download(part, isFirst, (bytes) => {
      received[at] = bytes;
      bar.value = received.reduce((sum, one) => sum + one);
    });
  const [fetched, store] = await Promise.all([
    Promise.all(config.first.map((part, at) => persist(get(part, at), onTrouble))),
    Store.open(`ssf/${config.id}`),
    persist(() => loadScript(config.script), onTrouble),
  ]);
  const files = new Map(fetched.flatMap((some) => [...some]));
  const wasm = files.get("/player.wasm") ?? new Uint8Array();
  files.delete("/player.wasm");
  const parts = JSON.parse(new TextDecoder().decode(files.get("/parts.json"))) as Part[];
  await Player.start({ ...config, hasTitleScreen: true, wasm, files, parts, store });
}

start().catch((error: unknown) => showSign(`${config.cannotRun}\n${error instanceof Error ? error.message : error}`));
