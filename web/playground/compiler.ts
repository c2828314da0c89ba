import type { Files } from "../shared/module";
import type { Job, Result } from "./worker";

// What a reader of the story's files has been sent, so that it is sent only what changes.
export class Copy {
  private sent: Files = new Map();

  changes(files: Files, folder: string): Job["changes"] {
    const before = this.sent;
    this.sent = new Map(files);
    const names = [...new Set([...before.keys(), ...files.keys()])];
    return names.filter((name) => before.get(name) !== files.get(name)).map((name) => [folder + name, files.get(name)]);
  }
}

// It takes one job at a time.
export class Compiler {
  private readonly worker = new Worker("worker.js");
  private readonly story = new Copy();

  run(files: Files, command?: string[], kit: Files = new Map()): Promise<Result> {
    const job: Job = { changes: [...kit, ...this.story.changes(files, "/story/")], command };
    return new Promise((resolve) => {
      this.worker.onmessage = ({ data }: MessageEvent<Result>) => resolve(data);
      this.worker.onerror = () => resolve({ failure: "The compiler did not load.", printed: "", complaints: "" });
      this.worker.postMessage(job);
    });
  }

  stop(): void {
    this.worker.terminate();
  }
}
