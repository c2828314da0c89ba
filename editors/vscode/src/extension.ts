import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { registerCommands, ssfc } from "./commands";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher("**/{*.ssf,manifest.smf,lang/*.po,graphics/**,audio/**}");
  const started = new LanguageClient("ssf", "SSF", ssfc("lsp"), {
    documentSelector: [
      ...["ssf", "ssf-manifest"].flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
      { scheme: "file", pattern: "**/lang/*.po" },
    ],
    synchronize: { fileEvents: watcher },
  });
  const storyOf = (document: vscode.TextDocument) =>
    started.sendRequest<string>("ssf/story", { textDocument: { uri: document.uri.toString() } });
  context.subscriptions.push(watcher, ...registerCommands(storyOf));
  try {
    await started.start();
    client = started;
  } catch {
    void vscode.window.showErrorMessage(`Could not start ${ssfc().command}. Install SSF, or set ssf.path.`);
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
