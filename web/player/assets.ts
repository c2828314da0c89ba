// The files that come after the title. Each stands empty in the game's folder until its part has been fetched.

import type { Program } from "../shared/module";
import { download, persist, type Part } from "./download";

// Beyond this, what was used longest ago is left to the browser's cache.
const BUDGET = 32 << 20;
const FEWEST_HELD = 8;
const MOST_AT_ONCE = 4;
const NOTHING = new Uint8Array();

export class Assets {
  private readonly places = new Map<string, number>();
  // The last was used last.
  private readonly held = new Set<Part>();
  private readonly needed = new Set<Part>();
  private readonly coming = new Set<Part>();
  private readonly failing = new Set<Part>();
  private ahead: Part[] = [];

  constructor(
    private readonly parts: Part[],
    private readonly program: Program,
    private readonly onChange: () => void,
  ) {
    parts.forEach((part, at) => {
      for (const [path] of part.files) this.places.set(path, at);
      this.empty(part);
    });
  }

  get isFailing(): boolean {
    return this.failing.size > 0;
  }

  // Whether it is here. If not, it is sent for.
  need(path: string): boolean {
    const at = this.places.get(`/game/${path}`);
    if (at === undefined) return true;
    const part = this.parts[at];
    if (this.held.delete(part)) this.held.add(part);
    else this.needed.add(part);
    // A long scene goes on in the next part.
    if (this.ahead.length === 0) this.ahead = this.parts.slice(at + 1, at + 2);
    this.send();
    return this.held.has(part);
  }

  expect(paths: string[]): void {
    const parts = new Set(paths.flatMap((path) => this.parts[this.places.get(`/game/${path}`) ?? -1] ?? []));
    let room = BUDGET / 2;
    this.ahead = [...parts].filter((part, at) => (room -= part.size) > 0 || at === 0);
    this.send();
  }

  private empty(part: Part): void {
    for (const [path] of part.files) this.program.write(path, NOTHING);
  }

  private send(): void {
    for (const part of this.needed) {
      if (!this.coming.has(part) && this.coming.size < MOST_AT_ONCE) void this.get(part);
    }
    this.ahead = this.ahead.filter((part) => !this.held.has(part));
    if (this.coming.size === 0 && this.ahead.length > 0) void this.get(this.ahead[0]);
  }

  private async get(part: Part): Promise<void> {
    this.coming.add(part);
    const files = await persist(
      (isFirst) => download(part, isFirst),
      (failing) => {
        if (failing) this.failing.add(part);
        else this.failing.delete(part);
        this.onChange();
      },
    );
    for (const [path, bytes] of files) this.program.write(path, bytes);
    this.coming.delete(part);
    this.needed.delete(part);
    this.held.add(part);
    let size = [...this.held].reduce((sum, one) => sum + one.size, 0);
    for (const oldest of this.held) {
      if (size <= BUDGET || this.held.size <= FEWEST_HELD) break;
      size -= oldest.size;
      this.held.delete(oldest);
      this.empty(oldest);
    }
    this.send();
    this.onChange();
  }
}
