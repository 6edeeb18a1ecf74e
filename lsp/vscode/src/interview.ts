// The interview as the Bot Builder holds it: it outlives the server, and replays what that missed.
import { basename } from "node:path";
import type { BuilderState, Notice, Reply } from "./messages";
import type { AskStep, BotEntry, DoneStep, InterviewProgress, ShownBot, Turn } from "./protocol";
import { Transcript } from "./transcript";

/** The first question, which is shown before any server runs. */
export type Opening = Pick<AskStep, "notes" | "question" | "help">;

/** All that the interview needs of the editor and the server. */
export interface Surroundings {
  opening(): Opening;
  running(): boolean;
  obstacle(): Notice | undefined;
  start(resume: boolean): Promise<Turn>;
  reply(reply: Reply): Promise<Turn>;
  glance(): Promise<ShownBot | null>;
  explain(error: unknown): string;
  show(state: BuilderState): void;
  built(bot: BotEntry): void;
}

export function builtBot({ path }: DoneStep): BotEntry {
  return { name: basename(path), path };
}

function firstState(opening: Opening): BuilderState {
  const blank = { default: "", choices: [], error: "" };
  return {
    said: [],
    step: { type: "ask", key: "job", kind: "line", ...opening, ...blank },
    draft: null,
    progress: null,
    sources: [],
    bot: null,
    revision: 0,
    notice: null,
  };
}

export class Interview {
  state: BuilderState;
  private transcript = new Transcript();
  /** Whether the running server has this interview. */
  private started = false;
  /** Whether the last reply was typed while no server had the interview. */
  private held = false;
  /** Counts requests for a step. What comes back for an earlier one is out of date. */
  private turn = 0;

  constructor(private readonly around: Surroundings) {
    this.state = firstState(around.opening());
  }

  /** Call it first, and again whenever the server or an obstacle comes or goes. */
  connect(): void {
    if (this.state.step?.type === "done") return;
    const obstacle = this.around.obstacle();
    this.show({ notice: obstacle ? { text: obstacle.text, button: obstacle.button } : null });
    if (!this.around.running()) {
      this.started = false;
      this.turn++;
    } else if (!obstacle && !this.started) {
      void this.start();
    }
  }

  async reply(reply: Reply): Promise<void> {
    const { step } = this.state;
    if (!step || step.type === "done") return;
    this.transcript.add({ step, reply });
    this.show({ step: null, draft: null });
    this.held = !this.started;
    if (this.started) await this.send(reply);
  }

  report({ sources, ...progress }: InterviewProgress): void {
    if (!this.state.step) this.show({ progress, sources });
  }

  /** Begin with another bot. */
  again(): void {
    this.state = firstState(this.around.opening());
    this.transcript = new Transcript();
    this.started = false;
    this.connect();
  }

  /** Take no notice of what is still under way. */
  abandon(): void {
    this.turn++;
  }

  private async start(): Promise<void> {
    const next = await this.request(() => this.around.start(this.transcript.begun));
    if (!next) return;
    this.started = true;
    if (this.transcript.begun) {
      const greeting = this.around.opening().notes; // A new server greets again.
      next.step.notes = next.step.notes.filter((note) => !greeting.includes(note));
    }
    const reply = this.transcript.replyTo(next.step);
    // A reply that was under way in a crash is only offered again: it may have been the cause.
    if (this.held && reply !== undefined && next.step.type === "ask") await this.send(reply);
    else this.arrive(next, !this.held && reply === undefined);
  }

  private async send(reply: Reply): Promise<void> {
    this.held = false;
    const next = await this.request(() => this.around.reply(reply));
    if (next) this.arrive(next, !(next.step.type === "ask" && next.step.error));
  }

  private async request(ask: () => Promise<Turn>): Promise<Turn | undefined> {
    const turn = ++this.turn;
    try {
      const next = await ask();
      if (turn === this.turn) return next;
    } catch (error) {
      if (turn === this.turn) {
        // The answers are saved, so starting again goes on from them.
        this.started = false;
        this.show({ notice: { text: this.around.explain(error), button: "Try again" } });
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
    if (step.type === "done" && step.path) this.around.built(builtBot(step));
  }

  /** Asked for apart, so that the next question doesn't wait for the render. */
  private async glance(): Promise<void> {
    const turn = this.turn;
    const bot = await this.around.glance().catch(() => null);
    if (bot && turn === this.turn) this.show({ bot });
  }

  private show(changes: Partial<BuilderState>): void {
    const revision = this.state.revision + (changes.bot ? 1 : 0);
    this.state = { ...this.state, ...changes, revision, said: this.transcript.said };
    this.around.show(this.state);
  }
}
