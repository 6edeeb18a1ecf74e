// In a bot, a skill is renamed on disk as one change. Undo in one file would take back only part.
import { commands, type Position, TabInputText, type TextDocument, Uri, window } from "vscode";
import type { Connection } from "./server/connection";
import { saveIn } from "./unsaved";

/** False outside a bot, where the rename is left to LSP. */
export async function renameInBot(
  connection: Connection,
  document: TextDocument,
  { line, character }: Position,
  name: string,
): Promise<boolean> {
  const uri = document.uri.toString();
  const bot = (await connection.request("botsmith/document", { uri }))?.bot;
  if (!bot) return false;
  await saveIn(Uri.parse(bot.uri).fsPath);
  const { open } = await connection.change("botsmith/renameSkill", { uri, line, character, name });
  if (open) {
    const old = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(({ input }) => input instanceof TabInputText && input.uri.toString() === uri);
    await window.tabGroups.close(old);
    await commands.executeCommand("vscode.open", Uri.file(open));
  }
  return true;
}
