// The game beside the editor. It has a frame of its own, since it takes every key of its window.

import { Player, showSign } from "../player/player";
import { loadScript } from "../shared/dom";
import type { Bytes, Files } from "../shared/module";
import { Store } from "../shared/store";
import type { Job } from "./worker";

export interface Version {
  project: string;
  kit: Files;
  changes: Job["changes"];
  image: Bytes;
}

declare global {
  interface Window {
    play(version: Version): Promise<void>;
  }
}

let player: Player | undefined;

async function start({ project, kit, changes, image }: Version): Promise<Player> {
  const part = (name: string): Bytes => kit.get(`/ssf/lib/ssf/web/${name}`) ?? new Uint8Array();
  await loadScript(URL.createObjectURL(new Blob([part("player.js")], { type: "text/javascript" })));
  const files: Files = new Map([["/story.image", image], ["/word_lists.dat", part("word_lists.dat")]]);
  for (const [path, bytes] of changes) if (bytes) files.set(path, bytes);
  for (const [path, bytes] of kit) if (path.startsWith("/ssf/share/ssf/fonts/")) files.set(path.slice("/ssf".length), bytes);
  return Player.start({
    name: project,
    hasTitleScreen: false,
    cannotRun: "This browser cannot run the game.",
    wasm: part("player.wasm"),
    files,
    parts: [],
    store: await Store.open(`ssf-playground/saves/${project}`),
  });
}

window.play = async (version) => {
  if (!player) {
    player = await start(version);
    return;
  }
  for (const [path, bytes] of version.changes) player.program.write(path, bytes);
  player.program.write("/story.image", version.image);
  try {
    player.program.call("reload", version.changes.length > 0);
    showSign("");
  } catch (error) {
    showSign(`${(error as Error).message}\nRestart the game to see the new story.`);
  }
};
