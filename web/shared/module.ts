// A program in WebAssembly, and the calls to and from it. runtime/page/page.h is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Map<string, Bytes>;
export type Answers = Record<string, (...given: never[]) => unknown>;

interface Module {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Bytes, options: { canOwn: boolean }): void;
    readFile(path: string): Bytes;
    readdir(path: string): string[];
    analyzePath(path: string): { exists: boolean };
    unlink(path: string): void;
    symlink(target: string, path: string): void;
  };
  HEAPU8: Bytes;
  callMain(flags: string[]): number;
  ccall(name: string, result: "string", types: "string"[], given: string[]): string;
}

// The program's own script declares it.
declare function createModule(settings: object): Promise<Module>;

export class Program {
  private constructor(readonly module: Module) {}

  static async load(wasmBinary: Bytes, answers: Answers, settings: object = {}): Promise<Program> {
    const answer = (name: string, given: string): string =>
      JSON.stringify(answers[name](...(JSON.parse(given) as never[])) ?? null);
    return new Program(await createModule({ wasmBinary, answer, ...settings }));
  }

  call(name: string, ...given: unknown[]): unknown {
    const reply = this.module.ccall("ssf_answer_page", "string", ["string", "string"], [name, JSON.stringify(given)]);
    const { value, error } = JSON.parse(reply) as { value?: unknown; error?: string };
    if (error !== undefined) throw new Error(error);
    return value;
  }

  read(path: string): Bytes | undefined {
    return this.module.FS.analyzePath(path).exists ? this.module.FS.readFile(path) : undefined;
  }

  // With no bytes it removes the file. Whatever has the old one open goes on reading that.
  write(path: string, bytes: Bytes | undefined): void {
    const { FS } = this.module;
    if (FS.analyzePath(path).exists) FS.unlink(path);
    if (!bytes) return;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}
