// A bot's history in a tab: each change, its difference, and a way back.
import type { Uri } from "vscode";
import { Panel } from "./panel";
import type { BotEntry } from "./protocol";
import type { Connection } from "./server/connection";
import { showFailure } from "./tell";

const open = new Map<string, { panel: Panel; list(): Promise<void> }>();

export async function showHistory(
  extension: Uri,
  connection: Connection,
  bot: BotEntry,
  restore: (number: number) => Promise<void>,
): Promise<void> {
  const shown = open.get(bot.path);
  if (shown) {
    shown.panel.reveal();
    return shown.list();
  }
  async function list(): Promise<void> {
    const history = await connection.request("botsmith/history", { bot: bot.name });
    panel.post({ type: "history", name: bot.title, history });
  }
  const panel = new Panel(extension, `History of ${bot.title}`, {
    ready: () => void list().catch(showFailure),
    shown: () => void list().catch(() => {}),
    hear: async (message) => {
      if (message.type === "restore") {
        await restore(message.number);
        await list().catch(() => panel.close()); // The bot may have its earlier name again.
      }
      if (message.type !== "entry") return;
      const { number } = message;
      const files = await connection.request("botsmith/history/entry", { bot: bot.name, number });
      panel.post({ type: "entry", number, files });
    },
    closed: () => open.delete(bot.path),
  });
  open.set(bot.path, { panel, list });
}
