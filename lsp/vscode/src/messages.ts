// What passes between the extension and its web pages.
import type {
  ApprovalRequest,
  AskStep,
  BotEntry,
  BotHistory,
  InterviewProgress,
  ReplyParams,
  ShownBot,
  ShownDifference,
  ShownSource,
  ShownWarning,
  Turn,
} from "./protocol";

export type Step = Turn["step"];
export type Reply = ReplyParams["reply"];

/** What the Builder works on: a finished bot, or else a new one. */
export interface Subject {
  bot?: BotEntry;
  startWith?: string;
  copy?: boolean;
}

/** The operation of an edit that writes a skill. */
export const NEW_SKILL = "write_skill";

/** The button for each thing that the server says would help. */
export const REMEDIES = {
  getClaude: "Get Claude Code",
  openClaude: "Open Claude Code",
  getOcr: "Install Text Recognition",
};

export function titleOf({ bot, copy, startWith }: Subject): string {
  if (bot && startWith === NEW_SKILL) return `New Skill for ${bot.title}`;
  return bot ? `${copy ? "Duplicate" : "Edit"} ${bot.title}` : "Bot Builder";
}

/** What the Builder's page keeps over a reload of the window. */
export interface Kept {
  subject: Subject;
  /** Whether there are saved answers to go on from. */
  begun: boolean;
}

/** What was typed in the Builder and not yet sent, by question. It outlives the tab. */
export type Unsent = Record<string, Reply>;

export interface Said {
  who: "note" | "warning" | "question" | "user";
  text: string;
}

/** Something in the way, and the button that deals with it. */
export interface Notice {
  text: string;
  button?: string;
}

export interface BuilderState {
  said: Said[];
  begun: boolean;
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
  | { type: "builder"; state: BuilderState; subject: Subject; unsent: Unsent }
  | { type: "history"; name: string; history: BotHistory }
  | { type: "entry"; number: number; files: ShownDifference[] }
  | { type: "review"; review: ApprovalRequest }
  | { type: "question"; step: AskStep }
  | { type: "file"; path: string; text: string }
  | { type: "picked"; paths: string[] };

export type Pressed =
  | "stop"
  | "notice"
  | "open"
  | "launch"
  | "again"
  | "back"
  | "cancel"
  | "install"
  | "without"
  | "decline"
  | ShownWarning["remedy"];

export type FromPage =
  | { type: "ready" }
  | { type: "reply"; reply: Reply }
  | { type: "unsent"; unsent: Unsent }
  | { type: "read"; path: string }
  | { type: "entry" | "restore"; number: number }
  | { type: "pick"; folders: boolean; many: boolean }
  | { type: "press"; button: Pressed };

/** Pasted links, which a one-line box has joined with spaces or the user with commas. */
export function typedSources(text: string): string[] {
  const parts = text.split(/\s+(?=https?:\/\/)/).map((each) => each.trim());
  // An address may hold another, as an archive's does, but hardly just after a comma.
  const links = (part: string) => part.replace(/\s*[,;]$/, "").split(/[,;](?=https?:\/\/)/);
  return parts.flatMap((part) => (/^https?:/.test(part) ? links(part) : part)).filter(Boolean);
}

/** A link as it is, and a file or folder by its name. */
export function sourceName(source: string): string {
  return source.includes("://") ? source : (source.split(/[\\/]/).findLast(Boolean) ?? source);
}
