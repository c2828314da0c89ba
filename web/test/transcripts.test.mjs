// The language's transcripts, on the compiler and the runtime as they are built for a browser.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

const SOURCE = resolve(import.meta.dirname, "../..");
const BUILD = resolve(process.env.SSF_BUILD ?? join(SOURCE, "build"));

// A compiler that holds the folder's files under `root`.
async function compilerWith(folder, root) {
  let said = "";
  const print = (line) => (said += `${line}\n`);
  const program = await createRequire(import.meta.url)(join(BUILD, "playground/compiler.js"))({ print, printErr: print });
  program.callMain([]);
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  for (const name of files) {
    program.FS.mkdirTree(dirname(root + name));
    program.FS.writeFile(root + name, readFileSync(join(folder, name)));
  }
  const run = (...call) => {
    said = "";
    program.ccall("ssf_answer_page", "string", ["string", "string"], ["run", JSON.stringify(call)]);
    return said;
  };
  return { files, run };
}

test("the language's transcripts pass", async () => {
  const folder = join(SOURCE, "tests/language");
  const { files, run } = await compilerWith(folder, "/");
  const transcripts = files.filter((name) => /^[^/]+\/[^/]+\.play$/.test(name));
  assert.ok(transcripts.length > 150);
  for (const name of transcripts) {
    const stem = name.split(".")[0];
    const story = existsSync(join(folder, stem)) ? `/${stem}` : `/${stem}.ssf`;
    assert.match(run("test", "--allow-missing-assets", story, `/${name}`), /1 passed, 0 failed/);
  }
});

test("the town is played to each ending", async () => {
  const { files, run } = await compilerWith(join(SOURCE, "examples/town"), "/town/");
  const transcripts = files.filter((name) => name.endsWith(".play"));
  assert.ok(transcripts.length >= 4);
  for (const name of transcripts) assert.match(run("test", "/town", `/town/${name}`), /1 passed, 0 failed/);
});
