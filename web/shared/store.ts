// Files that last in the browser. They are all held here too, so that reading is instant and a failed write loses
// nothing while the page is open. Other tabs hear of each write.

import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";
import type { Bytes, Files } from "./module";

export type Refusal = "full" | "forbidden";

export class Store {
  readonly files: Files = new Map();
  onOtherTab: (name: string) => void = () => undefined;
  onRefusal: (why: Refusal, name: string) => void = () => undefined;
  isForbidden = false;

  private readonly unwritten = new Set<string>();
  private readonly tabs: BroadcastChannel;
  private readonly database: UseStore;

  private constructor(id: string) {
    this.database = createStore(id, "files");
    this.tabs = new BroadcastChannel(id);
    this.tabs.onmessage = ({ data: [name, bytes] }: MessageEvent<[string, Bytes | undefined]>) => {
      this.hold(name, bytes);
      this.onOtherTab(name);
    };
  }

  static async open(id: string): Promise<Store> {
    const store = new Store(id);
    try {
      for (const [name, bytes] of await entries<string, Bytes>(store.database)) {
        if (!store.files.has(name)) store.files.set(name, bytes);
      }
    } catch {
      store.isForbidden = true;
    }
    return store;
  }

  close(): void {
    this.tabs.close();
  }

  // With no bytes it removes the file.
  put(name: string, bytes: Bytes | undefined): void {
    this.hold(name, bytes);
    this.tabs.postMessage([name, bytes]);
    // There may now be room for what was refused.
    for (const one of new Set([name, ...this.unwritten])) {
      this.unwritten.delete(one);
      this.write(one).catch((error: unknown) => {
        this.unwritten.add(one);
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        if (one === name) this.onRefusal(isFull ? "full" : "forbidden", name);
      });
    }
  }

  private hold(name: string, bytes: Bytes | undefined): void {
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
  }

  private async write(name: string): Promise<unknown> {
    return this.database("readwrite", (files) => {
      const bytes = this.files.get(name);
      if (bytes) files.put(bytes, name);
      else files.delete(name);
      // A tab that is closing would not wait for it to commit by itself.
      files.transaction.commit();
      return promisifyRequest(files.transaction);
    });
  }
}
