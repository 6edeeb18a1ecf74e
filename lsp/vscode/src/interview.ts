// The interview as the Bot Builder holds it: it outlives the server, and replays what that missed.
import { basename } from "node:path";
import type { BuilderState, Notice, Reply, Step } from "./messages";
import type {
  AskStep,
  BotEntry,
  DoneStep,
  InterviewProgress,
  ReplyParams,
  ShownBot,
  Turn,
} from "./protocol";
import { Transcript } from "./transcript";

/** The first question, which is shown before any server runs. */
export type Opening = Pick<AskStep, "notes" | "question" | "help">;

/** All that the interview needs of the editor and the server. */
export interface Surroundings {
  /** Null for an edit, whose first question only the server knows. */
  opening(): Opening | null;
  running(): boolean;
  obstacle(): Notice | undefined;
  start(resume: boolean): Promise<Turn>;
  reply(params: Partial<ReplyParams>): Promise<Turn>;
  glance(): Promise<ShownBot | null>;
  explain(error: unknown): string;
  show(state: BuilderState): void;
  built(bot: BotEntry): void;
}

export function builtBot({ path, name }: DoneStep): BotEntry {
  return { name: basename(path), path, title: name };
}

function firstState(opening: Opening | null): BuilderState {
  const blank = { default: "", choices: [], error: "", warnings: [], ifEmpty: "Continue" };
  const limits = { path: "", remedy: "", mayBeEmpty: false, mayGoBack: false } as const;
  return {
    said: [],
    begun: false,
    step: opening && { type: "ask", key: "job", kind: "line", ...opening, ...blank, ...limits },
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

  /** It is `restored` if the window was reloaded in the middle of it. */
  constructor(
    private readonly around: Surroundings,
    private restored = false,
  ) {
    this.state = firstState(restored ? null : around.opening());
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
    if (this.started) await this.send(reply, step);
  }

  async back(): Promise<void> {
    if (!this.started || !this.state.step) return;
    this.show({ step: null, draft: null });
    const next = await this.request(() => this.around.reply({ back: true }));
    if (next) this.arrive(next, false);
  }

  /** The user has dropped their answers. */
  drop(): void {
    this.abandon();
    const nothing = { notes: [], warnings: [], path: "", name: "", firstMessage: "" };
    const step: DoneStep = { type: "done", ...nothing };
    this.arrive({ step, bot: null, sources: [], said: null }, true);
    this.show({ notice: null });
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
    const { begun } = this.transcript;
    const next = await this.request(() => this.around.start(begun || this.restored));
    if (!next) return;
    this.started = true;
    this.restored = false;
    if (begun) next.said = null; // What is on show has the notes too.
    if (begun || next.said?.length) {
      const greeting = this.around.opening()?.notes ?? []; // A new server greets again.
      next.step.notes = next.step.notes.filter((note) => !greeting.includes(note));
    }
    const reply = this.transcript.replyTo(next.step);
    // A reply that was under way in a crash is only offered again: it may have been the cause.
    if (this.held && reply !== undefined && next.step.type === "ask")
      await this.send(reply, next.step);
    else this.arrive(next, !this.held && reply === undefined);
  }

  private async send(reply: Reply, step: Step): Promise<void> {
    this.held = false;
    // The default stood in the form, so the user has taken it out.
    const isEmptied = step.type === "ask" && step.mayBeEmpty && !reply;
    const next = await this.request(() =>
      this.around.reply(isEmptied ? { empty: true } : { reply }),
    );
    if (next && !next.said?.length) next.said = null;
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

  private arrive({ step, bot, sources, said }: Turn, taken: boolean): void {
    const draft = this.transcript.settle(taken, step);
    if (said) this.transcript.adopt(said);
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
    const { said, begun } = this.transcript;
    this.state = { ...this.state, ...changes, revision, said, begun: begun || this.restored };
    this.around.show(this.state);
  }
}
