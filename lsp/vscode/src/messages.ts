// What passes between the extension and its web pages.
import type {
  ApprovalRequest,
  AskStep,
  InterviewProgress,
  ReplyParams,
  ShownBot,
  ShownSource,
  Turn,
} from "./protocol";

export type Step = Turn["step"];
export type Reply = ReplyParams["reply"];

export interface Said {
  who: "note" | "question" | "user";
  text: string;
}

/** Something in the way, and the button that deals with it. */
export interface Notice {
  text: string;
  button?: string;
}

export interface BuilderState {
  said: Said[];
  /** Null while the reply to the last step is being worked on. */
  step: Step | null;
  /** A reply that was refused or lost, to put back in the form. */
  draft: Reply | null;
  progress: Omit<InterviewProgress, "sources"> | null;
  sources: ShownSource[];
  bot: ShownBot | null;
  /** Goes up each time that the bot may have changed. */
  revision: number;
  notice: Notice | null;
}

export type ToPage =
  | { type: "builder"; state: BuilderState }
  | { type: "review"; review: ApprovalRequest }
  | { type: "question"; step: AskStep }
  | { type: "file"; path: string; text: string }
  | { type: "picked"; paths: string[] };

export type Pressed = "stop" | "notice" | "open" | "launch" | "again" | "install" | "decline";

export type FromPage =
  | { type: "ready" }
  | { type: "reply"; reply: Reply }
  | { type: "read"; path: string }
  | { type: "pick"; folders: boolean }
  | { type: "press"; button: Pressed };

/** A link as it is, and a file or folder by its name. */
export function sourceName(source: string): string {
  return source.includes("://") ? source : (source.split(/[\\/]/).findLast(Boolean) ?? source);
}
