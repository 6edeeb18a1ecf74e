// The commands of the Bots view. The server asks each action's questions and does the work.
import { commands, type Disposable, ProgressLocation, Uri, window, workspace } from "vscode";
import { ACTIONS, type ActionResult, type BotEntry } from "./protocol";
import type { Bar, Connection } from "./server/connection";
import { plain, showFailure } from "./tell";
import type { Node } from "./tree";
import type { BotsView } from "./view";

type Target = Partial<Pick<Node, "bot" | "row">>;

/** A step that is over sooner shows no progress. */
const QUICK_MS = 400;

export function registerActions(connection: Connection, view: BotsView): Disposable[] {
  async function act(action: string, bot?: BotEntry, item?: string): Promise<void> {
    const bars = showBars(connection);
    try {
      const params = { action, bot: bot?.name, item };
      void report(await connection.change("botsmith/act", params), connection);
    } finally {
      bars.dispose();
      view.refresh(bot?.path);
    }
  }
  const register = (name: string, run: (target?: Target) => Promise<unknown>) =>
    commands.registerCommand(`botsmith.bots.${name}`, (target) => run(target).catch(showFailure));
  const onBot = (name: string, run: (bot: BotEntry) => Thenable<unknown>) =>
    register(name, async (target) => {
      const bot = target?.bot ?? (await pickBot(connection));
      if (bot) await run(bot);
    });
  return [
    onBot("open", open),
    onBot("launch", (bot) => launch(connection, bot)),
    ...Object.entries(ACTIONS).map(([name, needs]) =>
      needs.includes("item")
        ? register(name, async (on) => on && act(name, on.bot, on.row?.item))
        : onBot(name, (bot) => act(name, bot)),
    ),
  ];
}

/** For the command palette, where no row was clicked. */
async function pickBot(connection: Connection): Promise<BotEntry | undefined> {
  const { bots } = await connection.request("botsmith/bots", {});
  if (!bots.length) throw new Error("You have no bots yet. Make one with New Bot.");
  const items = bots.map((bot) => ({ label: plain(bot.name), bot }));
  return (await window.showQuickPick(items, { title: "Which bot?" }))?.bot;
}

function open(bot: BotEntry): Thenable<unknown> {
  const forceNewWindow = workspace.workspaceFolders !== undefined;
  return commands.executeCommand("vscode.openFolder", Uri.file(bot.path), { forceNewWindow });
}

async function launch(connection: Connection, bot: BotEntry): Promise<void> {
  const { command, cwd } = await connection.change("botsmith/launch", { bot: bot.name });
  // As the terminal's own process, so that no shell reads the path.
  const [shellPath, ...shellArgs] = command;
  window.createTerminal({ name: bot.name, cwd, shellPath, shellArgs, isTransient: true }).show();
}

async function report(
  { message, warnings, open }: ActionResult,
  connection: Connection,
): Promise<void> {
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

  function begin(token: Bar["token"], title: string): void {
    let latest: string | undefined;
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    const timer = setTimeout(() => {
      void window.withProgress(options, (bar, cancel) => {
        cancel.onCancellationRequested(() =>
          connection.notify("window/workDoneProgress/cancel", { token }),
        );
        bar.report({ message: latest });
        return new Promise<void>((end) => {
          current = { token, end, report: (message) => bar.report({ message }) };
        });
      });
    }, QUICK_MS);
    const report = (message?: string) => {
      latest = message;
    };
    current = { token, report, end: () => clearTimeout(timer) };
  }

  const listener = connection.onBar(({ token, value }) => {
    if (value.kind === "begin" && !current) begin(token, plain(value.title));
    else if (token === current?.token) {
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
