// The Bot Builder: joins the interview to its page, and to the server.
import { commands, type Disposable, type Uri, workspace } from "vscode";
import { pickPaths } from "./ask";
import { builtBot, Interview, type Opening } from "./interview";
import type { BuilderState, FromPage, Pressed } from "./messages";
import { Panel } from "./panel";
import type { BotEntry } from "./protocol";
import type { Connection } from "./server/connection";
import { explain } from "./tell";

/** From copier.yml, put in when the extension is built. The second note is about Claude. */
declare const OPENING: Opening;

function offline(): boolean {
  return !workspace.getConfiguration("botsmith").get("draftWithClaude");
}

export class Builder {
  readonly interview: Interview;
  private readonly panel: Panel;
  private readonly listeners: Disposable[];

  constructor(
    extension: Uri,
    private readonly connection: Connection,
    private readonly events: { built(bot: BotEntry): void; closed(): void },
  ) {
    const show = (state: BuilderState) => this.panel.post({ type: "builder", state });
    this.panel = new Panel(extension, "Bot Builder", {
      ready: () => show(this.interview.state),
      read: (path) => connection.request("botsmith/interview/file", { path }),
      hear: (message) => this.hear(message),
      closed: () => this.dispose(),
    });
    this.interview = new Interview({
      opening: () => ({ ...OPENING, notes: OPENING.notes.slice(0, offline() ? 1 : 2) }),
      running: () => connection.running,
      obstacle: () => connection.obstacleToChanges,
      start: (resume) =>
        connection.change("botsmith/interview/start", { offline: offline(), resume }),
      reply: (reply) => connection.change("botsmith/interview/reply", { reply }),
      glance: () => connection.change("botsmith/interview/bot", {}),
      built: events.built,
      explain,
      show,
    });
    const changes = [connection.onDidChange, workspace.onDidGrantWorkspaceTrust];
    this.listeners = changes.map((change) => change(() => this.interview.connect()));
    this.interview.connect();
  }

  /** New Bot was chosen again. */
  reveal(): void {
    if (this.interview.state.step?.type === "done") this.interview.again();
    this.panel.reveal();
  }

  /** Take the keyboard back from a dialog that the interview was waiting for. */
  resume(): void {
    if (!this.interview.state.step) this.panel.reveal();
  }

  private async hear(message: FromPage): Promise<void> {
    if (message.type === "reply") await this.interview.reply(message.reply);
    if (message.type === "press") await this.press(message.button);
    if (message.type === "pick") {
      this.panel.post({ type: "picked", paths: await pickPaths(message.folders) });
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
    else if (step?.type === "done") {
      await commands.executeCommand(`botsmith.bots.${button}`, { bot: builtBot(step) });
    }
  }

  private dispose(): void {
    this.interview.abandon();
    for (const listener of this.listeners) listener.dispose();
    this.connection.notify("botsmith/interview/close");
    this.events.closed();
  }
}
