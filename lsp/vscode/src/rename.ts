// In a bot, a skill is renamed on disk as one change. Undo in one file would take back only part.
import { commands, type Position, type TextDocument, Uri } from "vscode";
import type { Connection } from "./server/connection";
import { closeGone, saveWork, workOn } from "./unsaved";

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
  const folder = Uri.parse(bot.uri).fsPath;
  const work = workOn(folder);
  try {
    await saveWork();
    const { open } = await connection.change("botsmith/renameSkill", {
      uri,
      line,
      character,
      name,
    });
    await closeGone(folder);
    if (open) await commands.executeCommand("vscode.open", Uri.file(open));
  } finally {
    work.dispose();
  }
  return true;
}
