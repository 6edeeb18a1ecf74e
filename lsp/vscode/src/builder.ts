// The Bot Builder: carries the interview's steps to the page, and the replies back.
import { basename } from "node:path";
import { commands, type Disposable, type Uri, workspace } from "vscode";
import { pickPaths } from "./ask";
import type { BuilderState, FromPage, Pressed } from "./messages";
import { Panel } from "./panel";
import type { Ask, Bot, BotView, Done, Progress, Reply, Turn } from "./protocol";
import type { Connection } from "./server/connection";
import { explain } from "./tell";
import { Transcript } from "./transcript";

/** From copier.yml, put in when the extension is built. The second note is about Claude. */
declare const OPENING: Pick<Ask, "notes" | "question" | "help">;

function offline(): boolean {
  return !workspace.getConfiguration("botsmith").get("draftWithClaude");
}

function opening(): BuilderState {
  const notes = OPENING.notes.slice(0, offline() ? 1 : 2);
  const blank = { default: "", choices: [], error: "" };
  const step: Ask = { type: "ask", key: "job", kind: "line", ...OPENING, ...blank, notes };
  return {
    said: [],
    step,
    draft: null,
    progress: null,
    sources: [],
    bot: null,
    revision: 0,
    notice: null,
  };
}

function builtBot({ path }: Done): Bot {
  return { name: basename(path), path };
}

export class Builder {
  private readonly panel: Panel;
  private readonly listeners: Disposable[];
  private state = opening();
  private transcript = new Transcript();
  /** Whether the running server has this interview. */
  private started = false;
  /** Whether the last reply was typed while no server had the interview. */
  private held = false;
  /** Counts requests for a step. What comes back for an earlier one is out of date. */
  private turn = 0;

  constructor(
    extension: Uri,
    private readonly connection: Connection,
    private readonly events: { built(bot: Bot): void; closed(): void },
  ) {
    this.panel = new Panel(extension, "Bot Builder", {
      ready: () => this.show({}),
      read: (path) => connection.request("botsmith/interview/file", { path }),
      hear: (message) => this.hear(message),
      closed: () => this.dispose(),
    });
    const changes = [connection.onDidChange, workspace.onDidGrantWorkspaceTrust];
    this.listeners = changes.map((change) => change(() => this.connect()));
    this.connect();
  }

  /** New Bot was chosen again. */
  reveal(): void {
    if (this.state.step?.type === "done") this.again();
    this.panel.reveal();
  }

  /** Take the keyboard back from a dialog that the interview was waiting for. */
  resume(): void {
    if (!this.state.step) this.panel.reveal();
  }

  report({ sources, ...progress }: Progress): void {
    if (!this.state.step) this.show({ progress, sources });
  }

  private connect(): void {
    if (this.state.step?.type === "done") return;
    const obstacle = this.connection.obstacleToChanges;
    this.show({ notice: obstacle ? { text: obstacle.text, button: obstacle.button } : null });
    if (!this.connection.running) {
      this.started = false;
      this.turn++;
    } else if (!obstacle && !this.started) {
      void this.start();
    }
  }

  private async start(): Promise<void> {
    const next = await this.request("start", { offline: offline(), resume: this.transcript.begun });
    if (!next) return;
    this.started = true;
    if (this.transcript.begun) {
      // A new server greets again.
      next.step.notes = next.step.notes.filter((note) => !OPENING.notes.includes(note));
    }
    const reply = this.transcript.replyTo(next.step);
    // A reply that was under way in a crash is only offered again: it may have been the cause.
    if (this.held && reply !== undefined && next.step.type === "ask") await this.send(reply);
    else this.arrive(next, !this.held && reply === undefined);
  }

  private async reply(reply: Reply): Promise<void> {
    const { step } = this.state;
    if (!step || step.type === "done") return;
    this.transcript.add({ step, reply });
    this.show({ step: null, draft: null });
    this.held = !this.started;
    if (this.started) await this.send(reply);
  }

  private async send(reply: Reply): Promise<void> {
    this.held = false;
    const next = await this.request("reply", { reply });
    if (next) this.arrive(next, !(next.step.type === "ask" && next.step.error));
  }

  private async request(method: string, params: object): Promise<Turn | undefined> {
    const turn = ++this.turn;
    try {
      const next = await this.connection.change<Turn>(`botsmith/interview/${method}`, params);
      if (turn === this.turn) return next;
    } catch (error) {
      if (turn === this.turn) {
        // The answers are saved, so starting again goes on from them.
        this.started = false;
        this.show({ notice: { text: explain(error), button: "Try again" } });
      }
    }
    return undefined;
  }

  private arrive({ step, bot, sources }: Turn, taken: boolean): void {
    const draft = this.transcript.settle(taken, step);
    const cancelled = step.type === "done" && !step.path;
    this.held = false;
    this.show({ step, draft, sources, progress: null, ...((bot || cancelled) && { bot }) });
    if (step.type === "ask") void this.glance();
    if (step.type === "done" && step.path) this.events.built(builtBot(step));
  }

  /** Asked for apart, so that the next question doesn't wait for the render. */
  private async glance(): Promise<void> {
    const turn = this.turn;
    const request = this.connection.change<BotView | null>("botsmith/interview/bot");
    const bot = await request.catch(() => null);
    if (bot && turn === this.turn) this.show({ bot });
  }

  private async hear(message: FromPage): Promise<void> {
    if (message.type === "reply") await this.reply(message.reply);
    if (message.type === "press") await this.press(message.button);
    if (message.type === "pick") {
      this.panel.post({ type: "picked", paths: await pickPaths(message.folders) });
      this.panel.reveal();
    }
  }

  private async press(button: Pressed): Promise<void> {
    const { step } = this.state;
    const obstacle = this.connection.obstacleToChanges;
    if (button === "stop") this.connection.notify("botsmith/interview/cancel");
    else if (button === "notice" && obstacle) await this.connection.mend(obstacle);
    else if (button === "notice") this.connect();
    else if (button === "again") this.again();
    else if (step?.type === "done") {
      await commands.executeCommand(`botsmith.bots.${button}`, { bot: builtBot(step) });
    }
  }

  private again(): void {
    this.state = opening();
    this.transcript = new Transcript();
    this.started = false;
    this.connect();
  }

  private show(changes: Partial<BuilderState>): void {
    const revision = this.state.revision + (changes.bot ? 1 : 0);
    this.state = { ...this.state, ...changes, revision, said: this.transcript.said };
    this.panel.post({ type: "builder", state: this.state });
  }

  private dispose(): void {
    this.turn++;
    for (const listener of this.listeners) listener.dispose();
    this.connection.notify("botsmith/interview/close");
    this.events.closed();
  }
}
