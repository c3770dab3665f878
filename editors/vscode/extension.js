// Starts `cardlang lsp` for .game files, and again when the setting that names the program changes.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("cardlang").get("command");
  client = new LanguageClient(
    "cardlang",
    "cardlang",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "cardlang" }] },
  );
  try {
    await client.start();
  } catch {
    const words = `${command} could not be started. Give the whole path of cardlang in the settings.`;
    if (await vscode.window.showErrorMessage(words, "Open the setting")) {
      vscode.commands.executeCommand("workbench.action.openSettings", "cardlang.command");
    }
  }
}

function activate(context) {
  const restart = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("cardlang.command")) start();
  });
  context.subscriptions.push(restart);
  start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
