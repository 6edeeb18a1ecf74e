// The commands of the Bots view. The server asks each action's questions and does the work.
import { commands, type Disposable, ProgressLocation, Uri, window, workspace } from "vscode";
import type { Bot, Bots, Launch, Outcome } from "./protocol";
import type { Bar, Connection } from "./server/connection";
import { plain, showFailure } from "./tell";
import type { Node } from "./tree";
import type { BotsView } from "./view";

type Target = Partial<Pick<Node, "bot" | "row">>;

const ON_A_BOT = ["addKnowledge", "refresh", "installSkill", "newSkill"];
const ON_A_ROW = ["removeDocument", "useSkill", "removeSkill", "review", "discard"];

export function registerActions(connection: Connection, view: BotsView): Disposable[] {
  async function act(action: string, bot?: Bot, item?: string): Promise<void> {
    const bars = showBars(connection);
    try {
      const params = { action, bot: bot?.name, item };
      void report(await connection.change<Outcome>("botsmith/act", params), connection);
    } finally {
      bars.dispose();
      view.refresh(bot?.path);
    }
  }
  const register = (name: string, run: (target?: Target) => Promise<unknown>) =>
    commands.registerCommand(`botsmith.bots.${name}`, (target) => run(target).catch(showFailure));
  const onBot = (name: string, run: (bot: Bot) => Thenable<unknown>) =>
    register(name, async (target) => {
      const bot = target?.bot ?? (await pickBot(connection));
      if (bot) await run(bot);
    });
  return [
    onBot("open", open),
    onBot("launch", (bot) => launch(connection, bot)),
    ...ON_A_BOT.map((name) => onBot(name, (bot) => act(name, bot))),
    ...ON_A_ROW.map((name) => register(name, async (on) => on && act(name, on.bot, on.row?.item))),
  ];
}

/** For the command palette, where no row was clicked. */
async function pickBot(connection: Connection): Promise<Bot | undefined> {
  const { bots } = await connection.request<Bots>("botsmith/bots");
  if (!bots.length) throw new Error("You have no bots yet. Make one with New Bot.");
  const items = bots.map((bot) => ({ label: plain(bot.name), bot }));
  return (await window.showQuickPick(items, { title: "Which bot?" }))?.bot;
}

function open(bot: Bot): Thenable<unknown> {
  const forceNewWindow = workspace.workspaceFolders !== undefined;
  return commands.executeCommand("vscode.openFolder", Uri.file(bot.path), { forceNewWindow });
}

async function launch(connection: Connection, bot: Bot): Promise<void> {
  const { command, cwd } = await connection.change<Launch>("botsmith/launch", { bot: bot.name });
  // As the terminal's own process, so that no shell reads the path.
  const [shellPath, ...shellArgs] = command;
  window.createTerminal({ name: bot.name, cwd, shellPath, shellArgs, isTransient: true }).show();
}

async function report({ message, warnings, open }: Outcome, connection: Connection): Promise<void> {
  if (open) await commands.executeCommand("vscode.open", Uri.file(open));
  if (!warnings.length) return void window.showInformationMessage(plain(message));
  for (const warning of warnings) connection.log.warn(warning);
  const more = warnings.length > 1 ? [`Show all ${warnings.length}`] : [];
  if (await window.showWarningMessage(plain(`${message} ${warnings[0]}`), ...more)) {
    connection.log.show();
  }
}

/** VS Code puts a server's progress in the status bar, where it has no Cancel button. */
function showBars(connection: Connection): Disposable {
  let current: { token: Bar["token"]; report(message?: string): void; end(): void } | undefined;
  const listener = connection.onBar(({ token, value }) => {
    if (value.kind === "begin" && !current) {
      const title = plain(value.title);
      const options = { title, location: ProgressLocation.Notification, cancellable: true };
      void window.withProgress(options, (bar, cancel) => {
        cancel.onCancellationRequested(() =>
          connection.notify("window/workDoneProgress/cancel", { token }),
        );
        return new Promise<void>((end) => {
          current = { token, end, report: (message) => bar.report({ message }) };
        });
      });
    } else if (token === current?.token) {
      if (value.kind === "report") return current.report(value.message);
      current.end();
      current = undefined;
    }
  });
  return {
    dispose() {
      listener.dispose();
      current?.end();
    },
  };
}
