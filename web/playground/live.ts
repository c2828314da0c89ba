// Compiles the story after each edit, and keeps the game beside it up to date.

import { byId } from "../shared/dom";
import type { Bytes, Files } from "../shared/module";
import { Compiler, Copy } from "./compiler";
import type { Problem } from "./editor";

// The compiler reads these, and the game does not.
const SCRIPTS = /\.(ssf|smf|po|play|csv|tsv|md|t[ms]?[xj])$/i;

export class Live {
  private compiler = new Compiler();
  private readonly frame = byId("game", HTMLIFrameElement);
  private game?: { window: Promise<Window>; assets: Copy };
  private image?: Bytes;
  private isBusy = false;
  private isStale = false;

  constructor(
    private readonly story: () => { name: string; files: Files },
    private readonly kit: Promise<Files>,
    private readonly onProblems: (problems: Problem[]) => void,
    private readonly onFailure: (cause: unknown) => void,
  ) {}

  // Edits that come while it works are taken together.
  async update(): Promise<void> {
    this.isStale = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isStale) {
      this.isStale = false;
      await this.compile().catch(this.onFailure);
    }
    this.isBusy = false;
  }

  restart(keepsImage: boolean): void {
    this.game = undefined;
    if (!keepsImage) this.image = undefined;
    void this.update();
  }

  private async compile(): Promise<void> {
    const { name, files } = this.story();
    const result = await this.compiler.run(files);
    if (result.failure) {
      this.compiler.stop();
      this.compiler = new Compiler();
      throw new Error(result.failure);
    }
    if (!this.isStale) this.onProblems(result.value as Problem[]);
    if (name !== this.story().name) return;
    // With an error, the last good story plays on.
    const image = (this.image = result.made ?? this.image);
    if (!image && !this.game) this.frame.src = "about:blank";
    if (!image || (this.game && !result.made)) return;
    const game = (this.game ??= { window: this.openFrame(), assets: new Copy() });
    const changes = game.assets.changes(new Map([...files].filter(([path]) => !SCRIPTS.test(path))), "/game/");
    await (await game.window).play({ project: name, kit: await this.kit, changes, image });
  }

  private openFrame(): Promise<Window> {
    return new Promise((resolve) => {
      this.frame.onload = () => resolve(this.frame.contentWindow as Window);
      this.frame.src = "preview.html";
    });
  }
}
