// The language's transcripts, on the compiler and the runtime as they are built for a browser.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

const SOURCE = resolve(import.meta.dirname, "../..");
const BUILD = resolve(process.env.SSF_BUILD ?? join(SOURCE, "build"));

test("the language's transcripts pass", async () => {
  let said = "";
  const print = (line) => (said += `${line}\n`);
  const program = await createRequire(import.meta.url)(join(BUILD, "playground/compiler.js"))({ print, printErr: print });
  program.callMain([]);
  const folder = join(SOURCE, "tests/language");
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  for (const name of files) {
    program.FS.mkdirTree(dirname(`/${name}`));
    program.FS.writeFile(`/${name}`, readFileSync(join(folder, name)));
  }
  const transcripts = files.filter((name) => /^[^/]+\/[^/]+\.play$/.test(name));
  assert.ok(transcripts.length > 150);
  for (const name of transcripts) {
    const stem = name.split(".")[0];
    const call = ["test", "--allow-missing-assets", existsSync(join(folder, stem)) ? `/${stem}` : `/${stem}.ssf`, `/${name}`];
    said = "";
    program.ccall("ssf_answer_page", "string", ["string", "string"], ["run", JSON.stringify(call)]);
    assert.match(said, /1 passed, 0 failed/);
  }
});
