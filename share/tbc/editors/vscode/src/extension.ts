// Starts tb-lsp and keeps it told of the settings. All else is in package.json.

import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

/** The server refuses keys that it does not know, such as `serverPath`. */
const serverKeys = [
  "machine", "ranks", "definitions", "importFolders", "options", "limits", "warnings",
];

let client: LanguageClient | undefined;

function serverSettings(): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration("tbc");
  return Object.fromEntries(serverKeys.map((key) => [key, settings.get(key)]));
}

async function start(fileEvents: vscode.FileSystemWatcher): Promise<void> {
  const command = vscode.workspace.getConfiguration("tbc").get("serverPath", "tb-lsp");
  const starting = new LanguageClient("tbc", "tbc", { command }, {
    documentSelector: ["tb", "tb-config"].map((language) => ({ scheme: "file", language })),
    initializationOptions: serverSettings,
    synchronize: { fileEvents },
  });
  try {
    await starting.start();
    client = starting;
  } catch (error: unknown) {
    void vscode.window.showErrorMessage(
      `Cannot start '${command}': ${String(error)}. Install tbc, or set tbc.serverPath.`,
    );
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const scripts = vscode.workspace.createFileSystemWatcher("**/*.tb");
  const listener = vscode.workspace.onDidChangeConfiguration(async (change): Promise<void> => {
    if (change.affectsConfiguration("tbc.serverPath")) {
      await deactivate();
      await start(scripts);
    } else if (change.affectsConfiguration("tbc")) {
      await client?.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { tbc: serverSettings() },
      });
    }
  });
  context.subscriptions.push(scripts, listener);
  await start(scripts);
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.stop();
}
