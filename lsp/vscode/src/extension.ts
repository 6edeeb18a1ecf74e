import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { commands, type ExtensionContext, type WebviewPanel, window, workspace } from "vscode";
import { registerActions } from "./actions";
import { approve, type Verdict } from "./approval";
import { ask } from "./ask";
import { BUILDER_TAB, Builder, closeBuilderTabs } from "./builder";
import { decorateEditors, markSelection } from "./editor";
import type { Kept, Reply, Subject } from "./messages";
import type { BotEntry, FromServer } from "./protocol";
import { Quizzes } from "./quiz";
import { Connection } from "./server/connection";
import { plain, showFailure } from "./tell";
import { noteKeys, pauseInTyping } from "./typing";
import { followTyping, saveWork, takeInChanges } from "./unsaved";
import { BotsView } from "./view";

let running: Connection | undefined;

export function activate(context: ExtensionContext): void {
  const connection = new Connection(context);
  const view = new BotsView(connection);
  const quizzes = new Quizzes(connection);
  const extension = context.extensionUri;
  let builder: Builder | undefined;
  running = connection;

  /** A server holds one interview, so there is one Builder. */
  function openBuilder(subject: Subject, restored?: { tab: WebviewPanel; begun: boolean }): void {
    if (!isDeepStrictEqual(subject, builder?.subject)) builder?.close();
    builder?.reveal();
    if (!builder && !restored) closeBuilderTabs();
    const events = {
      built: (bot: BotEntry) => void view.reveal(bot),
      closed: () => {
        builder = undefined;
      },
    };
    builder ??= new Builder(context, connection, events, subject, restored);
  }

  async function restoreBuilder(tab: WebviewPanel, kept: Kept | undefined): Promise<void> {
    if (builder) tab.dispose();
    else openBuilder(kept?.subject ?? {}, { tab, begun: kept?.begun ?? false });
  }

  context.subscriptions.push(
    view,
    followTyping((texts) => connection.request("botsmith/merge", texts)),
    noteKeys(),
    decorateEditors(connection),
    quizzes,
    ...registerActions({ extension, connection, view, quizzes, openBuilder }),
    window.registerWebviewPanelSerializer(BUILDER_TAB, { deserializeWebviewPanel: restoreBuilder }),
    commands.registerCommand("botsmith.openBuilder", () => openBuilder({})),
    commands.registerCommand("botsmith.markSelection", () => markSelection().catch(showFailure)),
    commands.registerCommand("botsmith.setUp", () => connection.mend(connection.obstacle)),
    commands.registerCommand("botsmith.installOcr", () =>
      connection.installOcr().catch(showFailure),
    ),
    connection.onClient((client) => {
      // The client's own notification would show only the first line.
      client.onNotification("window/showMessage", ({ message }) => showFailure(message));
      client.onRequest<Reply | null, void>(
        "botsmith/ask",
        (step: FromServer["botsmith/ask"], token) =>
          takeInChanges()
            .then(pauseInTyping)
            .then(() => ask(extension, connection, step, token))
            .finally(saveOrSayWhy),
      );
      client.onRequest<Verdict, void>(
        "botsmith/approve",
        (review: FromServer["botsmith/approve"], token) =>
          pauseInTyping()
            .then(() => approve(extension, connection, review, token))
            .finally(saveOrSayWhy)
            .finally(() => builder?.resume()),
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

/** The server takes a failed request for a dismissal, and says nothing. */
async function saveOrSayWhy(): Promise<void> {
  await saveWork().catch((error) => {
    showFailure(error);
    throw error;
  });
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
