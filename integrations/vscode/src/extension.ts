// Starts `callboard lsp` for .play files, and again when the settings change.

import { delimiter } from "node:path";
import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("callboard");
  const command = settings.get<string>("path") || "callboard";
  const allowed = [...settings.get<string[]>("libraries", []), process.env.CALLBOARD_LIBRARIES].filter(Boolean);
  const env = { ...process.env, CALLBOARD_LIBRARIES: allowed.join(delimiter) };
  client = new LanguageClient(
    "callboard",
    "Callboard",
    { command, args: ["lsp"], options: { env } },
    { documentSelector: [{ language: "callboard" }] },
  );
  await client.start().catch(() => {
    void window.showErrorMessage(`"${command}" could not be started. Give its place in the setting callboard.path.`);
  });
}

export async function activate(context: ExtensionContext): Promise<void> {
  // The plan and the cast have the names that a .play file uses.
  const watcher = workspace.createFileSystemWatcher("**/{scenario.toml,*.play,*.geojson,*.csv}");
  const tell = () => client?.isRunning() && client.sendNotification("workspace/didChangeWatchedFiles", { changes: [] });
  context.subscriptions.push(
    watcher,
    watcher.onDidChange(tell),
    watcher.onDidCreate(tell),
    watcher.onDidDelete(tell),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("callboard") && deactivate().then(start)),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
