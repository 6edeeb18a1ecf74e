// What has been said in the Bot Builder, and the reply that no server has taken yet.
import { type Reply, type Said, type Step, sourceName } from "./messages";
import type { AskStep, PreviewStep } from "./protocol";

interface Exchange {
  step: AskStep | PreviewStep;
  reply: Reply;
}

export class Transcript {
  private readonly taken: Exchange[] = [];
  private last: Exchange | undefined;
  /** A reply that was refused, lost in a crash, or overtaken by another question. */
  private untaken: Exchange | undefined;

  get said(): Said[] {
    return [...this.taken, ...(this.last ? [this.last] : [])].flatMap(spoken);
  }

  /** Whether a server has saved answers to go on from. */
  get begun(): boolean {
    return this.taken.length > 0;
  }

  add(exchange: Exchange): void {
    this.last = exchange;
  }

  /** The last reply, if `step` asks its question. */
  replyTo(step: Step): Reply | undefined {
    return answers(this.last, step) ? this.last?.reply : undefined;
  }

  /** Close the last exchange, and return what to put in the form of the next step. */
  settle(taken: boolean, next: Step): Reply | null {
    if (this.last && taken) this.taken.push(this.last);
    else this.untaken = this.last ?? this.untaken;
    this.last = undefined;
    if (!answers(this.untaken, next)) return null;
    const draft = this.untaken?.reply ?? null;
    this.untaken = undefined;
    return draft;
  }
}

function answers(exchange: Exchange | undefined, step: Step): boolean {
  return step.type !== "done" && exchange?.step.question === step.question;
}

function spoken({ step, reply }: Exchange): Said[] {
  const values = [reply || (step.type === "ask" ? step.default : "")].flat();
  const label = (value: string) => step.choices.find((c) => c.value === value)?.label ?? value;
  const labels = values.map(step.type === "ask" && step.kind === "sources" ? sourceName : label);
  return [
    ...step.notes.map((text): Said => ({ who: "note", text })),
    { who: "question", text: step.question },
    { who: "user", text: labels.join("\n") || "Skipped" },
  ];
}
