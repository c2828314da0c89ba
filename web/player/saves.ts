// Keeps the game's folder of saves and the browser's store alike.

import { zipSync } from "fflate";
import { byId, bytesOf, offerDownload } from "../shared/dom";
import type { Program } from "../shared/module";
import type { Refusal, Store } from "../shared/store";

const REFUSALS: Record<Refusal, string> = {
  full: "The browser's storage is full. Export your saves, or delete some.",
  forbidden: "The browser does not let the game keep saves. Export them before you leave.",
};

export class Saves {
  private readonly said = new Set<Refusal>();
  private readonly picker = byId("picker", HTMLInputElement);

  constructor(
    private readonly store: Store,
    private readonly program: Program,
  ) {
    for (const [name, bytes] of store.files) program.write(`/saves/${name}`, bytes.slice());
    store.onOtherTab = (name) => {
      program.write(`/saves/${name}`, store.files.get(name)?.slice());
      program.call("savesChanged");
    };
    // What the game writes by itself is refused again and again.
    store.onRefusal = (why, name) => {
      if (!this.said.has(why) || /^(\d+|quick)\.save$/.test(name)) this.refuse(why);
    };
    this.picker.onchange = () => void this.import([...(this.picker.files ?? [])]);
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.import([...(event.dataTransfer?.files ?? [])]);
    });
  }

  refuse(why: Refusal): void {
    this.said.add(why);
    this.program.call("cannotKeep", REFUSALS[why]);
  }

  keep(name: string): void {
    this.store.put(name, this.program.read(`/saves/${name}`));
  }

  export(game: string): void {
    offerDownload(`${game} saves.zip`, zipSync(Object.fromEntries(this.store.files)));
  }

  pick(): void {
    this.picker.value = "";
    this.picker.click();
  }

  private async import(files: File[]): Promise<void> {
    for (const file of files) {
      const path = `/import/${file.name}`;
      this.program.write(path, await bytesOf(file));
      this.program.call("importSaves", path);
      this.program.write(path, undefined);
    }
  }
}
