// The commands of the Bots view. The server asks each action's questions and does the work.
import { join } from "node:path";
import { commands, type Disposable, Uri, window } from "vscode";
import { showBars } from "./bars";
import { showHistory } from "./history";
import { NEW_SKILL, type Subject } from "./messages";
import { ACTIONS, type BotEntry, type Launch } from "./protocol";
import type { Quizzes } from "./quiz";
import type { Connection } from "./server/connection";
import { plain, showFailure, tell } from "./tell";
import type { Node } from "./tree";
import { pauseInTyping } from "./typing";
import { closeGone, saveWork, workOn } from "./unsaved";
import type { BotsView } from "./view";

type Target = Partial<Pick<Node, "bot" | "row">>;

interface Parts {
  extension: Uri;
  connection: Connection;
  view: BotsView;
  quizzes: Quizzes;
  openBuilder(subject: Subject): void;
}

/** The commands that open the Builder on a bot, and the operation that each goes straight to. */
const EDITS: Record<string, string> = {
  edit: "",
  access: "set_access",
  workFolder: "set_work_folder",
  newSkill: NEW_SKILL,
};

export function registerActions(parts: Parts): Disposable[] {
  const { extension, connection, view, quizzes, openBuilder } = parts;

  async function working(bot: BotEntry | undefined, work: () => Promise<void>): Promise<void> {
    const folders = (bot ? [bot] : view.bots).map(({ path }) => path);
    const held = [showBars(connection), workOn(...folders)];
    try {
      await saveWork();
      await work();
      await closeGone(...folders);
    } finally {
      for (const each of held) each.dispose();
      view.refresh(bot?.path);
    }
  }

  function act(action: string, bot?: BotEntry, item?: string): Promise<void> {
    return working(bot, async () => {
      const done = await connection.change("botsmith/act", { action, bot: bot?.name, item });
      void tell(done.message, done.warnings, done.remedy);
      const path = done.open;
      if (path) await pauseInTyping().then(() => open(path));
    });
  }

  const register = (name: string, run: (target?: Target) => Promise<unknown>) =>
    commands.registerCommand(`botsmith.bots.${name}`, (target) => run(target).catch(showFailure));
  const onBot = (name: string, run: (bot: BotEntry, item?: string) => unknown) =>
    register(name, async (target) => {
      const bot = target?.bot ?? (await pickBot(connection));
      if (bot) await run(bot, target?.row?.item);
    });
  return [
    onBot("open", (bot) => open(join(bot.path, "CLAUDE.md"))),
    onBot("launch", (bot) =>
      working(bot, async () =>
        launch(bot.title, await connection.change("botsmith/launch", { bot: bot.name })),
      ),
    ),
    register("launchClaude", async () =>
      launch("Claude Code", await connection.change("botsmith/launchClaude", {})),
    ),
    onBot("history", (bot) =>
      showHistory(extension, connection, bot, (number) => act("restore", bot, String(number))),
    ),
    onBot("duplicate", (bot) => openBuilder({ bot, copy: true })),
    onBot("quiz", (bot) => quizzes.runAll(bot)),
    ...Object.entries(EDITS).map(([name, startWith]) =>
      onBot(name, (bot) => openBuilder({ bot, startWith })),
    ),
    ...Object.entries(ACTIONS)
      .filter(([name]) => !(name in EDITS))
      .map(([name, needs]) => {
        if (needs.includes("item")) {
          return register(name, async (on) => on && act(name, on.bot, on.row?.item));
        }
        if (!needs.includes("bot")) return register(name, () => act(name));
        return onBot(name, (bot, item) => act(name, bot, item));
      }),
  ];
}

/** For the command palette, where no row was clicked. */
async function pickBot(connection: Connection): Promise<BotEntry | undefined> {
  const { bots } = await connection.request("botsmith/bots", {});
  if (!bots.length) throw new Error("You have no bots yet. Make one with New Bot.");
  const items = bots.map((bot) => ({ label: plain(bot.title), bot }));
  return (await window.showQuickPick(items, { title: "Which bot?" }))?.bot;
}

/** Not as a preview, which would take the place of the last one. */
function open(path: string): Thenable<unknown> {
  return commands.executeCommand("vscode.open", Uri.file(path), { preview: false });
}

function launch(name: string, { held, cwd, notes }: Launch): void {
  if (notes.length) void tell("", [notes.join(" ")]);
  // As the terminal's own process, so that no shell reads the path.
  const [shellPath, ...shellArgs] = held;
  if (shellPath)
    window.createTerminal({ name, cwd, shellPath, shellArgs, isTransient: true }).show();
}
