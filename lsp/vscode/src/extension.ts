import { basename } from "node:path";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { registerActions } from "./actions";
import { approve } from "./approval";
import { ask } from "./ask";
import { Builder } from "./builder";
import { decorateEditors } from "./editor";
import type { Reply } from "./messages";
import type { FromServer } from "./protocol";
import { Connection } from "./server/connection";
import { plain } from "./tell";
import { BotsView } from "./view";

let running: Connection | undefined;

export function activate(context: ExtensionContext): void {
  const connection = new Connection(context);
  const view = new BotsView(connection);
  let builder: Builder | undefined;
  running = connection;

  function openBuilder(): void {
    builder?.reveal();
    builder ??= new Builder(context.extensionUri, connection, {
      built: (bot) => void view.reveal(bot),
      closed: () => {
        builder = undefined;
      },
    });
  }

  context.subscriptions.push(
    view,
    decorateEditors(connection),
    ...registerActions(connection, view),
    commands.registerCommand("botsmith.openBuilder", openBuilder),
    commands.registerCommand("botsmith.setUp", () => connection.mend(connection.obstacle)),
    connection.onClient((client) => {
      client.onRequest<Reply | null, void>(
        "botsmith/ask",
        (step: FromServer["botsmith/ask"], token) =>
          ask(context.extensionUri, connection, step, token),
      );
      client.onRequest<boolean | null, void>(
        "botsmith/approve",
        (review: FromServer["botsmith/approve"], token) =>
          approve(context.extensionUri, connection, review, token).finally(() => builder?.resume()),
      );
      client.onNotification(
        "botsmith/interview/progress",
        (progress: FromServer["botsmith/interview/progress"]) =>
          builder?.interview.report(progress),
      );
    }),
    workspace.onDidChangeConfiguration(({ affectsConfiguration }) => {
      if (affectsConfiguration("botsmith.serverPath")) void connection.restart();
      if (affectsConfiguration("botsmith.botCreationMode")) view.refresh();
    }),
    workspace.onDidGrantWorkspaceTrust(() => connection.running || connection.restart()),
  );
  void connection.restart().then(() => context.subscriptions.push(offerSetUp(connection)));
}

/** Once, when a persona is on show and can't be checked. Other Markdown is no reason to ask. */
function offerSetUp(connection: Connection) {
  const listener = window.onDidChangeActiveTextEditor(offer);
  async function offer(): Promise<void> {
    const { obstacle } = connection;
    const name = basename(window.activeTextEditor?.document.fileName ?? "");
    if (!obstacle?.button || name !== "CLAUDE.md") return;
    listener.dispose();
    const pressed = await window.showInformationMessage(plain(obstacle.text), obstacle.button);
    if (pressed && obstacle === connection.obstacle) await connection.mend(obstacle);
  }
  void offer();
  return listener;
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
