// The game in a page: runs its loop, and answers what runtime/sdl/web/ asks.

import { byId } from "../shared/dom";
import { Program, type Answers, type Bytes, type Files } from "../shared/module";
import type { Store } from "../shared/store";
import { Assets } from "./assets";
import type { Part } from "./download";
import { Field, type FieldState } from "./field";
import { drawText, languageName, languageTag, measureText } from "./lettering";
import { movieAnswers } from "./movies";
import { Saves } from "./saves";
import { speech, startSound } from "./sound";

export interface Game {
  name: string;
  hasTitleScreen: boolean;
  cannotRun: string;
  wasm: Bytes;
  files: Files;
  parts: Part[];
  store: Store;
}

interface State {
  idleMs: number;
  ready: boolean;
  // For a picture or a sound.
  waits: boolean;
  field: FieldState | null;
  // After a new pause.
  expected?: string[];
  language?: string;
}

const FRAME_MS = 17;
const RETRYING = "The download failed. Trying again…";

export function showSign(words: string): void {
  const sign = byId("sign", HTMLElement);
  if (sign.textContent !== words) sign.textContent = words;
  sign.hidden = words === "";
}

export class Player {
  program!: Program;
  private assets!: Assets;
  private saves!: Saves;
  private readonly canvas = byId("canvas", HTMLCanvasElement);
  private readonly field = new Field((parts) => this.program.call("editField", parts));
  private readonly touched = matchMedia("(pointer: coarse)");
  private frame = 0;
  private timer = 0;
  private hasFailed = false;
  private wasStuck = false;

  private constructor(private readonly game: Game) {}

  static async start(game: Game): Promise<Player> {
    const player = new Player(game);
    await player.load();
    return player;
  }

  private async load(): Promise<void> {
    const { game, canvas } = this;
    const program = await Program.load(game.wasm, this.answers(), { canvas, SDL2: { audioContext: startSound() } });
    this.program = program;
    program.module.FS.mkdirTree("/game");
    for (const [path, bytes] of game.files) program.write(path, bytes);
    this.assets = new Assets(game.parts, program, () => this.wake());
    this.saves = new Saves(game.store, program);
    canvas.ariaLabel = game.name;
    if (program.module.callMain(["--assets", "/game"]) !== 0) return;
    if (game.store.isForbidden) this.saves.refuse("forbidden");
    this.listen();
    this.step();
  }

  private answers(): Answers {
    return {
      ...speech,
      ...movieAnswers(() => this.program, () => this.wake()),
      languageName,
      measureText,
      drawText: (run: never, color: number[], box: number[], address: number) =>
        drawText(run, color, box, this.program.module.HEAPU8.subarray(address)),
      name: () => this.game.name,
      hasTitleScreen: () => this.game.hasTitleScreen,
      fail: (cause: string) => this.fail(cause),
      wake: () => this.wake(),
      fetch: (path: string) => this.assets.need(path),
      isTouched: () => this.touched.matches,
      setFullScreen: (on: boolean) => void this.setFullScreen(on),
      keep: (name: string) => this.saves.keep(name),
      exportSaves: () => this.saves.export(this.game.name),
      pickSaves: () => this.saves.pick(),
    };
  }

  private listen(): void {
    const keepAll = (): unknown => this.hasFailed || this.program.call("keepAll");
    addEventListener("pagehide", keepAll);
    document.addEventListener("visibilitychange", () => (document.hidden ? keepAll() : this.wake()));
    document.addEventListener("fullscreenchange", () => this.program.call("fullScreenIs", !!document.fullscreenElement));
    // SDL would take the browser's shortcuts.
    document.addEventListener("keydown", (event) => {
      const isShortcut = (event.ctrlKey || event.metaKey) && event.key.length === 1;
      if (isShortcut || event.key === "F11" || event.key === "F12") event.stopPropagation();
    });
    // At once, so that Enter has emptied the field before the next letter is typed.
    addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && this.step());
    this.canvas.addEventListener("pointerdown", () => focus());
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // A phone takes a page's textures when it is short of memory.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  private async setFullScreen(on: boolean): Promise<void> {
    try {
      if (on !== !!document.fullscreenElement)
        await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      // It needs a touch, and an iframe's leave.
      await Promise.resolve();
      this.program.call("fullScreenIs", false);
    }
  }

  private fail(cause: string): void {
    this.hasFailed = true;
    showSign(`${this.game.cannotRun}\n${cause}`);
  }

  private wake(): void {
    this.frame ||= requestAnimationFrame(() => this.step());
  }

  private step(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.frame = 0;
    if (this.hasFailed || document.hidden) return;
    let state: State;
    try {
      state = this.program.call("step") as State;
    } catch (error) {
      return this.fail(String(error));
    }
    if (state.idleMs <= FRAME_MS) this.wake();
    else this.timer = window.setTimeout(() => this.step(), state.idleMs);
    if (state.ready) byId("start", HTMLElement).hidden = true;
    // A part that is only fetched ahead may yet come in time.
    const isStuck = state.waits && this.assets.isFailing;
    if (isStuck !== this.wasStuck) showSign(isStuck ? (this.program.call("word", RETRYING) as string) : "");
    this.wasStuck = isStuck;
    if (state.expected) this.assets.expect(state.expected);
    if (state.language) document.documentElement.lang = languageTag(state.language);
    // A soft keyboard covers the story, so it waits for a tap on the field.
    this.field.follow(state.field, this.canvas, !this.touched.matches);
  }
}
