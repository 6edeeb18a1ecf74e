// The Bot Builder: joins the interview to its page, and to the server.
import {
  commands,
  type Disposable,
  type ExtensionContext,
  TabInputWebview,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import { pickPaths } from "./ask";
import { builtBot, Interview, type Opening } from "./interview";
import {
  type BuilderState,
  type FromPage,
  type Pressed,
  REMEDIES,
  type Subject,
  titleOf,
  type Unsent,
} from "./messages";
import { Panel } from "./panel";
import type { BotEntry } from "./protocol";
import type { Connection } from "./server/connection";
import { applyRemedy, explain } from "./tell";
import { closeGone, saveWork, workOn } from "./unsaved";

/** From copier.yml, put in when the extension is built. The second note is about Claude. */
declare const OPENING: Opening;

export const BUILDER_TAB = "botsmith.builder";

function offline(): boolean {
  return !workspace.getConfiguration("botsmith").get("draftWithClaude");
}

/** After a reload, VS Code hands a tab back only when it is next shown. */
export function closeBuilderTabs(): void {
  const tabs = window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(
      ({ input }) => input instanceof TabInputWebview && input.viewType.endsWith(BUILDER_TAB),
    );
  if (tabs.length) void window.tabGroups.close(tabs, true);
}

export class Builder {
  readonly interview: Interview;
  private readonly panel: Panel;
  private readonly listeners: Disposable[];
  private isOpen = true;

  constructor(
    private readonly context: ExtensionContext,
    private readonly connection: Connection,
    private readonly events: { built(bot: BotEntry): void; closed(): void },
    readonly subject: Subject,
    restored?: { tab: WebviewPanel; begun: boolean },
  ) {
    const { bot, startWith, copy } = subject;
    const show = (state: BuilderState) => {
      const unsent = context.workspaceState.get<Unsent>(this.unsentKey, {});
      this.panel.post({ type: "builder", state, subject, unsent });
    };
    this.panel = new Panel(
      context.extensionUri,
      titleOf(subject),
      {
        ready: () => show(this.interview.state),
        read: (path) => connection.request("botsmith/interview/file", { path }),
        hear: (message) => this.hear(message),
        closed: () => this.dispose(),
      },
      restored?.tab ?? BUILDER_TAB,
    );
    this.interview = new Interview(
      {
        opening: () =>
          bot ? null : { ...OPENING, notes: OPENING.notes.slice(0, offline() ? 1 : 2) },
        running: () => connection.running,
        obstacle: () => connection.obstacleToChanges,
        start: async (resume) => {
          await saveWork();
          const params = { offline: offline(), resume, bot: bot?.name, startWith, copy };
          return connection.change("botsmith/interview/start", params);
        },
        reply: async (params) => {
          await saveWork();
          const sent = { ...params, offline: offline() };
          const turn = await connection.change("botsmith/interview/reply", sent);
          if (bot) await closeGone(bot.path);
          return turn;
        },
        glance: () => connection.change("botsmith/interview/bot", {}),
        built: events.built,
        explain,
        show,
      },
      restored?.begun,
    );
    const changes = [connection.onDidChange, workspace.onDidGrantWorkspaceTrust];
    this.listeners = changes.map((change) => change(() => this.interview.connect()));
    if (bot) this.listeners.push(workOn(bot.path));
    this.interview.connect();
  }

  /** Its answers stay, to be offered the next time. */
  close(): void {
    this.dispose(); // At once, so that the server hears of it before the next Builder starts.
    this.panel.close();
  }

  /** Its command was chosen again. */
  reveal(): void {
    if (this.interview.state.step?.type === "done") this.interview.again();
    this.panel.reveal();
  }

  /** Take the keyboard back from a dialog that the interview was waiting for. */
  resume(): void {
    if (!this.interview.state.step) this.panel.reveal();
  }

  private get unsentKey(): string {
    const { bot, startWith, copy } = this.subject;
    return ["unsent", bot?.path, startWith, copy].join(" ");
  }

  private async hear(message: FromPage): Promise<void> {
    if (message.type === "unsent") {
      const unsent = Object.keys(message.unsent).length ? message.unsent : undefined;
      await this.context.workspaceState.update(this.unsentKey, unsent);
    }
    if (message.type === "reply") await this.interview.reply(message.reply);
    if (message.type === "press") await this.press(message.button);
    if (message.type === "pick") {
      this.panel.post({ type: "picked", paths: await pickPaths(message.folders, message.many) });
      this.panel.reveal();
    }
  }

  private async press(button: Pressed): Promise<void> {
    const { step } = this.interview.state;
    const obstacle = this.connection.obstacleToChanges;
    if (button === "stop") this.connection.notify("botsmith/interview/cancel");
    else if (button === "notice" && obstacle) await this.connection.mend(obstacle);
    else if (button === "notice") this.interview.connect();
    else if (button === "again") this.interview.again();
    else if (button === "back") await this.interview.back();
    else if (button === "cancel") await this.cancel();
    else if (button in REMEDIES) await applyRemedy(button);
    else if (step?.type === "done") {
      await commands.executeCommand(`botsmith.bots.${button}`, { bot: builtBot(step) });
    }
  }

  private async cancel(): Promise<void> {
    if (!this.interview.state.begun) return this.close();
    const { bot, copy } = this.subject;
    // The first button is the one that Enter presses. A copy is not kept.
    const keep = { title: "Keep for Later" };
    const drop = { title: "Drop My Answers" };
    const goOn = { title: "Go On", isCloseAffordance: true };
    const question = bot && !copy ? `Stop editing ${bot.title}?` : "Stop making this bot?";
    const buttons = copy ? [drop, goOn] : [keep, drop, goOn];
    const pressed = await window.showWarningMessage(question, { modal: true }, ...buttons);
    if (pressed === keep) this.close();
    if (pressed !== drop) return;
    this.connection.notify("botsmith/interview/close", { forget: true });
    this.interview.drop();
  }

  private dispose(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.interview.abandon();
    for (const listener of this.listeners) listener.dispose();
    this.connection.notify("botsmith/interview/close");
    this.events.closed();
  }
}
