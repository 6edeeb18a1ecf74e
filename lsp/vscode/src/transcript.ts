// What has been said in the Bot Builder, and the reply that no server has taken yet.
import { type Reply, type Said, type Step, sourceName } from "./messages";
import type { AskStep, PreviewStep, ShownExchange } from "./protocol";

interface Exchange {
  step: AskStep | PreviewStep;
  reply: Reply;
}

export class Transcript {
  private taken: Said[] = [];
  private last: Exchange | undefined;
  /** A reply that was refused, lost in a crash, or overtaken by another question. */
  private untaken: Exchange | undefined;

  get said(): Said[] {
    return [...this.taken, ...(this.last ? spoken(this.last) : [])];
  }

  /** Whether a server has saved answers to go on from. */
  get begun(): boolean {
    return this.taken.length > 0;
  }

  add(exchange: Exchange): void {
    this.last = exchange;
  }

  /** Take the server's word for what has been said. */
  adopt(said: ShownExchange[]): void {
    this.taken = said.flatMap(({ question, reply }) => exchange(question, reply));
  }

  /** The last reply, if `step` asks its question. */
  replyTo(step: Step): Reply | undefined {
    return answers(this.last, step) ? this.last?.reply : undefined;
  }

  /** Close the last exchange, and return what to put in the form of the next step. */
  settle(taken: boolean, next: Step): Reply | null {
    if (this.last && taken) this.taken.push(...spoken(this.last));
    else this.untaken = this.last ?? this.untaken;
    this.last = undefined;
    if (!answers(this.untaken, next)) return null;
    const draft = this.untaken?.reply ?? null;
    this.untaken = undefined;
    return draft;
  }
}

function answers(last: Exchange | undefined, step: Step): boolean {
  return step.type !== "done" && last?.step.question === step.question;
}

function spoken({ step, reply }: Exchange): Said[] {
  const values = [reply || (step.type === "ask" && !step.mayBeEmpty ? step.default : "")].flat();
  const label = (value: string) => step.choices.find((c) => c.value === value)?.label ?? value;
  const labels = values.map(step.type === "ask" && step.kind === "sources" ? sourceName : label);
  const who = (note: string) =>
    step.warnings.some(({ text }) => text === note) ? "warning" : "note";
  const nothing = step.type === "ask" && step.key === "wish" ? step.ifEmpty : undefined;
  return [
    ...step.notes.map((text): Said => ({ who: who(text), text })),
    ...exchange(step.question, labels, nothing),
  ];
}

function exchange(question: string, reply: string[], nothing = "Skipped"): Said[] {
  return [
    { who: "question", text: question },
    { who: "user", text: reply.join("\n") || nothing },
  ];
}
