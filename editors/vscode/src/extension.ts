import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { registerCommands, ssfc } from "./commands";

let client: LanguageClient | undefined;

async function offerToFind(): Promise<void> {
  const message = `Could not start ${ssfc().command}. Install SSF, or say where it is.`;
  if (!(await vscode.window.showErrorMessage(message, "Find ssfc…"))) return;
  const [program] = (await vscode.window.showOpenDialog({ title: "ssfc, in the folder bin of SSF" })) ?? [];
  if (!program) return;
  await vscode.workspace.getConfiguration("ssf").update("path", program.fsPath, vscode.ConfigurationTarget.Global);
  await vscode.commands.executeCommand("workbench.action.reloadWindow");
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher(
    "**/{*.ssf,*.csv,manifest.smf,lang/*.po,graphics/**,audio/**,maps/**}",
  );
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
    void offerToFind();
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
