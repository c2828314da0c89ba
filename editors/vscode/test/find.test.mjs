import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";

const [built] = buildSync({ entryPoints: ["src/find.ts"], format: "cjs", write: false }).outputFiles;
const loaded = {};
new Function("module", "require", built.text)(loaded, createRequire(import.meta.url));
const { findSsfc } = loaded.exports;

const home = mkdtempSync(join(tmpdir(), "物語 home "));
after(() => rmSync(home, { recursive: true }));

function program(name) {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
  return path;
}

const older = program("ssf-0.9.0/bin/ssfc.exe");
const newer = program("ssf-0.10.0-windows/ssf-0.10.0/bin/ssfc.exe");
const onPath = program("tools/ssfc.exe");

test("the newest unpacked zip is found on Windows", () => {
  assert.equal(findSsfc("ssfc", "win32", { USERPROFILE: home }), newer);
  assert.equal(findSsfc("ssfc", "linux", { USERPROFILE: home }), "ssfc");
});

test("the PATH comes first", () => {
  assert.equal(findSsfc("ssfc", "win32", { USERPROFILE: home, PATH: dirname(onPath) }), onPath);
});

test("the setting may name the program or a folder that holds it", () => {
  for (const setting of [older, older.slice(0, -4), dirname(older), join(home, "ssf-0.9.0")]) {
    assert.equal(findSsfc(setting, "win32", { PATH: dirname(onPath) }), older);
  }
  assert.equal(findSsfc(join(home, "ssf-0.10.0-windows"), "win32", {}), newer);
  assert.equal(findSsfc(join(home, "nowhere"), "win32", { USERPROFILE: home }), join(home, "nowhere"));
});
