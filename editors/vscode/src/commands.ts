import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";

import { findSsfc } from "./find";

interface Target {
  story: string;
  editor: vscode.TextEditor;
}

/** The call that the settings ask for. No shell reads it, so a path is only ever text. */
export function ssfc(...args: string[]): { command: string; args: string[] } {
  const settings = vscode.workspace.getConfiguration("ssf");
  return {
    command: findSsfc(settings.get("path", "ssfc"), process.platform, process.env),
    args: settings.get("allowMissingAssets", false) ? [...args, "--allow-missing-assets"] : args,
  };
}

async function runTask(name: string, ...words: string[]): Promise<void> {
  const { command, args } = ssfc(...words);
  const execution = new vscode.ProcessExecution(command, args);
  await vscode.tasks.executeTask(new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, name, "ssf", execution));
}

function playFromCursor({ story, editor }: Target): Promise<void> {
  return runTask("Play", "run", story, "--at", `${editor.document.uri.fsPath}:${editor.selection.active.line + 1}`);
}

function runTests({ story }: Target): Promise<void> {
  return runTask("Test", "test", story);
}

async function showGraph({ story }: Target): Promise<void> {
  const { command, args } = ssfc("graph", story, "--format", "svg");
  const { stdout } = await promisify(execFile)(command, args, { encoding: "buffer", maxBuffer: Infinity });
  const image = stdout.toString("base64");
  const panel = vscode.window.createWebviewPanel("ssf.graph", "Story graph", vscode.ViewColumn.Beside);
  // As an image, nothing in the story's text can act on the page.
  panel.webview.html = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<img alt="The story's graph" style="max-width: none; max-height: none" src="data:image/svg+xml;base64,${image}">`;
}

/** Each command saves first, then works on the story of the script being edited. */
export function registerCommands(storyOf: (document: vscode.TextDocument) => Promise<string>): vscode.Disposable[] {
  return Object.entries({ playFromCursor, runTests, showGraph }).map(([name, command]) =>
    vscode.commands.registerCommand(`ssf.${name}`, async () => {
      const editor = vscode.window.activeTextEditor;
      if (!editor?.document.languageId.startsWith("ssf") || editor.document.isUntitled) {
        void vscode.window.showErrorMessage("Open a saved script of the story first.");
        return;
      }
      await vscode.workspace.saveAll(false);
      await command({ story: await storyOf(editor.document), editor });
    }),
  );
}
