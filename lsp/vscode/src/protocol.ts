// What the server sends, as docs/protocol.md describes it. Every string is plain text.

export interface Choice {
  value: string;
  label: string;
  detail: string;
}

export interface Ask {
  type: "ask";
  key: string;
  question: string;
  kind: "line" | "text" | "choice" | "ticks" | "sources";
  help: string;
  default: string;
  choices: Choice[];
  notes: string[];
  error: string;
}

export interface Preview {
  type: "preview";
  question: string;
  help: string;
  choices: Choice[];
  notes: string[];
  changes: string;
}

export interface Done {
  type: "done";
  path: string;
  name: string;
  firstMessage: string;
  notes: string[];
}

export type Step = Ask | Preview | Done;
export type Reply = string | string[];

export interface Row {
  kind: string;
  label: string;
  detail: string;
  help: string;
  /** The file that the row stands for, from the root of its bot or skill. */
  path: string;
  /** What to name in an action on this row. */
  item: string;
  rows: Row[];
}

export interface BotView {
  name: string;
  facts: string[];
  rows: Row[];
}

export interface Source {
  source: string;
  state: "waiting" | "working" | "stored" | "failed";
  detail: string;
}

export interface Turn {
  step: Step;
  bot: BotView | null;
  sources: Source[];
}

export interface Progress {
  message: string;
  done: number;
  total: number;
  sources: Source[];
}

export interface Review {
  id: string;
  skill: string;
  question: string;
  /** One sentence on what the skill runs or grants. `risks` has each such thing. */
  headline: string;
  summary: string;
  risks: string[];
  sections: { title: string; lines: string[] }[];
  changes: string;
  files: Row;
}

export interface Bot {
  name: string;
  path: string;
}

export interface Bots {
  bots: Bot[];
  waiting: Row[];
  watch: string[];
}

export interface BotDetails {
  problems: number;
  summary: string;
  help: string;
  rows: Row[];
}

export interface Outcome {
  message: string;
  warnings: string[];
  open: string;
}

export interface Launch {
  command: string[];
  cwd: string;
}
