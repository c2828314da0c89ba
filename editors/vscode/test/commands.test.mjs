// Runs the commands against a stand-in for VS Code, and what they start against the real ssfc, named by $SSFC.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env } from "node:process";
import { after, test } from "node:test";
import { buildSync } from "esbuild";

const story = mkdtempSync(join(tmpdir(), "моя $story "));
const script = join(story, "story.ssf");
after(() => rmSync(story, { recursive: true }));
writeFileSync(script, 'scene pier {\n    "One."\n    "Two."\n}\n');
mkdirSync(join(story, "tests"));
writeFileSync(join(story, "tests", "all.play"), "# pier\n  One.\n  Two.\n[end]\n");

const commands = new Map();
const seen = { webview: {} };
const document = { languageId: "ssf", uri: { fsPath: script } };
const vscode = {
  ProcessExecution: function (command, args) { Object.assign(this, { command, args }); },
  Task: function (...args) { this.execution = args[4]; },
  TaskScope: {},
  ViewColumn: {},
  commands: { registerCommand: (name, run) => commands.set(name, run) },
  tasks: { executeTask: (task) => (seen.call = task.execution) },
  window: {
    activeTextEditor: { document, selection: { active: { line: 2 } } },
    createWebviewPanel: () => seen,
    showErrorMessage: (message) => (seen.error = message),
  },
  workspace: {
    getConfiguration: () => ({ get: (key, otherwise) => (key === "path" && env.SSFC) || otherwise }),
    saveAll: () => (seen.saved = true),
  },
};

const [built] = buildSync({
  entryPoints: ["src/commands.ts"], bundle: true, platform: "node", external: ["vscode"], write: false,
}).outputFiles;
const loaded = {};
new Function("module", "require", built.text)(loaded, (name) =>
  name === "vscode" ? vscode : createRequire(import.meta.url)(name),
);
loaded.exports.registerCommands(async () => story);

const output = (...more) => execFileSync(seen.call.command, [...seen.call.args, ...more], { encoding: "utf8", input: "" });

test("every command of the package is registered", () => {
  const declared = JSON.parse(readFileSync("package.json", "utf8")).contributes.commands;
  assert.deepEqual([...commands.keys()], declared.map((one) => one.command));
});

test("play starts at the cursor's line", async () => {
  await commands.get("ssf.playFromCursor")();
  assert.ok(seen.saved);
  const played = output("--headless", "--step");
  assert.match(played, /Two\./);
  assert.doesNotMatch(played, /One\./);
});

test("the tests run", async () => {
  await commands.get("ssf.runTests")();
  assert.match(output(), /1 passed/);
});

test("the graph is shown", async () => {
  await commands.get("ssf.showGraph")();
  assert.match(Buffer.from(seen.webview.html.match(/base64,(.*)"/)[1], "base64").toString(), /<svg[^]*pier/);
});

test("a command needs a script", async () => {
  document.languageId = "markdown";
  await commands.get("ssf.runTests")();
  assert.match(seen.error, /Open a saved script/);
});
